//! Which form a name opens: a stored one, the default one behind an alias, or one that the platform
//! generates.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{Kind, Node, Property, Text};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use super::content::{Content, stored_content};
use super::generated;
use crate::form_role::FormRole;
use crate::lookup::{Thing, by_reference, reach};
use crate::{Code, Failure, Result};

/// A form that can be described.
pub struct Opened<'s> {
    /// The stored form or, for a generated one, its owner.
    pub found: Thing<'s>,
    generated: Option<(FormRole, Node)>,
}

impl<'s> Opened<'s> {
    pub fn stored(found: Thing<'s>) -> Opened<'s> {
        Opened {
            found,
            generated: None,
        }
    }

    /// The form that the platform opens in this role, as far as metadata decides it. `None` if that
    /// is not known.
    pub fn default(
        snapshot: &'s Snapshot,
        owner: &Thing<'s>,
        role: FormRole,
    ) -> Result<Option<Opened<'s>>> {
        let common = match (owner.node.kind, role) {
            (Kind::Report | Kind::ExternalReport, FormRole::Main) => {
                Some(Property::DefaultReportForm)
            }
            (_, FormRole::Settings) => Some(Property::DefaultReportSettingsForm),
            (_, FormRole::Variant) => Some(Property::DefaultReportVariantForm),
            _ => None,
        };
        let root = snapshot.root()?.map(|(_, root)| root);
        let shared = common
            .zip(root)
            .map_or("", |(property, root)| root.word(property));
        if let Some(reference) = [owner.node.word(role.property()), shared]
            .into_iter()
            .find(|reference| !reference.is_empty())
        {
            return Ok(by_reference(snapshot, reference)?.map(Opened::stored));
        }
        Ok(Opened::generated(snapshot, owner, role))
    }

    fn generated(snapshot: &Snapshot, owner: &Thing<'s>, role: FormRole) -> Option<Opened<'s>> {
        let alias = role.alias(snapshot.script());
        let node = Node {
            full_name: format!("{}.{alias}", owner.node.full_name),
            origin: owner.node.origin,
            synonym: Text::plain(as_title(alias)),
            ..Node::new(Kind::Form, alias)
        };
        let is_known = owner.node.is_whole()
            && role.exists_for(owner.node)
            && !matches!(role, FormRole::Settings | FormRole::Variant);
        is_known.then(|| Opened {
            found: owner.clone(),
            generated: Some((role, node)),
        })
    }

    pub fn node(&self) -> &Node {
        self.generated
            .as_ref()
            .map_or(self.found.node, |(_, node)| node)
    }

    pub fn is_generated(&self) -> bool {
        self.generated.is_some()
    }

    pub(crate) fn content(&self, snapshot: &Snapshot) -> Result<Content> {
        let Some((role, _)) = &self.generated else {
            return stored_content(snapshot, &self.found);
        };
        let note = "the object has no such form, so the platform generates one; its elements are \
                    named here by the form wizard's convention";
        Ok(Content {
            form: Some(generated::form(snapshot.script(), self.found.node, *role)),
            notes: vec![note.to_owned()],
        })
    }
}

pub fn open<'s>(snapshot: &'s Snapshot, name: &str) -> Result<Opened<'s>> {
    let stored = reach(snapshot, name, |node| node.kind.is_form());
    if let Some(opened) = by_alias(
        snapshot,
        name,
        stored
            .as_ref()
            .is_ok_and(|reached| reached.found.node.kind.is_form()),
    )? {
        return Ok(opened);
    }
    let reached = stored?;
    let node = reached.found.node;
    if let [element, ..] = reached.inside_form[..] {
        let message = format!(
            "{0} is the form; `onecarta form {0} --element {element}` gives that element",
            node.full_name
        );
        return Err(Failure::new(Code::NotFound, message).suggesting(vec![node.full_name.clone()]));
    }
    if node.kind.is_form() {
        return Ok(Opened::stored(reached.found));
    }
    let object = reached.found.object;
    let mut forms: Vec<_> = object
        .descendants()
        .filter(|member| member.kind.is_form())
        .map(|form| form.full_name.clone())
        .collect();
    if forms.is_empty() {
        forms = FormRole::all_of(object)
            .map(|role| format!("{}.{}", object.full_name, role.alias(snapshot.script())))
            .collect();
    }
    let advice = if forms.is_empty() {
        "it has none"
    } else {
        "name one of its forms"
    };
    Err(Failure::new(
        Code::NotFound,
        format!("{} is not a form; {advice}", node.full_name),
    )
    .suggesting(forms))
}

/// As a managed client opens it: there, an ordinary default form gives way to a generated one.
pub fn open_managed<'s>(snapshot: &'s Snapshot, name: &str) -> Result<Opened<'s>> {
    let opened = open(snapshot, name)?;
    let form = opened.node();
    if form.word(Property::FormType) != "Ordinary" {
        return Ok(opened);
    }
    let owner = Thing::object(opened.found.id, opened.found.object);
    let asked = FormRole::named(owner.node, name.rsplit('.').next().unwrap_or_default());
    let is_its_role = |role: &FormRole| {
        let default = owner.node.word(role.property()).rsplit('.').next();
        default.is_some_and(|default| same(default, &form.name))
    };
    let mut roles = asked.into_iter().chain(FormRole::all_of(owner.node));
    let generated = roles
        .find(is_its_role)
        .and_then(|role| Opened::generated(snapshot, &owner, role));
    Ok(generated.unwrap_or(opened))
}

/// As on the platform, `X.ФормаСписка` is the default list form even if another form has that name.
/// A stored form of that name wins over a generated one, and always wins in the long spelling
/// `X.Форма.ФормаСписка`.
fn by_alias<'s>(snapshot: &'s Snapshot, name: &str, is_stored: bool) -> Result<Option<Opened<'s>>> {
    let Some((owner, alias)) = name.trim().rsplit_once('.') else {
        return Ok(None);
    };
    let long_owner = owner
        .rsplit_once('.')
        .filter(|(owner, word)| owner.contains('.') && Kind::from_word(word) == Some(Kind::Form));
    if long_owner.is_some() && is_stored {
        return Ok(None);
    }
    let Ok(reached) = reach(
        snapshot,
        long_owner.map_or(owner, |(owner, _)| owner),
        |_| false,
    ) else {
        return Ok(None);
    };
    let Some(role) = FormRole::named(reached.found.node, alias.trim()) else {
        return Ok(None);
    };
    let is_own_default = !reached.found.node.word(role.property()).is_empty();
    let default = Opened::default(snapshot, &reached.found, role)?;
    Ok(if is_own_default || !is_stored {
        default
    } else {
        None
    })
}
