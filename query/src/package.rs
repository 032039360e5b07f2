//! An XDTO package's parts by their long names, and what answers say of each.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{PackagePart, PackagePartKind};

use crate::{Code, Failure, Result};

/// Each attribute in a file, and its key in answers and in edits.
#[rustfmt::skip]
pub const KEYS: [(&str, &str); 29] = [
    ("ref", "Ref"), ("type", "Type"), ("lowerBound", "LowerBound"), ("upperBound", "UpperBound"), ("nillable", "Nillable"),
    ("fixed", "Fixed"), ("default", "Default"), ("form", "Form"), ("localName", "LocalName"), ("qualified", "Qualified"),
    ("base", "Base"), ("open", "Open"), ("abstract", "Abstract"), ("mixed", "Mixed"), ("ordered", "Ordered"),
    ("sequenced", "Sequenced"), ("variety", "Variety"), ("itemType", "ItemType"), ("memberTypes", "MemberTypes"),
    ("length", "Length"), ("minLength", "MinLength"), ("maxLength", "MaxLength"), ("whiteSpace", "WhiteSpace"),
    ("totalDigits", "TotalDigits"), ("fractionDigits", "FractionDigits"), ("minInclusive", "MinInclusive"),
    ("maxInclusive", "MaxInclusive"), ("minExclusive", "MinExclusive"), ("maxExclusive", "MaxExclusive"),
];

/// What a part says, by key. A property's own type counts as part of it.
pub fn facts(part: &PackagePart) -> Vec<(&'static str, Vec<String>)> {
    let mut facts = Vec::new();
    for (attribute, value) in [part]
        .into_iter()
        .chain(part.own_type())
        .flat_map(PackagePart::telling_attributes)
    {
        let key = KEYS.iter().find(|(known, _)| *known == attribute);
        facts.extend(key.map(|(_, key)| (*key, vec![value.to_owned()])));
    }
    for kind in [PackagePartKind::Pattern, PackagePartKind::Enumeration] {
        let values: Vec<String> = part.parts_of(kind).map(|one| one.name.clone()).collect();
        facts.extend((!values.is_empty()).then_some((kind.word(), values)));
    }
    facts
}

/// Of two that differ only in letter case, the one that is spelled so.
pub fn position_of(parts: &[PackagePart], kind: PackagePartKind, name: &str) -> Result<usize> {
    let among = |is_meant: &dyn Fn(&str) -> bool| {
        parts
            .iter()
            .position(|part| part.kind == kind && is_meant(part.label()))
    };
    among(&|label| label == name)
        .or_else(|| among(&|label| same(label, name)))
        .ok_or_else(|| {
            let names = parts
                .iter()
                .filter(|part| part.kind == kind)
                .map(|part| (part.label(), part.label().to_owned()));
            Failure::new(
                Code::NotFound,
                format!("there is no {} {name} here", kind.word()),
            )
            .suggesting(nearest(name, names))
        })
}

pub fn kind_named(word: &str) -> Result<PackagePartKind> {
    PackagePartKind::named(word).ok_or_else(|| {
        let message = format!("a package has no {word}; write ObjectType.X, ValueType.X, ObjectType.X.Property.Y or Import.[namespace]");
        Failure::new(Code::InvalidArgument, message)
    })
}
