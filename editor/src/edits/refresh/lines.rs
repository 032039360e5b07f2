//! The three-way merge of a change-and-validate method.
//!
//! The copy holds the base's old text too: it is all that lies outside the insertions.

use onecarta_indexer::model::name::is_either;
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// Lines that only the extension has: an insertion, or one marker of a deletion.
struct Addition<'t> {
    /// How many of the base's lines come before it. Blank ones do not count.
    after: usize,
    lines: Vec<&'t str>,
    sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Insertion,
    DeletionStart,
    DeletionEnd,
}

fn is_marker(line: &str, russian: &str, english: &str) -> bool {
    let word = line
        .trim()
        .strip_prefix('#')
        .and_then(|rest| rest.split([' ', '\t', '/']).find(|word| !word.is_empty()));
    word.is_some_and(|word| is_either(word, russian, english))
}

/// The base's old lines, trimmed, and what the extension has between them.
fn take_apart(copy: &str) -> (Vec<&str>, Vec<Addition<'_>>) {
    let mut old = Vec::new();
    let mut additions: Vec<Addition<'_>> = Vec::new();
    let mut is_inserted = false;
    for line in copy.split('\n') {
        let sort = if is_inserted {
            is_inserted = !is_marker(line, "КонецВставки", "EndInsert");
            additions
                .last_mut()
                .into_iter()
                .for_each(|insertion| insertion.lines.push(line));
            continue;
        } else if is_marker(line, "Вставка", "Insert") {
            is_inserted = true;
            Sort::Insertion
        } else if is_marker(line, "Удаление", "Delete") {
            Sort::DeletionStart
        } else if is_marker(line, "КонецУдаления", "EndDelete") {
            Sort::DeletionEnd
        } else {
            old.extend(Some(line.trim()).filter(|line| !line.is_empty()));
            continue;
        };
        additions.push(Addition {
            after: old.len(),
            lines: vec![line],
            sort,
        });
    }
    (old, additions)
}

/// The base's new body with the copy's insertions and deletions. `None` if the base is as it was.
/// The error names the change that has lost its place.
pub fn carry_over(copy: &str, base: &str) -> Result<Option<String>, String> {
    let (old, additions) = take_apart(copy);
    let all: Vec<&str> = base.split('\n').collect();
    let filled: Vec<usize> = (0..all.len())
        .filter(|at| !all[*at].trim().is_empty())
        .collect();
    let new: Vec<&str> = filled.iter().map(|at| all[*at].trim()).collect();
    if old == new {
        return Ok(None);
    }
    // For each old line, its place among the new ones.
    let mut moved: Vec<Option<usize>> = vec![None; old.len()];
    for step in capture_diff_slices(Algorithm::Patience, &old, &new) {
        if matches!(step, DiffOp::Equal { .. }) {
            for (from, to) in step.old_range().zip(step.new_range()) {
                moved[from] = Some(to);
            }
        }
    }
    let places = places(&additions, &old, &moved, new.len())?;
    let mut lines: Vec<&str> = Vec::new();
    let mut copied = 0;
    for (addition, after) in additions.iter().zip(places) {
        // The first line is the rest of the heading's, and the last is the start of the ending's.
        let end = match addition.sort {
            Sort::DeletionStart => filled.get(after).copied().unwrap_or(all.len() - 1),
            _ => after.checked_sub(1).map_or(1, |before| filled[before] + 1),
        };
        lines.extend(&all[copied..end.clamp(copied, all.len())]);
        copied = end.clamp(copied, all.len());
        lines.extend(&addition.lines);
    }
    lines.extend(&all[copied..]);
    Ok(Some(lines.join("\n")))
}

/// For each addition, how many of the new lines come before it.
fn places(
    additions: &[Addition<'_>],
    old: &[&str],
    moved: &[Option<usize>],
    new_count: usize,
) -> Result<Vec<usize>, String> {
    let mut places = Vec::new();
    for (position, addition) in additions.iter().enumerate() {
        let at = addition.after;
        let by_earlier = at
            .checked_sub(1)
            .map_or(Some(0), |before| moved[before].map(|line| line + 1));
        let by_later = moved.get(at).copied().unwrap_or(Some(new_count));
        let is_beside = |other: Option<&Addition<'_>>, sort: Sort| {
            other.is_some_and(|other| other.after == at && other.sort == sort)
        };
        let place = match addition.sort {
            Sort::DeletionStart => {
                let end = additions[position..]
                    .iter()
                    .find(|one| one.sort == Sort::DeletionEnd)
                    .map_or(old.len(), |end| end.after);
                let is_intact = (at..end).all(|line| {
                    moved[line].is_some() && moved[line] == by_later.map(|first| first + line - at)
                });
                by_later.filter(|_| is_intact)
            }
            Sort::DeletionEnd => by_earlier,
            // It takes the place of the deleted lines beside it.
            _ if is_beside(additions[..position].last(), Sort::DeletionEnd) => by_earlier,
            _ if is_beside(additions.get(position + 1), Sort::DeletionStart) => by_later,
            // If the base has new lines just here, nothing tells which should run first.
            _ if by_earlier.is_some() && by_later.is_some() => {
                by_earlier.filter(|_| by_earlier == by_later)
            }
            _ => by_earlier.or(by_later),
        };
        let near = old.get(at).or(old.last()).copied().unwrap_or_default();
        places.push(place.ok_or_else(|| match addition.sort {
            Sort::Insertion => {
                format!("the base has changed where the extension inserts lines, near `{near}`")
            }
            _ => format!("the base has changed lines that the extension deletes, from `{near}`"),
        })?);
    }
    Ok(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(lines: &str) -> String {
        let spelled = lines
            .replace('+', "#Вставка")
            .replace('!', "#КонецВставки")
            .replace('-', "#Удаление")
            .replace('=', "#КонецУдаления");
        format!("\n{}\n", spelled.replace(' ', "\n"))
    }

    #[test]
    fn changes_keep_their_places_or_are_conflicts() {
        for (copy, base, expected) in [
            ("a + x ! b", "n a b m", Some("n a + x ! b m")),
            ("a + x ! b c", "a B c", Some("a + x ! B c")),
            ("a b + x ! c", "a B c", Some("a B + x ! c")),
            ("+ x ! a b", "a B", Some("+ x ! a B")),
            ("a b + x !", "A b", Some("A b + x !")),
            (
                "a - b c = + x ! d",
                "a n b c m d",
                Some("a n - b c = + x ! m d"),
            ),
            ("a + x ! b", "a n b", None),
            ("a b + x ! c d", "a B C d", None),
            ("a - b c = d", "a b n c d", None),
            ("a - b = c", "a B c", None),
        ] {
            assert_eq!(
                carry_over(&body(copy), &body(base)).ok().flatten(),
                expected.map(body),
                "{copy} onto {base}"
            );
        }
    }

    #[test]
    fn indents_and_blank_lines_are_no_change() {
        assert_eq!(carry_over(&body("a + x ! b"), "\n\ta\n\n\tb\n"), Ok(None));
    }
}
