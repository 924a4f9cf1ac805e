/** Office programs' owner files, and what Windows and macOS leave in folders. Nobody's work. */
export const isLitter = (name: string) =>
  /^(~\$|\.~|\._)|^(\.DS_Store|(eh)?Thumbs\.db|desktop\.ini)$/i.test(name);
