//! The method that would answer a message which was not understood.

use crate::eval::Context;
use crate::report::Origin;
use crate::world::Symbol;

/// The evidence in that message's fault.
#[derive(Clone, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MissingMethod {
    /// `bard.dance(argument)`.
    pub signature: String,
    /// The user's file that declares the class, if one does.
    pub file: Option<String>,
}

impl MissingMethod {
    pub(super) fn new(me: &Context, class: Symbol, message: Symbol, arity: usize) -> Self {
        let params: Vec<_> = match arity {
            1 => vec!["argument".into()],
            _ => (1..=arity)
                .map(|number| format!("argument{number}"))
                .collect(),
        };
        let program = me.program();
        let source = program.declaration(class).map(|it| &it.location.source);
        let file = source.filter(|it| matches!(it.origin, Origin::File(_)));
        Self {
            signature: format!("{}.{message}({})", class.text(), params.join(", ")),
            file: file.map(|it| it.name.clone()),
        }
    }
}
