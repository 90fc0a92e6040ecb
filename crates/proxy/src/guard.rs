//! Keeps other web sites from spending the key through their visitors' browsers.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, header},
    middleware::Next,
    response::Response,
};
use url::{Host, Url};

use crate::refusal::Refusal;

/// Which `Host` headers name this server.
#[derive(Clone, Copy)]
pub enum Reach {
    /// Only loopback names.
    ThisMachine,
    /// Any IP address too. A foreign DNS name never does, because its owner can point it here.
    Network,
}

impl Reach {
    pub fn includes(self, url: &Url) -> bool {
        let is_open = matches!(self, Self::Network);
        match url.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(address)) => is_open || address.is_loopback(),
            Some(Host::Ipv6(address)) => is_open || address.is_loopback(),
            None => false,
        }
    }
}

pub async fn own_host(
    State(reach): State<Reach>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    host(request.headers()).filter(|host| reach.includes(host)).ok_or(Refusal::ForeignHost)?;
    Ok(next.run(request).await)
}

pub async fn own_page(
    State(reach): State<Reach>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if !is_from_own_page(reach, request.headers()) {
        return Err(Refusal::ForeignPage);
    }
    Ok(next.run(request).await)
}

/// A program that is no browser sends neither header, and is let in.
fn is_from_own_page(reach: Reach, headers: &HeaderMap) -> bool {
    let site = headers.get("sec-fetch-site");
    if site.is_some_and(|site| site != "same-origin" && site != "none") {
        return false;
    }
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().ok().and_then(|origin| Url::parse(origin).ok());
    origin.is_some_and(|origin| {
        // `trunk serve` rewrites the Host header, so there the browser's word has to do.
        let is_same =
            site.is_some() || host(headers).is_some_and(|host| host.origin() == origin.origin());
        is_same && reach.includes(&origin)
    })
}

fn host(headers: &HeaderMap) -> Option<Url> {
    let name = headers.get(header::HOST)?.to_str().ok()?;
    let is_bare = !name.contains(['@', '/', '\\', '?', '#']);
    Url::parse(&format!("http://{name}")).ok().filter(|_| is_bare)
}
