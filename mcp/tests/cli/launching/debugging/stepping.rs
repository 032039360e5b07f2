//! Breakpoints, steps and values.

use serde_json::{Value, json};

use super::super::{Machine, expect, message, ok};
use super::{COMMON_FILE, FORM, FORM_FILE, place, post, values, wait};

#[test]
#[ignore = "needs the stand-in"]
fn steps_and_values_are_the_same_however_the_server_orders_its_events() {
    let machine = Machine::debuggable();
    for manner in [
        "",
        "event-first repeating",
        "result-in-answer nameless",
        "no-locals silent",
    ] {
        machine.manner(manner);
        let (mut server, client) = machine.debug(json!({"base": "dev"}));
        let set = server.call(
            "debug_set_breakpoint",
            json!({"method": "Ценообразование.Итог"}),
        );
        expect(set, json!({"file": COMMON_FILE, "line": 4, "notes": null}));
        let run = client.run(FORM, "Загрузить");
        let stopped = wait(&mut server);
        assert!(
            place(&stopped).ends_with(" Итог:4 Загрузить:13"),
            "{manner}: {stopped}"
        );
        let frames = json!([{"method": format!("{FORM}.Модуль.Загрузить"), "file": FORM_FILE, "origin": "Торговля"}]);
        expect(
            stopped["stop"].clone(),
            json!({"frames": frames, "source": [{"line": 4, "text": "\tВсего = 0;"}], "locals": [{"name": "Цены", "size": 3}]}),
        );

        let prices = stopped["stop"]["locals"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["name"] == "Цены")
            .unwrap()["reference"]
            .clone();
        let page = server.call(
            "debug_variables",
            json!({"reference": prices, "offset": 1, "limit": 1}),
        );
        assert_eq!(
            (values(&page["variables"]), &page["total"]),
            (json!({"[1]": "20"}), &json!(3))
        );
        let mut reference =
            server.call("debug_scopes", json!({"frame": 1}))["scopes"][1]["reference"].clone();
        let mut shown = Vec::new();
        for name in ["Загрузки", "[0]", "Значение", "Цены", "[2]"] {
            let all = ok(server.call("debug_variables", json!({"reference": reference})));
            let one = all["variables"]
                .as_array()
                .unwrap()
                .iter()
                .find(|one| one["name"] == name)
                .unwrap();
            reference = one["reference"].clone();
            shown.push(one["value"].clone());
        }
        assert_eq!(
            [&shown[1], &shown[4]],
            [r#"Ключ: "<первая> & \", Значение: Структура"#, "30"]
        );

        let mut step = |tool: &str| server.call(&format!("debug_{tool}"), json!({}));
        let places =
            ["step_over", "step_over", "step_in", "step_out"].map(|tool| place(&step(tool)));
        let expected = [
            "Итог:5 Загрузить:13",
            "Итог:6 Загрузить:13",
            "СуммаСтроки:13 Итог:6 Загрузить:13",
            "Итог:6 Загрузить:13",
        ];
        assert_eq!(
            places,
            expected.map(|frames| format!("step {frames}")),
            "{manner}"
        );
        let mut evaluate = |text: &str, frame: usize| {
            server.call(
                "debug_evaluate",
                json!({"expression": text, "frame": frame}),
            )
        };
        assert_eq!(evaluate("Всего + Цена", 0)["result"]["value"], "40");
        assert_eq!(
            evaluate(r#""</c:expression>" + "&""#, 1)["result"]["value"],
            r#""</c:expression>&""#
        );
        assert!(message(&evaluate("1 / 0", 0)).contains("Деление на 0"));
        assert!(message(&evaluate(" ", 0)).contains("give an expression"));
        assert!(message(&evaluate("1", 2)).contains("no frame 2"));
        assert!(
            message(&server.call("debug_variables", json!({"reference": prices})))
                .contains("until its code runs on")
        );

        expect(
            server.call("debug_continue", json!({"wait_seconds": 0})),
            json!({"stop": null}),
        );
        assert_eq!(run.join().unwrap(), "Деление на 0");
        server.call("debug_stop", json!({}));
        machine.assert_clean();
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn conditions_log_points_and_the_filter_of_errors_choose_the_stops() {
    let machine = Machine::debuggable();
    let (mut server, client) = machine.debug(json!({}));
    let mut set = |arguments: Value| ok(server.call("debug_set_breakpoint", arguments));
    let moved = set(json!({"file": format!("src/base/{FORM_FILE}"), "line": 6}));
    assert!(
        moved["line"] == 7
            && moved["notes"][0]
                .as_str()
                .unwrap()
                .contains("line 6 starts no statement")
    );
    let replaced =
        set(json!({"file": COMMON_FILE, "line": 14, "log": "{Цена} x {Количество} = {Сумма}"}));
    assert!(
        replaced["notes"][0]
            .as_str()
            .unwrap()
            .contains("Лояльность replaces this method"),
        "{replaced}"
    );
    set(json!({"method": "Ценообразование.Итог", "line": 6, "condition": "Цена > 25"}));
    set(json!({"method": format!("{FORM}.Загрузить"), "line": 13, "condition": "Цены"}));
    ok(server.call("debug_clear_breakpoints", json!({"ids": [moved["id"]]})));

    let run = client.run(FORM, "Загрузить");
    let stopped = wait(&mut server);
    assert!(
        place(&stopped) == "breakpoint Загрузить:13"
            && stopped["stop"]["notes"].to_string().contains("no boolean")
    );
    let stopped = server.call("debug_step_over", json!({}));
    assert_eq!(place(&stopped), "breakpoint Итог:6 Загрузить:13");
    assert_eq!(stopped["log"], json!(["10 x 2 = 20", "20 x 2 = 40"]));
    assert_eq!(
        values(&stopped["stop"]["locals"]),
        json!({"Всего": "60", "Цена": "30", "Цены": "Массив"})
    );
    assert_eq!(
        place(&server.call("debug_step_over", json!({}))),
        "step Итог:8 Загрузить:13"
    );
    server.call("debug_clear_breakpoints", json!({}));
    server.call("debug_continue", json!({"wait_seconds": 0}));
    run.join().unwrap();

    server.call("debug_stop_on_errors", json!({"containing": "ДЕЛЕНИЕ"}));
    let run = client.run(FORM, "ПутьКФайлуПриИзменении");
    let stopped = wait(&mut server);
    assert_eq!(
        (&*place(&stopped), &stopped["stop"]["error"]),
        (
            "error Доля:18 ПутьКФайлуПриИзменении:23",
            &json!("Деление на 0")
        )
    );
    server.call("debug_continue", json!({"wait_seconds": 0}));
    run.join().unwrap();

    server.call("debug_pause", json!({"wait_seconds": 0}));
    let _run = client.run(FORM, "Загрузить");
    assert_eq!(place(&wait(&mut server)), "pause Загрузить:7");
}

#[test]
#[ignore = "needs the stand-in"]
fn each_sort_of_module_stops_in_either_format_and_in_an_extension() {
    let machine = Machine::debuggable();
    let document = "Документ.РеализацияТоваров";
    let modules = [
        (
            "base",
            "Ext/ManagerModule.bsl",
            "ManagerModule.bsl",
            document.to_owned(),
            "А",
        ),
        (
            "base",
            "Commands/Печать/Ext/CommandModule.bsl",
            "Commands/Печать/CommandModule.bsl",
            format!("{document}.Команда.Печать"),
            "Б",
        ),
        (
            "extension",
            "Ext/ObjectModule.bsl",
            "ObjectModule.bsl",
            document.to_owned(),
            "В",
        ),
        (
            "extension",
            "Forms/ФормаДокумента/Ext/Form/Module.bsl",
            "Forms/ФормаДокумента/Module.bsl",
            format!("{document}.Форма.ФормаДокумента"),
            "Г",
        ),
    ];
    for (layer, demo) in [
        ("base", onecarta_generator::demo::base()),
        ("extension", onecarta_generator::demo::extension()),
    ] {
        onecarta_generator::write(
            &demo,
            onecarta_generator::Format::Edt,
            &machine.path(&format!("edt/{layer}")),
        )
        .unwrap();
    }
    for (layer, own, of_edt, _, method) in &modules {
        let text = format!("Процедура {method}()\n\tД = 1;\nКонецПроцедуры\n");
        machine.write(
            &format!("src/{layer}/Documents/РеализацияТоваров/{own}"),
            &text,
        );
        machine.write(
            &format!("edt/{layer}/src/Documents/РеализацияТоваров/{of_edt}"),
            &text,
        );
    }
    machine.done("deploy --force");
    machine.done("index edt --name edt");
    for snapshot in ["Торговля", "edt"] {
        let (mut server, client) = machine.debug(json!({"snapshot": snapshot}));
        for (layer, own, of_edt, owner, method) in &modules {
            let file = format!(
                "Documents/РеализацияТоваров/{}",
                if snapshot == "edt" { of_edt } else { own }
            );
            let whole = if snapshot == "edt" {
                format!("edt/{layer}/src/{file}")
            } else {
                format!("src/{layer}/{file}")
            };
            let by_name = ok(server.call(
                "debug_set_breakpoint",
                json!({"method": format!("{owner}.{method}")}),
            ));
            let by_file =
                ok(server.call("debug_set_breakpoint", json!({"file": whole, "line": 1})));
            assert_eq!(by_name["method"], by_file["method"]);
            let run = client.run(owner, method);
            let origin = if *layer == "base" {
                "Торговля"
            } else {
                "Лояльность"
            };
            expect(
                wait(&mut server),
                json!({"stop": {"breakpoint": by_file["id"], "frames": [{"file": file, "origin": origin, "line": 2}]}}),
            );
            server.call("debug_continue", json!({"wait_seconds": 0}));
            run.join().unwrap();
        }
        assert!(
            message(&server.call(
                "debug_set_breakpoint",
                json!({"method": "Ценообразование.Итоги"})
            ))
            .contains("has no method")
        );
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn a_read_only_server_looks_and_steps_but_evaluates_nothing() {
    let machine = Machine::debuggable();
    assert!(
        message(&machine.serve(&[], &[]).call("debug_start", json!({}))).contains("--allow-deploy")
    );
    let mut server = machine.serve(&["--allow-deploy", "--read-only"], &[]);
    let url = ok(server.call("debug_start", json!({})))["url"]
        .as_str()
        .unwrap()
        .to_owned();
    let client = super::Client {
        session: post(&url, "start", machine.path("dev").to_str().unwrap()),
        url,
    };
    assert!(
        message(&server.call(
            "debug_set_breakpoint",
            json!({"method": "Ценообразование.Доля", "log": "{А()}"})
        ))
        .contains("read-only")
    );
    ok(server.call(
        "debug_set_breakpoint",
        json!({"method": "Ценообразование.Доля"}),
    ));
    let _run = client.run(FORM, "Загрузить");
    assert_eq!(
        values(&wait(&mut server)["stop"]["locals"]),
        json!({"Целое": "0", "Часть": "120"})
    );
    assert!(
        message(&server.call("debug_evaluate", json!({"expression": "1"}))).contains("read-only")
    );
    assert_eq!(machine.runs("evalExpr"), 0);
}
