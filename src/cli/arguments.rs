//! The command line's grammar and its help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::eval::Limits;
use crate::host::Disk;
use crate::serve::WebAddress;
use crate::session::{GuestPath, Setup, WorldName};
use crate::shell::Format;
use crate::{EXTRA_COMMANDS, draw};

const EXAMPLES: &str = "Examples:
  askworld                              the campus; type `ask alyssa look`
  askworld learn                        a course of ten lessons
  askworld workbench my-world/          work on a folder in your browser
  askworld my-world.rhai                your own world
  askworld campus --guests class/       a whole class's files in one world
  askworld play                         play the campus as a game
  askworld run omok --x smart           a world's `main`, with its arguments
  askworld test tests/                  run transcripts
  askworld mark homework handins/       mark a class
  askworld match rps bots/ mind_reader  rank some players
  askworld check my-world.rhai          find mistakes before they run
  askworld explore streak               search every future of a puzzle
  askworld draw map -o map.svg          draw the campus
  askworld publish cloak -o cloak.html  write a game as one web page
  askworld serve campus                 share a world with a class
  askworld new my-world                 start a world of your own";

/// A world of objects that talk by messages. With no command, it opens the prompt.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// A built-in name, a .rhai file, a folder with world.rhai, or a save
    #[arg(value_name = "WORLD", default_value = "campus")]
    pub worlds: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Task {
    /// Take a lesson of the course, or list them
    #[command(after_help = "Example:\n  askworld learn 1")]
    Learn(LearnTask),
    /// Open the workbench in your browser, or write it as a web site
    #[command(after_help = "Example:\n  askworld workbench my-world")]
    Workbench(WorkbenchTask),
    /// Play as one character
    #[command(after_help = "Example:\n  askworld play campus --as ben")]
    Play {
        #[arg(default_value = "campus")]
        world: PathBuf,
        /// Whom to play
        #[arg(long = "as", value_name = "NAME")]
        character: Option<String>,
    },
    /// Call a world's `main`
    #[command(after_help = "Example:\n  echo \"3 S P R\" | askworld run rps --games 4")]
    Run {
        world: PathBuf,
        /// For `main`. After `--`, askworld's own options go to it too
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Run transcripts
    #[command(after_help = "Example:\n  askworld test cases/ --load submission.rhai --seeds 20")]
    Test(TestTask),
    /// Pack an assignment for students, with no model and no hidden test, as a zip and a link
    #[command(after_help = "Example:\n  askworld handout stall -o stall.zip")]
    Handout(HandoutTask),
    /// Mark a class's submissions against an assignment's transcripts
    #[command(after_help = "Example:\n  askworld mark cafe/ handins/ --format csv > marks.csv")]
    Mark(MarkTask),
    /// Play players against each other, and rank them
    #[command(after_help = "Example:\n  askworld match omok players/ smart --games 10")]
    Match(MatchTask),
    /// Find mistakes before they run
    #[command(after_help = "Example:\n  askworld check my-world.rhai")]
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Search a puzzle or a game for a win; exits 0 for yes, 1 for no and 3 for unknown
    #[command(after_help = "Example:\n  askworld explore streak --transcript win.transcript")]
    Explore(ExploreTask),
    /// Draw the map, the classes, the objects or the world's picture
    #[command(after_help = "Example:\n  askworld draw map campus -o map.svg")]
    Draw(DrawTask),
    /// Write a game as one web page
    #[command(after_help = "Example:\n  askworld publish lighthouse -o lighthouse.html")]
    Publish {
        world: PathBuf,
        /// The page to write; or a `.zip` that holds it as index.html
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
    },
    /// Share a world with a class, who play and build in it together
    #[command(after_help = "Example:\n  askworld serve campus --listen 0.0.0.0:4000")]
    Serve(ServeTask),
    /// Play and build in a world that someone is serving
    #[command(
        after_help = "Example:\n  askworld join 'http://10.0.0.5:4000/#code=abcd-efgh-jkmn' --name Ann"
    )]
    Join(JoinTask),
    /// Help an editor, as a language server on standard input and output
    #[command(after_help = "Example:\n  askworld lsp homework")]
    Lsp {
        /// The world that your files are loaded over [default: the world.rhai beside each]
        world: Option<PathBuf>,
        /// Some editors pass this; it changes nothing
        #[arg(long, hide = true)]
        stdio: bool,
        /// So do some this. The server ends when its input does
        #[arg(long = "clientProcessId", hide = true, value_name = "PID")]
        client_process_id: Option<String>,
    },
    /// Make a small world to start from
    #[command(after_help = "Example:\n  askworld new my-world")]
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make an assignment instead: a world, tests, a model answer and a starter file
        #[arg(long)]
        assignment: bool,
        /// Make it a copy of this lesson of the course, with its model, to change and to mark
        #[arg(long, value_name = "N", conflicts_with = "assignment")]
        lesson: Option<String>,
    },
}

#[derive(Args)]
pub struct WorkbenchTask {
    /// The folder whose files it works on [default: none; the browser keeps your work]
    pub folder: Option<PathBuf>,
    /// Write the workbench to this folder as a static site, and stop
    #[arg(short, long, value_name = "DIR", conflicts_with_all = ["folder", "port", "no_open"])]
    pub output: Option<PathBuf>,
    /// [default: 4100, or any that is free]
    #[arg(long)]
    pub port: Option<u16>,
    /// Only print its link
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub struct LearnTask {
    /// A lesson's number, or a folder with an assignment.md
    pub lesson: Option<PathBuf>,
    /// The link to a served world, whose host is to see your progress
    #[arg(long, value_name = "LINK", requires = "lesson")]
    pub class: Option<String>,
    /// What to be called there, the first time
    #[arg(long, requires = "class")]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct HandoutTask {
    /// The assignment's folder
    pub assignment: PathBuf,
    /// The zip to write [default: the folder's name, with -handout.zip]
    #[arg(short, long, value_name = "FILE.zip")]
    pub output: Option<PathBuf>,
    /// Where your students' workbench is, for the link
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:4100/")]
    pub workbench: String,
    /// The teacher's solution, to be sure that it stays out [default: model.rhai]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
}

#[derive(Args)]
pub struct ServeTask {
    #[arg(default_value = "campus")]
    pub world: PathBuf,
    /// Where to take connections; 0.0.0.0:4000 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4000")]
    pub listen: String,
    /// The file that keeps the world and its members [default: the world's name, with .db]
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
    /// The time between ticks
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = interval)]
    pub tick: Duration,
    /// How long a character waits for a player who has lost the connection
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = interval)]
    pub away_after: Duration,
    /// The address that players use, if a proxy stands between
    #[arg(long, value_name = "URL")]
    pub public_url: Option<WebAddress>,
    /// Lets a workbench that is served from there connect; may be repeated
    #[arg(long, value_name = "URL")]
    pub allow_origin: Vec<WebAddress>,
}

#[derive(Args)]
pub struct JoinTask {
    /// The link that the host gave you
    pub link: String,
    /// What to be called, the first time
    #[arg(long)]
    pub name: Option<String>,
    /// A script or a folder to send as your guest, and again whenever it is edited
    #[arg(long, value_name = "PATH")]
    pub send: Option<PathBuf>,
}

#[derive(Args)]
pub struct ExploreTask {
    pub world: PathBuf,
    /// Which puzzle, if the world has several
    #[arg(long, value_name = "NAME")]
    pub puzzle: Option<String>,
    /// Search the world's game as this character
    #[arg(long = "as", value_name = "NAME", conflicts_with = "puzzle")]
    pub character: Option<String>,
    /// Stop after seeing this many states
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..1 << 30))]
    pub max_states: u32,
    /// Start from a walkthrough, and see which other moves spoil the game
    #[arg(long, value_name = "TRANSCRIPT", conflicts_with_all = ["dead_ends", "exhaustive"])]
    pub from: Option<PathBuf>,
    /// Go on after a win is found, to prove the shortest and its chances
    #[arg(long)]
    pub exhaustive: bool,
    /// Write the win as a transcript
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    /// Also find a shortest way into a state that is not lost but cannot be won
    #[arg(long)]
    pub dead_ends: bool,
    /// Show what each move narrates, and cut no list short
    #[arg(long)]
    pub verbose: bool,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    pub jobs: Option<std::num::NonZeroUsize>,
    /// Also tell how long the scripts took, and how long the search's own work
    #[arg(long)]
    pub timing: bool,
}

#[derive(Args)]
pub struct DrawTask {
    pub subject: draw::Subject,
    #[arg(value_name = "WORLD", default_value = "campus")]
    pub worlds: Vec<PathBuf>,
    /// A .svg or .dot file [default: standard output, in DOT, or for a picture in SVG]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overrides the file's extension
    #[arg(long)]
    pub format: Option<draw::Format>,
    /// Show each class's slots and methods, as UML does
    #[arg(long)]
    pub members: bool,
}

#[derive(Args)]
pub struct TestTask {
    /// Transcripts, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Rewrite the expected output that differs
    #[arg(long)]
    pub update: bool,
    /// Repeat each transcript with this many seeds, from 1 or from --seed
    #[arg(long, value_name = "N", conflicts_with = "update", value_parser = clap::value_parser!(u64).range(1..))]
    pub seeds: Option<u64>,
    /// The teacher's solution, for `compare: model` [default: model.rhai beside the transcript]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
}

#[derive(Args)]
pub struct MatchTask {
    /// rps, omok, scrabble, or a script that declares a `match_game`
    pub game: PathBuf,
    /// A built-in player's name, a script that declares one player class, or a folder of such
    #[arg(required = true, value_name = "ENTRANT")]
    pub entrants: Vec<PathBuf>,
    /// Games for each pair
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub games: u32,
    /// Play each entrant against only this many others, chosen by the seed [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    pub rivals: Option<u32>,
    /// Write a page with the standings, each pair's results and replays
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    pub format: super::contest::Format,
    /// Write each game's record in this folder
    #[arg(long, value_name = "DIR")]
    pub records: Option<PathBuf>,
}

#[derive(Args)]
pub struct MarkTask {
    /// A transcript, a folder of them, or `homework`
    pub assignment: PathBuf,
    /// A script; or a folder or a zip of submissions, such as a course's download
    #[arg(required = true, value_name = "SUBMISSION")]
    pub submissions: Vec<PathBuf>,
    /// The teacher's solution [default: model.rhai beside the transcripts]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    pub format: super::mark::Gradebook,
    /// Write each submission's feedback to a file of its own in this folder
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Take all the files as one submission
    #[arg(long)]
    pub together: bool,
    /// The gradebook's export: tells who is missing, and writes a file to import
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The roster's column for these marks [default: the assignment's title]
    #[arg(long, value_name = "NAME", requires = "roster")]
    pub column: Option<String>,
    /// The file to import [default: the roster's name, with -marked.csv]
    #[arg(short, long, value_name = "FILE", requires = "roster")]
    pub output: Option<PathBuf>,
    /// Call a submission late if its time is after this, such as "2026-03-01 23:59"
    #[arg(long, value_name = "TIME")]
    pub due: Option<super::mark::DueTime>,
    /// Also show why each hidden test failed, but never in --feedback or for Gradescope
    #[arg(long)]
    pub show_hidden: bool,
    /// Open the prompt where this submission fails this test, to step through it
    #[arg(long, num_args = 2, value_names = ["NAME", "TEST"], action = clap::ArgAction::Set)]
    pub open: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Your own classes, loaded over the world's; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub load: Vec<PathBuf>,
    /// A folder or zip of other authors' work: each script, sub-folder or zip in it is a guest
    #[arg(long, global = true, value_name = "PATH")]
    guests: Vec<PathBuf>,
    /// A script, folder or zip that is one guest; may be repeated
    #[arg(long, global = true, value_name = "PATH")]
    guest: Vec<PathBuf>,
    /// Script operations for all of one guest's turns in a tick
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().guest_steps)]
    #[arg(value_parser = clap::value_parser!(u64).range(10_000..=1 << 40))]
    guest_steps: u64,
    /// The seed of the dice [default: random, or 1 in `test`, `mark` and `match`]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Script operations in one command, tick or attempt
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().steps)]
    #[arg(value_parser = clap::value_parser!(u64).range(10_000..))]
    max_steps: u64,
    /// Messages in progress, one inside another
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().depth as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(10..=100_000))]
    max_depth: u32,
    /// Memory, such as 512M or 4G; a bare number is MiB
    #[arg(long, global = true, value_name = "SIZE", default_value = "1G", value_parser = size)]
    max_memory: usize,
    /// Time for one command [default: 60 in `test`, `check`, `match` and `publish`; 10 for a test
    /// in `mark`; 5 in `serve`]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    max_seconds: Option<Duration>,
}

fn size(text: &str) -> Result<usize, String> {
    let config = parse_size::Config::new()
        .with_binary()
        .with_default_factor(1 << 20);
    let bytes = config
        .parse_size(text)
        .ok()
        .and_then(|bytes| usize::try_from(bytes).ok());
    bytes
        .filter(|&bytes| bytes >= 8 << 20)
        .ok_or_else(|| "give a size of 8M or more, such as 512M or 4G".into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "give a number of seconds above 0".into())
}

/// Seconds to be added to the time of day, which must not overflow.
fn interval(text: &str) -> Result<Duration, String> {
    const A_YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    seconds(text).map(|time| time.min(A_YEAR))
}

impl Options {
    pub fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else {
            Format::Text
        }
    }

    pub fn guest_paths(&self) -> Vec<GuestPath> {
        let several = self.guests.iter().cloned().map(GuestPath::Each);
        several
            .chain(self.guest.iter().cloned().map(GuestPath::One))
            .collect()
    }

    /// The setup for a task that may run unattended, and so needs a default time limit.
    pub fn unattended_setup(&self) -> Setup {
        self.timed_setup(Duration::from_secs(60))
    }

    pub fn timed_setup(&self, default: Duration) -> Setup {
        let mut setup = self.setup(&[]);
        setup.limits.time.get_or_insert(default);
        setup
    }

    pub fn setup(&self, worlds: &[PathBuf]) -> Setup {
        Setup {
            worlds: worlds.iter().cloned().map(WorldName).collect(),
            overlays: self.load.clone(),
            guests: self.guest_paths(),
            limits: Limits {
                steps: self.max_steps,
                depth: self.max_depth as usize,
                memory: self.max_memory,
                time: self.max_seconds,
                guest_steps: self.guest_steps,
            },
            extra_commands: EXTRA_COMMANDS,
            // A seed short enough to read out and type again.
            ..Setup::new(
                Rc::new(Disk::default()),
                self.seed
                    .unwrap_or_else(|| rand::random_range(0..1_000_000)),
            )
        }
    }
}

/// Releases before these commands opened a world that had such a name, and a user's own still wins.
fn paths_before_newer_commands(mut words: Vec<OsString>) -> Vec<OsString> {
    const NEWER_COMMANDS: [&str; 5] = ["serve", "join", "learn", "handout", "workbench"];
    let is_own_world = |word: &&mut OsString| {
        let path = std::path::Path::new(word);
        NEWER_COMMANDS
            .iter()
            .any(|it| path == std::path::Path::new(it))
            && (path.is_file() || path.join("world.rhai").is_file())
    };
    if let Some(word) = words.get_mut(1).filter(is_own_world) {
        *word = std::path::Path::new(".").join(&word).into();
    }
    words
}

impl Arguments {
    pub fn read() -> Self {
        let words = paths_before_newer_commands(std::env::args_os().collect());
        match Self::try_parse_from(&words) {
            Ok(Self {
                task: Some(Task::Run { .. }),
                ..
            }) => Self::parse_from(own_options_first(words)),
            Ok(arguments) => arguments,
            Err(_)
                if let Ok(
                    run @ Self {
                        task: Some(Task::Run { .. }),
                        ..
                    },
                ) = Self::try_parse_from(own_options_first(words.clone())) =>
            {
                run
            }
            Err(error)
                if error.kind() == clap::error::ErrorKind::DisplayHelp
                    && asks_main_for_help(&words) =>
            {
                Self::parse_from(own_options_first(words))
            }
            Err(error) => error.exit(),
        }
    }
}

fn asks_main_for_help(words: &[OsString]) -> bool {
    words
        .windows(2)
        .any(|pair| pair[0] == "run" && !pair[1].to_string_lossy().starts_with('-'))
        && !words.iter().any(|word| word == "help")
}

/// These are askworld's only before the world, since a `main` may have long had its own.
const OPTIONS_BEFORE_WORLD: [&str; 3] = ["guests", "guest", "guest-steps"];

/// `run` gives `main` every argument but askworld's own options, wherever those stand.
fn own_options_first(words: Vec<OsString>) -> Vec<OsString> {
    let grammar = Arguments::command();
    let mut words = words.into_iter();
    let (mut own, mut rest): (Vec<_>, Vec<_>) = (words.next().into_iter().collect(), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let name = text
            .strip_prefix("--")
            .map(|name| name.split('=').next().unwrap_or(name))
            .filter(|name| rest.len() < 2 || !OPTIONS_BEFORE_WORLD.contains(name));
        match grammar
            .get_arguments()
            .find(|option| name.is_some() && option.get_long() == name)
        {
            Some(option) => {
                own.push(word);
                own.extend(
                    (option.get_action().takes_values() && !text.contains('='))
                        .then(|| words.next())
                        .flatten(),
                );
            }
            None if text == "--" => rest.extend(words.by_ref()),
            None => rest.push(word),
        }
    }
    own.extend(rest.drain(..rest.len().min(2)).chain(["--".into()]));
    own.extend(rest);
    own
}
