//! The list of bases that 1C's own launcher shows.

use std::path::Path;

use onecarta_indexer::model::name::same;

use crate::logs::decode;

#[derive(Default)]
struct Listed {
    name: String,
    id: String,
    /// A folder of the list has none.
    connection: Option<String>,
}

/// The name and the connection string of each.
pub fn listed_bases() -> Vec<(String, String)> {
    let with_connection = |base: Listed| Some((base.name, base.connection?));
    entries().into_iter().filter_map(with_connection).collect()
}

/// Of the base that has this id or this name.
pub fn listed_connection(label: &str) -> Option<String> {
    let mut all = entries().into_iter();
    all.find(|base| same(&base.id, label) || same(&base.name, label))?
        .connection
}

fn entries() -> Vec<Listed> {
    let on_windows =
        std::env::var_os("APPDATA").map(|folder| Path::new(&folder).join("1C/1CEStart/ibases.v8i"));
    let elsewhere = std::env::home_dir().map(|home| home.join(".1C/1cestart/ibases.v8i"));
    let mut bases: Vec<Listed> = Vec::new();
    for list in [on_windows, elsewhere].into_iter().flatten() {
        let text = decode(&std::fs::read(list).unwrap_or_default());
        for line in text.lines() {
            if let Some(section) = line
                .trim()
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'))
            {
                bases.push(Listed {
                    name: section.to_owned(),
                    ..Listed::default()
                });
            } else if let Some(base) = bases.last_mut() {
                match line.split_once('=') {
                    Some(("Connect", connection)) => base.connection = Some(connection.to_owned()),
                    Some(("ID", id)) => id.trim().clone_into(&mut base.id),
                    _ => {}
                }
            }
        }
    }
    bases
}
