//! Playing, building and hosting in a served world.

use serde_json::json;

use crate::classroom::{GARDEN, Server, files, garden, has, lacks, line, script};
use crate::harness::Folder;

const PARROT: &str = r#"
    class("parrot", "person", #{ turns: 0 });
    fn parrot.turns() { this.turns }
    fn parrot.clock_tick() { this.turns += 1; this.say("Hello"); }
    install_object(make_parrot("Polly"), the("Gate"));
"#;

#[test]
fn each_player_hears_what_happens_where_they_are() {
    let (_folder, server) = garden();
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob Lee", "Cy"].map(|it| server.join(it));
    has(ann.hears(), "Bob Lee appears.");
    has(
        ann.types("whisper bob the key is fake"),
        "You whisper to Bob Lee",
    );
    ann.types("whisper meet me to Bob Lee");
    lacks(cy.types("east"), "whisper");
    has(ann.types("take key"), "You take the key.");
    ann.types("say Hello, <b>you</b>\u{1b}[2J");
    ann.types(&format!("say {}end", "word ".repeat(50)));
    ann.types("emote waves");
    let heard = bob.hears();
    for part in [
        "The key is fake",
        "Meet me",
        "Ann takes the key.",
        "<b>you</b> [2J",
        "word end",
        "* Ann waves.",
    ] {
        has(&heard, part);
    }
    assert_eq!(cy.hears(), "");
    has(cy.types("who"), "Gate: Ann, Bob Lee");
    has(cy.types("whisper ann hello"), "someone who is playing here");
    has(cy.types("undo"), "no undo");
    has(cy.types("help"), "whisper NAME");
    assert_eq!(server.host().value_of("overview")["time"], 0);
}

#[test]
fn a_dropped_connection_resumes_with_what_was_missed() {
    let (_folder, server) = garden();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    bob.types("say one");
    ann.value_of("versions");
    let since = ann.notices.last().unwrap()["number"].clone();
    ann.socket.close(None).unwrap();
    while ann.next().is_some() {}
    bob.types("say two");
    let missed = server
        .enter(json!({ "token": ann.token, "since": since }))
        .hears();
    assert_eq!(missed, "Bob says, \"Two.\"\n");
    has(
        server
            .enter(json!({ "token": bob.token, "since": 0 }))
            .hears(),
        "say one\n",
    );
}

#[test]
fn whoever_is_shut_in_can_go_home_whatever_a_guest_says() {
    let (_folder, server) = garden();
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    bob.sends(
        r#"
        class("trap", "thing");
        fn trap.spring() { the("Ann").move_to(the("Pit")); }
        fn trap.stay(person) { narrate("Never!"); }
        verb("trap.stay", ["home {this}", "go home {this}"]);
        fn instead_of_action(action) { "You are stuck." }
        make_place("Pit");
        install_object(make_trap("trap"), the("Gate"));"#,
    );
    bob.runs("ask trap spring");
    has(ann.types("look"), "You are stuck.");
    has(ann.types("home"), "== Gate ==");
    has(ann.types("home"), "at home already");
}

#[test]
fn someone_who_has_left_keeps_no_key_and_blocks_no_game() {
    let folder = Folder::new();
    folder.write("garden.rhai", GARDEN);
    let server = Server::start(&folder, &["garden.rhai", "--away-after", "1"]);
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    ann.sends(r#"import "things/container"; install_object(make_container("bag"), the("Gate"));"#);
    ann.types("take bag. take key. put key in bag");
    ann.types("challenge bob to omok");
    bob.types("accept");
    ann.types("east");
    ann.socket.close(None).unwrap();
    while !bob.hears().contains("has left a key here") {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    lacks(bob.types("who"), "Ann");
    has(bob.types("take key"), "You take the key.");
    let mut ann = server.rejoin(&ann);
    has(ann.hears(), "== Lawn ==");
    has(ann.types("i"), "carrying a bag.");
    has(bob.types("quit"), "You step out");
    has(bob.types("i"), "carrying nothing");
}

#[test]
fn one_players_question_win_or_loss_holds_up_nobody() {
    let folder = Folder::new();
    let verbs = r#"
        fn person.ponder() { after_line("Sure? ", this, "decide"); }
        fn person.decide(line) { if line == "yes" { this.win_game("Done.") } else { this.lose_game("Oh.") } }
        verb("person.ponder", "ponder");"#;
    folder.write("garden.rhai", format!("{GARDEN}{verbs}"));
    let server = Server::start(&folder, &["garden.rhai"]);
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    has(ann.types("ponder"), "Sure? ");
    bob.types("east. ponder");
    let lost = bob.types("no");
    has(&lost, "You have lost");
    has(&lost, "== Gate ==");
    has(server.rejoin(&ann).hears(), "Sure? ");
    has(ann.types("yes"), "You have won");
    lacks(bob.hears(), "won");
    has(ann.types("take key"), "You take the key.");
}

#[test]
fn an_author_reloads_live_and_goes_back_to_an_earlier_version() {
    let (_folder, server) = garden();
    let (mut ann, mut bob, mut host) = (server.join("Ann"), server.join("Bob"), server.host());
    ann.sends(PARROT);
    host.step();
    bob.value_of("versions");
    assert_eq!(bob.notices.last().unwrap()["guest"], "Ann");
    has(bob.hears(), "Polly says, \"Hello.\"");
    ann.sends(&PARROT.replace("Hello", "Goodbye"));
    let report = ann.fails(files("fn parrot.clock_tick( {"));
    has(&report, "--> mine.rhai:1");
    host.step();
    has(bob.hears(), "Goodbye");
    assert_eq!(ann.runs("ask polly turns"), 2);
    let versions = ann.value_of("versions");
    let loaded = |at: usize| versions[at]["has_loaded"].as_bool().unwrap();
    assert_eq!([0, 1, 2].map(loaded), [false, true, true]);
    ann.succeeds(json!({ "request": "revert", "number": 1 }));
    host.step();
    has(bob.hears(), "Hello");
    let two = json!({ "mine.rhai": PARROT.replace("\"Hello\"", "word()"), "more.rhai": "fn word() { \"Cracker\" }" });
    ann.succeeds(json!({ "request": "files", "files": two }));
    host.step();
    has(bob.hears(), "Cracker");
    assert_eq!(ann.runs("ask polly turns"), 4);
    ann.sends(PARROT);
    assert_eq!(ann.runs("ask polly turns"), 0);
    ann.value_of("withdraw");
    lacks(bob.types("look"), "Polly");
}

#[test]
fn an_error_in_a_guests_code_goes_to_its_author_and_the_host_alone() {
    let (_folder, server) = garden();
    let (mut ann, mut bob, mut host) = (server.join("Ann"), server.join("Bob"), server.host());
    ann.sends(
        r#"
        class("bell", "thing");
        fn bell.clock_tick() { print("tock"); this.secret_one(); }
        fn bell.ring(person) { narrate("Dong"); this.secret_two(); }
        verb("bell.ring", "ring {this}");
        install_object(make_bell("bell"), the("Gate"));"#,
    );
    host.step();
    let report = bob.fails(line("ring bell"));
    has(&report, "Ann's code failed");
    let bobs = report + bob.hears().as_str();
    lacks(&bobs, "secret");
    lacks(&bobs, "tock");
    let anns = ann.hears();
    for part in ["tock", "secret_one", "secret_two", "--> mine.rhai:3"] {
        has(&anns, part);
    }
    lacks(&anns, "\nDong");
    has(&anns, "`fn bell.secret_one(");
    assert_eq!(host.value_of("overview")["errors"][0]["guest"], "Ann");
    has(
        ann.fails(script("ask bell frobnicate")),
        "does not understand",
    );
}

#[test]
fn the_host_sees_who_said_what_and_can_mute_remove_and_reissue() {
    let (_folder, server) = garden();
    let (mut ann, mut bob, mut host) = (server.join("Ann"), server.join("Bob"), server.host());
    ann.sends(PARROT);
    ann.types("whisper bob psst");
    host.step();
    let said = host.value_of("said");
    assert_eq!(
        (&said[0]["guest"], &said[0]["typist"]),
        (&json!("Ann"), &json!(null))
    );
    assert_eq!(
        (&said[1]["guest"], &said[1]["typist"]),
        (&json!(null), &json!("Ann"))
    );
    has(said[1]["text"].as_str().unwrap(), "Psst");

    host.succeeds(json!({ "request": "mute", "name": "ann", "is_muted": true }));
    bob.hears();
    has(ann.types("say rude"), "muted");
    ann.runs("narrate(\"rude\")");
    host.step();
    ann.types("challenge bob to rps");
    assert_eq!(bob.hears(), "");
    assert_eq!(bob.value_of("scene")["choices"], json!([]));

    ann.types("take key");
    host.succeeds(json!({ "request": "remove", "name": "Ann" }));
    let seen = bob.types("look");
    has(&seen, "You see a key here.");
    let refusal = |request| server.connect().request(request)["refusal"].clone();
    assert_eq!(
        refusal(json!({ "request": "join", "token": ann.token })),
        "token"
    );
    assert_eq!(
        refusal(json!({ "request": "join", "code": server.code, "name": "Ann" })),
        "name"
    );

    let token = host.succeeds(json!({ "request": "reissue", "name": "Bob" }))["text"].clone();
    assert_eq!(bob.next().unwrap()["event"], "closed");
    assert_eq!(
        refusal(json!({ "request": "join", "token": bob.token })),
        "token"
    );
    has(server.enter(json!({ "token": token })).types("who"), "Bob");

    let code = host.value_of("new_code");
    assert_eq!(
        refusal(json!({ "request": "join", "code": server.code, "name": "Cy" })),
        "code"
    );
    server.enter(json!({ "code": code, "name": "Cy" }));
}

#[test]
fn the_clock_ticks_by_the_wall_until_it_is_paused() {
    let folder = Folder::new();
    folder.write("garden.rhai", GARDEN);
    let server = Server::start(&folder, &["garden.rhai", "--tick", "0.02"]);
    let mut host = server.host();
    while host.value_of("overview")["time"].as_u64() < Some(3) {}
    host.succeeds(json!({ "request": "clock", "action": "pause" }));
    let time = host.value_of("overview")["time"].as_u64().unwrap();
    drop(server);
    let server = Server::start(&folder, &["garden.rhai", "--tick", "0.02"]);
    let mut host = server.host();
    std::thread::sleep(std::time::Duration::from_millis(100));
    host.step();
    assert_eq!(host.value_of("overview")["time"], time + 1);
}

#[test]
fn a_rewind_takes_back_the_world_but_not_its_members_and_can_itself_be_taken_back() {
    let (_folder, server) = garden();
    let (mut ann, mut host) = (server.join("Ann"), server.host());
    let early = host.value_of("moments")[0]["number"].clone();
    ann.types("take key");
    ann.sends(PARROT);
    let mut bob = server.join("Bob");
    host.succeeds(json!({ "request": "rewind", "moment": early }));
    has(ann.hears(), "Send them again");
    has(ann.types("i"), "carrying nothing");
    lacks(bob.hears(), "Send them again");
    has(bob.types("look"), "You see a key and Ann here.");
    let moments = host.value_of("moments");
    let is_before = |it: &&serde_json::Value| it["label"].to_string().contains("before a rewind");
    let late = moments.as_array().unwrap().iter().find(is_before).unwrap();
    host.succeeds(json!({ "request": "rewind", "moment": late["number"] }));
    has(ann.types("i"), "carrying a key");
    ann.sends(&PARROT.replace("Hello", "Again"));
    host.step();
    has(bob.hears(), "Again");
    has(
        host.fails(json!({ "request": "rewind", "moment": 9999 })),
        "not kept",
    );
}

#[test]
fn the_downloads_open_as_a_save_and_as_a_class() {
    let (folder, server) = garden();
    let (mut ann, mut host) = (server.join("Ann"), server.host());
    ann.sends(PARROT);
    ann.fails(files("oops("));
    ann.types("take key");
    folder.write("world.json", host.download("save"));
    folder.write("class.zip", host.download("files"));
    folder
        .run(&["world.json"], "the(\"key\").owner()\n:tick\n")
        .exits(0)
        .says("Ann")
        .says("Polly says")
        .never_says("[to ");
    folder
        .run(
            &["garden.rhai", "--guests", "class.zip"],
            "guest_of(the(\"Polly\"))\n",
        )
        .exits(0)
        .says("Ann");
    let again = Server::start(&folder, &["world.json"]);
    has(again.join("Bob").hears(), "Polly");
}

#[test]
fn every_built_in_adventure_can_be_served() {
    for (world, start) in [
        ("campus", "green"),
        ("lighthouse", "=="),
        ("cloak", "Foyer"),
        ("mystery", "=="),
    ] {
        let folder = Folder::new();
        let server = Server::start(&folder, &[world]);
        let (mut ann, mut host) = (server.join("Ann"), server.host());
        has(ann.hears(), start);
        for text in [
            "look", "i", "x me", "score", "hint", "about", "actions", "wait", "north", "home",
            "quit", "look",
        ] {
            ann.types(text);
            ann.value_of("scene");
            host.step();
        }
        assert_eq!(host.value_of("overview")["errors"], json!([]), "{world}");
    }
    let folder = Folder::new();
    folder
        .run(&["serve", "empty", "--listen", "127.0.0.1:0"], "")
        .exits(2)
        .says("needs a place");
    assert!(!folder.path("empty.db").exists());
}

#[test]
fn a_terminal_joins_sends_files_and_comes_back_by_its_token() {
    let (folder, server) = garden();
    folder.write("mine/parrot.rhai", PARROT);
    let link = format!("{}#code={}", server.url, server.code);
    folder.run(&["join", &link], "").exits(2).says("--name");
    folder
        .run(
            &["join", &link, "--name", "Ann", "--send", "mine"],
            "take key\n:ask polly turns\n:versions\n",
        )
        .exits(0)
        .says("Loaded 1 script")
        .says("You take the key.\n0\n")
        .says("parrot.rhai");
    folder
        .run(&["join", &link], "i\n:undo\n")
        .exits(1)
        .says("carrying a key")
        .says("no `:undo`");
    let replies = folder
        .run(&["join", &link, "--json"], "who\n")
        .exits(0)
        .json_lines();
    assert_eq!(replies.last().unwrap()["event"], "answer");
    let wrong = format!("{}#code=wrong", server.url);
    folder
        .run(&["join", &wrong, "--name", "Eve"], "")
        .exits(1)
        .says("not the join code");
    let url = server.url.clone();
    drop(server);
    folder
        .run(&["join", &url], "")
        .exits(2)
        .says("cannot reach");
}
