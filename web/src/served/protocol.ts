// Generated from src/serve/protocol.rs by `UPDATE_DOCS=1 cargo test --lib`.

import type { File, Guest, Mention, MissingMethod, Passage, Picture, Place, Span, Tappable, TextRun } from "../engine/protocol";

export type Request = { "request": "join" } & Credentials | { "request": "line", text: string, } | { "request": "script", text: string, } | { "request": "scene" } | { "request": "board" } | { "request": "files", files: { [key in string]: string }, afresh: boolean, } | { "request": "withdraw" } | { "request": "versions" } | { "request": "version", number: number, } | { "request": "revert", number: number, } | { "request": "world" } | { "request": "progress" } & Progress | { "request": "overview" } | { "request": "course" } | { "request": "said", before?: number, name?: string, } | { "request": "clock", action: ClockAction, } | { "request": "announce", text: string, } | { "request": "mute", name: string, is_muted: boolean, } | { "request": "dismiss", name: string, } | { "request": "remove", name: string, } | { "request": "reissue", name: string, } | { "request": "new_code" } | { "request": "moments" } | { "request": "rewind", moment: number, } | { "request": "download", what: DownloadKind, };

export type Credentials = { code?: string, name?: string, token?: string, 
/**
 * Replays the kept events after this number. With none, those that were never sent.
 */
since?: number, };

export type ClockAction = "run" | "pause" | "step";

export type DownloadKind = "save" | "files";

export type Notice = { "event": "welcome", token: string, name: string | null, title: string, } | { "event": "answer", text: string | null, value: unknown, } | { "event": "failed", fault: ServedFault, refusal: Refusal | null, } | { "event": "narration", text: string, runs?: Array<TextRun>, place: Mention | null, speaker: Mention | null, 
/**
 * The guest whose code made the line.
 */
guest: string | null, } | { "event": "display", text: string, heading: string | null, } | { "event": "print", text: string, guest: string | null, } | { "event": "note", text: string, } | { "event": "fault", fault: ServedFault, } | { "event": "question", prompt: string, } | { "event": "typed", text: string, } | { "event": "closed", text: string, may_return: boolean, };

export type Refusal = "code" | "token" | "name" | "right" | "limit" | "disk" | "malformed";

export type ServedFault = { kind: string, file: string | null, line: number | null, message: string, 
/**
 * As a terminal would show it.
 */
report: string, notes: Array<string>, spans: Array<Span>, is_warning: boolean, 
/**
 * The guest whose code failed.
 */
guest?: string, 
/**
 * For a message that was not understood.
 */
missing_method?: MissingMethod, };

export type SeatView = { 
/**
 * With none, the character is away, and any line brings it back.
 */
tappable: Tappable | null, question: string | null, 
/**
 * Lines to offer as buttons: a character's menu, or the answers to a challenge.
 */
choices: Array<string>, picture: Picture | null, };

export type Version = { number: number, 
/**
 * In seconds since 1970, as every `at` is.
 */
at: number, paths: Array<string>, has_loaded: boolean, };

export type HostsWorld = { 
/**
 * A built-in name or one of the `files`, and then the files that are loaded over it.
 */
worlds: Array<string>, files: Array<File>, };

export type Overview = { code: string, 
/**
 * Where players reach the server.
 */
url: string, time: number, is_running: boolean, tick_seconds: number, 
/**
 * Why nothing can be stored now, if that is so.
 */
trouble: string | null, places: Array<Place>, passages: Array<Passage>, 
/**
 * In order of name.
 */
members: Array<MemberView>, guests: Array<Guest>, 
/**
 * The latest, in anyone's code, newest first.
 */
errors: Array<LoggedError>, };

export type MemberView = { name: string, is_connected: boolean, is_muted: boolean, is_removed: boolean, 
/**
 * The id of their character.
 */
character: number | null, 
/**
 * With none, the character is away.
 */
place: Mention | null, };

export type LoggedError = { at: number, 
/**
 * With none, it is in the host's code or the library's.
 */
guest: string | null, message: string, report: string, times: number, };

export type SaidLine = { number: number, at: number, place: string | null, text: string, 
/**
 * The member whose request was running.
 */
typist: string | null, 
/**
 * The guest whose code made it.
 */
guest: string | null, };

export type Progress = { 
/**
 * Its title.
 */
lesson: string, 
/**
 * How many of its `steps` are done.
 */
done: number, steps: number, 
/**
 * The title of the first that is not, if any.
 */
step: string | null, 
/**
 * What was wrong when that was last checked, in one line.
 */
error: string | null, };

export type CourseView = { 
/**
 * For each member and lesson, the latest first.
 */
standings: Array<Standing>, 
/**
 * The commonest first.
 */
errors: Array<CommonError>, };

export type Standing = { name: string, 
/**
 * When they came to this step.
 */
at: number, progress: Progress, };

export type CommonError = { lesson: string, step: string, error: string, 
/**
 * Those who have met it.
 */
names: Array<string>, };

export type Moment = { number: number, at: number, time: number, 
/**
 * What had just happened, if it was more than play.
 */
label: string | null, };

export type Download = { name: string, base64: string, };
