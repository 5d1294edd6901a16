//! Marks for stepping. They stand only in a twin of each script, which is parsed when a run is
//! first watched, so an ordinary run pays nothing for them. A twin has the same variables and
//! sites, and takes the same number of steps.

use rhai::{ASTNode, Expr, Position, Stmt};

use super::lower::Lowering;
use super::{Mark, MarkKind, Node};
use crate::report::Spot;

/// Of more variables in scope than this, only the latest are shown.
const MOST_VISIBLE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marking {
    Unmarked,
    Marked,
}

/// Rhai places an operation at its operator.
fn start_of(expression: &Expr) -> Position {
    let mut start = expression.start_position();
    expression.walk(&mut Vec::new(), &mut |path| {
        if let Some(ASTNode::Expr(part)) = path.last()
            && !part.position().is_none()
        {
            start = start.min(part.position());
        }
        true
    });
    start
}

impl Lowering {
    /// Marks the code that `lower` makes, if this is a twin.
    pub fn marked(
        &mut self,
        kind: MarkKind,
        spot: Spot,
        lower: impl FnOnce(&mut Self) -> Node,
    ) -> Node {
        if self.marking == Marking::Unmarked {
            return lower(self);
        }
        let declared_before = self.declared.len();
        let code = lower(self);
        // A body's variables are still to be seen when it answers.
        let count = if kind == MarkKind::Body {
            self.declared.len()
        } else {
            declared_before
        };
        let visible = self.declared[count.saturating_sub(MOST_VISIBLE)..count].into();
        let kind = match (kind, &code) {
            (MarkKind::Statement, Node::Let(index, _) | Node::Const(index, _)) => {
                MarkKind::Declaration(*index)
            }
            _ => kind,
        };
        Node::Mark(Box::new(Mark {
            kind,
            spot,
            visible,
            code,
        }))
    }

    pub fn statement(&mut self, statement: &Stmt) -> Node {
        let (kind, position) = match statement {
            _ if self.marking == Marking::Unmarked => return self.bare_statement(statement),
            Stmt::Noop(_) | Stmt::Block(_) => return self.bare_statement(statement),
            Stmt::While(..) | Stmt::Do(..) | Stmt::For(..) => {
                (MarkKind::Loop, statement.position())
            }
            Stmt::Assignment(it) => (MarkKind::Statement, it.1.lhs.start_position()),
            Stmt::Expr(it) => (MarkKind::Statement, start_of(it)),
            Stmt::FnCall(call, at) => (
                MarkKind::Statement,
                call.args
                    .iter()
                    .map(start_of)
                    .filter(|it| !it.is_none())
                    .fold(*at, Ord::min),
            ),
            _ => (MarkKind::Statement, statement.position()),
        };
        self.marked(kind, self.spot(position), |me| me.bare_statement(statement))
    }

    /// The condition of an `if` or a loop.
    pub fn marked_condition(&mut self, condition: &Expr) -> Node {
        let spot = self.spot(condition.start_position());
        self.marked(MarkKind::Condition, spot, |me| me.expression(condition))
    }

    /// One arm of a `switch`.
    pub fn arm(&mut self, arm: &Expr) -> Node {
        let spot = self.spot(arm.start_position());
        self.marked(MarkKind::Statement, spot, |me| me.expression(arm))
    }

    /// Rhai takes each `${...}` for a block of statements, which a reader does not.
    pub fn unmarked<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let marking = std::mem::replace(&mut self.marking, Marking::Unmarked);
        let lowered = lower(self);
        self.marking = marking;
        lowered
    }
}
