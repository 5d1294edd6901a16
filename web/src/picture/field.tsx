// A large grid, on a canvas. Thousands of elements could not be drawn many times a second.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PictureCell, PictureGrid } from "../engine/protocol";
import { cellAt, squareAt, useCursor } from "./cursor";
import type { Hand } from "./hand";

const LONGEST_SIDE_PX = 1000;
const PLAIN = "#f3eee3";
const MARK = "#d92b2b";
const MOST_SPRITES = 500;

/** Emoji are slow to draw, so each look is drawn once. */
const sprites = new Map<string, HTMLCanvasElement>();

function spriteOf({ stone, ink, emoji, text, is_marked }: PictureCell, side: number): HTMLCanvasElement {
  const key = [side, stone, emoji, text, is_marked].join();
  const known = sprites.get(key);
  if (known) return known;
  const sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = sprite.getContext("2d");
  if (!pen) return sprite;
  pen.fillStyle = stone ?? "transparent";
  pen.arc(side / 2, side / 2, side / 2, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: ink ?? "black", textAlign: "center", font: `${side * 0.7}px sans-serif` });
  pen.fillText(emoji ?? text ?? "", side / 2, side * 0.75, side);
  pen.strokeStyle = MARK;
  if (is_marked) pen.strokeRect(1, 1, side - 2, side - 2);
  if (sprites.size >= MOST_SPRITES) sprites.clear();
  sprites.set(key, sprite);
  return sprite;
}

function paint(pen: CanvasRenderingContext2D, grid: PictureGrid, side: number): void {
  const draw = (cell: PictureCell, x: number, y: number, ground: string | undefined) => {
    if (ground) {
      pen.fillStyle = ground;
      pen.fillRect(x * side, y * side, side, side);
    }
    if (cell.stone ?? cell.emoji ?? cell.text ?? cell.is_marked)
      pen.drawImage(spriteOf(cell, side), x * side, y * side);
  };
  for (let square = 0; square < grid.squares.length; square++) {
    const cell = cellAt(grid, square);
    draw(cell, square % grid.width, Math.floor(square / grid.width), cell.colour ?? grid.colour ?? PLAIN);
  }
  for (const { x, y, cell } of grid.pieces) draw(cell, x, y, cell.colour);
}

export function Field({ grid, hand }: { grid: PictureGrid; hand: Hand }) {
  const { width, height } = grid;
  const canvas = useRef<HTMLCanvasElement>(null);
  const cursor = useCursor(grid, hand);
  const [hasKeys, setHasKeys] = useState(false);
  const side = Math.floor(LONGEST_SIDE_PX / Math.max(width, height));
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d", { alpha: false });
    // A picture that is replaced before the screen is next drawn need not be painted.
    const request = requestAnimationFrame(() => pen && paint(pen, grid, side));
    return () => cancelAnimationFrame(request);
  }, [grid]);

  /** A square is smaller than a fingertip, so a click that just misses a piece still means it. */
  const click = ({ clientX, clientY, currentTarget }: MouseEvent & { currentTarget: HTMLElement }) => {
    const box = currentTarget.getBoundingClientRect();
    const [x, y] = [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
    const distance = (it: { x: number; y: number }) => Math.hypot(it.x + 0.5 - x, it.y + 0.5 - y);
    const under = { x: Math.min(width - 1, Math.floor(x)), y: Math.min(height - 1, Math.floor(y)) };
    const near = grid.pieces.filter((it) => distance(it) < 1.5).sort((a, b) => distance(a) - distance(b));
    const meant = hand.canUse(squareAt(grid, under.y * width + under.x)) ? under : (near[0] ?? under);
    cursor.use(meant.y * width + meant.x);
  };
  const cursorsPlace = { left: `${cursor.square % width}em`, top: `${Math.floor(cursor.square / width)}em` };
  return (
    <div class="board">
      <div
        class="squares"
        tabIndex={0}
        role="application"
        aria-label={`${grid.label}, ${width} by ${height}. The arrow keys move, and Enter chooses.`}
        onClick={click}
        onKeyUp={() => setHasKeys(true)}
        onKeyDown={cursor.onKeyDown}
        onBlur={() => setHasKeys(false)}
      >
        <canvas ref={canvas} width={width * side} height={height * side} />
        {hasKeys && <span class="piece cursor" style={cursorsPlace} />}
        <span class="unseen" aria-live="polite">
          {hasKeys && squareAt(grid, cursor.square).label}
        </span>
      </div>
    </div>
  );
}
