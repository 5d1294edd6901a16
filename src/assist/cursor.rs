//! What stands around a place in a file. The line may not parse, so it is read as text.

use std::ops::Range;
use std::rc::Rc;

use regex_lite::Regex;

use crate::report::{Source, Spot};
use crate::world::Symbol;

pub enum CursorContext {
    Comment,
    /// After `super.`.
    Super,
    /// After `this.`, or `me.`.
    This,
    /// After `the("name").`.
    Named(String),
    /// After a dot, on what may be an instance of the class: `person.`, or a variable that
    /// `make_person` filled.
    Instance(Option<Symbol>),
    /// After `fn `.
    Header,
    /// After `fn CLASS.`.
    MethodName(Symbol),
    Import,
    ObjectName,
    /// In quotes that hold `CLASS.`.
    QuotedMessage(Symbol),
    Quoted,
    Code,
}

pub struct Cursor {
    pub source: Rc<Source>,
    pub context: CursorContext,
    /// All of the word, on both sides.
    pub word: String,
    /// The bytes of the line from the start of the word to the cursor.
    pub typed: Range<usize>,
    /// The class of the method that it is in.
    pub class: Option<Symbol>,
    /// The variables and parameters that have been declared above it.
    pub variables: Vec<String>,
}

fn first_group(pattern: &str, text: &str) -> Option<String> {
    Some(
        Regex::new(pattern)
            .ok()?
            .captures_iter(text)
            .last()?
            .get(1)?
            .as_str()
            .into(),
    )
}

/// Where the quotes that are still open at the end of `line` begin; or else whether it ends in a
/// comment.
fn open_quote(line: &str) -> Result<usize, bool> {
    let mut start = None;
    let mut chars = line.char_indices();
    while let Some((at, c)) = chars.next() {
        match (c, start) {
            ('\\', Some(_)) => drop(chars.next()),
            ('"', _) => start = start.xor(Some(at + 1)),
            ('/', None) if line[at..].starts_with("//") => return Err(true),
            _ => {}
        }
    }
    start.ok_or(false)
}

impl Cursor {
    pub fn at(source: &Rc<Source>, spot: Spot) -> Self {
        let number = spot.line as usize;
        let line = source.line(spot.line as usize);
        let (before, after) = line.split_at(source.at(spot).word().start);
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let lead = before.trim_end_matches(is_name);
        let rest = after.trim_start_matches(is_name);
        // A function begins at the margin, and so does whatever follows it.
        let start = (1..=number)
            .rev()
            .find(|&it| source.line(it).starts_with(|c: char| !c.is_whitespace()))
            .unwrap_or(1);
        let is_in_function = source.line(start).contains("fn ");
        let above: Vec<_> = source
            .lines(
                if is_in_function { start } else { 1 },
                number.saturating_sub(1),
            )
            .chain([before])
            .collect();
        let above = above.join("\n");
        let class =
            first_group(r"^(?:private )?fn (\w+)\.", source.line(start)).map(|it| Symbol::new(&it));
        let name = lead.len()..line.len() - rest.len();
        let (context, word) = match open_quote(before) {
            Ok(start) => {
                let quoted = start
                    ..line[start..]
                        .find('"')
                        .map_or(line.len(), |length| start + length);
                match (
                    line[..start - 1].trim_end(),
                    before[start..].split_once('.'),
                ) {
                    (lead, _) if lead.ends_with("import") => (CursorContext::Import, quoted),
                    (lead, _) if lead.ends_with("the(") => (CursorContext::ObjectName, quoted),
                    (_, Some((class, _))) => {
                        (CursorContext::QuotedMessage(Symbol::new(class)), name)
                    }
                    _ => (CursorContext::Quoted, name),
                }
            }
            Err(true) => (CursorContext::Comment, before.len()..before.len()),
            Err(false) => (context_after(lead, &above), name),
        };
        let typed = word.start..before.len();
        Self {
            source: source.clone(),
            context,
            word: line[word].into(),
            typed,
            class,
            variables: variables_in(&above),
        }
    }
}

fn context_after(lead: &str, above: &str) -> CursorContext {
    let Some(receiver) = lead.strip_suffix('.').filter(|it| !it.ends_with('.')) else {
        return if lead.trim_end().ends_with("fn") {
            CursorContext::Header
        } else {
            CursorContext::Code
        };
    };
    let receiver = receiver.trim_end_matches('?');
    if let Some(name) = first_group(r#"\bthe\("([^"]*)"\)$"#, receiver) {
        return CursorContext::Named(name);
    }
    let made = |pattern: &str, text| first_group(pattern, text).map(|class| Symbol::new(&class));
    match first_group(r"(?:^|[^.\w])(\w+)$", receiver).as_deref() {
        Some("super") => CursorContext::Super,
        Some("this" | "me") => CursorContext::This,
        Some(class) if receiver.trim_end_matches(class).trim_end().ends_with("fn") => {
            CursorContext::MethodName(Symbol::new(class))
        }
        Some(name) => match first_group(&format!(r#"let {name} = the\("([^"]*)"\);"#), above) {
            Some(object) => CursorContext::Named(object),
            None => CursorContext::Instance(
                made(&format!(r"let {name} = make_(\w+)\("), above).or(Some(Symbol::new(name))),
            ),
        },
        None => CursorContext::Instance(made(r"\bmake_(\w+)\([^()]*\)$", receiver)),
    }
}

fn variables_in(code: &str) -> Vec<String> {
    let Ok(declaration) = Regex::new(
        r"\b(?:let|const|for) \(?([\w, ]+?)\)? *(?:=|in )|\|([\w, ]+)\||^(?:private )?fn [\w.]+\(([\w, ]+)\)",
    ) else {
        return Vec::new();
    };
    let lists = declaration
        .captures_iter(code)
        .filter_map(|found| found.iter().skip(1).flatten().next().map(|it| it.as_str()));
    lists
        .flat_map(|list| list.split(','))
        .map(|name| name.trim().to_owned())
        .collect()
}
