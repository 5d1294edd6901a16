//! A session for a web page: JSON in, JSON out, with the user's files in memory. It never waits for
//! anything.

mod exploring;
mod game;
mod lessons;
mod page_wording;
pub(crate) mod project;
pub(crate) mod protocol;
mod recording;
mod stepping;
pub(crate) mod world_view;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::assist::FileAnalysis;
use crate::course::AssignmentText;
use crate::eval::{FRESH_STACK, FreshStack, Limits, Operand};
use crate::host::{Host, Memory, built_in_files, built_in_worlds};
use crate::kit::PAGES_WORDS;
use crate::program::{address_of_media, bytes_in_address};
use crate::publish::{self, PlayerAssets, PublishOutcome};
use crate::report::{Fault, Outcome, Spot, media_type};
use crate::session::{Command, GuestPath, Request, Session, Setup, WorldName};
use crate::transcript::{Purpose, RunOptions, TestReport, gather};
use crate::{EXTRA_COMMANDS, contest, library, transcript};
use page_wording::for_page;
use protocol::{Action, Call, File, Problem, Project, Reply, TestResult, Wanted};
use recording::Recording;
use stepping::Stepped;

/// A browser gives a module 4 GiB at the very most, and a phone far less.
const MEMORY: usize = 512 << 20;
/// Publishing tries a game out on whatever stack the page has.
const CHECK_DEPTH: usize = 100;
/// Where a save or a dropped file stands for a moment.
const SCRATCH: &str = ".scratch.json";
/// The save that the world was opened from, which `:replay` reads again.
const RESUMED: &str = ".resumed.json";

/// The bytes that the page's text for a file stands for.
fn contents_of(path: &str, text: &str) -> Vec<u8> {
    let bytes = media_type(path).and_then(|_| bytes_in_address(text));
    bytes.unwrap_or_else(|| text.into())
}

/// What `web/engine` exports, and no part of the library's interface.
#[derive(Default)]
pub struct Workbench {
    host: Rc<Memory>,
    /// As the page knows them.
    files: BTreeMap<String, String>,
    recording: Rc<RefCell<Recording>>,
    session: Option<Session>,
    stepped: Option<Stepped>,
    bulletins: Option<exploring::Bulletins>,
    extra_commands: &'static [Command],
}

impl Workbench {
    /// `fresh_stack` runs work on a new native stack, where the browser can give one. `words` gives
    /// Scrabble's. `progress` hears what share of a long call is done, and `interim_reply` the reply
    /// that stands if the page stops it.
    pub fn new(
        fresh_stack: FreshStack,
        words: fn() -> String,
        progress: fn(f64),
        interim_reply: fn(&str),
    ) -> Self {
        PAGES_WORDS.set(words);
        FRESH_STACK.set(fresh_stack);
        Self {
            bulletins: Some(exploring::Bulletins {
                progress,
                interim_reply,
            }),
            ..Self::default()
        }
    }

    /// Answers one call.
    pub fn call(&mut self, json: &str) -> String {
        self.extra_commands = EXTRA_COMMANDS;
        self.reply_to(json, Self::answer)
    }

    /// Answers only the calls that a published game makes. An engine that uses nothing else is
    /// linked without an author's tools, which keeps the page small.
    pub fn call_as_player(&mut self, json: &str) -> String {
        self.reply_to(json, Self::answer_player)
    }

    fn reply_to(&mut self, json: &str, answer: fn(&mut Self, Call) -> Outcome<Reply>) -> String {
        let call = serde_json::from_str(json)
            .map_err(|error| Fault::new(format!("the page's call is wrong: {error}")));
        let reply = call.and_then(|call| answer(self, call));
        let reply = reply.unwrap_or_else(|fault| Reply::Refused {
            problem: (&fault).into(),
        });
        serde_json::to_string(&reply).unwrap_or_default()
    }

    fn answer(&mut self, call: Call) -> Outcome<Reply> {
        Ok(match call {
            Call::Media { file } => {
                let session = self.session()?;
                let program = session.store().program();
                let (address, _) = address_of_media(session.host(), &program, &file)?;
                Reply::Media { address }
            }
            Call::Match { file, seed, depth } => {
                let setup = self.setup_over(&[], &[], seed, Some(depth));
                let progress = self.bulletins.map_or(drop as fn(f64), |it| it.progress);
                let games = contest::spar(&setup, Path::new(&file), progress)?;
                Reply::Matched { games }
            }
            Call::Inspect { id } => Reply::Inspection(world_view::inspect(self.session()?, id)?),
            Call::Suggest { line } => {
                Reply::Suggestions(world_view::suggest(self.session()?, &line))
            }
            Call::Scripts => {
                let root = self.host.resolve(Path::new(""));
                let (project, files) =
                    project::with_scripts(&self.session()?.store().program(), &root);
                Reply::Scripts { project, files }
            }
            Call::Library => Reply::Library {
                files: built_in_files()
                    .map(|(path, text)| File {
                        path,
                        text: text.into(),
                    })
                    .collect(),
                worlds: built_in_worlds().into_iter().map(String::from).collect(),
            },
            Call::Check { project, file } => Reply::Problems {
                problems: self
                    .analysis(&project, &file)?
                    .faults
                    .iter()
                    .map(Problem::from)
                    .collect(),
            },
            Call::Assist {
                project,
                file,
                wanted,
            } => {
                let analysis = self.analysis(&project, &file)?;
                Reply::Meanings {
                    meanings: match wanted {
                        Wanted::Offers { line, column } => analysis.offers(Spot { line, column }),
                        Wanted::Meanings { line, column } => {
                            analysis.meanings(Spot { line, column })
                        }
                        Wanted::Outline => analysis.outline(),
                    },
                }
            }
            Call::Test {
                path,
                overlays,
                guests,
                depth,
            } => self.test(&path, self.setup_over(&overlays, &guests, 1, depth))?,
            Call::Publish {
                project,
                player,
                words,
            } => self.publish(
                &project,
                &PlayerAssets {
                    page: &player,
                    words: &words,
                },
            )?,
            Call::Explore {
                project,
                seed,
                depth,
                walkthrough,
            } => {
                let setup = Setup {
                    worlds: vec![WorldName(project.world.into())],
                    ..self.setup_over(&project.overlays, &project.guests, seed, Some(depth))
                };
                exploring::search(setup, walkthrough, self.bulletins)?
            }
            Call::OpenTest {
                path,
                name,
                line,
                seed,
                overlays,
                guests,
                depth,
            } => {
                let setup = self.setup_over(&overlays, &guests, 1, Some(depth));
                self.open_test((&path, &name), line, seed, setup)?
            }
            Call::Lessons => Reply::Lessons {
                lessons: lessons::all(),
            },
            Call::Assignment { folder } => {
                Reply::Assignment(AssignmentText::read(&*self.host, Path::new(&folder))?)
            }
            Call::Predict {
                folder,
                step,
                guess,
                depth,
            } => {
                let setup = self.setup_over(&[], &[], 1, Some(depth));
                Reply::Predicted(lessons::predict(setup, Path::new(&folder), step, &guess)?)
            }
            Call::Steps => {
                let (stepped, stepping) = Stepped::record(self.session()?)?;
                self.stepped = Some(stepped);
                Reply::Stepping(stepping)
            }
            Call::EvaluateAt { step, code } => {
                let (stepped, session) = self.stepped()?;
                stepped.evaluate(session, step, &code)?
            }
            Call::DiagramAt { step } => {
                let (stepped, session) = self.stepped()?;
                stepped.diagram(session, step)?
            }
            Call::Why { id, slot } => stepping::why(self.session()?, id, slot.as_deref())?,
            call => self.answer_player(call)?,
        })
    }

    fn answer_player(&mut self, call: Call) -> Outcome<Reply> {
        Ok(match call {
            Call::SetFiles { files } => {
                for path in self.files.keys() {
                    self.host.remove(Path::new(path));
                }
                self.files = files
                    .into_iter()
                    .map(|file| (file.path, file.text))
                    .collect();
                for (path, text) in self.files.iter() {
                    self.host.put(Path::new(path), contents_of(path, text));
                }
                Reply::Done
            }
            Call::Run { action, answers } => Reply::Ran(self.run(action, answers)),
            Call::Survey => Reply::Survey(world_view::of(self.session()?).into()),
            Call::Save => {
                self.session()?.save(Path::new(SCRATCH))?;
                self.take_scratch()?
            }
            Call::Decode { bytes } => {
                self.host.put(Path::new(SCRATCH), bytes);
                self.take_scratch()?
            }
            Call::Scene { has_taps } => Reply::Scene(game::scene(self.session()?, has_taps)?),
            _ => return Err(Fault::new("a published game has none of an author's tools")),
        })
    }

    fn session(&mut self) -> Outcome<&mut Session> {
        self.session
            .as_mut()
            .ok_or_else(|| Fault::new("no world is open"))
    }

    fn stepped(&mut self) -> Outcome<(&Stepped, &mut Session)> {
        let both = self.stepped.as_ref().zip(self.session.as_mut());
        both.ok_or_else(|| Fault::new("no command is being stepped through"))
    }

    fn take_scratch(&self) -> Outcome<Reply> {
        let text = (&*self.host as &dyn Host).read_text_up_to(Path::new(SCRATCH), MEMORY);
        self.host.remove(Path::new(SCRATCH));
        Ok(Reply::Text { text: text? })
    }

    /// It has no world yet.
    fn setup_over(
        &self,
        overlays: &[String],
        guests: &[String],
        seed: u32,
        depth: Option<usize>,
    ) -> Setup {
        let usual = Limits::default();
        Setup {
            overlays: overlays.iter().map(PathBuf::from).collect(),
            guests: guests.iter().map(|it| GuestPath::One(it.into())).collect(),
            interrupt: self.recording.borrow().interrupt.clone(),
            limits: Limits {
                depth: depth.unwrap_or(usual.depth),
                memory: MEMORY,
                ..usual
            },
            extra_commands: self.extra_commands,
            ..Setup::new(self.host.clone(), seed.into())
        }
    }

    fn run(&mut self, action: Action, answers: Vec<String>) -> protocol::Outcome {
        let is_game = matches!(
            action,
            Action::Begin { .. } | Action::Command { .. } | Action::Look
        );
        self.recording.borrow_mut().begin(answers, is_game);
        let mark = self.session.as_ref().map(Session::mark);
        let is_command = matches!(action, Action::Line { .. } | Action::Main { .. });
        self.stepped = None;
        let answer = self.act(action);
        let mut outcome = self
            .recording
            .borrow_mut()
            .end(answer, self.session.as_ref().map(Session::store));
        if let (Some(_), Some(session), Some(mark)) = (&outcome.wants_line, &mut self.session, mark)
        {
            session.take_back_to(mark);
        }
        outcome.written = self.newly_written();
        outcome.has_steps = is_command
            && self
                .session
                .as_ref()
                .is_some_and(Session::was_last_request_kept);
        outcome
    }

    fn act(&mut self, action: Action) -> Outcome<Operand> {
        match action {
            Action::Open {
                world,
                overlays,
                guests,
                seed,
                depth,
            } => {
                let [overlays, guests] = [overlays, guests].map(Option::unwrap_or_default);
                self.open(
                    &[world],
                    self.setup_over(&overlays, &guests, seed, Some(depth)),
                )?
            }
            Action::Resume {
                save,
                overlays,
                depth,
            } => {
                self.host.put(Path::new(RESUMED), save);
                let setup = self.setup_over(&overlays.unwrap_or_default(), &[], 0, Some(depth));
                self.open(&[RESUMED.into()], setup)?
            }
            Action::Line { text } => {
                let session = self.session()?;
                session.perform(Request::ReloadBefore { line: text.clone() })?;
                return session.handle(Request::Line { text });
            }
            Action::Main { args } => return self.session()?.handle(Request::Main { args }),
            Action::Begin {
                worlds,
                guests,
                seed,
                depth,
            } => {
                self.open(&worlds, self.setup_over(&[], &guests, seed, Some(depth)))?;
                self.session()?.perform(Request::Play { character: None })?
            }
            Action::Command { text } => {
                let wish = game::command(self.session()?, text)?;
                self.recording.borrow_mut().set_wish(wish)
            }
            Action::Adopt { save, is_own } => {
                self.host.put(Path::new(RESUMED), save);
                self.session()?.perform(Request::Adopt {
                    is_own: is_own.unwrap_or_default(),
                    save: RESUMED.into(),
                })?
            }
            Action::ForgetHistory => self.session()?.perform(Request::ForgetHistory)?,
            Action::Look => self.session()?.preview(library::tell_surroundings)?,
            Action::Play => self.session()?.perform(Request::Play { character: None })?,
            Action::Reload => self.session()?.perform(Request::ReloadBefore {
                line: String::new(),
            })?,
            Action::Travel { to } => self.session()?.perform(Request::Travel { to })?,
        }
        Ok(Operand::NOTHING)
    }

    /// A world that cannot open leaves the running one alone.
    fn open(&mut self, worlds: &[String], setup: Setup) -> Outcome<()> {
        let worlds = worlds.iter().map(|world| WorldName(world.into())).collect();
        let setup = Setup { worlds, ..setup };
        self.session = Some(Session::start(setup, self.recording.clone())?);
        Ok(())
    }

    /// What `:save` or `:record` wrote.
    fn newly_written(&mut self) -> Vec<File> {
        let host: &dyn Host = &*self.host;
        let paths = host
            .files_under(Path::new(""), usize::MAX)
            .into_iter()
            .map(|path| path.display().to_string());
        let files = paths
            .filter(|path| !path.starts_with('.') && media_type(path).is_none())
            .filter_map(|path| {
                let text = String::from_utf8(host.read(Path::new(&path), MEMORY).ok()?).ok()?;
                (self.files.get(&path) != Some(&text)).then_some(File { path, text })
            });
        let files: Vec<_> = files.collect();
        self.files.extend(
            files
                .iter()
                .map(|file| (file.path.clone(), file.text.clone())),
        );
        files
    }

    /// A file as loaded with the rest of its project.
    fn analysis(&self, project: &Project, file: &str) -> Outcome<FileAnalysis> {
        let setup = self.setup_over(&project.overlays, &project.guests, 1, None);
        FileAnalysis::of(&setup, Some(Path::new(&project.world)), Path::new(file))
    }

    fn publish(&self, project: &Project, player: &PlayerAssets) -> Outcome<Reply> {
        let setup = self.setup_over(&project.overlays, &project.guests, 1, Some(CHECK_DEPTH));
        Ok(match publish::prepare(&setup, Path::new(&project.world))? {
            PublishOutcome::Ready(game) => Reply::Published {
                problems: game
                    .left_out
                    .iter()
                    .chain(&game.warnings)
                    .map(Problem::from)
                    .collect(),
                page: Some(game.into_page(player)?),
            },
            PublishOutcome::Mistakes(faults) => Reply::Published {
                page: None,
                problems: faults.iter().map(Problem::from).collect(),
            },
        })
    }

    /// Makes the world of one test of a suite the open one, as it is after the command on `line`.
    fn open_test(
        &mut self,
        (path, name): (&str, &str),
        line: usize,
        seed: Option<u32>,
        mut setup: Setup,
    ) -> Outcome<Reply> {
        setup.host = Rc::new(Memory::over(self.host.clone()));
        let cases = gather(&*self.host, &[path.into()])?;
        let case = cases.iter().find(|it| it.to_string() == name);
        let test = case.map(|it| it.read(&*setup.host)).transpose()?;
        let test = test.filter(|it| !it.headers().is_hidden);
        let test = test.ok_or_else(|| Fault::new(format!("there is no test `{name}`")))?;
        let terms = RunOptions {
            purpose: Purpose::Test,
            seed: seed.map(u64::from),
            seeds: None,
        };
        self.session = Some(test.run_up_to(line, &setup, terms)?);
        Ok(Reply::Done)
    }

    fn test(&self, path: &str, mut setup: Setup) -> Outcome<Reply> {
        setup.host = Rc::new(Memory::over(self.host.clone()));
        let terms = RunOptions {
            purpose: Purpose::Test,
            seed: None,
            seeds: None,
        };
        let mut hidden_tests = 0;
        let mut hidden_points = 0.0;
        let run = |case: transcript::Case| {
            let test = case.read(&*setup.host).ok();
            if let Some(test) = &test
                && (test.headers().is_hidden || test.lacks_model(&*setup.host))
            {
                hidden_tests += 1;
                hidden_points += test.points();
                return None;
            }
            let TestReport {
                name,
                title,
                hint,
                verdict,
                ..
            } = case.try_out(&setup, terms, None);
            let score = test.as_ref().map_or(0.0, |it| it.score(&verdict));
            let points = test.and_then(|it| it.headers().sum_of_credits().or(it.headers().points));
            let error = verdict
                .outcome
                .as_ref()
                .err()
                .map(|fault| for_page(&fault.to_string()));
            let headline = verdict.headline();
            let mut failures = verdict.outcome.unwrap_or_default();
            for failure in &mut failures {
                failure.diff = for_page(&failure.diff);
            }
            Some(TestResult {
                name,
                title,
                points,
                score,
                hint,
                seed: verdict.seed.and_then(|it| it.try_into().ok()),
                error,
                failures,
                headline,
            })
        };
        let results = gather(&*self.host, &[path.into()])?
            .into_iter()
            .filter_map(run)
            .collect();
        Ok(Reply::Tests {
            results,
            hidden_tests,
            hidden_points,
        })
    }
}
