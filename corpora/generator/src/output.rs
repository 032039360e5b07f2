//! Writing a configuration into a folder, in either format.

use std::io;
use std::path::Path;

use crate::markup::File;
use crate::spec::Object;
use crate::{designer, edt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A hierarchical Configurator dump
    Designer,
    /// A flat Configurator dump
    Flat,
    /// An EDT project
    Edt,
}

/// Writes a configuration whose root holds all of its objects.
pub fn write(configuration: &Object, format: Format, folder: &Path) -> io::Result<()> {
    write_root(configuration, format, folder)?;
    for object in &configuration.children {
        write_object(object, &configuration.name, format, folder)?;
    }
    Ok(())
}

/// Writes the root file, which takes only the kinds and names of its children, and its languages.
pub(crate) fn write_root(configuration: &Object, format: Format, folder: &Path) -> io::Result<()> {
    save(
        if format == Format::Edt {
            edt::root(configuration)
        } else {
            designer::root(configuration)
        },
        folder,
    )
}

pub(crate) fn write_object(
    object: &Object,
    configuration: &str,
    format: Format,
    folder: &Path,
) -> io::Result<()> {
    let files = match format {
        Format::Edt => edt::object(object, configuration),
        _ => designer::object(object, configuration, format == Format::Flat),
    };
    save(files, folder)
}

fn save(files: Vec<File>, folder: &Path) -> io::Result<()> {
    for (path, text) in files {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}
