//! The driver's actions as tools.

use std::sync::Arc;
use std::time::Instant;

use onecarta_driver::actions::client::{ClientBusyStatus, Probe};
use onecarta_driver::actions::metadata::{ConvertGuid, Converted};
use onecarta_driver::actions::named::{Visitor, visit_all};
use onecarta_driver::actions::screenshot::{Picture, Screenshot, usual_path};
use onecarta_driver::session::{Action, Performed};
use onecarta_driver::tree::stored::{self, Question};
use onecarta_driver::tree::{Body, Tree, UiTree, UiTreeDiff};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::server::links::Link;
use crate::server::lock;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::UiCall;

pub const IN_SESSION: Shared = Shared { session_id: true, ..Shared::NOTHING };

pub fn tools() -> Vec<Tool> {
    struct Tools(Vec<Tool>);
    impl Visitor for Tools {
        fn visit<A: Action>(&mut self) {
            self.0.push(match A::NAME {
                ClientBusyStatus::NAME => Tool::new::<_, Performed<Probe>, _>(A::NAME, class::<A>(), busy_status),
                UiTree::NAME => Tool::new::<_, Performed<Tree>, _>(A::NAME, class::<A>(), ui_tree),
                // It changes nothing in the client, but replaces a file.
                Screenshot::NAME => Tool::new::<_, Linked, _>(A::NAME, class::<A>(), screenshot).with_risk(Risk::LiveWrite),
                name if name.starts_with("recording_") => action::<A>().with_risk(Risk::LiveWrite),
                _ => action::<A>(),
            });
        }
    }
    let mut tools = Tools(vec![
        question::<stored::ResourceSearch>(),
        question::<stored::ResourceGetNode>(),
        question::<stored::ResourceChildren>(),
        question::<UiTreeDiff>(),
        Tool::new::<ConvertGuid, Converted, _>(
            "convert_1c_guid_navigation_link",
            ("metadata", Risk::Read, Shared::NOTHING),
            |asked, _| Ok(Reply::plain(&asked.run()?)),
        ),
    ]);
    visit_all(&mut tools);
    tools.0
}

fn class<A: Action>() -> (&'static str, Risk, Shared) {
    (A::GROUP, if A::ACTS { Risk::LiveWrite } else { Risk::LiveRead }, Shared { validate: A::ACTS, ..IN_SESSION })
}

fn action<A: Action>() -> Tool {
    Tool::new::<A, Performed<A::Output>, _>(A::NAME, class::<A>(), |action, call| Ok(Reply::plain(&perform(action, call)?)))
}

fn question<Q: Question>() -> Tool {
    Tool::new::<Q, Q::Output, _>(Q::NAME, (stored::GROUP, Risk::Read, IN_SESSION), |question, call| {
        Ok(Reply::plain(&question.run(&call.shelf(""))?))
    })
}

fn perform<A: Action>(action: A, call: &Call) -> Result<Performed<A::Output>> {
    let ui = call.ui_session()?;
    let mut session = lock(&ui.session);
    let performed = session.perform_recorded(action, &call.arguments, call.validates, Arc::new(UiCall(call.clone(), ui.clone())));
    // Before the session is free, or a long call would end as idle.
    *lock(&ui.last_used) = Instant::now();
    performed
}

/// It is asked in order to learn whether waiting is needed, so it does not wait itself.
fn busy_status(asked: ClientBusyStatus, call: &Call) -> Result<Reply> {
    let ui = call.ui_session()?;
    if !ui.is_in_call() {
        return Ok(Reply::plain(&perform(asked, call)?));
    }
    let result = Probe::busy("an earlier call of this session is still running".to_owned());
    Ok(Reply::plain(&Performed {
        result,
        rehearsal: ui.is_rehearsal(),
        snapshot: lock(&ui.facts).binding.rag_snapshot.clone(),
        client_diagnostics: None,
        memory: Default::default(),
    }))
}

fn ui_tree(asked: UiTree, call: &Call) -> Result<Reply> {
    let performed = perform(asked, call)?;
    if matches!(performed.result.body, Body::Stored(_)) && call.server.offer.view(&call.client).callable.contains(stored::GROUP) {
        call.server.offer.choose(&call.client, &[stored::GROUP].into(), true);
    }
    Ok(Reply::plain(&performed))
}

#[derive(Serialize, JsonSchema)]
struct Linked {
    #[serde(flatten)]
    picture: Performed<Picture>,
    #[serde(flatten)]
    link: Option<Link>,
}

/// A file on the server is of no use to a client over HTTP, so it gets one only by asking.
fn screenshot(asked: Screenshot, call: &Call) -> Result<Reply> {
    let mut picture =
        perform(Screenshot { writes_no_file: !call.client.is_local() && asked.path == usual_path(), ..asked }, call)?;
    let link = call.server.links.offer(std::mem::take(&mut picture.result.content));
    Ok(Reply::plain(&Linked { picture, link }))
}
