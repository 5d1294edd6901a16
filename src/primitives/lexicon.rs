//! The lexicon, for scripts.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, Map};

use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::kit::{Lexicon, Spot};
use crate::report::Outcome;
use crate::world::Text;

/// These bound the search, which no step of the budget interrupts.
const MAX_BOARD: usize = 21;
const MAX_RACK: usize = 10;
const MAX_BLANKS: usize = 3;
const LEXICONS_KEPT: usize = 4;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "lexicon(list?)",
        "Wordnik's words, or those of a text with one to a line. It answers `contains(word)` and \
         `len()`.",
        |_, args| {
            Ok(Dynamic::from(lexicon(args.given(0).map(|_| args.text(0)).transpose()?)).into())
        },
    ),
    primitive(
        "crossword_fits(lexicon, rows, rack)",
        "Each `#{ squares, fills }` that lays tiles so that every run is a word. `?` is a blank, \
         played in lower case.",
        fits,
    ),
    primitive(
        "weighted_sums(words, weights, values)",
        "For each word, the sum of each letter's value in the map times the weight of its \
         position.",
        weighted_sums,
    ),
    primitive(
        "words_without(lexicon, unwanted)",
        "A lexicon's words, one to a line, less those in a list.",
        |me, args| {
            let unwanted: HashSet<_> = args
                .list(1)?
                .iter()
                .map(|word| word.to_string().to_uppercase())
                .collect();
            let words = args.get::<Rc<Lexicon>>(0, "a lexicon")?.words();
            me.budget().spend(words.len() as u64)?;
            Ok(words
                .into_iter()
                .filter(|word| !unwanted.contains(word))
                .collect::<Vec<_>>()
                .join("\n")
                .into())
        },
    )
    .for_library(),
];

thread_local! {
    /// A slot holds only a lexicon's text, so the tries built from the latest ones are kept here.
    static LEXICONS: RefCell<Vec<Rc<Lexicon>>> = RefCell::default();
}

fn lexicon(list: Option<Text>) -> Rc<Lexicon> {
    LEXICONS.with_borrow_mut(|kept| {
        let is_same = |other: &Option<Text>| {
            list.as_ref()
                .zip(other.as_ref())
                .is_some_and(|(a, b)| a.ptr_eq(b))
                || list == *other
        };
        let found = kept
            .iter()
            .position(|it| is_same(&it.list))
            .map(|at| kept.remove(at));
        kept.truncate(LEXICONS_KEPT - 1);
        kept.insert_mut(0, found.unwrap_or_else(|| Rc::new(Lexicon::new(list))))
            .clone()
    })
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Rc<Lexicon>>("lexicon")
        .register_fn("contains", |lexicon: &mut Rc<Lexicon>, word: &str| {
            lexicon.contains(word)
        })
        .register_fn("len", |lexicon: &mut Rc<Lexicon>| lexicon.len() as i64);
}

fn fits(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let lexicon = args.get::<Rc<Lexicon>>(0, "a lexicon")?;
    let rack = args.text(2)?;
    if rack.len() > MAX_RACK
        || rack.matches(|c: char| !c.is_ascii_alphabetic()).count() > MAX_BLANKS
        || !rack.is_ascii()
    {
        return Err(args.wrong(
            2,
            &format!("at most {MAX_RACK} letters, of which at most {MAX_BLANKS} are `?`"),
        ));
    }
    let rows = args
        .get::<Array>(1, "a list")?
        .into_iter()
        .map(|row| row.try_cast::<Text>().map(|row| row.as_bytes().to_vec()))
        .collect::<Option<Vec<_>>>();
    let rows = rows
        .filter(|rows| rows.len() <= MAX_BOARD && rows.iter().all(|row| row.len() == rows.len()));
    let spots = lexicon.fits(
        &rows.ok_or_else(|| args.wrong(1, &format!("a square of at most {MAX_BOARD} texts")))?,
        &rack,
    );
    me.budget().spend(
        20_000
            + spots
                .iter()
                .map(|spot| 20 * spot.fills.len() as u64)
                .sum::<u64>(),
    )?;
    let to_map = |Spot { squares, fills }| {
        let squares = squares
            .into_iter()
            .map(|(x, y)| Dynamic::from_iter([x as i64, y as i64]));
        Map::from([
            ("squares".into(), squares.collect()),
            ("fills".into(), fills.into_iter().collect()),
        ])
    };
    Ok(spots.into_iter().map(to_map).collect())
}

fn weighted_sums(_: &Context, args: &mut Args) -> Outcome<Operand> {
    let weights = args
        .get::<Array>(1, "a list")?
        .iter()
        .map(Dynamic::as_int)
        .collect::<Result<Vec<_>, _>>()
        .map_err(|_| args.wrong(1, "a list of integers"))?;
    let values = args.values[2]
        .read::<Map>()
        .ok_or_else(|| args.wrong(2, "a map from letters to integers"))?;
    let value = |letter: char| {
        values
            .get(&*letter.encode_utf8(&mut [0; 4]))
            .and_then(|it| it.as_int().ok())
            .unwrap_or(0)
    };
    let sum = |word: &Dynamic| {
        Some(
            word.read_lock::<Text>()?
                .chars()
                .zip(&weights)
                .fold(0i64, |sum, (letter, weight)| {
                    sum.saturating_add(value(letter).saturating_mul(*weight))
                }),
        )
    };
    let sums = args.values[0]
        .read::<Array>()
        .and_then(|words| words.iter().map(sum).collect::<Option<Operand>>());
    sums.ok_or_else(|| args.wrong(0, "a list of texts"))
}
