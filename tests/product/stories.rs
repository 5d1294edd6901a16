//! What a story has beyond its world: Markdown, a player's undo, and the checks on its names.

use crate::harness::{Folder, Run};

const STORY: &str = r#"
    story("you");
    title_page("Fog", #{ markdown: true, headline: "A short walk", release: 2 });
    let moor = make_place("Moor").describe("It is *very* wet. [Go on](<north>). ![A stile](stile.png)");
    can_go(moor, "north", make_place("Tor"));
    for it in [make_person("walker"), make_thing("*star* chart")] { install_object(it, moor); }
"#;

fn play(world: &str, input: &str) -> Run {
    let folder = Folder::new();
    folder.write("world.rhai", world);
    folder.run(&["play", "world.rhai"], input)
}

#[test]
fn a_pipe_shows_markdown_plainly() {
    play(STORY, "")
        .says("Fog\nA short walk\nRelease 2")
        .says("It is very wet. Go on. [Picture: A stile]");
    play(&STORY.replace("markdown: true", "markdown: false"), "").says("It is *very* wet.");
}

#[test]
fn names_and_a_players_words_stay_text() {
    play(STORY, "say *no* [way](https://example.org)")
        .says("*star* chart")
        .says("*no* [way](https://example.org)");
}

#[test]
fn a_players_undo_passes_over_reports() {
    play(STORY, "north\nscore\nexits\nundo").says("Undone: north");
    play(STORY, "north\nwait\nundo").says("Undone: wait");
    play(STORY, "north\nscore\nundo\n:replay\nlook")
        .says("Replayed")
        .never_says("error");
}

#[test]
fn a_players_transcript_replays() {
    let folder = Folder::new();
    folder.write("world.rhai", STORY);
    folder.run(
        &["play", "world.rhai"],
        "north\nscore\nundo\nsave\nnorth\nload\nlook\ntranscript",
    );
    assert!(folder.read("askworld.transcript").contains("== Tor =="));
    folder.run(&["test", "askworld.transcript"], "").exits(0);
}

#[test]
fn check_warns_of_a_misspelt_name_in_a_method() {
    let methods = r#"
        fn person.climb() { this.move_to(the("Torr")); }
        fn person.conjure() { make_thing("Tar"); the("Tar") }
    "#;
    let folder = Folder::new();
    folder.write("world.rhai", format!("{STORY}{methods}"));
    folder
        .run(&["check", "world.rhai"], "")
        .says("there is no object called `Torr`")
        .says("did you mean `Tor`?")
        .says("1 warning");
}

#[test]
fn each_new_game_has_an_ifid_of_its_own() {
    let folder = Folder::new();
    let [first, second] = ["first", "second"].map(|name| {
        folder.run(&["new", name], "").exits(0);
        folder
            .run(&[name], "title_page_facts().ifid")
            .last_line()
            .to_owned()
    });
    assert_eq!(first.len(), 38, "{first}");
    assert_ne!(first, second);
}
