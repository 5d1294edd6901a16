//! Rewrites Rhai's tree so that calls, closures and unknown names become sites.

use std::mem::take;
use std::rc::Rc;

use rhai::{CustomExpr, Dynamic, Expr, FlowControl, FnCallExpr, FnPtr, Position, Stmt, StmtBlock};

use super::{Call, Function, SITE_KEY, Site, SiteKind, unreserved};
use crate::script::source::Source;
use crate::world::Text;

pub struct Body {
    pub code: Expr,
    pub uses_this: bool,
    pub is_empty: bool,
    pub free_names: Vec<(Text, Position)>,
    pub sites: Vec<Rc<Site>>,
}

pub(super) struct Lowering<'a> {
    pub source: &'a Rc<Source>,
    pub is_method: bool,
    pub uses_this: bool,
    /// The names that the code expects someone else to have defined.
    pub free_names: Vec<(Text, Position)>,
    pub sites: Vec<Rc<Site>>,
}

pub(super) fn lower_function(function: &Function) -> Body {
    let mut lowering = Lowering::new(&function.source, function.class.is_some());
    let mut statements = function.statements();
    let is_empty = statements.is_empty();
    statements.iter_mut().for_each(|statement| lowering.statement(statement));
    let code = match &mut statements[..] {
        [Stmt::Expr(only)] if matches!(**only, Expr::Custom(..)) => take(&mut **only),
        _ => block(statements),
    };
    Body { code, uses_this: lowering.uses_this, is_empty, free_names: lowering.free_names, sites: lowering.sites }
}

pub(super) fn block(statements: impl IntoIterator<Item = Stmt>) -> Expr {
    Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)))
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a Rc<Source>, is_method: bool) -> Self {
        Self { source, is_method, uses_this: false, free_names: Vec::new(), sites: Vec::new() }
    }

    pub fn site(&mut self, kind: SiteKind, inputs: Vec<Expr>, position: Position) -> Expr {
        let state =
            Dynamic::from(self.sites.push_mut(Rc::new(Site { kind, source: self.source.clone(), position })).clone());
        let tokens = [SITE_KEY.into()].into_iter().collect();
        let custom = CustomExpr {
            inputs: inputs.into_iter().collect(),
            tokens,
            state,
            scope_may_be_changed: false,
            self_terminated: false,
        };
        Expr::Custom(Box::new(custom), position)
    }

    pub fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(header, _) => self.flow(&mut header.2),
            Stmt::Switch(switch, _) => {
                self.expression(&mut switch.0);
                for case in &mut switch.1.expressions {
                    self.expression(&mut case.lhs);
                    self.expression(&mut case.rhs);
                }
            }
            Stmt::Var(variable, ..) => self.expression(&mut variable.1),
            Stmt::Assignment(assignment) => {
                self.expression(&mut assignment.1.rhs);
                match &assignment.1.lhs {
                    Expr::Variable(variable, _, at) => self.note_name(&variable.1, *at, variable.0.is_some()),
                    _ => *statement = Stmt::Expr(Box::new(self.assignment(assignment))),
                }
            }
            Stmt::FnCall(call, position) => {
                let mut call = Expr::FnCall(call.clone(), *position);
                self.expression(&mut call);
                *statement = Stmt::Expr(Box::new(call));
            }
            Stmt::Block(inner) => self.block(inner),
            Stmt::TryCatch(flow, position) => {
                self.block(&mut flow.body);
                self.block(&mut flow.branch);
                if let Expr::Variable(variable, ..) = &flow.expr {
                    let unwrap = self.site(SiteKind::Caught(variable.1.clone()), Vec::new(), *position);
                    flow.branch.statements_mut().insert(0, Stmt::Expr(Box::new(unwrap)));
                }
            }
            Stmt::Expr(value) | Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => {
                self.expression(value)
            }
            _ => {}
        }
    }

    fn flow(&mut self, flow: &mut FlowControl) {
        self.expression(&mut flow.expr);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn block(&mut self, block: &mut StmtBlock) {
        block.statements_mut().iter_mut().for_each(|statement| self.statement(statement));
    }

    pub fn note_name(&mut self, name: &Text, position: Position, is_local: bool) {
        if !is_local && !self.free_names.iter().any(|(known, _)| known == name) {
            self.free_names.push((name.clone(), position));
        }
    }

    pub fn lowered(&mut self, mut expression: Expr) -> Expr {
        self.expression(&mut expression);
        expression
    }

    fn expression(&mut self, expression: &mut Expr) {
        let position = expression.position();
        if let Some(closure) = self.closure(expression) {
            *expression = closure;
            return;
        }
        match expression {
            Expr::ThisPtr(_) if self.is_method => *expression = self.site(SiteKind::Receiver, Vec::new(), position),
            Expr::ThisPtr(_) => self.uses_this = true,
            Expr::Variable(variable, ..) if !variable.2.is_empty() => {
                *expression = self.site(SiteKind::Constant(variable.1.clone()), Vec::new(), position)
            }
            Expr::Variable(variable, ..) if variable.0.is_none() => {
                self.note_name(&variable.1, position, false);
                *expression = self.site(SiteKind::Name(variable.1.clone()), Vec::new(), position);
            }
            Expr::InterpolatedString(parts, _) => parts.iter_mut().for_each(|part| self.expression(part)),
            Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
                parts.iter_mut().for_each(|part| self.expression(part))
            }
            Expr::Array(..) | Expr::Map(..) => self.literal(expression),
            Expr::Stmt(inner) => self.block(inner),
            Expr::FnCall(call, _) if is_left_to_rhai(call) => call.args.iter_mut().for_each(|arg| self.expression(arg)),
            Expr::FnCall(call, _) => *expression = self.call(call, position),
            Expr::Dot(..) | Expr::Index(..) => *expression = self.chain(take(expression), None),
            _ => {}
        }
    }

    fn literal(&mut self, literal: &mut Expr) {
        let parts: Vec<&mut Expr> = match literal {
            Expr::Array(items, _) => items.iter_mut().collect(),
            Expr::Map(map, _) => {
                let (entries, template) = &mut **map;
                entries.iter_mut().for_each(|(key, _)| key.name = unreserved(&key.name).into());
                *template = entries.iter().map(|(key, _)| (key.name.as_str().into(), Dynamic::UNIT)).collect();
                entries.iter_mut().map(|(_, value)| value).collect()
            }
            _ => return,
        };
        let mut is_flat = true;
        for part in parts {
            self.expression(part);
            is_flat &= part.is_constant() && !matches!(part, Expr::Array(..) | Expr::Map(..));
        }
        if !is_flat {
            let position = literal.position();
            let entries = if let Expr::Map(map, _) = &*literal { &map.0[..] } else { &[] };
            let computed_keys =
                entries.iter().filter(|(_, value)| !value.is_constant()).map(|(key, _)| key.name.clone()).collect();
            *literal = self.site(SiteKind::Literal { computed_keys }, vec![take(literal)], position);
        }
    }

    fn call(&mut self, call: &mut FnCallExpr, position: Position) -> Expr {
        let first_variable = match call.args.first() {
            Some(Expr::Variable(variable, ..)) if variable.2.is_empty() => Some(variable.1.clone()),
            _ => None,
        };
        let message_at = match call.name.as_str() {
            "ask" | "attempt" | "confined" => Some(1),
            "after" | "every" => Some(2),
            _ => None,
        };
        let quoted_message = message_at
            .and_then(|at| Some((call.args.get(at)?.get_literal_value(None)?.try_cast()?, call.args.len() - at - 1)));
        let described = Call { first_variable, quoted_message, ..Call::new(&call.name, call.args.len()) };
        let args = take(&mut call.args).into_iter().map(|arg| self.lowered(arg)).collect();
        self.site(SiteKind::Call(described), args, position)
    }

    /// Rhai writes a closure as a constant, or as `{ share a, b; curry(constant, a, b) }` if it captures.
    fn closure(&mut self, expression: &Expr) -> Option<Expr> {
        let (constant, captures) = match expression {
            Expr::Stmt(inner) => match inner.statements() {
                [Stmt::Share(captures), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => (curry.args.first()?, &captures[..]),
                    _ => return None,
                },
                _ => return None,
            },
            _ => (expression, &[][..]),
        };
        let Expr::DynamicConstant(pointer, position) = constant else { return None };
        let definition = self.source.outline.get()?.closures.get(pointer.read_lock::<FnPtr>()?.fn_name())?;
        captures.iter().for_each(|(variable, index)| self.note_name(&variable.name, variable.pos, index.is_some()));
        let code = Rc::new(Function::new(definition, self.source));
        Some(self.site(SiteKind::Closure { code, captures: captures.len() }, Vec::new(), *position))
    }
}

fn is_left_to_rhai(call: &FnCallExpr) -> bool {
    let is_operator = !call.name.starts_with(|c: char| c.is_alphabetic() || c == '_');
    is_operator || matches!(call.name.as_str(), "is_def_var" | "is_shared")
}
