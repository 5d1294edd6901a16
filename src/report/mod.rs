//! What askworld has to say, as data: places in scripts, faults, and events. It knows no world and
//! no Rhai.

mod event;
mod fault;
mod owner;
mod source;
mod wording;

pub use event::{Event, Mention, Sent};
pub use fault::{Fault, FaultKind, Outcome};
pub use owner::{Guest, Owner};
pub use source::{Location, Origin, Source, Span, Spot};
pub use wording::{
    abridge, closest, counted, fit_for_xml, lower_first, numbers_by_value, with_article,
};
