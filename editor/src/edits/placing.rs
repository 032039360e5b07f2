//! Where among its siblings a thing goes.

use onecarta_indexer::model::name::nearest;
use onecarta_query::{Code, Failure, Result};

use crate::error::invalid;
use crate::locate::{called, name_of};
use crate::request::Position;
use crate::xml::{Element, Patch, Tag};

#[derive(Clone, Copy)]
pub enum Beside<'d> {
    After(Element<'d>),
    Before(Element<'d>),
}

impl<'d> Beside<'d> {
    /// `None` if the position names no sibling.
    pub fn asked(position: &Position, siblings: &[Element<'d>]) -> Result<Option<Beside<'d>>> {
        match (&position.after, &position.before) {
            (Some(_), Some(_)) => Err(invalid("give --after or --before, not both")),
            (Some(name), None) => Ok(Some(Beside::After(find(siblings, name, "sibling")?))),
            (None, Some(name)) => Ok(Some(Beside::Before(find(siblings, name, "sibling")?))),
            (None, None) => Ok(None),
        }
    }

    /// The place that keeps the list sorted, if it is.
    pub fn in_order(name: &str, siblings: &[Element<'d>]) -> Option<Beside<'d>> {
        let names: Vec<String> = siblings
            .iter()
            .map(|one| name_of(*one).to_lowercase())
            .collect();
        let name = name.to_lowercase();
        let next = names
            .iter()
            .position(|one| *one > name)
            .filter(|_| names.is_sorted())?;
        Some(Beside::Before(siblings[next]))
    }

    pub fn sibling(self) -> Element<'d> {
        match self {
            Beside::After(sibling) | Beside::Before(sibling) => sibling,
        }
    }

    pub fn insert(self, patch: &mut Patch<'d>, tag: Tag) {
        match self {
            Beside::After(sibling) => patch.insert_after(sibling, &[tag]),
            Beside::Before(sibling) => patch.insert_before(sibling, &[tag]),
        }
    }

    pub fn move_here(self, patch: &mut Patch<'d>, element: Element<'d>) {
        match self {
            _ if self.sibling() == element => {}
            Beside::After(sibling) => patch.move_after(element, sibling),
            Beside::Before(sibling) => patch.move_before(element, sibling),
        }
    }
}

/// `what` names the candidates in a message.
pub fn find<'d>(candidates: &[Element<'d>], name: &str, what: &str) -> Result<Element<'d>> {
    called(candidates.iter().copied(), name.trim()).ok_or_else(|| {
        let names = candidates.iter().map(|one| (name_of(*one), name_of(*one)));
        Failure::new(Code::NotFound, format!("there is no {what} {name} here"))
            .suggesting(nearest(name, names))
    })
}

pub fn refuse_parent(position: &Position) -> Result<()> {
    match position.parent {
        Some(_) => Err(invalid(
            "--parent is for a form's elements and for predefined items; leave it out",
        )),
        None => Ok(()),
    }
}

/// Without a sibling, it goes last.
pub fn move_among<'d>(
    patch: &mut Patch<'d>,
    siblings: &[Element<'d>],
    name: &str,
    position: &Position,
) -> Result<()> {
    refuse_parent(position)?;
    let own = find(siblings, name, "member")?;
    if let Some(beside) =
        Beside::asked(position, siblings)?.or(siblings.last().copied().map(Beside::After))
    {
        beside.move_here(patch, own);
    }
    Ok(())
}
