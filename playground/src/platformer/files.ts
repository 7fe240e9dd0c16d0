/** The files that the user has dropped or picked, in however many goes. */

/** Each file with its path, which for a loose file is only its name. */
export type Files = [path: string, file: File][];

const MAX_ENTRIES = 20_000;
export const IS_READABLE = /\.(ldtkl?|tm[xj]|ts[xj]|tx|tj|json|xml)$/i;
/** The loader's own limit, checked here before a file is read. */
const MAX_BYTES = 128 * 2 ** 20;

export const nameOf = (path: string): string => path.slice(path.search(/[^/\\]*$/));

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch.filter(({ name }) => !name.startsWith(".") && name !== "node_modules");
  }
}

/** Goes into folders too. */
export async function filesOfDrop(dropped: DataTransfer): Promise<Files> {
  // The browser takes the items back at the first `await`.
  const files: Files = [];
  const entries: FileSystemEntry[] = [];
  for (const item of dropped.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.push([file.name, file]);
  }
  for (const entry of entries) {
    if (entry.isDirectory) {
      for await (const child of entriesOf(entry as FileSystemDirectoryEntry)) {
        if (entries.push(child) > MAX_ENTRIES) throw new Error(`the folder holds over ${MAX_ENTRIES} files`);
      }
    } else if (IS_READABLE.test(entry.name)) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push([entry.fullPath.slice(1), file]);
    }
  }
  return files;
}

async function isMap([path, file]: Files[number]): Promise<boolean> {
  if (!/\.json$/i.test(path)) return /\.(ldtk|tm[xj])$/i.test(path);
  return file.size <= MAX_BYTES && /"(layers|levels)"\s*:/.test(await file.text());
}

/** The paths of the Tiled maps and LDtk projects, in order. */
export async function mapsAmong(files: Files): Promise<string[]> {
  const maps: string[] = [];
  for (const entry of files) if (await isMap(entry)) maps.push(entry[0]);
  return maps.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** What has been read once stays readable, even if the editor saves the file again. */
const contents = new WeakMap<File, ArrayBuffer>();

/** Gives the loader the file at a path. A loose file has no folder, so failing that, the newest one of the same name does. */
export function readAmong(files: Files, path: string): ArrayBuffer | Promise<ArrayBuffer> {
  const isLoose = (known: string): boolean => known === nameOf(path);
  const found =
    files.findLast(([known]) => known === path || isLoose(known)) ??
    files.findLast(([known]) => nameOf(known) === nameOf(path));
  if (!found) throw new Error("drop it here too");
  const [, file] = found;
  if (file.size > MAX_BYTES) throw new Error("it is larger than 128 MiB");
  const read = async (): Promise<ArrayBuffer> => {
    const bytes = await file.arrayBuffer();
    contents.set(file, bytes);
    return bytes;
  };
  return contents.get(file) ?? read();
}
