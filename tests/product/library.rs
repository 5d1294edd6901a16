//! The library as a whole: its reference page, and its worlds under random play.

use std::fmt::Write;

use crate::harness::{Folder, project};

const INTRODUCTION: &str = "# Library reference

Every class, message and function in `scripts/`, from their own comments. `:help CLASS` shows the same at the prompt,
and [Adventures](adventures.md) explains how the pieces fit. To write this page again, run `UPDATE_DOCS=1 cargo test library`.
";

/// The class whose declaration starts on `line`, on one line and without the library's own slots.
fn public_declaration(text: &str, line: &str) -> String {
    let start = &text[text.find(line).unwrap()..];
    let lines = start[..=start.find(");").unwrap()].lines();
    let code: Vec<_> = lines
        .map(|it| it.split("//").next().unwrap().trim())
        .collect();
    let code = code.join(" ");
    let Some((head, slots)) = code.split_once("#{") else {
        return code;
    };
    let slots = slots
        .strip_suffix("})")
        .unwrap()
        .trim()
        .trim_end_matches(',')
        .split(", ");
    let public: Vec<_> = slots.filter(|slot| !slot.starts_with('_')).collect();
    format!("{head}#{{ {} }})", public.join(", ")).replace("#{  }", "#{}")
}

fn reference() -> String {
    let mut page = INTRODUCTION.to_owned();
    let root = project("scripts");
    let files = walkdir::WalkDir::new(&root)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    // An author never meets the parser's own classes.
    let mut files: Vec<_> = files
        .filter(|path| path.is_file() && !path.starts_with(root.join("play/parser")))
        .collect();
    // What is there only for older scripts comes last.
    files.sort_by_key(|path| path.starts_with(root.join("released")));
    for path in files {
        let text = std::fs::read_to_string(&path).unwrap();
        let introduction: Vec<_> = text
            .lines()
            .filter_map(|line| line.strip_prefix("//!"))
            .map(str::trim)
            .collect();
        assert!(
            !introduction.is_empty(),
            "{} has no `//!` comment",
            path.display()
        );
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        write!(
            page,
            "\n## {}\n\n{}\n\n",
            name.display(),
            introduction.join("\n")
        )
        .unwrap();
        let mut comment = Vec::new();
        for line in text.lines() {
            let declaration = line
                .starts_with("class(")
                .then(|| public_declaration(&text, line));
            let signature = line
                .strip_prefix("fn ")
                .filter(|rest| !rest.starts_with('_'))
                .filter(|rest| !rest.split('(').next().unwrap().contains("._"))
                .map(|rest| rest.split(" {").next().unwrap().to_owned());
            assert!(
                signature.is_none() || !comment.is_empty(),
                "{}: `{line}` has no `///` comment",
                path.display()
            );
            if let Some(code) = declaration.or(signature) {
                writeln!(
                    page,
                    "{}",
                    format!("- `{code}` {}", comment.join(" ")).trim_end()
                )
                .unwrap();
            }
            match line.strip_prefix("///") {
                Some(sentence) => comment.extend(Some(sentence.trim()).filter(|it| !it.is_empty())),
                None => comment.clear(),
            }
        }
    }
    page
}

#[test]
fn the_reference_agrees_with_the_doc_comments() {
    is_as_written("docs/library.md", &reference());
}

fn is_as_written(page: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project(page), text).unwrap();
    }
    assert!(
        std::fs::read_to_string(project(page)).unwrap() == text,
        "run `UPDATE_DOCS=1 cargo test library`"
    );
}

#[test]
fn the_page_of_sentences_agrees_with_the_library() {
    let mut page = "# Stock sentences\n\nEach can be replaced by its name, with [`reword`](stories.md#sentences). \
        `VERB_usual` answers an everyday verb.\n\n| name | template |\n|---|---|\n"
        .to_owned();
    let reply = &Folder::new()
        .run(&["empty", "--json"], "all_sentences()\n")
        .json_lines()[0];
    for (name, text) in reply["value"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(name, _)| !name.starts_with("plain_"))
    {
        writeln!(
            page,
            "| `{name}` | `{}` |",
            text.as_str().unwrap().replace('\n', "\\n")
        )
        .unwrap();
    }
    is_as_written("docs/sentences.md", &page);
}

#[test]
fn no_two_built_in_files_define_one_function() {
    let mut seen = std::collections::HashSet::new();
    for entry in walkdir::WalkDir::new(project("scripts"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file())
    {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let names: std::collections::HashSet<_> = text
            .lines()
            .filter_map(|line| Some(line.strip_prefix("fn ")?.split_once('(')?.0.to_owned()))
            .collect();
        for name in names {
            assert!(
                seen.insert(name.clone()),
                "{name} is defined again in {}",
                entry.path().display()
            );
        }
    }
}

/// Half of its commands make sense; the rest are any phrase filled with any names.
const MONKEY: &str = r#"
class("monkey", "object", #{ eaten: [] });
fn food.eat(person) { if this.why_not_eat(person) == () { the("monkey").excuse(this); destroy(this); } }
fn monkey.excuse(food) { this.eaten.push(food); }

fn monkey.command() {
    if chance(0.5) { return pick(current_player().actions()); }
    let names = names_of(current_player().reachable()) + ["all", "it", "north", "down", "1", pick(objects()).name()];
    let phrase = pick(pick([verbs(), everyday_verbs()]));
    let line = joined(phrase.words.map(|word| if type_of(word) == "string" { word } else { pick(names) }), " ");
    pick([line, line, line, `${pick(names)}, ${line}`, `${line}. again`, `oops ${pick(names)}`, pick(names)])
}

fn monkey.play(turns) {
    let things = objects("physical_object").filter(|it| it.location() != ());
    for turn in 0..turns {
        // A prompt would send the next line to the open question, and not to `obey`.
        if current_player().has_won() || current_player().has_lost() || is_waiting_for_line() { break; }
        current_player().obey(this.command());
        print("(a command)");
    }
    let seen = [];
    for place in objects("place") { seen += everything_in(place); }
    for thing in things {
        let count = seen.filter(|it| it == thing).len();
        if count != 1 && thing !in this.eaten { throw `${thing} is in ${count} places`; }
    }
}

fn everything_in(holder) { contents_of(holder).reduce(|all, it| all + [it] + everything_in(it), []) }

fn main(args) { play_game(); make_monkey("monkey").play(250); set_player(()); }
"#;

fn survives_random_play(world: &str) {
    let folder = Folder::new();
    folder.write(
        "monkey.rhai",
        format!("import \"{world}\"; import \"things/food\";{MONKEY}"),
    );
    let mut commands = 0;
    for seed in 1..=100 {
        let run = folder.run(
            &[
                "run",
                "monkey.rhai",
                "--seed",
                &seed.to_string(),
                "--max-steps",
                "2000000000",
            ],
            "",
        );
        commands += run
            .exits(0)
            .never_says("error:")
            .text
            .matches("(a command)")
            .count();
        if commands >= 2000 {
            return;
        }
    }
    panic!("only {commands} commands were played");
}

#[test]
fn the_campus_survives_random_play() {
    survives_random_play("campus");
}

#[test]
fn the_lighthouse_survives_random_play() {
    survives_random_play("lighthouse");
}

#[test]
fn the_mystery_survives_random_play() {
    survives_random_play("mystery");
}

#[test]
fn the_cloak_survives_random_play() {
    survives_random_play("cloak");
}

#[test]
fn every_everyday_phrase_has_an_answer() {
    let script = r#"
        import "lighthouse";
        fn main() {
            play_game();
            for phrase in everyday_verbs() {
                for noun in ["lantern", "woman", "me", "kitchen"] {
                    put_inside(current_player(), the("The Kitchen"));
                    let blank = |word| if word.kind == "way" { "north" } else { noun };
                    let words = phrase.words.map(|it| if is_blank(it) { blank.call(it) } else { it });
                    current_player().obey(joined(words, " "));
                }
            }
            set_player(());
        }
    "#;
    let run = Folder::new()
        .write("all.rhai", script)
        .run(&["run", "all.rhai"], "");
    run.exits(0)
        .says("might not care")
        .never_says("not understand")
        .never_says("{")
        .never_says("[");
}
