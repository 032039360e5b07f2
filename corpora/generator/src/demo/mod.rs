//! The demo: a small trading configuration, and an extension that adds loyalty cards to it.

mod base;
mod extension;
mod modules;

use std::io;
use std::path::Path;

pub use base::base;
pub use extension::extension;

use crate::Format;

/// Writes `designer/` and `edt/`, each with `base/` and `extension/`.
pub fn write(folder: &Path) -> io::Result<()> {
    for (format, name) in [(Format::Designer, "designer"), (Format::Edt, "edt")] {
        crate::write(&base(), format, &folder.join(name).join("base"))?;
        crate::write(&extension(), format, &folder.join(name).join("extension"))?;
    }
    Ok(())
}
