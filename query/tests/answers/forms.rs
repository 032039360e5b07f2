//! What `form` tells of elements.

use onecarta_generator::Format;
use onecarta_query::form::{FormOptions, form};
use onecarta_query::picture::{PictureFormat, picture};
use serde_json::json;

use crate::support::*;

const SALE: &str = "Документ.РеализацияТоваров.Форма.ФормаДокумента";

#[test]
fn bound_elements_have_a_type_and_a_binding_that_show_accepts() {
    let demo = Indexed::demo();
    let owner = "Документ.РеализацияТоваров";
    for (element, types, binding) in [
        (
            "Номер",
            "Строка(9)",
            format!("{owner}.СтандартныйРеквизит.Номер"),
        ),
        (
            "Склад",
            "СправочникСсылка.Склады",
            format!("{owner}.Реквизит.Склад"),
        ),
        (
            "ТоварыЦена",
            "Число(15,2)",
            format!("{owner}.ТабличнаяЧасть.Товары.Реквизит.Цена"),
        ),
        (
            "ТоварыАртикул",
            "Строка(25)",
            "Справочник.Номенклатура.Реквизит.Артикул".to_owned(),
        ),
        (
            "ТоварыОстаток",
            "Число(15,3)",
            format!("{SALE}.Реквизит.Объект.Колонка.Товары.Колонка.Остаток"),
        ),
        (
            "Комментарий",
            "Строка",
            "ОбщийРеквизит.Комментарий".to_owned(),
        ),
    ] {
        assert_has(
            named(&demo.form(SALE)["elements"], element),
            json!({"type": [types], "binding": binding}),
        );
        assert_has(
            &demo.show(&binding),
            json!({"name": binding, "type": [types]}),
        );
    }
}

#[test]
fn a_value_table_column_and_a_current_row_resolve() {
    let import = Indexed::demo().form("Обработка.ЗагрузкаЦен.Форма");
    let binding = "Обработка.ЗагрузкаЦен.Форма.Форма.Реквизит.Цены.Колонка.Цена";
    assert_has(
        named(&import["elements"], "ЦеныЦена"),
        json!({"parent": "Цены", "type": ["Число(15,2)"], "binding": binding}),
    );
    assert_has(
        named(&import["elements"], "ТекущийАртикул"),
        json!({"type": ["Строка(25)"]}),
    );
    assert_has(
        &import["commands"],
        json!([{"name": "Загрузить", "handlers": [{"procedure": "Загрузить"}]}]),
    );
}

#[test]
fn empty_companions_come_only_when_asked_for() {
    let demo = Indexed::demo();
    let ask = |element, all| to_json(form(&demo.snapshot, SALE, FormOptions { element, all }));
    assert!(!names(&ask(None, false)["elements"]).contains("РасширеннаяПодсказка"));
    assert!(
        names(&ask(None, true)["elements"])
            .contains("Склад СкладКонтекстноеМеню СкладРасширеннаяПодсказка")
    );
    assert_eq!(
        names(&ask(Some("группашапка"), false)["elements"]),
        "ГруппаШапка Номер Дата"
    );
    assert_eq!(
        names(&ask(Some("ДатаКонтекстноеМеню"), false)["elements"]),
        "ДатаКонтекстноеМеню"
    );
    assert_has(
        &ask(Some("Скалд"), false),
        json!({"error": {"code": "not_found", "suggestions": ["Склад"]}}),
    );
    assert_has(
        named(&ask(None, false)["elements"], "НадписьДолг"),
        json!({"visible": false, "title": "У покупателя есть долг"}),
    );
}

#[test]
fn elements_of_any_kind_are_listed_and_buttons_keep_their_menu_as_parent() {
    let button = |name| {
        format!(
            r#"<ChildItems><Button name="{name}" id="9"><CommandName>Form.Command.К</CommandName></Button></ChildItems>"#
        )
    };
    let base = Project::new()
        .form(&format!(
            r#"<ChildItems><PeriodField name="П" id="1"/><PlannerField name="П" id="2"/><HologramField name="Г" id="3"/>
               <Table name="Т" id="4"><ContextMenu name="Меню" id="5">{}</ContextMenu><AutoCommandBar name="Панель" id="6">{}</AutoCommandBar></Table>
               </ChildItems>"#,
            button("ВМеню"),
            button("ВПанели")
        ))
        .index();
    assert_has(
        &base.form("ОбщаяФорма.Форма")["elements"],
        json!([
            {"kind": "PeriodField", "parent": null}, {"kind": "PlannerField"}, {"kind": "HologramField"}, {"kind": "Table"},
            {"name": "Меню", "parent": "Т"}, {"name": "ВМеню", "parent": "Меню", "depth": 2, "command": "Form.Command.К"},
            {"name": "Панель"}, {"name": "ВПанели", "parent": "Панель"},
        ]),
    );
}

#[test]
fn an_ordinary_form_is_known_by_name_and_its_content_is_not_shown_as_empty() {
    let base = Project::new()
        .object("CommonForm.Старая", "<FormType>Ordinary</FormType>", "")
        .index();
    assert_has(
        &base.form("Старая"),
        json!({"form_type": "Ordinary", "elements": null, "problems": null}),
    );
    assert_has(&base.stats(), json!({"forms": 1, "problems": []}));
}

#[test]
fn asking_for_an_object_offers_its_forms() {
    let suggestions = [
        "Справочник.Контрагенты.Форма.ФормаЭлемента",
        "Справочник.Контрагенты.Форма.ФормаСписка",
    ];
    assert_has(
        &Indexed::demo().form("Справочник.Контрагенты"),
        json!({"error": {"code": "not_found", "suggestions": suggestions}}),
    );
}

#[test]
fn an_element_inherits_its_title_its_state_and_its_dependences() {
    let project = Project::demo(Format::Designer);
    let file = "base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form.xml";
    let by_role = r#"<ReadOnly>true</ReadOnly><UserVisible><xr:Common>false</xr:Common><xr:Value name="Role.Менеджер">true</xr:Value></UserVisible>"#;
    project.edit(file, "<Group>Horizontal</Group>", by_role);
    project.edit(
        "base/Roles/Менеджер/Ext/Rights.xml",
        "Report.ОстаткиТоваров",
        "Document.РеализацияТоваров.Attribute.Договор",
    );
    let base = project.index();
    let elements = &base.form(SALE)["elements"];
    for (name, expected) in [
        (
            "Контрагент",
            json!({"title": "Покупатель", "required": true, "read_only": null, "options": null}),
        ),
        (
            "Склад",
            json!({"options": ["ФункциональнаяОпция.ИспользоватьСклады"]}),
        ),
        (
            "Договор",
            json!({"roles": ["Роль.Менеджер"], "required": null}),
        ),
        (
            "ГруппаШапка",
            json!({"roles": ["Роль.Менеджер"], "visible": true, "hidden": true}),
        ),
        (
            "Дата",
            json!({"title": "Дата", "required": true, "visible": true, "hidden": true, "read_only": true}),
        ),
        ("ТоварыНомерСтроки", json!({"title": "N"})),
        ("ТоварыОстаток", json!({"title": "На складе"})),
        (
            "Всего",
            json!({"title": "Всего", "titles": {"en": "Total"}}),
        ),
        (
            "ФормаЗаполнитьЦены",
            json!({"title": "Заполнить цены", "target": format!("{SALE}.Команда.ЗаполнитьЦены"), "runs_code": true}),
        ),
    ] {
        assert_has(named(elements, name), expected);
    }
    let kind = json!([{"value": "Перечисление.ВидыНоменклатуры.ЗначениеПеречисления.Товар", "title": "Товар"}, {"title": "Услуга"}]);
    assert_has(
        &named(
            &base.form("Справочник.Номенклатура.ФормаОбъекта")["elements"],
            "ВидНоменклатуры",
        )["choices"],
        kind,
    );
}

#[test]
fn generated_buttons_have_the_platform_names_and_say_what_they_do() {
    let demo = Indexed::demo();
    let effects = |form: &str, name| {
        let button = named(&demo.form(form)["elements"], name).clone();
        assert_eq!(button["generated"], true);
        ["writes", "posts", "deletes"].map(|effect| button[effect] == true)
    };
    assert_eq!(effects(SALE, "ФормаПровестиИЗакрыть"), [true, true, false]);
    assert_eq!(effects(SALE, "ФормаЗаписать"), [true, false, false]);
    assert_eq!(
        effects(SALE, "ТоварыУдалить"),
        [false, false, false],
        "a row of the form, not of the database"
    );
    assert_eq!(
        effects("Справочник.Номенклатура.ФормаСписка", "СписокУдалить"),
        [true, false, true]
    );
    assert_eq!(
        effects("Справочник.Номенклатура.ФормаСписка", "ФормаСоздатьГруппу"),
        [false, false, false]
    );
    assert!(
        !names(&demo.form("Справочник.Контрагенты.ФормаСписка")["elements"])
            .contains("СоздатьГруппу")
    );
    assert_eq!(
        named(
            &demo.form(SALE)["elements"],
            "ФормаДокументРеализацияТоваровПечать"
        )["runs_code"],
        true
    );
    named(
        &demo.form("Документ.ПоступлениеТоваров.ФормаОбъекта")["elements"],
        "ФормаДокументРеализацияТоваровСоздатьНаОсновании",
    );
}

#[test]
fn a_form_can_exclude_place_or_switch_off_generated_buttons() {
    let buttons = |start: &str| {
        let main = format!(
            r#"<Attributes><Attribute name="О">{}<MainAttribute>true</MainAttribute></Attribute></Attributes>"#,
            types("cfg:ConstantsSet")
        );
        names(
            &Project::new()
                .form(&format!("{start}{main}"))
                .index()
                .form("Форма")["elements"],
        )
    };
    let bar =
        |inside: &str| format!(r#"<AutoCommandBar name="П" id="-1">{inside}</AutoCommandBar>"#);
    let placed = r#"<ChildItems><Button name="Своя" id="1"><CommandName>Form.StandardCommand.Write</CommandName></Button></ChildItems>"#;
    assert_eq!(
        buttons(
            &(bar(placed) + "<CommandSet><ExcludedCommand>Reread</ExcludedCommand></CommandSet>")
        ),
        "П ФормаЗаписатьИЗакрыть ФормаИзменитьФорму Своя"
    );
    assert_eq!(buttons(&bar("<Autofill>false</Autofill>")), "");
}

#[test]
fn a_button_whose_command_is_gone_says_so() {
    let project = Project::demo(Format::Designer);
    project.edit(
        "base/DataProcessors/ЗагрузкаЦен/Forms/Форма/Ext/Form.xml",
        "Form.Command.Загрузить",
        "CommonCommand.Нет",
    );
    assert_eq!(
        named(
            &project.index().form("Обработка.ЗагрузкаЦен.Форма")["elements"],
            "ФормаЗагрузить"
        )["unresolved"],
        "CommonCommand.Нет does not exist"
    );
}

#[test]
fn an_alias_opens_the_default_form_or_a_generated_one() {
    let demo = Indexed::demo();
    for alias in [
        "Документ.РеализацияТоваров.ФормаОбъекта",
        "Document.РеализацияТоваров.objectform",
        "Документ.РеализацияТоваров.Форма.ФормаОбъекта",
    ] {
        assert_has(&demo.form(alias), json!({"name": SALE, "generated": null}));
    }
    assert_eq!(
        demo.show("Документ.РеализацияТоваров.ФормаОбъекта")["name"],
        SALE
    );
    let contract = demo.form("Справочник.Договоры.ФормаОбъекта");
    assert_has(
        &contract,
        json!({"name": "Справочник.Договоры.ФормаОбъекта", "generated": true, "source": null}),
    );
    assert_has(
        named(&contract["elements"], "Владелец"),
        json!({"generated": true, "type": ["СправочникСсылка.Контрагенты"], "required": true}),
    );
    for form in [
        "Справочник.Склады.ФормаВыбора",
        "Справочник.Номенклатура.ФормаГруппы",
        "РегистрНакопления.Продажи.ФормаСписка",
        "Отчет.ОстаткиТоваров.Форма",
        "Перечисление.СтавкиНДС.ФормаСписка",
        "Константа.ИспользоватьСклады.Форма",
    ] {
        let elements = demo.form(form)["elements"]
            .as_array()
            .unwrap_or_else(|| panic!("{form}"))
            .clone();
        assert!(
            elements.iter().any(|element| element["type"].is_array())
                && elements
                    .iter()
                    .all(|element| element["unresolved"].is_null()),
            "{form}"
        );
    }
    assert_eq!(
        demo.form("Справочник.Склады.ФормаГруппы")["error"]["code"],
        "not_found"
    );
}

#[test]
fn a_picture_has_titles_as_text_and_leaves_hidden_elements_out() {
    let project = Project::demo(Format::Designer);
    project.edit(
        "base/Documents/РеализацияТоваров.xml",
        "<v8:content>Договор<",
        "<v8:content>&lt;script&gt; &amp;&#1;<",
    );
    let base = project.index();
    let view = form(&base.snapshot, SALE, FormOptions::default())
        .unwrap()
        .result;
    let svg = |show_hidden| {
        String::from_utf8(picture(&view, PictureFormat::Svg, show_hidden).unwrap()).unwrap()
    };
    for text in [
        ">Покупатель:<",
        ">Провести и закрыть<",
        ">Количество *<",
        ">Товары · 1/1<",
        ">&lt;script&gt; &amp;:<",
    ] {
        assert!(svg(false).contains(text), "{text}");
    }
    assert!(!svg(false).contains("долг") && svg(true).contains("долг"));
    assert!(
        picture(&view, PictureFormat::Png, false)
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}
