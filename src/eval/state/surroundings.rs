//! All that scripts can reach beyond their world: the files that the user has named, and the other
//! worlds of a match.

use std::cell::RefCell;
use std::rc::Rc;

use crate::host::Host;
use crate::report::Outcome;
use crate::world::Value;

/// Carries a message to the numbered one of some other worlds, and brings back its answer or why
/// there is none.
pub type Relay = Rc<dyn Fn(usize, &str, &Value) -> Outcome<Result<Value, String>>>;

pub struct Surroundings {
    host: Rc<dyn Host>,
    named_in_arguments: RefCell<Vec<String>>,
    named_in_latest_line: RefCell<Vec<String>>,
    relay: RefCell<Option<Relay>>,
}

impl Surroundings {
    pub(in crate::eval) fn new(host: Rc<dyn Host>) -> Self {
        Self {
            host,
            named_in_arguments: RefCell::default(),
            named_in_latest_line: RefCell::default(),
            relay: RefCell::default(),
        }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub fn allow_paths_in_arguments(&self, paths: Vec<String>) {
        self.named_in_arguments.replace(paths);
    }

    pub fn allow_paths_in_line(&self, paths: Vec<String>) {
        self.named_in_latest_line.replace(paths);
    }

    pub fn may_read(&self, path: &str) -> bool {
        let names_it =
            |paths: &RefCell<Vec<String>>| paths.borrow().iter().any(|named| named == path);
        names_it(&self.named_in_arguments) || names_it(&self.named_in_latest_line)
    }

    pub fn connect(&self, relay: Relay) {
        self.relay.replace(Some(relay));
    }

    pub fn relay(&self) -> Option<Relay> {
        self.relay.borrow().clone()
    }
}
