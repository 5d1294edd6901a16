//! All that a command can change, the world and the program, and the transaction that holds them
//! together.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use rhai::Dynamic;

use super::computed_names::ComputedNames;
use crate::eval::weight;
use crate::program::{Program, ProgramStep, Unit, resolver};
use crate::report::{Outcome, Owner};
use crate::world::{Classes, Delta, Symbol, World};

/// What a parsed script takes for each byte of its text, and a changed program for itself. Both are
/// generous.
const BYTES_PER_SOURCE_BYTE: usize = 80;
const BYTES_PER_PROGRAM: usize = 32 << 10;

/// Outside `eval` a store can only be read.
pub struct Store {
    world: RefCell<World>,
    program: RefCell<Rc<Program>>,
    /// The program that a failure of the running command goes back to.
    kept_program: RefCell<Rc<Program>>,
    /// Goes up whenever a name may have changed its meaning. It is never 0.
    generation: Cell<u32>,
    computed_names: RefCell<ComputedNames>,
}

/// What a command changed. Applying it reverses the command, and answers what reverses that.
pub struct Changes {
    pub world: Delta,
    /// The program as it was, if that differs.
    pub program: Option<Rc<Program>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.world.is_empty() && self.program.is_none()
    }
}

fn script_bytes(unit: &Rc<Unit>) -> usize {
    let constants = unit.constants.borrow();
    unit.source().text.len() * BYTES_PER_SOURCE_BYTE
        + constants
            .values()
            .map(|it| weight(&it.borrow()))
            .sum::<usize>()
}

impl Store {
    pub fn new(seed: u64) -> Self {
        Self {
            world: RefCell::new(World::new(seed)),
            program: RefCell::default(),
            kept_program: RefCell::default(),
            generation: Cell::new(1),
            computed_names: RefCell::default(),
        }
    }

    /// The name of a class or a slot, from text that a script gave.
    pub fn symbol(&self, name: &str) -> Symbol {
        self.computed_names.borrow_mut().intern(name)
    }

    /// The same for a message, which drops a trailing `?`.
    pub fn message(&self, name: &str) -> Symbol {
        self.symbol(name.strip_suffix('?').unwrap_or(name))
    }

    #[inline]
    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    #[inline]
    pub(in crate::eval) fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    #[inline]
    pub fn program(&self) -> Rc<Program> {
        self.program.borrow().clone()
    }

    #[inline]
    pub fn has_guests(&self) -> bool {
        self.program.borrow().has_guests()
    }

    /// The class that the host means by a name, if there is one.
    pub fn class_called(&self, name: &str) -> Option<Symbol> {
        let world = self.world();
        let name = resolver::class_in_text(&world, name)?;
        Some(resolver::class_named(&world, name, Owner::Host))
            .filter(|&class| world.class(class).is_ok())
    }

    pub fn shown_classes(&self) -> Classes {
        self.program().shown_classes(&self.world())
    }

    #[inline]
    pub fn generation(&self) -> u32 {
        self.generation.get()
    }

    /// Must follow any change to the world's classes.
    pub fn invalidate_caches(&self) {
        self.generation
            .set(self.generation.get().checked_add(1).unwrap_or(1));
    }

    pub(in crate::eval) fn edit_program<T>(&self, edit: impl FnOnce(&mut Program) -> T) -> T {
        self.invalidate_caches();
        edit(Rc::make_mut(&mut self.program.borrow_mut()))
    }

    /// Answers the program that it replaces.
    pub(in crate::eval) fn set_program(&self, program: Rc<Program>) -> Rc<Program> {
        if !Rc::ptr_eq(&program, &self.program.borrow()) {
            self.invalidate_caches();
        }
        self.program.replace(program)
    }

    pub(in crate::eval) fn transact<T>(
        &self,
        command: impl FnOnce() -> Outcome<T>,
    ) -> (Outcome<T>, Changes) {
        let before = self.program();
        self.keep_so_far();
        let outcome = command();
        if outcome.is_err() {
            self.world_mut().abandon();
            self.revert_program();
        }
        let program = Some(before).filter(|before| !Rc::ptr_eq(before, &self.program.borrow()));
        let world = self.world_mut().settle();
        if program.is_some() {
            self.computed_names.borrow_mut().keep_recent();
        } else if self
            .computed_names
            .borrow_mut()
            .free_recent(&mut self.world_mut())
        {
            self.invalidate_caches();
        }
        (outcome, Changes { world, program })
    }

    /// Makes what the command has done so far survive its failure.
    pub fn keep_so_far(&self) {
        self.world_mut().keep_so_far();
        self.kept_program.replace(self.program());
    }

    pub(in crate::eval) fn revert_program(&self) {
        self.set_program(self.kept_program.borrow().clone());
    }

    pub(in crate::eval) fn apply(&self, changes: Changes) -> Changes {
        let world = self.world_mut().apply(changes.world);
        Changes {
            world,
            program: changes.program.map(|program| self.set_program(program)),
        }
    }

    /// Roughly the memory that keeping the latest changes costs.
    pub fn bytes_of(&self, changes: &Changes) -> usize {
        let now = self.program();
        let displaced = |old: &Rc<Program>| {
            old.files_unlike(&now).map(script_bytes).sum::<usize>() + BYTES_PER_PROGRAM
        };
        changes
            .world
            .bytes(|held| held.downcast_ref::<Dynamic>().map_or(0, weight))
            + changes.program.as_ref().map_or(0, displaced)
    }

    /// Roughly the memory of it all.
    pub fn bytes(&self) -> usize {
        let program = self.program();
        let typed = program.steps.iter().filter_map(|it| {
            if let ProgramStep::Typed(line, _) = it {
                Some(&line.unit)
            } else {
                None
            }
        });
        self.world().bytes()
            + program
                .units()
                .chain(typed)
                .map(script_bytes)
                .sum::<usize>()
    }
}
