import {
  createContext,
  createElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useEffectEvent,
  useMemo,
  useSyncExternalStore,
} from "react";
import type { Connection, ConnectionStatus, FileUpdate } from "./connection/connection.ts";
import type { EditorState } from "./editor/state.ts";
import { Editor } from "./editor/editor.ts";
import type { Pushes } from "./protocol/index.ts";

export type { EditorPhase, EditorState, Holder } from "./editor/state.ts";
export type { Loss } from "./holds/hold.ts";

interface Caller {
  /** Make it outside rendering, once for each sign-in, and `close` it on signing out. */
  connection: Connection;
  /** The signed-in person, to tell their own locks from other people's. */
  userId: string;
}

const CallerContext = createContext<Caller | null>(null);

/** `<DoorplateProvider connection={connection} userId={me}>` goes around every hook below. */
export function DoorplateProvider(props: Caller & { children?: ReactNode }) {
  const { connection, userId, children } = props;
  const value = useMemo(() => ({ connection, userId }), [connection, userId]);
  return createElement(CallerContext.Provider, { value }, children);
}

function useCaller(): Caller {
  const caller = useContext(CallerContext);
  if (!caller) throw new Error("Doorplate's hooks need a <DoorplateProvider> above them.");
  return caller;
}

const useConnection = () => useCaller().connection;

/** `offline` mends itself. `refused` means signed out or disabled. */
export function useConnectionStatus(): ConnectionStatus {
  const connection = useConnection();
  const subscribe = useCallback((tell: () => void) => connection.onStatus(tell), [connection]);
  return useSyncExternalStore(subscribe, () => connection.status);
}

/** @internal Hears a push such as `inbox.changed`. Those sent while offline are not replayed. */
export function usePush<Name extends keyof Pushes>(
  name: Name,
  listener: (push: Pushes[Name]) => void,
): void {
  const connection = useConnection();
  const hear = useEffectEvent(listener);
  useEffect(() => connection.on(name, (push) => hear(push)), [connection, name]);
}

/**
 * Hears every event of a file (`renamed`, `committed`…). An update with no `event` is the first
 * state or follows a reconnect, when anything may have changed. The rows of a list may each call
 * it; together they cost one command.
 */
export function useFileUpdates(fileId: string, listener: (update: FileUpdate) => void): void {
  const connection = useConnection();
  const hear = useEffectEvent(listener);
  useEffect(() => connection.watch(fileId, (update) => hear(update)), [connection, fileId]);
}

/** The state, and actions whose identity is stable for as long as `fileId` is. */
export type Editing = EditorState & Omit<Editor, "state" | "subscribe" | "attach">;

/**
 * This page's editing of one file. Use it once for each file on a page. It takes no lock until
 * `edit()`, except that a reloaded page resumes. From then on it sends heartbeats, retakes a lock
 * that ran out if the file is free and unchanged, and lets go on unmount or when the page closes.
 *
 * ```tsx
 * const editing = useEditing(id);
 * // Whenever content has been loaded. While `outdated`, load `editing.file.version`.
 * editing.setBaseVersion(loaded.version);
 * <textarea readOnly={!editing.writable} />
 * await editing.save(({ token, baseVersion }) => put(text, token, baseVersion)); // gives {version}
 * ```
 */
export function useEditing(fileId: string): Editing {
  const { connection, userId } = useCaller();
  const editor = useMemo(
    () => new Editor(connection, { fileId, userId }),
    [connection, fileId, userId],
  );
  useEffect(() => editor.attach(), [editor]);
  const state = useSyncExternalStore(editor.subscribe, () => editor.state);
  return useMemo(() => {
    const { edit, continueHere, stop, setBaseVersion, save } = editor;
    const { ask, withdraw, checkOut, endCheckOut } = editor;
    const actions = { edit, continueHere, stop, setBaseVersion, save };
    return { ...state, ...actions, ask, withdraw, checkOut, endCheckOut };
  }, [editor, state]);
}
