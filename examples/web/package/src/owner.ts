const collected = new FinalizationRegistry<() => void>((release) => release());

/** Holds memory of the library's until `dispose`, or failing that until it is collected. */
export class Owner {
  #pointer: number;
  readonly #release: () => void;

  protected constructor(pointer: number, destroy: (pointer: number) => void) {
    this.#pointer = pointer;
    this.#release = destroy.bind(null, pointer);
    collected.register(this, this.#release, this);
  }

  /** For the calls of "rigsim/native". */
  get pointer(): number {
    if (!this.#pointer) throw new Error("this rigsim object has been disposed of");
    return this.#pointer;
  }

  get disposed(): boolean {
    return !this.#pointer;
  }

  /** Whatever was made from it lives on, but for a world's actors. It may be called again. */
  dispose(): void {
    if (collected.unregister(this)) this.#release();
    this.#pointer = 0;
  }
}
