//! What is no longer needed gives its memory back, and stays out of a save.

use crate::harness::{Folder, askworld};

const SPAWNER: &str = r#"class("pond", "object", #{ fly: (), first: () });
fn pond.clock_tick() {
    if this.fly != () { destroy(this.fly); }
    this.fly = make_thing();
    if this.first == () { this.first = this.fly; }
    install_object(this.fly, the("bank"));
    after(1, this, "name");
}
fn pond.first() { this.first }
fn world_clock.announce(time) {}
fn thing.install(place) { put_inside(this, place); }
make_place("bank"); the("clock").add(make_pond("pond"));"#;

#[test]
fn names_made_from_text_are_freed_by_a_rollback() {
    let long = r#"let s = ""; s.pad(1000, "x");"#;
    let room = "{ let a = []; a.pad(300000, 0); a.len() }";
    for waste in [
        "instance_of(1, NAME)",
        "attempt(the(\"clock\"), NAME)",
        "class(NAME, #{})",
        "try { make(NAME); } catch {}",
    ] {
        let waste = waste.replace("NAME", "`${s}${i}`");
        let input = format!("{long} for i in 0..12000 {{ {waste}; }} throw \"no\";\n{room}\n");
        assert_eq!(
            askworld(&["empty", "--max-memory", "12M"], input).last_line(),
            "300000",
            "{waste}"
        );
    }
}

#[test]
fn a_world_that_makes_and_destroys_stays_flat_and_remembers_what_it_mentions() {
    let folder = Folder::new();
    let input = "tick(60000)\n:undo\nobjects().len()\n:redo\n:save s.json\n:restore s.json\nthe(\"pond\").first()\n";
    let run = folder
        .write("w.rhai", SPAWNER)
        .run(&["w.rhai", "--max-memory", "8M"], input);
    assert_eq!(
        run.exits(0).says("\n3\n").last_line(),
        "#<destroyed thing-1>"
    );
    assert!(folder.read("s.json").len() < 30_000);
}

#[test]
fn forgetting_spares_what_a_variable_holds_and_is_undone() {
    let input = "let kept = make_thing(\"kept\"); let get = { let hidden = make_thing(\"hidden\"); || hidden };
        for i in 0..5000 { make_thing(`t${i}`); }\n:save before.json
        for it in objects(\"thing\") { destroy(it); }\n[kept, get.call()]\n:save small.json\n:undo\n:save after.json
        :redo\n:restore small.json\n[kept, get.call()]\n";
    let folder = Folder::new();
    let run = folder.run(&["empty"], input);
    assert_eq!(
        run.exits(0)
            .text
            .matches("[#<destroyed kept>, #<destroyed hidden>]")
            .count(),
        2,
        "{}",
        run.text
    );
    assert_eq!(folder.read("before.json"), folder.read("after.json"));
    assert!(folder.read("small.json").len() < 30_000);
}

#[test]
fn a_line_that_reads_a_large_variable_does_not_copy_it() {
    let input = "let a = []; a.pad(500000, 7);\na[3] + a.len()\nis_shared(a)\n";
    // A copy would pass the limit.
    assert_eq!(
        askworld(&["empty", "--max-memory", "14M"], input)
            .exits(0)
            .text,
        "500007\nfalse\n"
    );
    let folder = Folder::new();
    let input = "let a = []; a.pad(2000, 7);\na[0] = 1; fn f() {}\n:undo\n:save s.json\na[0]\n";
    assert_eq!(folder.run(&["empty"], input).last_line(), "7");
    assert!(folder.read("s.json").contains("\"a\":{\"value\":[7,"));
}

#[test]
fn a_save_holds_no_path_of_its_machine_and_moves_with_its_scripts() {
    let folder = Folder::new();
    folder.write(
        "one/game/w.rhai",
        "import \"../lib/cat\"; make_cat(\"tom\", #{ act: trick() }); const LATER = || 1;",
    );
    folder.write("one/lib/cat.rhai", "class(\"cat\", #{ act: () }); private fn purr() { 1 } fn trick() { Fn(\"purr\") } fn cat.go() { this.act.call() }");
    let world = folder.path("one/game/w.rhai").display().to_string();
    folder.run(&[&world], ":save one/s.json\n").exits(0);
    let home = folder.path("").display().to_string();
    assert!(
        !folder
            .read("one/s.json")
            .contains(home.trim_end_matches('/')),
        "{}",
        folder.read("one/s.json")
    );
    std::fs::rename(folder.path("one"), folder.path("two")).unwrap();
    folder.write(
        "two/lib/cat.rhai",
        folder.read("two/lib/cat.rhai").replace("{ 1 }", "{ 2 }"),
    );
    let run = folder.run(
        &["two/s.json"],
        "the(\"tom\").go()\n:reload\nthe(\"tom\").go()\n",
    );
    assert!(
        run.exits(0).text.starts_with("1\n") && run.last_line() == "2",
        "{}",
        run.text
    );
}
