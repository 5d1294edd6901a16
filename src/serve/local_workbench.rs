//! `askworld workbench`'s server: the pages, and one folder for whoever holds the key.
//!
//! `GET folder` lists it, and `folder/PATH` takes `GET`, `PUT` and `DELETE`. Each needs the key as
//! a bearer token, so another site or another user of the machine can do nothing.

use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;

use super::network::accept_for_ever;
use super::pages::page;
use super::secrets::{is_same_secret, new_token};
use super::shared_folder::SharedFolder;
use crate::host::MAX_TEXT_BYTES;

pub struct LocalWorkbench {
    folder: Option<SharedFolder>,
    key: String,
    checkout: Option<PathBuf>,
}

impl LocalWorkbench {
    /// Fails if the folder cannot be listed.
    pub fn new(folder: Option<&Path>, checkout: Option<&Path>) -> io::Result<Self> {
        let folder = folder.map(SharedFolder::new);
        folder.as_ref().map(SharedFolder::list).transpose()?;
        Ok(Self {
            folder,
            key: new_token(),
            checkout: checkout.map(PathBuf::from),
        })
    }

    pub fn link(&self, listener: &TcpListener) -> io::Result<String> {
        let key = self
            .folder
            .as_ref()
            .map(|_| format!("#folder={}", self.key));
        Ok(format!(
            "http://{}/{}",
            listener.local_addr()?,
            key.unwrap_or_default()
        ))
    }

    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        let router = Router::new()
            .fallback(route)
            .layer(DefaultBodyLimit::max(MAX_TEXT_BYTES))
            .with_state(Arc::new(self));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(accept_for_ever(listener, router))
    }

    fn folder_for(&self, headers: &HeaderMap) -> Option<&SharedFolder> {
        let key = headers
            .get(header::AUTHORIZATION)?
            .to_str()
            .ok()?
            .strip_prefix("Bearer ")?;
        self.folder
            .as_ref()
            .filter(|_| is_same_secret(key, &self.key))
    }
}

fn use_folder(
    folder: &SharedFolder,
    method: Method,
    path: &str,
    body: &[u8],
) -> io::Result<Vec<u8>> {
    match method {
        Method::GET if path.is_empty() => Ok(serde_json::to_vec(&folder.list()?)?),
        Method::GET => folder.read(path),
        Method::PUT => folder.write(path, body).map(|()| Vec::new()),
        Method::DELETE => folder.remove(path).map(|()| Vec::new()),
        _ => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "a file takes GET, PUT or DELETE",
        )),
    }
}

async fn route(
    State(bench): State<Arc<LocalWorkbench>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let whole = uri.path().trim_start_matches('/');
    let (first, rest) = whole.split_once('/').unwrap_or((whole, ""));
    if first != "folder" {
        let file = if whole.is_empty() {
            "index.html"
        } else {
            whole
        };
        return page(file, &headers, bench.checkout.as_deref());
    }
    let Some(folder) = bench.folder_for(&headers) else {
        let text =
            "this page's link is out of date; open the one that `askworld workbench` printed";
        return (StatusCode::UNAUTHORIZED, text).into_response();
    };
    match use_folder(
        folder,
        method,
        &percent_decode_str(rest).decode_utf8_lossy(),
        &body,
    ) {
        Ok(bytes) => ([(header::CACHE_CONTROL, "no-store")], bytes).into_response(),
        Err(error) => {
            let status = match error.kind() {
                ErrorKind::NotFound => StatusCode::NOT_FOUND,
                ErrorKind::PermissionDenied => StatusCode::FORBIDDEN,
                _ => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, error.to_string()).into_response()
        }
    }
}
