//! The `live` group of our own server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::{Value, json};

use super::Published;
use crate::Scratch;
use crate::stdio::Session;

const STOCK: &str = "ВЫБРАТЬ О.Номенклатура, О.КоличествоОстаток ИЗ \
                     РегистрНакопления.ТоварыНаСкладах.Остатки(&День, Склад В (&Склады)) КАК О \
                     ГДЕ О.Номенклатура.Артикул = &Артикул И О.Номенклатура.СтавкаНДС = &Ставка И \
                     О.КоличествоОстаток > &Порог";
const ID: &str = "11111111-2222-3333-4444-555555555555";

fn save_login(scratch: &Scratch, url: &str, user: &str, password: &str) {
    let arguments = [
        "credentials",
        "add",
        "--password-stdin",
        "--url",
        url,
        "--username",
        user,
        "--title",
        "Торговля",
    ];
    let mut child = scratch
        .command(&arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(password.as_bytes())
        .unwrap();
    assert!(child.wait().unwrap().success());
}

fn stock(base: &Published, changes: Value) -> Value {
    let link = "e1cib/data/Справочник.Склады?ref=44445555555555553333222211111111";
    let mut parameters = json!({"день": "31.03.2026", "Склады": [ID, link, "основной", ""], "Артикул": 100, "Ставка": "20%", "Порог": "1,5"});
    parameters
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    json!({"base_url": base.url(), "text": STOCK, "parameters": parameters})
}

fn message(result: &Value) -> &str {
    result["error"]["message"]
        .as_str()
        .unwrap_or_else(|| panic!("{result}"))
}

#[test]
fn parameters_are_converted_by_their_place_and_a_reference_can_be_opened() {
    let base = Published::new(json!({"users": {"Анна:пароль": true}}));
    save_login(&base.scratch, &base.url(), "Анна", "пароль");
    let mut server = Session::start(&base.scratch, &[]);
    let result = server.call("data_query", stock(&base, json!({})));
    let found = &result["rows"][0][0];
    assert_eq!(
        [&found["type"], &found["presentation"]],
        ["СправочникСсылка.Номенклатура", "Стол"],
        "{result}"
    );
    assert_eq!(
        (&result["rows"][0][1], &result["differences"]),
        (&json!(12), &Value::Null)
    );
    assert_eq!(
        server.call("metadata_link", json!({"name": found["link"]}))["uuid"],
        found["uuid"]
    );
    let stored = format!("CatalogRef.Склады:{ID}");
    let empty = "CatalogRef.Склады:00000000-0000-0000-0000-000000000000";
    let expected = json!({
        "Артикул": "Строка:100",
        "День": "Дата:2026-03-31T00:00:00",
        "Порог": "Число:1.5",
        "Склады": format!("[{stored}, {stored}, Predefined:Catalog.Склады.Основной, {empty}]"),
        "Ставка": "EnumRef.СтавкиНДС:НДС20",
    });
    assert_eq!(json!(base.seen().queries[0].1), expected);
    assert_eq!(
        server.call("data_info", json!({"base_url": "торговля"}))["configuration"]["name"],
        "Торговля"
    );
}

#[test]
fn what_the_snapshot_rules_out_is_not_sent() {
    let base = Published::new(json!({}));
    let mut server = Session::start(&base.scratch, &[]);
    let wrong_link = "e1cib/data/Справочник.Договоры?ref=44445555555555553333222211111111";
    for (changes, words) in [
        (json!({"день": "вчера"}), "&День: \"вчера\" is not a date"),
        (json!({"Склады": "Южный склад"}), "its link, its UUID"),
        (
            json!({"Склады": wrong_link}),
            "compares it with СправочникСсылка.Склады",
        ),
        (json!({"Ставка": "НДС18"}), "no value НДС18"),
        (json!({"Порок": 1}), "no &Порок"),
    ] {
        let result = server.call("data_query", stock(&base, changes));
        assert!(message(&result).contains(words), "{result}");
    }
    let mut arguments = json!({"base_url": base.url(), "text": "ВЫБРАТЬ Т.Наименованье ИЗ Справочник.Склады КАК Т"});
    assert_eq!(
        server.call("data_query", arguments.clone())["error"]["suggestions"][0],
        "Наименование"
    );
    assert!(
        message(&server.call("data_query", json!({"base_url": base.url(), "text": STOCK})))
            .contains("no value")
    );
    assert!(base.seen().queries.is_empty());
    arguments["validate"] = false.into();
    assert_eq!(
        server.call("data_query", arguments)["columns"],
        json!(["Ссылка"])
    );
}

#[test]
fn a_base_that_is_not_the_snapshot_s_says_so() {
    for (changes, expected) in [
        (
            json!({"version": "1.1.0", "extensions": {"Скидки": "2"}}),
            &["runs Торговля 1.1.0", "Скидки, which the", "not active"][..],
        ),
        (
            json!({"extensions": {"Лояльность": "1.0.1"}}),
            &["Лояльность 1.0.1, and the snapshot 1.0.0"],
        ),
        (
            json!({"extensions": null}),
            &["could not be listed: Нарушение прав"],
        ),
    ] {
        let base = Published::new(changes);
        let mut server = Session::start(&base.scratch, &[]);
        let differences = server.call("data_query", stock(&base, json!({})))["differences"].take();
        assert!(
            expected
                .iter()
                .enumerate()
                .all(|(at, part)| differences[at].as_str().unwrap().contains(part)),
            "{differences}"
        );
        let refused = server.call(
            "data_query",
            json!({"base_url": base.url(), "text": "ВЫБРАТЬ 1"}),
        );
        assert!(
            message(&refused).contains("Таблица не найдена")
                && message(&refused).contains(expected[0])
        );
    }
}

#[test]
fn the_event_log_is_filtered_in_the_base_and_comes_newest_first() {
    let base = Published::new(json!({}));
    let mut server = Session::start(&base.scratch, &[]);
    let filter = json!({"base_url": base.url(), "end": "31.03.2026", "levels": ["error"], "metadata": "реализациятоваров", "limit": 1});
    let log = server.call("data_event_log", filter);
    assert_eq!(
        [
            &log["events"][0]["level"],
            &log["events"][0]["data"]["type"]
        ],
        ["error", "ДокументСсылка.РеализацияТоваров"],
        "{log}"
    );
    assert_eq!(
        (&log["truncated"], &log["events"][1]),
        (&json!(true), &Value::Null)
    );
    let expected = json!({
        "ДатаНачала": "Дата:2026-03-30T23:59:59",
        "ДатаОкончания": "Дата:2026-03-31T23:59:59",
        "Метаданные": "ОбъектМетаданных:Документ.РеализацияТоваров",
        "Уровень": "[УровеньЖурналаРегистрации.Ошибка]",
    });
    assert_eq!(json!(base.seen().log_filters[0]), expected);
    let all = server.call("data_event_log", json!({"base_url": base.url()}));
    assert_eq!(
        all["events"][1]["metadata"],
        "Справочник.Склады, Справочник.Договоры"
    );
}

/// A web server that gives every request this answer, or none.
fn answering(answer: Option<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/demo", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .find(String::is_empty);
            if let Some(answer) = &answer {
                let _ = write!(stream, "HTTP/1.1 {answer}");
            }
            let _ = stream.read_to_end(&mut Vec::new());
        }
    });
    url
}

#[test]
fn each_failure_says_what_to_fix_and_a_login_goes_to_no_other_server() {
    let base = Published::new(json!({"users": {"Анна:верный": true, "Борис:верный": false}}));
    let mut server = Session::start(&base.scratch, &[]);
    let mut ask = |url: &str, timeout: u32| {
        server.call("data_info", json!({"base_url": url, "timeout": timeout}))
    };
    assert!(message(&ask(&base.url(), 60)).contains("401: it needs a login"));
    for (user, password, words) in [
        ("Анна", "неверный", "401: the saved login is wrong"),
        ("Борис", "верный", "role Onecarta_Доступ"),
    ] {
        save_login(&base.scratch, &base.url(), user, password);
        assert!(message(&ask(&base.url(), 60)).contains(words), "{words}");
    }
    let with_body = |status: &str, body: &str| {
        format!(
            "{status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    };
    let elsewhere = TcpListener::bind("127.0.0.1:0").unwrap();
    for (answer, words) in [
        (with_body("404 Not Found", ""), "publish its service"),
        (
            with_body("503 Unavailable", ""),
            "list the service Onecarta_MCP",
        ),
        (
            with_body("500 Error", "{Модуль(1)}: Тайна"),
            "see its event log",
        ),
        (
            with_body("200 OK", "<html>"),
            "did not answer as the extension does",
        ),
        (with_body("200 OK", &" ".repeat(9 << 20)), "over 8 MiB"),
        (
            with_body("301 Moved\r\nLocation: /again", ""),
            "redirects to /again",
        ),
        (
            with_body(
                &format!(
                    "307 Moved\r\nLocation: http://{}/x",
                    elsewhere.local_addr().unwrap()
                ),
                "",
            ),
            "gets no login",
        ),
    ] {
        let url = answering(Some(answer));
        save_login(&base.scratch, &url, "Анна", "верный");
        let result = ask(&url, 60);
        assert!(
            message(&result).contains(words) && !message(&result).contains("Тайна"),
            "{result}"
        );
    }
    elsewhere.set_nonblocking(true).unwrap();
    assert!(elsewhere.accept().is_err());
    assert_eq!(ask(&answering(None), 1)["error"]["code"], "timeout");
    assert!(message(&ask("server/base", 60)).contains("published base"));
}
