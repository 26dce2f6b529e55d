// The keyboard, a gamepad and the touch controls, as one pair of hands and some actions.
import { MathUtils } from "three";
import { element, onHold } from "./dom.js";
import { COMMAND_KEYS, type Hands } from "./driving.js";

export type Action = "pause" | "slow" | "beams" | "repair" | "reset" | "garage" | "dismiss";

// Keys go by their place on the keyboard, whatever its layout.
const KEY_ACTIONS: Record<string, Action | undefined> = {
  KeyP: "pause", KeyT: "slow", KeyB: "beams", Backspace: "repair", KeyR: "reset", KeyG: "garage", Escape: "dismiss",
};
const HELD_KEYS = /^(Key[WASDZ]$|Arrow|Space|Digit)/;

// The standard layout of the Gamepad API.
const PAD = { a: 0, b: 1, x: 2, y: 3, leftBumper: 4, rightBumper: 5, leftTrigger: 6, rightTrigger: 7, back: 8, start: 9 };
const PAD_ACTIONS: [number, Action][] = [
  [PAD.b, "repair"], [PAD.x, "beams"], [PAD.y, "reset"], [PAD.rightBumper, "slow"], [PAD.start, "pause"],
];
const DEAD_ZONE = 0.12; // of a stick's travel
const FULL_TOUCH = 0.45; // of the way from the middle of the touch stick to its edge

const pastDeadZone = (value = 0) => Math.sign(value) * Math.max(Math.abs(value) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);

export class Input {
  /** Only an aircraft has a use for a stick's back and forth. */
  flies = false;
  readonly #keys = new Set<string>();
  readonly #touch = { more: 0, less: 0, rewind: 0, across: 0, back: 0 };
  #pad: Gamepad | undefined;
  #padHeld: boolean[] = [];

  constructor(readonly act: (action: Action) => void) {
    // These work wherever the focus is, and nothing else gets them. Tab and Enter are left for the buttons.
    addEventListener("keydown", (event) => {
      const action = KEY_ACTIONS[event.code];
      if (event.ctrlKey || event.metaKey || event.altKey || !(action || HELD_KEYS.test(event.code))) return;
      event.preventDefault();
      if (!action) this.#keys.add(event.code);
      else if (!event.repeat) act(action);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code) && event.preventDefault());
    addEventListener("blur", () => this.#keys.clear());
    for (const name of ["more", "less", "rewind"] as const) {
      onHold(element(name), (pointers) => (this.#touch[name] = Number(element(name).classList.toggle("held", pointers.length > 0))));
    }
    onHold(element("stick"), (pointers) => this.#moveStick(pointers.at(-1)));
  }

  #moveStick(pointer: PointerEvent | undefined): void {
    const stick = element("stick"), { left, top, width, height } = stick.getBoundingClientRect();
    const along = (offset: number, size: number) => pastDeadZone(MathUtils.clamp((2 * offset / size - 1) / FULL_TOUCH, -1, 1));
    this.#touch.across = pointer ? along(pointer.clientX - left, width) : 0;
    this.#touch.back = pointer ? along(pointer.clientY - top, height) : 0;
    [...stick.children].forEach((arrow, i) => arrow.classList.toggle("held", Math.sign(this.#touch.across) === 2 * i - 1));
  }

  /** Gamepads raise no events, so call this in each frame. Of several, the one that was last used drives. */
  poll(): void {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null); // absent on a page without HTTPS
    const pad = (this.#pad = pads.sort((a, b) => a.timestamp - b.timestamp).at(-1)), before = this.#padHeld;
    this.#padHeld = pad?.buttons.map(({ pressed }) => pressed) ?? [];
    for (const [button, action] of PAD_ACTIONS) if (this.#padHeld[button] && !before[button]) this.act(action);
  }

  #key = (code: string) => Number(this.#keys.has(code));
  #button = (index: number) => this.#pad?.buttons[index]?.value ?? 0;
  #axis = (index: number) => pastDeadZone(this.#pad?.axes[index]);

  get rewinds(): boolean {
    return this.#key("KeyZ") + this.#touch.rewind + this.#button(PAD.leftBumper) > 0;
  }

  /** The right stick, as right and down. */
  get look(): [number, number] {
    return [this.#axis(2), this.#axis(3)];
  }

  get hands(): Hands {
    const [key, touch] = [this.#key, this.#touch];
    return {
      more: Math.max(key("KeyW"), touch.more, this.#button(PAD.rightTrigger)),
      less: Math.max(key("KeyS"), touch.less, this.#button(PAD.leftTrigger)),
      stop: Math.max(key("Space"), this.#button(PAD.a)),
      steer: key("KeyD") - key("KeyA"),
      across: key("ArrowRight") - key("ArrowLeft") + touch.across + this.#axis(0),
      back: key("ArrowDown") - key("ArrowUp") + (this.flies ? touch.back + this.#axis(1) : 0),
      commands: Array.from({ length: COMMAND_KEYS }, (_, i) => i + 1).filter((number) => key(`Digit${number}`)),
    };
  }
}
