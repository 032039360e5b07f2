//! The exported extension, served by the harness on loopback. That is not 1C: each test says what
//! the base's queries give.

mod extension;
mod tools;

use std::net::TcpListener;
use std::sync::Arc;

use onecarta_harness::live::{Seen, Service};
use serde_json::Value;

use crate::Scratch;

const DEMO_BASE: &str = include_str!("../../../../bsl/harness/demo-base.json");

struct Published {
    scratch: Scratch,
    service: Arc<Service>,
    port: u16,
}

fn exported() -> Scratch {
    let scratch = Scratch::with_demo();
    assert_eq!(scratch.run(&["live", "export", "live"]).status, 0);
    scratch
}

impl Published {
    /// `changes` replace the keys of the demo's base.
    fn new(changes: Value) -> Published {
        Published::from(exported(), changes)
    }

    fn from(scratch: Scratch, changes: Value) -> Published {
        let mut base: Value = serde_json::from_str(DEMO_BASE).unwrap();
        base.as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        let service =
            Service::load(&scratch.path("live"), serde_json::from_value(base).unwrap()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let served = service.clone();
        let port = listener.local_addr().unwrap().port();
        std::thread::spawn(|| served.serve(listener));
        Published {
            scratch,
            service,
            port,
        }
    }

    fn url(&self) -> String {
        format!("http://127.0.0.1:{}/demo", self.port)
    }

    fn seen(&self) -> Seen {
        self.service.seen().clone()
    }
}

/// So that no test passes over a mistake in the BSL.
impl Drop for Published {
    fn drop(&mut self) {
        let faults = self.seen().faults;
        assert!(faults.is_empty() || std::thread::panicking(), "{faults:?}");
    }
}
