//! Tables: finding one with its columns, reading its rows, and moving its cursor.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::non_empty;
use onecarta_query::validate::ValueType;
use onecarta_query::{Code, Failure, Result};

use super::locate::{choose, is_bound_to, is_titled};
use super::{Screen, Session, Target, Wanted, check, survey};
use crate::platform;
use crate::seam::{
    Batch, Method, Node, ObjectType, Operation, Readings, Replies, StepId, Value, Walk,
};

/// A list that is loading repeats a row for a move or two.
const PATIENCE: usize = 3;

/// Of a column, with its position.
type Fits<'a> = &'a dyn Fn(usize, &Node) -> bool;

#[derive(Clone)]
pub struct Table {
    pub target: Target,
    /// The visible ones, out of their groups.
    pub columns: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<String>,
    /// How many moves from the first row it took.
    moves: usize,
}

pub struct Rows {
    pub rows: Vec<Row>,
    /// There are more.
    pub is_cut: bool,
}

fn columns_walk() -> Walk {
    let skip = ["ContextMenu", "CommandBar"].map(str::to_owned).to_vec();
    Walk {
        state: true,
        bars: false,
        hidden: false,
        skip,
        ..survey()
    }
}

impl Table {
    fn new(target: Target, walked: Option<&Node>) -> Table {
        let is_column = |node: &&Node| node.of == ObjectType::Field && node.visible != Some(false);
        let mut columns: Vec<Node> = walked
            .into_iter()
            .flat_map(Node::descendants)
            .filter(is_column)
            .cloned()
            .collect();
        // While a cell is edited, its editor is there too, under the column's name.
        columns.dedup_by(|later, earlier| later.name == earlier.name);
        Table { target, columns }
    }

    /// Each column's caption, on one line and unique; its name if it has none.
    pub fn keys(&self) -> Vec<String> {
        let caption = |column: &Node| {
            let words: Vec<_> = column.title.split_whitespace().collect();
            if words.is_empty() {
                column.name.clone()
            } else {
                words.join(" ")
            }
        };
        let captions: Vec<String> = self.columns.iter().map(caption).collect();
        let key = |(at, caption): (usize, &String)| match captions[..at]
            .iter()
            .filter(|earlier| *earlier == caption)
            .count()
        {
            0 => caption.clone(),
            earlier => format!("{caption} ({})", earlier + 1),
        };
        captions.iter().enumerate().map(key).collect()
    }

    /// By its name, with or without the table's before it; by its data path; or by its caption.
    /// Never by a part of one.
    pub fn column(&self, text: &str, by_title: bool) -> Result<usize> {
        let name = &self.target.node.name;
        let keys = self.keys();
        let known = self.target.known.as_ref();
        let is_bound = |column: &Node| {
            known.and_then(|(form, _)| {
                Some(is_bound_to(
                    &form.elements[form.position(&column.name)?],
                    text,
                ))
            }) == Some(true)
        };
        let tiers: [Fits<'_>; 5] = [
            &|_, column| !by_title && same(&column.name, text),
            &|_, column| !by_title && same(&column.name, &format!("{name}{text}")),
            &|_, column| !by_title && is_bound(column),
            &|_, column| is_titled(&column.title, text),
            &|at, _| keys[at] == text,
        ];
        for fits in tiers {
            match (0..self.columns.len())
                .filter(|&at| fits(at, &self.columns[at]))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [only] => return Ok(only),
                ref several => {
                    let names = several
                        .iter()
                        .map(|&at| self.columns[at].name.clone())
                        .collect();
                    return Err(Failure::new(
                        Code::Ambiguous,
                        format!("several columns of {name} are called \"{text}\"; give one's name"),
                    )
                    .suggesting(names));
                }
            }
        }
        let near = nearest(
            text,
            self.columns
                .iter()
                .flat_map(|column| [(&column.name, &column.name), (&column.title, &column.name)]),
        );
        let mut names: Vec<String> = Vec::new();
        for name in near
            .into_iter()
            .chain(self.columns.iter().map(|column| &column.name))
        {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        Err(Failure::new(
            Code::InvalidArgument,
            format!("the table {name} shows no column \"{text}\""),
        )
        .suggesting(names))
    }

    /// The columns by which a row can be asked for. Its unit, its kind or a mark in it is not its
    /// name.
    pub fn naming_columns(&self) -> Vec<usize> {
        let is_naming = |at: &usize| {
            let known = self.target.known.as_ref().and_then(|(form, _)| {
                Some(&form.elements[form.position(&self.columns[*at].name)?])
            });
            known.is_none_or(|element| {
                let is_own = |name| {
                    is_bound_to(element, name)
                        && element
                            .path
                            .as_ref()
                            .is_some_and(|path| path.matches('.').count() == 1)
                };
                matches!(element.only_type(), None | Some(ValueType::Text { .. }))
                    || ["Ссылка", "Код", "Номер"].into_iter().any(is_own)
            })
        };
        (0..self.columns.len()).filter(is_naming).collect()
    }

    /// A column as a target of its own. The table is known to be within reach.
    pub fn column_target(&self, at: usize) -> Target {
        let table = &self.target;
        let column = &self.columns[at];
        let parents = std::iter::once(Node {
            parents: Vec::new(),
            ..table.node.clone()
        })
        .chain(table.node.parents.clone())
        .collect();
        let known = table
            .known
            .as_ref()
            .and_then(|(form, _)| Some((form.clone(), form.position(&column.name)?)));
        Target {
            node: Node {
                parents,
                ..column.clone()
            },
            window: table.window.clone(),
            item: None,
            known,
        }
    }

    pub fn is_list(&self) -> bool {
        self.target
            .known
            .as_ref()
            .is_some_and(|(form, at)| form.is_list(*at))
    }

    /// The same table with only these columns.
    pub fn narrowed(&self, columns: impl IntoIterator<Item = usize>) -> Table {
        Table {
            target: self.target.clone(),
            columns: columns
                .into_iter()
                .map(|at| self.columns[at].clone())
                .collect(),
        }
    }

    /// A row as the platform names one: by the captions that only one column has.
    fn by_caption(&self, cells: &[String]) -> Vec<(String, Value)> {
        let is_unique = |title: &str| {
            !title.is_empty()
                && self
                    .columns
                    .iter()
                    .filter(|other| other.title == title)
                    .count()
                    == 1
        };
        let named = self
            .columns
            .iter()
            .zip(cells)
            .filter(|(column, _)| is_unique(&column.title));
        named
            .map(|(column, text)| (column.title.clone(), text.as_str().into()))
            .collect()
    }

    fn is_row(&self, cells: &[String], selected: &Value) -> bool {
        self.by_caption(cells).iter().all(|(caption, text)| {
            selected
                .pairs()
                .iter()
                .all(|(other, shown)| other != caption || shown == text)
        })
    }

    /// The steps whose results `current` takes.
    pub fn ask_current(&self, batch: &mut Batch) -> (StepId, Vec<StepId>) {
        let table = &self.target.node;
        let cells = self
            .columns
            .iter()
            .map(|column| {
                batch.call_with(table, Method::GetCellText, [column.name.as_str().into()])
            })
            .collect();
        (batch.call(table, Method::GetSelectedRows), cells)
    }

    /// `None` in an empty table.
    pub fn current(
        replies: &Replies,
        (selected, cells): &(StepId, Vec<StepId>),
    ) -> Option<Vec<String>> {
        let has_row = match replies.value(*selected) {
            Some(rows) => !rows.items().is_empty(),
            None => cells.iter().any(|&cell| replies.value(cell).is_some()),
        };
        has_row.then(|| {
            cells
                .iter()
                .map(|&cell| replies.text(cell).unwrap_or_default())
                .collect()
        })
    }

    /// Equal neighbours are real rows as often as the selection has them. Without it, only those at
    /// the very end are doubted.
    fn rows(&self, readings: &Readings) -> Vec<Row> {
        let text = |cells: &Vec<Option<String>>| {
            cells
                .iter()
                .map(|cell| cell.clone().unwrap_or_default())
                .collect::<Vec<_>>()
        };
        let runs: Vec<_> = readings
            .rows
            .chunk_by(|left, right| left == right)
            .map(|run| (text(&run[0]), run.len()))
            .collect();
        let mut selected = &readings.selected[..];
        let mut rows = Vec::new();
        let mut moves = 0;
        let has_selection = selected.len() >= runs.len();
        for (at, (cells, read)) in runs.iter().enumerate() {
            let in_selection = selected
                .iter()
                .take(*read)
                .take_while(|row| self.is_row(cells, row))
                .count();
            let count = (has_selection && in_selection > 0).then_some(in_selection);
            let count = count.unwrap_or(
                if at + 1 == runs.len() && *read > PATIENCE && !readings.is_cut {
                    1
                } else {
                    *read
                },
            );
            selected = &selected[count.min(selected.len())..];
            rows.extend((0..count).map(|repeat| Row {
                cells: cells.clone(),
                moves: moves + repeat,
            }));
            moves += read;
        }
        rows
    }
}

impl Session {
    /// With neither a name nor a title, the first that can be used. A miss is `not_found`.
    pub(crate) fn locate_table(&mut self, name: &str, title: &str) -> Result<(Screen, Table)> {
        let mut found = self.seek_table(name, title);
        // It is the tools' default, whatever the configuration's language.
        if name == "Список"
            && found
                .as_ref()
                .is_err_and(|miss| miss.code == Code::NotFound)
        {
            found = self.seek_table("List", title).or(found);
        }
        found.inspect(|(_, table)| {
            self.note_target(if name.is_empty() { title } else { name }, &table.target)
        })
    }

    fn seek_table(&mut self, name: &str, title: &str) -> Result<(Screen, Table)> {
        let text = if name.is_empty() { title } else { name };
        let asked = non_empty(name);
        let (replies, screen, (traced, walked)) =
            self.observe_with(Batch::default(), |batch, window| {
                let found = batch.find_all(window, ObjectType::Table, asked);
                (batch.trace(found), batch.walk(found, columns_walk()))
            })?;
        let mut found = self.targets(&screen, &replies, traced, asked)?;
        found.retain(|one| title.is_empty() || is_titled(&one.node.title, title));
        let first = |found: Vec<Target>| {
            found
                .iter()
                .min_by_key(|one| (one.obstacle().is_some(), one.is_on_other_page()))
                .cloned()
        };
        if let Some(target) = if text.is_empty() {
            first(found)
        } else {
            choose(found, text)?
        } {
            let walked = replies
                .nodes(walked)
                .iter()
                .find(|node| node.name == target.node.name && node.visible == target.node.visible);
            return Ok((screen, Table::new(target, walked)));
        }
        let target = if text.is_empty() {
            let root = self.survey(&screen)?;
            let none = || {
                Failure::new(
                    Code::NotFound,
                    format!("the window \"{}\" has no table", screen.window.title),
                )
            };
            first(self.trace_matches(&screen, &root, |node| node.of == ObjectType::Table)?)
                .ok_or_else(none)?
        } else {
            self.locate_by_survey(
                &screen,
                Wanted {
                    of: ObjectType::Table,
                    text,
                    by_title: name.is_empty(),
                },
            )?
        };
        Ok((screen, self.with_columns(target)?))
    }

    pub(crate) fn with_columns(&mut self, target: Target) -> Result<Table> {
        let mut batch = Batch::default();
        let walked = batch.walk(&target.node, columns_walk());
        let replies = self.send(batch)?;
        check(&replies, walked, "list the table's columns")?;
        Ok(Table::new(target, replies.nodes(walked).first()))
    }

    /// From the top. The cursor is put back.
    pub(crate) fn read_rows(&mut self, table: &Table, limit: usize) -> Result<Rows> {
        table.target.check_reachable()?;
        let mut batch = Batch::default();
        let node = &table.target.node;
        let was_at = batch.call(node, Method::GetSelectedRows);
        let top = batch.call(node, Method::GotoFirstRow);
        let first = batch.call(node, Method::GetSelectedRows);
        let columns = table
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect();
        let read = batch.push(Operation::Rows {
            on: node.object(),
            columns,
            limit: limit.saturating_add(1 + PATIENCE),
            patience: PATIENCE,
        });
        let again = batch.call(node, Method::GotoFirstRow);
        let back = batch.after(again, node, Method::GotoRow, [was_at.item(0)]);
        let replies = self.send(batch)?;
        check(&replies, read, "read the rows")?;
        if replies.error(top).is_some_and(platform::is_out_of_reach) {
            check(&replies, top, "move to the first row")?;
        }
        let readings = replies.readings(read).cloned().unwrap_or_default();
        let is_unread =
            !table.columns.is_empty() && readings.rows.iter().flatten().all(Option::is_none);
        match replies.value(first).map(|rows| rows.items().is_empty()) {
            Some(false) if is_unread => {
                return Err(Failure::new(
                    Code::Client,
                    format!("the client gives no cell of {}", node.name),
                ));
            }
            is_empty if is_empty.unwrap_or(is_unread) => {
                return Ok(Rows {
                    rows: Vec::new(),
                    is_cut: false,
                });
            }
            _ => {}
        }
        let mut rows = table.rows(&readings);
        let former = replies
            .items(was_at)
            .first()
            .and_then(|was| rows.iter().find(|row| table.is_row(&row.cells, was)));
        if let Some(row) = former.filter(|row| row.moves > 0 && replies.flag(back) != Some(true)) {
            self.step_to(table, row)?;
        }
        let is_cut = rows.len().max(readings.selected.len()) > limit;
        rows.truncate(limit);
        Ok(Rows { rows, is_cut })
    }

    pub(crate) fn current_row(&mut self, table: &Table) -> Result<Option<Vec<String>>> {
        table.target.check_reachable()?;
        self.read_current(table, Batch::default())
    }

    fn read_current(&mut self, table: &Table, mut batch: Batch) -> Result<Option<Vec<String>>> {
        let steps = table.ask_current(&mut batch);
        Ok(Table::current(&self.send(batch)?, &steps))
    }

    /// Fails unless the cursor is then on a row that reads as `row` does.
    pub(crate) fn go_to(&mut self, table: &Table, row: &Row) -> Result<()> {
        let mut batch = Batch::default();
        let node = &table.target.node;
        batch.call(node, Method::GotoFirstRow);
        batch.call_with(
            node,
            Method::GotoRow,
            [Value::Pairs {
                pairs: table.by_caption(&row.cells),
            }],
        );
        if self.read_current(table, batch)?.as_ref() == Some(&row.cells)
            || self.step_to(table, row)?
        {
            return Ok(());
        }
        Err(Failure::new(
            Code::Client,
            format!(
                "the rows of {} changed while they were read; try again",
                node.name
            ),
        ))
    }

    /// By position, for a table that refuses to search. A list may lose a few moves on the way.
    pub(crate) fn step_to(&mut self, table: &Table, row: &Row) -> Result<bool> {
        let mut batch = Batch::default();
        let node = &table.target.node;
        batch.call(node, Method::GotoFirstRow);
        let mut moves = row.moves;
        for _ in 0..=PATIENCE {
            for _ in 0..std::mem::replace(&mut moves, 1) {
                batch.call(node, Method::GotoNextRow);
            }
            if self
                .read_current(table, std::mem::take(&mut batch))?
                .as_ref()
                == Some(&row.cells)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
