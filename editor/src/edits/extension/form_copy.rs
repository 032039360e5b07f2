//! A base's form as an extension holds it: the layout, without data, commands or handlers.

use onecarta_indexer::model::name::same;

use crate::subject::PartKind;
use crate::xml::Tag;

/// These lead to code, or to things that the extension may lack. The platform turns the paths of
/// links into numbers of its own, and it accepts a copy without them.
const ALWAYS_DROPPED: [&str; 10] = [
    "Events",
    "handlers",
    "Action",
    "BaseForm",
    "ChoiceForm",
    "ChoiceParameterLinks",
    "TypeLink",
    "CommandInterface",
    "CommandSet",
    "excludedCommands",
];
/// The form's own properties that make sense only with its main attribute.
const OF_MAIN_ATTRIBUTE: [&str; 6] = [
    "CommandSet",
    "excludedCommands",
    "AutoTime",
    "UsePostingMode",
    "RepostOnWrite",
    "UseForFoldersAndItems",
];
/// The form's own properties that name an attribute.
const NAMING_ATTRIBUTES: [&str; 3] = ["ReportResult", "DetailsData", "VariantAppearance"];
const LISTED_KINDS: [PartKind; 3] = [PartKind::Attribute, PartKind::Command, PartKind::Parameter];

/// An attribute, a command or a parameter that a copy has.
#[derive(Clone)]
pub struct Kept {
    pub kind: PartKind,
    pub name: String,
    /// Its id in the extension. A parameter has none.
    pub id: String,
}

fn is_among(name: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn name_of(part: &Tag) -> &str {
    part.attribute_of("name").unwrap_or(part.text_of("name"))
}

pub fn id_of(part: &Tag) -> &str {
    part.attribute_of("id").unwrap_or(part.text_of("id"))
}

pub fn set_id(part: &mut Tag, id: &str) {
    if let Some(old) = part.child_mut("id") {
        *old = Tag::leaf("id", id);
    } else if part.attribute_of("id").is_some() {
        part.set_attribute("id", id);
    }
}

pub fn parts_of(form: &Tag, kind: PartKind) -> impl Iterator<Item = &Tag> {
    let list = form.child(&format!("{}s", kind.tag())).unwrap_or(form);
    list.children()
        .iter()
        .filter(move |part| part.name == kind.tag() || part.name == kind.edt_tag())
}

pub fn kept_in(form: &Tag) -> Vec<Kept> {
    let mut kept = Vec::new();
    for kind in LISTED_KINDS {
        kept.extend(parts_of(form, kind).map(|part| Kept {
            kind,
            name: name_of(part).to_owned(),
            id: id_of(part).to_owned(),
        }));
    }
    kept
}

/// The children of the copy of `form`, under a root with no attributes.
pub fn stripped(form: &Tag, kept: &[Kept]) -> Tag {
    let stripper = Stripper { form, kept };
    let is_main =
        |part: &&Tag| part.text_of("MainAttribute") == "true" || part.text_of("main") == "true";
    let main = parts_of(form, PartKind::Attribute).find(is_main);
    let has_main =
        main.is_some_and(|main| stripper.find(PartKind::Attribute, name_of(main)).is_some());
    let mut children = Vec::new();
    for child in form.children() {
        let name = &*child.name;
        if let Some(kind) = LISTED_KINDS.into_iter().find(|kind| kind.edt_tag() == name) {
            children.extend(stripper.part(kind, child));
        } else if let Some(kind) = name.strip_suffix('s').and_then(PartKind::named) {
            let list = Tag::holding(
                name,
                parts_of(form, kind).filter_map(|part| stripper.part(kind, part)),
            );
            children.extend(if kind == PartKind::Attribute {
                Some(list)
            } else {
                list.unless_empty()
            });
        } else if name == "commandInterface" {
            children.push(Tag::holding(
                name,
                Tag::leaves("navigationPanel commandBar"),
            ));
        } else if OF_MAIN_ATTRIBUTE.contains(&name) {
            children.extend(has_main.then(|| child.clone()));
        } else {
            children.extend(stripper.property(child, form));
        }
    }
    Tag::holding("Form", children)
}

struct Stripper<'a> {
    form: &'a Tag,
    kept: &'a [Kept],
}

impl Stripper<'_> {
    fn find(&self, kind: PartKind, name: &str) -> Option<&Kept> {
        self.kept
            .iter()
            .find(|one| one.kind == kind && same(&one.name, name))
    }

    /// It is copied whole, since 1C refuses a list that has lost its settings.
    fn part(&self, kind: PartKind, part: &Tag) -> Option<Tag> {
        let kept = self.find(kind, name_of(part))?;
        let mut copy = part.clone();
        copy.children_mut()
            .retain(|child| !child.name.eq_ignore_ascii_case("Action"));
        set_id(&mut copy, &kept.id);
        Some(copy)
    }

    fn property(&self, tag: &Tag, holder: &Tag) -> Option<Tag> {
        let name = &*tag.name;
        if is_among(name, &ALWAYS_DROPPED) || is_own_picture(tag, holder) {
            return None;
        }
        if name.ends_with("ataPath") || is_among(name, &NAMING_ATTRIBUTES) {
            return self.starts_at_kept(path_of(tag)).then(|| tag.clone());
        }
        if name.eq_ignore_ascii_case("CommandName") {
            let own = tag.own_text().strip_prefix("Form.Command.");
            let is_kept =
                own.is_some_and(|command| self.find(PartKind::Command, command).is_some());
            return Some(if is_kept {
                tag.clone()
            } else {
                Tag::leaf(name, "0")
            });
        }
        if tag.children().is_empty() {
            return Some(tag.clone());
        }
        let children = tag
            .children()
            .iter()
            .filter_map(|child| self.property(child, tag));
        Some(tag.with_only(children.collect()))
    }

    fn starts_at_kept(&self, path: &str) -> bool {
        const MOST_NESTED_TABLES: usize = 8;
        let mut path = path;
        // A path may start at the current row of a table, which may be inside another's.
        for _ in 0..MOST_NESTED_TABLES {
            let mut segments = path.split(['.', '[']);
            let (first, second) = (
                segments.next().unwrap_or_default(),
                segments.next().unwrap_or_default(),
            );
            if first != "Items" {
                return self.find(PartKind::Attribute, first).is_some();
            }
            let mut tables = self
                .form
                .descendants()
                .into_iter()
                .filter(|one| same(name_of(one), second));
            let table_path =
                tables.find_map(|table| table.child("DataPath").or(table.child("dataPath")));
            path = table_path.map_or("", path_of);
        }
        false
    }
}

fn path_of(tag: &Tag) -> &str {
    tag.child("segments").unwrap_or(tag).own_text()
}

/// A decoration's picture, or one that is a file beside the base's form.
fn is_own_picture(tag: &Tag, holder: &Tag) -> bool {
    let of_decoration = holder.name == "PictureDecoration"
        || holder.attribute_of("xsi:type") == Some("form:PictureDecorationExtInfo");
    of_decoration && tag.name.eq_ignore_ascii_case("Picture")
        || tag.child("xr:Abs").is_some()
        || tag.attribute_of("xsi:type") == Some("form:FormPicture")
}
