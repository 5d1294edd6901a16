//! Plays steps again with the narration on, to tell them and to write them as a transcript.

use std::fmt;

use serde_json::Value as Json;

use super::target::TargetKind;
use super::{SearchStep, SearchTarget};
use crate::eval::{Context, Notation, Operand, OutputLevel};
use crate::report::Outcome;
use crate::session::Session;
use crate::world::{Distribution, Text, Value};

/// What one throw showed, as `:dice` takes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Face {
    Chance(bool),
    Number(i64),
}

impl Face {
    pub fn all(throws: &[(Distribution, u64)]) -> Vec<Self> {
        let face = |&(distribution, outcome): &(Distribution, u64)| {
            if matches!(distribution, Distribution::Chance(_)) {
                Self::Chance(outcome == 1)
            } else {
                Self::Number(distribution.face(outcome))
            }
        };
        throws.iter().map(face).collect()
    }

    fn number(self) -> i64 {
        match self {
            Self::Chance(happened) => happened.into(),
            Self::Number(number) => number,
        }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance(happened) => f.write_str(if *happened { "yes" } else { "no" }),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// One step as it happened.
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

/// What a player would type for an adventure's move.
pub(super) fn command_of(chosen: &Value) -> Option<Text> {
    if let Some(Value::Text(command)) = chosen.child(&Value::Text("command".into())) {
        Some(command.clone())
    } else {
        None
    }
}

impl SearchTarget {
    /// Makes a step, and answers its move.
    pub(super) fn take(&self, me: &Context, step: &SearchStep) -> Outcome<Value> {
        me.budget().renew();
        let moves = me
            .events()
            .hushed(OutputLevel::Silent, || self.puzzle.moves(me))?;
        let chosen = moves.get(step.choice).cloned().unwrap_or_default();
        me.world_mut()
            .force_dice(step.dice.iter().map(|face| face.number()).collect());
        // The last step towards an error fails, and that error is told apart.
        drop(self.puzzle.perform(me, &chosen));
        Ok(chosen)
    }

    /// Leaves the world as it was. `heard` hands over the narration since it was last called.
    pub fn tell(
        &self,
        session: &Session,
        steps: &[SearchStep],
        heard: &dyn Fn() -> Vec<String>,
    ) -> Outcome<Vec<NarratedStep>> {
        let store = session.store();
        let puzzle = self.expression(session);
        let scene = |me: &Context, step: &SearchStep| {
            heard();
            let chosen = self.take(me, step)?;
            let command = command_of(&chosen).filter(|_| self.kind == TargetKind::Adventure);
            let shown = command.map_or_else(|| Operand::from(&chosen), Operand::from);
            let title = store.show(&shown.as_dynamic(), Notation::Words);
            let argument =
                literal(&chosen).unwrap_or_else(|| format!("{puzzle}.moves()[{}]", step.choice));
            let value = session.to_json(&shown)?;
            let narration = heard();
            let dice = step
                .dice
                .iter()
                .map(Face::to_string)
                .collect::<Vec<_>>()
                .join(" ");
            let faces: Json = step
                .dice
                .iter()
                .map(|&face| {
                    if let Face::Chance(happened) = face {
                        Json::from(happened)
                    } else {
                        face.number().into()
                    }
                })
                .collect();
            let command = if self.kind == TargetKind::Adventure {
                title.clone()
            } else {
                format!("{puzzle}.perform({argument});")
            };
            let lines = (!dice.is_empty())
                .then(|| format!(":dice {dice}"))
                .into_iter()
                .chain([command])
                .collect();
            Ok(NarratedStep {
                json: serde_json::json!({ "move": value, "dice": faces, "output": narration }),
                title,
                dice,
                narration,
                lines,
            })
        };
        session.preview(|me| steps.iter().map(|step| scene(me, step)).collect())
    }

    /// The lines that play a win from the start, and show that it is one.
    pub fn script(&self, session: &Session, scenes: &[NarratedStep]) -> Vec<String> {
        let check = (self.kind == TargetKind::Puzzle)
            .then(|| format!("{}.is_won()", self.expression(session)));
        session
            .typed_lines()
            .into_iter()
            .chain(scenes.iter().flat_map(|scene| scene.lines.clone()))
            .chain(check)
            .collect()
    }
}
