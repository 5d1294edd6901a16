//! What the scripts do anywhere, which excuses what would look like a mistake in one place.

use rustc_hash::FxHashSet;

use crate::script::syntax::{Access, Action, Call, Root, Site, SiteKind, StepKind};
use crate::world::{Symbol, Text};

#[derive(Default)]
pub struct Usage {
    /// Each message, with the number of arguments that it is sent with.
    pub sends: FxHashSet<(Symbol, usize)>,
    /// The fields of maps that may hold a closure.
    pub fields: FxHashSet<Text>,
}

impl Usage {
    pub fn add(&mut self, site: &Site) {
        match &site.kind {
            SiteKind::Closure { code, .. } => code.body().sites.iter().for_each(|site| self.add(site)),
            SiteKind::Literal { computed_keys } => self.fields.extend(computed_keys.iter().cloned()),
            SiteKind::Access(Access { action: Action::Send(call), .. }) => {
                _ = self.sends.insert((call.message, call.arity))
            }
            SiteKind::Access(Access { action: Action::Assign, root, path, .. }) => {
                let is_slot = matches!(root, Root::Receiver) && path.len() == 1;
                if let Some(StepKind::Field { name, .. }) = path.last().map(|step| &step.kind).filter(|_| !is_slot) {
                    self.fields.insert(name.clone());
                }
            }
            SiteKind::Call(Call { quoted_message: Some((message, arity)), .. }) => {
                self.sends.insert((Symbol::message(message), *arity));
            }
            _ => {}
        }
    }
}
