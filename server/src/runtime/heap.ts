/** When V8 collects its old garbage. Reading a novel's heap takes a core for a tenth of a second. */
import { setFlagsFromString } from "node:v8";

/** In per cent of what is live. Left alone, V8 allows 300: hundreds of megabytes a novel. */
const ROOM = { usual: 120, roomy: 300 };
/** In per cent of that room: how much of it fills before a collection, unless that is put off. */
const FILL = 33;
/** Longer work is no edit, and its garbage must not pile up. */
const LONGEST_DELAY_MS = 3000;

let delays = 0;

function set(room: number, isPutOff: boolean): void {
  setFlagsFromString(`--heap-growing-percent=${room}`);
  setFlagsFromString(`--incremental-marking-hard-trigger=${isPutOff ? 0 : FILL}`);
}

export function keepHeapSmall(): void {
  set(ROOM.usual, delays > 0);
}

/** For work that the user waits for. Its garbage goes afterwards, in the next pause in typing. */
export async function withoutCollecting<T>(work: () => Promise<T>): Promise<T> {
  let isOver = false;
  function end(): void {
    if (!isOver) delays--;
    isOver = true;
    keepHeapSmall();
  }
  delays++;
  keepHeapSmall();
  const timer = setTimeout(end, LONGEST_DELAY_MS).unref();
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    end();
  }
}

/** For work that keeps most of what it makes, where collecting often frees nothing. */
export function withRoomyHeap<T>(work: () => T): T {
  set(ROOM.roomy, true);
  try {
    return work();
  } finally {
    keepHeapSmall();
  }
}
