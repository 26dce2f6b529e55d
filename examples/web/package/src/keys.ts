// Controls and signals, by the names that `rigsim keys` lists.
import { c, CONTROLS, get, type KeyInfo, putText, SIGNALS } from "./native.js";

export type Control = keyof typeof CONTROLS;
export type Signal = keyof typeof SIGNALS;
export type Key = Control | Signal;

const NUMBERS = new Map(Object.entries({ ...CONTROLS, ...SIGNALS }));

/** @internal */
export function keyNumber(name: Key): number {
  const number = NUMBERS.get(name);
  if (number === undefined) throw new TypeError(`there is no control or signal "${name}"`);
  return number;
}

/** Its unit, range and meaning. */
export function keyInfo(name: Key): KeyInfo {
  return get("KeyInfo", (at, size) => c.rigsim_key_find(putText(name), at, size));
}
