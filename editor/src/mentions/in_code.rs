//! Mentions in a module.

use std::ops::Range;

use onecarta_indexer::code::{ModuleHeading, Place, Target, Use};
use onecarta_indexer::model::Kind;
use onecarta_indexer::model::kind_words::name_start;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::resolve::query::UnaliasedColumn;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::bound::{Rebinding, layer_texts, modules_of};
use onecarta_query::lookup::by_reference;
use onecarta_syntax::{Lines, Position};
use rustc_hash::FxHashSet;

use super::found::Mentions;
use super::in_queries::keep_column_names;
use super::sought::Sought;
use super::words::chain_before;

/// What only binding a module again can tell, by offsets in its file.
#[derive(Default)]
struct Rebound {
    /// The names that mean something else.
    resolved: FxHashSet<usize>,
    /// These read a query's column, which keeps its name.
    column_reads: FxHashSet<usize>,
    unaliased: Vec<UnaliasedColumn>,
}

/// `places` are the stored references to the thing. With a `heading`, the module is bound again.
pub fn in_module(
    snapshot: &Snapshot,
    sought: &Sought,
    text: &str,
    places: &[Place],
    heading: Option<&ModuleHeading>,
) -> Result<Mentions> {
    let lines = Lines::of(text);
    let rebound = match heading {
        Some(heading) => rebind(snapshot, heading, &lines)?,
        None => Rebound::default(),
    };
    let mut found = Mentions::default();
    for place in places {
        let position = Position {
            line: place.line,
            column: place.column,
        };
        let Some(name) = lines
            .offset(position)
            .and_then(|at| sought.spelling.at(text, at))
        else {
            continue;
        };
        if place.how == Use::Possible {
            found.doubtful.push(name.start);
        } else if !rebound.column_reads.contains(&name.start)
            && !is_default_form_alias(sought, text, &name)
        {
            found.add_use(name);
        }
    }
    keep_column_names(&mut found, text, &rebound.unaliased, snapshot.script());

    let certain: FxHashSet<usize> = found.certain.iter().map(|one| one.range.start).collect();
    for word in sought.spelling.words(text) {
        if !certain.contains(&word.start) && !rebound.resolved.contains(&word.start) {
            unresolved_word(sought, text, word, &mut found);
        }
    }
    Ok(found)
}

/// `Справочник.X.ФормаСписка` opens the default form, whatever that is called.
fn is_default_form_alias(sought: &Sought, text: &str, name: &Range<usize>) -> bool {
    let chain = chain_before(text, name.start);
    sought.kind() == Some(Kind::Form)
        && chain
            .last()
            .is_some_and(|word| Kind::from_word(word) != Some(Kind::Form))
}

fn unresolved_word(sought: &Sought, text: &str, word: Range<usize>, found: &mut Mentions) {
    let line = text[..word.start].rsplit('\n').next().unwrap_or_default();
    let chain = chain_before(text, word.start);
    if sought.ends_full_name(text, &word) {
        // A doc comment's types are what the check knows parameters by.
        let is_type = match name_start(chain[0]) {
            Some(start) => start.facet.is_some() || start.kind == Kind::DefinedType,
            None => Kind::from_word(chain[0]).is_none(),
        };
        let is_in_comment = line.trim_start().starts_with("//")
            || line.contains("//") && !line.contains(['"', '|']);
        let is_method = sought.module.is_some();
        if is_type && !is_method && is_in_comment {
            found.add(word, false);
        } else {
            found.doubtful.push(word.start);
        }
        return;
    }
    let is_comment = line
        .trim_start_matches(['|', ' ', '\t', '\u{feff}'])
        .starts_with("//");
    let after = &text[word.end..];
    let is_quoted = line.trim_end().ends_with(['"', ','])
        && after.starts_with(['"', ','])
        && line.contains('"');
    let is_of_element = chain
        .last()
        .is_some_and(|owner| ["Элементы", "Items"].contains(owner));
    let is_member =
        line.ends_with('.') && !is_of_element && after.starts_with('(') == sought.module.is_some();
    let can_be_member =
        sought.is_data() || sought.module.is_some() || sought.kind().is_some_and(Kind::is_register);
    if !is_comment && (is_quoted || is_member && can_be_member) {
        found.doubtful.push(word.start);
    }
}

fn rebind(snapshot: &Snapshot, heading: &ModuleHeading, in_file: &Lines<'_>) -> Result<Rebound> {
    let mut rebound = Rebound::default();
    let Some(owner) = by_reference(snapshot, &heading.owner)? else {
        return Ok(rebound);
    };
    let texts = layer_texts(snapshot, &modules_of(snapshot, &owner)?, heading.kind)?;
    let rebinding = Rebinding {
        owner: &owner,
        kind: heading.kind,
        texts: &texts,
    };
    rebinding.run(snapshot, |parsed| {
        for module in parsed
            .site
            .modules
            .iter()
            .filter(|module| module.layer == heading.layer)
        {
            let bound = parsed.bind(module, None);
            // The stored text has plain line ends, so its offsets are not the file's.
            let place = |at: usize| in_file.offset(module.lines.position(at as u32));
            for reference in &bound.references {
                if !matches!(reference.target, Target::AnyMethod { .. }) {
                    rebound.resolved.extend(in_file.offset(reference.position));
                }
            }
            rebound.column_reads.extend(
                bound
                    .column_reads
                    .iter()
                    .filter_map(|at| place(*at as usize)),
            );
            for UnaliasedColumn { path, name } in bound.unaliased {
                if let (Some(start), Some(end)) = (place(path.start), place(path.end)) {
                    rebound.unaliased.push(UnaliasedColumn {
                        path: start..end,
                        name,
                    });
                }
            }
        }
        Ok(())
    })?;
    Ok(rebound)
}
