//! What a server has answered outlives a kill, a full disk and a new release.

use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::classroom::{Client, GARDEN, Server, files, garden, has, line, script};
use crate::harness::{Folder, project};

/// It makes, moves, destroys and schedules, and keeps timers and objects in its slots.
const JUGGLER: &str = r#"
    class("juggler", "person", #{ balls: [], timer: (), throws: 0, restlessness: 0.5 });
    fn juggler.toss(ball) { this.throws += random(1, 6); }
    fn juggler.clock_tick() {
        let ball = make_thing("ball");
        install_object(ball, this);
        this.balls.push(ball);
        if chance(0.5) { cancel(this.timer); }
        this.timer = after(random(1, 4), this, "toss", ball);
        if this.balls.len() > 3 { destroy(this.balls.shift()); }
        super.clock_tick()
    }
    install_object(make_juggler("jo"), the("Gate"));
"#;

fn saved(host: &mut Client) -> Value {
    serde_json::from_slice(&host.download("save")).unwrap()
}

#[test]
fn whatever_was_done_the_recovered_world_is_the_same() {
    let (folder, mut server) = garden();
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut players = ["Ann", "Bob", "Cy", "Di"].map(|it| server.join(it));
    let requests = [
        line("east"),
        line("west"),
        line("take all"),
        line("drop all"),
        line("quit"),
        line("challenge ann to rps"),
        line("accept"),
        line("rock"),
        files(JUGGLER),
        files(&JUGGLER.replace("throws: 0", "throws: 5, drops: 1")),
        files(&JUGGLER.replace("\"jo\"", "\"joan\"")),
        json!({ "request": "withdraw" }),
        script("every(2, make_thing(), \"name\")"),
        script("install_object(make_thing(\"stone\"), the(\"Lawn\")); throw 1"),
    ];
    for round in 0..6 {
        let mut host = server.host();
        for _ in 0..40 {
            let request = &requests[dice.random_range(0..requests.len())];
            players[dice.random_range(0..players.len())].send_frame(&request.to_string());
            host.step();
        }
        host.runs(&format!(
            "let count = {round}; let next = || count += 1; fn thing.round() {{ {round} }}"
        ));
        host.runs("next.call(); for i in 0..1500 { destroy(make_thing()); }");
        host.runs("for i in 0..1500 { destroy(make_thing()); }");
        let before = saved(&mut host);
        drop(server);
        server = Server::start(&folder, &["garden.rhai"]);
        let after = saved(&mut server.host());
        for key in ["world", "objects", "variables", "closures"] {
            assert_eq!(after[key], before[key], "{key} in round {round}");
        }
        players = players.each_ref().map(|it| server.rejoin(it));
    }
}

#[test]
fn recovery_runs_no_command_again_and_then_brings_in_the_hosts_edits() {
    let folder = Folder::new();
    let world = |step: u32| {
        format!(
            "{GARDEN} class(\"tally\", #{{ n: 0 }}); fn tally.add() {{ this.n += {step}; this.n }} make_tally(\"tally\");"
        )
    };
    folder.write("garden.rhai", world(1));
    let server = Server::start(&folder, &["garden.rhai"]);
    assert_eq!(server.join("Ann").runs("ask tally add"), 1);
    let code = server.code.clone();
    drop(server);
    for (text, expected) in [(world(100), 101), ("oops(".into(), 201)] {
        folder.write("garden.rhai", text);
        let server = Server::start(&folder, &["garden.rhai"]);
        assert_eq!(server.code, code);
        assert_eq!(server.host().runs("ask tally add"), expected);
    }
}

#[test]
fn a_guest_that_cannot_be_declared_again_keeps_nobody_out() {
    let (folder, server) = garden();
    let mut ann = server.join("Ann");
    let bomb = r#"
        class("bomb", "thing");
        fn bomb.fizz() { 1 }
        install_object(make_bomb("bomb"), the("Gate"));
        if exists("fuse") { loop {} }
        class("shell", "bomb");
        verb("bomb.fizz", "fizz {this}");"#;
    ann.sends(bomb);
    ann.runs("make_thing(\"fuse\")");
    drop(server);
    let server = Server::start(&folder, &["garden.rhai"]);
    let mut ann = server.rejoin(&ann);
    has(ann.types("take bomb"), "You take the bomb.");
    ann.sends(&bomb.replace("loop {}", ""));
    assert_eq!(ann.runs("ask bomb fizz"), 1);
}

#[cfg(unix)]
#[test]
fn with_a_full_disk_a_request_is_refused_and_taken_back() {
    let folder = Folder::new();
    folder.write("garden.rhai", GARDEN);
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 600; exec \"$0\" serve garden.rhai --json --listen 127.0.0.1:0"])
        .arg(env!("CARGO_BIN_EXE_askworld"))
        .current_dir(folder.path(""));
    let server = Server::spawn(&mut limited);
    let (ann, mut host) = (server.join("Ann"), server.host());
    let make = script("make_thing().describe(\"x\");");
    let answered = (0..9999)
        .take_while(|_| host.request(make.clone())["refusal"] != "disk")
        .count();
    assert!((1..9999).contains(&answered));
    let count = "objects(\"thing\").len() - 1";
    assert_eq!(host.runs(count), answered);
    assert!(host.value_of("overview")["trouble"].is_string());
    server.rejoin(&ann);
    drop(server);
    let server = Server::start(&folder, &["garden.rhai"]);
    assert_eq!(server.host().runs(count), answered);
}

#[test]
fn a_file_that_is_not_this_worlds_data_is_left_alone() {
    let (folder, server) = garden();
    let serve = |world, data| {
        folder.run(
            &["serve", world, "--listen", "127.0.0.1:0", "--data", data],
            "",
        )
    };
    serve("garden.rhai", "garden.db")
        .exits(2)
        .says("another server is using it");
    drop(server);
    serve("cloak", "garden.db")
        .exits(2)
        .says("holds the world `garden`");
    serve("cloak", "garden.rhai")
        .exits(2)
        .says("not a server's data file");
    assert_eq!(folder.read("garden.rhai"), GARDEN);
    serve("cloak", "nowhere/x.db").exits(2).says("cannot use");
}

/// Made by the first release that served, with a game in progress and patches after its snapshot.
#[test]
fn a_data_file_of_format_1_opens() {
    let folder = Folder::new();
    folder.write(
        "campus.db",
        std::fs::read(project("tests/fixtures/served-format-1.db")).unwrap(),
    );
    let server = Server::start(&folder, &["campus"]);
    let mut host = server.host();
    let mut returning = |name: &str| {
        let token = host.succeeds(json!({ "request": "reissue", "name": name }))["text"].clone();
        server.enter(json!({ "token": token }))
    };
    let (mut ann, mut bob) = (returning("Ann"), returning("Bob"));
    assert_eq!(ann.runs("ask merlin spells"), 3);
    assert_eq!(ann.value_of("versions")[0]["number"], 2);
    has(bob.types("9 9"), "Bob plays 9 9.");
    has(ann.types("8 8"), "Try again");
    host.step();
    has(bob.hears(), "Abracadabra");
    let first = host.value_of("moments").as_array().unwrap().last().unwrap()["number"].clone();
    host.succeeds(json!({ "request": "rewind", "moment": first }));
    assert_eq!(host.runs("exists(\"merlin\")"), false);
}
