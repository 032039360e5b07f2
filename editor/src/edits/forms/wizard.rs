//! A new form's content, laid out as the Configurator's wizard does.

use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{FORM_ALIASES, Facet, Kind, Node, Property, Script, Type, TypeSet};
use onecarta_query::Result;

use super::body::stored_name;
use crate::address::Address;
use crate::editing::Editing;
use crate::edits::changing::set_property;
use crate::error::invalid;
use crate::subject::Declared;
use crate::write::{
    Dialect, Form, FormAttribute, FormElement, Role, Rows, Value, Values, form_files,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Object,
    Folder,
    Record,
    List,
    Choice,
    FolderChoice,
    Custom,
}

impl Purpose {
    /// Without a word, it is the one that the form's name tells, or the owner's first.
    pub fn choose(owner: &Node, form: &Address, word: Option<&str>) -> Result<Purpose> {
        use Purpose::*;
        let all = [Object, Folder, Record, List, Choice, FolderChoice, Custom];
        let possible: Vec<Purpose> = all
            .into_iter()
            .filter(|purpose| purpose.suits(owner))
            .collect();
        let Some(word) = word else {
            let alias = FORM_ALIASES
                .iter()
                .find(|(russian, english, _)| is_either(form.name(), russian, english));
            let by_name = possible.iter().find(|purpose| {
                **purpose != Custom
                    && alias.is_some_and(|(.., property)| *property == purpose.usual_property())
            });
            return Ok(by_name.or(possible.first()).copied().unwrap_or(Custom));
        };
        let words: Vec<String> = possible
            .iter()
            .map(|purpose| format!("{purpose:?}"))
            .collect();
        match words
            .iter()
            .position(|known| known.eq_ignore_ascii_case(word))
        {
            Some(position) => Ok(possible[position]),
            None => Err(invalid(format!(
                "Purpose cannot be {word} here; it is one of {}",
                words.join(", ")
            ))),
        }
    }

    fn suits(self, owner: &Node) -> bool {
        let kind = owner.kind;
        match self {
            Purpose::Object => {
                kind.has_ref() && kind != Kind::Enum && kind != Kind::Table || is_tool(kind)
            }
            Purpose::Folder => owner.child(Kind::StandardAttribute, "IsFolder").is_some(),
            Purpose::Record => {
                kind == Kind::InformationRegister
                    && owner.word(Property::WriteMode) == "Independent"
            }
            Purpose::List => kind.has_ref() || kind.is_register() || kind == Kind::DocumentJournal,
            Purpose::Choice => kind.has_ref(),
            Purpose::FolderChoice => owner.flag(Property::Hierarchical),
            Purpose::Custom => true,
        }
    }

    fn usual_property(self) -> Property {
        match self {
            Purpose::Object => Property::DefaultObjectForm,
            Purpose::Folder => Property::DefaultFolderForm,
            Purpose::Record => Property::DefaultRecordForm,
            Purpose::List => Property::DefaultListForm,
            Purpose::Choice => Property::DefaultChoiceForm,
            Purpose::FolderChoice => Property::DefaultFolderChoiceForm,
            Purpose::Custom => Property::DefaultForm,
        }
    }
}

fn is_tool(kind: Kind) -> bool {
    matches!(kind, Kind::DataProcessor | Kind::Report) || kind.is_external_file()
}

/// Writes the form's content, and makes it the owner's default for its purpose if there is none.
pub fn fill(
    editing: &mut Editing<'_>,
    dialect: &Dialect,
    owner: &Declared<'_>,
    address: &Address,
    purpose: Purpose,
) -> Result<()> {
    let wizard = Wizard {
        script: dialect.script,
        language: &dialect.language,
        owner,
        purpose,
    };
    let form = match purpose {
        Purpose::Object if matches!(owner.node.kind, Kind::Report | Kind::ExternalReport) => {
            wizard.report_form()
        }
        Purpose::Object | Purpose::Folder | Purpose::Record => wizard.object_form(),
        Purpose::List | Purpose::Choice | Purpose::FolderChoice => wizard.list_form(),
        Purpose::Custom => Form::default(),
    };
    for file in form_files(dialect, &address.place(dialect.format), &form) {
        editing.draft.create(owner.layer(), file)?;
    }
    let has_one_default = is_tool(owner.node.kind) || owner.node.kind == Kind::DocumentJournal;
    let property = if has_one_default {
        Property::DefaultForm
    } else {
        purpose.usual_property()
    };
    if purpose != Purpose::Custom && owner.node.word(property).is_empty() && !owner.is_stub() {
        set_property(
            editing,
            owner,
            property.tag(),
            Value::word(address.reference()),
        )?;
    }
    Ok(())
}

pub fn field_kind(types: Option<&TypeSet>) -> &'static str {
    if types.is_some_and(|types| types.iter().eq([&Type::Boolean])) {
        "CheckBoxField"
    } else {
        "InputField"
    }
}

struct Wizard<'a> {
    script: Script,
    language: &'a str,
    owner: &'a Declared<'a>,
    purpose: Purpose,
}

impl Wizard<'_> {
    /// `standard` has the English names of the standard attributes that go first.
    fn shown<'n>(&self, holder: &'n Node, standard: &str) -> Vec<&'n Node> {
        let mut fields: Vec<&Node> = standard
            .split(' ')
            .filter_map(|name| holder.child(Kind::StandardAttribute, name))
            .collect();
        for kind in [
            Kind::Dimension,
            Kind::Resource,
            Kind::Attribute,
            Kind::AddressingAttribute,
            Kind::Column,
        ] {
            let can_be_shown = |field: &&Node| {
                !field
                    .types
                    .as_ref()
                    .is_some_and(|types| types.has_platform("ValueStorage"))
            };
            fields.extend(
                holder
                    .children_of(kind)
                    .filter(|field| self.is_for_form(field))
                    .filter(can_be_shown),
            );
        }
        fields
    }

    /// A form cannot show what another layer than its own or the base has added.
    fn is_for_form(&self, member: &Node) -> bool {
        let is_for_folders = matches!(self.purpose, Purpose::Folder | Purpose::FolderChoice);
        let suits = match member.properties.word(Property::Use) {
            Some("ForFolder") => is_for_folders,
            Some("ForFolderAndItem") => true,
            _ => !is_for_folders,
        };
        suits && [0, self.owner.layer()].contains(&member.origin)
    }

    fn bound(&self, kind: &'static str, name: &str, path: &str, member: &Node) -> FormElement {
        let path = format!("{path}.{}", stored_name(member, self.script));
        FormElement::new(
            kind,
            name,
            Values::default().with("DataPath", Value::word(path)),
        )
    }

    fn input(&self, prefix: &str, path: &str, field: &Node) -> FormElement {
        let is_line_number = field.kind == Kind::StandardAttribute && field.is_called("LineNumber");
        let kind = if is_line_number {
            "LabelField"
        } else {
            field_kind(field.types.as_ref())
        };
        let mut element = self.bound(kind, &[prefix, &field.name].concat(), path, field);
        if !is_line_number {
            element.values.set("EditMode", Value::word("EnterOnInput"));
        }
        element
    }

    /// The platform puts the user's quick settings of a list or of a report here.
    fn settings_group(&self, list: &str) -> FormElement {
        let (ending, title) = self.script.pick(
            (
                "КомпоновщикНастроекПользовательскиеНастройки",
                "Группа пользовательских настроек",
            ),
            ("SettingsComposerUserSettings", "User settings group"),
        );
        let values = if list.is_empty() {
            ""
        } else {
            "Visible=false Behavior=Collapsible"
        };
        let values = Values::of(values)
            .or(Values::of(
                "VerticalStretch=false Group=Vertical ShowTitle=false",
            ))
            .with("Title", Value::text(self.language, title));
        FormElement::new("UsualGroup", &[list, ending].concat(), values)
    }

    fn report_form(&self) -> Form {
        let (result, details) = self.script.pick(
            ("Результат", "ДанныеРасшифровки"),
            ("Result", "DetailsData"),
        );
        let attribute = |name: &str, one: Type| FormAttribute {
            name: name.to_owned(),
            values: Values::default().with("Type", Value::Types(vec![one])),
            ..FormAttribute::default()
        };
        let mut form = self.object_form();
        form.attributes
            .push(attribute(result, Type::platform("SpreadsheetDocument")));
        form.attributes.push(attribute(
            details,
            Type::String {
                length: 0,
                fixed: false,
            },
        ));

        let settings = self.settings_group("");
        form.values
            .set("CustomSettingsFolder", Value::word(&settings.name));
        form.values.set("ReportResult", Value::word(result));
        form.values.set("DetailsData", Value::word(details));
        let field = Values::of("DefaultItem=true TitleLocation=None Width=100")
            .with("DataPath", Value::word(result));
        form.elements.insert(0, settings);
        form.elements
            .push(FormElement::new("SpreadSheetDocumentField", result, field));
        make_names_unique(&mut form.elements, &mut Vec::new());
        form
    }

    fn object_form(&self) -> Form {
        let owner = self.owner.node;
        let is_report = matches!(owner.kind, Kind::Report | Kind::ExternalReport);
        let (main, facet) = match self.purpose {
            Purpose::Record => (self.script.pick("Запись", "Record"), Facet::RecordManager),
            _ if is_report => (self.script.pick("Отчет", "Report"), Facet::Object),
            _ => (self.script.pick("Объект", "Object"), Facet::Object),
        };
        let fields = self.shown(
            owner,
            "Period Number Date Code Description Owner Parent ValueType",
        );
        let mut elements: Vec<FormElement> = fields
            .into_iter()
            .map(|field| self.input("", main, field))
            .collect();
        for section in owner
            .children_of(Kind::TabularSection)
            .filter(|section| self.is_for_form(section))
        {
            let mut table = self.bound("Table", &section.name, main, section);
            for (tag, word) in [
                ("Representation", "List"),
                ("AutoInsertNewRow", "true"),
                ("EnableStartDrag", "true"),
                ("EnableDrag", "true"),
            ] {
                table.values.set(tag, Value::word(word));
            }
            table.rows = Rows::Filtered;
            let path = table.values.word("DataPath").to_owned();
            let columns = Wizard {
                purpose: Purpose::Object,
                ..*self
            }
            .shown(section, "LineNumber");
            table.children = columns
                .into_iter()
                .map(|column| self.input(&section.name, &path, column))
                .collect();
            elements.push(table);
        }
        make_names_unique(&mut elements, &mut Vec::new());

        let own_type = Type::Metadata {
            kind: owner.kind,
            facet,
            name: self.owner.address.names(),
        };
        let flags = if is_tool(owner.kind) {
            "MainAttribute=true"
        } else {
            "MainAttribute=true SavedData=true"
        };
        let values = Values::of(flags).with("Type", Value::Types(vec![own_type]));
        let locks_owner = !is_tool(owner.kind) && owner.kind != Kind::Document;
        Form {
            values: Values::of(if locks_owner {
                "WindowOpeningMode=LockOwnerWindow"
            } else {
                ""
            }),
            role: if self.purpose == Purpose::Folder {
                Role::Folders
            } else {
                Role::Items
            },
            elements,
            attributes: vec![FormAttribute {
                name: main.to_owned(),
                values,
                ..FormAttribute::default()
            }],
            ..Form::default()
        }
    }

    /// With correspondence, what is not the same on both sides is two fields of the list.
    fn list_columns(&self, list: &str, field: &Node) -> Vec<FormElement> {
        let is_of_side = matches!(field.kind, Kind::Dimension | Kind::Resource)
            && !field.flag(Property::Balance);
        let sides: &[(&str, &str)] = if is_of_side && self.owner.node.flag(Property::Correspondence)
        {
            &[("Дт", "Dr"), ("Кт", "Cr")]
        } else {
            &[("", "")]
        };
        let column = |(russian, english): &(&str, &str)| {
            let name = [field.name.as_str(), self.script.pick(*russian, *english)].concat();
            let path = format!("{list}.{}{english}", stored_name(field, self.script));
            FormElement::new(
                "LabelField",
                &name,
                Values::default().with("DataPath", Value::word(path)),
            )
        };
        sides.iter().map(column).collect()
    }

    fn list_form(&self) -> Form {
        let owner = self.owner.node;
        let main = self.script.pick("Список", "List");
        let is_choice = self.purpose != Purpose::List;
        let standard = if owner.kind == Kind::Enum {
            "Ref"
        } else {
            "Period RegistrationPeriod Recorder LineNumber Account AccountDr AccountCr CalculationType Date Number Description Code"
        };
        let columns = self.shown(owner, standard).into_iter();

        let mut values = Values::of(
            "CommandBarLocation=None DefaultItem=true UseAlternationRowColor=true EnableStartDrag=true EnableDrag=true",
        );
        values.set("DataPath", Value::word(main));
        values.set(
            "RowPictureDataPath",
            Value::word(format!("{main}.DefaultPicture")),
        );
        values.set("ChoiceMode", Value::word(is_choice.to_string()));
        if !owner.flag(Property::Hierarchical) && owner.kind != Kind::ChartOfAccounts {
            values.set("Representation", Value::word("List"));
        }
        let settings = self.settings_group(main);
        values.set("UserSettingsGroup", Value::word(&settings.name));
        let mut elements = vec![
            settings,
            FormElement {
                rows: Rows::List(if self.purpose == Purpose::FolderChoice {
                    Role::Folders
                } else {
                    Role::Items
                }),
                // The form's own bar has the commands of its main list.
                bar: Values::of("Autofill=false"),
                children: columns
                    .flat_map(|field| self.list_columns(main, field))
                    .collect(),
                ..FormElement::new("Table", main, values)
            },
        ];
        make_names_unique(&mut elements, &mut Vec::new());

        let list = FormAttribute {
            name: main.to_owned(),
            values: Values::of("MainAttribute=true")
                .with("Type", Value::Types(vec![Type::platform("DynamicList")])),
            list: Some(
                Values::default().with("MainTable", Value::word(self.owner.address.reference())),
            ),
            ..FormAttribute::default()
        };
        Form {
            values: Values::of(if is_choice {
                "WindowOpeningMode=LockOwnerWindow"
            } else {
                ""
            }),
            elements,
            attributes: vec![list],
            ..Form::default()
        }
    }
}

/// A field `ТоварыЦена` and the column `Цена` of `Товары` would share a name.
fn make_names_unique(elements: &mut [FormElement], taken: &mut Vec<String>) {
    for element in elements {
        let wanted = element.name.clone();
        let mut number = 0;
        while taken.contains(&element.name.to_lowercase()) {
            number += 1;
            element.name = format!("{wanted}{number}");
        }
        taken.push(element.name.to_lowercase());
        make_names_unique(&mut element.children, taken);
    }
}
