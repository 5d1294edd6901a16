//! What a running world was made from: its world, the files loaded over it, and their text.

use std::path::{Path, PathBuf};

use super::protocol::{File, Project};
use crate::program::Program;
use crate::report::Origin;

/// What every session starts with, before any world.
const EMPTY: &str = "empty";

/// `name` gives the page's name for a file.
fn described(program: &Program, name: impl Fn(&Path) -> String) -> Project {
    let loads = program.loads().filter(|origin| program.is_loaded(origin));
    let names = loads.filter_map(|origin| match origin {
        Origin::File(path) => Some(name(path)),
        Origin::BuiltIn(path) => {
            let world = path.strip_prefix("worlds/")?.trim_end_matches(".rhai");
            Some(world.trim_end_matches("/world").into())
        }
        Origin::Prompt => None,
    });
    let mut names = names
        .filter(|name| name != EMPTY)
        .collect::<indexmap::IndexSet<_>>()
        .into_iter();
    Project {
        world: names.next().unwrap_or(EMPTY.into()),
        overlays: names.collect(),
        guests: program.guests.values().map(|it| name(&it.root)).collect(),
    }
}

pub fn relative_to(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder)
        .unwrap_or(path)
        .display()
        .to_string()
}

/// `root` is the folder that holds the page's files.
pub fn of(program: &Program, root: &Path) -> Project {
    described(program, |path| relative_to(root, path))
}

/// The user's scripts as they are running. If they come from a save that was made elsewhere, they
/// are named from the folder that holds them all.
pub fn with_scripts(program: &Program, root: &Path) -> (Project, Vec<File>) {
    let scripts = program.units().filter_map(|unit| match unit.origin() {
        Origin::File(path) => Some((path, unit.source())),
        _ => None,
    });
    let scripts: Vec<_> = scripts.collect();
    let is_at_home = scripts.iter().all(|(path, source)| {
        relative_to(root, path) == source.name && !source.name.starts_with('.')
    });
    // A guest's folder gives it its name, so that must stay below the root.
    let holds_all = |folder: &&Path| {
        scripts.iter().all(|(path, _)| path.starts_with(folder))
            && program
                .present_guests()
                .all(|it| !folder.starts_with(&it.root))
    };
    let shared = scripts
        .first()
        .and_then(|(path, _)| path.ancestors().skip(1).find(holds_all));
    let folder: PathBuf = shared.filter(|_| !is_at_home).unwrap_or(root).into();
    let files = scripts.iter().map(|(path, source)| File {
        path: relative_to(&folder, path),
        text: source.text.to_string(),
    });
    (
        described(program, |path| relative_to(&folder, path)),
        files.collect(),
    )
}
