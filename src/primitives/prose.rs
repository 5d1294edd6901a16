//! A world's voice, its title page and its named sentences. They are declarations, so an edit
//! replaces them and a save need not hold them. The grammar that fills a template is a script.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::kit::{Template, TemplatePart};
use crate::library;
use crate::program::{
    ProseDeclaration, ProseSetting, StoryFiles, TitlePage, refusal, stays_inside,
};
use crate::report::{Fault, Guest, Outcome, Owner, article_for};
use crate::world::{ObjectId, Text};

const REWORDING_ADVICE: &str =
    "name sentences of your own with `sentences`, and use them in your own classes' methods";

pub const DECLARATIONS: &[Primitive] = &[
    primitive(
        "story(voice)",
        "Tells the world as prose, with the player as \"you\" or as \"I\".",
        declare_voice,
    )
    .not_for_guests(
        "choose the story's voice",
        "take this out: the host's world decides",
    ),
    primitive(
        "title_page(title, facts?)",
        "Names the game. The facts are `author`, `headline`, `release`, `opening`, `about`, \
         `max_score`, `markdown`, `cover`, `style`, `taps`, `walkthrough`, `language` and `ifid`.",
        declare_title_page,
    )
    .not_for_guests(
        "give the world a title page",
        "take this out: the host's world decides",
    ),
    primitive(
        "sentences(templates)",
        "Names some sentences, for `sentence` and `recount`.",
        |me, args| {
            let book = me.guests().paying().map(|_| book(me));
            declare_sentences(me, args, |name| match &book {
                Some(book) if book.is_hosts(name) => Err(refusal(
                    &format!("reword the sentence `{name}`"),
                    REWORDING_ADVICE,
                )),
                _ => Ok(()),
            })
        },
    ),
    primitive(
        "reword(templates)",
        "Replaces stock sentences by name. \"\" leaves one out.",
        reword,
    )
    .not_for_guests("reword the story", REWORDING_ADVICE),
];

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "is_story()",
        "Whether the world has chosen a voice with `story`.",
        |me, _| Ok(me.program().voice().is_some().into()),
    ),
    primitive(
        "story_voice()",
        "\"you\" or \"I\" in a story, and otherwise `()`.",
        |me, _| Ok(me.program().voice().cloned().into()),
    ),
    primitive(
        "article_for(name)",
        "\"a\" or \"an\", by the sound of a name.",
        |_, args| Ok(Text::from(article_for(&args.text(0)?)).into()),
    )
    .for_library(),
    primitive(
        "walkthrough_commands()",
        "The commands in the title page's `walkthrough`.",
        |me, _| {
            me.confinement().forbid("read a file")?;
            let (program, host) = (me.program(), me.surroundings().host());
            let files = program.title_page().map(|page| StoryFiles { host, page });
            let commands = files.map(|it| it.walkthrough()).transpose()?;
            Ok(commands.into_iter().flatten().map(Dynamic::from).collect())
        },
    )
    .for_library(),
    primitive(
        "title_page_facts()",
        "What `title_page` was given, as one map.",
        |me, _| {
            Ok(Dynamic::from(
                me.program()
                    .title_page()
                    .map(|page| page.facts.clone())
                    .unwrap_or_default(),
            )
            .into())
        },
    ),
    primitive(
        "sentence(name, actor?, thing?, other?)",
        "The sentence of that name, with its blanks filled. `thing` may be a map of parts.",
        |me, args| {
            if me.events().is_checking_refusal() {
                Ok(args.values[0].take())
            } else {
                named(me, args, USUAL, is_plain(me))
            }
        },
    ),
    primitive(
        "all_sentences()",
        "The template of every sentence, by name.",
        |me, _| {
            let templates = book(me)
                .common
                .iter()
                .map(|(name, it)| (name.as_str().into(), it.text.as_str().into()))
                .collect::<Map>();
            Ok(Dynamic::from(templates).into())
        },
    ),
    primitive(
        "phrased(template, actor?, thing?, other?)",
        "As `sentence`, from a template.",
        |me, args| composed(me, &Template::parse(&args.text(0)?), args, USUAL),
    ),
    primitive(
        "prose_sentence(name, actor?, thing?, other?)",
        "As `sentence`, but never its plain form.",
        |me, args| {
            if me.events().is_checking_refusal() {
                Ok(args.values[0].take())
            } else {
                named(me, args, USUAL, false)
            }
        },
    )
    .for_library(),
    primitive(
        "sentence_as_list(name, actor, thing, other)",
        "A plain sentence as `say` takes it.",
        as_list,
    )
    .for_library(),
    primitive(
        "sentence_for(narrator, name, is_plain, actor?, thing?, other?)",
        "As `sentence`, worded by that narrator.",
        |me, args| {
            if me.events().is_checking_refusal() {
                return Ok(args.values[1].take());
            }
            let is_plain = args.truth(2)?;
            named(
                me,
                args,
                Wording {
                    name_at: 1,
                    parts_at: 3,
                    narrator: args.optional_object(0)?,
                },
                is_plain,
            )
        },
    )
    .for_library(),
    primitive(
        "phrased_for(narrator, template, actor?, thing?, other?)",
        "As `phrased`, worded by that narrator.",
        |me, args| {
            let wording = Wording {
                name_at: 1,
                parts_at: 2,
                narrator: args.optional_object(0)?,
            };
            composed(me, &Template::parse(&args.text(1)?), args, wording)
        },
    )
    .for_library(),
    primitive(
        "has_sentence(name)",
        "Whether a sentence has that name.",
        |me, args| Ok(book(me).common.contains_key(&args.text(0)?).into()),
    )
    .for_library(),
];

/// Where a call has the sentence's name and the first of its parts, and who is to word it.
#[derive(Clone, Copy)]
struct Wording {
    name_at: usize,
    parts_at: usize,
    /// The narrator that words the sentence. `None` means the current player's narrator.
    narrator: Option<ObjectId>,
}

const USUAL: Wording = Wording {
    name_at: 0,
    parts_at: 1,
    narrator: None,
};

/// The sentences in force, by name.
#[derive(Default)]
struct SentenceTable {
    /// The library's and the host's, and then the first guest's of each other name.
    common: FxHashMap<Text, Rc<Template>>,
    guests: FxHashMap<(Guest, Text), Rc<Template>>,
    hosts_names: FxHashSet<Text>,
}

fn book(me: &Context) -> Rc<SentenceTable> {
    me.derived(|| {
        let mut book = SentenceTable::default();
        for declaration in &me.program().prose_declarations {
            if let ProseSetting::Sentences(all) = &declaration.told {
                for (name, template) in all {
                    book.add(declaration.location.source.owner, name, template);
                }
            }
        }
        book
    })
}

fn is_plain(me: &Context) -> bool {
    me.program().voice().is_none()
}

pub(super) fn declare(me: &Context, args: &Args, told: ProseSetting) -> Outcome<Operand> {
    me.confinement().forbid("change how the world is told")?;
    me.check_declaration(None, "name a sentence")?;
    if let (Some(_), ProseSetting::Sentences(all)) = (me.guests().paying(), &told) {
        // Everyone's table is built again from these, so they are dear.
        let bytes = all
            .iter()
            .map(|(name, it)| 500 + name.len() + it.text.len());
        me.budget().spend(bytes.sum::<usize>() as u64)?;
    }
    me.edit_program(|program| {
        program.tell(ProseDeclaration {
            told,
            location: args.caller(),
        })
    });
    Ok(Operand::NOTHING)
}

fn declare_voice(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let voice = match args.text(0)?.to_lowercase().as_str() {
        "you" => "you",
        "i" => "I",
        _ => {
            return Err(args
                .wrong(0, "\"you\" or \"I\"")
                .help("a title goes in `title_page(title)`"));
        }
    };
    declare(me, args, ProseSetting::Voice(voice.into()))
}

fn declare_title_page(me: &Context, args: &mut Args) -> Outcome<Operand> {
    const NAMES: [&str; 13] = [
        "author",
        "headline",
        "release",
        "opening",
        "about",
        "max_score",
        "markdown",
        "cover",
        "style",
        "taps",
        "walkthrough",
        "language",
        "ifid",
    ];
    let is_text = |value: &Dynamic, test: fn(&str) -> bool| {
        value.as_immutable_string_ref().is_ok_and(|it| test(&it))
    };
    let mut facts = args.given(1).map_or(Ok(Map::new()), |_| {
        args.get(1, "a map such as `#{ author: \"Ada\" }`")
    })?;
    for (name, value) in &facts {
        let (is_right, wanted) = match name.as_str() {
            "max_score" | "release" => (value.is_int(), "a whole number"),
            "taps" | "markdown" => (value.is_bool(), "true or false"),
            "ifid" => (
                is_text(value, is_ifid),
                "8 to 63 capitals, digits and hyphens, such as `askworld new` makes",
            ),
            "language" => (is_text(value, is_language), "a code such as \"en-GB\""),
            "walkthrough" => (
                is_text(value, |it| stays_inside(it) && it.ends_with(".transcript")),
                "a `.transcript` file in this script's folder",
            ),
            name if NAMES.contains(&name) => (value.is_string(), "text"),
            name => {
                let fault =
                    Fault::new(format!("a title page has no `{name}`")).suggest(name, NAMES);
                return Err(fault.note(format!("it can have: {}", NAMES.join(", "))));
            }
        };
        if !is_right {
            return Err(Fault::new(format!(
                "a title page's `{name}` must be {wanted}"
            )));
        }
    }
    facts.insert("title".into(), args.text(0)?.into());
    declare(
        me,
        args,
        ProseSetting::TitlePage(TitlePage {
            facts,
            location: args.caller(),
        }),
    )
}

/// As the Treaty of Babel has it.
fn is_ifid(text: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-';
    (8..=63).contains(&text.len()) && text.chars().all(is_allowed)
}

fn is_language(text: &str) -> bool {
    let mut parts = text.split('-');
    parts.next().is_some_and(|it| (2..=3).contains(&it.len()))
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn declare_sentences(
    me: &Context,
    args: &Args,
    check: impl Fn(&str) -> Outcome<()>,
) -> Outcome<Operand> {
    let wanted = "a map of names to text";
    let sentence = |(name, text): (_, Dynamic)| {
        let name = Text::from(name);
        let text = text
            .try_cast::<Text>()
            .ok_or_else(|| args.wrong(0, wanted))?;
        check(&name).map(|()| (name, Rc::new(Template::parse(&text))))
    };
    declare(
        me,
        args,
        ProseSetting::Sentences(
            args.get::<Map>(0, wanted)?
                .into_iter()
                .map(sentence)
                .collect::<Outcome<_>>()?,
        ),
    )
}

fn reword(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let book = book(me);
    declare_sentences(me, args, |name| book.template(name, false).map(drop))
}

impl SentenceTable {
    fn add(&mut self, owner: Owner, name: &Text, template: &Rc<Template>) {
        if let Owner::Guest(guest) = owner {
            self.guests.insert((guest, name.clone()), template.clone());
            self.common.entry(name.clone()).or_insert(template.clone());
            return;
        }
        // A world's own wording holds outside a story too.
        if owner == Owner::Host {
            self.common.remove(format!("plain_{name}").as_str());
        }
        self.common.insert(name.clone(), template.clone());
        self.hosts_names.insert(name.clone());
    }

    /// Whether a sentence of that name would be told in place of one of the host's, as `plain_take`
    /// is for `take` and `kiss_person` for `kiss_usual`.
    fn is_hosts(&self, name: &str) -> bool {
        let usual = |ending| Some(format!("{}_usual", name.strip_suffix(ending)?));
        let rivals = ["_self", "_person", "_alone"].into_iter().filter_map(usual);
        let mut names = rivals.chain([name.into(), name.trim_start_matches("plain_").into()]);
        names.any(|name| self.hosts_names.contains(name.as_str()))
    }
    fn template(&self, name: &str, is_plain: bool) -> Outcome<&Template> {
        let plain = is_plain
            .then(|| self.common.get(format!("plain_{name}").as_str()))
            .flatten();
        plain
            .or_else(|| self.common.get(name))
            .map(|it| &**it)
            .ok_or_else(|| {
                let mut names: Vec<_> = self.common.keys().collect();
                names.sort();
                let fault = Fault::new(format!("there is no sentence called `{name}`"))
                    .suggest(name, names);
                fault.note("`all_sentences()` lists them")
            })
    }
}

fn named(me: &Context, args: &Args, wording: Wording, is_plain: bool) -> Outcome<Operand> {
    let book = book(me);
    let name = args.text(wording.name_at)?;
    let own = me
        .author()
        .guest()
        .and_then(|guest| book.guests.get(&(guest, name.clone())));
    let template = own.map_or_else(|| book.template(&name, is_plain), |own| Ok(own))?;
    composed(me, template, args, wording).map_err(|fault| {
        let holds_it = |it: &&Rc<ProseDeclaration>| match &it.told {
            ProseSetting::Sentences(all) => all.iter().any(|(_, it)| std::ptr::eq(&**it, template)),
            _ => false,
        };
        let written = me
            .program()
            .prose_declarations
            .iter()
            .find(holds_it)
            .map(|it| it.location.clone());
        written
            .into_iter()
            .filter(|it| it.source.owner != Owner::Library)
            .fold(fault, Fault::at)
    })
}

/// The `actor`, the `thing` and the `other` from the argument `first` on, which must fill every
/// blank.
fn parts(template: &Template, args: &Args, first: usize) -> Outcome<Map> {
    let given = |offset| {
        args.given(first + offset)
            .map(|it| it.clone().into_dynamic())
    };
    let mut parts = match given(1) {
        Some(map) if map.is_map() => map.cast(),
        thing => thing
            .into_iter()
            .map(|thing| ("thing".into(), thing))
            .collect::<Map>(),
    };
    parts.extend(given(2).map(|other| ("other".into(), other)));
    parts.insert("actor".into(), given(0).unwrap_or_default());
    let unfilled = template.blanks().find(|name| !parts.contains_key(*name));
    let Some(name) = unfilled else {
        return Ok(parts);
    };
    let names: Vec<_> = parts.keys().map(|it| it.as_str()).collect();
    let fault = Fault::new(format!(
        "the sentence \"{}\" is given no `{name}`",
        template.text
    ))
    .suggest(name, &names);
    Err(fault.note(format!("it is given: {}", names.join(", "))))
}

fn composed(me: &Context, template: &Template, args: &Args, wording: Wording) -> Outcome<Operand> {
    let parts = parts(template, args, wording.parts_at)?;
    let describe = |piece: &TemplatePart| {
        let fields: Vec<(_, Dynamic)> = match piece.clone() {
            TemplatePart::Text(text) => vec![("kind", "text".into()), ("text", text.into())],
            TemplatePart::Verb {
                stem,
                subject,
                follows_pronoun,
            } => vec![
                ("kind", "verb".into()),
                ("text", stem.into()),
                ("subject", subject.into()),
                ("follows_pronoun", follows_pronoun.into()),
            ],
            TemplatePart::Blank {
                name,
                form,
                is_capital,
                is_subject,
            } => vec![
                ("kind", "blank".into()),
                ("text", name.into()),
                ("form", form.into()),
                ("is_capital", is_capital.into()),
                ("is_subject", is_subject.into()),
            ],
        };
        Dynamic::from(
            fields
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect::<Map>(),
        )
    };
    library::composed(
        me,
        template.pieces.iter().map(describe).collect(),
        parts.into(),
        wording.narrator,
    )
}

/// The words and the parts in turn; or just text, if that is all there is or the sentence has
/// grammar.
fn as_list(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let book = book(me);
    let template = book.template(&args.text(0)?, true)?;
    let parts = parts(template, args, USUAL.parts_at)?;
    let item = |piece: &TemplatePart| match piece {
        TemplatePart::Text(text) => Some(text.trim().into()),
        TemplatePart::Blank {
            name,
            form: "",
            is_capital: false,
            ..
        } => parts.get(name.as_str()).cloned(),
        _ => None,
    };
    let pieces = template
        .pieces
        .iter()
        .filter(|it| !matches!(it, TemplatePart::Text(text) if text.trim().is_empty()));
    match pieces.map(item).collect::<Option<Array>>() {
        Some(items) if items.len() > 1 => Ok(items.into()),
        _ => composed(me, template, args, USUAL),
    }
}
