//! The search's "no" against a brute force over all that can be typed.
//!
//! The brute force plays a small game whose rules only log each action. Any action in that log can
//! be typed, so a game that is won by it must never be a "no".

use std::collections::{BTreeSet, VecDeque};

use askworld::World;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde::de::IgnoredAny;

use crate::explore::explored;

const STAGE: &str = r#"story("you"); class("servant", "person");
fn servant.why_not_obey(action) { if action.verb == "smell" { "He will not." } }
let hall = make_place("Hall");
for it in [make_person("hero"), make_servant("Bob"), make_thing("ball")] { install_object(it, hall); }
"#;

/// Prints the rule that is won by just this action.
const LOGGER: &str = r#"
fn log(action) {
    let tests = action.keys().filter(|key| key != "verb").map(|key| {
        let value = action[key];
        `action.${key} == ${if is_object(value) { `the("${value.name()}")` } else { value.to_debug() }}`
    });
    print(`fn before_${action.verb}(action) { if ${joined(tests, " && ")} { the("hero").win_game("Won."); } }`);
}
fn before_action(action) { log(action) }
fn before_go_to(action) { log(action) }
fn before_score(action) { log(action) }
fn ball_holder() { holder_of(the("ball")).name() }

/// One phrase of each shape, with each blank filled in every way.
fn all_lines() {
    let shapes = table();
    for phrase in verbs() + everyday_verbs() {
        shapes[[phrase.message, phrase.words.filter(|word| type_of(word) == "map")]] = phrase.words;
    }
    let words_for = #{ way: ["up", "sideways"], topic: ["moon"], text: ["moon"] };
    let all = [];
    for words in shapes.values() {
        let lines = [""];
        for word in words {
            let fillers = if type_of(word) == "map" { words_for[word.kind] ?? ["ball", "bob", "here"] } else { [word] };
            let longer = [];
            for line in lines { longer += fillers.map(|filler| `${line} ${filler}`); }
            lines = longer;
        }
        all += lines + lines.map(|line| `bob,${line}`);
    }
    all
}"#;

/// Types every line in every state, and answers the rules that were printed.
fn brute_force() -> Vec<String> {
    let mut world = World::new(1).unwrap();
    world
        .execute::<IgnoredAny>(&format!("{STAGE}{LOGGER}"))
        .unwrap();
    let lines: Vec<String> = world.execute("all_lines()").unwrap();
    world
        .execute::<IgnoredAny>("fn thing.holder() { ball_holder() } play_game();")
        .unwrap();
    let ball = world.the("ball").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let save_of = |state: &str| folder.path().join(format!("{state}.json"));
    let (mut rules, mut states) = (BTreeSet::new(), BTreeSet::from(["Hall".to_owned()]));
    let mut waiting = VecDeque::from_iter(states.clone());
    world.save(save_of("Hall")).unwrap();
    while let Some(state) = waiting.pop_front() {
        world.load(save_of(&state)).unwrap();
        for line in &lines {
            world.execute::<IgnoredAny>(line).unwrap();
            rules.extend(
                world
                    .take_narration()
                    .into_iter()
                    .filter(|it| it.starts_with("fn ")),
            );
            let now: String = world.ask(&ball, "holder", ()).unwrap();
            if states.insert(now.clone()) {
                world.save(save_of(&now)).unwrap();
                waiting.push_back(now.clone());
            }
            if now != state {
                world.execute::<IgnoredAny>(":undo").unwrap();
            }
        }
    }
    assert_eq!(
        states.len(),
        3,
        "the ball can be in the hall, with the hero or with Bob"
    );
    rules.into_iter().collect()
}

#[test]
fn a_game_that_some_line_wins_is_never_a_no() {
    let (rules, mut dice) = (brute_force(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    for kind in [
        "action.actor == the(\"Bob\")",
        "moon",
        "action.way",
        "action.thing == the(\"Hall\")",
        "go_to",
        "fn ",
    ] {
        let of_kind: Vec<_> = rules.iter().filter(|rule| rule.contains(kind)).collect();
        assert!(!of_kind.is_empty(), "no action has {kind}");
        for rule in of_kind.sample(&mut dice, 4) {
            assert_ne!(
                explored(&format!("{STAGE}{rule}"), &[])["answer"],
                "no",
                "{rule}"
            );
        }
    }
}

#[test]
fn a_rule_that_no_line_satisfies_is_still_a_no() {
    for rule in [
        r#"fn before_smell(action) { if action.actor == the("Bob") { the("hero").win_game("Won."); } }"#,
        r#"fn after_go(action) { action.actor.win_game("Won."); }"#,
        r#"fn before_ask_about(action) { if action.thing == the("ball") { action.actor.win_game("Won."); } }"#,
    ] {
        assert_eq!(
            explored(&format!("{STAGE}{rule}"), &[])["answer"],
            "no",
            "{rule}"
        );
    }
}
