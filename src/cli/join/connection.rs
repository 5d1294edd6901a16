//! One connection to a served world, which can be made again where it left off.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::report::{Fault, Outcome, without_controls};
use crate::serve::protocol::Request;

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// The server pings more often than this.
const SILENCE_PATIENCE: Duration = Duration::from_secs(50);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Welcome,
    Answer,
    Failed,
    Note,
    Fault,
    Question,
    Typed,
    Closed,
    /// Narration, and whatever a later server adds.
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Report {
    pub message: String,
    pub report: String,
}

/// What a terminal needs of any notice.
#[derive(Deserialize)]
pub struct Received {
    pub event: Kind,
    pub number: Option<u64>,
    pub text: Option<String>,
    pub guest: Option<String>,
    pub prompt: Option<String>,
    pub name: Option<String>,
    pub token: Option<String>,
    pub refusal: Option<String>,
    pub fault: Option<Report>,
    pub may_return: Option<bool>,
    #[serde(default)]
    pub value: serde_json::Value,
    #[serde(skip)]
    pub frame: String,
}

impl Received {
    pub fn is_reply(&self) -> bool {
        matches!(self.event, Kind::Welcome | Kind::Answer | Kind::Failed)
    }

    /// A server may be anyone's, so its text is made safe here too.
    pub fn words(&self) -> Option<String> {
        let text = self
            .fault
            .as_ref()
            .map(|it| &it.report)
            .or(self.text.as_ref())?;
        Some(without_controls(&match (self.event, &self.guest) {
            (Kind::Note | Kind::Closed, _) => format!("note: {text}"),
            (Kind::Typed, _) => format!("> {text}"),
            (_, Some(guest)) => format!("[{guest}'s code] {}", text.replace('\n', "\n  ")),
            _ => text.clone(),
        }))
    }
}

pub struct Connection(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Connection {
    pub async fn open(url: &str) -> Outcome<Self> {
        let cannot = |why: String| {
            Fault::new(format!("cannot reach {url}: {why}"))
                .help("check the link, and that the host's server is running")
        };
        match timeout(CONNECT_PATIENCE, connect_async(url)).await {
            Ok(Ok((socket, _))) => Ok(Self(socket)),
            Ok(Err(error)) => Err(cannot(error.to_string())),
            Err(_) => Err(cannot("it does not answer".into())),
        }
    }

    /// A failure shows at the next `receive`.
    pub async fn send(&mut self, request: &Request) {
        let frame = serde_json::to_string(request).unwrap_or_default();
        drop(self.0.send(Message::text(frame)).await);
    }

    /// Nothing once the connection is lost.
    pub async fn receive(&mut self) -> Option<Received> {
        loop {
            if let Message::Text(frame) =
                timeout(SILENCE_PATIENCE, self.0.next()).await.ok()??.ok()?
                && let Ok(received) = serde_json::from_str(&frame)
            {
                let frame = frame.to_string();
                return Some(Received { frame, ..received });
            }
        }
    }
}
