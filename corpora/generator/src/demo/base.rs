//! The trading configuration.

use super::modules;
use crate::spec::{
    Attribute, Body, Form, Item, Object, Predefined, Rights, Schema, Type, Value, named,
};
use crate::wizard::{CATALOG, DOCUMENT, list_form, object_form, plain_list_form};

pub const NAME: &str = "Торговля";
const REQUIRED: &str = "FillChecking=ShowError";
const QUANTITY: Type = Type::Number(15, 3);

const GOODS_QUERY: &str = "ВЫБРАТЬ
	Товары.Ссылка КАК Ссылка,
	Товары.Код КАК Код,
	Товары.Наименование КАК Наименование,
	Товары.Артикул КАК Артикул,
	Товары.ЕдиницаИзмерения.Наименование,
	ЕСТЬNULL(Цены.Цена, 0) КАК Цена,
	ЕСТЬNULL(Остатки.КоличествоОстаток, 0) КАК Остаток
ИЗ
	Справочник.Номенклатура КАК Товары
		ЛЕВОЕ СОЕДИНЕНИЕ РегистрСведений.ЦеныНоменклатуры.СрезПоследних КАК Цены
		ПО Цены.Номенклатура = Товары.Ссылка
		{ЛЕВОЕ СОЕДИНЕНИЕ РегистрНакопления.ТоварыНаСкладах.Остатки(, {(Склад = &Склад)}) КАК Остатки
		ПО Остатки.Номенклатура = Товары.Ссылка}
{ГДЕ
	Товары.ВидНоменклатуры}";

const STOCK_QUERY: &str = "ВЫБРАТЬ
	Остатки.Склад КАК Склад,
	Остатки.Номенклатура КАК Номенклатура,
	Остатки.КоличествоОстаток КАК Остаток
ИЗ
	РегистрНакопления.ТоварыНаСкладах.Остатки(&Период, ) КАК Остатки";

pub fn base() -> Object {
    Object::new("Configuration", NAME, "Торговля|Trade")
        .set("Vendor=onecarta Version=1.0.0 DefaultLanguage=Language.Русский")
        .refer("DefaultRoles", ["Role.ПолныеПрава"])
        .holding([
            Object::new("Language", "Русский", "Русский|Russian").set("LanguageCode=ru"),
            Object::new("Language", "English", "Английский|English").set("LanguageCode=en"),
        ])
        .holding(subsystems())
        .holding(roles())
        .holding(common())
        .holding([
            goods(),
            partners(),
            contracts(),
            warehouses(),
            units(),
            receipt(),
            sale(),
            stock_report(),
            price_import(),
        ])
        .holding(enums())
        .holding(registers())
}

fn attribute(name: &str, title: &str, one: Type) -> Object {
    Object::field("Attribute", name, title, one)
}

fn money() -> Type {
    named("DefinedType.ДенежнаяСумма")
}

fn product(kind: &'static str) -> Object {
    Object::field(
        kind,
        "Номенклатура",
        "Номенклатура|Product",
        named("CatalogRef.Номенклатура"),
    )
}

fn warehouse(kind: &'static str) -> Object {
    Object::field(kind, "Склад", "Склад|Warehouse", named("CatalogRef.Склады"))
}

fn predefined(name: &str, code: &str, description: &str, children: Vec<Predefined>) -> Predefined {
    Predefined {
        name: name.to_owned(),
        code: code.to_owned(),
        description: description.to_owned(),
        children,
    }
}

fn subsystems() -> [Object; 2] {
    let prices = Object::new("Subsystem", "Цены", "Цены|Prices").refer(
        "Content",
        [
            "InformationRegister.ЦеныНоменклатуры",
            "DataProcessor.ЗагрузкаЦен",
        ],
    );
    [
        Object::new("Subsystem", "Продажи", "Продажи|Sales")
            .refer(
                "Content",
                [
                    "Document.РеализацияТоваров",
                    "Catalog.Контрагенты",
                    "Catalog.Договоры",
                    "Catalog.Номенклатура",
                    "AccumulationRegister.Продажи",
                ],
            )
            .holding([prices]),
        Object::new("Subsystem", "Склад", "Склад|Stock").refer(
            "Content",
            [
                "Document.ПоступлениеТоваров",
                "Catalog.Номенклатура",
                "Catalog.Склады",
                "Report.ОстаткиТоваров",
                "CommonCommand.ОткрытьНастройки",
            ],
        ),
    ]
}

fn roles() -> [Object; 2] {
    let on = |object: &str, rights: &[&'static str]| (object.to_owned(), rights.to_vec(), None);
    let full = Rights {
        for_new_objects: true,
        objects: vec![on("Document.РеализацияТоваров", &["InteractiveDelete"])],
        templates: Vec::new(),
    };
    let edit = [
        "Read",
        "Insert",
        "Update",
        "Posting",
        "View",
        "InteractiveInsert",
        "Edit",
        "InteractivePosting",
    ];
    let objects = vec![
        on("Catalog.Номенклатура", &["Read", "View", "InputByString"]),
        on(
            "Catalog.Контрагенты",
            &["Read", "Insert", "Update", "View", "Edit"],
        ),
        (
            "Document.РеализацияТоваров".to_owned(),
            edit.to_vec(),
            Some("ГДЕ НЕ ПометкаУдаления И Дата >= &НачалоУчета".to_owned()),
        ),
        on("Report.ОстаткиТоваров", &["Use", "View"]),
    ];
    [
        Object {
            body: Body::Rights(full),
            ..Object::new("Role", "ПолныеПрава", "Полные права|Full access")
        },
        Object {
            body: Body::Rights(Rights {
                objects,
                ..Rights::default()
            }),
            ..Object::new("Role", "Менеджер", "Менеджер по продажам|Sales manager")
        },
    ]
}

fn common() -> [Object; 9] {
    let settings = Form {
        items: vec![
            Item::bound(
                "InputField",
                "НазваниеОрганизации",
                "НаборКонстант.НазваниеОрганизации",
            ),
            Item::bound(
                "CheckBoxField",
                "ИспользоватьСклады",
                "НаборКонстант.ИспользоватьСклады",
            ),
        ],
        attributes: vec![Attribute::new("НаборКонстант", "", named("ConstantsSet"))],
        has_main: true,
        ..Form::default()
    };
    [
        Object::new("CommonModule", "Ценообразование", "Ценообразование|Pricing")
            .set("ServerCall=true")
            .module("Module", modules::PRICING),
        Object::field(
            "CommonAttribute",
            "Комментарий",
            "Комментарий|Comment",
            Type::String(0),
        )
        .refer(
            "Content",
            ["Document.ПоступлениеТоваров", "Document.РеализацияТоваров"],
        ),
        Object::new(
            "FunctionalOption",
            "ИспользоватьСклады",
            "Использовать склады|Use warehouses",
        )
        .set("Location=Constant.ИспользоватьСклады")
        .refer(
            "Content",
            [
                "Catalog.Склады",
                "Document.ПоступлениеТоваров.Attribute.Склад",
                "Document.РеализацияТоваров.Attribute.Склад",
            ],
        ),
        Object::field(
            "DefinedType",
            "ДенежнаяСумма",
            "Денежная сумма|Amount of money",
            Type::Number(15, 2),
        ),
        Object::field(
            "DefinedType",
            "Плательщик",
            "Плательщик|Payer",
            named("CatalogRef.Контрагенты"),
        ),
        Object::new(
            "CommonCommand",
            "ОткрытьНастройки",
            "Открыть настройки|Open settings",
        )
        .set("Group=ActionsPanelTools"),
        Object::field(
            "Constant",
            "ИспользоватьСклады",
            "Использовать склады|Use warehouses",
            Type::Boolean,
        ),
        Object::field(
            "Constant",
            "НазваниеОрганизации",
            "Название организации|Company name",
            Type::String(100),
        ),
        Object {
            kind: "CommonForm",
            ..Object::form("Настройки", "Настройки|Settings", settings)
        },
    ]
}

fn enums() -> [Object; 2] {
    let value = |name, title| Object::new("EnumValue", name, title);
    [
        Object::new(
            "Enum",
            "ВидыНоменклатуры",
            "Виды номенклатуры|Product kinds",
        )
        .holding([
            value("Товар", "Товар|Goods"),
            value("Услуга", "Услуга|Service"),
        ]),
        Object::new("Enum", "СтавкиНДС", "Ставки НДС|VAT rates").holding([
            value("НДС20", "20%"),
            value("НДС10", "10%"),
            value("БезНДС", "Без НДС|No VAT"),
        ]),
    ]
}

fn goods() -> Object {
    let mut goods = Object::new("Catalog", "Номенклатура", "Номенклатура|Products")
        .set("Hierarchical=true DescriptionLength=100")
        .text("ListPresentation", "Товары и услуги|Goods and services")
        .holding([
            attribute("Артикул", "Артикул|SKU", Type::String(25))
                .set("Indexing=Index")
                .text("ToolTip", "Код товара у производителя"),
            attribute(
                "ВидНоменклатуры",
                "Вид|Kind",
                named("EnumRef.ВидыНоменклатуры"),
            )
            .set(REQUIRED),
            attribute(
                "ЕдиницаИзмерения",
                "Единица измерения|Unit",
                named("CatalogRef.ЕдиницыИзмерения"),
            ),
            attribute(
                "СтавкаНДС",
                "Ставка НДС|VAT rate",
                named("EnumRef.СтавкиНДС"),
            ),
        ]);
    goods.predefined = vec![predefined(
        "Услуги",
        "000000001",
        "Услуги",
        vec![predefined(
            "Доставка",
            "000000002",
            "Доставка заказа",
            Vec::new(),
        )],
    )];
    goods.help = Some(
        "Всё, что компания покупает и продаёт.\nЦены задаются отдельно, на каждый день.".to_owned(),
    );
    let item = object_form(&goods, &[CATALOG, &[("Parent", "Родитель")]].concat());
    let columns = [
        "Код",
        "Наименование",
        "Артикул",
        "ЕдиницаИзмеренияНаименование",
        "Цена",
        "Остаток",
    ]
    .map(|name| (name, name));
    let list = list_form(
        Attribute::list("Catalog.Номенклатура", Some(GOODS_QUERY)),
        columns,
    );
    goods
        .with_default(
            "DefaultObjectForm",
            Object::form("ФормаЭлемента", "Форма элемента|Item form", item),
        )
        .with_default(
            "DefaultListForm",
            Object::form("ФормаСписка", "Форма списка|List form", list),
        )
}

fn partners() -> Object {
    let contacts = [
        attribute("Имя", "Имя|Name", Type::String(100)).set(REQUIRED),
        attribute("Телефон", "Телефон|Phone", Type::String(20)),
    ];
    let partners = Object::new("Catalog", "Контрагенты", "Контрагенты|Counterparties")
        .set("DescriptionLength=100")
        .text("ObjectPresentation", "Контрагент|Counterparty")
        .text(
            "Explanation",
            "Покупатели и поставщики|Customers and suppliers",
        )
        .holding([
            attribute("ИНН", "ИНН|Tax number", Type::String(12)).set("Indexing=Index"),
            attribute("Поставщик", "Поставщик|Supplier", Type::Boolean),
            Object::new(
                "TabularSection",
                "КонтактныеЛица",
                "Контактные лица|Contacts",
            )
            .holding(contacts),
        ]);
    let item = object_form(&partners, CATALOG);
    let list = plain_list_form(&partners, CATALOG, 2);
    partners
        .with_default(
            "DefaultObjectForm",
            Object::form("ФормаЭлемента", "Форма элемента|Item form", item),
        )
        .with_default(
            "DefaultListForm",
            Object::form("ФормаСписка", "Форма списка|List form", list),
        )
}

fn contracts() -> Object {
    Object::new("Catalog", "Договоры", "Договоры|Contracts")
        .set("CodeLength=0 DescriptionLength=100 CheckUnique=false Autonumbering=false")
        .refer("Owners", ["Catalog.Контрагенты"])
        .holding([attribute(
            "ДействуетДо",
            "Действует до|Valid until",
            Type::Date,
        )])
}

fn warehouses() -> Object {
    let predefined = vec![predefined(
        "Основной",
        "000000001",
        "Основной склад",
        Vec::new(),
    )];
    Object {
        predefined,
        ..Object::new("Catalog", "Склады", "Склады|Warehouses").set("QuickChoice=true")
    }
}

fn units() -> Object {
    Object::new("Catalog", "ЕдиницыИзмерения", "Единицы измерения|Units")
        .set("CodeLength=3 CodeType=Number QuickChoice=true")
}

fn goods_document(name: &str, title: &str, partner: &str) -> Object {
    let columns = [
        product("Attribute").set(REQUIRED),
        attribute("Количество", "Количество|Quantity", QUANTITY).set(REQUIRED),
        attribute("Цена", "Цена|Price", money()),
        attribute("Сумма", "Сумма|Amount", money()),
    ];
    Object::new("Document", name, title)
        .set("NumberPeriodicity=Year")
        .holding([
            attribute("Контрагент", partner, named("CatalogRef.Контрагенты")).set(REQUIRED),
            attribute("Договор", "Договор|Contract", named("CatalogRef.Договоры")),
            warehouse("Attribute").set(REQUIRED),
            Object::new("TabularSection", "Товары", "Товары|Goods")
                .set(REQUIRED)
                .holding(columns),
        ])
}

fn receipt() -> Object {
    let receipt = goods_document(
        "ПоступлениеТоваров",
        "Поступление товаров|Goods receipt",
        "Поставщик|Supplier",
    )
    .refer("RegisterRecords", ["AccumulationRegister.ТоварыНаСкладах"]);
    let form = object_form(&receipt, DOCUMENT);
    receipt.with_default(
        "DefaultObjectForm",
        Object::form("ФормаДокумента", "Форма документа|Document form", form),
    )
}

fn sale_without_forms() -> Object {
    let print = Object::new("Command", "Печать", "Печать|Print")
        .module("CommandModule", modules::PRINT)
        .with(
            "CommandParameterType",
            Value::Types(vec![named("DocumentRef.РеализацияТоваров")]),
        );
    goods_document(
        "РеализацияТоваров",
        "Реализация товаров|Goods sale",
        "Покупатель|Customer",
    )
    .text("ListPresentation", "Расходные накладные|Sales invoices")
    .module("ObjectModule", modules::SALE)
    .refer("BasedOn", ["Document.ПоступлениеТоваров"])
    .refer(
        "RegisterRecords",
        [
            "AccumulationRegister.ТоварыНаСкладах",
            "AccumulationRegister.Продажи",
        ],
    )
    .holding([
        attribute(
            "Плательщик",
            "Плательщик|Payer",
            named("DefinedType.Плательщик"),
        ),
        print,
    ])
}

/// The form that the extension adopts.
pub(super) fn sale_form() -> Form {
    let mut form = object_form(&sale_without_forms(), DOCUMENT);
    let read_only = |name, path| Item {
        is_read_only: true,
        ..Item::bound("InputField", name, path)
    };
    if let Some(table) = form
        .items
        .last_mut()
        .and_then(|pages| pages.children[0].children.first_mut())
    {
        table.children[2]
            .handlers
            .push(("OnChange", "ТоварыКоличествоПриИзменении".to_owned()));
        table.children.insert(
            2,
            read_only("ТоварыАртикул", "Объект.Товары.Номенклатура.Артикул"),
        );
        table
            .children
            .push(read_only("ТоварыОстаток", "Объект.Товары.Остаток"));
    }
    form.items.extend([
        Item {
            title: "Всего|Total".to_owned(),
            ..read_only("Всего", "Объект.Товары.TotalСумма")
        },
        Item::bound("InputField", "Комментарий", "Объект.Комментарий"),
        Item {
            is_hidden: true,
            ..Item::group(
                "LabelDecoration",
                "НадписьДолг",
                "У покупателя есть долг|The customer is in debt",
                [],
            )
        },
    ]);
    form.attributes[0].extra_columns = Some((
        "Объект.Товары".to_owned(),
        vec![Attribute::new("Остаток", "На складе|In stock", QUANTITY)],
    ));
    form.bar.push(Item::bound(
        "Button",
        "ФормаЗаполнитьЦены",
        "Form.Command.ЗаполнитьЦены",
    ));
    form.commands.push((
        "ЗаполнитьЦены".to_owned(),
        "Заполнить цены|Fill in prices".to_owned(),
    ));
    form.handlers
        .push(("OnCreateAtServer", "ПриСозданииНаСервере".to_owned()));
    form
}

fn sale() -> Object {
    let list = plain_list_form(&sale_without_forms(), DOCUMENT, 3);
    sale_without_forms()
        .with_default(
            "DefaultObjectForm",
            Object::form(
                "ФормаДокумента",
                "Форма документа|Document form",
                sale_form(),
            )
            .module("Module", modules::SALE_FORM),
        )
        .with_default(
            "DefaultListForm",
            Object::form("ФормаСписка", "Форма списка|List form", list),
        )
}

fn registers() -> [Object; 3] {
    let quantity = || Object::field("Resource", "Количество", "Количество|Quantity", QUANTITY);
    let prices = Object::new(
        "InformationRegister",
        "ЦеныНоменклатуры",
        "Цены номенклатуры|Product prices",
    )
    .set("InformationRegisterPeriodicity=Day MainFilterOnPeriod=true")
    .holding([
        product("Dimension").set("Master=true Indexing=Index"),
        Object::field("Resource", "Цена", "Цена|Price", money()),
    ]);
    let record = object_form(&prices, &[("Period", "Период")]);
    [
        prices.with_default(
            "DefaultRecordForm",
            Object::form("ФормаЗаписи", "Форма записи|Record form", record),
        ),
        Object::new(
            "AccumulationRegister",
            "ТоварыНаСкладах",
            "Товары на складах|Goods in stock",
        )
        .holding([warehouse("Dimension"), product("Dimension"), quantity()]),
        Object::new("AccumulationRegister", "Продажи", "Продажи|Sales")
            .set("RegisterType=Turnovers")
            .holding([
                Object::field(
                    "Dimension",
                    "Контрагент",
                    "Покупатель|Customer",
                    named("CatalogRef.Контрагенты"),
                ),
                product("Dimension"),
                quantity(),
                Object::field("Resource", "Сумма", "Сумма|Amount", money()),
            ]),
    ]
}

fn stock_report() -> Object {
    let schema = Schema {
        query: STOCK_QUERY.to_owned(),
        fields: [
            ("Склад", "Склад|Warehouse"),
            ("Номенклатура", "Товар|Product"),
            ("Остаток", "Остаток|Balance"),
        ]
        .map(|(name, title)| (name.to_owned(), title.to_owned()))
        .to_vec(),
        totals: vec!["Остаток".to_owned()],
        parameters: vec![("Период".to_owned(), "На дату|As of".to_owned(), Type::Date)],
    };
    let template = Object::new(
        "Template",
        "ОсновнаяСхемаКомпоновкиДанных",
        "Основная схема|Main schema",
    )
    .set("TemplateType=DataCompositionSchema");
    Object::new("Report", "ОстаткиТоваров", "Остатки товаров|Stock balance").with_default(
        "MainDataCompositionSchema",
        Object {
            body: Body::Schema(schema),
            ..template
        },
    )
}

fn price_import() -> Object {
    let columns = vec![
        Attribute::new(
            "Номенклатура",
            "Товар|Product",
            named("CatalogRef.Номенклатура"),
        ),
        Attribute::new("Цена", "Новая цена|New price", money()),
    ];
    let form = Form {
        bar: vec![Item::bound(
            "Button",
            "ФормаЗагрузить",
            "Form.Command.Загрузить",
        )],
        items: vec![
            Item::bound("InputField", "ПутьКФайлу", "ПутьКФайлу")
                .on("OnChange", "ПутьКФайлуПриИзменении"),
            Item::table(
                "Цены",
                "Цены",
                [
                    Item::bound("InputField", "ЦеныНоменклатура", "Цены.Номенклатура"),
                    Item::bound("InputField", "ЦеныЦена", "Цены.Цена"),
                ],
            ),
            Item::bound(
                "LabelField",
                "ТекущийАртикул",
                "Items.Цены.CurrentData.Номенклатура.Артикул",
            ),
        ],
        attributes: vec![
            Attribute::new("Объект", "", named("DataProcessorObject.ЗагрузкаЦен")),
            Attribute::new("ПутьКФайлу", "Файл|File", Type::String(0)),
            Attribute {
                columns,
                ..Attribute::new("Цены", "Цены|Prices", named("ValueTable"))
            },
        ],
        has_main: true,
        commands: vec![("Загрузить".to_owned(), "Загрузить|Import".to_owned())],
        ..Form::default()
    };
    Object::new(
        "DataProcessor",
        "ЗагрузкаЦен",
        "Загрузка цен из файла|Price import",
    )
    .with_default(
        "DefaultForm",
        Object::form("Форма", "Форма|Form", form).module("Module", modules::IMPORT_FORM),
    )
}
