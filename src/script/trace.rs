//! One line for each message. A line holds its message's result, so lines wait until the outermost returns.

use std::cell::{Cell, RefCell};

use rhai::Dynamic;

use super::syntax::Function;
use super::{Interpreter, Notation, Outcome};
use crate::world::{ObjectId, Symbol};

const MAX_LINES: usize = 5000;
const MAX_INDENT: usize = 40;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Trace {
    #[default]
    Off,
    All,
    /// The messages that this object sends or receives.
    Only(ObjectId),
}

#[derive(Default)]
pub struct Tracer {
    pub setting: Cell<Trace>,
    lines: RefCell<Vec<String>>,
    depth: Cell<usize>,
    left_out: Cell<usize>,
}

impl Tracer {
    pub fn reset(&self) {
        self.lines.take();
        self.depth.take();
    }
}

pub struct Send<'a> {
    pub sender: Option<ObjectId>,
    pub receiver: ObjectId,
    pub method: &'a Function,
    /// The classes that the search could have tried.
    pub searched: Vec<Symbol>,
    pub is_super: bool,
}

impl Interpreter {
    pub fn set_trace(&self, trace: Trace) {
        self.tracer.setting.set(trace);
    }

    /// Takes over the setting of the world that this one replaces.
    pub fn trace_like(&self, other: &Self) {
        self.set_trace(match other.tracer.setting.get() {
            Trace::Only(object) => self.world().find(&other.world().name(object)).map_or(Trace::Off, Trace::Only),
            setting => setting,
        });
    }

    pub(super) fn traced(
        &self,
        send: &Send,
        args: &mut [Dynamic],
        run: impl FnOnce(&mut [Dynamic]) -> Outcome,
    ) -> Outcome {
        let tracer = &self.tracer;
        if matches!(tracer.setting.get(), Trace::Only(object) if object != send.receiver && Some(object) != send.sender)
        {
            return run(args);
        }
        let (depth, at) = (tracer.depth.get(), tracer.lines.borrow().len());
        if at >= MAX_LINES {
            tracer.left_out.set(tracer.left_out.get() + 1);
            return run(args);
        }
        tracer.lines.borrow_mut().push(format!("{}{}", "  ".repeat(depth.min(MAX_INDENT)), self.describe(send, args)));
        tracer.depth.set(depth + 1);
        let outcome = run(args);
        tracer.depth.set(depth);
        let result = outcome.as_ref().map_or_else(|_| "failed".into(), |value| self.glimpse(value, Notation::Rhai));
        tracer.lines.borrow_mut()[at].push_str(&format!(" => {result}"));
        if depth == 0 {
            let left_out = Some(tracer.left_out.take())
                .filter(|&count| count > 0)
                .map(|count| format!("and {count} more messages"));
            tracer.lines.take().into_iter().chain(left_out).try_for_each(|line| self.print(&line))?;
        }
        outcome
    }

    fn describe(&self, send: &Send, args: &[Dynamic]) -> String {
        let world = self.world();
        let from = if send.is_super {
            "super".into()
        } else {
            send.sender.map_or("prompt".into(), |sender| world.name(sender))
        };
        let args: Vec<_> = args.iter().map(|arg| self.glimpse(arg, Notation::Rhai)).collect();
        let answered = send.searched.iter().position(|&class| Some(class) == send.method.class).map_or(0, |at| at + 1);
        let tried: Vec<_> = send.searched[..answered].iter().map(|class| class.as_str()).collect();
        format!(
            "{from} -> {}.{}({}) [{}]",
            world.name(send.receiver),
            send.method.name,
            args.join(", "),
            tried.join(" > ")
        )
    }
}
