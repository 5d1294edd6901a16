// Tells the host of the class how far the student has come in the desk's lesson.

import { computed, effect, untracked } from "@preact/signals";
import { Failure } from "../served/connection";
import { standing } from "./assignment";
import { resumeClass, seat } from "./shared_world";

/** Changes that come closer together than this make one report. */
const PAUSE_MS = 500;
const RETRY_MS = 3000;

export function reportProgress(): void {
  const report = computed(() => standing.value && JSON.stringify(standing.value));
  const hasLesson = computed(() => report.value !== undefined);
  effect(() => {
    if (hasLesson.value) untracked(resumeClass);
  });
  effect(() => {
    const connection = seat.value?.connection;
    const progress = standing.peek();
    if (!report.value || !progress || connection?.state.value !== "joined") return;
    let isLatest = true;
    const send = () => {
      if (!isLatest) return;
      // After a dropped connection this effect runs again by itself.
      connection.ask({ request: "progress", ...progress }).catch((error: unknown) => {
        if (error instanceof Failure && error.refusal === "limit") setTimeout(send, RETRY_MS);
      });
    };
    setTimeout(send, PAUSE_MS);
    return () => void (isLatest = false);
  });
}
