//! The part of a graph that a picture has room for, and that part as Mermaid's text.

use rustc_hash::FxHashSet;

use super::answer::{Graph, Link};

/// At each depth on each side. More cannot be read.
const MOST_OBJECTS_IN_COLUMN: usize = 25;

pub struct Drawn<'g> {
    /// The start first.
    pub objects: Vec<DrawnObject<'g>>,
    pub links: Vec<DrawnLink<'g>>,
    /// How many links have no room.
    pub left_out: usize,
}

pub struct DrawnObject<'g> {
    pub name: &'g str,
    /// The start's is 0. What leads to it is on its left.
    pub column: i32,
}

/// Its ends are positions among the objects.
pub struct DrawnLink<'g> {
    pub from: usize,
    pub to: usize,
    pub link: &'g Link,
}

impl Graph {
    pub fn drawn(&self) -> Drawn<'_> {
        let mut objects = vec![DrawnObject {
            name: &self.name,
            column: 0,
        }];
        // Each kind of link gets its turn, so that hundreds of one kind do not crowd the others out.
        let mut by_turn: Vec<(usize, &Link)> = Vec::new();
        for run in self
            .links
            .chunk_by(|left, right| (left.depth, left.how) == (right.depth, right.how))
        {
            by_turn.extend(run.iter().enumerate());
        }
        by_turn.sort_by_key(|(turn, link)| (link.depth.abs(), *turn));
        let mut names = FxHashSet::from_iter([self.name.as_str()]);
        for (_, link) in by_turn {
            let (near, far) = link.near_and_far();
            let column = if self.to.is_some() {
                link.depth.abs()
            } else {
                link.depth
            };
            let in_column = objects
                .iter()
                .filter(|object| object.column == column)
                .count();
            if in_column < MOST_OBJECTS_IN_COLUMN && names.contains(near) && names.insert(far) {
                objects.push(DrawnObject { name: far, column });
            }
        }
        let position = |name: &str| objects.iter().position(|object| object.name == name);
        let mut links = Vec::new();
        for link in self
            .links
            .iter()
            .filter(|link| names.contains(&*link.from) && names.contains(&*link.to))
        {
            if let (Some(from), Some(to)) = (position(&link.from), position(&link.to)) {
                links.push(DrawnLink { from, to, link });
            }
        }
        Drawn {
            left_out: self.links.len() - links.len(),
            objects,
            links,
        }
    }

    /// Names are identifiers, so they need no escaping between quotes.
    pub fn to_mermaid(&self) -> String {
        let drawn = self.drawn();
        let mut lines = vec!["flowchart LR".to_owned()];
        for (number, object) in drawn.objects.iter().enumerate() {
            lines.push(format!("  n{number}[\"{}\"]", object.name));
        }
        for DrawnLink { from, to, link } in &drawn.links {
            lines.push(format!("  n{from} -->|\"{}\"| n{to}", link.label()));
        }
        if drawn.left_out > 0 {
            lines.push(format!(
                "  more[\"{} more links are not drawn\"]",
                drawn.left_out
            ));
        }
        lines.join("\n") + "\n"
    }
}
