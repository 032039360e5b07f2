//! A role's rights file, whose vocabulary both formats share.

use super::xml::{Result, Tag, Xml};
use crate::model::{ObjectRights, Restriction, Right, Rights};

pub fn rights<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<Rights> {
    let mut read = Rights::default();
    while let Some(child) = xml.child(root)? {
        match child.name() {
            "setForNewObjects" => read.set_for_new_objects = xml.flag(&child)?,
            "setForAttributesByDefault" => read.set_for_attributes_by_default = xml.flag(&child)?,
            "independentRightsOfChildObjects" => {
                read.independent_rights_of_child_objects = xml.flag(&child)?
            }
            "object" => read.objects.push(object(xml, &child)?),
            "restrictionTemplate" => {
                if let Some(name) = xml.find(&child, "name")? {
                    read.templates.push(xml.name(&name)?);
                }
            }
            _ => {}
        }
    }
    read.objects
        .sort_by(|left, right| left.object.cmp(&right.object));
    Ok(read)
}

fn object<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<ObjectRights> {
    let mut read = ObjectRights {
        line: xml.line(),
        ..ObjectRights::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.object = xml.name(&child)?,
            "right" => read.rights.push(right(xml, &child)?),
            _ => {}
        }
    }
    Ok(read)
}

fn right<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Right> {
    let mut read = Right::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "value" => read.is_granted = xml.flag(&child)?,
            "restrictionByCondition" => {
                let mut restriction = Restriction::default();
                while let Some(part) = xml.child(&child)? {
                    match part.name() {
                        "field" => restriction.fields.push(xml.name(&part)?),
                        "condition" => restriction.condition = xml.string(&part)?,
                        _ => {}
                    }
                }
                read.restrictions.push(restriction);
            }
            _ => {}
        }
    }
    Ok(read)
}
