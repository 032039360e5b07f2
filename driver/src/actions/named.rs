//! The list of all actions, and running one by its name.

use std::sync::Arc;

use onecarta_query::{Code, Failure, Result};
use serde_json::Value;

use super::{
    application, buttons, cells, client, commands, cursor, editing, expecting, fields, filling, focus, forms, groups, html,
    labels, list_settings, lists, metadata, objects, recording, screenshot, sheets, tables, waiting, windows,
};
use crate::session::{Action, Caller, Session};
use crate::tree::{UiTree, stored};

pub trait Visitor {
    fn visit<A: Action>(&mut self);
}

/// In the order in which they are listed to users.
pub fn visit_all(visitor: &mut impl Visitor) {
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
        recording::RecordingStart recording::RecordingCapture recording::RecordingStop
        expecting::ExpectValue expecting::ExpectRow expecting::ExpectMessage expecting::ExpectWindow
        stored::ResourceAction
    }
}

pub fn parse<A: Action>(arguments: &Value) -> Result<A> {
    A::deserialize(arguments).map_err(|error| Failure::new(Code::InvalidArgument, format!("{}: {error}", A::NAME)))
}

/// For steps that come from a file. `validate` may be among the arguments.
pub fn perform(session: &mut Session, name: &str, mut arguments: Value, caller: Arc<dyn Caller>) -> Result<Value> {
    struct Performer<'a>(&'a str, &'a mut Session, Option<(Value, bool, Arc<dyn Caller>)>, Option<Result<Value>>);
    impl Visitor for Performer<'_> {
        fn visit<A: Action>(&mut self) {
            let Some((arguments, validates, caller)) = self.2.take_if(|_| A::NAME == self.0) else { return };
            let (action, given) = (parse::<A>(&arguments), arguments.as_object().cloned().unwrap_or_default());
            self.3 = Some(
                action
                    .and_then(|action| self.1.perform_recorded(action, &given, validates, caller))
                    .map(|result| serde_json::json!(result)),
            );
        }
    }
    let validates = arguments.as_object_mut().and_then(|all| all.shift_remove("validate")).is_none_or(|flag| flag != false);
    let mut performer = Performer(name, session, Some((arguments, validates, caller)), None);
    visit_all(&mut performer);
    performer.3.unwrap_or_else(|| Err(Failure::new(Code::InvalidArgument, format!("there is no action {name}"))))
}

/// An object has at least these keys, where null is an absent one; a list has at least these entries, in any order.
pub fn has(value: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(keys) => value.is_object() && keys.iter().all(|(key, expected)| has(&value[key], expected)),
        Value::Array(all) => value.as_array().is_some_and(|items| {
            all.is_empty() == items.is_empty() && all.iter().all(|one| items.iter().any(|item| has(item, one)))
        }),
        _ => value == expected,
    }
}
