//! A service's address.

use madang_llm::Service;

/// Takes an address as people paste it: with no scheme, no path, or the whole endpoint.
pub fn base_address(service: Service, typed: &str) -> Option<String> {
    let typed = typed.trim().split(['?', '#']).next()?.trim_end_matches('/');
    let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let host = host.to_lowercase();
    let is_local =
        host.starts_with("localhost") || host.starts_with(|c: char| c.is_ascii_digit() || c == '[');
    let scheme = match scheme.to_lowercase().as_str() {
        "http" => "http",
        "" if is_local => "http",
        "https" | "" => "https",
        _ => return None,
    };
    let path = match (service, path.trim_end_matches("/chat/completions")) {
        (Service::Azure, path) if !path.ends_with("/v1") => "/openai/v1",
        (_, "") => "/v1",
        (_, path) => path,
    };
    let is_host = host.contains(char::is_alphanumeric)
        && host.chars().all(|c| c.is_alphanumeric() || "-._:[]".contains(c));
    is_host.then(|| format!("{scheme}://{host}{path}"))
}

/// The host and port of a base address.
pub fn host(address: &str) -> &str {
    address.split('/').nth(2).unwrap_or_default()
}

/// Whether a page on HTTPS is barred from calling the address. Only `WebKit` bars this computer.
pub fn is_mixed_content(address: &str, is_webkit: bool) -> bool {
    let name = host(address).trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches(':');
    let is_loopback = ["localhost", "[::1]"].contains(&name) || name.starts_with("127.");
    address.starts_with("http:") && (is_webkit || !is_loopback)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_as_people_paste_them() {
        for (service, typed, expected) in [
            (Service::Other, " LOCALHOST:8080 ", Some("http://localhost:8080/v1")),
            (Service::Other, "a.example/api/v2/", Some("https://a.example/api/v2")),
            (Service::Other, "HTTPS://a.example/v1/chat/completions", Some("https://a.example/v1")),
            (
                Service::Azure,
                "https://me.example/openai/deployments/x/chat/completions?api-version=1",
                Some("https://me.example/openai/v1"),
            ),
            (Service::Other, "", None),
            (Service::Other, "ftp://a.example", None),
            (Service::Other, "https://me:secret@a.example", None),
        ] {
            assert_eq!(base_address(service, typed).as_deref(), expected, "{typed}");
        }
    }

    #[test]
    fn only_webkit_bars_this_computer() {
        for (address, in_webkit, elsewhere) in [
            ("http://localhost:11434/v1", true, false),
            ("http://127.0.0.1/v1", true, false),
            ("http://192.0.2.7:8080/v1", true, true),
            ("https://localhost/v1", false, false),
        ] {
            let barred = [true, false].map(|is_webkit| is_mixed_content(address, is_webkit));
            assert_eq!(barred, [in_webkit, elsewhere], "{address}");
        }
    }
}
