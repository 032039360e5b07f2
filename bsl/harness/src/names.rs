//! The checks of a module's names that need no run. Names must be spelled in their own letter case.

use std::ops::RangeInclusive;

use crate::library::{FUNCTIONS, GLOBALS};
use crate::server;
use crate::syntax::{Expression, Module, Parsed, Place, Routine, Statement, flatten};

/// In a form's module these are the form's own, so assigning to one sets the property.
const FORM_PROPERTIES: &str = "Объект Заголовок ТолькоПросмотр ТекущийЭлемент Доступность \
                               Видимость Параметры Элементы Команды Окно Ширина Высота \
                               Модифицированность ИмяФормы ВладелецФормы КлючУникальности \
                               УникальныйИдентификатор КоманднаяПанель ПодчиненныеЭлементы \
                               НавигационнаяСсылка ЭтаФорма Группировка Масштаб УсловноеОформление";
/// A module may not declare a method that the form or the global context has.
const TAKEN_METHODS: &str = "Закрыть Открыть Открыта Активизировать Прочитать Записать Найти \
                             Строка Тип Выполнить Вычислить Состояние Сообщить Оповестить Вопрос \
                             Предупреждение Формат Число Дата Булево";

fn is_in(names: &str, name: &str) -> bool {
    names
        .split(' ')
        .any(|known| known.to_lowercase() == name.to_lowercase())
}

fn is_global(place: Place, name: &str) -> bool {
    if place == Place::Server {
        server::is_global(name)
    } else {
        GLOBALS.contains(&name)
    }
}

/// Its numbers of arguments, and whether it has a value.
fn function(place: Place, name: &str) -> Option<(RangeInclusive<usize>, bool)> {
    let mut all = FUNCTIONS
        .iter()
        .chain(server::FUNCTIONS.iter().filter(|_| place == Place::Server));
    all.find(|(known, ..)| *known == name)
        .map(|(_, counts, has_value)| (counts.clone(), *has_value))
}

pub fn check(module: &Module) -> Result<(), String> {
    for (name, routine) in &module.routines {
        if is_in(TAKEN_METHODS, name) || function(module.place, name).is_some() {
            return Err(format!(
                "{name} is the name of one of the platform's methods"
            ));
        }
        let mut locals: Vec<&String> = routine.parameters.iter().chain(&module.variables).collect();
        for (line, statement) in flatten(&routine.body) {
            check_statement(module, routine, statement, &mut locals)
                .map_err(|fault| format!("line {line}: {fault}"))?;
        }
    }
    Ok(())
}

fn check_statement<'m>(
    module: &Module,
    routine: &Routine,
    statement: &'m Statement,
    locals: &mut Vec<&'m String>,
) -> Result<(), String> {
    let (assigned, read) = match statement {
        Statement::Assign(Expression::Name(name), value) | Statement::ForEach(name, value, _) => {
            (Some(name), vec![value])
        }
        Statement::Return(value) if value.is_some() != routine.is_function => {
            return Err("a function returns a value, and a procedure none".to_owned());
        }
        _ => (None, statement.expressions()),
    };
    for expression in read.into_iter().flat_map(Expression::all) {
        match expression {
            Expression::Name(name) if !locals.contains(&name) && !is_global(module.place, name) => {
                return Err(format!("{name} is not defined"));
            }
            Expression::Call(name, arguments) => {
                let own = module.routines.get(name).map(|called| {
                    (
                        called.parameters.len()..=called.parameters.len(),
                        called.is_function,
                    )
                });
                let (counts, has_value) = own
                    .or_else(|| function(module.place, name))
                    .ok_or_else(|| format!("there is no method {name}"))?;
                if !counts.contains(&arguments.len()) {
                    return Err(format!(
                        "{name} does not take {} arguments",
                        arguments.len()
                    ));
                }
                if !has_value
                    && !matches!(statement, Statement::Call(whole) if std::ptr::eq(whole, expression))
                {
                    return Err(format!("{name} is a procedure"));
                }
            }
            _ => {}
        }
    }
    match assigned {
        // A parameter is passed by reference, which the harness does not model.
        Some(name) if routine.parameters.contains(name) => {
            Err(format!("the parameter {name} is assigned to"))
        }
        Some(name) if locals.contains(&name) => Ok(()),
        Some(name)
            if is_global(module.place, name)
                || module.place == Place::Form && is_in(FORM_PROPERTIES, name) =>
        {
            Err(format!("{name} is a property here, not a variable"))
        }
        Some(name)
            if locals
                .iter()
                .any(|local| local.to_lowercase() == name.to_lowercase()) =>
        {
            Err(format!("{name} is another variable's name too"))
        }
        _ => {
            locals.extend(assigned);
            Ok(())
        }
    }
}

impl Module {
    /// Also checks its names, as the platform does when it compiles a module.
    pub fn parse(text: &str, place: Place) -> Parsed<Module> {
        let module = Module::parse_unchecked(text, place)?;
        check(&module)?;
        Ok(module)
    }
}
