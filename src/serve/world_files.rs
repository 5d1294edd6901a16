//! The scripts of a served world. They are copied into memory at the start, so no request can reach
//! the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::protocol::Files;
use crate::host::{Disk, Entry, Host, Memory, Writer};
use crate::program::Program;
use crate::report::{Origin, Outcome};
use crate::session::{GuestPath, SERVED_SAVE, Session, Setup, WorldName, gather_guests, is_save};
use crate::workbench::project;

pub const HOSTS_FOLDER: &str = "/world";

pub fn folder_of(guest: &str) -> PathBuf {
    Path::new("/guests").join(guest)
}

#[derive(Default)]
pub struct WorldFiles {
    memory: Memory,
    /// For the time, and for a checkout of the library.
    disk: Disk,
}

impl Host for WorldFiles {
    fn entry(&self, path: &Path) -> Option<Entry> {
        self.memory.entry(path)
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let is_in = |root: &Path| {
            let inner = path.strip_prefix(root).ok();
            inner.is_some_and(|it| it.iter().all(|part| part != ".."))
                && path.extension().is_some_and(|it| it == "rhai")
        };
        match self.library_checkout().is_some_and(is_in) {
            true => self.disk.read(path, most),
            false => self.memory.read(path, most),
        }
    }

    fn write(&self, _path: &Path, _contents: Writer) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        self.memory.files_under(folder, depth)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.memory.resolve(path)
    }

    fn elapsed(&self) -> Duration {
        self.disk.elapsed()
    }

    fn library_checkout(&self) -> Option<&Path> {
        self.disk.library_checkout()
    }
}

impl WorldFiles {
    fn empty(&self, folder: &Path) {
        for path in self.memory.files_under(folder, usize::MAX) {
            self.memory.remove(&path);
        }
    }

    pub fn replace_folder(&self, folder: &Path, files: &Files) {
        self.empty(folder);
        for (path, text) in files {
            self.memory.put(&folder.join(path), text.as_str());
        }
    }

    /// Makes the scripts in `folder` those that are running.
    pub fn match_program(&self, folder: &Path, program: &Program) {
        self.empty(folder);
        for source in program.units().map(|unit| unit.source()) {
            if let Origin::File(path) = &source.origin
                && path.starts_with(folder)
            {
                self.memory.put(path, source.text.as_str());
            }
        }
    }

    /// Copies the host's own scripts from the disk. Answers what to load, in order.
    pub fn copy_hosts(&self, on_disk: &Setup) -> Outcome<Vec<WorldName>> {
        if let [WorldName(path)] = &on_disk.worlds[..]
            && on_disk.host.entry(path) == Some(Entry::File)
            && is_save(&*on_disk.host, path)
        {
            let text = on_disk.host.read_text_up_to(path, on_disk.limits.memory)?;
            self.memory.put(Path::new(SERVED_SAVE), text);
            return Ok(vec![WorldName(SERVED_SAVE.into())]);
        }
        // Only loading them shows what they import.
        let trial = Session::start_quietly(Setup {
            guests: Vec::new(),
            ..on_disk.clone()
        })?;
        let program = trial.store().program();
        let (project, scripts) = project::with_scripts(&program, Path::new(HOSTS_FOLDER));
        let in_memory = |name: String| match scripts.iter().any(|it| it.path == name) {
            true => WorldName(Path::new(HOSTS_FOLDER).join(name)),
            false => WorldName(name.into()),
        };
        for script in &scripts {
            let path = Path::new(HOSTS_FOLDER).join(&script.path);
            self.memory.put(&path, script.text.as_str());
        }
        let names = [project.world].into_iter().chain(project.overlays);
        Ok(names.map(in_memory).collect())
    }

    /// Copies the guests that the command line names.
    pub fn copy_guests(&self, on_disk: &Setup) -> Outcome<Vec<GuestPath>> {
        let mut paths = Vec::new();
        for guest in gather_guests(&*on_disk.host, &on_disk.guests)?.submissions {
            let folder = folder_of(&guest.name.replace(['/', '\\'], "-"));
            for file in &guest.files {
                let inner = file.strip_prefix(&guest.path).ok();
                let inner = inner.filter(|it| it.file_name().is_some());
                let name = inner.unwrap_or(Path::new(file.file_name().unwrap_or_default()));
                self.memory
                    .put(&folder.join(name), on_disk.host.read_text(file)?);
            }
            if !guest.files.is_empty() {
                paths.push(GuestPath::One(folder));
            }
        }
        Ok(paths)
    }

    /// The same limits and seed, with nothing to load.
    pub fn setup_like(self: &Rc<Self>, on_disk: &Setup) -> Setup {
        Setup {
            host: self.clone(),
            worlds: Vec::new(),
            overlays: Vec::new(),
            guests: Vec::new(),
            ..on_disk.clone()
        }
    }
}
