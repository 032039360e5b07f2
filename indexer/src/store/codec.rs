//! Blobs: MessagePack with structs as arrays, compressed with LZ4.
//!
//! An array that is shorter than its struct leaves the last fields at their defaults, so a field can be
//! appended without a new format.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// LZ4 cannot expand further, so a larger claim is damage and must not be allocated.
const MAX_EXPANSION: usize = 256;

thread_local! {
    static PLAIN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    PLAIN.with_borrow_mut(|plain| {
        plain.clear();
        rmp_serde::encode::write(plain, value).expect("plain data always encodes into memory");
        let mut blob = lz4_flex::compress_prepend_size(plain);
        blob.shrink_to_fit();
        blob
    })
}

pub fn decode<T: DeserializeOwned>(blob: &[u8]) -> Result<T, String> {
    let (size, packed) = lz4_flex::block::uncompressed_size(blob).map_err(|error| error.to_string())?;
    if size > packed.len().saturating_mul(MAX_EXPANSION) {
        return Err("a record claims an impossible size".to_owned());
    }
    let plain = lz4_flex::decompress(packed, size).map_err(|error| error.to_string())?;
    rmp_serde::from_slice(&plain).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Kind, Node};

    #[test]
    fn a_record_written_before_a_field_was_appended_still_reads() {
        let older = encode(&(Kind::Catalog, "Товары"));
        assert_eq!(decode::<Node>(&older), Ok(Node::new(Kind::Catalog, "Товары")));
    }

    #[test]
    fn damage_is_an_error() {
        assert!(decode::<Node>(&[0xff, 0xff, 0xff, 0x7f, 1]).is_err());
        assert!(decode::<Node>(&[]).is_err());
    }
}
