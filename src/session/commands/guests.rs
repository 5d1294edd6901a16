//! Commands that list guests, bring one in and send one away.

use super::seeing::MAX_ROWS;
use super::{Command, columns};
use crate::eval::{Context, GUEST_SHARE};
use crate::load::{Loader, Submission, dismiss};
use crate::program::GuestRecord;
use crate::report::{Fault, Guest, Outcome, counted, on_one_line};
use crate::session::Session;
use crate::session::guests::submission_of;
use crate::world::{ObjectId, Symbol};

pub const COMMANDS: &[Command] = &[
    Command {
        usage: ":guests [NAME]",
        help: "Lists the guests, or shows one's classes, objects, share and faults.",
        run: list,
    },
    Command {
        usage: ":invite PATH",
        help: "Loads a script, a folder or a zip as one guest, in place of any of that name.",
        run: invite,
    },
    Command {
        usage: ":dismiss NAME",
        help: "Sends a guest away, with its objects, exits and timers.",
        run: send_away,
    },
];

/// The names in a row of the list.
const NAMES_LISTED: usize = 5;

/// What a guest has in the world, and what it has used.
pub struct GuestSummary {
    pub guest: Guest,
    pub root: std::path::PathBuf,
    pub left_out: Option<Fault>,
    pub classes: Vec<String>,
    pub places: Vec<ObjectId>,
    /// Those that are no place.
    pub objects: Vec<ObjectId>,
    /// Each bound, with how much of it is used.
    pub share: Vec<(&'static str, u64, u64)>,
    pub skipped_turns: u64,
    pub dropped_lines: u64,

    pub faults: Vec<(Fault, u64)>,
}

impl GuestSummary {
    fn of(me: &Context, record: &GuestRecord) -> Self {
        let guest = record.guest;
        let world = me.world();
        let account = me.guests().account(guest);
        let classes = world
            .classes()
            .keys()
            .filter(|it| it.guest() == Some(guest));
        let objects = world.objects_of(guest).filter(|&it| !world.is_inner(it));
        let (places, objects) = objects.partition(|&it| world.is_a(it, Symbol::new("place")));
        let share = vec![
            ("steps", account.most_steps, me.budget().limits.guest_steps),
            (
                "objects",
                world.count_of(guest) as u64,
                GUEST_SHARE.objects as u64,
            ),
            (
                "timers",
                world.timers_of(guest).count() as u64,
                GUEST_SHARE.timers as u64,
            ),
            (
                "KiB",
                me.bytes_kept_by(guest).div_ceil(1024),
                GUEST_SHARE.stored_bytes >> 10,
            ),
        ];
        Self {
            guest,
            root: record.root.clone(),
            left_out: record.left_out.as_ref().map(|it| it.fault.clone()),
            classes: classes.map(Symbol::to_string).collect(),
            places,
            objects,
            share,
            skipped_turns: account.skipped_turns,
            dropped_lines: account.dropped_lines,

            faults: account.faults,
        }
    }
}

impl Session {
    /// In order of name.
    pub fn guest_summaries(&self) -> Vec<GuestSummary> {
        let program = self.machine.program();
        let records = program.guests_by_name().into_iter();
        records
            .map(|it| GuestSummary::of(&self.machine.outside(), it))
            .collect()
    }
}

fn some_of(names: Vec<String>, most: usize) -> String {
    match names.len().checked_sub(most) {
        _ if names.is_empty() => "none".into(),
        None | Some(0) => names.join(", "),
        Some(more) => format!("{} and {more} more", names[..most].join(", ")),
    }
}

fn one_line(fault: &Fault) -> String {
    let place = fault.place_in_users_file().map(|it| format!("{it}: "));
    on_one_line(&format!("{}{}", place.unwrap_or_default(), fault.message()))
}

/// What the list says of a guest, each line with its heading.
fn rows(session: &Session, summary: &GuestSummary, most: usize) -> Vec<(String, String)> {
    if let Some(fault) = &summary.left_out {
        return vec![("left out".into(), one_line(fault))];
    }
    let world = session.machine.world();
    let names = |objects: &[ObjectId]| {
        objects
            .iter()
            .map(|&it| world.name(it).to_string())
            .collect()
    };
    let shares = summary
        .share
        .iter()
        .map(|(name, used, most)| format!("{used} of {most} {name}"));
    let mut rows = vec![
        ("classes".into(), some_of(summary.classes.clone(), most)),
        ("places".into(), some_of(names(&summary.places), most)),
        ("objects".into(), some_of(names(&summary.objects), most)),
        ("share".into(), Vec::from_iter(shares).join(", ")),
    ];
    let losses = [
        (summary.skipped_turns, "turn"),
        (summary.dropped_lines, "line"),
    ];
    for (count, noun) in losses.into_iter().filter(|it| it.0 > 0) {
        rows.push(("left out".into(), counted(count as usize, noun)));
    }
    for (fault, times) in &summary.faults {
        rows.push((
            "fault".into(),
            format!("{} ({})", one_line(fault), counted(*times as usize, "time")),
        ));
    }
    rows
}

fn record_called(session: &Session, name: &str) -> Outcome<GuestRecord> {
    let program = session.machine.program();
    let name = name.trim_matches(['"', '\'']);
    program.guest_called(name).cloned().ok_or_else(|| {
        let names = program.guests.values().map(|it| it.guest.to_string());
        Fault::new(format!("there is no guest called `{name}`"))
            .suggest(name, names)
            .note("`:guests` lists them")
    })
}

fn list(session: &mut Session, argument: &str) -> Outcome<()> {
    let me = session.machine.outside();
    if !argument.is_empty() {
        let summary = GuestSummary::of(&me, &record_called(session, argument)?);
        session.say(&format!(
            "{}\n{}",
            summary.guest,
            columns(rows(session, &summary, MAX_ROWS))
        ))?;
        let faults = summary
            .left_out
            .iter()
            .chain(summary.faults.iter().map(|it| &it.0));
        for fault in faults {
            session.say(&format!("\n{fault}"))?;
        }
        return Ok(());
    }
    let program = session.machine.program();
    if !program.has_guests() {
        return session.say("There are no guests. `:invite PATH` loads one.");
    }
    for summary in session.guest_summaries() {
        session.say(&format!(
            "{}\n{}",
            summary.guest,
            columns(rows(session, &summary, NAMES_LISTED))
        ))?;
    }
    Ok(())
}

fn invite(session: &mut Session, argument: &str) -> Outcome<()> {
    let host = session.setup.host.clone();
    let path = session.path_from(argument);
    let known = record_called(session, argument)
        .ok()
        .filter(|_| host.entry(&path).is_none());
    let submission = match known {
        Some(record) => submission_of(&*host, &record)?,
        None => Submission::of_all(&*host, &[path])
            .map_err(|fault| fault.help("give the path of a script, a folder or a zip"))?,
    };
    let earlier = record_called(session, &submission.name).ok();
    let is_replacement = earlier.is_some_and(|it| it.left_out.is_none());
    let folder = session.setup.folder.clone();
    let guest = session.run(&format!(":invite {argument}"), |me| {
        Loader::new(me, &folder).invite(&submission)?
    })?;
    session.say(&format!(
        "{} {guest}.",
        if is_replacement {
            "Replaced"
        } else {
            "Invited"
        }
    ))
}

fn send_away(session: &mut Session, argument: &str) -> Outcome<()> {
    let guest = record_called(session, argument)?.guest;
    session.run(&format!(":dismiss {guest}"), |me| dismiss(me, guest))?;
    session.say(&format!("Dismissed {guest}."))
}
