//! The files that a new thing has beside its descriptor.

use onecarta_indexer::model::{Kind, ModuleKind};
use onecarta_indexer::read::Sidecar;

use super::dialect::{Dialect, NewFile};
use super::items::{designer_item, item_tag};
use super::rights;
use super::thing::Thing;
use super::value::{Item, Value};
use crate::address::Address;
use crate::tables::Shape;
use crate::xml::{Style, Tag, Tool, declare};

/// Those that the Configurator gives it. A form's body is not among them.
pub fn of(dialect: &Dialect, address: &Address, thing: &Thing) -> Option<NewFile> {
    let place = address.place(dialect.format);
    match (thing.kind, thing.values.word("TemplateType")) {
        (Kind::Role, _) => Some(rights::file(dialect, address, false, Vec::new())),
        (Kind::Command | Kind::CommonCommand, _) => {
            let text = dialect.script.pick(
                "\n&НаКлиенте\nПроцедура ОбработкаКоманды(ПараметрКоманды, ПараметрыВыполненияКоманды)\n\t\nКонецПроцедуры\n",
                "\n&AtClient\nProcedure CommandProcessing(CommandParameter, CommandExecuteParameters)\n\t\nEndProcedure\n",
            );
            Some(dialect.module(place.module(thing.kind, ModuleKind::CommandModule), text))
        }
        (Kind::ExchangePlan, _) if !dialect.is_edt() => match thing.values.get("Content") {
            Some(Value::Items(items)) if !items.is_empty() => {
                Some(plan_content(dialect, address, items))
            }
            _ => None,
        },
        (Kind::XDTOPackage, _) => {
            let root = dialect
                .root("package", "8.1/xdto", "xs xsi")
                .attribute("targetNamespace", thing.values.word("Namespace"));
            // A package has no XML declaration.
            let text = Style::of(Tool::Platform, dialect.line_end).element(&root, "", 1);
            Some(dialect.module(package_path(dialect, address), &text))
        }
        (Kind::Template | Kind::CommonTemplate, "" | "SpreadsheetDocument") => {
            let path = place.beside(dialect.pick("Template.xml", "Template.mxlx"));
            Some(dialect.platform_file(path, &empty_spreadsheet(dialect)))
        }
        (_, "TextDocument") => Some(dialect.module(place.beside("Template.txt"), "")),
        (_, "DataCompositionSchema") => {
            Some(schema(dialect, address, Vec::new(), Vec::new(), Vec::new()))
        }
        _ => None,
    }
}

pub fn package_path(dialect: &Dialect, package: &Address) -> String {
    package.place(dialect.format).sidecar(Sidecar::Package)
}

/// The Configurator's file of an exchange plan's objects.
pub fn plan_content(dialect: &Dialect, plan: &Address, items: &[Item]) -> NewFile {
    let root =
        dialect.versioned(dialect.root("ExchangePlanContent", "8.3/xcf/extrnprops", "xr xs xsi"));
    let root = root.with(
        items
            .iter()
            .map(|item| item_tag(dialect, Shape::Exchange, "", item)),
    );
    dialect.platform_file(
        plan.place(dialect.format).sidecar(Sidecar::PlanContent),
        &root,
    )
}

fn empty_spreadsheet(dialect: &Dialect) -> Tag {
    let row = Tag::holding("row", Tag::leaves("empty=true"));
    dialect
        .root("document", "8.2/data/spreadsheet", "style v8 v8ui xs xsi")
        .with([Tag::holding("columns", Tag::leaves("size=0"))])
        .with([Tag::holding("rowsItem", [Tag::leaf("index", "0"), row])])
        .with(Tag::leaves("templateMode=true vgRows=0"))
}

/// The name of a new schema's one data source.
pub fn data_source(dialect: &Dialect) -> &'static str {
    dialect.script.pick("ИсточникДанных1", "DataSource1")
}

pub fn first_data_set(dialect: &Dialect) -> &'static str {
    dialect.script.pick("НаборДанных1", "DataSet1")
}

pub fn schema_text(name: &str, items: &[Item]) -> Tag {
    Tag::holding(
        name,
        items.iter().map(|item| designer_item(Shape::Text, item)),
    )
    .typed("v8:LocalStringType")
}

/// A data composition schema with one variant. `content` goes after its data source, and
/// `selection` and `structure` into the variant's settings.
pub fn schema(
    dialect: &Dialect,
    template: &Address,
    content: Vec<Tag>,
    selection: Vec<Tag>,
    structure: Vec<Tag>,
) -> NewFile {
    let main = dialect.script.pick("Основной", "Default");
    let settings = declare(
        Tag::holding(
            "dcsset:settings",
            Tag::holding("dcsset:selection", selection).unless_empty(),
        ),
        "style sys web win",
    )
    .with(structure);
    let title = schema_text("dcsset:presentation", &[Item::new(&dialect.language, main)]);
    let source = format!("name={} dataSourceType=Local", data_source(dialect));
    let root = dialect
        .root(
            "DataCompositionSchema",
            "8.1/data-composition-system/schema",
            "dcscom dcscor dcsset v8 v8ui xs xsi",
        )
        .with([Tag::holding("dataSource", Tag::leaves(&source))])
        .with(content)
        .with([Tag::holding(
            "settingsVariant",
            [Tag::leaf("dcsset:name", main), title, settings],
        )]);
    dialect.platform_file(
        template.place(dialect.format).sidecar(Sidecar::Schema),
        &root,
    )
}

/// The Configurator's list of a thing's help pages. EDT has it in the descriptor.
pub fn help_list(dialect: &Dialect, address: &Address, thing: &Thing) -> Option<NewFile> {
    let pages = thing
        .help
        .iter()
        .map(|language| Tag::leaf("Page", language));
    let root = dialect.versioned(dialect.root("Help", "8.3/xcf/extrnprops", "xs xsi"));
    let root = root
        .with(pages)
        .unless_empty()
        .filter(|_| !dialect.is_edt())?;
    Some(dialect.platform_file(address.place(dialect.format).beside("Help.xml"), &root))
}

/// The files beside an EDT project's `src`. `kind` is that of its top thing, and `base` the project that it is for.
pub fn edt_project(dialect: &Dialect, name: &str, kind: Kind, base: Option<&str>) -> Vec<NewFile> {
    let nature = if kind.is_external_file() {
        "V8ExternalObjectsNature"
    } else if base.is_some() {
        "V8ExtensionNature"
    } else {
        "V8ConfigurationNature"
    };
    let builder = Tag::leaves("name=org.eclipse.xtext.ui.shared.xtextBuilder arguments");
    let natures = format!(
        "nature=org.eclipse.xtext.ui.shared.xtextNature nature=com._1c.g5.v8.dt.core.{nature}"
    );
    let project = Tag::holding("projectDescription", [Tag::leaf("name", name)])
        .with(Tag::leaves("comment projects"))
        .with([Tag::holding(
            "buildSpec",
            [Tag::holding("buildCommand", builder)],
        )])
        .with([Tag::holding("natures", Tag::leaves(&natures))]);
    let base = base
        .map(|base| format!("Base-Project: {base}\n"))
        .unwrap_or_default();
    let manifest = format!(
        "Manifest-Version: 1.0\nRuntime-Version: {}\n{base}",
        dialect.version.platform()
    );
    vec![
        dialect.ended_platform_file("../.project".to_owned(), &project),
        dialect.module("../DT-INF/PROJECT.PMF".to_owned(), &manifest),
    ]
}
