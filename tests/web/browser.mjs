// Headless Chromium, driven over the DevTools protocol through a pair of pipes, and a server for one folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 60000; // ms; a busy machine only makes the simulation run slower
const TYPES = { ".html": "text/html", ".wasm": "application/wasm" };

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
  errors = []; // that the page threw
  #waiting = new Map();
  #sent = 0;

  constructor(profile) {
    const flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", `--user-data-dir=${profile}`,
      ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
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

  async open(url, width, height) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    ({ sessionId: this.sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true }));
    await this.send("Runtime.enable");
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
    await this.send("Page.navigate", { url });
  }

  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  text(id) {
    return this.evaluate(`document.getElementById("${id}")?.textContent ?? ""`);
  }

  // Waits for an element's text to pass a test, and gives that text.
  async until(id, passes) {
    for (const start = Date.now(); ; await sleep(20)) {
      const text = await this.text(id);
      if (text && passes(text)) return text;
      if (this.errors.length) throw new Error(this.errors.splice(0)[0]);
      if (Date.now() - start > PATIENCE) throw new Error(`#${id} says "${text}", which fails ${passes}`);
    }
  }

  async holding(codes, meanwhile = () => {}) {
    for (const code of codes) await this.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code });
    try {
      return await meanwhile();
    } finally {
      for (const code of codes) await this.send("Input.dispatchKeyEvent", { type: "keyUp", code });
    }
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
