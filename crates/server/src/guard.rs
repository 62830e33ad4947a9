//! Keeps other sites out. A page elsewhere can make a browser send requests here, and by pointing
//! its own name at this machine could read the replies too.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use hissho::{Error, ErrorKind, Result};
use hissho_text::to_narrow;

use crate::reply::refusal;

/// The page may load and call only this server, and may not turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// What a request may call this server.
pub(crate) struct Hosts {
    address: IpAddr,
    names: Vec<String>,
}

/// In lower case, without its port or brackets.
fn host_name(host: &str) -> Option<String> {
    let authority: Authority = host.parse().ok().filter(|_| !host.contains('@'))?;
    Some(authority.host().trim_matches(['[', ']']).to_lowercase())
}

impl Hosts {
    pub(crate) fn new(address: IpAddr, names: &[String]) -> Result<Self> {
        let read = |typed: &String| {
            host_name(to_narrow(typed).trim()).ok_or_else(|| {
                Error::new(
                    ErrorKind::Input,
                    format!("`{typed}` is not a host name, such as `lab.example`"),
                )
            })
        };
        Ok(Self { address, names: names.iter().map(read).collect::<Result<_>>()? })
    }

    /// The port is free, as a tunnel may change it. No other site can be named by our address.
    fn allow(&self, name: &str) -> bool {
        let is_ours =
            |ip: IpAddr| ip.is_loopback() || ip == self.address || self.address.is_unspecified();
        name == "localhost"
            || self.names.iter().any(|known| known == name)
            || name.parse().is_ok_and(is_ours)
    }

    fn objection(&self, headers: &HeaderMap) -> Option<&'static str> {
        let all =
            |name| headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or(""));
        let hosts: Vec<&str> = all("host").collect();
        let is_allowed = |host| host_name(host).is_some_and(|name| self.allow(&name));
        if hosts.len() != 1 || !is_allowed(hosts[0]) {
            return Some("this server does not answer to that host name; --allow-host adds one");
        }
        let is_own = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, host)| host.eq_ignore_ascii_case(hosts[0]))
        };
        let is_local = all("origin").all(is_own)
            && all("sec-fetch-site").all(|site| matches!(site, "same-origin" | "none"));
        (!is_local).then_some(
            "requests from other sites are refused; to open the explorer, paste its address into the address bar",
        )
    }
}

pub(crate) async fn guard(
    State(hosts): State<Arc<Hosts>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match hosts.objection(request.headers()) {
        Some(reason) => refusal(StatusCode::FORBIDDEN, reason),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_address_allows_more_addresses_but_no_more_names() {
        let cases = [
            ("127.0.0.1", "192.0.2.1", false),
            ("192.0.2.1", "192.0.2.1", true),
            ("192.0.2.1", "192.0.2.2", false),
            ("0.0.0.0", "192.0.2.2", true),
            ("0.0.0.0", "other.example", false),
            ("0.0.0.0", "lab.example", true),
        ];
        for (address, name, is_allowed) in cases {
            let hosts = Hosts::new(address.parse().unwrap(), &["Lab.Example:80".into()]).unwrap();
            assert_eq!(hosts.allow(name), is_allowed, "{name} on {address}");
        }
    }
}
