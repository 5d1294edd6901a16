//! `askworld lsp`: the Language Server Protocol on standard input and output, over `assist`.

mod convert;
mod documents;
mod file_uri;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, RegisterCapability,
    Request as _, Shutdown,
};
use lsp_types::{
    CompletionOptions, Diagnostic, OneOf, Position, ServerCapabilities,
    TextDocumentContentChangeEvent, TextDocumentSyncKind,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::report::{Fault, Outcome};
use crate::session::Setup;
use documents::Documents;

/// Diagnosis waits for this long a pause, so that of many queued edits only the latest is checked.
const PAUSE: Duration = Duration::from_millis(30);
/// An editor that watches no files would never say that an import has changed.
const BETWEEN_LOOKS_AT_DISK: Duration = Duration::from_secs(2);

/// What we read of any message's parameters. A URI stays text, since editors differ on what to
/// escape.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: DocumentParams,
    #[serde(default)]
    content_changes: Vec<TextDocumentContentChangeEvent>,
    position: Option<Position>,
}

#[derive(Deserialize)]
struct DocumentParams {
    uri: String,
    text: Option<String>,
}

struct Server {
    connection: Connection,
    documents: Documents,
    is_diagnosed: bool,
    is_shut_down: bool,
}

fn broken(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the editor's message cannot be read: {error}"))
}

/// Answers whether the editor shut it down, and did not just go.
pub fn serve(setup: Setup) -> Outcome<bool> {
    let (connection, _threads) = Connection::stdio();
    let triggers = Some(vec![".".into(), "\"".into()]);
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: triggers,
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        ..Default::default()
    };
    let client = connection.initialize(json!(capabilities)).map_err(broken)?;
    let mut server = Server {
        connection,
        documents: Documents::new(setup),
        is_diagnosed: true,
        is_shut_down: false,
    };
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        server.ask_to_watch_scripts()?;
    }
    server.run()?;
    Ok(server.is_shut_down)
}

impl Server {
    fn send(&self, message: impl Into<Message>) -> Outcome<()> {
        self.connection.sender.send(message.into()).map_err(broken)
    }

    fn ask_to_watch_scripts(&self) -> Outcome<()> {
        let registration = json!({
            "id": "scripts",
            "method": DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*.rhai" }] },
        });
        self.send(Request::new(
            0.into(),
            RegisterCapability::METHOD.into(),
            json!({ "registrations": [registration] }),
        ))
    }

    fn run(&mut self) -> Outcome<()> {
        loop {
            let patience = if self.is_diagnosed {
                BETWEEN_LOOKS_AT_DISK
            } else {
                PAUSE
            };
            match self.connection.receiver.recv_timeout(patience) {
                Ok(Message::Notification(notification)) if notification.method == Exit::METHOD => {
                    return Ok(());
                }
                Ok(Message::Notification(notification)) if !self.is_shut_down => {
                    self.take_in(notification)?
                }
                Ok(Message::Request(request)) => {
                    let response = self.respond(request);
                    self.send(response)?
                }
                Ok(_) => {}
                Err(error) if error.is_disconnected() => return Ok(()),
                Err(_) if self.is_shut_down => {}
                Err(_) => {
                    self.notice_changes_on_disk();
                    self.diagnose()?
                }
            }
        }
    }

    fn note_change(&mut self) {
        self.documents.forget_analyses();
        self.is_diagnosed = false;
    }

    fn notice_changes_on_disk(&mut self) {
        if self.documents.has_stale_analysis() {
            self.note_change();
        }
    }

    /// A notification has no way to be refused, so one that cannot be read is passed over.
    fn take_in(&mut self, Notification { method, params }: Notification) -> Outcome<()> {
        match (method.as_str(), Params::deserialize(params)) {
            (DidOpenTextDocument::METHOD | DidChangeTextDocument::METHOD, Ok(mut params)) => {
                let text = params
                    .content_changes
                    .pop()
                    .map(|change| change.text)
                    .or(params.text_document.text);
                let Some(text) = text else { return Ok(()) };
                self.documents.set_text(params.text_document.uri, text);
            }
            (DidCloseTextDocument::METHOD, Ok(params)) => {
                self.documents.close(&params.text_document.uri);
                self.publish(&params.text_document.uri, Vec::new())?;
            }
            (DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD, _) => {}
            _ => return Ok(()),
        }
        self.note_change();
        Ok(())
    }

    fn publish(&self, uri: &str, diagnostics: Vec<Diagnostic>) -> Outcome<()> {
        let params = json!({ "uri": uri, "diagnostics": diagnostics });
        self.send(Notification::new(PublishDiagnostics::METHOD.into(), params))
    }

    fn diagnose(&mut self) -> Outcome<()> {
        if std::mem::replace(&mut self.is_diagnosed, true) {
            return Ok(());
        }
        for uri in self.documents.editable() {
            let diagnostics = match self.documents.analysis(&uri) {
                Ok(analysis) => {
                    let lines = &self.documents.get(&uri)?.lines;
                    let placed = analysis
                        .faults
                        .iter()
                        .filter_map(|fault| Some((fault, analysis.place_of(fault)?)));
                    placed
                        .map(|(fault, place)| {
                            convert::diagnostic(fault, convert::word_range(lines, place))
                        })
                        .collect()
                }
                Err(fault) => vec![convert::diagnostic(&fault, Default::default())],
            };
            self.publish(&uri, diagnostics)?;
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        if self.is_shut_down {
            return Response::new_err(
                id,
                ErrorCode::InvalidRequest as i32,
                "askworld has been shut down".into(),
            );
        }
        let answer: fn(&mut Self, Params) -> Outcome<Value> = match method.as_str() {
            Shutdown::METHOD => {
                self.is_shut_down = true;
                return Response::new_ok(id, Value::Null);
            }
            DocumentSymbolRequest::METHOD => Self::outline,
            Completion::METHOD => Self::complete,
            HoverRequest::METHOD => Self::hover,
            GotoDefinition::METHOD => Self::definitions,
            _ => {
                let problem = format!("askworld does not answer {method}");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, problem);
            }
        };
        self.notice_changes_on_disk();
        match Params::deserialize(params)
            .map_err(broken)
            .and_then(|params| answer(self, params))
        {
            Ok(result) => Response::new_ok(id, result),
            Err(fault) => {
                Response::new_err(id, ErrorCode::RequestFailed as i32, fault.message().into())
            }
        }
    }

    fn spot_in(&self, params: &Params) -> Outcome<crate::report::Spot> {
        let position = params
            .position
            .ok_or_else(|| broken("it has no position"))?;
        Ok(convert::spot(
            self.documents.get(&params.text_document.uri)?,
            position,
        ))
    }

    fn outline(&mut self, params: Params) -> Outcome<Value> {
        let outline = self
            .documents
            .analysis(&params.text_document.uri)?
            .outline();
        Ok(convert::symbols(&outline))
    }

    fn complete(&mut self, params: Params) -> Outcome<Value> {
        let uri = &params.text_document.uri;
        let spot = self.spot_in(&params)?;
        let analysis = self.documents.analysis(uri)?;
        let replaced = convert::range(
            &self.documents.get(uri)?.lines,
            spot.line as usize,
            analysis.word_being_typed(spot),
        );
        let offers = analysis.offers(spot).into_iter().enumerate();
        Ok(offers
            .map(|(rank, offer)| json!(convert::completion(rank, offer, replaced)))
            .collect())
    }

    fn hover(&mut self, params: Params) -> Outcome<Value> {
        let analysis = self.documents.analysis(&params.text_document.uri)?;
        Ok(json!(convert::hover(
            &analysis.meanings(self.spot_in(&params)?)
        )))
    }

    fn definitions(&mut self, params: Params) -> Outcome<Value> {
        let uri = &params.text_document.uri;
        let meanings = self
            .documents
            .analysis(uri)?
            .meanings(self.spot_in(&params)?);
        let places = meanings
            .iter()
            .filter_map(|meaning| meaning.location.as_ref());
        Ok(places
            .filter_map(|place| convert::location(&self.documents, place, uri))
            .collect())
    }
}
