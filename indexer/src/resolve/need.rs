//! What a resolved result depends on, as small hashes. A collision only makes an update resolve one
//! object more.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::model::Kind;
use crate::model::name::fold_char;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Need(u32);

impl Need {
    /// Whether there is such an object, and how it is spelled.
    pub fn existence(kind: Kind, name: &str) -> Need {
        Need::of(0, kind, name)
    }

    /// All that the object declares.
    pub fn content(kind: Kind, name: &str) -> Need {
        Need::of(1, kind, name)
    }

    /// The names of all objects of a kind.
    pub fn listing(kind: Kind) -> Need {
        Need::of(2, kind, "")
    }

    /// Which modules the object has, and whether each is whole.
    pub fn modules(kind: Kind, object: &str) -> Need {
        Need::of(3, kind, object)
    }

    /// All that the object's modules declare.
    pub fn exports(kind: Kind, object: &str) -> Need {
        Need::of(4, kind, object)
    }

    /// What the object's modules declare under this name, if anything.
    pub fn export(kind: Kind, object: &str, name: &str) -> Need {
        Need::of(Need::of(5, kind, object).0, kind, name)
    }

    /// All that can be called, or named, without a module's name.
    pub fn global_exports() -> Need {
        Need::of(6, Kind::Configuration, "")
    }

    pub fn type_id(id: Uuid) -> Need {
        Need(xxhash_rust::xxh3::xxh3_64(id.as_bytes()) as u32)
    }

    /// FNV-1a over the folded letters. `й` counts as `и`, so that a decomposed name gives the same.
    fn of(aspect: u32, kind: Kind, name: &str) -> Need {
        let letters = name
            .chars()
            .map(fold_char)
            .filter(|letter| !matches!(letter, '\u{306}' | '\u{308}'));
        let parts = [aspect, kind as u32]
            .into_iter()
            .chain(letters.map(|letter| if letter == 'й' { 'и' } else { letter } as u32));
        Need(parts.fold(0x811c_9dc5, |hash, part| {
            (hash ^ part).wrapping_mul(0x0100_0193)
        }))
    }
}
