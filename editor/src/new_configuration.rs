//! The files of a configuration that has only its root and its language.

use onecarta_indexer::model::name::as_title;
use onecarta_indexer::model::{Kind, Script};
use onecarta_indexer::read::Format;
use onecarta_query::Result;

use crate::address::Address;
use crate::editing::{Remarks, random_id};
use crate::error::invalid;
use crate::settings::{Reader, Setting, take_word, values_of};
use crate::subject::check_name;
use crate::write::{Dialect, NewFile, Thing, Value, Values, Version, Writer, bodies};

/// The oldest format whose root the tables describe exactly.
const OLDEST_VERSION: u32 = 10;

/// The paths are below the new folder.
pub fn files(properties: &[String]) -> Result<Vec<NewFile>> {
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
    files.extend(bodies::edt_project(&dialect, &name, None));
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
