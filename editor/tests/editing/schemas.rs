//! Data composition schemas.

use crate::support::*;

const SCHEMA: &str = "Report.Цены.Template.Схема";
const QUERY: &str = "ВЫБРАТЬ~Ц.Номенклатура,~Ц.Цена~ИЗ~РегистрСведений.ЦеныНоменклатуры~КАК~Ц~ГДЕ~Ц.Номенклатура~=~&Товар";

fn with_report(format: onecarta_generator::Format) -> (Project, String) {
    let project = Project::base(format);
    project.edit(&format!("add Report.Цены; add {SCHEMA} Query={QUERY}"));
    let file = project.file(
        "Reports/Цены/Templates/Схема/Ext/Template.xml",
        "Reports/Цены/Templates/Схема/Template.dcs",
    );
    (project, file)
}

fn tight(text: &str) -> String {
    text.lines().map(str::trim).collect()
}

#[test]
fn a_query_gives_typed_fields_and_parameters_and_a_variant() {
    for format in BOTH {
        let (project, file) = with_report(format);
        let text = tight(&project.read(&file));
        let parameter = text.split("<parameter>").nth(1).unwrap();
        assert!(
            parameter.starts_with("<name>Товар<")
                && parameter.contains(">d4p1:CatalogRef.Номенклатура<"),
            "{parameter}"
        );
        // The price has a defined type, which 1C would drop. The root does not declare `cfg`.
        assert!(
            text.contains("<v8:Type>xs:decimal<")
                && !text.contains("DefinedType")
                && !text.contains("cfg:")
        );
        assert_eq!(text.matches("SelectedItemField").count(), 2);
        assert_eq!(
            project.show("Report.Цены")["properties"]["MainDataCompositionSchema"],
            "Отчет.Цены.Макет.Схема"
        );
        assert_eq!(project.findings(), [""; 0]);
        project.refuses(
            &format!("set {SCHEMA} Query=ВЫБРАТЬ~Вес~ИЗ~Справочник.Склады"),
            "Вес",
        );
    }
}

#[test]
fn parts_come_in_the_platforms_order_and_go_without_a_trace() {
    for format in BOTH {
        let (project, file) = with_report(format);
        let before = project.files();
        let variant = format!("{SCHEMA}.Вариант.Основной");
        let parts = [
            format!("{variant}.Order.Цена OrderType=desc"),
            format!("{variant}.Group.Номенклатура --before Details"),
            format!("{variant}.Filter.Цена ComparisonType=Greater Value=100 UserSettingID=new"),
            format!("{SCHEMA}.Parameter.Ставка Value=Enum.СтавкиНДС.БезНДС Title=<Ставка>~&~К"),
            format!("{SCHEMA}.Resource.Цена"),
            format!("{SCHEMA}.CalculatedField.Двойная Expression=Цена~*~2"),
            format!(
                "{SCHEMA}.Link.Номенклатура SourceDataSet=НаборДанных1 DestinationDataSet=Склады"
            ),
            format!("{SCHEMA}.DataSet.Склады ObjectName=Склады"),
        ];
        project.edit(&parts.each_ref().map(|part| format!("add {part}")).join(";"));
        let text = tight(&project.read(&file));
        let expected = [
            "<objectName>",
            "<dataSetLink>",
            "<calculatedField>",
            "<expression>Сумма(Цена)<",
            "&lt;Ставка&gt; &amp; К",
            ">Перечисление.СтавкиНДС.БезНДС<",
            "<dcsset:right xsi:type=\"xs:decimal\">100<",
            ">Desc<",
            "GroupItemField",
        ];
        assert!(
            expected
                .map(|part| text.find(part).expect(part))
                .is_sorted(),
            "{text}"
        );

        project.edit(
            &parts
                .map(|part| format!("remove {}", part.split(' ').next().unwrap()))
                .join(";"),
        );
        assert_same(&before, &project.files());
    }
}

#[test]
fn what_1c_would_not_load_is_refused_and_an_unknown_field_is_noted() {
    let (project, _) = with_report(BOTH[0]);
    project.refuses(
        &format!("set {SCHEMA}.DataSet.1.Field.Цена EditFormat=ЧДЦ=2"),
        "no property EditFormat",
    );
    project.refuses(&format!("add {SCHEMA}.Parameter.товар"), "already");
    project.refuses(&format!("add {SCHEMA}.DataSet.Пустой"), "needs query");
    project.refuses(
        &format!("add {SCHEMA}.Variant.1.Order.Цена OrderType=Up"),
        "Asc, Desc",
    );
    let outcome = project.edit(&format!("add {SCHEMA}.Variant.1.Selection.[Вес.Брутто]"));
    assert!(
        outcome.notes[0].contains("no field Вес.Брутто"),
        "{:?}",
        outcome.notes
    );
}

#[test]
fn an_extension_changes_its_own_copy() {
    for format in BOTH {
        let project = Project::extended(format);
        let outcome = project.edit_own("add Report.ОстаткиТоваров.Template.ОсновнаяСхемаКомпоновкиДанных.CalculatedField.Д_Один Expression=1");
        assert!(outcome.files.iter().all(|file| file.origin == "Доработки"));
        let fields = onecarta_query::fields::fields(
            &project.snapshot(),
            "Report.ОстаткиТоваров",
            Default::default(),
        );
        assert!(
            serde_json::json!(fields.unwrap().result)
                .to_string()
                .contains("Д_Один")
        );
    }
}

#[test]
fn balances_get_their_roles_and_a_list_parameter_takes_a_list() {
    let (project, file) = with_report(BOTH[0]);
    let query = "ВЫБРАТЬ Склад, ПериодДень, Регистратор, КоличествоНачальныйОстаток, КоличествоКонечныйОстаток \
                 ИЗ РегистрНакопления.ТоварыНаСкладах.ОстаткиИОбороты(,, Авто,, Склад В (&Склады))";
    project.edit(&format!(
        "add {SCHEMA}.DataSet.Остатки Query={}",
        query.replace(' ', "~")
    ));
    let text = tight(&project.read(&file));
    let expected = [
        "dimension>true<",
        "periodNumber>2<",
        "periodNumber>1<",
        ">OpeningBalance<",
        ">ClosingBalance<",
        "<valueListAllowed>true",
    ];
    assert!(
        expected
            .map(|part| text.find(part).expect(part))
            .is_sorted(),
        "{text}"
    );
    project.refuses(&format!("remove {SCHEMA}.Variant.1"), "needs a variant");
}
