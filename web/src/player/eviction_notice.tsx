// Tells the reader that the browser has not promised to keep their game, and how to keep a copy.

import { EVICTION_WARNING, isPersistent } from "../parts/storage";
import { downloadSave } from "./play";
import { dismissEvictionNotice } from "./saves";
import { hasReadEvictionNotice, history, storageTrouble } from "./state";

/** By this many different commands there is something to lose. */
const COMMANDS_BEFORE_NOTICE = 5;

export const EVICTION_ADVICE = `${EVICTION_WARNING} To be sure of your game, save it to a file.`;

export function EvictionNotice() {
  const isDue = isPersistent.value === false && history.value.length >= COMMANDS_BEFORE_NOTICE;
  if (!isDue || hasReadEvictionNotice.value || storageTrouble.value) return null;
  return (
    <aside class="notice" aria-label="Keeping your game">
      <p>{EVICTION_ADVICE}</p>
      <div class="row">
        <button onClick={downloadSave}>Keep a copy</button>
        <button onClick={() => void dismissEvictionNotice()}>Dismiss</button>
      </div>
    </aside>
  );
}
