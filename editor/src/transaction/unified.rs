//! The changed files as a list, and as a unified diff.

use std::time::Duration;

use onecarta_indexer::model::LayerId;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use similar::TextDiff;

use super::outcome::{ChangedFile, FileChangeKind};
use crate::files::{Changes, SourceFile};

/// After this a file's diff is still right, though not the shortest.
const LONGEST_SEARCH: Duration = Duration::from_millis(500);

struct Shown<'c> {
    file: ChangedFile,
    before: Option<&'c [u8]>,
    after: Option<&'c [u8]>,
}

pub fn describe(
    changes: &Changes,
    origin: impl Fn(LayerId) -> String,
) -> (Vec<ChangedFile>, String) {
    let source_of = |file: &SourceFile, path: &Option<String>| {
        let old = SourceFile {
            layer: file.layer,
            path: path.clone()?,
        };
        changes
            .get(&old)
            .is_some_and(|change| change.after.is_none())
            .then_some(old)
    };
    let present = changes.iter().filter(|(_, change)| change.after.is_some());
    let moved: FxHashSet<SourceFile> = present
        .filter_map(|(file, change)| source_of(file, &change.moved_from))
        .collect();
    let mut all = Vec::new();
    for (file, change) in changes.iter().filter(|(file, _)| !moved.contains(file)) {
        let old = source_of(file, &change.moved_from).filter(|_| change.after.is_some());
        let before = old
            .as_ref()
            .map_or(&change.before, |old| &changes[old].before);
        let kind = match (before, &change.after) {
            _ if old.is_some() => FileChangeKind::Renamed,
            (None, _) => FileChangeKind::Added,
            (_, None) => FileChangeKind::Removed,
            _ => FileChangeKind::Changed,
        };
        all.push(Shown {
            file: ChangedFile {
                file: file.path.clone(),
                change: kind,
                old_file: old.map(|old| old.path),
                origin: origin(file.layer),
            },
            before: before.as_deref(),
            after: change.after.as_deref(),
        });
    }
    let diffs: Vec<String> = all.par_iter().map(unified).collect();
    (
        all.into_iter().map(|shown| shown.file).collect(),
        diffs.concat(),
    )
}

fn unified(
    Shown {
        file,
        before,
        after,
    }: &Shown<'_>,
) -> String {
    let old_path = file.old_file.as_ref().unwrap_or(&file.file);
    let mut out = format!("diff --git a/{old_path} b/{}\n", file.file);
    out.push_str(&match file.change {
        FileChangeKind::Added => "new file mode 100644\n".to_owned(),
        FileChangeKind::Removed => "deleted file mode 100644\n".to_owned(),
        FileChangeKind::Renamed => format!("rename from {old_path}\nrename to {}\n", file.file),
        FileChangeKind::Changed => String::new(),
    });
    let old = before.map_or("/dev/null".to_owned(), |_| format!("a/{old_path}"));
    let new = after.map_or("/dev/null".to_owned(), |_| format!("b/{}", file.file));
    match [before, after].map(|bytes| std::str::from_utf8(bytes.unwrap_or_default())) {
        _ if before == after => {}
        [Ok(before), Ok(after)] => {
            let diff = TextDiff::configure()
                .timeout(LONGEST_SEARCH)
                .diff_lines(before, after);
            out.push_str(&diff.unified_diff().header(&old, &new).to_string());
        }
        _ => out.push_str(&format!("Binary files {old} and {new} differ\n")),
    }
    out
}
