//! Members coming and going: a name claimed, a token brought back, and a character seen out.

use std::time::Instant;

use super::data_file::MemberRecord;
use super::delivery::Actor;
use super::mail::ClientId;
use super::members::MemberId;
use super::post::Identity;
use super::protocol::{Credentials, Notice, Refusal};
use super::secrets::{is_same_secret, new_token};
use super::{Failure, Served, Server, refuse};
use crate::library;
use crate::report::Fault;
use crate::world::{ObjectId, canonical};

const LONGEST_NAME: usize = 24;
const MOST_MEMBERS: usize = 2000;
/// With one more, a member's oldest connection is closed.
const MOST_CONNECTIONS_EACH: usize = 5;
/// One who stays connected but does nothing is seen out after this many times the usual absence.
const IDLE_PER_ABSENCE: u32 = 15;

/// A player's line or another's screen would mistake these. The last are devices on Windows, where
/// the class's files may be unpacked.
const RESERVED_NAMES: [&str; 19] = [
    "all", "everyone", "her", "him", "host", "i", "it", "library", "me", "server", "them", "the",
    "to", "world", "you", "aux", "con", "nul", "prn",
];

fn why_not_name(name: &str) -> Option<String> {
    let is_allowed = |c: char| c.is_alphanumeric() || " -_'".contains(c);
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
        Some("a name starts with a letter, and has only letters, digits, spaces, - and '".into())
    } else if name.chars().count() > LONGEST_NAME {
        Some(format!("a name has at most {LONGEST_NAME} characters"))
    } else {
        let is_reserved = RESERVED_NAMES.contains(&canonical(name).as_str());
        is_reserved.then(|| format!("`{name}` would be mistaken for a word; choose another name"))
    }
}

impl Server {
    pub(super) fn join(&mut self, client: ClientId, credentials: Credentials) -> Served<Notice> {
        let secret = credentials.token.as_ref().or(credentials.code.as_ref());
        if secret.is_some_and(|it| is_same_secret(it, &self.host_code)) {
            self.post.identify(client, Identity::Host);
            return Ok(self.welcome(self.host_code.clone(), None));
        }
        let member = match (&credentials.token, &credentials.code) {
            (Some(token), _) => self.members.with_token(token).ok_or_else(|| {
                let fault =
                    Fault::new("that token is no longer good").help("ask the host for a new link");
                Failure::Refused(Refusal::Token, fault)
            })?,
            (None, Some(code)) if is_same_secret(code, &self.code) => {
                self.enrol(credentials.name.as_deref().unwrap_or_default())?
            }
            _ => {
                return refuse(
                    Refusal::Code,
                    "that is not the join code; the host may have changed it",
                );
            }
        };
        if !self.members[member].allowance.take(1.0) {
            return refuse(
                Refusal::Limit,
                "too many connections at once; wait a moment",
            );
        }
        self.connect(client, member, credentials.since);
        let record = self.members[member].record.clone();
        Ok(self.welcome(record.token, Some(record.name)))
    }

    fn welcome(&self, token: String, name: Option<String>) -> Notice {
        let title = self.title.clone();
        Notice::Welcome { token, name, title }
    }

    fn enrol(&mut self, name: &str) -> Served<MemberId> {
        let name = Vec::from_iter(name.split_whitespace())
            .join(" ")
            .replace('’', "'");
        if let Some(reason) = why_not_name(&name) {
            return refuse(Refusal::Name, reason);
        }
        if self.members.called(&name).is_some() {
            let fault = Fault::new(format!("the name `{name}` is taken"))
                .help("choose another; or if it is yours, ask the host for a new link");
            return Err(Failure::Refused(Refusal::Name, fault));
        }
        let world = self.session.store().world();
        if world.named(&name).any(|it| world.guest_of(it).is_none()) {
            return refuse(
                Refusal::Name,
                format!("something in this world is called `{name}`; choose another name"),
            );
        }
        drop(world);
        if self.members.ids().len() >= MOST_MEMBERS {
            return refuse(
                Refusal::Limit,
                format!("this world has {MOST_MEMBERS} members, and takes no more"),
            );
        }
        let record = MemberRecord {
            name,
            token: new_token(),
            is_muted: false,
            is_removed: false,
        };
        self.store(Actor::Server, None, |data| data.put_member(&record))?;
        Ok(self.members.add(record))
    }

    fn connect(&mut self, client: ClientId, id: MemberId, since: Option<u64>) {
        if let [oldest, ..] = self.members[id].clients[..]
            && self.members[id].clients.len() >= MOST_CONNECTIONS_EACH
        {
            self.hang_up(oldest, "you have joined from somewhere else");
        }
        self.post.identify(client, Identity::Member(id));
        let member = &mut self.members[id];
        member.clients.push(client);
        member.active_at = Instant::now();
        let mut has_missed = false;
        for frame in member.backlog.after(since.unwrap_or(member.backlog.sent)) {
            self.post.send_frame(client, frame.clone());
            has_missed = true;
        }
        member.backlog.sent = self.post.last_number();
        match self.present_character(id) {
            Some(person) if !has_missed && since.is_none_or(|it| it == 0) => {
                drop(
                    self.session
                        .preview_from_seat(person, library::tell_surroundings),
                );
                self.deliver(Actor::Player(id), false);
            }
            Some(_) => {}
            // They are in all the same, and their first line tries again.
            None => {
                if let Err(failure) = self.bring_in(id) {
                    let fault = self.explain(Identity::Member(id), &failure);
                    self.post.send(client, &Notice::Fault { fault });
                }
            }
        }
        let question = self
            .present_character(id)
            .and_then(|it| self.session.question_of(it));
        if let Some(prompt) = question {
            self.post.send(client, &Notice::Question { prompt });
        }
    }

    /// Closes a connection for good.
    pub(super) fn hang_up(&mut self, client: ClientId, why: &str) {
        let notice = Notice::Closed {
            text: why.into(),
            may_return: false,
        };
        self.post.send(client, &notice);
        self.disconnect(client);
    }

    pub(super) fn disconnect(&mut self, client: ClientId) {
        if let Some(Identity::Member(id)) = self.post.identity(client) {
            self.members[id].clients.retain(|&it| it != client);
            self.members[id].connected_at = Instant::now();
        }
        self.post.close(client);
    }

    /// Nothing if it is away, or has yet to be made.
    pub(super) fn present_character(&self, member: MemberId) -> Option<ObjectId> {
        let character = self.members[member].character;
        character.filter(|&it| self.session.is_seated(it))
    }

    pub(super) fn bring_in(&mut self, id: MemberId) -> Served<ObjectId> {
        let member = &self.members[id];
        let label = member
            .character
            .is_none()
            .then(|| format!("{} joined", member.record.name));
        let outcome = self.session.admit(&member.record.name, member.character);
        let label = label.filter(|_| outcome.is_ok());
        self.store(Actor::Server, label.as_deref(), |_| Ok(()))?;
        if let Ok(person) = outcome {
            self.members.set_character(id, Some(person));
        }
        self.deliver(Actor::Player(id), outcome.is_ok());
        Ok(outcome?)
    }

    pub(super) fn see_out(&mut self, id: MemberId) -> Served<()> {
        let member = &self.members[id];
        let is_alive = |&it: &ObjectId| self.session.store().world().is_alive(it);
        let Some(person) = member.character.filter(is_alive) else {
            return Ok(());
        };
        let name = member.record.name.clone();
        self.change(Actor::Server, None, |session| {
            session.see_out(&name, person)
        })
    }

    /// Sees out those who have been gone too long to be keeping anything from the others.
    pub(super) fn see_out_absent(&mut self) {
        for id in self.members.ids() {
            let member = &self.members[id];
            let is_gone = member.clients.is_empty() && member.connected_at.elapsed() > self.absence;
            let is_idle =
                member.active_at.elapsed() > self.absence.saturating_mul(IDLE_PER_ABSENCE);
            if !(is_gone || is_idle) || self.present_character(id).is_none() {
                continue;
            }
            match self.see_out(id) {
                Ok(()) => {
                    let text = "You were away for a while, so your character stepped out, and left \
                                what it had borrowed at home. Type anything to come back.";
                    self.tell(id, &Notice::Note { text: text.into() });
                }
                Err(Failure::Failed(fault)) => self.report(&fault),
                Err(Failure::Refused(..)) => {}
            }
        }
    }
}
