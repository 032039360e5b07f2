//! One configuration, extension or set of external files: its objects and their descriptors.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::descriptor::{Descriptor, Listed};
use super::discover::Location;
use super::files::Files;
use super::layout::{Format, Place, Sidecar};
use super::overlay::Overlay;
use super::schedule::schedule;
use super::stamp::Stamp;
use super::xml::{self, Fault, Tag, Xml};
use super::{designer, edt};
use crate::model::name::{is_identifier, same};
use crate::model::{
    Completeness, Kind, Layer, LayerId, LayerRole, Node, Problem, ProblemKind, Property, Purpose,
    Value,
};
use crate::{Error, Result, display_path};

/// Subsystems nest a few levels; only a folder that links to itself goes on.
const MAX_FILE_NESTING: usize = 32;

/// What reading left behind, besides the model.
#[derive(Clone, Default)]
pub struct Log {
    pub problems: Vec<Problem>,
    pub stamps: Vec<(LayerId, Stamp)>,
}

pub struct Source {
    pub id: LayerId,
    pub layer: Layer,
    pub location: Location,
    /// The root object, without children. External files have none.
    pub root: Option<Node>,
    pub entries: Vec<Entry>,
    /// What reading the root left behind.
    pub log: Log,
    files: Files,
}

/// A top-level object that a source has.
pub enum Entry {
    Listed(Listed, Place),
    /// EDT writes languages into the root file.
    Inline(Box<Node>),
}

impl Entry {
    /// What tells it from the other entries of its source, whatever its place in the root file.
    pub fn key(&self) -> u64 {
        let spelling = match self {
            Entry::Listed(listed, place) => [
                listed.unknown_kind.as_deref().unwrap_or_default(),
                place.stem(),
            ],
            Entry::Inline(node) => [node.kind_tag(), &node.name],
        };
        spelling.iter().fold(0, |key, part| {
            xxhash_rust::xxh3::xxh3_64_with_seed(part.as_bytes(), key)
        })
    }
}

/// The thing that a file is read for.
pub(super) struct Subject<'a> {
    /// Its full name, with English kind words.
    pub name: &'a str,
    /// Where it is declared, if its file must exist.
    pub declared: Option<(&'a str, u32)>,
}

impl Source {
    /// Reads the root file. `id` stays right only until the sources are put in order.
    pub(super) fn open(location: Location, id: LayerId, overlay: Arc<Overlay>) -> Result<Source> {
        let layer = Layer {
            name: String::new(),
            role: LayerRole::External,
            version: None,
        };
        let files = Files::under(location.root.clone(), overlay);
        let mut source = Source {
            id,
            layer,
            location,
            root: None,
            entries: Vec::new(),
            log: Log::default(),
            files,
        };
        match &source.location.externals[..] {
            [] => source.read_root()?,
            externals => {
                let short = |stem: &str| stem.rsplit('/').next().unwrap_or(stem).to_owned();
                let project = source
                    .location
                    .root
                    .iter()
                    .rev()
                    .find(|folder| *folder != "src")
                    .unwrap_or_default();
                source.layer.name = if let [(_, stem)] = externals {
                    short(stem)
                } else {
                    project.to_string_lossy().into_owned()
                };
                let entry = |(kind, stem): &(Kind, String)| {
                    Entry::Listed(
                        Listed::new(kind.tag(), short(stem), 1),
                        Place::at(source.location.format, stem.clone()),
                    )
                };
                source.entries = externals.iter().map(entry).collect();
            }
        }
        Ok(source)
    }

    fn read_root(&mut self) -> Result<()> {
        let mut log = Log::default();
        let subject = Subject {
            name: Kind::Configuration.tag(),
            declared: Some(("", 0)),
        };
        let Some(Descriptor { mut node, listed }) =
            self.descriptor(Kind::Configuration, &self.root_place(), &subject, &mut log)
        else {
            let Problem {
                file,
                line,
                message,
                ..
            } = log.problems.remove(0);
            return Err(Error::BrokenRoot {
                path: display_path(&self.location.root.join(file)),
                line,
                message,
            });
        };
        let purpose = match node.word(Property::ConfigurationExtensionPurpose) {
            "Customization" => Purpose::Customization,
            "AddOn" => Purpose::AddOn,
            _ => Purpose::Patch,
        };
        self.layer = Layer {
            name: node.name.clone(),
            role: if node.is_whole() {
                LayerRole::Base
            } else {
                LayerRole::Extension(purpose)
            },
            version: node
                .properties
                .word(Property::Version)
                .filter(|version| !version.is_empty())
                .map(str::to_owned),
        };
        let inline = std::mem::take(&mut node.children).into_iter();
        self.entries.extend(inline.map(|object| {
            Entry::Inline(Box::new(Node {
                file: node.file.clone(),
                ..object
            }))
        }));
        let full_name = format!("{}.{}", Kind::Configuration.tag(), node.name);
        for listed in self.usable(listed, &node, &full_name, &mut log) {
            let place = Place::object(self.location.format, listed.kind, &listed.name);
            self.entries.push(Entry::Listed(listed, place));
        }
        self.root = Some(node);
        self.log = log;
        Ok(())
    }

    pub fn is_case_plain(&self) -> bool {
        self.files.is_case_plain()
    }

    pub fn root_place(&self) -> Place {
        Place::root(self.location.format)
    }

    /// Reads a top-level object with all the descriptors below it.
    pub fn object(&self, entry: &Entry, log: &mut Log) -> (Node, Place) {
        let root_file = self
            .root
            .as_ref()
            .and_then(|root| root.file.as_deref())
            .unwrap_or_default();
        match entry {
            Entry::Inline(node) => (
                (**node).clone(),
                Place::object(self.location.format, node.kind, &node.name),
            ),
            Entry::Listed(listed, place) => (
                self.listed(listed, place, "", root_file, log),
                place.clone(),
            ),
        }
    }

    fn listed(
        &self,
        listed: &Listed,
        place: &Place,
        owner: &str,
        owner_file: &str,
        log: &mut Log,
    ) -> Node {
        let tag = listed.unknown_kind.as_deref().unwrap_or(listed.kind.tag());
        let name = [
            owner,
            if owner.is_empty() { "" } else { "." },
            tag,
            ".",
            &listed.name,
        ]
        .concat();
        let unread = |file: String, line| Node {
            unknown_kind: listed.unknown_kind.clone(),
            completeness: Completeness::Unread,
            origin: self.id,
            file: Some(file),
            line,
            ..Node::new(listed.kind, &listed.name)
        };
        let refusal = if listed.kind == Kind::Unknown {
            Some(format!(
                "{name} is of a kind that this version of onecarta does not know, so only its \
                 name is indexed; update onecarta"
            ))
        } else {
            (name.matches('.').count() > 2 * MAX_FILE_NESTING).then(|| {
                format!(
                    "descriptors are nested more than {MAX_FILE_NESTING} deep, which is the limit"
                )
            })
        };
        if let Some(message) = refusal {
            let kind = if listed.kind == Kind::Unknown {
                ProblemKind::NewerKind
            } else {
                ProblemKind::File
            };
            log.problems.push(Problem {
                kind,
                ..self.problem(owner_file, listed.line, &name, message)
            });
            return unread(owner_file.to_owned(), listed.line);
        }
        let subject = Subject {
            name: &name,
            declared: Some((owner_file, listed.line)),
        };
        let Some(Descriptor {
            mut node,
            listed: children,
        }) = self.descriptor(listed.kind, place, &subject, log)
        else {
            return unread(place.descriptor(), 1);
        };
        let file = node.file.clone().unwrap_or_default();
        if !listed.kind.is_external_file() && !same(&node.name, &listed.name) {
            let message = format!(
                "the file describes {}, but is listed as {}; rename one of them",
                node.name, listed.name
            );
            log.problems
                .push(self.problem(&file, node.line, &name, message));
            node.name.clone_from(&listed.name);
        }
        // An external file need not be named after its object.
        let name = if listed.kind.is_external_file() {
            format!("{tag}.{}", node.name)
        } else {
            name
        };
        self.check_inline_members(&mut node, &file, &name, log);
        for child in self.usable(children, &node, &name, log) {
            node.children.push(self.listed(
                &child,
                &place.child(child.kind, &child.name),
                &name,
                &file,
                log,
            ));
        }
        self.read_sidecars(&mut node, place, &name, log);
        sort_members(&mut node);
        node
    }

    /// Names become paths, so anything but an identifier is dropped; so is a repeated name.
    fn usable(
        &self,
        mut listed: Vec<Listed>,
        owner: &Node,
        subject: &str,
        log: &mut Log,
    ) -> Vec<Listed> {
        let mut seen = FxHashSet::default();
        listed.retain(
            |Listed {
                 kind,
                 unknown_kind,
                 name,
                 line,
             }| {
                let fault = if !is_identifier(name) {
                    "is not a valid name; correct it"
                } else if !seen.insert((*kind, unknown_kind.clone(), name.to_lowercase())) {
                    "is listed twice; remove one of the entries"
                } else {
                    return true;
                };
                log.problems.push(self.problem(
                    owner.file.as_deref().unwrap_or_default(),
                    *line,
                    subject,
                    format!("\"{name}\" {fault}"),
                ));
                false
            },
        );
        listed
    }

    fn check_inline_members(&self, node: &mut Node, file: &str, subject: &str, log: &mut Log) {
        node.children.retain(|child| {
            let is_valid = is_identifier(&child.name);
            let message = match &child.unknown_kind {
                _ if !is_valid => format!("\"{}\" is not a valid name; correct it", child.name),
                Some(tag) => format!(
                    "{} is a {tag}, which this version of onecarta does not know; update onecarta",
                    child.name
                ),
                None => return true,
            };
            let kind = if is_valid {
                ProblemKind::NewerKind
            } else {
                ProblemKind::File
            };
            log.problems.push(Problem {
                kind,
                ..self.problem(file, child.line.max(1), subject, message)
            });
            is_valid
        });
    }

    /// The small files that belong to a descriptor.
    fn read_sidecars(&self, node: &mut Node, place: &Place, name: &str, log: &mut Log) {
        let subject = Subject {
            name,
            declared: None,
        };
        if node.kind == Kind::ScheduledJob
            && node.is_whole()
            && let Some((text, _)) =
                self.xml(place.sidecar(Sidecar::Schedule), &subject, log, schedule)
        {
            node.properties
                .set(Property::JobSchedule, Value::Word(text));
        }
        // EDT keeps the rest inside the descriptor.
        if self.location.format == Format::Edt {
            return;
        }
        if node.kind.has_predefined_items() {
            let earlier_problems = log.problems.len();
            let read = self.xml(
                place.sidecar(Sidecar::Predefined),
                &subject,
                log,
                |xml, root| designer::predefined::items(xml, root, self.id),
            );
            node.has_unread_items = log.problems.len() > earlier_problems;
            if let Some((items, file)) = read {
                node.children.extend(items.into_iter().map(|item| Node {
                    file: Some(file.clone()),
                    ..item
                }));
            }
        }
        if node.kind == Kind::ExchangePlan {
            let read = self.xml(
                place.sidecar(Sidecar::PlanContent),
                &subject,
                log,
                designer::object::plan_content,
            );
            for (property, value) in read.into_iter().flat_map(|(content, _)| content) {
                node.properties.set(property, value);
            }
        }
    }

    fn descriptor(
        &self,
        kind: Kind,
        place: &Place,
        subject: &Subject<'_>,
        log: &mut Log,
    ) -> Option<Descriptor> {
        let mut path = place.descriptor();
        let mut is_edt = self.location.format == Format::Edt;
        if let Some(unconverted) = place.unconverted_descriptor(kind) {
            // Both places are noted, so that a file that appears in either is seen.
            let is_at = |path: &str, log: &mut Log| {
                let outcome = self.files.read(path.to_owned(), |_| Ok(()));
                if outcome.content.is_none() {
                    log.stamps.push((self.id, outcome.stamp));
                }
                outcome.content.is_some()
            };
            if !is_at(&path, log) && is_at(&unconverted, log) {
                path = unconverted;
                is_edt = false;
            }
        }
        let (mut read, file) = self.xml(path, subject, log, |xml, root| {
            if is_edt {
                edt::object::descriptor(xml, root, kind, self.id)
            } else {
                designer::object::descriptor(xml, root, kind, self.id)
            }
        })?;
        read.node.file = Some(file);
        Some(read)
    }

    pub(super) fn xml<T>(
        &self,
        path: String,
        subject: &Subject<'_>,
        log: &mut Log,
        read: impl for<'a> FnOnce(&mut Xml<'a>, &Tag<'a>) -> xml::Result<T>,
    ) -> Option<(T, String)> {
        self.file(path, subject, log, |text| Xml::document(text, read))
    }

    /// The parsed file and its real path; or nothing, with a problem unless it is an optional file
    /// that is absent.
    pub(super) fn file<T>(
        &self,
        path: String,
        subject: &Subject<'_>,
        log: &mut Log,
        parse: impl FnOnce(&str) -> xml::Result<T>,
    ) -> Option<(T, String)> {
        let outcome = self.files.read(path, parse);
        let path = &outcome.stamp.path;
        let (read, fault) = match (outcome.content, subject.declared) {
            (Some(Ok(read)), _) => (Some((read, path.clone())), None),
            (Some(Err(fault)), _) => (None, Some(*fault)),
            (None, None) => (None, None),
            (None, Some(("", _))) => {
                let message = "the file is missing, or a link to nothing; restore it or export it \
                               again"
                    .to_owned();
                (None, Some(Fault { line: 1, message }))
            }
            (None, Some((file, line))) => {
                let message = format!(
                    "the file is missing, though {file}:{line} declares it; restore it or export \
                     it again"
                );
                (None, Some(Fault { line: 1, message }))
            }
        };
        log.problems
            .extend(fault.map(|fault| self.problem(path, fault.line, subject.name, fault.message)));
        log.stamps.push((self.id, outcome.stamp));
        read
    }

    pub(crate) fn problem(&self, file: &str, line: u32, subject: &str, message: String) -> Problem {
        Problem {
            layer: self.id,
            file: file.to_owned(),
            line,
            message,
            subject: subject.to_owned(),
            kind: ProblemKind::File,
        }
    }
}

/// The formats list kinds of members in different orders.
fn sort_members(node: &mut Node) {
    node.children.sort_by_key(|child| child.kind);
    node.children.shrink_to_fit();
    for child in &mut node.children {
        if child.file.is_none() {
            sort_members(child);
        }
    }
}
