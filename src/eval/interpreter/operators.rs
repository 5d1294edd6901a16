//! Operators. The plainest cases are worked out here, to the same result; all others, and every
//! error, are Rhai's.

use std::cmp::Ordering;

use rhai::{Array, Blob, Dynamic};

use super::frame::{Flow, Frame, Local};
use crate::eval::{Context, Operand, as_object, check_nesting};
use crate::report::Outcome;
use crate::syntax::{Node, Op, Operator};
use crate::world::{Text, Vector};

/// Rhai takes floats that are very close for equal. These are well apart.
const FLOAT_GAP: f64 = 1e-9;

impl Frame<'_> {
    #[inline(never)]
    pub fn unary(&mut self, operator: &Operator, operand: &Node) -> Flow {
        let value = self.value(operand)?;
        match (
            operator.op,
            value.as_bool(),
            value.as_int().and_then(i64::checked_neg),
        ) {
            (Op::Not, Some(truth), _) => Ok((!truth).into()),
            (Op::Subtract, _, Some(negated)) => Ok(negated.into()),
            _ => match self
                .here
                .apply_in_rhai(operator.name, &mut [&mut value.into_dynamic()])
            {
                Ok(value) => Ok(value.into()),
                Err(fault) => Err(self.here.blame(fault, operator.spot)),
            },
        }
    }

    /// The integer in a constant or a variable, read where it is.
    #[inline(always)]
    fn integer_at(&self, node: &Node) -> Option<i64> {
        match node {
            Node::Constant(value) => value.as_int().ok(),
            Node::Variable(variable) => match self.locals[variable.index as usize] {
                Local::Own(Operand::Int(number)) => Some(number),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline(never)]
    pub fn binary(&mut self, left: &Node, operator: &Operator, right: &Node) -> Flow {
        if let Some(a) = self.integer_at(left)
            && let Some(b) = self.integer_at(right)
            && let Some(result) = on_integers(a, operator.op, b)
        {
            return Ok(result);
        }
        self.binary_on_values(left, operator, right)
    }

    #[inline(never)]
    fn binary_on_values(&mut self, left: &Node, operator: &Operator, right: &Node) -> Flow {
        let left = self.value(left)?;
        let right = self.value(right)?;
        if let (&Operand::Int(a), &Operand::Int(b)) = (&left, &right)
            && let Some(result) = on_integers(a, operator.op, b)
        {
            return Ok(result);
        }
        self.here
            .operate(left, operator, right)
            .map_err(|fault| self.here.blame(fault, operator.spot))
    }
}

/// Nothing on overflow.
#[inline]
pub(in crate::eval) fn arithmetic(a: i64, op: Op, b: i64) -> Option<i64> {
    match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Divide => a.checked_div(b),
        Op::Remainder => a.checked_rem(b),
        _ => None,
    }
}

#[inline]
fn compared(order: Ordering, op: Op) -> Option<bool> {
    Some(match op {
        Op::Equal => order.is_eq(),
        Op::Unequal => order.is_ne(),
        Op::Less => order.is_lt(),
        Op::AtMost => order.is_le(),
        Op::Greater => order.is_gt(),
        Op::AtLeast => order.is_ge(),
        _ => return None,
    })
}

#[inline(always)]
fn on_integers(a: i64, op: Op, b: i64) -> Option<Operand> {
    match compared(a.cmp(&b), op) {
        Some(truth) => Some(truth.into()),
        None => arithmetic(a, op, b).map(Operand::Int),
    }
}

fn as_float(value: &Dynamic) -> Option<f64> {
    value
        .as_float()
        .ok()
        .or_else(|| value.as_int().ok().map(|whole| whole as f64))
}

/// At least one of them must be a float.
fn on_floats(a: &Dynamic, op: Op, b: &Dynamic) -> Option<Dynamic> {
    let (a, b) = (a.is_float() || b.is_float()).then(|| as_float(a).zip(as_float(b)))??;
    Some(match op {
        Op::Add => (a + b).into(),
        Op::Subtract => (a - b).into(),
        Op::Multiply => (a * b).into(),
        Op::Divide => (a / b).into(),
        _ if (a - b).abs() > FLOAT_GAP * a.abs().max(b.abs()).max(1.0) => {
            compared(a.total_cmp(&b), op)?.into()
        }
        _ => return None,
    })
}

/// Whether two values are equal, where that takes no more than a look.
#[inline]
pub(in crate::eval) fn plainly_equal(a: &Dynamic, b: &Operand) -> Option<bool> {
    let b = match b {
        Operand::Nothing => return Some(a.is_unit()),
        Operand::True | Operand::False => return Some(a.as_bool().ok() == b.as_bool()),
        Operand::Int(_) if a.is_unit() || a.is_bool() => return Some(false),
        Operand::Int(b) => return a.as_int().ok().map(|a| a == *b),
        Operand::Object(b) => return Some(as_object(a) == Some(*b)),
        Operand::Plain(b) => b,
    };
    if let (Some(a), Some(b)) = (a.read_lock::<Text>(), b.read_lock::<Text>()) {
        Some(*a == *b)
    } else if a.is_unit() || b.is_unit() {
        Some(a.is_unit() && b.is_unit())
    } else if a.is_bool() || b.is_bool() {
        Some(a.as_bool().ok() == b.as_bool().ok())
    } else if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Some(a == b)
    } else {
        a.as_char().ok().zip(b.as_char().ok()).map(|(a, b)| a == b)
    }
}

/// What the elements of a collection take, without what they hold in turn.
pub(in crate::eval) fn bulk(value: &Dynamic) -> usize {
    if let Some(text) = value.read_lock::<Text>() {
        text.len()
    } else if let Some(items) = value.read_lock::<Array>() {
        items.len() * size_of::<Dynamic>()
    } else if value.is_variant() {
        // A vector is joined by way of an array.
        value
            .read_lock::<Vector>()
            .map_or(0, |items| items.len() * 3 * size_of::<Dynamic>())
    } else {
        value.read_lock::<Blob>().map_or(0, |bytes| bytes.len())
    }
}

impl Context<'_> {
    #[inline(never)]
    fn operate(&self, left: Operand, operator: &Operator, right: Operand) -> Outcome<Operand> {
        if matches!(operator.op, Op::Equal | Op::Unequal) {
            let is_equal = match &left {
                Operand::Object(left) => Some(right.as_object() == Some(*left)),
                Operand::Nothing => Some(right.is_nothing()),
                _ => plainly_equal(&left.as_dynamic(), &right),
            };
            if let Some(is_equal) = is_equal {
                return Ok((is_equal == (operator.op == Op::Equal)).into());
            }
        }
        if let (&Operand::Int(start), Op::Range, &Operand::Int(end)) = (&left, operator.op, &right)
        {
            return Ok(Operand::Plain(Dynamic::from(start..end)));
        }
        let mut left = left.into_dynamic();
        let mut right = right.into_dynamic();
        if operator.op == Op::Add && right.is_string() {
            self.stringify_objects(&mut left)?;
        }
        if let Some(result) = on_floats(&left, operator.op, &right) {
            return Ok(result.into());
        }
        if operator.op == Op::Add && self.join(&mut left, &mut right)? {
            return Ok(Operand::Plain(left));
        }
        Ok(self
            .apply_in_rhai(operator.name, &mut [&mut left, &mut right])?
            .into())
    }

    /// An object that is joined to text is shown as `print` would show it.
    fn stringify_objects(&self, value: &mut Dynamic) -> Outcome<()> {
        as_object(value).map_or(Ok(()), |object| {
            self.printed(&object.into())
                .map(|text| *value = text.into())
        })
    }

    /// Pays for adding `more`, and does so if both are text or both are lists.
    fn join(&self, target: &mut Dynamic, more: &mut Dynamic) -> Outcome<bool> {
        if more.is_variant() && target.is_string() {
            self.stringify_objects(more)?;
        }
        if let Some(mut text) = target.write_lock::<Text>() {
            let Some(more) = more.read_lock::<Text>() else {
                return self.pay_to_append(&text, 0).map(|()| false);
            };
            self.pay_to_append(&text, more.len())?;
            *text += &*more;
            return Ok(true);
        }
        self.budget().pay_for(bulk(more))?;
        let lists = target.write_lock::<Array>().zip(more.write_lock::<Array>());
        Ok(lists
            .map(|(mut items, mut more)| items.append(&mut more))
            .is_some())
    }

    /// Text that anything else still holds is copied first.
    pub(in crate::eval) fn pay_to_append(&self, text: &Text, more: usize) -> Outcome<()> {
        self.budget().pay_for(
            more + if text.strong_count() > 1 {
                text.len()
            } else {
                0
            },
        )
    }

    /// `target += value`, and its kin.
    pub(in crate::eval) fn update_data(
        &self,
        target: &mut Dynamic,
        operator: &Operator,
        value: Operand,
    ) -> Outcome<()> {
        let mut value = value.into_dynamic();
        if target.is_float()
            && let Some(result) =
                on_floats(target, operator.op, &value).and_then(|it| it.as_float().ok())
        {
            if let Some(mut number) = target.write_lock::<f64>() {
                *number = result;
            }
            return Ok(());
        }
        if operator.op == Op::Add && self.join(target, &mut value)? {
            return Ok(());
        }
        if target.is_array() {
            check_nesting(&value)?;
        }
        self.update_in_rhai(operator.name, target, &mut value)
    }
}
