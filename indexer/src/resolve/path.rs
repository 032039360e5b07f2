//! The syntax of a form's data paths.

use uuid::Uuid;

use crate::model::name::{is_either, is_identifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root<'a> {
    Attribute(&'a str),
    /// The current row of the table element with this name.
    CurrentRow(&'a str),
    AttributeId(i32),
    CurrentRowById(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    Member(&'a str),
    /// A fixed row, which has the members of any other.
    Row,
    /// A metadata field.
    Uuid(Uuid),
    /// A form's column, or a number inside the platform.
    Id(i32),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Path<'a> {
    pub root: Root<'a>,
    pub steps: Vec<Step<'a>>,
}

/// `None` for text that is no data path.
pub fn parse(text: &str) -> Option<Path<'_>> {
    if text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        by_ids(text)
    } else {
        by_names(text)
    }
}

fn by_names(text: &str) -> Option<Path<'_>> {
    let mut steps = Vec::new();
    for part in text.split('.') {
        let (name, mut indexes) = part.split_at(part.find('[').unwrap_or(part.len()));
        steps.push(is_identifier(name).then_some(Step::Member(name))?);
        while !indexes.is_empty() {
            let (index, rest) = indexes.strip_prefix('[')?.split_once(']')?;
            steps.push(index.parse::<u32>().ok().map(|_| Step::Row)?);
            indexes = rest;
        }
    }
    let (root, used) = match steps[..] {
        [
            Step::Member(items),
            Step::Member(table),
            Step::Member(row),
            ..,
        ] if is_either(items, "Элементы", "Items")
            && is_either(row, "ТекущиеДанные", "CurrentData") =>
        {
            (Root::CurrentRow(table), 3)
        }
        [Step::Member(attribute), ..] => (Root::Attribute(attribute), 1),
        _ => return None,
    };
    steps.drain(..used);
    Some(Path { root, steps })
}

fn by_ids(text: &str) -> Option<Path<'_>> {
    let mut parts = text.split('/').map(|part| match part.split_once(':') {
        Some((id, uuid)) => Some((id.parse().ok()?, Some(Uuid::try_parse(uuid).ok()?))),
        None => Some((part.parse().ok()?, None)),
    });
    let root = match parts.next()?? {
        (id, None) => Root::AttributeId(id),
        (id, Some(_)) => Root::CurrentRowById(id),
    };
    // After any id but 0, a uuid only marks the class of the id.
    let step = |part| match part? {
        (0, Some(uuid)) => Some(Step::Uuid(uuid)),
        (id, _) => Some(Step::Id(id)),
    };
    Some(Path {
        root,
        steps: parts.map(step).collect::<Option<_>>()?,
    })
}

#[cfg(test)]
mod tests {
    use super::Step::*;
    use super::*;

    #[test]
    fn names_rows_and_ids_are_told_apart() {
        let path = |root, steps: &[Step<'static>]| {
            Some(Path {
                root,
                steps: steps.to_vec(),
            })
        };
        assert_eq!(
            parse("А[0].Б[12].В"),
            path(Root::Attribute("А"), &[Row, Member("Б"), Row, Member("В")])
        );
        assert_eq!(
            parse("Items.Т.CurrentData.Поле"),
            path(Root::CurrentRow("Т"), &[Member("Поле")])
        );
        assert_eq!(
            parse("Items.Поле"),
            path(Root::Attribute("Items"), &[Member("Поле")])
        );
        let uuid = "9f67d228-79aa-44e6-8dc7-fae4fbdfef2a";
        assert_eq!(
            parse(&format!("1/0:{uuid}")),
            path(Root::AttributeId(1), &[Uuid(uuid.parse().unwrap())])
        );
        assert_eq!(
            parse(&format!("27:{uuid}/8:{uuid}")),
            path(Root::CurrentRowById(27), &[Id(8)])
        );
        for wrong in ["", "А..Б", "А[", "А[x]", "А[0]Б", "1/x", "А Б"] {
            assert_eq!(parse(wrong), None, "{wrong}");
        }
    }
}
