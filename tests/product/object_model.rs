//! Class variables, constructors and behaviour in slots are undone, saved, reloaded, traced and
//! searched like the rest.

use crate::harness::Folder;
#[cfg(unix)]
use crate::terminal::Terminal;

const WORLD: &str = r#"class("wand", "object", #{ action: () });
class("elder_wand", "wand");
class_side("wand", #{ casts: 0 });
abstract("wand.cast");
fn wand_class.count(by) { this.casts += by; this.casts }
fn wand.init(action) { this.action = action; }
fn wand.cast() { this.action.call() }
fn elder_wand.cast() { ask_parent("wand", "cast") }
private fn boom(times) { `boom ${times}` }
make_wand("oak", Fn("boom").curry(2));
make_elder_wand("elder", get_method(the_class("wand"), "count").curry(1));
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("w.rhai", WORLD);
    folder
}

#[test]
fn they_are_undone_and_saved() {
    let folder = folder();
    folder
        .run(
            &["w.rhai"],
            "ask elder cast\nask elder cast\n:undo\n:save s.json\n",
        )
        .exits(0);
    std::fs::remove_file(folder.path("w.rhai")).unwrap();
    let run = folder.run(
        &["s.json"],
        "[the(\"elder\").cast(), the(\"oak\").cast(), objects(\"wand_class\").len()]\n",
    );
    assert_eq!(run.last_line(), r#"[2, "boom 2", 1]"#);
}

#[cfg(unix)]
#[test]
fn they_are_reloaded() {
    let folder = folder();
    let mut terminal = Terminal::open(&folder, &["w.rhai"]);
    terminal.types("the(\"elder\").cast() + 40\r").sees("41");
    folder.write(
        "w.rhai",
        WORLD
            .replace("`boom", "`bang")
            .replace("casts: 0", "casts: 0, makers: []"),
    );
    terminal
        .types("[the(\"elder\").cast(), the(\"oak\").cast()]\r")
        .sees(r#"[2, "bang 2"]"#);
    terminal.leaves();
}

#[test]
fn they_are_traced() {
    let run = folder().run(&["w.rhai"], ":trace on\nask elder cast\n");
    run.says("super -> elder.cast() [wand] => 1")
        .says("elder -> wand-class.count(1) [wand_class] => 1");
}

#[test]
fn they_are_searched() {
    let puzzle = r#"class("thrice", "puzzle");
        fn thrice.moves() { ["cast"] }
        fn thrice.perform(move) { the("elder").cast(); }
        fn thrice.is_won() { the_class("wand").casts() == 3 }
        fn wand_class.casts() { this.casts }
        make_thrice();"#;
    let run = folder()
        .write("p.rhai", puzzle)
        .run(&["explore", "w.rhai", "--load", "p.rhai"], "");
    run.exits(0).says("3 moves");
}

#[test]
fn a_drawing_can_show_members() {
    let run = folder().run(&["draw", "classes", "w.rhai", "--members"], "");
    run.exits(0)
        .says(r"{wand|- action\l|+ init(action)\l+ cast()\l");
}
