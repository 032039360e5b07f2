//! An element that is to be written. Its texts are plain, and are escaped when it is.

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Tag {
    pub name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Content {
    /// With none, it is an empty tag.
    Children(Vec<Tag>),
    Text(String),
    /// A name in a namespace that the root does not declare.
    Qualified {
        namespace: String,
        name: String,
    },
}

impl Tag {
    pub fn new(name: impl Into<String>) -> Tag {
        Tag::holding(name, [])
    }

    pub fn holding(name: impl Into<String>, children: impl IntoIterator<Item = Tag>) -> Tag {
        Tag {
            name: name.into(),
            attributes: Vec::new(),
            content: Content::Children(children.into_iter().collect()),
        }
    }

    /// An empty tag if there is no text.
    pub fn leaf(name: impl Into<String>, text: &str) -> Tag {
        if text.is_empty() {
            Tag::new(name)
        } else {
            Tag::text(name, text)
        }
    }

    /// A start tag and an end tag, even with no text between them.
    pub fn text(name: impl Into<String>, text: &str) -> Tag {
        Tag {
            content: Content::Text(text.to_owned()),
            ..Tag::new(name)
        }
    }

    /// Its text is `name` with a prefix, which it declares as the platform does: by its depth.
    pub fn qualified(tag: &str, namespace: &str, name: &str) -> Tag {
        Tag {
            content: Content::Qualified {
                namespace: namespace.to_owned(),
                name: name.to_owned(),
            },
            ..Tag::new(tag)
        }
    }

    /// A leaf for each `tag=text`, with spaces between them. It is for fixed words, never a user's.
    pub fn leaves(pairs: &str) -> Vec<Tag> {
        let mut leaves = Vec::new();
        for pair in pairs.split_whitespace() {
            let (name, text) = pair.split_once('=').unwrap_or((pair, ""));
            leaves.push(Tag::leaf(name, text));
        }
        leaves
    }

    pub fn attribute(mut self, key: impl Into<String>, value: impl ToString) -> Tag {
        self.set_attribute(key, value);
        self
    }

    pub fn set_attribute(&mut self, key: impl Into<String>, value: impl ToString) {
        let (key, value) = (key.into(), value.to_string());
        match self.attributes.iter_mut().find(|(known, _)| *known == key) {
            Some((_, old)) => *old = value,
            None => self.attributes.push((key, value)),
        }
    }

    pub fn attribute_of(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(known, _)| known == key)
            .map(|(_, value)| &**value)
    }

    pub fn children(&self) -> &[Tag] {
        match &self.content {
            Content::Children(children) => children,
            _ => &[],
        }
    }

    /// Its text, if it has any, is dropped.
    pub fn children_mut(&mut self) -> &mut Vec<Tag> {
        if !matches!(self.content, Content::Children(_)) {
            self.content = Content::Children(Vec::new());
        }
        let Content::Children(children) = &mut self.content else {
            unreachable!("it has just been given children")
        };
        children
    }

    pub fn child(&self, name: &str) -> Option<&Tag> {
        self.children().iter().find(|child| child.name == name)
    }

    /// That of its child of this name, or nothing.
    pub fn text_of(&self, child: &str) -> &str {
        self.child(child).map_or("", Tag::own_text)
    }

    /// All below it, in the order of the file.
    pub fn descendants(&self) -> Vec<&Tag> {
        let mut all = Vec::new();
        for child in self.children() {
            all.push(child);
            all.append(&mut child.descendants());
        }
        all
    }

    /// Puts `tags` where its children of this name are, or else where `order` has that name.
    pub fn replace_in_order(&mut self, name: &str, tags: Vec<Tag>, order: &[&str]) {
        let children = self.children_mut();
        let rank = |name: &str| order.iter().position(|known| *known == name);
        let after_earlier = || {
            children
                .iter()
                .rposition(|child| rank(&child.name).is_some_and(|own| Some(own) < rank(name)))
                .map_or(0, |at| at + 1)
        };
        let place = children
            .iter()
            .position(|child| child.name == name)
            .unwrap_or_else(after_earlier);
        children.retain(|child| child.name != name);
        children.splice(place..place, tags);
    }

    pub fn child_or_new(&mut self, name: &str, order: &[&str]) -> &mut Tag {
        if self.child(name).is_none() {
            self.replace_in_order(name, vec![Tag::new(name)], order);
        }
        let children = self.children_mut();
        let place = children
            .iter()
            .position(|child| child.name == name)
            .unwrap_or_default();
        &mut children[place]
    }

    /// An attribute that goes before its others, as a declaration of a prefix does.
    pub fn first_attribute(mut self, attribute: Option<(String, &str)>) -> Tag {
        self.attributes
            .splice(..0, attribute.map(|(key, value)| (key, value.to_owned())));
        self
    }

    /// The same name and attributes, with other children.
    pub fn with_only(&self, children: Vec<Tag>) -> Tag {
        Tag {
            name: self.name.clone(),
            attributes: self.attributes.clone(),
            content: Content::Children(children),
        }
    }

    /// What tells it from its siblings, whatever else is changed in it.
    pub fn key(&self) -> String {
        let names = ["name", "dataPath", "dcsset:name"]
            .into_iter()
            .map(|child| self.text_of(child));
        let name = self
            .attribute_of("name")
            .into_iter()
            .chain(names)
            .find(|name| !name.is_empty());
        format!("{} {}", self.name, name.unwrap_or_default())
    }

    pub(super) fn digest(&self) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    pub fn typed(self, name: &str) -> Tag {
        self.attribute("xsi:type", name)
    }

    pub fn with(mut self, more: impl IntoIterator<Item = Tag>) -> Tag {
        if let Content::Children(children) = &mut self.content {
            children.extend(more);
        }
        self
    }

    /// Empty for one that holds other tags. A qualified name comes without its prefix.
    pub fn own_text(&self) -> &str {
        match &self.content {
            Content::Children(_) => "",
            Content::Text(text) | Content::Qualified { name: text, .. } => text,
        }
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Tag> {
        match &mut self.content {
            Content::Children(children) => children.iter_mut().find(|child| child.name == name),
            _ => None,
        }
    }

    /// Nothing, if it has no children.
    pub fn unless_empty(self) -> Option<Tag> {
        let is_empty = matches!(&self.content, Content::Children(children) if children.is_empty());
        (!is_empty).then_some(self)
    }
}

/// Sorts tags by the place of their names in `order`. Those of one name keep their order.
pub fn arrange(mut tags: Vec<Tag>, order: &[&str]) -> Vec<Tag> {
    tags.sort_by_cached_key(|tag| order.iter().position(|name| *name == tag.name));
    tags
}
