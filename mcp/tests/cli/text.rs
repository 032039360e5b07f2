//! Answers as people read them.

use crate::Scratch;

#[track_caller]
fn assert_lines(scratch: &Scratch, arguments: &[&str], expected: &[&str]) {
    let run = scratch.run(arguments);
    let text = run.stdout + &run.stderr;
    let squeezed: Vec<String> = text
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for line in expected {
        assert!(
            squeezed.iter().any(|shown| shown == line),
            "no line `{line}` in:\n{text}"
        );
    }
}

#[test]
fn show_gives_a_row_for_each_field_and_marks_what_an_extension_adds() {
    assert_lines(
        &Scratch::with_demo(),
        &["show", "Справочник.Контрагенты"],
        &[
            "Catalog of Торговля, Catalogs/Контрагенты.xml:3, adopted by Лояльность; snapshot \
             Торговля",
            "ИНН Строка(12) \"ИНН\" indexed",
            "Лояльность_Баллы Число(10,0) \"Бонусные баллы\" [Лояльность]",
            "Table КонтактныеЛица \"Контактные лица\"",
        ],
    );
}

#[test]
fn stats_snapshots_and_errors_read_plainly() {
    let scratch = Scratch::with_demo();
    assert_lines(
        &scratch,
        &["stats"],
        &[
            "extension Лояльность 1.0.0",
            "Objects: 31, forms: 11, schemas: 1, problems: 0",
        ],
    );
    assert_lines(
        &scratch,
        &["show", "Справочник.Склад"],
        &["Did you mean:", "Справочник.Склады"],
    );
    assert_lines(
        &scratch,
        &["search", "артикул"],
        &[
            "Справочник.Номенклатура.Реквизит.Артикул \"Артикул\" Строка(25) [name: артикул]",
            "1 in the snapshot Торговля.",
        ],
    );
    assert_lines(
        &scratch,
        &["form", "Обработка.ЗагрузкаЦен.Форма"],
        &["Загрузить \"Загрузить\" Загрузить()", "ПутьКФайлу Строка"],
    );
}

#[test]
fn fields_links_and_usages_read_plainly() {
    let scratch = Scratch::with_demo();
    let filter_only =
        "ВидНоменклатуры ПеречислениеСсылка.ВидыНоменклатуры \"Вид\" no select, order, group";
    assert_lines(
        &scratch,
        &["fields", "Справочник.Номенклатура.ФормаСписка"],
        &[filter_only],
    );
    assert_lines(
        &scratch,
        &["link", "e1cib/list/Справочник.Склады"],
        &["Form Справочник.Склады.ФормаСписка (generated)"],
    );
    assert_lines(
        &scratch,
        &["usages", "Отчет.ОстаткиТоваров"],
        &[
            "Подсистема.Склад",
            "Роль.Менеджер Use, View",
            "Роль.ПолныеПрава all rights",
        ],
    );
    let warehouse = "InputField Склад \"Склад\" Объект.Склад: СправочникСсылка.Склады required if \
                     ФункциональнаяОпция.ИспользоватьСклады";
    assert_lines(
        &scratch,
        &["form", "Документ.РеализацияТоваров.ФормаОбъекта"],
        &[warehouse],
    );
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = Scratch::new().run(&["completions", shell]);
        assert!(
            run.status == 0
                && run.stdout.contains("usages")
                && run.stdout.contains("changed-since"),
            "{shell}"
        );
    }
}

#[test]
fn many_findings_with_one_cause_are_examples_and_a_count_and_json_keeps_all() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let absent: String = (0..266)
        .map(|at| format!("<CommonPicture>Картинка{at}</CommonPicture>\n"))
        .collect();
    scratch.edit(
        "src/base/Configuration.xml",
        "<Catalog>",
        &format!("{absent}<Catalog>"),
    );
    scratch.write("src/base/Catalogs/Договоры.xml", "");
    for (command, key) in [
        (&["index", "src"][..], "problems"),
        (&["check"], "findings"),
    ] {
        let text = scratch.run(command).stdout;
        assert!(
            text.len() < 2500
                && text.contains("266 in all have this cause")
                && text.contains("Договоры.xml"),
            "{text}"
        );
        let all = scratch.run(&[command, &["--json"]].concat()).json()[key].take();
        assert_eq!(all.as_array().unwrap().len(), 267);
    }
}
