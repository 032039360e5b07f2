//! Module text with the make-up of real code: regions, doc comments, queries, calls of other
//! modules.

use std::fmt::Write;

use fastrand::Rng;

use super::plan::{Plan, names};
use crate::spec::{Body, Form, Item, Object};

/// Every common module exports it, so that others can call it without knowing the rest.
const ENTRY_POINT: &str = "ВыполнитьОбработку";

/// Gives modules to an object and its forms, from a stream of their own.
pub(super) fn add(plan: &Plan, object: &mut Object) {
    let rng = &mut plan.rng("modules", &format!("{}.{}", object.kind, object.name));
    let own: &[(&str, &[&str], usize)] = match object.kind {
        "CommonModule" => &[("Module", &[ENTRY_POINT], 80)],
        "Catalog" | "Document" => &[
            ("ObjectModule", &["ПередЗаписью"], 20),
            ("ManagerModule", &[], 30),
        ],
        _ => &[],
    };
    for &(tag, required, most) in own {
        object
            .modules
            .push((tag, module(plan, rng, required, "", most)));
    }
    let mut add_to_form = |owner: &mut Object| {
        if let Body::Form(form) = &owner.body {
            owner.modules.push((
                "Module",
                module(plan, rng, &handlers(form), "&НаСервере\n", 25),
            ));
        }
    };
    add_to_form(object);
    for child in &mut object.children {
        add_to_form(child);
    }
}

fn handlers(form: &Form) -> Vec<&str> {
    let mut names: Vec<&str> = form
        .handlers
        .iter()
        .map(|(_, name)| &**name)
        .chain(form.commands.iter().map(|(name, _)| &**name))
        .collect();
    let mut pending: Vec<&Item> = form.items.iter().collect();
    while let Some(item) = pending.pop() {
        names.extend(item.handlers.iter().map(|(_, name)| &**name));
        pending.extend(&item.children);
    }
    names.sort_unstable();
    names.dedup();
    names
}

fn module(plan: &Plan, rng: &mut Rng, required: &[&str], directive: &str, most: usize) -> String {
    let mut text = "#Область ПрограммныйИнтерфейс\n\n".to_owned();
    let others: Vec<String> = names(plan, rng, 1..=most)
        .iter()
        .map(|name| format!("Получить{name}"))
        .collect();
    for name in required
        .iter()
        .copied()
        .chain(others.iter().map(String::as_str))
    {
        let summary = plan.words.sentence(rng);
        let export = if directive.is_empty() && (rng.bool() || name == ENTRY_POINT) {
            " Экспорт"
        } else {
            ""
        };
        let _ = writeln!(
            text,
            "// {summary}.\n//\n// Параметры:\n//  Данные - Структура - исходные данные.\n//"
        );
        let _ = writeln!(
            text,
            "{directive}Процедура {name}(Данные, Знач Отказ = Ложь){export}\n"
        );
        for _ in 0..rng.usize(2..18) {
            text.push_str(&statement(plan, rng));
        }
        text.push_str("\nКонецПроцедуры\n\n");
    }
    text + "#КонецОбласти\n"
}

fn statement(plan: &Plan, rng: &mut Rng) -> String {
    let name = plan.words.name(rng, 2);
    match rng.u8(..16) {
        0 => format!(
            "\tЗапрос = Новый Запрос;\n\tЗапрос.Текст =\n\t\"ВЫБРАТЬ\n\t|\tТаблица.Ссылка КАК \
             Ссылка,\n\t|\tТаблица.ПометкаУдаления КАК {name}\n\t|ИЗ\n\t|\tДокумент.{} КАК \
             Таблица\n\t|ГДЕ\n\t|\tТаблица.Дата >= &Дата\";\n\tВыборка = \
             Запрос.Выполнить().Выбрать();\n",
            plan.popular(rng, "Document")
        ),
        1 => format!(
            "\t{name}Ссылка = Справочники.{}.ПустаяСсылка();\n",
            plan.popular(rng, "Catalog")
        ),
        2..4 => format!(
            "\t{}.{ENTRY_POINT}(Данные, Отказ);\n",
            plan.popular(rng, "CommonModule")
        ),
        4..7 => format!("\t// {}.\n", plan.words.sentence(rng)),
        7..9 => format!(
            "\tДанные.Вставить(\"{name}\", НСтр(\"ru = '{}'\"));\n",
            plan.words.sentence(rng)
        ),
        9..12 => format!(
            "\tДля Каждого Строка Из Данные.{name} Цикл\n\t\tСтрока.Сумма = Строка.Цена * \
             Строка.Количество;\n\tКонецЦикла;\n"
        ),
        _ => format!(
            "\tЕсли Не ЗначениеЗаполнено(Данные.{name}) Тогда\n\t\tОтказ = \
             Истина;\n\t\tВозврат;\n\tКонецЕсли;\n"
        ),
    }
}
