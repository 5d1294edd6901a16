// The foot of the page: what has just happened, and anything that puts the user's work at risk.

import { signal } from "@preact/signals";
import { EVICTION_WARNING, isPersistent } from "../parts/storage";
import { folder, folderTrouble, reconnectFolder } from "../work/folder";
import { downloadFiles } from "../work/import_export";
import { files, notice, storageTrouble, tell } from "../work/state";

const WARNING_READ = "askworld eviction warning read";
const hasReadWarning = signal(false);

try {
  hasReadWarning.value = localStorage.getItem(WARNING_READ) !== null;
} catch {
  // Where nothing can be stored, the page has a stronger warning.
}

export function Notices() {
  const { text, remedy } = notice.value ?? {};
  const dismiss = () => (notice.value = undefined);
  const applyRemedy = () => {
    dismiss();
    remedy?.act();
  };
  return (
    <footer class="notices">
      <div role="alert">
        {storageTrouble.value && <p>{storageTrouble}</p>}
        {folderTrouble.value && (
          <p class="row">
            <span>{folderTrouble}</span>
            <button onClick={() => void reconnectFolder().catch(tell)}>Reconnect</button>
          </p>
        )}
      </div>
      <div role="status">
        {text && (
          <p class="row">
            <span>{text}</span>
            {remedy && <button onClick={applyRemedy}>{remedy.label}</button>}
            <button onClick={dismiss}>Dismiss</button>
          </p>
        )}
      </div>
      <EvictionWarning />
    </footer>
  );
}

function EvictionWarning() {
  const isAtRisk = isPersistent.value === false && files.value.length > 0 && !folder.value;
  if (!isAtRisk || hasReadWarning.value) return null;
  const acknowledge = () => {
    hasReadWarning.value = true;
    try {
      localStorage.setItem(WARNING_READ, "");
    } catch {
      // It will be shown again next time.
    }
  };
  return (
    <p class="row eviction" role="note">
      <span>{EVICTION_WARNING}</span>
      <button onClick={downloadFiles}>Keep a copy</button>
      <button onClick={acknowledge}>Understood</button>
    </p>
  );
}
