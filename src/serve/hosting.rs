//! The requests that only the host may make.

use base64::prelude::*;

use super::authoring::LONGEST_SCRIPT;
use super::data_file::{MemberRecord, Setting};
use super::delivery::Actor;
use super::members::MemberId;
use super::playing::check_typed;
use super::protocol::{
    ClockAction, Download, DownloadKind, MemberView, Notice, Overview, Refusal, Request,
};
use super::secrets::{new_code, new_token};
use super::{Served, Server, refuse};
use crate::analysis::WorldMap;
use crate::host::zipped;
use crate::library;
use crate::report::{Fault, Guest, without_controls};
use crate::session::Session;
use crate::workbench::world_view;

fn scripts_of(session: &Session, member: &str) -> Vec<String> {
    let program = session.store().program();
    let sources = program.units().map(|unit| unit.source());
    let own = sources.filter(|it| it.owner.guest() == Some(Guest::called(member)));
    own.map(|it| it.text.clone()).collect()
}

impl Server {
    pub(super) fn answer_host(&mut self, request: Request) -> Served<Notice> {
        match request {
            Request::Overview => return Ok(Notice::holding(&self.overview())),
            Request::Said { before, name } => {
                return Ok(Notice::holding(&self.data.said(before, name.as_deref())?));
            }
            Request::Course => return Ok(Notice::holding(&self.data.course()?)),
            Request::Moments => return Ok(Notice::holding(&self.data.moments()?)),
            Request::World => return Ok(Notice::holding(&self.hosts_world())),
            Request::Download { what } => return Ok(Notice::holding(&self.download(what)?)),
            Request::Script { text } => {
                check_typed(&text, LONGEST_SCRIPT)?;
                let label = Some("the host ran a script");
                let answer =
                    self.change(Actor::Host, label, |session| session.script_as_host(&text))?;
                return Ok(self.answer_of(answer));
            }
            Request::Reissue { name } => return self.reissue(&name).map(Notice::secret),
            Request::NewCode => {
                let code = new_code();
                self.store(Actor::Host, None, |data| data.set(Setting::Code, &code))?;
                self.code = code.clone();
                return Ok(Notice::secret(code));
            }
            Request::Clock { action } => self.set_clock(action)?,
            Request::Announce { text } => {
                self.tell_everyone(&format!("The host says: {}", without_controls(&text)));
            }
            Request::Mute { name, is_muted } => self.mute(&name, is_muted)?,
            Request::Dismiss { name } => {
                self.dismiss(Actor::Host, &name)?;
                if let Some(member) = self.members.called(&name) {
                    let text = "The host has taken your files out of the world.".into();
                    self.tell(member, &Notice::Note { text });
                }
            }
            Request::Remove { name } => self.remove(&name)?,
            Request::Rewind { moment } => self.rewind(moment)?,
            _ => {
                return refuse(
                    Refusal::Right,
                    "the host has no character or guest; to have one, join by the players' link too",
                );
            }
        }
        Ok(Notice::done(None))
    }

    fn overview(&self) -> Overview {
        let store = self.session.store();
        let world_map = self
            .session
            .world_map()
            .unwrap_or(WorldMap { places: Vec::new() });
        let (places, passages) = world_view::chart(store, &world_map);
        let view = |id: MemberId| {
            let member = &self.members[id];
            MemberView {
                name: member.record.name.clone(),
                is_connected: !member.clients.is_empty(),
                is_muted: member.record.is_muted,
                is_removed: member.record.is_removed,
                character: member.character.map(|it| it.number()),
                place: self.place_of(id),
            }
        };
        let mut members = Vec::from_iter(self.members.ids().map(view));
        members.sort_by_cached_key(|it| it.name.to_lowercase());
        let time = store.world().now() as usize;
        Overview {
            code: self.code.clone(),
            url: self.url.clone(),
            time,
            is_running: self.is_running,
            tick_seconds: self.tick.as_secs_f64(),
            trouble: self.trouble.clone(),
            places,
            passages,
            members,
            guests: world_view::guests(&self.session),
            errors: self.errors.iter().cloned().collect(),
        }
    }

    fn set_clock(&mut self, action: ClockAction) -> Served<()> {
        let is_running = match action {
            ClockAction::Step => return self.change(Actor::Server, None, Session::tick_for_all),
            ClockAction::Run => true,
            ClockAction::Pause => false,
        };
        let value = is_running.to_string();
        self.store(Actor::Host, None, |data| {
            data.set(Setting::IsRunning, &value)
        })?;
        if std::mem::replace(&mut self.is_running, is_running) != is_running {
            self.tell_everyone(match is_running {
                true => "The host has started the clock.",
                false => "The host has paused the clock. You can still act.",
            });
        }
        Ok(())
    }

    fn member_called(&self, name: &str) -> Served<MemberId> {
        let member = self.members.called(name);
        member.map_or_else(
            || refuse(Refusal::Name, format!("nobody has joined as `{name}`")),
            Ok,
        )
    }

    fn amend(&mut self, id: MemberId, edit: impl FnOnce(&mut MemberRecord)) -> Served<()> {
        let mut record = self.members[id].record.clone();
        edit(&mut record);
        self.store(Actor::Host, None, |data| data.put_member(&record))?;
        self.members[id].record = record;
        Ok(())
    }

    fn mute(&mut self, name: &str, is_muted: bool) -> Served<()> {
        let id = self.member_called(name)?;
        self.amend(id, |record| record.is_muted = is_muted)?;
        let text = match is_muted {
            true => "The host has muted you. Nobody else hears you or your code.",
            false => "You can be heard again.",
        };
        self.tell(id, &Notice::Note { text: text.into() });
        Ok(())
    }

    fn hang_up_on(&mut self, id: MemberId, why: &str) {
        for client in self.members[id].clients.clone() {
            self.hang_up(client, why);
        }
    }

    fn reissue(&mut self, name: &str) -> Served<String> {
        let id = self.member_called(name)?;
        self.amend(id, |record| {
            record.token = new_token();
            record.is_removed = false;
        })?;
        self.hang_up_on(id, "the host has made you a new link; ask for it");
        Ok(self.members[id].record.token.clone())
    }

    fn remove(&mut self, name: &str) -> Served<()> {
        let id = self.member_called(name)?;
        self.amend(id, |record| record.is_removed = true)?;
        self.hang_up_on(id, "the host has removed you from this world");
        self.clear_out(id)
    }

    /// Takes a removed member's guest and character out of the world.
    fn clear_out(&mut self, id: MemberId) -> Served<()> {
        let name = self.members[id].record.name.clone();
        if self.session.store().program().guest_called(&name).is_some() {
            self.dismiss(Actor::Server, &name)?;
        }
        self.see_out(id)?;
        let is_alive = |&it: &_| self.session.store().world().is_alive(it);
        if let Some(person) = self.members[id].character.filter(is_alive) {
            let label = format!("{name} was removed");
            self.change(Actor::Server, Some(&label), |session| {
                session.forget_character(&name, person)
            })?;
        }
        self.members.set_character(id, None);
        Ok(())
    }

    /// The rewound world is stored as the next moment, so a rewind can itself be taken back.
    fn rewind(&mut self, moment: u32) -> Served<()> {
        let Some(stored) = self.data.world_at(moment)? else {
            return refuse(Refusal::Malformed, "that moment is not kept");
        };
        let setup = self.session.setup().clone();
        let (session, left_out) = Session::recover(setup, self.heard.clone(), &stored)?;
        let world = session.stored_world()?;
        let present_time = self.session.store().world().now();
        let time = session.store().world().now();
        self.store(Actor::Host, None, |data| {
            data.add_moment(present_time, Some("just before a rewind"))?;
            data.add_snapshot(&world)?;
            data.add_moment(time, Some(&format!("rewound to tick {time}")))
        })?;
        let before = std::mem::replace(&mut self.session, session);
        self.heard.take();
        self.tell_everyone(&format!("The host has rewound the world to tick {time}."));
        self.take_stock(&left_out)?;
        for id in self.members.ids() {
            let name = &self.members[id].record.name;
            if scripts_of(&before, name) != scripts_of(&self.session, name) {
                let text = "The world now has your files as they were then. Send them again to have your latest.";
                self.tell(id, &Notice::Note { text: text.into() });
            }
            if self.members[id].record.is_removed {
                self.clear_out(id)?;
            } else if self.members[id].clients.is_empty() {
                continue;
            } else if let Some(person) = self.present_character(id) {
                drop(
                    self.session
                        .preview_from_seat(person, library::tell_surroundings),
                );
                self.deliver(Actor::Player(id), false);
            } else {
                self.bring_in(id)?;
            }
        }
        Ok(())
    }

    fn download(&self, what: DownloadKind) -> Served<Download> {
        let (name, bytes) = match what {
            DownloadKind::Save => (
                "world.json",
                self.session.save_without_players()?.into_bytes(),
            ),
            DownloadKind::Files => ("class.zip", self.class_files()?),
        };
        Ok(Download {
            name: name.into(),
            base64: BASE64_STANDARD.encode(bytes),
        })
    }

    /// A folder for each author, with their latest files that loaded, or else their latest.
    fn class_files(&self) -> Served<Vec<u8>> {
        let mut files = Vec::new();
        for id in self.members.ids() {
            let name = &self.members[id].record.name;
            let versions = self.data.versions(name)?;
            let Some(best) = versions
                .iter()
                .find(|it| it.has_loaded)
                .or(versions.first())
            else {
                continue;
            };
            for (path, text) in self.version(id, best.number)? {
                files.push((format!("{name}/{path}"), text));
            }
        }
        // With a folder around them, one author's folder is not taken for the class's.
        let files = files
            .iter()
            .map(|(path, text)| (format!("class/{path}"), text));
        Ok(zipped(files).map_err(Fault::from_output)?)
    }
}
