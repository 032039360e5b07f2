//! Narrowing a check to some things, a layer or some rules.

use onecarta_indexer::model::LayerId;
use onecarta_indexer::store::Snapshot;

use crate::code_name::{CodeName, is_within, layer_named};
use crate::rule::{Rule, Severity};
use crate::{Code, Failure, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions<'a> {
    /// Objects, members, modules or methods. With none, everything is checked.
    pub names: &'a [String],
    /// The name of an extension, or of the base.
    pub layer: Option<&'a str>,
    /// With none, every rule applies.
    pub rules: &'a [Rule],
    /// Only findings of this severity.
    pub severity: Option<Severity>,
    /// Stands in for the text of the one module that is named. Only that text is checked.
    pub draft: Option<&'a str>,
    /// The fingerprints of the findings that are accepted.
    pub baseline: &'a [String],
}

pub(super) struct Scope<'s> {
    pub things: Vec<CodeName<'s>>,
    pub layer: Option<LayerId>,
    full_names: Vec<String>,
    rules: Vec<Rule>,
    severity: Option<Severity>,
}

impl<'s> Scope<'s> {
    pub fn of(snapshot: &'s Snapshot, options: &CheckOptions<'_>) -> Result<Scope<'s>> {
        if options.draft.is_some() && options.names.len() != 1 {
            let message = "a draft stands in for one module; name just that one";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        let mut things = Vec::new();
        for name in options.names {
            things.push(CodeName::find(snapshot, name)?);
        }
        Ok(Scope {
            full_names: things
                .iter()
                .map(|thing| thing.full_name(snapshot))
                .collect(),
            things,
            layer: options
                .layer
                .map(|name| layer_named(snapshot, name))
                .transpose()?,
            rules: options.rules.to_vec(),
            severity: options.severity,
        })
    }

    pub fn is_whole(&self) -> bool {
        self.things.is_empty()
            && self.layer.is_none()
            && self.rules.is_empty()
            && self.severity.is_none()
    }

    /// Whether some rule that is wanted is about metadata, and so needs a walk over the objects.
    pub fn needs_objects(&self) -> bool {
        self.rules.is_empty() || !self.rules.iter().all(|rule| rule.is_of_code())
    }

    /// The ids of the objects that hold the things.
    pub fn objects(&self) -> Vec<u32> {
        let mut ids: Vec<u32> = self.things.iter().map(|thing| thing.owner.id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    pub fn admits(&self, name: &str, layer: LayerId, rule: Rule, severity: Severity) -> bool {
        let is_named = self.full_names.is_empty()
            || self.full_names.iter().any(|whole| is_within(name, whole));
        is_named
            && self.severity.is_none_or(|wanted| wanted == severity)
            && self.layer.is_none_or(|wanted| wanted == layer)
            && (self.rules.is_empty() || self.rules.contains(&rule))
    }
}
