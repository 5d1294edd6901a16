//! What a runtime starts from.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Command, Runtime};
use crate::script::{
    Console, Fault, HostFunctions, Interpreter, Interrupt, Limits, Origin, Outcome, built_in_world, built_in_worlds,
};
use crate::text::FileError;

/// A built-in name or a path, as the user gave it.
#[derive(Clone, Debug)]
pub struct WorldName(pub PathBuf);

#[derive(Clone)]
pub struct Setup {
    pub worlds: Vec<WorldName>,
    /// The user's own classes, loaded over the worlds'.
    pub overlays: Vec<PathBuf>,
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
    pub fn new(seed: u64) -> Self {
        Self {
            worlds: Vec::new(),
            overlays: Vec::new(),
            folder: PathBuf::new(),
            seed,
            limits: Limits::default(),
            interrupt: Interrupt::default(),
            host_functions: HostFunctions::default(),
            extra_commands: &[],
        }
    }

    pub(super) fn interpreter(&self, console: Rc<RefCell<dyn Console>>) -> Rc<Interpreter> {
        let interpreter = Interpreter::new(self.seed, self.limits, self.interrupt.clone(), console);
        interpreter.set_host_functions(self.host_functions.clone());
        interpreter.set_prompt_folder(&self.folder);
        interpreter
    }
}

impl WorldName {
    /// A bare built-in name always means the built-in world; `./campus` is the folder.
    pub fn built_in(&self) -> Option<Origin> {
        let is_on_disk = |name: &str| name.contains('/') && Origin::on_disk(&self.0).is_some();
        self.0
            .to_str()
            .filter(|name| !name.contains(['.', '\\']) && !name.ends_with('/') && !is_on_disk(name))
            .and_then(built_in_world)
    }

    pub fn locate(&self, folder: &Path) -> Outcome<Origin> {
        let path = folder.join(&self.0);
        self.built_in().or_else(|| Origin::on_disk(&path)).ok_or_else(|| {
            if path.is_dir() {
                return Fault::new(format!("`{}` is a folder with no `world.rhai` in it", path.display()));
            }
            let fault = Fault::from(FileError::Missing(path.clone()));
            if path.extension().is_some() {
                let beside = path
                    .with_file_name(".")
                    .read_dir()
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|entry| entry.file_name().to_string_lossy().into_owned());
                return fault.suggest(&path.file_name().unwrap_or_default().to_string_lossy(), beside);
            }
            fault
                .note(format!("the built-in worlds are {}", built_in_worlds().join(", ")))
                .suggest(&self.0.to_string_lossy(), built_in_worlds())
        })
    }
}

impl Runtime {
    pub(super) fn open(&mut self) -> Outcome<()> {
        let Setup { worlds, overlays, folder, .. } = self.setup.clone();
        self.load(&WorldName("empty".into()), &folder)?;
        worlds.iter().try_for_each(|world| self.load(world, &folder))?;
        overlays.into_iter().try_for_each(|file| self.load(&WorldName(file), Path::new("")))?;
        self.forget_history();
        Ok(())
    }

    pub(super) fn load(&mut self, world: &WorldName, folder: &Path) -> Outcome<()> {
        let origin = world.locate(folder)?;
        if matches!(&origin, Origin::File(path) if super::save::is_save(path)) {
            return self.restore(&folder.join(&world.0));
        }
        self.run(&format!(":load {}", world.0.display()), |interpreter| interpreter.load(&origin))
    }
}
