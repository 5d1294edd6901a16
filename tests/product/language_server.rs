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
        let mut server =
            command.env_remove("XDG_CACHE_HOME").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self { replies: BufReader::new(server.stdout.take().unwrap()), folder, server };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.notify("initialized", json!({}));
        let document = json!({ "uri": editor.uri(), "languageId": "rhai", "version": 1, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    fn uri(&self) -> String {
        format!("file://{}", self.folder.path("my%20cat.rhai").display())
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn next(&mut self, field: &str) -> Value {
        let messages = std::iter::repeat_with(|| json!(Message::read(&mut self.replies).unwrap().unwrap()));
        messages.into_iter().find_map(|message| message.get(field).cloned()).unwrap()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params).into());
        self.next("result")
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let params =
            json!({ "textDocument": { "uri": self.uri() }, "position": { "line": line, "character": character } });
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
    let mut editor = Editor::open(&format!("{CAT}fn cat.f() {{ print(\"🐈é\"); this.lifes }}\n"));
    let found = &editor.next("params")["diagnostics"][0];
    assert_eq!(
        found["range"],
        json!({ "start": { "line": 3, "character": 32 }, "end": { "line": 3, "character": 37 } })
    );
    assert!(found["message"].as_str().unwrap().contains("did you mean `lives`?"));
}

#[test]
fn a_half_typed_file_is_still_helped() {
    let mut editor = Editor::open(&format!("{CAT}fn cat.f() {{\n    this.\n"));
    let offers = editor.at("completion", 4, 9).to_string();
    assert!(["purr", "lives", "go"].iter().all(|name| offers.contains(&format!("\"label\":\"{name}\""))), "{offers}");
    let outline = editor.at("documentSymbol", 0, 0);
    assert_eq!(
        outline.as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["cat", "cat.purr", "cat.f"]
    );
    assert!(editor.at("hover", 2, 9).to_string().contains("Purrs."));
}

#[test]
fn super_leads_into_a_built_in_script() {
    let mut editor = Editor::open(CAT);
    let place = &editor.at("definition", 2, 23)[0];
    let text = std::fs::read_to_string(&place["uri"].as_str().unwrap()["file://".len()..]).unwrap();
    assert!(text.lines().nth(place["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().contains(".say("));
}

#[test]
fn a_runaway_top_level_is_stopped() {
    let mut editor = Editor::open(&format!("{CAT}loop {{}}\n"));
    assert!(editor.next("params")["diagnostics"][0]["message"].as_str().unwrap().contains("limit"));
    assert!(editor.at("hover", 2, 9).to_string().contains("Purrs."));
}
