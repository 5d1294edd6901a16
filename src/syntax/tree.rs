//! The tree that the evaluator runs and the checker reads.

use std::rc::Rc;

use rhai::{Dynamic, Expr};

use crate::report::Spot;
use crate::world::{Symbol, Text};

/// The code of a function, a closure or a script's top level, with its variables numbered.
/// Parameters come first.
pub struct Body {
    pub code: Node,
    pub spot: Spot,
    pub is_method: bool,
    pub params: usize,
    pub names: Vec<Text>,
    /// The names that it uses without declaring them: a closure's captures, the prompt's variables,
    /// or functions.
    pub free: Vec<FreeVariable>,
    /// Where Rhai's `this` is kept, if a plain function or a closure uses it.
    pub this: Option<u32>,
    pub sites: u32,
    pub closures: Vec<Rc<Self>>,
}

pub struct FreeVariable {
    pub variable: Variable,
    /// For a closure: the same variable in the body around it.
    pub outer: Option<u32>,
    /// Whether only `is_def_var` names it, so that it may well be missing.
    pub is_probed: bool,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub index: u32,
    pub spot: Spot,
}

/// Numbers a send, a call or a slot within its body, so that the evaluator can remember what it
/// found there.
#[derive(Clone, Copy)]
pub struct Site(pub u32);

pub enum Node {
    Constant(Dynamic),
    Variable(Variable),
    /// `this`, in a method.
    Receiver,
    Global(Box<Global>),
    Read(Box<Place>),
    Assign(Box<(Place, Self)>),
    Update(Box<(Place, Operator, Self)>),
    Send(Box<(Place, Call)>),
    Call(Box<Call>),
    /// Its number among the body's closures.
    Closure(u32),
    List(Box<[Self]>, Spot),
    Map(Box<[(Text, Self)]>, Spot),
    Interpolation(Box<[Self]>, Spot),
    Unary(Box<(Operator, Self)>),
    Binary(Box<(Self, Operator, Self)>),
    And(Box<[(Self, Spot)]>),
    Or(Box<[(Self, Spot)]>),
    Coalesce(Box<[Self]>),
    Block(Box<[Self]>, Spot),
    Let(u32, Box<Self>),
    Const(u32, Box<Self>),
    If(Box<((Self, Spot), Self, Self)>),
    While(Box<((Self, Spot), Self)>),
    Delegated(Rc<Delegated>),
    Return(Box<Self>),
    Break(Box<Self>),
    Continue,
    Throw(Box<Self>, Spot),
    IsShared(Variable),
    /// `is_def_var`, with the variables that are in scope there.
    IsDefined(Box<(Self, Spot, Vec<u32>)>),
    /// Only in a script's marked twin.
    Mark(Box<Mark>),
}

/// A stretch of code at whose start and end a run can be watched.
pub struct Mark {
    pub kind: MarkKind,
    pub spot: Spot,
    /// The declared variables that are in scope at its start, from the outermost.
    pub visible: Box<[u32]>,
    pub code: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    /// The whole of a function, a method or a closure.
    Body,
    /// Around each statement of a file or of a typed line.
    TopLevel,
    Statement,
    /// A `let` or a `const`, with its variable.
    Declaration(u32),
    Loop,
    /// Where each turn of a loop begins. That many of the last visible variables are the turn's own.
    Turn(usize),
    Condition,
}

/// `global::NAME`, or `module::NAME`.
pub struct Global {
    pub modules: Box<[Text]>,
    pub name: Text,
    pub spot: Spot,
}

/// `root.a[i].b`.
pub struct Place {
    pub root: Root,
    pub steps: Box<[PathStep]>,
    /// Whether `?.` lets nothing pass through.
    pub is_optional: bool,
    pub spot: Spot,
}

pub enum Root {
    Receiver,
    Super,
    Variable(Variable),
    Global(Box<Global>),
    Expression(Node),
}

pub struct PathStep {
    pub kind: PathStepKind,
    pub spot: Spot,
}

pub enum PathStepKind {
    Field(Field),
    Index(Node),
}

pub struct Field {
    pub name: Text,
    pub slot: Symbol,
    pub site: Site,
    /// Rhai's own node, for the values that only Rhai understands.
    pub property: Expr,
}

pub struct Call {
    pub modules: Box<[Text]>,
    pub name: Text,
    pub message: Symbol,
    pub args: Box<[Node]>,
    pub spot: Spot,
    /// For the method that an object answers with, and for the function that any other value does.
    pub method_site: Site,
    pub function_site: Site,
    /// Written `name!(...)`.
    pub shares_scope: bool,
}

#[derive(Clone, Copy)]
pub struct Operator {
    pub op: Op,
    /// As written: `+`, or `+=`.
    pub name: &'static str,
    pub spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Range,
    Not,
    Other,
}

/// A statement that Rhai runs. Wherever `scrap` has a hole, Rhai calls back for that one of
/// `holes`.
pub struct Delegated {
    pub rhai_ast: Expr,
    pub holes: Vec<Node>,
    pub form: DelegatedKind,
    pub spot: Spot,
}

pub enum DelegatedKind {
    Do,
    /// The first hole is tried, and the second catches.
    Try {
        caught: Option<u32>,
    },
    /// The scrap goes through `this`, and the hole is one turn.
    For {
        subject: Node,
        item: u32,
        count: Option<u32>,
    },
    /// The scrap answers which of `arms` fits `this`, and the holes are their guards.
    Switch {
        subject: Node,
        arms: Vec<Node>,
    },
}

impl Node {
    pub const NOTHING: Self = Self::Constant(Dynamic::UNIT);

    /// Whether evaluating it can change nothing.
    pub fn is_leaf(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Variable(_) | Self::Receiver)
    }

    /// The place that it reads, writes or sends to.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Read(place) => Some(place),
            Self::Assign(it) => Some(&it.0),
            Self::Update(it) => Some(&it.0),
            Self::Send(it) => Some(&it.0),
            _ => None,
        }
    }

    /// The constant that it reads, or starts a path from.
    pub fn global(&self) -> Option<&Global> {
        match (self, self.place().map(|place| &place.root)) {
            (Self::Global(global), _) | (_, Some(Root::Global(global))) => Some(global),
            _ => None,
        }
    }

    /// The function that it calls, or the message that it sends.
    pub fn call(&self) -> Option<&Call> {
        match self {
            Self::Call(call) => Some(call),
            Self::Send(it) => Some(&it.1),
            _ => None,
        }
    }

    /// The text, if it is written out here.
    pub fn as_text(&self) -> Option<Text> {
        if let Self::Constant(value) = self {
            value.read_lock::<Text>().map(|text| text.clone())
        } else {
            None
        }
    }

    /// Visits this node and all below it, but not the bodies of closures.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        for child in self.children() {
            child.walk(visit);
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Read(place) => place.inputs().collect(),
            Self::Assign(it) => it.0.inputs().chain([&it.1]).collect(),
            Self::Update(it) => it.0.inputs().chain([&it.2]).collect(),
            Self::Send(it) => it.0.inputs().chain(&it.1.args).collect(),
            Self::Call(call) => call.args.iter().collect(),
            Self::List(parts, _)
            | Self::Interpolation(parts, _)
            | Self::Coalesce(parts)
            | Self::Block(parts, _) => parts.iter().collect(),
            Self::Map(entries, _) => entries.iter().map(|(_, value)| value).collect(),
            Self::Unary(it) => vec![&it.1],
            Self::Binary(it) => vec![&it.0, &it.2],
            Self::And(parts) | Self::Or(parts) => parts.iter().map(|(part, _)| part).collect(),
            Self::Let(_, it)
            | Self::Const(_, it)
            | Self::Return(it)
            | Self::Break(it)
            | Self::Throw(it, _) => vec![it],
            Self::If(it) => vec![&it.0.0, &it.1, &it.2],
            Self::While(it) => vec![&it.0.0, &it.1],
            Self::IsDefined(it) => vec![&it.0],
            Self::Mark(it) => vec![&it.code],
            Self::Delegated(it) => match &it.form {
                DelegatedKind::For { subject, .. } => {
                    [subject].into_iter().chain(&it.holes).collect()
                }
                DelegatedKind::Switch { subject, arms } => {
                    [subject].into_iter().chain(&it.holes).chain(arms).collect()
                }
                DelegatedKind::Do | DelegatedKind::Try { .. } => it.holes.iter().collect(),
            },
            Self::Constant(_)
            | Self::Variable(_)
            | Self::Receiver
            | Self::Global(_)
            | Self::Closure(_)
            | Self::Continue
            | Self::IsShared(_) => Vec::new(),
        }
    }
}

impl Place {
    /// Whether it is a bare variable, or `this.NAME` in a method.
    #[inline]
    pub fn is_variable_or_own_slot(&self) -> bool {
        matches!(self.root, Root::Variable(_)) && self.steps.is_empty()
            || self.own_field().is_some()
    }

    /// The name in `this.NAME`, if that is the whole of it.
    #[inline]
    pub fn own_field(&self) -> Option<&Field> {
        self.first_own_field().filter(|_| self.steps.len() == 1)
    }

    /// The name in `this.NAME`, if it starts so.
    #[inline]
    pub fn first_own_field(&self) -> Option<&Field> {
        match (&self.root, &self.steps.first()?.kind) {
            (Root::Receiver, PathStepKind::Field(field)) => Some(field),
            _ => None,
        }
    }
    fn inputs(&self) -> impl Iterator<Item = &Node> {
        let root = if let Root::Expression(root) = &self.root {
            Some(root)
        } else {
            None
        };
        let indexes = self.steps.iter().filter_map(|step| {
            if let PathStepKind::Index(index) = &step.kind {
                Some(index)
            } else {
                None
            }
        });
        root.into_iter().chain(indexes)
    }
}

impl Body {
    /// The name under which `super` stands among the variables, where it is used as a value.
    pub const SUPER: &str = "super";
    pub const THIS: &str = "this";

    pub fn name_of(&self, variable: Variable) -> &Text {
        &self.names[variable.index as usize]
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.code, Node::Block(statements, _) if statements.is_empty())
    }

    /// Visits `node`, which is a part of this body, with all below it and all in the closures that
    /// it makes.
    pub fn walk_from<'a>(&'a self, node: &'a Node, visit: &mut dyn FnMut(&'a Self, &'a Node)) {
        node.walk(&mut |node| {
            visit(self, node);
            if let Node::Closure(number) = node {
                self.closures[*number as usize].walk(visit);
            }
        });
    }

    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self, &'a Node)) {
        self.walk_from(&self.code, visit);
    }

    /// The keys that it reads from the map in a parameter, if that is all that it does with it.
    pub fn fields_read_from(&self, param: usize) -> Option<Vec<Text>> {
        let name = &self.names[param];
        let mut fields = Some(Vec::new());
        self.walk(&mut |body, node| match (node, node.place()) {
            (Node::Variable(variable), _) if body.name_of(*variable) == name => fields = None,
            (
                _,
                Some(Place {
                    root: Root::Variable(variable),
                    steps,
                    ..
                }),
            ) if body.name_of(*variable) == name => {
                match (steps.first().map(|step| &step.kind), &mut fields) {
                    (Some(PathStepKind::Field(field)), Some(fields)) => {
                        fields.push(field.name.clone())
                    }
                    _ => fields = None,
                }
            }
            _ => {}
        });
        fields
    }

    /// The closure written at `spot`, at any depth.
    pub fn closure_at(&self, spot: Spot) -> Option<&Rc<Self>> {
        self.closures.iter().find_map(|inner| {
            if inner.spot == spot {
                Some(inner)
            } else {
                inner.closure_at(spot)
            }
        })
    }
}
