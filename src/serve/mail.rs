//! What passes between the network's thread and the world's.
//!
//! Each thread meters its own memory, so all that crosses is made or freed unmetered on the world's.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::sync::{Notify, mpsc as channel, oneshot};

use super::protocol::Refusal;
use crate::host::unmetered;

/// What may wait for one client, beyond the latest answer. One that falls further behind is dropped.
const MOST_QUEUED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientId(pub u64);

pub enum Inbound {
    Connected(ClientId, Outbox),
    /// A frame, and who waits to hear whether it was refused.
    Request(ClientId, String, oneshot::Sender<Option<Refusal>>),
    Gone(ClientId),
    Stop,
}

/// The world's end.
pub struct Inbox(mpsc::Receiver<Inbound>);

impl Inbox {
    pub fn new() -> (mpsc::Sender<Inbound>, Self) {
        let (sender, receiver) = mpsc::channel();
        (sender, Self(receiver))
    }

    pub fn next(&self, patience: Duration) -> Option<Inbound> {
        match unmetered(|| self.0.recv_timeout(patience)) {
            Ok(inbound) => Some(inbound),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => Some(Inbound::Stop),
        }
    }
}

#[derive(Default)]
pub struct QueueState {
    bytes: AtomicUsize,
    pub overflow: Notify,
}

/// The world's end of one client's queue. Dropping it closes the connection, once all is sent.
pub struct Outbox(Option<(channel::UnboundedSender<Vec<String>>, Arc<QueueState>)>);

/// The network's end.
pub struct Queue {
    frames: channel::UnboundedReceiver<Vec<String>>,
    pub state: Arc<QueueState>,
}

fn bytes_of(frames: &[String]) -> usize {
    frames.iter().map(String::len).sum()
}

impl Outbox {
    pub fn new() -> (Self, Queue) {
        let (sender, frames) = channel::unbounded_channel();
        let state = Arc::<QueueState>::default();
        (Self(Some((sender, state.clone()))), Queue { frames, state })
    }

    pub fn send(&self, frames: &[String]) {
        let Some((sender, state)) = &self.0 else {
            return;
        };
        if state.bytes.fetch_add(bytes_of(frames), Ordering::Relaxed) > MOST_QUEUED_BYTES {
            return state.overflow.notify_one();
        }
        unmetered(|| drop(sender.send(frames.to_vec())));
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        unmetered(|| drop(self.0.take()));
    }
}

impl Queue {
    /// Nothing once the world has closed the connection.
    pub async fn next(&mut self) -> Option<Vec<String>> {
        let frames = self.frames.recv().await?;
        self.state
            .bytes
            .fetch_sub(bytes_of(&frames), Ordering::Relaxed);
        Some(frames)
    }
}
