//! The query that joins the objects of a path.

use onecarta_indexer::model::{Kind, Script};
use onecarta_indexer::resolve::tables::has_table;

use super::answer::LinkKind;
use super::edges::{Edge, kind_of};

/// Tables are called `Т1`, `Т2` and so on, since one that is named like a field makes that field
/// ambiguous.
struct Joins {
    script: Script,
    lines: Vec<String>,
    tables: usize,
}

/// `None` if a step is not in the data, as being based on something is not.
pub fn query(start: &str, steps: &[Edge], script: Script) -> Option<String> {
    let is_joinable =
        |step: &Edge| step.how != LinkKind::BasedOn && step.field.matches('.').count() < 2;
    let start_kind = kind_of(start).filter(|kind| has_table(*kind))?;
    let end_kind = kind_of(&steps.last()?.name).filter(|kind| has_table(*kind))?;
    if !steps.iter().all(is_joinable) {
        return None;
    }
    let mut joins = Joins {
        script,
        lines: Vec::new(),
        tables: 0,
    };
    let first = joins.next_alias();
    let mut near = (start, first.clone());
    for step in steps {
        near = (&step.name, joins.step(near.0, &near.1, step));
    }
    let [select, from, called] = script.pick(["ВЫБРАТЬ", "ИЗ", "КАК"], ["SELECT", "FROM", "AS"]);
    let column = |alias: &str, kind: Kind| {
        if kind.has_ref() {
            format!("{alias}.{0} {called} {0}{alias}", joins.reference())
        } else {
            format!("{alias}.*")
        }
    };
    let mut lines = vec![
        select.to_owned(),
        format!("\t{},", column(&first, start_kind)),
        format!("\t{}", column(&near.1, end_kind)),
        from.to_owned(),
        format!("\t{start} {called} {first}"),
    ];
    lines.append(&mut joins.lines);
    Some(lines.join("\n"))
}

impl Joins {
    fn next_alias(&mut self) -> String {
        self.tables += 1;
        format!("{}{}", self.script.pick("Т", "T"), self.tables)
    }

    fn reference(&self) -> &'static str {
        self.script.pick("Ссылка", "Ref")
    }

    /// Joins `table` by its `field` being `equal_to`, and gives its alias.
    fn join(&mut self, table: &str, field: &str, equal_to: &str) -> String {
        let alias = self.next_alias();
        let [join, called, on] = self.script.pick(
            ["ВНУТРЕННЕЕ СОЕДИНЕНИЕ", "КАК", "ПО"],
            ["INNER JOIN", "AS", "ON"],
        );
        self.lines
            .push(format!("\t{join} {table} {called} {alias}"));
        self.lines
            .push(format!("\t{on} {alias}.{field} = {equal_to}"));
        alias
    }

    /// Joins the far end of `step` to the object `near`, and gives the far end's alias.
    fn step(&mut self, near: &str, alias: &str, step: &Edge) -> String {
        let reference = self.reference();
        let path = match step.how {
            LinkKind::Owner => self.script.pick("Владелец", "Owner"),
            LinkKind::RegisterRecords => self.script.pick("Регистратор", "Recorder"),
            _ if step.field.is_empty() => self.script.pick("Значение", "Value"),
            _ => &step.field,
        };
        // A document declares its movements, and it is the register that has the field.
        let is_field_near = step.is_outgoing != (step.how == LinkKind::RegisterRecords);
        let own_reference = format!("{alias}.{reference}");
        match (path.split_once('.'), is_field_near) {
            (None, true) => self.join(&step.name, reference, &format!("{alias}.{path}")),
            (None, false) => self.join(&step.name, path, &own_reference),
            (Some((table, field)), true) => {
                let rows = self.join(&format!("{near}.{table}"), reference, &own_reference);
                self.join(&step.name, reference, &format!("{rows}.{field}"))
            }
            (Some((table, field)), false) => {
                let rows = self.join(&format!("{}.{table}", step.name), field, &own_reference);
                self.join(&step.name, reference, &format!("{rows}.{reference}"))
            }
        }
    }
}
