// Generated from src/serve/protocol.rs by `UPDATE_DOCS=1 cargo test --lib`.

import type { File, Guest, Mention, MissingMethod, Passage, Picture, Place, Span, Tappable, TextRun } from "../engine/protocol";

export type Request = ({ request: "join" } & Credentials) | { request: "line"; text: string } | { request: "script"; text: string } | { request: "scene" } | { request: "board" }
 | { request: "files"; files: { [key in string]: string }; afresh: boolean } | { request: "withdraw" } | { request: "versions" } | { request: "version"; number: number } | { request: "revert"; number: number } | { request: "world" }
 | { request: "overview" } | { request: "said"; before?: number; name?: string } | { request: "clock"; action: ClockAction } | { request: "announce"; text: string } | { request: "mute"; name: string; is_muted: boolean }
 | { request: "dismiss"; name: string } | { request: "remove"; name: string } | { request: "reissue"; name: string } | { request: "new_code" } | { request: "moments" } | { request: "rewind"; moment: number } | { request: "download"; what: DownloadKind };
export type Credentials = { code?: string; name?: string; token?: string; since?: number };
export type ClockAction = "run" | "pause" | "step";
export type DownloadKind = "save" | "files";
export type Notice = { event: "welcome"; token: string; name: string | null; title: string } | { event: "answer"; text: string | null; value: unknown } | { event: "failed"; fault: ServedFault; refusal: Refusal | null }
 | { event: "narration"; text: string; runs?: Array<TextRun>; place: Mention | null; speaker: Mention | null; guest: string | null } | { event: "display"; text: string; heading: string | null } | { event: "print"; text: string } | { event: "note"; text: string }
 | { event: "fault"; fault: ServedFault } | { event: "question"; prompt: string } | { event: "typed"; text: string } | { event: "closed"; text: string; may_return: boolean };
export type Refusal = "code" | "token" | "name" | "right" | "limit" | "disk" | "malformed";
export type ServedFault = { kind: string; file: string | null; line: number | null; message: string; report: string; notes: Array<string>; spans: Array<Span>; is_warning: boolean; guest?: string; missing_method?: MissingMethod };
export type SeatView = { tappable: Tappable | null; question: string | null; choices: Array<string>; picture: Picture | null };
export type Version = { number: number; at: number; paths: Array<string>; has_loaded: boolean };
export type HostsWorld = { worlds: Array<string>; files: Array<File> };
export type Overview = { code: string; url: string; time: number; is_running: boolean; tick_seconds: number; trouble: string | null; places: Array<Place>; passages: Array<Passage>; members: Array<MemberView>; guests: Array<Guest>; errors: Array<LoggedError> };
export type MemberView = { name: string; is_connected: boolean; is_muted: boolean; is_removed: boolean; character: number | null; place: Mention | null };
export type LoggedError = { at: number; guest: string | null; message: string; report: string; times: number };
export type SaidLine = { number: number; at: number; place: string | null; text: string; typist: string | null; guest: string | null };
export type Moment = { number: number; at: number; time: number; label: string | null };
export type Download = { name: string; base64: string };
