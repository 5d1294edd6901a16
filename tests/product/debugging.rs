//! `:steps`, `:debug`, `:why`, the object diagram, and the mistakes of logic that `check` finds.

use crate::harness::{Folder, Run, askworld};

const TILL: &str = r#"class("till", "object", #{ takings: 0, partner: () });
fn till.ring_up(prices) {
    let total = 0;
    for i in 1..prices.len() {
        total += prices[i];
    }
    this.takings += total;
}
fn till.share(people) {
    let each = this.takings;
    each / people
}
make_till("till");
"#;
const RING_UP: &str = "the(\"till\").ring_up([100, 20, 3]);\n";

fn typed(world: &str, input: &str) -> Run {
    Folder::new()
        .write("w.rhai", world)
        .run(&["w.rhai", "--seed", "1", "--max-steps", "200000"], input)
}

/// With runs of spaces as one.
fn plain(run: &Run) -> String {
    let lines = run
        .text
        .lines()
        .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

fn assert_rows(run: &Run, rows: &[&str]) {
    let text = plain(run);
    let mut rest = text.as_str();
    for row in rows {
        let found = rest.split_once(row);
        rest = found
            .unwrap_or_else(|| panic!("no {row:?} in order in:\n{text}"))
            .1;
    }
}

#[test]
fn every_kind_of_statement_has_its_steps() {
    let world = r#"fn f(n) {
    let seen = [];
    while n > 1 {
        n -= 1;
    }
    do {
        seen.push(n);
    } until true;
    let word = switch n {
        1 => "one",
        _ => "many",
    };
    try {
        throw "up";
    } catch (e) {
        word += e;
    }
    for c in "a".chars() {
        seen.push(c);
    }
    seen.map(|it| it)
}"#;
    assert_rows(
        &typed(world, "f(2);\n:steps\n"),
        &[
            "f(n = 2) w.rhai:1",
            "3 | while n > 1 { true",
            "4 | n -= 1; n = 1",
            "3 | while n > 1 { false",
            "7 | seen.push(n); seen = [1]",
            "8 | } until true; true",
            "9 | let word = switch n { word = \"one\"",
            "10 | ",
            "fails: up",
            "16 | word += e; e = \"up\", word = \"oneup\"",
            "18 | for c in \"a\".chars() { c = 'a'",
            "closure(it = 1)",
            "answers [1, 'a']",
        ],
    );
}

#[test]
fn looking_changes_nothing() {
    let play = |looks: &str| {
        let folder = Folder::new();
        let commands = [
            ":tick 3",
            "let t = make_thing(`t${roll(1, 99)}`);",
            "ask alyssa go south",
            "t.nothing()",
            ":undo",
            ":tick 2",
        ];
        let input = commands.map(|it| format!("{it}\n{looks}")).concat();
        let ending = ":undo\n:redo\n:tick 4\n:diff\n:save end.json\n";
        let run = folder.run(&["--seed", "5"], input + ending);
        let after = run.text.rsplit_once("Redone").unwrap().1.to_owned();
        (after, folder.read("end.json"))
    };
    assert_eq!(
        play(":steps all\n:why alyssa\n:debug all\n:eval 1\n"),
        play("")
    );
}

#[test]
fn a_command_is_stepped_with_the_lines_that_it_read_and_the_code_that_it_ran() {
    let input =
        "fn greet() { let name = read_line(); name }\ngreet()\nAda\nfn greet() { 0 }\n:undo\n";
    let input = format!(
        "let who = \"\";\n{}",
        input.replace("\ngreet()", "\nwho = greet();")
    );
    assert_rows(
        &typed("", &(input + ":steps\n")),
        &["`who = greet();` took", "name = \"Ada\""],
    );
}

#[test]
fn a_long_loop_is_folded_and_a_late_error_still_has_its_step() {
    let world = "fn f() {\n let n = 0;\n for i in 0..20000 {\n n += 1;\n }\n n / 0\n}";
    let run = typed(world, "f()\n:steps\n:debug\nn + 1\n");
    assert_rows(
        &run,
        &[
            "more than 10000 steps",
            "more turns",
            "fails: division by zero",
            "\n20001",
        ],
    );
    assert!(run.text.lines().count() < 60, "{}", run.text);
    assert_rows(
        &typed("fn f() { f() }", "f()\n:steps\n"),
        &["more rows", "fails: too deep"],
    );
}

#[test]
fn the_debugger_moves_both_ways_and_evaluates_without_changing_anything() {
    let moves = ":debug\ninto\n\nline 5\n\nback\nthis.takings = 7; total + i\nout\nthis.takings\nwatch nope\nwhere\nquit\n";
    assert_rows(
        &typed(TILL, &format!("{RING_UP}{moves}the(\"till\").share(1)\n")),
        &[
            "Step 1 of",
            "Step 2 of",
            "Step 3 of",
            "Step 5 of",
            "Step 7 of",
            "Step 6 of",
            "\n22\n",
            "Step 9 of",
            "\n23\n",
            "`nope` changes at no step",
            "at the prompt: the(",
            "\n23",
        ],
    );
}

#[test]
fn the_debugger_answers_each_line_in_json_and_in_a_game() {
    let run = Folder::new().write("w.rhai", TILL).run(
        &["w.rhai", "--json"],
        format!("{RING_UP}:debug 5\ni\nquit\ni\n"),
    );
    let replies = run.json_lines();
    assert_eq!(replies.len(), 5);
    assert!(
        replies[2]["output"].to_string().contains('1'),
        "{}",
        replies[2]
    );
    assert_eq!(replies[4]["ok"], false);
    let game = askworld(
        &["play", "cloak"],
        "w\ne\nundo\n:debug all\nwhere\nquit\nlook\n",
    );
    assert_rows(&game, &["Stepping through `w`", "Cloakroom"]);
}

#[test]
fn why_passes_over_a_write_that_was_rolled_back() {
    let world = r#"class("bee", "object", #{ honey: 0 });
fn bee.clock_tick() {
    this.honey += 1;
    if the("clock").time() == 3 { throw "wasp"; }
}
the("clock").add(make_bee("bee"));"#;
    assert_rows(
        &typed(
            world,
            ":why bee honey\n:tick 3\nlet other = 1;\n:why bee.honey\n:debug\n",
        ),
        &[
            "since it was made, when the world was opened",
            "w.rhai:6",
            "bee.honey is 2.",
            "on tick 2 by `:tick 3`, 2 changes ago",
            "w.rhai:3",
            "then: bee.honey = 2",
        ],
    );
}

#[test]
fn why_knows_places_reloads_and_restores() {
    let jailed = askworld(
        &["--seed", "1"],
        "ask alyssa get-undressed\n:tick 12\n:why alyssa\n",
    );
    assert_rows(
        &jailed,
        &[
            "alyssa-p-hacker is in jail.",
            "police_officer.arrest, sent to officer-krumpke",
        ],
    );
    let restored = typed(
        TILL,
        &format!("{RING_UP}:save s.json\n:restore s.json\n:why till takings\n"),
    );
    restored.says("came with the whole world");
}

#[test]
fn an_error_shows_the_innermost_of_the_users_lines() {
    typed(TILL, "let n = 0;\nthe(\"till\").share(n)\n")
        .says("where each = 0, people = 0")
        .never_says("where n");
    typed(
        "fn f(thing) { let way = 5; thing.move_to(way) }",
        "f(make_thing(\"cup\"))\n",
    )
    .says("thing = #<thing cup>, way = 5");
}

#[test]
fn the_object_diagram_has_an_arrow_for_each_reference_and_keeps_names_as_text() {
    let world = format!(
        "{TILL} make_till(\"<b>&\", #{{ partner: [the(\"till\"), make_thing(\"cup\")] }});"
    );
    let folder = Folder::new();
    folder.write("w.rhai", world);
    let dot = folder.run(&["draw", "objects", "w.rhai"], "");
    assert_eq!(dot.exits(0).text.matches(" -> ").count(), 2, "{}", dot.text);
    dot.says("\"cup : thing\", style=\"rounded,dashed\"");
    folder
        .run(&["draw", "objects", "w.rhai", "--format", "svg"], "")
        .says("&lt;b&gt;&amp;")
        .never_says("<b>");
}

#[test]
fn a_lone_object_outlives_a_save_and_a_reload() {
    let world = r#"let troll = lone_object("Old Troll", "person", #{ grunts: 0 });
        fn old_troll.grunt() { this.grunts += 1; this.grunts }
        install_object(troll, make_place("bridge"));"#;
    let folder = Folder::new();
    folder
        .write("w.rhai", world)
        .run(&["w.rhai"], "ask troll grunt\n:save s.json\n")
        .exits(0);
    folder.write(
        "w.rhai",
        world
            .replace("grunts: 0", "grunts: 0, mood: 5")
            .replace("+= 1", "+= this.mood"),
    );
    let run = folder.run(
        &["s.json"],
        "ask troll grunt\n:load w.rhai\n[the(\"Old Troll\").grunt(), objects(\"person\").len()]\n",
    );
    assert_eq!(run.exits(0).last_line(), "[7, 1]");
}

fn warnings_for(script: &str) -> Vec<String> {
    let class = r#"class("book", "object", #{ marks: [], count: 0, shelf: () }); fn book.get_move() { 1 }
        class("novel", "book"); class("stack"); fn stack.push(n) {} fn use_it(b) { b.get_move() }"#;
    let run = Folder::new()
        .write("w.rhai", format!("{class}\n{script}"))
        .run(&["check", "w.rhai", "--json"], "");
    let warnings = run.exits(0).json_lines()[0]["warnings"].clone();
    warnings
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["message"].as_str().unwrap().into())
        .collect()
}

#[test]
fn check_warns_of_work_that_comes_to_nothing() {
    let cases = [
        (
            "fn novel.getMove() { 2 }",
            "`getMove`, which is nearly `book.get_move`",
        ),
        ("fn novel.get_mvoe() { 2 }", "nearly `book.get_move`"),
        (
            "fn novel.get_move(x) { 2 }",
            "does not override `book.get_move()`",
        ),
        ("fn book.add(n) { let s = this.marks; s.push(n); }", "copy"),
        ("fn book.add() { let n = this.count; n += 1; }", "copy"),
        (
            "fn book.add() { for row in this.marks { row[0] = 1; } }",
            "copy",
        ),
        ("fn tidy(list) { list.sort(); }", "copy"),
        (
            "fn grade(n) { if n > 50 { \"pass\"; } \"fail\" }",
            "dropped",
        ),
        (
            "fn has(l) { for x in l { if x == 1 { true } } false }",
            "dropped",
        ),
        (
            "fn book.init() { this.count = 1; } fn novel.init() { this.marks = [1]; }",
            "leaves out `book.init()`",
        ),
    ];
    for (script, wanted) in cases {
        let warnings = warnings_for(script);
        assert!(
            warnings.len() == 1 && warnings[0].contains(wanted),
            "{script}: {warnings:?}"
        );
    }
}

#[test]
fn check_leaves_sound_code_alone() {
    let scripts = [
        "fn novel.get_move(x) { 2 } fn other(b) { b.get_move(1) }",
        "fn book.add(n) { let s = this.marks; s.push(n); this.marks = s; }",
        "fn book.add(n) { let s = this.shelf; s.push(n); }",
        "fn reset(other) { other.count = 0; }",
        "fn down(n) { while n > 0 { n -= 1; } }",
        "fn last(list) { list.pop() }",
        "fn grade(n) { if n > 50 { return \"pass\"; } if n > 9 { \"near\" } else { \"fail\" } }",
        "fn book.init() { this.count = 1; } fn novel.init() { super.init(); }",
        "fn book.init() { this.count = 1; } fn novel.init() { this.count = 2; }",
    ];
    for script in scripts {
        assert_eq!(warnings_for(script), [""; 0], "{script}");
    }
}

#[test]
fn a_replay_leaves_out_what_was_typed_in_the_debugger() {
    let input =
        format!("{RING_UP}:steps\n:debug\n{RING_UP}into\nquit\n:replay\nthe(\"till\").share(1)\n");
    let run = typed(TILL, &input);
    assert_eq!(run.says("Replayed 1 command.").last_line(), "23");
}

#[cfg(unix)]
#[test]
fn steps_of_code_that_has_since_been_edited_say_so() {
    let folder = Folder::new();
    folder.write("w.rhai", TILL);
    let mut terminal = crate::terminal::Terminal::open(&folder, &["w.rhai"]);
    terminal
        .types("the(\"till\").ring_up([1, 2]); 6 * 7\n")
        .sees("42");
    folder.write("w.rhai", TILL.replace("1..prices", "0..prices"));
    terminal
        .types(":steps\n")
        .sees("This ran before your edit to w.rhai.");
    terminal.leaves();
}

#[test]
fn a_step_in_a_one_line_method_has_no_stray_brace() {
    typed("fn ten() { 10 }", "ten()\n:steps\n").says("1 | 10\n");
}
