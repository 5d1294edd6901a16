// One person's side of the shared world: what they have typed and heard, and what they see now.

import { effect, signal } from "@preact/signals";
import type { Line, TextRun } from "../engine/protocol";
import { Failure, type Connection, type News } from "./connection";
import type { SeatView } from "./protocol";

const MOST_PASSAGES = 300;
const MOST_LINES_IN_PASSAGE = 100;
const SCENE_DELAY_MS = 300;

export type LineKind = "line" | "script";

export interface Passage {
  id: number;
  input?: string;
  /** The guest whose code made it. */
  guest?: string;
  /** Printed lines share a passage, since they may be the rows of one figure. */
  isPrinted?: boolean;
  lines: Line[];
}

export class Seat {
  readonly passages = signal<Passage[]>([]);
  readonly scene = signal<SeatView | undefined>(undefined);
  readonly history = signal<string[]>([]);
  /** What is in the prompt. */
  readonly draft = signal("");
  readonly linesEntered = signal(0);
  /** Counts the server's own remarks, by which it tells of a rewind or a dismissal. */
  readonly notesHeard = signal(0);

  private lastId = 0;
  private sceneTimer?: ReturnType<typeof setTimeout>;

  constructor(readonly connection: Connection) {
    connection.onNews = (news) => this.hear(news);
    effect(() => {
      if (connection.state.value === "joined") void this.fetchScene();
      // The next to join is sent their own past.
      if (connection.state.value === "out") this.passages.value = [];
    });
    // This also finds out a connection that died while the phone slept.
    document.addEventListener("visibilitychange", () => document.hidden || void this.fetchScene());
  }

  /** For a tap. */
  readonly play = (text: string): void => void this.send("line", text);

  /** Sends the draft, and puts it back if the server may not have taken it. */
  async submit(kind: LineKind): Promise<void> {
    const text = this.draft.value;
    if (!text.trim() && !this.scene.value?.question) return;
    this.draft.value = "";
    this.history.value = [...this.history.value.filter((it) => it !== text), text];
    const wasTaken = await this.send(kind, text);
    if (!wasTaken && this.draft.value === "") this.draft.value = text;
  }

  private async send(request: LineKind, text: string): Promise<boolean> {
    this.linesEntered.value += 1;
    this.write({ input: text, lines: [] });
    try {
      const answer = await this.connection.ask({ request, text });
      if (answer.text) this.write({ lines: [{ kind: "answer", text: answer.text, objects: [] }] });
      return true;
    } catch (error) {
      const isWorldsError = error instanceof Failure && error.refusal === null;
      const line: Line = isWorldsError
        ? { ...error.fault, kind: "problem" }
        : { kind: "note", text: (error as Error).message };
      this.write({ lines: [line] });
      return isWorldsError;
    } finally {
      void this.fetchScene();
    }
  }

  private hear(news: News): void {
    this.sceneTimer ??= setTimeout(() => void this.fetchScene(), SCENE_DELAY_MS);
    switch (news.event) {
      case "narration": {
        const runs = news.guest === null ? news.runs : news.runs?.map(withTargetShown);
        return this.write({ guest: news.guest ?? undefined, lines: [{ kind: "output", text: news.text, runs }] });
      }
      case "display":
      case "print":
        return this.print(news);
      case "note":
        this.notesHeard.value += 1;
        return this.write({ lines: [{ kind: "note", text: news.text }] });
      case "fault":
        return this.write({ lines: [{ ...news.fault, kind: "problem" }] });
      case "typed":
        return this.write({ input: news.text, lines: [] });
      case "question":
        // The scene has it.
        return;
    }
  }

  private print(printed: { text: string; heading?: string | null; guest?: string | null }): void {
    const line: Line = printed.heading
      ? { kind: "heading", text: printed.heading }
      : { kind: "output", text: printed.text };
    const guest = printed.guest ?? undefined;
    const last = this.passages.value.at(-1);
    if (!last?.isPrinted || last.guest !== guest || last.lines.length >= MOST_LINES_IN_PASSAGE)
      return this.write({ isPrinted: true, guest, lines: [line] });
    this.passages.value = this.passages.value.with(-1, { ...last, lines: [...last.lines, line] });
  }

  private write(passage: Omit<Passage, "id">): void {
    this.passages.value = [...this.passages.value, { ...passage, id: ++this.lastId }].slice(-MOST_PASSAGES);
  }

  private async fetchScene(): Promise<void> {
    clearTimeout(this.sceneTimer);
    this.sceneTimer = undefined;
    const hasCharacter = Boolean(this.connection.welcome.peek()?.name);
    if (!hasCharacter) return;
    try {
      const { value } = await this.connection.ask({ request: "scene" });
      // A new picture would drop the tile that is in the player's hand.
      const old = this.scene.value?.picture ?? null;
      const isSamePicture = JSON.stringify(old) === JSON.stringify(value.picture);
      this.scene.value = isSamePicture ? { ...value, picture: old } : value;
    } catch (error) {
      const isTooSoon = error instanceof Failure && error.refusal === "limit";
      if (isTooSoon) this.sceneTimer ??= setTimeout(() => void this.fetchScene(), 3 * SCENE_DELAY_MS);
    }
  }
}

/** A classmate's link says where it leads, and one to the web is only text. */
function withTargetShown(run: TextRun): TextRun {
  const saying = (target: string) => (run.text && run.text !== target ? `${run.text} (${target})` : target);
  if (run.target?.kind === "web") return { ...run, text: saying(run.target.address), target: null };
  if (run.target?.kind === "command") return { ...run, text: saying(run.target.line) };
  return run;
}
