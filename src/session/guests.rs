//! Guests coming and going: at the start, by a command, and when their files are edited.

use std::path::{Path, PathBuf};

use super::reload_audit::load_files;
use super::{Session, Setup};
use crate::eval::Context;
use crate::host::Host;
use crate::load::{Loader, Submission, SubmissionSet, digest_of, invite_all};
use crate::primitives::return_to_clock;
use crate::program::{GuestRecord, Program};
use crate::report::{Event, Fault, Guest, Origin, Outcome};
use crate::world::same_name;

/// Where guests come from.
#[derive(Clone)]
pub enum GuestPath {
    /// A folder or a zip, in which each script, sub-folder and zip is a guest; or one script.
    Each(PathBuf),
    /// A script, a folder or a zip that is one guest.
    One(PathBuf),
}

impl GuestPath {
    pub fn path(&self) -> &Path {
        let (Self::Each(path) | Self::One(path)) = self;
        path
    }

    pub fn under(&self, folder: &Path) -> Self {
        match self {
            Self::Each(path) => Self::Each(folder.join(path)),
            Self::One(path) => Self::One(folder.join(path)),
        }
    }
}

/// Each has a name of its own. The strays are files that are no script.
pub fn gather_guests(host: &dyn Host, paths: &[GuestPath]) -> Outcome<SubmissionSet> {
    let mut all = SubmissionSet::default();
    for path in paths {
        match path {
            GuestPath::Each(path) => {
                let found = SubmissionSet::gather(host, std::slice::from_ref(path))?;
                all.submissions.extend(found.submissions);
                all.strays.extend(found.strays);
            }
            GuestPath::One(path) => all
                .submissions
                .push(Submission::of_all(host, std::slice::from_ref(path))?),
        }
    }
    let mut seen = std::collections::HashSet::new();
    all.submissions
        .retain(|it| seen.insert(host.resolve(&it.path)));
    for at in 0..all.submissions.len() {
        let (earlier, rest) = all.submissions.split_at_mut(at);
        let name = rest[0].name.clone();
        let mut numbered = (2..).map(|number| format!("{name}-{number}"));
        while earlier.iter().any(|it| same_name(&it.name, &rest[0].name)) {
            rest[0].name = numbered.next().unwrap_or_default();
        }
    }
    Ok(all)
}

/// A guest's files as they are now.
pub(super) fn submission_of(host: &dyn Host, record: &GuestRecord) -> Outcome<Submission> {
    Ok(Submission {
        name: record.guest.to_string(),
        ..Submission::of_all(host, std::slice::from_ref(&record.root))?
    })
}

fn tell_left_out(me: &Context, fault: Fault) -> Outcome<()> {
    let program = me.program();
    let record = fault.guest().and_then(|guest| program.guests.get(&guest));
    let fault = fault.note(match record {
        Some(record) if record.left_out.is_none() => "its earlier version keeps running",
        _ => "this guest was left out, and the others go on",
    });
    me.events().tell(Event::Fault { fault })
}

/// The guests that were left out, and whose files have been edited since.
pub(super) fn mended_guests(host: &dyn Host, program: &Program) -> Vec<Submission> {
    let mended = |record: &GuestRecord| {
        let digest = record.left_out.as_ref()?.digest;
        submission_of(host, record)
            .ok()
            .filter(|it| digest_of(host, it) != digest)
    };
    program.guests.values().filter_map(mended).collect()
}

pub(super) fn invite_and_tell(
    me: &Context,
    folder: &Path,
    submissions: &[Submission],
) -> Outcome<()> {
    for fault in invite_all(me, &mut Loader::new(me, folder), submissions)? {
        tell_left_out(me, fault)?;
    }
    Ok(())
}

/// Loads a guest's edited files. If they fail, its old code keeps running, and nobody else's edit
/// is held up.
pub(super) fn reload_guest(
    me: &Context,
    setup: &Setup,
    guest: Guest,
    origins: &[Origin],
) -> Outcome<Outcome<()>> {
    me.isolate(|| {
        me.guests().close_account(guest);
        load_files(me, setup, origins)?;
        return_to_clock(me, guest)
    })
}

/// Loads those of the setup's guests that are not here yet.
pub(super) fn invite_setups(me: &Context, setup: &Setup) -> Outcome<()> {
    let submissions = gather_guests(&*setup.host, &setup.guests)?.submissions;
    invite_and_tell(me, &setup.folder, &submissions)
}

impl Session {
    /// Why each guest that is not here was left out.
    pub fn left_out_guests(&self) -> Vec<Fault> {
        let program = self.machine.program();
        let records = program.guests_by_name().into_iter();
        records
            .filter_map(|it| Some(it.left_out.as_ref()?.fault.clone()))
            .collect()
    }
}
