//! Adding, replacing and removing methods.

use onecarta_editor::{Edit, Options, Outcome, Position};
use onecarta_generator::Format;
use onecarta_query::Result;

use crate::support::*;

fn put(project: &Project, name: &str, text: &str) -> Result<Outcome> {
    let edit = Edit::Method {
        name: name.to_owned(),
        text: text.to_owned(),
        position: Position::default(),
    };
    project.try_edits(&[edit], &Options::default())
}

fn pricing(project: &Project) -> String {
    project.file(
        "CommonModules/Ценообразование/Ext/Module.bsl",
        "CommonModules/Ценообразование/Module.bsl",
    )
}

#[test]
fn a_new_method_takes_the_files_style_and_joins_its_region() {
    for format in BOTH {
        let project = Project::base(format);
        let before = project.files();
        let pasted = "\u{feff}Функция Наценка() Экспорт\r\n    Возврат 10;\r\nКонецФункции\r\n\r\n";
        put(&project, "ОбщийМодуль.Ценообразование.Наценка", pasted).unwrap();
        let end = "КонецФункции\n\nФункция Наценка() Экспорт\n\tВозврат 10;\nКонецФункции\n\n#КонецОбласти\n";
        let text = project.read(&pricing(&project));
        assert!(
            text.ends_with(&end.replace('\n', project.pick("\r\n", "\n"))),
            "{text}"
        );
        project.edit("remove CommonModule.Ценообразование.Наценка");
        assert_same(&before, &project.files());
    }
}

#[test]
fn a_replaced_method_keeps_its_comment_and_its_directive() {
    let project = Project::base(Format::Designer);
    let name = "Document.РеализацияТоваров.Form.ФормаДокумента.ПриСозданииНаСервере";
    let text = "Процедура ПриСозданииНаСервере(Отказ, СтандартнаяОбработка)\n\n\tОтказ = Истина;\n\nКонецПроцедуры";
    let outcome = put(&project, name, text).unwrap();
    assert_eq!(
        changed_lines(&outcome),
        [
            "-Элементы.НадписьДолг.Видимость = Ложь;",
            "+Отказ = Истина;"
        ]
    );

    let text = "Функция СуммаСтроки(Цена, Количество) Экспорт\n\tВозврат 1;\nКонецФункции";
    put(&project, "CommonModule.Ценообразование.СуммаСтроки", text).unwrap();
    assert!(
        project
            .read(&pricing(&project))
            .contains("// Считает сумму строки документа.")
    );
}

#[test]
fn a_module_that_has_no_file_gets_one() {
    for format in ALL {
        let project = Project::base(format);
        let text =
            "Функция Главный() Экспорт\n\tВозврат Справочники.Склады.Основной;\nКонецФункции";
        let outcome = put(&project, "Справочник.Склады.МодульМенеджера.Главный", text).unwrap();
        assert_eq!(outcome.files[0].change.name(), "added");
        assert_eq!(exported(project.snapshot()), exported(project.full_build()));
    }
}

#[test]
fn a_method_that_breaks_itself_or_its_callers_is_refused() {
    let project = Project::base(Format::Designer);
    let before = project.files();
    let name = "CommonModule.Ценообразование.СуммаСтроки";
    for (text, words) in [
        (
            "Функция СуммаСтроки(А, Б) Экспорт\n\tЕсли А Тогда\nКонецФункции",
            "does not compile",
        ),
        (
            "Функция СуммаСтроки(А) Экспорт\n\tВозврат 1;\nКонецФункции",
            "ФормаДокумента",
        ),
        (
            "Функция СуммаСтроки(А, Б) Экспорт\n\tВозврат Справочники.Нет;\nКонецФункции",
            "Нет",
        ),
        ("Функция Другая()\nКонецФункции", "edit rename"),
        (
            "Функция СуммаСтроки()\nКонецФункции\nСообщить(1);",
            "one procedure or function",
        ),
    ] {
        let failure = put(&project, name, text).unwrap_err();
        assert!(failure.message.contains(words), "{text}: {failure}");
    }
    project.refuses(&format!("remove {name}"), "is used in");
    assert_same(&before, &project.files());
}
