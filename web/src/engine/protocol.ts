// Generated from src/workbench/protocol.rs by `UPDATE_DOCS=1 cargo test --lib`.

export type Call = { "call": "set_files", files: Array<File>, } | { "call": "run", action: Action, answers: Array<string>, } | { "call": "survey" } | { "call": "inspect", id: number, } | { "call": "suggest", line: string, } | { "call": "scripts" } | { "call": "library" } | { "call": "save" } | { "call": "decode", bytes: Array<number>, } | { "call": "check", project: Project, file: string, } | { "call": "assist", project: Project, file: string, wanted: Wanted, } | { "call": "test", path: string, overlays: Array<string>, guests: Array<string>, depth: number | null, } | { "call": "open_test", path: string, name: string, line: number, seed: number | null, overlays: Array<string>, guests: Array<string>, depth: number, } | { "call": "steps" } | { "call": "evaluate_at", step: number, code: string, } | { "call": "diagram_at", step: number, } | { "call": "why", id: number, slot: string | null, } | { "call": "publish", project: Project, player: string, words: string, } | { "call": "explore", project: Project, seed: number, depth: number, walkthrough: Array<string> | null, } | { "call": "match", file: string, seed: number, depth: number, } | { "call": "scene", has_taps: boolean, } | { "call": "lessons" } | { "call": "assignment", folder: string, } | { "call": "predict", folder: string, step: number, guess: string, depth: number, } | { "call": "media", file: string, };

export type Action = { "action": "open", world: string, overlays?: Array<string>, guests?: Array<string>, seed: number, depth: number, } | { "action": "resume", save: string, overlays?: Array<string>, depth: number, } | { "action": "line", text: string, } | { "action": "play" } | { "action": "main", args: Array<string>, } | { "action": "reload" } | { "action": "travel", to: number, } | { "action": "begin", worlds: Array<string>, guests: Array<string>, seed: number, depth: number, } | { "action": "command", text: string, } | { "action": "adopt", save: string, is_own?: boolean, } | { "action": "forget_history" } | { "action": "look" };

export type Reply = { "reply": "done" } | { "reply": "media", address: string, } | { "reply": "ran" } & Outcome | { "reply": "stepping" } & Stepping | { "reply": "diagram", svg: string, description: string, } | { "reply": "why", text: string, span: Span | null, steps_ago: number | null, step: number | null, } | { "reply": "survey" } & Survey | { "reply": "inspection" } & Inspection | { "reply": "suggestions" } & Suggestions | { "reply": "meanings", meanings: Array<NameInfo>, } | { "reply": "explored", text: string, problems: Array<Problem>, win: Array<string> | null, troubles: Array<Play>, } | { "reply": "matched", games: Array<Replay>, } | { "reply": "scripts", project: Project, files: Array<File>, } | { "reply": "library", files: Array<File>, worlds: Array<string>, } | { "reply": "text", text: string, } | { "reply": "problems", problems: Array<Problem>, } | { "reply": "tests", results: Array<TestResult>, hidden_tests: number, hidden_points: number, } | { "reply": "scene" } & Scene | { "reply": "lessons", lessons: Array<Lesson>, } | { "reply": "assignment" } & AssignmentText | { "reply": "predicted" } & PredictionResult | { "reply": "published", page: string | null, problems: Array<Problem>, } | { "reply": "refused", problem: Problem, };

export type File = { path: string, text: string, };

export type Project = { world: string, overlays: Array<string>, 
/**
 * Each is a script or a folder, and is one guest.
 */
guests: Array<string>, };

export type MethodSource = { file: string, line: number, text: string, };

export type Stepping = { trace: Array<Step>, is_trace_cut: boolean, sources: Array<MethodSource>, 
/**
 * The steps of the user's own code.
 */
code: Array<CodeStep>, is_code_cut: boolean, 
/**
 * The one at which the command's first error arose.
 */
failing: number | null, };

export type CodeStep = { kind: StepKind, 
/**
 * Of the method or function.
 */
title: string, is_in_method: boolean, 
/**
 * The step in progress in the call around it.
 */
caller: number | null, depth: number, span: Span, 
/**
 * Its line, as it was when it ran.
 */
text: string, variables: Array<Binding>, changes: Array<Binding>, 
/**
 * All that came of it, in a few words.
 */
outcome: string, };

export type StepKind = "call" | "line" | "answer" | "failure";

export type Binding = { name: string, value: string, };

export type MissingMethod = { 
/**
 * `bard.dance(argument)`.
 */
signature: string, 
/**
 * The user's file that declares the class, if one does.
 */
file: string | null, };

export type Outcome = { ok: boolean, lines: Array<Line>, 
/**
 * Whether it was a command that can be stepped through.
 */
has_steps: boolean, 
/**
 * The prompt of a `read_line` that had no answer. Nothing has happened: run it again with
 * one more.
 */
wants_line: string | null, 
/**
 * Moments within the command, to be shown one after another.
 */
frames: Array<Picture>, written: Array<File>, wish: Wish | null, };

export type Line = { "kind": "output", text: string, 
/**
 * How a story with Markdown sets the text.
 */
runs?: Array<TextRun>, } | { "kind": "heading", text: string, } | { "kind": "note", text: string, } | { "kind": "typed", prompt: string, text: string, } | { "kind": "answer", text: string, objects: Array<Mention>, } | { "kind": "problem" } & Problem;

export type Problem = { message: string, 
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

export type Step = { "step": "sent", sent: Sent, source: number | null, is_library: boolean, slots: Array<Slot>, } | { "step": "answered", value: string | null, slots: Array<Slot>, } | { "step": "changed", object: Mention, slot: string, slots: Array<Slot>, } | { "step": "said", text: string, } | { "step": "code", number: number, };

export type Sent = { 
/**
 * With none, the prompt or a file sent it.
 */
sender: Mention | null, receiver: Mention, message: string, 
/**
 * Each as Rhai would show it, cut short.
 */
args: Array<string>, 
/**
 * The classes that were searched, up to the one that had the method.
 */
tried: Array<string>, is_super: boolean, method: Span, };

export type Slot = { name: string, value: string, 
/**
 * In an inspection: much more of a value that was cut short.
 */
long_value: string | null, objects: Array<Mention>, };

export type Mention = { 
/**
 * How many objects were made before it.
 */
id: number, name: string, };

export type Span = { file: string, line: number, column: number, end_column: number, };

export type Survey = { prompt: string, has_player: boolean, 
/**
 * Whether a game has asked for a line, and will take the next as its answer.
 */
has_question: boolean, 
/**
 * As a scene's.
 */
choices: Array<string>, 
/**
 * Whether play could start now.
 */
can_play: boolean, 
/**
 * Whether `main` could be run now.
 */
has_main: boolean, project: Project, time: number, picture: Picture | null, 
/**
 * Why the picture on view cannot be drawn.
 */
picture_problem: Problem | null, places: Array<Place>, passages: Array<Passage>, classes: Array<Class>, 
/**
 * In order of name.
 */
guests: Array<Guest>, 
/**
 * The newest, if there are too many.
 */
objects: Array<Mention>, loaded: Array<string>, 
/**
 * The commands that changed something, and how many of them are done.
 */
timeline: Array<string>, done: number, };

export type Guest = { name: string, 
/**
 * Its script or folder.
 */
path: string, 
/**
 * Why it did not load.
 */
left_out: Problem | null, classes: Array<string>, places: Array<Mention>, objects: Array<Mention>, share: Array<Share>, skipped_turns: number, dropped_lines: number, 
/**
 * The first at each place in its code.
 */
faults: Array<Problem>, };

export type Share = { unit: string, used: number, most: number, };

export type Place = { object: Mention, 
/**
 * The guest who owns it.
 */
guest: string | null, column: number, row: number, people: Array<Mention>, };

export type Passage = { from: number, to: number, label: string | null, is_one_way: boolean, };

export type Class = { name: string, parents: Array<string>, is_own: boolean, declared: Span | null, };

export type Inspection = { object: Mention, 
/**
 * The guest who owns it.
 */
guest: string | null, ancestry: Array<string>, holder: Mention | null, contents: Array<Mention>, slots: Array<Slot>, 
/**
 * Those that the latest command changed, as they were.
 */
slots_before: Array<Slot>, methods: Array<Method>, 
/**
 * A character's goal, plan and memories.
 */
mind: Array<MindSection>, 
/**
 * An expression that means this object at the prompt.
 */
expression: string, };

export type MindSection = { heading: string, lines: Array<string>, };

export type Method = { class: string, name: string, params: Array<string>, help: string, is_own: boolean, at: Span, };

export type Suggestions = { 
/**
 * The end of the line, which each of the words would replace.
 */
stem: string, words: Array<string>, hint: string | null, is_unfinished: boolean, };

export type Play = { title: string, lines: Array<string>, };

export type TestResult = { name: string, title: string | null, points: number | null, 
/**
 * What it earned of them.
 */
score: number, hint: string | null, 
/**
 * Of several, the one with which it failed.
 */
seed: number | null, 
/**
 * Why it could not run.
 */
error: string | null, failures: Array<Mismatch>, 
/**
 * What went wrong, in one line.
 */
headline: string | null, };

export type Mismatch = { line: number, input: string, diff: string, };

export type Wanted = { "wanted": "offers", line: number, column: number, } | { "wanted": "meanings", line: number, column: number, } | { "wanted": "outline" };

export type NameInfo = { name: string, role: NameKind, 
/**
 * Such as `person.go(way)`, which tells the class that supplies it.
 */
signature: string, help: string, span: Span | null, };

export type NameKind = "class" | "method" | "function" | "slot" | "variable" | "text";

export type Wish = { "wish": "save", name: string | null, } | { "wish": "restore", name: string | null, } | { "wish": "restart" } | { "wish": "undo" } | { "wish": "redo" } | { "wish": "quit" } | { "wish": "transcript" } | { "wish": "prompt" };

export type TextRun = { 
/**
 * For a picture or a sound, its description.
 */
text: string, is_emphasised: boolean, is_strong: boolean, target: RunTarget | null, };

export type RunTarget = { "kind": "web", address: string, } | { "kind": "command", line: string, } | { "kind": "picture", file: string, } | { "kind": "sound", file: string, };

export type Scene = { 
/**
 * With none, nobody is played any more.
 */
tappable: Tappable | null, question: string | null, 
/**
 * The menu that a character has offered. Each is the line that picks it, such as "1) Hello".
 */
choices: Array<string>, can_undo: boolean, 
/**
 * How many of the latest steps only reported, as `score` does. Undo passes over them.
 */
trailing_reports: number, can_redo: boolean, places: Array<Place>, passages: Array<Passage>, here: number | null, };

export type Tappable = { status: Status, exits: Array<Tap>, things: Array<Tap>, others: Array<Tap>, };

export type Status = { place: string | null, score: number | null, max_score: number | null, turns: number, fate: string | null, };

export type Tap = { label: string, commands: Array<string>, is_carried: boolean, };

export type Picture = { parts: Array<PicturePart>, };

export type PicturePart = { "part": "heading", text: string, } | { "part": "label", text: string, } | { "part": "button", text: string, line?: string, is_primary: boolean, } | { "part": "row", parts: Array<PicturePart>, } | { "part": "grid" } & PictureGrid | { "part": "tiles", label: string, tiles: Array<PictureCell>, } | { "part": "chart", label: string, start: number, series: Array<ChartSeries>, };

export type PictureGrid = { label: string, width: number, height: number, 
/**
 * Squares that look alike share one.
 */
cells: Array<PictureCell>, 
/**
 * Row after row, each square's index in `cells`.
 */
squares: Array<number>, pieces: Array<GridPiece>, column_names: Array<string>, row_names: Array<string>, shows_column_names: boolean, shows_row_names: boolean, 
/**
 * Whether lines run through the squares' centres, as on a Go board.
 */
has_lines: boolean, colour?: Colour, 
/**
 * A key pressed on a square types this, the key and the square's `drop`.
 */
typing?: string, };

export type GridPiece = { x: number, y: number, cell: PictureCell, };

export type PictureCell = { 
/**
 * For someone who cannot see it.
 */
label: string, colour?: Colour, stone?: Colour, 
/**
 * Of its text, if that stands on a colour.
 */
ink?: Colour, text?: string, emoji?: string, 
/**
 * A file's name.
 */
image?: string, corner?: string, facing?: Facing, is_marked?: boolean, 
/**
 * What a click on it types.
 */
line?: string, 
/**
 * Dragging one cell on to another types the first's `drag`, and then the second's `drop`.
 */
drag?: string, drop?: string, object?: Mention, };

export type Facing = "north" | "east" | "south" | "west";

export type ChartSeries = { name: string, colour: Colour, counts: Array<number>, };

export type Colour = string;

export type Lesson = { 
/**
 * Such as `03-state`.
 */
name: string, title: string, files: Array<File>, };

export type AssignmentText = { title: string, introduction: string, steps: Array<LessonStep>, };

export type LessonStep = { title: string, 
/**
 * Without the hints or the prediction's explanation, but with its `predict` block.
 */
text: string, 
/**
 * The name of the transcript that checks it.
 */
test: string | null, 
/**
 * From the gentlest.
 */
hints: Array<string>, prediction: Prediction | null, };

export type Prediction = { code: string, 
/**
 * For when the guess has been made.
 */
explanation: string, };

export type PredictionResult = { is_right: boolean, 
/**
 * What the last line really answered.
 */
answer: string, 
/**
 * Each line as it was typed, with what it gave back.
 */
output: Array<string>, };

export type Replay = { names: [string, string], winner: number | null, 
/**
 * In words, with any forfeit's error.
 */
result: string, frames: Array<ReplayFrame>, 
/**
 * The frame to open at: the last if there was a forfeit, and otherwise the first.
 */
opening: number, };

export type ReplayFrame = { picture: Picture, 
/**
 * By the player in each seat.
 */
printed: [Array<string>, Array<string>], };

export type PublishedGame = { title: string, author: string | null, headline: string | null, release: number | null, language: string | null, 
/**
 * Where there is one, it tells this game's saves from another's.
 */
ifid: string | null, 
/**
 * One of the `media`.
 */
cover: string | null, 
/**
 * The `data:` address of each picture and sound.
 */
media: { [key in string]: string }, 
/**
 * Without a title page, only the page's address tells this game's saves from another's.
 */
is_titled: boolean, 
/**
 * Differs whenever the same commands might give another world.
 */
edition: string, world: string, overlays: Array<string>, 
/**
 * Each is a folder among the files.
 */
guests: Array<string>, files: { [key in string]: string }, style: string | null, taps: boolean, words: string | null, };
