//! The mentions that only register a thing, and so go with it.

use crate::xml::{Element, Patch};

/// The lists in a descriptor that just lose an entry, by the Configurator's tags.
const LISTS: [&str; 4] = ["Content", "InputByString", "DataLockFields", "DefaultRoles"];

#[derive(Clone, Copy)]
pub enum Registration<'d> {
    /// An entry of a list that stays when it is empty.
    Entry(Element<'d>),
    /// An entry of a list that 1C writes only while it has any, as it does the list above that.
    SparseEntry(Element<'d>),
    /// The Configurator's property, which stays as an empty tag.
    Property(Element<'d>),
}

impl<'d> Registration<'d> {
    /// `None` if the mention in this element is a use.
    pub fn around(element: Element<'d>) -> Option<Registration<'d>> {
        // From the root down to the element.
        let mut line: Vec<Element<'d>> = std::iter::once(element)
            .chain(element.ancestors())
            .collect();
        line.reverse();
        let root = line[0];
        let is_edt = root.full_name().contains(':');
        let parent = element.parent()?;

        let is_role_value = element.is("Value") && element.attribute("name").is_some();
        if is_role_value || element.is("role") && parent.is("for") {
            return Some(Registration::Entry(if is_role_value {
                element
            } else {
                parent
            }));
        }
        match (root.name(), &line[..]) {
            ("Rights", [_, block, name]) if name.is("name") => Some(Registration::Entry(*block)),
            ("Rights", _) => None,
            ("ExchangePlanContent", [_, entry, ..]) => Some(Registration::Entry(*entry)),
            ("CommandInterface", _) if element.is("commands") => {
                Some(Registration::SparseEntry(element))
            }
            ("CommandInterface", [_, _, entry, ..]) => Some(Registration::SparseEntry(*entry)),
            ("Form", [_, interface, _, entry, command])
                if interface.name().eq_ignore_ascii_case("CommandInterface") =>
            {
                let registration = if is_edt {
                    Registration::Entry(*entry)
                } else {
                    Registration::SparseEntry(*entry)
                };
                command
                    .name()
                    .eq_ignore_ascii_case("Command")
                    .then_some(registration)
            }
            ("MetaDataObject", [_, _, _, property, inside @ ..]) => match inside.first() {
                None if is_default(*property) => Some(Registration::Property(*property)),
                Some(entry) if is_list(*property) && is_key(element) => {
                    Some(Registration::Entry(*entry))
                }
                _ => None,
            },
            (_, [_, property, ..]) if root.full_name().starts_with("mdclass:") => {
                (is_default(*property) || is_list(*property) && is_key(element))
                    .then_some(Registration::Entry(*property))
            }
            _ => None,
        }
    }

    pub fn take_out(self, patch: &mut Patch<'d>) {
        match self {
            Registration::Entry(entry) => patch.remove(entry),
            Registration::Property(property) => patch.clear(property),
            Registration::SparseEntry(entry) => {
                let mut gone = Some(entry);
                while let Some(element) = gone {
                    patch.remove(element);
                    // EDT's group of commands is nothing without them.
                    let is_emptied = |list: &Element<'d>| {
                        list.children()
                            .all(|child| patch.is_removed(child) || child.is("group"))
                    };
                    gone = element
                        .parent()
                        .filter(|list| list.parent().is_some() && is_emptied(list));
                }
            }
        }
    }
}

fn is_default(property: Element<'_>) -> bool {
    let name = property.name().to_lowercase();
    (name.starts_with("default") || name.starts_with("auxiliary")) && name.ends_with("form")
        || name == "maindatacompositionschema"
}

fn is_list(property: Element<'_>) -> bool {
    LISTS
        .iter()
        .any(|tag| tag.eq_ignore_ascii_case(property.name()))
}

/// A common attribute's entry also names what turns its separation on.
fn is_key(element: Element<'_>) -> bool {
    !element.name().eq_ignore_ascii_case("ConditionalSeparation")
}
