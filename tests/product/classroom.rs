//! A served world on loopback, and clients that speak its protocol.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::harness::Folder;

pub const GARDEN: &str = r#"
    story("you");
    let gate = make_place("Gate").describe("Iron.");
    let lawn = make_place("Lawn");
    make_place("Cell");
    can_go_both_ways(gate, "east", "west", lawn);
    install_object(make_thing("key"), gate);
"#;

pub struct Server {
    process: Child,
    pub url: String,
    pub code: String,
    pub host_code: String,
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub token: String,
    /// Every notice that is not a reply, since `hears` was last asked.
    pub notices: Vec<Value>,
}

pub fn garden() -> (Folder, Server) {
    let folder = Folder::new();
    folder.write("garden.rhai", GARDEN);
    let server = Server::start(&folder, &["garden.rhai"]);
    (folder, server)
}

impl Server {
    /// Its clock ticks only when the host steps it, unless `args` give a `--tick`.
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        let mut command = folder.command(&["serve", "--json", "--seed", "1"]);
        for (option, value) in [("--tick", "9999"), ("--listen", "127.0.0.1:0")] {
            if !args.contains(&option) {
                command.args([option, value]);
            }
        }
        Self::spawn(command.args(args))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let facts: Value = serde_json::from_str(&line).expect("the server starts");
        let text = |key: &str| facts[key].as_str().unwrap().to_owned();
        Self {
            process,
            url: text("url"),
            code: text("code"),
            host_code: text("host_code"),
        }
    }

    pub fn authority(&self) -> &str {
        self.url.split('/').nth(2).unwrap()
    }

    /// Nothing if the handshake is refused.
    pub fn connect_from(&self, origin: Option<&str>) -> Option<Client> {
        let mut request = format!("ws://{}/ws", self.authority())
            .into_client_request()
            .unwrap();
        if let Some(origin) = origin {
            request
                .headers_mut()
                .insert("origin", origin.parse().unwrap());
        }
        let stream = TcpStream::connect(self.authority()).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        Some(Client {
            socket: tungstenite::client(request, stream).ok()?.0,
            token: String::new(),
            notices: Vec::new(),
        })
    }

    pub fn connect(&self) -> Client {
        self.connect_from(None).unwrap()
    }

    #[track_caller]
    pub fn enter(&self, mut request: Value) -> Client {
        request["request"] = "join".into();
        let mut client = self.connect();
        let reply = client.request(request);
        client.token = reply["token"]
            .as_str()
            .unwrap_or_else(|| panic!("{reply}"))
            .into();
        client
    }

    pub fn join(&self, name: &str) -> Client {
        self.enter(json!({ "code": self.code, "name": name }))
    }

    pub fn rejoin(&self, client: &Client) -> Client {
        self.enter(json!({ "token": client.token }))
    }

    pub fn host(&self) -> Client {
        self.enter(json!({ "code": self.host_code }))
    }
}

/// As `kill -9` does.
impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

impl Client {
    /// Nothing once the connection is closed.
    pub fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(frame) = self.socket.read().ok()? {
                return Some(serde_json::from_str(&frame).unwrap());
            }
        }
    }

    pub fn send_frame(&mut self, frame: &str) -> Value {
        self.socket.send(Message::text(frame)).unwrap();
        loop {
            let notice = self.next().expect("a reply");
            if ["welcome", "answer", "failed"].contains(&notice["event"].as_str().unwrap()) {
                return notice;
            }
            self.notices.push(notice);
        }
    }

    /// Waits out the limit on its rate.
    pub fn request(&mut self, request: Value) -> Value {
        loop {
            let reply = self.send_frame(&request.to_string());
            if !reply["fault"]["message"]
                .as_str()
                .is_some_and(|it| it.contains("at once"))
            {
                return reply;
            }
        }
    }

    #[track_caller]
    pub fn succeeds(&mut self, request: Value) -> Value {
        let reply = self.request(request.clone());
        assert_eq!(
            reply["event"],
            "answer",
            "{request}\n{}",
            reply["fault"]["report"].as_str().unwrap_or("")
        );
        reply
    }

    /// Answers the report.
    #[track_caller]
    pub fn fails(&mut self, request: Value) -> String {
        let reply = self.request(request.clone());
        assert_eq!(reply["event"], "failed", "{request}\n{reply}");
        reply["fault"]["report"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn value_of(&mut self, request: &str) -> Value {
        self.succeeds(json!({ "request": request }))["value"].take()
    }

    /// Answers all that it has heard, up to the end of the line.
    #[track_caller]
    pub fn types(&mut self, text: &str) -> String {
        self.succeeds(line(text));
        self.take_text()
    }

    #[track_caller]
    pub fn runs(&mut self, text: &str) -> Value {
        self.succeeds(script(text))["value"].take()
    }

    #[track_caller]
    pub fn sends(&mut self, text: &str) {
        self.succeeds(files(text));
    }

    pub fn step(&mut self) {
        self.succeeds(json!({ "request": "clock", "action": "step" }));
    }

    /// All that has come since it was last asked. A request makes sure that nothing is on its way.
    pub fn hears(&mut self) -> String {
        self.request(json!({ "request": "script", "text": "" }));
        self.take_text()
    }

    fn take_text(&mut self) -> String {
        let text = |it: Value| {
            let text = [&it["text"], &it["prompt"], &it["fault"]["report"]];
            format!(
                "{}\n",
                text.into_iter().find_map(Value::as_str).unwrap_or("")
            )
        };
        self.notices.drain(..).map(text).collect()
    }

    /// The host's download, as bytes.
    pub fn download(&mut self, what: &str) -> Vec<u8> {
        use base64::Engine;
        let reply = self.succeeds(json!({ "request": "download", "what": what }));
        let text = reply["value"]["base64"].as_str().unwrap();
        base64::prelude::BASE64_STANDARD.decode(text).unwrap()
    }
}

pub fn line(text: &str) -> Value {
    json!({ "request": "line", "text": text })
}

pub fn script(text: &str) -> Value {
    json!({ "request": "script", "text": text })
}

pub fn files(text: &str) -> Value {
    json!({ "request": "files", "files": { "mine.rhai": text } })
}

#[track_caller]
pub fn has(text: impl AsRef<str>, part: &str) {
    assert!(
        text.as_ref().contains(part),
        "no {part:?} in:\n{}",
        text.as_ref()
    );
}

#[track_caller]
pub fn lacks(text: impl AsRef<str>, part: &str) {
    assert!(
        !text.as_ref().contains(part),
        "{part:?} is in:\n{}",
        text.as_ref()
    );
}
