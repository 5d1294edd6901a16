//! Lines that go to the world and not to the prompt: a player's commands, and the answers to
//! questions.

use super::guests::{invite_and_tell, submission_of};
use super::{Session, Setup, words};
use crate::eval::{Context, Operand};
use crate::library;
use crate::load::Loader;
use crate::report::{Event, Fault, Outcome, is_marked_up, shielded};
use crate::world::{Difference, ObjectId, Role, Seat};

/// A player's words stay text in a story that has Markdown.
fn as_words(me: &Context, line: &str) -> String {
    if me.program().has_markdown() && is_marked_up(line) {
        shielded(line)
    } else {
        line.into()
    }
}

/// Sends a line to whoever asked the open question. With none, the question is declined.
pub fn deliver_answer(me: &Context, line: Option<&str>) -> Outcome<Operand> {
    let line = line.map(|line| as_words(me, line));
    let line = line.as_deref();
    let question = me
        .world()
        .question()
        .cloned()
        .ok_or_else(|| Fault::new("nothing waits for an answer"))?;
    me.world_mut().set_question(None);
    let mut args: Vec<_> = question
        .args
        .iter()
        .map(Operand::from)
        .chain([line.into()])
        .collect();
    me.ask_as(question.asker, question.target, question.message, &mut args)
}

impl Session {
    /// The character being played, while the prompt is in play.
    pub fn player(&self) -> Option<ObjectId> {
        self.machine.world().role(Role::Player)
    }

    pub fn has_question(&self) -> bool {
        self.machine.world().question().is_some()
    }

    /// What to show before the next line is typed.
    pub fn prompt(&self) -> String {
        if let Some(mode) = &self.mode {
            return mode.prompt().into();
        }
        let asked = self
            .machine
            .world()
            .question()
            .map(|question| question.prompt.clone());
        asked
            .or_else(|| self.ask_in_play(library::prompt_in_play))
            .unwrap_or_else(|| "> ".into())
    }

    /// The colon command that a line of play stands for, such as `:undo` for `undo`.
    pub fn colon_line_in_play(&self, line: &str) -> Option<String> {
        self.ask_in_play(|me| {
            library::colon_line_for(me, crate::syntax::plain_punctuation(line).trim())
        })
    }

    fn ask_in_play(
        &self,
        question: impl FnOnce(&Context) -> Outcome<Option<String>>,
    ) -> Option<String> {
        self.player()?;
        self.machine.peek(question).ok()?
    }

    /// Starts play as `character`, or else as the world's own `play_game` chooses.
    ///
    /// It types the lines that a user would, so that a recording or a replay starts the same way.
    pub(super) fn begin_play(&mut self, character: Option<&str>) -> Outcome<()> {
        let cast = |session: &Self, name| {
            words::object_called(name, &session.machine.outside(), &session.variables)
        };
        let needs_scene = character.is_none_or(|name| cast(self, name).is_err());
        if self.player().is_none() && needs_scene {
            self.execute(if character.is_some() {
                library::SET_SCENE_LINE
            } else {
                library::PLAY_GAME_LINE
            })?;
        }
        if let Some(character) = character.map(|name| cast(self, name)).transpose()? {
            let line = library::line_to_play_as(&self.machine.world().name_for_host(character));
            self.run("play", |me| {
                me.world_mut().set_role(Role::Player, None);
                Ok(())
            })?;
            self.execute(&line)?;
        }
        self.forget_history();
        Ok(())
    }

    /// Loads the same files again, even if the world came from a save.
    pub(super) fn restart(&mut self) -> Outcome<()> {
        let played = self
            .player()
            .map(|player| self.machine.world().name_for_host(player));
        let program = self.machine.program();
        let loaded: Vec<_> = program.loads().cloned().collect();
        let left_out = program.guests.values().filter(|it| it.left_out.is_some());
        let guests = program.present_guests().chain(left_out);
        let guests: Vec<_> = guests
            .filter_map(|it| submission_of(self.host(), it).ok())
            .collect();
        let bare = Setup {
            worlds: Vec::new(),
            overlays: Vec::new(),
            guests: Vec::new(),
            ..self.setup.clone()
        };
        let mut fresh = Self::blank(bare, self.console.clone());
        let typed = self.console.borrow().typed.len();
        let outcome = fresh.open().and_then(|()| {
            for origin in &loaded {
                if !fresh.machine.program().is_loaded(origin) {
                    fresh.run("restart", |me| {
                        Loader::new(me, &self.setup.folder).load(origin)
                    })?;
                }
            }
            fresh.run("restart", |me| {
                invite_and_tell(me, &self.setup.folder, &guests)
            })?;
            played.map_or(Ok(()), |name| fresh.begin_play_as_before(&name))
        });
        // A replay needs only `:restart` itself.
        self.console.borrow_mut().typed.truncate(typed);
        self.console.borrow_mut().steps.retain(|&at| at < typed);
        outcome.map_err(|fault| fault.note("the old world is left as it was"))?;
        self.replace_world("restart", fresh.machine, fresh.variables);
        Ok(())
    }

    fn begin_play_as_before(&mut self, name: &str) -> Outcome<()> {
        self.begin_play(None)?;
        let world = self.machine.world();
        let is_another = world
            .find(name)
            .is_some_and(|before| Some(before) != world.role(Role::Player));
        drop(world);
        if is_another {
            self.begin_play(Some(name))
        } else {
            Ok(())
        }
    }

    pub(super) fn obey(&mut self, player: ObjectId, line: &str) -> Outcome<Operand> {
        let line = crate::syntax::plain_punctuation(line);
        let steps = self.history.steps_ever();
        let outcome = self.run(&line, |me| {
            library::obey(me, player, &as_words(me, line.trim()))
        });
        if self.history.steps_ever() > steps && self.has_only_reported() {
            self.history.mark_latest_as_report();
        }
        outcome
    }

    /// Whether the latest command changed nothing but what the parser keeps, as `score` does.
    fn has_only_reported(&self) -> bool {
        let world = self.machine.world();
        let is_inner = |object| {
            let class = world.class_ever(object);
            class.is_some_and(|it| world.class(it).is_ok_and(|it| it.is_inner))
        };
        let is_bookkeeping = |difference: &Difference| match *difference {
            Difference::Made(object) | Difference::Destroyed(object) => is_inner(object),
            // A person's `player` is made at their first command.
            Difference::Slot { object, slot, .. } => is_inner(object) || slot.text() == "_player",
            _ => false,
        };
        !self.has_question()
            && self.player().is_some()
            && self.latest_differences().iter().all(is_bookkeeping)
    }

    /// Runs a line from the seat of `person`, who gets one if they have none.
    pub(super) fn play_as(&mut self, person: ObjectId, line: &str) -> Outcome<Operand> {
        self.play_at_seat(person, line, |me| {
            let world = me.world();
            let (Seat::Of(_), Some(question)) = (world.acting_seat(), world.question()) else {
                return Ok(());
            };
            me.events().tell(Event::Narration {
                text: question.prompt.clone(),
                runs: Vec::new(),
                place: None,
                speaker: None,
                hearer: Some(me.store().mention(person)),
            })
        })
    }

    /// `finish` runs after the line, from the same seat.
    pub(super) fn play_at_seat(
        &mut self,
        person: ObjectId,
        line: &str,
        finish: impl FnOnce(&Context) -> Outcome<()>,
    ) -> Outcome<Operand> {
        let machine = self.machine.clone();
        let line = crate::syntax::plain_punctuation(line);
        let label = format!(":as {} {line}", machine.world().name(person));
        let outcome = self.run(&label, |me| {
            if me.world().seat_of(person).is_none() {
                library::add_player(me, person)?;
            }
            let seat = me.world().seat_of(person).unwrap_or_default();
            me.world_mut().set_acting_seat(seat);
            let answer = if me.world().question().is_some() {
                deliver_answer(me, Some(&line))
            } else {
                library::obey(me, person, &as_words(me, line.trim()))
            }?;
            finish(me)?;
            Ok(answer)
        });
        machine.outside().world_mut().set_acting_seat(Seat::Main);
        outcome
    }

    /// If the answer fails, the question stays open.
    pub(super) fn answer_question(&mut self, line: Option<&str>) -> Outcome<Operand> {
        self.run(line.unwrap_or("(no answer)"), |me| deliver_answer(me, line))
            .map_err(Fault::for_player)
    }

    /// Discards the open question when even declining to answer it fails, so that the user is
    /// not stuck.
    pub(super) fn drop_question(&mut self) {
        drop(self.run("(no answer)", |me| {
            me.world_mut().set_question(None);
            Ok(())
        }));
    }
}
