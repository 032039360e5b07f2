//! Reading a text that a command is given in a file or on standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use onecarta_indexer::disk::decode_text;
use onecarta_indexer::read::decode_xml;
use onecarta_query::{Code, Failure, Result};

/// `-` stands for standard input. `what` names the text in a message.
pub fn read_input(file: &Path, what: &str, most_bytes: usize) -> Result<String> {
    read_with(decode_text, file, what, most_bytes)
}

/// The same, for XML, which says what encoding it is in.
pub fn read_xml_input(file: &Path, what: &str, most_bytes: usize) -> Result<String> {
    read_with(decode_xml, file, what, most_bytes)
}

fn read_with(
    decode: fn(&[u8]) -> Option<Cow<'_, str>>,
    file: &Path,
    what: &str,
    most_bytes: usize,
) -> Result<String> {
    let is_standard = file == Path::new("-");
    let place = if is_standard {
        "standard input".to_owned()
    } else {
        file.display().to_string()
    };
    let message = |cause: &str| format!("cannot read {what} from {place}: {cause}");
    let failed = |error: std::io::Error| Failure::of_file(&error, message(&error.to_string()));
    let input: Box<dyn Read> = if is_standard {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(file).map_err(failed)?)
    };
    let mut bytes = Vec::new();
    input
        .take(most_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() > most_bytes {
        let cause = format!("it is longer than the limit of {} MiB", most_bytes >> 20);
        return Err(Failure::new(Code::InvalidArgument, message(&cause)));
    }
    match decode(&bytes) {
        Some(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Failure::new(
            Code::InvalidArgument,
            message("it is not in UTF-8; save it as UTF-8"),
        )),
    }
}
