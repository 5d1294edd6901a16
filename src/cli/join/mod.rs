//! `askworld join`: a served world at a terminal. Lines are play, and colon commands are an author's.

mod connection;
mod keyboard;
mod link;
mod reporter;

use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval, sleep};

use super::ExitStatus;
use super::arguments::{JoinTask, Options};
use crate::eval::GUEST_SHARE;
use crate::host::{Disk, Host};
use crate::load::Submission;
use crate::report::{Fault, Outcome};
use crate::serve::protocol::{Files, Request, Version};
use crate::serve::seconds_now;
use connection::{Connection, Kind, Received};
use keyboard::Keyboard;
use link::{Link, keep_token, kept_token};
pub use reporter::Reporter;

const HELP: &str =
    "Type a command for your character, such as look, say hello or help. Or, as an author:
  :ask OBJECT MESSAGE   ask, with a guest's rights
  :script CODE          run Rhai, with a guest's rights
  :send [PATH]          send a script or a folder, and again whenever it is edited
  :afresh               send it again, and have its objects made anew
  :versions             list what you have sent
  :revert N             go back to one of those
  :withdraw             take your files out of the world
  :link                 show the link that brings you back from another machine
  :quit                 leave; so does Ctrl-D";

/// How often edits and the board are looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(400);
const RECONNECT_INTERVAL: Duration = Duration::from_secs(2);

struct Visit {
    link: Link,
    connection: Option<Connection>,
    keyboard: Keyboard,
    is_json: bool,
    is_host: bool,
    question: Option<String>,
    /// The path that is being sent, and what it held when it last was.
    watched: Option<(PathBuf, Files)>,
    board: Option<String>,
    is_board_stale: bool,
    /// Whether the user or the server has ended the visit.
    is_over: bool,
    has_failed: bool,
}

fn read_files(path: &Path) -> Outcome<Files> {
    let disk: &dyn Host = &Disk::default();
    let mut files = Files::new();
    for file in Submission::of_all(disk, &[path.into()])?.files {
        let inner = file
            .strip_prefix(path)
            .ok()
            .filter(|it| it.file_name().is_some());
        let name = inner.unwrap_or(Path::new(file.file_name().unwrap_or_default()));
        let text = disk.read_text_up_to(&file, 2 * GUEST_SHARE.source_bytes)?;
        files.insert(name.to_string_lossy().into(), text);
    }
    Ok(files)
}

fn version_line(version: &Version) -> String {
    let minutes = seconds_now().saturating_sub(version.at) / 60;
    let failed = if version.has_loaded {
        ""
    } else {
        " (did not load)"
    };
    let paths = version.paths.join(", ");
    format!("{:>3}  {minutes} min ago  {paths}{failed}", version.number)
}

impl Visit {
    fn show(&mut self, received: &Received) {
        self.link.credentials.since = received.number.or(self.link.credentials.since);
        self.is_board_stale |= received.number.is_some();
        self.is_over |= received.may_return == Some(false);
        self.has_failed |= received.event == Kind::Failed || received.may_return == Some(false);
        if received.event == Kind::Question {
            self.question = received
                .prompt
                .as_deref()
                .map(crate::report::without_controls);
        }
        if self.is_json {
            self.keyboard.show(&received.frame);
        } else if let Some(words) = received.words() {
            self.keyboard.show(&words);
        }
    }

    fn remark(&mut self, text: &str) {
        if self.is_json {
            eprintln!("{text}");
        } else {
            self.keyboard.show(text);
        }
    }

    fn lose_connection(&mut self) {
        self.connection = None;
        if !self.is_over {
            self.remark("note: the connection is lost; trying again");
        }
    }

    /// Shows all that comes before the reply. Nothing if the connection is lost.
    async fn ask(&mut self, request: &Request) -> Option<Received> {
        self.connection.as_mut()?.send(request).await;
        loop {
            match self.connection.as_mut()?.receive().await {
                Some(reply) if reply.is_reply() => return Some(reply),
                Some(notice) => self.show(&notice),
                None => self.lose_connection(),
            }
        }
    }

    async fn perform(&mut self, request: Request) {
        let was_connected = self.connection.is_some();
        match self.ask(&request).await {
            Some(reply) => self.show(&reply),
            None => {
                self.has_failed = true;
                self.remark(match was_connected {
                    true => "note: that may or may not have happened",
                    false => "note: that was not sent, since there is no connection",
                });
            }
        }
    }

    /// The inner error is the server's refusal.
    async fn connect(&mut self) -> Outcome<Result<(), Box<Received>>> {
        self.connection = Some(Connection::open(&self.link.socket_url()).await?);
        let reply = self
            .ask(&Request::Join(self.link.credentials.clone()))
            .await;
        let reply = reply.ok_or_else(|| Fault::new("the server closed the connection"))?;
        let Some(token) = &reply.token else {
            self.connection = None;
            return Ok(Err(reply.into()));
        };
        self.is_host = reply.name.is_none();
        if let Some(name) = &reply.name {
            keep_token(&self.link.address, name, token);
        }
        self.link.credentials.token = Some(token.clone());
        if self.is_json {
            self.show(&reply);
        }
        Ok(Ok(()))
    }

    /// Tries a kept token first, and asks for a name if one is needed.
    async fn join(&mut self, mut name: Option<String>) -> Outcome<bool> {
        let kept = kept_token(&self.link.address, name.as_deref());
        let credentials = &mut self.link.credentials;
        credentials.token = credentials.token.take().or(kept);
        loop {
            if self.link.credentials.token.is_none() {
                if self.link.credentials.code.is_none() {
                    return Err(Fault::new("that link has no join code")
                        .help("put the whole link in quotes, with its `#code=`"));
                }
                if name.is_none() && self.keyboard.is_terminal() {
                    name = self.keyboard.read("Your name? > ").await;
                }
                let missing = || Fault::new("a newcomer needs a name").help("add --name NAME");
                self.link.credentials.name = Some(name.take().ok_or_else(missing)?);
            }
            let Err(refused) = self.connect().await? else {
                return Ok(true);
            };
            let has_code = self.link.credentials.code.is_some();
            match refused.refusal.as_deref() {
                Some("token") if has_code => self.link.credentials.token = None,
                Some("name") if self.keyboard.is_terminal() => self.show(&refused),
                _ => {
                    self.show(&refused);
                    return Ok(false);
                }
            }
        }
    }

    async fn reconnect(&mut self) {
        match self.connect().await {
            Ok(Ok(())) => self.remark("note: connected again"),
            Ok(Err(refused)) => {
                self.is_over = refused.refusal.as_deref() == Some("token");
                self.show(&refused);
            }
            Err(_) => {}
        }
    }

    async fn send_files(&mut self, path: Option<PathBuf>, afresh: bool) -> Outcome<()> {
        let path = path.or_else(|| self.watched.as_ref().map(|it| it.0.clone()));
        let path = path.ok_or_else(|| Fault::new("say what to send, as in `:send wizard.rhai`"))?;
        let files = read_files(&path)?;
        self.watched = Some((path, files.clone()));
        self.perform(Request::Files { files, afresh }).await;
        Ok(())
    }

    async fn list_versions(&mut self) {
        let Some(reply) = self.ask(&Request::Versions).await else {
            return;
        };
        match serde_json::from_value::<Vec<Version>>(reply.value.clone()) {
            Ok(versions) if !self.is_json && versions.is_empty() => {
                self.remark("You have sent nothing yet.")
            }
            Ok(versions) if !self.is_json => {
                let lines = Vec::from_iter(versions.iter().map(version_line));
                self.remark(&crate::report::without_controls(&lines.join("\n")));
            }
            _ => self.show(&reply),
        }
    }

    async fn take_line(&mut self, line: &str) -> Outcome<()> {
        let Some(colon_line) = line.trim().strip_prefix(':') else {
            if line.trim().is_empty() && self.question.is_none() {
                return Ok(());
            }
            self.question = None;
            let text = line.into();
            let request = if self.is_host {
                Request::Script { text }
            } else {
                Request::Line { text }
            };
            self.perform(request).await;
            self.draw_board().await;
            return Ok(());
        };
        let (command, argument) = colon_line.split_once(' ').unwrap_or((colon_line, ""));
        let argument = argument.trim();
        match command {
            "ask" => {
                self.perform(Request::Script {
                    text: colon_line.into(),
                })
                .await
            }
            "script" => {
                self.perform(Request::Script {
                    text: argument.into(),
                })
                .await
            }
            "send" | "afresh" => {
                let path = Some(argument.trim_matches(['"', '\''])).filter(|it| !it.is_empty());
                self.send_files(path.map(PathBuf::from), command == "afresh")
                    .await?;
            }
            "versions" => self.list_versions().await,
            "revert" => {
                let number = argument.parse();
                let number = number
                    .map_err(|_| Fault::new("give a version's number, which `:versions` lists"))?;
                self.perform(Request::Revert { number }).await;
            }
            "withdraw" => {
                self.watched = None;
                self.perform(Request::Withdraw).await;
            }
            "link" => {
                let token = self.link.credentials.token.clone().unwrap_or_default();
                self.remark(&format!("{}#token={token}", self.link.address));
            }
            "help" => self.remark(HELP),
            "quit" => self.is_over = true,
            _ => {
                return Err(
                    Fault::new(format!("there is no `:{command}` in a shared world"))
                        .help("`:help` lists what there is"),
                );
            }
        }
        Ok(())
    }

    async fn draw_board(&mut self) {
        if !std::mem::take(&mut self.is_board_stale) || self.is_host || self.is_json {
            return;
        }
        let reply = self
            .ask(&Request::Board)
            .await
            .filter(|it| it.event == Kind::Answer);
        if let Some(reply) = reply.filter(|it| it.text != self.board) {
            self.show(&reply);
            self.board = reply.text;
        }
    }

    async fn send_edits(&mut self) {
        // An editor may have a file away for a moment while it saves.
        if let Some((path, sent)) = &self.watched
            && read_files(path).is_ok_and(|files| files != *sent && !files.is_empty())
        {
            drop(self.send_files(None, false).await);
        }
    }

    async fn converse(&mut self) {
        let mut polls = interval(POLL_INTERVAL);
        polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.is_over {
            let prompt = self.question.clone().unwrap_or_else(|| "> ".into());
            let is_connected = self.connection.is_some();
            let news = async {
                match &mut self.connection {
                    Some(connection) => connection.receive().await,
                    None => std::future::pending().await,
                }
            };
            tokio::select! {
                line = self.keyboard.read(&prompt) => match line {
                    Some(line) => {
                        if let Err(fault) = self.take_line(&line).await {
                            self.has_failed = true;
                            self.remark(&fault.to_string());
                        }
                    }
                    None => break,
                },
                received = news => match received {
                    Some(received) => self.show(&received),
                    None => self.lose_connection(),
                },
                _ = polls.tick(), if is_connected => {
                    self.send_edits().await;
                    self.draw_board().await;
                }
                () = sleep(RECONNECT_INTERVAL), if !is_connected => self.reconnect().await,
            }
        }
    }
}

async fn visit(task: &JoinTask, options: &Options) -> Outcome<ExitStatus> {
    let mut visit = Visit {
        link: Link::read(&task.link)?,
        connection: None,
        keyboard: Keyboard::new(!options.json),
        is_json: options.json,
        is_host: false,
        question: None,
        watched: None,
        board: None,
        is_board_stale: false,
        is_over: false,
        has_failed: false,
    };
    if let Some(path) = &task.send {
        read_files(path)?;
    }
    if !visit.join(task.name.clone()).await? {
        return Ok(ExitStatus::Failure);
    }
    if visit.keyboard.is_terminal() {
        visit.remark("(:help lists what an author can do. Ctrl-D leaves.)");
    }
    if task.send.is_some() {
        visit.send_files(task.send.clone(), false).await?;
    }
    visit.converse().await;
    visit.keyboard.finish().await;
    Ok(ExitStatus::of(
        !visit.has_failed || visit.keyboard.is_terminal(),
    ))
}

fn runtime() -> Outcome<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().build().map_err(Fault::from_output)
}

pub fn run(task: &JoinTask, options: &Options) -> Outcome<ExitStatus> {
    runtime()?.block_on(visit(task, options))
}
