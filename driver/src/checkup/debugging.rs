//! A breakpoint's round trip on the scratch base, for `doctor --live`.

use std::time::Duration;

use onecarta_debugger::{Debugger, Location, Order, Resume, Sources, Wish};
use onecarta_deploy::Context;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, Target};
use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

/// A client that starts runs it, so nothing need be clicked.
pub const APPLICATION_MODULE: &str = "Процедура ПриНачалеРаботыСистемы()
\tЧисла = Новый Массив;
\tЧисла.Добавить(21);
\tИтог = Удвоить(Числа[0], Числа);
\tЧисла.Добавить(Итог);
КонецПроцедуры

Функция Удвоить(Слагаемое, Числа)
\tСумма = Слагаемое + Слагаемое;
\tВозврат Сумма;
КонецФункции
";
const LONGEST_START: Duration = Duration::from_secs(180);
const LONGEST_STEP: Duration = Duration::from_secs(30);

pub fn expected() -> Value {
    json!({
        "stop": {"reason": "breakpoint", "frames": [{"line": 9}, {"line": 4}], "locals": [{"name": "Слагаемое", "value": "21"}]},
        "items": [{"value": "21"}],
        "step": {"reason": "step", "frames": [{"line": 10}]},
        "sum": {"value": "42"},
    })
}

/// The base has `APPLICATION_MODULE` applied.
pub fn round_trip(context: Context<'_>, base: Target) -> Result<Value> {
    let observer = context.workplace.observer;
    let store = context.sources.store;
    let sources = Sources {
        store: store.clone(),
        snapshot: store.open(None)?.name().to_owned(),
    };
    let debugger = Debugger::start(Order::for_base(Some(&base), None, None, sources)?, observer)?;
    let location = Location::Method {
        name: "Удвоить".to_owned(),
        line: None,
        layer: None,
    };
    debugger.set_breakpoint(Wish {
        location,
        condition: Some("Слагаемое > 1".to_owned()),
        log: None,
    })?;
    debugger.start_client(
        &Access {
            target: base,
            logins: vec![(Login::default(), None)],
        },
        true,
        observer,
    )?;
    let next_stop = |longest| match debugger.wait(longest, &|| {
        observer.is_cancelled() || debugger.has_client_ended()
    })? {
        true => debugger.stop(None),
        false => Err(Failure::new(
            Code::Timeout,
            format!(
                "the code did not stop; {} threads were attached",
                debugger.threads().len()
            ),
        )),
    };
    let mut stop = next_stop(LONGEST_START)?;
    let array = debugger
        .evaluate(None, 0, "Числа")?
        .reference
        .unwrap_or_default();
    let items = debugger.variables(array, 0, 10)?.variables;
    debugger.resume(None, Resume::Over)?;
    let mut step = next_stop(LONGEST_STEP)?;
    // A thread is named after its user, and the report is to be shared.
    for one in [&mut stop, &mut step] {
        one.thread.name.clear();
    }
    Ok(
        json!({"stop": stop, "items": items, "step": step, "sum": debugger.evaluate(None, 0, "Сумма")?}),
    )
}
