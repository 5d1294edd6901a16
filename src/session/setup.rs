//! What a session starts from.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::guests::invite_setups;
use super::reload_audit::load_files;
use super::{Command, GuestPath, Session};
use crate::analysis::Advice;
use crate::eval::{
    Builtins, Console, HostFunctions, Interrupt, Limits, Machine, MachineSetup, SubmissionRules,
};
use crate::host::{Entry, FileError, Host, built_in_worlds};
use crate::library;
use crate::load::{Loader, script_at};
use crate::primitives::{primitives, register_native_values};
use crate::report::{Fault, Origin, Outcome};

/// A built-in name or a path, as the user gave it.
#[derive(Clone, Debug)]
pub struct WorldName(pub PathBuf);

#[derive(Clone)]
pub struct Setup {
    pub host: Rc<dyn Host>,
    pub worlds: Vec<WorldName>,
    /// The user's own classes, loaded over the worlds'.
    pub overlays: Vec<PathBuf>,
    pub guests: Vec<GuestPath>,
    /// With one, the overlays are a submission.
    pub submission_rules: Option<Rc<SubmissionRules>>,
    /// Where relative paths in `worlds` and in colon lines start.
    pub folder: PathBuf,
    pub seed: u64,
    pub limits: Limits,
    pub interrupt: Interrupt,
    pub host_functions: HostFunctions,
    /// Colon commands that the layers above supply.
    pub extra_commands: &'static [Command],
}

impl Setup {
    pub fn new(host: Rc<dyn Host>, seed: u64) -> Self {
        Self {
            host,
            worlds: Vec::new(),
            overlays: Vec::new(),
            guests: Vec::new(),
            submission_rules: None,
            folder: PathBuf::new(),
            seed,
            limits: Limits::default(),
            interrupt: Interrupt::default(),
            host_functions: HostFunctions::default(),
            extra_commands: &[],
        }
    }

    pub(super) fn machine(
        &self,
        console: Rc<RefCell<dyn Console>>,
        advice: Rc<Advice>,
    ) -> Rc<Machine> {
        Machine::new(MachineSetup {
            seed: self.seed,
            limits: self.limits,
            interrupt: self.interrupt.clone(),
            console,
            host: self.host.clone(),
            builtins: Builtins::new(
                primitives(),
                self.host_functions.clone(),
                register_native_values,
                advice,
            ),
            submission_rules: self.submission_rules.clone(),
        })
    }
}

impl WorldName {
    /// A bare built-in name always means the built-in world; `./campus` is the folder.
    pub fn built_in(&self, host: &dyn Host) -> Option<Origin> {
        let is_on_disk = |name: &str| name.contains('/') && script_at(host, &self.0).is_some();
        self.0
            .to_str()
            .filter(|name| !name.contains(['.', '\\']) && !name.ends_with('/') && !is_on_disk(name))
            .and_then(|name| host.built_in_script("worlds", &name.to_lowercase()))
            .map(Origin::BuiltIn)
    }

    pub fn locate(&self, host: &dyn Host, folder: &Path) -> Outcome<Origin> {
        let path = folder.join(&self.0);
        self.built_in(host)
            .or_else(|| script_at(host, &path))
            .ok_or_else(|| {
                if host.entry(&path) == Some(Entry::Folder) {
                    return Fault::new(format!(
                        "`{}` is a folder with no `world.rhai` in it",
                        path.display()
                    ))
                    .help(
                        "give the folder a `world.rhai` that imports the other scripts, or name \
                         each of them",
                    );
                }
                let fault = Fault::from(FileError::Missing(path.clone()));
                if path.extension().is_some() {
                    let beside = host.files_under(&path.with_file_name("."), 1);
                    let beside = beside
                        .iter()
                        .filter_map(|file| Some(file.file_name()?.to_string_lossy()));
                    return fault.suggest(
                        &path.file_name().unwrap_or_default().to_string_lossy(),
                        beside,
                    );
                }
                fault
                    .note(format!(
                        "the built-in worlds are {}",
                        built_in_worlds().join(", ")
                    ))
                    .suggest(&self.0.to_string_lossy(), built_in_worlds())
            })
    }
}

impl Session {
    pub(super) fn open(&mut self) -> Outcome<()> {
        let Setup {
            worlds,
            overlays,
            folder,
            submission_rules,
            ..
        } = self.setup.clone();
        self.load(&WorldName("empty".into()), &folder)?;
        // It comes before the host's files, so that theirs win where a name is the same.
        if self.console.borrow().is_served() {
            self.run("serve", |me| {
                Loader::new(me, &folder).load(&library::served_script())
            })?;
        }
        for world in worlds.iter() {
            self.load(world, &folder)?;
        }
        match submission_rules.filter(|_| !overlays.is_empty()) {
            Some(submission_rules) => self.take_submission(&submission_rules, overlays)?,
            None => overlays
                .into_iter()
                .try_for_each(|file| self.load(&WorldName(file), Path::new("")))?,
        }
        let setup = self.setup.clone();
        self.run("guests", |me| invite_setups(me, &setup))?;
        self.forget_history();
        Ok(())
    }

    pub(super) fn load(&mut self, world: &WorldName, folder: &Path) -> Outcome<()> {
        let origin = world.locate(self.host(), folder)?;
        if matches!(&origin, Origin::File(path) if super::save::is_save(self.host(), path)) {
            return self.restore(&folder.join(&world.0));
        }
        let setup = self.setup.clone();
        self.run(&format!(":load {}", world.0.display()), |me| {
            load_files(me, &setup, &[origin])
        })
    }
}
