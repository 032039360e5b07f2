//! Whether a file is still as a build saw it.

use super::files::Files;
use super::listing::native;
use super::stamp::{Stamp, State};

pub enum Verdict {
    Same,
    /// Written again, or too recent to tell by its times, but with the same content. This is its
    /// state now.
    Touched(State),
    Changed,
}

impl Stamp {
    /// How the file differs from what was seen of it after `seen`, in nanoseconds since 1970.
    pub(crate) fn verify(&self, files: &Files, seen: u64) -> Verdict {
        let state_at = |path: &str| {
            std::fs::metadata(native(files.root(), path))
                .ok()
                .map(|metadata| State::of(&metadata))
        };
        let is_absent_in_any_case = || {
            files
                .respell(&self.path)
                .is_none_or(|real| state_at(&real).is_none())
        };
        match (self.state, state_at(&self.path)) {
            (None, None) if is_absent_in_any_case() => Verdict::Same,
            (Some(then), Some(now)) if then == now && now.is_settled_at(seen) => Verdict::Same,
            (Some(then), Some(now)) if then.size == now.size => {
                match files.read(self.path.clone(), |_| Ok(())).stamp {
                    Stamp {
                        state: Some(state),
                        hash,
                        ..
                    } if hash == self.hash => Verdict::Touched(state),
                    _ => Verdict::Changed,
                }
            }
            _ => Verdict::Changed,
        }
    }
}
