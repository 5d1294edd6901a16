//! Verbs: which messages a player may type, and in what words. The parser that uses them is a
//! script.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use crate::eval::{Args, Context, GUEST_SHARE, Operand, Primitive, primitive};
use crate::kit::Template;
use crate::program::{ProseSetting, Verb, VerbListing, refusal, resolver};
use crate::report::{Fault, Guest, Outcome, Owner};
use crate::syntax::Function;
use crate::world::{Symbol, Text};

pub const DECLARATIONS: &[Primitive] = &[
    primitive(
        "verb(method, phrases, options?)",
        "Lets a player send \"CLASS.MESSAGE\". In a phrase, `{name}` or `{name:kind}` stands for \
         that parameter, and `{this}` for the receiver.",
        declare,
    ),
    primitive(
        "everyday_verb(name, phrases, answer?)",
        "Lets any player try a verb that has no method. It gives the stock `answer`, unless a \
         reply or a rule does better.",
        declare_everyday,
    ),
    primitive(
        "everyday_phrases(method, phrases)",
        "More words for a method, tried after every verb's.",
        |me, args| {
            add(
                me,
                args.method_name(0)?,
                phrases_in(args)?,
                VerbListing::Spare,
                args,
            )
        },
    )
    .for_library(),
];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "verbs(first_word?)",
        "Every phrase of every verb, or those that can start with this word, as maps.",
        |me, args| phrases_starting(me, args, |phrase| !phrase.is_spare),
    ),
    primitive(
        "everyday_verbs(first_word?)",
        "As `verbs`, for the everyday ones.",
        |me, args| phrases_starting(me, args, |phrase| phrase.is_spare),
    ),
    primitive(
        "phrases_for(message)",
        "The phrases of the verbs and everyday verbs that send this message.",
        |me, args| {
            let message = Symbol::existing(&args.text(0)?);
            Ok(phrases_where(me, |phrase| Some(phrase.message) == message))
        },
    )
    .for_library(),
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
    /// The phrase's first word, or `None` if the phrase starts with a blank.
    first_word: Option<Text>,
    /// Whether `help` and `actions` offer this phrase. Only a verb's first phrase is ever
    /// listed.
    pub is_listed: bool,
    pub is_on_noun: bool,
    /// Whether it is tried only when no other fits.
    is_spare: bool,
    description: Dynamic,
}

/// The name and the kind in `{name:kind}`. The kind of `{name}` is its name.
fn blank(word: &str) -> Option<(&str, &str)> {
    let inside = word.strip_prefix('{')?.strip_suffix('}')?;
    Some(inside.split_once(':').unwrap_or((inside, inside)))
}

fn fits(method: &Function, phrases: &[Text]) -> bool {
    let mut blanks = phrases
        .iter()
        .flat_map(|phrase| phrase.split_whitespace().filter_map(blank));
    blanks.all(|(name, _)| name == "this" || method.params.iter().any(|param| param == name))
}

fn phrases_in(args: &mut Args) -> Outcome<Vec<Text>> {
    let listed = if args.is::<Text>(1) {
        vec![args.text(1)?.into()]
    } else {
        args.list(1)?
    };
    let phrases = listed
        .into_iter()
        .map(|it| {
            it.try_cast::<Text>()
                .filter(|phrase| !phrase.trim().is_empty())
        })
        .collect::<Option<Vec<_>>>();
    phrases.filter(|it| !it.is_empty()).ok_or_else(|| {
        Fault::new("a verb needs a phrase, or a list of them, such as \"ring {this}\"")
    })
}

fn add(
    me: &Context,
    (class, message): (Symbol, Symbol),
    phrases: Vec<Text>,
    standing: VerbListing,
    args: &Args,
) -> Outcome<Operand> {
    me.confinement().forbid("declare a verb")?;
    if let Some(guest) = me.guests().paying() {
        check_guests_phrases(me, guest, &phrases)?;
    }
    let verb = Verb {
        class,
        message,
        phrases,
        standing,
        location: args.caller(),
    };
    me.edit_program(|program| program.verbs.push_back(Rc::new(verb)));
    Ok(Operand::NOTHING)
}

/// Every line that anyone types is tried against them.
fn check_guests_phrases(me: &Context, guest: Guest, phrases: &[Text]) -> Outcome<()> {
    const MOST_BLANKS: usize = 3;
    const MOST_BYTES: usize = 100;
    let is_heavy = |phrase: &Text| {
        phrase.len() > MOST_BYTES
            || phrase.matches('{').count() > MOST_BLANKS
            || phrase.contains(char::is_control)
    };
    if phrases.iter().any(is_heavy) {
        let advice =
            format!("use at most {MOST_BLANKS} blanks and {MOST_BYTES} characters, on one line");
        return Err(refusal("have such a phrase", &advice));
    }
    if phrases
        .iter()
        .any(|phrase| phrase.trim_start().starts_with('{'))
    {
        return Err(refusal(
            "start a phrase with a blank",
            "start it with a word, as in \"ring {this}\"",
        ));
    }
    let program = me.program();
    let own = program
        .verbs
        .iter()
        .filter(|it| it.location.source.owner == Owner::Guest(guest));
    if own.map(|verb| verb.phrases.len()).sum::<usize>() + phrases.len() > GUEST_SHARE.phrases {
        return Err(refusal(
            &format!("have more than {} phrases", GUEST_SHARE.phrases),
            "",
        ));
    }
    Ok(())
}

fn declare_everyday(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let name = me.store().symbol(&args.text(0)?);
    let phrases = phrases_in(args)?;
    if phrases.iter().any(|phrase| phrase.contains("{this")) {
        return Err(
            Fault::new("an everyday verb belongs to no class, so it has no `{this}`")
                .help("write `{thing}`"),
        );
    }
    me.check_declaration(None, "declare a verb")?;
    let is_hosts =
        |verb: &Rc<Verb>| verb.message == name && verb.location.source.owner.guest().is_none();
    if me.guests().paying().is_some() && me.program().verbs.iter().any(is_hosts) {
        let advice = format!(
            "give your own thing `replies: #{{ {name}: \"...\" }}`, or a verb of its own class"
        );
        return Err(refusal(&format!("change the verb `{name}`"), &advice));
    }
    if args.given(2).is_some() {
        let answer = (
            format!("{name}_usual").into(),
            Rc::new(Template::parse(&args.text(2)?)),
        );
        super::prose::declare(me, args, ProseSetting::Sentences(vec![answer]))?;
    }
    add(
        me,
        (Symbol::new("person"), name),
        phrases,
        VerbListing::Everyday,
        args,
    )
}

fn declare(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let ((class, message), phrases) = (args.method_name(0)?, phrases_in(args)?);
    let mut options = args
        .given(2)
        .map_or(Ok(Map::new()), |_| args.get(2, "a map"))?;
    let is_listed = options
        .remove("listed")
        .map_or(Ok(true), |it| it.as_bool())
        .ok()
        .filter(|_| options.is_empty());
    let is_listed =
        is_listed.ok_or_else(|| args.wrong(2, "`#{ listed: false }`, the only option"))?;
    if me.guests().paying().is_some() {
        me.check_declaration(Some(me.existing_class(class)?), "put a verb")?;
    }
    // A built-in world may give words to a class that the user is yet to write.
    if !args.caller().source.is_built_in() {
        let methods = me.methods_named(class, message)?;
        if !methods.iter().any(|method| fits(method, &phrases)) {
            return Err(Fault::new(format!(
                "each `{{blank}}` in a phrase must be `{{this}}` or a parameter of `{}`",
                methods[0].signature()
            )));
        }
    }
    add(
        me,
        (class, message),
        phrases,
        if is_listed {
            VerbListing::Listed
        } else {
            VerbListing::Unlisted
        },
        args,
    )
}

pub(super) fn phrases(me: &Context) -> Rc<Vec<Phrase>> {
    me.derived(|| list_phrases(me))
}

fn phrases_starting(me: &Context, args: &Args, is_wanted: fn(&Phrase) -> bool) -> Outcome<Operand> {
    let word = args.given(0).map(|_| args.text(0)).transpose()?;
    Ok(phrases_where(me, |it| {
        is_wanted(it) && (it.first_word.is_none() || word.is_none() || it.first_word == word)
    }))
}

fn phrases_where(me: &Context, is_wanted: impl Fn(&Phrase) -> bool) -> Operand {
    phrases(me)
        .iter()
        .filter(|phrase| is_wanted(phrase))
        .map(|phrase| phrase.description.clone())
        .collect()
}

fn list_phrases(me: &Context) -> Vec<Phrase> {
    let mut all = Vec::new();
    let program = me.program();
    let is_spare =
        |verb: &Verb| matches!(verb.standing, VerbListing::Spare | VerbListing::Everyday);
    // Among everyday verbs a world's own come first, and then those that have a method. A guest's
    // come after all of those.
    let mut verbs: Vec<_> = program.verbs.iter().collect();
    verbs.sort_by_key(|it| {
        let owner = it.location.source.owner;
        let rank = (
            owner == Owner::Library,
            it.standing == VerbListing::Everyday,
        );
        (
            is_spare(it),
            owner.guest().is_some(),
            is_spare(it).then_some(rank),
        )
    });
    for verb in verbs {
        let is_everyday = verb.standing == VerbListing::Everyday;
        let methods = program.methods_along(me.world().lineage(verb.class), verb.message);
        let method = methods
            .iter()
            .find(|method| fits(method, &verb.phrases))
            .map(|method| method.params.to_vec());
        let Some(params) = (if is_everyday {
            Some(Vec::new())
        } else {
            method
        }) else {
            continue;
        };
        for (index, phrase) in verb.phrases.iter().enumerate() {
            // Anything can be pushed or smelt, and not only a `thing`.
            let phrase = if is_everyday {
                &phrase.replace("{thing}", "{thing:object}")
            } else {
                phrase.as_str()
            };
            let words = words_of(me, phrase, verb);
            let is_listed = verb.standing == VerbListing::Listed;
            let is_on_noun = phrase.contains("{this");
            let fields = [
                (
                    "class",
                    resolver::class_spelling(&me.world(), verb.class, Owner::Host).into(),
                ),
                ("message", verb.message.text().into()),
                ("params", params.iter().cloned().collect()),
                ("words", words.clone().into()),
                (
                    "is_from_library",
                    (verb.location.source.owner == Owner::Library).into(),
                ),
                ("is_listed", is_listed.into()),
                ("is_on_noun", is_on_noun.into()),
            ];
            let flags = [
                ("is_spare", is_spare(verb)),
                ("is_everyday", is_everyday),
                ("is_specific", verb.class.is_library_own()),
                (
                    "is_from_guest",
                    verb.location.source.owner.guest().is_some(),
                ),
            ]
            .into_iter()
            .filter(|it| it.1);
            let fields = fields
                .into_iter()
                .chain(flags.map(|(name, _)| (name, true.into())));
            all.push(Phrase {
                class: verb.class,
                message: verb.message,
                params: params.clone(),
                blanks: phrase
                    .split_whitespace()
                    .filter_map(|word| typed_blank(me, word, verb))
                    .collect(),
                first_word: words.first().and_then(|word| word.clone().try_cast()),
                words,
                is_listed: is_listed && index == 0,
                is_on_noun,
                is_spare: is_spare(verb),
                description: fields
                    .map(|(name, value)| (name.into(), value))
                    .collect::<Map>()
                    .into(),
            });
        }
    }
    all
}

/// As `blank`, but a kind that names no class is `object`.
fn typed_blank(me: &Context, word: &str, verb: &Verb) -> Option<(Text, Text)> {
    let (name, kind) = blank(word)?;
    if matches!(kind, "way" | "text" | "topic") {
        return Some((name.into(), kind.into()));
    }
    let world = me.world();
    let author = verb
        .location
        .source
        .owner
        .guest()
        .map_or(Owner::Host, Owner::Guest);
    let class = match kind {
        "this" => Some(verb.class),
        _ => resolver::class_in_text(&world, kind)
            .map(|it| resolver::class_named(&world, it, author)),
    };
    let class = class.filter(|&it| world.class(it).is_ok_and(|it| !it.is_inner));
    let kind = match class {
        // The host's blank means a guest's class only by its full name.
        Some(class)
            if class.guest().is_some()
                && author == Owner::Host
                && kind != "this"
                && !kind.contains("::") =>
        {
            "object".into()
        }
        Some(class) if kind == "this" || class.guest().is_some() => {
            resolver::class_spelling(&world, class, Owner::Host)
        }
        Some(_) => kind.into(),
        None => "object".into(),
    };
    Some((name.into(), kind))
}

fn words_of(me: &Context, phrase: &str, verb: &Verb) -> Array {
    let words = phrase
        .split_whitespace()
        .flat_map(|word| match typed_blank(me, word, verb) {
            Some((name, kind)) => {
                vec![Map::from([("name".into(), name.into()), ("kind".into(), kind.into())]).into()]
            }
            None => word
                .to_lowercase()
                .split(['-', '_'])
                .map(Into::into)
                .collect(),
        });
    words.collect()
}
