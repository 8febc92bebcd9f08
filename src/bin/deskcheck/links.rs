//! `--online`: follows links as a logged-out reader would.

use std::collections::HashMap;
use std::io::Read;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use deskcheck::{LinkChecker, LinkState, parallel};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use url::Url;

const REQUEST_TIME: Duration = Duration::from_secs(10);
const TOTAL_TIME: Duration = Duration::from_secs(180);
/// The least time between two requests to one host.
const PAUSE: Duration = Duration::from_millis(400);
const AT_ONCE: usize = 6;
const MOST_REDIRECTS: usize = 8;
const MOST_BYTES: u64 = 64 << 10;
const LOGIN_PATHS: [&str; 8] = [
    "login",
    "signin",
    "sign_in",
    "sign-in",
    "servicelogin",
    "sso",
    "authorize",
    "authwall",
];

pub struct Web {
    agent: ureq::Agent,
    next_request: Mutex<HashMap<String, Instant>>,
}

impl Web {
    pub fn new(allows_private: bool) -> Web {
        // With a proxy, the address that was vetted would not be the one connected to.
        let config = crate::network::config()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(REQUEST_TIME));
        let config = config
            .user_agent(concat!(
                "deskcheck/",
                env!("CARGO_PKG_VERSION"),
                " (link check)"
            ))
            .build();
        Web {
            agent: ureq::Agent::with_parts(
                config,
                DefaultConnector::default(),
                Guard { allows_private },
            ),
            next_request: Mutex::default(),
        }
    }

    fn follow(&self, link: &str, deadline: Instant) -> Result<LinkState, String> {
        let mut url = Url::parse(link).map_err(|error| format!("it is no address: {error}"))?;
        let asks_login = is_login(&url);
        for _ in 0..=MOST_REDIRECTS {
            if !["http", "https"].contains(&url.scheme()) {
                return Err(format!("{} links are not followed", url.scheme()));
            }
            _ = (
                url.set_username(""),
                url.set_password(None),
                url.set_fragment(None),
            );
            let mut response = self
                .request(&url, false, deadline)
                .ok()
                .filter(|head| head.status().as_u16() < 400)
                .map_or_else(|| self.request(&url, true, deadline), Ok)?;
            let (status, target) = (
                response.status().as_u16(),
                response
                    .headers()
                    .get("location")
                    .and_then(|target| url.join(target.to_str().ok()?).ok()),
            );
            match (status, target) {
                // Anonymous GitHub sends a client that is no browser on to a route that wants a login.
                (300..=399, Some(target))
                    if mirror_id(&url).is_some() && target.path().starts_with("/api/") =>
                {
                    return self.ask_mirror(&url, deadline);
                }
                (300..=399, Some(target)) => url = target,
                (404 | 410, _) => {
                    return Ok(LinkState::Dead(format!(
                        "it answers {status}: gone, or private"
                    )));
                }
                (401 | 200..=299, _) if is_mirror(&url, status) => {
                    return self.ask_mirror(&url, deadline);
                }
                (401, _) => return Ok(LinkState::Dead("it wants a login (401)".into())),
                (200..=299, _) if is_login(&url) && !asks_login => {
                    let mut page = Vec::new();
                    response = self.request(&url, true, deadline)?;
                    _ = response
                        .body_mut()
                        .as_reader()
                        .take(MOST_BYTES)
                        .read_to_end(&mut page);
                    // Publishers send every visitor through a sign-on address to set a cookie.
                    let asks = ["password", "sign in", "log in", "login"]
                        .iter()
                        .any(|word| String::from_utf8_lossy(&page).to_lowercase().contains(word));
                    return if asks || page.is_empty() {
                        Ok(LinkState::Dead("it leads to a login page".into()))
                    } else {
                        Err("it leads to what may be a login page".into())
                    };
                }
                (200..=299, _) => return Ok(LinkState::Alive),
                (403, _) => return Err("the site turns programs away (403)".into()),
                (429, _) => return Err("the site limits requests (429)".into()),
                _ => return Err(format!("the site answers {status}")),
            }
        }
        Err("it redirects without end".into())
    }

    /// Anonymous GitHub serves one page for every repository, live or expired. That page then asks
    /// this route.
    fn ask_mirror(&self, page: &Url, deadline: Instant) -> Result<LinkState, String> {
        let mut route = page.clone();
        route.set_path(&format!(
            "/api/repo/{}/options",
            mirror_id(page).unwrap_or_default()
        ));
        route.set_query(None);
        let mut response = self.request(&route, true, deadline)?;
        let body = response.body_mut().as_reader().take(MOST_BYTES);
        let options: serde_json::Value = serde_json::from_reader(body).unwrap_or_default();
        let dead = |sign: &str| Ok(LinkState::Dead(sign.into()));
        match response.status().as_u16() {
            200 if options["url"].is_string() => {
                dead("the mirror has expired, and leads on to the real repository")
            }
            200 if options.is_object() => Ok(LinkState::Alive),
            410 => dead("the mirror has expired"),
            404 => dead("there is no such mirror"),
            401 => dead("it wants a login (401)"),
            status => Err(format!("the mirror answers {status}")),
        }
    }

    fn request(
        &self,
        url: &Url,
        wants_body: bool,
        deadline: Instant,
    ) -> Result<ureq::http::Response<ureq::Body>, String> {
        let turn = {
            let mut next = self
                .next_request
                .lock()
                .map_err(|error| error.to_string())?;
            let slot = next
                .entry(url.host_str().unwrap_or_default().to_owned())
                .or_insert_with(Instant::now);
            let turn = (*slot).max(Instant::now());
            *slot = turn + PAUSE;
            turn
        };
        if turn > deadline {
            return Err("time ran out before its turn".into());
        }
        std::thread::sleep(turn.saturating_duration_since(Instant::now()));
        let request = if wants_body {
            self.agent.get(url.as_str())
        } else {
            self.agent.head(url.as_str())
        };
        request.call().map_err(|error| match error {
            ureq::Error::Timeout(_) => "it timed out".into(),
            ureq::Error::BadUri(reason) => reason,
            // Being offline looks the same as a host that is gone.
            error => format!("it could not be reached: {error}"),
        })
    }
}

impl LinkChecker for Web {
    fn check(&self, urls: &[String]) -> Vec<LinkState> {
        let deadline = Instant::now() + TOTAL_TIME;
        parallel::map(
            urls.len(),
            AT_ONCE,
            || (),
            |(), index| {
                self.follow(&urls[index], deadline)
                    .unwrap_or_else(LinkState::NotChecked)
            },
        )
    }
}

fn mirror_id(url: &Url) -> Option<&str> {
    let mut parts = url.path_segments()?;
    parts
        .next()
        .filter(|first| ["r", "repository", "status"].contains(first))?;
    parts.next().filter(|id| !id.is_empty())
}

/// Whether a page is one of Anonymous GitHub. A copy that is hosted elsewhere shows itself by
/// turning away a client that does not ask for HTML.
fn is_mirror(url: &Url, status: u16) -> bool {
    mirror_id(url).is_some() && (status == 401 || url.host_str() == Some("anonymous.4open.science"))
}

fn is_login(url: &Url) -> bool {
    let host = url
        .host_str()
        .unwrap_or_default()
        .split('.')
        .next()
        .unwrap_or_default();
    ["accounts", "login"].contains(&host)
        || url
            .path()
            .to_lowercase()
            .split(['/', '.'])
            .any(|part| LOGIN_PATHS.contains(&part))
}

/// Vets the very addresses that a connection will use, so that no name or redirect leads into the
/// user's network.
#[derive(Debug)]
struct Guard {
    allows_private: bool,
}

impl Resolver for Guard {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        if self.allows_private || addresses.iter().all(|address| is_public(address.ip())) {
            return Ok(addresses);
        }
        Err(ureq::Error::BadUri(
            "it leads to a private address (--allow-private-links follows those)".into(),
        ))
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let is_reserved = matches!(
                v4.octets(),
                [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            !(v4.is_private() || v4.is_loopback() || v4.is_link_local() || is_reserved)
        }
        // Global unicast, but not the tunnels that carry an IPv4 address inside.
        IpAddr::V6(v6) => {
            matches!(v6.segments(), [0x2000..=0x3fff, ..])
                && !matches!(v6.segments(), [0x2002, ..] | [0x2001, 0, ..])
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_public_addresses_pass_the_guard() {
        let is_public = |address: &str| super::is_public(address.parse().unwrap());
        for private in [
            "127.0.0.1",
            "10.1.2.3",
            "172.20.0.1",
            "192.168.7.7",
            "169.254.1.1",
            "100.70.0.1",
            "0.0.0.0",
            "::1",
            "fd00::1",
            "fe80::1",
            "::ffff:10.0.0.1",
        ] {
            assert!(!is_public(private), "{private}");
        }
        assert!(is_public("203.0.113.9") && is_public("2001:db8::1"));
    }
}
