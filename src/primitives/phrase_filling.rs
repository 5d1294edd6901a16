//! Fills the blanks of a verb's phrase in every possible way: the inner loop of the parser and of
//! `actions`.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Array, Dynamic, Map};
use rustc_hash::FxHashMap;

use super::verbs::phrases;
use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::report::Outcome;
use crate::world::{ObjectId, Symbol, Text, Value};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "sends_for(phrase, player, candidates)",
        "One `#{ receiver, message, args, nouns }` for each way to fill the blanks. A parameter \
         with none is the player.",
        sends_for,
    ),
    primitive(
        "unopposed_sends(player, things, words, question)",
        "The sends of the listed verbs, each with its phrase's `words`, but for those whose \
         receiver answers `question` + MESSAGE.",
        |me, args| me.events().weighing(|| unopposed_sends(me, args)),
    ),
];

/// What may fill each blank, by its name.
type Candidates<'a> = BTreeMap<&'a str, Rc<[Operand]>>;

/// One way to fill the blanks.
struct Filling<'a> {
    candidates: &'a Candidates<'a>,
    choices: &'a [usize],
    params: &'a [Text],
    player: &'a Operand,
}

impl Filling<'_> {
    fn nouns(&self) -> impl Iterator<Item = (&str, &Operand)> {
        self.candidates
            .iter()
            .zip(self.choices)
            .map(|((&name, all), &choice)| (name, &all[choice]))
    }

    fn noun(&self, wanted: &str) -> Operand {
        self.nouns()
            .find(|(name, noun)| *name == wanted && !noun.is_nothing())
            .map_or(self.player, |it| it.1)
            .clone()
    }

    fn args(&self) -> Vec<Operand> {
        self.params.iter().map(|param| self.noun(param)).collect()
    }

    fn describe(&self, message: Dynamic) -> Map {
        let nouns: Map = self
            .nouns()
            .map(|(name, noun)| (name.into(), noun.clone().into_dynamic()))
            .collect();
        let args = self.args().into_iter().map(Operand::into_dynamic).collect();
        let fields = [
            ("receiver", self.noun("this").into_dynamic()),
            ("message", message),
            ("args", args),
            ("nouns", nouns.into()),
        ];
        Map::from(fields.map(|(name, value)| (name.into(), value)))
    }
}

/// The last blank changes fastest.
fn each_filling(
    me: &Context,
    (candidates, params, player): (&Candidates, &[Text], &Operand),
    mut visit: impl FnMut(Filling) -> Outcome<()>,
) -> Outcome<()> {
    let counts: Vec<_> = candidates.values().map(|all| all.len()).collect();
    let mut choices = vec![0; counts.len()];
    while !counts.contains(&0) {
        me.budget().spend(10)?;
        visit(Filling {
            candidates,
            choices: &choices,
            params,
            player,
        })?;
        let Some(at) = (0..counts.len()).rfind(|&at| choices[at] + 1 < counts[at]) else {
            break;
        };
        choices[at] += 1;
        choices[at + 1..].fill(0);
    }
    Ok(())
}

fn lists_in(map: &Map) -> Candidates<'_> {
    map.iter()
        .map(|(name, list)| (name.as_str(), Operand::copy_of(list).into_items().collect()))
        .collect()
}

fn sends_for(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let (mut phrase, candidates): (Map, Map) = (
        args.get(0, "a phrase from `verbs()`")?,
        args.get(2, "a map of lists")?,
    );
    let mut field = |name| {
        phrase
            .remove(name)
            .ok_or_else(|| args.wrong(0, "a phrase from `verbs()`"))
    };
    let message = field("message")?;
    let params = Operand::from(field("params")?);
    let everyday = phrase.remove_entry("is_everyday");
    let params: Vec<Text> = params
        .into_items()
        .map(|param| me.store().text_of(&param.as_dynamic()).into())
        .collect();
    let mut sends = Array::new();
    each_filling(
        me,
        (&lists_in(&candidates), &params, &args.values[1]),
        |filling| {
            let mut send = filling.describe(message.clone());
            send.extend(everyday.clone());
            sends.push(send.into());
            Ok(())
        },
    )?;
    Ok(sends.into())
}

/// A guest's phrase that could be filled in more ways is not offered, though it can be typed.
const MOST_FILLINGS_OF_A_GUESTS: usize = 100;

/// Whether the answer to `question` is anything but `()`.
fn has_reason(
    me: &Context,
    receiver: ObjectId,
    question: Symbol,
    args: &[Operand],
) -> Outcome<bool> {
    let args = args
        .iter()
        .map(Operand::to_value)
        .collect::<Outcome<Vec<_>>>()?;
    let to_data = |reason: Operand| Ok(Value::Bool(!reason.is_nothing()));
    Ok(me.ask_reusing(receiver, question, &args, to_data)?.answer == Value::Bool(true))
}

/// A blank whose kind is a key of `words` takes those. Any other takes the things of that class.
fn unopposed_sends(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let player = args.object(0)?;
    let things = args.list(1)?;
    let (words, question): (Map, Text) = (args.get(2, "a map of lists")?, args.text(3)?);
    let things: Vec<_> = things.iter().filter_map(crate::eval::as_object).collect();
    let phrases = phrases(me);
    let mut by_kind: FxHashMap<_, _> = lists_in(&words).into_iter().collect();
    let mut sends = Array::new();
    for phrase in phrases
        .iter()
        .filter(|it| it.is_listed && (it.is_on_noun || me.world().is_a(player, it.class)))
    {
        let mut candidates = Candidates::new();
        for (name, kind) in &phrase.blanks {
            let instances = || {
                let world = me.world();
                let class = args.class_called(kind, 1);
                things
                    .iter()
                    .filter(|&&thing| class.is_some_and(|class| world.is_a(thing, class)))
                    .map(|&thing| thing.into())
                    .collect()
            };
            candidates.insert(name, by_kind.entry(kind).or_insert_with(instances).clone());
        }
        let fillings = candidates
            .values()
            .fold(1usize, |count, all| count.saturating_mul(all.len()));
        if fillings == 0 || (phrase.class.guest().is_some() && fillings > MOST_FILLINGS_OF_A_GUESTS)
        {
            continue;
        }
        let spelling = format!("{question}{}", phrase.message);
        let question = Symbol::existing(&spelling);
        each_filling(
            me,
            (&candidates, &phrase.params, &player.into()),
            |filling| {
                let receiver = filling.noun("this").as_object().unwrap_or(player);
                let class = me.world().class_of(receiver)?;
                let can_object = question.is_some_and(|question| me.understands(class, question));
                let is_opposed = || {
                    let args = filling.args();
                    match question.filter(|_| me.may_reuse()) {
                        Some(question) => has_reason(me, receiver, question, &args),
                        None => Ok(!me.ask(receiver, &spelling, &mut { args })?.is_nothing()),
                    }
                };
                if !can_object || !is_opposed()? {
                    let mut send = filling.describe(phrase.message.text().into());
                    send.insert("words".into(), phrase.words.clone().into());
                    sends.push(send.into());
                }
                Ok(())
            },
        )?;
    }
    Ok(sends.into())
}
