//! The driver's actions as tools. The driver defines them, since scenarios run them too.

use std::path::Path;
use std::sync::Arc;

use onecarta_driver::actions::client::{ClientBusyStatus, Probe};
use onecarta_driver::actions::metadata::{ConvertGuid, Converted};
use onecarta_driver::actions::screenshot::{Picture, Screenshot, usual_path};
use onecarta_driver::named::{Visitor, visit_all};
use onecarta_driver::session::{Action, Caller, Knowledge, Performed};
use onecarta_driver::tree::stored::{self, Question};
use onecarta_driver::tree::{Body, Tree, UiTree, UiTreeDiff};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::stopping::Acted;
use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};
use crate::state::{Link, UiSession, lock};

/// The actions whose results grow with what the client shows.
const LONG_READERS: [&str; 17] = [
    "active_window",
    "windows_list",
    "ui_tree",
    "search_objects",
    "field_dropdown",
    "html_field_content",
    "table_rows",
    "table_selected_rows",
    "tabular_documents",
    "dynamic_list_output",
    "dynamic_list_settings_available_fields",
    "window_command_interface",
    "command_interface_commands",
    "command_interface_search",
    "object_command_panel",
    "object_context_menu",
    "metadata_objects_from_catalog",
];

pub fn operations() -> Vec<Operation> {
    let mut list = ActionList(vec![
        tree_question::<stored::ResourceSearch>(),
        tree_question::<stored::ResourceGetNode>(),
        tree_question::<stored::ResourceChildren>(),
        tree_question::<UiTreeDiff>(),
        Operation::tool_only(
            "convert_1c_guid_navigation_link",
            Group::Metadata,
            Effect::Reads,
            convert_guid,
        ),
    ]);
    visit_all(&mut list);
    list.0
}

struct ActionList(Vec<Operation>);

impl Visitor for ActionList {
    fn visit<A: Action>(&mut self) {
        let group = Group::named(A::GROUP).unwrap_or(Group::Core);
        let effect = effect_of::<A>();
        // The server has something of its own to add to three of the actions.
        let mut operation = match A::NAME {
            ClientBusyStatus::NAME => {
                Operation::tool_only(A::NAME, group, effect, busy_status).names_session()
            }
            UiTree::NAME => {
                Operation::tool_only(A::NAME, group, effect, ui_tree).waits_in_session()
            }
            Screenshot::NAME => {
                Operation::tool_only(A::NAME, group, effect, screenshot).waits_in_session()
            }
            _ => Operation::tool_only(A::NAME, group, effect, perform::<A>).waits_in_session(),
        };
        if LONG_READERS.contains(&A::NAME) {
            operation = operation.keeps_pages();
        }
        self.0.push(if A::ACTS {
            operation.validates()
        } else {
            operation
        });
    }
}

fn effect_of<A: Action>() -> Effect {
    if A::ACTS {
        Effect::DrivesClient
    } else if A::WRITES_FILES {
        Effect::RecordsClient
    } else {
        Effect::ReadsBase
    }
}

/// A stored tree is read from the store, so no client is asked.
fn tree_question<Q: Question>() -> Operation {
    let ask = |question: Q, call: &ToolCall| question.run(&call.shelf("")).map(AsJson);
    Operation::tool_only(Q::NAME, Group::UiSnapshots, Effect::Reads, ask)
        .names_session()
        .keeps_pages()
}

fn convert_guid(asked: ConvertGuid, _: &ToolCall) -> Result<AsJson<Converted>> {
    asked.run().map(AsJson)
}

fn perform<A: Action>(action: A, call: &ToolCall) -> Result<Acted<Performed<A::Output>>> {
    perform_then(action, call, |performed, _| performed)
}

/// `finish` makes the tool's result of the action's.
fn perform_then<A: Action, T: Serialize + 'static>(
    action: A,
    call: &ToolCall,
    finish: fn(Performed<A::Output>, &ToolCall) -> T,
) -> Result<Acted<T>> {
    let ui = call.ui_session()?;
    let debugging = ui.debugging.clone();
    let caller = Arc::new(SessionCaller {
        call: call.clone(),
        ui,
    });
    let act = move || {
        let SessionCaller { call, ui } = &*caller;
        let mut session = lock(&ui.session);
        let performed =
            session.perform_recorded(action, &call.arguments, call.validates, caller.clone());
        // It is marked before the session is free, or a long call would end with an idle session.
        ui.mark_used();
        Ok(finish(performed?, call))
    };
    match debugging {
        Some(debugging) => Acted::unless_stopped(&debugging, A::NAME, act),
        None => Ok(Acted::done(&act()?)),
    }
}

/// It is asked in order to learn whether waiting is needed, so it does not wait itself.
fn busy_status(asked: ClientBusyStatus, call: &ToolCall) -> Result<Acted<Performed<Probe>>> {
    let ui = call.ui_session()?;
    if !ui.is_in_call() {
        return perform(asked, call);
    }
    Ok(Acted::done(&Performed {
        result: Probe::busy("an earlier call of this session is still running".to_owned()),
        rehearsal: ui.is_rehearsal(),
        snapshot: lock(&ui.facts).binding.rag_snapshot.clone(),
        client_diagnostics: None,
        memory: Default::default(),
    }))
}

/// A tree that is stored instead of returned brings up the tools that read it.
fn ui_tree(asked: UiTree, call: &ToolCall) -> Result<Acted<Performed<Tree>>> {
    perform_then(asked, call, |performed, call| {
        let offer = &call.state.offer;
        if matches!(performed.result.body, Body::Stored(_))
            && offer.can_call(&call.client, Group::UiSnapshots)
        {
            offer.choose(&call.client, &[Group::UiSnapshots].into(), true);
        }
        performed
    })
}

#[derive(Serialize, JsonSchema)]
struct LinkedPicture {
    #[serde(flatten)]
    picture: Performed<Picture>,
    #[serde(flatten)]
    link: Option<Link>,
}

/// A file on the server is of no use to a client over HTTP, so it gets one only by asking.
fn screenshot(mut asked: Screenshot, call: &ToolCall) -> Result<Acted<LinkedPicture>> {
    asked.writes_no_file = !call.client.is_local() && asked.path == usual_path();
    perform_then(asked, call, |mut picture, call| {
        let link = call
            .state
            .links
            .offer(std::mem::take(&mut picture.result.content));
        LinkedPicture { picture, link }
    })
}

/// A call in a session, as the driver sees it.
struct SessionCaller {
    call: ToolCall,
    ui: Arc<UiSession>,
}

impl Caller for SessionCaller {
    fn is_cancelled(&self) -> bool {
        self.call.is_cancelled() || self.ui.is_stopped()
    }

    fn waiting(&self, what: &str) {
        self.call.waiting(what);
    }

    fn check_write(&self, file: &Path) -> Result<()> {
        self.call.check_write(file)
    }

    fn knowledge(&self, name: &str) -> Result<Knowledge> {
        self.call.own_snapshot_named(Some(name)).map(Knowledge::of)
    }
}
