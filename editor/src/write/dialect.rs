//! The format, the version and the habits that new text must follow.

use std::fmt;

use onecarta_indexer::model::Script;
use onecarta_indexer::read::Format;

use crate::xml::{Style, Tag, Tool, declare};

const BOM: &str = "\u{feff}";

/// The Configurator's format. An EDT project has the one that its platform writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// As a root tag has it. The oldest dumps have none.
    text: String,
    /// 20 for 2.20.
    pub minor: u32,
}

impl Version {
    pub const USUAL: u32 = 20;
    pub const NEWEST: u32 = 21;

    pub fn numbered(minor: u32) -> Version {
        Version::written(&format!("2.{minor}"))
    }

    pub fn written(text: &str) -> Version {
        let minor = text
            .strip_prefix("2.")
            .and_then(|rest| rest.split('.').next()?.parse().ok());
        Version {
            text: text.to_owned(),
            minor: minor.unwrap_or_default(),
        }
    }

    /// The one that this release of the platform writes, such as `[8, 3, 27]`.
    pub fn of_platform(release: [u32; 3]) -> Version {
        Version::numbered(match release {
            [8, 3, build @ 17..=27] => build - 7,
            [8, 3, 15 | 16] => 9,
            [8, 3, build @ 8..=14] => build - 7,
            _ if release < [8, 3, 8] => 0,
            _ => Version::NEWEST,
        })
    }

    /// The first release of the platform that writes it, as `8.3.27`.
    pub fn platform(&self) -> String {
        match self.minor {
            Version::NEWEST.. => "8.5.1".to_owned(),
            9 => "8.3.15".to_owned(),
            minor => format!("8.3.{}", minor + 7),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub format: Format,
    pub version: Version,
    pub script: Script,
    /// The code of the default language.
    pub language: String,
    /// That of new files.
    pub line_end: &'static str,
    /// Some releases of EDT say of every menu and tooltip that it is visible.
    pub spells_companions: bool,
}

/// Its path is below the source's root.
#[derive(Clone, Debug)]
pub struct NewFile {
    pub path: String,
    pub text: String,
}

impl NewFile {
    /// With its path below an EDT project's folder, and not below that folder's `src`.
    pub fn in_edt_project(self) -> NewFile {
        let path = match self.path.strip_prefix("../") {
            Some(beside_sources) => beside_sources.to_owned(),
            None => format!("src/{}", self.path),
        };
        NewFile { path, ..self }
    }
}

impl Dialect {
    /// For sources that do not exist yet.
    pub fn new(format: Format, version: Version, script: Script) -> Dialect {
        Dialect {
            format,
            version,
            script,
            language: script.pick("ru", "en").to_owned(),
            line_end: if format == Format::Edt { "\n" } else { "\r\n" },
            spells_companions: false,
        }
    }

    /// For the parts of a schema, which both formats keep in the platform's vocabulary.
    pub fn of_platform(&self) -> Dialect {
        Dialect {
            format: Format::Hierarchical,
            ..self.clone()
        }
    }

    pub fn is_edt(&self) -> bool {
        self.format == Format::Edt
    }

    pub fn pick<T>(&self, designer: T, edt: T) -> T {
        if self.is_edt() { edt } else { designer }
    }

    /// A root tag in the platform's vocabulary. `namespace` follows `http://v8.1c.ru/`.
    pub fn root(&self, name: &str, namespace: &str, prefixes: &str) -> Tag {
        let root = Tag::new(name).attribute("xmlns", format!("http://v8.1c.ru/{namespace}"));
        if self.version.minor >= 21 {
            return declare(root, &prefixes.replace(" lf ", " lf pal "));
        }
        declare(root, prefixes)
    }

    pub fn versioned(&self, tag: Tag) -> Tag {
        if self.is_edt() || self.version.text.is_empty() {
            return tag;
        }
        tag.attribute("version", &self.version)
    }

    /// A file in the platform's vocabulary. EDT keeps it without a byte order mark.
    pub fn platform_file(&self, path: String, root: &Tag) -> NewFile {
        let text = Style::of(Tool::Platform, self.line_end).document(root);
        let text = [self.pick(BOM, ""), &text].concat();
        NewFile { path, text }
    }

    /// The same, for the files that EDT ends with a line end.
    pub fn ended_platform_file(&self, path: String, root: &Tag) -> NewFile {
        let mut file = self.platform_file(path, root);
        file.text.push_str(self.pick("", self.line_end));
        file
    }

    /// A file of EDT's own model. Of `xsi` and `core`, it declares those that it uses.
    pub fn edt_file(&self, path: String, root: &Tag) -> NewFile {
        let mut text = Style::of(Tool::Edt, self.line_end).document(root) + self.line_end;
        for (prefix, mark) in [("xsi", " xsi:type=\""), ("core", " xsi:type=\"core:")] {
            if !text.contains(mark)
                && let Some(start) = text.find(&format!(" xmlns:{prefix}=\""))
                && let Some((length, _)) = text[start..].match_indices('"').nth(1)
            {
                text.replace_range(start..=start + length, "");
            }
        }
        NewFile { path, text }
    }

    /// `text` has `\n` ending each line.
    pub fn module(&self, path: String, text: &str) -> NewFile {
        let text = [self.pick(BOM, ""), &text.replace('\n', self.line_end)].concat();
        NewFile { path, text }
    }
}
