//! A section's command interface, in either format.

use super::dialect::{Dialect, NewFile};
use super::looks::{designer_access, edt_access};
use super::stub::edt_tag_of;
use super::value::Item;
use crate::xml::Tag;

/// The Configurator's tags of the blocks, in the order of both formats.
const BLOCKS: [&str; 6] = [
    "CommandsVisibility",
    "CommandsPlacement",
    "CommandsOrder",
    "SubsystemsVisibility",
    "SubsystemsOrder",
    "GroupsOrder",
];

pub fn empty_file(dialect: &Dialect, path: String) -> NewFile {
    if dialect.is_edt() {
        return dialect.edt_file(
            path,
            &Tag::new("cmi:CommandInterface").attribute("xmlns:cmi", "http://g5.1c.ru/v8/dt/cmi"),
        );
    }
    dialect.platform_file(
        path,
        &dialect.versioned(dialect.root("CommandInterface", "8.3/xcf/extrnprops", "xr xs xsi")),
    )
}

/// The root of the file, which is changed in place. A block is written only while it has entries.
pub struct Interface<'a> {
    pub dialect: &'a Dialect,
    pub root: &'a mut Tag,
}

impl Interface<'_> {
    fn block_tag(&self, block: &str) -> String {
        self.dialect.pick(block.to_owned(), edt_tag_of(block))
    }

    fn entries(&self, block: &str) -> Vec<Tag> {
        self.root
            .child(&self.block_tag(block))
            .map_or(Vec::new(), |block| block.children().to_vec())
    }

    fn set_entries(&mut self, block: &str, entries: Vec<Tag>) {
        let order = BLOCKS.map(|block| self.block_tag(block));
        let name = self.block_tag(block);
        let tags = Vec::from_iter(Tag::holding(&name, entries).unless_empty());
        self.root
            .replace_in_order(&name, tags, &order.each_ref().map(String::as_str));
    }

    /// `noun` is `Command` or `Subsystem`. With no `access`, the thing's default holds again.
    pub fn set_visibility(&mut self, noun: &str, name: &str, access: Option<&[Item]>) {
        let block = format!("{noun}sVisibility");
        let key = edt_tag_of(noun);
        let new = access.map(|access| match self.dialect.is_edt() {
            true => Tag::holding(
                "visibilityFragments",
                [Tag::leaf(&key, name), edt_access("visible", access)],
            ),
            false => {
                Tag::holding(noun, [designer_access("Visibility", access)]).attribute("name", name)
            }
        });
        let mut entries = self.entries(&block);
        let old = entries
            .iter()
            .position(|one| one.attribute_of("name").unwrap_or(one.text_of(&key)) == name);
        let end = entries.len();
        entries.splice(old.map_or(end..end, |at| at..at + 1), new);
        self.set_entries(&block, entries);
    }

    /// Each command with its group.
    pub fn grouped(&self, block: &str) -> Vec<(String, String)> {
        let mut all = Vec::new();
        for entry in self.entries(block) {
            let group = [entry.text_of("CommandGroup"), entry.text_of("group")].concat();
            let listed = entry
                .children()
                .iter()
                .filter(|one| one.name == "commands")
                .map(Tag::own_text);
            all.extend(
                entry
                    .attribute_of("name")
                    .into_iter()
                    .chain(listed)
                    .map(|command| (command.to_owned(), group.clone())),
            );
        }
        all
    }

    pub fn set_grouped(&mut self, block: &str, commands: &[(String, String)]) {
        let is_order = block == "CommandsOrder";
        let mut groups: Vec<&str> = Vec::new();
        for (_, group) in commands {
            groups.extend((!groups.contains(&&**group)).then_some(&**group));
        }
        if self.dialect.is_edt() {
            let fragment = |group: &&str| {
                let own = commands
                    .iter()
                    .filter(|(_, own)| own == group)
                    .map(|(command, _)| Tag::leaf("commands", command));
                Tag::holding(
                    if is_order {
                        "orderFragments"
                    } else {
                        "placementFragments"
                    },
                    [Tag::leaf("group", group)],
                )
                .with(own)
            };
            return self.set_entries(block, groups.iter().map(fragment).collect());
        }
        let old = self.entries(block);
        let entry = |(command, group): &(String, String)| {
            let known = old.iter().find(|one| {
                one.attribute_of("name") == Some(command) && one.text_of("CommandGroup") == group
            });
            let tags = [Tag::leaf("CommandGroup", group)]
                .into_iter()
                .chain((!is_order).then(|| Tag::leaf("Placement", "Manual")));
            known
                .cloned()
                .unwrap_or(Tag::holding("Command", tags).attribute("name", command))
        };
        self.set_entries(block, commands.iter().map(entry).collect());
        if is_order {
            let mut listed = self.entries("GroupsOrder");
            listed.retain(|one| groups.contains(&one.own_text()));
            groups.retain(|group| listed.iter().all(|one| one.own_text() != *group));
            listed.extend(groups.iter().map(|group| Tag::leaf("Group", group)));
            self.set_entries("GroupsOrder", listed);
        }
    }

    pub fn subsystems(&self) -> Vec<String> {
        self.entries("SubsystemsOrder")
            .iter()
            .map(|one| one.own_text().to_owned())
            .collect()
    }

    pub fn set_subsystems(&mut self, order: &[String]) {
        let tag = self.dialect.pick("Subsystem", "subsystems");
        self.set_entries(
            "SubsystemsOrder",
            order.iter().map(|name| Tag::leaf(tag, name)).collect(),
        );
    }
}
