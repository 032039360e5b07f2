//! Why a form may have an element at run time that its sources lack.

use onecarta_indexer::model::name::{fold, same};
use onecarta_indexer::model::{Kind, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::form::{captions, standard_commands};
use onecarta_query::form_code::{Chance, FormChanges};
use onecarta_query::validate::KnownForm;

/// Their names and their titles, squashed.
#[rustfmt::skip]
const DIALOG_BUTTONS: &[&str] = &[
    "button0", "button1", "button2", "button3", "ok", "ок", "да", "нет", "отмена", "закрыть", "продолжить",
    "yes", "no", "cancel", "close", "continue",
];

/// What was looked for and is not there.
#[derive(Clone, Copy)]
pub struct Lack<'t> {
    /// The end of the Configurator's tag, such as `Field`; empty for any.
    pub kind: &'static str,
    pub text: &'t str,
    /// Otherwise it is a title.
    pub is_name: bool,
}

/// The later, the likelier the element is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    None,
    Language,
    Generated,
    Code,
    Unread,
    /// It is called like a button that the platform adds.
    Platform,
    /// Code adds just that.
    Named,
}

impl Doubt {
    pub fn reason(self) -> Option<&'static str> {
        Some(match self {
            Doubt::None => return None,
            Doubt::Language => "the client may present it otherwise",
            Doubt::Generated => "the platform generates this form, and may name it so",
            Doubt::Code | Doubt::Named => "the form's code may add it",
            Doubt::Unread => "code that is not in the snapshot may add it",
            Doubt::Platform => "the platform may add it",
        })
    }
}

/// Folded, and with only letters, digits and wildcards, unless there are none.
pub fn squash(title: &str) -> String {
    let mut text = fold(title.trim());
    if text.contains(char::is_alphanumeric) {
        text.retain(|letter| letter.is_alphanumeric() || letter == '*');
    }
    text
}

pub fn is_dialog_button<'t>(mut texts: impl Iterator<Item = &'t str>) -> bool {
    texts.any(|text| DIALOG_BUTTONS.contains(&squash(text).as_str()))
}

/// Which buttons a form gets depends on rights, options and the platform's version.
fn is_platforms_button(snapshot: &Snapshot, form: &KnownForm, lack: Lack<'_>) -> bool {
    if !lack.is_name {
        let wanted = squash(lack.text);
        let mut all = standard_commands().flat_map(|[command, _]| {
            [Script::Russian, Script::English].map(|language| captions(command, language))
        });
        return all.any(|captions| captions.iter().any(|caption| squash(caption) == wanted));
    }
    let holders = form
        .elements
        .iter()
        .filter(|one| one.kind == "Table" || one.kind.ends_with("DocumentField"));
    let prefixes = holders
        .map(|one| one.name.as_str())
        .chain(["Форма", "Form"]);
    let mut rests = prefixes
        .filter_map(|prefix| onecarta_indexer::model::name::strip_prefix(lack.text, prefix));
    rests.any(|rest| {
        let menus = ["КонтекстноеМеню", "ContextMenu"].into_iter();
        let rest = menus
            .filter_map(|menu| onecarta_indexer::model::name::strip_prefix(rest, menu))
            .next()
            .unwrap_or(rest);
        standard_commands()
            .flatten()
            .any(|command| same(command, rest))
            || starts_with_object(snapshot, rest)
    })
}

/// A global command's button is named after its object's kind and name, and then the command.
fn starts_with_object(snapshot: &Snapshot, name: &str) -> bool {
    Kind::ALL
        .iter()
        .filter(|kind| kind.is_top_level())
        .any(|&kind| {
            let rest =
                onecarta_indexer::model::name::strip_prefix(name, kind.word(snapshot.script()));
            let rest = rest.unwrap_or_default();
            let ends = rest
                .char_indices()
                .filter(|(_, letter)| letter.is_uppercase())
                .map(|(at, _)| at);
            ends.chain([rest.len()])
                .any(|end| end > 0 && snapshot.object(kind, &rest[..end]).is_some())
        })
}

pub fn doubt_about(
    snapshot: &Snapshot,
    form: &KnownForm,
    changes: &FormChanges,
    lack: Lack<'_>,
) -> Doubt {
    let mut chance = changes.adds(lack.kind, lack.text);
    if !lack.is_name {
        chance = chance.max(changes.gives_title(lack.kind, lack.text));
    }
    // A settings composer makes the fields of user settings by itself.
    let is_of_settings = crate::platform::is_of_settings(lack.text)
        || form
            .view
            .attributes
            .iter()
            .any(|one| one.main && one.typing.types.iter().any(|name| is_report(name)));
    match chance {
        Chance::Named => Doubt::Named,
        _ if ["Button", ""].contains(&lack.kind) && is_platforms_button(snapshot, form, lack) => {
            Doubt::Platform
        }
        _ if is_of_settings => Doubt::Platform,
        Chance::Maybe if changes.is_unread => Doubt::Unread,
        Chance::Maybe => Doubt::Code,
        Chance::No if form.view.generated => Doubt::Generated,
        Chance::No => Doubt::None,
    }
}

fn is_report(type_name: &str) -> bool {
    type_name.starts_with("ОтчетОбъект") || type_name.starts_with("ReportObject")
}
