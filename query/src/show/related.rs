//! What other objects do with the one that is shown.

use onecarta_indexer::code::Use;
use onecarta_indexer::model::Property;
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::Snapshot;

use super::answer::{Subscription, Writer};
use crate::Result;
use crate::bound::{OLD_SNAPSHOT, lacks_base_code};
use crate::view::{Source, Viewer};

pub fn subscriptions(snapshot: &Snapshot, id: u32) -> Result<Vec<Subscription>> {
    let mut usages = snapshot.usages(id, How::Subscription)?;
    usages.dedup_by_key(|usage| usage.object);
    let mut subscriptions = Vec::new();
    for usage in usages {
        let node = snapshot.load(usage.object)?;
        subscriptions.push(Subscription {
            name: usage.user,
            event: node.word(Property::Event).to_owned(),
            handler: Viewer(snapshot).reference(node.word(Property::Handler)),
        });
    }
    subscriptions.sort_by(|left, right| left.event.cmp(&right.event));
    Ok(subscriptions)
}

pub fn recorders(snapshot: &Snapshot, id: u32) -> Result<Vec<String>> {
    let usages = snapshot.usages(id, How::RegisterRecords)?;
    let mut names: Vec<String> = usages.into_iter().map(|usage| usage.user).collect();
    names.dedup();
    Ok(names)
}

pub fn writers(snapshot: &Snapshot, id: u32) -> Result<Vec<Writer>> {
    let all = snapshot.code_uses(id)?;
    let mut writers = Vec::new();
    for in_module in all.chunk_by(|left, right| left.module_id() == right.module_id()) {
        let places = in_module.iter().flat_map(|uses| &uses.places);
        let mut writes: Vec<_> = places.filter(|place| place.how == Use::Write).collect();
        if writes.is_empty() {
            continue;
        }
        writes.sort_by_key(|place| place.line);
        writes.dedup_by_key(|place| place.method);
        let heading = snapshot.module_heading(in_module[0].module_id())?;
        for place in writes {
            writers.push(Writer {
                name: heading.name_of(place.method),
                origin: snapshot.layer_name(heading.layer).to_owned(),
                source: Source {
                    file: heading.file.clone(),
                    line: place.line,
                },
            });
        }
    }
    Ok(writers)
}

pub fn writer_gap(snapshot: &Snapshot) -> String {
    if snapshot.info().code.is_none() {
        return format!("the code that writes it is not listed: {OLD_SNAPSHOT}");
    }
    let gap = if lacks_base_code(snapshot) {
        "the base's code that writes it is not listed; `onecarta index --code` adds it"
    } else {
        "code that writes it by a computed name is not listed; `onecarta grep` finds its name anywhere"
    };
    gap.to_owned()
}
