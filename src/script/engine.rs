//! The Rhai engine, set up so that scripts reach nothing but the world.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use rhai::packages::{Package, StandardPackage};
use rhai::{Array, Dynamic, Engine, EvalAltResult, Expr, FnPtr, Map, Module, Stmt};

use super::budget::Budget;
use super::syntax::{MAX_SOURCE_NESTING, SITE_KEY, Site, element_accessors, map_token};
use super::{Fault, Interpreter, Notation};
use crate::world::{ObjectId, Table, TimerId, Vector};

/// Rhai's own functions pass a closure no more arguments than this.
const MAX_CALLBACK_ARITY: usize = 3;
const RUN_CLOSURE: &str = "run_closure__";

pub type RhaiOutcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

thread_local! {
    /// Building it takes a millisecond or two, and every world of a test run can share it.
    static STANDARD_PACKAGE: Rc<Module> = StandardPackage::new().as_shared_module();
}

pub fn build(interpreter: &Weak<Interpreter>, budget: &Rc<Budget>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(STANDARD_PACKAGE.with(Rc::clone));
    engine
        .set_max_expr_depths(MAX_SOURCE_NESTING, MAX_SOURCE_NESTING)
        .set_max_call_levels(usize::MAX)
        .set_max_strings_interned(0);
    #[allow(deprecated, reason = "Rhai marks this as volatile, not as outdated")]
    engine.on_parse_token(map_token);
    let budget = budget.clone();
    engine.on_progress(move |_| budget.step().err().map(Dynamic::from));

    let me = interpreter.clone();
    let _ = engine.register_custom_syntax_handler(SITE_KEY, false, move |context, inputs, state| {
        match state.read_lock::<Rc<Site>>() {
            Some(site) => alive(&me)?.visit(&site, context, inputs),
            None => Ok(Dynamic::UNIT),
        }
    });
    let me = interpreter.clone();
    engine.register_custom_syntax_with_state_raw(
        RUN_CLOSURE,
        |_, _, _| Ok(None),
        false,
        move |context, _, _| alive(&me)?.call_from_stub(context),
    );

    register_type::<ObjectId>(&mut engine, "object", interpreter);
    register_type::<TimerId>(&mut engine, "timer", interpreter);
    // A save and a search keep no trace of which timer a stopped one was, so here too they are all equal.
    for (operator, if_equal) in [("==", true), ("!=", false)] {
        let me = interpreter.clone();
        engine.register_fn(operator, move |a: &mut TimerId, b: TimerId| -> RhaiOutcome<bool> {
            let me = alive(&me)?;
            let world = me.world();
            Ok((*a == b || !(world.is_running(*a) || world.is_running(b))) == if_equal)
        });
    }
    register_type::<Vector>(&mut engine, "vector", interpreter);
    register_type::<Table>(&mut engine, "table", interpreter);
    register_display::<Array>(&mut engine, interpreter);
    register_display::<Map>(&mut engine, interpreter);
    register_display::<FnPtr>(&mut engine, interpreter);
    super::api::register_native_values(&mut engine);
    let no_sleep = || -> RhaiOutcome {
        Err(Fault::new("a script cannot sleep").help("the world's time is the clock: use `after` or `tick`").into())
    };
    engine.register_fn("sleep", move |_: i64| no_sleep()).register_fn("sleep", move |_: f64| no_sleep());
    engine
}

pub fn alive(interpreter: &Weak<Interpreter>) -> RhaiOutcome<Rc<Interpreter>> {
    interpreter.upgrade().ok_or_else(|| Fault::new("the world that this belongs to is gone").into())
}

fn register_type<T: Clone + PartialEq + 'static>(engine: &mut Engine, name: &str, interpreter: &Weak<Interpreter>) {
    engine.register_type_with_name::<T>(name);
    // Rhai derives neither operator from the other, and compares a custom type with nothing else.
    let equal = |a: &T, b: &Dynamic| b.read_lock::<T>().is_some_and(|b| *a == *b);
    engine.register_fn("==", |a: &mut T, b: T| *a == b).register_fn("!=", |a: &mut T, b: T| *a != b);
    engine
        .register_fn("==", move |a: &mut T, b: Dynamic| equal(a, &b))
        .register_fn("!=", move |a: &mut T, b: Dynamic| !equal(a, &b));
    engine
        .register_fn("==", move |a: Dynamic, b: T| equal(&b, &a))
        .register_fn("!=", move |a: Dynamic, b: T| !equal(&b, &a));
    register_display::<T>(engine, interpreter);
}

fn register_display<T: Clone + 'static>(engine: &mut Engine, interpreter: &Weak<Interpreter>) {
    for name in [rhai::FUNC_TO_STRING, rhai::FUNC_TO_DEBUG] {
        let me = interpreter.clone();
        engine.register_fn(name, move |value: T| -> RhaiOutcome<String> {
            Ok(alive(&me)?.show(&Dynamic::from(value), Notation::Rhai))
        });
    }
}

/// Scraps of Rhai, compiled once, through which our code and Rhai's own call each other.
pub struct Templates {
    /// Holds the functions behind `stubs`.
    pub stub_module: Rc<Module>,
    /// By arity: a real Rhai closure that passes its arguments on to one of ours.
    pub stubs: Vec<FnPtr>,
    /// The same for the commonest closure, with one parameter and no `this`, at a fraction of the cost.
    pub unary_stub: FnPtr,
    pub get_element: Expr,
    pub set_element: Expr,
    pub rhai_functions: OnceCell<BTreeSet<String>>,
}

impl Templates {
    pub const STUB_PARAMS: [&str; MAX_CALLBACK_ARITY + 1] = ["closure", "a", "b", "c"];

    pub fn new(engine: &Engine, interpreter: &Weak<Interpreter>) -> Self {
        let stubs: String = (0..=MAX_CALLBACK_ARITY)
            .map(|arity| format!("(|{}| {RUN_CLOSURE});", Self::STUB_PARAMS[..=arity].join(", ")))
            .collect();
        let ast = engine.compile(stubs).expect("the templates are valid Rhai");
        let mut stub_module = Module::new();
        for definition in ast.iter_fn_def() {
            stub_module.set_script_fn(definition.clone());
        }
        let pointer = |statement: &Stmt| {
            if let Stmt::Expr(closure) = statement { closure.get_literal_value(None)?.try_cast() } else { None }
        };
        let stubs = ast.statements().iter().filter_map(pointer).collect();
        let (get_element, set_element) = element_accessors();
        let me = interpreter.clone();
        let unary_stub = native_pointer(move |args| alive(&me)?.call_from_unary_stub(args));
        Self {
            stub_module: stub_module.into(),
            stubs,
            unary_stub,
            get_element,
            set_element,
            rhai_functions: OnceCell::new(),
        }
    }
}

pub fn native_pointer(call: impl Fn(&mut [&mut Dynamic]) -> RhaiOutcome + 'static) -> FnPtr {
    #[allow(deprecated, reason = "Rhai marks this as volatile, not as outdated")]
    FnPtr::from_fn("procedure", move |_, args| call(args)).expect("`procedure` is a valid name")
}
