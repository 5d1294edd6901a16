//! `askworld lsp`, as an editor drives it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::harness::Folder;

struct Editor {
    folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    fn open(text: &str) -> Self {
        let folder = Folder::new();
        let mut command = folder.command(&["lsp"]);
        let mut server = command
            .env_remove("XDG_CACHE_HOME")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut editor = Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            folder,
            server,
        };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        let document =
            json!({ "uri": editor.uri(), "languageId": "rhai", "version": 1, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn uri(&self) -> String {
        let path = self.folder.path("my%20cat.rhai").display().to_string();
        format!(
            "file:///{}",
            path.replace('\\', "/").trim_start_matches('/')
        )
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn next(&mut self, field: &str) -> Value {
        let messages =
            std::iter::repeat_with(|| json!(Message::read(&mut self.replies).unwrap().unwrap()));
        messages
            .into_iter()
            .find_map(|message| message.get(field).cloned())
            .unwrap()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        self.next("result")
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let params = json!({ "textDocument": { "uri": self.uri() }, "position": { "line": line, "character": character } });
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

const CAT: &str = "class(\"cat\", \"person\", #{ lives: 9 });\n/// Purrs.\nfn cat.purr() { super.say(\"prr\") }\n";

#[test]
fn columns_are_counted_in_utf_16() {
    let mut editor = Editor::open(&format!(
        "{CAT}fn cat.f() {{ print(\"🐈é\"); this.lifes }}\n"
    ));
    let found = &editor.next("params")["diagnostics"][0];
    assert_eq!(
        found["range"],
        json!({ "start": { "line": 3, "character": 32 }, "end": { "line": 3, "character": 37 } })
    );
    assert!(
        found["message"]
            .as_str()
            .unwrap()
            .contains("did you mean `lives`?")
    );
}

#[test]
fn a_half_typed_file_is_still_helped() {
    let mut editor = Editor::open(&format!("{CAT}fn cat.f() {{\n    this.\n"));
    let offers = editor.at("completion", 4, 9).to_string();
    assert!(
        ["purr", "lives", "go"]
            .iter()
            .all(|name| offers.contains(&format!("\"label\":\"{name}\""))),
        "{offers}"
    );
    let outline = editor.at("documentSymbol", 0, 0);
    assert_eq!(
        outline
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["name"])
            .collect::<Vec<_>>(),
        ["cat", "cat.purr", "cat.f"]
    );
    assert!(editor.at("hover", 2, 9).to_string().contains("Purrs."));
}

#[test]
fn super_leads_into_a_built_in_script() {
    let mut editor = Editor::open(CAT);
    let place = &editor.at("definition", 2, 23)[0];
    let scheme = if cfg!(windows) { "file:///" } else { "file://" };
    let text = std::fs::read_to_string(&place["uri"].as_str().unwrap()[scheme.len()..]).unwrap();
    assert!(
        text.lines()
            .nth(place["range"]["start"]["line"].as_u64().unwrap() as usize)
            .unwrap()
            .contains(".say(")
    );
}

#[test]
fn a_runaway_top_level_is_stopped() {
    let mut editor = Editor::open(&format!("{CAT}loop {{}}\n"));
    assert!(
        editor.next("params")["diagnostics"][0]["message"]
            .as_str()
            .unwrap()
            .contains("limit")
    );
    assert!(editor.at("hover", 2, 9).to_string().contains("Purrs."));
}

impl Editor {
    #[cfg(unix)]
    fn open_another(&mut self, uri: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "text": text } }),
        );
    }

    #[cfg(unix)]
    fn definition_from(&mut self, uri: &str, line: u32, character: u32) -> Value {
        let params = json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } });
        self.request("textDocument/definition", params)[0]["uri"].take()
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        serde_json::from_value(self.next("params")["diagnostics"].take()).unwrap()
    }
}

#[test]
#[cfg(unix)]
fn a_definition_is_given_by_the_uri_that_the_editor_would_use() {
    let mut editor = Editor::open("");
    let text = "import \"cats\";\nfn f() { meow() }";
    editor
        .folder
        .write("real/cats.rhai", "fn meow() { 1 }")
        .write("real/w.rhai", text);
    std::os::unix::fs::symlink(editor.folder.path("real"), editor.folder.path("week [1]")).unwrap();
    let folder = format!("file://{}", editor.folder.path("week%20%5B1%5D").display());
    editor.open_another(&format!("{folder}/w.rhai"), text);
    // An old version must not stand in for the file.
    editor.open_another(
        &format!(
            "git:{}?ref=HEAD",
            editor.folder.path("real/cats.rhai").display()
        ),
        "fn woof() {}",
    );
    assert_eq!(
        editor.definition_from(&format!("{folder}/w.rhai"), 1, 10),
        format!("{folder}/cats.rhai")
    );
    editor.open_another("untitled:Untitled-1", "fn g() {}\nfn f() { g() }");
    assert_eq!(
        editor.definition_from("untitled:Untitled-1", 1, 9),
        "untitled:Untitled-1"
    );
}

#[test]
fn diagnostics_follow_an_import_that_changes_on_disk() {
    let mut editor = Editor::open("import \"cats\";\nfn f() { meow() }");
    assert!(!editor.diagnostics().is_empty());
    editor.folder.write("cats.rhai", "fn meow() { 1 }");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert!(editor.diagnostics().is_empty());
    editor.folder.write("cats.rhai", "fn woof() { 1 }");
    assert_eq!(
        editor.diagnostics()[0]["range"]["start"],
        json!({ "line": 1, "character": 9 })
    );
}

#[test]
fn a_completion_says_what_it_replaces_and_a_symbol_has_its_whole_range() {
    let mut editor = Editor::open("/* \u{1F600} */ import \"people/st\";\nfn f() {\n    1\n}\n");
    let range = |[a, b, c, d]: [u32; 4]| json!({ "start": { "line": a, "character": b }, "end": { "line": c, "character": d } });
    assert_eq!(
        editor.at("completion", 0, 26)[0]["textEdit"]["range"],
        range([0, 17, 0, 26])
    );
    let symbol = editor.at("documentSymbol", 0, 0)[0].take();
    assert_eq!(
        [&symbol["range"], &symbol["selectionRange"]],
        [&range([1, 0, 3, 1]), &range([1, 3, 1, 4])]
    );
}

#[test]
fn a_request_after_shutdown_is_refused_and_the_exit_is_clean() {
    let mut editor = Editor::open("");
    editor.request("shutdown", Value::Null);
    editor.send(Request::new(2.into(), "textDocument/hover".into(), Value::Null).into());
    assert_eq!(editor.next("error")["code"], -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
    Folder::new()
        .run(&["lsp", "--clientProcessId=1", "--stdio"], "")
        .never_says("unexpected argument");
}
