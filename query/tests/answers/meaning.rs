//! `search` when the user's words are not the object's, and the order of methods.

use onecarta_query::search::{SearchOptions, search};
use serde_json::{Value, json};

use crate::support::*;

fn hits(base: &Indexed, words: &str) -> Value {
    to_json(search(&base.snapshot, words, SearchOptions::default()))["hits"].clone()
}

fn objects(names: &str) -> Project {
    let mut project = Project::new().object("Language.Р", "<LanguageCode>ru</LanguageCode>", "");
    for name in names.split_whitespace() {
        project = project.object(name, "", "");
    }
    project
}

#[test]
fn an_action_is_a_document_and_an_amount_is_a_report() {
    let base = objects(
        "Catalog.Сотрудники Document.Увольнение Report.Увольнения Document.ПриемНаРаботу \
         Document.СписаниеТоваров Report.ОстаткиТоваров Document.ВводОстатковТоваров Catalog.Банки",
    )
    .index();
    for (words, first) in [
        ("выгнать сотрудника", "Документ.Увольнение"),
        ("сколько уволилось", "Отчет.Увольнения"),
        ("сколько увольнений", "Отчет.Увольнения"),
        ("списать товар", "Документ.СписаниеТоваров"),
        ("сколько товара осталось", "Отчет.ОстаткиТоваров"),
        ("работники", "Справочник.Сотрудники"),
    ] {
        assert_eq!(hits(&base, words)[0]["name"], first, "{words}");
    }
    assert_eq!(hits(&base, "работники")[0]["why"][0]["as"], "meaning");
}

#[test]
fn the_finer_of_two_phrases_wins() {
    let base =
        objects("Report.ЗадолженностьПоставщикам Report.ВедомостьПоКредитамИДепозитам").index();
    assert_eq!(
        hits(&base, "сколько мы должны")[0]["name"],
        "Отчет.ЗадолженностьПоставщикам"
    );
    assert_eq!(
        hits(&base, "сколько мы должны банку")[0]["name"],
        "Отчет.ВедомостьПоКредитамИДепозитам"
    );
}

#[test]
fn a_name_comes_before_its_synonyms() {
    let base = objects("Catalog.Сотрудники Catalog.Работники").index();
    assert_eq!(hits(&base, "работники")[0]["name"], "Справочник.Работники");
    assert_eq!(
        hits(&base, "сотрудники")[0]["name"],
        "Справочник.Сотрудники"
    );
}

#[test]
fn attached_files_stand_below_their_owner_unless_they_are_asked_for() {
    let base =
        objects("Catalog.ОтпускПрисоединенныеФайлы Document.ОтпускБезСохраненияОплатыПоЗаявлению")
            .index();
    assert_eq!(hits(&base, "отпуск")[0]["kind"], "Document");
    assert_eq!(
        hits(&base, "отпуск присоединенные файлы")[0]["kind"],
        "Catalog"
    );
}

#[test]
fn the_public_method_comes_first_and_copies_fold_into_one_hit() {
    let copy = "Функция КурсВалютыНаДату(Валюта, Дата)\nВозврат 1;\nКонецФункции";
    let public = "#Область ПрограммныйИнтерфейс\n// Возвращает курс валюты на дату.\n\
                  Функция ПолучитьКурсВалюты(Валюта, ДатаКурса) Экспорт\nКонецФункции\n#КонецОбласти";
    let mut project = objects("CommonModule.РаботаСКурсамиВалют").with_file(
        "base/CommonModules/РаботаСКурсамиВалют/Ext/Module.bsl",
        public,
    );
    for at in 0..4 {
        project = project
            .object(&format!("Report.О{at}"), "", "")
            .with_file(&format!("base/Reports/О{at}/Ext/ObjectModule.bsl"), copy);
    }
    assert_has(
        &hits(&project.index_with_code(), "курс валюты на дату"),
        json!([
            {"name": "ОбщийМодуль.РаботаСКурсамиВалют.ПолучитьКурсВалюты"},
            {"name": "Отчет.О0.МодульОбъекта.КурсВалютыНаДату", "copies": 3},
        ]),
    );
}
