// The map with everyone on it, and the clock that moves them.

import { useSignal } from "@preact/signals";
import { MapGrid } from "../parts/map_grid";
import { ZoomButtons } from "../parts/zoom_buttons";
import type { ClockAction, Overview } from "../served/protocol";
import { act } from "./state";
import "./world_map.css";

export function WorldMap({ overview }: { overview: Overview }) {
  const { places, passages, members, time, is_running, tick_seconds } = overview;
  const zoom = useSignal(1);
  const work = (action: ClockAction) => void act({ request: "clock", action });
  const players = members.flatMap((it) => it.character ?? []);
  return (
    <section class="world-map" aria-label="Map">
      <div class="row">
        <h2>Map</h2>
        <span class="faint">
          Tick {time}, {is_running ? `one every ${tick_seconds} s` : "paused"}
        </span>
        <button onClick={() => work(is_running ? "pause" : "run")}>{is_running ? "Pause" : "Run"}</button>
        <button onClick={() => work("step")}>Step</button>
        <ZoomButtons zoom={zoom} />
      </div>
      {places.length > 0 ? (
        <MapGrid places={places} passages={passages} zoom={zoom.value} prominent={players} isOverview />
      ) : (
        <p class="faint">This world has no places.</p>
      )}
    </section>
  );
}
