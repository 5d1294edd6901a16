//! Where players reach the server, and which pages may speak to it.

use std::net::{IpAddr, SocketAddr};

use axum::http::Uri;

/// An `http` or `https` address, as the user gave it.
#[derive(Clone)]
pub struct WebAddress {
    /// As a browser writes it in `Origin`.
    pub origin: String,
    /// It ends in a slash.
    pub path: String,
}

impl std::str::FromStr for WebAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice = || "give a whole address, such as https://school.example/world/".to_owned();
        let uri: Uri = text.parse().map_err(|_| advice())?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => return Err(advice()),
        };
        let authority = uri.authority().ok_or_else(advice)?.as_str().to_lowercase();
        let authority = authority.strip_suffix(usual_port).unwrap_or(&authority);
        Ok(Self {
            origin: format!("{scheme}://{authority}"),
            path: format!("{}/", uri.path().trim_end_matches('/')),
        })
    }
}

impl std::fmt::Display for WebAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

#[derive(Clone)]
pub struct PublicAddress {
    pub url: WebAddress,
    /// Of pages that are served from elsewhere.
    pub other_origins: Vec<WebAddress>,
}

/// The address by which the others on a local network most likely know this machine.
fn local_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
    let best = usable.min_by_key(|it| (it.ip().is_ipv6(), !it.is_oper_up()));
    best.map(|it| it.ip())
}

impl WebAddress {
    pub fn of_listener(mut bound: SocketAddr) -> Self {
        if bound.ip().is_unspecified() {
            bound.set_ip(local_address().unwrap_or([127, 0, 0, 1].into()));
        }
        Self {
            origin: format!("http://{bound}"),
            path: "/".into(),
        }
    }
}

impl PublicAddress {
    /// Whether a page from `origin` may connect, by a request to `host`.
    pub fn allows(&self, origin: &str, host: Option<&str>) -> bool {
        let authority = origin.split_once("://").map(|it| it.1);
        let mut named = self.other_origins.iter().chain([&self.url]);
        (host.is_some() && authority == host) || named.any(|it| it.origin == origin)
    }

    /// A proxy may or may not have taken the public path off. Nothing if it lacks only its slash.
    pub fn below_root<'a>(&self, path: &'a str) -> Option<&'a str> {
        let root = self.url.path.as_str();
        let below = path.strip_prefix(root).or_else(|| path.strip_prefix('/'));
        below.filter(|_| Some(path) != root.strip_suffix('/'))
    }
}
