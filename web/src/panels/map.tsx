// The places and who is in them, and the clock that moves them.

import { useSignal } from "@preact/signals";
import { MapGrid } from "../parts/map_grid";
import { ZoomButtons } from "../parts/zoom_buttons";
import { movers } from "../work/movers";
import { showObject } from "../work/panes";
import { survey } from "../work/state";
import { Clock } from "./clock";

export function LiveMap() {
  const zoom = useSignal(1);
  const { places = [], passages = [] } = survey.value ?? {};
  return (
    <>
      <div class="row">
        <Clock />
        <ZoomButtons zoom={zoom} />
      </div>
      {places.length > 0 ? (
        <MapGrid
          places={places}
          passages={passages}
          zoom={zoom.value}
          movers={movers.value}
          onChoose={(it) => showObject(it.id)}
        />
      ) : (
        <p class="page faint">
          This world has no places. <code>make_place("hall")</code> makes one.
        </p>
      )}
    </>
  );
}
