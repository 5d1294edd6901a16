// What is to be seen of one cell. Its square, or its tile, has the label.

import type { PictureCell } from "../engine/protocol";
import type { PictureSetting } from "./hand";

export function Face({ cell, setting }: { cell: PictureCell; setting: PictureSetting }) {
  const { colour, stone, ink, text, emoji, image, corner, facing, is_marked } = cell;
  const address = image && setting.addressOf?.(image);
  const letters = [...(text ?? "")].length;
  return (
    // A new look gets a new element, which is what makes it fade in.
    <span key={[stone, text, emoji, image].join()} class="face" style={{ background: colour, color: ink }}>
      {stone && <span class="stone" style={{ backgroundColor: stone }} />}
      {address && <img src={address} alt="" draggable={false} />}
      {emoji && <span class="emoji">{emoji}</span>}
      {text && <span style={{ fontSize: `${Math.min(0.6, 1.25 / (letters + 1))}em` }}>{text}</span>}
      {corner && <span class="corner">{corner}</span>}
      {facing && <span class={`facing ${facing}`} />}
      {is_marked && <span class="ring" />}
    </span>
  );
}
