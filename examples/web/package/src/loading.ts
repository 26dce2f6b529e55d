// What every load shares: its options, its report, and finding what there is to load.
import { RigsimError } from "./errors.js";
import type { Files } from "./files.js";
import {
  c, C, type Diagnostic, get, pointerAt, put, putArray, putStruct, putText, room, scoped, SIZES, textAt, withFiles,
  wordsAt,
} from "./native.js";

export interface LoadOptions {
  /** One of the rig's `configurations`. */
  config?: string;
  /** Folders, among the files, of parts and assets that mods share. */
  commonFolders?: string[];
  /** For JBeam: a part for each slot, or "" to leave it empty. */
  parts?: Record<string, string>;
  /** For JBeam: a value for each tuning variable. */
  variables?: Record<string, number>;
}

/** @internal Where something was loaded from, which is where its looks are too. */
export interface Origin {
  files: Files;
  path: string;
  options: LoadOptions;
}

/** @internal Runs calls that diagnose, and gives what they said. If `work` gives a failure, it throws that. */
export function reporting(work: (report: number) => number): Diagnostic[] {
  return scoped(() => {
    const reportOut = room(SIZES.Uint32);
    try {
      const status = work(reportOut), report = pointerAt(reportOut);
      const diagnostics = Array.from({ length: c.rigsim_report_count(report) }, (_, i) =>
        get("Diagnostic", (at, size) => c.rigsim_report_get(report, i, at, size)));
      if (status !== C.OK) throw new RigsimError(textAt(c.rigsim_status_text(status)), status, diagnostics);
      return diagnostics;
    } finally {
      c.rigsim_report_destroy(pointerAt(reportOut));
    }
  });
}

function putOptions({ commonFolders = [], parts = {}, variables = {}, ...plain }: LoadOptions): number {
  const at = putStruct("LoadOptions", c.rigsim_load_options_init, {
    ...plain,
    commonFolders: put(Uint32Array.from(commonFolders, putText)),
    commonFolderCount: commonFolders.length,
    parts: putArray("PartChoice", Object.entries(parts).map(([slot, part]) => ({ slot, part }))),
    partCount: Object.keys(parts).length,
    variables: putArray("VariableValue", Object.entries(variables).map(([name, value]) => ({ name, value }))),
    variableCount: Object.keys(variables).length,
  });
  c.use_page_files(at);
  return at;
}

/** @internal Runs a call that reads files and gives a pointer. */
export function load(
  { files, path, options }: Origin, call: (path: number, options: number, result: number, report: number) => number,
): [number, Diagnostic[]] {
  return withFiles(files, () => {
    const result = room(SIZES.Uint32);
    const diagnostics = reporting((report) => call(putText(path), putOptions(options), result, report));
    return [pointerAt(result), diagnostics];
  });
}

export interface Content {
  path: string;
  /** One of `C.CONTENT_*`. */
  kind: number;
}

/** The vehicles, maps and other things that a mod holds at any depth, going by their names. */
export function findContents(files: Files, folder = ""): Content[] {
  const contents: Content[] = [];
  let [link] = load({ files, path: folder, options: {} }, c.list_contents);
  while (link) {
    const [earlier, kind] = wordsAt(link, 2);
    contents.push({ path: textAt(link + 2 * SIZES.Uint32).replace(/^\.\//, ""), kind });
    c.free(link);
    link = earlier;
  }
  return contents.reverse();
}
