// The game's picture, if it has one on view.

import type { PictureSetting } from "../picture/hand";
import { PictureView } from "../picture/picture_view";
import { frameOnView } from "../picture/projector";
import { enter } from "./play";
import { addressOf, view } from "./state";
import "./stage.css";

const SETTING: PictureSetting = { onLine: enter, addressOf };

export function Stage() {
  const picture = frameOnView.value ?? view.value?.picture;
  const problem = view.value?.picture_problem;
  if (!picture && !problem) return null;
  return (
    <section class="stage" aria-label="Picture">
      {picture ? <PictureView picture={picture} setting={SETTING} /> : <pre role="alert">{problem?.report}</pre>}
    </section>
  );
}
