//! The buttons that the platform adds to bars and menus at run time.
//!
//! Their names follow the platform's rule. Which of them a user really gets also depends on rights,
//! options and version.

use onecarta_indexer::model::name::{fold, pairs, same};
use onecarta_indexer::model::{
    Element, ElementKind, Facet, Form, FormAttribute, Kind, Node, Property, Script, Setting, Type,
    Value,
};
use onecarta_indexer::resolve::{How, Metadata, MetadataExt};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

use super::standard_name;
use crate::Result;
use crate::lookup::by_reference;

/// Shown on the bar itself; the others go into its "More" menu.
#[rustfmt::skip]
const PROMINENT: &[&str] = &[
    "PostAndClose", "WriteAndClose", "StartAndClose", "Write", "Post", "Generate", "Choose", "Create", "CreateFolder", "Add", "MoveUp", "MoveDown",
    "AddFilterItem",
];

/// Whose commands fill a bar.
struct Filling {
    prefix: String,
    /// `Form`, or `Form.Item.T`.
    owner: String,
    standard: Vec<&'static str>,
    /// The stored name and the button's name, less the prefix, of each global command.
    global: Vec<(String, String)>,
}

pub fn add_generated(snapshot: &Snapshot, form: &mut Form) -> Result<()> {
    let mut root = std::mem::take(&mut form.root);
    let tables: Vec<Element> = root
        .descendants()
        .filter(|(element, _)| element.kind == ElementKind::Table)
        .map(|(table, _)| Element {
            children: Vec::new(),
            ..table.clone()
        })
        .collect();
    let mut filler = Filler {
        snapshot,
        script: snapshot.script(),
        form,
        tables: &tables,
        names: root
            .descendants()
            .map(|(element, _)| fold(&element.name))
            .collect(),
        excluded: root.settings.list(Setting::ExcludedCommands).to_vec(),
    };
    let filled = filler.fill_below(&mut root);
    form.root = root;
    filled
}

struct Filler<'a> {
    snapshot: &'a Snapshot,
    script: Script,
    /// Without its elements, which are being changed.
    form: &'a Form,
    tables: &'a [Element],
    names: FxHashSet<String>,
    excluded: Vec<String>,
}

impl<'a> Filler<'a> {
    fn fill_below(&mut self, parent: &mut Element) -> Result<()> {
        let has_bar = parent.word(Setting::CommandBarLocation) != "None";
        let table = self
            .tables
            .iter()
            .find(|table| parent.kind == ElementKind::Table && table.name == parent.name);
        let is_root = parent.kind == ElementKind::Form;
        for element in &mut parent.children {
            let source = element.word(Setting::CommandSource);
            let filling = match (&element.kind, table) {
                (ElementKind::AutoCommandBar | ElementKind::ContextMenu, _)
                    if !element.flag(Setting::Autofill) =>
                {
                    None
                }
                (ElementKind::AutoCommandBar, _) if is_root && has_bar => Some(self.of_form()?),
                (ElementKind::AutoCommandBar, Some(table)) if has_bar => {
                    Some(self.of_table(table, &table.name))
                }
                (ElementKind::ContextMenu, Some(table)) => Some(
                    self.of_table(
                        table,
                        &[
                            table.name.as_str(),
                            self.script.pick("КонтекстноеМеню", "ContextMenu"),
                        ]
                        .concat(),
                    ),
                ),
                _ if source == "Form" => Some(self.of_form()?),
                _ if source == "FormCommandPanelGlobalCommands" => Some(Filling {
                    standard: Vec::new(),
                    ..self.of_form()?
                }),
                _ => source
                    .strip_prefix("Item.")
                    .and_then(|name| self.tables.iter().find(|table| same(&table.name, name)))
                    .map(|table| self.of_table(table, &table.name)),
            };
            self.fill_below(element)?;
            if let Some(filling) = filling {
                self.fill(element, filling);
            }
        }
        Ok(())
    }

    fn fill(&mut self, bar: &mut Element, filling: Filling) {
        let standard = filling.standard.iter().map(|name| {
            (
                format!("{}.StandardCommand.{name}", filling.owner),
                standard_name(name, self.script).to_owned(),
                PROMINENT.contains(name),
            )
        });
        let global = filling
            .global
            .into_iter()
            .map(|(command, name)| (command, name, false));
        let mut buttons = Vec::new();
        for (command, name, is_prominent) in standard.chain(global) {
            let name = [&*filling.prefix, &name].concat();
            // A command that the form places in this bar itself is not added again.
            if bar
                .descendants()
                .any(|(placed, _)| placed.command.as_ref() == Some(&command))
                || !self.names.insert(fold(&name))
            {
                continue;
            }
            let mut button = Element {
                kind: ElementKind::Button,
                name,
                command: Some(command),
                origin: bar.origin,
                is_generated: true,
                ..Element::default()
            };
            if !is_prominent && bar.kind != ElementKind::ContextMenu {
                button.settings.set(
                    Setting::LocationInCommandBar,
                    Value::Word("InAdditionalSubmenu".to_owned()),
                );
            }
            buttons.push(button);
        }
        let after_companions = bar.children.partition_point(|child| child.is_companion);
        bar.children
            .splice(after_companions..after_companions, buttons);
    }

    fn main_table(&self, list: &FormAttribute) -> Option<&'a Node> {
        let mut names = pairs(list.list.as_ref()?.main_table.as_deref()?);
        let (word, name) = names.next()?;
        self.snapshot.object(Kind::from_word(word)?, name)
    }

    fn of_form(&self) -> Result<Filling> {
        let main = self
            .form
            .attributes
            .iter()
            .find(|attribute| attribute.is_main);
        let shown_in = main.and_then(|main| {
            self.tables.iter().find(|table| {
                table
                    .path
                    .as_deref()
                    .is_some_and(|path| same(path, &main.name))
            })
        });
        let (object, mut standard) = match main.map(|main| (main, main.types.iter().as_slice())) {
            Some((main, _)) if main.list.is_some() => (
                self.main_table(main),
                shown_in
                    .map(|table| self.of_table(table, "").standard)
                    .unwrap_or_default(),
            ),
            Some((_, [Type::Metadata { kind, facet, name }])) => {
                let object = self.snapshot.producer(*kind, name);
                (object, of_object(*kind, *facet, object))
            }
            Some((main, _)) if main.types.has_platform("ConstantsSet") => {
                (None, vec!["WriteAndClose", "Write", "Reread"])
            }
            _ => (None, Vec::new()),
        };
        standard.push("CustomizeForm");
        standard.retain(|name| self.excluded.iter().all(|excluded| excluded != name));
        let global = object
            .filter(|object| object.kind.has_ref())
            .map_or(Ok(Vec::new()), |object| self.global_commands(object))?;
        Ok(Filling {
            prefix: self.script.pick("Форма", "Form").to_owned(),
            owner: "Form".to_owned(),
            standard,
            global,
        })
    }

    fn of_table(&self, table: &Element, prefix: &str) -> Filling {
        let path = table.path.as_deref().unwrap_or_default();
        let is_editable = !table.flag(Setting::ReadOnly);
        let can = |setting| is_editable && table.flag(setting);
        let mut standard = Vec::new();
        let mut add = |holds: bool, names: &[&'static str]| {
            if holds {
                standard.extend(names);
            }
        };
        add(table.flag(Setting::ChoiceMode), &["Choose"]);
        if let Some(list) = self
            .form
            .attribute(path)
            .filter(|attribute| attribute.list.is_some())
        {
            let main = self.main_table(list);
            let has = |standard| {
                main.is_some_and(|main| main.child(Kind::StandardAttribute, standard).is_some())
            };
            let is_own_record =
                main.is_some_and(|main| main.kind == Kind::InformationRegister) && !has("Recorder");
            let is_changeable = has("DeletionMark") || is_own_record;
            add(is_changeable && can(Setting::ChangeRowSet), &["Create"]);
            add(
                has("IsFolder") && can(Setting::ChangeRowSet),
                &["CreateFolder"],
            );
            add(is_changeable && can(Setting::ChangeRowSet), &["Copy"]);
            add(is_changeable, &["Change"]);
            add(has("DeletionMark") && is_editable, &["SetDeletionMark"]);
            add(is_changeable && can(Setting::ChangeRowSet), &["Delete"]);
            add(
                has("Posted")
                    && is_editable
                    && main.is_some_and(|main| main.word(Property::Posting) == "Allow"),
                &["Post", "UndoPosting"],
            );
            add(has("Parent") && is_editable, &["MoveItem"]);
            add(
                has("Parent"),
                &["HierarchicalList", "List", "Tree", "LevelUp", "LevelDown"],
            );
            add(has("Date") || has("Period"), &["SetDateInterval"]);
            add(
                true,
                &[
                    "Refresh",
                    "Find",
                    "CancelSearch",
                    "ListSettings",
                    "DynamicListStandardSettings",
                    "OutputList",
                ],
            );
        } else if !path.is_empty() {
            let is_filter = path.ends_with("Filter");
            add(
                is_filter && is_editable,
                &["AddFilterItem", "GroupFilterItems"],
            );
            add(!is_filter && can(Setting::ChangeRowSet), &["Add", "Copy"]);
            add(is_editable, &["Change"]);
            add(can(Setting::ChangeRowSet), &["Delete"]);
            add(can(Setting::ChangeRowOrder), &["MoveUp", "MoveDown"]);
            add(!is_filter, &["OutputList"]);
        }
        standard.retain(|name| {
            table
                .settings
                .list(Setting::ExcludedCommands)
                .iter()
                .all(|excluded| excluded != name)
        });
        Filling {
            prefix: prefix.to_owned(),
            owner: format!("Form.Item.{}", table.name),
            standard,
            global: Vec::new(),
        }
    }

    /// Commands of a form's bar that take this object, and the objects that can be created from it.
    fn global_commands(&self, object: &Node) -> Result<Vec<(String, String)>> {
        let mut commands = Vec::new();
        let Some(&id) = self.snapshot.ids(object.kind_tag(), &object.name)?.first() else {
            return Ok(commands);
        };
        for usage in self.snapshot.usages(id, How::CommandParameter)? {
            let name = [&usage.user, &usage.via].map(String::as_str).join(".");
            let Some(found) = by_reference(self.snapshot, name.trim_end_matches('.'))? else {
                continue;
            };
            let group = found.node.word(Property::Group);
            let category = self
                .snapshot
                .node(group)
                .map_or(group, |group| group.word(Property::Category));
            if category.starts_with("FormCommandBar") {
                let own_name = if usage.via.is_empty() {
                    ""
                } else {
                    &found.node.name
                };
                commands.push((
                    found.reference().to_owned(),
                    [
                        found.object.kind.word(self.script),
                        &found.object.name,
                        own_name,
                    ]
                    .concat(),
                ));
            }
        }
        for usage in self.snapshot.usages(id, How::BasedOn)? {
            if let Some(found) = by_reference(self.snapshot, &usage.user)?
                .filter(|found| found.node.flag(Property::UseStandardCommands))
            {
                let name = [
                    found.node.kind.word(self.script),
                    &found.node.name,
                    standard_name("CreateBasedOn", self.script),
                ]
                .concat();
                commands.push((
                    format!("{}.StandardCommand.CreateBasedOn", found.reference()),
                    name,
                ));
            }
        }
        commands.retain(|(command, _)| !self.form.hidden_commands.contains(command));
        Ok(commands)
    }
}

fn of_object(kind: Kind, facet: Facet, object: Option<&Node>) -> Vec<&'static str> {
    const OF_ANY_OBJECT: &[&str] = &["Reread", "Copy", "SetDeletionMark", "ShowInList"];
    let is_posted = object.is_none_or(|object| object.word(Property::Posting) == "Allow");
    match (kind, facet) {
        (Kind::Report | Kind::ExternalReport, _) => vec!["Generate"],
        (Kind::Document, Facet::Object) if is_posted => [
            &["PostAndClose", "Write", "Post", "UndoPosting"],
            OF_ANY_OBJECT,
        ]
        .concat(),
        (Kind::BusinessProcess, Facet::Object) => {
            [&["StartAndClose", "Write", "Start"], OF_ANY_OBJECT].concat()
        }
        (_, Facet::Object) if kind.has_ref() => {
            [&["WriteAndClose", "Write"], OF_ANY_OBJECT].concat()
        }
        (_, Facet::RecordManager) => vec!["WriteAndClose", "Write", "Reread", "Copy", "Delete"],
        (_, Facet::RecordSet) => vec!["WriteAndClose", "Write", "Reread"],
        _ => Vec::new(),
    }
}
