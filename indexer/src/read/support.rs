//! Vendor support: `ParentConfigurations.bin`, and `Configuration.distr`, which newer EDT writes in
//! its place.

use uuid::Uuid;

use super::xml::{Fault, Result, Tag, Xml};
use crate::model::{Support, SupportRule, Vendor};

/// One flat list in braces: `6, sealed, vendors`, then for each vendor
/// `id, flag, id, "version", "vendor", "name", count`, `count` times
/// `rule, flag, uuid, vendor's uuid`, and some flags.
pub fn list(text: &str) -> Result<Support> {
    let mut values = Values {
        rest: text
            .trim_start_matches('\u{feff}')
            .trim()
            .strip_prefix('{')
            .unwrap_or_default(),
    };
    let message =
        "the vendor-support list is cut off or in an unknown format; restore it or export it again";
    let is_whole = text.trim_end().ends_with('}');
    let support = if is_whole { values.support() } else { None };
    support.ok_or_else(|| {
        Box::new(Fault {
            line: 1,
            message: message.to_owned(),
        })
    })
}

/// `None` if the text is no whole list.
pub fn support_list(text: &str) -> Option<Support> {
    list(text).ok()
}

#[derive(Clone)]
struct Values<'a> {
    rest: &'a str,
}

impl<'a> Iterator for Values<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut is_quoted = false;
        let end = self.rest.bytes().position(|byte| {
            is_quoted ^= byte == b'"';
            !is_quoted && matches!(byte, b',' | b'}')
        })?;
        let value = self.rest[..end].trim();
        self.rest = &self.rest[end + 1..];
        Some(value)
    }
}

impl Values<'_> {
    fn support(&mut self) -> Option<Support> {
        self.next().filter(|format| *format == "6")?;
        let mut support = Support {
            is_sealed: self.next()? == "1",
            ..Support::default()
        };
        for vendor in 0..self.next()?.parse::<u32>().ok()? {
            self.find(|value| Uuid::try_parse(value).is_ok())?;
            self.nth(1)?;
            let version = self.text()?;
            let name = self.text()?;
            let configuration = self.text()?;
            support.vendors.push(Vendor {
                name,
                configuration,
                version,
            });
            for _ in 0..self.next()?.parse::<u32>().ok()? {
                let rule = *[
                    SupportRule::Locked,
                    SupportRule::Editable,
                    SupportRule::Removed,
                ]
                .get(self.next()?.parse::<usize>().ok()?)?;
                support
                    .rules
                    .push((Uuid::try_parse(self.nth(1)?).ok()?, rule, vendor));
                // The root's entry may lack the vendor's uuid.
                if self.clone().next()?.len() > 1 {
                    self.next();
                }
            }
        }
        Some(support)
    }

    fn text(&mut self) -> Option<String> {
        Some(
            self.next()?
                .strip_prefix('"')?
                .strip_suffix('"')?
                .replace("\"\"", "\""),
        )
    }
}

pub fn distribution<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<Support> {
    let mut support = Support {
        is_sealed: root.owned_attribute("fileState") == "Distributive",
        ..Support::default()
    };
    while let Some(vendor) = xml.find(root, "parentConfigurationInfos")? {
        while let Some(item) = xml.find(&vendor, "items")? {
            let rule = match item.attribute("userMode").as_deref() {
                None | Some("ChangesNotAllowed") => SupportRule::Locked,
                Some("ChangesAllowed") => SupportRule::Editable,
                Some(_) => SupportRule::Removed,
            };
            support.rules.extend(
                item.uuid("userId")
                    .map(|uuid| (uuid, rule, support.vendors.len() as u32)),
            );
        }
        support.vendors.push(Vendor {
            name: vendor.owned_attribute("providerName"),
            configuration: vendor.owned_attribute("configName"),
            version: vendor.owned_attribute("configRelease"),
        });
    }
    Ok(support)
}
