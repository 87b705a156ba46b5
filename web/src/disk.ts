// Files that come from the user's disk, by a picker or a drop, and those that go back to it.

import { toBase64 } from "./base64.js";
import { Refusal } from "./engine.js";
import { make } from "./player.js";
import type { Carried } from "./protocol.js";

export interface Picked {
  path: string;
  file: File;
}

const MAX_FILES = 20_000;
const MAX_BYTES = 200 << 20;

/** Resolves with nothing if the picker is closed. */
export function pick(kind: "files" | "folder", accept = ""): Promise<Picked[]> {
  const input = Object.assign(make("input", ""), { type: "file", multiple: true, accept });
  input.webkitdirectory = kind === "folder";
  return new Promise((resolve) => {
    const files = () => [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    input.onchange = input.oncancel = () => resolve(files());
    input.click();
  });
}

export function onDrop(receive: (picked: Picked[]) => unknown): void {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would paste the file, and the browser would leave the page for it.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void dropped(event.dataTransfer).then(receive);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, handle, { capture: true });
}

async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  // The items are gone after the first wait.
  const sources = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const picked: Picked[] = [];
  for (const { entry, file } of sources) {
    if (entry?.isDirectory) await gather(entry, picked);
    else if (file) picked.push({ path: file.name, file });
  }
  return picked;
}

async function gather(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    picked.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  while (picked.length <= MAX_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return;
    for (const inner of batch) await gather(inner, picked);
  }
}

export async function carry(picked: Picked[]): Promise<Carried[]> {
  if (picked.length > MAX_FILES || picked.reduce((sum, { file }) => sum + file.size, 0) > MAX_BYTES) {
    const message = `The page takes at most ${MAX_FILES} files and ${MAX_BYTES >> 20} MiB at once.`;
    throw Refusal.of(message, "The `paintscript` command takes more.");
  }
  const unreadable = (path: string, cause: unknown) => Promise.reject(Refusal.of(`cannot read ${path}: ${String(cause)}`));
  const read = ({ path, file }: Picked) => toBase64(file).then((bytes) => ({ path, bytes }), unreadable.bind(null, path));
  return Promise.all(picked.map(read));
}

/** The browser mends a name that the system would refuse. */
export function save(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
