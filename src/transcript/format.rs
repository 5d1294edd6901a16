//! Reads a transcript, and writes it again with new output and the same comments.

use super::headers::Headers;
use super::pattern;
use crate::session::GuestPath;

pub const ERROR: &str = "error:";

#[derive(Clone)]
pub struct Transcript {
    pub worlds: Vec<String>,
    /// As `--guests` and `--guest` take them, from the transcript's folder.
    pub guests: Vec<GuestPath>,
    pub seed: Option<u64>,
    pub headers: Headers,
    /// The first has no input: it is what the world says as it loads.
    pub exchanges: Vec<Exchange>,
}

#[derive(Clone, Default)]
pub struct Exchange {
    pub line: usize,
    pub input: Vec<String>,
    /// All that follows the input, comments and blank lines included.
    after: Vec<String>,
}

fn is_output(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(";;")
}

fn header(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(";;")?
        .split_once(':')
        .map(|(key, value)| (key.trim(), value.trim()))
}

fn marked(line: &str, mark: char) -> Option<&str> {
    let rest = line.strip_prefix(mark)?;
    rest.strip_prefix([' ', '\u{A0}'])
        .or(rest.is_empty().then_some(rest))
}

impl Exchange {
    pub fn expected(&self) -> impl Iterator<Item = &str> {
        self.after
            .iter()
            .map(String::as_str)
            .filter(|line| is_output(line))
    }

    pub fn expects_error(&self) -> bool {
        self.expected().any(|line| line.starts_with(ERROR))
    }
}

impl Transcript {
    /// An error starts with its line number.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut transcript = Self {
            worlds: Vec::new(),
            guests: Vec::new(),
            seed: None,
            headers: Headers::default(),
            exchanges: Vec::new(),
        };
        let mut current = Exchange {
            line: 1,
            ..Exchange::default()
        };
        for (line, number) in text.lines().zip(1..) {
            match header(line) {
                Some(("world", world)) => transcript.worlds.push(world.into()),
                Some(("guests", path)) => transcript.guests.push(GuestPath::Each(path.into())),
                Some(("guest", path)) => transcript.guests.push(GuestPath::One(path.into())),
                Some(("seed", seed)) => {
                    transcript.seed = Some(seed.parse().map_err(|_| {
                        format!("{number}: a seed must be a whole number, not `{seed}`")
                    })?)
                }
                Some((key, value)) => transcript.headers.read(number, key, value),
                None => transcript.headers.suspect(number, line),
            }
            if let Some(input) = marked(line, '>') {
                transcript.exchanges.push(std::mem::replace(
                    &mut current,
                    Exchange {
                        line: number,
                        input: vec![input.into()],
                        after: Vec::new(),
                    },
                ));
            } else if let Some(input) = marked(line, '+')
                .filter(|_| !current.input.is_empty() && current.expected().next().is_none())
            {
                current.input.push(input.into());
            } else {
                current.after.push(pattern::plain_spaces(line));
            }
        }
        transcript.exchanges.push(current);
        let headers = &mut transcript.headers;
        if let Some((points, sum)) = headers.points.zip(headers.sum_of_credits())
            && (points - sum).abs() > 1e-9
        {
            let line = headers.credits[0].0;
            let slip =
                format!("{line}: the `credit:` lines come to {sum}, but `points:` is {points}");
            headers.slips.push(slip);
        }
        if transcript.exchanges.len() == 1 {
            return Err(
                "1: this transcript has no command, so it checks nothing; a command starts with \
                 `> `"
                    .into(),
            );
        }
        Ok(transcript)
    }

    pub fn set_seed(&mut self, seed: u64) {
        for exchange in &mut self.exchanges {
            exchange
                .after
                .retain(|line| !matches!(header(line), Some(("seed", _))));
        }
        let opening = &mut self.exchanges[0].after;
        let at = opening
            .iter()
            .rposition(|line| matches!(header(line), Some(("world", _))))
            .map_or(0, |at| at + 1);
        opening.insert(at, format!(";; seed: {seed}"));
        self.seed = Some(seed);
    }

    /// An exchange with no output given is left as it was written.
    pub fn updated(&self, outputs: &[Option<Vec<String>>]) -> String {
        let mut lines = Vec::new();
        for (exchange, actual) in self.exchanges.iter().zip(outputs) {
            lines.extend(
                exchange.input.iter().enumerate().map(|(index, input)| {
                    format!("{} {input}", if index == 0 { '>' } else { '+' })
                }),
            );
            let expected: Vec<_> = exchange.expected().collect();
            let Some(actual) = actual else {
                lines.extend(exchange.after.iter().cloned());
                continue;
            };
            let output = pattern::aligned(&expected, actual)
                .into_iter()
                .map(pattern::escaped);
            let comments = exchange
                .after
                .iter()
                .filter(|line| !is_output(line))
                .cloned();
            lines.extend(if exchange.input.is_empty() {
                comments.chain(output).collect::<Vec<_>>()
            } else {
                output.chain(comments).collect()
            });
        }
        lines.join("\n") + "\n"
    }
}
