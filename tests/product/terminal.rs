//! The prompt, through a real pseudo-terminal.

use rexpect::process::Signal;
use rexpect::session::{PtySession, spawn_command};

use crate::harness::Folder;

const PATIENCE_MS: u64 = 30_000;

pub struct Terminal(PtySession);

impl Terminal {
    pub fn open(folder: &Folder, args: &[&str]) -> Self {
        Self::spawn(folder.command(args))
    }

    pub fn spawn(command: std::process::Command) -> Self {
        Self(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    /// Waits for `text`, and answers what came before it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Types once the editor has taken over the terminal, which it shows by turning on bracketed
    /// paste.
    #[track_caller]
    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.sees("\x1b[?2004h");
        self.presses(keys)
    }

    pub fn leaves(mut self) {
        self.types("\x04").0.exp_eof().unwrap();
    }
}

#[test]
fn the_prompt_greets_answers_continues_and_remembers() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.sees("ask alyssa look");
    terminal.types("[6 *\r").types("7]\r").sees("[42]");
    terminal
        .types("ask alyssa look\r")
        .sees("I can go down west north south");
    terminal.leaves();

    let mut later = Terminal::open(&folder, &[]);
    later
        .types("\x1b[A\r")
        .sees("I can go down west north south");
    later.leaves();
}

const SLOW: &str = "print(6 * 7); for i in 0..3000000 {}\r";

#[test]
fn lines_typed_during_a_slow_command_all_run() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["empty"]);
    terminal.types(SLOW).sees("42");
    terminal.presses("[10 * 10]\r[20 * 20]\r[30 * 30]\r");
    for answer in ["[100]", "[400]", "[900]"] {
        terminal.sees(answer);
    }
    terminal.leaves();
}

#[test]
fn control_c_cancels_the_rest_of_a_paste() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &["empty", "--max-steps", "100000000000"]);
    terminal
        .types("\x1b[200~print(6 * 7); loop {}\nmake_thing();\n\x1b[201~\r")
        .sees("42");
    terminal.presses("\x03").sees("interrupted");
    terminal.types("[objects(\"thing\").len()]\r").sees("[0]");
    terminal.leaves();
}

#[test]
fn redirected_output_holds_no_prompt_and_no_escape_code() {
    let folder = Folder::new();
    let askworld = folder.command(&[]);
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "exec \"$0\" empty > out.txt"])
        .arg(askworld.get_program())
        .current_dir(folder.path(""));
    shell
        .env("HOME", folder.path(""))
        .env("TERM", "xterm")
        .env_remove("XDG_STATE_HOME");
    let mut terminal = Terminal::spawn(shell);
    terminal.types("[6 * 7]\r");
    terminal.leaves();
    let written = folder.read("out.txt");
    assert!(
        written.ends_with("[42]\n") && !written.contains('\x1b') && !written.contains("> "),
        "{written:?}"
    );
}

#[test]
fn a_hang_up_or_sigterm_leaves_a_save_that_the_next_start_mentions() {
    for signal in [Signal::SIGHUP, Signal::SIGTERM] {
        let folder = Folder::new();
        let mut terminal = Terminal::open(&folder, &["empty"]);
        terminal
            .types("make_thing(\"rock\"); [6 * 7]\r")
            .sees("[42]");
        terminal.0.process_mut().signal(signal).unwrap();
        terminal.0.exp_eof().unwrap();

        let mut later = Terminal::open(&folder, &["empty"]);
        later.sees(":restore ");
        let save = later.sees(".json");
        later
            .types(&format!(":restore {save}.json\r"))
            .types("the(\"rock\")\r")
            .sees("#<thing rock>");
        later.leaves();
    }
}
