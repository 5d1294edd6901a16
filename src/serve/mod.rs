//! `askworld serve`: one world, shared by a class.
//!
//! One thread owns the world and takes requests in turn, and the network runs beside it. What a
//! request wrote is in the data file before anyone hears of it. If it cannot be stored, it is
//! taken back.

mod address;
mod authoring;
mod data_file;
mod delivery;
mod hosting;
mod joining;
mod local_workbench;
mod mail;
mod members;
mod network;
mod opening;
mod pages;
mod playing;
mod post;
mod progress;
pub mod protocol;
mod requests;
mod secrets;
mod shared_folder;
mod world_files;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::TcpListener;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use address::{PublicAddress, WebAddress};
pub use data_file::{create_private, seconds_now};
pub use local_workbench::LocalWorkbench;
pub use pages::whole_site;

use crate::host::unmetered;
use crate::report::{Fault, Outcome};
use crate::session::{Session, Writes};
use data_file::DataFile;
use delivery::{Actor, Heard};
use mail::{Inbound, Inbox};
use members::Members;
use network::Network;
use post::Post;
use protocol::{LoggedError, Refusal};
use world_files::WorldFiles;

const CHORE_INTERVAL: Duration = Duration::from_millis(500);

pub struct ServerOptions {
    /// What the data file knows its world by.
    pub world_name: String,
    pub data: PathBuf,
    pub tick: Duration,
    /// How long a character waits for its player to come back.
    pub absence: Duration,
}

enum Failure {
    /// By the server, before the world ran or because its writes could not be kept.
    Refused(Refusal, Fault),
    /// In the world.
    Failed(Fault),
}

type Served<T> = Result<T, Failure>;

fn refuse<T>(refusal: Refusal, why: impl Into<String>) -> Served<T> {
    Err(Failure::Refused(refusal, Fault::new(why)))
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Refused(Refusal::Disk, error.into())
    }
}

pub struct Server {
    session: Session,
    heard: Rc<RefCell<Heard>>,
    files: Rc<WorldFiles>,
    data: DataFile,
    members: Members,
    post: Post,
    pub code: String,
    pub host_code: String,
    url: String,
    title: String,
    has_taps: bool,
    tick: Duration,
    is_running: bool,
    absence: Duration,
    /// Newest first.
    errors: VecDeque<LoggedError>,
    /// Why the latest write failed, if it did.
    trouble: Option<String>,
}

impl Server {
    /// Serves until it is interrupted. `announce` is called once it takes connections.
    pub fn run(
        mut self,
        listener: TcpListener,
        address: PublicAddress,
        announce: impl FnOnce(&Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let (sender, inbox) = Inbox::new();
        let checkout = self.session.host().library_checkout().map(PathBuf::from);
        Network::new(sender, address, checkout)
            .spawn(listener)
            .map_err(|error| Fault::new(format!("cannot start the network: {error}")))?;
        announce(&self)?;
        let mut next_tick = Instant::now() + self.tick;
        let mut next_chores = Instant::now() + CHORE_INTERVAL;
        loop {
            match inbox.next(
                next_tick
                    .min(next_chores)
                    .saturating_duration_since(Instant::now()),
            ) {
                Some(Inbound::Connected(client, outbox)) => self.post.open(client, outbox),
                Some(Inbound::Request(client, frame, done)) => {
                    let refusal = self.take_frame(client, &frame);
                    self.post.flush();
                    unmetered(|| drop((frame, done.send(refusal))));
                }
                Some(Inbound::Gone(client)) => self.disconnect(client),
                Some(Inbound::Stop) => return Ok(()),
                None => {}
            }
            if next_tick <= Instant::now() {
                let start = Instant::now();
                self.tick_by_the_wall();
                // Ticks that take too long come less often, and leave the players half the time.
                next_tick = (next_tick + self.tick).max(Instant::now() + start.elapsed());
            }
            if next_chores <= Instant::now() {
                self.do_chores();
                next_chores = Instant::now() + CHORE_INTERVAL;
            }
            self.post.flush();
        }
    }

    fn tick_by_the_wall(&mut self) {
        if self.is_running
            && let Err(Failure::Failed(fault)) =
                self.change(Actor::Server, None, Session::tick_for_all)
        {
            self.report(&fault);
        }
    }

    /// A failure here loses nothing, and the next round tries again.
    fn do_chores(&mut self) {
        self.see_out_absent();
        if self.data.wants_snapshot()
            && self.trouble.is_none()
            && let Ok(world) = self.session.stored_world()
        {
            let time = self.session.store().world().now();
            drop(self.data.transaction(|data| {
                data.add_snapshot(&world)?;
                data.add_moment(time, None)
            }));
        }
        drop(self.data.prune());
    }

    /// Runs the world, stores what it wrote, and tells everyone what happened. With a `label`, the
    /// host is offered this moment to rewind to.
    fn change<T>(
        &mut self,
        actor: Actor,
        label: Option<&str>,
        work: impl FnOnce(&mut Session) -> Outcome<T>,
    ) -> Served<T> {
        let outcome = work(&mut self.session);
        let speaker = if outcome.is_ok() {
            actor
        } else {
            Actor::Server
        };
        self.store(speaker, label.filter(|_| outcome.is_ok()), |_| Ok(()))?;
        self.deliver(actor, outcome.is_ok());
        Ok(outcome?)
    }

    /// Stores the session's writes, the lines that were said, and `more`. Or else takes them back.
    fn store(
        &mut self,
        actor: Actor,
        label: Option<&str>,
        more: impl FnOnce(&mut DataFile) -> rusqlite::Result<()>,
    ) -> Served<()> {
        let writes = self.session.writes();
        let snapshot = matches!(writes, Writes::Everything).then(|| self.session.stored_world());
        let said = self.said_lines(actor);
        let time = self.session.store().world().now();
        let has_writes = !matches!(writes, Writes::None);
        let stored = snapshot.transpose().and_then(|snapshot| {
            Ok(self.data.transaction(|data| {
                if let Writes::Patch(patch) = &writes {
                    data.add_patch(patch)?;
                }
                if let Some(world) = &snapshot {
                    data.add_snapshot(world)?;
                }
                if has_writes && (label.is_some() || data.wants_moment()) {
                    data.add_moment(time, label)?;
                }
                said.iter().try_for_each(|line| data.add_said(line))?;
                more(data)
            })?)
        });
        let Err(fault) = stored else {
            self.session.keep_writes();
            self.trouble.take_if(|_| has_writes);
            return Ok(());
        };
        self.session.take_back_writes();
        self.heard.take();
        if self.trouble.replace(fault.message().into()).is_none() {
            eprintln!(
                "error: {}; nothing can change until there is room for it",
                fault.message()
            );
        }
        let fault = Fault::new("the server cannot store anything now, so that did not happen")
            .note(fault.message())
            .help("tell the host; the disk may be full");
        Err(Failure::Refused(Refusal::Disk, fault))
    }
}
