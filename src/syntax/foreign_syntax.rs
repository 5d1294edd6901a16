//! Habits from Python, Java, JavaScript and Scheme, each with the user's own line rewritten.
//! Such a line is not Rhai, and has no tokens to go by, so it is matched as text.

use regex_lite::{Captures, Regex};

use super::how_to_add_slot;
use super::statement_texts::statement_texts;
use crate::report::{Fault, Location, Origin, Source};

/// What the line looks like; what is wrong; and what to put for the part that matched.
/// In that, `CLASS` is the class that is being written, and `${name}` is a group, as `spelt` tidies
/// it.
type Habit = (&'static str, &'static str, &'static str);

const CLASSES: &str =
    "a class is declared by a call, and its methods follow it, each as `fn CLASS.name() { ... }`";
const METHODS: &str =
    "a method starts with `fn` and its class, and `this` is not among its parameters";
const FUNCTIONS: &str = "a function starts with `fn`, has no types, and has its body in braces";
const BLOCKS: &str = "a block stands in braces, with no colon";
const CASES: &str = "another case starts with `else if`";
const THROWS: &str = "`throw` takes the reason itself, and there is no `new`";
const VARIABLES: &str = "a variable is declared with `let`, and has no type";
const CHOICES: &str = "a choice between two values is an `if`";
const LOOPS: &str = "a loop goes over a range or a list, as `for name in ...`";
const CLOSURES: &str = "a closure is written `|parameters| body`";
const IMPORTS: &str = "`import` takes a file's path in quotes";
const SCHEME: &str = "a file holds Rhai; the handout's notation works only at the prompt";

const HABITS: &[Habit] = &[
    (
        r"\[(?<value>[^\[\]]+?)\s+for\s+(?<item>\w+)\s+in\s+(?<list>[\w.()]+|\[[^\]]*\])\s*\]",
        "a list is made from another with `map`",
        "${list}.map(|${item}| ${value})",
    ),
    (
        r"^(?:(?:public|abstract|final|export) )*class\s+(?<class>\w+)\s*(?:\(|extends |: *)(?<parents>[\w, ]+?)\)?(?: implements .*)?\s*[:{].*",
        CLASSES,
        "class(\"${class}\", ${parents});",
    ),
    (
        r"^(?:(?:public|abstract|final|export) )*class\s+(?<class>\w+).*",
        CLASSES,
        "class(\"${class}\");",
    ),
    (r"^(?<call>class\(.*\))\s*\{.*", CLASSES, "${call};"),
    (
        r"^\(define\s+\(make-(?<class>[\w-]+).*",
        "here a class takes the place of a maker procedure, and gives you its `make_` function",
        "class(\"${class}\", \"object\");  // and for each message: fn ${class}.message() { ... }",
    ),
    (
        r"^\(define\s+\((?<name>[\w?!-]+)\s*(?<forms>[^)]*)\).*",
        FUNCTIONS,
        "fn ${name}(${forms}) { ... }",
    ),
    (
        r"^\(define\s+(?<name>[\w-]+)\s+\((?<class>make-[\w-]+)\s*(?<forms>[^()]*)\)\).*",
        SCHEME,
        "let ${name} = ${class}(${forms});",
    ),
    (
        r"^\(?ask\s+(?<object>[\w-]+)\s+'?(?<name>[\w?!-]+)\s*(?<forms>[^()]*)\)?$",
        SCHEME,
        "the(\"${object}\").${name}(${forms});",
    ),
    (
        r"^\((?<name>[a-z][\w?!-]*)\s+(?<forms>[\w'\x22][^()]*)\)$",
        SCHEME,
        "${name}(${forms});",
    ),
    (
        r"^(?:def|fn)\s+(?<name>\w+)\s*\(\s*(?:&?(?:mut )?self|this)\b,?(?<params>[^)]*)\)[^{:]*[:{]?",
        METHODS,
        "fn CLASS.${name}(${params}) {",
    ),
    (
        r"^fn\s+(?<own>\w+)\.(?<name>\w+)\s*\(\s*this\b,?(?<params>[^)]*)\)",
        METHODS,
        "fn ${own}.${name}(${params})",
    ),
    (
        r"^(?:def|function|func|fun)\s+(?<path>[\w.]+)\s*\((?<params>[^)]*)\)[^{:]*[:{]?",
        FUNCTIONS,
        "fn ${path}(${params}) {",
    ),
    (
        r"^(?:(?:public|protected|static) +|private +(?:void|int|double|boolean|String) )+(?:[\w<>\[\]]+ +)?(?<name>\w+)\s*\((?<params>[^)]*)\)",
        METHODS,
        "fn CLASS.${name}(${params})",
    ),
    (
        r"^(?:void|int|double|boolean|String)\s+(?<name>\w+)\s*\((?<params>[^)]*)\)",
        METHODS,
        "fn CLASS.${name}(${params})",
    ),
    (
        r"^(?<name>constructor)\s*\((?<params>[^)]*)\)",
        METHODS,
        "fn CLASS.${name}(${params})",
    ),
    (
        r"^fn\s+(?<own>[\w-]+)(?:\.|::|:| )(?<name>[\w-]*[-?!][\w?!-]*)",
        "a name in Rhai has only letters, digits and `_`; at the prompt, `ask` also takes it with \
         `-` or `?`",
        "fn ${own}.${name}",
    ),
    (
        r"^fn\s+(?<own>[\w-]+-\w+)\.(?<name>\w+)",
        "a name in Rhai has only letters, digits and `_`",
        "fn ${own}.${name}",
    ),
    (
        r"^fn\s+(?<own>\w+)(?:::|:| )(?<name>\w+)\s*\(",
        "a dot stands between a class and its method",
        "fn ${own}.${name}(",
    ),
    (
        r"^fn\s+(?<path>[\w.]+)\s*\((?<params>[^)]*(?::|\w +\w)[^)]*)\)(?:\s*->\s*\w+)?",
        FUNCTIONS,
        "fn ${path}(${params})",
    ),
    (
        r"^fn\s+(?<path>[\w.]+)\s*\((?<params>[^)]*)\)\s*(?:->\s*\w+\s*\{?|:$)",
        FUNCTIONS,
        "fn ${path}(${params}) {",
    ),
    (
        r"^fn\s+(?<path>[\w.]+)\s*\{",
        "a function has brackets after its name, even with no parameters",
        "fn ${path}() {",
    ),
    (
        r"^(?<own>\w+)\.(?<name>\w+)\s*\((?<params>[\w, ]*)\)\s*\{",
        METHODS,
        "fn ${own}.${name}(${params}) {",
    ),
    (
        r"^for\s*\(\s*(?:\w+\s+)?(?<item>\w+)\s*=\s*(?<from>[^;]+);\s*\w+\s*<(?<to>=?)\s*(?<end>[^;]+);[^)]*\)",
        LOOPS,
        "for ${item} in ${from}..${to}${end}",
    ),
    (
        r"^for\s*\(\s*(?:\w+\s+)?(?<item>\w+)\s*(?: of | in |:)\s*(?<list>.+)\)\s*\{",
        LOOPS,
        "for ${item} in ${list} {",
    ),
    (
        r"^for\s+(?<item>\w+)\s+in\s+range\((?<end>[^,]+)\)\s*:$",
        BLOCKS,
        "for ${item} in 0..${end} {",
    ),
    (
        r"^(?:elif|elsif|elseif)\b\s*(?<test>.+?)\s*:$",
        CASES,
        "} else if ${test} {",
    ),
    (r"^(?:elif|elsif|elseif)\b", CASES, "else if"),
    (
        r"^@\w+(?:\(.*?\))?\s*",
        "Rhai has no annotations; a method overrides another by having its name",
        "",
    ),
    (
        r"^throw\s+new\s+(?<kind>\w+)\s*\(\s*\)",
        THROWS,
        "throw \"${kind}\"",
    ),
    (
        r"^throw\s+new\s+\w+\s*\((?<text>.+)\)",
        THROWS,
        "throw ${text}",
    ),
    (r"^else\s*:$", BLOCKS, "} else {"),
    (
        r"^(?<head>(?:if|while|for)\b.*?|try)\s*:$",
        BLOCKS,
        "${head} {",
    ),
    (
        r"^(?:from\s+(?<file>[\w.]+)\s+import\b.*|import\s+(?<file2>[A-Za-z][\w./]*)\s*;?$)",
        IMPORTS,
        "import \"${file}${file2}\";",
    ),
    (
        r"^(?:#|;+|--)\s*(?<text>[^{!\x22].*)?$",
        "a comment starts with `//`",
        "// ${text}",
    ),
    (
        r"\bnew\s+(?<class>\w+)\s*\(",
        "each class has a `make_` function, and there is no `new`",
        "make_${class}(",
    ),
    (
        r"^(?:(?:var|final|int|double|float|boolean|bool|[A-Z]\w*(?:<.*>|\[\])?)\s+)+(?<variable>\w+)\s*=",
        VARIABLES,
        "let ${variable} =",
    ),
    (
        r"^(?<zero>int|long|double|float|boolean|bool|String)\s+(?<variable>\w+)\s*;",
        VARIABLES,
        "let ${variable} = ${zero};",
    ),
    (
        r"^let\s+(?:mut\s+(?<variable>\w+)|(?<variable2>\w+)\s*:\s*\w+)\s*=",
        VARIABLES,
        "let ${variable}${variable2} =",
    ),
    (
        r"(?<before>[(,=]\s*|^)\{(?<key>\s*\x22?\w+\x22?\s*:[^:])",
        "a map starts with `#{`",
        "${before}#{${key}",
    ),
    (
        r"(?<before>#\{\s*\w+)\s*=(?<after>[^=])",
        "a map has a colon between a key and its value",
        "${before}:${after}",
    ),
    (r"\blambda\s*(?<params>[\w, ]*):", CLOSURES, "|${params}|"),
    (
        r"(?<before>[(,=]\s*)(?:\((?<params>[\w, ]*)\)|(?<item>\w+))\s*(?:=>|->)",
        CLOSURES,
        "${before}|${params}${item}|",
    ),
    (
        r"\bfunction\s*\((?<params>[\w, ]*)\)",
        CLOSURES,
        "|${params}|",
    ),
    (
        r"\bf\x22(?<template>[^\x22]*)\x22",
        "text with values in it stands in backticks",
        "`${template}`",
    ),
    (
        r"(?<before>[(,=\[ ]|^)'(?<text>[^'\x22]{2,})'",
        "text stands in double quotes, and single ones hold one character",
        "${before}\"${text}\"",
    ),
    (
        r"(?<sign>[=!]=)=",
        "two signs compare, and there is no third",
        "${sign}",
    ),
    (
        r"(?<before>^(?:[^\x22]|\x22[^\x22]*\x22)*?) and ",
        "`and` is written `&&`",
        "${before} && ",
    ),
    (
        r"(?<before>^(?:[^\x22]|\x22[^\x22]*\x22)*?) or ",
        "`or` is written `||`",
        "${before} || ",
    ),
    (
        r"(?<before>^(?:[^\x22]|\x22[^\x22]*\x22)*?)\bnot ",
        "`not` is written `!`",
        "${before}!",
    ),
    (
        r"^(?<before>(?:if|while)\s[^={]*[^=!<>{]) *=(?<after>[^=])",
        "one `=` assigns, and two compare",
        "${before}==${after}",
    ),
    (
        r"(?<before>\w\(|, )(?<test>(?:[^(),?]|\([^()]*\))+) \? (?<yes>[^:]+?) ?: ?(?<no>(?:[^(),;]|\([^()]*\))+)",
        CHOICES,
        "${before}if ${test} { ${yes} } else { ${no} }",
    ),
    (
        r"^(?<before>return |[^=]*[^=!<>]= )?(?<test>[^?]+) \? (?<yes>[^:]+?) ?: ?(?<no>[^;]+)",
        CHOICES,
        "${before}if ${test} { ${yes} } else { ${no} }",
    ),
    (
        r"(?<item>[\w.]+)(?:(?<sign>\+)\+|(?<sign2>-)-)",
        "Rhai has no `++` or `--`",
        "${item} ${sign}${sign2}= 1",
    ),
    (
        r"^raise\s+(?:\w+\((?<text>.*)\)|(?<text2>.*))",
        "an error is raised with `throw`",
        "throw ${text}${text2};",
    ),
    (
        r"^(?<path>print)\s+(?<text>[^(].*?);?$",
        "a call has its arguments in brackets",
        "${path}(${text});",
    ),
    (
        r"^(?<head>(?:if|while)\s*\([^{]*\))\s+(?<body>[^{]+;)$",
        "even one statement after a condition stands in braces",
        "${head} { ${body} }",
    ),
];

/// At the prompt, `alyssa look` lacks only its first word.
const BARE_MESSAGE: Habit = (
    r"^(?<line>[A-Za-z][\w-]*(?: +[\w'?-]+)+)$",
    "a message in words starts with `ask`",
    "ask ${line}",
);
const KEYWORDS: [&str; 12] = [
    "let", "const", "fn", "if", "for", "while", "return", "import", "class", "def", "new", "print",
];

/// `PoliceOfficer` and `police-officer` are `police_officer`.
fn snake_case(name: &str) -> String {
    let mut spelt = String::new();
    for c in name.trim_end_matches(['?', '!']).chars() {
        if c.is_uppercase() && spelt.ends_with(|last: char| last != '_') {
            spelt.push('_');
        }
        spelt.extend(if c == '-' { '_' } else { c }.to_lowercase());
    }
    spelt
}

/// A group of a match, as Rhai would have it.
fn spelt(group: &str, text: &str, class: &str) -> String {
    let listed = |items: Vec<String>| items.join(", ");
    match group {
        "name" if ["__init__", "constructor"].contains(&text) || snake_case(text) == class => {
            "init".into()
        }
        "name" if text == "__str__" => "to_string".into(),
        "class" | "own" | "name" => snake_case(text),
        "parents" => match text
            .split(',')
            .map(|it| format!("\"{}\"", snake_case(it.trim())))
            .collect::<Vec<_>>()
        {
            one if one.len() == 1 => listed(one),
            several => format!("[{}]", listed(several)),
        },
        "params" => {
            let name = |param: &str| {
                Some(
                    param
                        .split([':', '='])
                        .next()?
                        .split_whitespace()
                        .last()?
                        .to_owned(),
                )
            };
            listed(text.split(',').filter_map(name).collect())
        }
        "forms" if text.contains('"') => text.trim().into(),
        "forms" => listed(
            text.split_whitespace()
                .map(|it| {
                    it.strip_prefix('\'')
                        .map_or(snake_case(it), |it| format!("\"{it}\""))
                })
                .collect(),
        ),
        "zero" => zero_of(text).into(),
        "template" => text.replace('{', "${"),
        "file" | "file2" => text.replace('.', "/"),
        _ => text.into(),
    }
}

/// What a Java variable of this type starts as.
fn zero_of(java_type: &str) -> &'static str {
    match java_type {
        "int" | "long" => "0",
        "double" | "float" => "0.0",
        "boolean" | "bool" => "false",
        "String" => "\"\"",
        _ => "()",
    }
}

fn rewritten(line: &str, (pattern, _, replacement): &Habit, class: &str) -> Option<String> {
    let pattern = Regex::new(pattern).ok()?;
    let group = Regex::new(r"\$\{(\w+)\}").ok()?;
    let fill = |found: &Captures| {
        let text_for = |name: &Captures| {
            found
                .name(&name[1])
                .map(|it| spelt(&name[1], it.as_str(), class))
                .unwrap_or_default()
        };
        group
            .replace_all(&replacement.replace("CLASS", class), text_for)
            .into_owned()
    };
    pattern
        .is_match(line)
        .then(|| pattern.replace_all(line, fill).into())
}

/// The class that was last declared above a line, in whatever language, and the line that does so.
fn class_above(source: &Source, line: usize) -> Option<(String, &str)> {
    let declaration = Regex::new(r#"\bclass[ ("]+(\w+)"#).ok()?;
    let mut lines = (1..=line)
        .rev()
        .take(1000)
        .map(|number| source.line(number));
    lines.find_map(|text| Some((snake_case(&declaration.captures(text)?[1]), text)))
}

/// A Java field: it has a word such as `private`, or stands outside any method with no value.
fn field_in(line: &str, declaration: &str) -> Option<Fault> {
    let marked = r"^\s*(?:(?:private|public|protected|static) +)+(?:final +)?(?<type>[\w<>\[\]]+) +(?<name>\w+) *(?:= *(?<value>[^;]+))?;";
    let bare = r"^(?<type>int|long|double|float|boolean|String) +(?<name>\w+) *;";
    let found = [marked, bare]
        .into_iter()
        .find_map(|pattern| Regex::new(pattern).ok()?.captures(line))?;
    let value = found
        .name("value")
        .map(|it| it.as_str().trim())
        .filter(|it| !it.starts_with("new ") && *it != "null");
    let slot = format!(
        "{}: {}",
        &found["name"],
        value.unwrap_or(zero_of(&found["type"]))
    );
    let fault = Fault::new("syntax error: a field is a slot of its class, so this line can go");
    Some(fault.help(how_to_add_slot(declaration, &slot)))
}

/// The first habit in one statement, and the statement with all of its habits mended.
fn mended_statement(text: &str, class: &str) -> Option<(&'static Habit, String)> {
    let mut first = None;
    let mut mended = text.to_owned();
    // One statement may hold several, as `if a and not b:` does.
    for habit in HABITS {
        if let Some(better) = rewritten(&mended, habit, class) {
            first.get_or_insert(habit);
            mended = better;
        }
    }
    Some((first?, mended))
}

fn mended_line(line: &str, class: &str) -> Option<(&'static Habit, String)> {
    // A class, a comment and Scheme take the whole line, whatever is in it.
    if Regex::new(r"^(?:(?:\w+ )*class\s|class\(.*\)\s*\{|[(#;{]|--)")
        .ok()?
        .is_match(line)
    {
        return mended_statement(line, class);
    }
    let mut first = None;
    let mut mended = String::new();
    for text in statement_texts(line) {
        let statement = text.trim();
        match mended_statement(statement, class).filter(|_| statement != ";") {
            Some((habit, better)) => {
                first.get_or_insert(habit);
                mended += &text.replacen(statement, &better, 1);
            }
            None => mended += text,
        }
    }
    Some((first?, mended))
}

/// The habit in the line at `location`, if it shows one.
pub(super) fn in_line(location: &Location) -> Option<Fault> {
    let source = &location.source;
    let line = location.line_text().trim();
    if line.len() > 300 || line.starts_with("//") {
        return None;
    }
    let (class, declaration) = class_above(source, location.line).unwrap_or(("CLASS".into(), ""));
    if let Some(fault) = field_in(location.line_text(), declaration) {
        return Some(fault.at(location.clone()));
    }
    let is_typed = source.origin == Origin::Prompt && !KEYWORDS.contains(&line.split(' ').next()?);
    let bare_message = || {
        Some((
            &BARE_MESSAGE,
            rewritten(line, &BARE_MESSAGE, &class).filter(|_| is_typed)?,
        ))
    };
    let (habit, mended) = mended_line(line, &class).or_else(bare_message)?;
    let same = line
        .chars()
        .zip(mended.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let column = location
        .line_text()
        .chars()
        .take_while(|c| c.is_whitespace())
        .count()
        + same
        + 1;
    let fault = Fault::new(format!("syntax error: {}", habit.1)).help(if mended.is_empty() {
        "leave this line out".into()
    } else {
        format!("write `{mended}`")
    });
    Some(fault.at(Location {
        column,
        ..location.clone()
    }))
}

/// For the word notation, which meets Scheme that it cannot run.
pub fn habit_in(text: &str) -> Option<Fault> {
    in_line(&Source::typed(text).at(crate::report::Spot::START))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pattern_is_one() {
        for habit in super::HABITS.iter() {
            drop(regex_lite::Regex::new(habit.0).unwrap());
        }
    }
}
