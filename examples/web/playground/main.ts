// Starts the playground, and connects the page to it.
import { start } from "rigsim";
import { element } from "./dom.js";
import { dropped, picked } from "./dropping.js";
import { Loaded, openSamples } from "./garage.js";
import { say, sayError, showBusy } from "./hud.js";
import { type Action, Input } from "./input.js";
import { Menus } from "./menus.js";
import { Playground } from "./playground.js";
import { SPEEDS } from "./scenes.js";
import { Site } from "./site.js";
import { View } from "./view.js";

type Actions = Record<Action | "faster" | "share" | "file" | "folder", () => void>;

function actionsOf(playground: Playground, menus: Menus): Actions {
  return {
    pause: () => (playground.isPaused = !playground.isPaused),
    slow: () => playground.nextSlowness(),
    beams: () => (playground.view.showsBeams = !playground.view.showsBeams),
    repair: () => playground.stage.repair(),
    reset: () => menus.play({}),
    faster: () => menus.nextSpeed(),
    share: () => void menus.share(),
    garage: () => element("garage").toggleAttribute("hidden"),
    dismiss: () => (element("message").hidden ? (element("garage").hidden = true) : say("")),
    file: () => element("file").click(),
    folder: () => element("folder").click(),
  };
}

function acceptFiles(menus: Menus): void {
  for (const input of [element<HTMLInputElement>("file"), element<HTMLInputElement>("folder")]) {
    input.onchange = () => {
      void menus.open(Promise.resolve(picked(input)));
      input.value = ""; // so that the same file can be opened again, once it is mended
    };
  }
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") menus.open(dropped(event.dataTransfer)).catch((error: unknown) => sayError("That cannot be read", error));
    });
  }
}

function connect(playground: Playground, menus: Menus, actions: Actions): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-action]")) {
    button.onclick = actions[button.dataset.action as keyof Actions];
  }
  const time = element<HTMLInputElement>("time");
  time.onpointerdown = () => (playground.isPaused = true);
  time.oninput = () => {
    playground.isPaused = true;
    playground.seek(time.valueAsNumber);
  };
  addEventListener("hashchange", () => void menus.obeyAddress());
  acceptFiles(menus);
}

async function main(): Promise<void> {
  const view = new View(element("view"), new URLSearchParams(location.search).has("plain"));
  const [response] = await Promise.all([fetch("samples.zip"), start()]);
  const { samples, home } = await openSamples(await response.blob());
  const [site, vehicle, saloon, coupe, truck] = await Promise.all([Site.load(home, true),
    Loaded.vehicle(samples.saloon), Loaded.vehicle(samples.saloon), Loaded.vehicle(samples.coupe), Loaded.vehicle(samples.truck)]);
  const input = new Input((action) => actions[action]());
  const playground = new Playground(view, input, { saloon, coupe, truck }, { site, vehicle, scene: "drive", kmh: SPEEDS[1] });
  const menus = new Menus(playground, samples, home), actions = actionsOf(playground, menus);
  connect(playground, menus, actions);
  await menus.obeyAddress();
  playground.frame(0); // which compiles the shaders, and so must not count as time gone by
  document.body.classList.add("ready");
  Object.assign(window, { playground }); // for the browser's console

  let last: number | undefined;
  view.renderer.setAnimationLoop((now) => {
    // Reading files takes many turns of the event loop, each of which would wait for a frame.
    const isLoading = !element("busy").hidden;
    if (!isLoading) playground.frame((now - (last ?? now)) / 1000);
    last = isLoading ? undefined : now;
  });
}

main().catch((error: unknown) => {
  showBusy("");
  element("message").querySelector("button")?.remove();
  sayError("The playground cannot start. It needs a web server, and a browser with WebGL 2 and WebAssembly SIMD", error);
});
