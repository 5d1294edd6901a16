//! `askworld workbench`: its folder, and nothing else.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::harness::{Folder, project};

struct Workbench {
    process: Child,
    authority: String,
    key: String,
}

impl Workbench {
    fn on(folder: &Folder) -> Self {
        let mut command = folder.command(&["workbench", "work", "--port", "0", "--json"]);
        // With a checkout it starts even if no pages are built.
        command
            .env("ASKWORLD_LIBRARY", project(""))
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let facts: serde_json::Value = serde_json::from_str(&line).unwrap();
        let link = facts["url"]
            .as_str()
            .unwrap()
            .strip_prefix("http://")
            .unwrap();
        let (authority, key) = link.split_once("/#folder=").unwrap();
        Self {
            authority: authority.into(),
            key: key.into(),
            process,
        }
    }

    /// Answers the status and the body.
    fn ask(&self, method: &str, path: &str, body: &str) -> (u32, String) {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        let (key, length) = (&self.key, body.len());
        let request = format!(
            "{method} /{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\n\
             Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (
            reply[9..12].parse().unwrap(),
            reply.split_once("\r\n\r\n").unwrap().1.into(),
        )
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

#[test]
fn it_lists_reads_writes_and_removes_the_folders_files() {
    let folder = Folder::new();
    folder
        .write("work/a.rhai", "1")
        .write("work/notes.docx", "")
        .write("work/.git/b.rhai", "");
    let bench = Workbench::on(&folder);
    assert!(bench.authority.starts_with("127.0.0.1:"));
    assert_eq!(bench.ask("GET", "folder/a.rhai", ""), (200, "1".into()));
    assert_eq!(
        bench.ask("PUT", "folder/week%201/Jos%C3%A9.rhai", "2").0,
        200
    );
    assert_eq!(folder.read("work/week 1/José.rhai"), "2");
    assert_eq!(bench.ask("DELETE", "folder/a.rhai", "").0, 200);
    let listing: serde_json::Value =
        serde_json::from_str(&bench.ask("GET", "folder", "").1).unwrap();
    let paths = listing["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["path"]);
    assert_eq!(Vec::from_iter(paths), ["week 1/José.rhai"]);
}

#[test]
fn it_touches_nothing_else_and_nothing_without_its_key() {
    let folder = Folder::new();
    let outside = [
        "secret.rhai",
        "work/run.sh",
        "work/.git/b.rhai",
        "work/a.rhai",
    ];
    for path in outside {
        folder.write(path, "private");
    }
    let absolute = folder
        .path("secret.rhai")
        .display()
        .to_string()
        .replace('\\', "%5C");
    let mut paths = vec![
        "../secret.rhai",
        "%2E%2E%2Fsecret.rhai",
        "..%5Csecret.rhai",
        "run.sh",
        ".git/b.rhai",
        &absolute,
    ];
    if folder.link("", "work/up") && folder.link("secret.rhai", "work/link.rhai") {
        paths.extend(["up/secret.rhai", "link.rhai"]);
    }
    let mut bench = Workbench::on(&folder);
    for method in ["GET", "PUT", "DELETE"] {
        for path in &paths {
            assert_eq!(
                bench.ask(method, &format!("folder/{path}"), "x").0,
                403,
                "{method} {path}"
            );
        }
    }
    bench.key = "guess".into();
    for method in ["GET", "PUT", "DELETE"] {
        assert_eq!(bench.ask(method, "folder/a.rhai", "x").0, 401);
    }
    assert_eq!(outside.map(|it| folder.read(it)), ["private"; 4]);
}
