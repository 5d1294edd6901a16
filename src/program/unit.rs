//! One loading of a script: what its imports meant, and the constants that it has worked out.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::Dynamic;
use rustc_hash::FxHashMap;

use crate::report::{Origin, Source};
use crate::syntax::Script;
use crate::world::Text;

/// Its value never changes. The cell lets Rhai's functions, which take a first argument mutably,
/// read it in place.
pub type Constant = Rc<RefCell<Dynamic>>;

/// Each import as written, and what it turned out to mean.
pub type Imports = BTreeMap<String, Origin>;

pub struct Unit {
    pub script: Rc<Script>,
    /// Of two definitions of one thing, the one with the higher rank counts.
    pub rank: u32,
    pub imports: Imports,
    /// What `global::NAME` reads. Each is added as its statement runs.
    pub constants: RefCell<FxHashMap<Text, Constant>>,
    /// What `module::NAME` reads, once all the statements have run.
    pub exports: RefCell<FxHashMap<Text, Constant>>,
}

impl Unit {
    pub fn new(script: Rc<Script>, rank: u32, imports: Imports) -> Rc<Self> {
        Rc::new(Self {
            script,
            rank,
            imports,
            constants: RefCell::default(),
            exports: RefCell::default(),
        })
    }

    pub fn source(&self) -> &Rc<Source> {
        &self.script.source
    }

    pub fn origin(&self) -> &Origin {
        &self.script.source.origin
    }

    /// The file that it imports under that name.
    pub fn module(&self, alias: &str) -> Option<&Origin> {
        let import = self
            .script
            .imports
            .iter()
            .rfind(|import| import.alias.as_deref() == Some(alias))?;
        self.imports.get(import.path.as_str())
    }

    pub fn set_constant(&self, name: &Text, value: Dynamic) {
        self.constants
            .borrow_mut()
            .insert(name.clone(), Rc::new(value.into()));
    }
}
