//! What the commands with `--picture` do with one.

use std::path::Path;

use onecarta_query::{Failure, Result};

use crate::operation::{CommandCall, Status};
use crate::outcome::Printable;

/// `answer` is what the picture of `name` was drawn from.
pub fn write_picture(
    file: &Path,
    picture: &[u8],
    name: &str,
    answer: &impl Printable,
    call: &CommandCall,
) -> Result<Status> {
    let shown = file.display();
    std::fs::write(file, picture).map_err(|error| {
        Failure::of_file(
            &error,
            format!("cannot write {shown}: {error}; choose another file"),
        )
    })?;
    call.remark(&format!("Drew {name} into {shown}."));
    // A person has asked for the picture instead of the list. A program gets both.
    Ok(if call.output.json {
        call.print(answer)
    } else {
        Status::Done
    })
}
