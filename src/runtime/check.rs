//! `askworld check`: the script layer's findings, and the places that no exit reaches.

use std::path::{Path, PathBuf};

use super::{Atlas, Runtime, WorldName};
use crate::script::{Fault, Findings, Origin, Outcome, Program, built_in_twin};

pub struct Review {
    /// In order of file and line.
    pub faults: Vec<Fault>,
    origin: Origin,
    program: std::rc::Rc<Program>,
}

impl Review {
    /// Whether checking this file also checked the other.
    pub fn includes(&self, other: &Self) -> bool {
        let is_passed_over = matches!((&self.origin, &other.origin), (Origin::File(_), Origin::BuiltIn(_)));
        self.program.files.contains_key(&other.origin) && !is_passed_over
    }
}

impl Runtime {
    /// Loads a file into this world, and the overlays over it, and finds their mistakes.
    pub fn check(&mut self, file: &Path, overlays: &[PathBuf]) -> Outcome<Review> {
        let locate = |path: &Path| match WorldName(path.into()).locate(Path::new(""))? {
            Origin::File(path) => Ok(built_in_twin(&path).unwrap_or(Origin::File(path))),
            other => Ok(other),
        };
        let origin = locate(file)?;
        let overlays = overlays.iter().map(|path| locate(path)).collect::<Outcome<Vec<_>>>()?;
        let findings = self.run("check", |interpreter| interpreter.check(&origin, &overlays))?;
        let unreached = self.unreached_places(&findings);
        let mut faults = [findings.faults, unreached].concat();
        let place = |fault: &Fault| fault.location().map(|it| (it.source.name.clone(), it.line, it.column));
        faults.sort_by_key(place);
        faults.dedup_by_key(|fault| (place(fault), fault.message().to_owned()));
        Ok(Review { faults, origin, program: self.interpreter.program() })
    }

    fn unreached_places(&self, findings: &Findings) -> Vec<Fault> {
        let Ok(Atlas { places }) = self.atlas() else { return Vec::new() };
        let made_at = |index: usize| {
            findings.birthplaces.get(&places[index].id).filter(|location| !location.source.is_built_in())
        };
        let program = self.interpreter.program();
        // A jail has no way in, and a secret room has none yet.
        // Both are named where a script moves someone or opens an exit.
        let leads_to = |line: &str, name: &str| {
            ["move_to(", "can_go", "add_neighbor(", "hang_door("].iter().any(|it| line.contains(it))
                && line.contains(name)
        };
        let is_in_function = |line: &&str| line.starts_with([' ', '\t']) || line.contains("fn ");
        let is_moved_to = |index: usize| {
            let name = format!("the(\"{}\")", places[index].name);
            program
                .files
                .values()
                .flat_map(|source| source.text.lines())
                .filter(is_in_function)
                .any(|line| leads_to(line, &name))
        };
        let is_start = |index: usize| {
            made_at(index).is_none() || (!places[index].people.is_empty() && !places[index].exits.is_empty())
        };
        let mut frontier: Vec<_> = (0..places.len()).filter(|&index| is_start(index)).collect();
        if frontier.is_empty() && !places.is_empty() {
            frontier.push(places.iter().position(|place| !place.exits.is_empty()).unwrap_or(0));
        }
        frontier.extend((0..places.len()).filter(|&index| is_moved_to(index)));
        let mut is_reached = vec![false; places.len()];
        while let Some(index) = frontier.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                frontier.extend(places[index].exits.iter().map(|exit| exit.to));
            }
        }
        let unreached = (0..places.len()).filter(|&index| !is_reached[index]);
        let fault = |index: usize| {
            Fault::new(format!("no exit reaches the place `{}`", places[index].name))
                .help("join it with `can_go_both_ways`; if a method opens the way later, name the place there as `the(\"name\")`")
        };
        unreached.filter_map(|index| Some(fault(index).at(made_at(index)?.clone()))).collect()
    }
}
