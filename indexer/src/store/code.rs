//! How a snapshot keeps bound code.
//!
//! Each module has rows among its object's bodies, under its number. The places where code names
//! things are rows of the usages' tables, with negative ids.

use xxhash_rust::xxh3::xxh3_64;

use crate::code::MemberUses;
use crate::codec::decompress;
use crate::model::name::fold;

pub const TEXT: &str = "module-text";
pub const HEADING: &str = "module-heading";
/// Only a module that has findings has this row.
pub const FINDINGS: &str = "module-findings";
/// One for a top-level object, under no member.
pub const EXPORTS: &str = "exports";

/// An object's places are spread over this many rows, so that one member is quick to read.
const ROWS_OF_AN_OBJECT: i64 = 16;
/// So are the calls through values of unknown type, by the method's name.
const ROWS_OF_ANY_METHOD: i64 = 16384;

/// The id of a row of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlacesId(pub i64);

impl PlacesId {
    pub fn of_member(object: u32, member: &str) -> PlacesId {
        PlacesId::in_object(object, spread(member, ROWS_OF_AN_OBJECT))
    }

    pub fn all_of(object: u32) -> impl Iterator<Item = PlacesId> {
        (0..ROWS_OF_AN_OBJECT).map(move |row| PlacesId::in_object(object, row))
    }

    fn in_object(object: u32, row: i64) -> PlacesId {
        PlacesId(-1 - ROWS_OF_ANY_METHOD - i64::from(object) * ROWS_OF_AN_OBJECT - row)
    }

    pub fn of_any_method(name: &str) -> PlacesId {
        PlacesId(-1 - spread(name, ROWS_OF_ANY_METHOD))
    }
}

fn spread(name: &str, rows: i64) -> i64 {
    (xxh3_64(fold(name).as_bytes()) % rows as u64) as i64
}

/// Records of `MemberUses`, one after another, and not yet compressed. Two such can be joined.
pub struct PlacesChunk {
    pub id: PlacesId,
    pub records: Vec<u8>,
}

impl PlacesChunk {
    pub fn push(&mut self, uses: &MemberUses) {
        rmp_serde::encode::write(&mut self.records, uses)
            .expect("plain data always encodes into memory");
    }
}

pub fn decode_places(blob: &[u8]) -> Result<Vec<MemberUses>, String> {
    let plain = decompress(blob)?;
    let mut rest = &plain[..];
    let mut all = Vec::new();
    while !rest.is_empty() {
        all.push(rmp_serde::from_read(&mut rest).map_err(|error| error.to_string())?);
    }
    Ok(all)
}

pub fn decode_text(blob: &[u8]) -> Result<String, String> {
    let bytes = decompress(blob)?;
    let text = simdutf8::basic::from_utf8(&bytes).map_err(|error| error.to_string())?;
    Ok(text.to_owned())
}
