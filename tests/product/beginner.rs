//! A beginner's mistakes, each with the fix that its error must name.

use crate::harness::{Folder, askworld};

const CAT: &str = "class(\"cat\", \"person\", #{ lives: 9 });\n";

/// What follows `CAT` in a file, and a part of what `check` says.
const IN_A_FILE: &[(&str, &str)] = &[
    (
        "class Dog(Person, Thing):\n    pass",
        r#"class("dog", ["person", "thing"]);"#,
    ),
    (
        "public class GuardDog extends Person {\n}",
        r#"class("guard_dog", "person");"#,
    ),
    (
        "def purr(self, times):\n    return 1",
        "fn cat.purr(times) {",
    ),
    ("def __init__(self, name):\n    pass", "fn cat.init(name) {"),
    (
        "public int count(String what) { 1 }",
        "fn cat.count(what) { 1 }",
    ),
    ("function greet(who) { 1 }", "fn greet(who) { 1 }"),
    (
        "class(\"dog\", \"person\") {\n    fn bark() { 1 }\n}",
        r#"write `class("dog", "person");`"#,
    ),
    ("fn cat::purr() { 1 }", "fn cat.purr() { 1 }"),
    ("fn cat.is-hungry?() { 1 }", "fn cat.is_hungry() { 1 }"),
    (
        "fn cat.eat(food: Thing) -> bool { true }",
        "fn cat.eat(food) { true }",
    ),
    ("cat.purr() {\n    1\n}", "fn cat.purr() {"),
    ("fn cat.purr(self) { 1 }", "take `self` out"),
    ("fn cat.die() { lives -= 1; }", "this.lives"),
    (
        "let tom = new Cat(\"tom\");",
        r#"let tom = make_cat("tom");"#,
    ),
    ("let tom = Cat(\"tom\");", "make_cat(...)"),
    ("Cat tom = make_cat();", "let tom = make_cat();"),
    ("var n = 3;", "let n = 3;"),
    ("let tom = make_cat('tom');", r#"make_cat("tom")"#),
    ("make_cat(\"tom\", { lives: 1 });", "#{ lives: 1 }"),
    ("make_cat(\"tom\", #{ lives = 1 });", "#{ lives: 1 }"),
    (
        "for (int i = 0; i < 3; i++) { print(i); }",
        "for i in 0..3 { print(i); }",
    ),
    ("for i in range(3):\n    print(i)", "for i in 0..3 {"),
    (
        "fn cat.f() {\n    if this.lives > 1 and not false:\n        1\n}",
        "if this.lives > 1 && !false {",
    ),
    (
        "fn cat.f() {\n    if this.lives = 0 { 1 }\n}",
        "if this.lives == 0 { 1 }",
    ),
    ("fn cat.f() { this.lives++; }", "this.lives += 1;"),
    (
        "fn cat.f() {\n    return this.lives > 0 ? 1 : 2;\n}",
        "if this.lives > 0 { 1 } else { 2 }",
    ),
    ("let names = [1].map(x => x + 1);", "[1].map(|x| x + 1)"),
    ("print(f\"I have {3} lives\");", "`I have ${3} lives`"),
    ("# a cat\nlet a = 1;", "// a cat"),
    (
        "from people.student import *",
        r#"import "people/student";"#,
    ),
    ("(ask tom 'go 'north)", r#"the("tom").go("north");"#),
    ("let a = 1\n\nlet b = 2;", "write `let a = 1;`"),
    ("print(1 + (2 * 3);", "write `print(1 + (2 * 3));`"),
    (
        "fn cat.f() {\n    1\n\nfn cat.g() { 2 }",
        "add a `}` after line 3",
    ),
    ("print(\"hello);", "no closing quote"),
    (
        "make_place(\"den\"); install_object(make_cat(), \"den\");",
        r#"write the("den")"#,
    ),
];

const SUSPECT: &[(&str, &str)] = &[
    ("fn cat.clock_tik() { 1 }", "write `fn cat.clock_tick`"),
    ("can_go(make_place(\"a\"), \"nroth\", make_place(\"b\"));", "did you mean `north`?"),
    ("fn cat.instead_of_light(action) { 1 }", "did you mean `instead_of_turn_on`?"),
    ("fn cat.before_ask(action) { 1 }", "did you mean `before_ask_about`?"),
    ("fn after_tkae(action) { 1 }", "did you mean `after_take`?"),
    ("fn cat.insteadof_take(action) { 1 }", "starts with `instead_of_`"),
    ("fn cat.why_not_purr() { \"no\" }", "nothing asks `why_not_purr`"),
    ("fn cat.die() { this.lives == 0; this.say(\"oh\") }", "write one `=`"),
    ("fn cat.hi() { this.say(\"I am ${this.name()}\") }", "backticks"),
    ("let den = make_place(\"den\");\ncan_go(den, \"up\", make_place(\"den\"));", r#"write `the("den")`"#),
    (
        "let a = make_place(\"a\"); let b = make_place(\"b\"); let c = make_place(\"c\"); can_go(a, \"up\", c);
        can_go_both_ways(a, \"east\", \"west\", b); can_go_both_ways(c, \"east\", \"west\", b);",
        "replaces the exit `west` from `b`",
    ),
    ("make_place(\"den\"); make_thing(\"ball\");", "`ball` is made, but never put anywhere"),
    ("import \"things/locked_door\"; make_locked_door(\"gate\");", "`gate` is locked, and no key fits it"),
];

#[test]
fn each_mistake_in_a_file_gets_its_fix() {
    let folder = Folder::new();
    for (code, fix) in IN_A_FILE {
        folder
            .write("w.rhai", format!("{CAT}{code}\n"))
            .run(&["check", "w.rhai"], "")
            .says(fix)
            .says("w.rhai:");
    }
}

#[test]
fn a_warning_names_the_fix_and_does_not_fail_the_check() {
    let folder = Folder::new();
    for (code, fix) in SUSPECT {
        let run = folder
            .write("w.rhai", format!("{CAT}{code}\n"))
            .run(&["check", "w.rhai"], "");
        run.exits(0).says("warning: ").says(fix);
    }
}

#[test]
fn a_layout_that_is_meant_gets_no_warning() {
    let world = r#"import "things/locked_door";
        class("genie", "person", #{ gifts: [] });
        class("riddle_door", "locked_door");
        fn riddle_door.answer() { this.is_locked = false; install_object(the("prize"), this.location()) }
        let hall = make_place("hall");
        let vault = make_place("vault");
        make_thing("prize");
        install_object(make_genie("jinn", #{ gifts: [make_thing("ring")] }), hall);
        can_go_both_ways(hall, "east", "west", vault);
        hang_door(make_riddle_door("gate"), hall, "east", "west", vault);
        let vault = make_place("inner vault");
        can_go_both_ways(hall, "north", "west", vault);"#;
    assert_eq!(
        Folder::new()
            .write("w.rhai", world)
            .run(&["check", "w.rhai"], "")
            .exits(0)
            .text,
        ""
    );
}

#[test]
fn each_mistake_at_the_prompt_gets_its_fix() {
    let folder = Folder::new();
    folder.write(
        "w.rhai",
        format!("import \"campus\";\n{CAT}let pet = make_cat(\"tom\");"),
    );
    let mistakes = [
        ("alyssa look", "ask alyssa look"),
        ("alyssa.look()", r#"the("alyssa-p-hacker")"#),
        ("pet.name()", r#"let pet = the("tom");"#),
        ("the(\"tom\").lives()", "`lives` is a slot"),
        (
            "(define (make-dog name) (lambda (message) #f))",
            r#"class("dog", "object")"#,
        ),
        ("console.log(1)", "`print(text)`"),
    ];
    mistakes
        .iter()
        .for_each(|(line, fix)| _ = folder.run(&["w.rhai"], line).exits(1).says(fix));
}

#[test]
fn the_users_line_comes_before_the_librarys() {
    let run = Folder::new()
        .write("w.rhai", "make_thing().move_to(3);")
        .run(&["w.rhai"], "");
    assert!(
        run.text.find("w.rhai:1").unwrap() < run.text.find("scripts/core").unwrap(),
        "{}",
        run.text
    );
}

#[test]
fn the_homework_plays_the_sample_game_with_ones_own_classes() {
    let classes = r#"class("student", "person"); class("police_officer", "person");
        fn student.look() { print("my own look") }"#;
    let run = Folder::new()
        .write("mine.rhai", classes)
        .run(&["homework", "--load", "mine.rhai"], "(play-game)\nlook\n");
    run.exits(0).says("alyssa-p-hacker").says("my own look");
    askworld(&["homework"], "(play-game)\n")
        .exits(1)
        .says("student");
}
