//! The places where 1C compiles code.

use std::ops::{BitAnd, BitOr, Not};

/// A set of the places where 1C compiles code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contexts(u16);

impl Contexts {
    pub const NONE: Contexts = Contexts(0);
    pub const SERVER: Contexts = Contexts(1);
    pub const THIN_CLIENT: Contexts = Contexts(1 << 1);
    pub const WEB_CLIENT: Contexts = Contexts(1 << 2);
    pub const THICK_MANAGED_CLIENT: Contexts = Contexts(1 << 3);
    pub const THICK_ORDINARY_CLIENT: Contexts = Contexts(1 << 4);
    pub const EXTERNAL_CONNECTION: Contexts = Contexts(1 << 5);
    pub const MOBILE_CLIENT: Contexts = Contexts(1 << 6);
    pub const MOBILE_APP_CLIENT: Contexts = Contexts(1 << 7);
    pub const MOBILE_APP_SERVER: Contexts = Contexts(1 << 8);
    pub const MOBILE_STANDALONE_SERVER: Contexts = Contexts(1 << 9);
    pub const ALL: Contexts = Contexts((1 << 10) - 1);

    pub const SERVERS: Contexts = Contexts::SERVER
        .with(Contexts::MOBILE_APP_SERVER)
        .with(Contexts::MOBILE_STANDALONE_SERVER);
    pub const MANAGED_CLIENTS: Contexts = Contexts::THIN_CLIENT
        .with(Contexts::WEB_CLIENT)
        .with(Contexts::THICK_MANAGED_CLIENT)
        .with(Contexts::MOBILE_CLIENT)
        .with(Contexts::MOBILE_APP_CLIENT);
    pub const CLIENTS: Contexts = Contexts::MANAGED_CLIENTS.with(Contexts::THICK_ORDINARY_CLIENT);
    pub const THICK_CLIENTS: Contexts =
        Contexts::THICK_MANAGED_CLIENT.with(Contexts::THICK_ORDINARY_CLIENT);
    pub const MOBILE: Contexts = Contexts::MOBILE_CLIENT
        .with(Contexts::MOBILE_APP_CLIENT)
        .with(Contexts::MOBILE_APP_SERVER)
        .with(Contexts::MOBILE_STANDALONE_SERVER);

    pub const fn with(self, other: Contexts) -> Contexts {
        Contexts(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Contexts::NONE
    }

    pub fn overlaps(self, other: Contexts) -> bool {
        !(self & other).is_empty()
    }

    /// Each of its contexts, as a set of one.
    pub fn each(self) -> impl Iterator<Item = Contexts> {
        let all = (0..Contexts::ALL.0.count_ones()).map(|bit| Contexts(1 << bit));
        all.filter(move |one| self.overlaps(*one))
    }

    /// For storing; the numbers never change.
    pub fn bits(self) -> u16 {
        self.0
    }

    pub fn from_bits(bits: u16) -> Contexts {
        Contexts(bits) & Contexts::ALL
    }
}

impl BitOr for Contexts {
    type Output = Contexts;

    fn bitor(self, other: Contexts) -> Contexts {
        self.with(other)
    }
}

impl BitAnd for Contexts {
    type Output = Contexts;

    fn bitand(self, other: Contexts) -> Contexts {
        Contexts(self.0 & other.0)
    }
}

impl Not for Contexts {
    type Output = Contexts;

    fn not(self) -> Contexts {
        Contexts::from_bits(!self.0)
    }
}
