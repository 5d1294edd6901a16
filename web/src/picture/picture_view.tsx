// A world's picture. It knows no game: it draws the parts, and types the lines that they carry.

import { useMemo } from "preact/hooks";
import type { Picture, PictureCell, PictureGrid, PicturePart } from "../engine/protocol";
import { Board } from "./board";
import { Face } from "./face";
import { Field } from "./field";
import { Hand, type PictureSetting } from "./hand";
import { LineChart } from "./line_chart";
import "./picture_view.css";

const MOST_SQUARE_ELEMENTS = 1024;

export function PictureView({ picture, setting }: { picture: Picture; setting: PictureSetting }) {
  const hand = useMemo(() => new Hand(setting), [setting]);
  // What was picked up belongs to the picture that it was in.
  useMemo(() => (hand.held.value = undefined), [picture]);
  return (
    <div class="picture-view">
      <Parts parts={picture.parts} hand={hand} />
    </div>
  );
}

function Parts({ parts, hand }: { parts: PicturePart[]; hand: Hand }) {
  // A board stays the same element when a label comes or goes above it, and so keeps the focus.
  const keyOf = (part: PicturePart) => part.part + parts.filter((it) => it.part === part.part).indexOf(part);
  return parts.map((part) => <Part key={keyOf(part)} part={part} hand={hand} />);
}

function Part({ part, hand }: { part: PicturePart; hand: Hand }) {
  switch (part.part) {
    case "heading":
      return <h2>{part.text}</h2>;
    case "label":
      return <p>{part.text}</p>;
    case "button": {
      const { text, line, is_primary } = part;
      const isEnabled = line !== null && hand.setting.onLine !== undefined;
      return (
        <button class={is_primary ? "primary" : ""} disabled={!isEnabled} onClick={() => line && hand.type(line)}>
          {text}
        </button>
      );
    }
    case "row":
      return (
        <div class="row">
          <Parts parts={part.parts} hand={hand} />
        </div>
      );
    case "grid":
      return <Grid grid={part} hand={hand} />;
    case "tiles":
      return (
        <div class="tiles" role="group" aria-label={part.label}>
          {part.tiles.map((cell) => (
            <Tile cell={cell} hand={hand} />
          ))}
        </div>
      );
    case "chart":
      return <LineChart {...part} />;
  }
}

function Grid({ grid, hand }: { grid: PictureGrid; hand: Hand }) {
  const isLarge = grid.squares.length > MOST_SQUARE_ELEMENTS;
  const names = (grid.shows_column_names || grid.shows_row_names) && !isLarge ? 0.7 : 0;
  return (
    <div class="grid-space" style={{ "--columns": grid.width, "--rows": grid.height, "--names": names }}>
      {isLarge ? <Field grid={grid} hand={hand} /> : <Board grid={grid} hand={hand} />}
    </div>
  );
}

function Tile({ cell, hand }: { cell: PictureCell; hand: Hand }) {
  const face = <Face cell={cell} setting={hand.setting} />;
  const label = cell.label || "empty";
  if (!(cell.line ?? cell.drag ?? cell.drop ?? cell.object)) {
    return (
      <span class="tile" role="img" aria-label={label}>
        {face}
      </span>
    );
  }
  return (
    <button
      class={cell.drag ? "tile draggable" : "tile"}
      aria-label={label}
      aria-pressed={cell.drag && !cell.line ? hand.held.value === cell : undefined}
      data-drop={cell.drop}
      onClick={() => hand.use(cell)}
      onPointerDown={(event) => hand.startDrag(event, cell, event.currentTarget.firstElementChild)}
    >
      {face}
    </button>
  );
}
