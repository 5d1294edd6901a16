// The picture that the world has on view, and the clock that moves it.

import type { PictureSetting } from "../picture/hand";
import { PictureView } from "../picture/picture_view";
import { frameOnView } from "../picture/projector";
import { click, command } from "../work/commands";
import { showObject } from "../work/panes";
import { survey } from "../work/state";
import { addressOf } from "../work/story_media";
import { Clock } from "./clock";
import { ProblemReport } from "./links";

const SETTING: PictureSetting = { onLine: (line) => void click(line), onObject: showObject, addressOf };

export function Picture() {
  const { picture, picture_problem, has_question, has_player, done } = survey.value ?? {};
  const shown = frameOnView.value ?? picture;
  return (
    <>
      <div class="row">
        {!has_question && !has_player && <Clock />}
        <button disabled={!done} onClick={() => void command(":undo")}>
          Undo
        </button>
      </div>
      {shown && <PictureView picture={shown} setting={SETTING} />}
      {!shown && (
        <div class="page">
          {picture_problem ? (
            <ProblemReport problem={picture_problem} />
          ) : (
            <p class="faint">
              No picture is on view. <code>show_picture(object)</code> shows one.
            </p>
          )}
        </div>
      )}
    </>
  );
}
