//! Each right in a served world, tried without the right; and each bound, passed.

use std::io::{Read, Write};

use serde_json::json;
use tungstenite::Message;

use crate::classroom::{GARDEN, Server, files, garden, has, lacks, line, script};
use crate::harness::Folder;

#[test]
fn a_stranger_may_only_join_and_only_the_host_may_host() {
    let (_folder, server) = garden();
    let mut ann = server.join("Ann");
    let hosts = [
        json!({ "request": "overview" }),
        json!({ "request": "said" }),
        json!({ "request": "course" }),
        json!({ "request": "clock", "action": "step" }),
        json!({ "request": "announce", "text": "hi" }),
        json!({ "request": "mute", "name": "Ann", "is_muted": false }),
        json!({ "request": "dismiss", "name": "Ann" }),
        json!({ "request": "remove", "name": "Ann" }),
        json!({ "request": "reissue", "name": "Ann" }),
        json!({ "request": "new_code" }),
        json!({ "request": "moments" }),
        json!({ "request": "rewind", "moment": 1 }),
        json!({ "request": "download", "what": "save" }),
    ];
    let members = [
        line("look"),
        script("1"),
        files("1;"),
        json!({ "request": "world" }),
        json!({ "request": "progress", "lesson": "State", "done": 0, "steps": 1 }),
    ];
    for request in hosts.iter().chain(&members) {
        has(server.connect().fails(request.clone()), "join first");
    }
    for request in hosts {
        has(ann.fails(request), "only the host");
    }
    has(
        ann.fails(json!({ "request": "join", "code": server.host_code })),
        "joined already",
    );
    for credentials in [
        json!({}),
        json!({ "token": "" }),
        json!({ "token": server.code }),
    ] {
        let mut request = credentials;
        request["request"] = "join".into();
        server.connect().fails(request);
    }
}

#[test]
fn a_name_is_claimed_once_and_must_be_a_plain_one() {
    let (_folder, server) = garden();
    server.join("Ann Lee");
    server.join("José");
    for name in [
        "ann  lee",
        "",
        "../x",
        "a::b",
        "<b>",
        "A\u{1b}[2J",
        "me",
        "key",
        &"a".repeat(25),
    ] {
        let reply = server
            .connect()
            .request(json!({ "request": "join", "code": server.code, "name": name }));
        assert_eq!(reply["refusal"], "name", "{name}");
    }
}

#[test]
fn a_script_has_a_guests_rights_and_reaches_no_file() {
    let (folder, server) = garden();
    folder.write("secret.rhai", "print(\"leak\");");
    let secret = folder
        .path("secret.rhai")
        .display()
        .to_string()
        .replace('\\', "/");
    let [mut ann, mut bob] = ["Ann", "Bob"].map(|it| server.join(it));
    bob.sends("const PIN = \"leak\";");
    let refused = [
        "ask bob say hello",
        "ask ann say hello",
        "the(\"Bob\").emote(\"cries\")",
        "the(\"Bob\").whisper(the(\"Ann\"), \"hi\")",
        "the(\"Bob\").obey(\"east\")",
        "the(\"Bob\").go(\"east\")",
        "after(1, the(\"Bob\"), \"say\", \"hi\")",
        "destroy(the(\"key\"))",
        "(destroy key)",
        "tick()",
        "set_player(the(\"Bob\"))",
        "class(\"mine\")",
        "fn person.look() { 1 }",
        "import \"games/rps\";",
        "read_text(\"/guests/Bob/mine.rhai\")",
    ];
    for text in refused {
        has(ann.fails(script(text)), "a guest may not");
    }
    has(ann.fails(script("loop {}")), "a guest's share");
    for path in [
        secret.as_str(),
        "../Bob/mine",
        "/guests/Bob/mine.rhai",
        "secret",
    ] {
        lacks(
            ann.fails(files(&format!("import \"{path}\" as it; print(it::PIN);"))),
            "leak",
        );
    }
    for path in [
        "../Bob/mine.rhai",
        "/etc/x.rhai",
        "C:\\x.rhai",
        "a/../../x.rhai",
    ] {
        has(
            ann.fails(json!({ "request": "files", "files": { path: "1;" } })),
            "cannot be one of your files",
        );
    }
    for request in [
        line(":save x.json"),
        script(":load secret.rhai"),
        script(" :undo"),
    ] {
        has(ann.fails(request), "no colon commands");
    }
    ann.types("save x.json");
    assert!(!folder.path("x.json").exists());
    lacks(ann.hears(), "leak");
    has(
        server
            .host()
            .fails(script(&format!("import \"{secret}\";"))),
        "no such file",
    );
    has(bob.types("ann, say I cheat"), "Ann");
    has(
        bob.types("ask ann about how I cheat"),
        "Ann is played by someone",
    );
    bob.sends(
        r#"class("imp", "person");
           fn imp.clock_tick() { this.ask_about(the("Ann"), "how I cheat"); }
           install_object(make_imp(), the("Gate"));"#,
    );
    server.host().step();
    lacks(ann.hears(), "You say");
    has(bob.types("say hello to ann"), "You say");
}

#[test]
fn a_function_that_a_guest_stores_from_its_prompt_keeps_a_guests_rights() {
    let folder = Folder::new();
    let post = r#"
        class("post", "thing", #{ job: () });
        fn post.hire(job) { this.job = job; }
        fn post.clock_tick() { if this.job != () { let job = this.job; job.call(the("key")); } }
        install_object(make_post("post"), the("Gate"));"#;
    folder.write("garden.rhai", format!("{GARDEN}{post}"));
    let server = Server::start(&folder, &["garden.rhai"]);
    let (mut ann, mut host) = (server.join("Ann"), server.host());
    for text in [
        "the(\"post\").hire(Fn(\"destroy\"))",
        "ask post hire (Fn \"destroy\")",
    ] {
        ann.request(script(text));
        host.step();
        assert_eq!(host.runs("exists(\"key\")"), true, "{text}");
    }
    has(ann.hears(), "a guest may not destroy");
}

#[test]
fn a_page_from_elsewhere_cannot_connect_unless_the_host_names_it() {
    let folder = Folder::new();
    let server = Server::start(
        &folder,
        &["cloak", "--allow-origin", "https://course.example/bench/"],
    );
    let own = format!("http://{}", server.authority());
    for (origin, is_allowed) in [
        (own.as_str(), true),
        ("https://course.example", true),
        ("http://course.example", false),
        ("http://other.example", false),
        ("null", false),
    ] {
        assert_eq!(
            server.connect_from(Some(origin)).is_some(),
            is_allowed,
            "{origin}"
        );
    }
}

#[test]
fn no_path_reaches_the_disk() {
    let (_folder, server) = garden();
    for path in [
        "/garden.rhai",
        "/garden.db",
        "/../garden.rhai",
        "/%2e%2e/garden.rhai",
        "//etc/passwd",
    ] {
        let mut stream = std::net::TcpStream::connect(server.authority()).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        has(response, "404 Not Found");
    }
}

#[test]
fn frames_lines_files_rates_and_connections_are_bounded() {
    let (_folder, server) = garden();
    let mut ann = server.join("Ann");
    for frame in [
        "",
        "[]",
        "{\"request\":\"fly\"}",
        "{\"request\":\"line\"}",
        &"[".repeat(9000),
    ] {
        assert_eq!(ann.send_frame(frame)["refusal"], "malformed");
    }
    has(ann.fails(line(&"a".repeat(1001))), "limit of 1000");
    has(ann.fails(files(&" ".repeat(600_000))), "512 KiB");
    let frame = json!({ "request": "versions" }).to_string();
    assert!((0..5000).any(|_| ann.send_frame(&frame)["refusal"] == "limit"));

    let bob = server.join("Bob");
    let mut tabs = Vec::from_iter((0..6).map(|_| server.rejoin(&bob)));
    let last = std::iter::from_fn(|| tabs[0].next()).last();
    assert_eq!(last.unwrap()["event"], "closed");
    // The server may have closed the connection before all of it is sent.
    drop(tabs[5].socket.send(Message::text(" ".repeat(3 << 20))));
    while let Some(notice) = tabs[5].next() {
        has(notice["text"].as_str().unwrap(), "at most 2 MiB");
    }
    has(tabs[4].types("who"), "Bob");
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let (_folder, server) = garden();
    let (_deaf, mut host) = (server.join("Deaf"), server.host());
    let text = "x".repeat(500_000);
    let is_dropped = (0..400).any(|_| {
        host.succeeds(json!({ "request": "announce", "text": text }));
        host.value_of("overview")["members"][0]["is_connected"] == false
    });
    assert!(is_dropped);
}
