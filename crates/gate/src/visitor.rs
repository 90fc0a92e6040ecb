//! Who is calling, and what for.

use std::net::{IpAddr, SocketAddr};

use http::HeaderMap;
use ipnet::{IpNet, Ipv6Net};

use crate::{guard::text, refusal::Refusal};

pub const MAX_LABEL_BYTES: usize = 64;

pub struct Visitor {
    pub address: String,
    /// If it is a valid code, it names them in place of their address.
    pub invite: String,
    pub room: String,
    pub turn: String,
    /// For how many days the page has told them that their words are kept.
    notice_days: u64,
}

impl Visitor {
    pub fn of(headers: &HeaderMap, peer: IpAddr, trusted: &[IpNet]) -> Result<Self, Refusal> {
        let label = |name| match text(headers, name).unwrap_or_default() {
            label if label.len() > MAX_LABEL_BYTES => Err(Refusal::Label),
            label => Ok(label.to_ascii_lowercase()),
        };
        Ok(Self {
            address: household(client(headers, peer, trusted)),
            invite: label("x-madang-invite")?,
            room: label("x-madang-room")?,
            turn: label("x-madang-turn")?,
            notice_days: label("x-madang-notice")?.parse().unwrap_or(0),
        })
    }

    /// For how many days their words may be kept, where the owner keeps them for `log_days`.
    pub fn keepable_days(&self, log_days: u64) -> u64 {
        // The page always names its room. Any other client has no notice to show.
        if self.room.is_empty() { log_days } else { log_days.min(self.notice_days) }
    }
}

/// Each trusted proxy vouches for the address before its own. Anything further left is hearsay.
fn client(headers: &HeaderMap, peer: IpAddr, trusted: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter();
    let mut hops =
        lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).map(str::trim).rev();
    let parse = |hop: &str| hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip())).ok();
    let mut client = peer.to_canonical();
    while trusted.iter().any(|proxy| proxy.contains(&client))
        && let Some(earlier) = hops.next().and_then(parse)
    {
        client = earlier.to_canonical();
    }
    client
}

/// One connection gets a whole /64 of IPv6.
fn household(address: IpAddr) -> String {
    match address {
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).trunc().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn name(peer: &str, forwarded: &str) -> String {
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            forwarded.parse().unwrap(),
        )]);
        Visitor::of(&headers, peer.parse().unwrap(), &["192.0.2.0/24".parse().unwrap()])
            .unwrap()
            .address
    }

    #[test]
    fn a_visitor_is_the_first_address_that_is_no_trusted_proxy() {
        assert_eq!(name("198.51.100.1", "203.0.113.9"), "198.51.100.1");
        assert_eq!(name("::ffff:192.0.2.1", "203.0.113.9:4711, 192.0.2.7"), "203.0.113.9");
        assert_eq!(name("192.0.2.1", "nonsense"), "192.0.2.1");
        assert_eq!(name("2001:db8:0:1:a:b:c:d", ""), "2001:db8:0:1::/64");
    }

    proptest! {
        #[test]
        fn nothing_that_a_client_writes_changes_who_it_is(forged in "[ -~]{0,40}") {
            prop_assert_eq!(name("192.0.2.1", &format!("{forged}, 203.0.113.9")), "203.0.113.9");
        }
    }
}
