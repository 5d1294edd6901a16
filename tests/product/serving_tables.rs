//! Games between the players of a served world.

use crate::classroom::{Client, Server, garden, has, lacks, line, script};
use crate::harness::Folder;

/// Ann and Bob play, and Cy watches.
fn table(game: &str) -> (Folder, Server, [Client; 3]) {
    let (folder, server) = garden();
    let [mut ann, mut bob, mut cy] = ["Ann", "Bob", "Cy"].map(|it| server.join(it));
    ann.types(&format!("challenge Bob to {game}"));
    assert_eq!(bob.value_of("scene")["choices"][0], "accept");
    bob.succeeds(line("accept"));
    has(cy.types("look"), "Ann and Bob are playing");
    has(cy.types("watch"), "You watch Ann and Bob");
    (folder, server, [ann, bob, cy])
}

fn picture(client: &mut Client) -> String {
    client.value_of("scene")["picture"].to_string()
}

#[test]
fn omok_is_played_to_a_win_through_a_restart() {
    let (folder, server, [mut ann, mut bob, mut cy]) = table("omok");
    has(bob.types("1 1"), "not your turn");
    has(ann.types("0 0"), "off the board");
    has(
        cy.types("challenge ann to rps"),
        "Ann is in the middle of a game",
    );
    for x in 1..5 {
        ann.types(&format!("{x} 1"));
        has(bob.types("say hm"), "You say");
        bob.types(&format!("{x} 2"));
    }
    has(ann.types("east. look"), "Lawn");
    has(ann.types("5 1"), "Your game is at Gate");
    ann.types("west");
    drop(server);
    let server = Server::start(&folder, &["garden.rhai"]);
    let [mut ann, mut cy] = [&ann, &cy].map(|it| server.rejoin(it));
    ann.types("5 1");
    has(cy.hears(), "Ann beats Bob at Omok.");
    has(picture(&mut cy), "Ann beats Bob");
    lacks(cy.types("look"), "table");
    cy.types("stop watching");
    assert_eq!(picture(&mut cy), "null");
}

/// All that a guest can find and be told by asking everything it can reach.
fn snoop(spy: &mut Client) -> String {
    let questions = r#"["rack", "gcg", "last_command", "picture", "description", "spare_tiles"]"#;
    let classes = r#"["object", "inner_object"]"#;
    let found = spy.runs(&format!(
        "let all = []; for class in {classes} {{ for it in objects(class) + [player_of(the(\"Ann\"))] {{
             for question in {questions}.filter(|q| has_method(it, q)) {{ all.push(attempt(it, question).value); }}
         }} }} all"
    ));
    assert!(found.is_array());
    found.to_string()
}

#[test]
fn no_throw_leaks_before_both_are_in() {
    let (_folder, _server, [mut ann, mut bob, mut cy]) = table("rock, paper, scissors");
    bob.hears();
    let before = (picture(&mut bob), picture(&mut cy), snoop(&mut bob));
    ann.types("rock");
    assert_eq!(bob.hears(), "Ann has a throw ready.\n");
    assert_eq!(
        (picture(&mut bob), picture(&mut cy), snoop(&mut bob)),
        before
    );
    has(ann.types("paper"), "You have thrown");
    has(
        bob.types("paper"),
        "Ann throws rock, and Bob throws paper. Ann 0, Bob 1.",
    );
    bob.types("rock");
    ann.types("scissors");
    has(cy.hears(), "Bob beats Ann");
}

#[test]
fn no_rack_leaks_to_a_rival_a_watcher_or_a_guest() {
    let (_folder, server, [mut ann, mut bob, mut cy]) = table("scrabble");
    let told = ann.hears();
    let rack = &told.split("Your rack: ").nth(1).unwrap()[..7];
    let tile = rack.chars().last().unwrap();
    let before = (picture(&mut bob), picture(&mut cy));
    has(&before.0, "Your rack");
    lacks(&before.1, "Your rack");
    lacks(bob.hears() + cy.hears().as_str(), "rack");
    ann.types(&format!("lay {tile} H8"));
    has(picture(&mut ann), "lift H8");
    assert_eq!((picture(&mut bob), picture(&mut cy)), before);

    let mut host = server.host();
    let dealt = host.runs("objects(\"scrabble_turn\")[0].rack()");
    lacks(snoop(&mut bob), dealt.as_str().unwrap());
    assert_eq!(
        bob.runs("objects(\"scrabble_admin\").len() + objects(\"scrabble_turn\").len()"),
        0
    );
    for text in [
        "the(\"scrabble-turn-1\").rack()",
        "ask scrabble-turn-1 rack",
        "ask turn rack",
    ] {
        has(bob.fails(script(text)), "no object");
    }

    has(bob.types("pass"), "not your turn");
    has(ann.types("8H QQQQ"), "to spare");
    lacks(ann.types(&format!("exchange {tile}")), "rack");
    has(bob.hears(), "It is your turn. Your rack:");
    for _ in 0..2 {
        bob.types("pass");
        ann.types("pass");
    }
    bob.types("pass");
    has(cy.hears(), "Final scores:");
    assert_eq!(
        host.runs("objects(\"scrabble_admin\") + objects(\"scrabble_turn\")"),
        serde_json::json!([])
    );
}

#[test]
fn a_challenge_can_be_declined_or_lapse_and_a_game_resigned() {
    let (_folder, _server, [mut ann, mut bob, mut cy]) = table("scrabble");
    has(bob.types("resign"), "Bob resigns, so Ann wins at Scrabble.");
    ann.types("challenge cy to omok");
    has(cy.types("decline"), "You decline to play Omok with Ann.");
    ann.types("challenge cy to omok");
    ann.types("east");
    has(cy.types("accept"), "lapsed");
    has(cy.types("challenge bob to chess"), "omok, rps or scrabble");
}

#[test]
fn a_game_against_the_campus_librarian_is_private_to_its_player() {
    let folder = Folder::new();
    let server = Server::start(&folder, &["campus"]);
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    server
        .host()
        .runs("the(\"Ann\").move_to(the(\"somdergal-library\"))");
    bob.hears();
    has(ann.types("play scrabble"), "your rack");
    has(picture(&mut ann), "Your rack");
    ann.types("pass");
    assert_eq!(
        (bob.hears(), picture(&mut bob)),
        (String::new(), "null".into())
    );
}
