//! The descriptors of objects, and the members inside them.

use std::sync::LazyLock;

use onecarta_indexer::model::Kind;

use super::dialect::{Dialect, NewFile};
use super::predefined;
use super::properties::{all_properties, property_tags};
use super::stub::{edt_extension, property_state, widened_type};
use super::thing::{Adoption, Ids, Thing};
use super::value::{Value, Values};
use crate::address::Address;
use crate::tables::Class;
use crate::xml::{Tag, arrange, declare};

const PREFIXES: &str = "app cfg cmi ent lf style sys v8 v8ui web win xen xpr xr xs xsi";

/// Those of the objects that every root contains. Formats before 2.10 lack the last.
pub const CONTAINED_CLASSES: [&str; 7] = [
    "9cd510cd-abfc-11d4-9434-004095e12fc7",
    "9fcd25a0-4822-11d4-9414-008048da11f9",
    "e3687481-0a87-462c-a166-9f34594f9bba",
    "9de14907-ec23-4a07-96f0-85521cb6b53b",
    "51f2d5d8-ea4d-4064-8892-82951750031e",
    "e68182ea-4237-4383-967f-90c1e3370bc7",
    "fb282519-d103-4dd3-bc12-cb271d631dfc",
];

/// What a mobile application may use, after the format that first has it. `*` is on in a new root.
const MOBILE: &[(u32, &str)] = &[
    (
        11,
        "Biometrics* Location BackgroundLocation BluetoothPrinters WiFiPrinters Contacts Calendars \
         PushNotifications LocalNotifications InAppPurchases PersonalComputerFileExchange Ads \
         NumberDialing CallProcessing CallLog AutoSendSMS ReceiveSMS SMSLog Camera Microphone \
         MusicLibrary PictureAndVideoLibraries AudioPlaybackAndVibration \
         BackgroundAudioPlaybackAndVibration InstallPackages OSBackup* ApplicationUsageStatistics \
         BarcodeScanning BackgroundAudioRecording",
    ),
    (12, "AllFilesAccess"),
    (15, "Videoconferences"),
    (16, "NFC DocumentScanning"),
    (
        17,
        "SpeechToText Geofences IncomingShareRequests AllIncomingShareRequestsTypesProcessing",
    ),
    (18, "TextToSpeech"),
];

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub dialect: &'a Dialect,
    pub ids: Ids<'a>,
}

/// The line by which `class` lists a thing that has a descriptor of its own.
pub fn list_entry(dialect: &Dialect, class: &Class, address: &Address) -> Tag {
    let kind = address.kind();
    if !dialect.is_edt() {
        return Tag::leaf(kind.tag(), address.name());
    }
    let tag = class.edt_list(kind).unwrap_or_default();
    if kind == Kind::Subsystem && address.owner().is_some() {
        return Tag::leaf(tag, address.name());
    }
    Tag::leaf(tag, &address.reference())
}

/// As the Configurator writes one.
pub fn contained_object(class_id: &str, object_id: &str) -> Tag {
    let ids = [
        Tag::leaf("xr:ClassId", class_id),
        Tag::leaf("xr:ObjectId", object_id),
    ];
    Tag::holding("xr:ContainedObject", ids)
}

fn class_of(address: &Address, thing: &Thing) -> &'static Class {
    static NONE: LazyLock<Class> = LazyLock::new(Class::default);
    let is_extension = thing.adoption.is_some() && thing.kind == Kind::Configuration;
    let class = if is_extension {
        Class::of_metadata("Extension")
    } else {
        address.class()
    };
    class.unwrap_or(&NONE)
}

impl Writer<'_> {
    /// For a thing that has a descriptor of its own.
    pub fn descriptor(self, address: &Address, thing: &Thing) -> NewFile {
        let dialect = self.dialect;
        let path = address.place(dialect.format).descriptor();
        if dialect.is_edt() {
            let extension = if thing.adoption.is_some() {
                "mdclassExtension"
            } else {
                ""
            };
            let root = Tag::new(format!("mdclass:{}", thing.kind.tag()));
            let root = declare(root, &format!("xsi core mdclass {extension}"));
            return dialect.edt_file(path, &self.edt(root, address, thing));
        }
        let root = dialect.versioned(dialect.root("MetaDataObject", "8.3/MDClasses", PREFIXES));
        dialect.platform_file(path, &root.with([self.designer(address, thing)]))
    }

    /// What its owner's descriptor has of it: all of it, or a line that lists it.
    pub fn member(self, owner: &Class, address: &Address, thing: &Thing) -> Tag {
        if address.has_own_descriptor(self.dialect.format) {
            list_entry(self.dialect, owner, address)
        } else if self.dialect.is_edt() {
            self.edt(
                Tag::new(owner.edt_list(thing.kind).unwrap_or_default()),
                address,
                thing,
            )
        } else {
            self.designer(address, thing)
        }
    }

    fn members(self, class: &Class, address: &Address, thing: &Thing) -> Vec<Tag> {
        let children = class
            .children
            .iter()
            .flat_map(|kind| thing.children_of(*kind));
        children
            .map(|child| self.member(class, &address.child(child.kind, &child.name), child))
            .collect()
    }

    fn id(self, address: &Address, purpose: &str) -> String {
        (self.ids)(address, purpose).to_string()
    }

    fn contained_classes(self, kind: Kind) -> &'static [&'static str] {
        match kind {
            Kind::Configuration if self.dialect.version.minor >= 10 => &CONTAINED_CLASSES,
            Kind::Configuration => &CONTAINED_CLASSES[..6],
            Kind::ExternalDataProcessor => &["c3831ec8-d8d5-4f93-8a22-f9bfae07327f"],
            Kind::ExternalReport => &["e41aff26-25cf-4bb6-b6c1-3f478a75f374"],
            _ => &[],
        }
    }

    fn properties(self, class: &Class, address: &Address, thing: &Thing) -> Vec<Tag> {
        if !thing.is_stub() {
            let values = with_input_by_string(class, address, &thing.values);
            return all_properties(self.dialect, class, &values).own;
        }
        let mut tags = Vec::new();
        for slot in &class.slots {
            let always = ["Comment", "FormType"]
                .contains(&slot.tag)
                .then(|| Value::word(slot.default));
            if let Some(value) = thing.values.get(slot.tag).or(always.as_ref()) {
                tags.append(&mut property_tags(self.dialect, class, slot, value));
            }
        }
        tags
    }

    fn designer(self, address: &Address, thing: &Thing) -> Tag {
        let class = class_of(address, thing);
        let mut properties = self.properties(class, address, thing);
        // An exchange plan's content has a file of its own.
        properties.retain(|tag| thing.kind != Kind::ExchangePlan || tag.name != "Content");
        for tag in properties
            .iter_mut()
            .filter(|tag| tag.name == "UsedMobileApplicationFunctionalities")
        {
            *tag = Tag::holding(&tag.name, self.mobile_functionalities());
        }
        properties.insert(0, Tag::leaf("Name", &thing.name));
        if let Some(adoption) = &thing.adoption {
            let after_comment = properties
                .iter()
                .position(|tag| tag.name == "Comment")
                .map_or(1, |at| at + 1);
            properties.splice(
                after_comment..after_comment,
                self.designer_adoption(adoption),
            );
            properties.insert(0, Tag::leaf("ObjectBelonging", "Adopted"));
        }

        let internal = Tag::holding("InternalInfo", self.internal_info(class, address, thing));
        let internal = if thing.adoption.is_some() {
            Some(internal)
        } else {
            internal.unless_empty()
        };
        let members = (!class.children.is_empty())
            .then(|| Tag::holding("ChildObjects", self.members(class, address, thing)));
        Tag::holding(thing.kind.tag(), internal)
            .attribute("uuid", self.id(address, ""))
            .with([Tag::holding("Properties", properties)])
            .with(members)
    }

    fn mobile_functionalities(self) -> Vec<Tag> {
        let known = MOBILE
            .iter()
            .filter(|(since, _)| *since <= self.dialect.version.minor);
        let mut tags = Vec::new();
        for word in known.flat_map(|(_, words)| words.split(' ')) {
            let pairs = format!(
                "app:functionality={} app:use={}",
                word.trim_end_matches('*'),
                word.ends_with('*')
            );
            tags.push(Tag::holding("app:functionality", Tag::leaves(&pairs)));
        }
        tags
    }

    fn designer_adoption(self, adoption: &Adoption) -> Vec<Tag> {
        let mut tags = Vec::new();
        tags.extend(
            adoption
                .base_uuid
                .map(|uuid| Tag::leaf("ExtendedConfigurationObject", &uuid.to_string())),
        );
        if !adoption.added_types.is_empty() {
            tags.push(widened_type(self.dialect, &[], &adoption.added_types));
        }
        tags
    }

    fn internal_info(self, class: &Class, address: &Address, thing: &Thing) -> Vec<Tag> {
        let mut tags = Vec::new();
        if thing.kind == Kind::ExchangePlan {
            tags.push(Tag::leaf("xr:ThisNode", &self.id(address, "ThisNode")));
        }
        for contained in self.contained_classes(thing.kind) {
            tags.push(contained_object(contained, &self.id(address, contained)));
        }
        let owners = address
            .steps()
            .iter()
            .filter(|step| step.kind != Kind::TabularSection);
        let owners: String = owners.map(|step| step.kind.tag()).collect();
        // An external file's tables are named as those of a configuration's processor or report.
        let is_table = thing.kind == Kind::TabularSection;
        let owners = owners
            .strip_prefix("External")
            .filter(|_| is_table)
            .unwrap_or(&owners);
        for generated in &class.types {
            let category = generated.category;
            let word = generated
                .word
                .map_or_else(|| [owners, category].concat(), str::to_owned);
            let ids = [
                Tag::leaf("xr:TypeId", &self.id(address, category)),
                Tag::leaf(
                    "xr:ValueId",
                    &self.id(address, &format!("{category} value")),
                ),
            ];
            let name = format!("{word}.{}", address.names());
            tags.push(
                Tag::holding("xr:GeneratedType", ids)
                    .attribute("name", name)
                    .attribute("category", category),
            );
        }
        if let Some(adoption) = &thing.adoption {
            let widened = (!adoption.added_types.is_empty()).then_some(("Type", "MultiState"));
            for (property, state) in widened
                .into_iter()
                .chain(adoption.extended.iter().map(|tag| (*tag, "Extended")))
            {
                tags.push(property_state(property, state));
            }
        }
        tags
    }

    fn edt(self, mut head: Tag, address: &Address, thing: &Thing) -> Tag {
        let class = class_of(address, thing);
        let mut tags = self.properties(class, address, thing);
        tags.push(Tag::leaf("name", &thing.name));
        tags.extend(self.produced_types(class, address));
        tags.append(&mut self.members(class, address, thing));
        tags.extend(predefined::edt_block(
            self.dialect,
            self.ids,
            address,
            thing,
        ));
        let pages = thing
            .help
            .iter()
            .map(|language| Tag::holding("pages", [Tag::leaf("lang", language)]));
        tags.extend(Tag::holding("help", pages).unless_empty());
        for contained in self.contained_classes(thing.kind) {
            tags.push(
                Tag::new("containedObjects")
                    .attribute("classId", contained)
                    .attribute("objectId", self.id(address, contained)),
            );
        }
        if let Some(owner) = address.owner()
            && let Some(link) = class
                .edt
                .iter()
                .find(|tag| tag.name.starts_with("parent") && tag.name != "parentField")
        {
            tags.push(Tag::leaf(link.name, &owner.reference()));
        }
        if let Some(adoption) = &thing.adoption {
            tags.push(Tag::leaf("objectBelonging", "Adopted"));
            tags.push(edt_extension(self.dialect, address, thing, adoption));
        }
        head = head.attribute("uuid", self.id(address, ""));
        if let Some(uuid) = thing
            .adoption
            .as_ref()
            .and_then(|adoption| adoption.base_uuid)
        {
            head = head.attribute("extendedConfigurationObject", uuid);
        }
        if thing.kind == Kind::ExchangePlan {
            head = head.attribute("thisNode", self.id(address, "ThisNode"));
        }
        head.with(arrange(tags, &class.edt_order()))
    }

    fn produced_types(self, class: &Class, address: &Address) -> Option<Tag> {
        let types = class.edt_types().into_iter().map(|(tag, category)| {
            Tag::new(tag)
                .attribute("typeId", self.id(address, category))
                .attribute(
                    "valueTypeId",
                    self.id(address, &format!("{category} value")),
                )
        });
        Tag::holding("producedTypes", types).unless_empty()
    }
}

/// A new object is looked up by those of its usual standard attributes that it has.
fn with_input_by_string(class: &Class, address: &Address, values: &Values) -> Values {
    let Some(slot) = class
        .slot("InputByString")
        .filter(|slot| values.get(slot.tag).is_none())
    else {
        return values.clone();
    };
    let has = |field: &&str| !field.is_empty() && values.word(&format!("{field}Length")) != "0";
    let fields = slot.default.split(',').filter(has);
    let references = fields.map(|field| address.child(Kind::StandardAttribute, field).reference());
    values.clone().with(slot.tag, Value::list(references))
}
