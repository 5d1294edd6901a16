//! Turns Rhai's tree into ours.

use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, Expr, FnCallExpr, FnPtr, Position, ScriptFuncDef, Stmt,
    StmtBlock, Token,
};
use rustc_hash::FxHashMap;

use super::marks::Marking;
use super::tokens::unreserved;
use super::tree::FreeVariable;
use super::{
    Body, Call, Delegated, DelegatedKind, Global, MarkKind, Node, Op, Operator, Site, Variable,
    rhai_ast,
};
use crate::report::Owner;
use crate::report::Spot;
use crate::world::{Symbol, Text};

/// A stretch of a source that Rhai parsed in one go.
pub(super) struct SourceChunk {
    pub owner: Owner,
    pub start: Spot,
    pub closures: FxHashMap<Text, Rc<ScriptFuncDef>>,
    pub marking: Marking,
}

/// What the name of a slot or a message means in `owner`'s code. In the library's, one that begins
/// with `_` is its own.
pub fn member_name(name: &str, owner: Owner) -> Symbol {
    if is_own_member(name, owner) {
        Symbol::library_own(name)
    } else {
        Symbol::new(name)
    }
}

pub fn is_own_member(name: &str, owner: Owner) -> bool {
    owner == Owner::Library && name.starts_with('_')
}

impl SourceChunk {
    pub fn new(owner: Owner, start: Spot) -> Self {
        Self {
            owner,
            start,
            closures: FxHashMap::default(),
            marking: Marking::Unmarked,
        }
    }

    /// Keeps the closures among what Rhai has parsed, and answers the other functions.
    pub fn take_closures<'a>(&mut self, ast: &'a AST) -> Vec<&'a Rc<ScriptFuncDef>> {
        let (closures, named): (Vec<_>, Vec<_>) = ast
            .iter_fn_def()
            .partition(|it| it.name.starts_with("anon$"));
        for closure in closures {
            self.closures.insert(closure.name.clone(), closure.clone());
        }
        named
    }
    pub fn spot(&self, position: Position) -> Spot {
        let line = position.line().unwrap_or(1) as u32;
        let column = position.position().unwrap_or(1) as u32;
        Spot {
            line: self.start.line + line - 1,
            column: column + if line == 1 { self.start.column - 1 } else { 0 },
        }
    }
}

pub(super) struct Lowering {
    pub piece: Rc<SourceChunk>,
    body: Body,
    /// Each name in scope, with its declarations from the outermost.
    visible: FxHashMap<Text, Vec<u32>>,
    pub declared: Vec<u32>,
    pub marking: Marking,
    free: FxHashMap<Text, usize>,
}

pub(super) fn lower_function(
    definition: &Rc<ScriptFuncDef>,
    piece: &Rc<SourceChunk>,
    is_method: bool,
) -> Rc<Body> {
    let spot = piece.spot(definition.body.start_position());
    Rc::new(Lowering::new(piece, is_method, spot).function(definition, 0))
}

/// Rhai does not export the type of a function's body, but it will walk one.
fn each_statement(definition: &Rc<ScriptFuncDef>, mut visit: impl FnMut(&Stmt)) {
    let mut module = rhai::Module::new();
    module.set_script_fn(definition.clone());
    AST::new([], module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            visit(statement);
        }
        true
    });
}

fn sequence(mut statements: Vec<Node>, spot: Spot) -> Node {
    if statements.len() == 1 {
        statements.remove(0)
    } else {
        Node::Block(statements.into(), spot)
    }
}

impl Lowering {
    pub fn new(piece: &Rc<SourceChunk>, is_method: bool, spot: Spot) -> Self {
        let (names, free, closures) = Default::default();
        let body = Body {
            code: Node::NOTHING,
            spot,
            is_method,
            params: 0,
            names,
            free,
            this: None,
            sites: 0,
            closures,
        };
        let (visible, declared, free) = Default::default();
        Self {
            piece: piece.clone(),
            body,
            visible,
            declared,
            marking: piece.marking,
            free,
        }
    }

    pub fn finish(self, code: Node) -> Body {
        Body { code, ..self.body }
    }

    /// Rhai gives a closure one leading parameter for each of its `captures`.
    fn function(mut self, definition: &Rc<ScriptFuncDef>, captures: usize) -> Body {
        for param in definition.params[captures..].iter() {
            self.declare(param);
        }
        self.body.params = self.body.names.len();
        let spot = self.body.spot;
        let code = self.marked(MarkKind::Body, spot, |me| {
            let mut statements = Vec::new();
            each_statement(definition, |it| statements.push(me.statement(it)));
            sequence(statements, spot)
        });
        self.finish(code)
    }

    pub fn spot(&self, position: Position) -> Spot {
        self.piece.spot(position)
    }

    pub fn site(&mut self) -> Site {
        self.body.sites += 1;
        Site(self.body.sites - 1)
    }

    fn number(&mut self, name: &str) -> u32 {
        self.body.names.push(name.into());
        self.body.names.len() as u32 - 1
    }

    fn declare(&mut self, name: &str) -> u32 {
        let index = self.number(unreserved(name));
        self.visible
            .entry(self.body.names[index as usize].clone())
            .or_default()
            .push(index);
        *self.declared.push_mut(index)
    }

    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.declared.len();
        let lowered = lower(self);
        for index in self.declared.drain(outer..) {
            self.visible
                .get_mut(&self.body.names[index as usize])
                .and_then(Vec::pop);
        }
        lowered
    }

    pub fn variable(&mut self, name: &str, spot: Spot) -> Variable {
        self.mention(unreserved(name), spot, false)
    }

    fn mention(&mut self, name: &str, spot: Spot, is_probed: bool) -> Variable {
        if let Some(&index) = self
            .visible
            .get(name)
            .and_then(|declarations| declarations.last())
        {
            return Variable { index, spot };
        }
        let at = self.free.get(name).copied().unwrap_or_else(|| {
            let variable = Variable {
                index: self.number(name),
                spot,
            };
            self.body.free.push(FreeVariable {
                variable,
                outer: None,
                is_probed,
            });
            *self
                .free
                .entry(name.into())
                .or_insert(self.body.free.len() - 1)
        });
        self.body.free[at].is_probed &= is_probed;
        Variable {
            spot,
            ..self.body.free[at].variable
        }
    }

    /// Rhai's own `this`, outside a method.
    pub fn this(&mut self, position: Position) -> Variable {
        let index = self.body.this.unwrap_or_else(|| self.number(Body::THIS));
        self.body.this = Some(index);
        Variable {
            index,
            spot: self.spot(position),
        }
    }

    pub fn global(&self, modules: &rhai::Namespace, name: &str, position: Position) -> Box<Global> {
        Box::new(Global {
            modules: module_names(modules),
            name: unreserved(name).into(),
            spot: self.spot(position),
        })
    }

    fn block(&mut self, block: &StmtBlock) -> Node {
        let statements = self.scoped(|me| {
            block
                .statements()
                .iter()
                .map(|it| me.statement(it))
                .collect()
        });
        sequence(statements, self.spot(block.position()))
    }

    fn condition(&mut self, condition: &Expr) -> (Node, Spot) {
        (self.expression(condition), self.spot(condition.position()))
    }

    fn optional(&mut self, value: &Option<Box<Expr>>) -> Box<Node> {
        Box::new(
            value
                .as_ref()
                .map_or(Node::NOTHING, |value| self.expression(value)),
        )
    }

    pub fn bare_statement(&mut self, statement: &Stmt) -> Node {
        match statement {
            Stmt::Expr(value) => self.expression(value),
            Stmt::FnCall(call, position) => self.function_call(call, *position),
            Stmt::Block(inner) => self.block(inner),
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1),
            Stmt::Var(variable, flags, _) => {
                let value = Box::new(self.expression(&variable.1));
                let index = self.declare(&variable.0.name);
                if flags.contains(ASTFlags::CONSTANT) {
                    Node::Const(index, value)
                } else {
                    Node::Let(index, value)
                }
            }
            Stmt::If(flow, _) => Node::If(Box::new((
                (
                    self.marked_condition(&flow.expr),
                    self.spot(flow.expr.position()),
                ),
                self.block(&flow.body),
                self.block(&flow.branch),
            ))),
            Stmt::While(flow, position) => {
                let is_endless = matches!(flow.expr, Expr::Unit(_));
                let start = self.spot(*position);
                let condition = self.marked(MarkKind::Turn(0), start, |me| match is_endless {
                    true => Node::Constant(true.into()),
                    false => me.marked_condition(&flow.expr),
                });
                let spot = if is_endless {
                    start
                } else {
                    self.spot(flow.expr.position())
                };
                Node::While(Box::new(((condition, spot), self.block(&flow.body))))
            }
            Stmt::Return(value, flags, at) if flags.contains(ASTFlags::BREAK) => {
                Node::Throw(self.optional(value), self.spot(*at))
            }
            Stmt::Return(value, ..) => Node::Return(self.optional(value)),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Node::Break(self.optional(value))
            }
            Stmt::BreakLoop(..) => Node::Continue,
            other => self
                .delegated(other)
                .map_or(Node::NOTHING, |it| Node::Delegated(Rc::new(it))),
        }
    }

    fn delegated(&mut self, statement: &Stmt) -> Option<Delegated> {
        let (rhai_ast, holes, form, position) = match statement {
            Stmt::Do(flow, flags, start) => {
                let turn = self.marked(MarkKind::Turn(0), self.spot(*start), |me| {
                    me.block(&flow.body)
                });
                let holes = vec![turn, self.marked_condition(&flow.expr)];
                (
                    rhai_ast::do_loop(*flags),
                    holes,
                    DelegatedKind::Do,
                    flow.expr.position(),
                )
            }
            Stmt::For(header, start) => self.scoped(|me| {
                let (item, count, flow) = &**header;
                let subject = me.expression(&flow.expr);
                let count = count.as_ref().map(|count| me.declare(&count.name));
                let form = DelegatedKind::For {
                    subject,
                    item: me.declare(&item.name),
                    count,
                };
                let turn = MarkKind::Turn(1 + usize::from(count.is_some()));
                (
                    rhai_ast::for_loop(),
                    vec![me.marked(turn, me.spot(*start), |me| me.block(&flow.body))],
                    form,
                    flow.expr.start_position(),
                )
            }),
            Stmt::TryCatch(flow, position) => self.scoped(|me| {
                let tried = me.block(&flow.body);
                let caught = if let Expr::Variable(caught, ..) = &flow.expr {
                    Some(me.declare(&caught.1))
                } else {
                    None
                };
                (
                    rhai_ast::try_catch(),
                    vec![tried, me.block(&flow.branch)],
                    DelegatedKind::Try { caught },
                    *position,
                )
            }),
            Stmt::Switch(switch, position) => {
                let subject = self.expression(&switch.0);
                let mut cases = switch.1.clone();
                let mut guards = Vec::new();
                let mut arms = Vec::new();
                for case in &mut cases.expressions {
                    if !matches!(case.lhs, Expr::BoolConstant(..)) {
                        guards.push(self.expression(&std::mem::replace(
                            &mut case.lhs,
                            rhai_ast::hole(guards.len()),
                        )));
                    }
                    let number = Expr::IntegerConstant(arms.len() as i64, Position::NONE);
                    arms.push(self.arm(&std::mem::replace(&mut case.rhs, number)));
                }
                let rhai_ast = rhai_ast::expression(Stmt::Switch(
                    Box::new((rhai_ast::THIS, cases)),
                    Position::NONE,
                ));
                (
                    rhai_ast,
                    guards,
                    DelegatedKind::Switch { subject, arms },
                    *position,
                )
            }
            _ => return None,
        };
        Some(Delegated {
            rhai_ast,
            holes,
            form,
            spot: self.spot(position),
        })
    }

    fn all<'a>(&mut self, parts: impl IntoIterator<Item = &'a Expr>) -> Box<[Node]> {
        parts
            .into_iter()
            .map(|part| self.expression(part))
            .collect()
    }

    pub fn expression(&mut self, expression: &Expr) -> Node {
        if let Some(closure) = self.closure(expression) {
            return closure;
        }
        match expression {
            Expr::ThisPtr(_) if self.body.is_method => Node::Receiver,
            Expr::ThisPtr(at) => Node::Variable(self.this(*at)),
            Expr::Variable(it, _, at) if it.2.is_empty() => {
                Node::Variable(self.variable(&it.1, self.spot(*at)))
            }
            Expr::Variable(it, _, at) => Node::Global(self.global(&it.2, &it.1, *at)),
            Expr::InterpolatedString(parts, at) => {
                Node::Interpolation(self.unmarked(|me| me.all(parts)), self.spot(*at))
            }
            Expr::And(parts, _) => {
                Node::And(parts.iter().map(|part| self.condition(part)).collect())
            }
            Expr::Or(parts, _) => Node::Or(parts.iter().map(|part| self.condition(part)).collect()),
            Expr::Coalesce(parts, _) => Node::Coalesce(self.all(&**parts)),
            Expr::Array(items, at) => Node::List(self.all(items), self.spot(*at)),
            Expr::Map(map, at) => {
                let entries = map
                    .0
                    .iter()
                    .map(|(key, value)| (key.name.clone(), self.expression(value)));
                Node::Map(entries.collect(), self.spot(*at))
            }
            Expr::Stmt(inner) => self.block(inner),
            Expr::FnCall(call, at) => self.function_call(call, *at),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression),
            literal => Node::Constant(literal.get_literal_value(None).unwrap_or(Dynamic::UNIT)),
        }
    }

    pub fn operator(&self, token: &Token, position: Position) -> Operator {
        let op = match token
            .get_base_op_from_assignment()
            .as_ref()
            .unwrap_or(token)
        {
            Token::Plus => Op::Add,
            Token::Minus | Token::UnaryMinus => Op::Subtract,
            Token::Multiply => Op::Multiply,
            Token::Divide => Op::Divide,
            Token::Modulo => Op::Remainder,
            Token::EqualsTo => Op::Equal,
            Token::NotEqualsTo => Op::Unequal,
            Token::LessThan => Op::Less,
            Token::LessThanEqualsTo => Op::AtMost,
            Token::GreaterThan => Op::Greater,
            Token::GreaterThanEqualsTo => Op::AtLeast,
            Token::ExclusiveRange => Op::Range,
            Token::Bang => Op::Not,
            _ => Op::Other,
        };
        Operator {
            op,
            name: token.literal_syntax(),
            spot: self.spot(position),
        }
    }

    fn function_call(&mut self, call: &FnCallExpr, position: Position) -> Node {
        match (
            Token::lookup_symbol_from_syntax(&call.name),
            call.name.as_str(),
            &call.args[..],
        ) {
            (Some(token), _, [only]) => Node::Unary(Box::new((
                self.operator(&token, position),
                self.expression(only),
            ))),
            (Some(token), _, [left, right]) => Node::Binary(Box::new((
                self.expression(left),
                self.operator(&token, position),
                self.expression(right),
            ))),
            (_, "is_shared", [only]) => match self.expression(only) {
                Node::Variable(variable) => Node::IsShared(variable),
                other => Node::Block(
                    [other, Node::Constant(false.into())].into(),
                    self.spot(position),
                ),
            },
            (_, "is_def_var", [name]) => {
                let (name, spot) = self.condition(name);
                let probed = name
                    .as_text()
                    .map(|name| self.mention(&name, spot, true).index);
                let all = || {
                    self.declared
                        .iter()
                        .copied()
                        .chain(self.body.free.iter().map(|it| it.variable.index))
                };
                Node::IsDefined(Box::new((
                    name,
                    spot,
                    probed.map_or_else(|| all().collect(), |only| vec![only]),
                )))
            }
            _ => Node::Call(Box::new(self.call(call, position))),
        }
    }

    pub fn call(&mut self, call: &FnCallExpr, position: Position) -> Call {
        let name = unreserved(&call.name);
        Call {
            modules: module_names(&call.namespace),
            name: name.into(),
            message: member_name(name, self.piece.owner),
            args: self.all(&call.args),
            spot: self.spot(position),
            method_site: self.site(),
            function_site: self.site(),
            shares_scope: call.capture_parent_scope,
        }
    }

    /// Rhai writes a closure as a constant, or as `{ share a, b; curry(constant, a, b) }` if it
    /// captures.
    fn closure(&mut self, expression: &Expr) -> Option<Node> {
        let (constant, captures) = match expression {
            Expr::Stmt(inner) => match inner.statements() {
                [Stmt::Share(captures), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => (curry.args.first()?, captures.len()),
                    _ => return None,
                },
                _ => return None,
            },
            _ => (expression, 0),
        };
        let Expr::DynamicConstant(pointer, position) = constant else {
            return None;
        };
        let definition = self
            .piece
            .closures
            .get(pointer.read_lock::<FnPtr>()?.fn_name())?;
        let mut inner =
            Self::new(&self.piece, false, self.spot(*position)).function(definition, captures);
        for free in &mut inner.free {
            let name = &inner.names[free.variable.index as usize];
            free.outer = Some(self.mention(name, free.variable.spot, free.is_probed).index);
        }
        self.body.closures.push(Rc::new(inner));
        Some(Node::Closure(self.body.closures.len() as u32 - 1))
    }
}

fn module_names(modules: &rhai::Namespace) -> Box<[Text]> {
    modules
        .path
        .iter()
        .map(|module| unreserved(&module.name).into())
        .collect()
}
