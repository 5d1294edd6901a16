//! What must hold of reload, restore and undo, over generated worlds, edits to them, and histories
//! of play.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{BufferedConsole, Session, Setup, WorldName};
use crate::eval::{Notation, to_dynamic};
use crate::host::Memory;
use crate::world::{Symbol, Value};

const OPENING: &str = r#"import "things/locked_door"; import "things/chest";
story("you");
let p0 = make_place("Hall"); let p1 = make_place("Yard"); let p2 = make_place("Loft");
let key = make_key("key"); install_object(key, p0); install_object(make_person("hero"), p0);
can_go_both_ways(p0, "east", "west", p1);
fn thing.chime(n) { narrate(only_once("Ding!") + only_once("DING!") + by_turns(["a", "b"]), the("hero")); }
"#;

/// `@A` and `@B` are places, `@W` a way, `@N` a number that no other statement has, and `@V` what
/// an edit changes.
const STATEMENTS: [&str; 14] = [
    r#"can_go(@A, "@W", @B);"#,
    r#"can_go_both_ways(@A, "@W", "out", make_place("Room @N").describe("d@V"));"#,
    r#"hang_door(make_locked_door("gate @N", #{ key: key }), @A, "@W", "south", make_place("Cave @N").describe("d@V"));"#,
    r#"@A.describe("d@V");"#,
    r#"@A.describe(@B.description() + "!");"#,
    r#"install_object(make_thing("ball @N", #{ description: "d@V" }), @A);"#,
    r#"install_object(make_thing("note @N", #{ description: @B.description() }), @A);"#,
    r#"let box@N = make_container("box @N"); install_object(box@N, @A); put_inside(make_thing("coin @N"), box@N);"#,
    r#"every(@V, key, "chime", @N);"#,
    r#"class("cat@N", "thing", #{ lives: @V }); install_object(make_cat@N("cat @N"), @A);"#,
    r#"class("dog@N", "thing", #{ age: 0 }); fn dog@N.init() { this.age = @V; } install_object(make_dog@N(), @A);"#,
    r#"class("pie@N", "thing"); fn pie@N.after_take(action) { award(@V, "pie"); destroy(this); } install_object(make_pie@N("pie"), @A);"#,
    r#"for i in 0..@V { install_object(make_thing("pebble"), @A); }"#,
    "// comment @V",
];

const PLAY: [&str; 20] = [
    "e",
    "w",
    "n",
    "s",
    "u",
    "out",
    "take key",
    "take all",
    "drop all",
    "take pie",
    "take coin",
    "drop it",
    "unlock gate",
    "open gate",
    "open box",
    "put key in box",
    "wait",
    "again",
    "go back",
    "look",
];

#[derive(Clone, Debug)]
struct Statement {
    /// With all but `@N` and `@V` filled in.
    text: String,
    number: usize,
    value: u8,
}

#[derive(Clone, Debug)]
enum Edit {
    Change(Index),
    Insert(Index, Statement),
    Delete(Index),
    Swap(Index, Index),
}

fn statement() -> impl Strategy<Value = Statement> {
    let place = || select(&["p0", "p1", "p2"][..]);
    (
        select(&STATEMENTS[..]),
        place(),
        place(),
        select(&["north", "up"][..]),
    )
        .prop_map(|(text, a, b, way)| Statement {
            text: text.replace("@A", a).replace("@B", b).replace("@W", way),
            number: 0,
            value: 1,
        })
}

fn world() -> impl Strategy<Value = Vec<Statement>> {
    let numbered = |(number, statement)| Statement {
        number,
        ..statement
    };
    prop::collection::vec(statement(), 2..9)
        .prop_map(move |all| all.into_iter().enumerate().map(numbered).collect())
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let edit = prop_oneof![
        4 => any::<Index>().prop_map(Edit::Change),
        3 => (any::<Index>(), statement()).prop_map(|(at, new)| Edit::Insert(at, new)),
        1 => any::<Index>().prop_map(Edit::Delete),
        1 => any::<(Index, Index)>().prop_map(|(a, b)| Edit::Swap(a, b)),
    ];
    prop::collection::vec(edit, 1..3)
}

fn play() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(&PLAY[..]), 0..8)
}

fn edited(world: &[Statement], edits: &[Edit]) -> Vec<Statement> {
    let mut world = world.to_vec();
    for (count, edit) in edits.iter().enumerate() {
        let length = world.len();
        match edit {
            Edit::Change(at) => world[at.index(length)].value += 1,
            Edit::Insert(at, new) => world.insert(
                at.index(length),
                Statement {
                    number: 20 + count,
                    ..new.clone()
                },
            ),
            Edit::Delete(at) => drop(world.remove(at.index(length))),
            Edit::Swap(a, b) => world.swap(a.index(length), b.index(length)),
        }
    }
    world
}

struct TestWorld {
    session: Session,
    heard: Rc<RefCell<BufferedConsole>>,
    files: Rc<Memory>,
}

impl TestWorld {
    fn new(world: &[Statement]) -> Self {
        let files = Rc::new(Memory::default());
        let heard = Rc::<RefCell<BufferedConsole>>::default();
        Self::write(&files, world);
        let setup = Setup {
            worlds: vec![WorldName("w.rhai".into())],
            ..Setup::new(files.clone(), 1)
        };
        let mut session = Session::start(setup, heard.clone()).unwrap();
        session.begin_play(None).unwrap();
        Self {
            session,
            heard,
            files,
        }
    }

    fn write(files: &Memory, world: &[Statement]) {
        let line = |it: &Statement| {
            it.text
                .replace("@N", &it.number.to_string())
                .replace("@V", &it.value.to_string())
        };
        let lines: Vec<_> = world.iter().map(line).collect();
        files.put(
            Path::new("w.rhai"),
            OPENING.to_owned() + lines.join("\n").as_str(),
        );
    }

    fn type_in(&mut self, lines: &[&str]) -> Vec<String> {
        self.heard.take();
        for line in lines {
            self.session
                .execute(line)
                .unwrap_or_else(|fault| panic!("{line}: {fault}"));
        }
        self.heard.take().lines
    }

    /// Answers the notes that say what waits.
    fn reload(&mut self, world: &[Statement]) -> Vec<String> {
        Self::write(&self.files, world);
        let said = self.type_in(&[":reload"]);
        said.into_iter()
            .map(|line| line.replace("`:restart`", "`:replay`"))
            .filter(|line| line.contains("`:replay`") || line.contains("no longer declares"))
            .collect()
    }

    /// Each place and thing, in no order and with no numbers. `is_wanted` picks its slots.
    fn picture(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let machine = &self.session.machine;
        let world = self.session.machine.world();
        let show = |value: &Value| machine.store().show(&to_dynamic(value), Notation::Rhai);
        let objects = ["place", "physical_object"]
            .into_iter()
            .flat_map(|class| world.instances(Symbol::new(class)));
        let describe = |object| {
            let mut facts: BTreeMap<_, _> = world
                .slots(object)
                .iter()
                .map(|(slot, it)| (slot.text(), show(it)))
                .collect();
            let holder = world
                .location(object)
                .unwrap()
                .map(|holder| world.name(holder));
            facts.insert("location".into(), format!("{holder:?}"));
            let timers = world.timers().filter(|(_, timer)| timer.target == object);
            let mut timers: Vec<_> = timers
                .map(|(_, timer)| (timer.period, timer.args.clone()))
                .collect();
            timers.sort();
            facts.insert("timers".into(), format!("{timers:?}"));
            facts.retain(|name, _| is_wanted(name));
            format!("{} {facts:?}", world.unnumbered_name(object))
        };
        let mut picture: Vec<_> = objects.map(describe).collect();
        picture.sort();
        picture
    }

    fn saved(&self) -> String {
        let mut bytes = Vec::new();
        self.session
            .write_save(Path::new("save.json"), &mut bytes)
            .unwrap();
        String::from_utf8(bytes).unwrap()
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn a_reload_equals_a_fresh_load_or_says_what_waits(world in world(), edits in edits()) {
        let mut game = TestWorld::new(&world);
        let new = edited(&world, &edits);
        if game.reload(&new).is_empty() {
            prop_assert_eq!(game.picture(|_| true), TestWorld::new(&new).picture(|_| true));
        }
    }

    #[test]
    fn so_does_one_after_play_for_all_that_play_cannot_change(world in world(), edits in edits(), past in play()) {
        let mut game = TestWorld::new(&world);
        let new = edited(&world, &edits);
        game.type_in(&past);
        if game.reload(&new).is_empty() {
            let lasting = |game: &TestWorld| {
                let mut picture = game.picture(|it| ["description", "ways", "neighbors", "timers", "age"].contains(&it));
                picture.retain(|it| !it.starts_with("pie"));
                picture
            };
            prop_assert_eq!(lasting(&game), lasting(&TestWorld::new(&new)));
        }
    }

    #[test]
    fn restore_then_reload_equals_reload_alone(world in world(), edits in edits(), past in play(), future in play()) {
        let mut alone = TestWorld::new(&world);
        let mut restored = TestWorld::new(&world);
        let new = edited(&world, &edits);
        alone.type_in(&past);
        restored.type_in(&past);
        restored.type_in(&[":save s.json", ":restore s.json"]);
        prop_assert_eq!(restored.reload(&new), alone.reload(&new));
        prop_assert_eq!(restored.picture(|_| true), alone.picture(|_| true));
        prop_assert_eq!(restored.type_in(&future), alone.type_in(&future));
    }

    #[test]
    fn undo_equals_never_having_done_it(
        world in world(), edits in edits(), past in play(), undone in play(), future in play(),
    ) {
        let mut never = TestWorld::new(&world);
        let mut game = TestWorld::new(&world);
        never.type_in(&past);
        game.type_in(&past);
        let steps = game.session.timeline().1;
        game.type_in(&undone);
        game.reload(&edited(&world, &edits));
        game.type_in(&undone);
        while game.session.timeline().1 > steps {
            game.session.undo();
        }
        prop_assert_eq!(game.saved(), never.saved());
        prop_assert_eq!(game.type_in(&future), never.type_in(&future));
    }
}
