//! What the server does unasked: it takes over an earlier server's UI sessions, stops idle ones, clears away what crashed
//! servers left, and gives freed memory back.

use std::sync::Arc;
use std::time::Duration;

use super::groups::Client;
use super::options::LogLevel;
use super::tool::Call;
use super::{Server, tools};

const TICK: Duration = Duration::from_millis(500);
const TICKS_BETWEEN_SWEEPS: u32 = 120;
const TICKS_BETWEEN_RELEASES: u32 = 10;

pub fn begin(server: &Arc<Server>) {
    if server.ui.launcher.scope.is_some() {
        take_over(server);
    }
    let server = Arc::downgrade(server);
    std::thread::spawn(move || {
        for tick in (0..TICKS_BETWEEN_SWEEPS).cycle() {
            let Some(server) = server.upgrade() else { return };
            if tick == 0 {
                server.ui.sweep();
            }
            server.ui.stop_idle();
            if tick % TICKS_BETWEEN_RELEASES == 0 {
                // The allocator returns memory only in the course of allocating, which a quiet server does not do.
                mimalloc::collect(true);
            }
            drop(server);
            std::thread::sleep(TICK);
        }
    });
}

/// The handshake does not wait for the new managers, but the sessions' own calls do.
fn take_over(server: &Arc<Server>) {
    for orphan in server.ui.launcher.sweep() {
        let (account, id) = (orphan.label().account.clone(), orphan.label().session_id.clone());
        let call = Call::new(server.clone(), Client { account: account.clone(), ..Client::default() });
        let (turn, claim) = (server.ui.queue(&account, &id).try_lock_owned(), server.ui.claim(&account, &id, &call.work));
        std::thread::spawn(move || {
            if let Err(failure) = claim.and_then(|claim| Ok(claim.fill(tools::adopt(orphan, &call)?))) {
                call.server.log.say(LogLevel::Warning, &format!("The session {id} could not be taken over: {}", failure.message));
            }
            drop(turn);
        });
    }
}
