//! The bridge's own rules, against a bare WebSocket client; and the pitfalls that a rehearsal shows
//! at the seam.

use std::net::TcpStream;
use std::time::Duration;

use onecarta_driver::bridge::Bridge;
use onecarta_driver::rehearsal::{Client, Refusal, Seed};
use onecarta_driver::seam::{
    APPLICATION, Batch, Fault, Method, ObjectType, Outcome, Request, Seam, Value,
};
use serde_json::json;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn dial(bridge: &Bridge, url: &str, protocol: u32) -> Option<WebSocket<TcpStream>> {
    let (mut socket, _) = tungstenite::client(
        url,
        TcpStream::connect(("127.0.0.1", bridge.port())).unwrap(),
    )
    .ok()?;
    socket
        .send(Message::text(
            json!({"protocol": protocol, "platform": "test", "is_attached": true}).to_string(),
        ))
        .unwrap();
    Some(socket)
}

/// The bridge's result for one step, which `answer` answers, given the batch's id.
fn exchange(
    bridge: &mut Bridge,
    socket: &mut WebSocket<TcpStream>,
    answer: impl FnOnce(&serde_json::Value) -> Message + Send,
) -> Result<Vec<Outcome>, Fault> {
    let mut batch = Batch::default();
    batch.call(APPLICATION, Method::GetActiveWindow);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let question: serde_json::Value =
                serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
            socket.send(answer(&question["id"])).unwrap();
        });
        bridge.run(
            &Request {
                free: false,
                steps: batch.steps,
            },
            PATIENCE,
        )
    })
}

#[test]
fn only_a_manager_with_the_secret_and_our_protocol_is_let_in() {
    let mut bridge = Bridge::listen().unwrap();
    let url = bridge.url();
    assert!(url.starts_with("ws://127.0.0.1:") && url != Bridge::listen().unwrap().url());
    for wrong in [
        &url[..url.len() - 1],
        &url[..url.len() - 33],
        &format!("{url}0"),
    ] {
        assert!(dial(&bridge, wrong, 1).is_none());
    }
    let _older = dial(&bridge, &url, 0).unwrap();
    let Err(Fault::Absent(why)) = bridge.run(&Request::default(), PATIENCE) else {
        panic!()
    };
    assert!(why.contains("protocol 0, not 1"), "{why}");
}

#[test]
fn an_answer_may_be_large_or_binary_and_a_garbled_one_costs_one_batch() {
    let mut bridge = Bridge::listen().unwrap();
    let _silent = TcpStream::connect(("127.0.0.1", bridge.port())).unwrap();
    let mut socket = dial(&bridge, &bridge.url(), 1).unwrap();
    let text = "я".repeat(9 << 20);
    let large = exchange(&mut bridge, &mut socket, |id| {
        Message::binary(format!(
            "\u{feff}{{\"id\": {id}, \"outcomes\": [{{\"value\": \"{text}\"}}]}}"
        ))
    });
    assert!(large.unwrap() == [Outcome::Value(Value::Text(text))]);
    for garbled in [
        r#"{"id": ID, "outcomes": []}"#,
        r#"{"id": ID, "error": "Нет"}"#,
        "{",
    ] {
        assert!(matches!(
            exchange(&mut bridge, &mut socket, |id| garbled
                .replace("ID", &id.to_string())
                .into()),
            Err(Fault::Garbled(_))
        ));
    }
    assert!(
        exchange(&mut bridge, &mut socket, |id| {
            json!({"id": id, "outcomes": [{"value": null}]})
                .to_string()
                .into()
        })
        .is_ok()
    );
}

#[test]
fn the_manager_runs_only_the_methods_on_its_list() {
    let [_, form] = onecarta_harness::modules().unwrap();
    let text = onecarta_driver::manager::FILES.last().unwrap().1;
    let listed: Vec<_> = text
        .lines()
        .filter_map(|line| {
            line.split_once("Если Метод = \"")?
                .1
                .split_once("\" Тогда ")
        })
        .collect();
    let expected: Vec<_> = Method::ALL
        .iter()
        .filter(|&&method| method != Method::Connect)
        .collect();
    assert_eq!(listed.len(), expected.len());
    for ((name, call), method) in listed.into_iter().zip(expected) {
        // That one has a function of its own, for its output arguments.
        let call = if *method == Method::GetDocumentHTML {
            text
        } else {
            call
        };
        assert!(
            name == format!("{method:?}")
                && call.contains(&format!("Цель.{}(", method.signature().russian)),
            "{name}"
        );
    }
    let evaluates = |expression: &onecarta_harness::Expression| matches!(expression, onecarta_harness::Expression::Call(name, _) if name == "Вычислить" || name == "Выполнить");
    assert!(!form.expressions().any(evaluates));
}

#[test]
fn a_rehearsal_has_the_platform_s_pitfalls() {
    let seed = Seed::read(&root().join("corpora/demo-seed.json")).unwrap();
    let client = &mut Client::new(LABORATORY.snapshot(), &seed).unwrap();
    let raises = |done: Result<Value, Refusal>, words: &str| {
        assert!(
            matches!(&done, Err(Refusal::Raised(text)) if text.contains(words)),
            "{done:?}"
        );
    };
    let find = |client: &mut Client, of, name: &str| {
        client
            .call(
                &APPLICATION,
                Method::FindObject,
                &[Value::Type { of }, Value::Undefined, name.into()],
            )
            .unwrap()
    };
    raises(
        client.call(&APPLICATION, Method::GetActiveWindow, &[]),
        "сетевого",
    );
    client.call(&APPLICATION, Method::Connect, &[]).unwrap();
    let main = client
        .call(&APPLICATION, Method::GetActiveWindow, &[])
        .unwrap();
    raises(
        client.call(&main, Method::GetUserMessageTexts, &[]),
        "Метод не может быть вызван",
    );
    client
        .call(&main, Method::ExecuteCommand, &[LAB.into()])
        .unwrap();
    assert_eq!(
        client.call(
            &main,
            Method::FindObject,
            &[Value::Undefined, "".into(), "".into()]
        ),
        Ok(Value::Undefined)
    );

    let form = find(client, ObjectType::Form, "*Форма");
    let field = find(client, ObjectType::Field, "Товар");
    raises(
        client.call(&field, Method::InputText, &["Сбор".into()]),
        "состояние",
    );
    client.call(&field, Method::Activate, &[]).unwrap();
    client
        .call(&field, Method::InputText, &["Сбор".into()])
        .unwrap();
    assert_eq!(
        client.call(&field, Method::GetDataPresentation, &[]),
        Ok("".into())
    );
    assert_eq!(
        [(); 3].map(|()| client.call(&field, Method::DropListIsOpen, &[]).unwrap()),
        [false, false, true].map(Value::Flag)
    );
    assert_eq!(
        client.call(&field, Method::GetChoiceListPresentation, &[]),
        Ok(Value::List(Vec::new()))
    );
    client.call(&form, Method::GotoNextItem, &[]).unwrap();
    raises(
        client.call(&field, Method::GetDataPresentation, &[]),
        "Неподходящий тип",
    );
    let field = find(client, ObjectType::Field, "Товар");
    assert_eq!(
        client.call(&field, Method::GetDataPresentation, &[]),
        Ok("Сборка".into())
    );

    let button = find(client, ObjectType::Button, "СтрокиДобавить");
    let column = find(client, ObjectType::Field, "СтрокиЦена");
    assert!(matches!(
        client.call(&button, Method::GetChildObjects, &[]),
        Err(Refusal::NoMember(_))
    ));
    raises(
        client.call(&column, Method::GetDataPresentation, &[]),
        "состояние",
    );
    raises(
        client.call(&field, Method::SetCheck, &[]),
        "Неподходящий тип",
    );
    let quick = find(client, ObjectType::Field, "Склад");
    client.call(&quick, Method::Activate, &[]).unwrap();
    raises(
        client.call(&quick, Method::StartChoosing, &[]),
        "Метод не может быть вызван",
    );
    for method in [
        Method::OpenDropList,
        Method::DropListIsOpen,
        Method::DropListIsOpen,
        Method::WaitForDropListGeneration,
    ] {
        client.call(&quick, method, &[]).unwrap();
    }
    assert_eq!(
        client.call(&quick, Method::ExecuteChoiceFromChoiceList, &["Нет".into()]),
        Err(Refusal::Hangs)
    );
}
