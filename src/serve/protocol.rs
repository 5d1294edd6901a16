//! What a client and the server say to each other, one JSON object to a frame.
//! `web/src/served/protocol.ts` is generated from these types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::report::{Fault, FaultKind, Mention, Picture, TextRun};
use crate::workbench::protocol::{File, Guest, Passage, Place, Problem, Tappable, protocol};

/// Scripts by their paths.
pub type Files = BTreeMap<String, String>;

protocol! { Deserialize:
    /// Each is ended by one `welcome`, `answer` or `failed`, in the order that they were sent.
    #[derive(Serialize)]
    #[serde(tag = "request", rename_all = "snake_case")]
    pub enum Request {
        Join(Credentials),
        /// A line of play, as one's own character.
        Line { text: String },
        /// `ask` or Rhai, with a guest's rights, or from the host with the host's.
        Script { text: String },
        /// Answers a `SeatView`.
        Scene,
        /// Answers the picture on view as text, if there is one.
        Board,
        /// Loads or reloads one's guest. With `afresh` its objects are made anew.
        Files {
            files: Files,
            #[serde(default)]
            afresh: bool,
        },
        /// Takes one's guest out of the world.
        Withdraw,
        /// Answers a list of `Version`, newest first.
        Versions,
        /// Answers the `Files` of one version.
        Version { number: u32 },
        /// Sends the files of an earlier version again.
        Revert { number: u32 },
        /// Answers the `HostsWorld`.
        World,
        /// Tells the host how far one has come in a lesson.
        Progress(Progress),
        /// Only the host may make the rest. This answers an `Overview`.
        Overview,
        /// Answers a `CourseView`.
        Course,
        /// Answers a list of `SaidLine`, newest first.
        Said {
            #[cfg_attr(test, ts(optional))]
            before: Option<u32>,
            #[cfg_attr(test, ts(optional))]
            name: Option<String>,
        },
        Clock { action: ClockAction },
        Announce { text: String },
        Mute { name: String, is_muted: bool },
        /// Takes a member's guest out of the world. They may send it again.
        Dismiss { name: String },
        /// Takes out a member, their character and their guest, and ends their token.
        Remove { name: String },
        /// Ends a member's token, and answers a new one as text. One who was removed is let back.
        Reissue { name: String },
        /// Ends the join code, and answers a new one as text.
        NewCode,
        /// Answers a list of `Moment`, newest first.
        Moments,
        Rewind { moment: u32 },
        /// Answers a `Download`.
        Download { what: DownloadKind },
    }

    /// The join code and a name; or a token; or the host's code alone.
    #[derive(Clone, Default, Serialize)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct Credentials {
        pub code: Option<String>,
        pub name: Option<String>,
        pub token: Option<String>,
        /// Replays the kept events after this number. With none, those that were never sent.
        #[cfg_attr(test, ts(optional, type = "number"))]
        pub since: Option<u64>,
    }

    #[derive(Clone, PartialEq, Serialize)]
    pub struct Progress {
        /// Its title.
        pub lesson: String,
        /// How many of its `steps` are done.
        pub done: u32,
        pub steps: u32,
        /// The title of the first that is not, if any.
        pub step: Option<String>,
        /// What was wrong when that was last checked, in one line.
        pub error: Option<String>,
    }

    #[derive(Clone, Copy, Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum ClockAction { Run, Pause, Step }

    #[derive(Clone, Copy, Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum DownloadKind { Save, Files }
}

protocol! { Serialize:
    /// One that is kept for a member who returns also has a `number`, which only grows.
    #[serde(tag = "event", rename_all = "snake_case")]
    pub enum Notice {
        /// The host has no `name`.
        Welcome { token: String, name: Option<String>, title: String },
        Answer {
            text: Option<String>,
            #[cfg_attr(test, ts(type = "unknown"))]
            value: Option<Box<serde_json::value::RawValue>>,
        },
        Failed { fault: ServedFault, refusal: Option<Refusal> },
        Narration {
            text: String,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            #[cfg_attr(test, ts(as = "Option<Vec<TextRun>>", optional))]
            runs: Vec<TextRun>,
            place: Option<Mention>,
            speaker: Option<Mention>,
            /// The guest whose code made the line.
            guest: Option<String>,
        },
        Display { text: String, heading: Option<String> },
        Print { text: String, guest: Option<String> },
        Note { text: String },
        /// An error in one's own guest's code.
        Fault { fault: ServedFault },
        Question { prompt: String },
        /// A line that this member typed, on another connection.
        Typed { text: String },
        /// The server is about to close this connection. `may_return` says whether to try again.
        Closed { text: String, may_return: bool },
    }

    /// Why the server itself would not take a request.
    #[derive(Clone, Copy, PartialEq, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Refusal { Code, Token, Name, Right, Limit, Disk, Malformed }

    pub struct ServedFault {
        #[serde(flatten)]
        pub problem: Problem,
        #[cfg_attr(test, ts(type = "string"))]
        pub kind: FaultKind,
        pub file: Option<String>,
        pub line: Option<usize>,
    }

    /// What a page shows beside the story.
    #[derive(Default)]
    pub struct SeatView {
        /// With none, the character is away, and any line brings it back.
        pub tappable: Option<Tappable>,
        pub question: Option<String>,
        /// Lines to offer as buttons: a character's menu, or the answers to a challenge.
        pub choices: Vec<String>,
        pub picture: Option<Picture>,
    }

    #[derive(Deserialize)]
    pub struct Version {
        pub number: u32,
        /// In seconds since 1970, as every `at` is.
        pub at: u32,
        pub paths: Vec<String>,
        pub has_loaded: bool,
    }

    /// What an author needs to open the same world in private.
    pub struct HostsWorld {
        /// A built-in name or one of the `files`, and then the files that are loaded over it.
        pub worlds: Vec<String>,
        pub files: Vec<File>,
    }

    pub struct Overview {
        pub code: String,
        /// Where players reach the server.
        pub url: String,
        pub time: usize,
        pub is_running: bool,
        pub tick_seconds: f64,
        /// Why nothing can be stored now, if that is so.
        pub trouble: Option<String>,
        pub places: Vec<Place>,
        pub passages: Vec<Passage>,
        /// In order of name.
        pub members: Vec<MemberView>,
        pub guests: Vec<Guest>,
        /// The latest, in anyone's code, newest first.
        pub errors: Vec<LoggedError>,
    }

    pub struct MemberView {
        pub name: String,
        pub is_connected: bool,
        pub is_muted: bool,
        pub is_removed: bool,
        /// The id of their character.
        pub character: Option<usize>,
        /// With none, the character is away.
        pub place: Option<Mention>,
    }

    #[derive(Clone)]
    pub struct LoggedError {
        pub at: u32,
        /// With none, it is in the host's code or the library's.
        pub guest: Option<String>,
        pub message: String,
        pub report: String,
        pub times: u32,
    }

    /// A line that a member's typing or a guest's code made.
    pub struct SaidLine {
        pub number: u32,
        pub at: u32,
        pub place: Option<String>,
        pub text: String,
        /// The member whose request was running.
        pub typist: Option<String>,
        /// The guest whose code made it.
        pub guest: Option<String>,
    }

    pub struct CourseView {
        /// For each member and lesson, the latest first.
        pub standings: Vec<Standing>,
        /// The commonest first.
        pub errors: Vec<CommonError>,
    }

    pub struct Standing {
        pub name: String,
        /// When they came to this step.
        pub at: u32,
        pub progress: Progress,
    }

    pub struct CommonError {
        pub lesson: String,
        pub step: String,
        pub error: String,
        /// Those who have met it.
        pub names: Vec<String>,
    }

    pub struct Moment {
        pub number: u32,
        pub at: u32,
        pub time: u32,
        /// What had just happened, if it was more than play.
        pub label: Option<String>,
    }

    pub struct Download {
        pub name: String,
        pub base64: String,
    }
}

impl Notice {
    pub fn frame(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn done(text: Option<String>) -> Self {
        Self::Answer { text, value: None }
    }

    pub fn holding(value: &impl Serialize) -> Self {
        Self::Answer {
            text: None,
            value: serde_json::value::to_raw_value(value).ok(),
        }
    }

    /// A new code or token, as both the text and the value.
    pub fn secret(secret: String) -> Self {
        Self::Answer {
            value: serde_json::value::to_raw_value(&secret).ok(),
            text: Some(secret),
        }
    }
}

impl From<&Fault> for ServedFault {
    fn from(fault: &Fault) -> Self {
        let location = fault.place_in_users_file().or(fault.location());
        Self {
            problem: fault.into(),
            kind: fault.kind(),
            file: location.map(|it| it.source.name.clone()),
            line: location.map(|it| it.line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::protocol::{assert_generated, declarations};

    #[test]
    fn the_pages_types_are_these() {
        let types = declarations!(
            Request,
            Credentials,
            ClockAction,
            DownloadKind,
            Notice,
            Refusal,
            ServedFault,
            SeatView,
            Version,
            HostsWorld,
            Overview,
            MemberView,
            LoggedError,
            SaidLine,
            Progress,
            CourseView,
            Standing,
            CommonError,
            Moment,
            Download
        );
        let imports = "import type { File, Guest, Mention, MissingMethod, Passage, Picture, Place, \
                       Span, Tappable, TextRun } from \"../engine/protocol\";\n\n";
        assert_generated(
            "src/serve/protocol.rs",
            "web/src/served/protocol.ts",
            &format!("{imports}{types}"),
        );
    }
}
