//! Brings an edited file into a running world, without building its part of the world twice.
//!
//! `plan` compares the two texts and what the old one did, and touches nothing. `apply` then gives
//! each statement a `trial`, and keeps its effect only if it is new and redoes nothing. `gifts`
//! carries over an edited slot value. Last, `audit` compares the result with a fresh load, so that
//! no difference goes untold.

mod apply;
mod audit;
mod dependents;
mod identity;
mod notes;
mod object_reuse;
mod plan;
mod renaming;
mod slot_merge;
mod trial;

pub use apply::apply;
pub use audit::Audit;
pub use identity::recall_work_from;
pub use notes::{spare_typed_declaration, tell_losses};
pub use object_reuse::{ObjectReuse, RunningStatement};
pub use plan::{Neighbour, Plan, blank_records};
pub use trial::{Trial, declared_class};
