//! Requests at the pace that each service asks for.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::cache::Cache;

pub const AGENT: &str = concat!(
    "deskcheck/",
    env!("CARGO_PKG_VERSION"),
    " (reference check)"
);
/// After this long, the remaining questions of a round are not checked.
pub const TOTAL_TIME: Duration = Duration::from_secs(600);
const REQUEST_TIME: Duration = Duration::from_secs(20);
/// A service that asks for a longer wait is given up.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// Why a service is given up that answers with a challenge for browsers.
pub const SHUT: &str = "is shut to programs";
const MOST_BYTES: u64 = 8 << 20;

pub struct Service {
    pub name: &'static str,
    pub host: &'static str,
    /// The least time between two requests.
    pub pause: Duration,
}

/// Where a service is. With `DESKCHECK_MIRROR` set, each is a folder of that address.
pub fn address(host: &str, path: &str) -> String {
    match std::env::var("DESKCHECK_MIRROR") {
        Ok(mirror) => format!("{}/{host}{path}", mirror.trim_end_matches('/')),
        Err(_) => format!("https://{host}{path}"),
    }
}

pub struct Client<'a> {
    agent: ureq::Agent,
    cache: &'a Cache,
    deadline: Instant,
    last_request: HashMap<&'static str, Instant>,
    /// The services that failed, and are left in peace, each with the reason.
    given_up: HashMap<&'static str, String>,
}

impl<'a> Client<'a> {
    pub fn new(cache: &'a Cache) -> Client<'a> {
        let config = crate::network::config()
            .user_agent(AGENT)
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(REQUEST_TIME));
        Client {
            agent: config.build().new_agent(),
            cache,
            deadline: Instant::now() + TOTAL_TIME,
            last_request: HashMap::new(),
            given_up: HashMap::new(),
        }
    }

    /// The reply's body, or `None` if the service has no such thing.
    pub fn get(
        &mut self,
        service: &Service,
        path: &str,
        query: &[(&str, &str)],
    ) -> Result<Option<String>, String> {
        if let Some(reason) = self.given_up.get(service.host) {
            return Err(reason.clone());
        }
        let (status, body) = self.get_patiently(service, path, query).map_err(|cause| {
            let reason = format!("{} {cause}", service.name);
            self.given_up.insert(service.host, reason.clone());
            reason
        })?;
        match status {
            200 => Ok(Some(body)),
            404 => Ok(None),
            _ => Err(format!("{} answers {status}", service.name)),
        }
    }

    /// Why each service was given up that was.
    pub fn given_up(&self) -> impl Iterator<Item = &String> {
        self.given_up.values()
    }

    /// Tries once more when told to wait.
    fn get_patiently(
        &mut self,
        service: &Service,
        path: &str,
        query: &[(&str, &str)],
    ) -> Result<(u16, String), String> {
        let mut pause = service.pause;
        for _ in 0..2 {
            self.wait_for_turn(service, pause)?;
            let request = self
                .agent
                .get(address(service.host, path))
                .query_pairs(query.iter().copied());
            let mut response = request.call().map_err(describe)?;
            let status = response.status().as_u16();
            let is_web_page = response.body().mime_type() == Some("text/html");
            if is_web_page && matches!(status, 200 | 403) {
                return Err(SHUT.into());
            }
            // arXiv throttles with 406.
            if !matches!(status, 406 | 429 | 500..) {
                let body = response
                    .body_mut()
                    .with_config()
                    .limit(MOST_BYTES)
                    .read_to_string();
                return Ok((status, body.map_err(describe)?));
            }
            let asked = response
                .headers()
                .get("retry-after")
                .and_then(|wait| wait.to_str().ok()?.parse().ok());
            pause = asked.map_or(2 * pause, Duration::from_secs).max(pause);
            if pause > LONGEST_WAIT {
                break;
            }
        }
        Err("limits requests, or is down".into())
    }

    /// The cache knows of other processes' requests.
    fn wait_for_turn(&mut self, service: &Service, pause: Duration) -> Result<(), String> {
        if Instant::now() > self.deadline {
            return Err("was not asked: time ran out".into());
        }
        let key = format!("last request {}", address(service.host, ""));
        let others = self.cache.get::<()>(key.as_bytes()).map(|((), age)| age);
        let own = self.last_request.get(service.host).map(Instant::elapsed);
        let since = own.into_iter().chain(others).min().unwrap_or(pause);
        std::thread::sleep(pause.saturating_sub(since));
        self.last_request.insert(service.host, Instant::now());
        self.cache.put(key.as_bytes(), &());
        Ok(())
    }
}

fn describe(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "timed out".into(),
        error => format!("could not be reached: {error}"),
    }
}

impl Service {
    /// A reply that is not as documented says nothing about a reference.
    pub fn puzzled(&self) -> String {
        format!("{}'s reply was not understood", self.name)
    }
}
