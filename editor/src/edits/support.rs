//! Vendor support. Each change replaces one rule in place, since 1C refuses a list that it has not built.

use std::ops::Range;

use onecarta_indexer::model::{Kind, Support, SupportRule};
use onecarta_indexer::read::{Format, Place};
use onecarta_query::Result;
use uuid::Uuid;

use crate::editing::Editing;
use crate::error::{invalid, refused};
use crate::files::{SourceFile, text_of};
use crate::settings::{Setting, flag, take_word};
use crate::splices::Splices;
use crate::subject::Declared;

/// Each with its word, which is `show`'s, its digit in the list, and EDT's word.
const RULES: [(SupportRule, &str, &str, &str); 3] = [
    (SupportRule::Locked, "locked", "0", "ChangesNotAllowed"),
    (SupportRule::Editable, "editable", "1", "ChangesAllowed"),
    (SupportRule::Removed, "removed", "2", "NotSupported"),
];

struct Request {
    /// Changes are being enabled, which locks all that is not in `things`.
    unseals: bool,
    things: Vec<Uuid>,
    rule: SupportRule,
}

impl Request {
    fn rule_of(&self, uuid: Uuid) -> Option<usize> {
        let rule = if self.things.contains(&uuid) {
            Some(self.rule)
        } else {
            self.unseals.then_some(SupportRule::Locked)
        };
        RULES.iter().position(|(known, ..)| Some(*known) == rule)
    }
}

/// Whether the file holds the rules themselves, which no rule locks.
pub fn is_support_file(format: Format, path: &str) -> bool {
    let root = Place::root(format);
    [root.support_list(), root.distribution()]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(path))
}

/// Takes `Support=` and `SupportChanges=` out of the settings. A rule is for the thing and all in it.
pub fn set(
    editing: &mut Editing<'_>,
    thing: &Declared<'_>,
    settings: &mut Vec<Setting>,
) -> Result<()> {
    let (word, changes) = (
        take_word(settings, "Support"),
        take_word(settings, "SupportChanges"),
    );
    if word.is_none() && changes.is_none() {
        return Ok(());
    }
    if !settings.is_empty() {
        return Err(invalid(
            "change the support rule in an edit of its own, and the other properties after it",
        ));
    }
    editing.ensure_own(thing, "put on support or taken off it")?;
    let snapshot = editing.snapshot;
    let name = &thing.node.full_name;
    let is_supported = thing
        .node
        .uuid
        .map(|uuid| snapshot.support(uuid))
        .transpose()?
        .flatten()
        .is_some();
    let Some((id, root)) = snapshot
        .root()?
        .filter(|_| is_supported && thing.layer() == 0)
    else {
        return Err(refused(format!(
            "{name} is on no vendor's support, so it has no rule"
        )));
    };
    let is_sealed = snapshot
        .bodies::<Support>(id, root)?
        .iter()
        .any(|(_, support)| support.is_sealed);
    if changes.is_some()
        && (thing.node.kind != Kind::Configuration
            || changes.as_deref().and_then(flag) != Some(true))
    {
        return Err(invalid(
            "changes are enabled with `onecarta edit set Configuration SupportChanges=true`, and cannot be turned off here",
        ));
    }
    if is_sealed && changes.is_none() {
        return Err(refused(
            "changes to this configuration are not enabled; `onecarta edit set Configuration SupportChanges=true` enables them, \
             after which the vendor's updates must be merged by hand",
        ));
    }
    let mut request = Request {
        unseals: is_sealed,
        things: Vec::new(),
        rule: SupportRule::Locked,
    };
    if let Some(word) = word {
        let found = RULES
            .iter()
            .find(|(_, known, ..)| known.eq_ignore_ascii_case(&word));
        request.rule = found
            .ok_or_else(|| {
                invalid(format!(
                    "Support cannot be {word}; it is one of locked, editable, removed"
                ))
            })?
            .0;
        let own = thing
            .node
            .descendants()
            .filter(|node| node.kind != Kind::CommonAttribute || node.kind == thing.node.kind);
        request.things = own.filter_map(|node| node.uuid).collect();
    }
    let place = Place::root(editing.draft.format(0));
    match editing.draft.find(0, &place.support_list()) {
        Some(list) => change_list(editing, &list, &request),
        None => change_distribution(
            editing,
            &editing.draft.require(0, &place.distribution())?,
            &request,
        ),
    }
}

/// Where each value of the flat list is. A comma in quotes parts nothing.
fn values(text: &str) -> Vec<Range<usize>> {
    let mut all = Vec::new();
    let mut is_quoted = false;
    let mut start = 0;
    for (at, byte) in text.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if !is_quoted && b"{,}".contains(&byte) {
            let value = &text[start..at];
            let first = start + value.len() - value.trim_start().len();
            all.extend((byte != b'{').then(|| first..first + value.trim().len()));
            start = at + 1;
        }
    }
    all
}

/// A vendor starts as `id, sealed, id, "version"`, and a record as `rule, flag, uuid`.
fn change_list(editing: &mut Editing<'_>, file: &SourceFile, request: &Request) -> Result<()> {
    let bytes = editing.draft.bytes(file)?;
    let text = text_of(file, &bytes)?;
    let all = values(text);
    let word = |at: usize| all.get(at).map_or("", |range| &text[range.clone()]);
    let mut splices = Splices::default();
    for at in 2..all.len() {
        let Ok(uuid) = Uuid::try_parse(word(at)) else {
            continue;
        };
        let starts_vendor = word(at + 3).starts_with('"') && Uuid::try_parse(word(at + 2)).is_ok();
        if starts_vendor && request.unseals {
            splices.replace(all[1].clone(), "0");
            splices.replace(all[at + 1].clone(), "0");
        } else if !starts_vendor
            && word(at - 2).len() == 1
            && word(at - 1).len() == 1
            && let Some(rule) = request.rule_of(uuid)
        {
            splices.replace(all[at - 2].clone(), RULES[rule].2);
        }
    }
    editing.draft.write(file, &splices.apply(text))
}

fn change_distribution(
    editing: &mut Editing<'_>,
    file: &SourceFile,
    request: &Request,
) -> Result<()> {
    if request.unseals {
        return Err(refused(
            "onecarta does not know how EDT writes enabled changes into Configuration.distr; enable them in EDT",
        ));
    }
    editing.draft.edit(file, |patch| {
        for item in patch.root().descendants().filter(|one| one.is("items")) {
            let uuid = item
                .attribute("userId")
                .and_then(|id| Uuid::try_parse(id.raw).ok());
            match uuid
                .and_then(|uuid| request.rule_of(uuid))
                .map(|rule| RULES[rule])
            {
                Some((SupportRule::Locked, ..)) => patch.remove_attribute(item, "userMode"),
                Some((.., word)) => patch.set_attribute(item, "userMode", word),
                None => {}
            }
        }
        Ok(())
    })
}
