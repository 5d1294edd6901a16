//! Parses a source into its imports, its functions and its top-level statements.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Expr, Stmt, Token};

use super::built_in_layout::Layout;
use super::lower::{Lowering, SourceChunk};
use super::marks::Marking;
use super::mistakes::{defined_twice, syntax_fault};
use super::tokens::{SpotCounter, compile, lex, open_comment, unreserved};
use super::{Body, Call, Excerpt, Function, MarkKind, Node};
use crate::report::{Fault, Origin, Outcome, Source, Spot};
use crate::world::Text;

/// Rhai's parser searches all the variables so far for each name, so a long file is given to it in
/// pieces.
const ITEMS_PER_PIECE: usize = 100;

pub struct Script {
    pub source: Rc<Source>,
    pub imports: Vec<Import>,
    pub functions: Vec<Rc<Function>>,
    pub statements: Vec<Statement>,
    /// The variables of all the statements. Its own code is empty.
    pub body: Rc<Body>,
    /// Each exported name, with the number of its variable.
    pub exports: Vec<(Text, u32)>,
    marked_twin: OnceCell<Option<Box<Self>>>,
}

pub struct Import {
    pub path: Text,
    pub alias: Option<Text>,
    pub spot: Spot,
}

pub struct Statement {
    pub code: Node,
    pub spot: Spot,
    /// Only in a user's file, since nothing else is ever edited.
    pub excerpt: Option<Excerpt>,
}

impl Statement {
    /// The number of the variable that it declares with `let` or `const`.
    pub fn variable(&self) -> Option<u32> {
        if let Node::Let(index, _) | Node::Const(index, _) = self.code {
            Some(index)
        } else {
            None
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.code, Node::Const(..))
    }

    /// The call that is the whole of it.
    pub fn as_call(&self) -> Option<&Call> {
        if let Node::Call(call) = &self.code {
            Some(call)
        } else {
            None
        }
    }
}

/// A `;` or a `}` at the top level, after which an item may end.
struct ItemBoundary {
    spot: Spot,
    end: usize,
    /// Where the token after it starts.
    next: usize,
}

/// Where a user's file divides into top-level items, and into chunks for Rhai's parser.
#[derive(Default)]
struct Outline {
    first: usize,
    stops: Vec<ItemBoundary>,
    pieces: Vec<(usize, Spot)>,
    end: usize,
}

impl Outline {
    fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let mut spotter = SpotCounter::new(text);
        let mut lexemes = lex(text).peekable();
        let mut items = 0;
        outline.first = lexemes.peek().map_or(0, |first| first.bytes.start);
        while let Some(lexeme) = lexemes.next() {
            outline.end = lexeme.bytes.end;
            if lexeme.depth > 0 || !matches!(lexeme.token, Token::SemiColon | Token::RightBrace) {
                continue;
            }
            let next = lexemes.peek();
            let end = lexeme.bytes.end;
            let spot = spotter.spot(lexeme.bytes.start);
            outline.stops.push(ItemBoundary {
                spot,
                end,
                next: next.map_or(end, |next| next.bytes.start),
            });
            let is_before_function =
                next.is_some_and(|next| matches!(next.token, Token::Fn | Token::Private));
            items += 1;
            if items >= ITEMS_PER_PIECE && (lexeme.token == Token::SemiColon || is_before_function)
            {
                outline.pieces.push((end, spotter.spot(end)));
                items = 0;
            }
        }
        outline
    }

    /// The bytes of one item. Rhai reports only some position inside each item, so an item ends
    /// at the last boundary before the next item's position.
    fn extent(&self, spot: Spot, next: Option<Spot>) -> Range<usize> {
        let stop_before =
            |spot| self.stops[..self.stops.partition_point(|stop| stop.spot < spot)].last();
        let start = stop_before(spot).map_or(self.first, |stop| stop.next);
        start
            ..next
                .and_then(stop_before)
                .map_or(self.end, |stop| stop.end)
                .max(start)
    }
}

/// A script as its pieces are added.
struct Draft<'a> {
    source: &'a Rc<Source>,
    lowering: Lowering,
    imports: Vec<Import>,
    functions: Vec<Function>,
    statements: Vec<Statement>,
    exports: Vec<(Text, u32)>,
}

impl Script {
    pub fn parse(source: Rc<Source>) -> Outcome<Self> {
        Self::parse_as(source, Marking::Unmarked)
    }

    /// The same script, with marks for stepping.
    pub fn marked_twin(&self) -> Option<&Self> {
        let parse = || Self::parse_as(self.source.clone(), Marking::Marked);
        let twin = self.marked_twin.get_or_init(|| parse().ok().map(Box::new));
        twin.as_deref()
    }

    fn parse_as(source: Rc<Source>, marking: Marking) -> Outcome<Self> {
        if let Some(spot) = open_comment(&source.text) {
            let fault =
                Fault::new("syntax error: this comment is never closed").help("end it with `*/`");
            return Err(fault.at(source.at(spot)));
        }
        let outline = matches!(source.origin, Origin::File(_)).then(|| Outline::of(&source.text));
        let mut draft = Draft::new(&source, marking);
        let mut from = (0, Spot::START);
        for &to in outline
            .iter()
            .flat_map(|it| &it.pieces)
            .chain([&(source.text.len(), Spot::START)])
        {
            draft.add(&source.text[from.0..to.0], from.1)?;
            from = to;
        }
        draft
            .functions
            .sort_by_key(|function| function.opening_brace);
        refuse_duplicates(&draft.functions)?;
        if let Some(outline) = outline {
            draft.cut_excerpts(&outline);
        }
        Ok(draft.finish())
    }

    /// For a script that is embedded in the program, and so is known to be sound.
    pub fn parse_lazily(source: Rc<Source>) -> Outcome<Self> {
        let layout = Layout::of(&source.text);
        let mut draft = Draft::new(&source, Marking::Unmarked);
        draft.add(&layout.statements, Spot::START)?;
        let functions = layout.functions.into_iter();
        draft.functions = functions
            .map(|span| Function::unparsed(span, &source))
            .collect();
        Ok(draft.finish())
    }

    pub fn variable_of(&self, statement: &Statement) -> Option<&Text> {
        Some(&self.body.names[statement.variable()? as usize])
    }

    /// Visits every node of its statements, and of the closures in them.
    pub fn walk_statements<'a>(&'a self, visit: &mut dyn FnMut(&'a Body, &'a Node)) {
        for statement in self.statements.iter() {
            self.body.walk_from(&statement.code, visit);
        }
    }

    /// The function whose body starts there.
    pub fn function_at(&self, spot: Spot) -> Option<&Rc<Function>> {
        let found = self
            .functions
            .binary_search_by_key(&spot, |it| it.opening_brace);
        found.ok().map(|at| &self.functions[at])
    }

    pub fn closure_at(&self, spot: Spot) -> Option<&Rc<Body>> {
        let around = self
            .functions
            .iter()
            .rfind(|function| function.opening_brace <= spot);
        self.body
            .closure_at(spot)
            .or_else(|| around?.body().closure_at(spot))
    }
}

impl<'a> Draft<'a> {
    fn new(source: &'a Rc<Source>, marking: Marking) -> Self {
        let mut blank = SourceChunk::new(source.owner, Spot::START);
        blank.marking = marking;
        Self {
            source,
            lowering: Lowering::new(&Rc::new(blank), false, Spot::START),
            imports: Vec::new(),
            functions: Vec::new(),
            statements: Vec::new(),
            exports: Vec::new(),
        }
    }

    fn finish(self) -> Script {
        Script {
            source: self.source.clone(),
            imports: self.imports,
            functions: self.functions.into_iter().map(Rc::new).collect(),
            statements: self.statements,
            body: self.lowering.finish(Node::NOTHING).into(),
            exports: self.exports,
            marked_twin: OnceCell::new(),
        }
    }

    fn add(&mut self, text: &str, start: Spot) -> Outcome<()> {
        let mut piece = SourceChunk::new(self.source.owner, start);
        piece.marking = self.lowering.marking;
        let ast = compile(text)
            .map_err(|error| syntax_fault(&error, piece.spot(error.position()), self.source))?;
        let named = piece.take_closures(&ast);
        let piece = Rc::new(piece);
        if !self.source.is_built_in() {
            refuse_inner_imports(&ast, &piece, self.source)?;
        }
        self.functions.extend(
            named
                .into_iter()
                .map(|definition| Function::new(definition, &piece, self.source)),
        );
        self.lowering.piece = piece;
        ast.statements()
            .iter()
            .try_for_each(|statement| self.add_statement(statement))
    }

    fn add_statement(&mut self, statement: &Stmt) -> Outcome<()> {
        let spot = self.lowering.spot(match statement {
            Stmt::Assignment(assignment) => assignment.1.lhs.start_position(),
            other => other.position(),
        });
        let named =
            |name: &rhai::Ident| (!name.is_empty()).then(|| Text::from(unreserved(&name.name)));
        if let Stmt::Import(import, _) = statement {
            let Expr::StringConstant(path, _) = &import.0 else {
                let fault = Fault::new(
                    "`import` needs a path in quotes, as in `import \"people/student\";`",
                );
                return Err(fault.at(self.source.at(spot)));
            };
            self.imports.push(Import {
                path: path.clone(),
                alias: named(&import.1),
                spot,
            });
            return Ok(());
        }
        let lowered = self.statements.push_mut(Statement {
            code: self
                .lowering
                .marked(MarkKind::TopLevel, spot, |it| it.statement(statement)),
            spot,
            excerpt: None,
        });
        match statement {
            Stmt::Var(it, flags, _) if flags.contains(ASTFlags::EXPORTED) => {
                self.exports.extend(named(&it.0).zip(lowered.variable()))
            }
            Stmt::Export(it, _) => {
                let index = self
                    .lowering
                    .variable(&it.0.name, self.lowering.spot(it.0.pos))
                    .index;
                self.exports
                    .extend(named(&it.1).or(named(&it.0)).zip(Some(index)));
            }
            _ => {}
        }
        Ok(())
    }

    fn cut_excerpts(&mut self, outline: &Outline) {
        let statements = self
            .statements
            .iter_mut()
            .map(|it| (it.spot, Some(&mut it.excerpt)));
        let functions = self
            .functions
            .iter_mut()
            .map(|it| (it.opening_brace, Some(&mut it.excerpt)));
        let mut items: Vec<_> = statements
            .chain(functions)
            .chain(self.imports.iter().map(|it| (it.spot, None)))
            .collect();
        items.sort_by_key(|(spot, _)| *spot);
        let mut next = None;
        for (spot, excerpt) in items.into_iter().rev() {
            let bytes = outline.extent(spot, next.replace(spot));
            if let Some(excerpt) = excerpt {
                *excerpt = Some(Excerpt {
                    source: self.source.clone(),
                    bytes,
                });
            }
        }
    }
}

/// Rhai sees one piece at a time, and does not know that messages ignore letter case.
fn refuse_duplicates(functions: &[Function]) -> Outcome<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    let Some(twin) = functions
        .iter()
        .find(|it| !seen.insert((it.class, &it.name, it.params.len())))
    else {
        return Ok(());
    };
    let fault = defined_twice(&twin.title()).at(twin.location());
    Err(if twin.class.is_some() {
        fault.note("names of classes and messages ignore letter case")
    } else {
        fault
    })
}

fn refuse_inner_imports(ast: &AST, piece: &SourceChunk, source: &Rc<Source>) -> Outcome<()> {
    let mut outcome = Ok(());
    ast.walk(&mut |path| {
        if let Some(&ASTNode::Stmt(import @ Stmt::Import(_, position))) = path.last()
            && !ast
                .statements()
                .as_ptr_range()
                .contains(&std::ptr::from_ref(import))
        {
            outcome = Err(Fault::new(
                "`import` belongs at the top level of a file, outside every block and function",
            )
            .at(source.at(piece.spot(*position))));
        }
        outcome.is_ok()
    });
    outcome
}
