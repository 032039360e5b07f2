//! A form at a glance: the parts that are worth asking about.

use std::mem::take;

use super::answer::{Element, FormView, Outline, OutlinePart};

/// A plain group with fewer elements only arranges them.
const LARGE_GROUP: usize = 15;

/// Replaces the form's lists with its outline. A form whose content is not known stays as it is.
pub fn outline(form: &mut FormView) {
    let Some(elements) = form.elements.take() else {
        return;
    };
    form.properties.clear();
    form.outline = Some(Outline {
        parts: parts(&elements),
        elements: elements.len(),
        attributes: take(&mut form.attributes).len(),
        commands: take(&mut form.commands).len(),
        parameters: take(&mut form.parameters).len(),
        handlers: take(&mut form.handlers).len(),
    });
}

fn parts(elements: &[Element]) -> Vec<OutlinePart> {
    let top = elements.first().map_or(0, |first| first.depth);
    let mut parts = Vec::new();
    // The parts around the element, outermost first.
    let mut around: Vec<&Element> = Vec::new();
    for (position, element) in elements.iter().enumerate() {
        around.retain(|outer| outer.depth < element.depth);
        let following = elements[position + 1..].iter();
        let inside = following
            .take_while(|other| other.depth > element.depth)
            .count();
        let is_in_table = around.last().is_some_and(|outer| outer.kind == "Table");
        let is_part = match element.kind.as_str() {
            "Table" => true,
            _ if inside == 0 || is_in_table => false,
            _ if element.depth == top => true,
            // The pages of a field that changes its look hold one or two elements each.
            "Page" => inside > 2,
            "UsualGroup" => inside >= LARGE_GROUP,
            _ => false,
        };
        if is_part {
            parts.push(OutlinePart {
                name: element.name.clone(),
                kind: element.kind.clone(),
                title: element.title.clone(),
                depth: around.len(),
                elements: inside,
            });
            around.push(element);
        }
    }
    parts
}
