// The gauges, the list of keys and the messages.
import { type Actor, C, type Diagnostic, formatDiagnostic, type Rig, RigsimError } from "rigsim";
import { element, make, setText } from "./dom.js";
import { getOrZero, isDriven, keysOf } from "./driving.js";

export const KMH = 3.6; // in one m/s
const ZONES = { front: C.ZONE_FRONT, rear: C.ZONE_REAR, left: C.ZONE_LEFT, right: C.ZONE_RIGHT, roof: C.ZONE_ROOF };
const FAULTS = ["", "leaking fuel", "out of fuel", "engine broken"];
const UNDAMAGED = 0.005;
const NOTICE_TIME = 8000; // ms for which a notice stays, unless it is unfolded
const percent = (share: number) => `${Math.round(100 * share)}%`;

export function showRig(rig: Rig): void {
  const flies = rig.kind === C.KIND_AIRCRAFT;
  setText(element("name"), rig.name);
  element("keys").replaceChildren(...keysOf(rig).map(([keys, use]) => make("span", make("kbd", keys), ` ${use}`)));
  document.body.classList.toggle("drives", isDriven(rig));
  element("stick").classList.toggle("flies", flies);
  setText(element("more"), flies ? "More" : "Go");
  setText(element("less"), flies ? "Less" : rig.kind === C.KIND_LAND ? "Brake" : "Astern");
}

function condition(actor: Actor): string {
  if (actor.state().flags & C.ACTOR_BLOWN_UP) return "blown up: repair it";
  const damage = actor.get("damage"), fault = FAULTS[getOrZero(actor, "engine_fault")];
  if (damage > UNDAMAGED) return [`${percent(damage)} damaged`, fault].filter(Boolean).join(", ");
  return actor.rig.kind === C.KIND_AIRCRAFT ? `${percent(actor.get("throttle"))} throttle` : `${actor.rig.info.beamCount} beams`;
}

export function showGauges(actor: Actor): void {
  const gear = getOrZero(actor, "gear");
  setText(element("speed"), (KMH * actor.get("speed")).toFixed(0));
  setText(element("gear"), !actor.rig.count("gear") ? "" : gear < 0 ? "R" : String(gear || "N"));
  setText(element("state"), condition(actor));
  for (const [name, zone] of Object.entries(ZONES)) {
    const damage = actor.get("damage", zone), hue = Math.round(55 * (1 - Math.sqrt(damage)));
    element(`zone-${name}`).setAttribute("fill", damage > UNDAMAGED ? `hsl(${hue} 100% 55%)` : "#5d6b7a");
  }
}

export function setPressed(action: string, isPressed: boolean, label?: string): void {
  const button = document.querySelector(`[data-action=${action}]`) as HTMLElement;
  if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
  if (label) setText(button, label);
}

let expiry: number | undefined;

export function say(summary: string, lines: string[] = [], tone: "notice" | "asking" | "error" = "notice"): void {
  const message = element("message"), details = message.querySelector("details") as HTMLDetailsElement;
  setText(element("summary"), summary);
  setText(element("report"), lines.join("\n"));
  message.classList.toggle("error", tone === "error");
  details.open = tone !== "notice";
  message.hidden = !summary;
  clearTimeout(expiry);
  expiry = setTimeout(() => (message.hidden ||= !details.open), NOTICE_TIME);
}

const linesOf = (diagnostics: Diagnostic[]) => diagnostics.filter(({ severity }) => severity > C.SEVERITY_NOTE)
  .sort((a, b) => b.severity - a.severity).map(formatDiagnostic);

export function sayWarnings(name: string, diagnostics: Diagnostic[]): void {
  const lines = linesOf(diagnostics);
  say(lines.length ? `${name} is loaded, with ${lines.length === 1 ? "a warning" : `${lines.length} warnings`}` : "", lines);
}

export function sayError(summary: string, error: unknown): void {
  const lines = error instanceof RigsimError ? linesOf(error.diagnostics) : [];
  say(summary, lines.length ? lines : [error instanceof Error ? error.message : String(error)], "error");
}

/** Shows that something is under way, or with no text that nothing is. */
export function showBusy(text: string): void {
  setText(element("busy"), text);
  element("busy").hidden = !text;
}
