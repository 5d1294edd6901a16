//! Runs scripts. It answers what Rhai has no notion of (sends, slots, contracts, limits) and the
//! simplest of Rhai's own nodes. Every other statement, operator and function goes to Rhai, through
//! `bridge`.
//!
//! It reads no script and gives no advice: the layers above hand in the primitives and the words
//! for mistakes.

mod bridge;
mod guests;
mod interpreter;
mod messages;
mod mistake;
mod state;
mod supervision;
mod values;

pub use bridge::rhai_engine::{RhaiOutcome, raise};
pub use guests::{GUEST_SHARE, Occasion, TurnOutcome};
pub use interpreter::captured_variables::CapturedVariable;
pub use interpreter::frame::{Activation, Local, Routine};
pub use interpreter::procedure::{DefiningFile, Procedure, Target};
pub use interpreter::stepping::{Checkpoint, Exit, StepObserver};
pub use interpreter::top_level::TopLevel;
pub use messages::constructors::Construction;
pub use messages::contract_checks::{PROTOCOL_STATES, Violation};
pub use messages::dispatch_cache::Callee;
pub use messages::trace::{ANY_TEXT, Trace};
pub use mistake::{Adviser, Mistake};
pub use state::builtins::{Builtins, HostFunctions};
pub use state::context::Context;
pub use state::event_sink::{Console, MOST_FRAMES, OutputLevel, WantedPictures, check_line_length};
pub use state::machine::{Machine, MachineSetup};
pub use state::primitive::{Args, Primitive, primitive};
pub use state::store::{Changes, Store};
pub use state::surroundings::Relay;
pub use supervision::budget::{Interrupt, Limits, OutOfSteps};
pub use supervision::imagination::Luck;
pub use supervision::isolation::ConfinementLevel;
pub use supervision::load_watch::LoadObserver;
pub use supervision::reuse::Reusable;
pub use supervision::search_mode::{DicePolicy, Observations, Slip, UntrustedReason};
#[cfg(feature = "cli")]
pub use supervision::stack::STACK_BYTES;
pub use supervision::stack::{FRESH_STACK, FreshStack, hush_panics_in_commands, with_deep_stack};
pub use supervision::submission_rules::SubmissionRules;
pub use values::convert::{check_nesting, is_same_value, to_dynamic, to_value, weight};
pub use values::json::JsonStyle;
pub use values::operand::{Operand, as_object};
pub use values::show::Notation;
