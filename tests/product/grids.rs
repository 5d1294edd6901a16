//! Grid worlds: the robot's mazes and the meadow.

use serde_json::json;

use crate::harness::{Folder, Run, askworld};

fn value_of(run: &Run) -> serde_json::Value {
    let last: serde_json::Value = serde_json::from_str(run.last_line()).unwrap();
    assert_eq!(last["ok"], true, "{}", run.text);
    last["value"].clone()
}

fn in_empty_world(script: &str, question: &str) -> serde_json::Value {
    let folder = Folder::new();
    folder.write("w.rhai", format!("import \"grids/meadow\"; {script}"));
    value_of(&folder.run(
        &["w.rhai", "--json", "--seed", "1"],
        format!("{question}\n"),
    ))
}

#[test]
fn edges_walls_and_creatures_block_and_a_wrapping_grid_has_no_edge() {
    let script = r#"let flat = make_grid("flat", #{ rows: [".#", ".."] });
        flat.add(make_creature("a"), 0, 0); flat.add(make_creature("b"), 0, 1);
        make_grid("ring", #{ width: 3, height: 3, wraps: true }).add(make_creature("c"), 0, 0);"#;
    let question = r#"[compass_ways().map(|way| the("a").go(way)), the("c").go("west"), the("c").cell().x(),
        the("a").cell().cells_around().len(), the("c").cell().neighbors().len()]"#;
    assert_eq!(
        in_empty_world(script, question),
        json!([[false, false, false, false], true, 2, 3, 4])
    );
}

#[test]
fn a_wall_follower_solves_every_maze_but_the_last_which_paint_solves() {
    let painter = r#"import "robot"; class("painter", "robot");
        fn painter.solve() {
            this.paint();
            for way in compass_ways() {
                if this.is_at_flag() || !this.can_go(way) || this.sees_paint(way) { continue; }
                this.go(way);
                if !this.solve() { this.go(compass_way(way, "behind")); }
            }
            this.is_at_flag()
        }
        fn results(class) {
            the("course").enter(class);
            [1, 2, 3, 4, 5].map(|maze| { the("course").open(maze); the("robo").solve() })
        }"#;
    let run = Folder::new().write("w.rhai", painter).run(
        &["w.rhai", "--json"],
        "[results(\"wall_follower\"), results(\"painter\")]\n",
    );
    assert_eq!(
        value_of(&run),
        json!([
            [true, true, true, true, false],
            [true, true, true, true, true]
        ])
    );
}

#[test]
fn a_robot_that_hits_a_wall_is_back_where_it_was() {
    let input = "loop { the(\"robo\").forward(); }\nthe(\"robo\").cell()\n";
    let run = askworld(&["robot"], input);
    run.says("robo cannot go east from 5 1");
    assert_eq!(run.last_line(), "#<grid_cell cell-1-1>");
}

#[test]
fn a_robot_that_goes_round_in_circles_soon_stops() {
    askworld(&["robot"], "loop { the(\"robo\").turn_left(); }\n").says("robo's battery is flat");
}

const FIELD: &str = r#"make_meadow("field", #{ width: 5, height: 5, growth: 0 });"#;

#[test]
fn an_animal_acts_once_a_turn_and_starves_without_food() {
    let script = format!(
        r#"{FIELD} class("glutton", "animal"); the("field").release("glutton", 1);
        fn glutton.act() {{ this.graze(); this.forward(); this.graze(); }}"#
    );
    let energy = r#"let it = objects("glutton")[0]; tick(); let first = it.energy(); tick(60); [first, exists(it)]"#;
    assert_eq!(in_empty_world(&script, energy), json!([34, false]));
}

#[test]
fn a_fight_kills_one_and_feeds_only_a_hunter() {
    let script = r#"make_meadow("field", #{ width: 2, height: 1 });
        class("lamb", "animal"); class("wolf", "animal", #{ diet: "meat" });
        the("field").release("lamb", 1); the("field").release("wolf", 1);
        fn wolf.act() { this.graze() || this.attack("east") }"#;
    let outcome = |face: u8| {
        let question = format!(
            ":dice {face}\ntick(); objects(\"animal\").map(|it| [it.class(), it.energy()])"
        );
        in_empty_world(script, &question)
    };
    assert_eq!(outcome(120), json!([["wolf", 43]]));
    assert_eq!(outcome(121), json!([["lamb", 29]]));
}

#[test]
fn the_meadow_goes_the_same_way_after_an_undo_and_after_a_restore() {
    let census = "tick(8); print(the(\"meadow\").census());";
    let input =
        format!(":tick 2\n:save s.json\n{census}\n:undo\n{census}\n:restore s.json\n{census}\n");
    let run = askworld(&["meadow", "--seed", "1"], input);
    let counts: Vec<_> = run.text.lines().filter(|it| it.starts_with("#{")).collect();
    assert_eq!(counts, [counts[0]; 3], "{}", run.text);
    assert!(!counts[0].contains("\"rabbit\": 300"));
}

#[test]
fn a_class_shares_the_meadow_and_nobody_spoils_it() {
    let species = |code: &str| {
        format!("import \"meadow\"; class(\"hare\", \"animal\"); release(\"hare\", 20); {code}")
    };
    let folder = Folder::new();
    folder
        .write(
            "class/ann.rhai",
            species("fn hare.act() { this.breed() || this.graze() || this.wander() }"),
        )
        .write(
            "class/bo.rhai",
            species("fn hare.act() { loop {} } fn hare.picture() { 1 / 0 }"),
        )
        .write("class/cy.rhai", species("release(\"hare\", 30);"));
    let input = ":tick 12\n:picture\n:dismiss bo\n:tick\nprint(the(\"meadow\").census()[\"ann::hare\"] > 20)\n";
    let run = folder.run(&["meadow", "--guests", "class", "--seed", "1"], input);
    run.says("release from 0 to 20 animals, not 30")
        .says("Population")
        .says("bo::hare")
        .never_says("division");
    assert_eq!(run.last_line(), "true", "{}", run.text);
}
