//! Plays steps again with the narration on, to tell them and to write them as a transcript.

use std::fmt;

use serde_json::Value as Json;

use super::detours::Detour;
use super::target::{Breadth, moves_in};
use super::{SearchStep, SearchTarget};
use crate::eval::{Context, Notation, Operand, OutputLevel};
use crate::report::Outcome;
use crate::session::{Session, deliver_answer};
use crate::world::{Distribution, Value};

/// Hands over the narration since it was last called.
pub type Heard<'a> = &'a dyn Fn() -> Vec<String>;

/// What one throw showed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Face {
    /// Counted from 0.
    pub outcome: u64,
    /// As `:dice` takes it.
    number: i64,
    is_chance: bool,
}

impl Face {
    pub fn all(throws: &[(Distribution, u64)]) -> Vec<Self> {
        let face = |&(distribution, outcome): &(Distribution, u64)| Self {
            outcome,
            number: distribution.face(outcome),
            is_chance: matches!(distribution, Distribution::Chance(_)),
        };
        throws.iter().map(face).collect()
    }

    fn to_json(self) -> Json {
        if self.is_chance {
            Json::from(self.number == 1)
        } else {
            Json::from(self.number)
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_chance, self.number) {
            (true, 1) => f.write_str("yes"),
            (true, _) => f.write_str("no"),
            (false, number) => number.fmt(f),
        }
    }
}

/// One step as it happened.
#[derive(Clone)]
pub struct NarratedStep {
    pub title: String,
    /// The faces, with spaces between.
    pub dice: String,
    pub narration: Vec<String>,
    pub json: Json,
    /// What to type to make it happen.
    lines: Vec<String>,
}

/// Rhai source for simple data. JSON and Rhai agree on it, short of control characters.
pub(super) fn literal(value: &Value) -> Option<String> {
    match value {
        Value::List(items) => Some(format!(
            "[{}]",
            items
                .iter()
                .map(literal)
                .collect::<Option<Vec<_>>>()?
                .join(", ")
        )),
        Value::Text(text) => {
            (!text.contains(char::is_control)).then(|| Json::from(text.as_str()).to_string())
        }
        Value::Int(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

impl SearchTarget {
    /// What a player would type for a move in the world as it is. A puzzle's moves have no words.
    pub(super) fn command_for(&self, me: &Context, chosen: &Value) -> Outcome<Option<String>> {
        let is_answer = me.world().question().is_some();
        match (chosen, self.adventure) {
            (Value::Text(answer), _) if is_answer => Ok(Some(answer.to_string())),
            (_, Some(adventure)) => adventure.command_for(me, chosen).map(Some),
            (_, None) => Ok(None),
        }
    }

    /// Makes a step. Answers its move, and the command for it.
    pub(super) fn take(&self, me: &Context, step: &SearchStep) -> Outcome<(Value, Option<String>)> {
        me.budget().renew();
        let (chosen, command) = me.events().hushed(OutputLevel::Silent, || {
            let mut chosen = None;
            for breadth in [Breadth::Sensible, Breadth::WithGuesses] {
                if chosen.is_none() {
                    let groups = self.move_groups(me, breadth)?;
                    chosen = moves_in(&groups).nth(step.choice).cloned();
                }
            }
            let chosen = chosen.unwrap_or_default();
            let command = self.command_for(me, &chosen)?;
            Outcome::Ok((chosen, command))
        })?;
        me.world_mut()
            .force_dice(step.dice.iter().map(|face| face.number).collect());
        let is_answer = me.world().question().is_some();
        // The last step towards an error fails, and that error is told apart.
        drop(match &command {
            Some(answer) if is_answer => deliver_answer(me, Some(answer)),
            _ => self.puzzle.perform(me, &chosen),
        });
        Ok((chosen, command))
    }

    fn narrate(
        &self,
        session: &Session,
        me: &Context,
        step: &SearchStep,
        heard: Heard,
    ) -> Outcome<NarratedStep> {
        heard();
        let (chosen, command) = self.take(me, step)?;
        let shown = command
            .clone()
            .map_or_else(|| Operand::from(&chosen), Operand::from);
        let value = session.to_json(&shown)?;
        let narration = heard();
        let dice: Vec<_> = step.dice.iter().map(Face::to_string).collect();
        let dice = dice.join(" ");
        let faces: Json = step.dice.iter().map(|face| face.to_json()).collect();
        let command = command.unwrap_or_else(|| {
            let puzzle = self.expression(session);
            let argument =
                literal(&chosen).unwrap_or_else(|| format!("{puzzle}.moves()[{}]", step.choice));
            format!("{puzzle}.perform({argument});")
        });
        let forcing = (!dice.is_empty()).then(|| format!(":dice {dice}"));
        Ok(NarratedStep {
            json: serde_json::json!({ "move": value, "dice": faces, "output": narration }),
            title: session.store().show(&shown.as_dynamic(), Notation::Words),
            dice,
            narration,
            lines: forcing.into_iter().chain([command]).collect(),
        })
    }

    /// Leaves the world as it was.
    pub(super) fn tell(
        &self,
        session: &Session,
        steps: &[SearchStep],
        heard: Heard,
    ) -> Outcome<Vec<NarratedStep>> {
        session.preview(|me| {
            steps
                .iter()
                .map(|step| self.narrate(session, me, step, heard))
                .collect()
        })
    }

    /// The step with which each detour leaves the win. They must be in the win's order.
    pub(super) fn tell_detours<'a>(
        &self,
        session: &Session,
        win: &[SearchStep],
        detours: impl Iterator<Item = &'a Detour>,
        heard: Heard,
    ) -> Outcome<Vec<NarratedStep>> {
        session.preview(|me| {
            let mut taken = 0;
            let mut told = Vec::new();
            for detour in detours {
                for step in &win[taken..detour.after] {
                    self.take(me, step)?;
                }
                taken = detour.after;
                let savepoint = me.world_mut().begin();
                let narrated = self.narrate(session, me, &detour.step, heard);
                me.world_mut().roll_back(savepoint);
                // A detour that ends the game silences the narration, and no rollback undoes that.
                me.events().set_ended(Default::default(), false);
                told.push(narrated?);
            }
            Ok(told)
        })
    }

    /// What the game says to a line of the walkthrough.
    pub(super) fn reply_to_line(
        &self,
        session: &Session,
        line: usize,
        heard: Heard,
    ) -> Vec<String> {
        if let Some(walkthrough) = &self.walkthrough {
            drop(session.preview(|me| walkthrough.type_up_to(me, self, line, &|| drop(heard()))));
        }
        heard()
    }

    /// The lines that play a win from the start, and show that it is one.
    pub fn script(&self, session: &Session, scenes: &[NarratedStep]) -> Vec<String> {
        let check = self
            .adventure
            .is_none()
            .then(|| format!("{}.is_won()", self.expression(session)));
        session
            .typed_lines()
            .into_iter()
            .chain(scenes.iter().flat_map(|scene| scene.lines.clone()))
            .chain(check)
            .collect()
    }
}
