//! Writing a configuration into a folder, in either format.

use std::io;
use std::path::Path;

use onecarta_editor::write::{Dialect, NewFile, Version};
use onecarta_indexer::model::Script;
use onecarta_indexer::read;

use crate::files;
use crate::spec::Object;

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

pub(crate) fn write_root(configuration: &Object, format: Format, folder: &Path) -> io::Result<()> {
    save(
        files::of_root(&dialect(format), configuration),
        format,
        folder,
    )
}

pub(crate) fn write_object(
    object: &Object,
    configuration: &str,
    format: Format,
    folder: &Path,
) -> io::Result<()> {
    save(
        files::of_object(&dialect(format), configuration, object),
        format,
        folder,
    )
}

fn dialect(format: Format) -> Dialect {
    let format = match format {
        Format::Designer => read::Format::Hierarchical,
        Format::Flat => read::Format::Flat,
        Format::Edt => read::Format::Edt,
    };
    Dialect::new(format, Version::numbered(Version::USUAL), Script::Russian)
}

fn save(files: Vec<NewFile>, format: Format, folder: &Path) -> io::Result<()> {
    for mut file in files {
        if format == Format::Edt {
            file = file.in_edt_project();
        }
        let path = folder.join(file.path);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, file.text)?;
    }
    Ok(())
}
