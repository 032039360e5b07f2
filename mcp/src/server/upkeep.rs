//! What the server does unasked. It takes over an earlier server's UI sessions, stops idle ones,
//! clears away what crashed servers have left, and gives freed memory back.

use std::sync::Arc;
use std::time::Duration;

use crate::operation::ToolCall;
use crate::operations::adopt;
use crate::state::{Client, LogLevel, Scope, State};

const TICK: Duration = Duration::from_millis(500);
const TICKS_BETWEEN_SWEEPS: u32 = 120;
const TICKS_BETWEEN_RELEASES: u32 = 10;

pub fn begin(state: &Arc<State>) {
    if state.sessions.launcher.scope.is_some() {
        take_over(state);
    }
    let state = Arc::downgrade(state);
    std::thread::spawn(move || {
        for tick in (0..TICKS_BETWEEN_SWEEPS).cycle() {
            let Some(state) = state.upgrade() else { return };
            if tick == 0 {
                state.sessions.sweep();
            }
            state.sessions.stop_idle();
            if tick % TICKS_BETWEEN_RELEASES == 0 {
                state.library.rest();
                // The allocator returns memory only while it allocates, which a quiet server does
                // not.
                mimalloc::collect(true);
            }
            drop(state);
            std::thread::sleep(TICK);
        }
    });
}

/// The handshake does not wait for the new managers, but the sessions' own calls do.
fn take_over(state: &Arc<State>) {
    for orphan in state.sessions.launcher.sweep() {
        let id = orphan.label().session_id.clone();
        let client = Client::new(orphan.label().account.clone(), Scope::Account);
        let call = ToolCall::new(state.clone(), client);
        // Held until the takeover ends, so that the session's calls queue behind it.
        let queue_guard = state.sessions.queue(call.account(), &id).try_lock_owned();
        let claim = state.sessions.claim(call.account(), &id, &call.work);
        std::thread::spawn(move || {
            let adopted = claim.and_then(|claim| Ok(claim.fill(adopt(orphan, &call)?)));
            if let Err(failure) = adopted {
                let line = format!("The session {id} could not be taken over: {failure}");
                call.state.log.say(LogLevel::Warning, &line);
            }
            drop(queue_guard);
        });
    }
}
