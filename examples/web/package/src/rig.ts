import type { Files } from "./files.js";
import { type Key, keyNumber } from "./keys.js";
import { load, type LoadOptions, type Origin } from "./loading.js";
import {
  c, C, type Diagnostic, get, getBytes, pointerAt, type RigInfo, room, ROWS, SIZES, type Structs, TABLES, textAt,
} from "./native.js";
import { Owner } from "./owner.js";

export type Table = keyof typeof ROWS;

/** A vehicle, compiled. Any number of actors and worlds can share it. */
export class Rig extends Owner {
  readonly name: string;
  /** One of `C.KIND_*`. */
  readonly kind: number;
  readonly info: RigInfo;
  /** What the `config` option can choose, and which of those this is. */
  readonly configurations: string[];
  readonly configuration: string | undefined;
  /** @internal */
  readonly origin: Origin | undefined;

  /** Takes over one reference to a rig of the C API. */
  constructor(pointer: number, readonly diagnostics: Diagnostic[] = []) {
    super(pointer, c.rigsim_rig_release);
    const [vehicle] = this.rows("vehicle"), configs = this.rows("configs");
    this.name = this.text(vehicle.name);
    this.kind = vehicle.kind;
    this.info = get("RigInfo", (at, size) => c.rigsim_rig_get_info(pointer, at, size));
    this.configurations = configs.map(({ name }) => this.text(name));
    this.configuration = this.configurations.find((_, i) => configs[i].flags & C.CONFIG_CHOSEN);
  }

  /** Reads a truck file, a hover script, a packed rig, or a JBeam folder or `.pc`. */
  static load(files: Files, path: string, options: LoadOptions = {}): Rig {
    const origin = { files, path, options };
    const [pointer, diagnostics] = load(origin, (pathAt, optionsAt, rigOut, report) => {
      const descOut = room(SIZES.Uint32);
      const status = c.rigsim_load_file(pathAt, optionsAt, descOut, report) ||
        c.rigsim_rig_create(pointerAt(descOut), 0, rigOut, report);
      c.rigsim_desc_destroy(pointerAt(descOut));
      return status;
    });
    return Object.assign(new Rig(pointer, diagnostics), { origin });
  }

  /** The rows of one of its description's tables. */
  rows<T extends Table>(table: T): Structs[(typeof ROWS)[T]][] {
    if (!Object.hasOwn(ROWS, table)) throw new TypeError(`there is no table "${table}"`);
    const desc = c.rigsim_rig_desc(this.pointer);
    return Array.from({ length: c.rigsim_desc_count(desc, TABLES[table]) }, (_, i) =>
      get(ROWS[table], (at, size) => c.rigsim_desc_get(desc, TABLES[table], i, at, size)));
  }

  /** The string that a row's field of text stands for. */
  text(name: number): string {
    return textAt(c.rigsim_desc_text(c.rigsim_rig_desc(this.pointer), name));
  }

  /** How many indices of a key it has; 0 if it has no use for the key. */
  count(key: Key): number {
    return c.rigsim_rig_key_count(this.pointer, keyNumber(key));
  }

  /** Its description, in a form that `Rig.load` reads quickly. */
  pack(): Uint8Array<ArrayBuffer> {
    return getBytes((...buffer) => c.rigsim_desc_pack(c.rigsim_rig_desc(this.pointer), ...buffer));
  }
}
