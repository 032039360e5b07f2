//! Links to screenshots, for clients over HTTP. Each works once, and needs no token but its own.

use std::collections::VecDeque;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;
use subtle::ConstantTimeEq;

use super::lock;

/// Answer42's, which proxies may know.
pub const ROUTE: &str = "/_answer42/screenshots";
/// Beyond it, the oldest go early.
const MAX_BYTES: usize = 64 << 20;

pub struct Links {
    /// The server's address as clients reach it; never set on stdio.
    pub base: OnceLock<String>,
    lifetime: Duration,
    waiting: Mutex<VecDeque<(String, Instant, Vec<u8>)>>,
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
        let seconds = onecarta_driver::launch::number_in("SCREENSHOT_URL_TTL_SECONDS")?.unwrap_or(3600);
        Ok(Links {
            base: OnceLock::new(),
            lifetime: Duration::from_secs(seconds.min(u32::MAX.into())),
            waiting: Mutex::default(),
        })
    }

    pub fn offer(&self, content: Vec<u8>) -> Option<Link> {
        let (base, mut waiting) = (self.base.get()?, lock(&self.waiting));
        let token = [uuid::Uuid::new_v4(), uuid::Uuid::new_v4()].map(|id| id.simple().to_string()).concat();
        waiting.retain(|(_, since, _)| since.elapsed() < self.lifetime);
        while !waiting.is_empty() && waiting.iter().map(|(.., held)| held.len()).sum::<usize>() + content.len() > MAX_BYTES {
            waiting.pop_front();
        }
        waiting.push_back((token.clone(), Instant::now(), content));
        let expiry = std::time::UNIX_EPOCH.elapsed().unwrap_or_default() + self.lifetime;
        Some(Link {
            url: format!("{base}{ROUTE}/{token}"),
            url_expires_at: expiry.as_secs(),
            url_ttl_seconds: self.lifetime.as_secs(),
        })
    }

    pub fn take(&self, token: &str) -> Option<Vec<u8>> {
        let mut waiting = lock(&self.waiting);
        let position = waiting.iter().position(|(known, ..)| known.as_bytes().ct_eq(token.as_bytes()).into())?;
        waiting.remove(position).filter(|(_, since, _)| since.elapsed() < self.lifetime).map(|(.., content)| content)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expired_link_gives_nothing() {
        for (lifetime, expected) in [(Duration::ZERO, None), (Duration::from_secs(3600), Some(vec![1]))] {
            let links = Links { base: String::new().into(), lifetime, waiting: Mutex::default() };
            assert_eq!(links.take(links.offer(vec![1]).unwrap().url.rsplit('/').next().unwrap()), expected);
        }
    }
}
