//! Tells a served world's host how a lesson at this terminal is going.

use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::connection::{Connection, Received};
use super::link::{Link, keep_token, kept_token};
use crate::report::{Fault, Outcome};
use crate::serve::protocol::{Progress, Request};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Reporter {
    stop: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

async fn ask(connection: &mut Connection, request: &Request) -> Outcome<Received> {
    connection.send(request).await;
    loop {
        match connection.receive().await {
            None => return Err(Fault::new("the class's server closed the connection")),
            Some(reply) if !reply.is_reply() => {}
            Some(Received {
                fault: Some(fault), ..
            }) => {
                return Err(Fault::new(format!(
                    "the class's server says: {}",
                    crate::report::on_one_line(&fault.message)
                )));
            }
            Some(reply) => return Ok(reply),
        }
    }
}

/// It connects afresh each time, since reports are minutes apart.
async fn report(link: &mut Link, progress: Progress) -> Outcome<()> {
    let mut connection = Connection::open(&link.socket_url()).await?;
    let welcome = ask(&mut connection, &Request::Join(link.credentials.clone())).await?;
    if let Some((name, token)) = welcome.name.zip(welcome.token) {
        keep_token(&link.address, &name, &token);
        link.credentials.token = Some(token);
    }
    ask(&mut connection, &Request::Progress(progress))
        .await
        .map(drop)
}

impl Reporter {
    /// Fails unless the first report gets through. A later one that fails is tried again.
    pub fn start(
        link: &str,
        name: Option<&str>,
        standing: impl Fn() -> Progress + Send + 'static,
    ) -> Outcome<Self> {
        let mut link = Link::read(link)?;
        link.credentials.token = link.credentials.token.or(kept_token(&link.address, name));
        link.credentials.name = name.map(String::from);
        if link.credentials.token.is_none() && name.is_none() {
            return Err(Fault::new("a newcomer needs a name").help("add --name NAME"));
        }
        let runtime = super::runtime()?;
        let mut reported = standing();
        runtime.block_on(report(&mut link, reported.clone()))?;
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let mut is_last = false;
            while !is_last {
                is_last =
                    stopped.recv_timeout(POLL_INTERVAL) != Err(mpsc::RecvTimeoutError::Timeout);
                let now = standing();
                if now != reported && runtime.block_on(report(&mut link, now.clone())).is_ok() {
                    reported = now;
                }
            }
        });
        Ok(Self { stop, thread })
    }

    /// Sends what has not been sent yet.
    pub fn finish(self) {
        drop(self.stop);
        drop(self.thread.join());
    }
}
