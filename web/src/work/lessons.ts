// The lessons that come with askworld. Each has a desk of its own, which is made the first time.

import { signal } from "@preact/signals";
import { BackgroundEngine } from "../engine/background_engine";
import type { Lesson } from "../engine/protocol";
import { currentDesk, desk, moveTo, storedDesks, type Desk } from "./desks";
import { deskWith } from "./import_export";
import { show } from "./panes";
import { recognise } from "./recognise";
import { tell } from "./state";

const MARK = "#lesson=";

export const lessons = signal<Lesson[]>([]);
export const isLessonListOpen = signal(false);

export async function fetchLessons(): Promise<Lesson[]> {
  if (lessons.value.length === 0) {
    const engine = new BackgroundEngine();
    lessons.value = (await engine.run([], { call: "lessons" }, "lessons")).lessons;
    engine.stop();
  }
  return lessons.value;
}

export function showLessons(): void {
  isLessonListOpen.value = true;
  Promise.all([fetchLessons(), storedDesks()]).catch(tell);
}

/** `stored` has the latest first. */
export function lessonsDesk({ name }: Lesson, stored: Desk[]): Desk | undefined {
  return desk.value.lesson === name ? currentDesk() : stored.find((it) => it.lesson === name);
}

function deskFor(lesson: Lesson, stored: Desk[]): Desk {
  const name = `Lesson ${lessons.value.indexOf(lesson) + 1}, ${lesson.title}`;
  return (
    lessonsDesk(lesson, stored) ?? { ...deskWith(name, lesson.files, recognise(lesson.files)), lesson: lesson.name }
  );
}

export async function openLesson(lesson: Lesson): Promise<void> {
  if (desk.value.lesson !== lesson.name) return moveTo(deskFor(lesson, await storedDesks()));
  isLessonListOpen.value = false;
  show("Editor");
  show("Assignment");
}

/** For `#lesson=3`, `#lesson=state` or `#lesson=03-state`. */
export async function deskOfLinkedLesson(hash: string, stored: Desk[]): Promise<Desk | undefined> {
  if (!hash.startsWith(MARK)) return undefined;
  const word = hash.slice(MARK.length);
  const all = await fetchLessons();
  const lesson = all[Number(word) - 1] ?? all.find(({ name }) => [name, name.replace(/^\d+-/, "")].includes(word));
  if (!lesson) throw new Error(`There is no lesson ${word}. Lessons lists all ${all.length}.`);
  return deskFor(lesson, stored);
}

export function nextLesson(): Lesson | undefined {
  const at = lessons.value.findIndex((it) => it.name === desk.value.lesson);
  return at < 0 ? undefined : lessons.value[at + 1];
}
