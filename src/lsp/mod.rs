//! `askworld lsp`: the Language Server Protocol on standard input and output, over `assist`.

mod convert;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    CompletionOptions, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentSymbolParams, OneOf, PublishDiagnosticsParams, ServerCapabilities, TextDocumentPositionParams,
    TextDocumentSyncKind, Uri,
};
use serde_json::{Value, json};

use crate::assist::Study;
use crate::host::Memory;
use crate::report::{Fault, Outcome};
use crate::session::Setup;

struct Document {
    uri: Uri,
    text: String,
    /// Dropped at any edit, since one file's classes bear on another's.
    study: Option<Rc<Study>>,
}

struct Server {
    setup: Setup,
    /// The open files, over the disk.
    unsaved: Rc<Memory>,
    documents: BTreeMap<PathBuf, Document>,
    is_diagnosed: bool,
}

fn broken(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the editor's message cannot be read: {error}"))
}

fn parsed<T: serde::de::DeserializeOwned>(params: Value) -> Outcome<T> {
    serde_json::from_value(params).map_err(broken)
}

/// Answers whether the editor shut it down, and did not just go.
pub fn serve(setup: Setup) -> Outcome<bool> {
    let (connection, _threads) = Connection::stdio();
    let triggers = Some(vec![".".into(), "\"".into()]);
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: triggers, ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        ..Default::default()
    };
    connection.initialize(json!(capabilities)).map_err(broken)?;
    let unsaved = Rc::new(Memory::over(setup.host.clone()));
    let setup = Setup { host: unsaved.clone(), ..setup };
    let mut server = Server { setup, unsaved, documents: BTreeMap::new(), is_diagnosed: true };
    let send = |message: Message| connection.sender.send(message).map_err(broken);
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).map_err(broken)? => return Ok(true),
            Message::Request(request) => send(server.respond(request).into())?,
            // A notification has no way to be refused.
            Message::Notification(notification) => {
                server.take_in(notification).unwrap_or_default().into_iter().try_for_each(send)?
            }
            Message::Response(_) => {}
        }
        // While edits still arrive, the diagnosis of the earlier ones would be wasted.
        if connection.receiver.is_empty() && !std::mem::replace(&mut server.is_diagnosed, true) {
            server.diagnoses().into_iter().try_for_each(send)?;
        }
    }
    Ok(false)
}

fn published(uri: Uri, diagnostics: Vec<lsp_types::Diagnostic>) -> Message {
    Notification::new(PublishDiagnostics::METHOD.into(), PublishDiagnosticsParams::new(uri, diagnostics, None)).into()
}

impl Server {
    fn take_in(&mut self, Notification { method, params }: Notification) -> Outcome<Option<Message>> {
        let (uri, text) = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = parsed::<DidOpenTextDocumentParams>(params)?.text_document;
                (Some(document.uri), Some(document.text))
            }
            DidChangeTextDocument::METHOD => {
                let mut change: DidChangeTextDocumentParams = parsed(params)?;
                (
                    Some(change.text_document.uri),
                    Some(change.content_changes.pop().ok_or_else(|| broken("no text"))?.text),
                )
            }
            DidCloseTextDocument::METHOD => {
                (Some(parsed::<DidCloseTextDocumentParams>(params)?.text_document.uri), None)
            }
            DidSaveTextDocument::METHOD => (None, None),
            _ => return Ok(None),
        };
        self.is_diagnosed = false;
        self.documents.values_mut().for_each(|document| document.study = None);
        let Some(uri) = uri else { return Ok(None) };
        let path = convert::path_of(&uri);
        let Some(text) = text else {
            self.unsaved.remove(&path);
            return Ok(self.documents.remove(&path).map(|_| published(uri, Vec::new())));
        };
        self.unsaved.put(&path, text.clone());
        self.documents.insert(path, Document { uri, text, study: None });
        Ok(None)
    }

    fn study(&mut self, path: &Path) -> Outcome<Rc<Study>> {
        let document = self.documents.get_mut(path).ok_or_else(|| Fault::new("that file is not open"))?;
        let study = document.study.take().map_or_else(
            || Study::of(&self.setup, self.setup.worlds.first().map(|it| &*it.0), path).map(Rc::new),
            Ok,
        )?;
        Ok(document.study.insert(study).clone())
    }

    fn diagnoses(&mut self) -> Vec<Message> {
        let open: Vec<_> = self.documents.iter().map(|(path, document)| (path.clone(), document.uri.clone())).collect();
        let diagnose = |(path, uri): (PathBuf, Uri)| {
            let found = match self.study(&path) {
                Ok(study) => study
                    .faults
                    .iter()
                    .filter_map(|it| Some(convert::diagnostic(it, Some(study.place_of(it)?))))
                    .collect(),
                Err(fault) => vec![convert::diagnostic(&fault, None)],
            };
            published(uri, found)
        };
        open.into_iter().map(diagnose).collect()
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        match self.answer(&method, params) {
            Ok(Some(result)) => Response::new_ok(id, result),
            Ok(None) => {
                Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("askworld does not answer {method}"))
            }
            Err(fault) => Response::new_err(id, ErrorCode::RequestFailed as i32, fault.message().into()),
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Outcome<Option<Value>> {
        if method == DocumentSymbolRequest::METHOD {
            let path = convert::path_of(&parsed::<DocumentSymbolParams>(params)?.text_document.uri);
            return Ok(Some(self.study(&path)?.outline().iter().filter_map(convert::symbol).collect()));
        }
        if ![Completion::METHOD, HoverRequest::METHOD, GotoDefinition::METHOD].contains(&method) {
            return Ok(None);
        }
        let TextDocumentPositionParams { text_document, position } = parsed(params)?;
        let path = convert::path_of(&text_document.uri);
        let (study, spot) = (self.study(&path)?, convert::spot(&self.documents[&path].text, position));
        Ok(Some(match method {
            Completion::METHOD => {
                json!(study.offers(spot).into_iter().enumerate().map(convert::completion).collect::<Vec<_>>())
            }
            HoverRequest::METHOD => json!(convert::hover(&study.meanings(spot))),
            _ => json!(
                study
                    .meanings(spot)
                    .iter()
                    .filter_map(|it| convert::location(&*self.setup.host, it.location.as_ref()?))
                    .collect::<Vec<_>>()
            ),
        }))
    }
}
