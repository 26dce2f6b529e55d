// Headless Chromium, driven over the DevTools protocol through a pair of pipes, and a server for one folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 120000; // ms; a busy machine only makes the simulation run slower
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const KEY_CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Space: 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

export const DESKTOP = { width: 800, height: 500, mobile: false };
export const UPRIGHT = { width: 375, height: 667, mobile: true };
export const SIDEWAYS = { width: 667, height: 375, mobile: true };

// With all that makes a key do what it does by default, as Tab moves the focus.
function keyEvent(code) {
  const letter = /^(?:Key|Digit)(.)$/.exec(code)?.[1], text = letter?.toLowerCase() ?? { Space: " ", Enter: "\r" }[code];
  return { code, text, key: code === "Enter" ? code : text ?? code, windowsVirtualKeyCode: KEY_CODES[code] ?? letter.charCodeAt(0) };
}

export async function serve(folder) {
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, "http://localhost").pathname);
    readFile(path).then(
      (bytes) => response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(bytes),
      () => response.writeHead(404).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export class Browser {
  errors = []; // that the page threw or logged
  requests = []; // the method and address of each
  #waiting = new Map();
  #sent = 0;

  constructor(profile) {
    const flags = ["--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
      "--disable-background-networking", "--disable-component-update", "--disable-sync", "--remote-debugging-pipe",
      `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
    this.process = spawn("chromium", flags, { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
    let log = "", received = "";
    this.process.stderr.on("data", (text) => (log += text));
    this.process.stdio[3].on("error", () => {}); // its exit is reported instead
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (received + text).split("\0");
      received = messages.pop();
      messages.forEach((message) => this.#receive(JSON.parse(message)));
    });
    this.ended = once(this.process, "exit").then(() => new Error(`Chromium has ended\n${log.slice(-2000)}`));
  }

  #receive({ id, method, params, result, error }) {
    if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails.exception?.description);
    if (method === "Runtime.consoleAPICalled" && params.type === "error") this.errors.push(params.args[0]?.value);
    if (method === "Network.requestWillBeSent") this.requests.push(`${params.request.method} ${params.request.url}`);
    this.#waiting.get(id)?.(error ? new Error(error.message) : result);
    this.#waiting.delete(id);
  }

  async send(method, params = {}) {
    const id = ++this.#sent, answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.process.stdio[3].write(JSON.stringify({ id, method, params, sessionId: this.sessionId }) + "\0");
    const late = sleep(PATIENCE, new Error(`no answer to ${method}`), { ref: false });
    const result = await Promise.race([answer, this.ended, late]);
    if (result instanceof Error) throw result;
    return result;
  }

  async open(url, screen) {
    if (!this.sessionId) {
      const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
      ({ sessionId: this.sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true }));
      await this.send("Runtime.enable");
      await this.send("Network.enable");
    }
    await this.resize(screen);
    await this.send("Page.navigate", { url });
  }

  async resize(screen) {
    await this.send("Emulation.setDeviceMetricsOverride", { deviceScaleFactor: 1, ...screen });
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: screen.mobile, maxTouchPoints: 5 });
  }

  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  text(id) {
    return this.evaluate(`document.getElementById("${id}").textContent`);
  }

  // Waits for an expression to be true in the page.
  async until(expression) {
    for (const start = Date.now(); !await this.evaluate(expression); await sleep(20)) {
      if (this.errors.length) throw new Error(this.errors.splice(0)[0]);
      if (Date.now() - start > PATIENCE) throw new Error(`it never came true that ${expression}`);
    }
  }

  frames() {
    return this.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
  }

  // The place of the first element that matches, and has this text if any is given.
  box(selector, text) {
    return this.evaluate(`{
      const found = [...document.querySelectorAll(${JSON.stringify(selector)})]
        .find((one) => ${text === undefined} || one.textContent === ${JSON.stringify(text)});
      found.scrollIntoView({ block: "nearest", inline: "nearest" });
      found.getBoundingClientRect().toJSON();
    }`);
  }

  async middle(selector, text) {
    const { x, y, width, height } = await this.box(selector, text);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async holding(codes, meanwhile = () => {}) {
    for (const code of codes) await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...keyEvent(code) });
    try {
      return await meanwhile();
    } finally {
      for (const code of codes) await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...keyEvent(code) });
    }
  }

  press(code) {
    return this.holding([code]);
  }

  // Presses the mouse's button at the first point, moves it through the rest, and lets go.
  async dragging([from, ...rest], meanwhile = () => {}) {
    const mouse = (type, point) => this.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
    await mouse("mousePressed", from);
    try {
      for (const point of rest) await mouse("mouseMoved", point);
      return await meanwhile();
    } finally {
      await mouse("mouseReleased", rest.at(-1) ?? from);
    }
  }

  async click(selector, text) {
    await this.dragging([await this.middle(selector, text)]);
  }

  // The same with fingers: each step has a point for each of them.
  async touching([first, ...rest], meanwhile = () => {}) {
    const touch = (type, points) => this.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await touch("touchStart", first);
    try {
      for (const points of rest) await touch("touchMove", points);
      return await meanwhile();
    } finally {
      await touch("touchEnd", []);
    }
  }

  async tap(selector, text) {
    await this.touching([[await this.middle(selector, text)]]);
  }

  // Of files or folders.
  async drop(...files) {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  async photograph() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  async chooseFiles(id, files) {
    const { result } = await this.send("Runtime.evaluate", { expression: `document.getElementById("${id}")` });
    await this.send("DOM.setFileInputFiles", { objectId: result.objectId, files });
  }

  async close() {
    this.sessionId = undefined;
    await this.send("Browser.close").catch(() => this.process.kill());
    await this.ended;
  }
}
