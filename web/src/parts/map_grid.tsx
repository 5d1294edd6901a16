// Places on a grid, by the compass, with who is in each.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mention, Passage, Place } from "../engine/protocol";
import { px } from "./px";
import "./map_grid.css";

const [CELL_WIDTH, BOX_WIDTH, GAP_HEIGHT, NAME_HEIGHT, LINE_HEIGHT] = [152, 126, 22, 25, 17];
const MOST_NAMED = 2;
/** Smaller than this, names cannot be read, so the chart scrolls instead. */
const SMALLEST_FIT = 0.75;

interface Props {
  places: Place[];
  passages: Passage[];
  zoom?: number;
  /** The place to mark and keep in view. */
  here?: number;
  onChoose: (object: Mention) => void;
}

export function MapGrid({ places, passages, zoom = 1, here, onChoose }: Props) {
  const centred = here ?? busiest(places, passages);
  const frame = useRef<HTMLDivElement>(null);
  const room = useSignal({ width: Infinity, height: Infinity });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && (room.value = entry.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const [view, place] = [frame.current, frame.current?.querySelector(`[data-place="${centred}"]`)];
    if (!view || !place) return;
    const [outer, inner] = [view.getBoundingClientRect(), place.getBoundingClientRect()];
    view.scrollBy(
      inner.x - outer.x - (outer.width - inner.width) / 2,
      inner.y - outer.y - (outer.height - inner.height) / 2,
    );
  }, [centred, room.value, zoom]);

  const boxHeight = NAME_HEIGHT + (places.some((it) => it.people.length > 0) ? MOST_NAMED * LINE_HEIGHT + 4 : 4);
  const cellHeight = boxHeight + GAP_HEIGHT;
  const least = (of: (place: Place) => number) => places.reduce((it, place) => Math.min(it, of(place)), Infinity);
  const [left, top] = [least((it) => it.column), least((it) => it.row)];
  const width = (1 - least((it) => left - it.column)) * CELL_WIDTH;
  const height = (1 - least((it) => top - it.row)) * cellHeight;
  const scale = zoom * Math.max(SMALLEST_FIT, Math.min(1, room.value.width / width, room.value.height / height));
  const centre = (it: Place) => ({ x: (it.column - left + 0.5) * CELL_WIDTH, y: (it.row - top + 0.5) * cellHeight });
  const corner = (place: Place, down = 0) => {
    const { x, y } = centre(place);
    return `translate(${x - BOX_WIDTH / 2}px, ${y - boxHeight / 2 + down}px)`;
  };

  const line = ({ from, to, label, is_one_way }: Passage) => {
    const [start, end] = [places[from], places[to]];
    if (!start || !end) return null;
    const [a, b] = [centre(start), centre(end)];
    const isNear = Math.abs(start.column - end.column) <= 1 && Math.abs(start.row - end.row) <= 1;
    // A far passage bows, so that it is not hidden behind the places between its ends.
    const bow = isNear ? 0 : (start.row === end.row ? cellHeight : CELL_WIDTH) / Math.hypot(b.x - a.x, b.y - a.y);
    const middle = { x: (a.x + b.x + (b.y - a.y) * bow) / 2, y: (a.y + b.y - (b.x - a.x) * bow) / 2 };
    const pull = { x: 2 * middle.x - (a.x + b.x) / 2, y: 2 * middle.y - (a.y + b.y) / 2 };
    const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    // Neighbours in a row have no room between them, so their label shares the gap above with a diagonal's.
    const riseOnLine = is_one_way ? 8 : start.column === end.column ? -4 : 2;
    const rise = isNear && start.row === end.row ? boxHeight / 2 + 1 : riseOnLine;
    return (
      <g class={label ? "named" : ""}>
        <path d={`M${a.x} ${a.y}Q${pull.x} ${pull.y} ${b.x} ${b.y}`} />
        {is_one_way && (
          <path class="head" d="M-5-5 5 0-5 5z" transform={`translate(${middle.x} ${middle.y})rotate(${turn})`} />
        )}
        {label && (
          <text x={middle.x} y={middle.y - rise}>
            {label}
          </text>
        )}
      </g>
    );
  };

  // In one list and one order, so that a person keeps their element and glides to the next place.
  const people = places.flatMap((place) => {
    const named = place.people.length > MOST_NAMED ? place.people.slice(0, MOST_NAMED - 1) : place.people;
    return named.map((person, index) => ({ person, place, index }));
  });
  people.sort((a, b) => a.person.id - b.person.id);

  return (
    <div class="chart" ref={frame}>
      <div style={{ width: px(width * scale), height: px(height * scale) }}>
        <div class="sheet" style={{ width: px(width), height: px(height), scale, "--box": px(BOX_WIDTH) }}>
          <svg width={width} height={height} aria-hidden="true">
            {passages.map(line)}
          </svg>
          {places.map((place) => (
            <button
              key={place.object.id}
              class="place"
              data-place={place.object.id}
              style={{ transform: corner(place), height: px(boxHeight) }}
              title={place.object.name}
              aria-current={place.object.id === here ? "location" : undefined}
              onClick={() => onChoose(place.object)}
            >
              <span>{place.object.name}</span>
              {place.people.length > MOST_NAMED && <small>and {place.people.length - MOST_NAMED + 1} more</small>}
            </button>
          ))}
          {people.map(({ person, place, index }) => (
            <button
              key={person.id}
              class="person"
              style={{ transform: corner(place, NAME_HEIGHT + index * LINE_HEIGHT), height: px(LINE_HEIGHT) }}
              aria-label={`${person.name}, at ${place.object.name}`}
              onClick={() => onChoose(person)}
            >
              {person.name}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}

/** The id of the place with the most passages, which is where a chart too large to fit is worth opening. */
function busiest(places: Place[], passages: Passage[]): number | undefined {
  const ends = Map.groupBy(
    passages.flatMap((it) => [it.from, it.to]),
    (index) => index,
  );
  const [index = 0] = [...ends].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return places[index]?.object.id;
}
