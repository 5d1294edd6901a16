//! Brings a guest's files into a world whole or not at all, and sends a guest away.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::{Loader, Submission, load_in_any_order};
use crate::eval::{Context, GUEST_SHARE};
use crate::host::{Host, script_stem};
use crate::library;
use crate::primitives::settle_class;
use crate::program::refusal;
use crate::program::{GuestRecord, LeftOut, Program, ProgramStep};
use crate::reload::declared_class;
use crate::report::{Fault, Guest, Origin, Outcome, Owner};
use crate::syntax::Script;

/// Of what a submission's files hold now.
pub fn digest_of(host: &dyn Host, submission: &Submission) -> u64 {
    let files = submission.files.iter().take(GUEST_SHARE.files + 1);
    let texts = files.map(|file| host.read(file, GUEST_SHARE.source_bytes).ok());
    FxBuildHasher.hash_one(Vec::from_iter(texts))
}

/// A student's folder often holds copies of the world's own files.
pub(super) fn hosts_file_with(program: &Program, text: &str) -> Option<Origin> {
    let mut units = program.units();
    let original =
        units.find(|unit| unit.source().owner == Owner::Host && unit.source().text == text);
    original.map(|unit| unit.origin().clone())
}

impl Loader<'_> {
    /// Loads a guest, in place of any of that name. The inner error is why it was left out; then
    /// the world is as it was, with any earlier version still in it.
    pub fn invite(&mut self, submission: &Submission) -> Outcome<Outcome<Guest>> {
        let me = self.me;
        let host = me.surroundings().host();
        self.import(&library::guests_script())?;
        let earlier = me.program().guest_called(&submission.name).cloned();
        let mut record = GuestRecord {
            guest: Guest::called(&submission.name),
            root: host.resolve(&submission.path),
            files: Vec::new(),
            left_out: None,
        };
        let guest = record.guest;
        me.budget().renew();
        let outcome = me.isolate(|| {
            if let Some(earlier) = &earlier {
                dismiss(me, earlier.guest)?;
            }
            let files = self.unloaded_files(submission)?;
            if files.is_empty() {
                let fault = Fault::new(format!(
                    "`{}` holds no script of its own",
                    submission.path.display()
                ));
                let fault = submission.receipt.problems.iter().fold(fault, Fault::note);
                return Err(fault.help("a script's name ends in `.rhai`"));
            }
            self.admit(record.clone(), files)
        })?;
        let Err(fault) = outcome else {
            return Ok(Ok(guest));
        };
        let fault = fault.blaming(guest);
        if earlier.is_none_or(|earlier| earlier.left_out.is_some()) {
            record.left_out = Some(LeftOut {
                fault: fault.clone(),
                digest: digest_of(host, submission),
            });
            me.edit_program(|program| program.guests.insert(guest, record));
        }
        Ok(Err(fault))
    }

    /// The guest of that name. If there is none, it joins with no files.
    pub fn register_guest(&mut self, name: &str, root: &Path) -> Outcome<Guest> {
        let program = self.me.program();
        if let Some(record) = program
            .guest_called(name)
            .filter(|it| it.left_out.is_none())
        {
            return Ok(record.guest);
        }
        let guest = Guest::called(name);
        let record = GuestRecord {
            guest,
            root: root.into(),
            files: Vec::new(),
            left_out: None,
        };
        self.admit(record, Vec::new()).map(|()| guest)
    }

    /// Loads the files that a guest has gained, as well as doing the `reload` of its edits. Either
    /// may need the other first.
    pub fn update_guest(
        &mut self,
        guest: Guest,
        submission: &Submission,
        reload: impl Fn() -> Outcome<()>,
    ) -> Outcome<()> {
        let me = self.me;
        let added = self.unloaded_files(submission)?;
        let mut work = vec![None];
        work.extend(added.iter().map(Some));
        load_in_any_order(work, |file| match file {
            Some(path) => me.isolate(|| self.import(&Origin::File(path.into())))?,
            None => me.isolate(&reload)?,
        })?;
        if !added.is_empty() {
            me.edit_program(|program| {
                if let Some(record) = program.guests.get_mut(&guest) {
                    record.files.extend(added);
                }
            });
        }
        Ok(())
    }

    /// Those that are the guest's own, and within its share.
    fn unloaded_files(&self, submission: &Submission) -> Outcome<Vec<PathBuf>> {
        let host = self.me.surroundings().host();
        if submission.files.len() > GUEST_SHARE.files {
            return Err(refusal(
                &format!("have more than {} scripts", GUEST_SHARE.files),
                "",
            ));
        }
        let program = self.me.program();
        let mut files = Vec::new();
        let mut bytes = 0;
        for file in &submission.files {
            let text = host.read_text_up_to(file, 2 * GUEST_SHARE.source_bytes)?;
            let path = host.resolve(file);
            bytes += text.len();
            if bytes > GUEST_SHARE.source_bytes {
                return Err(refusal(
                    &format!(
                        "have more than {} KiB of scripts",
                        GUEST_SHARE.source_bytes >> 10
                    ),
                    "",
                ));
            }
            let is_copy = submission.files.len() > 1 && hosts_file_with(&program, &text).is_some();
            if !is_copy && !program.is_loaded(&Origin::File(path.clone())) {
                files.push(path);
            }
        }
        Ok(files)
    }

    /// For a restore too, which has the files in the order that they loaded.
    pub(super) fn admit(&mut self, record: GuestRecord, files: Vec<PathBuf>) -> Outcome<()> {
        let me = self.me;
        let guest = record.guest;
        me.guests().close_account(guest);
        me.edit_program(|program| program.guests.insert(guest, record));
        let origins = files.into_iter().map(Origin::File).collect();
        let mut loaded = Vec::new();
        load_in_any_order(origins, |origin| {
            me.isolate(|| self.import(origin))??;
            if let Origin::File(path) = origin {
                loaded.push(path.clone());
            }
            Ok(())
        })?;
        me.edit_program(|program| {
            if let Some(record) = program.guests.get_mut(&guest) {
                record.files = loaded;
            }
            program.steps.push_back(ProgramStep::Invite(guest));
        });
        Ok(())
    }

    /// A library script comes after the host's files when a guest imports it, and would win over
    /// them.
    pub(super) fn check_spares_host(&self, script: &Script) -> Outcome<()> {
        let is_for_guest = self
            .open
            .iter()
            .any(|source| source.owner.guest().is_some());
        if script.source.owner != Owner::Library || !is_for_guest || self.restoring.is_some() {
            return Ok(());
        }
        let program = self.me.program();
        let mut classes = script.statements.iter().filter_map(declared_class);
        let class = classes.find(|&class| {
            let is_replaced =
                crate::program::resolver::class_to_declare(class, Owner::Library) == class;
            is_replaced
                && program
                    .declaration(class)
                    .is_some_and(|it| it.location.source.owner == Owner::Host)
        });
        let function = script.functions.iter().find(|function| {
            let rivals = match function.class {
                Some(class) => program.methods_along(&[class], function.message()),
                None => program.functions_named(&function.name).to_vec(),
            };
            let is_hosts = |it: &&std::rc::Rc<crate::program::Definition>| {
                it.owner() == Owner::Host && !it.is_private
            };
            !function.is_private
                && rivals
                    .iter()
                    .filter(is_hosts)
                    .any(|it| it.has_signature_of(function))
        });
        match class
            .map(|it| it.to_string())
            .or(function.map(|it| it.title()))
        {
            Some(name) => Err(refusal(
                &format!(
                    "import {}, which would replace the host's `{name}`",
                    script.source.name
                ),
                "take the import out, and use the host's",
            )),
            None => Ok(()),
        }
    }

    /// The file that a guest's import means: one of its own, of the host's or of the library's.
    pub(super) fn locate_for_guest(
        &self,
        guest: Guest,
        path: &str,
        beside: Option<Origin>,
    ) -> Outcome<Option<Origin>> {
        let program = self.me.program();
        let host = self.me.surroundings().host();
        if let Some(Origin::File(file)) = &beside {
            let is_own = program
                .guest_with_file(file)
                .is_some_and(|it| it.guest == guest);
            if is_own && script_stem(file).is_some() {
                let text = host.read_text_up_to(file, 2 * GUEST_SHARE.source_bytes)?;
                return Ok(hosts_file_with(&program, &text).or(beside));
            }
        }
        if let Some(given) = self.given_file(path, |source| source.owner == Owner::Host) {
            return Ok(Some(given));
        }
        let is_plain = Path::new(path)
            .components()
            .all(|it| matches!(it, std::path::Component::Normal(_)));
        let built_in = |folder| host.built_in_script(folder, path).filter(|_| is_plain);
        match (built_in("scripts"), built_in("worlds")) {
            (Some(_), _) => Ok(None),
            (None, Some(world)) if program.is_loaded(&Origin::BuiltIn(world.clone())) => Ok(None),
            (None, Some(_)) => Err(refusal(
                &format!("bring in the world `{path}`, which is not this one"),
                "write it for the host's world, or have the host open that one",
            )),
            (None, None) if beside.is_some() || !is_plain => Err(refusal(
                &format!("import `{path}`, which is not its own file"),
                "a guest of several files is a folder that holds them all",
            )),
            (None, None) => Ok(None),
        }
    }
}

/// Removes a guest's objects, exits, timers and code. Whatever of others' it held is moved out first.
pub fn dismiss(me: &Context, guest: Guest) -> Outcome<()> {
    let objects = || Vec::from_iter(me.world().objects_of(guest));
    // Its code goes first, so that none of it can object.
    let mut classes = me.edit_program(|program| program.forget_guest(guest));
    library::see_off(me, guest, objects())?;
    let timers = Vec::from_iter(me.world().timers_of(guest).map(|(id, _)| id));
    for timer in timers {
        me.world_mut().cancel_timer(timer);
    }
    for object in objects() {
        me.world_mut().destroy(object)?;
    }
    // A class can go only after its heirs.
    classes.sort_by_key(|&class| std::cmp::Reverse(me.world().lineage(class).len()));
    for class in classes {
        settle_class(me, class)?;
    }
    me.world_mut().restart_dice_of(guest);
    me.guests().close_account(guest);
    Ok(())
}

/// Loads each guest that can be. One that needs another's class or place waits for that one.
/// Answers why each of the others was left out.
pub fn invite_all(
    me: &Context,
    loader: &mut Loader,
    submissions: &[Submission],
) -> Outcome<Vec<Fault>> {
    let mut waiting: Vec<_> = submissions.iter().filter(|it| !is_here(me, it)).collect();
    let mut faults = Vec::new();
    loop {
        let mut failed = Vec::new();
        let mut may_be_helped = false;
        for submission in waiting {
            match loader.invite(submission)? {
                Ok(_) => may_be_helped |= !failed.is_empty(),
                Err(fault) if fault.is_about_missing_name() => failed.push((submission, fault)),
                Err(fault) => faults.push(fault),
            }
        }
        let failures: Vec<_>;
        (waiting, failures) = failed.into_iter().unzip();
        if !may_be_helped {
            faults.extend(failures);
            faults.sort_by_cached_key(|fault| fault.guest().map(|it| it.name().to_lowercase()));
            return Ok(faults);
        }
    }
}

/// A folder of guests may hold the world itself, and a save has its guests already.
fn is_here(me: &Context, submission: &Submission) -> bool {
    let program = me.program();
    let host = me.surroundings().host();
    let is_loaded = |file: &PathBuf| program.is_loaded(&Origin::File(host.resolve(file)));
    submission.files.iter().any(is_loaded)
}
