//! What each top-level statement did to the world, and which statements of an edited file are the same ones.
//!
//! A statement is known by its text, so it may move, and the comments around it may change.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use crate::script::syntax::Script;

#[derive(Clone, Default)]
pub struct Deed {
    pub text: String,
    /// The numbers of the objects that it made.
    pub made: Vec<Range<usize>>,
    pub effect: Effect,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Applied,
    /// It was edited in, and would have redone something.
    Withheld,
}

#[derive(Default)]
pub struct Deeds {
    /// One for each statement of the file.
    pub present: Vec<Deed>,
    /// Those edited out, which must not take effect a second time if they come back.
    pub departed: Vec<Deed>,
}

impl Deed {
    pub fn objects(&self) -> impl Iterator<Item = usize> + use<> {
        self.made.clone().into_iter().flatten()
    }

    pub fn add(&mut self, objects: Range<usize>) {
        match self.made.last_mut() {
            _ if objects.is_empty() => {}
            Some(last) if last.end == objects.start => last.end = objects.end,
            _ => self.made.push(objects),
        }
    }

    /// Whether the two differ only inside quotes.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let code = |text| str::split(text, ['"', '`']).step_by(2);
        code(&self.text).eq(code(&other.text))
    }
}

/// A deed, and its place among the statements that an edit left alone: the count of those before it.
pub struct Placed {
    pub deed: Deed,
    pub gap: usize,
}

pub struct Comparison {
    /// For each statement, what it did before, if it is unchanged.
    pub earlier: Vec<Option<Deed>>,
    /// The statements that this edit changed or deleted.
    pub dropped: Vec<Placed>,
    pub departed: Vec<Deed>,
}

impl Deeds {
    pub fn compare(&self, texts: &[String]) -> Comparison {
        let all: Vec<_> = self.present.iter().chain(&self.departed).collect();
        let mut by_text = HashMap::<_, VecDeque<_>>::new();
        all.iter().enumerate().for_each(|(at, deed)| by_text.entry(&deed.text).or_default().push_back(at));
        let mut is_kept = vec![false; all.len()];
        let mut keep = |text| by_text.get_mut(text)?.pop_front().inspect(|&at| is_kept[at] = true);
        let earlier = texts.iter().map(|text| keep(text).map(|at| all[at].clone())).collect();
        let (mut dropped, mut departed, mut gap) = (Vec::new(), Vec::new(), 0);
        for (at, deed) in all.into_iter().enumerate() {
            match (is_kept[at], at < self.present.len()) {
                (true, _) => gap += 1,
                (false, true) => dropped.push(Placed { deed: deed.clone(), gap }),
                (false, false) => departed.push(deed.clone()),
            }
        }
        Comparison { earlier, dropped, departed }
    }
}

impl Script {
    /// The text of each statement, without the comments around it or the spaces around its lines.
    pub(super) fn statement_texts(&self) -> Vec<String> {
        let statements = self.statements.iter().map(|it| ((it.location.line, it.location.column), true));
        let imports = self.imports.iter().map(|(_, location)| (location.line, location.column));
        let others = imports.chain(self.functions.iter().map(|function| function.body_start()));
        let mut items: Vec<_> = statements.chain(others.map(|position| (position, false))).collect();
        items.sort_unstable();

        // Rhai places an item somewhere inside it, so each ends at the last `;` or `}` before the next one's place.
        let (mut texts, mut text, mut end) = (Vec::new(), String::new(), 0);
        let mut starts = items.iter().skip(1).map(|(position, _)| *position).peekable();
        for (line, number) in self.source.text.lines().zip(1..).filter(|(line, _)| !is_comment(line)) {
            for (character, column) in line.chars().chain(['\n']).zip(1..) {
                while starts.next_if(|start| *start <= (number, column)).is_some() {
                    texts.push(tidy(text.drain(..std::mem::take(&mut end)).as_str()));
                }
                text.push(character);
                end = if matches!(character, ';' | '}') { text.len() } else { end };
            }
        }
        texts.push(tidy(if end > 0 { &text[..end] } else { &text }));
        texts.resize(items.len(), String::new());
        texts.into_iter().zip(items).filter_map(|(text, (_, is_statement))| is_statement.then_some(text)).collect()
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

fn tidy(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line)).collect::<Vec<_>>().join(" ")
}
