//! Verbs: which messages a player may type, and in what words. The parser that uses them is a script.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::program::Verb;
use crate::report::{Fault, Outcome};
use crate::syntax::Function;
use crate::world::{Symbol, Text};

pub const DECLARATIONS: &[Primitive] = &[primitive(
    "verb(method, phrases, options?)",
    "Lets a player send \"CLASS.MESSAGE\". In a phrase, `{name}` or `{name:kind}` stands for that parameter, and `{this}` for the receiver.",
    declare,
)];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "verbs(first_word?)",
        "Every phrase of every verb, or those that can start with this word, as maps.",
        |me, args| {
            let wanted = args.given(0).map(|_| args.text(0)).transpose()?;
            Ok(phrases_where(me, |phrase| {
                phrase.first_word.is_none() || wanted.is_none() || phrase.first_word == wanted
            }))
        },
    ),
    primitive(
        "listed_verbs()",
        "The first phrase of each verb that was not declared with `listed: false`.",
        |me, _| Ok(phrases_where(me, |phrase| phrase.is_listed)),
    ),
];

pub(super) struct Phrase {
    pub class: Symbol,
    pub message: Symbol,
    pub params: Vec<Text>,
    /// Each a text, or a blank as `#{ name, kind }`.
    pub words: Array,
    /// The name and the kind of each.
    pub blanks: Vec<(Text, Text)>,
    /// Unless that is a blank to fill.
    first_word: Option<Text>,
    /// Only a verb's first phrase can be.
    pub is_listed: bool,
    pub is_on_noun: bool,
    description: Dynamic,
}

/// The name and the kind in `{name:kind}`. The kind of `{name}` is its name.
fn blank(word: &str) -> Option<(&str, &str)> {
    let inside = word.strip_prefix('{')?.strip_suffix('}')?;
    Some(inside.split_once(':').unwrap_or((inside, inside)))
}

fn fits(method: &Function, phrases: &[Text]) -> bool {
    let mut blanks = phrases.iter().flat_map(|phrase| phrase.split_whitespace().filter_map(blank));
    blanks.all(|(name, _)| name == "this" || method.params.iter().any(|param| param == name))
}

fn declare(me: &Context, args: &mut Args) -> Outcome<Operand> {
    me.confinement.forbid("declare a verb")?;
    let (class, message) = args.method_name(0)?;
    let listed = if args.is::<Text>(1) { vec![args.text(1)?.into()] } else { args.list(1)? };
    let phrases = listed
        .into_iter()
        .map(|it| it.try_cast::<Text>().filter(|phrase| !phrase.trim().is_empty()))
        .collect::<Option<Vec<_>>>();
    let phrases = phrases
        .filter(|it| !it.is_empty())
        .ok_or_else(|| Fault::new("a verb needs a phrase, or a list of them, such as \"ring {this}\""))?;
    let mut options = args.given(2).map_or(Ok(Map::new()), |_| args.get(2, "a map"))?;
    let is_listed = options.remove("listed").map_or(Ok(true), |it| it.as_bool()).ok().filter(|_| options.is_empty());
    let is_listed = is_listed.ok_or_else(|| args.wrong(2, "`#{ listed: false }`, the only option"))?;
    let location = args.caller();
    // A built-in world may give words to a class that the user is yet to write.
    if !location.source.is_built_in() {
        let methods = me.methods_named(class, message)?;
        if !methods.iter().any(|method| fits(method, &phrases)) {
            return Err(Fault::new(format!(
                "each `{{blank}}` in a phrase must be `{{this}}` or a parameter of `{}`",
                methods[0].signature()
            )));
        }
    }
    me.edit_program(|program| program.verbs.push_back(Rc::new(Verb { class, message, phrases, is_listed, location })));
    Ok(Operand::NOTHING)
}

pub(super) fn phrases(me: &Context) -> Rc<Vec<Phrase>> {
    me.dispatch.derived(me, || list_phrases(me))
}

fn phrases_where(me: &Context, is_wanted: impl Fn(&Phrase) -> bool) -> Operand {
    phrases(me).iter().filter(|phrase| is_wanted(phrase)).map(|phrase| phrase.description.clone()).collect()
}

fn list_phrases(me: &Context) -> Vec<Phrase> {
    let mut all = Vec::new();
    for verb in &me.program().verbs {
        let methods = me.program().methods_along(me.world().lineage(verb.class), verb.message);
        let Some(method) = methods.iter().find(|method| fits(method, &verb.phrases)) else { continue };
        for (index, phrase) in verb.phrases.iter().enumerate() {
            let words = words_of(me, phrase, verb.class);
            let first_word = words.first().and_then(|word| word.clone().try_cast());
            let blanks = phrase.split_whitespace().filter_map(|word| typed_blank(me, word, verb.class)).collect();
            let (params, is_on_noun) = (method.params.to_vec(), phrase.contains("{this"));
            let fields = [
                ("class", verb.class.as_str().into()),
                ("message", verb.message.as_str().into()),
                ("params", method.params.iter().cloned().collect()),
                ("words", words.clone().into()),
                ("is_from_library", verb.location.source.is_library().into()),
                ("is_listed", verb.is_listed.into()),
                ("is_on_noun", is_on_noun.into()),
            ];
            let description = Map::from(fields.map(|(name, value)| (name.into(), value))).into();
            let (class, message, is_listed) = (verb.class, verb.message, index == 0 && verb.is_listed);
            all.push(Phrase { class, message, params, words, blanks, first_word, is_listed, is_on_noun, description });
        }
    }
    all
}

/// As `blank`, but a kind that names no class is `object`.
fn typed_blank(me: &Context, word: &str, class: Symbol) -> Option<(Text, Text)> {
    let (name, kind) = blank(word)?;
    let kind = if kind == "this" { class.as_str() } else { kind };
    let is_known = matches!(kind, "way" | "text" | "topic") || me.world().class(Symbol::new(kind)).is_ok();
    Some((name.into(), if is_known { kind } else { "object" }.into()))
}

fn words_of(me: &Context, phrase: &str, class: Symbol) -> Array {
    let words = phrase.split_whitespace().flat_map(|word| match typed_blank(me, word, class) {
        Some((name, kind)) => vec![Map::from([("name".into(), name.into()), ("kind".into(), kind.into())]).into()],
        None => word.to_lowercase().split(['-', '_']).map(Into::into).collect(),
    });
    words.collect()
}
