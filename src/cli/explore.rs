//! `askworld explore`.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::arguments::{ExploreTask, Options};
use super::{Status, say};
use crate::eval::Doubt;
use crate::explore::{Answer, Bound, Findings, Quest, Scene, Step, Wishes, explore};
use crate::report::{Outcome, counted};
use crate::session::{Notebook, Session};
use crate::shell::{Output, catch_interrupts, report};
use crate::transcript::write_transcript;

struct Stories {
    win: Option<Vec<Scene>>,
    dead_end: Option<Vec<Scene>>,
    error: Option<Vec<Scene>>,
}

pub fn run(task: &ExploreTask, options: &Options) -> Outcome<Status> {
    let notebook = Rc::new(RefCell::new(Notebook::default()));
    let mut session = Session::start(options.setup(std::slice::from_ref(&task.world)), notebook.clone())?;
    let quest = Quest::find(&mut session, task.puzzle.as_deref(), task.character.as_deref())?;
    if let Some(player) = session.player().filter(|_| !options.json) {
        say(format!("Playing as {}.", session.machine().world().name(player)))?;
    }
    catch_interrupts(session.interrupt());
    let (mut output, total) = (Output::new(false), u64::from(task.max_states));
    let deadline = session.setup().limits.time.and_then(|time| session.host().elapsed().checked_add(time));
    let wishes = Wishes { max_states: total as usize, finds_dead_ends: task.dead_ends, deadline };
    let start = task.timing.then(|| session.machine().rehearsal.restart_stopwatch()).map(|_| std::time::Instant::now());
    let findings = explore(&mut session, &quest, &wishes, &mut |states| output.progress(states as u64, total));
    output.progress(total, total);
    let findings = findings?;
    let seconds = start
        .map(|start| [session.machine().rehearsal.restart_stopwatch(), start.elapsed()].map(|it| it.as_secs_f64()))
        .map(|[scripts, all]| (scripts, all - scripts));
    session.interrupt().clear();

    let tell = |steps: Option<&Vec<Step>>| {
        steps.map(|steps| quest.tell(&session, steps, &|| notebook.take().lines)).transpose()
    };
    let stories = Stories {
        win: tell(findings.win.as_ref())?,
        dead_end: tell(findings.dead_end.as_ref())?,
        error: tell(findings.error.as_ref().map(|it| &it.1))?,
    };
    if options.json {
        let mut result = to_json(&findings, &stories, task);
        if let Some((scripts, own)) = seconds {
            result["seconds"] = json!({ "scripts": scripts, "search": own });
        }
        say(result)?;
    } else {
        describe(&findings, &stories, task)?;
        if let Some((scripts, own)) = seconds {
            say(format!("The scripts took {scripts:.2} s, and the search's own work {own:.2} s."))?;
        }
    }
    if let (Some(path), Some(win)) = (&task.transcript, &stories.win) {
        // `askworld test` must replay it with no further flag, so the user's own classes are loaded in it.
        let mut setup = session.setup().clone();
        let loads: Vec<_> = setup.overlays.drain(..).map(|file| format!(":load {}", file.display())).collect();
        write_transcript(path, &setup, &[loads, quest.script(&session, win)].concat())?;
    } else if task.transcript.is_some() {
        output.aside("note: there is no win to write as a transcript");
    }
    Ok(match findings.answer {
        Answer::Yes => Status::Success,
        Answer::No => Status::Failure,
        Answer::Unknown => Status::Code(3),
    })
}

/// A word for programs, and a sentence for people.
fn reason(bound: &Bound, task: &ExploreTask) -> (&'static str, String) {
    match bound {
        Bound::States => ("states", format!("the search stopped at {} states (--max-states)", task.max_states)),
        Bound::Memory => ("memory", "the search ran out of memory (--max-memory)".into()),
        Bound::Interrupted => ("interrupted", "the search was interrupted".into()),
        Bound::Time => ("time", "the search ran out of time (--max-seconds)".into()),
        Bound::Verbs(verbs) => ("verbs", format!("`actions` never offers {}", verbs.join(", "))),
        Bound::Step(Doubt::FreeText(method)) => {
            ("verbs", format!("`{method}` is given text that the player chooses, which could be anything"))
        }
        Bound::Lists => ("verbs", "a win may need one command that names several things, such as `take all`".into()),
        Bound::Step(Doubt::Closure) => {
            ("closure", "a step put a closure in a captured variable, which a state cannot hold".into())
        }
        Bound::Step(Doubt::Input) => ("input", "a step asks for a line of input, which could be anything".into()),
        Bound::ScriptError => ("error", "a step met a script error".into()),
        Bound::Step(Doubt::Limit(limit)) => ("limit", format!("a step met a limit: {limit}")),
        Bound::Step(Doubt::EndlessDice) => {
            ("endless_dice", "a step has endless dice, or too many outcomes to follow".into())
        }
        Bound::Step(Doubt::DiceRolledBack) => {
            ("dice_rolled_back", "a step's dice were rolled back, so their outcomes are not independent".into())
        }
        Bound::Step(Doubt::Declaration) => {
            ("declaration", "a step declared something, which a state cannot hold".into())
        }
    }
}

fn to_json(findings: &Findings, stories: &Stories, task: &ExploreTask) -> Json {
    let steps = |scenes: &Option<Vec<Scene>>| {
        scenes.as_ref().map(|scenes| scenes.iter().map(|scene| scene.json.clone()).collect::<Json>())
    };
    let answer = match findings.answer {
        Answer::Yes => "yes",
        Answer::No => "no",
        Answer::Unknown => "unknown",
    };
    let bounds: Json = findings
        .bounds
        .iter()
        .map(|bound| reason(bound, task))
        .map(|(bound, message)| json!({ "bound": bound, "message": message }))
        .collect();
    let mut result = json!({
        "answer": answer, "certain": findings.is_certain, "best_chance": findings.best_chance,
        "states": findings.states, "steps": steps(&stories.win).unwrap_or(json!([])), "stopped_by": bounds,
    });
    if task.dead_ends {
        result["dead_end"] = steps(&stories.dead_end).into();
    }
    if let Some((fault, _)) = &findings.error {
        result["error"] = json!(fault);
        result["error"]["steps"] = steps(&stories.error).into();
    }
    result
}

/// Ten decimal places, unless that would make a small risk or a small hope look like none.
fn rounded(chance: f64) -> String {
    let rounded = (chance * 1e10).round() / 1e10;
    let hides_something = rounded == 0.0 || (rounded == 1.0 && 1.0 - chance > 1e-14);
    if hides_something { chance } else { rounded }.to_string()
}

fn tell_story(heading: &str, scenes: &[Scene]) -> Outcome<()> {
    say(format!("{heading} {}{}", counted(scenes.len(), "move"), if scenes.is_empty() { "." } else { ":" }))?;
    for (scene, number) in scenes.iter().zip(1..) {
        say(format!(
            "{number:3}. {}{}",
            scene.title,
            if scene.dice.is_empty() { String::new() } else { format!("   (dice: {})", scene.dice) }
        ))?;
        scene.narration.iter().filter(|line| !line.is_empty()).try_for_each(|line| say(format!("       {line}")))?;
    }
    Ok(())
}

fn describe(findings: &Findings, stories: &Stories, task: &ExploreTask) -> Outcome<()> {
    let states = counted(findings.states, "state");
    match (&stories.win, findings.answer) {
        (Some(win), _) => tell_story("Yes: it can be won in", win)?,
        (None, Answer::No) => say(format!("No: it cannot be won. Every reachable state was seen: {states}."))?,
        (None, _) => say(format!("Unknown: no win was found in {states}."))?,
    }
    if findings.answer == Answer::Yes {
        let certainty = match findings.is_certain {
            Some(true) => "The win is certain: the right play wins whatever the dice do.",
            Some(false) => "The win is not certain: the dice can spoil it, or put it off for ever.",
            None => "Whether the win is certain is not known.",
        };
        let chance = findings.best_chance.map_or("not known".into(), rounded);
        say(format!("{certainty}\nThe best chance is {chance}. {states} seen."))?;
    }
    findings.bounds.iter().try_for_each(|bound| say(format!("Not all was seen: {}.", reason(bound, task).1)))?;
    match &stories.dead_end {
        Some(scenes) => tell_story("A dead end, not lost but past winning, is reached in", scenes)?,
        None if task.dead_ends => say(if findings.bounds.is_empty() {
            "There is no dead end."
        } else {
            "No dead end was found in what was seen."
        })?,
        None => {}
    }
    if let (Some((fault, _)), Some(scenes)) = (&findings.error, &stories.error) {
        tell_story("A script error is met in", scenes)?;
        report(fault);
    }
    Ok(())
}
