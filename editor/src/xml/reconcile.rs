//! Making an element equal to a tag, by the fewest changes to its text.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::document::Element;
use super::patch::Patch;
use super::tag::Tag;

/// What is the same in both keeps its bytes.
pub fn reconcile<'d>(patch: &mut Patch<'d>, element: Element<'d>, wanted: &Tag) {
    reconcile_with(patch, element, &element.to_tag(), wanted);
}

/// `present` is the element as a tag.
fn reconcile_with<'d>(patch: &mut Patch<'d>, element: Element<'d>, present: &Tag, wanted: &Tag) {
    if present == wanted {
        return;
    }
    let is_root = element.parent().is_none();
    let are_both_lists = element.has_children() && !wanted.children().is_empty();
    // A patch can add an attribute only after the others.
    let is_new = |(key, _): &(String, String)| present.attribute_of(key).is_none();
    let keeps_order = wanted.attributes.iter().map(is_new).is_sorted();
    if !is_root && (present.name != wanted.name || !are_both_lists || !keeps_order) {
        return patch.replace(element, std::slice::from_ref(wanted));
    }
    for (key, _) in present
        .attributes
        .iter()
        .filter(|(key, _)| wanted.attribute_of(key).is_none())
    {
        patch.remove_attribute(element, key);
    }
    for (key, value) in &wanted.attributes {
        if present.attribute_of(key) != Some(value) {
            patch.set_attribute(element, key, value);
        }
    }
    reconcile_children(patch, element, present.children(), wanted.children());
}

fn reconcile_children<'d>(
    patch: &mut Patch<'d>,
    parent: Element<'d>,
    present: &[Tag],
    wanted: &[Tag],
) {
    let elements: Vec<Element<'d>> = parent.children().collect();
    let digests = |tags: &[Tag]| -> Vec<u64> { tags.iter().map(Tag::digest).collect() };
    for step in capture_diff_slices(Algorithm::Myers, &digests(present), &digests(wanted)) {
        let (old, new) = (step.old_range(), step.new_range());
        if matches!(step, DiffOp::Equal { .. }) {
            continue;
        }
        // Of those that differ, two with the same key are one thing that has changed.
        let keys = |tags: &[Tag]| -> Vec<String> { tags.iter().map(Tag::key).collect() };
        let (old_keys, new_keys) = (keys(&present[old.clone()]), keys(&wanted[new.clone()]));
        for inner in capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys) {
            let gone = old.start + inner.old_range().start..old.start + inner.old_range().end;
            let added = &wanted[new.clone()][inner.new_range()];
            if matches!(inner, DiffOp::Equal { .. }) {
                for (at, wanted) in gone.zip(added) {
                    reconcile_with(patch, elements[at], &present[at], wanted);
                }
                continue;
            }
            match (gone.start.checked_sub(1), elements.first()) {
                (Some(before), _) => patch.insert_after(elements[before], added),
                (None, Some(first)) => patch.insert_before(*first, added),
                (None, None) => patch.append(parent, added),
            }
            for at in gone {
                patch.remove(elements[at]);
            }
        }
    }
}
