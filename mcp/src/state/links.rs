//! Links to screenshots, for clients over HTTP. Each works once, and needs no token but its own.

use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant, UNIX_EPOCH};

use onecarta_platform::number_in;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::threads::lock;

/// It is the same as Answer42's, which proxies may know.
pub const SCREENSHOT_ROUTE: &str = "/_answer42/screenshots";
/// When the waiting pictures take more than this, the oldest are dropped early.
const MAX_BYTES: usize = 64 << 20;

pub struct Links {
    /// The server's address as clients reach it. It is never set on stdio.
    pub base: OnceLock<String>,
    lifetime: Duration,
    waiting: Mutex<VecDeque<Waiting>>,
}

struct Waiting {
    token: String,
    since: Instant,
    content: Vec<u8>,
}

#[derive(Serialize, JsonSchema)]
pub struct Link {
    url: String,
    /// In seconds since 1970.
    url_expires_at: u64,
    url_ttl_seconds: u64,
}

impl Links {
    pub fn new() -> Result<Links> {
        let seconds = number_in("SCREENSHOT_URL_TTL_SECONDS")?.unwrap_or(3600);
        Ok(Links {
            base: OnceLock::new(),
            lifetime: Duration::from_secs(seconds.min(u32::MAX.into())),
            waiting: Mutex::default(),
        })
    }

    /// `None` on stdio.
    pub fn offer(&self, content: Vec<u8>) -> Option<Link> {
        let base = self.base.get()?;
        let token = format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        let url = format!("{base}{SCREENSHOT_ROUTE}/{token}");

        let mut waiting = lock(&self.waiting);
        waiting.retain(|one| one.since.elapsed() < self.lifetime);
        let mut bytes = content.len() + waiting.iter().map(|one| one.content.len()).sum::<usize>();
        while bytes > MAX_BYTES
            && let Some(oldest) = waiting.pop_front()
        {
            bytes -= oldest.content.len();
        }
        waiting.push_back(Waiting {
            token,
            since: Instant::now(),
            content,
        });

        let expiry = UNIX_EPOCH.elapsed().unwrap_or_default() + self.lifetime;
        Some(Link {
            url,
            url_expires_at: expiry.as_secs(),
            url_ttl_seconds: self.lifetime.as_secs(),
        })
    }

    pub fn take(&self, token: &str) -> Option<Vec<u8>> {
        let mut waiting = lock(&self.waiting);
        let is_meant = |one: &Waiting| one.token.as_bytes().ct_eq(token.as_bytes()).into();
        let position = waiting.iter().position(is_meant)?;
        let taken = waiting.remove(position)?;
        (taken.since.elapsed() < self.lifetime).then_some(taken.content)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_back(lifetime: Duration) -> Option<Vec<u8>> {
        let links = Links {
            base: String::new().into(),
            lifetime,
            waiting: Mutex::default(),
        };
        let link = links.offer(vec![1]).unwrap();
        links.take(link.url.rsplit('/').next().unwrap())
    }

    #[test]
    fn an_expired_link_gives_nothing() {
        assert_eq!(take_back(Duration::ZERO), None);
        assert_eq!(take_back(Duration::from_secs(3600)), Some(vec![1]));
    }
}
