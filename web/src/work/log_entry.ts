// What the log is made of. A desk stores these, so an earlier release's must stay readable.

import type { Call, Line } from "../engine/protocol";

/** A command and what came of it. */
export interface Entry {
  id: number;
  prompt: string;
  /** With none, the page did it: a world was opened or a file reloaded. */
  input?: string;
  lines: Line[];
  /** How to run it again for its messages, if it sent any: after this many calls of that journal. */
  recall?: { edition: number; after: number; call: Call };
}
