//! A running world, and the context through which scripts change it.

pub(super) mod builtins;
pub(super) mod computed_names;
pub(super) mod context;
pub(super) mod event_sink;
pub(super) mod machine;
pub(super) mod primitive;
pub(super) mod scoped_setting;
pub(super) mod store;
pub(super) mod surroundings;
