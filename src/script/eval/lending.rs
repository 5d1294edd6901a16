//! Lends a variable or a constant to work that may change it.

use rhai::{Dynamic, Scope};

use super::Callee;
use super::access::Trail;
use crate::script::syntax::{Action, Call, Shortcut};
use crate::script::{Fault, Interpreter, Outcome, is_same_value};

/// What may befall the data that a site works on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handling {
    Read,
    /// An assignment, or one of Rhai's own functions, may change it.
    Native,
    /// Scripts run meanwhile. They may change it, or reach it by another way.
    Scripted,
}

impl Handling {
    pub fn by_rhai(call: &Call, args: &[Dynamic]) -> Self {
        if args.iter().any(Dynamic::is_fnptr) && call.shortcut != Shortcut::Push {
            Self::Scripted
        } else if call.mutates {
            Self::Native
        } else {
            Self::Read
        }
    }
}

impl Interpreter {
    #[inline]
    pub(super) fn handling(&self, trail: Trail, args: &[Dynamic]) -> Handling {
        let call = match &trail.access.action {
            Action::Read => return Handling::Read,
            Action::Assign | Action::Update { .. } => return Handling::Native,
            Action::Send(call) => call,
        };
        // Until a name is known to be Rhai's, it may be a script's.
        let is_rhai = match &*call.resolved.borrow() {
            Some((when, callee)) => *when == self.dispatch.generation() && matches!(callee, Callee::Rhai),
            None => call.shortcut != Shortcut::None,
        };
        if is_rhai { Handling::by_rhai(call, args) } else { Handling::Scripted }
    }
}

/// A variable that a closure captured is never left locked, or empty, while scripts run.
pub(super) fn lend(
    scope: &mut Scope,
    name: &str,
    handling: Handling,
    work: impl FnOnce(&mut Dynamic) -> Outcome,
) -> Outcome {
    let Some(variable) = scope.get_mut(name) else {
        return lend_constant(scope.get(name).map(Dynamic::flatten_clone).unwrap_or_default(), name, handling, work);
    };
    if !variable.is_shared() {
        return work(variable);
    }
    // A vector or a table may hold an object, whose method is a script too.
    let is_moved = handling != Handling::Scripted && !variable.is_variant();
    let mut value = variable
        .write_lock::<Dynamic>()
        .map(|mut shared| if is_moved { shared.take() } else { shared.clone() })
        .unwrap_or_default();
    let before = (!is_moved && handling != Handling::Read).then(|| value.clone());
    let outcome = work(&mut value);
    if (is_moved || before.is_some_and(|before| !is_same_value(&before, &value)))
        && let Some(mut shared) = variable.write_lock::<Dynamic>()
    {
        *shared = value;
    }
    outcome
}

/// Works on a copy, which must come back as it was.
pub(super) fn lend_constant(
    mut constant: Dynamic,
    name: &str,
    handling: Handling,
    work: impl FnOnce(&mut Dynamic) -> Outcome,
) -> Outcome {
    if handling == Handling::Read {
        return work(&mut constant);
    }
    let mut copy = constant.clone();
    let answer = work(&mut copy)?;
    if is_same_value(&constant, &copy) {
        return Ok(answer);
    }
    Err(Fault::new(format!("`{name}` is a constant, so it cannot be changed"))
        .help("change a copy made with `let`, or keep what changes in a slot"))
}
