/** What was dropped or chosen. A path is the names of the folders on the way. */
export interface Picked {
  files: { file: File; path: string[] }[];
  /** Only a drop tells of the empty ones. */
  folders: string[][];
  unreadable: string[];
}

export const fromChooser = (files: File[]): Picked => ({
  files: files.map((file) => ({ file, path: file.webkitRelativePath.split("/").slice(0, -1) })),
  folders: [],
  unreadable: [],
});

async function walk(entry: FileSystemEntry, path: string[], picked: Picked) {
  const own = [...path, entry.name];
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((...ends) =>
        (entry as FileSystemFileEntry).file(...ends),
      );
      picked.files.push({ file, path });
      return;
    }
    picked.folders.push(own);
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // Chrome gives a hundred at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...ends) =>
        reader.readEntries(...ends),
      );
      if (entries.length === 0) return;
      await Promise.all(entries.map((inside) => walk(inside, own, picked)));
    }
  } catch {
    picked.unreadable.push(own.join("/"));
  }
}

/** Must be called within the event, after which the browser forgets what was dropped. */
export async function fromDrop({ items }: DataTransfer): Promise<Picked> {
  const picked = fromChooser([]);
  await Promise.all(
    [...items].map(async (item) => {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) return walk(entry, [], picked);
      const file = item.getAsFile();
      if (file) picked.files.push({ file, path: [] });
    }),
  );
  return picked;
}
