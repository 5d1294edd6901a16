//! The connections, and the frames that wait for each until a request is over.

use std::collections::HashMap;

use serde::Serialize;

use super::mail::{ClientId, Outbox};
use super::members::{Member, MemberId};
use super::protocol::Notice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    Stranger,
    Member(MemberId),
    Host,
}

struct Client {
    outbox: Outbox,
    identity: Identity,
    waiting: Vec<String>,
}

pub struct Post {
    clients: HashMap<ClientId, Client>,
    /// Those for whom something waits.
    addressed: Vec<ClientId>,
    last_number: u64,
}

#[derive(Serialize)]
struct Numbered<'a> {
    #[serde(flatten)]
    notice: &'a Notice,
    number: u64,
}

impl Post {
    /// Each run of the server numbers its events above the last one's, for a page that stayed open.
    pub fn new(run: u32) -> Self {
        Self {
            clients: HashMap::new(),
            addressed: Vec::new(),
            last_number: u64::from(run) << 32,
        }
    }

    pub fn open(&mut self, id: ClientId, outbox: Outbox) {
        let client = Client {
            outbox,
            identity: Identity::Stranger,
            waiting: Vec::new(),
        };
        self.clients.insert(id, client);
    }

    /// Nothing if the connection is closed.
    pub fn identity(&self, id: ClientId) -> Option<Identity> {
        self.clients.get(&id).map(|it| it.identity)
    }

    pub fn identify(&mut self, id: ClientId, identity: Identity) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.identity = identity;
        }
    }

    /// Closes it once what waits has been sent.
    pub fn close(&mut self, id: ClientId) {
        if let Some(client) = self.clients.remove(&id) {
            client.outbox.send(&client.waiting);
        }
    }

    pub fn send_frame(&mut self, id: ClientId, frame: String) {
        if let Some(client) = self.clients.get_mut(&id) {
            if client.waiting.is_empty() {
                self.addressed.push(id);
            }
            client.waiting.push(frame);
        }
    }

    pub fn send(&mut self, id: ClientId, notice: &Notice) {
        self.send_frame(id, notice.frame());
    }

    /// Sends it on each of a member's connections but `except`, and keeps it for their return.
    pub fn tell(&mut self, member: &mut Member, notice: &Notice, except: Option<ClientId>) {
        self.last_number += 1;
        let number = self.last_number;
        let frame = serde_json::to_string(&Numbered { notice, number }).unwrap_or_default();
        for &client in member.clients.iter().filter(|&&it| Some(it) != except) {
            self.send_frame(client, frame.clone());
        }
        if !member.clients.is_empty() {
            member.backlog.sent = number;
        }
        member.backlog.add(number, frame);
    }

    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    pub fn tell_host(&mut self, notice: &Notice) {
        let hosts = self
            .clients
            .iter()
            .filter(|it| it.1.identity == Identity::Host);
        for id in Vec::from_iter(hosts.map(|it| *it.0)) {
            self.send(id, notice);
        }
    }

    pub fn flush(&mut self) {
        for id in self.addressed.drain(..) {
            if let Some(client) = self.clients.get_mut(&id) {
                client.outbox.send(&std::mem::take(&mut client.waiting));
            }
        }
    }
}
