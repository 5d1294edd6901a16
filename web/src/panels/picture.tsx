// The picture that the world has on view, and the clock that moves it.

import type { PictureSetting } from "../picture/hand";
import { PictureView } from "../picture/picture_view";
import { frameOnView } from "../picture/projector";
import { click } from "../work/commands";
import { showObject } from "../work/panes";
import { survey } from "../work/state";
import { addressOf } from "../work/story_media";
import { Clock } from "./clock";
import { ProblemReport } from "./links";

const SETTING: PictureSetting = { onLine: (line) => void click(line), onObject: showObject, addressOf };

export function Picture() {
  const { picture, picture_problem, has_question, has_player } = survey.value ?? {};
  const shown = frameOnView.value ?? picture;
  return (
    <>
      {!has_question && !has_player && (
        <div class="row">
          <Clock />
        </div>
      )}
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
