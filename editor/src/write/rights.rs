//! A role's file.

use onecarta_indexer::read::Sidecar;

use super::dialect::{Dialect, NewFile};
use crate::address::Address;
use crate::xml::{Tag, declare};

/// `content` is its `object` elements, then its templates.
pub fn file(
    dialect: &Dialect,
    role: &Address,
    grants_new_objects: bool,
    content: Vec<Tag>,
) -> NewFile {
    let root = if dialect.is_edt() {
        declare(Tag::new("Rights"), "xsi").attribute("xmlns", "http://v8.1c.ru/8.2/roles")
    } else {
        dialect.root("Rights", "8.2/roles", "xs xsi")
    };
    let flags = format!(
        "setForNewObjects={grants_new_objects} setForAttributesByDefault=true \
         independentRightsOfChildObjects=false"
    );
    let root = dialect
        .versioned(root.typed("Rights"))
        .with(Tag::leaves(&flags))
        .with(content);
    dialect.ended_platform_file(role.place(dialect.format).sidecar(Sidecar::Rights), &root)
}

pub fn object(reference: &str, rights: impl IntoIterator<Item = Tag>) -> Tag {
    Tag::holding("object", [Tag::leaf("name", reference)]).with(rights)
}

pub fn right(name: &str, is_granted: bool) -> Tag {
    Tag::holding(
        "right",
        [
            Tag::leaf("name", name),
            Tag::leaf("value", &is_granted.to_string()),
        ],
    )
}
