//! Where each format keeps the files of an object.

use serde::{Deserialize, Serialize};

use crate::model::{Kind, ModuleKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Hierarchical,
    Flat,
    Edt,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Format::Hierarchical => "configurator",
            Format::Flat => "configurator-flat",
            Format::Edt => "edt",
        }
    }
}

/// A file beside a descriptor.
#[derive(Clone, Copy)]
pub enum Sidecar {
    Form,
    Schema,
    Rights,
    Schedule,
    Predefined,
    PlanContent,
    Interface,
    MainInterface,
    Package,
}

/// The common start of the paths of one object's files.
#[derive(Clone, Debug)]
pub struct Place {
    format: Format,
    stem: String,
}

impl Place {
    pub fn at(format: Format, stem: String) -> Place {
        Place { format, stem }
    }

    pub fn root(format: Format) -> Place {
        Place::at(
            format,
            if format == Format::Hierarchical {
                ""
            } else {
                "Configuration"
            }
            .to_owned(),
        )
    }

    pub fn object(format: Format, kind: Kind, name: &str) -> Place {
        Place::at(format, String::new()).child(kind, name)
    }

    pub fn child(&self, kind: Kind, name: &str) -> Place {
        let (word, separator) = if self.format == Format::Flat {
            (kind.tag(), ".")
        } else {
            (kind.plural(), "/")
        };
        let joint = if self.stem.is_empty() { "" } else { separator };
        Place::at(
            self.format,
            [&self.stem, joint, word, separator, name].concat(),
        )
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn descriptor(&self) -> String {
        match self.format {
            Format::Hierarchical if self.stem.is_empty() => "Configuration.xml".to_owned(),
            Format::Hierarchical | Format::Flat => [&self.stem, ".xml"].concat(),
            Format::Edt => [
                &self.stem,
                "/",
                self.stem.rsplit('/').next().unwrap_or_default(),
                ".mdo",
            ]
            .concat(),
        }
    }

    /// EDT has no model of these kinds, and keeps the Configurator's files for them in a folder
    /// beside `src`.
    pub(super) fn unconverted_descriptor(&self, kind: Kind) -> Option<String> {
        let is_unconverted =
            self.format == Format::Edt && matches!(kind, Kind::Interface | Kind::Style);
        is_unconverted.then(|| format!("../unknown/{}.xml", self.stem))
    }

    pub fn sidecar(&self, sidecar: Sidecar) -> String {
        let (designer, edt) = match sidecar {
            Sidecar::Form => ("Form.xml", "Form.form"),
            Sidecar::Schema => ("Template.xml", "Template.dcs"),
            Sidecar::Rights => ("Rights.xml", "Rights.rights"),
            Sidecar::Schedule => ("Schedule.xml", "Schedule.schedule"),
            Sidecar::Interface => ("CommandInterface.xml", "CommandInterface.cmi"),
            Sidecar::MainInterface => (
                "MainSectionCommandInterface.xml",
                "MainSectionCommandInterface.cmi",
            ),
            Sidecar::Package if self.format == Format::Flat => ("Package", ""),
            Sidecar::Package => ("Package.bin", "Package.xdto"),
            Sidecar::Predefined => ("Predefined.xml", ""),
            Sidecar::PlanContent => ("Content.xml", ""),
        };
        self.beside(if self.format == Format::Edt {
            edt
        } else {
            designer
        })
    }

    /// EDT keeps the base's copy of an adopted form in a file of its own.
    pub fn base_form(&self) -> String {
        self.beside("BaseForm/Form.form")
    }

    pub fn help(&self, language: &str) -> String {
        self.beside(
            &[
                "Help",
                if self.format == Format::Flat {
                    "."
                } else {
                    "/"
                },
                language,
                ".html",
            ]
            .concat(),
        )
    }

    pub fn module(&self, owner: Kind, module: ModuleKind) -> String {
        self.beside(&match self.format {
            Format::Hierarchical if owner.is_form() => "Form/Module.bsl".to_owned(),
            Format::Flat if owner.is_form() => "Form.Module.txt".to_owned(),
            Format::Flat => [module.tag(), ".txt"].concat(),
            Format::Hierarchical | Format::Edt => [module.tag(), ".bsl"].concat(),
        })
    }

    pub fn support_list(&self) -> String {
        self.beside(if self.format == Format::Flat {
            "ParentConfigurations"
        } else {
            "ParentConfigurations.bin"
        })
    }

    pub fn distribution(&self) -> String {
        self.beside("Configuration.distr")
    }

    /// Any other file of the object.
    pub fn beside(&self, name: &str) -> String {
        let joint = match self.format {
            Format::Hierarchical if self.stem.is_empty() => "Ext/",
            Format::Hierarchical => "/Ext/",
            Format::Flat => ".",
            Format::Edt => "/",
        };
        [&self.stem, joint, name].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_called_form_is_found_in_every_layout() {
        let body = |format| {
            Place::object(format, Kind::Catalog, "Form")
                .child(Kind::Form, "Form")
                .sidecar(Sidecar::Form)
        };
        assert_eq!(
            body(Format::Hierarchical),
            "Catalogs/Form/Forms/Form/Ext/Form.xml"
        );
        assert_eq!(body(Format::Flat), "Catalog.Form.Form.Form.Form.xml");
        assert_eq!(body(Format::Edt), "Catalogs/Form/Forms/Form/Form.form");
    }
}
