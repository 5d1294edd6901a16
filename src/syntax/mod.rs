//! From text to trees. Rhai parses; we then number the variables and the sites, so that running needs no search.
//! Nothing here changes once it is made, and nothing knows which world it will run in.

mod brackets;
mod chain;
mod function;
mod habits;
mod line;
mod lower;
mod mistakes;
mod scraps;
mod script;
mod tokens;
mod tree;

pub use function::Function;
pub use habits::habit_in;
pub use line::{Balance, LineKind, ends_in_semicolon, plain_punctuation, quoted_in};
pub use lower::{is_own_member, member_name};
pub use scraps::{CAUGHT, HOLE, ITEM, KEY, element_scraps, field_scraps};
pub use script::{Import, Script, Statement};
pub use tokens::{Excerpt, Word, stray_interpolations};
pub use tree::{
    Body, Call, Delegated, Field, Form, Global, Node, Op, Operator, Place, Root, Site, Step, StepKind, Variable,
};
