Функция Описание() Экспорт
	Поля = Новый Структура;
	Поля.Вставить("text", Onecarta_Протокол.Поле("string", "The query; the last of a batch gives the rows"));
	Поля.Вставить("parameters", Onecarta_Протокол.Поле("object", "By name: a string, a number, a boolean, a list, a reference as rows give it, "
		+ "or {type, value} with the type Date (2026-12-31T23:59:59), Predefined (Catalog.Name.Item), CatalogRef.Name or EnumRef.Name"));
	Поля.Вставить("limit", Onecarta_Протокол.Поле("integer", "The most rows, up to 1000; 100 if left out"));
	Возврат Onecarta_Протокол.ОписаниеЧтения("query", "Run a query in the 1C query language, with the caller's rights", Поля, "text");
КонецФункции

Функция Вызвать(Аргументы) Экспорт
	Если ПривилегированныйРежим() Тогда
		ВызватьИсключение "The session is privileged, so no query is run";
	КонецЕсли;
	Предел = Onecarta_Протокол.ПределСтрок(Аргументы);
	Запрос = Новый Запрос;
	// One row more tells whether there are more.
	Запрос.Текст = ОграниченныйТекст(Аргументы["text"], Предел + 1);
	Если Аргументы["parameters"] <> Неопределено Тогда
		Для Каждого Пара Из Аргументы["parameters"] Цикл
			Попытка
				Запрос.УстановитьПараметр(Пара.Ключ, Onecarta_Значения.ИзJSON(Пара.Значение));
			Исключение
				ВызватьИсключение "The parameter " + Пара.Ключ + ": " + Onecarta_Протокол.ПричинаОшибки(ИнформацияОбОшибке());
			КонецПопытки;
		КонецЦикла;
	КонецЕсли;
	Возврат Onecarta_Значения.СтрокиВJSON(Запрос.Выполнить(), Предел);
КонецФункции

// Only the last query gets ПЕРВЫЕ, since in an earlier one it would change the answer.
Функция ОграниченныйТекст(Текст, Предел)
	Схема = Новый СхемаЗапроса;
	Схема.УстановитьТекстЗапроса(Текст);
	Последний = Неопределено;
	Для Каждого Очередной Из Схема.ПакетЗапросов Цикл
		Последний = Очередной;
	КонецЦикла;
	Если ТипЗнч(Последний) <> Тип("ЗапросВыбораСхемыЗапроса") Или Последний.ТаблицаДляПомещения <> "" Тогда
		ВызватьИсключение "The last query must return rows; end with a SELECT that has no INTO";
	ИначеЕсли Последний.ОбщиеИтоги Или Последний.КонтрольныеТочкиИтогов.Количество() > 0 Тогда
		ВызватьИсключение "TOTALS would sum only the rows within the limit; use GROUP BY";
	КонецЕсли;

	ЭтоПервый = Истина;
	Для Каждого Оператор Из Последний.Операторы Цикл
		// The limit binds each branch, before the branches are sorted or their repeats dropped.
		Если ЭтоПервый = Ложь И (Последний.Автопорядок Или Последний.Порядок.Количество() > 0 Или Оператор.ТипОбъединения <> ТипОбъединенияСхемыЗапроса.ОбъединитьВсе) Тогда
			ВызватьИсключение "Such a union cannot be limited exactly; nest it: SELECT * FROM (... UNION ...) AS T ORDER BY ...";
		КонецЕсли;
		ЭтоПервый = Ложь;
		Если Оператор.КоличествоПолучаемыхЗаписей = Неопределено Или Оператор.КоличествоПолучаемыхЗаписей > Предел Тогда
			Оператор.КоличествоПолучаемыхЗаписей = Предел;
		КонецЕсли;
	КонецЦикла;
	Возврат Схема.ПолучитьТекстЗапроса();
КонецФункции
