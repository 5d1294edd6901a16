//! A search's findings as text, as JSON, and as lines to type.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::detours::{Detour, DetourOutcome};
use super::narrated_steps::{Heard, NarratedStep};
use super::probe::SearchLimit;
use super::walkthrough::{SlipKind, WalkthroughSlip};
use super::{SearchOptions, SearchResult, SearchStep, SearchTarget, Winnability};
use crate::eval::UntrustedReason;
use crate::report::{Fault, Outcome, counted};
use crate::session::Session;

/// Of a longer list of names, the rest are counted.
const MOST_NAMES: usize = 10;

/// How much a report in text says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// For a reader who can give no option of the command line.
    ForPage,
    Short,
    /// With each move's narration, and no list cut short.
    Full,
}

pub struct SearchReport {
    findings: SearchResult,
    search_options: SearchOptions,
    pub win: Option<Vec<NarratedStep>>,
    dead_end: Option<Vec<NarratedStep>>,
    error: Option<Vec<NarratedStep>>,
    /// The step with which each detour leaves the win.
    detours: Vec<NarratedStep>,
    /// What the game said to each of the walkthrough's slips.
    slip_replies: Vec<Vec<String>>,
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
        SearchLimit::Walkthrough => (
            "walkthrough",
            "the walkthrough goes wrong, so nothing else was tried".into(),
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
                "These meet a limit or read a line, so what follows is not known:",
            ),
            Self::Error => ("error", "These meet a script error:"),
        }
    }
}

impl SlipKind {
    fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Error(fault) => Some(fault),
            _ => None,
        }
    }

    /// A word for programs, and the end of a sentence for people.
    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::NotUnderstood => ("not_understood", "is not understood"),
            Self::Refused => ("refused", "is refused"),
            Self::Error(_) => ("error", "meets a script error"),
        }
    }
}

impl Detail {
    /// The first of some items, and how many are left out.
    fn first_of<T>(self, items: &[T]) -> (&[T], usize) {
        let count = match self {
            Self::Full => items.len(),
            _ => items.len().min(MOST_NAMES),
        };
        (&items[..count], items.len() - count)
    }
}

impl SearchReport {
    pub fn of(
        findings: SearchResult,
        search_options: SearchOptions,
        session: &Session,
        search_target: &SearchTarget,
        heard: Heard,
    ) -> Outcome<Self> {
        let tell = |steps: Option<&Vec<SearchStep>>| {
            steps
                .map(|steps| search_target.tell(session, steps, heard))
                .transpose()
        };
        let win = findings.win.as_deref().unwrap_or_default();
        let detours = findings.detours.iter().flatten().map(|(detour, _)| detour);
        let reply_to = |it: &WalkthroughSlip| search_target.reply_to_line(session, it.line, heard);
        Ok(Self {
            slip_replies: findings.slips.iter().map(reply_to).collect(),
            win: tell(findings.win.as_ref())?,
            dead_end: tell(findings.dead_end.as_ref())?,
            error: tell(findings.error.as_ref().map(|it| &it.1))?,
            detours: search_target.tell_detours(session, win, detours, heard)?,
            findings,
            search_options,
        })
    }

    pub fn answer(&self) -> Winnability {
        self.findings.answer
    }

    /// Whether the win or the walkthrough meets a script error, or a mistake keeps that from winning.
    pub fn is_spoilt(&self) -> bool {
        self.findings.is_win_faulty
            || self.slip_fault().is_some()
            || self.findings.bounds.contains(&SearchLimit::Walkthrough)
    }

    fn detours(&self) -> impl Iterator<Item = (&Detour, Option<&Fault>, &NarratedStep)> {
        let detours = self.findings.detours.iter().flatten().zip(&self.detours);
        detours.map(|((detour, fault), step)| (detour, fault.as_ref(), step))
    }

    /// From the start.
    fn steps_of(&self, detour: &Detour, last: &NarratedStep) -> Vec<NarratedStep> {
        let win = self.win.iter().flatten().take(detour.after);
        win.chain([last]).cloned().collect()
    }

    fn slip_fault(&self) -> Option<&Fault> {
        self.findings.slips.last()?.kind.fault()
    }

    /// The script errors that the text leads up to, each once.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        let first = self.findings.error.iter().map(|it| &it.0);
        let on_detours = self.detours().filter_map(|(_, fault, _)| fault);
        let mut places = std::collections::HashSet::new();
        let all = self.slip_fault().into_iter().chain(first).chain(on_detours);
        all.filter(move |fault| places.insert(fault.location().map(|it| it.span())))
    }

    /// The first way into each kind of trouble, with a title.
    pub fn troubles(&self) -> IndexMap<String, Vec<NarratedStep>> {
        let named = [("the dead end", &self.dead_end), ("the error", &self.error)].into_iter();
        let mut troubles: IndexMap<_, _> = named
            .filter_map(|(title, it)| Some((title.into(), it.clone()?)))
            .collect();
        for (detour, _, last) in self.detours() {
            troubles
                .entry(last.title.clone())
                .or_insert_with(|| self.steps_of(detour, last));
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
        if findings.is_win_faulty {
            result["error"]["is_on_win"] = true.into();
        }
        if let Some(unseen) = &findings.unseen {
            result["unseen"] = json!(unseen);
        }
        let slips = findings.slips.iter().zip(&self.slip_replies);
        for ((slip, reply), key) in slips.zip(["slip", "later_slip"]) {
            result[key] = json!({
                "line": slip.line, "text": slip.text, "kind": slip.kind.words().0,
                "output": reply, "error": slip.kind.fault(),
            });
        }
        if let Some(moves) = findings.unfinished_after {
            result["unfinished_after"] = moves.into();
        }
        let detour = |(it, fault, last): (&Detour, Option<&Fault>, &NarratedStep)| {
            json!({
                "after": it.after, "move": last.json["move"], "outcome": it.fate.words().0,
                "steps": steps_in_json(&self.steps_of(it, last)), "error": fault,
            })
        };
        if findings.detours.is_some() {
            result["detours"] = self.detours().map(detour).collect();
            result["stopped_after"] = findings.stopped_after.into();
        }
        result
    }

    pub fn to_text(&self, detail: Detail) -> String {
        let findings = &self.findings;
        let is_narrated = detail == Detail::Full;
        let mut lines = self.slip_lines();
        if findings.bounds.contains(&SearchLimit::Walkthrough) {
            lines.push("The walkthrough does not win. Mend the first line that is wrong, and search again.".into());
            return lines.join("\n");
        }
        lines.extend(findings.unfinished_after.map(|moves| {
            let moves = counted(moves, "move");
            format!(
                "The walkthrough has not won after its {moves}, so the search went on from there."
            )
        }));
        lines.extend(match findings.detours {
            Some(_) => self.around_walkthrough(detail),
            None => self.verdict(is_narrated),
        });
        let reasons = findings
            .bounds
            .iter()
            .map(|bound| reason(bound, self.search_options.max_states).1);
        lines.extend(reasons.map(|reason| {
            format!(
                "Not all was seen: {}.",
                if detail != Detail::ForPage {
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
                let (shown, rest) = detail.first_of(names);
                let rest = match rest {
                    0 => String::new(),
                    _ => format!(", and {rest} more"),
                };
                lines.push(format!("{heading}: {}{rest}.", shown.join(", ")));
            }
        }
        match (&self.dead_end, self.search_options.finds_dead_ends) {
            (Some(scenes), _) => lines.extend(story(
                "A dead end, not lost but past winning, is reached in",
                scenes,
                is_narrated,
            )),
            (None, true) if findings.bounds.is_empty() => {
                lines.push("There is no dead end.".into())
            }
            (None, true) => lines.push("No dead end was found in what was seen.".into()),
            (None, false) => {}
        }
        match &self.error {
            Some(scenes) if findings.is_win_faulty => lines.push(format!(
                "The win passes through a script error, at move {}.",
                scenes.len()
            )),
            Some(scenes) => lines.extend(story("A script error is met in", scenes, is_narrated)),
            None => {}
        }
        lines.join("\n")
    }

    fn slip_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (slip, reply) in self.findings.slips.iter().zip(&self.slip_replies) {
            let verdict = slip.kind.words().1;
            lines.push(format!(
                "Line {} of the walkthrough, `{}`, {verdict}.",
                slip.line, slip.text
            ));
            let reply = reply.iter().filter(|it| !it.is_empty());
            lines.extend(reply.take(3).map(|it| format!("  {it}")));
        }
        lines
    }

    fn verdict(&self, is_narrated: bool) -> Vec<String> {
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
        let mut lines = story("Yes: it can be won in", win, is_narrated);
        lines.extend((!findings.is_shortest).then(|| "There may be a shorter win.".into()));
        if !findings.has_dice {
            lines.push(format!("{states} seen."));
            return lines;
        }
        let chance = findings.best_chance.map_or("not known".into(), rounded);
        lines.extend([
            certainty.into(),
            format!("The best chance is {chance}. {states} seen."),
        ]);
        lines
    }

    fn around_walkthrough(&self, detail: Detail) -> Vec<String> {
        let win = self.win.as_deref().unwrap_or_default();
        let mut lines = story(
            "The walkthrough leads to a win in",
            win,
            detail == Detail::Full,
        );
        let mut groups = IndexMap::<_, IndexMap<_, Vec<_>>>::new();
        for (detour, _, last) in self.detours() {
            // What is proved holds for one fall of the dice.
            let is_proved = detour.fate != DetourOutcome::Doubtful;
            let command = if !last.dice.is_empty() && (detour.throws_dice || is_proved) {
                format!("{} (dice: {})", last.title, last.dice)
            } else {
                last.title.clone()
            };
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
            // Commands that spoil the game at the same moves share a line.
            let mut by_moves = IndexMap::<_, Vec<&str>>::new();
            for (command, moves) in commands {
                by_moves.entry(ranges(moves)).or_default().push(command);
            }
            let rows: Vec<_> = by_moves.into_iter().collect();
            let (shown, rest) = detail.first_of(&rows);
            for (moves, commands) in shown {
                let commands = match &commands[..] {
                    [first, _, _, _, ..] if detail != Detail::Full => {
                        format!("{first} and {} others", commands.len() - 1)
                    }
                    _ => commands.join("; "),
                };
                lines.push(format!("  {commands}, in place of move {moves}"));
            }
            if rest > 0 {
                let advice = if detail == Detail::Short {
                    " (--verbose lists them)"
                } else {
                    ""
                };
                lines.push(format!("  and {rest} more such lines{advice}"));
            }
        }
        match self.findings.stopped_after {
            Some(after) => lines.push(format!(
                "It got as far as move {after} of {}: nothing else was tried after that.",
                win.len()
            )),
            None if groups.is_empty() => {
                lines.push("After each of the other moves, it can still be won.".into())
            }
            None => {}
        }
        lines
    }
}
