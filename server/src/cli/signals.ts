import { setImmediate as nextTurn } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Ctrl+C ends the process after the work, so that no half-written file is left. */
export async function uninterrupted(work: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals) => (received = signal);
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    work();
  } finally {
    // Node hears of signals once in each turn of its loop, and this turn may be past that point.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}

/** Ctrl+C aborts the work, and ends the process once the work has tidied up. */
export async function interruptible(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const abort = (signal: NodeJS.Signals) => {
    received = signal;
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, abort);
  try {
    await work(controller.signal);
  } catch (error) {
    if (!received) throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
  if (!received) return;
  process.kill(process.pid, received);
  await nextTurn();
  await nextTurn();
}
