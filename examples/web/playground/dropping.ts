// From what is dropped on the page, or picked in a dialog, to files in memory.
import { checkSizes, Files, isLitter, MAX_FILES } from "rigsim";

export type Picked = [path: string, file: File];

async function walk(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (isLitter(entry.fullPath) || found.length > MAX_FILES) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    found.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const inside of batch) await walk(inside, found);
  }
}

/** Call it during the event, after which the browser withdraws the items. */
export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const found: Picked[] = [];
  for (const entry of [...items].map((item) => item.webkitGetAsEntry())) if (entry) await walk(entry, found);
  return found;
}

export function picked({ files }: HTMLInputElement): Picked[] {
  return [...files ?? []].map((file): Picked => [file.webkitRelativePath || file.name, file]).filter(([path]) => !isLitter(path));
}

/** What to call them all in a message. */
export const nameOf = (chosen: Picked[]) => [...new Set(chosen.map(([path]) => path.split("/")[0]))].slice(0, 3).join(", ");

export async function readAll(chosen: Picked[]): Promise<Files> {
  const isZip = (path: string) => /^[^/]*\.zip$/i.test(path), files = new Files();
  checkSizes(nameOf(chosen), chosen.map(([path, file]) => (isZip(path) ? 0 : file.size)));
  for (const [path, file] of chosen) {
    if (isZip(path)) await files.addZip(file, path);
    else files.add(path, await file.arrayBuffer());
  }
  return files;
}
