//! Runs another class's method on the running object: a chosen parent's, or a delegate's.

use super::dispatch_cache::Query;
use crate::eval::{Context, Mistake, Operand};
use crate::report::{Fault, Outcome};
use crate::world::{ObjectId, Symbol};

impl Context<'_> {
    fn own_receiver(&self, function: &str) -> Outcome<ObjectId> {
        let this = self
            .activation
            .this
            .filter(|&this| self.activation.is_inside(this));
        this.ok_or_else(|| {
            Fault::new(format!(
                "`{function}` can be used only in an object's own method"
            ))
        })
    }

    pub fn ask_parent(
        &self,
        parent: Symbol,
        message: Symbol,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let this = self.own_receiver("ask_parent")?;
        let lineage = self.world().lineage(self.world().class_of(this)?).to_vec();
        if !lineage.contains(&parent) {
            let names: Vec<_> = lineage.iter().map(|it| it.text()).collect();
            return Err(Fault::new(format!(
                "`{parent}` is not one of the classes of {}",
                self.store().introduce(this)
            ))
            .note(format!("those are: {}", names.join(", ")))
            .help(
                "to use the method of an object of another class, write `delegate(object, \
                 message)`",
            ));
        }
        self.borrow_method(this, parent, message, args, true)
    }

    pub fn delegate(
        &self,
        helper: ObjectId,
        message: Symbol,
        args: &mut [Operand],
    ) -> Outcome<Operand> {
        let this = self.own_receiver("delegate")?;
        let class = self.world().class_of(helper)?;
        if self.program().is_sealed(&self.world(), class) {
            return Err(Fault::new(format!(
                "{} is sealed, so it lends no method",
                self.store().introduce(helper)
            )));
        }
        self.borrow_method(this, class, message, args, false)
    }

    /// Runs the other class's method. As with `super`, this continues the current message, so
    /// contracts are not checked again.
    fn borrow_method(
        &self,
        this: ObjectId,
        class: Symbol,
        message: Symbol,
        args: &mut [Operand],
        is_kin: bool,
    ) -> Outcome<Operand> {
        let Some(mut route) = self.search(Query {
            class,
            message,
            arity: args.len() as u32,
            after: None,
        }) else {
            let method = self.methods_named(class, message)?.swap_remove(0);
            return Err(Fault::wrong_count(
                &method.signature(),
                method.params.len(),
                args.len(),
            ));
        };
        if route.is_restricted && !is_kin {
            return Err(self
                .explain(Mistake::NoMessage { class, message })
                .note("a private method or `init` is not lent"));
        }
        route.contracts.clear();
        self.invoke(this, &route, self.activation.class.or(Some(class)), args)
    }
}
