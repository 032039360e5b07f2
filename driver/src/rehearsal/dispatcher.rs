//! The seam straight onto a rehearsal. It does what the manager's BSL does, call for call; a test
//! holds the two together.

use std::time::Duration;

use super::Client;
use super::refusal::{NOT_FOUND, Refusal, raise};
use crate::seam::{
    APPLICATION, Fault, Method, Node, ObjectType, Operation, Outcome, Peer, Property, REHEARSAL,
    Readings, Request, Seam, Value, Walk,
};

type Done<T> = Result<T, Refusal>;

impl Seam for Client {
    fn run(&mut self, request: &Request, deadline: Duration) -> Result<Vec<Outcome>, Fault> {
        if self.is_hung {
            return Err(Fault::Busy);
        }
        if request.free {
            self.handles.truncate(1);
        }
        let mut results: Vec<Option<Value>> = Vec::new();
        let mut outcomes = Vec::new();
        for step in &request.steps {
            let is_due = step
                .after
                .is_none_or(|earlier| results.get(earlier).is_some_and(Option::is_some));
            let outcome = match is_due.then(|| self.step(&step.operation, &results)) {
                None => Outcome::Skipped(true),
                Some(Ok(outcome)) => outcome,
                Some(Err(Refusal::Hangs)) => return Err(Fault::Silent(deadline)),
                Some(Err(Refusal::NoMember(text))) => return Err(Fault::Garbled(text)),
                Some(Err(Refusal::Raised(text))) => Outcome::Error(text),
            };
            results.push(match &outcome {
                Outcome::Value(value) => Some(value.clone()),
                Outcome::Nodes(_) | Outcome::Rows(_) => Some(Value::Undefined),
                Outcome::Error(_) | Outcome::Skipped(_) => None,
            });
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }

    /// A rehearsal's delays are counted in looks, so no real time need pass.
    fn pause(&mut self, _: Duration) {}

    fn sketch(&self) -> Option<onecarta_query::form::FormView> {
        Client::sketch(self)
    }

    fn peer(&self) -> Option<Peer> {
        Some(Peer {
            platform: REHEARSAL.to_owned(),
            is_attached: self.is_connected,
        })
    }
}

fn unpack(value: &Value, results: &[Option<Value>]) -> Done<Value> {
    let Value::Result {
        step,
        item,
        is_last,
    } = *value
    else {
        return Ok(value.clone());
    };
    let whole = results.get(step).and_then(Option::as_ref);
    let item = match whole {
        Some(whole) if is_last => Some(whole.items().len().saturating_sub(1)),
        _ => item,
    };
    whole
        .and_then(|whole| item.map_or(Some(whole), |item| whole.items().get(item)))
        .cloned()
        .map_or_else(|| raise(NOT_FOUND), Ok)
}

/// As `Попытка` does.
fn attempt<T>(done: Done<T>) -> Done<Option<T>> {
    match done {
        Err(Refusal::Raised(_)) => Ok(None),
        done => done.map(Some),
    }
}

impl Client {
    fn step(&mut self, operation: &Operation, results: &[Option<Value>]) -> Done<Outcome> {
        let target = |on| {
            unpack(on, results).and_then(|on| {
                if on == Value::Undefined {
                    raise(NOT_FOUND)
                } else {
                    Ok(on)
                }
            })
        };
        let each = |on| {
            target(on).map(|on| {
                if let Value::List(all) = on {
                    all
                } else {
                    vec![on]
                }
            })
        };
        Ok(match operation {
            Operation::Attach { .. } => {
                if self.is_connected {
                    self.ask(&APPLICATION, Method::Disconnect)?;
                }
                Outcome::Value(self.call(&APPLICATION, Method::Connect, &[])?)
            }
            Operation::Call { on, method, args } => {
                let on = target(on)?;
                let args = args
                    .iter()
                    .map(|one| unpack(one, results))
                    .collect::<Done<Vec<_>>>()?;
                Outcome::Value(self.call(&on, *method, &args)?)
            }
            Operation::Walk { on, how } => {
                let nodes = each(on)?
                    .into_iter()
                    .map(|one| self.walk(&one, how, how.depth, &Node::default(), false));
                Outcome::Nodes(nodes.filter_map(Done::transpose).collect::<Done<_>>()?)
            }
            Operation::Trace { on } => Outcome::Nodes(
                each(on)?
                    .into_iter()
                    .map(|one| self.trace(one))
                    .collect::<Done<_>>()?,
            ),
            Operation::Rows {
                on,
                columns,
                limit,
                patience,
            } => Outcome::Rows(self.read_rows(&target(on)?, columns, *limit, *patience)?),
        })
    }

    fn text_of(&mut self, on: &Value, property: Property) -> Done<String> {
        Ok(self
            .property(on, property)?
            .text()
            .unwrap_or_default()
            .to_owned())
    }

    /// For what a node can do without. What tells which object it is still raises, as it must once
    /// the object is gone.
    fn optional(&mut self, on: &Value, node: &mut Node, property: Property) -> Done<Value> {
        let value = attempt(self.property(on, property))?;
        node.is_incomplete |= value.is_none();
        Ok(value.unwrap_or_default())
    }

    fn optional_text(&mut self, on: &Value, node: &mut Node, property: Property) -> Done<String> {
        Ok(self
            .optional(on, node, property)?
            .text()
            .unwrap_or_default()
            .to_owned())
    }

    /// Undefined if the object refuses.
    fn ask(&mut self, on: &Value, method: Method) -> Done<Value> {
        Ok(attempt(self.call(on, method, &[]))?.unwrap_or_default())
    }

    /// What a parent has `decided` is not asked.
    fn holds(&mut self, on: &Value, method: Method, decided: Option<bool>) -> Done<Option<bool>> {
        if decided.is_some() {
            return Ok(decided);
        }
        Ok(if let Value::Flag(flag) = self.ask(on, method)? {
            Some(flag)
        } else {
            None
        })
    }

    fn describe(
        &mut self,
        on: &Value,
        how: &Walk,
        above: &Node,
        is_in_table: bool,
    ) -> Done<Option<Node>> {
        let Value::Object { handle, of } = *on else {
            return Ok(Some(Node::default()));
        };
        let mut node = Node {
            handle,
            of,
            ..Node::default()
        };
        match of {
            ObjectType::Window => {
                node.main = self.property(on, Property::IsMain)? == Value::Flag(true);
                node.title = self.optional_text(on, &mut node, Property::Caption)?;
                node.url = self.optional_text(on, &mut node, Property::Url)?;
                node.home = self.optional(on, &mut node, Property::HomePage)? == Value::Flag(true);
            }
            ObjectType::Form => {
                node.form_name = self.text_of(on, Property::FormName)?;
                node.title = self.optional_text(on, &mut node, Property::TitleText)?;
            }
            ObjectType::Panel => {
                node.title = self.optional_text(on, &mut node, Property::TitleText)?
            }
            ObjectType::Command => {
                node.title = self.optional_text(on, &mut node, Property::TitleText)?;
                node.url = self.optional_text(on, &mut node, Property::Url)?;
            }
            _ => {}
        }
        if !of.is_element() {
            return Ok(Some(node));
        }
        node.name = self.text_of(on, Property::Name)?;
        let hint = how.known.get(&node.name);
        node.kind = match (hint, of) {
            (Some(hint), _) => hint.kind.clone(),
            (None, ObjectType::Field | ObjectType::Group | ObjectType::Decoration) => {
                attempt(self.text_of(on, Property::Type))?.unwrap_or_default()
            }
            _ => String::new(),
        };
        if how.skip.contains(&node.kind) {
            return Ok(None);
        }
        node.title = self.optional_text(on, &mut node, Property::TitleText)?;
        if how.state {
            self.read_state(on, &mut node, above, hint.is_some_and(|hint| hint.fixed))?;
        }
        if node.kind == "Pages" && node.visible != Some(false) {
            let page = self.ask(on, Method::GetCurrentPage)?;
            node.page = if page == Value::Undefined {
                None
            } else {
                attempt(self.text_of(&page, Property::Name))?
            };
        } else if how.data && of == ObjectType::Field && !is_in_table {
            node.data = self
                .ask(on, Method::GetDataPresentation)?
                .text()
                .map(str::to_owned);
            if node.kind == "CheckBoxField" && matches!(node.data.as_deref(), Some("" | "2")) {
                let displayed = self.ask(on, Method::GetDisplayedText)?;
                if let Some(text) = displayed.text().filter(|text| !text.is_empty()) {
                    node.data = Some(text.to_owned());
                }
            }
        }
        Ok(Some(node))
    }

    fn read_state(
        &mut self,
        on: &Value,
        node: &mut Node,
        above: &Node,
        is_fixed: bool,
    ) -> Done<()> {
        node.visible = self.holds(
            on,
            Method::CurrentVisible,
            above.visible.filter(|visible| !visible),
        )?;
        if node.visible == Some(false) || node.of == ObjectType::Decoration {
            return Ok(());
        }
        node.enabled = self.holds(
            on,
            Method::CurrentEnable,
            above.enabled.filter(|enabled| !enabled),
        )?;
        if node.enabled != Some(false) && node.of != ObjectType::Button {
            node.read_only = self.holds(
                on,
                Method::CurrentReadOnly,
                (is_fixed || above.read_only == Some(true)).then_some(true),
            )?;
        }
        Ok(())
    }

    fn walk(
        &mut self,
        on: &Value,
        how: &Walk,
        depth: u32,
        above: &Node,
        is_in_table: bool,
    ) -> Done<Option<Node>> {
        let Some(mut node) = self.describe(on, how, above, is_in_table)? else {
            return Ok(None);
        };
        let has_bar = matches!(node.of, ObjectType::Form | ObjectType::Table);
        let has_children = has_bar
            || matches!(
                node.of,
                ObjectType::Group | ObjectType::Window | ObjectType::Interface | ObjectType::Panel
            );
        if depth == 0 || !has_children || node.visible == Some(false) && !how.hidden {
            return Ok(Some(node));
        }
        let inside = self.call(on, Method::GetChildObjects, &[])?;
        if node.kind == "Page"
            && above.page.as_ref().is_some_and(|page| *page != node.name)
            && !how.hidden
        {
            return Ok(Some(Node {
                omitted: inside.items().len(),
                ..node
            }));
        }
        let is_in_table = is_in_table || node.of == ObjectType::Table;
        // A child that cannot be read costs only itself.
        let walk_child =
            |client: &mut Client, child: &Value, node: &mut Node| -> Done<Option<Node>> {
                let walked = attempt(client.walk(child, how, depth - 1, node, is_in_table))?;
                if walked.is_none() {
                    // This raises if the parent is gone too, and then the whole reading is void.
                    client.call(on, Method::GetChildObjects, &[])?;
                    node.is_incomplete = true;
                }
                Ok(walked.flatten())
            };
        let mut children = Vec::new();
        for child in inside.items() {
            children.extend(walk_child(self, child, &mut node)?);
        }
        let bar = if has_bar && how.bars {
            self.ask(on, Method::GetCommandBar)?
        } else {
            Value::Undefined
        };
        if bar != Value::Undefined {
            let name = attempt(self.text_of(&bar, Property::Name))?;
            if children
                .iter()
                .all(|child| Some(&child.name) != name.as_ref())
            {
                children.splice(..0, walk_child(self, &bar, &mut node)?);
            }
        }
        node.children = children;
        Ok(Some(node))
    }

    fn trace(&mut self, mut on: Value) -> Done<Node> {
        let how = Walk {
            state: true,
            data: true,
            ..Walk::default()
        };
        let mut node = self
            .describe(&on, &how, &Node::default(), false)?
            .unwrap_or_default();
        let mut last = node.of;
        while last.is_element() && last != ObjectType::Button {
            on = self.ask(&on, Method::GetParent)?;
            if on == Value::Undefined {
                break;
            }
            let parent = self
                .describe(&on, &how, &Node::default(), false)?
                .unwrap_or_default();
            last = parent.of;
            node.parents.push(parent);
        }
        Ok(node)
    }

    fn read_rows(
        &mut self,
        table: &Value,
        columns: &[String],
        limit: usize,
        patience: usize,
    ) -> Done<Readings> {
        let mut readings = Readings::default();
        let mut has_selected = false;
        let mut repeats = 0;
        while readings.rows.len() < limit {
            let cell = |name: &String| {
                attempt(self.call(table, Method::GetCellText, &[name.as_str().into()]))
            };
            let cells = columns.iter().map(cell).collect::<Done<Vec<_>>>()?;
            let row: Vec<_> = cells
                .into_iter()
                .map(|cell| Some(cell?.text()?.to_owned()))
                .collect();
            repeats = if readings.rows.last() == Some(&row) {
                repeats + 1
            } else {
                0
            };
            readings.rows.push(row);
            if repeats > 0 && !std::mem::replace(&mut has_selected, true) {
                let all = self
                    .call(table, Method::SelectAllRows, &[])
                    .and_then(|_| self.call(table, Method::GetSelectedRows, &[]));
                readings.selected = attempt(all)?
                    .unwrap_or_default()
                    .items()
                    .iter()
                    .take(limit)
                    .cloned()
                    .collect();
                if readings.selected.len() == 1 {
                    readings.selected.clear();
                }
            }
            let is_still = repeats >= patience.max(1)
                && readings.rows.len() >= readings.selected.len() + patience;
            if is_still || attempt(self.call(table, Method::GotoNextRow, &[]))?.is_none() {
                return Ok(readings);
            }
        }
        Ok(Readings {
            is_cut: true,
            ..readings
        })
    }
}
