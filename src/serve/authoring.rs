//! A member's requests as the author of a guest.

use std::path::Path;

use super::delivery::Actor;
use super::members::MemberId;
use super::playing::check_typed;
use super::protocol::{Files, HostsWorld, Notice, Refusal};
use super::world_files::{HOSTS_FOLDER, folder_of};
use super::{Failure, Served, Server, refuse};
use crate::eval::GUEST_SHARE;
use crate::report::{Fault, Guest, Origin, Owner, abridge, counted, without_controls};
use crate::session::{GuestLoading, ScriptAnswer};
use crate::workbench::project;
use crate::workbench::protocol::File;

pub const LONGEST_SCRIPT: usize = 10_000;
const LONGEST_PATH: usize = 200;
const DEEPEST_PATH: usize = 6;
/// An answer that shows as more than this is not given as JSON too.
const LONGEST_VALUE: usize = 1500;

/// A path must stay in its guest's folder here, and in a zip that is unpacked anywhere.
fn is_fit_path(path: &str) -> bool {
    let is_fit_part = |part: &str| {
        !part.is_empty()
            && !part.starts_with('.')
            && !part.ends_with(['.', ' '])
            && !part.contains(|c: char| c.is_control() || "\\:*?\"<>|".contains(c))
    };
    path.len() <= LONGEST_PATH
        && path.split('/').count() <= DEEPEST_PATH
        && path.split('/').all(is_fit_part)
}

/// Answers the scripts among them.
fn checked(files: Files) -> Served<Files> {
    let mut scripts = Files::new();
    for (path, text) in files {
        let plain = path.replace('\\', "/").trim_start_matches("./").to_owned();
        if !is_fit_path(&plain) {
            let fault = Fault::new(format!(
                "`{}` cannot be one of your files",
                without_controls(&path)
            ))
            .help("give each a plain path inside your own folder, such as `wizard.rhai`");
            return Err(Failure::Refused(Refusal::Right, fault));
        }
        if plain.to_lowercase().ends_with(".rhai") {
            scripts.insert(plain, text);
        }
    }
    let bytes: usize = scripts.values().map(String::len).sum();
    if scripts.is_empty() {
        return refuse(
            Refusal::Malformed,
            "there is no script among those files: a script's name ends in `.rhai`",
        );
    }
    if scripts.len() > GUEST_SHARE.files || bytes > GUEST_SHARE.source_bytes {
        let kibibytes = GUEST_SHARE.source_bytes >> 10;
        let text = format!(
            "a guest may have {} scripts, of {kibibytes} KiB in all",
            GUEST_SHARE.files
        );
        return refuse(Refusal::Limit, text);
    }
    Ok(scripts)
}

impl Server {
    pub(super) fn answer_of(&self, answer: ScriptAnswer) -> Notice {
        let is_short = answer
            .text
            .as_ref()
            .is_some_and(|it| it.len() <= LONGEST_VALUE);
        let value = is_short.then(|| self.session.to_json(&answer.value).ok());
        Notice::Answer {
            text: answer.text.map(|it| without_controls(&abridge(it))),
            value: value.flatten(),
        }
    }

    /// A failure that is nobody else's is the author's own, even one that never ran.
    fn as_authors(&self, id: MemberId, fault: Fault) -> Fault {
        match fault.guest() {
            Some(_) => fault,
            None => fault.blaming(Guest::called(&self.members[id].record.name)),
        }
    }

    pub(super) fn run_script(&mut self, id: MemberId, text: &str) -> Served<Notice> {
        check_typed(text, LONGEST_SCRIPT)?;
        let name = self.members[id].record.name.clone();
        let outcome = self.session.script_as_guest(&name, &folder_of(&name), text);
        let outcome = outcome.map_err(|fault| self.as_authors(id, fault));
        let answer = self.change(Actor::Author(id), None, |_| outcome)?;
        Ok(self.answer_of(answer))
    }

    pub(super) fn take_files(
        &mut self,
        id: MemberId,
        files: Files,
        afresh: bool,
    ) -> Served<Notice> {
        let files = checked(files)?;
        let name = self.members[id].record.name.clone();
        let folder = folder_of(&name);
        self.files.replace_folder(&folder, &files);
        let outcome = self.session.load_guest(&name, &folder, afresh);
        let outcome = outcome.map_err(|fault| self.as_authors(id, fault));
        let is_news = !matches!(outcome, Ok(GuestLoading::Unchanged));
        let label = (is_news && outcome.is_ok()).then(|| format!("{name} sent files"));
        let stored = self.store(Actor::Author(id), label.as_deref(), |data| match is_news {
            true => data.add_version(&name, &files, outcome.is_ok()),
            false => Ok(()),
        });
        self.files
            .match_program(&folder, &self.session.store().program());
        stored?;
        self.deliver(Actor::Author(id), outcome.is_ok());
        let scripts = counted(files.len(), "script");
        let unchanged = |fault: Fault| fault.note("nothing in the shared world has changed");
        Ok(Notice::done(Some(match outcome.map_err(unchanged)? {
            GuestLoading::Afresh => format!("Loaded {scripts} afresh."),
            GuestLoading::Live => format!("Loaded {scripts} into the running world."),
            GuestLoading::Unchanged => "The world has those files already.".into(),
        })))
    }

    pub(super) fn version(&self, id: MemberId, number: u32) -> Served<Files> {
        let files = self.data.files(&self.members[id].record.name, number)?;
        files.map_or_else(
            || refuse(Refusal::Malformed, format!("you have no version {number}")),
            Ok,
        )
    }

    pub(super) fn dismiss(&mut self, actor: Actor, name: &str) -> Served<()> {
        if self.session.store().program().guest_called(name).is_none() {
            return refuse(Refusal::Name, format!("{name} has no files in the world"));
        }
        let label = format!("{name}'s files were taken out");
        self.change(actor, Some(&label), |session| session.dismiss_guest(name))
    }

    pub(super) fn hosts_world(&self) -> HostsWorld {
        let program = self.session.store().program();
        let folder = Path::new(HOSTS_FOLDER);
        let sources = program.units().map(|unit| unit.source());
        let files = sources.filter_map(|source| match &source.origin {
            Origin::File(path) if source.owner == Owner::Host => Some(File {
                path: project::relative_to(folder, path),
                text: source.text.clone(),
            }),
            _ => None,
        });
        let project = project::of(&program, folder);
        HostsWorld {
            worlds: [project.world]
                .into_iter()
                .chain(project.overlays)
                .collect(),
            files: files.collect(),
        }
    }
}
