//! A tool that changes something cannot be run again for a next page, so its answer is cut.

use onecarta_editor::Outcome;

const MOST_DIFF_BYTES: usize = 12_000;
const MOST_ENTRIES: usize = 30;

pub fn abridge(outcome: &mut Outcome) {
    let notes = &mut outcome.notes;
    shorten(&mut outcome.files, "files", notes);
    shorten(&mut outcome.changes, "changes", notes);
    shorten(&mut outcome.adopted, "adopted things", notes);
    shorten(&mut outcome.findings, "findings", notes);
    shorten(&mut outcome.uncertain, "uncertain places", notes);

    let diff = &mut outcome.diff;
    if diff.len() > MOST_DIFF_BYTES {
        let all_lines = diff.lines().count();
        let start = &diff[..diff.floor_char_boundary(MOST_DIFF_BYTES)];
        diff.truncate(start.rfind('\n').map_or(0, |line_end| line_end + 1));
        let kept = diff.lines().count();
        notes.push(format!(
            "the diff has {all_lines} lines, of which {kept} are given"
        ));
    }
}

pub fn shorten<T>(entries: &mut Vec<T>, what: &str, notes: &mut Vec<String>) {
    let count = entries.len();
    if count > MOST_ENTRIES {
        entries.truncate(MOST_ENTRIES);
        notes.push(format!(
            "there are {count} {what}, of which {MOST_ENTRIES} are listed"
        ));
    }
}
