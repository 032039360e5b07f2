//! Changes to a document, each of which touches only the bytes that it must.

use super::document::{Document, Element};
use super::style::{Style, escape_attribute};
use super::tag::Tag;
use crate::splices::Splices;

pub struct Patch<'d> {
    document: &'d Document<'d>,
    style: Style,
    splices: Splices,
    removed: Vec<Element<'d>>,
    /// The elements that get children. One that had none is opened at the end, once for all.
    filled: Vec<(Element<'d>, String)>,
}

/// What is inserted: new elements, or one that is already in the document.
#[derive(Clone, Copy)]
enum Inserted<'a> {
    New(&'a [Tag]),
    Moved(Element<'a>),
}

impl<'d> Patch<'d> {
    pub fn of(document: &'d Document<'d>) -> Patch<'d> {
        Patch {
            document,
            style: document.style(),
            splices: Splices::default(),
            removed: Vec::new(),
            filled: Vec::new(),
        }
    }

    pub fn root(&self) -> Element<'d> {
        self.document.root()
    }

    pub fn element_at(&self, offset: usize) -> Element<'d> {
        self.document.element_at(offset)
    }

    /// A parent that is left with no children becomes an empty tag.
    pub fn remove(&mut self, element: Element<'d>) {
        if !self.removed.contains(&element) {
            self.removed.push(element);
        }
    }

    /// For a child of an element that 1C writes only while it has any.
    pub fn remove_with_empty_parent(&mut self, element: Element<'d>) {
        self.remove(element);
        if let Some(parent) = element.parent()
            && parent.children().all(|child| self.removed.contains(&child))
        {
            self.remove(parent);
        }
    }

    pub fn replace(&mut self, element: Element<'d>, tags: &[Tag]) {
        self.insert_after(element, tags);
        self.remove(element);
    }

    pub fn set_text(&mut self, element: Element<'d>, text: &str) {
        if element.is_empty_tag() {
            return self.replace(element, &[Tag::leaf(element.full_name(), text)]);
        }
        self.splices
            .replace(element.content().range(), self.style.escape(text));
    }

    /// A new one goes last.
    pub fn set_attribute(&mut self, element: Element<'d>, key: &str, value: &str) {
        let value = escape_attribute(value);
        match element.attribute(key) {
            Some(old) => self.splices.replace(old.range(), value),
            None => {
                let head = element.start_tag().trim_end_matches(['>', '/']).trim_end();
                self.splices.insert(
                    element.range().start + head.len(),
                    format!(r#" {key}="{value}""#),
                );
            }
        }
    }

    pub fn remove_attribute(&mut self, element: Element<'d>, key: &str) {
        if let Some(old) = element.attribute(key) {
            let before = &self.document.text[..old.start];
            let start = before[..before.rfind(key).unwrap_or(old.start)]
                .trim_end()
                .len();
            self.splices.replace(start..old.range().end + 1, "");
        }
    }

    /// Leaves an empty tag.
    pub fn clear(&mut self, element: Element<'d>) {
        self.replace(element, &[Tag::new(element.full_name())]);
    }

    pub fn is_removed(&self, element: Element<'d>) -> bool {
        self.removed.contains(&element)
    }

    pub fn insert_after(&mut self, sibling: Element<'d>, tags: &[Tag]) {
        self.put_beside(sibling, sibling.range().end, Inserted::New(tags));
    }

    pub fn insert_before(&mut self, sibling: Element<'d>, tags: &[Tag]) {
        self.put_beside(sibling, line_start(sibling), Inserted::New(tags));
    }

    pub fn append(&mut self, parent: Element<'d>, tags: &[Tag]) {
        match parent.children().last() {
            Some(last) => self.insert_after(last, tags),
            None => self.put_into(parent, Inserted::New(tags)),
        }
    }

    /// After the last child that `order` has at the tags' own place or before it.
    pub fn insert_in_order(&mut self, parent: Element<'d>, order: &[&str], tags: &[Tag]) {
        if let Some(first) = tags.first() {
            self.put_in_order(parent, order, &first.name, Inserted::New(tags));
        }
    }

    pub fn move_after(&mut self, element: Element<'d>, sibling: Element<'d>) {
        self.remove(element);
        self.put_beside(sibling, sibling.range().end, Inserted::Moved(element));
    }

    pub fn move_before(&mut self, element: Element<'d>, sibling: Element<'d>) {
        self.remove(element);
        self.put_beside(sibling, line_start(sibling), Inserted::Moved(element));
    }

    /// Into the place of the empty tag that has this `mark` attribute, and under that tag's name.
    /// A parent called `list` goes if it is left empty.
    pub fn move_to_mark(&mut self, element: Element<'d>, mark: &str, list: &str) {
        let is_marked =
            |one: &Element<'_>| one.attribute("mark").is_some_and(|value| value.raw == mark);
        let Some(place) = self.root().descendants().find(is_marked) else {
            return;
        };
        let mut text = self.reindented(element, place.margin());
        let (old, new) = (element.full_name(), place.full_name());
        if !element.is_empty_tag() {
            text.replace_range(
                text.rfind("</").unwrap_or(text.len())..,
                &format!("</{new}>"),
            );
        }
        text.replace_range(1..=old.len(), new);
        self.splices.replace(place.range(), text);
        if element.parent().is_some_and(|parent| parent.is(list)) {
            self.remove_with_empty_parent(element);
        } else {
            self.remove(element);
        }
    }

    fn put_in_order(
        &mut self,
        parent: Element<'d>,
        order: &[&str],
        name: &str,
        what: Inserted<'_>,
    ) {
        let own = order
            .iter()
            .position(|known| *known == name)
            .unwrap_or(order.len());
        let rank = |child: &Element<'_>| order.iter().position(|known| child.is(known));
        let earlier = parent
            .children()
            .filter(|child| rank(child).is_some_and(|rank| rank <= own));
        let first_known = parent.children().find(|child| rank(child).is_some());
        match (earlier.last(), first_known, parent.children().last()) {
            (Some(sibling), ..) | (None, None, Some(sibling)) => {
                self.put_beside(sibling, sibling.range().end, what);
            }
            (None, Some(sibling), _) => self.put_beside(sibling, line_start(sibling), what),
            (None, None, None) => self.put_into(parent, what),
        }
    }

    fn put_beside(&mut self, sibling: Element<'d>, at: usize, what: Inserted<'_>) {
        let text = self.lines(what, sibling.margin(), sibling.depth());
        if !text.is_empty() {
            self.splices.insert(at, text);
            self.filled
                .extend(sibling.parent().map(|parent| (parent, String::new())));
        }
    }

    fn put_into(&mut self, parent: Element<'d>, what: Inserted<'_>) {
        let margin = [parent.margin(), &self.style.indent].concat();
        let text = self.lines(what, &margin, parent.depth() + 1);
        match self.filled.iter_mut().find(|(known, _)| *known == parent) {
            Some((_, children)) => children.push_str(&text),
            None => self.filled.push((parent, text)),
        }
    }

    /// Each element on a new line.
    fn lines(&self, what: Inserted<'_>, margin: &str, depth: usize) -> String {
        let elements = match what {
            Inserted::New(tags) => tags
                .iter()
                .map(|tag| self.style.element(tag, margin, depth))
                .collect(),
            Inserted::Moved(element) => vec![self.reindented(element, margin)],
        };
        let mut text = String::new();
        for element in elements {
            text.extend([&self.style.line_end, margin, &element]);
        }
        text
    }

    /// Only the space between tags moves. That inside a text is a part of the text.
    fn reindented(&self, element: Element<'_>, margin: &str) -> String {
        let start = element.range().start;
        let text = &self.document.text[element.range()];
        let mut tag_starts = Vec::new();
        for one in std::iter::once(element).chain(element.descendants()) {
            tag_starts.push(one.range().start - start);
            if one.has_children() {
                tag_starts.push(one.content().range().end - start);
            }
        }
        let mut splices = Splices::default();
        for at in tag_starts {
            let line = text[..at].trim_end_matches([' ', '\t']);
            if line.ends_with('\n') && text[line.len()..at].starts_with(element.margin()) {
                splices.replace(line.len()..line.len() + element.margin().len(), margin);
            }
        }
        splices.apply(text)
    }

    pub fn finish(mut self) -> String {
        for &element in &self.removed {
            let is_emptied = |parent: &Element<'_>| {
                parent.children().all(|child| self.removed.contains(&child))
                    && self.filled.iter().all(|(filled, _)| filled != parent)
            };
            match element.parent().filter(is_emptied) {
                Some(parent) => self
                    .splices
                    .replace(parent.content().start - 1..parent.range().end, "/>"),
                None => self
                    .splices
                    .replace(line_start(element)..element.range().end, ""),
            }
        }
        for (parent, children) in self
            .filled
            .iter()
            .filter(|(_, children)| !children.is_empty())
        {
            let head = parent.start_tag().trim_end_matches(['>', '/']).trim_end();
            let line_end = &self.style.line_end;
            let rest = format!(
                ">{children}{line_end}{}</{}>",
                parent.margin(),
                parent.full_name()
            );
            self.splices
                .replace(parent.range().start + head.len()..parent.range().end, rest);
        }
        self.splices.apply(self.document.text)
    }
}

/// Where the space before it starts.
fn line_start(element: Element<'_>) -> usize {
    element.range().start - element.space_before().len()
}
