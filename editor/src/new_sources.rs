//! The files of a new configuration, extension, external processor or external report.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{Kind, Property, Script};
use onecarta_indexer::read::{Format, native_path};
use onecarta_query::Result;

use crate::address::Address;
use crate::editing::{Editing, Remarks, random_id};
use crate::error::{invalid, refused};
use crate::locate::{declaration, properties};
use crate::settings::{Reader, Setting, take_word, values_of};
use crate::subject::{Declared, check_name};
use crate::tables::Class;
use crate::write::{Adoption, Dialect, NewFile, Thing, Value, Values, Version, Writer, bodies};
use crate::xml::Document;

/// The oldest format whose root the tables describe exactly.
const OLDEST_VERSION: u32 = 10;

/// The paths are below the new folder.
pub fn configuration(properties: &[String]) -> Result<Vec<NewFile>> {
    let mut settings = Setting::parse_all(properties)?;
    let name = take_word(&mut settings, "Name")
        .ok_or_else(|| invalid("give the configuration's name, as Name=…"))?;
    check_name(&name)?;
    let dialect = dialect(&mut settings)?;
    let address = Address::object(Kind::Configuration, &name);
    let mut remarks = Remarks::default();
    let reader = Reader {
        snapshot: None,
        remarks: &mut remarks,
        dialect: &dialect,
        class: address
            .class()
            .ok_or_else(|| invalid("the tables lack the root"))?,
        holder: &address,
        layer: 0,
        types: Vec::new(),
    };
    let mut values = values_of(reader.read(&settings)?);
    if let Some(expected) = remarks.expected.first() {
        return Err(invalid(format!(
            "{} names {}, which a new configuration lacks; set it later",
            expected.key,
            expected.address.reference()
        )));
    }

    let language_name = dialect.script.pick("Русский", "English");
    let language_address = Address::object(Kind::Language, language_name);
    let defaults = [
        ("Synonym", Value::text(&dialect.language, &as_title(&name))),
        ("DefaultLanguage", Value::word(language_address.reference())),
        ("CompatibilityMode", Value::word(dialect.version.platform())),
        (
            "ConfigurationExtensionCompatibilityMode",
            Value::word(dialect.version.platform()),
        ),
    ];
    for (tag, value) in defaults {
        if values.get(tag).is_none() {
            values.set(tag, value);
        }
    }
    let language_values = Values::default()
        .with("Synonym", Value::text(&dialect.language, language_name))
        .with("LanguageCode", Value::word(&dialect.language));
    let language = Thing::new(Kind::Language, language_name, language_values);
    let root = Thing {
        children: vec![language.clone()],
        ..Thing::new(Kind::Configuration, &name, values)
    };

    let writer = Writer {
        dialect: &dialect,
        ids: &random_id,
    };
    let mut files = vec![writer.descriptor(&address, &root)];
    if !dialect.is_edt() {
        files.push(writer.descriptor(&language_address, &language));
        return Ok(files);
    }
    files.extend(bodies::edt_project(
        &dialect,
        &name,
        Kind::Configuration,
        None,
    ));
    Ok(files.into_iter().map(NewFile::in_edt_project).collect())
}

fn dialect(settings: &mut Vec<Setting>) -> Result<Dialect> {
    let format = match take_word(settings, "Format")
        .map(|word| word.to_lowercase())
        .as_deref()
    {
        None | Some("configurator") => Format::Hierarchical,
        Some("edt") => Format::Edt,
        Some(other) => {
            return Err(invalid(format!(
                "Format cannot be {other}; it is configurator or edt"
            )));
        }
    };
    let version = match take_word(settings, "FormatVersion") {
        None => Version::numbered(Version::USUAL),
        Some(text) => {
            let mut known = (OLDEST_VERSION..=Version::NEWEST).map(Version::numbered);
            let wrong = || {
                invalid(format!(
                    "FormatVersion cannot be {text}; it is from 2.{OLDEST_VERSION} to 2.{}",
                    Version::NEWEST
                ))
            };
            known
                .find(|version| version.to_string() == text)
                .ok_or_else(wrong)?
        }
    };
    let script = settings.iter().rfind(|one| one.is("ScriptVariant"));
    let is_english = script.is_some_and(|one| one.text.trim().eq_ignore_ascii_case("English"));
    Ok(Dialect::new(
        format,
        version,
        if is_english {
            Script::English
        } else {
            Script::Russian
        },
    ))
}

/// What is added to a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addition {
    Extension,
    Processor,
    Report,
}

/// Its name, and its files with their paths below the new folder.
pub fn addition(
    editing: &mut Editing<'_>,
    what: Addition,
    properties: &[String],
) -> Result<(String, Vec<NewFile>)> {
    let mut settings = Setting::parse_all(properties)?;
    let name =
        take_word(&mut settings, "Name").ok_or_else(|| invalid("give its name, as Name=…"))?;
    check_name(&name)?;
    let base = Declared::at(editing.snapshot, &Address::object(Kind::Configuration, ""))?;
    let Some(base) = base.filter(|root| root.node.is_whole()) else {
        return Err(refused(
            "the snapshot has no base configuration; index the one that this is for",
        ));
    };
    let (kind, class) = match what {
        Addition::Extension => (Kind::Configuration, "Extension"),
        Addition::Processor => (Kind::ExternalDataProcessor, "ExternalDataProcessor"),
        Addition::Report => (Kind::ExternalReport, "ExternalReport"),
    };
    let is_layer = editing
        .snapshot
        .info()
        .layers
        .iter()
        .any(|layer| same(&layer.name, &name));
    if what == Addition::Extension && is_layer
        || editing.snapshot.find(kind.tag(), &name)?.is_some()
    {
        return Err(refused(format!(
            "the snapshot has a {name} already; choose another name"
        )));
    }
    let mut dialect = editing.dialect(&editing.descriptor(0, &base.address)?)?;
    if dialect.format == Format::Flat {
        dialect.format = Format::Hierarchical;
    }
    let address = Address::of_new_source(kind, &name, dialect.format);
    let reader = Reader {
        snapshot: Some(editing.snapshot),
        remarks: editing.remarks,
        dialect: &dialect,
        class: Class::of_metadata(class).ok_or_else(|| invalid("the tables lack it"))?,
        holder: &address,
        layer: 0,
        types: Vec::new(),
    };
    let title = Values::default().with("Synonym", Value::text(&dialect.language, &as_title(&name)));
    let mut thing = Thing::new(kind, &name, values_of(reader.read(&settings)?).or(title));
    for expected in &editing.remarks.expected {
        if what == Addition::Extension
            || Declared::at(editing.snapshot, &expected.address)?.is_none()
        {
            return Err(invalid(format!(
                "{} names {}, which {name} does not have yet; set it later",
                expected.key,
                expected.address.reference()
            )));
        }
    }
    if let Some(prefix) = Some(thing.values.word("NamePrefix")).filter(|prefix| !prefix.is_empty())
    {
        check_name(prefix)?;
    }
    if what == Addition::Extension {
        make_extension(editing, &dialect, &base, &mut thing)?;
    }
    let writer = Writer {
        dialect: &dialect,
        ids: &random_id,
    };
    let mut files = vec![writer.descriptor(&address, &thing)];
    if !dialect.is_edt() {
        files.extend(thing.children.iter().map(|language| {
            writer.descriptor(&address.child(language.kind, &language.name), language)
        }));
        return Ok((name, files));
    }
    files.extend(bodies::edt_project(
        &dialect,
        &name,
        kind,
        Some(&project_name(editing).unwrap_or(base.node.name.clone())),
    ));
    Ok((
        name,
        files.into_iter().map(NewFile::in_edt_project).collect(),
    ))
}

/// The smallest extension that 1C loads has its root and the base's default language.
fn make_extension(
    editing: &mut Editing<'_>,
    dialect: &Dialect,
    base: &Declared<'_>,
    root: &mut Thing,
) -> Result<()> {
    let mode = editing
        .draft
        .inspect(&editing.descriptor(0, &base.address)?, |document| {
            let all = properties(declaration(document.root(), dialect.format, &base.address)?);
            Ok(all.text_of(dialect.pick("CompatibilityMode", "compatibilityMode")))
        })?;
    let mode = mode.trim_start_matches("Version").replace('_', ".");
    let mut usual = Values::default()
        .with("NamePrefix", Value::word(format!("{}_", root.name)))
        .with(
            "ScriptVariant",
            Value::word(dialect.script.pick("Russian", "English")),
        )
        .with(
            "ConfigurationExtensionCompatibilityMode",
            Value::word(if mode.contains('.') {
                mode
            } else {
                dialect.version.platform()
            }),
        );
    let language = Address::parse(base.node.word(Property::DefaultLanguage));
    if let Some(language) = language
        .map(|address| Declared::at(editing.snapshot, &address))
        .transpose()?
        .flatten()
    {
        usual.set("DefaultLanguage", Value::word(language.address.reference()));
        root.children.push(Thing {
            adoption: Some(Adoption {
                base_uuid: language.node.uuid,
                ..Adoption::default()
            }),
            ..Thing::new(
                Kind::Language,
                &language.node.name,
                Values::default().with("LanguageCode", Value::word(&dialect.language)),
            )
        });
        editing
            .remarks
            .adopted
            .push(language.node.full_name.clone());
    }
    root.values = root.values.clone().or(usual);
    root.adoption = Some(Adoption::default());
    Ok(())
}

/// EDT knows a base by its project's name, which need not be the configuration's.
fn project_name(editing: &Editing<'_>) -> Option<String> {
    let text = onecarta_indexer::disk::read_text(&native_path(
        &editing.draft.location(0).root,
        "../.project",
    ))
    .ok()?;
    Some(Document::parse(&text).ok()?.root().child("name")?.text())
}
