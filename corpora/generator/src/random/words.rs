//! Names and texts from a business vocabulary, so that many objects share each word, as in real
//! configurations.

use fastrand::Rng;

const HEADS: &str = "Заказ Счет Акт Договор Заявка Приказ График План Отчет Расчет Начисление Списание \
     Поступление Перемещение Возврат Корректировка Инвентаризация Резерв Лимит Тариф Норма \
     Маршрут Спецификация Партия Серия Упаковка Претензия Сделка Платеж Кредит Депозит Бюджет \
     Статья Категория Вид Группа Состояние Настройка Правило Шаблон История Очередь Журнал \
     Сведения Параметр Причина Способ Этап Операция Остаток Оборот Движение Распределение Оценка \
     Регистрация Согласование Исполнение Обеспечение Условие Реестр Ведомость Справка Уведомление";
const COMPLEMENTS: &str = "Товаров Услуг Материалов Работ Клиента Поставщика Партнера Контрагента Организации \
     Подразделения Сотрудника Склада Магазина Кассы Банка Валюты Цены Скидки Налога Зарплаты \
     Отпуска Производства Продукции Затрат Доходов Расходов Активов Ремонта Доставки Транспорта \
     Оборудования Закупок Продаж Оплаты Отгрузки Приемки Хранения Качества Проекта Бюджета Аренды \
     Лизинга Комиссии Импорта Экспорта Маркировки Взаиморасчетов Задолженности Себестоимости \
     Амортизации Страхования Доступа Обмена Пользователя Документов Файлов Сообщений";
const QUALIFIERS: &str = "ПоПлану ПоФакту ПоДоговору ПоЗаказу ПоСкладу ПоУмолчанию ДляОтчетности \
                          ДляПечати ДляОбмена ВВалюте ВПути ВРезерве НаДату НаКонтроле КОплате \
                          КОтгрузке БезНДС СНДС ЗаПериод ЗаМесяц МСФО ЕГАИС ЭДО Регл Упр";

pub struct Vocabulary {
    heads: Vec<&'static str>,
    complements: Vec<&'static str>,
    qualifiers: Vec<&'static str>,
}

impl Vocabulary {
    pub fn new() -> Vocabulary {
        let split = |words: &'static str| words.split_whitespace().collect();
        Vocabulary {
            heads: split(HEADS),
            complements: split(COMPLEMENTS),
            qualifiers: split(QUALIFIERS),
        }
    }

    /// A name with up to `most` words after the first.
    pub fn name(&self, rng: &mut Rng, most: usize) -> String {
        let pick = |rng: &mut Rng, words: &[&'static str]| words[rng.usize(..words.len())];
        let mut name = pick(rng, &self.heads).to_owned();
        for word in 0..rng.usize(1..=most) {
            name.push_str(if word > 0 && rng.bool() {
                pick(rng, &self.qualifiers)
            } else {
                pick(rng, &self.complements)
            });
        }
        name
    }

    pub fn sentence(&self, rng: &mut Rng) -> String {
        let clauses: Vec<_> = (0..rng.usize(1..4)).map(|_| self.name(rng, 3)).collect();
        title(&clauses.join("И"))
    }
}

/// `СчетКлиентаБезНДС` as `Счет клиента без НДС`.
pub fn title(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut title = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let starts_word = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if at > 0 && letter.is_uppercase() && (starts_word || letters[at - 1].is_lowercase()) {
            title.push(' ');
        }
        if at > 0 && starts_word {
            title.extend(letter.to_lowercase())
        } else {
            title.push(letter)
        }
    }
    title
}
