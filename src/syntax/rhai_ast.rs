//! Pieces of Rhai's own tree, built by hand, through which Rhai evaluates what we do not.

use rhai::{
    ASTFlags, BinaryExpr, CustomExpr, Expr, FlowControl, Ident, OpAssignment, Position, Stmt,
    StmtBlock,
};

/// The key of the custom syntax that calls back. No script can write it.
pub const HOLE: &str = "\u{1}";
/// The variables that scraps use.
pub const ITEM: &str = "item";
pub const KEY: &str = "key";
pub const CAUGHT: &str = "caught";

const NOWHERE: Position = Position::NONE;
pub(super) const THIS: Expr = Expr::ThisPtr(NOWHERE);

pub(super) fn hole(number: usize) -> Expr {
    let tokens = [HOLE.into()].into_iter().collect();
    let state = (number as i64).into();
    let custom = CustomExpr {
        inputs: Default::default(),
        tokens,
        state,
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(Box::new(custom), NOWHERE)
}

fn block(statement: Stmt) -> StmtBlock {
    StmtBlock::new([statement], NOWHERE, NOWHERE)
}

fn hole_block(number: usize) -> StmtBlock {
    block(Stmt::Expr(Box::new(hole(number))))
}

pub(super) fn expression(statement: Stmt) -> Expr {
    Expr::Stmt(Box::new(block(statement)))
}

fn variable(name: &str) -> Expr {
    Expr::Variable(
        Box::new((None, name.into(), Default::default(), 0)),
        None,
        NOWHERE,
    )
}

/// `do { 0 } while 1`, or `until`.
pub(super) fn do_loop(flags: ASTFlags) -> Expr {
    let flow = FlowControl {
        expr: hole(1),
        body: hole_block(0),
        branch: StmtBlock::NONE,
    };
    expression(Stmt::Do(Box::new(flow), flags, NOWHERE))
}

/// `for item in this { 0 }`.
pub(super) fn for_loop() -> Expr {
    let flow = FlowControl {
        expr: THIS,
        body: hole_block(0),
        branch: StmtBlock::NONE,
    };
    expression(Stmt::For(
        Box::new((
            Ident {
                name: ITEM.into(),
                pos: NOWHERE,
            },
            None,
            flow,
        )),
        NOWHERE,
    ))
}

/// `try { 0 } catch (caught) { 1 }`.
pub(super) fn try_catch() -> Expr {
    let flow = FlowControl {
        expr: variable(CAUGHT),
        body: hole_block(0),
        branch: hole_block(1),
    };
    expression(Stmt::TryCatch(Box::new(flow), NOWHERE))
}

/// `target`, and `target = item`.
fn get_and_set(target: Expr) -> [Expr; 2] {
    let sides = BinaryExpr {
        lhs: target.clone(),
        rhs: variable(ITEM),
    };
    [
        target,
        expression(Stmt::Assignment(Box::new((
            OpAssignment::new_assignment(NOWHERE),
            sides,
        )))),
    ]
}

/// `this[key]`, and `this[key] = item`.
pub fn element_asts() -> [Expr; 2] {
    get_and_set(Expr::Index(
        Box::new(BinaryExpr {
            lhs: THIS,
            rhs: variable(KEY),
        }),
        ASTFlags::BREAK,
        NOWHERE,
    ))
}

/// `this.name`, and `this.name = item`.
pub fn field_asts(property: &Expr) -> [Expr; 2] {
    get_and_set(Expr::Dot(
        Box::new(BinaryExpr {
            lhs: THIS,
            rhs: property.clone(),
        }),
        ASTFlags::empty(),
        NOWHERE,
    ))
}
