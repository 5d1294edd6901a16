//! The terms on which someone's submission is tested, so that it cannot tamper with the test.

use std::cell::RefCell;
use std::collections::HashSet;

use crate::eval::Context;
use crate::report::Origin;
use crate::world::{Stream, same_name};

#[derive(Default)]
pub struct SubmissionRules {
    /// The classes and functions that the submission must supply itself.
    pub own: Vec<String>,
    /// Whether the test throws dice of its own, so that its inputs do not depend on what the
    /// submission throws.
    pub has_own_dice: bool,
    /// Whether the submission may import no file but its own, the world's and the library's.
    pub restricts_imports: bool,
    /// The submission's files, once it is being loaded.
    pub submitted: RefCell<HashSet<Origin>>,
}

impl SubmissionRules {
    pub fn is_submitted(&self, origin: &Origin) -> bool {
        self.submitted.borrow().contains(origin)
    }

    /// Whether a call in `home` keeps the meaning that it had before the submission came.
    pub(in crate::eval) fn shields(&self, name: &str, home: &Origin) -> bool {
        !self.is_submitted(home) && !self.own.iter().any(|own| same_name(own, name))
    }
}

impl Context<'_> {
    pub fn dice(&self) -> Stream {
        let is_the_tests = |it: &SubmissionRules| {
            let source = self.unit().source();
            it.has_own_dice
                && self.activation.actor.is_none()
                && !source.is_built_in()
                && !it.is_submitted(&source.origin)
        };
        if let Some(guest) = self.guests().acting() {
            Stream::Guest(guest)
        } else if self.submission_rules().is_some_and(is_the_tests) {
            Stream::Confined
        } else {
            self.confinement().dice()
        }
    }
}
