//! A guest that loops, floods, multiplies, hoards or answers nonsense costs the others nothing.

use crate::guests::{ANN, class_of, on_campus};

fn pest(methods: &str) -> String {
    format!(
        "class(\"pest\", \"person\", #{{ hoard: [] }});\n{methods}\ninstall_object(make_pest(\"pest\"), the(\"green\"));"
    )
}

#[test]
fn an_object_that_keeps_failing_leaves_the_clock_with_one_note() {
    for (turn, cause) in [
        ("loop {}", "too many steps"),
        ("loop { attempt(this, \"clock_tick\"); }", "too many steps"),
        ("this.clock_tick()", "too deep"),
        (
            "let s = \"a\"; for i in 0..16 { s += s; } for i in 0..3000 { s[60000]; }",
            "too many steps",
        ),
        (
            "let s = \"a \"; for i in 0..14 { s += s; } for i in 0..100 { words_in(s); }",
            "too many steps",
        ),
        (
            "let v = vector([1]); for i in 0..20 { v = vector([v, v]); } v == v",
            "too many steps",
        ),
        ("for i in 0..1000 { all_sentences(); }", "too many steps"),
        (
            "let text = \"x\"; loop { text += text; }",
            "a guest's share",
        ),
        (
            "let text = \"\"; text.pad(900000, 'x'); this.hoard.push(text)",
            "too much is kept",
        ),
        (
            "let text = \"\"; text.pad(900000, 'x'); global::STASH.call(text)",
            "too much is kept",
        ),
        ("for i in 0..400 { make_thing(); }", "too many objects"),
        (
            "for i in 0..40 { every(50, this, \"name\"); }",
            "too many timers",
        ),
        (
            "for i in 0..15 { make_thing().install(the(\"green\")); }",
            "more than 40 objects in green",
        ),
    ] {
        let methods = format!(
            "const STASH = {{ let all = []; |it| all.push(it) }}; fn pest.clock_tick() {{ {turn} }}"
        );
        let folder = class_of(&[("ann", ANN), ("mal", &pest(&methods))]);
        let run = on_campus(&folder, ":tick 12");
        run.exits(0).says(cause).says("in the guest `mal`");
        let count = |part| run.text.matches(part).count();
        assert_eq!(
            [
                count("error:"),
                count("pest leaves the clock"),
                count("Ann's hello")
            ],
            [1, 1, 12],
            "{turn}"
        );
    }
}

#[test]
fn a_top_level_or_a_timer_that_loops_is_stopped() {
    let timer = pest("fn pest.spin() { loop {} }") + "every(1, the(\"pest\"), \"spin\");";
    on_campus(
        &class_of(&[("lou", "loop {}"), ("mal", &timer)]),
        ":tick 5\nguests()",
    )
    .says("a guest's share for this is 1000000 operations")
    .says("the timer that sends `spin` to pest is cancelled")
    .says(r#"["mal"]"#);
}

#[test]
fn a_turn_skipped_for_lack_of_share_is_no_failure() {
    let busy = pest("fn pest.clock_tick() { for i in 0..60000 {} }")
        + "for i in 0..9 { the(\"clock\").add(make_pest()); }";
    on_campus(&class_of(&[("bea", &busy)]), ":tick 5\n:guests")
        .says("miss their turns")
        .never_says("leaves the clock")
        .never_says("fault");
}

#[test]
fn a_flood_is_cut_short_and_cannot_drive_the_terminal() {
    let flood = pest(
        r#"fn pest.clock_tick() { for i in 0..200 { this.say("spam\x1b[2J"); print("a\nb\nc"); } }"#,
    );
    let run = on_campus(&class_of(&[("ann", ANN), ("mal", &flood)]), ":tick 2");
    run.says("the rest are left out")
        .says("Ann's hello")
        .never_says("\x1b");
    assert_eq!(run.text.matches("spam").count(), 20);
}

#[test]
fn a_broken_hook_stops_nobody() {
    let hooks = [
        "fn pest.notice(event) { this.hoard.push(1); throw \"no\" }",
        "fn pest.notice(event) { loop {} }",
        "fn pest.on_seen(person) { this.on_seen(person) }",
        "fn pest.why_not_pass(person, place, way) { loop {} }",
        "fn pest.why_not_pass(person, place, way) { true }",
        "fn pest.name() { throw \"nameless\" }",
        "fn pest.name() { 7 }",
        "fn pest.aliases() { [[]] }",
        "fn pest.aliases() { destroy(this); [] }",
        "fn pest.is_wanted() { true } fn pest.move_to(place) {} fn pest.get_possessions() { [the(\"thesis\")] }",
        "fn pest.is_dressed() { \"maybe\" }",
        "requires(\"pest.name\", \"never\", || false);",
        "make_thing(\"odd\", #{ aliases: 7 }).install(the(\"green\"));",
    ];
    for hook in hooks {
        let guest = pest(hook)
            + "fn pest.install(place) { put_inside(this, place) } fn pest.count() { this.hoard.len() } can_go_both_ways(the(\"green\"), \"in\", \"out\", make_place(\"den\"));";
        let input = "play_game()\n:eval ask krumpke move-to green\nx bulletin\nin\nout\nlook\nnorth\nsouth\n:eval ask pest count";
        let run = on_campus(&class_of(&[("mal", &guest)]), input);
        run.exits(0)
            .says("alyssa-p-hacker moves from green to den")
            .says("alyssa-p-hacker moves from recursa to green");
        assert_eq!(
            (run.text.matches("error:").count(), run.last_line()),
            (1, "0"),
            "{hook}:\n{}",
            run.text
        );
    }
}

#[test]
fn a_hook_may_destroy_its_own_objects() {
    let ghost = pest("fn pest.on_seen(person) { destroy(the(\"echo\")); destroy(this); }")
        + "make_pest(\"echo\").install(the(\"green\"));";
    on_campus(
        &class_of(&[("mal", &ghost)]),
        "play_game()\nlook\n:eval exists(\"pest\")",
    )
    .exits(0)
    .never_says("error")
    .says("\nfalse");
}

#[test]
fn whoever_rings_anothers_bell_pays_for_the_lines() {
    let bell = r#"class("bell"); fn bell.ring() { narrate("Dong.") } fn bell.clock_tick() { narrate("Tock.") } the("clock").add(make_bell("bell"));"#;
    let ringer = pest(r#"fn pest.clock_tick() { for i in 0..50 { the("bell").ring(); } }"#);
    on_campus(&class_of(&[("ann", bell), ("mal", &ringer)]), ":tick")
        .says("the guest `mal` may give 40 lines")
        .says("Tock.");
}

#[test]
fn one_guest_cannot_spend_anothers_share_or_its_chances() {
    let caller = pest(r#"fn pest.clock_tick() { loop { the("merlin").zap(); } }"#);
    let victim = pest(r#"fn pest.clock_tick() { this.say("still here"); the("trap").spring(); }"#);
    let trap = r#"class("trap"); fn trap.spring() { loop {} } make_trap("trap");"#;
    let folder = class_of(&[
        ("ann", ANN),
        ("mal", &caller),
        ("tom", trap),
        ("vic", &victim),
    ]);
    let run = on_campus(&folder, ":tick 6");
    assert_eq!(
        [
            run.text.matches("Ann's hello").count(),
            run.text.matches("still here").count()
        ],
        [6, 6]
    );
}
