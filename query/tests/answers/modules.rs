//! A small configuration for tests of module code.

use onecarta_indexer::Silent;
use onecarta_query::check::{CheckOptions, Rule, check_only};
use onecarta_query::memory::Notes;
use serde_json::Value;

use crate::support::*;

pub const SERVER: &str = "base/CommonModules/Сервер/Ext/Module.bsl";
pub const CLIENT: &str = "base/CommonModules/Клиент/Ext/Module.bsl";
pub const GLOBAL: &str = "base/CommonModules/Глобальный/Ext/Module.bsl";
pub const PRICES: &str = "base/CommonModules/Цены/Ext/Module.bsl";
pub const OBJECT: &str = "base/Catalogs/Товары/Ext/ObjectModule.bsl";
pub const MANAGER: &str = "base/Catalogs/Товары/Ext/ManagerModule.bsl";
pub const SALE: &str = "base/Documents/Продажа/Ext/ObjectModule.bsl";
pub const FORM: &str = "base/CommonForms/Форма/Ext/Form/Module.bsl";

pub const PRICES_TEXT: &str = "\
// Возвращаемое значение:
//  СправочникСсылка.Товары - товар.
Функция Товар() Экспорт
КонецФункции
Функция Цена(Товар, Дата = Неопределено) Экспорт
	Возврат Скрытая();
КонецФункции
Процедура Сбросить() Экспорт
КонецПроцедуры
Функция Скрытая()
КонецФункции
";

const FORM_CONTENT: &str = r#"
<Events><Event name="OnOpen">ПриОткрытии</Event></Events>
<ChildItems>
<InputField name="Артикул" id="1"><DataPath>Объект.Артикул</DataPath></InputField>
<Table name="Состав" id="2"><DataPath>Объект.Состав</DataPath></Table>
</ChildItems>
<Attributes>
<Attribute name="Объект" id="1"><Type><v8:Type>cfg:CatalogObject.Товары</v8:Type></Type></Attribute>
<Attribute name="Итого" id="2"><Type><v8:Type>xs:decimal</v8:Type></Type></Attribute>
</Attributes>"#;

pub fn shop() -> Project {
    let parts = field("Attribute", "Часть", "cfg:CatalogRef.Товары");
    let goods = [
        field("Attribute", "Артикул", "xs:string"),
        field("Attribute", "Вид", "cfg:EnumRef.Виды"),
        member("TabularSection", "Состав", "", &parts),
    ];
    let stock = [
        field("Dimension", "Товар", "cfg:CatalogRef.Товары"),
        field("Resource", "Количество", "xs:decimal"),
    ];
    let server = "<Server>true</Server>";
    let job = "<MethodName>CommonModule.Цены.Сбросить</MethodName>";
    Project::new()
        .object(
            "Catalog.Товары",
            "<CodeLength>9</CodeLength>",
            &goods.concat(),
        )
        .object("Enum.Виды", "", &member("EnumValue", "Услуга", "", ""))
        .object("AccumulationRegister.Остатки", "", &stock.concat())
        .object(
            "AccountingRegister.Учет",
            "<Correspondence>true</Correspondence>",
            &stock.concat(),
        )
        .object(
            "Document.Продажа",
            &references(
                "RegisterRecords",
                "AccumulationRegister.Остатки AccountingRegister.Учет",
            ),
            "",
        )
        .object("FunctionalOption.Скидки", "", "")
        .object("Role.Кассир", "", "")
        .object("ScheduledJob.Сброс", job, "")
        .object("CommonModule.Цены", server, "")
        .object("CommonModule.Сервер", server, "")
        .object("CommonModule.БезФайла", server, "")
        .object(
            "CommonModule.Клиент",
            "<ClientManagedApplication>true</ClientManagedApplication>",
            "",
        )
        .object(
            "CommonModule.Глобальный",
            "<Server>true</Server><Global>true</Global>",
            "",
        )
        .form(FORM_CONTENT)
        .with_file(
            "base/Ext/ManagedApplicationModule.bsl",
            "Перем Настройки Экспорт;",
        )
        .with_file(PRICES, PRICES_TEXT)
        .with_file(GLOBAL, "Процедура Везде() Экспорт\nКонецПроцедуры")
        .with_file(MANAGER, "Функция Первый() Экспорт\nКонецФункции")
        .with_file(
            OBJECT,
            "Перем Кэш Экспорт;\nПроцедура Пересчитать() Экспорт\nКонецПроцедуры",
        )
}

pub fn in_method(body: &str) -> String {
    format!("Процедура П(Любое) Экспорт\n{body}\nКонецПроцедуры")
}

pub fn checked(base: &Indexed, options: CheckOptions<'_>) -> Value {
    to_json(check_only(
        &base.snapshot,
        &Notes::default(),
        options,
        &Silent,
    ))
}

pub fn code_findings(base: &Indexed) -> Vec<Value> {
    let rules = Rule::named("code").unwrap();
    let options = CheckOptions {
        rules: &rules,
        ..CheckOptions::default()
    };
    checked(base, options)["findings"]
        .as_array()
        .unwrap()
        .clone()
}

/// A line that ends with `// error RULE` or `// warning RULE` has that finding, and no other has any.
#[track_caller]
pub fn assert_marked(base: &Indexed, text: &str) {
    let mut expected = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        if let Some((_, mark)) = line.rsplit_once("// ")
            && let Some((severity @ ("error" | "warning"), rule)) = mark.split_once(' ')
        {
            expected.push(format!("{number} {severity} code-{rule}"));
        }
    }
    let mut findings = code_findings(base);
    findings.sort_by_key(|finding| finding["line"].as_u64());
    let brief = |finding: &Value| {
        format!(
            "{} {} {}",
            finding["line"], finding["severity"], finding["rule"]
        )
        .replace('"', "")
    };
    let messages: Vec<_> = findings
        .iter()
        .map(|finding| format!("{} {}", finding["line"], finding["message"]))
        .collect();
    assert_eq!(
        findings.iter().map(brief).collect::<Vec<_>>(),
        expected,
        "{messages:#?}"
    );
}

#[track_caller]
pub fn check_module(file: &str, text: &str) {
    assert_marked(&shop().with_file(file, text).index_with_code(), text);
}
