// The places and who is in them, and the clock that moves them.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { MapGrid } from "../parts/map_grid";
import { command } from "../work/commands";
import { showObject } from "../work/panes";
import { survey } from "../work/state";

/** Long enough to follow a move by eye. */
const PAUSE_BETWEEN_TICKS_MS = 750;
const ZOOM_STEP = 1.4;

export function LiveMap() {
  const zoom = useSignal(1);
  const { places = [], passages = [] } = survey.value ?? {};
  return (
    <>
      <div class="row">
        <Clock />
        <button aria-label="Zoom out" disabled={zoom.value < 0.1} onClick={() => (zoom.value /= ZOOM_STEP)}>
          −
        </button>
        <button aria-label="Zoom in" disabled={zoom.value > 3} onClick={() => (zoom.value *= ZOOM_STEP)}>
          +
        </button>
      </div>
      {places.length > 0 ? (
        <MapGrid places={places} passages={passages} zoom={zoom.value} onChoose={(it) => showObject(it.id)} />
      ) : (
        <p class="page faint">
          This world has no places. <code>make_place("hall")</code> makes one.
        </p>
      )}
    </>
  );
}

function Clock() {
  const isRunning = useSignal(false);
  useEffect(() => {
    let isWanted = isRunning.value;
    const run = async () => {
      while (isWanted) {
        const before = survey.value?.time;
        await command(":tick");
        if (survey.value?.time === before) isRunning.value = false;
        await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_TICKS_MS));
      }
    };
    void run();
    return () => (isWanted = false);
  }, [isRunning.value]);
  return (
    <>
      <button onClick={() => void command(":tick")}>Step</button>
      <button onClick={() => (isRunning.value = !isRunning.value)}>{isRunning.value ? "Pause" : "Run"}</button>
      <span class="faint" style={{ flex: 1 }}>
        Tick {survey.value?.time ?? 0}
      </span>
    </>
  );
}
