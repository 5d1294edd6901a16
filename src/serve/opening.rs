//! Starts a served world from its files, or goes on from its data file.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use super::data_file::{DataFile, Setting};
use super::delivery::Heard;
use super::members::Members;
use super::post::Post;
use super::secrets::{new_code, new_token};
use super::world_files::{HOSTS_FOLDER, WorldFiles};
use super::{Server, ServerOptions};
use crate::library;
use crate::program::TitlePage;
use crate::report::{Event, Fault, Outcome};
use crate::session::{Session, Setup, StoredWorld};

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::new(format!("the data file cannot be used: {error}"))
    }
}

fn start_afresh(
    on_disk: &Setup,
    files: &Rc<WorldFiles>,
    heard: &Rc<RefCell<Heard>>,
) -> Outcome<Session> {
    let setup = Setup {
        worlds: files.copy_hosts(on_disk)?,
        guests: files.copy_guests(on_disk)?,
        ..files.setup_like(on_disk)
    };
    Session::start(setup, heard.clone())
}

/// Also answers why any guest's code was left out. The host's edits are brought in if they load.
fn resume(
    stored: &StoredWorld,
    on_disk: &Setup,
    files: &Rc<WorldFiles>,
    heard: &Rc<RefCell<Heard>>,
) -> Outcome<(Session, Vec<Fault>)> {
    let (mut session, left_out) =
        Session::recover(files.setup_like(on_disk), heard.clone(), stored).map_err(|fault| {
            fault.reworded(|why| format!("the stored world cannot be opened: {why}"))
        })?;
    files.match_program(Path::new(HOSTS_FOLDER), &session.store().program());
    let event = match files
        .copy_hosts(on_disk)
        .and_then(|_| session.reload_edits())
    {
        Ok(names) => names.map(|it| Event::Note {
            text: format!("reloaded {it}"),
        }),
        Err(fault) => Some(Event::Fault {
            fault: fault.note("the world goes on with the files as they were"),
        }),
    };
    heard.borrow_mut().0.extend(event.map(|it| (None, it)));
    Ok((session, left_out))
}

impl Server {
    /// Also answers what the host should be told of the loading. `url` is where players reach it.
    pub fn open(
        on_disk: &Setup,
        options: &ServerOptions,
        url: String,
    ) -> Outcome<(Self, Vec<Event>)> {
        let files = Rc::<WorldFiles>::default();
        let heard = Rc::<RefCell<Heard>>::default();
        // A world that does not load must leave no data file behind.
        let fresh = (!options.data.exists()).then(|| start_afresh(on_disk, &files, &heard));
        let fresh = fresh.map(|it| it.and_then(ready)).transpose()?;
        let mut data = DataFile::open(&options.data)?;
        if let Some(other) = data
            .setting(Setting::World)?
            .filter(|it| *it != options.world_name)
        {
            let text = format!("`{}` holds the world `{other}`", options.data.display());
            return Err(Fault::new(text).help("serve that world, or name another file with --data"));
        }
        let (session, left_out) = match (fresh, data.latest_world()?) {
            (_, Some(stored)) => resume(&stored, on_disk, &files, &heard)?,
            (Some(session), None) => (session, Vec::new()),
            (None, None) if data.setting(Setting::World)?.is_some() => {
                return Err(Fault::new(
                    "the data file is damaged: it lacks part of its world",
                ));
            }
            (None, None) => (start_afresh(on_disk, &files, &heard)?, Vec::new()),
        };
        let session = ready(session)?;
        let code = data.setting(Setting::Code)?.unwrap_or_else(new_code);
        let host_code = data.setting(Setting::HostCode)?.unwrap_or_else(new_token);
        let runs = data
            .setting(Setting::Runs)?
            .and_then(|it| it.parse::<u32>().ok());
        let run = runs.unwrap_or(0).saturating_add(1);
        let world = session.stored_world()?;
        // The restored world knows its timers by new ids, so patches need a new snapshot.
        data.transaction(|data| {
            data.set(Setting::World, &options.world_name)?;
            data.set(Setting::Code, &code)?;
            data.set(Setting::HostCode, &host_code)?;
            data.set(Setting::Runs, &run.to_string())?;
            data.add_snapshot(&world)?;
            data.add_moment(session.store().world().now(), Some("the server started"))
        })?;
        let mut members = Members::default();
        for record in data.members()? {
            members.add(record);
        }
        let program = session.store().program();
        let title = program.title_page().and_then(|page| page.text("title"));
        let mut news = Vec::from_iter(heard.take().0.into_iter().map(|it| it.1));
        news.extend(left_out.iter().cloned().map(|fault| Event::Fault { fault }));
        let mut server = Self {
            title: title.map_or(options.world_name.clone(), String::from),
            has_taps: program
                .title_page()
                .and_then(TitlePage::has_taps)
                .unwrap_or(true),
            is_running: data
                .setting(Setting::IsRunning)?
                .is_none_or(|it| it == "true"),
            session,
            heard,
            files,
            data,
            members,
            post: Post::new(run),
            code,
            host_code,
            url,
            tick: options.tick,
            absence: options.absence,
            errors: VecDeque::new(),
            trouble: None,
        };
        server.take_stock(&left_out)?;
        Ok((server, news))
    }

    /// Brings the files and the members into line with a world that has just been restored.
    pub(super) fn take_stock(&mut self, left_out: &[Fault]) -> Outcome<()> {
        self.files
            .match_program(Path::new("/"), &self.session.store().program());
        for id in self.members.ids() {
            self.members.set_character(id, None);
        }
        for (name, person) in self.session.peek(library::members_characters)? {
            if let Some(id) = self.members.called(&name) {
                self.members.set_character(id, Some(person));
            }
        }
        for fault in left_out {
            self.report(&fault.clone().note(
                "so this guest's objects have no code now; its author can send the files again",
            ));
        }
        Ok(())
    }
}

fn ready(mut session: Session) -> Outcome<Session> {
    session.open_reception()?;
    session.keep_writes();
    Ok(session)
}
