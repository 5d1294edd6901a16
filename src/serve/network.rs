//! The network's thread: it accepts connections, bounds them, and carries frames. It knows no world.

use std::net::{IpAddr, TcpListener};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Router};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, interval_at, sleep, timeout};

use super::address::PublicAddress;
use super::mail::{ClientId, Inbound, Outbox, Queue};
use super::pages::page;
use super::protocol::{Notice, Refusal};
use super::secrets::Guesses;

pub const MOST_FRAME_BYTES: usize = 2 << 20;
const MOST_SOCKETS: usize = 2500;
/// Those that are fetching pages, or have yet to say what they want.
const MOST_HTTP_CONNECTIONS: usize = 1000;
const HEADER_PATIENCE: Duration = Duration::from_secs(10);
/// For a page that is fetched very slowly, or never read.
const HTTP_PATIENCE: Duration = Duration::from_secs(300);
const JOIN_PATIENCE: Duration = Duration::from_secs(30);
const PING_INTERVAL: Duration = Duration::from_secs(20);
/// A phone that has gone to sleep closes nothing.
const SILENCE_PATIENCE: Duration = Duration::from_secs(65);
const FAREWELL_PATIENCE: Duration = Duration::from_secs(1);
/// So that a client which keeps being refused costs next to nothing.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(100);

pub struct Network {
    world: mpsc::Sender<Inbound>,
    address: PublicAddress,
    checkout: Option<PathBuf>,
    sockets: Arc<Semaphore>,
    clients_ever: AtomicU64,
    guesses: Mutex<Guesses>,
}

/// Serves a router's requests until the process ends. Each has its peer's `IpAddr` as an extension.
pub async fn accept_for_ever(listener: TcpListener, router: Router) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let room = Arc::new(Semaphore::new(MOST_HTTP_CONNECTIONS));
    while let Ok(permit) = room.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process may be out of files for a moment.
            sleep(PAUSE_AFTER_REFUSAL).await;
            continue;
        };
        drop(stream.set_nodelay(true));
        let service = TowerToHyperService::new(router.clone().layer(Extension(peer.ip())));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_PATIENCE)
            .max_buf_size(64 << 10)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            drop(timeout(HTTP_PATIENCE, connection).await);
            drop(permit);
        });
    }
    Ok(())
}

impl Network {
    pub fn new(
        world: mpsc::Sender<Inbound>,
        address: PublicAddress,
        checkout: Option<PathBuf>,
    ) -> Self {
        Self {
            world,
            address,
            checkout,
            sockets: Arc::new(Semaphore::new(MOST_SOCKETS)),
            clients_ever: AtomicU64::new(0),
            guesses: Mutex::default(),
        }
    }

    pub fn spawn(self, listener: TcpListener) -> std::io::Result<()> {
        let files = (MOST_SOCKETS + MOST_HTTP_CONNECTIONS + 100) as u64;
        drop(rlimit::increase_nofile_limit(files));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let world = self.world.clone();
        let router = Router::new().fallback(route).with_state(Arc::new(self));
        let run = async move {
            tokio::spawn(accept_for_ever(listener, router));
            while tokio::signal::ctrl_c().await.is_ok() {
                drop(world.send(Inbound::Stop));
            }
            std::future::pending::<()>().await
        };
        std::thread::spawn(move || runtime.block_on(run));
        Ok(())
    }

    fn is_from_own_page(&self, headers: &HeaderMap) -> bool {
        let text = |name| headers.get(name).map(|it| it.to_str().unwrap_or_default());
        // Only a browser sends one, and only a browser can be led here against its user's will.
        text(header::ORIGIN).is_none_or(|origin| self.address.allows(origin, text(header::HOST)))
    }

    async fn converse(&self, socket: WebSocket, peer: IpAddr) {
        let (mut sink, stream) = socket.split();
        let Ok(_permit) = self.sockets.clone().try_acquire_owned() else {
            let text = format!("the server has {MOST_SOCKETS} connections, and takes no more");
            return say_farewell(&mut sink, Some(text)).await;
        };
        let client = ClientId(self.clients_ever.fetch_add(1, Ordering::Relaxed));
        let (outbox, queue) = Outbox::new();
        let state = queue.state.clone();
        drop(self.world.send(Inbound::Connected(client, outbox)));
        let complaint = tokio::select! {
            complaint = self.read(stream, client, peer) => complaint,
            () = write(&mut sink, queue) => None,
            () = state.overflow.notified() => Some("this connection fell too far behind".into()),
        };
        drop(self.world.send(Inbound::Gone(client)));
        say_farewell(&mut sink, complaint).await;
    }

    /// Passes on one request at a time, so that no client can get ahead of the others. Answers what
    /// the client did wrong, if it did.
    async fn read(
        &self,
        mut stream: SplitStream<WebSocket>,
        client: ClientId,
        peer: IpAddr,
    ) -> Option<String> {
        let mut join_by = Some(Instant::now() + JOIN_PATIENCE);
        loop {
            let deadline = join_by.unwrap_or_else(|| Instant::now() + SILENCE_PATIENCE);
            let text = match tokio::time::timeout_at(deadline, stream.next()).await {
                Err(_) if join_by.is_some() => {
                    return Some("this connection did not join in time".into());
                }
                Err(_) | Ok(None | Some(Ok(Message::Close(_)))) => return None,
                Ok(Some(Err(error))) => {
                    let most = MOST_FRAME_BYTES >> 20;
                    return Some(format!("a frame is text of at most {most} MiB: {error}"));
                }
                Ok(Some(Ok(Message::Binary(_)))) => {
                    return Some("a frame is one JSON object, as text".into());
                }
                Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {
                    sleep(PAUSE_AFTER_REFUSAL / 10).await;
                    continue;
                }
                Ok(Some(Ok(Message::Text(text)))) => text.to_string(),
            };
            if join_by.is_some() {
                let delay = self.guesses.lock().ok()?.delay_for(peer);
                sleep(delay).await;
            }
            let (done, refusal) = oneshot::channel();
            self.world.send(Inbound::Request(client, text, done)).ok()?;
            match refusal.await.ok()? {
                // Until it has joined, a client is refused everything else.
                None => join_by = None,
                Some(Refusal::Code | Refusal::Token) => self.guesses.lock().ok()?.add(peer),
                Some(_) => sleep(PAUSE_AFTER_REFUSAL).await,
            }
        }
    }
}

async fn write(sink: &mut SplitSink<WebSocket, Message>, mut queue: Queue) {
    let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    loop {
        let messages = tokio::select! {
            frames = queue.next() => match frames {
                Some(frames) => frames.into_iter().map(Message::text).collect(),
                None => return,
            },
            _ = pings.tick() => vec![Message::Ping(Default::default())],
        };
        let mut messages = futures_util::stream::iter(messages).map(Ok);
        if sink.send_all(&mut messages).await.is_err() {
            return;
        }
    }
}

async fn say_farewell(sink: &mut SplitSink<WebSocket, Message>, complaint: Option<String>) {
    let farewell = async {
        if let Some(text) = complaint {
            let may_return = true;
            let notice = Notice::Closed { text, may_return };
            sink.feed(Message::text(notice.frame())).await?;
        }
        sink.close().await
    };
    drop(timeout(FAREWELL_PATIENCE, farewell).await);
}

async fn route(
    State(network): State<Arc<Network>>,
    Extension(peer): Extension<IpAddr>,
    request: Request,
) -> Response {
    let (mut parts, _) = request.into_parts();
    let whole_path = parts.uri.path().to_owned();
    let Some(path) = network.address.below_root(&whole_path) else {
        return Redirect::temporary(&format!("{whole_path}/")).into_response();
    };
    let file = match path {
        "" => "join.html",
        "host" => "host.html",
        "workbench" => "index.html",
        other => other,
    };
    if file != "ws" {
        return page(file, &parts.headers, network.checkout.as_deref());
    }
    if !network.is_from_own_page(&parts.headers) {
        let text = "This server takes connections only from its own pages. Its host can name \
                    others with --public-url or --allow-origin.";
        return (StatusCode::FORBIDDEN, text).into_response();
    }
    match WebSocketUpgrade::from_request_parts(&mut parts, &()).await {
        Ok(upgrade) => upgrade
            .read_buffer_size(4096)
            .max_frame_size(MOST_FRAME_BYTES)
            .max_message_size(MOST_FRAME_BYTES)
            .on_upgrade(move |socket| async move { network.converse(socket, peer).await }),
        Err(rejection) => rejection.into_response(),
    }
}
