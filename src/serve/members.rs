//! Who has joined, and what each has been told.

use std::collections::{HashMap, VecDeque};
use std::ops::{Index, IndexMut};
use std::time::{Duration, Instant};

use super::data_file::MemberRecord;
use super::mail::ClientId;
use super::secrets::is_same_secret;
use crate::world::{ObjectId, canonical};

/// How many of a member's latest events are kept for their return, and in how many bytes.
const MOST_KEPT: usize = 200;
const MOST_KEPT_BYTES: usize = 128 << 10;

const REQUESTS_PER_SECOND: f64 = 10.0;
const MOST_AT_ONCE: f64 = 60.0;
/// A request that keeps the world busy counts once more for each of these.
const TIME_PER_REQUEST: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MemberId(usize);

/// How many more requests someone may make now.
pub struct Allowance {
    left: f64,
    counted_at: Instant,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            left: MOST_AT_ONCE,
            counted_at: Instant::now(),
        }
    }
}

impl Allowance {
    /// Answers whether there was enough.
    pub fn take(&mut self, cost: f64) -> bool {
        let earned = self.counted_at.elapsed().as_secs_f64() * REQUESTS_PER_SECOND;
        self.left = (self.left + earned).min(MOST_AT_ONCE);
        self.counted_at = Instant::now();
        let is_enough = self.left >= cost;
        if is_enough {
            self.left -= cost;
        }
        is_enough
    }

    /// The debt is bounded, since a slow moment may have been the machine's doing.
    pub fn charge_for(&mut self, time: Duration) {
        let cost = time.div_duration_f64(TIME_PER_REQUEST).floor();
        self.left -= cost.min(MOST_AT_ONCE / 3.0);
    }
}

/// A member's latest events, as numbered frames.
#[derive(Default)]
pub struct Backlog {
    frames: VecDeque<(u64, String)>,
    bytes: usize,
    /// The number of the latest that went to a connection.
    pub sent: u64,
}

impl Backlog {
    pub fn add(&mut self, number: u64, frame: String) {
        self.bytes += frame.len();
        self.frames.push_back((number, frame));
        while self.frames.len() > MOST_KEPT || self.bytes > MOST_KEPT_BYTES {
            self.bytes -= self.frames.pop_front().map_or(0, |it| it.1.len());
        }
    }

    pub fn after(&self, number: u64) -> impl Iterator<Item = &String> {
        let later = self.frames.iter().filter(move |it| it.0 > number);
        later.map(|it| &it.1)
    }
}

pub struct Member {
    pub record: MemberRecord,
    pub character: Option<ObjectId>,
    /// Oldest first.
    pub clients: Vec<ClientId>,
    pub backlog: Backlog,
    pub allowance: Allowance,
    /// When they last typed, sent or joined.
    pub active_at: Instant,
    /// When they last had a connection.
    pub connected_at: Instant,
}

#[derive(Default)]
pub struct Members {
    all: Vec<Member>,
    /// By canonical name.
    by_name: HashMap<String, MemberId>,
    /// By the number of the object.
    by_character: HashMap<usize, MemberId>,
}

impl Members {
    pub fn add(&mut self, record: MemberRecord) -> MemberId {
        let id = MemberId(self.all.len());
        self.by_name.insert(canonical(&record.name), id);
        self.all.push(Member {
            record,
            character: None,
            clients: Vec::new(),
            backlog: Backlog::default(),
            allowance: Allowance::default(),
            active_at: Instant::now(),
            connected_at: Instant::now(),
        });
        id
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = MemberId> + use<> {
        (0..self.all.len()).map(MemberId)
    }

    pub fn called(&self, name: &str) -> Option<MemberId> {
        self.by_name.get(&canonical(name)).copied()
    }

    pub fn with_token(&self, token: &str) -> Option<MemberId> {
        let holds = |it: &Member| !it.record.is_removed && is_same_secret(token, &it.record.token);
        self.all.iter().position(holds).map(MemberId)
    }

    pub fn playing(&self, object_number: usize) -> Option<MemberId> {
        self.by_character.get(&object_number).copied()
    }

    pub fn set_character(&mut self, id: MemberId, character: Option<ObjectId>) {
        if let Some(old) = std::mem::replace(&mut self[id].character, character)
            && self.playing(old.number()) == Some(id)
        {
            self.by_character.remove(&old.number());
        }
        self.by_character
            .extend(character.map(|it| (it.number(), id)));
    }
}

impl Index<MemberId> for Members {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.all[id.0]
    }
}

impl IndexMut<MemberId> for Members {
    fn index_mut(&mut self, id: MemberId) -> &mut Member {
        &mut self.all[id.0]
    }
}
