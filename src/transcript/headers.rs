//! What a transcript says of itself in its `;; key: value` lines, beyond its world and its seed.

const KEYS: [&str; 10] = [
    "world", "seed", "title", "points", "hint", "hidden", "own", "strict", "compare", "seeds",
];
const MOST_SEEDS: u64 = 10_000;

/// What counts, of all that a command gives back.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Compare {
    #[default]
    Everything,
    /// All but the printed lines that the transcript nowhere expects.
    Narration,
    Answers,
    /// The answers, against those of the teacher's solution.
    Model,
}

#[derive(Clone, Default)]
pub struct Headers {
    pub title: Option<String>,
    pub points: Option<f64>,
    /// Each with its line. It holds for the commands below it.
    hints: Vec<(usize, String)>,
    /// Each with its line. The commands below it, up to the next, earn those points.
    pub credits: Vec<(usize, f64)>,
    pub is_hidden: bool,
    pub own: Vec<String>,
    is_strict: bool,
    pub compare: Compare,
    pub seeds: Option<u64>,
    /// Lines that were meant as headers but are not, each after its number. They count as comments.
    pub slips: Vec<String>,
}

fn key_near(word: &str) -> Option<&'static str> {
    KEYS.into_iter()
        .find(|known| strsim::osa_distance(&word.to_lowercase(), known) <= 1)
}

/// Whether it reads as a header's value rather than as a remark.
fn is_setting(value: &str) -> bool {
    value.to_lowercase().parse::<bool>().is_ok() || value.parse::<f64>().is_ok_and(f64::is_finite)
}

impl Headers {
    /// Notes a line that is a header but for its punctuation, such as `; hidden true`.
    pub fn suspect(&mut self, line: usize, text: &str) {
        let words: Vec<_> = text
            .split([';', ':', '=', ' '])
            .filter(|it| !it.is_empty())
            .collect();
        if let [key, value] = words[..]
            && let Some(known) =
                key_near(key).filter(|_| text.starts_with(';') && is_setting(value))
        {
            self.slips.push(format!(
                "{line}: this is not a header; did you mean `;; {known}: {value}`?"
            ));
        }
    }

    pub fn read(&mut self, line: usize, key: &str, value: &str) {
        if let Err(slip) = self.set(line, key, value) {
            self.slips.push(format!("{line}: {slip}"));
        }
    }

    fn set(&mut self, line: usize, key: &str, value: &str) -> Result<(), String> {
        let wrong = |wanted: &str| format!("`{key}:` takes {wanted}, not `{value}`");
        let truth = || {
            value
                .to_lowercase()
                .parse()
                .map_err(|_| wrong("`true` or `false`"))
        };
        match key {
            "title" => self.title = Some(value.into()),
            "hint" => self.hints.push((line, value.into())),
            "hidden" => self.is_hidden = truth()?,
            "strict" => self.is_strict = truth()?,
            "own" => self.own.extend(
                value
                    .split([' ', ',', '\t'])
                    .filter(|it| !it.is_empty())
                    .map(String::from),
            ),
            "points" => {
                let points = value.parse().ok().filter(|it| (0.0..1e9).contains(it));
                self.points = Some(points.ok_or_else(|| wrong("a number, 0 or more"))?);
            }
            // With words after it, it is a remark, as it was before there was such a header.
            "credit" if value.parse::<f64>().is_ok() => {
                let points = value.parse().ok().filter(|it| (0.0..1e9).contains(it));
                self.credits
                    .push((line, points.ok_or_else(|| wrong("a number, 0 or more"))?));
            }
            "seeds" => {
                let seeds = value
                    .parse()
                    .ok()
                    .filter(|it| (1..=MOST_SEEDS).contains(it));
                self.seeds = Some(
                    seeds
                        .ok_or_else(|| wrong(&format!("a whole number from 1 to {MOST_SEEDS}")))?,
                );
            }
            "compare" => {
                self.compare = match value.to_lowercase().as_str() {
                    "everything" => Compare::Everything,
                    "narration" => Compare::Narration,
                    "answers" => Compare::Answers,
                    "model" => Compare::Model,
                    _ => return Err(wrong("`answers`, `model`, `narration` or `everything`")),
                }
            }
            _ => {
                if let Some(known) = key_near(key) {
                    return Err(format!(
                        "`{key}:` is not a header; did you mean `{known}:`?"
                    ));
                }
                if is_setting(value) && !key.contains(' ') {
                    return Err(format!(
                        "`{key}:` is not a header; the headers are {}, credit",
                        KEYS.join(", ")
                    ));
                }
            }
        }
        Ok(())
    }

    pub fn is_strict(&self) -> bool {
        self.is_strict || self.compare != Compare::Everything
    }

    /// The number of the part that a line is in. With none, every part needs it.
    pub fn part_at(&self, line: usize) -> Option<usize> {
        self.credits.iter().rposition(|&(at, _)| at < line)
    }

    pub fn sum_of_credits(&self) -> Option<f64> {
        let points = self.credits.iter().map(|it| it.1);
        points.reduce(|sum, it| sum + it)
    }

    /// For a failure at that line: the nearest above it, or else the first.
    pub fn hint_at(&self, line: usize) -> Option<&str> {
        self.hints
            .iter()
            .rfind(|(at, _)| *at < line)
            .or(self.hints.first())
            .map(|(_, hint)| hint.as_str())
    }
}
