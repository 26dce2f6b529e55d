// From what the player's hands are doing to a vehicle's controls.
import { type Actor, C, type Control, type Key, type Rig } from "rigsim";
import { MathUtils } from "three";

/** Each is from 0 to 1, or from -1 to 1 if it has two ways. */
export interface Hands {
  more: number;
  less: number;
  stop: number;
  steer: number;
  /** The arrows or the stick, which do the same as those above unless it flies: right, and back. */
  across: number;
  back: number;
  /** The numbers of the command keys that are held. */
  commands: number[];
}

export const COMMAND_KEYS = 9;
const LEVER_RATE = 0.7, STICK_RATE = 0.4; // of the full travel, a second
const STANDSTILL = 1; // m/s below which an idle driver holds the brake

export const isDriven = ({ kind }: Rig) => ![C.KIND_LOAD, C.KIND_TRAILER, C.KIND_FIXED].some((other) => other === kind);
export const isIdle = ({ more, less, steer, across, back }: Hands) => !(more || less || steer || across || back);
export const getOrZero = (actor: Actor, key: Key, index = 0) => (actor.rig.count(key) > index ? actor.get(key, index) : 0);

export function setIfAble(actor: Actor, control: Control, value: number | boolean, index = 0): void {
  if (actor.rig.count(control) > index) actor.set(control, value, index);
}

export function takeSeat(actor: Actor): void {
  setIfAble(actor, "engine", 1);
  setIfAble(actor, "steering_mode", C.STEERING_KEYS);
}

function fly(actor: Actor, { more, less, stop, steer, across, back }: Hands, seconds: number): Partial<Record<Control, number>> {
  // A key is all or nothing, and full elevator at once would stall most aircraft.
  const windOn = (control: Control, wanted: number) => {
    const reached = Math.max(Math.sign(wanted) * getOrZero(actor, control), 0);
    return Math.sign(wanted) * Math.min(reached + STICK_RATE * seconds, Math.abs(wanted));
  };
  const lever = MathUtils.clamp(actor.get("throttle") + (more - less) * LEVER_RATE * seconds, 0, 1);
  return {
    throttle: stop ? 0 : lever, brake: lever > 0 ? stop : 1, steer: steer + across, rudder: steer,
    aileron: windOn("aileron", across), elevator: windOn("elevator", back),
  };
}

function drive(actor: Actor, hands: Hands): Partial<Record<Control, number>> {
  const more = Math.max(hands.more, -hands.back), less = Math.max(hands.less, hands.back), steer = hands.steer + hands.across;
  if (actor.rig.kind !== C.KIND_LAND) return { throttle: more - less, brake: hands.stop, steer };
  const stop = more || less || actor.get("speed") > STANDSTILL ? hands.stop : 1;
  // In the arcade mode the brake reverses, which these two must not.
  return { arcade: stop ? 0 : 1, throttle: more, brake: stop + less, steer };
}

export function work(actor: Actor, hands: Hands, seconds: number): void {
  const controls = !isDriven(actor.rig) ? {} : actor.rig.kind === C.KIND_AIRCRAFT ? fly(actor, hands, seconds) : drive(actor, hands);
  for (const [control, value] of Object.entries(controls)) setIfAble(actor, control as Control, value);
  for (let key = 1; key <= COMMAND_KEYS; key++) setIfAble(actor, "command", hands.commands.includes(key), key);
}

/** The keys that do something for this rig, and what. */
export function keysOf(rig: Rig): string[][] {
  const driving = !isDriven(rig) ? []
    : rig.kind === C.KIND_AIRCRAFT ? [["W S", "throttle lever"], ["↓ ↑", "climb, dive"], ["← →", "roll"], ["A D", "rudder"], ["Space", "cut, brake"]]
    : rig.kind === C.KIND_LAND ? [["W", "throttle"], ["S", "brake, reverse"], ["A D", "steer"]]
    : [["W S", "ahead, astern"], ["A D", "steer"]];
  const commands = rig.rows("commands").length + rig.rows("rotators").length ? [[`1 to ${COMMAND_KEYS}`, "its machinery"]] : [];
  return [...driving, ...commands, ["Z", "rewind"], ["R", "again"], ["Drag", "pull it, or look round"]];
}
