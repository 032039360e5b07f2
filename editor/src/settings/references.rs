//! The names of other things in a value.

use onecarta_indexer::model::kind_words::name_start;
use onecarta_indexer::model::name::{is_either, is_identifier};
use onecarta_indexer::model::{Kind, LayerId, standard};
use onecarta_indexer::store::Snapshot;
use onecarta_query::{Code, Result};

use crate::address::Address;
use crate::editing::Expected;
use crate::error::invalid;
use crate::subject::Declared;

/// Resolves the names in one property of one thing.
pub struct Names<'a> {
    /// `None` for a configuration that does not exist yet.
    pub snapshot: Option<&'a Snapshot>,
    pub holder: &'a Address,
    pub layer: LayerId,
    pub key: &'a str,
    /// A name that is not found may be added later in the batch, so each is looked for at its end.
    pub expected: &'a mut Vec<Expected>,
}

impl<'a> Names<'a> {
    pub fn find(&self, address: &Address) -> Result<Option<Declared<'a>>> {
        self.snapshot
            .map_or(Ok(None), |snapshot| Declared::at(snapshot, address))
    }

    /// The address as the thing itself spells it.
    pub fn expect(&mut self, address: Address) -> Result<Address> {
        if let Some(step) = address
            .steps()
            .iter()
            .find(|step| !is_identifier(&step.name))
        {
            return Err(invalid(format!(
                "{}: \"{}\" is not a name",
                self.key, step.name
            )));
        }
        let address = self.find(&address)?.map_or(address, |found| found.address);
        self.expected.push(Expected {
            address: address.clone(),
            layer: self.layer,
            key: self.key.to_owned(),
        });
        Ok(address)
    }

    /// With no `kinds`, a thing of any kind may be named.
    pub fn reference(&mut self, text: &str, kinds: &[Kind]) -> Result<String> {
        let address = match text.split_once('.') {
            Some((word, rest)) => {
                if let Some(start) = name_start(word).filter(|start| start.facet.is_some()) {
                    let object = format!("{}.{rest}", start.kind.tag());
                    return Err(invalid(format!(
                        "{} names an object, and {text} is a type; write {object}",
                        self.key
                    )));
                }
                self.by_full_name(text)?
            }
            None if kinds.is_empty() => self.by_full_name(text)?,
            None => self.by_bare_name(text, kinds)?,
        };
        if !kinds.is_empty() && !kinds.contains(&address.kind()) {
            let tags: Vec<_> = kinds.iter().map(|kind| kind.tag()).collect();
            return Err(invalid(format!(
                "{} cannot name {text}; it takes these kinds: {}",
                self.key,
                tags.join(", ")
            )));
        }
        Ok(self.expect(address)?.reference())
    }

    fn by_full_name(&self, text: &str) -> Result<Address> {
        let as_written = Address::parse(text).filter(|_| text.split('.').count().is_multiple_of(2));
        match (
            self.snapshot
                .map(|snapshot| Declared::named(snapshot, text, |_| false)),
            as_written,
        ) {
            (Some(Ok(found)), _) => Ok(found.address),
            (_, Some(address)) => Ok(address),
            (Some(Err(mut failure)), None) => {
                failure.code = Code::InvalidArgument;
                failure.message = format!("{}: {}", self.key, failure.message);
                Err(failure)
            }
            (None, None) => Err(invalid(format!(
                "{}: \"{text}\" is not a full name",
                self.key
            ))),
        }
    }

    /// An object of one of the kinds, or a member of the holder or of one of its owners.
    fn by_bare_name(&self, name: &str, kinds: &[Kind]) -> Result<Address> {
        let around: Vec<Address> =
            std::iter::successors(Some(self.holder.clone()), Address::owner).collect();
        let mut candidates = Vec::new();
        for &kind in kinds {
            if kind.is_top_level() {
                candidates.push(Address::object(kind, name));
            } else {
                candidates.extend(around.iter().map(|owner| owner.child(kind, name)));
            }
        }
        for candidate in &candidates {
            if self.find(candidate)?.is_some() {
                return Ok(candidate.clone());
            }
        }
        let mut rows = standard::ATTRIBUTES
            .iter()
            .filter(|_| kinds.contains(&Kind::StandardAttribute));
        if let Some(row) = rows.find(|row| is_either(name, row.russian, row.english)) {
            return Ok(self
                .holder
                .top()
                .child(Kind::StandardAttribute, row.english));
        }
        let possible = candidates
            .into_iter()
            .find(|candidate| candidate.class().is_some());
        possible.ok_or_else(|| {
            invalid(format!(
                "{}: there is no {name} here; give its full name",
                self.key
            ))
        })
    }
}
