//! A link to a served world, and the tokens that this machine has been given.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::host::{Disk, Host};
use crate::report::{Fault, Outcome};
use crate::serve::WebAddress;
use crate::serve::protocol::Credentials;
use crate::shell::state_folder;

pub struct Link {
    pub address: WebAddress,
    pub credentials: Credentials,
}

impl Link {
    pub fn read(text: &str) -> Outcome<Self> {
        let (page, secret) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let root = page
            .strip_suffix("/host")
            .or(page.strip_suffix("/workbench"));
        let root = root.unwrap_or(page);
        let whole = if root.contains("://") {
            root.into()
        } else {
            format!("http://{root}")
        };
        let address = whole.parse().map_err(|_| {
            Fault::new(format!("`{text}` is not a link to a served world"))
                .help("one looks like http://10.0.0.5:4000/#code=abcd-efgh-jkmn")
        })?;
        let mut credentials = Credentials::default();
        match secret.split_once('=') {
            Some(("code", code)) => credentials.code = Some(code.into()),
            Some(("token" | "key", token)) => credentials.token = Some(token.into()),
            _ => {}
        }
        Ok(Self {
            address,
            credentials,
        })
    }

    pub fn socket_url(&self) -> String {
        format!("{}ws", self.address).replacen("http", "ws", 1)
    }
}

/// For each server, the names that have joined it from here with their tokens, the latest last.
type Tokens = BTreeMap<String, Vec<(String, String)>>;

fn tokens_file() -> Option<PathBuf> {
    state_folder().map(|folder| folder.join("tokens.json"))
}

fn all_tokens() -> Option<Tokens> {
    serde_json::from_slice(&std::fs::read(tokens_file()?).ok()?).ok()
}

/// With no `name`, the latest.
pub fn kept_token(address: &WebAddress, name: Option<&str>) -> Option<String> {
    let kept = all_tokens()?.remove(&address.to_string())?;
    let is_meant =
        |it: &(String, String)| name.is_none_or(|name| crate::world::same_name(name, &it.0));
    kept.into_iter().rfind(is_meant).map(|it| it.1)
}

pub fn keep_token(address: &WebAddress, name: &str, token: &str) -> Option<()> {
    let mut tokens = all_tokens().unwrap_or_default();
    let kept = tokens.entry(address.to_string()).or_default();
    kept.retain(|it| it.0 != name);
    kept.push((name.into(), token.into()));
    let path = tokens_file()?;
    crate::serve::create_private(&path).ok()?;
    let disk: &dyn Host = &Disk::default();
    disk.write_text(&path, &serde_json::to_string(&tokens).ok()?)
        .ok()
}
