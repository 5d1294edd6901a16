//! Lowers `a.b[i].c(x).d` into one site for each message, with the path that leads to its receiver.
//!
//! Rhai would copy each link, hold a lock on the first, and write the copies back afterwards.
//! That undoes what a message did to the slot that it was sent through.

use std::mem::take;

use rhai::{ASTFlags, BinaryExpr, Expr, OpAssignment, Position, Stmt};

use super::lower::{Lowering, block};
use super::tokens::SUPER;
use super::{Access, Action, Call, Root, SiteKind, Step, StepKind, unreserved};
use crate::world::Symbol;

enum Link {
    /// A property or a method call.
    Member(Expr),
    Index(Expr),
}

/// Takes Rhai's right-nested chain apart. Answers its root, and adds each link with whether it follows a `?`.
fn unchain(chain: Expr, links: &mut Vec<(Link, bool)>) -> Expr {
    let is_index = matches!(chain, Expr::Index(..));
    let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else { return chain };
    let root = unchain(pair.lhs, links);
    let (mut rest, mut is_index, mut flags) = (pair.rhs, is_index, flags);
    loop {
        let link = if is_index { Link::Index } else { Link::Member };
        let is_optional = flags.contains(ASTFlags::NEGATED);
        let next_is_index = matches!(rest, Expr::Index(..));
        match rest {
            Expr::Dot(pair, next_flags, _) | Expr::Index(pair, next_flags, _)
                if !(is_index && flags.contains(ASTFlags::BREAK)) =>
            {
                links.push((link(pair.lhs), is_optional));
                (rest, is_index, flags) = (pair.rhs, next_is_index, next_flags);
            }
            last => {
                links.push((link(last), is_optional));
                return root;
            }
        }
    }
}

fn variable(name: &str) -> Expr {
    Expr::Variable(Box::new((None, name.into(), Default::default(), 0)), None, Position::NONE)
}

/// Rhai's `this[key]` and `this[key] = value`, for the values that only Rhai can index.
pub fn element_accessors() -> (Expr, Expr) {
    let element = BinaryExpr { lhs: Expr::ThisPtr(Position::NONE), rhs: variable("key") };
    let get = Expr::Index(Box::new(element), ASTFlags::BREAK, Position::NONE);
    (get.clone(), assign_to(get, OpAssignment::new_assignment(Position::NONE)))
}

/// `target OP value`, where `value` is a variable of that name.
fn assign_to(target: Expr, operator: OpAssignment) -> Expr {
    block([Stmt::Assignment(Box::new((operator, BinaryExpr { lhs: target, rhs: variable("value") })))])
}

impl Lowering<'_> {
    /// The right-hand side is already lowered.
    pub(super) fn assignment(&mut self, (operator, sides): &mut (OpAssignment, BinaryExpr)) -> Expr {
        let action = match operator.get_op_assignment_info() {
            Some((_, _, token, ..)) => Action::Update {
                operator: token.clone(),
                apply: assign_to(Expr::ThisPtr(Position::NONE), operator.clone()),
            },
            None => Action::Assign,
        };
        self.chain(take(&mut sides.lhs), Some((action, take(&mut sides.rhs))))
    }

    pub(super) fn chain(&mut self, chain: Expr, assignment: Option<(Action, Expr)>) -> Expr {
        let mut links = Vec::new();
        let root = unchain(chain, &mut links);
        let mut position = root.position();
        let mut inputs = Vec::new();
        let mut root = self.root(root, &mut inputs);
        let (mut path, mut is_optional) = (Vec::new(), false);
        for (link, follows_question_mark) in links {
            is_optional |= follows_question_mark;
            match link {
                Link::Index(index) => {
                    path.push(Step { kind: StepKind::Index, position: index.start_position() });
                    inputs.push(self.lowered(index));
                }
                Link::Member(Expr::MethodCall(call, at)) => {
                    let action = Action::Send(Call::new(&call.name, call.args.len()));
                    inputs.extend(call.args.into_iter().map(|arg| self.lowered(arg)));
                    let access = Access { root, path: take(&mut path), action, is_optional };
                    inputs = vec![self.site(SiteKind::Access(access), inputs, at)];
                    root = Root::Expression;
                }
                Link::Member(property) => {
                    position = property.position();
                    path.push(field(property));
                }
            }
        }
        let action = match assignment {
            Some((action, value)) => {
                inputs.push(value);
                action
            }
            None if path.is_empty() => return inputs.pop().unwrap_or_default(),
            None => Action::Read,
        };
        self.site(SiteKind::Access(Access { root, path, action, is_optional }), inputs, position)
    }

    fn root(&mut self, root: Expr, inputs: &mut Vec<Expr>) -> Root {
        match root {
            Expr::ThisPtr(_) if self.is_method => Root::Receiver,
            Expr::ThisPtr(_) => {
                self.uses_this = true;
                Root::This
            }
            Expr::Variable(variable, ..) if variable.1 == SUPER => Root::Super,
            Expr::Variable(variable, _, at) if variable.2.is_empty() => {
                self.note_name(&variable.1, at, variable.0.is_some());
                Root::Variable(variable.1)
            }
            Expr::Variable(variable, ..) => Root::Constant(variable.1),
            other => {
                inputs.push(self.lowered(other));
                Root::Expression
            }
        }
    }
}

fn field(property: Expr) -> Step {
    let position = property.position();
    let name = match &property {
        Expr::Property(names, _) => unreserved(&names.2).to_owned(),
        _ => String::new(),
    };
    let get =
        Expr::Dot(Box::new(BinaryExpr { lhs: Expr::ThisPtr(position), rhs: property }), ASTFlags::empty(), position);
    let set = assign_to(get.clone(), OpAssignment::new_assignment(position));
    Step { kind: StepKind::Field { slot: Symbol::new(&name), name: name.into(), get, set }, position }
}
