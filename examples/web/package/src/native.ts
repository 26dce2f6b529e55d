// The WebAssembly module itself: starting it, calling it, and carrying values to and from its memory.
import { C, type Calls, FIELDS, SIZES, type Structs } from "./api.js";
import { RigsimError } from "./errors.js";
import type { Files } from "./files.js";

export * from "./api.js";

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  use_page_files(options: number): void;
  list_contents(folder: number, options: number, last: number, report: number): number;
}

/** Every call of the C API, with `malloc`, `free` and `memory`, once `start` has finished. */
export let c = new Proxy({} as Exports, {
  get() {
    throw new Error("rigsim has not been started: await start() first");
  },
});

// ---- Memory. Views are made afresh for each use, since they die when it grows.

export const bytesAt = (at: number, count?: number) => new Uint8Array(c.memory.buffer, at >>> 0, count);
export const wordsAt = (at: number, count: number) => new Uint32Array(c.memory.buffer, at >>> 0, count);
export const floatsAt = (at: number, count: number) => new Float32Array(c.memory.buffer, at >>> 0, count);
export const doublesAt = (at: number, count: number) => new Float64Array(c.memory.buffer, at >>> 0, count);
export const handlesAt = (at: number, count: number) => new BigUint64Array(c.memory.buffer, at >>> 0, count);
export const pointerAt = (at: number) => wordsAt(at, 1)[0];

const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];
export const textAt = (at: number) => (at ? decoder.decode(bytesAt(at, bytesAt(at).indexOf(0))) : "");

/** Throws a `RigsimError` for any status but OK. */
export function check(status: number): void {
  if (status !== C.OK) throw new RigsimError(textAt(c.rigsim_status_text(status)), status);
}

const MOST_BYTES = 2 ** 31;
const temporaries: number[] = [];

/** Runs synchronous work, and then frees what it took with `room` and the `put` calls. */
export function scoped<T>(work: () => T): T {
  const kept = temporaries.length;
  try {
    return work();
  } finally {
    for (const at of temporaries.splice(kept)) c.free(at);
  }
}

/** Bytes of zeros, until the end of the scope. */
export function room(size: number): number {
  const at = size < MOST_BYTES ? c.malloc(size || 1) >>> 0 : 0;
  if (!at) check(C.ERROR_MEMORY);
  temporaries.push(at);
  bytesAt(at, size).fill(0);
  return at;
}

export function put(data: ArrayBufferView): number {
  const at = room(data.byteLength);
  bytesAt(at).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return at;
}

export const putText = (text: string) => put(encoder.encode(`${text}\0`));

/** Exactly `count` doubles, or a null pointer for none. */
export function putDoubles(values: ArrayLike<number> | undefined, count: number): number {
  if (values && values.length !== count) throw new TypeError(`${count} numbers are needed, not ${values.length}`);
  return values ? put(Float64Array.from(values)) : 0;
}

// ---- Structs, by the layouts of api.ts.

type Accessors = Record<string, (at: number, ...rest: unknown[]) => unknown>;
const accessors = () => new DataView(c.memory.buffer) as unknown as Accessors;
const sizeOf = (held: string) => SIZES[held as keyof typeof SIZES];

function readItem(view: Accessors, held: string, at: number): unknown {
  if (held === "text") return textAt(pointerAt(at));
  if (!FIELDS[held]) return view[`get${held}`](at, true);
  const struct: Record<string, unknown> = {};
  for (const name in FIELDS[held]) {
    const [offset, item, count] = FIELDS[held][name];
    const nth = (i: number) => readItem(view, item, at + offset + i * sizeOf(item));
    struct[name] = count ? Array.from({ length: count }, (_, i) => nth(i)) : nth(0);
  }
  return struct;
}

function writeItem(held: string, at: number, value: unknown, name: string): void {
  if (FIELDS[held]) return writeFields(held, at, value as object);
  const wanted = held === "text" ? "string" : held.startsWith("Big") ? "bigint" : "number";
  if (typeof value !== wanted) throw new TypeError(`${name} must be a ${wanted}, not a ${typeof value}`);
  if (typeof value === "string") return writeItem("Uint32", at, putText(value), name);
  accessors()[`set${held}`](at, value, true);
}

function writeFields(struct: string, at: number, values: object): void {
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(FIELDS[struct], name)) throw new TypeError(`${struct} has no field "${name}"`);
    if (value === undefined) continue;
    const [offset, item, count] = FIELDS[struct][name];
    if (count && value.length !== count) throw new TypeError(`${name} must be an array of ${count}`);
    for (let i = 0; i < (count || 1); i++) writeItem(item, at + offset + i * sizeOf(item), count ? value[i] : value, name);
  }
}

export function read<S extends keyof Structs>(struct: S, at: number): Structs[S] {
  return readItem(accessors(), struct, at) as Structs[S];
}

export function readArray<S extends keyof Structs>(struct: S, at: number, count: number): Structs[S][] {
  return Array.from({ length: count }, (_, i) => read(struct, at + i * SIZES[struct]));
}

/** What may be given for a struct: any of its fields, with any kind of array. */
export type Given<T> = { [F in Exclude<keyof T, "size">]?: T[F] extends number[] ? ArrayLike<number> : T[F] };

/** A struct with the defaults of its `_init` call, and then these values. */
export function putStruct<S extends keyof Structs>(
  struct: S, init: (at: number, size: number) => void, values: Given<Structs[S]>,
): number {
  const at = room(SIZES[struct]);
  init(at, SIZES[struct]);
  writeFields(struct, at, values);
  return at;
}

export function putArray<S extends keyof Structs>(struct: S, items: Given<Structs[S]>[]): number {
  const at = room(items.length * SIZES[struct]);
  items.forEach((values, i) => writeFields(struct, at + i * SIZES[struct], values));
  return at;
}

/** What a call writes to one struct. */
export function get<S extends keyof Structs>(struct: S, call: (at: number, size: number) => number): Structs[S] {
  return scoped(() => {
    const at = room(SIZES[struct]);
    check(call(at, SIZES[struct]));
    return read(struct, at);
  });
}

/** What a call writes to a pointer, a handle, a hash or a count. */
export function getInteger(call: (at: number) => number): bigint {
  return scoped(() => {
    const at = room(SIZES.BigUint64);
    check(call(at));
    return handlesAt(at, 1)[0];
  });
}

/** What a call writes that tells its size when it is given no buffer. */
export function getBytes(call: (buffer: number, capacity: bigint, size: number) => number): Uint8Array<ArrayBuffer> {
  return scoped(() => {
    const sizeOut = room(SIZES.BigUint64), status = call(0, 0n, sizeOut);
    if (status !== C.ERROR_CAPACITY) check(status);
    const size = Number(handlesAt(sizeOut, 1)[0]), at = room(size);
    check(call(at, BigInt(size), sizeOut));
    return bytesAt(at, size).slice();
  });
}

// ---- The module's imports: the callbacks of files.c.

let mounted: Files | undefined;

/** Lets the library read these files during the work, through options that `use_page_files` has prepared. */
export function withFiles<T>(files: Files, work: () => T): T {
  const outer = mounted;
  mounted = files;
  try {
    return scoped(work);
  } finally {
    mounted = outer;
  }
}

const page = {
  read(_user: number, path: number, bytesOut: number, sizeOut: number): number {
    const file = mounted?.get(textAt(path));
    if (!file) return C.ERROR_NOT_FOUND;
    // One byte past the limit is enough for the library to refuse it.
    const size = Math.min(file.length, C.MAX_BINARY_BYTES + 1), at = c.malloc(size + 1);
    if (!at) return C.ERROR_MEMORY;
    bytesAt(at).set(file.subarray(0, size));
    wordsAt(bytesOut, 1)[0] = at;
    handlesAt(sizeOut, 1)[0] = BigInt(size);
    return C.OK;
  },
  list(_user: number, folder: number, visit: number, context: number): number {
    const entries = mounted?.list(textAt(folder));
    for (const [name, isFolder] of entries ?? []) {
      scoped(() => c.__indirect_function_table.get(visit)(context, putText(name), isFolder));
    }
    return entries ? C.OK : C.ERROR_NOT_FOUND;
  },
};

// The C library's own files are never used, so "bad descriptor" answers every WASI call.
const EBADF = 8;
const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => EBADF });

declare const process: { getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> } };

async function download(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") return process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function instantiate(wasm: URL | BufferSource): Promise<void> {
  const bytes = wasm instanceof URL ? await download(wasm) : wasm;
  const { instance } = await WebAssembly.instantiate(bytes, { page, wasi_snapshot_preview1 });
  c = instance.exports as unknown as Exports;
  c._initialize();
}

let started: Promise<void> | undefined;

/** Loads the library, once, from `rigsim.wasm` beside this script or from the address or bytes given. */
export function start(wasm: URL | BufferSource = new URL("./rigsim.wasm", import.meta.url)): Promise<void> {
  return (started ??= instantiate(wasm).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}
