// A tree of files in memory, from which everything is loaded.
import { BlobReader, type FileEntry, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { C } from "./api.js";
import { fileError, RigsimError } from "./errors.js";

export const MAX_FILES = 100_000;
export const MAX_UNPACKED_BYTES = C.MAX_MODEL_BYTES;
const MIB = 2 ** 20;

/** Text is stored as UTF-8. */
export type Contents = Uint8Array | ArrayBuffer | string;

const partsOf = (path: string) => path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");

/** Hidden files, and macOS's records, which are named like the files that they describe. */
export const isLitter = (path: string) => partsOf(path).some((part) => part.startsWith(".") || part === "__MACOSX");

/** Throws unless files of these sizes, in bytes, may all be held in memory. `name` is for the message. */
export function checkSizes(name: string, sizes: number[]): void {
  if (sizes.length > MAX_FILES) {
    throw fileError(C.ERROR_LIMIT, name, "too-many-files", `this holds more than the limit of ${MAX_FILES} files`);
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_UNPACKED_BYTES) {
    throw fileError(C.ERROR_LIMIT, name, "archive-too-large", `this holds ${Math.ceil(total / MIB)} MiB, and the limit ` +
      `is ${MAX_UNPACKED_BYTES / MIB} MiB; give only the files of one vehicle or map`);
  }
}

// The sizes that the archive states are checked first, and zip.js stops at an entry that outgrows its own.
async function unzip(zip: Blob, name: string): Promise<[string, Uint8Array][]> {
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, checkCrc32: true, filenameValidation: "tolerant" });
  const entries: FileEntry[] = [];
  for await (const entry of reader.getEntriesGenerator()) {
    if (!entry.directory && entries.push(entry) > MAX_FILES) break;
  }
  checkSizes(name, entries.map((entry) => entry.uncompressedSize));
  if (entries.some((entry) => entry.encrypted)) {
    throw fileError(C.ERROR_INPUT, name, "encrypted-archive", "this is encrypted; unpack it with its password first");
  }
  const unpacked: [string, Uint8Array][] = [];
  for (const entry of entries.filter(({ filename }) => !isLitter(filename))) {
    unpacked.push([entry.filename, await entry.getData(new Uint8ArrayWriter())]);
  }
  return unpacked;
}

export class Files {
  readonly #files = new Map<string, Uint8Array>();
  readonly #folders = new Map([["", new Map<string, boolean>()]]);

  /** From paths, such as "textures/body.png", to contents. */
  constructor(files: Record<string, Contents> = {}) {
    for (const [path, contents] of Object.entries(files)) this.add(path, contents);
  }

  /** The files of an archive. Errors call it `name`. */
  static fromZip(zip: Blob | BufferSource, name = "the archive"): Promise<Files> {
    return new Files().addZip(zip, name, "");
  }

  /** Adds a file, or replaces it. The bytes are not copied. */
  add(path: string, contents: Contents): this {
    const parts = partsOf(path);
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
    this.#files.set(parts.join("/"), ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
    parts.forEach((name, depth) => {
      const folder = parts.slice(0, depth).join("/"), entries = this.#folders.get(folder) ?? new Map<string, boolean>();
      this.#folders.set(folder, entries.set(name, depth < parts.length - 1));
    });
    return this;
  }

  /** Unpacks an archive into a folder, by default one of its own name. If it fails, it adds nothing. */
  async addZip(zip: Blob | BufferSource, name: string, folder = name): Promise<this> {
    const unpacked = await unzip(zip instanceof Blob ? zip : new Blob([zip]), name).catch((error: Error) => {
      throw error instanceof RigsimError ? error : fileError(C.ERROR_INPUT, name, "damaged-archive",
        `the archive is damaged, cut short or no zip (${error.message}); get it again, or unpack it first`);
    });
    for (const [path, bytes] of unpacked) this.add(`${folder}/${path}`, bytes);
    return this;
  }

  get paths(): string[] {
    return [...this.#files.keys()];
  }

  get(path: string): Uint8Array | undefined {
    return this.#files.get(partsOf(path).join("/"));
  }

  /** The names in a folder, each with whether it is a folder too. */
  list(folder: string): ReadonlyMap<string, boolean> | undefined {
    return this.#folders.get(partsOf(folder).join("/"));
  }
}
