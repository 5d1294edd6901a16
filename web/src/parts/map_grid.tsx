// Places on a grid, by the compass, with who is in each.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mention, Passage, Place } from "../engine/protocol";
import { px } from "./px";
import "./map_grid.css";

const IS_TOUCHED = matchMedia("(any-pointer: coarse)").matches;
const CELL_WIDTH = 152;
const BOX_WIDTH = 126;
const GAP_HEIGHT = 22;
/** A finger needs 44 pixels. */
const NAME_HEIGHT = IS_TOUCHED ? 44 : 25;
const LINE_HEIGHT = IS_TOUCHED ? 44 : 17;
/** Smaller than this, names cannot be read or tapped, so the chart scrolls instead. */
const SMALLEST_FIT = IS_TOUCHED ? 1 : 0.8;
const SMALLEST_OVERVIEW = 0.45;
/** A row has room for this many people at the least, so that most moves leave the chart's shape alone. */
const FEWEST_LINES = IS_TOUCHED ? 1 : 2;
/** Of a greater crowd, only the prominent are sure to be named. */
const MOST_NAMED = 8;

interface Props {
  places: Place[];
  passages: Passage[];
  zoom?: number;
  /** For a chart that is looked at as a whole: it shrinks further before it scrolls. */
  isOverview?: boolean;
  /** The place to mark and keep in view. */
  here?: number;
  /** The ids of the people who have just moved. The first is kept in view. */
  movers?: number[];
  /** The ids of the people to set in bold, and to name in any crowd. */
  prominent?: number[];
  onChoose?: (object: Mention) => void;
}

export function MapGrid(props: Props) {
  const { places, passages, zoom = 1, isOverview, here, movers = [], prominent = movers, onChoose } = props;
  const followed = places.find((place) => place.people.some((it) => it.id === movers[0]));
  const centred = here ?? followed?.object.id ?? busiest(places, passages);
  const frame = useRef<HTMLDivElement>(null);
  const room = useSignal({ width: Infinity, height: Infinity });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && (room.value = entry.contentRect));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const view = frame.current;
    const place = view?.querySelector(`[data-place="${centred}"]`);
    if (!view || !place) return;
    const outer = view.getBoundingClientRect();
    const inner = place.getBoundingClientRect();
    view.scrollBy(
      inner.x - outer.x - (outer.width - inner.width) / 2,
      inner.y - outer.y - (outer.height - inner.height) / 2,
    );
  }, [centred, movers[0], room.value, zoom]);

  const crowds = new Map(places.map((it) => [it, crowdAt(it, prominent)]));
  const { rows, height } = rowsOf(crowds);
  const boxHeight = (place: Place) => rows.get(place.row)?.boxHeight ?? 0;
  const left = Math.min(...places.map((it) => it.column));
  const width = (Math.max(...places.map((it) => it.column)) - left + 1) * CELL_WIDTH;
  const smallest = isOverview ? SMALLEST_OVERVIEW : SMALLEST_FIT;
  const scale = zoom * Math.max(smallest, Math.min(1, room.value.width / width, room.value.height / height));
  const centre = (it: Place) => ({ x: (it.column - left + 0.5) * CELL_WIDTH, y: rows.get(it.row)?.middle ?? 0 });
  const corner = (place: Place, down = 0) => {
    const { x, y } = centre(place);
    return `translate(${x - BOX_WIDTH / 2}px, ${y - boxHeight(place) / 2 + down}px)`;
  };

  const line = ({ from, to, label, is_one_way }: Passage) => {
    const start = places[from];
    const end = places[to];
    if (!start || !end) return null;
    const a = centre(start);
    const b = centre(end);
    const cellHeight = boxHeight(start) + GAP_HEIGHT;
    const isNear = Math.abs(start.column - end.column) <= 1 && Math.abs(start.row - end.row) <= 1;
    // A far passage bows, so that it is not hidden behind the places between its ends.
    const bow = isNear ? 0 : (start.row === end.row ? cellHeight : CELL_WIDTH) / Math.hypot(b.x - a.x, b.y - a.y);
    // Between rows of unequal height, the gap is not half way.
    const shift = isNear ? (Math.sign(b.y - a.y) * (boxHeight(start) - boxHeight(end))) / 4 : 0;
    const middle = { x: (a.x + b.x + (b.y - a.y) * bow) / 2, y: (a.y + b.y - (b.x - a.x) * bow) / 2 + shift };
    const pull = { x: 2 * middle.x - (a.x + b.x) / 2, y: 2 * middle.y - (a.y + b.y) / 2 };
    const turn = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    // Neighbours in a row have no room between them, so their label shares the gap above with a diagonal's.
    const riseOnLine = is_one_way ? 8 : start.column === end.column ? -4 : 2;
    const rise = isNear && start.row === end.row ? boxHeight(start) / 2 + 1 : riseOnLine;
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
  const people = [...crowds].flatMap(([place, { named }]) => named.map((person, index) => ({ person, place, index })));
  people.sort((a, b) => a.person.id - b.person.id);

  return (
    <div class="chart" ref={frame}>
      <div style={{ width: px(width * scale), height: px(height * scale) }}>
        <div class="sheet" style={{ width: px(width), height: px(height), scale, "--box": px(BOX_WIDTH) }}>
          <svg width={width} height={height} aria-hidden="true">
            {passages.map(line)}
          </svg>
          {[...crowds].map(([place, { others }]) => (
            <button
              key={place.object.id}
              class="place"
              data-place={place.object.id}
              style={{ transform: corner(place), height: px(boxHeight(place)) }}
              title={place.guest === null ? place.object.name : `${place.object.name}, by ${place.guest}`}
              aria-current={place.object.id === here ? "location" : undefined}
              onClick={() => onChoose?.(place.object)}
            >
              <span style={{ lineHeight: px(NAME_HEIGHT - 4) }}>{place.object.name}</span>
              {place.guest !== null && <span class="author">by {place.guest}</span>}
              {others > 0 && <small>and {others} more</small>}
            </button>
          ))}
          {people.map(({ person, place, index }) => (
            <button
              key={person.id}
              class={prominent.includes(person.id) ? "person moved" : "person"}
              title={person.name}
              style={{ transform: corner(place, NAME_HEIGHT + index * LINE_HEIGHT), height: px(LINE_HEIGHT) }}
              aria-label={`${person.name}, at ${place.object.name}`}
              onClick={() => onChoose?.(person)}
            >
              {person.name}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}

interface Crowd {
  named: Mention[];
  others: number;
}

function crowdAt({ people }: Place, prominent: number[]): Crowd {
  const named = people.filter((it, index) => index < MOST_NAMED || prominent.includes(it.id));
  return { named, others: people.length - named.length };
}

/** Each row is as tall as its greatest crowd needs. */
function rowsOf(crowds: Map<Place, Crowd>) {
  const fewest = [...crowds.values()].some((it) => it.named.length > 0) ? FEWEST_LINES : 0;
  const lines = new Map<number, number>();
  for (const [{ row }, { named, others }] of crowds) {
    lines.set(row, Math.max(lines.get(row) ?? fewest, named.length + Math.sign(others)));
  }
  const rows = new Map<number, { middle: number; boxHeight: number }>();
  const last = Math.max(...lines.keys());
  let height = 0;
  for (let row = Math.min(...lines.keys()); row <= last; row++) {
    const boxHeight = NAME_HEIGHT + (lines.get(row) ?? fewest) * LINE_HEIGHT + 4;
    rows.set(row, { middle: height + (boxHeight + GAP_HEIGHT) / 2, boxHeight });
    height += boxHeight + GAP_HEIGHT;
  }
  return { rows, height };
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
