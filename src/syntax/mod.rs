//! From text to trees. Rhai parses; we then number the variables and the sites, so that running
//! needs no search. Nothing here changes once it is made, and nothing knows which world it will run
//! in.

mod brackets;
mod built_in_layout;
mod chain;
mod foreign_syntax;
mod function;
mod items;
mod line;
mod lower;
mod marks;
mod mistakes;
mod rhai_ast;
mod script;
mod slot_advice;
mod statement_texts;
mod tokens;
mod tree;
mod typable_texts;

pub use foreign_syntax::habit_in;
pub use function::Function;
pub use items::items_of;
pub use line::{Balance, LineKind, ends_in_semicolon, plain_punctuation, quoted_in};
pub use lower::{is_own_member, member_name};
pub use rhai_ast::{CAUGHT, HOLE, ITEM, KEY, element_asts, field_asts};
pub use script::{Import, Script, Statement};
pub use slot_advice::how_to_add_slot;
pub use tokens::{Excerpt, Word, stray_interpolations};
pub use tree::{
    Body, Call, Delegated, DelegatedKind, Field, Global, Mark, MarkKind, Node, Op, Operator,
    PathStep, PathStepKind, Place, Root, Site, Variable,
};
pub use typable_texts::could_be_typed;
