// A grid that is small enough for each square to be an element.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { PictureGrid } from "../engine/protocol";
import { cellAt, squareAt, useCursor } from "./cursor";
import { Face } from "./face";
import type { Hand } from "./hand";

export function Board({ grid, hand }: { grid: PictureGrid; hand: Hand }) {
  const { width, height, pieces, typing } = grid;
  const board = useRef<HTMLDivElement>(null);
  const cursor = useCursor(grid, hand);
  useLayoutEffect(() => {
    if (!board.current?.contains(document.activeElement)) return;
    board.current.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  }, [cursor.square]);

  const square = (x: number, y: number) => {
    const at = y * width + x;
    const cell = squareAt(grid, at);
    const startDrag = (event: PointerEvent & { currentTarget: HTMLElement }) => {
      const piece = board.current?.parentElement?.querySelector(`.piece[data-square="${at}"] .face`);
      hand.startDrag(event, cell, piece ?? event.currentTarget.firstElementChild);
    };
    return (
      <div
        key={x}
        role="gridcell"
        class={[hand.canUse(cell) && "usable", cell.drag && "draggable"].filter(Boolean).join(" ")}
        tabIndex={at === cursor.square ? 0 : -1}
        aria-label={cell.label}
        data-drop={cell.drop}
        onClick={() => cursor.use(at)}
        onPointerDown={startDrag}
      >
        <Face cell={cellAt(grid, at)} setting={hand.setting} />
      </div>
    );
  };
  const names = (kind: string, names: string[]) => (
    <div class={`names ${kind}`} aria-hidden="true">
      {names.map((name) => (
        <span>{name}</span>
      ))}
    </div>
  );
  const hint = typing ? "Letters that you type go on the board. Enter turns between across and down." : "";
  return (
    <div class="board">
      {grid.shows_column_names && names("columns", grid.column_names)}
      {grid.shows_row_names && names("rows", grid.row_names)}
      <div class={grid.has_lines ? "squares lined" : "squares"} style={{ backgroundColor: grid.colour }}>
        <div
          ref={board}
          role="grid"
          aria-label={grid.label}
          aria-description={`The arrow keys move, and Enter chooses. ${hint}`}
          data-typing={typing && (cursor.isDown ? "down" : "across")}
          onKeyDown={cursor.onKeyDown}
        >
          {Array.from({ length: height }, (_, y) => (
            <div key={y} role="row">
              {Array.from({ length: width }, (_, x) => square(x, y))}
            </div>
          ))}
        </div>
        {pieces.map(({ x, y, cell }, index) => (
          // An object keeps its element, and so slides from square to square.
          <span
            key={cell.object ? `object ${cell.object.id}` : `${index} at ${x} ${y}`}
            class="piece"
            aria-hidden="true"
            data-square={y * width + x}
            style={{ left: `${x}em`, top: `${y}em` }}
          >
            <Face cell={cell} setting={hand.setting} />
          </span>
        ))}
      </div>
    </div>
  );
}
