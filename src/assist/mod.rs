//! Help for an editor: mistakes, completion, hover, definitions and an outline. The language server
//! and the workbench both draw on it. A file may be half typed, so what does not parse is set aside
//! and the rest is loaded.

mod cursor;
mod names;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;

use crate::course::world_under;
use crate::eval::Limits;
use crate::host::{Entry, Memory};
use crate::reload::declared_class;
use crate::report::{Fault, Location, Origin, Outcome, Source, Span, Spot};
use crate::session::{Session, Setup, WorldName};
use crate::syntax::{Excerpt, Script, Statement};

/// It runs while the user types, so it gives up on a long top level early.
const MOST_STEPS: u64 = 5_000_000;
const MOST_TIME: Duration = Duration::from_secs(2);
const MOST_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum NameKind {
    Class,
    Method,
    Function,
    Slot,
    Variable,
    Text,
}

/// Something that has a name: an offer to complete with, a line of an outline, or what a word
/// means.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NameInfo {
    pub name: String,
    pub role: NameKind,
    /// Such as `person.go(way)`, which tells the class that supplies it.
    pub signature: String,
    pub help: String,
    pub span: Option<Span>,
    #[serde(skip)]
    pub location: Option<Location>,
    /// In an outline: the bytes of the whole declaration.
    #[serde(skip)]
    pub extent: Option<Range<usize>>,
}

impl NameInfo {
    fn new(name: impl ToString, role: NameKind) -> Self {
        Self {
            name: name.to_string(),
            role,
            signature: String::new(),
            help: String::new(),
            span: None,
            location: None,
            extent: None,
        }
    }

    fn at(self, location: Location) -> Self {
        Self {
            span: Some(location.span()),
            location: Some(location),
            ..self
        }
    }
}

/// One file, as loaded into the world that it is written for.
pub struct FileAnalysis {
    session: Session,
    /// As it was typed.
    source: Rc<Source>,
    /// All of it that parses.
    script: Option<Script>,
    /// Mistakes and warnings, in this file and in others.
    pub faults: Vec<Fault>,
}

/// Blanks each top-level item that does not parse by itself, and keeps every line where it was.
fn parsable_part(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let goes_on = |_: &&str, next: &&str| next.starts_with([' ', '\t', '}', ')', ']', '\r', '\n']);
    let sound = |item: String| {
        let parses = |text: &str| Script::parse(Source::typed(text)).is_ok();
        let header = item
            .split_once('{')
            .filter(|_| item.contains("fn "))
            .map(|(header, _)| header);
        let ends_well =
            item.trim_end().ends_with([';', '}']) || item.trim_start().starts_with("//");
        // A method keeps its name while its body is being typed.
        let kept = if ends_well && parses(&item) {
            item.clone()
        } else {
            header
                .map(|it| format!("{it}{{}}"))
                .filter(|it| parses(it))
                .unwrap_or_default()
        };
        let lacking = item.matches('\n').count() - kept.matches('\n').count();
        kept + "\n".repeat(lacking).as_str()
    };
    lines
        .chunk_by(goes_on)
        .map(|item| sound(item.concat()))
        .collect()
}

impl FileAnalysis {
    /// With no `world`, it is the `world.rhai` beside the file, if that loads the file. With one,
    /// the setup's overlays are loaded too.
    pub fn of(setup: &Setup, world: Option<&Path>, file: &Path) -> Outcome<Self> {
        let host = Rc::new(Memory::over(setup.host.clone()));
        let path = setup.host.resolve(file);
        let source = Source::new(
            Origin::File(path.clone()),
            file.display().to_string(),
            setup.host.read_text(file)?,
        );
        let (script, syntax_error) = match Script::parse(source.clone()) {
            Ok(script) => (Some(script), None),
            Err(fault) => {
                let text = parsable_part(&source.text);
                host.put(file, text.clone());
                (
                    Script::parse(Source::new(
                        source.origin.clone(),
                        source.name.clone(),
                        text,
                    ))
                    .ok(),
                    Some(fault),
                )
            }
        };
        let limits = Limits {
            steps: MOST_STEPS,
            time: Some(MOST_TIME),
            depth: MOST_DEPTH,
            ..setup.limits
        };
        let mut overlays = setup.overlays.clone();
        let is_this_file = |other: &Path| setup.host.resolve(other) == path;
        if !overlays
            .iter()
            .map(PathBuf::as_path)
            .chain(world)
            .any(is_this_file)
            && !setup
                .guests
                .iter()
                .any(|it| path.starts_with(setup.host.resolve(it.path())))
        {
            overlays.push(file.into());
        }
        let guests = setup.guests.clone();
        let setup = Setup {
            host,
            limits,
            guests: Vec::new(),
            overlays: Vec::new(),
            ..setup.clone()
        };
        let load = |world: &Path, overlays: &[PathBuf]| {
            let is_built_in = WorldName(world.into()).built_in(&*setup.host).is_some();
            let worlds = is_built_in
                .then(|| WorldName(world.into()))
                .into_iter()
                .collect();
            let mut session = Session::start_quietly(Setup {
                worlds,
                ..setup.clone()
            })?;
            let review = match overlays.split_first() {
                Some((first, others)) if is_built_in => session.check(first, others, &guests),
                _ => session.check(world, overlays, &guests),
            }?;
            Outcome::Ok((session, review))
        };
        let beside = path
            .ancestors()
            .skip(1)
            .take(3)
            .map(|it| it.join("world.rhai"))
            .find(|it| setup.host.entry(it) == Some(Entry::File));
        let assignments = world_under(&*setup.host, &path);
        let (session, review) = match (world.or(assignments.as_deref()), beside) {
            (Some(world), _) => load(world, &overlays)?,
            (None, Some(world))
                if let Ok(loaded) = load(&world, &[])
                    && loaded.0.store().program().is_loaded(&source.origin) =>
            {
                loaded
            }
            _ => load(file, &[])?,
        };
        // With a part of the file set aside, the other findings could be false.
        let faults = syntax_error.map_or_else(
            || [review.faults, review.warnings].concat(),
            |fault| vec![fault],
        );
        Ok(Self {
            session,
            source,
            script,
            faults,
        })
    }

    /// Where a fault stands in this file, if it does.
    pub fn place_of<'a>(&self, fault: &'a Fault) -> Option<&'a Location> {
        fault
            .places()
            .find(|place| place.source.origin == self.source.origin)
    }

    /// Its classes, methods and functions, from the top.
    pub fn outline(&self) -> Vec<NameInfo> {
        let Some(script) = &self.script else {
            return Vec::new();
        };
        let extent = |excerpt: &Option<Excerpt>| excerpt.as_ref().map(Excerpt::bytes);
        let class = |statement: &Statement| {
            let class = NameInfo::new(declared_class(statement)?, NameKind::Class)
                .at(script.source.at(statement.spot));
            Some(NameInfo {
                extent: extent(&statement.excerpt),
                ..class
            })
        };
        let functions = script.functions.iter().map(|it| NameInfo {
            name: it.title(),
            extent: extent(&it.excerpt),
            ..names::of_function(it)
        });
        let mut outline: Vec<_> = script
            .statements
            .iter()
            .filter_map(class)
            .chain(functions)
            .collect();
        outline.sort_by_key(|it| it.span.as_ref().map(|span| (span.line, span.column)));
        outline
    }

    /// Whether a file that it loaded now has another text.
    pub fn is_out_of_date(&self) -> bool {
        self.session.has_edited_files()
    }

    /// The bytes of its line that an offer replaces.
    pub fn word_being_typed(&self, at: Spot) -> Range<usize> {
        cursor::Cursor::at(&self.source, at).typed
    }

    /// What could stand where a word is being typed.
    pub fn offers(&self, at: Spot) -> Vec<NameInfo> {
        let cursor = cursor::Cursor::at(&self.source, at);
        let mut offers = names::in_scope(self.session.store(), self.session.host(), &cursor);
        let mut seen = std::collections::HashSet::new();
        offers.retain(|it| seen.insert(it.name.clone()));
        offers
    }

    /// What the word there may mean, the likeliest first.
    pub fn meanings(&self, at: Spot) -> Vec<NameInfo> {
        let cursor = cursor::Cursor::at(&self.source, at);
        let mut meanings = names::in_scope(self.session.store(), self.session.host(), &cursor);
        meanings.retain(|it| {
            crate::world::same_name(&it.name, &cursor.word) && it.role != NameKind::Variable
        });
        meanings
    }
}
