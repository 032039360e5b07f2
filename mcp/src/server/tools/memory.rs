//! The `memory` group.

use onecarta_query::Result;
use onecarta_query::memory::{Brief, Listed, Saved};
use onecarta_query::paging::Page;

use crate::memory::{Add, BriefOf, List, NoteOperation, Update};
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};

pub const GROUP: &str = "memory";
const ANCHORED: Shared = Shared { snapshot: true, ..Shared::NOTHING };

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new::<BriefOf, Brief, _>("memory_brief", (GROUP, Risk::Read, Shared::NOTHING), |asked, call| {
            Ok(Reply::new(&run(asked, call)?))
        }),
        Tool::new::<List, Page<Listed>, _>("memory_list", (GROUP, Risk::Read, Shared { offset: true, ..ANCHORED }), run),
        Tool::new::<Add, Saved, _>("memory_add", (GROUP, Risk::Write, ANCHORED), |asked, call| {
            Ok(Reply::new(&run(asked, call)?))
        }),
        Tool::new::<Update, Saved, _>("memory_update", (GROUP, Risk::Write, ANCHORED), |asked, call| {
            Ok(Reply::new(&run(asked, call)?))
        }),
    ]
}

fn run<O: NoteOperation>(asked: O, call: &Call) -> Result<O::Done> {
    let notebook = &call.server.notebook;
    if asked.needs_snapshot() { call.read(|snapshot| asked.run(notebook, Some(snapshot))) } else { asked.run(notebook, None) }
}
