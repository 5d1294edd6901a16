//! Values as scripts hold them, and as text or JSON.

pub(super) mod convert;
pub(super) mod json;
pub(super) mod operand;
pub(super) mod show;
