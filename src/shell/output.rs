//! Standard output and standard error, kept in order, and the progress bar between them.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};

use crate::report::Fault;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// On Windows it turns escapes on in the console, or else turns them into the console's own calls.
type Stdout = BufWriter<AutoStream<io::Stdout>>;

fn stderr() -> AutoStream<io::Stderr> {
    AutoStream::always(io::stderr())
}

pub struct Output {
    stdout: Stdout,
    is_watched: bool,
    is_interactive: bool,
    busy_since: Option<Instant>,
    last_line_at: Option<Instant>,
    bar: Option<ProgressBar>,
}

pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty())
        || std::env::var_os("TERM").is_some_and(|it| it == "dumb");
    stream.is_terminal() && !is_refused
}

/// Writes an error that belongs to no conversation.
pub fn report(fault: &Fault) {
    drop(writeln!(
        stderr(),
        "{}",
        fault.render(wants_colour(&io::stderr()))
    ));
}

impl Output {
    pub fn new(is_interactive: bool) -> Self {
        Self {
            stdout: BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout())),
            is_watched: io::stdout().is_terminal(),
            is_interactive,
            busy_since: None,
            last_line_at: None,
            bar: None,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.is_interactive && wants_colour(&io::stdout())
    }

    pub fn line(&mut self, line: &str) -> io::Result<()> {
        self.stdout.write_all(line.as_bytes())?;
        self.stdout.write_all(b"\n")?;
        if self.is_watched {
            // Lines that scroll by are progress enough, and would tear the bar.
            self.clear_bar();
            self.last_line_at = Some(Instant::now());
            self.flush()?;
        }
        Ok(())
    }

    /// For a line that is written in pieces.
    pub fn line_by(&mut self, write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> io::Result<()> {
        self.clear_bar();
        write(&mut self.stdout)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }

    pub fn fault(&mut self, fault: &Fault) {
        self.aside(&fault.render(self.is_interactive && wants_colour(&io::stderr())));
    }

    /// Writes to standard error, after all that went to standard output.
    pub fn aside(&mut self, text: &str) {
        self.clear_bar();
        drop(self.flush());
        drop(writeln!(stderr(), "{text}"));
    }

    fn clear_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub fn progress(&mut self, done: u64, total: u64) {
        if done >= total {
            self.busy_since = None;
            return self.clear_bar();
        }
        let since = *self.busy_since.get_or_insert_with(Instant::now);
        if self.bar.is_none() && self.last_line_at.unwrap_or(since).max(since).elapsed() > PATIENCE
        {
            let style =
                ProgressStyle::with_template("{wide_bar} {human_pos} of at most {human_len}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = Some(ProgressBar::new(total).with_style(style));
        }
        if let Some(bar) = &self.bar {
            bar.set_length(total);
            bar.set_position(done);
        }
    }
}
