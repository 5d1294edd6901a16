//! A search's findings as text, as JSON, and as lines to type.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::detours::{Detour, DetourOutcome};
use super::narrated_steps::NarratedStep;
use super::probe::SearchLimit;
use super::{SearchOptions, SearchResult, SearchStep, SearchTarget, Winnability};
use crate::eval::UntrustedReason;
use crate::report::{Fault, Outcome, counted};
use crate::session::Session;

/// Of a longer list of names, the rest are counted.
const MOST_NAMES: usize = 30;

pub struct SearchReport {
    findings: SearchResult,
    search_options: SearchOptions,
    pub win: Option<Vec<NarratedStep>>,
    dead_end: Option<Vec<NarratedStep>>,
    error: Option<Vec<NarratedStep>>,
    /// One for each detour.
    detours: Vec<Vec<NarratedStep>>,
}

/// A word for programs, and a sentence for people.
fn reason(bound: &SearchLimit, max_states: usize) -> (&'static str, String) {
    match bound {
        SearchLimit::States => (
            "states",
            format!("the search stopped at {max_states} states (--max-states)"),
        ),
        SearchLimit::Memory => (
            "memory",
            "the search ran out of memory (--max-memory)".into(),
        ),
        SearchLimit::Interrupted => ("interrupted", "the search was interrupted".into()),
        SearchLimit::Time => ("time", "the search ran out of time (--max-seconds)".into()),
        SearchLimit::Won => (
            "won",
            "the search stopped at this win (--exhaustive goes on)".into(),
        ),
        SearchLimit::Falls => ("dice", "only some falls of the dice were tried".into()),
        SearchLimit::Verbs(verbs) => (
            "verbs",
            format!("`actions` never offers {}", verbs.join(", ")),
        ),
        SearchLimit::SearchStep(UntrustedReason::FreeText(method)) => (
            "verbs",
            format!("`{method}` is given text that the player chooses, which could be anything"),
        ),
        SearchLimit::Lists => (
            "verbs",
            "a win may need one command that names several things, such as `take all`".into(),
        ),
        SearchLimit::SearchStep(UntrustedReason::Closure) => (
            "closure",
            "a step put a closure in a captured variable, which a state cannot hold".into(),
        ),
        SearchLimit::SearchStep(UntrustedReason::Input) => (
            "input",
            "a step asks for a line of input, which could be anything".into(),
        ),
        SearchLimit::ScriptError => ("error", "a step met a script error".into()),
        SearchLimit::SearchStep(UntrustedReason::Limit(limit)) => {
            ("limit", format!("a step met a limit: {limit}"))
        }
        SearchLimit::SearchStep(UntrustedReason::EndlessDice) => (
            "endless_dice",
            "a step has endless dice, or too many outcomes to follow".into(),
        ),
        SearchLimit::SearchStep(UntrustedReason::DiceRolledBack) => (
            "dice_rolled_back",
            "a step's dice were rolled back, so their outcomes are not independent".into(),
        ),
        SearchLimit::SearchStep(UntrustedReason::Declaration) => (
            "declaration",
            "a step declared something, which a state cannot hold".into(),
        ),
    }
}

/// Ten decimal places, unless that would make a small risk or a small hope look like none.
fn rounded(chance: f64) -> String {
    let rounded = (chance * 1e10).round() / 1e10;
    let hides_something = rounded == 0.0 || (rounded == 1.0 && 1.0 - chance > 1e-14);
    if hides_something { chance } else { rounded }.to_string()
}

fn story(heading: &str, scenes: &[NarratedStep], is_narrated: bool) -> Vec<String> {
    let mut lines = vec![format!(
        "{heading} {}{}",
        counted(scenes.len(), "move"),
        if scenes.is_empty() { "." } else { ":" }
    )];
    for (scene, number) in scenes.iter().zip(1..) {
        let dice = if scene.dice.is_empty() {
            String::new()
        } else {
            format!("   (dice: {})", scene.dice)
        };
        lines.push(format!("{number:3}. {}{dice}", scene.title));
        let narration = scene
            .narration
            .iter()
            .filter(|line| is_narrated && !line.is_empty());
        lines.extend(narration.map(|line| format!("       {line}")));
    }
    lines
}

fn steps_in_json(scenes: &[NarratedStep]) -> Json {
    scenes.iter().map(|scene| scene.json.clone()).collect()
}

/// "3, 5 to 9".
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(", "),
    };
    numbers
        .chunk_by(|a, b| a + 1 == *b)
        .map(range)
        .collect::<Vec<_>>()
        .join(", ")
}

impl DetourOutcome {
    /// A word for programs, and a heading for people.
    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Hopeless => (
                "hopeless",
                "After these, it is proved that the game cannot be won:",
            ),
            Self::Lost => ("lost", "These lose the game at once:"),
            Self::Stuck => (
                "stuck",
                "After these, it is proved that none of the `actions` can win, though other words \
                 might:",
            ),
            Self::Doubtful => (
                "no_win_found",
                "After these no win was found, though there may be one:",
            ),
            Self::Unknown => (
                "unknown",
                "These meet a limit or ask a question, so what follows is not known:",
            ),
            Self::Error(_) => ("error", "These meet a script error:"),
        }
    }
}

impl SearchReport {
    /// `heard` hands over the narration since it was last called.
    pub fn of(
        findings: SearchResult,
        search_options: SearchOptions,
        session: &Session,
        search_target: &SearchTarget,
        heard: &dyn Fn() -> Vec<String>,
    ) -> Outcome<Self> {
        let tell = |steps: Option<&Vec<SearchStep>>| {
            steps
                .map(|steps| search_target.tell(session, steps, heard))
                .transpose()
        };
        let detours = findings
            .detours
            .iter()
            .flatten()
            .map(|it| search_target.tell(session, &it.steps, heard));
        Ok(Self {
            win: tell(findings.win.as_ref())?,
            dead_end: tell(findings.dead_end.as_ref())?,
            error: tell(findings.error.as_ref().map(|it| &it.1))?,
            detours: detours.collect::<Outcome<_>>()?,
            findings,
            search_options,
        })
    }

    pub fn answer(&self) -> Winnability {
        self.findings.answer
    }

    fn detours(&self) -> impl Iterator<Item = (&Detour, &Vec<NarratedStep>)> {
        self.findings.detours.iter().flatten().zip(&self.detours)
    }

    /// The script errors that the text leads up to.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        let on_detours = self.detours().filter_map(|(it, _)| {
            if let DetourOutcome::Error(fault) = &it.fate {
                Some(fault)
            } else {
                None
            }
        });
        self.findings.error.iter().map(|it| &it.0).chain(on_detours)
    }

    /// The first way into each kind of trouble, with a title.
    pub fn troubles(&self) -> IndexMap<String, &[NarratedStep]> {
        let named = [("the dead end", &self.dead_end), ("the error", &self.error)].into_iter();
        let mut troubles: IndexMap<_, _> = named
            .filter_map(|(title, it)| Some((title.into(), it.as_deref()?)))
            .collect();
        for (_, scenes) in self.detours() {
            if let Some(last) = scenes.last() {
                troubles.entry(last.title.clone()).or_insert(&scenes[..]);
            }
        }
        troubles
    }

    pub fn to_json(&self) -> Json {
        let findings = &self.findings;
        let answer = match findings.answer {
            Winnability::Yes => "yes",
            Winnability::No => "no",
            Winnability::Unknown => "unknown",
        };
        let reasons = findings
            .bounds
            .iter()
            .map(|bound| reason(bound, self.search_options.max_states));
        let bounds: Json = reasons
            .map(|(bound, message)| json!({ "bound": bound, "message": message }))
            .collect();
        let mut result = json!({
            "answer": answer, "certain": findings.is_certain, "best_chance": findings.best_chance,
            "states": findings.states, "steps": steps_in_json(self.win.as_deref().unwrap_or_default()),
            "shortest": findings.is_shortest, "stopped_by": bounds,
        });
        if self.search_options.finds_dead_ends {
            result["dead_end"] = self.dead_end.as_deref().map(steps_in_json).into();
        }
        if let Some((fault, _)) = &findings.error {
            result["error"] = json!(fault);
            result["error"]["steps"] = self.error.as_deref().map(steps_in_json).into();
        }
        for unseen in findings.unseen.iter() {
            result["unseen"] = json!(unseen);
        }
        let detour = |(it, scenes): (&Detour, &Vec<NarratedStep>)| {
            let error = if let DetourOutcome::Error(fault) = &it.fate {
                Some(fault)
            } else {
                None
            };
            let last = scenes.last();
            json!({
                "after": it.after, "move": last.map(|last| &last.json["move"]), "outcome": it.fate.words().0,
                "steps": steps_in_json(scenes), "error": error,
            })
        };
        if findings.detours.is_some() {
            result["detours"] = self.detours().map(detour).collect();
        }
        result
    }

    /// `has_flags` is for a reader who can give the options of the command line.
    pub fn to_text(&self, has_flags: bool) -> String {
        let findings = &self.findings;
        let mut lines = if findings.detours.is_some() {
            self.around_walkthrough()
        } else {
            self.verdict()
        };
        let reasons = findings
            .bounds
            .iter()
            .map(|bound| reason(bound, self.search_options.max_states).1);
        lines.extend(reasons.map(|reason| {
            format!(
                "Not all was seen: {}.",
                if has_flags {
                    &reason
                } else {
                    reason.split(" (--").next().unwrap_or_default()
                }
            )
        }));
        if let Some(unseen) = &findings.unseen {
            lines.extend(
                (unseen.depth > 0)
                    .then(|| format!("It went {} deep.", counted(unseen.depth, "move"))),
            );
            let lists = [
                ("Places never reached", &unseen.places),
                ("Things never held", &unseen.things),
                ("Your verbs that never succeeded", &unseen.verbs),
                ("Your methods that never ran", &unseen.methods),
            ];
            for (heading, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
                let (shown, rest) = names.split_at(names.len().min(MOST_NAMES));
                let rest = if rest.is_empty() {
                    String::new()
                } else {
                    format!(", and {} more", rest.len())
                };
                lines.push(format!("{heading}: {}{rest}.", shown.join(", ")));
            }
        }
        match (&self.dead_end, self.search_options.finds_dead_ends) {
            (Some(scenes), _) => lines.extend(story(
                "A dead end, not lost but past winning, is reached in",
                scenes,
                true,
            )),
            (None, true) if findings.bounds.is_empty() => {
                lines.push("There is no dead end.".into())
            }
            (None, true) => lines.push("No dead end was found in what was seen.".into()),
            (None, false) => {}
        }
        lines.extend(
            self.error
                .iter()
                .flat_map(|scenes| story("A script error is met in", scenes, true)),
        );
        lines.join("\n")
    }

    fn verdict(&self) -> Vec<String> {
        let findings = &self.findings;
        let states = counted(self.findings.states, "state");
        let Some(win) = &self.win else {
            return vec![match findings.answer {
                Winnability::No => {
                    format!("No: it cannot be won. Every reachable state was seen: {states}.")
                }
                _ => format!("Unknown: no win was found in {states}."),
            }];
        };
        let certainty = match findings.is_certain {
            Some(true) => "The win is certain: the right play wins whatever the dice do.",
            Some(false) => "The win is not certain: the dice can spoil it, or put it off for ever.",
            None => "Whether the win is certain is not known.",
        };
        let mut lines = story("Yes: it can be won in", win, true);
        lines.extend((!findings.is_shortest).then(|| "There may be a shorter win.".into()));
        let chance = findings.best_chance.map_or("not known".into(), rounded);
        lines.extend([
            certainty.into(),
            format!("The best chance is {chance}. {states} seen."),
        ]);
        lines
    }

    fn around_walkthrough(&self) -> Vec<String> {
        let mut lines = story(
            "The walkthrough leads to a win in",
            self.win.as_deref().unwrap_or_default(),
            false,
        );
        let mut groups = IndexMap::<_, IndexMap<_, Vec<_>>>::new();
        for (detour, scenes) in self.detours() {
            // What is proved holds for one fall of the dice.
            let is_dice_shown = |it: &NarratedStep| {
                !it.dice.is_empty()
                    && (detour.throws_dice || !matches!(detour.fate, DetourOutcome::Doubtful))
            };
            let titled = |it: &NarratedStep| {
                if is_dice_shown(it) {
                    format!("{} (dice: {})", it.title, it.dice)
                } else {
                    it.title.clone()
                }
            };
            let command = scenes.last().map(titled).unwrap_or_default();
            groups
                .entry(detour.fate.words())
                .or_default()
                .entry(command)
                .or_default()
                .push(detour.after + 1);
        }
        groups.sort_by_key(|(word, _), _| {
            [
                "hopeless",
                "stuck",
                "lost",
                "no_win_found",
                "unknown",
                "error",
            ]
            .iter()
            .position(|it| it == word)
        });
        for ((_, heading), commands) in &groups {
            lines.push((*heading).into());
            lines.extend(commands.iter().map(|(command, moves)| {
                format!("  {command}, in place of move {}", ranges(moves))
            }));
        }
        match self.findings.stopped_after {
            Some(after) => lines.push(format!(
                "Other moves were tried only in place of the first {after}."
            )),
            None if groups.is_empty() => {
                lines.push("After each of the other moves, it can still be won.".into())
            }
            None => {}
        }
        lines
    }
}
