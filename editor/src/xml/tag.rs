//! An element that is to be written. Its texts are plain, and are escaped when it is.

#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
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
        self.attributes.push((key.into(), value.to_string()));
        self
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

    pub fn retain_children(&mut self, keep: impl Fn(&Tag) -> bool) {
        if let Content::Children(children) = &mut self.content {
            children.retain(keep);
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
