// The pair of buttons that zoom a map.

import type { Signal } from "@preact/signals";

const ZOOM_STEP = 1.4;

export function ZoomButtons({ zoom }: { zoom: Signal<number> }) {
  return (
    <>
      <button aria-label="Zoom out" disabled={zoom.value < 0.1} onClick={() => (zoom.value /= ZOOM_STEP)}>
        −
      </button>
      <button aria-label="Zoom in" disabled={zoom.value > 3} onClick={() => (zoom.value *= ZOOM_STEP)}>
        +
      </button>
    </>
  );
}
