// What both pages need to know of the browser's storage.

import { signal } from "@preact/signals";

/** Why the browser would not keep something, as the start of a sentence. */
export function storageFailure(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser does not let the page store anything";
}

/** Whether the browser has promised to keep what the page stores. Unknown until `askToPersist` has its answer. */
export const isPersistent = signal<boolean | undefined>(undefined);

/** The start of a warning, to which each page adds how to keep a copy. */
export const EVICTION_WARNING =
  "This browser may clear what the page keeps: when its disk is short or, in Safari, after a week without a visit.";

let hasAsked = false;

/** Call it once there is something to lose, since Firefox puts the question to the user. */
export async function askToPersist(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  try {
    isPersistent.value = await navigator.storage.persisted();
    if (!isPersistent.value) isPersistent.value = await navigator.storage.persist();
  } catch {
    // A page from plain http, or in a sandboxed frame, may not even ask.
    isPersistent.value = false;
  }
}
