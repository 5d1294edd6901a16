//! Makes objects and sends them messages, under their contracts.

pub(super) mod constructors;
pub(super) mod contract_checks;
pub(super) mod delegation;
pub(super) mod dispatch_cache;
mod invoke;
mod lookup;
pub(super) mod make;
pub(super) mod send;
pub(super) mod trace;
