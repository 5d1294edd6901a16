// Who is at which step of which lesson, and the errors that most of them have met.

import { useSignal } from "@preact/signals";
import { dateAndTime, timeOfDay } from "../parts/date";
import { counted } from "../parts/wording";
import type { CommonError, CourseView, Standing } from "../served/protocol";
import { connection, usePolling } from "./state";

const PAUSE_MS = 2000;

export function Course() {
  const course = useSignal<CourseView>({ standings: [], errors: [] });
  const fetchCourse = async () => {
    course.value = (await connection.ask({ request: "course" })).value;
  };
  usePolling(fetchCourse, PAUSE_MS);
  const { standings, errors } = course.value;
  const members = [...Map.groupBy(standings, (it) => it.name)].sort(([a], [b]) => a.localeCompare(b));
  return (
    <section aria-label="Course">
      <div class="row">
        <h2>Course</h2>
        {members.length === 0 && <span class="faint">Nobody has started a lesson yet.</span>}
      </div>
      {members.length > 0 && (
        <ul tabIndex={0} aria-label="Who is where">
          {members.map(([name, own]) => (
            <Member key={name} standings={own} />
          ))}
        </ul>
      )}
      {errors.length > 0 && (
        <>
          <h3>Commonest errors</h3>
          <ul tabIndex={0} aria-label="Commonest errors">
            {errors.map(drawError)}
          </ul>
        </>
      )}
    </section>
  );
}

/** `standings` has the latest first. */
function Member({ standings: [latest, ...earlier] }: { standings: Standing[] }) {
  if (!latest) return null;
  const { lesson, step, done, steps, error } = latest.progress;
  const others = earlier.map(({ progress }) => `${progress.lesson} (${progress.done} of ${progress.steps})`);
  return (
    <li>
      <b>{latest.name}</b> {lesson}: {step ?? "finished"}{" "}
      <small class="faint">
        {done} of {steps} done, since {since(latest.at * 1000)}
      </small>
      {error && <pre>{error}</pre>}
      {others.length > 0 && (
        <div>
          <small class="faint">Earlier: {others.join(", ")}</small>
        </div>
      )}
    </li>
  );
}

function since(time: number): string {
  return new Date(time).toDateString() === new Date().toDateString() ? timeOfDay(time) : dateAndTime(time);
}

function drawError({ lesson, step, error, names }: CommonError) {
  return (
    <li key={`${lesson}\n${step}\n${error}`}>
      <pre>{error}</pre>
      <small class="faint">
        {lesson}: {step}. Met by {counted(names.length, "student")}: {names.join(", ")}
      </small>
    </li>
  );
}
