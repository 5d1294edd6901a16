//! The Rhai engine, set up so that scripts reach nothing but the world, and the ways in and out of
//! it.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnPtr, GlobalRuntimeState,
    Map, Module, Position, Scope,
};

use super::rhai_statements::{self, OriginalRhaiError, ParkedFrame};
use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::supervision::budget::Budget;
use crate::eval::{
    Context, JsonStyle, Machine, Mistake, Notation, Procedure, Store, bridge::callback,
};
use crate::report::{Fault, FaultKind, Outcome};
use crate::syntax::{HOLE, ITEM, KEY, element_asts};
use crate::world::{ObjectId, Table, Text, TimerId, Vector};

/// What Rhai knows every closure of ours as.
pub(in crate::eval) const CALLBACK: &str = "closure";

pub type RhaiOutcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

thread_local! {
    /// Building it takes a millisecond or two, and every world of a test run can share it.
    static STANDARD_PACKAGE: Rc<Module> = StandardPackage::new().as_shared_module();
    static FUNCTION_NAMES: OnceCell<Rc<BTreeSet<Text>>> = const { OnceCell::new() };
}

/// What Rhai needs in order to run. These are pooled, which keeps their caches warm.
struct RhaiState {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

pub struct Bridge {
    engine: Engine,
    #[expect(
        clippy::vec_box,
        reason = "a workspace is large, and leaves and rejoins the pool at every call"
    )]
    workspaces: RefCell<Vec<Box<RhaiState>>>,
    pub(in crate::eval) element_asts: [Expr; 2],
    ast_variables: [Text; 2],
    pub(in crate::eval) callback_pointer: Dynamic,
    pub(in crate::eval) pending: ScopedSetting<Option<Rc<callback::PendingCallback>>>,
    pub(in crate::eval) parked: ScopedSetting<Option<Box<ParkedFrame>>>,
}

/// A fault travels through Rhai inside one of Rhai's own errors, whose kind decides whether `try`
/// sees it.
pub fn raise(fault: Fault) -> Box<EvalAltResult> {
    let error = if fault.is_limit() || fault.ends_command() {
        EvalAltResult::ErrorTerminated
    } else {
        EvalAltResult::ErrorRuntime
    };
    Box::new(error(Dynamic::from(fault), Position::NONE))
}

impl Bridge {
    pub(in crate::eval) fn new(
        machine: &Weak<Machine>,
        store: &Rc<Store>,
        budget: &Rc<Budget>,
        more: fn(&mut Engine),
    ) -> Self {
        let mut engine = Engine::new_raw();
        engine.register_global_module(STANDARD_PACKAGE.with(Rc::clone));
        engine
            .set_max_call_levels(usize::MAX)
            .set_max_strings_interned(0);
        register_values(&mut engine, store, budget);
        more(&mut engine);
        let budget = budget.clone();
        engine.on_progress(move |_| budget.step().err().map(Dynamic::from));
        let me = machine.clone();
        let _ = engine.register_custom_syntax_handler(HOLE, false, move |context, _, hole| {
            let hole = hole.as_int().unwrap_or(0) as usize;
            me.upgrade().map_or(Ok(Dynamic::UNIT), |me| {
                rhai_statements::fill(&me, hole, context.scope_mut())
            })
        });
        let me = machine.clone();
        #[allow(deprecated, reason = "Rhai marks this as volatile, not as outdated")]
        let pointer = FnPtr::from_fn(CALLBACK, move |_, args| {
            me.upgrade()
                .map_or(Ok(Dynamic::UNIT), |me| callback::answer(&me, args))
        });
        Self {
            engine,
            workspaces: RefCell::default(),
            element_asts: element_asts(),
            ast_variables: [KEY, ITEM].map(Text::from),
            callback_pointer: pointer.map(Dynamic::from).unwrap_or_default(),
            pending: ScopedSetting::default(),
            parked: ScopedSetting::default(),
        }
    }

    /// The names of Rhai's own functions and operators.
    pub fn function_names(&self) -> Rc<BTreeSet<Text>> {
        let registered = || {
            self.engine
                .collect_fn_metadata(None, |it| Some(it.metadata.name.as_str().into()), true)
        };
        FUNCTION_NAMES.with(|names| {
            names
                .get_or_init(|| {
                    Rc::new(registered().into_iter().chain(["type_of".into()]).collect())
                })
                .clone()
        })
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.function_names().contains(name)
    }

    pub fn type_of<'a>(&'a self, value: &Dynamic) -> &'a str {
        self.engine.map_type_name(value.type_name())
    }

    #[inline]
    fn with_context<T>(
        &self,
        this: Option<&mut Dynamic>,
        work: impl FnOnce(&mut EvalContext) -> T,
    ) -> T {
        let pooled = self.workspaces.borrow_mut().pop();
        let mut space = pooled.unwrap_or_else(|| {
            Box::new(RhaiState {
                global: self.engine.new_global_runtime_state(),
                caches: Caches::new(),
                scope: Scope::new(),
            })
        });
        let RhaiState {
            global,
            caches,
            scope,
        } = &mut *space;
        let outcome = work(&mut EvalContext::new(
            &self.engine,
            global,
            caches,
            scope,
            this,
        ));
        self.workspaces.borrow_mut().push(space);
        outcome
    }

    /// Calls one of Rhai's functions or operators, with the first argument by reference.
    pub(in crate::eval) fn call(&self, name: &str, args: &mut [&mut Dynamic]) -> RhaiOutcome {
        self.with_context(None, |context| {
            context.call_native_fn_raw(name, !args.is_empty(), args)
        })
    }

    pub(in crate::eval) fn run(
        &self,
        rhai_ast: &Expr,
        this: &mut Dynamic,
        key: Option<Dynamic>,
        item: Option<Dynamic>,
    ) -> RhaiOutcome {
        self.with_context(Some(this), |context| {
            for (name, value) in self.ast_variables.iter().zip([key, item]) {
                if let Some(value) = value {
                    context.scope_mut().push_dynamic(name.clone(), value);
                }
            }
            let outcome = context.eval_expression_tree(&rhai_ast.into());
            context.scope_mut().clear();
            outcome
        })
    }
}

impl Context<'_> {
    #[inline]
    pub(in crate::eval) fn apply_in_rhai(
        &self,
        name: &str,
        args: &mut [&mut Dynamic],
    ) -> Outcome<Dynamic> {
        if self.guests().paying().is_some() {
            self.pay_for_rhais_work(name, args)?;
        }
        self.bridge()
            .call(name, args)
            .map_err(|error| self.fault_in_call(error, name, args))
    }

    /// As in Rhai, `a += b` is `a = a + b` for the types that have no `+=`.
    pub(in crate::eval) fn update_in_rhai(
        &self,
        name: &str,
        target: &mut Dynamic,
        value: &mut Dynamic,
    ) -> Outcome<()> {
        match self.bridge().call(name, &mut [target, value]) {
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => self
                .apply_in_rhai(name.trim_end_matches('='), &mut [target, value])
                .map(|result| *target = result),
            outcome => outcome.map(drop).map_err(|error| self.fault_of(error)),
        }
    }

    #[cold]
    pub(in crate::eval) fn fault_in_call(
        &self,
        error: Box<EvalAltResult>,
        name: &str,
        args: &[&mut Dynamic],
    ) -> Fault {
        if !matches!(
            error.unwrap_inner(),
            EvalAltResult::ErrorFunctionNotFound(..)
        ) {
            return self.fault_of(error);
        }
        let mistake = match args {
            [list]
                if (list.is_array() || list.is::<Vector>())
                    && matches!(name, "sort" | "sort_desc" | "order" | "order_desc") =>
            {
                Mistake::Unsortable
            }
            _ => Mistake::NoFunction {
                name,
                types: args.iter().map(|arg| self.bridge().type_of(arg)).collect(),
            },
        };
        self.explain(mistake)
            .with_evidence(OriginalRhaiError(Some(error).into()))
    }

    #[cold]
    pub(in crate::eval) fn fault_of(&self, mut error: Box<EvalAltResult>) -> Fault {
        error.clear_position();
        match *error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => self.fault_of(inner),
            EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) => {
                value.try_cast_result().unwrap_or_else(|thrown| {
                    Fault::of(FaultKind::Thrown, self.store().text_of(&thrown))
                        .with_evidence(thrown)
                })
            }
            EvalAltResult::Exit(..) => self.explain(Mistake::Rhai(&error)),
            _ => self
                .explain(Mistake::Rhai(&error))
                .with_evidence(OriginalRhaiError(Some(error).into())),
        }
    }
}

fn register_values(engine: &mut Engine, store: &Rc<Store>, budget: &Rc<Budget>) {
    register_type::<ObjectId>(engine, "object", store);
    register_type::<TimerId>(engine, "timer", store);
    register_type::<Vector>(engine, "vector", store);
    register_type::<Table>(engine, "table", store);
    register_type::<Procedure>(engine, "Fn", store);
    register_display::<Array>(engine, store);
    register_display::<Map>(engine, store);
    // A save and a search keep no trace of which timer a stopped one was, so here too they are all
    // equal.
    for (operator, if_equal) in [("==", true), ("!=", false)] {
        let store = store.clone();
        engine.register_fn(operator, move |a: &mut TimerId, b: TimerId| {
            (*a == b || !(store.world().is_running(*a) || store.world().is_running(b))) == if_equal
        });
    }
    let name = |it: &mut Procedure| it.name();
    let is_anonymous = |it: &mut Procedure| it.is_anonymous();
    engine.register_fn("name", name).register_get("name", name);
    engine
        .register_fn("is_anonymous", is_anonymous)
        .register_get("is_anonymous", is_anonymous);
    let store = store.clone();
    let budget = budget.clone();
    let to_json = move |value: &Dynamic| {
        store
            .json_text(value, JsonStyle::Script, &budget)
            .map_err(raise)
    };
    let for_map = to_json.clone();
    engine.register_fn("to_json", move |map: Map| for_map(&map.into()));
    engine.register_fn("to_json", move |value: Dynamic| to_json(&value));
    let no_sleep = || -> RhaiOutcome {
        Err(raise(Fault::new("a script cannot sleep").help(
            "the world's time is the clock: use `after` or `tick`",
        )))
    };
    engine
        .register_fn("sleep", move |_: i64| no_sleep())
        .register_fn("sleep", move |_: f64| no_sleep());
}

fn register_type<T: Clone + PartialEq + 'static>(
    engine: &mut Engine,
    name: &str,
    store: &Rc<Store>,
) {
    engine.register_type_with_name::<T>(name);
    // Rhai derives neither operator from the other, and compares a custom type with nothing else.
    let equal = |a: &T, b: &Dynamic| b.read_lock::<T>().is_some_and(|b| *a == *b);
    engine
        .register_fn("==", |a: &mut T, b: T| *a == b)
        .register_fn("!=", |a: &mut T, b: T| *a != b);
    engine
        .register_fn("==", move |a: &mut T, b: Dynamic| equal(a, &b))
        .register_fn("!=", move |a: &mut T, b: Dynamic| !equal(a, &b));
    engine
        .register_fn("==", move |a: Dynamic, b: T| equal(&b, &a))
        .register_fn("!=", move |a: Dynamic, b: T| !equal(&b, &a));
    register_display::<T>(engine, store);
}

fn register_display<T: Clone + 'static>(engine: &mut Engine, store: &Rc<Store>) {
    for name in [rhai::FUNC_TO_STRING, rhai::FUNC_TO_DEBUG] {
        let store = store.clone();
        engine.register_fn(name, move |value: T| {
            store.show(&Dynamic::from(value), Notation::Rhai)
        });
    }
}
