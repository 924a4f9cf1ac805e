/** What Word, Excel and LibreOffice keep beside a file that is open. */
export const isOwnerFile = (name: string) => /^~\$|^\.~lock\..*#$/.test(name);

/** Those, and what Windows and macOS leave in folders. */
export const isLitter = (name: string) =>
  isOwnerFile(name) || /^\._|^(\.DS_Store|(eh)?Thumbs\.db|desktop\.ini)$/i.test(name);
