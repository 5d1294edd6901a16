//! Walks the tree. `eval` only chooses; each node's work is a function of its own, which keeps a
//! nested send's stack small.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Map};

use super::frame::{Flow, Frame, Jump, Local, Unwind};
use crate::eval::{Mistake, Operand, check_nesting, supervision::stack};
use crate::report::{Fault, FaultKind, Outcome, Spot};
use crate::syntax::{Delegated, DelegatedKind, Node, Variable};
use crate::world::Text;

impl Frame<'_> {
    /// Runs the whole body.
    #[inline(always)]
    pub fn run(&mut self) -> Outcome<Operand> {
        let code = &self.here.routine.body.code;
        match stack::with_room(|| self.eval(code)) {
            Ok(value) => Ok(value),
            Err(Unwind(None)) => Ok(self.carried.take()),
            Err(Unwind(Some(fault))) => Err(self.with_line_values(fault, code)),
        }
    }

    /// As `eval`, with one call fewer for the commonest nodes.
    #[inline(always)]
    pub fn value(&mut self, node: &Node) -> Flow {
        match node {
            Node::Variable(variable) => self.read(*variable),
            Node::Call(call) => self.call(call),
            Node::Binary(it) => self.binary(&it.0, &it.1, &it.2),
            _ => self.eval(node),
        }
    }

    pub fn eval(&mut self, node: &Node) -> Flow {
        match node {
            Node::Constant(value) => Self::constant(value),
            Node::Variable(variable) => self.read(*variable),
            Node::Receiver => Ok(self.here.activation.this.into()),
            Node::Global(global) => self.global(global),
            Node::Read(place) => self.read_place(place),
            Node::Assign(it) => self.assign(&it.0, &it.1),
            Node::Update(it) => self.update(&it.0, &it.1, &it.2),
            Node::Send(it) => self.send(&it.0, &it.1),
            Node::Call(call) => self.call(call),
            Node::Closure(number) => self.close_over(*number),
            Node::List(items, spot) => self.list(items, *spot),
            Node::Map(entries, spot) => self.map(entries, *spot),
            Node::Interpolation(parts, spot) => self.interpolate(parts, *spot),
            Node::Unary(it) => self.unary(&it.0, &it.1),
            Node::Binary(it) => self.binary(&it.0, &it.1, &it.2),
            Node::And(parts) => self.short_circuit(false, parts),
            Node::Or(parts) => self.short_circuit(true, parts),
            Node::Coalesce(parts) => self.coalesce(parts),
            Node::Block(statements, spot) => self.block(statements, *spot),
            Node::Let(index, value) => self.declare(*index, value, Local::Own),
            Node::Const(index, value) => self.declare(*index, value, Local::constant),
            Node::If(it) => self.choose(&it.0, &it.1, &it.2),
            Node::While(it) => self.repeat(&it.0, &it.1),
            Node::Delegated(it) => self.delegate(it),
            Node::Return(value) => self.jump_with(Jump::Return, value),
            Node::Break(value) => self.jump_with(Jump::Break, value),
            Node::Continue => self.jump_with(Jump::Continue, &Node::NOTHING),
            Node::Throw(value, spot) => self.throw(value, *spot),
            Node::IsShared(variable) => self.is_shared(*variable),
            Node::IsDefined(it) => self.is_defined(&it.0, it.1, &it.2),
            Node::Mark(mark) => self.run_mark(mark),
        }
    }

    #[inline(never)]
    fn constant(value: &Dynamic) -> Flow {
        Ok(Operand::copy_of(value))
    }

    #[inline]
    pub fn step(&self, spot: Spot) -> Flow<()> {
        self.here
            .budget()
            .step()
            .map_err(|fault| self.here.blame(fault, spot))
    }

    #[inline(never)]
    fn block(&mut self, statements: &[Node], spot: Spot) -> Flow {
        let Some((last, others)) = statements.split_last() else {
            return Ok(Operand::NOTHING);
        };
        for statement in others {
            self.step(spot)?;
            self.eval(statement)?;
        }
        self.eval(last)
    }

    #[inline(never)]
    fn declare(&mut self, index: u32, value: &Node, local: impl Fn(Operand) -> Local) -> Flow {
        self.locals[index as usize] = local(self.value(value)?);
        Ok(Operand::NOTHING)
    }

    #[inline(always)]
    fn holds(&mut self, (condition, spot): &(Node, Spot)) -> Flow<bool> {
        match self.value(condition)? {
            Operand::True => Ok(true),
            Operand::False => Ok(false),
            other => other
                .as_bool()
                .ok_or_else(|| self.wrong_type("bool", &other, *spot)),
        }
    }

    #[cold]
    fn wrong_type(&self, wanted: &str, value: &Operand, spot: Spot) -> Unwind {
        let found = self.here.bridge().type_of(&value.as_dynamic());
        self.here.blame(
            self.here.explain(Mistake::WrongType { wanted, found }),
            spot,
        )
    }

    #[inline(never)]
    fn choose(&mut self, condition: &(Node, Spot), yes: &Node, no: &Node) -> Flow {
        let branch = if self.holds(condition)? { yes } else { no };
        self.value(branch)
    }

    #[inline(never)]
    fn short_circuit(&mut self, wanted: bool, parts: &[(Node, Spot)]) -> Flow {
        for part in parts {
            if self.holds(part)? == wanted {
                return Ok(wanted.into());
            }
        }
        Ok((!wanted).into())
    }

    #[inline(never)]
    fn coalesce(&mut self, parts: &[Node]) -> Flow {
        for part in parts {
            let value = self.eval(part)?;
            if !value.is_nothing() {
                return Ok(value);
            }
        }
        Ok(Operand::NOTHING)
    }

    /// One turn of a loop. Answers the loop's value if this turn ends it.
    #[inline]
    fn turn(&mut self, body: &Node, spot: Spot) -> Flow<Option<Operand>> {
        self.step(spot)?;
        match self.eval(body) {
            Err(Unwind(None)) if self.jump == Jump::Break => Ok(Some(self.carried.take())),
            Err(Unwind(None)) if self.jump == Jump::Continue => Ok(None),
            other => other.map(|_| None),
        }
    }

    #[inline(never)]
    fn repeat(&mut self, condition: &(Node, Spot), body: &Node) -> Flow {
        while self.holds(condition)? {
            if let Some(value) = self.turn(body, condition.1)? {
                return Ok(value);
            }
        }
        Ok(Operand::NOTHING)
    }

    /// A `for` over a list or a range. Anything else comes back, for Rhai to go through.
    #[inline(never)]
    pub fn run_for_loop(&mut self, subject: Dynamic, it: &Delegated) -> Result<Flow, Dynamic> {
        Ok(if subject.is_array() {
            self.turns(subject.cast::<Array>().into_iter().map(Operand::from), it)
        } else if let Some(range) = subject.read_lock::<Range<i64>>().map(|range| range.clone()) {
            self.turns(range.map(Operand::from), it)
        } else if let Some(range) = subject
            .read_lock::<RangeInclusive<i64>>()
            .map(|range| range.clone())
        {
            self.turns(range.map(Operand::from), it)
        } else {
            return Err(subject);
        })
    }

    #[inline]
    fn turns(&mut self, items: impl Iterator<Item = Operand>, it: &Delegated) -> Flow {
        for (item, count) in items.zip(0..) {
            self.begin_turn(&it.form, item, count);
            if let Some(value) = self.turn(&it.holes[0], it.spot)? {
                return Ok(value);
            }
        }
        Ok(Operand::NOTHING)
    }

    /// As in Rhai, all turns share one variable, which a closure may have captured by now.
    #[inline(always)]
    pub fn begin_turn(&mut self, form: &DelegatedKind, value: Operand, turn: i64) {
        let &DelegatedKind::For { item, count, .. } = form else {
            return;
        };
        self.set_loop_variable(item, value, turn);
        if let Some(count) = count {
            self.set_loop_variable(count, turn.into(), turn);
        }
    }

    #[inline(always)]
    fn set_loop_variable(&mut self, index: u32, value: Operand, turn: i64) {
        match &mut self.locals[index as usize] {
            Local::Own(own) => *own = value,
            Local::Shared(variable) if turn > 0 => {
                variable.set(self.here.store(), value.into_dynamic())
            }
            local => *local = Local::Own(value),
        }
    }

    #[inline(never)]
    fn jump_with(&mut self, jump: Jump, value: &Node) -> Flow {
        let value = self.value(value)?;
        self.start_jump(jump, value)
    }

    #[inline(never)]
    fn throw(&mut self, value: &Node, spot: Spot) -> Flow {
        let value = self.eval(value)?.into_dynamic();
        Err(self.here.blame(
            Fault::of(FaultKind::Thrown, self.here.store().text_of(&value)).with_evidence(value),
            spot,
        ))
    }

    #[inline(never)]
    fn list(&mut self, items: &[Node], spot: Spot) -> Flow {
        let mut list = Array::with_capacity(items.len());
        for item in items {
            list.push(self.value(item)?.into_dynamic());
        }
        self.shallow(list.into(), spot)
    }

    #[inline(never)]
    fn map(&mut self, entries: &[(Text, Node)], spot: Spot) -> Flow {
        let mut map = Map::new();
        for (key, value) in entries {
            map.insert(key.as_str().into(), self.value(value)?.into_dynamic());
        }
        self.shallow(map.into(), spot)
    }

    fn shallow(&self, literal: Dynamic, spot: Spot) -> Flow {
        check_nesting(&literal)
            .map(|()| Operand::Plain(literal))
            .map_err(|fault| self.here.blame(fault, spot))
    }

    #[inline(never)]
    fn interpolate(&mut self, parts: &[Node], spot: Spot) -> Flow {
        let mut whole = String::with_capacity(64);
        for part in parts {
            let value = self.value(part)?;
            self.append_text(&mut whole, value)
                .map_err(|fault| self.here.blame(fault, spot))?;
        }
        Ok(whole.into())
    }

    #[inline(never)]
    fn append_text(&self, whole: &mut String, value: Operand) -> Outcome<()> {
        if let Some(text) = value.read::<Text>() {
            return self
                .here
                .budget()
                .pay_for(text.len())
                .map(|()| whole.push_str(&text));
        }
        if value.as_object().is_some() {
            return self.here.printed(&value).map(|text| whole.push_str(&text));
        }
        let shown = match value.as_int() {
            Some(_) => value.into_dynamic(),
            None => self
                .here
                .apply_in_rhai(rhai::FUNC_TO_STRING, &mut [&mut value.into_dynamic()])?,
        };
        // Writing to a string cannot fail.
        let _ = write!(whole, "{shown}");
        Ok(())
    }

    #[inline(never)]
    fn is_shared(&mut self, variable: Variable) -> Flow {
        if matches!(self.locals[variable.index as usize], Local::Unset) {
            self.read(variable)?;
        }
        Ok(self.locals[variable.index as usize].is_captured().into())
    }

    #[inline(never)]
    fn is_defined(&mut self, name: &Node, spot: Spot, visible: &[u32]) -> Flow {
        let value = self.eval(name)?;
        let name = value
            .read::<Text>()
            .ok_or_else(|| self.wrong_type("string", &value, spot))?;
        let is_it = |&index: &u32| {
            self.here.routine.body.names[index as usize] == *name
                && !matches!(self.locals[index as usize], Local::Unset)
        };
        Ok(visible.iter().any(is_it).into())
    }
}
