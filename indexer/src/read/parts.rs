//! The files beside a descriptor: forms, schemas, rights, help, modules.

use onecarta_syntax::plain_lines;

use super::files::check_plain_text;
use super::layout::{Format, Place, Sidecar};
use super::source::{Log, Source, Subject};
use super::xml::{self, Tag, Xml};
use super::{designer, edt, help, interface, package, rights, schema, support};
use crate::model::name::is_identifier;
use crate::model::{
    Form, Help, Interface, Kind, LayerRole, ModuleKind, Package, Rights, Schema, Support,
};

pub enum ModuleFile {
    Read {
        text: String,
        file: String,
    },
    Absent,
    /// The log has the reason.
    Unread,
}

impl Source {
    /// A managed form. `declared` is the file and line of its descriptor, if the body must exist.
    pub fn form(
        &self,
        place: &Place,
        name: &str,
        declared: Option<(&str, u32)>,
        log: &mut Log,
    ) -> Option<Form> {
        let is_edt = self.location.format == Format::Edt;
        let read = |path, declared, log: &mut Log| {
            let (form, file) = self.xml(path, &Subject { name, declared }, log, |xml, root| {
                expect_root(xml, root, "Form")?;
                if is_edt {
                    edt::form::form(xml, root, self.id)
                } else {
                    designer::form::form(xml, root, self.id)
                }
            })?;
            Some(Form { file, ..form })
        };
        let mut form = read(place.sidecar(Sidecar::Form), declared, log)?;
        if is_edt && self.layer.role != LayerRole::Base {
            form.base = read(place.base_form(), None, log).map(Box::new);
        }
        Some(form)
    }

    pub fn schema(&self, place: &Place, name: &str, log: &mut Log) -> Option<Schema> {
        let (schema, file) = self.xml(
            place.sidecar(Sidecar::Schema),
            &Subject {
                name,
                declared: None,
            },
            log,
            |xml, root| {
                expect_root(xml, root, "DataCompositionSchema")?;
                schema::schema(xml, root)
            },
        )?;
        Some(Schema { file, ..schema })
    }

    pub fn package(&self, place: &Place, name: &str, log: &mut Log) -> Option<Package> {
        let subject = Subject {
            name,
            declared: None,
        };
        let read = self.xml(
            place.sidecar(Sidecar::Package),
            &subject,
            log,
            |xml, root| {
                expect_root(xml, root, "package")?;
                package::package(xml, root)
            },
        );
        read.map(|(package, file)| Package { file, ..package })
    }

    pub fn rights(&self, place: &Place, name: &str, log: &mut Log) -> Option<Rights> {
        let read = self.xml(
            place.sidecar(Sidecar::Rights),
            &Subject {
                name,
                declared: None,
            },
            log,
            |xml, root| {
                expect_root(xml, root, "Rights")?;
                rights::rights(xml, root)
            },
        );
        read.map(|(rights, file)| Rights { file, ..rights })
    }

    /// The command interface of a subsystem or, for the root, of the main section.
    pub fn interface(
        &self,
        place: &Place,
        kind: Kind,
        name: &str,
        log: &mut Log,
    ) -> Option<Interface> {
        let sidecar = if kind == Kind::Configuration {
            Sidecar::MainInterface
        } else {
            Sidecar::Interface
        };
        let read = self.xml(
            place.sidecar(sidecar),
            &Subject {
                name,
                declared: None,
            },
            log,
            |xml, root| {
                expect_root(xml, root, "CommandInterface")?;
                interface::interface(xml, root)
            },
        );
        read.map(|(interface, _)| interface)
    }

    pub fn help(
        &self,
        place: &Place,
        name: &str,
        languages: &[String],
        log: &mut Log,
    ) -> Option<Help> {
        let mut help = Help::default();
        for language in languages
            .iter()
            .filter(|code| is_identifier(&code.replace('-', "_")))
        {
            let page = self.file(
                place.help(language),
                &Subject {
                    name,
                    declared: None,
                },
                log,
                |html| {
                    check_plain_text(html)?;
                    Ok(help::plain_text(html))
                },
            );
            help.text
                .set(language, page.map(|(text, _)| text).unwrap_or_default());
        }
        (!help.text.is_empty()).then_some(help)
    }

    pub fn module(
        &self,
        place: &Place,
        (owner, kind): (Kind, ModuleKind),
        name: &str,
        log: &mut Log,
    ) -> ModuleFile {
        let subject = Subject {
            name,
            declared: None,
        };
        let earlier_problems = log.problems.len();
        let read = self.file(place.module(owner, kind), &subject, log, |text| {
            check_plain_text(text)?;
            Ok(plain_lines(text))
        });
        match read {
            Some((text, file)) => ModuleFile::Read { text, file },
            None if log.problems.len() > earlier_problems => ModuleFile::Unread,
            None => ModuleFile::Absent,
        }
    }

    pub fn support(&self, name: &str, log: &mut Log) -> Option<Support> {
        let place = self.root_place();
        let subject = Subject {
            name,
            declared: None,
        };
        let mut read = self.file(place.support_list(), &subject, log, support::list);
        if read.is_none() && self.location.format == Format::Edt {
            read = self.xml(place.distribution(), &subject, log, |xml, root| {
                expect_root(xml, root, "DistributionSupport")?;
                support::distribution(xml, root)
            });
        }
        read.map(|(support, _)| support)
            .filter(|support| !support.vendors.is_empty())
    }
}

fn expect_root(xml: &Xml<'_>, root: &Tag<'_>, name: &str) -> xml::Result<()> {
    if root.name() == name {
        Ok(())
    } else {
        Err(xml.fault(format!(
            "the root element is <{}>, not <{name}>; export the file again",
            root.name()
        )))
    }
}
