//! `edit add`, `set`, `remove`, `rename` and `move`.

use clap::Args;
use onecarta_driver::ui_tests::UiTests;
use onecarta_editor::Edit;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::content::Content;
use super::flags::{Manner, Neighbour};
use super::running::{Edited, apply, editing, on_own_sources};
use crate::operation::{Call, InputPath, Operation, one_or_many};

pub fn operations() -> Vec<Operation> {
    vec![
        editing("edit add", add),
        editing("edit set", set),
        editing("edit remove", remove),
        editing("edit rename", rename),
        editing("edit move", move_thing),
    ]
}

/// Add an object, a member, a form, or a part of a form, of a schema or of a package
///
/// Use it instead of writing XML. Keys and values are as metadata_show gives them, and the rest
/// gets 1C's defaults. Example: `{"name": "Справочник.Товары.Реквизит.Вес", "properties":
/// ["Type=Number(10,3)", "Synonym=Вес, кг"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Add {
    /// Its long name, such as Catalog.X.Attribute.Y or Catalog.X.Form.F.Element.E
    name: String,
    /// KEY=VALUE; a key may repeat to give a list
    #[arg(value_name = "KEY=VALUE")]
    #[serde(default, deserialize_with = "one_or_many")]
    properties: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    content: Content,
    /// The element that holds a new element
    #[arg(long, value_name = "ELEMENT")]
    parent: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    neighbour: Neighbour,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn add(asked: Add, call: &Call) -> Result<Edited> {
    let edit = Edit::Add {
        name: asked.name,
        properties: asked.content.added_to(asked.properties, call)?,
        position: asked.neighbour.within(asked.parent),
    };
    apply(&[edit], asked.manner, call)
}

/// Change properties of an object, a member or a part
///
/// Use it for types, titles, flags and lists. Example: `{"name": "Документ.Продажа",
/// "properties": ["RegisterRecords+=РегистрНакопления.Остатки"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Set {
    name: String,
    /// KEY=VALUE; KEY+= and KEY-= change a list, and an empty value clears
    #[arg(value_name = "KEY=VALUE", required_unless_present = "from")]
    #[serde(default, deserialize_with = "one_or_many")]
    properties: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    content: Content,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn set(asked: Set, call: &Call) -> Result<Edited> {
    let edit = Edit::Set {
        name: asked.name,
        properties: asked.content.added_to(asked.properties, call)?,
    };
    apply(&[edit], asked.manner, call)
}

/// Remove a thing, with what only registers it; refused while anything else uses it
///
/// Use it for objects, members, parts of forms and methods. Example: `{"name":
/// "Справочник.Товары.Реквизит.Вес"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Remove {
    name: String,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn remove(asked: Remove, call: &Call) -> Result<Edited> {
    apply(&[Edit::Remove { name: asked.name }], asked.manner, call)
}

/// Rename an object, a member, a form, an element or a method, and every reference to it
///
/// Use it instead of replacing text, and then look through `uncertain`. Example: `{"name":
/// "Справочник.Товары", "new_name": "Номенклатура"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Rename {
    name: String,
    /// A bare name
    new_name: String,
    /// Also rename it in this folder of feature files and scenarios
    #[arg(long, value_name = "DIR")]
    #[serde(default, deserialize_with = "one_or_many")]
    tests: Vec<InputPath>,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn rename(asked: Rename, call: &Call) -> Result<Edited> {
    let folders = InputPath::all_allowed(&asked.tests, call)?;
    let edit = Edit::Rename {
        name: asked.name.clone(),
        new_name: asked.new_name.clone(),
    };
    if folders.is_empty() {
        return apply(&[edit], asked.manner, call);
    }
    let in_tests = |snapshot: &Snapshot| {
        UiTests::read(snapshot, &folders, &*call.progress())?.renamed(
            snapshot,
            &asked.name,
            asked.new_name.trim(),
        )
    };
    on_own_sources(call, |sources| {
        onecarta_editor::apply_with(sources, &[edit], &asked.manner.into(), &in_tests)
    })
}

/// Move a thing among its siblings, or an element into another
///
/// Use it to change an order or a layout. Example: `{"name":
/// "Справочник.Товары.Форма.ФормаЭлемента.Элемент.Вес", "after": "Артикул"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Move {
    name: String,
    /// The element that is to hold it, or Form for the form itself
    #[arg(long, value_name = "ELEMENT")]
    parent: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    neighbour: Neighbour,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn move_thing(asked: Move, call: &Call) -> Result<Edited> {
    let edit = Edit::Move {
        name: asked.name,
        position: asked.neighbour.within(asked.parent),
    };
    apply(&[edit], asked.manner, call)
}
