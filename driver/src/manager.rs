//! The test manager's configuration, as Configurator XML.

use std::io;
use std::path::Path;

macro_rules! files {
    ($($path:expr,)*) => { &[$(($path, include_str!(concat!("../../bsl/manager/", $path))),)*] };
}

/// Each file's path, and its text.
pub const FILES: &[(&str, &str)] = files![
    "Configuration.xml",
    "Ext/ManagedApplicationModule.bsl",
    "Languages/Русский.xml",
    "DataProcessors/Мост.xml",
    "DataProcessors/Мост/Forms/Форма.xml",
    "DataProcessors/Мост/Forms/Форма/Ext/Form.xml",
    "DataProcessors/Мост/Forms/Форма/Ext/Form/Module.bsl",
];

pub fn write(folder: &Path) -> io::Result<()> {
    for (path, text) in FILES {
        let file = folder.join(path);
        std::fs::create_dir_all(file.parent().unwrap_or(folder))?;
        std::fs::write(file, text)?;
    }
    Ok(())
}
