//! Verifies each reload by also loading the old files and the new files into fresh worlds, and
//! comparing the results.

use std::cell::RefCell;
use std::rc::Rc;

use super::{BufferedConsole, Setup};
use crate::eval::{Context, HostFunctions, Limits, Machine};
use crate::host::Memory;
use crate::load::{Loader, Submission};
use crate::reload::{self, Audit};
use crate::report::{Guest, Origin, Outcome};

/// Files that take longer than this to load are building a crowd, and are not loaded three times
/// for one edit.
const MOST_STEPS: u64 = 2_000_000;

/// Loads files that the user named, any of which may be an edit of one that is loaded.
pub fn load_files(me: &Context, setup: &Setup, origins: &[Origin]) -> Outcome<()> {
    let load = || {
        origins
            .iter()
            .try_for_each(|origin| Loader::new(me, &setup.folder).load(origin))
    };
    let before = me.program();
    let is_reload = origins
        .iter()
        .any(|origin| matches!(origin, Origin::File(_)) && before.is_loaded(origin));
    let owners = origins.iter().filter_map(|it| before.files.get(it));
    let guest = owners
        .filter_map(|file| file.unit.source().owner.guest())
        .next();
    let Some(old) = is_reload
        .then(|| fresh_world(setup, me, guest).ok())
        .flatten()
    else {
        return load();
    };
    reload::recall_work_from(me, old.store());
    let audit = Audit::begin(me.store(), old.store());
    drop(old);
    let notes_before = me.events().notes_given();
    load()?;
    let has_told_of_waiting =
        me.events().notes_given() > notes_before + audit.renamings(me.store());
    match fresh_world(setup, me, guest) {
        // One note is enough to send the author to `:replay`.
        Ok(_) if has_told_of_waiting => {}
        Ok(new) => audit.finish(me, new.store()),
        Err(fault) if fault.is_limit() || fault.ends_command() => {}
        Err(fault) => {
            let place = fault
                .place_in_users_file()
                .map(|it| format!(" at {it}"))
                .unwrap_or_default();
            me.events().note(format!(
                "from the start, the edited files would fail{place}: {}",
                fault.message()
            ));
        }
    }
    Ok(())
}

/// What the host's files and one guest's build by themselves, from the texts that the program holds.
fn fresh_world(setup: &Setup, running: &Context, guest: Option<Guest>) -> Outcome<Rc<Machine>> {
    let program = running.program();
    let texts = Memory::over(setup.host.clone());
    for source in program.units().map(|unit| unit.source()) {
        if let Origin::File(path) = &source.origin {
            texts.put(path, source.text.as_str());
        }
    }
    let apart = Setup {
        host: Rc::new(texts),
        seed: running.world().seed(),
        limits: Limits {
            steps: setup.limits.steps.min(MOST_STEPS),
            ..setup.limits
        },
        // These act outside the world, so they must not run twice.
        host_functions: HostFunctions::default(),
        ..setup.clone()
    };
    let machine = apart.machine(
        Rc::new(RefCell::new(BufferedConsole::default())),
        Rc::default(),
    );
    let (outcome, _) = machine.transact(|me| {
        for origin in program.loads() {
            if !me.program().is_loaded(origin) {
                Loader::new(me, &setup.folder).load(origin)?;
            }
        }
        if let Some(record) = guest.and_then(|guest| program.guests.get(&guest)) {
            let submission = Submission {
                name: record.guest.to_string(),
                path: record.root.clone(),
                files: record.files.clone(),
                ..Submission::default()
            };
            Loader::new(me, &setup.folder).invite(&submission)??;
        }
        Ok(())
    });
    outcome.map(|()| machine)
}
