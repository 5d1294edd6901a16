//! The bridge to Rhai, and the only code that knows its internals.
//!
//! Rhai parses and evaluates. Between the two, `syntax` turns each send, slot access and call into a
//! site that `eval` answers, so objects never pass through Rhai's getters or its function lookup.

mod advice;
mod api;
mod budget;
mod catalog;
mod check;
mod console;
mod contracts;
mod convert;
mod engine;
mod eval;
mod fault;
mod isolation;
mod library;
mod load;
mod memory;
mod program;
mod rehearsal;
mod show;
mod source;
mod syntax;
mod trace;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

pub use api::primitives;
pub use budget::{Interrupt, Limits};
pub use check::Findings;
pub use console::{Console, check_line_length};
pub use convert::{as_object, is_same_value, to_dynamic, to_value, weight};
pub use eval::HostFunctions;
pub use fault::{Fault, Outcome};
pub use library::{built_in_transcripts, built_in_twin, built_in_world, built_in_worlds};
pub use load::{Archive, Line};
pub use memory::{MeteredAllocator, bytes_held};
pub use program::Program;
pub use rehearsal::{Doubt, Observations};
pub use rhai::{Dynamic, Scope};
pub use show::Notation;
pub use source::{Origin, Source};
pub use syntax::Function;
pub use trace::Trace;

use crate::world::{Delta, World};

/// Room for the deepest chain of messages that the default limits allow, in a debug build too.
const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a stack large enough for scripts. It costs nothing if the caller already has one.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}

thread_local! {
    static IS_IN_COMMAND: Cell<bool> = const { Cell::new(false) };
}

/// A panic inside a command becomes an ordinary error, so it needs no report of Rust's as well.
pub fn hush_panics_in_commands() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_IN_COMMAND.get() {
            report(panic);
        }
    }));
}

pub struct Interpreter {
    me: Weak<Self>,
    engine: rhai::Engine,
    templates: engine::Templates,
    #[expect(clippy::vec_box, reason = "a machine is large, and leaves and rejoins the pool at every send")]
    machines: RefCell<Vec<Box<eval::Machine>>>,
    world: RefCell<World>,
    program: RefCell<Rc<Program>>,
    /// The program that a failure of the running command goes back to.
    kept_program: RefCell<Rc<Program>>,
    dispatch: eval::Dispatch,
    host_functions: RefCell<HostFunctions>,
    activation: Cell<eval::Activation>,
    /// The error in a closure that one of Rhai's own functions, still running, has called.
    failed_callback: Cell<Option<Fault>>,
    budget: Rc<budget::Budget>,
    console: Rc<RefCell<dyn Console>>,
    voice: Cell<console::Voice>,
    enforcer: eval::Enforcer,
    rehearsal: rehearsal::Rehearsal,
    tracer: trace::Tracer,
    loader: load::Loader,
    confinement: isolation::Confinement,
    /// Paths and typed lines that the user gave. `read_text` opens no file that they do not name.
    named_by_user: RefCell<api::NamedFiles>,
}

/// What a command changed. Applying it reverses the command, and answers what reverses that.
#[derive(Clone)]
pub struct Changes {
    pub world: Delta,
    program: Option<Rc<Program>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.world.is_empty() && self.program.is_none()
    }

    pub fn touch_definitions(&self) -> bool {
        self.program.is_some()
    }
}

impl Interpreter {
    pub fn new(seed: u64, limits: Limits, interrupt: Interrupt, console: Rc<RefCell<dyn Console>>) -> Rc<Self> {
        Rc::new_cyclic(|me| {
            let budget = Rc::new(budget::Budget::new(limits, interrupt));
            let engine = engine::build(me, &budget);
            Self {
                me: me.clone(),
                templates: engine::Templates::new(&engine, me),
                engine,
                machines: RefCell::default(),
                world: RefCell::new(World::new(seed)),
                program: RefCell::default(),
                kept_program: RefCell::default(),
                dispatch: eval::Dispatch::default(),
                host_functions: RefCell::default(),
                activation: Cell::default(),
                failed_callback: Cell::default(),
                budget,
                console,
                voice: Cell::default(),
                enforcer: eval::Enforcer::default(),
                rehearsal: rehearsal::Rehearsal::default(),
                tracer: trace::Tracer::default(),
                loader: load::Loader::default(),
                confinement: isolation::Confinement::default(),
                named_by_user: RefCell::default(),
            }
        })
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    pub fn world_mut(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    pub fn program(&self) -> Rc<Program> {
        self.program.borrow().clone()
    }

    fn edit_program<T>(&self, edit: impl FnOnce(&mut Program) -> T) -> T {
        self.dispatch.forget();
        edit(Rc::make_mut(&mut self.program.borrow_mut()))
    }

    fn set_program(&self, program: Rc<Program>) -> Rc<Program> {
        if !Rc::ptr_eq(&program, &self.program.borrow()) {
            self.dispatch.forget();
        }
        self.program.replace(program)
    }

    /// Runs one command: whole, or else back to where it last read a line.
    pub fn transact<T>(&self, command: impl FnOnce() -> Outcome<T>) -> (Outcome<T>, Changes) {
        let before = self.program();
        self.keep_so_far();
        self.budget.start_command();
        self.confinement.contained.take();
        // A bug in Rhai or in askworld must not cost the user their world.
        let guarded = || std::panic::catch_unwind(std::panic::AssertUnwindSafe(command));
        let was_in_command = IS_IN_COMMAND.replace(true);
        let outcome = with_deep_stack(guarded).unwrap_or_else(|panic| Err(self.recover_from_panic(&*panic)));
        IS_IN_COMMAND.set(was_in_command);
        if outcome.is_err() {
            self.world_mut().abandon();
            self.set_program(self.kept_program.borrow().clone());
        }
        let program = Some(before).filter(|before| !Rc::ptr_eq(before, &self.program.borrow()));
        (outcome, Changes { world: self.world_mut().settle(), program })
    }

    /// Runs scripts between commands for their answer alone: nothing is said, and nothing stays changed.
    pub fn peek<T>(&self, question: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let (outcome, changes) = self.transact(|| self.hushed(console::Voice::Silent, question));
        self.apply(changes);
        outcome
    }

    /// Refuses an allocation that would pass the memory limit.
    pub fn afford(&self, bytes: usize) -> Outcome<()> {
        self.budget.afford(bytes)
    }

    pub fn renew_budget(&self) {
        self.budget.renew();
    }

    fn keep_so_far(&self) {
        self.world_mut().keep_so_far();
        self.kept_program.replace(self.program());
    }

    fn recover_from_panic(&self, panic: &dyn std::any::Any) -> Fault {
        self.activation.take();
        self.failed_callback.take();
        self.voice.take();
        self.tracer.reset();
        self.enforcer.reset();
        self.loader.reset();
        self.confinement.reset();
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Fault::new("askworld itself failed while running this command, which has been rolled back")
            .note(cause.unwrap_or("no cause is known"))
    }

    pub fn apply(&self, changes: Changes) -> Changes {
        let world = self.world_mut().apply(changes.world);
        Changes { world, program: changes.program.map(|program| self.set_program(program)) }
    }
}
