//! The driver's actions as tools.

use std::sync::Arc;
use std::time::Instant;

use onecarta_driver::actions::client::{ClientBusyStatus, Probe};
use onecarta_driver::actions::{buttons, cells, client, fields, forms, objects, screenshot, sheets, tables, windows};
use onecarta_driver::session::{Action, Performed};
use onecarta_driver::tree::stored::{self, Question};
use onecarta_driver::tree::{Body, Tree, UiTree, UiTreeDiff};
use onecarta_query::Result;

use crate::server::lock;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::UiCall;

pub const IN_SESSION: Shared = Shared { session_id: true, ..Shared::NOTHING };

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new::<_, Performed<Probe>, _>(ClientBusyStatus::NAME, class::<ClientBusyStatus>(), busy_status),
        action::<client::WaitClientIdle>(),
        action::<windows::ActiveWindow>(),
        action::<windows::WindowsList>(),
        action::<windows::ActivateWindow>(),
        action::<windows::OpenNavigationLink>(),
        Tool::new::<_, Performed<Tree>, _>(UiTree::NAME, class::<UiTree>(), ui_tree),
        action::<objects::FindObject>(),
        action::<objects::SearchObjects>(),
        action::<buttons::ClickButton>(),
        action::<buttons::SaveForm>(),
        action::<forms::CloseForm>(),
        action::<forms::FormState>(),
        action::<forms::WaitForm>(),
        action::<client::UserMessages>(),
        action::<client::CurrentErrorInfo>(),
        // It changes nothing in the client, but replaces a file.
        action::<screenshot::Screenshot>().with_risk(Risk::LiveWrite),
        action::<fields::SetFieldValue>(),
        action::<fields::FieldInfo>(),
        action::<fields::FieldDropdown>(),
        action::<fields::ToggleField>(),
        action::<fields::ChooseFieldFromList>(),
        action::<fields::ChooseValueType>(),
        action::<tables::ChooseCurrentRow>(),
        action::<tables::TableRows>(),
        action::<tables::TableFindRow>(),
        action::<tables::TableCurrentRow>(),
        action::<cells::TableAddRow>(),
        action::<cells::TableSetField>(),
        action::<cells::TableDeleteRow>(),
        action::<sheets::TabularDocuments>(),
        action::<sheets::TabularDocumentSave>(),
        action::<objects::ActivateField>(),
        action::<objects::FocusObject>(),
        action::<objects::GroupActivatePage>(),
        question::<stored::ResourceSearch>(),
        question::<stored::ResourceGetNode>(),
        question::<stored::ResourceChildren>(),
        question::<UiTreeDiff>(),
        action::<stored::ResourceAction>(),
    ]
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
    let performed = lock(&ui.session).perform(action, call.validates, Arc::new(UiCall(call.clone(), ui.clone())));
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
        snapshot: ui.facts.rag_snapshot.clone(),
        client_diagnostics: None,
    }))
}

fn ui_tree(asked: UiTree, call: &Call) -> Result<Reply> {
    let performed = perform(asked, call)?;
    if matches!(performed.result.body, Body::Stored(_)) && call.server.offer.view(&call.client).callable.contains(stored::GROUP) {
        call.server.offer.choose(&call.client, &[stored::GROUP].into(), true);
    }
    Ok(Reply::plain(&performed))
}
