//! What a page and the engine say to each other. `web/src/engine/protocol.ts` is generated from
//! these types.

use serde::{Deserialize, Serialize};

use super::page_wording::for_page;
use crate::analysis::MissingMethod;
use crate::assist::NameInfo;
use crate::contest::Replay;
use crate::course::{AssignmentText, PredictionResult};
use crate::debug::{Binding, StepKind};
use crate::report::{Fault, FaultKind, Mention, Picture, Sent, Span};
use crate::transcript::Mismatch;

macro_rules! protocol {
    ($way:ident: $($item:item)*) => {$(
        #[derive($way)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )*};
}

pub(crate) use protocol;

protocol! { Deserialize:
    #[serde(tag = "call", rename_all = "snake_case")]
    pub enum Call {
        /// Replaces all of the user's files. The text of a picture, a sound or a font is its `data:`
        /// address, in base 64.
        SetFiles { files: Vec<File> },
        /// Does something to the world. `answers` are for a script that calls `read_line`.
        Run { action: Action, answers: Vec<String> },
        Survey,
        Inspect { id: usize },
        Suggest { line: String },
        /// The user's scripts as the world is running them, such as those inside a save.
        Scripts,
        Library,
        Save,
        Decode { bytes: Vec<u8> },
        /// A file that is no part of the project is taken as loaded last.
        Check { project: Project, file: String },
        Assist { project: Project, file: String, wanted: Wanted },
        /// `path` is a transcript, a folder or a built-in world. With no `depth`, the limit is the
        /// command line's.
        Test { path: String, overlays: Vec<String>, guests: Vec<String>, depth: Option<usize> },
        /// Opens the world of the test `name` in the suite `path`, as it is after the command on `line`.
        OpenTest {
            path: String,
            name: String,
            line: usize,
            seed: Option<u32>,
            overlays: Vec<String>,
            guests: Vec<String>,
            depth: usize,
        },
        /// Runs the latest command again, and records it.
        Steps,
        /// These two are about one step of that record's `code`.
        EvaluateAt { step: usize, code: String },
        DiagramAt { step: usize },
        /// With no slot, it asks about the object's place.
        Why { id: usize, slot: Option<String> },
        /// `player` and `words` are the files that `web/build` makes.
        Publish { project: Project, player: String, words: String },
        /// With a `walkthrough`, it searches around those lines.
        Explore { project: Project, seed: u32, depth: usize, walkthrough: Option<Vec<String>> },
        /// Plays the player in a file against its game's built-in ones.
        Match { file: String, seed: u32, depth: usize },
        /// What a published page shows beside the story.
        Scene { has_taps: bool },
        /// The lessons that come with askworld.
        Lessons,
        /// Reads the `assignment.md` in a folder. A step's `test` is as `Test` names it for that path.
        Assignment { folder: String },
        /// Runs the prediction of the step numbered `step`, from 0.
        Predict { folder: String, step: usize, guess: String, depth: usize },
        /// An image or a sound of the running world, as a `data:` address.
        Media { file: String },
    }

    #[serde(tag = "wanted", rename_all = "snake_case")]
    pub enum Wanted {
        Offers { line: u32, column: u32 },
        Meanings { line: u32, column: u32 },
        Outline,
    }

    #[serde(tag = "action", rename_all = "snake_case")]
    pub enum Action {
        Open {
            world: String,
            #[cfg_attr(test, ts(optional))]
            overlays: Option<Vec<String>>,
            #[cfg_attr(test, ts(optional))]
            guests: Option<Vec<String>>,
            seed: u32,
            depth: usize,
        },
        /// As `Open`, from the text of a save. `overlays` tell it where its scripts are now.
        Resume {
            save: String,
            #[cfg_attr(test, ts(optional))]
            overlays: Option<Vec<String>>,
            depth: usize,
        },
        Line { text: String },
        Play,
        Main { args: Vec<String> },
        Reload,
        /// Undoes or redoes, until this many steps are done.
        Travel { to: usize },
        /// Opens a published game, and begins to play it.
        Begin { worlds: Vec<String>, guests: Vec<String>, seed: u32, depth: usize },
        /// A line that the player of a published game typed.
        Command { text: String },
        /// Goes on from the text of a save, with the files as they are now.
        /// `is_own` says that the page kept it for this game, so its title need not match.
        Adopt {
            save: String,
            #[cfg_attr(test, ts(optional))]
            is_own: Option<bool>,
        },
        /// Makes the present the start, beyond which there is nothing to undo.
        ForgetHistory,
        /// Describes the player's surroundings, and changes nothing.
        Look,
    }
}

protocol! { Serialize:
    #[serde(tag = "reply", rename_all = "snake_case")]
    pub enum Reply {
        Done,
        Media { address: String },
        Ran(Outcome),
        Stepping(Stepping),
        Diagram { svg: String, description: String },
        /// `steps_ago` counts along the timeline, and `step` in that command's `code`.
        Why { text: String, span: Option<Span>, steps_ago: Option<usize>, step: Option<usize> },
        Survey(Box<Survey>),
        Inspection(Inspection),
        Suggestions(Suggestions),
        Meanings { meanings: Vec<NameInfo> },
        /// `win` is what to type in a fresh world.
        Explored { text: String, problems: Vec<Problem>, win: Option<Vec<String>>, troubles: Vec<Play> },
        /// In the first game, the file's player has the first seat.
        Matched { games: Vec<Replay> },
        Scripts { project: Project, files: Vec<File> },
        Library { files: Vec<File>, worlds: Vec<String> },
        Text { text: String },
        Problems { problems: Vec<Problem> },
        /// Hidden tests are counted, and not run.
        Tests { results: Vec<TestResult>, hidden_tests: usize, hidden_points: f64 },
        Scene(Scene),
        Lessons { lessons: Vec<Lesson> },
        Assignment(AssignmentText),
        Predicted(PredictionResult),
        /// The page, with why any guest was left out of it; or else what `check` found.
        Published { page: Option<String>, problems: Vec<Problem> },
        Refused { problem: Problem },
    }

    #[derive(Deserialize)]
    pub struct File {
        pub path: String,
        pub text: String,
    }

    /// A built-in world or a file, the files that are loaded over it in order, and its guests.
    #[derive(Deserialize)]
    pub struct Project {
        pub world: String,
        pub overlays: Vec<String>,
        /// Each is a script or a folder, and is one guest.
        pub guests: Vec<String>,
    }

    /// Without its model.
    pub struct Lesson {
        /// Such as `03-state`.
        pub name: String,
        pub title: String,
        pub files: Vec<File>,
    }

    /// A method's code, as it was when it ran.
    #[derive(PartialEq)]
    pub struct MethodSource {
        pub file: String,
        pub line: usize,
        pub text: String,
    }

    #[derive(Default)]
    pub struct Stepping {
        pub trace: Vec<Step>,
        pub is_trace_cut: bool,
        pub sources: Vec<MethodSource>,
        /// The steps of the user's own code.
        pub code: Vec<CodeStep>,
        pub is_code_cut: bool,
        /// The one at which the command's first error arose.
        pub failing: Option<usize>,
    }

    /// For a line, the moment just before it runs.
    pub struct CodeStep {
        pub kind: StepKind,
        /// Of the method or function.
        pub title: String,
        pub is_in_method: bool,
        /// The step in progress in the call around it.
        pub caller: Option<usize>,
        pub depth: usize,
        pub span: Span,
        /// Its line, as it was when it ran.
        pub text: String,
        pub variables: Vec<Binding>,
        pub changes: Vec<Binding>,
        /// All that came of it, in a few words.
        pub outcome: String,
    }

    #[derive(Default)]
    pub struct Outcome {
        pub ok: bool,
        pub lines: Vec<Line>,
        /// Whether it was a command that can be stepped through.
        pub has_steps: bool,
        /// The prompt of a `read_line` that had no answer. Nothing has happened: run it again with
        /// one more.
        pub wants_line: Option<String>,
        /// Moments within the command, to be shown one after another.
        pub frames: Vec<Picture>,
        pub written: Vec<File>,
        pub wish: Option<Wish>,
    }

    /// What a player asked of the page, and not of the world.
    #[serde(tag = "wish", rename_all = "snake_case")]
    pub enum Wish {
        Save { name: Option<String> },
        Restore { name: Option<String> },
        Restart,
        Undo,
        Redo,
        Quit,
        Transcript,
        /// A colon line, which a game does not have.
        Prompt,
    }

    #[derive(Default)]
    pub struct Scene {
        /// With none, nobody is played any more.
        pub tappable: Option<Tappable>,
        pub question: Option<String>,
        /// The menu that a character has offered. Each is the line that picks it, such as "1) Hello".
        pub choices: Vec<String>,
        pub can_undo: bool,
        /// How many of the latest steps only reported, as `score` does. Undo passes over them.
        pub trailing_reports: usize,
        pub can_redo: bool,
        pub places: Vec<Place>,
        pub passages: Vec<Passage>,
        pub here: Option<usize>,
    }

    #[derive(Deserialize)]
    pub struct Tappable {
        pub status: Status,
        pub exits: Vec<Tap>,
        pub things: Vec<Tap>,
        pub others: Vec<Tap>,
    }

    #[derive(Deserialize)]
    pub struct Status {
        pub place: Option<String>,
        pub score: Option<f64>,
        pub max_score: Option<f64>,
        pub turns: usize,
        pub fate: Option<String>,
    }

    #[derive(Deserialize)]
    pub struct Tap {
        pub label: String,
        pub commands: Vec<String>,
        #[serde(default)]
        pub is_carried: bool,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Line {
        Output {
            text: String,
            /// How a story with Markdown sets the text.
            #[serde(skip_serializing_if = "Option::is_none")]
            #[cfg_attr(test, ts(optional))]
            runs: Option<Vec<crate::report::TextRun>>,
        },
        /// A place's, in a published game.
        Heading { text: String },
        Note { text: String },
        /// What `read_line` was given.
        Typed { prompt: String, text: String },
        Answer { text: String, objects: Vec<Mention> },
        Problem(Problem),
    }

    pub struct Problem {
        pub message: String,
        /// As a terminal would show it.
        pub report: String,
        pub notes: Vec<String>,
        pub spans: Vec<Span>,
        pub is_warning: bool,
        /// The guest whose code failed.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub guest: Option<String>,
        /// For a message that was not understood.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub missing_method: Option<MissingMethod>,
    }

    /// A moment in a command. `slots` are the receiver's, at that moment.
    #[serde(tag = "step", rename_all = "snake_case")]
    pub enum Step {
        /// `source` is an index into `sources`.
        Sent { sent: Box<Sent>, source: Option<usize>, is_library: bool, slots: Vec<Slot> },
        Answered { value: Option<String>, slots: Vec<Slot> },
        Changed { object: Mention, slot: String, slots: Vec<Slot> },
        Said { text: String },
        /// `number` is an index into `code`.
        Code { number: usize },
    }

    pub struct Slot {
        pub name: String,
        pub value: String,
        /// In an inspection: much more of a value that was cut short.
        pub long_value: Option<String>,
        pub objects: Vec<Mention>,
    }

    pub struct Survey {
        pub prompt: String,
        pub has_player: bool,
        /// Whether a game has asked for a line, and will take the next as its answer.
        pub has_question: bool,
        /// As a scene's.
        pub choices: Vec<String>,
        /// Whether play could start now.
        pub can_play: bool,
        /// Whether `main` could be run now.
        pub has_main: bool,
        pub project: Project,
        pub time: usize,
        pub picture: Option<Picture>,
        /// Why the picture on view cannot be drawn.
        pub picture_problem: Option<Problem>,
        pub places: Vec<Place>,
        pub passages: Vec<Passage>,
        pub classes: Vec<Class>,
        /// In order of name.
        pub guests: Vec<Guest>,
        /// The newest, if there are too many.
        pub objects: Vec<Mention>,
        pub loaded: Vec<String>,
        /// The commands that changed something, and how many of them are done.
        pub timeline: Vec<String>,
        pub done: usize,
    }

    pub struct Guest {
        pub name: String,
        /// Its script or folder.
        pub path: String,
        /// Why it did not load.
        pub left_out: Option<Problem>,
        pub classes: Vec<String>,
        pub places: Vec<Mention>,
        pub objects: Vec<Mention>,
        pub share: Vec<Share>,
        pub skipped_turns: u32,
        pub dropped_lines: u32,
        /// The first at each place in its code.
        pub faults: Vec<Problem>,
    }

    /// How much of one bound a guest has used.
    pub struct Share {
        pub unit: String,
        pub used: f64,
        pub most: f64,
    }

    pub struct Place {
        pub object: Mention,
        /// The guest who owns it.
        pub guest: Option<String>,
        pub column: i32,
        pub row: i32,
        pub people: Vec<Mention>,
    }

    /// Between two places, by their indexes. It has a label if its direction does not tell its
    /// name.
    pub struct Passage {
        pub from: usize,
        pub to: usize,
        pub label: Option<String>,
        pub is_one_way: bool,
    }

    pub struct Class {
        pub name: String,
        pub parents: Vec<String>,
        pub is_own: bool,
        pub declared: Option<Span>,
    }

    pub struct Inspection {
        pub object: Mention,
        /// The guest who owns it.
        pub guest: Option<String>,
        pub ancestry: Vec<String>,
        pub holder: Option<Mention>,
        pub contents: Vec<Mention>,
        pub slots: Vec<Slot>,
        /// Those that the latest command changed, as they were.
        pub slots_before: Vec<Slot>,
        pub methods: Vec<Method>,
        /// A character's goal, plan and memories.
        pub mind: Vec<MindSection>,
        /// An expression that means this object at the prompt.
        pub expression: String,
    }

    pub struct MindSection {
        pub heading: String,
        pub lines: Vec<String>,
    }

    pub struct Method {
        pub class: String,
        pub name: String,
        pub params: Vec<String>,
        pub help: String,
        pub is_own: bool,
        pub at: Span,
    }

    pub struct Suggestions {
        /// The end of the line, which each of the words would replace.
        pub stem: String,
        pub words: Vec<String>,
        pub hint: Option<String>,
        pub is_unfinished: bool,
    }

    pub struct Play {
        pub title: String,
        pub lines: Vec<String>,
    }

    pub struct TestResult {
        pub name: String,
        pub title: Option<String>,
        pub points: Option<f64>,
        /// What it earned of them.
        pub score: f64,
        pub hint: Option<String>,
        /// Of several, the one with which it failed.
        pub seed: Option<u32>,
        /// Why it could not run.
        pub error: Option<String>,
        pub failures: Vec<Mismatch>,
        /// What went wrong, in one line.
        pub headline: Option<String>,
    }
}

impl From<&Fault> for Problem {
    fn from(fault: &Fault) -> Self {
        let spans = fault.places().map(|place| place.span()).collect();
        Self {
            message: for_page(fault.message()),
            report: for_page(&fault.to_string()),
            notes: fault
                .notes()
                .iter()
                .map(|note| for_page(note))
                .filter(|note| !note.is_empty())
                .collect(),
            spans,
            is_warning: fault.kind() == FaultKind::Warning,
            guest: fault.guest().map(|guest| guest.to_string()),
            missing_method: fault.evidence().cloned(),
        }
    }
}

/// The types in TypeScript.
#[cfg(test)]
macro_rules! declarations {
    ($($name:ty),*) => {
        [$(format!("export {}\n", <$name as ts_rs::TS>::decl(&ts_rs::Config::new()))),*].join("\n")
    };
}
#[cfg(test)]
pub(crate) use declarations;

/// Holds the file `generated` to the `types` of the file `source`.
#[cfg(test)]
pub fn assert_generated(source: &str, generated: &str, types: &str) {
    let text =
        format!("// Generated from {source} by `UPDATE_DOCS=1 cargo test --lib`.\n\n{types}");
    crate::assert_as_written(generated, &text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_types_are_these() {
        let types = declarations!(
            Call,
            Action,
            Reply,
            File,
            Project,
            MethodSource,
            Stepping,
            CodeStep,
            StepKind,
            Binding,
            MissingMethod,
            Outcome,
            Line,
            Problem,
            Step,
            Sent,
            Slot,
            Mention,
            Span,
            Survey,
            Guest,
            Share,
            Place,
            Passage,
            Class,
            Inspection,
            MindSection,
            Method,
            Suggestions,
            Play,
            TestResult,
            Mismatch,
            Wanted,
            NameInfo,
            crate::assist::NameKind,
            Wish,
            crate::report::TextRun,
            crate::report::RunTarget,
            Scene,
            Tappable,
            Status,
            Tap,
            Picture,
            crate::report::PicturePart,
            crate::report::PictureGrid,
            crate::report::GridPiece,
            crate::report::PictureCell,
            crate::report::Facing,
            crate::report::ChartSeries,
            crate::report::Colour,
            Lesson,
            AssignmentText,
            crate::course::LessonStep,
            crate::course::Prediction,
            PredictionResult,
            Replay,
            crate::contest::ReplayFrame,
            crate::publish::PublishedGame
        );
        assert_generated(
            "src/workbench/protocol.rs",
            "web/src/engine/protocol.ts",
            &types,
        );
    }
}
