/** When V8 collects its old garbage. Reading a novel's heap takes a core for a tenth of a second. */
import { setFlagsFromString } from "node:v8";

/** In per cent of what is live. Left alone, V8 allows 300: hundreds of megabytes a novel. */
const ROOM = { small: 40, editing: 80, roomy: 300 };
/** In per cent of that room: between edits, a collection starts once this much of it is filled. */
const FILL = 40;
/** Longer work is no edit, and its garbage must not pile up. */
const LONGEST_EDIT_MS = 3000;

/** A `fill` of 0 waits until the room is used up. */
function set(room: number, fill = 0): void {
  setFlagsFromString(`--heap-growing-percent=${room}`);
  setFlagsFromString(`--incremental-marking-hard-trigger=${fill}`);
}

export function keepHeapSmall(): void {
  set(ROOM.small);
}

/** For an edit, which the user waits for. Its garbage goes in the next pause in typing. */
export async function withoutCollecting<T>(work: () => Promise<T>): Promise<T> {
  const ends = performance.now() + LONGEST_EDIT_MS;
  const timer = setTimeout(keepHeapSmall, LONGEST_EDIT_MS).unref();
  set(ROOM.editing);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    if (performance.now() < ends) set(ROOM.editing, FILL);
    else keepHeapSmall();
  }
}

/** For work that keeps most of what it makes, where collecting often frees nothing. */
export function withRoomyHeap<T>(work: () => T): T {
  set(ROOM.roomy);
  try {
    return work();
  } finally {
    keepHeapSmall();
  }
}
