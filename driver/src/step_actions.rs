//! The list of the actions that can be a scenario's steps, and running one by its name.

use std::sync::{Arc, LazyLock};

use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

use crate::actions::{
    application, buttons, cells, client, commands, cursor, editing, expecting, expecting_rows,
    fields, filling, focus, forms, groups, html, labels, list_settings, lists, metadata, objects,
    recording, screenshot, sheets, tables, waiting, windows,
};
use crate::session::{Action, Caller, Session};
use crate::tree::{UiTree, stored};

pub trait Visitor {
    fn visit<A: Action>(&mut self);
}

/// In the order in which they are listed to users.
pub fn visit_steps(visitor: &mut impl Visitor) {
    macro_rules! visit {
        ($($action:ty)*) => { $(visitor.visit::<$action>();)* };
    }
    visit! {
        client::ClientBusyStatus client::WaitClientIdle
        windows::ActiveWindow windows::WindowsList windows::ActivateWindow windows::OpenNavigationLink
        UiTree objects::FindObject objects::SearchObjects
        buttons::ClickButton buttons::SaveForm forms::CloseForm forms::FormState forms::WaitForm
        client::UserMessages client::CurrentErrorInfo screenshot::Screenshot
        fields::SetFieldValue fields::FieldInfo fields::FieldDropdown fields::ToggleField fields::ChooseFieldFromList fields::ChooseValueType
        tables::ChooseCurrentRow tables::TableRows tables::TableFindRow tables::TableCurrentRow
        cells::TableAddRow cells::TableSetField cells::TableDeleteRow
        sheets::TabularDocuments sheets::TabularDocumentSave
        objects::ActivateField objects::FocusObject objects::GroupActivatePage
        focus::CurrentElement focus::FormNextElement focus::FormPreviousElement focus::FormDefaultButton lists::FormOpenSettings
        filling::SetFormFields filling::ChooseFieldFirstRow filling::FieldDropdownClose
        waiting::GetObject waiting::WaitObject waiting::WaitWindow waiting::WaitFormClosed
        application::GotoWindow application::CloseUserMessagesPanel application::SetFileDialogResult application::ClearFileDialogResult
        groups::GroupState groups::GroupSetExpanded labels::DecorationLinks labels::DecorationClickLink labels::DecorationClick
        html::HtmlFieldContent html::HtmlFieldClickLink html::HtmlFieldInput
        cursor::TableGotoRow cursor::TableMoveRow cursor::TableCellText cursor::TableSelectedRows cursor::TableSelection
        editing::TableCopyRow editing::TableToggleDeleteMark editing::TableEdit editing::TableEditInfo editing::TableChooseFieldFromList
        filling::TableSetRowValues sheets::TabularDocumentStateDisplay
        lists::DynamicListFind lists::DynamicListSortByColumn lists::DynamicListOutput lists::DynamicListOpenSettings
        list_settings::DynamicListSettingsAvailableFields list_settings::DynamicListCurrentSettings list_settings::DynamicListSetSettings
        lists::DynamicListClearSettings
        commands::WindowCommandInterface commands::CommandInterfaceSections commands::CommandInterfaceCommands
        commands::CommandInterfaceSearch commands::ObjectCommandPanel commands::ObjectContextMenu
        metadata::MetadataObjectsFromCatalog metadata::MetadataObjectsCatalogCacheClear metadata::ConfigurationNameVersion
        metadata::InstalledExtensions
        application::PerformanceMetrics application::ActionTimeout application::UserActionLog
        recording::RecordingCapture recording::RecordingStop
        expecting::ExpectValue expecting::ExpectRow expecting::ExpectMessage expecting::ExpectWindow
        expecting::ExpectNoDialog expecting_rows::ExpectRows
        stored::ResourceAction
    }
}

pub fn parse<A: Action>(arguments: &Value) -> Result<A> {
    A::deserialize(arguments)
        .map_err(|error| Failure::new(Code::InvalidArgument, format!("{}: {error}", A::NAME)))
}

struct Entry {
    name: &'static str,
    perform: fn(&mut Session, Value, Arc<dyn Caller>) -> Result<Value>,
}

impl Visitor for Vec<Entry> {
    fn visit<A: Action>(&mut self) {
        self.push(Entry {
            name: A::NAME,
            perform: perform_with_json::<A>,
        });
    }
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    visit_steps(&mut entries);
    entries
});

pub fn perform_step(
    session: &mut Session,
    name: &str,
    arguments: Value,
    caller: Arc<dyn Caller>,
) -> Result<Value> {
    match ENTRIES.iter().find(|entry| entry.name == name) {
        Some(entry) => (entry.perform)(session, arguments, caller),
        None => Err(Failure::new(
            Code::InvalidArgument,
            format!("there is no action {name}"),
        )),
    }
}

/// `validate` may be among the arguments.
pub fn perform_with_json<A: Action>(
    session: &mut Session,
    mut arguments: Value,
    caller: Arc<dyn Caller>,
) -> Result<Value> {
    let validate = arguments
        .as_object_mut()
        .and_then(|all| all.shift_remove("validate"));
    let validates = validate != Some(Value::Bool(false));
    let action = parse::<A>(&arguments)?;
    let given = arguments.as_object().cloned().unwrap_or_default();
    Ok(json!(
        session.perform_recorded(action, &given, validates, caller)?
    ))
}
