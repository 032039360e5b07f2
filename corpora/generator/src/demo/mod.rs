//! The demo: a small trading configuration, and an extension that adds loyalty cards to it.

mod base;
mod extension;
mod modules;

use std::io;
use std::path::Path;

pub use self::base::base;
pub use self::extension::extension;
use crate::output::Format;

/// Writes `designer/` and `edt/`, each with `base/` and `extension/`.
pub fn write(folder: &Path) -> io::Result<()> {
    for (format, name) in [(Format::Designer, "designer"), (Format::Edt, "edt")] {
        crate::output::write(&base(), format, &folder.join(name).join("base"))?;
        crate::output::write(&extension(), format, &folder.join(name).join("extension"))?;
    }
    Ok(())
}
