// The square of a grid that the keyboard is on, and what is on each square.

import { useSignal } from "@preact/signals";
import type { PictureCell, PictureGrid } from "../engine/protocol";
import type { Hand } from "./hand";

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function cellAt(grid: PictureGrid, square: number): PictureCell {
  return grid.cells[grid.squares[square] ?? 0] ?? { label: "" };
}

/** A square as it is used and read out: its pieces' lines come before its cell's. */
export function squareAt(grid: PictureGrid, square: number): PictureCell {
  const pieces = grid.pieces.filter(({ x, y }) => y * grid.width + x === square).map((it) => it.cell);
  const cells = [cellAt(grid, square), ...pieces];
  const sight = cells.map((it) => it.label).filter(Boolean);
  const name = `${grid.column_names[square % grid.width]} ${grid.row_names[Math.floor(square / grid.width)]}`;
  const label = `${name.trim()}: ${sight.join(", ") || "empty"}`;
  return { ...cells.reduce((all, it) => ({ ...all, ...it })), label };
}

export function useCursor(grid: PictureGrid, hand: Hand) {
  const { width, height, squares, typing } = grid;
  const chosen = useSignal(Math.floor(height / 2) * width + Math.floor(width / 2));
  /** Which way typing goes. */
  const isDown = useSignal(false);
  const square = Math.min(chosen.value, squares.length - 1);

  const moved = (from: number, [right, down]: [number, number]) => {
    const [x, y] = [(from % width) + right, Math.floor(from / width) + down];
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined;
  };
  const nextDrop = (from: number): number | undefined => {
    const next = moved(from, isDown.value ? [0, 1] : [1, 0]);
    return next === undefined || cellAt(grid, next).drop ? next : nextDrop(next);
  };
  const use = (at: number) => {
    const cell = squareAt(grid, at);
    if (at === square && !hand.canUse(cell)) isDown.value = !isDown.value;
    chosen.value = at;
    hand.use(cell);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Keys can come faster than the grid is drawn again.
    const at = Math.min(chosen.peek(), squares.length - 1);
    const arrow = ARROWS[event.key];
    const { drop } = cellAt(grid, at);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) chosen.value = moved(at, arrow) ?? at;
    else if (event.key === "Enter" || event.key === " ") use(at);
    else if (typing && drop && event.key.length === 1) {
      hand.type(`${typing} ${event.key} ${drop}`);
      chosen.value = nextDrop(at) ?? at;
    } else return;
    event.preventDefault();
  };
  return { square, isDown: isDown.value, use, onKeyDown };
}
