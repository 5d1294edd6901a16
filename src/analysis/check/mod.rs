//! `askworld check`: loads a file, passing over what fails, and then reads its code against the
//! classes that loaded.

mod code;
mod dropped_work;
mod false_overrides;
mod guests;
mod lints;
mod missed_overrides;
mod misspelt_names;
mod unreachable_places;
mod usage;
mod world_lints;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::{Context, LoadObserver, OutputLevel};
use crate::load::{Loader, Submission, invite_all};
use crate::primitives::is_declaration;
use crate::program::{Program, Unit};
use crate::report::{Fault, Guest, Location, Origin, Outcome};
use crate::syntax::Statement;
use crate::world::{ObjectId, Symbol};

pub struct CheckReport {
    /// In order of file and line.
    pub faults: Vec<Fault>,
    /// Warnings, also in order of file and line. They do not fail the check.
    pub warnings: Vec<Fault>,
    origin: Origin,
    program: Rc<Program>,
}

impl CheckReport {
    /// Each guest in order of name, with whether it loaded.
    pub fn guests(&self) -> Vec<(Guest, bool)> {
        let records = self.program.guests_by_name().into_iter();
        records
            .map(|it| (it.guest, it.left_out.is_none()))
            .collect()
    }
    /// Whether checking this file also checked the other.
    pub fn includes(&self, other: &Self) -> bool {
        let is_passed_over = matches!(
            (&self.origin, &other.origin),
            (Origin::File(_), Origin::BuiltIn(_))
        );
        self.program.is_loaded(&other.origin) && !is_passed_over
    }
}

/// What loading turns up, when an error does not stop it.
#[derive(Default)]
struct LoadFindings {
    faults: RefCell<Vec<Fault>>,
    warnings: RefCell<Vec<Fault>>,
    birthplaces: RefCell<FxHashMap<ObjectId, Location>>,
    /// Classes with an unknown parent, about which nothing more can be said.
    orphans: RefCell<Vec<Symbol>>,
}

impl LoadObserver for LoadFindings {
    fn saw_made(&self, object: ObjectId, at: Location) {
        self.birthplaces.borrow_mut().insert(object, at);
    }

    fn saw_warning(&self, warning: &Fault) {
        let mut warnings = self.warnings.borrow_mut();
        // A loop gives the same one again and again.
        if warnings
            .last()
            .is_none_or(|last| last.to_string() != warning.to_string())
        {
            warnings.push(warning.clone());
        }
    }

    fn forgives(&self, class: Symbol, fault: &Fault) -> bool {
        // A guest loads whole or not at all, and may be waiting for another.
        if class.guest().is_some() {
            return false;
        }
        self.faults.borrow_mut().push(fault.clone());
        self.orphans.borrow_mut().push(class);
        true
    }
}

/// Loads a file, the overlays over it, and then the guests. Reports on the user's files, and on the
/// built-in ones too if `origin` is one.
pub fn check(
    me: &Context,
    origin: Origin,
    overlays: &[Origin],
    guests: &[Submission],
) -> Outcome<CheckReport> {
    let findings = Rc::new(LoadFindings::default());
    let forgives = |statement: &Statement, fault: &Fault| {
        let mut faults = findings.faults.borrow_mut();
        // Once a statement has failed, or a class has lost its parent, later failures mostly follow
        // from that.
        if is_declaration(statement) || faults.is_empty() {
            faults.push(fault.clone());
        }
        true
    };
    let load = || {
        [&origin]
            .into_iter()
            .chain(overlays)
            .try_for_each(|it| Loader::new(me, Path::new("")).forgiving(&forgives).load(it))
    };
    let loaded = me.load_watch().watched_by(findings.clone(), || {
        me.events().hushed(OutputLevel::Silent, load)
    });
    let mut faults = findings.faults.take();
    match loaded {
        Err(fault) if fault.location().is_none() => return Err(fault),
        loaded => faults.extend(loaded.err()),
    }
    faults.extend(me.load_watch().watched_by(findings.clone(), || {
        let invite = || invite_all(me, &mut Loader::new(me, Path::new("")), guests);
        me.events().hushed(OutputLevel::Silent, invite)
    })?);
    // What a guest that was left out had made is gone.
    findings
        .birthplaces
        .borrow_mut()
        .retain(|&it, _| me.world().class_ever(it).is_some());
    review(me, origin, &findings, faults)
}

/// Reports on the user's files in a world that has loaded already.
pub fn check_as_loaded(me: &Context) -> Outcome<CheckReport> {
    review(me, Origin::Prompt, &LoadFindings::default(), Vec::new())
}

/// Reads the code and the world that loading has left. `faults` are those of the loading.
fn review(
    me: &Context,
    origin: Origin,
    findings: &LoadFindings,
    mut faults: Vec<Fault>,
) -> Outcome<CheckReport> {
    me.budget().renew();
    faults.extend(guests::faults_in_play(me));
    me.budget().renew();
    faults.extend(code::mistakes(
        me,
        matches!(origin, Origin::BuiltIn(_)),
        &findings.orphans.borrow(),
    ));
    faults.extend(me.events().hushed(OutputLevel::Silent, || {
        unreachable_places::unreached(me, &findings.birthplaces.borrow())
    }));
    let place = |fault: &Fault| {
        fault
            .location()
            .map(|it| (it.source.name.clone(), it.line, it.column))
    };
    let program = me.program();
    let is_checked =
        |unit: &&Rc<Unit>| matches!(origin, Origin::BuiltIn(_)) || !unit.source().is_built_in();
    let checked: Vec<_> = program.units().filter(is_checked).collect();
    let used = lints::messages_in_use(&program);
    let mut warnings = lints::warnings(me, &used);
    warnings.extend(false_overrides::warnings(me));
    let mut missed = missed_overrides::warnings(me, &checked, &used);
    // A more particular complaint about the same method is enough.
    missed.retain(|it| {
        faults
            .iter()
            .chain(&warnings)
            .all(|other| place(other) != place(it))
    });
    warnings.extend(missed);
    warnings.extend(dropped_work::warnings(me, &checked));
    warnings.extend(findings.warnings.take());
    warnings.extend(world_lints::warnings(me, &findings.birthplaces.borrow()));
    for found in [&mut faults, &mut warnings] {
        found.sort_by_cached_key(place);
        found.dedup_by_key(|fault| (place(fault), fault.message().to_owned()));
    }
    Ok(CheckReport {
        faults,
        warnings,
        origin,
        program: me.program(),
    })
}
