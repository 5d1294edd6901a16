/** Why the browser would not keep something, as the start of a sentence. */
export function storageFailure(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser does not let the page store anything";
}
