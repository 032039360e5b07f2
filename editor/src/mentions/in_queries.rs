//! Mentions in the text of a query.

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::is_either;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::resolve::query::{UnaliasedColumn, named_in};
use onecarta_indexer::store::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

use super::found::Mentions;
use super::sought::Sought;
use super::words::chain_before;

pub fn in_query(snapshot: &Snapshot, sought: &Sought, text: &str) -> Mentions {
    let mut found = Mentions::default();
    let named = named_in(snapshot, text);
    for &(at, node) in &named.places {
        if sought.is(node)
            && let Some(name) = sought.spelling.at(text, at)
        {
            found.add_use(name);
        }
    }
    keep_column_names(&mut found, text, &named.unaliased, snapshot.script());

    let resolved: FxHashSet<usize> = named.places.iter().map(|(at, _)| *at).collect();
    let mut aliases = FxHashMap::default();
    for word in sought.spelling.words(text) {
        if resolved.contains(&word.start) {
            continue;
        }
        let chain = chain_before(text, word.start);
        if sought.module.is_none() && sought.ends_full_name(text, &word) {
            if *aliases
                .entry(chain[0])
                .or_insert_with(|| is_alias(text, chain[0]))
            {
                found.doubtful.push(word.start);
            } else {
                found.add_use(word);
            }
        } else if !named.is_parsed && sought.is_data() && !chain.is_empty() {
            found.doubtful.push(word.start);
        }
    }
    found
}

/// A table is often called `Документ`, and then `Документ.X` is its field.
fn is_alias(text: &str, name: &str) -> bool {
    let words: Vec<&str> = text
        .split(|letter: char| letter.is_whitespace() || ",;()".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let is_declaration =
        |pair: &[&str]| is_either(pair[0], "КАК", "AS") && is_either(pair[1], name, name);
    words.windows(2).any(is_declaration)
}

/// Gives an alias to each column that takes its name from a mention.
pub fn keep_column_names(
    found: &mut Mentions,
    text: &str,
    columns: &[UnaliasedColumn],
    script: Script,
) {
    for UnaliasedColumn { path, name } in columns {
        let has_mention = found
            .certain
            .iter()
            .any(|one| path.contains(&one.range.start));
        if !has_mention {
            continue;
        }
        let mut before = text[..path.start].trim_end();
        let mut after = &text[path.end..];
        while let (Some(opened), Some(closed)) = (
            before.strip_suffix('('),
            after.trim_start().strip_prefix(')'),
        ) {
            // These are the parentheses of a nested table's columns.
            if opened.ends_with('.') {
                break;
            }
            (before, after) = (opened.trim_end(), closed);
        }
        let at = text.len() - after.strip_prefix(".*").unwrap_or(after).len();
        let is_english = script == Script::English
            || text[..at].contains("SELECT") && !text[..at].contains("ВЫБРАТЬ");
        let alias = format!(" {} {name}", if is_english { "AS" } else { "КАК" });
        if found.aliases.iter().all(|(known, _)| *known != at) {
            found.aliases.push((at, alias));
        }
    }
}
