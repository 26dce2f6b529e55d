// Whatever comes from a file goes into the page through these, as text and never as markup.

export const element = <E extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as E;

export function make(tag: string, ...contents: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

/** Leaves the element alone if it says that already, since each change costs a layout. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export interface Choice {
  label: string;
  isChosen: boolean;
  choose(): void;
}

/** Buttons, since a list would take the driving keys for itself. They are kept where they can be, with the focus. */
export function showChoices(id: string, choices: Choice[]): void {
  const row = element(id);
  while (row.children.length > choices.length) row.lastElementChild?.remove();
  choices.forEach(({ label, isChosen, choose }, i) => {
    const button = (row.children[i] ?? row.appendChild(make("button"))) as HTMLElement;
    Object.assign(button, { textContent: label, onclick: choose }).setAttribute("aria-pressed", String(isChosen));
  });
}

/** Follows the pointers that are pressed on an element, and calls back with all that are still down. */
export function onHold(target: HTMLElement, changed: (pointers: PointerEvent[], cause: PointerEvent) => void): void {
  const down = new Map<number, PointerEvent>();
  target.addEventListener("pointerdown", (event) => {
    target.setPointerCapture(event.pointerId);
    changed([...down.set(event.pointerId, event).values()], event);
  });
  target.addEventListener("pointermove", (event) => {
    if (down.has(event.pointerId)) changed([...down.set(event.pointerId, event).values()], event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    target.addEventListener(type, (event) => down.delete(event.pointerId) && changed([...down.values()], event));
  }
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}
