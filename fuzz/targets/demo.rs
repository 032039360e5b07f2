//! The demo's snapshot, so that fuzzed text also meets the code behind each parser.

use std::path::Path;

use onecarta_indexer::Silent;
use onecarta_indexer::store::{Snapshot, Store};

thread_local! {
    static DEMO: Snapshot = {
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        Store::at(here.join("target/store")).refresh(&here.join("../corpora/demo/designer"), None, &Silent).expect("the demo indexes")
    };
}

pub fn with_demo(run: impl FnOnce(&Snapshot)) {
    DEMO.with(run);
}
