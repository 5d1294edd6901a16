// The world's past: going back to it, and taking it away.

import { useSignal } from "@preact/signals";
import { dateAndTime } from "../parts/date";
import { download } from "../parts/download";
import type { DownloadKind, Moment } from "../served/protocol";
import { act, connection, usePolling } from "./state";

const PAUSE_MS = 4000;

export function Records() {
  const moments = useSignal<Moment[]>([]);
  const fetchMoments = async () => {
    moments.value = (await connection.ask({ request: "moments" })).value;
  };
  usePolling(fetchMoments, PAUSE_MS);
  const rewind = (moment: Moment) => {
    if (!confirm(`Take everyone’s world back to ${describe(moment)}?`)) return;
    void act({ request: "rewind", moment: moment.number });
  };
  return (
    <>
      <section aria-label="Downloads">
        <h2>Downloads</h2>
        <p class="faint">
          The save opens in the workbench or a terminal. The class’s files are for <code>askworld mark</code>.
        </p>
        <div class="row">
          <button onClick={() => void fetchDownload("save")}>Download the save</button>
          <button onClick={() => void fetchDownload("files")}>Download the class’s files</button>
        </div>
      </section>
      <section aria-label="Earlier moments">
        <h2>Earlier moments</h2>
        <ul>
          {moments.value.map((moment) => (
            <li class="row" key={moment.number}>
              <span class="grows">
                {describe(moment)} <small class="faint">{moment.label}</small>
              </span>
              <button aria-label={`Rewind to ${describe(moment)}`} onClick={() => rewind(moment)}>
                Rewind
              </button>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function describe({ at, time }: Moment): string {
  return `${dateAndTime(at * 1000)}, tick ${time}`;
}

async function fetchDownload(what: DownloadKind): Promise<void> {
  const file = (await act({ request: "download", what }))?.value;
  if (file)
    download(
      file.name,
      Uint8Array.from(atob(file.base64), (it) => it.charCodeAt(0)),
    );
}
