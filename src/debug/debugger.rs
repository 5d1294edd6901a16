//! `:debug`: a prompt of its own, which moves through the record of a run.

use std::rc::Rc;

use super::listing::{first_line, no_steps};
use super::run::listed;
use super::{Run, StepKind, WhoseCode, evaluate_at, focus_of};
use crate::report::{Fault, Outcome, on_one_line};
use crate::session::{PastCommand, PromptMode, Session};
use crate::world::same_name;

const HELP: &str = "\
into           the next step, inside a call if there is one; Enter repeats a move
over           the next step of this call
out            on to where this call answers
back           the step before
line N         on to a line's next run, as in `line 7` or `line till.rhai:7`
watch NAME     on to the next change of a slot or a variable
step N         the step with that number; also `start` and `end`
where          the calls in progress, and their variables
list           the code around this line
quit           back to the prompt
Anything else is Rhai, evaluated at this moment, and changes nothing.
`print(end)` shows a variable called `end`.";

const LINES_AROUND: usize = 5;
const MOST_CALLS_SHOWN: usize = 20;

struct Debugger {
    command: Rc<PastCommand>,
    whose: WhoseCode,
    run: Run,
    step: usize,
    /// What an empty line repeats.
    last_move: String,
}

pub fn run(session: &mut Session, argument: &str) -> Outcome<()> {
    let (whose, number) = match argument.strip_prefix("all") {
        Some(rest) => (WhoseCode::All, rest.trim()),
        None => (WhoseCode::Own, argument),
    };
    let focus = focus_of(session)?;
    let run = Run::record(session, &focus.command, whose, None)?;
    if run.steps.is_empty() {
        return session.say(&no_steps(&focus.command.label, whose).replace(":steps", ":debug"));
    }
    let asked_about = focus
        .step
        .filter(|&it| whose == WhoseCode::Own && it < run.steps.len());
    let mut debugger = Debugger {
        step: asked_about.or(run.failing_step).unwrap_or(0),
        command: focus.command,
        whose,
        run,
        last_move: "into".into(),
    };
    if !number.is_empty() {
        debugger.step = debugger.numbered(number)?;
    }
    session.say(&format!(
        "Stepping through `{}`. Type into, over, out, back, an expression, help or quit.",
        first_line(&debugger.command.label)
    ))?;
    super::note_edits(session, &debugger.run)?;
    session.say(&debugger.position())?;
    session.enter_mode(Box::new(debugger));
    Ok(())
}

impl PromptMode for Debugger {
    fn prompt(&self) -> &'static str {
        "debug> "
    }

    fn allows(&self, colon_command: &str) -> bool {
        [":steps", ":help"].contains(&colon_command)
    }

    fn take_line(&mut self, session: &mut Session, line: &str) -> Outcome<bool> {
        let line = if line.is_empty() {
            self.last_move.clone()
        } else {
            line.into()
        };
        let text = match line.to_lowercase().as_str() {
            "quit" | "exit" => return Ok(false),
            "help" | "?" => HELP.into(),
            "where" => self.calls_in_progress(),
            "list" => self.code_around(),
            _ => match self.destination(&line) {
                Some(step) => {
                    self.last_move = line;
                    step.map(|step| self.go_to(step))?
                }
                None => {
                    let printed = line
                        .strip_prefix("print")
                        .filter(|it| it.starts_with(['(', ' ']));
                    let moment = (self.whose, self.step);
                    evaluate_at(session, &self.command, moment, printed.unwrap_or(&line))
                        .map_err(|fault| fault.note("this is the debugger: `help` lists its commands, and `quit` leaves it"))?
                }
            },
        };
        session.say(&text).map(|()| true)
    }
}

/// Where a move leads.
enum Destination {
    Step(usize),
    /// Why there is nowhere to go.
    Nowhere(String),
}

impl Debugger {
    /// Nothing if the line is not a move.
    fn destination(&self, line: &str) -> Option<Outcome<Destination>> {
        let (word, argument) = line.split_once(' ').unwrap_or((line, ""));
        let argument = argument.trim();
        let depth = self.run.depth_of(self.step);
        let is_name = argument.starts_with(char::is_alphanumeric);
        let or_end = |found: Option<usize>| {
            found.map_or_else(|| Destination::Nowhere(self.ending()), Destination::Step)
        };
        Some(Ok(match (word.to_lowercase().as_str(), argument) {
            ("into" | "step" | "next", "") => or_end(self.next_where(|_| true)),
            ("over", "") => or_end(self.next_where(|it| self.run.depth_of(it) <= depth)),
            ("out", "") => or_end(self.next_where(|it| {
                let is_answer = self.run.steps[it].kind == StepKind::Answer;
                self.run.depth_of(it) < depth + usize::from(is_answer)
            })),
            ("back", "") => match self.step.checked_sub(1) {
                Some(step) => Destination::Step(step),
                None => Destination::Nowhere("This is the first step.".into()),
            },
            ("start", "") => Destination::Step(0),
            ("end" | "continue", "") => Destination::Step(self.run.steps.len() - 1),
            ("step", _) if is_name => return Some(self.numbered(argument).map(Destination::Step)),
            ("line" | "break", _) if is_name => return Some(self.next_run_of(argument)),
            ("watch", _) if is_name => self.next_change_of(argument),
            _ => return None,
        }))
    }

    fn next_where(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        (self.step + 1..self.run.steps.len()).find(|&it| is_wanted(it))
    }

    /// The next such step; or else says whether there was an earlier one.
    fn search(&self, is_wanted: impl Fn(usize) -> bool, what: &str) -> Destination {
        match (
            self.next_where(&is_wanted),
            (0..=self.step).rfind(|&it| is_wanted(it)),
        ) {
            (Some(step), _) => Destination::Step(step),
            (None, Some(last)) => Destination::Nowhere(format!(
                "{what} no more. The last time was `step {}`.",
                last + 1
            )),
            (None, None) => Destination::Nowhere(format!("{what} at no step of this command.")),
        }
    }

    fn numbered(&self, number: &str) -> Outcome<usize> {
        let count = self.run.steps.len();
        let step = number
            .parse::<usize>()
            .ok()
            .filter(|it| (1..=count).contains(it));
        step.map(|it| it - 1).ok_or_else(|| {
            Fault::new(format!(
                "a step is a number from 1 to {count}, not `{number}`"
            ))
        })
    }

    fn next_run_of(&self, place: &str) -> Outcome<Destination> {
        let (file, number) = place.rsplit_once(':').unwrap_or(("", place));
        let line: usize = number
            .parse()
            .map_err(|_| Fault::new("write it as `line 7`, or `line till.rhai:7`"))?;
        let here = &self.run.steps[self.step].location.source;
        let is_in_file = |source: &crate::report::Source| match file {
            "" if here.origin == crate::report::Origin::Prompt => true,
            "" => source.origin == here.origin,
            _ => source.name.ends_with(file),
        };
        let is_wanted = |step: usize| {
            let step = &self.run.steps[step];
            step.kind != StepKind::Answer
                && step.location.line == line
                && is_in_file(&step.location.source)
        };
        Ok(self.search(is_wanted, &format!("Line {place} runs")))
    }

    fn next_change_of(&self, name: &str) -> Destination {
        let wanted = name.strip_prefix("this.").unwrap_or(name).replace(' ', ".");
        let is_meant = |changed: &str| {
            let changed = changed.trim_end_matches("()");
            let slot = changed.rsplit('.').next().unwrap_or(changed);
            [changed, slot]
                .iter()
                .any(|it| same_name(&it.replace(' ', "."), wanted.trim_end_matches("()")))
        };
        let is_wanted = |step: usize| {
            self.run.steps[step]
                .changes
                .iter()
                .any(|it| is_meant(&it.name))
        };
        self.search(is_wanted, &format!("`{name}` changes"))
    }

    fn ending(&self) -> String {
        match self.run.is_cut {
            true => "The record ends here, though the command went on.".into(),
            false => "The command has no further step. `back` goes back, and `quit` leaves.".into(),
        }
    }

    fn go_to(&mut self, destination: Destination) -> String {
        match destination {
            Destination::Step(step) => {
                self.step = step;
                self.position()
            }
            Destination::Nowhere(reason) => reason,
        }
    }

    fn position(&self) -> String {
        let step = &self.run.steps[self.step];
        let mut lines = vec![format!(
            "Step {} of {}, {}",
            self.step + 1,
            self.run.steps.len(),
            self.whereabouts(self.step)
        )];
        if step.kind != StepKind::Answer {
            lines.push(format!(
                "{:>5} | {}",
                step.location.line,
                step.source_text()
            ));
        }
        if !step.variables.is_empty() {
            lines.push(format!("  now:  {}", listed(&step.variables)));
        }
        match (step.kind, self.run.event_at(self.step)) {
            (StepKind::Call, _) => {}
            (_, Some(event)) => lines.push(format!("  it {event}")),
            (_, None) => lines.extend(
                Some(step.effects())
                    .filter(|it| !it.is_empty())
                    .map(|it| format!("  then: {it}")),
            ),
        }
        printable(&lines)
    }

    fn whereabouts(&self, step: usize) -> String {
        let step = &self.run.steps[step];
        let call = &self.run.calls[step.call];
        match call.title.as_str() {
            crate::analysis::PROMPT => "at the prompt".into(),
            title => format!("in {title} at {}", step.location),
        }
    }

    fn calls_in_progress(&self) -> String {
        let mut lines = Vec::new();
        for number in self.run.stack_at(self.step).take(MOST_CALLS_SHOWN) {
            let step = &self.run.steps[number];
            lines.push(format!(
                "{}: {}",
                self.whereabouts(number),
                step.source_text()
            ));
            lines.extend(step.variables.iter().map(|it| format!("    {it}")));
        }
        let rest = self.run.stack_at(self.step).skip(MOST_CALLS_SHOWN).count();
        lines.extend((rest > 0).then(|| format!("and {rest} more")));
        printable(&lines)
    }

    fn code_around(&self) -> String {
        let here = &self.run.steps[self.step].location;
        let first = here.line.saturating_sub(LINES_AROUND).max(1);
        let numbered = (first..).zip(here.source.lines(first, here.line + LINES_AROUND));
        let row = |(number, text): (usize, &str)| {
            let arrow = if number == here.line { "->" } else { "  " };
            format!("{arrow}{number:>3} | {}", text.replace('\t', "    "))
        };
        printable(&numbered.map(row).collect::<Vec<_>>())
    }
}

/// A terminal would obey a control character.
fn printable(lines: &[String]) -> String {
    let each: Vec<_> = lines.iter().map(|it| on_one_line(it)).collect();
    each.join("\n")
}
