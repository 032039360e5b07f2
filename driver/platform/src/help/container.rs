//! The container that an `.hbk` file is: named documents, each a chain of blocks.

const FILE_HEADER_BYTES: usize = 16;
/// A line break, three numbers of eight hexadecimal digits with a space after each, a line break.
const BLOCK_HEADER_BYTES: usize = 31;
const NO_BLOCK: usize = 0x7fff_ffff;
/// Three numbers: where the name is, where the body is, and `NO_BLOCK`.
const ENTRY_BYTES: usize = 12;
/// Dates and flags come before a name.
const NAME_START: usize = 20;

/// The document called `name`. `None` if there is none, or the file is damaged.
pub fn document(file: &[u8], name: &str) -> Option<Vec<u8>> {
    let wanted: Vec<u8> = name
        .encode_utf16()
        .chain([0])
        .flat_map(u16::to_le_bytes)
        .collect();
    for entry in chain(file, FILE_HEADER_BYTES)?.as_chunks::<ENTRY_BYTES>().0 {
        let (numbers, _) = entry.as_chunks::<4>();
        let offset = |position: usize| u32::from_le_bytes(numbers[position]) as usize;
        if chain(file, offset(0))?
            .get(NAME_START..)?
            .starts_with(&wanted)
        {
            return chain(file, offset(1));
        }
    }
    None
}

fn chain(file: &[u8], first: usize) -> Option<Vec<u8>> {
    let size = number(file, first, 0).filter(|size| *size <= file.len())?;
    let mut content = Vec::with_capacity(size);
    let mut block = first;
    // Each block adds a byte or more, so a chain that loops ends too.
    while content.len() < size {
        let length = number(file, block, 1)
            .filter(|length| *length > 0)?
            .min(size - content.len());
        content.extend_from_slice(file.get(block + BLOCK_HEADER_BYTES..)?.get(..length)?);
        block = number(file, block, 2)?;
        if block == NO_BLOCK && content.len() < size {
            return None;
        }
    }
    Some(content)
}

/// Of a block's header: the document's size, the block's size, or the next block's offset.
fn number(file: &[u8], block: usize, position: usize) -> Option<usize> {
    let digits = file.get(block..)?.get(2 + 9 * position..)?.get(..8)?;
    usize::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}
