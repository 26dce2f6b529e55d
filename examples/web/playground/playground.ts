// What has been chosen, and each frame's work.
import type { Actor } from "rigsim";
import { element } from "./dom.js";
import { isIdle } from "./driving.js";
import type { Vehicle } from "./garage.js";
import { KMH, setPressed, showGauges, showRig } from "./hud.js";
import type { Input } from "./input.js";
import { Pointer } from "./pointer.js";
import { type SceneName, SCENES } from "./scenes.js";
import type { Site } from "./site.js";
import { type Script, Stage } from "./stage.js";
import type { View } from "./view.js";

const LONGEST_FRAME = 0.1; // s: after a stall, or on a slow machine, time is dropped instead of caught up with
const SLOWNESSES = [1, 4, 16];
const REWIND_RATE = 1.5;
const PAD_TURN_RATE = 2.5; // rad/s
const ROLLING = 2; // m/s from which the camera swings behind

export interface Setting {
  site: Site;
  vehicle: Vehicle;
  scene: SceneName;
  kmh: number;
}

export class Playground {
  stage: Stage;
  isPaused = false;
  slowness = 1;
  readonly #pointer: Pointer;

  constructor(readonly view: View, readonly input: Input, readonly extras: Script["extras"], public setting: Setting) {
    this.#pointer = new Pointer(view, () => (this.isPaused ? undefined : this.stage));
    this.stage = this.play({});
  }

  get player(): Actor {
    return this.stage.player;
  }

  /** Starts afresh, with these changes. If that fails, it starts afresh without them. */
  play(changes: Partial<Setting>): Stage {
    const setting = { ...this.setting, ...changes }, { site, vehicle, scene, kmh } = setting;
    this.#pointer.letGo();
    try {
      this.stage = new Stage(site, { scene: SCENES[scene], speed: kmh / KMH, vehicle, extras: this.extras });
    } catch (error) {
      if (Object.keys(changes).length) this.play({});
      throw error;
    }
    this.setting = setting;
    this.isPaused = false;
    this.view.show(this.stage);
    showRig(vehicle.physics);
    return this.stage;
  }

  nextSlowness(): void {
    this.slowness = SLOWNESSES[(SLOWNESSES.indexOf(this.slowness) + 1) % SLOWNESSES.length];
  }

  seek(time: number): void {
    this.#pointer.letGo();
    this.stage.history.seek(time);
  }

  #advance(seconds: number): void {
    const { stage, view: { traces } } = this;
    traces.cut(stage.world.time);
    for (const event of stage.advance(seconds, this.input.hands)) {
      const member = stage.members.find(({ actor }) => actor.handle === event.actor);
      if (member) traces.shatter(member.actor, event);
    }
    traces.skid(stage.player);
  }

  #showTime(): void {
    const { history, world } = this.stage;
    Object.assign(element("time"), { min: history.start, max: history.end, value: world.time });
    setPressed("pause", this.isPaused);
    setPressed("slow", this.slowness > 1, this.slowness > 1 ? `1/${this.slowness}` : "Slow");
    setPressed("beams", this.view.showsBeams);
  }

  /** Lets this much of the viewer's time go by. */
  update(seconds: number): void {
    const { input, view } = this;
    input.poll();
    const { stage, player } = this, played = seconds * Math.min(stage.rate, 1 / this.slowness);
    this.isPaused &&= isIdle(input.hands);
    if (input.rewinds) this.seek(stage.world.time - REWIND_RATE * played);
    this.#pointer.pull();
    if (!input.rewinds && !this.isPaused) this.#advance(played);

    const [across, down] = input.look, isLookedRound = this.#pointer.isDown || across !== 0;
    const isDriving = stage.isSteered && !this.isPaused && !isLookedRound && Math.abs(player.get("forward_speed")) > ROLLING;
    view.camera.orbit(-PAD_TURN_RATE * across * seconds, PAD_TURN_RATE * down * seconds);
    // It waits while a node is pulled, since the pull would otherwise run away with it.
    if (!this.#pointer.grab) view.camera.follow(player, seconds, isDriving);
  }

  frame(elapsed: number): void {
    this.update(Math.min(elapsed, LONGEST_FRAME));
    this.view.draw(this.stage, elapsed);
    showGauges(this.player);
    this.#showTime();
  }
}
