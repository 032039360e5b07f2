//! What the driver's commonest actions cost, counted at the seam, on every managed form of a
//! snapshot.

use std::time::Instant;

use onecarta_driver::actions::fields::SetFieldValue;
use onecarta_driver::actions::tables::TableRows;
use onecarta_driver::actions::windows::OpenNavigationLink;
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::session::{Action, Knowledge, Session, Settings};
use onecarta_driver::tree::UiTree;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::validate::{KnownForm, ValueType};
use serde_json::{Value, json};

use crate::SharedClient;
use crate::sweep::{is_editable, legal, managed_forms, perform, turn_to};

/// Each figure's name, with one sample for each time that it was measured.
pub type Samples = std::collections::BTreeMap<&'static str, Vec<f64>>;

struct Meter {
    session: Session,
    client: SharedClient,
}

impl Meter {
    fn on(snapshot: &Snapshot, form: &str, knowledge: Knowledge) -> Result<Meter> {
        let client = SharedClient::new(Client::new(snapshot.opener()()?, &Seed::default())?);
        let mut session = Session::new(Box::new(client.clone()), knowledge, Settings::default());
        perform::<OpenNavigationLink>(
            &mut session,
            json!({"navigation_link": format!("e1cib/app/{form}")}),
        )?;
        Ok(Meter { session, client })
    }

    /// Round trips, and the platform's calls and property readings.
    fn cost<A: Action>(&mut self, arguments: Value) -> Result<(f64, f64)> {
        let trips = self.session.round_trips;
        let before = self.client.lock().counts;
        perform::<A>(&mut self.session, arguments)?;
        let after = self.client.lock().counts;
        Ok((
            (self.session.round_trips - trips) as f64,
            (after.calls + after.properties - before.calls - before.properties) as f64,
        ))
    }
}

pub fn measure(snapshot: &Snapshot) -> Result<Samples> {
    let mut samples = Samples::new();
    let mut note = |name, sample| samples.entry(name).or_default().push(sample);
    let milliseconds = |started: Instant| started.elapsed().as_secs_f64() * 1000.0;
    for name in managed_forms(snapshot)? {
        let fresh = snapshot.opener()()?;
        let started = Instant::now();
        let form = KnownForm::of(&fresh, &name)?.unwrap_or_default();
        note("learning a form, once, ms", milliseconds(started));
        let mut meter = Meter::on(snapshot, &name, Knowledge::of(fresh))?;
        let tree = json!({"profile": "diagnostic", "delivery": "inline"});
        let (trips, calls) = meter.cost::<UiTree>(tree.clone())?;
        note("ui_tree, round trips", trips);
        note("ui_tree, platform calls", calls);
        note(
            "ui_tree, platform calls without a snapshot",
            Meter::on(snapshot, &name, Knowledge::default())?
                .cost::<UiTree>(tree)?
                .1,
        );
        for (at, element) in form.elements.iter().enumerate() {
            if element.kind == "Table" && !element.hidden && !element.disabled {
                turn_to(&mut meter.session, &form, at)?;
                note(
                    "table_rows, round trips",
                    meter.cost::<TableRows>(json!({"name": element.name}))?.0,
                );
            }
            let Some(value) = is_editable(&form, at).then(|| legal(snapshot, element).value) else {
                continue;
            };
            let started = Instant::now();
            form.position(&element.name)
                .map(|at| form.elements[at].fit(&value))
                .transpose()?;
            note("validating a value, ms", milliseconds(started));
            let is_plain = matches!(
                element.only_type(),
                Some(ValueType::Text { .. } | ValueType::Number { .. } | ValueType::Date(_))
            );
            let is_plain =
                is_plain && !element.is_list_only() && !element.is_set("TextEdit", false);
            let is_of_row = form.table_of(at).is_some()
                || element
                    .path
                    .as_ref()
                    .is_some_and(|path| path.starts_with("Items."));
            if !is_of_row
                && (element.kind == "CheckBoxField" || is_plain && element.choices.is_empty())
            {
                turn_to(&mut meter.session, &form, at)?;
                let arguments = json!({"field_name": element.name, "value": value});
                note(
                    "set_field_value on a plain field, round trips",
                    meter.cost::<SetFieldValue>(arguments)?.0,
                );
            }
        }
        let started = Instant::now();
        onecarta_query::link::link(snapshot, &format!("e1cib/app/{name}"), None)?;
        note("validating a link, ms", milliseconds(started));
    }
    Ok(samples)
}
