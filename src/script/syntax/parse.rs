//! Parses a source into its imports, its functions and its top-level statements.

use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Dynamic, Engine, Expr, LexError, ParseError, ParseErrorType, Scope, Stmt};

use super::lower::{Lowering, block};
use super::{Function, Outline, unreserved};
use crate::script::api::is_declaration;
use crate::script::source::{Location, Source};
use crate::script::{Fault, Outcome};
use crate::text::lower_first;
use crate::world::Text;

/// How deep brackets and operators may nest in source text.
pub const MAX_SOURCE_NESTING: usize = 400;

pub struct Script {
    pub source: Rc<Source>,
    pub imports: Vec<(Text, Location)>,
    pub functions: Vec<Rc<Function>>,
    pub statements: Vec<Statement>,
    /// The variables that the statements use without declaring them.
    pub free_names: Vec<(Text, rhai::Position)>,
    pub sites: Vec<Rc<super::Site>>,
}

pub struct Statement {
    pub code: Expr,
    pub location: Location,
    /// Whether it is a plain call of `class`, `requires` or the like.
    pub is_declaration: bool,
    /// What it declares with `let` or `const`.
    pub variable: Option<Text>,
    pub is_constant: bool,
    /// Rhai gives a variable that is declared again the place of the first.
    redeclares: bool,
}

impl Statement {
    /// Gives its variable a value, whether or not it has run. Before it, the scope held `variables`.
    pub fn bind(&self, scope: &mut Scope, variables: usize, value: Dynamic) {
        let Some(name) = &self.variable else { return };
        scope.rewind(variables);
        match scope.get_mut(name).filter(|_| self.redeclares) {
            Some(earlier) => *earlier = value,
            None if self.redeclares => {}
            None if self.is_constant => _ = scope.push_constant_dynamic(name.as_str(), value),
            None => _ = scope.push_dynamic(name.as_str(), value),
        }
    }
}

impl Script {
    pub fn parse(engine: &Engine, source: Rc<Source>) -> Outcome<Self> {
        let ast = super::tokens::compile(engine, &source.text).map_err(|error| syntax_fault(&error, &source))?;
        if !source.is_built_in() {
            refuse_inner_imports(&ast, &source)?;
        }
        let (closures, named): (Vec<_>, Vec<_>) =
            ast.iter_fn_def().partition(|definition| definition.name.starts_with("anon$"));
        let variable = |statement: &Stmt| {
            if let Stmt::Var(variable, ..) = statement { Some(variable.0.name.clone()) } else { None }
        };
        source.outline.get_or_init(|| Outline {
            closures: closures.into_iter().map(|definition| (definition.name.clone(), definition.clone())).collect(),
            top_level_variables: ast.statements().iter().filter_map(variable).collect(),
        });
        let mut functions: Vec<_> =
            named.into_iter().map(|definition| Rc::new(Function::new(definition, &source))).collect();
        functions.sort_by_key(|function| function.definition.body.start_position());
        refuse_twin_methods(&functions)?;

        let mut lowering = Lowering::new(&source, false);
        let (mut imports, mut statements) = (Vec::new(), Vec::new());
        for mut statement in ast.statements().iter().cloned() {
            let location = source.at(statement.position());
            if let Stmt::Import(import, _) = &statement {
                let Expr::StringConstant(path, _) = &import.0 else {
                    return Err(
                        Fault::new("`import` needs a path in quotes, as in `import \"people/student\";`").at(location)
                    );
                };
                imports.push((path.clone(), location));
                continue;
            }
            let is_declaration = match &statement {
                Stmt::FnCall(call, _) => is_declaration(&call.name),
                Stmt::Expr(call) => matches!(&**call, Expr::FnCall(call, _) if is_declaration(&call.name)),
                _ => false,
            };
            let variable = variable(&statement);
            let is_constant = matches!(statement, Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT));
            let redeclares = matches!(&statement, Stmt::Var(variable, ..) if variable.2.is_some());
            lowering.statement(&mut statement);
            statements.push(Statement {
                code: block([statement]),
                location,
                is_declaration,
                variable,
                is_constant,
                redeclares,
            });
        }
        let Lowering { free_names, sites, .. } = lowering;
        Ok(Self { source, imports, functions, statements, free_names, sites })
    }
}

/// Rhai has refused two of one spelling, but messages ignore letter case.
fn refuse_twin_methods(functions: &[Rc<Function>]) -> Outcome<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut methods = functions.iter().filter(|function| function.class.is_some());
    methods.find(|method| !seen.insert((method.class, method.message(), method.params.len()))).map_or(Ok(()), |twin| {
        Err(Fault::new(format!("`{}` is defined twice with the same number of parameters", twin.title()))
            .note("names of classes and messages ignore letter case")
            .at(twin.location()))
    })
}

fn refuse_inner_imports(ast: &AST, source: &Rc<Source>) -> Outcome<()> {
    let mut outcome = Ok(());
    ast.walk(&mut |path| {
        if let Some(&ASTNode::Stmt(import @ Stmt::Import(_, position))) = path.last()
            && !ast.statements().iter().any(|top| std::ptr::eq(top, import))
        {
            outcome = Err(Fault::new("`import` belongs at the top level of a file, outside every block and function")
                .at(source.at(*position)));
        }
        outcome.is_ok()
    });
    outcome
}

fn syntax_fault(error: &ParseError, source: &Rc<Source>) -> Fault {
    let mut location = source.at(error.position());
    if error.position().is_none() || location.line > source.text.lines().count() {
        location.line = source.text.trim_end().lines().count().max(1);
        location.column = location.line_text().chars().count() + 1;
    }
    let culprit = location.line_text().chars().nth(location.column - 1);
    let fault = match (error.err_type(), culprit.and_then(|c| Some((c, lookalike(c)?)))) {
        (_, Some((c, (name, plain)))) => Fault::new(format!("syntax error: `{c}` (U+{:04X}) is {name}", c as u32))
            .help(format!("word processors put these in; type {plain} instead")),
        (ParseErrorType::ExprTooDeep, _) => {
            Fault::new(format!("this code is nested too deep: the limit is {MAX_SOURCE_NESTING} levels"))
        }
        (ParseErrorType::FnDuplicatedDefinition(name, _), _) => Fault::new(format!(
            "syntax error: `{}` is defined twice with the same number of parameters",
            unreserved(name)
        )),
        (ParseErrorType::BadInput(LexError::MalformedChar(_)), _) => {
            Fault::new("syntax error: single quotes hold one character").help("put text in \"double quotes\"")
        }
        (ParseErrorType::BadInput(LexError::ImproperSymbol(word, _)), _) if word == "this" => {
            Fault::new("syntax error: `this` belongs in a method")
                .help("a contract's condition is a closure, as in `|| this.balance >= 0`")
        }
        (ParseErrorType::UnknownOperator(operator) | ParseErrorType::Reserved(operator), _)
            if matches!(operator.as_str(), "++" | "--") =>
        {
            Fault::new(format!("syntax error: Rhai has no `{operator}`")).help(format!("write `{}= 1`", &operator[1..]))
        }
        (other, _) => Fault::new(format!("syntax error: {}", lower_first(&other.to_string()).replace("__'", "'"))),
    };
    fault.at(location)
}

/// What a character that only looks like Rhai is called, and what to type for it.
fn lookalike(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        '\u{201C}' | '\u{201D}' | '\u{201E}' => ("a curly quote", "a straight `\"`"),
        '\u{2018}' | '\u{2019}' => ("a curly quote", "a straight `'` or `\"`"),
        '\u{A0}' | '\u{202F}' | '\u{2007}' => ("a non-breaking space", "a plain space"),
        '\u{2013}' | '\u{2014}' | '\u{2212}' => ("a typographic dash", "`-`"),
        '\u{2026}' => ("an ellipsis", "dots"),
        '\u{200B}' | '\u{FEFF}' => ("an invisible character", "nothing"),
        _ => return None,
    })
}
