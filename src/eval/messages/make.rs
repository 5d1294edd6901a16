//! Makes an object: its name, its slots and its `init`.

use std::rc::Rc;

use rhai::Map;

use crate::eval::{Args, Context, Mistake, Operand, OutputLevel};
use crate::program::Abstract;
use crate::report::{Fault, Origin, Outcome, counted, with_article};
use crate::world::{ObjectId, Symbol, Text, WorldError};

impl Context<'_> {
    /// The arguments from `first` on are a name, which is optional, and then a map of slots or what
    /// `init` takes.
    pub fn make(&self, class: Symbol, args: &Args, first: usize) -> Outcome<Operand> {
        let is_named = args
            .values
            .get(first)
            .is_some_and(|it| it.is_nothing() || args.is::<Text>(first));
        let rest = first + usize::from(is_named);
        let name = args
            .given(first)
            .filter(|_| is_named)
            .map(|_| args.text(first))
            .transpose()?;
        if name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            return Err(args.wrong(first, "some text"));
        }
        let (slots, mut for_init) = match &args.values[rest..] {
            [] => Default::default(),
            [only] if only.is_nothing() || args.is::<Map>(rest) => (args.slots(rest)?, Vec::new()),
            given
                if self.answers(class, self.dispatch().init, given.len())
                    || self.construction(class, given.len()).passes_name =>
            {
                (Vec::new(), given.to_vec())
            }
            given => return Err(self.no_constructor(class, given.len(), is_named)),
        };
        if !self.program().abstracts.is_empty() {
            self.refuse_abstract(class)?;
        }
        let guest = self.guest_for_new(class, name.as_deref())?;
        let observer = self.load_watch().observer();
        let existing = observer
            .as_ref()
            .and_then(|it| it.reused_object(&self.world(), guest, class, name.as_deref()));
        if let (Some(guest), None) = (guest, existing) {
            self.check_room_for_object(guest)?;
        }
        let object = existing.map_or_else(|| self.world_mut().make_for(guest, class, name), Ok)?;
        if guest.is_some() {
            let defaults = self.world().class(class)?.default_bytes();
            let given = slots.iter().map(|(_, value)| value.bytes());
            self.count_stored(object, defaults + given.sum::<u64>())?;
        }
        self.log_action(&class.text(), &[object.into()]);
        if !for_init.is_empty() {
            self.log_action("init", &for_init);
        }
        for (slot, value) in slots {
            self.log_write(object, slot, Some(&value));
            let stored = self.world_mut().set_slot(object, slot, value);
            match stored {
                // On a reload, the reused object may have been destroyed or have another class
                // by now, so a failed slot write is ignored.
                Err(_) if existing.is_some() => {}
                Err(WorldError::UnknownSlot { class, slot }) => {
                    return Err(self.explain(Mistake::UnknownSlot { class, slot }));
                }
                stored => stored?,
            }
        }
        if existing.is_none() {
            if let Some(observer) = &observer {
                observer.saw_made(object, args.caller());
            }
            let construction = self.construction(class, for_init.len());
            if construction.passes_name {
                for_init.insert(0, self.world().name(object).into());
            }
            if let Some(warning) = construction.warning(class) {
                let warning = warning.at(args.caller());
                if let Some(observer) = &observer {
                    observer.saw_warning(&warning);
                }
                if self.guests().paying().is_none() || self.events().voice() != OutputLevel::Full {
                    self.events().warn(&warning);
                }
            }
            // Writes made by `init` are left out of the statement's record, because a reload
            // does not run `init` again.
            self.load_watch()
                .write_log
                .during(None, || self.initialize(object, class, &mut for_init))?;
            self.notice_namesake(object);
        }
        Ok(object.into())
    }

    #[cold]
    fn no_constructor(&self, class: Symbol, given: usize, is_named: bool) -> Fault {
        let inits = self
            .methods_named(class, self.dispatch().init)
            .unwrap_or_default();
        match inits.iter().find(|init| !init.params.is_empty()) {
            Some(init) => {
                let name_count = usize::from(init.params[0] == "name");
                let call = super::constructors::usual_call(class, init);
                Fault::wrong_count(&init.signature(), init.params.len(), given + name_count)
                    .help(format!("the object's name comes first, as in `{call}`"))
            }
            None if is_named => Fault::new(format!(
                "`{class}` has no `init` that takes {}",
                counted(given, "argument")
            ))
            .help(format!(
                "give slots their values in a map, as in `#{{ colour: \"red\" }}`, or write `fn \
                 {class}.init(colour)`"
            )),
            None => Fault::new("an object's name must be text").help(format!(
                "write it in quotes, as in `make_{class}(\"name\")`"
            )),
        }
    }

    fn refuse_abstract(&self, class: Symbol) -> Outcome<()> {
        let program = self.program();
        let is_missing = |it: &&Rc<Abstract>| {
            self.world().inherits(class, it.class) && !self.understands(class, it.message)
        };
        let Some(missing) = program.abstracts.iter().find(is_missing) else {
            return Ok(());
        };
        let Abstract {
            class: owner,
            message,
            location,
        } = &**missing;
        let fault = Fault::new(format!(
            "{} cannot be made, since it has no `{message}`, which is abstract in `{owner}`",
            with_article(&class.text())
        ));
        let help = if class == *owner {
            format!("make an instance of a subclass of `{owner}`")
        } else {
            format!("write `fn {class}.{message}(...) {{ ... }}`")
        };
        Err(fault.help(help).citing(location.clone()))
    }

    /// Notes that another object has the same name. This is only for the prompt, since a file
    /// may repeat a name on purpose, as in a maze.
    fn notice_namesake(&self, object: ObjectId) {
        if self.unit().source().origin != Origin::Prompt {
            return;
        }
        let world = self.world();
        let place = Symbol::new("place");
        if world.is_a(object, place) && self.events().console.borrow().is_terminal() {
            let name = world.name(object);
            if world
                .find(&name)
                .is_some_and(|first| first != object && world.is_a(first, place))
            {
                self.events().note(format!(
                    "this is a second place called {name}; for the first, write `the(\"{name}\")`"
                ));
            }
        }
    }
}
