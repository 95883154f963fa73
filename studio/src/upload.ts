// Files that are dropped or picked. They are copied under the studio's folder, never over anything.
import { h, toast } from "./dom";
import { ask, type Home } from "./server";
import { bytesText, extensionOf, fileName, plural, withoutExtension } from "./text";

const MAX_FILES = 2000;
const BEST_FIRST = ["lua", "glb", "gltf", "fbx", "obj"];

/** The path is from the folder that the file was dropped in. */
export interface Upload { path: string; file: File }

async function gather(entry: FileSystemEntry, found: Upload[]): Promise<void> {
  if (entry.name.startsWith(".") || found.length > MAX_FILES) return;
  if (entry.isFile) {
    found.push({ path: entry.fullPath.slice(1), file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (let batch; (batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))).length;)
    for (const child of batch) await gather(child, found);
}

export async function droppedFiles(transfer: DataTransfer): Promise<Upload[]> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() })), found: Upload[] = [];
  for (const { entry, file } of items) {
    if (entry) await gather(entry, found);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}

export function pickFiles(what: "files" | "folder"): Promise<Upload[]> {
  const picker = h("input", { type: "file", multiple: true, webkitdirectory: what === "folder" });
  return new Promise((resolve) => {
    picker.onchange = picker.oncancel = () => resolve([...(picker.files ?? [])]
      .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
      .filter(({ path }) => !/(^|\/)\./.test(path)));
    picker.click();
  });
}

/** The recipe or model among them: in the best format, and then the largest. */
export function mainFile(home: Home, uploads: Upload[]): Upload | undefined {
  const ranks = [...BEST_FIRST, ...home.modelExtensions], rank = ({ path }: Upload) => ranks.indexOf(extensionOf(path));
  return uploads.filter((one) => rank(one) >= 0).sort((a, b) => rank(a) - rank(b) || b.file.size - a.file.size)[0];
}

/** Copies them all into a new folder that is named for `main`, and returns where that one went. */
export async function importFiles(home: Home, uploads: Upload[], main: Upload): Promise<string> {
  const tooLarge = uploads.find(({ file }) => file.size > home.uploadLimit), top = main.path.split("/")[0];
  if (uploads.length > MAX_FILES) throw new Error(`That is over ${plural(MAX_FILES, "file")}. Start the studio in their folder instead.`);
  if (tooLarge)
    throw new Error(`${tooLarge.path} has ${bytesText(tooLarge.file.size)}, and the limit is ${home.uploadLimit / 2 ** 20} MiB. Start the studio in its folder instead.`);
  const oneFolder = uploads.every(({ path }) => path.startsWith(`${top}/`));
  const { path: folder } = await ask("vacancy", { stem: `imported/${oneFolder ? top : withoutExtension(fileName(main.path))}`, ending: "" });
  const placeOf = ({ path }: Upload) => `${folder}/${oneFolder ? path.slice(top.length + 1) : path}`;
  toast(`Copying ${plural(uploads.length, "file")} to ${folder}`);
  for (const upload of uploads) await ask("save", { path: placeOf(upload), version: "" }, upload.file);
  await refreshFiles(home);
  return placeOf(main);
}

export async function refreshFiles(home: Home): Promise<void> {
  const { files, complete } = await ask("home", { filesOnly: true });
  Object.assign(home, { files, complete });
}
