//! Runs `askworld` in a folder of its own.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Folder(TempDir);

/// Standard output and standard error as one text, in order.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub text: String,
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs in a new, empty folder.
pub fn askworld(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Folder::new().run(args, input)
}

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Answers whether it made a symbolic link, which on Windows takes a privilege.
    pub fn link(&self, target: &str, name: &str) -> bool {
        cfg_select! {
            unix => {
                std::os::unix::fs::symlink(self.path(target), self.path(name)).unwrap();
                true
            }
            _ => {
                let _ = (target, name);
                false
            }
        }
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_askworld"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("USERPROFILE", self.0.path())
            .env("XDG_STATE_HOME", self.path(".local/state"))
            .env("TERM", "xterm");
        command
            .env_remove("NO_COLOR")
            .env_remove("ASKWORLD_LIBRARY");
        command
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The child may exit without reading, which is not the test's concern.
        std::thread::spawn(move || stdin.write_all(&input));
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        let status = child
            .wait()
            .unwrap()
            .code()
            .unwrap_or_else(|| panic!("killed by a signal:\n{text}"));
        assert!(
            !text.contains("panicked at") && !text.contains("askworld itself failed"),
            "{text}"
        );
        Run { status, text }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.text.contains(part), "no {part:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        assert!(!self.text.contains(part), "{part:?} in:\n{}", self.text);
        self
    }

    pub fn last_line(&self) -> &str {
        self.text.lines().last().unwrap_or_default()
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}")))
            .collect()
    }
}
