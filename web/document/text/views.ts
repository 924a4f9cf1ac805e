// One chunk, so that whoever has a text open can still compare and merge it once offline.
export { Markdown } from "./Markdown.tsx";
export { SideBySide } from "./SideBySide.tsx";
export { TextEditor } from "./TextEditor.tsx";
