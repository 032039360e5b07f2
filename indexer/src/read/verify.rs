//! Whether files are still as a build saw them.

use super::files::Files;
use super::listing::native;
use super::stamp::{Stamp, State};

pub enum Verdict {
    Same,
    /// Written again, or too recent to tell by its times, but with the same content. This is its
    /// state now.
    Touched(State),
    /// Still absent, though a folder on its way has changed and had to be listed.
    StillAbsent,
    Changed,
}

#[derive(Clone, Copy, PartialEq)]
enum Folder {
    /// No name in it has come or gone since the files were seen.
    Settled,
    Changed,
    Absent,
}

/// For one thread. It is fastest when the files of one folder come together.
pub struct Verifier<'f> {
    files: &'f Files,
    /// When the files were last seen, in nanoseconds since 1970.
    seen: u64,
    /// No path had another letter case then, so one can have it now only in a changed folder.
    was_case_plain: bool,
    /// The folders on the way to the last absent file, from the root down.
    way: Vec<(String, Folder)>,
}

impl<'f> Verifier<'f> {
    pub fn new(files: &'f Files, seen: u64, was_case_plain: bool) -> Verifier<'f> {
        Verifier {
            files,
            seen,
            was_case_plain,
            way: Vec::new(),
        }
    }

    pub fn verify(&mut self, stamp: &Stamp) -> Verdict {
        let Some(then) = stamp.state else {
            return self.verify_absent(&stamp.path);
        };
        match self.state_at(&stamp.path) {
            Some(now) if then == now && now.is_settled_at(self.seen) => Verdict::Same,
            Some(now) if then.size == now.size => {
                let again = self.files.read(stamp.path.clone(), |_| Ok(())).stamp;
                match again.state {
                    Some(state) if again.hash == stamp.hash => Verdict::Touched(state),
                    _ => Verdict::Changed,
                }
            }
            _ => Verdict::Changed,
        }
    }

    fn verify_absent(&mut self, path: &str) -> Verdict {
        let trusts_folder_times = self.was_case_plain && !path.starts_with("..");
        let mut parent = Folder::Changed;
        if trusts_folder_times {
            parent = self.parent_of(path);
        }
        if parent != Folder::Absent && self.state_at(path).is_some() {
            return Verdict::Changed;
        }
        if parent != Folder::Changed {
            return Verdict::Same;
        }
        // Listing a folder costs five times as much as asking for its times.
        match self.files.respell(path) {
            Some(real) if self.state_at(&real).is_some() => Verdict::Changed,
            _ if trusts_folder_times => Verdict::StillAbsent,
            _ => Verdict::Same,
        }
    }

    /// The first folder on the way to the file that is not settled, if any.
    fn parent_of(&mut self, path: &str) -> Folder {
        let ends = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at));
        for (depth, end) in ends.enumerate() {
            let name = &path[..end];
            if self.way.get(depth).is_none_or(|(known, _)| known != name) {
                let folder = match self.state_at(name) {
                    Some(state) if state.is_settled_at(self.seen) => Folder::Settled,
                    Some(_) => Folder::Changed,
                    None => Folder::Absent,
                };
                self.way.truncate(depth);
                self.way.push((name.to_owned(), folder));
            }
            let (_, folder) = self.way[depth];
            if folder != Folder::Settled {
                return folder;
            }
        }
        Folder::Settled
    }

    fn state_at(&self, path: &str) -> Option<State> {
        let metadata = std::fs::metadata(native(self.files.root(), path)).ok()?;
        Some(State::of(&metadata))
    }
}
