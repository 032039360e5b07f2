//! The list of bases that 1C's own launcher shows.

use std::path::Path;

use crate::logs::decode;

/// The name and the connection string of each.
pub fn listed_bases() -> Vec<(String, String)> {
    let on_windows =
        std::env::var_os("APPDATA").map(|folder| Path::new(&folder).join("1C/1CEStart/ibases.v8i"));
    let elsewhere = std::env::home_dir().map(|home| home.join(".1C/1cestart/ibases.v8i"));
    let mut bases = Vec::new();
    for list in [on_windows, elsewhere].into_iter().flatten() {
        let text = decode(&std::fs::read(list).unwrap_or_default());
        let mut name = "";
        for line in text.lines() {
            if let Some(section) = line
                .trim()
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'))
            {
                name = section;
            } else if let Some(connection) = line.strip_prefix("Connect=") {
                bases.push((name.to_owned(), connection.to_owned()));
            }
        }
    }
    bases
}
