//! A configuration, independent of any format. Kinds and properties go by the Configurator's tags.

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    String(u32),
    Number(u32, u32),
    Date,
    Boolean,
    /// `CatalogRef.X`, `DefinedType.X`, `ValueTable`.
    Named(String),
}

pub fn named(name: &str) -> Type {
    Type::Named(name.to_owned())
}

/// Russian text, and English after a `|`.
pub type Text = String;

#[derive(Clone, Debug)]
pub enum Value {
    Word(String),
    Text(Text),
    References(Vec<String>),
    Types(Vec<Type>),
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    pub kind: &'static str,
    pub name: String,
    pub title: Text,
    /// The name of the configuration that an extension adopts it from.
    pub adopted_from: Option<String>,
    /// On an adopted object, the types that the extension adds.
    pub types: Vec<Type>,
    pub properties: Vec<(&'static str, Value)>,
    pub children: Vec<Object>,
    pub predefined: Vec<Predefined>,
    pub body: Body,
    pub help: Option<String>,
    /// Each module's tag, such as `ObjectModule`, and its text.
    pub modules: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug, Default)]
pub enum Body {
    #[default]
    None,
    Form(Form),
    Schema(Schema),
    Rights(Rights),
}

impl Object {
    pub fn new(kind: &'static str, name: &str, title: &str) -> Object {
        Object {
            kind,
            name: name.to_owned(),
            title: title.to_owned(),
            ..Object::default()
        }
    }

    pub fn field(kind: &'static str, name: &str, title: &str, one: Type) -> Object {
        Object {
            types: vec![one],
            ..Object::new(kind, name, title)
        }
    }

    pub fn adopted(kind: &'static str, name: &str, base: &str) -> Object {
        Object {
            adopted_from: Some(base.to_owned()),
            ..Object::new(kind, name, "")
        }
    }

    pub fn form(name: &str, title: &str, form: Form) -> Object {
        Object {
            body: Body::Form(form),
            ..Object::new("Form", name, title)
        }
    }

    /// Sets properties from `Tag=word` pairs with spaces between them.
    pub fn set(mut self, pairs: &'static str) -> Object {
        let pairs = pairs
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='));
        self.properties
            .extend(pairs.map(|(tag, word)| (tag, Value::Word(word.to_owned()))));
        self
    }

    pub fn with(mut self, tag: &'static str, value: Value) -> Object {
        self.properties.push((tag, value));
        self
    }

    pub fn text(self, tag: &'static str, text: &str) -> Object {
        self.with(tag, Value::Text(text.to_owned()))
    }

    pub fn refer(
        self,
        tag: &'static str,
        references: impl IntoIterator<Item = impl Into<String>>,
    ) -> Object {
        self.with(
            tag,
            Value::References(references.into_iter().map(Into::into).collect()),
        )
    }

    pub fn module(mut self, tag: &'static str, text: impl Into<String>) -> Object {
        self.modules.push((tag, text.into()));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Object>) -> Object {
        self.children.extend(children);
        self
    }

    /// Adds a form or a template, and names it in the property `tag`.
    pub fn with_default(self, tag: &'static str, child: Object) -> Object {
        let reference = format!("{}.{}.{}.{}", self.kind, self.name, child.kind, child.name);
        self.with(tag, Value::Word(reference)).holding([child])
    }

    pub fn property(&self, tag: &str) -> Option<&Value> {
        self.properties
            .iter()
            .rfind(|(known, _)| known.eq_ignore_ascii_case(tag))
            .map(|(_, value)| value)
    }

    pub fn children_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Object> {
        self.children.iter().filter(move |child| child.kind == kind)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Predefined {
    pub name: String,
    pub code: String,
    pub description: String,
    /// An item with children is a folder.
    pub children: Vec<Predefined>,
}

#[derive(Clone, Debug, Default)]
pub struct Rights {
    pub for_new_objects: bool,
    /// An object, its rights that differ from `for_new_objects`, and a condition on the first of
    /// them.
    pub objects: Vec<(String, Vec<&'static str>, Option<String>)>,
    pub templates: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub query: String,
    pub fields: Vec<(String, Text)>,
    pub totals: Vec<String>,
    pub parameters: Vec<(String, Text, Type)>,
}

#[derive(Clone, Debug, Default)]
pub struct Form {
    /// The buttons of the form's own command bar.
    pub bar: Vec<Item>,
    pub items: Vec<Item>,
    /// The first one is the main attribute if `has_main`.
    pub attributes: Vec<Attribute>,
    pub has_main: bool,
    pub commands: Vec<(String, Text)>,
    pub handlers: Vec<(&'static str, String)>,
    /// In an extension, the base's form when it was adopted.
    pub base: Option<Box<Form>>,
}

impl Form {
    /// The id of its first attribute and of its first command.
    pub fn first_id(&self) -> usize {
        if self.base.is_some() { 1_000_001 } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub title: Text,
    pub types: Vec<Type>,
    pub columns: Vec<Attribute>,
    /// A table's path, and the columns that the form adds to it.
    pub extra_columns: Option<(String, Vec<Attribute>)>,
    /// A dynamic list's main table, and its manual query.
    pub list: Option<(String, Option<String>)>,
}

impl Attribute {
    pub fn new(name: &str, title: &str, one: Type) -> Attribute {
        Attribute {
            name: name.to_owned(),
            title: title.to_owned(),
            types: vec![one],
            columns: Vec::new(),
            extra_columns: None,
            list: None,
        }
    }

    /// The name of its type before the dot, such as `CatalogObject`.
    pub fn class(&self) -> &str {
        if let [Type::Named(name)] = &self.types[..] {
            name.split('.').next().unwrap_or_default()
        } else {
            ""
        }
    }

    pub fn holds_saved_data(&self) -> bool {
        matches!(
            self.class(),
            "CatalogObject"
                | "DocumentObject"
                | "InformationRegisterRecordManager"
                | "ConstantsSet"
        )
    }

    pub fn list(main_table: &str, query: Option<&str>) -> Attribute {
        Attribute {
            list: Some((main_table.to_owned(), query.map(str::to_owned))),
            ..Attribute::new("Список", "", named("DynamicList"))
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub kind: &'static str,
    pub name: String,
    pub title: Text,
    /// A data path, or a button's command.
    pub target: String,
    pub is_horizontal: bool,
    pub is_read_only: bool,
    pub is_hidden: bool,
    pub handlers: Vec<(&'static str, String)>,
    pub children: Vec<Item>,
}

impl Item {
    pub fn bound(kind: &'static str, name: &str, target: &str) -> Item {
        Item {
            kind,
            name: name.to_owned(),
            target: target.to_owned(),
            ..Item::default()
        }
    }

    pub fn group(
        kind: &'static str,
        name: &str,
        title: &str,
        children: impl IntoIterator<Item = Item>,
    ) -> Item {
        Item {
            kind,
            name: name.to_owned(),
            title: title.to_owned(),
            children: children.into_iter().collect(),
            ..Item::default()
        }
    }

    pub fn table(name: &str, path: &str, columns: impl IntoIterator<Item = Item>) -> Item {
        Item {
            children: columns.into_iter().collect(),
            ..Item::bound("Table", name, path)
        }
    }

    pub fn on(mut self, event: &'static str, procedure: &str) -> Item {
        self.handlers.push((event, procedure.to_owned()));
        self
    }
}
