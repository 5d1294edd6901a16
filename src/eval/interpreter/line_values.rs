//! Adds to an error the values that its line used.

use indexmap::IndexMap;

use super::frame::{Frame, Local};
use crate::report::{Fault, FaultKind, Origin};
use crate::syntax::{Node, Root};

const MOST_VALUES: usize = 6;

impl Frame<'_> {
    /// Only the innermost of the user's own lines is shown.
    #[cold]
    pub fn with_line_values(&self, fault: Fault, code: &Node) -> Fault {
        let source = self.here.unit().source();
        // A broken contract shows its own values.
        if source.is_built_in() || fault.has_line_values() || fault.kind() == FaultKind::Violation {
            return fault;
        }
        let own_place = fault.places().find(|it| !it.source.is_built_in());
        let own_place = own_place.filter(|it| std::rc::Rc::ptr_eq(&it.source, source));
        let Some(line) = own_place.map(|it| it.line as u32) else {
            return fault;
        };
        let mut values = IndexMap::new();
        let mut nodes = 0;
        code.walk(&mut |node| {
            nodes += 1;
            values.extend(self.value_used_by(node, line));
        });
        if self.here.guests().paying().is_some() {
            self.here.budget().charge(nodes);
        }
        let shown = values
            .iter()
            .take(MOST_VALUES)
            .map(|(name, value)| format!("{name} = {value}"));
        fault.with_line_values(shown.collect())
    }

    /// The variable or the slot of `this` that a node starts from, if it does so on that line.
    fn value_used_by(&self, node: &Node, line: u32) -> Option<(String, String)> {
        let store = self.here.store();
        let variable = match (node, node.place()) {
            (Node::Variable(variable), _) => variable,
            (_, Some(place)) if let Root::Variable(variable) = &place.root => variable,
            (_, place) => {
                let field = place
                    .filter(|it| it.steps.first().is_some_and(|it| it.spot.line == line))?
                    .first_own_field()?;
                let this = self
                    .here
                    .activation
                    .this
                    .filter(|&it| self.here.activation.is_inside(it))?;
                let value = store.glimpse_stored(store.world().slot(this, field.slot).ok()?);
                return Some((format!("this.{}", field.name), value));
            }
        };
        let local = self
            .locals
            .get(variable.index as usize)
            .filter(|_| variable.spot.line == line)?;
        let body = &self.here.routine.body;
        // Whoever has just typed an object's variable knows which it is.
        let is_typed = std::rc::Rc::ptr_eq(body, &self.here.unit().script.body)
            && *self.here.unit().origin() == Origin::Prompt;
        if is_typed && matches!(local, Local::Own(value) if value.as_object().is_some()) {
            return None;
        }
        let name = body.name_of(*variable);
        Some((name.to_string(), local.inspect(|it| store.glimpse(it))?))
    }
}
