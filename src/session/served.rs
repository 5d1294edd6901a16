//! What the members of a served world do to it. Each leaves its steps in the history, for the
//! server to store or to take back.

use std::path::Path;

use super::play::deliver_answer;
use super::reload_audit::load_files;
use super::request::Answer;
use super::variables::Variables;
use super::{Session, words};
use crate::analysis::Advice;
use crate::eval::{Context, Notation, Operand, OutputLevel};
use crate::library;
use crate::load::{Loader, Submission, dismiss};
use crate::primitives::{return_to_clock, tick};
use crate::report::{Fault, Guest, Origin, Outcome};
use crate::syntax::{LineKind, ends_in_semicolon};
use crate::world::{ObjectId, Role, Seat};

/// What a script answered.
pub struct ScriptAnswer {
    pub value: Operand,
    /// As the prompt would show it.
    pub text: Option<String>,
}

/// What became of a guest's files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GuestLoading {
    /// Its objects were made anew.
    Afresh,
    /// They kept their state.
    Live,
    Unchanged,
}

fn from_seat<T>(me: &Context, person: ObjectId, work: impl FnOnce() -> T) -> T {
    me.world_mut().set_acting_seat(Seat::Of(person));
    let outcome = work();
    me.world_mut().set_acting_seat(Seat::Main);
    outcome
}

/// Where the world's own player stands once play has begun.
fn players_start(me: &Context) -> Option<ObjectId> {
    let begin = || {
        if me.world().role(Role::Player).is_none() {
            library::play_game(me)?;
        }
        let world = me.world();
        let player = world.role(Role::Player);
        Ok(player.and_then(|it| world.surroundings(it).skip(1).last()))
    };
    let quietly = || me.events().hushed(OutputLevel::Silent, begin);
    let program = me.program();
    let place = me.run_and_roll_back(quietly).ok().flatten();
    me.set_program(program);
    place
}

/// Lets the asker pack up, as it would at the end of input.
fn decline_question(me: &Context) -> Outcome<()> {
    if me.world().question().is_some() {
        drop(me.isolate(|| deliver_answer(me, None))?);
        me.world_mut().set_question(None);
    }
    Ok(())
}

impl Session {
    /// Readies the world for its members. Whoever was played at the prompt is one no more.
    pub fn open_reception(&mut self) -> Outcome<()> {
        self.run("serve", |me| {
            Loader::new(me, Path::new("")).load(&library::served_script())?;
            let entrance = players_start(me);
            let mut world = me.world_mut();
            world.set_role(Role::Player, None);
            world.set_role(Role::Listener, None);
            world.set_question(None);
            drop(world);
            library::open_reception(me, entrance)
        })
    }

    /// Brings in the edits to the host's files. Answers their names, if there were any.
    pub fn reload_edits(&mut self) -> Outcome<Option<String>> {
        self.reload()
    }

    pub fn is_seated(&self, person: ObjectId) -> bool {
        self.machine.world().seat_of(person).is_some()
    }

    /// Brings a member's character into the world. With none, one is made.
    pub fn admit(&mut self, name: &str, character: Option<ObjectId>) -> Outcome<ObjectId> {
        self.run("join", |me| {
            let living = character.filter(|&it| me.world().is_alive(it));
            let person = living.map_or_else(|| library::make_newcomer(me, name), Ok)?;
            from_seat(me, person, || library::admit_member(me, name, person))?;
            Ok(person)
        })
    }

    pub fn see_out(&mut self, name: &str, person: ObjectId) -> Outcome<()> {
        self.run("leave", |me| {
            from_seat(me, person, || decline_question(me))?;
            library::see_member_out(me, name, person)
        })
    }

    /// For a member who has been seen out.
    pub fn forget_character(&mut self, name: &str, person: ObjectId) -> Outcome<()> {
        self.run("remove", |me| library::forget_member(me, name, person))
    }

    /// A line of play, or the answer to the person's question.
    pub fn play_from_seat(&mut self, person: ObjectId, line: &str) -> Outcome<()> {
        let outcome = self.play_at_seat(person, line, |_| Ok(()));
        // Nobody can undo their way out of a question whose every answer fails.
        if outcome.is_err() && self.question_of(person).is_some() {
            self.run("(no answer)", |me| {
                from_seat(me, person, || decline_question(me))
            })?;
        }
        outcome.map(drop)
    }

    pub fn question_of(&self, person: ObjectId) -> Option<String> {
        let world = self.machine.world();
        Some(world.question_at(Seat::Of(person))?.prompt.clone())
    }

    /// As `preview`, with `person` as the current player.
    pub fn preview_from_seat<T>(
        &self,
        person: ObjectId,
        work: impl FnOnce(&Context) -> Outcome<T>,
    ) -> Outcome<T> {
        self.preview(|me| from_seat(me, person, || work(me)))
    }

    pub fn tick_for_all(&mut self) -> Outcome<()> {
        self.run("tick", |me| {
            tick(me, 1)?;
            library::catch_up_after_tick(me)
        })
    }

    pub fn script_as_host(&mut self, line: &str) -> Outcome<ScriptAnswer> {
        let answer = self.evaluate(line)?;
        Ok(self.script_answer(answer))
    }

    fn script_answer(&self, answer: Answer) -> ScriptAnswer {
        ScriptAnswer {
            text: self.show(&answer),
            value: answer.value,
        }
    }

    /// Runs words or Rhai with the rights of the guest `name`, whose files are or will be at `root`.
    /// Its variables last only for the line, so that all it keeps is within its share.
    pub fn script_as_guest(
        &mut self,
        name: &str,
        root: &Path,
        line: &str,
    ) -> Outcome<ScriptAnswer> {
        let is_words = LineKind::of(line) == LineKind::Words;
        let value = self.run(line, |me| {
            let guest = Loader::new(me, root).register_guest(name, root)?;
            let mut variables = Variables::default();
            let value = me.at_prompt_of(guest, |me| {
                if is_words {
                    words::evaluate(line, me, &mut variables)
                } else {
                    variables.run(me, line, root, &Advice::default())
                }
            })?;
            if value.is_nothing() && variables.iter().next().is_some() {
                me.events().note(
                    "in a shared world a variable lasts only for its line; keep what should last \
                     in a slot",
                );
            }
            Ok(value)
        })?;
        let notation = match is_words {
            true => Some(Notation::Words),
            false => Some(Notation::Rhai).filter(|_| !ends_in_semicolon(line)),
        };
        Ok(self.script_answer(Answer { value, notation }))
    }

    /// Makes the scripts at `root` the guest's code. If they fail, its old code keeps running.
    pub fn load_guest(&mut self, name: &str, root: &Path, afresh: bool) -> Outcome<GuestLoading> {
        let setup = self.setup.clone();
        let submission = Submission {
            name: name.into(),
            ..Submission::of_all(self.host(), &[root.into()])?
        };
        self.run("files", |me| {
            let mut loader = Loader::new(me, Path::new(""));
            let live = (!afresh).then(|| edits_of(me, name, root)).flatten();
            let Some((guest, edited)) = live else {
                loader.invite(&submission)??;
                return Ok(GuestLoading::Afresh);
            };
            let before = me.program();
            me.guests().close_account(guest);
            loader
                .update_guest(guest, &submission, || load_files(me, &setup, &edited))
                .map_err(|fault| fault.blaming(guest))?;
            return_to_clock(me, guest)?;
            let has_more_files = me.program().units().count() > before.units().count();
            Ok(if edited.is_empty() && !has_more_files {
                GuestLoading::Unchanged
            } else {
                GuestLoading::Live
            })
        })
    }

    pub fn dismiss_guest(&mut self, name: &str) -> Outcome<()> {
        let guest = self.machine.program().guest_called(name).map(|it| it.guest);
        let guest = guest.ok_or_else(|| Fault::new(format!("{name} has no files in the world")))?;
        self.run("dismiss", |me| dismiss(me, guest))
    }

    /// A save in which nobody is played, so that it opens at a prompt like any other.
    pub fn save_without_players(&self) -> Outcome<String> {
        let (_, changes) = self.machine.transact(|me| {
            let players = Vec::from_iter(me.world().seated_players());
            for person in players {
                me.world_mut().unseat(person);
            }
            Ok(())
        });
        let text = self.save_text();
        self.machine.apply(changes);
        text
    }
}

/// The guest, and those of its files that have been edited. Nothing if it cannot be reloaded: it is
/// not here, or a file of its has gone or was left out.
fn edits_of(me: &Context, name: &str, root: &Path) -> Option<(Guest, Vec<Origin>)> {
    let program = me.program();
    let record = program.guest_called(name)?;
    if record.left_out.is_some() || record.root != root {
        return None;
    }
    let mut edited = Vec::new();
    for source in program.units_of(record.guest).map(|unit| unit.source()) {
        let Origin::File(path) = &source.origin else {
            continue;
        };
        let text = me.surroundings().host().read_text(path).ok()?;
        if text != source.text {
            if source.text.is_empty() {
                return None;
            }
            edited.push(source.origin.clone());
        }
    }
    Some((record.guest, edited))
}
