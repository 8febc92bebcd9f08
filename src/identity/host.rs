//! Hosts, and those of them that are nobody's.

use super::account;
use crate::text::Cue;

/// Whether a word list of hosts has it, or a domain that it belongs to.
pub fn is_in(host: &str, hosts: Cue) -> bool {
    hosts.entries().iter().any(|known| {
        host.strip_suffix(known)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    })
}

/// Whether a dotted name ends in a top-level domain that is not as likely a file's ending or a
/// method.
pub fn has_public_ending(host: &str) -> bool {
    let ending = host.rsplit('.').next().unwrap_or_default();
    tld::exist(ending) && !Cue::FileEnding.holds(ending) && !Cue::CodeEnding.holds(ending)
}

pub fn is_academic(host: &str) -> bool {
    host.ends_with(".edu") || host.contains(".edu.") || host.contains(".ac.")
}

/// Whether it is a template's, an example's or a mask.
pub fn is_dummy(host: &str) -> bool {
    let first_label = host.split('.').next().unwrap_or_default();
    let is_stand_in = |word: &String| {
        word == "example"
            || word
                .strip_prefix("your")
                .is_some_and(|rest| rest.is_empty() || Cue::StandInPlace.holds(rest))
    };
    is_in(host, Cue::DummyHost)
        || account::is_masked(host)
        || Cue::StandInPlace.holds(first_label)
        || account::words_of(host).iter().any(is_stand_in)
}

/// Whether a machine's name says nothing of whose it is: `gpu-node`, a container's hash.
pub fn is_plain(host: &str) -> bool {
    const SHORTEST_HASH: usize = 8;
    let is_container =
        host.len() >= SHORTEST_HASH && host.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_generic = |word: &String| Cue::GenericHost.holds(word) || account::names_nobody(word);
    is_container
        || host.starts_with("ip-")
        || account::words_of(host).iter().all(is_generic)
        || is_dummy(host)
}

/// Whether it is in some body's own domain, and on no site that everybody uses.
pub fn is_institutional(host: &str) -> bool {
    let is_shared = [Cue::ReferenceHost, Cue::PersonalHost, Cue::AnonymousHost]
        .iter()
        .any(|&hosts| is_in(host, hosts));
    host.contains('.') && has_public_ending(host) && !is_dummy(host) && !is_shared
}

/// Whether it is a library's way into a publisher's site, which only its own members use:
/// `doi-org.ezproxy.quoll.edu`.
pub fn is_library_proxy(host: &str) -> bool {
    let is_proxy = |word: &String| Cue::ProxyLabel.holds(word);
    let has_proxy_label =
        host.matches('.').count() > 1 && account::words_of(host).iter().any(is_proxy);
    has_proxy_label && (is_academic(host) || host.contains('-')) || is_in(host, Cue::ProxyHost)
}
