//! Times commands in a running `askworld`, and reads its memory from Linux's `/proc`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Instant;

pub fn askworld(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_askworld"));
    if !args.contains(&"--seed") {
        command.args(["--seed", "1"]);
    }
    command
        .args(args)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/workloads"));
    command
}

pub fn median_of(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn median(rounds: usize, measure: impl FnMut() -> f64) -> f64 {
    median_of(std::iter::repeat_with(measure).take(rounds))
}

/// A whole process: its seconds and its output. Nothing if it cannot run, or fails.
pub fn timed(command: &mut Command, input: &str) -> Option<(f64, String)> {
    let start = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    child.stdin.take()?.write_all(input.as_bytes()).ok()?;
    let output = child
        .wait_with_output()
        .ok()
        .filter(|output| output.status.success())?;
    Some((
        start.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&output.stdout).trim().into(),
    ))
}

/// A field of a process's status, in bytes.
pub fn memory(child: &Child, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(
        status
            .lines()
            .find_map(|line| line.strip_prefix(field))?
            .split_whitespace()
            .nth(1)?
            .parse::<f64>()
            .ok()?
            * 1024.0,
    )
}

/// A prompt whose output is discarded.
pub struct Prompt(Child, BufReader<ChildStderr>);

impl Prompt {
    pub fn open(args: &[&str]) -> Self {
        let mut child = askworld(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let errors = BufReader::new(child.stderr.take().unwrap());
        let mut prompt = Self(child, errors);
        prompt.seconds("");
        prompt
    }

    /// A mistyped command after `lines` shows on standard error that they are done. Any other error
    /// is a failure.
    pub fn seconds(&mut self, lines: &str) -> f64 {
        self.seconds_despite(lines, |_| false)
    }

    pub fn seconds_despite(&mut self, lines: &str, is_expected: impl Fn(&str) -> bool) -> f64 {
        let start = Instant::now();
        writeln!(self.0.stdin.as_ref().unwrap(), "{lines}\n:finished").unwrap();
        let error = (&mut self.1)
            .lines()
            .map(Result::unwrap)
            .find(|line| line.starts_with("error:") && !is_expected(line));
        assert!(
            error
                .as_ref()
                .is_some_and(|line| line.contains(":finished")),
            "{lines}: {error:?}"
        );
        start.elapsed().as_secs_f64()
    }

    pub fn resident_bytes(&self) -> f64 {
        memory(&self.0, "VmRSS").unwrap()
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}
