//! A function that Rust gives to scripts, and its arguments, each taken as the type that it must
//! be.

use rhai::{Array, Map};

use crate::eval::{Context, Mistake, Operand, to_dynamic, to_value};
use crate::program::resolver;
use crate::report::{Fault, Location, Outcome, Owner, Spot, counted};
use crate::syntax::{Node, is_own_member};
use crate::world::{ObjectId, Symbol, Text, Value, Vector};

type PrimitiveFn = fn(&Context, &mut Args) -> Outcome<Operand>;

pub struct Primitive {
    /// `roll(low, high)`. A parameter that ends in `?` is optional, and one that ends in `...`
    /// takes the rest.
    pub signature: &'static str,
    pub help: &'static str,
    run: PrimitiveFn,
    is_act: bool,
    pub is_for_library: bool,
    /// What a guest may not do by calling it, and what to write instead.
    pub denied_to_guests: Option<(&'static str, &'static str)>,
    least: usize,
    most: usize,
}

pub const fn primitive(signature: &'static str, help: &'static str, run: PrimitiveFn) -> Primitive {
    let bytes = signature.as_bytes();
    let mut at = 1;
    let mut least = 0;
    let mut most = 0usize;
    while at < bytes.len() {
        match (bytes[at - 1], bytes[at]) {
            (b'(', _) => {}
            (b'?', b',' | b')') => most += 1,
            (b'.', b')') => most = usize::MAX,
            (_, b',' | b')') => (least, most) = (least + 1, most + 1),
            _ => {}
        }
        at += 1;
    }
    Primitive {
        signature,
        help,
        run,
        is_act: false,
        is_for_library: false,
        denied_to_guests: None,
        least,
        most,
    }
}

impl Primitive {
    /// Marks one that changes the world other than through slots.
    pub const fn acting(self) -> Self {
        Self {
            is_act: true,
            ..self
        }
    }

    /// Marks one that only scripts under `scripts/` can see, and that is promised to nobody.
    pub const fn for_library(self) -> Self {
        Self {
            is_for_library: true,
            ..self
        }
    }

    pub const fn not_for_guests(self, act: &'static str, advice: &'static str) -> Self {
        Self {
            denied_to_guests: Some((act, advice)),
            ..self
        }
    }

    pub fn name(&self) -> &'static str {
        self.signature
            .split_once('(')
            .map_or(self.signature, |(name, _)| name)
    }

    #[inline]
    pub fn check_arity(&self, given: usize) -> Outcome<()> {
        if (self.least..=self.most).contains(&given) {
            Ok(())
        } else {
            Err(self.wrong_count(given))
        }
    }

    #[cold]
    fn wrong_count(&self, given: usize) -> Fault {
        let (bound, count) = match (self.least == self.most, given < self.least) {
            (true, _) => ("", self.least),
            (false, true) => ("at least ", self.least),
            (false, false) => ("at most ", self.most),
        };
        Fault::new(format!(
            "`{}` takes {bound}{}, but was given {given}",
            self.signature,
            counted(count, "argument")
        ))
    }

    #[inline]
    pub(in crate::eval) fn call(
        &self,
        context: &Context,
        values: &mut [Operand],
        spot: Spot,
    ) -> Outcome<Operand> {
        self.check_arity(values.len())?;
        if let Some((act, advice)) = self.denied_to_guests {
            context.forbid_guests(act, advice)?;
        }
        if self.is_act {
            context.log_action(self.signature, values);
        }
        (self.run)(
            context,
            &mut Args {
                signature: self.signature,
                context,
                values,
                spot,
            },
        )
    }
}

pub struct Args<'a> {
    pub(in crate::eval) signature: &'a str,
    pub(in crate::eval) context: &'a Context<'a>,
    pub values: &'a mut [Operand],
    pub(in crate::eval) spot: Spot,
}

impl Args<'_> {
    pub fn spot(&self) -> Spot {
        self.spot
    }

    /// As if the same call had been given other arguments.
    pub fn with_values<'b>(&'b self, values: &'b mut [Operand]) -> Args<'b> {
        Args {
            signature: self.signature,
            context: self.context,
            values,
            spot: self.spot,
        }
    }

    /// Where the call is written.
    pub fn caller(&self) -> Location {
        self.context.at(self.spot)
    }

    /// An optional argument, unless it is absent or `()`.
    pub fn given(&self, index: usize) -> Option<&Operand> {
        self.values.get(index).filter(|value| !value.is_nothing())
    }

    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Fault {
        let params = self
            .signature
            .split_once('(')
            .map_or("", |(_, params)| params);
        let param = params
            .split(", ")
            .nth(index)
            .unwrap_or("args")
            .trim_end_matches([')', '?', '.']);
        let given = self.context.store().show_briefly(&self.values[index]);
        Fault::new(format!(
            "in `{}`, `{param}` must be {wanted}, not {given}",
            self.signature
        ))
    }

    pub fn is<T: Clone + 'static>(&self, index: usize) -> bool {
        self.values[index].read::<T>().is_some()
    }

    pub fn get<T: Clone + 'static>(&self, index: usize, wanted: &str) -> Outcome<T> {
        self.values[index]
            .read::<T>()
            .map(|value| value.clone())
            .ok_or_else(|| self.wrong(index, wanted))
    }

    #[inline]
    pub fn object(&self, index: usize) -> Outcome<ObjectId> {
        self.values[index]
            .as_object()
            .ok_or_else(|| self.no_object(index))
    }

    #[cold]
    fn no_object(&self, index: usize) -> Fault {
        let fault = self.wrong(index, "an object");
        match self.values[index].read::<Text>() {
            Some(name) if self.context.world().find(&name).is_some() => fault.help(format!(
                "for the object of that name, write `the(\"{}\")`",
                *name
            )),
            Some(name) => self.context.explain(Mistake::UnknownObject(&name)),
            None => fault,
        }
    }

    pub fn optional_object(&self, index: usize) -> Outcome<Option<ObjectId>> {
        self.given(index).map(|_| self.object(index)).transpose()
    }

    pub fn text(&self, index: usize) -> Outcome<Text> {
        self.get(index, "text")
    }

    pub fn printed(&self, index: usize) -> Outcome<String> {
        self.given(index)
            .map_or(Ok(String::new()), |value| self.context.printed(value))
    }

    /// As `printed`, but it sends no message.
    pub fn text_of(&self, index: usize) -> String {
        self.given(index)
            .map(|value| self.context.store().text_of(&value.as_dynamic()))
            .unwrap_or_default()
    }

    pub fn truth(&self, index: usize) -> Outcome<bool> {
        self.values[index]
            .as_bool()
            .ok_or_else(|| self.wrong(index, "true or false"))
    }

    pub fn integer(&self, index: usize) -> Outcome<i64> {
        self.values[index]
            .as_int()
            .ok_or_else(|| self.wrong(index, "an integer"))
    }

    pub fn count(&self, index: usize, least: u64) -> Outcome<u64> {
        let count = self.values[index]
            .as_int()
            .and_then(|count| u64::try_from(count).ok());
        count
            .filter(|&count| count >= least)
            .ok_or_else(|| self.wrong(index, &format!("a whole number, {least} or more")))
    }

    pub fn class(&self, index: usize) -> Outcome<Symbol> {
        let text = self.get::<Text>(index, "the name of a class")?;
        self.context.existing_class(
            self.class_called(&text, index)
                .unwrap_or_else(|| self.context.store().symbol(&text)),
        )
    }

    /// The class that `text`, which came in that argument, would mean. Nothing if no class ever had
    /// the name.
    #[inline]
    pub fn class_called(&self, text: &str, index: usize) -> Option<Symbol> {
        let world = self.context.world();
        let name = resolver::class_in_text(&world, text)?;
        Some(resolver::class_passed_on(
            &world,
            name,
            self.context.author(),
            || self.context.unit().source().owner == Owner::Library && self.is_written_here(index),
        ))
    }

    /// Text that the library passes on, as `is_a` does, was written by its caller.
    #[cold]
    fn is_written_here(&self, index: usize) -> bool {
        let mut is_written_here = false;
        let mut visit = |node: &Node| {
            let arg = node
                .call()
                .filter(|call| call.spot == self.spot)
                .and_then(|call| call.args.get(index));
            is_written_here |= matches!(
                arg,
                Some(Node::Constant(_) | Node::Interpolation(..) | Node::List(..))
            );
        };
        self.context.routine.body.code.walk(&mut visit);
        for statement in self.context.unit().script.statements.iter() {
            statement.code.walk(&mut visit);
        }
        is_written_here
    }

    /// A message as the calling code would mean it, which in the library may be one of its own.
    pub fn message(&self, index: usize) -> Outcome<Symbol> {
        let spelling = self.text(index)?;
        Ok(
            if is_own_member(&spelling, self.context.unit().source().owner) {
                Symbol::library_own(&spelling)
            } else {
                self.context.store().message(&spelling)
            },
        )
    }

    /// The two halves of "CLASS.MESSAGE".
    pub fn method_name(&self, index: usize) -> Outcome<(Symbol, Symbol)> {
        let text = self.text(index)?;
        let (class, message) = text
            .split_once('.')
            .ok_or_else(|| self.wrong(index, "text of the form \"CLASS.MESSAGE\""))?;
        let class = self
            .class_called(class, index)
            .unwrap_or_else(|| self.context.store().symbol(class));
        Ok((class, self.context.store().message(message)))
    }

    /// Takes the elements of an array or a vector.
    pub fn list(&mut self, index: usize) -> Outcome<Array> {
        if let Operand::Plain(list) = &mut self.values[index]
            && let Some(mut items) = list.write_lock::<Array>()
        {
            return Ok(std::mem::take(&mut *items));
        }
        Ok(self
            .get::<Vector>(index, "a list")?
            .iter()
            .map(to_dynamic)
            .collect())
    }

    /// The receiver and the message of a send that starts at `index`.
    pub fn send(&self, index: usize) -> Outcome<(ObjectId, Text)> {
        let value = &self.values[index];
        let message = self.get::<Text>(index + 1, "the name of a message")?;
        match value.as_object() {
            Some(receiver) => Ok((receiver, message)),
            None => Err(self.context.explain(Mistake::NotAnObject {
                value,
                message: &message,
            })),
        }
    }

    /// An optional map from slots to their values.
    pub fn slots(&self, index: usize) -> Outcome<Vec<(Symbol, Value)>> {
        let Some(slots) = self.given(index) else {
            return Ok(Vec::new());
        };
        let slots = slots
            .read::<Map>()
            .ok_or_else(|| self.wrong(index, "a map such as `#{ count: 0 }`"))?;
        let mut values =
            indexmap::IndexMap::with_capacity_and_hasher(slots.len(), rustc_hash::FxBuildHasher);
        for (spelling, value) in slots.iter() {
            let is_own = is_own_member(spelling, self.context.unit().source().owner);
            let slot = if is_own {
                Symbol::library_own(spelling)
            } else {
                self.context.store().symbol(spelling)
            };
            if values.insert(slot, to_value(value)?).is_some() {
                let fault = Fault::new(format!("the slot `{slot}` is given twice"));
                return Err(fault.note("names of slots ignore letter case"));
            }
        }
        Ok(values.into_iter().collect())
    }
}
