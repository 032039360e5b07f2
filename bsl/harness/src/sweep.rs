//! Opens every managed form of a snapshot in a rehearsal, and offers each editable field a legal
//! value.

use std::collections::BTreeMap;
use std::sync::Arc;

use onecarta_driver::actions::cells::{TableAddRow, TableSetField};
use onecarta_driver::actions::fields::SetFieldValue;
use onecarta_driver::actions::forms::CloseForm;
use onecarta_driver::actions::objects::GroupActivatePage;
use onecarta_driver::actions::windows::OpenNavigationLink;
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::session::{Action, Knowledge, Session, Settings};
use onecarta_driver::tree::UiTree;
use onecarta_indexer::model::name::owner;
use onecarta_indexer::model::{DateParts, Kind, Node, Property};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::validate::{KnownElement, KnownForm, ValueType};
use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Swept {
    pub forms: usize,
    pub fields: usize,
    /// By the method that set them.
    pub set: BTreeMap<String, usize>,
    /// The values that passed validation, and that a rehearsal could not keep, by why.
    pub not_kept: BTreeMap<&'static str, usize>,
    /// Each refusal of a legal value, and each value that did not stay.
    pub faults: Vec<String>,
}

pub(crate) fn perform<A: Action>(session: &mut Session, arguments: Value) -> Result<Value> {
    let wrong = |error: serde_json::Error| Failure::new(Code::Internal, error.to_string());
    Ok(json!(session.perform(
        serde_json::from_value::<A>(arguments).map_err(wrong)?,
        true,
        Arc::new(())
    )?))
}

pub(crate) fn managed_forms(snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for listing in snapshot.listings()? {
        let forms = snapshot
            .load(listing.id)?
            .descendants()
            .filter(|node| node.kind.is_form() && node.word(Property::FormType) == "Managed");
        names.extend(forms.map(|form| form.full_name.clone()));
    }
    Ok(names)
}

#[derive(Default)]
pub(crate) struct Offer {
    pub value: String,
    value_type: String,
    /// For a reference: its object, with the records that it must have.
    records: Option<(String, Value)>,
    /// Why a rehearsal may be unable to keep it.
    doubt: Option<&'static str>,
}

/// It is made from the type alone, at its limits.
pub(crate) fn legal(snapshot: &Snapshot, element: &KnownElement) -> Offer {
    let plain = |text: &str| Offer {
        value: text.to_owned(),
        ..Offer::default()
    };
    let is_typed = !element.is_set("TextEdit", false);
    let choice = element.choices.last();
    let one = element
        .types
        .iter()
        .find(|one| one.is_closed())
        .or(element.types.first());
    let mut offer = match (one, choice) {
        _ if element.kind == "CheckBoxField" => return plain("true"),
        (_, Some(choice)) => return plain(choice.title.as_ref().unwrap_or(&choice.value)),
        (Some(ValueType::Boolean), _) => plain("да"),
        (Some(ValueType::Enum { values }), _) => plain(values.last().map_or("", |(name, _)| name)),
        (Some(ValueType::Reference { object, .. }), _) => reference(snapshot, element, object),
        (Some(ValueType::Text { length }), _) => {
            plain(&"я".repeat(if *length == 0 { 300 } else { *length as usize }))
        }
        (
            Some(&ValueType::Number {
                digits,
                fraction,
                non_negative,
            }),
            _,
        ) => {
            let nines = |count: u32| "9".repeat(if digits == 0 { 4 } else { count as usize });
            plain(&format!(
                "{}0{},{}",
                if non_negative { "" } else { "-" },
                nines(digits.saturating_sub(fraction)),
                nines(fraction)
            ))
        }
        (Some(ValueType::Date(DateParts::Date)), _) => plain("2024-02-29"),
        (Some(ValueType::Date(DateParts::Time)), _) => plain("23:59:59"),
        (Some(ValueType::Date(DateParts::DateTime)), _) => plain("29.02.2024 9:05:07"),
        (Some(ValueType::Other(_)) | None, _) => plain("Проба"),
    };
    let is_picked = matches!(one, Some(ValueType::Boolean | ValueType::Enum { .. }));
    offer.doubt = match one {
        _ if element.is_list_only() && (!is_picked || element.kind == "RadioButtonField") => {
            Some("code fills its list")
        }
        Some(ValueType::Reference { .. }) => offer.doubt,
        _ => (!is_typed && !is_picked).then_some("code gives its value"),
    };
    if let Some(one) = one
        && element.types.len() > 1
        && !element.is_list_only()
    {
        let node = if let ValueType::Reference { object, .. } = one {
            object_of(snapshot, object)
        } else {
            None
        };
        offer.value_type = node.map_or(one.word().to_owned(), |node| {
            onecarta_driver::rehearsal::type_title(snapshot, node)
        });
    }
    offer
}

fn object_of<'s>(snapshot: &'s Snapshot, object: &str) -> Option<&'s Node> {
    owner(object).and_then(|(kind, name)| snapshot.object(kind, name))
}

fn reference(snapshot: &Snapshot, element: &KnownElement, object: &str) -> Offer {
    let node = object_of(snapshot, object);
    let offer = Offer {
        value: "7".to_owned(),
        ..Offer::default()
    };
    let standard = |name| node?.child(Kind::StandardAttribute, name);
    let Some(key) = ["Description", "Code", "Number"]
        .into_iter()
        .find_map(standard)
    else {
        return Offer {
            doubt: Some("its records have no name to type"),
            ..offer
        };
    };
    let folder = standard("IsFolder").map(|flag| json!({&key.name: "8", &flag.name: true}));
    let is_folder = folder.is_some()
        && element
            .path
            .as_ref()
            .is_some_and(|path| path.ends_with(".Parent"));
    let offer = if is_folder {
        Offer {
            value: "8".to_owned(),
            ..offer
        }
    } else {
        offer
    };
    let records = Some((
        object.to_owned(),
        folder
            .into_iter()
            .chain([json!({&key.name: "7"})])
            .collect(),
    ));
    let is_in_form = element.is_set("TextEdit", false) || element.types.len() > 1;
    Offer {
        records,
        doubt: is_in_form.then_some("its choice form does not list it"),
        ..offer
    }
}

pub(crate) fn is_editable(form: &KnownForm, at: usize) -> bool {
    let element = &form.elements[at];
    let is_input = [
        "InputField",
        "CheckBoxField",
        "RadioButtonField",
        "TextDocumentField",
    ]
    .contains(&&*element.kind);
    is_input
        && !element.hidden
        && !element.disabled
        && !element.read_only
        && form.table_of(at).is_none_or(|table| !form.is_list(table))
}

/// Switches to each page that the element is on, from the outside in.
pub(crate) fn turn_to(session: &mut Session, form: &KnownForm, at: usize) -> Result<()> {
    let pages: Vec<usize> = form
        .ancestors(at)
        .filter(|&above| form.elements[above].kind == "Page")
        .collect();
    for page in pages.into_iter().rev() {
        perform::<GroupActivatePage>(session, json!({"page_name": form.elements[page].name}))?;
    }
    Ok(())
}

pub fn sweep(snapshot: &Snapshot) -> Result<Swept> {
    let mut swept = Swept::default();
    for name in managed_forms(snapshot)? {
        swept.forms += 1;
        if let Err(failure) = sweep_form(snapshot, &name, &mut swept) {
            swept.faults.push(format!("{name}: {failure}"));
        }
    }
    Ok(swept)
}

fn sweep_form(snapshot: &Snapshot, name: &str, swept: &mut Swept) -> Result<()> {
    let form = KnownForm::of(snapshot, name)?.unwrap_or_default();
    let offers: Vec<_> = (0..form.elements.len())
        .filter(|&at| is_editable(&form, at))
        .map(|at| (at, legal(snapshot, &form.elements[at])))
        .collect();
    let records: Value = offers
        .iter()
        .filter_map(|(_, offer)| offer.records.clone())
        .collect::<serde_json::Map<_, _>>()
        .into();
    let client = Client::new(snapshot.opener()()?, &Seed::parse(&records.to_string())?)?;
    let mut session = Session::new(
        Box::new(client),
        Knowledge::of(snapshot.opener()()?),
        Settings::default(),
    );
    let opened = perform::<OpenNavigationLink>(
        &mut session,
        json!({"navigation_link": format!("e1cib/app/{name}")}),
    )?;
    let tree = perform::<UiTree>(
        &mut session,
        json!({"profile": "full", "include_hidden": true, "delivery": "inline"}),
    )?;
    if opened["form_name_after"] != name || tree.to_string().contains("added_by_code") {
        swept
            .faults
            .push(format!("{name} did not open as the snapshot has it"));
    }
    let mut with_rows = Vec::new();
    for (at, offer) in offers {
        swept.fields += 1;
        let outcome = form.elements[at]
            .fit(&offer.value)
            .and_then(|_| give(&mut session, &form, at, &offer, &mut with_rows));
        match outcome {
            Ok(Ok(method)) => *swept.set.entry(method).or_default() += 1,
            Ok(Err(why)) => *swept.not_kept.entry(why).or_default() += 1,
            Err(failure) => swept.faults.push(format!(
                "{name} {}: {failure} {:?}",
                form.elements[at].name, failure.suggestions
            )),
        }
    }
    Ok(())
}

/// The method that set it, or why a rehearsal could not.
fn give(
    session: &mut Session,
    form: &KnownForm,
    at: usize,
    offer: &Offer,
    with_rows: &mut Vec<usize>,
) -> Result<std::result::Result<String, &'static str>> {
    let element = &form.elements[at];
    let through_row = element
        .path
        .as_deref()
        .and_then(|path| form.position(path.strip_prefix("Items.")?.split('.').next()?));
    if let Some(table) = form
        .table_of(at)
        .or(through_row)
        .filter(|table| !with_rows.contains(table))
    {
        let rows = &form.elements[table];
        if rows.is_set("ChangeRowSet", false)
            || rows.read_only
            || rows.hidden
            || rows.disabled
            || form.is_list(table)
        {
            return Ok(Err("code adds its table's rows"));
        }
        turn_to(session, form, table)?;
        perform::<TableAddRow>(session, json!({"name": rows.name}))?;
        with_rows.push(table);
    }
    turn_to(session, form, at)?;
    let Offer {
        value, value_type, ..
    } = offer;
    let result = match form.table_of(at).map(|table| &form.elements[table].name) {
        Some(table) => perform::<TableSetField>(
            session,
            json!({"table": table, "field": element.name, "value": value, "value_type": value_type}),
        ),
        None => perform::<SetFieldValue>(
            session,
            json!({"field_name": element.name, "value": value, "value_type": value_type}),
        ),
    };
    match (result, offer.doubt) {
        (Ok(result), _) if result["set"] == true => {
            Ok(Ok(result["method"].as_str().unwrap_or_default().to_owned()))
        }
        (Ok(result), Some(why)) if result["window_opened"] == true => {
            perform::<CloseForm>(session, json!({})).map(|_| Err(why))
        }
        (Ok(result), _) => Err(Failure::new(Code::Client, result.to_string())),
        // The client was asked, and had no such value.
        (Err(failure), Some(why)) if failure.code == Code::NotFound => Ok(Err(why)),
        (Err(failure), _) => Err(failure),
    }
}
