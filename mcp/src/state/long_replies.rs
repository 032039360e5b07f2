//! The latest long replies of tools that cannot be run again for their next page.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::Value;

use super::threads::lock;

const KEPT: usize = 16;

/// One account's call of a tool, without its offset.
#[derive(PartialEq)]
pub struct CallKey {
    pub account: String,
    pub tool: String,
    pub arguments: Value,
}

#[derive(Default)]
pub struct LongReplies(Mutex<VecDeque<(CallKey, Arc<Value>)>>);

impl LongReplies {
    pub fn keep(&self, key: CallKey, reply: Value) {
        let mut replies = lock(&self.0);
        replies.retain(|(known, _)| *known != key);
        replies.push_front((key, Arc::new(reply)));
        replies.truncate(KEPT);
    }

    pub fn find(&self, key: &CallKey) -> Option<Arc<Value>> {
        let replies = lock(&self.0);
        let found = replies.iter().find(|(known, _)| known == key);
        found.map(|(_, reply)| reply.clone())
    }
}
