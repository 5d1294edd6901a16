// What the log is made of. A desk stores these, so an earlier release's must stay readable.

import type { Call, Line } from "../engine/protocol";

/** Goes up with each release whose engine gives the same objects other ids. The first release stored none. */
export const ID_SCHEME = 2;

/** A command and what came of it. */
export interface Entry {
  id: number;
  prompt: string;
  /** With none, the page did it: a world was opened or a file reloaded. */
  input?: string;
  lines: Line[];
  /** The scheme of the object ids in its lines. */
  idScheme?: number;
  /** How many of the timeline's steps were done once it had run. With none, no move along the timeline affects it. */
  moment?: number;
  isUndone?: boolean;
  /** How to run it again to step through it, if it is a command: after this many calls of that journal. */
  recall?: { edition: number; after: number; call: Call };
}
