// The course's contents, with how far the student has come in each lesson.

import type { Lesson } from "../engine/protocol";
import { Sheet } from "../parts/sheet";
import { counted } from "../parts/wording";
import { desk, desks } from "../work/desks";
import { isLessonListOpen, lessons, lessonsDesk, openLesson } from "../work/lessons";
import { tell } from "../work/state";
import "./lesson_list.css";

export function LessonList() {
  if (!isLessonListOpen.value) return null;
  return (
    <Sheet title="Lessons" onClose={() => (isLessonListOpen.value = false)}>
      <p class="faint">A course on objects, in short steps. Each lesson has its own desk, which keeps your work.</p>
      <ol>
        {lessons.value.map((lesson, index) => (
          <li key={lesson.name}>
            <button
              aria-current={desk.value.lesson === lesson.name ? "page" : undefined}
              onClick={() => void openLesson(lesson).catch(tell)}
            >
              <span>
                {index + 1}. {lesson.title}
              </span>{" "}
              <Standing lesson={lesson} />
            </button>
          </li>
        ))}
      </ol>
    </Sheet>
  );
}

function Standing({ lesson }: { lesson: Lesson }) {
  const steps = lessonsDesk(lesson, desks.value)?.progress?.filter((it) => it.lesson === lesson.title) ?? [];
  if (steps.length === 0) return null;
  const done = steps.filter((it) => it.isDone).length;
  const guesses = steps.flatMap((it) => it.guess ?? []);
  const hints = steps.reduce((sum, it) => sum + it.hintsOpened, 0);
  const parts = [
    done === steps.length ? "✓ Done" : `${done} of ${steps.length} steps`,
    guesses.length > 0 && `${guesses.filter((it) => it.result.is_right).length} of ${guesses.length} predicted`,
    hints > 0 && counted(hints, "hint"),
  ];
  return <small class={done === steps.length ? "done" : "faint"}>{parts.filter(Boolean).join(", ")}</small>;
}
