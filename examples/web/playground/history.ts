import { C, type World } from "rigsim";

export const SNAPSHOT_STEPS = 200; // between two snapshots
const KEPT_SECONDS = 15, KEPT_BYTES = 96 * 2 ** 20;

/** The world's recent past, as snapshots. A moment between two is reached by stepping on from the earlier. */
export class History {
  #snapshots: { time: number; bytes: Uint8Array }[] = [];
  /** The latest moment that the world has reached, in seconds. */
  end = 0;

  constructor(readonly world: World) {}

  get start(): number {
    return this.#snapshots[0].time;
  }

  /** What lay ahead of the world's present has not happened after all. */
  branch(): void {
    this.end = this.world.time;
    while (this.#snapshots.length && this.#snapshots[this.#snapshots.length - 1].time > this.end) this.#snapshots.pop();
  }

  record(): void {
    this.branch();
    const latest = { time: this.end, bytes: this.world.save() };
    const most = Math.min(KEPT_SECONDS * C.STEPS_PER_SECOND / SNAPSHOT_STEPS, Math.ceil(KEPT_BYTES / latest.bytes.length));
    this.#snapshots = [...this.#snapshots.filter(({ time }) => time < latest.time), latest].slice(-most);
  }

  /** Takes the world to the nearest moment that there is. */
  seek(wanted: number): void {
    const time = Math.min(Math.max(wanted, this.start), this.end);
    const from = this.#snapshots.findLast((snapshot) => snapshot.time <= time) ?? this.#snapshots[0];
    this.world.restore(from.bytes);
    this.world.step(Math.round((time - from.time) * C.STEPS_PER_SECOND));
    this.world.drainEvents();
  }
}
