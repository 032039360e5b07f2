//! Blobs: MessagePack with structs as arrays, compressed with LZ4.
//!
//! An array that is shorter than its struct leaves the last fields at their defaults, so a field
//! can be appended without a new format.

use std::cell::RefCell;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;
use crate::disk::Replacement;
use crate::model::Node;

/// LZ4 cannot expand further, so a larger claim is damage and must not be allocated.
const MAX_EXPANSION: usize = 256;

/// Each level of the deepest XML that is read takes two here.
const MAX_DEPTH: usize = 2 * crate::read::MAX_DEPTH as usize + 96;

thread_local! {
    static PLAIN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    PLAIN.with_borrow_mut(|plain| {
        plain.clear();
        rmp_serde::encode::write(plain, value).expect("plain data always encodes into memory");
        compress(plain)
    })
}

pub fn compress(plain: &[u8]) -> Vec<u8> {
    let mut blob = lz4_flex::compress_prepend_size(plain);
    blob.shrink_to_fit();
    blob
}

pub fn decode<T: DeserializeOwned>(blob: &[u8]) -> Result<T, String> {
    let plain = decompress(blob)?;
    let mut reader = rmp_serde::Deserializer::from_read_ref(&plain);
    reader.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut reader).map_err(|error| error.to_string())
}

/// A node with only the fields that are stored before its children, which are most of it.
pub fn decode_heading(blob: &[u8]) -> Result<Node, String> {
    let plain = decompress(blob)?;
    let mut fields = &plain[..];
    rmp::decode::read_array_len(&mut fields).map_err(|error| error.to_string())?;
    let mut reader = rmp_serde::Deserializer::from_read_ref(fields);
    reader.set_max_depth(MAX_DEPTH);
    let mut read = || -> Result<Node, rmp_serde::decode::Error> {
        Ok(Node {
            kind: Deserialize::deserialize(&mut reader)?,
            name: Deserialize::deserialize(&mut reader)?,
            uuid: Deserialize::deserialize(&mut reader)?,
            synonym: Deserialize::deserialize(&mut reader)?,
            types: Deserialize::deserialize(&mut reader)?,
            properties: Deserialize::deserialize(&mut reader)?,
            ..Node::default()
        })
    };
    read().map_err(|error| error.to_string())
}

pub fn decompress(blob: &[u8]) -> Result<Vec<u8>, String> {
    let (size, packed) =
        lz4_flex::block::uncompressed_size(blob).map_err(|error| error.to_string())?;
    if size > packed.len().saturating_mul(MAX_EXPANSION) {
        return Err("a record claims an impossible size".to_owned());
    }
    lz4_flex::decompress(packed, size).map_err(|error| error.to_string())
}

/// A file that is not synced, and whose loss costs only a full build. It is replaced in one step.
pub fn write_file<T: Serialize>(path: &Path, value: &T) -> crate::Result<()> {
    let blob = encode(value);
    let content = [&xxh3_64(&blob).to_le_bytes(), &blob[..]].concat();
    Replacement::of(path)
        .disposable()
        .write(&content)
        .map_err(Error::write(path))
}

pub fn read_file<T: DeserializeOwned>(path: &Path) -> crate::Result<T> {
    let bytes = std::fs::read(path).map_err(Error::damaged(path))?;
    let whole = bytes
        .split_first_chunk()
        .filter(|(sum, blob)| u64::from_le_bytes(**sum) == xxh3_64(blob));
    whole
        .ok_or_else(|| "its checksum is wrong".to_owned())
        .and_then(|(_, blob)| decode(blob))
        .map_err(Error::damaged(path))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Kind, Node};

    #[test]
    fn a_record_written_before_a_field_was_appended_still_reads() {
        let older = encode(&(Kind::Catalog, "Товары"));
        assert_eq!(
            decode::<Node>(&older),
            Ok(Node::new(Kind::Catalog, "Товары"))
        );
    }

    #[test]
    fn damage_is_an_error() {
        assert!(decode::<Node>(&[0xff, 0xff, 0xff, 0x7f, 1]).is_err());
        assert!(decode::<Node>(&[]).is_err());
    }
}
