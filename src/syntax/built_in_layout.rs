//! Finds the functions of a built-in script by its layout, so that each is parsed only when it is
//! first needed. One command uses few of them, and parsing them all would be most of the start.
//!
//! In such a script a function starts in the first column. It ends on the same line, or else at the
//! next line that is only `}`. A test holds every built-in script to that.

use std::ops::Range;

use crate::report::Spot;

/// What a function's first line says.
pub(super) struct Heading<'a> {
    pub class: Option<&'a str>,
    pub name: &'a str,
    pub params: Vec<&'a str>,
    pub is_private: bool,
    pub opening_brace: Spot,
}

pub(super) struct FunctionSpan<'a> {
    pub heading: Heading<'a>,
    pub bytes: Range<usize>,
    pub last_line: usize,
}

pub(super) struct Layout<'a> {
    pub functions: Vec<FunctionSpan<'a>>,
    /// The text with its functions and comments left blank, line for line.
    pub statements: String,
}

impl<'a> Heading<'a> {
    fn in_line(line: &'a str, number: usize) -> Option<Self> {
        let public = line.strip_prefix("private ").unwrap_or(line);
        let (title, rest) = public.strip_prefix("fn ")?.split_once('(')?;
        let (params, _) = rest.split_once(')')?;
        let (class, name) = match title.split_once('.') {
            Some((class, name)) => (Some(class), name),
            None => (None, title),
        };
        Some(Self {
            class,
            name,
            params: params.split_terminator(',').map(str::trim).collect(),
            is_private: public.len() < line.len(),
            opening_brace: Spot {
                line: number as u32,
                column: line.find('{')? as u32 + 1,
            },
        })
    }
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut functions = Vec::<FunctionSpan>::new();
        let mut statements = String::new();
        let mut is_in_function = false;
        let mut end = 0;
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let start = end;
            end += line.len();
            let line = line.trim_end();
            if let Some(function) = functions.last_mut().filter(|_| is_in_function) {
                function.bytes.end = end;
                function.last_line = number;
                is_in_function = line != "}";
            } else if let Some(heading) = Heading::in_line(line, number) {
                functions.push(FunctionSpan {
                    heading,
                    bytes: start..end,
                    last_line: number,
                });
                is_in_function = !line.ends_with('}');
            } else if !line.starts_with("//") {
                statements.push_str(line);
            }
            statements.push('\n');
        }
        Self {
            functions,
            statements,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::host::built_in_files;
    use crate::report::{Origin, Source};
    use crate::syntax::{Node, Script};

    /// All that a script defines and does, with where each part stands.
    fn contents(script: &Script) -> Vec<String> {
        let mut parts = Vec::new();
        let mut note = |_: &_, node: &Node| {
            parts.extend(node.as_text().map(String::from));
            parts.extend(node.call().map(|it| format!("{} {:?}", it.name, it.spot)));
        };
        script.walk_statements(&mut note);
        for function in &script.functions {
            function.body().walk(&mut note);
        }
        parts.extend(script.imports.iter().map(|it| it.path.to_string()));
        parts.extend(script.functions.iter().map(|it| {
            let spots = (it.opening_brace, it.body().spot);
            format!(
                "{} {} {spots:?} {}",
                it.is_private,
                it.signature(),
                it.text()
            )
        }));
        parts
    }

    #[test]
    fn every_built_in_script_reads_the_same_by_its_layout_as_when_parsed_whole() {
        for (path, text) in built_in_files().filter(|(path, _)| path.ends_with(".rhai")) {
            let source = Source::new(Origin::BuiltIn(path.clone()), path.clone(), text.into());
            let whole = Script::parse(source.clone()).unwrap();
            let by_layout = Script::parse_lazily(source).unwrap();
            assert_eq!(contents(&by_layout), contents(&whole), "{path}");
        }
    }
}
