//! The properties that an edit can set, from `properties.txt` and `form_properties.txt`.

use std::sync::LazyLock;

use onecarta_indexer::model::Kind;
use rustc_hash::FxHashMap;

use super::rows::rows;

const TABLES: [&str; 2] = [
    include_str!("properties.txt"),
    include_str!("form_properties.txt"),
];

/// What a value is, and so how it is typed and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flag,
    Number,
    /// One of the platform's words.
    Word,
    Plain,
    /// In several languages.
    Text,
    /// The same, with a mark for whether it has formatting.
    Formatted,
    Reference,
    /// `CommonModule.X.Method`.
    Method,
    /// A standard command group, or a reference to the configuration's own.
    Group,
    /// These three are lists of references, which the Configurator spells differently.
    References,
    Fields,
    Objects,
    /// A common attribute's objects, each with `Use` or `DontUse`.
    Usage,
    /// An exchange plan's objects, each with `Allow` or `Deny` for automatic registration.
    Exchange,
    /// A web service's packages and namespaces.
    Packages,
    /// Choice parameters, each with the field that it is taken from.
    Links,
    /// Choice parameters, each with its values.
    Parameters,
    TypeLink,
    Type,
    /// A value of the field's own type.
    Literal,
    /// The least or the greatest value, which both formats keep as a string.
    Bound,
    /// A predefined item's code, which is a string or a number.
    Code,
    /// A version of the platform.
    Mode,
    Purposes,
    Picture,
    XdtoType,
    Color,
    /// A form's data path.
    Path,
    Paths,
    /// A button's command.
    Command,
    /// The standard commands that are left out.
    Commands,
    /// A dynamic list's main table.
    Table,
    /// A reference, as a button's parameter.
    Object,
    /// A form's functional options.
    Options,
    /// An element's name, as a value.
    Element,
    /// The table that an addition belongs to.
    Source,
    /// A flag for everyone, and others for some roles.
    Roles,
    Font,
    Border,
    /// A field's least or greatest value in a form.
    Limit,
    /// Values with their titles.
    Choices,
    /// These three are as those of objects, with a form's paths.
    FormLinks,
    FormParameters,
    FormTypeLink,
}

#[rustfmt::skip]
const SHAPES: &[(&str, Shape)] = &[
    ("flag", Shape::Flag), ("number", Shape::Number), ("word", Shape::Word), ("plain", Shape::Plain),
    ("text", Shape::Text), ("formatted", Shape::Formatted), ("reference", Shape::Reference),
    ("method", Shape::Method), ("group", Shape::Group), ("references", Shape::References),
    ("fields", Shape::Fields), ("objects", Shape::Objects), ("usage", Shape::Usage),
    ("exchange", Shape::Exchange), ("packages", Shape::Packages), ("links", Shape::Links),
    ("parameters", Shape::Parameters), ("type-link", Shape::TypeLink), ("type", Shape::Type),
    ("literal", Shape::Literal), ("bound", Shape::Bound), ("code", Shape::Code), ("mode", Shape::Mode),
    ("purposes", Shape::Purposes), ("picture", Shape::Picture), ("xdto-type", Shape::XdtoType),
    ("color", Shape::Color), ("path", Shape::Path), ("command", Shape::Command),
    ("paths", Shape::Paths), ("commands", Shape::Commands), ("table", Shape::Table), ("object", Shape::Object),
    ("options", Shape::Options), ("element", Shape::Element), ("source", Shape::Source), ("roles", Shape::Roles),
    ("font", Shape::Font), ("border", Shape::Border), ("limit", Shape::Limit), ("choices", Shape::Choices),
    ("form-links", Shape::FormLinks), ("form-parameters", Shape::FormParameters), ("form-type-link", Shape::FormTypeLink),
];

impl Shape {
    pub fn is_text(self) -> bool {
        matches!(self, Shape::Text | Shape::Formatted)
    }

    /// Whether a value is made of items, each with its own key.
    pub fn has_items(self) -> bool {
        use Shape::*;
        self.is_text()
            || matches!(
                self,
                References
                    | Fields
                    | Objects
                    | Usage
                    | Exchange
                    | Packages
                    | Links
                    | Parameters
                    | Purposes
                    | Paths
                    | Commands
                    | Options
                    | Choices
                    | FormLinks
                    | FormParameters
            )
    }
}

#[derive(Debug)]
pub struct Property {
    pub shape: Shape,
    /// EDT's tag, in any letter case.
    pub(super) edt_name: &'static str,
    /// Its words, the kinds that it may name, or its greatest number.
    allowed: Vec<&'static str>,
}

impl Property {
    /// `id` is a tag, with its `/x` if it has one.
    pub(super) fn called(id: &str, is_of_form: bool) -> Option<&'static Property> {
        static ALL: LazyLock<[FxHashMap<&str, Property>; 2]> = LazyLock::new(|| TABLES.map(read));
        ALL[usize::from(is_of_form)].get(id)
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.allowed
            .iter()
            .filter_map(|word| word.split(['*', '>']).next())
    }

    /// Empty unless it is a flag, a number or a word.
    pub fn left_out_by_edt(&self) -> &'static str {
        match self.shape {
            Shape::Flag => "false",
            Shape::Number => "0",
            Shape::Word => self
                .allowed
                .iter()
                .find_map(|word| word.strip_suffix('*'))
                .unwrap_or_default(),
            _ => "",
        }
    }

    pub fn edt_word<'w>(&self, word: &'w str) -> &'w str {
        let mut respelled = self
            .allowed
            .iter()
            .filter_map(|known| known.split_once('>'));
        respelled
            .find(|(known, _)| *known == word)
            .map_or(word, |(_, edt)| edt)
    }

    pub fn greatest(&self) -> u32 {
        let stated = self.allowed.first().and_then(|number| number.parse().ok());
        stated.unwrap_or(i32::MAX.unsigned_abs())
    }

    /// Those that it may name. With none, it may name any.
    pub fn kinds(&self) -> Vec<Kind> {
        match self.shape {
            Shape::Group => vec![Kind::CommandGroup],
            _ => self.words().filter_map(Kind::from_tag).collect(),
        }
    }
}

fn read(table: &'static str) -> FxHashMap<&'static str, Property> {
    let mut all = FxHashMap::default();
    for row in rows(table) {
        let Some(&(_, shape)) = SHAPES.iter().find(|(name, _)| *name == row[0]) else {
            continue;
        };
        let last_name = row.iter().position(|word| word.ends_with(':'));
        let (names, allowed) = row.split_at(last_name.map_or(row.len(), |at| at + 1));
        for name in &names[1..] {
            let name = name.trim_end_matches(':');
            let tag = name.split('/').next().unwrap_or(name);
            let (id, edt_name) = name.split_once('>').unwrap_or((name, tag));
            let allowed = allowed.to_vec();
            all.insert(
                id,
                Property {
                    shape,
                    edt_name,
                    allowed,
                },
            );
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_has_a_known_shape() {
        for row in TABLES.into_iter().flat_map(rows) {
            assert!(SHAPES.iter().any(|(name, _)| *name == row[0]), "{}", row[0]);
        }
    }
}
