//! Pictures: reading them, drawing them, and the three games' boards.

use serde_json::{Value, json};

use crate::harness::{Folder, Run, askworld};
#[cfg(unix)]
use crate::terminal::Terminal;

const DIAL: &str = r#"class("dial", "object", #{ at: 0 });
fn dial.turn() { this.at += 1; show_frame(); }
fn dial.picture() { print("unheard"); this.at += 100; `at ${this.at - 100}` }
show_picture(make_dial("dial"));
"#;

fn typed(world: &str, flags: &[&str], input: &str) -> Run {
    Folder::new()
        .write("w.rhai", world)
        .run(&[&["w.rhai", "--seed", "1"], flags].concat(), input)
}

/// The picture in the last reply that has one.
fn last_picture(run: &Run) -> Value {
    let mut replies = run.json_lines().into_iter().rev();
    replies.find_map(|it| it.get("picture").cloned()).unwrap()
}

fn part<'a>(picture: &'a Value, kind: &str) -> &'a Value {
    let parts = picture["parts"].as_array().unwrap();
    parts.iter().find(|it| it["part"] == kind).unwrap()
}

fn square(grid: &Value, x: usize, y: usize) -> &Value {
    let index = &grid["squares"][y * grid["width"].as_u64().unwrap() as usize + x];
    &grid["cells"][index.as_u64().unwrap() as usize]
}

#[test]
fn a_picture_follows_undo_a_save_and_a_reload_and_changes_nothing() {
    let input = "ask dial turn\nask dial turn\n:picture\n:undo\n:picture\n:save s.json\n\
        ask dial turn\n:restore s.json\n:picture dial\nfn dial.picture() { `now ${this.at}` }\n:picture\n";
    let run = typed(DIAL, &[], input);
    let drawn = run.text.lines().filter(|it| it.starts_with(['a', 'n']));
    let drawn: Vec<_> = drawn.filter(|it| !it.starts_with("note")).collect();
    assert_eq!(drawn, ["at 2", "at 1", "at 1", "now 1"], "{}", run.text);
    run.never_says("unheard");
}

#[test]
fn json_has_the_picture_when_it_changes() {
    let replies = typed(DIAL, &["--json"], "1\n2\nask dial turn\n").json_lines();
    let texts = replies
        .iter()
        .map(|it| it["picture"]["parts"][0]["text"].clone());
    assert_eq!(Value::from_iter(texts), json!(["at 0", null, "at 1"]));
}

#[cfg(unix)]
#[test]
fn a_terminal_draws_each_frame_over_the_last() {
    let folder = Folder::new();
    folder.write("w.rhai", DIAL);
    let mut terminal = Terminal::open(&folder, &["w.rhai"]);
    terminal.sees("at 0");
    terminal
        .types("for i in 0..2 { the(\"dial\").turn(); }\n")
        .sees("at 1");
    terminal.sees("\x1b[1F\x1b[Jat 2");
    terminal.leaves();
}

#[test]
fn what_cannot_be_drawn_is_named() {
    for (data, cause) in [
        ("#{ grid: [[1, 2], [3]] }", "row 1 has 1 cells"),
        ("#{ grid: [] }", "from 1 to 200 cells"),
        ("#{ grid: [[#{ stone: \"blak\" }]] }", "not \"blak\""),
        ("#{ grid: [[#{ ston: \"red\" }]] }", "did you mean `stone`"),
        (
            "#{ grid: [\".\"], pieces: [#{ x: 1, y: 0 }] }",
            "from 0 to 0, not 1",
        ),
        ("#{ buton: \"Go\" }", "this one has: buton"),
        ("#{ chart: #{ a: [1, \"x\"] } }", "a list of numbers"),
        ("[the(\"clock\")]", "a part must be"),
        ("[[[[[[[[[[1]]]]]]]]]]", "nested 8 deep"),
    ] {
        askworld(&["empty"], format!("show_picture({data})\n"))
            .exits(1)
            .says("the picture cannot be drawn")
            .says(cause);
    }
}

#[test]
fn a_failing_picture_does_not_fail_the_command() {
    let world = DIAL.replace("`at ${this.at - 100}`", "1 / 0");
    let reply = &typed(&world, &["--json"], "ask dial turn\n").json_lines()[0];
    assert_eq!(reply["ok"], true);
    assert!(
        reply["tick_errors"][0]["message"]
            .to_string()
            .contains("division")
    );
}

#[test]
fn text_stays_text_in_svg_and_at_a_terminal() {
    let world = r#"let text = "<script>\x1b[2J&";
        show_picture([text, #{ grid: [[text]], column_names: [text] }, #{ button: text, line: text },
            #{ tiles: [#{ emoji: text, corner: text }] }, #{ chart: #{ "<script>": [1] }, label: text }]);"#;
    let folder = Folder::new();
    folder.write("w.rhai", world);
    let svg = folder.run(&["draw", "picture", "w.rhai"], "");
    svg.exits(0).says("&lt;script&gt;").never_says("<script");
    folder
        .run(&["w.rhai"], ":picture\n")
        .says("<script>")
        .never_says("\x1b");
}

#[test]
fn an_image_is_found_beside_its_script_and_nowhere_else() {
    let folder = Folder::new();
    folder
        .write("game/pawn.png", "png")
        .write("secret.png", "no");
    let draw = |file: &str| {
        let script = format!("show_picture(#{{ tiles: [#{{ image: {file:?} }}] }});");
        folder
            .write("game/world.rhai", script)
            .run(&["draw", "picture", "game"], "")
    };
    draw("pawn.png").exits(0).says("data:image/png;base64,cG5n");
    draw("../secret.png").exits(2).says("there is no file");
}

#[test]
fn a_guest_may_not_choose_what_is_clicked() {
    Folder::new()
        .write(
            "ann.rhai",
            "show_picture(#{ button: \"Win\", line: \"1\" });",
        )
        .run(&["empty", "--guest", "ann.rhai"], ":picture\n")
        .says("a guest may not choose the picture on view")
        .says("no picture on view");
}

#[test]
fn an_omok_square_types_its_move_and_the_winning_line_is_marked() {
    let moves = "1 12\n1 1\n2 12\n2 1\n3 12\n3 1\n4 12\n4 1\n";
    let before = last_picture(&askworld(&["run", "omok", "--json"], moves).before_the_end());
    let grid = part(&before, "grid");
    assert_eq!(square(grid, 4, 11)["line"], "5 12");
    assert_eq!(square(grid, 3, 11)["label"], "black stone");
    assert_eq!(grid["row_names"][11], "12");
    let after = last_picture(&askworld(
        &["run", "omok", "--json"],
        format!("{moves}5 12\n"),
    ));
    assert_eq!(part(&after, "heading")["text"], "Black (O) wins.");
    assert_eq!(part(&after, "grid")["pieces"].as_array().unwrap().len(), 5);
}

impl Run {
    /// Without the reply to the end of input.
    fn before_the_end(mut self) -> Self {
        self.text
            .truncate(self.text.trim_end().rfind('\n').unwrap());
        self
    }
}

fn scrabble_with(bag: &str, lines: &str) -> Run {
    let world = format!(
        r#"import "games/scrabble";
        fn play_game() {{
            let admin = make_scrabble_admin(#{{ bag: "{bag}" }});
            admin.register_player(make_scrabble_human("ann"));
            admin.register_player(make_scrabble_player("bob"));
            admin.start_game();
        }}"#
    );
    typed(&world, &[], &format!("play_game()\n{lines}:picture\n"))
}

#[test]
fn a_scrabble_draft_is_scored_before_it_is_played() {
    let bag = "CAT?EEEIIIIIIIOOOOOOO";
    scrabble_with(bag, "lay c h8\nlay t j8\n")
        .says("The rule is: the tiles are adjacent")
        .says("(Play)");
    scrabble_with(
        bag,
        "lay t j8\nlay c h9\nshift h9 h8\nlay a i8\nlay ? k8\nblank s\n",
    )
    .says("CATS would score 10.")
    .says("[Play: 8H CATs]");
    scrabble_with(bag, "lay c h8\nlay t i8\nlay a j8\nshift j8 rack\n")
        .says("Not a word: CT.\n(Play)");
    scrabble_with(bag, "lay c tray\nlay e tray\n").says("[Exchange: exchange CE]");
    scrabble_with(bag, "lay q h8\nlay z i8\nlift a1\nlay c z99\n")
        .says("You have no Z to spare.")
        .says("You have laid no tile on A1.")
        .says("Z99 is not a square");
    scrabble_with(
        bag,
        "lay c h8\nlay a i8\n:undo\n:save s.json\n:restore s.json\nlay a h9\nlay t h10\n",
    )
    .says("[Play: H8 CAT]");
}

#[test]
fn each_game_opens_in_a_lobby_and_goes_back_to_it() {
    for world in ["omok", "rps", "scrabble"] {
        askworld(&[world], ":picture\n").says("[Hard: play_against(\"hard\");]");
        askworld(&["play", world], "nobody\neasy\nquit\n:picture\n")
            .exits(0)
            .says("Choose how strong")
            .says("Play again: [easy] [medium] [hard]");
    }
}

#[test]
fn the_jail_has_buttons_only_for_a_prisoner() {
    let input =
        "play_game()\n:picture\n:eval put_inside(current_player(), the(\"jail\"))\n:picture\n";
    askworld(&["campus"], input)
        .says("no picture on view")
        .says("paper: paper]");
}

#[test]
fn a_polite_player_passes_over_a_slur() {
    let world = r#"import "scrabble";
        fn choice(class) {
            let spots = [#{ squares: [[7, 7], [8, 7], [9, 7]], fills: ["EON", slur_words()[0].to_upper()] }];
            make(class).choose(empty_board(), "ABEINOT", 50, spots).letters == "EON"
        }"#;
    let run = typed(
        world,
        &[],
        "[choice(\"greedy_player\"), choice(\"polite_player\")]\n",
    );
    assert_eq!(run.last_line(), "[false, true]");
}

#[test]
fn a_finished_board_on_the_campus_goes_with_the_next_turn() {
    let input = "play_game()\nnorth\nplay omok\nquit\n:picture\nwait\n:picture\n";
    let run = askworld(&["campus", "--seed", "1"], input);
    let (before, after) = run.text.split_once("no picture on view").unwrap();
    assert!(
        before.contains("14 15") && !after.contains("14 15"),
        "{}",
        run.text
    );
}
