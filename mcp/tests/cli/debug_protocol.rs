//! Our side of the debug protocol, against traffic that was recorded from the vendor's programs.

use onecarta_debugger::wire::{
    Answer, Calculation, Event, Identity, Lines, ModuleId, PathItem, Request, View,
};
use onecarta_editor::xml::{Document, Element};

fn recorded(name: &str) -> String {
    let shared = std::env::var_os("ONECARTA_SHARED").expect("ONECARTA_SHARED");
    std::fs::read_to_string(
        std::path::Path::new(&shared)
            .join("reference/captures/rdbg")
            .join(name),
    )
    .unwrap()
}

/// Each element by its depth, namespace and name, with its text. What is the sender's own choice
/// has no text, and a list of it counts once.
fn shape(xml: &str) -> Vec<String> {
    let describe = |element: Element<'_>| {
        let key = element
            .full_name()
            .split_once(':')
            .map_or("xmlns".to_owned(), |(prefix, _)| format!("xmlns:{prefix}"));
        let namespace = std::iter::once(element)
            .chain(element.ancestors())
            .find_map(|above| above.attribute(&key))
            .unwrap()
            .raw;
        let is_own_choice = ["name", "targetType", "expressionID"].contains(&element.name());
        let text = if is_own_choice || element.has_children() {
            String::new()
        } else {
            element.text()
        };
        format!(
            "{} {namespace} {} {text}",
            element.ancestors().count(),
            element.name()
        )
    };
    let document = Document::parse(xml).unwrap();
    let mut all: Vec<String> = std::iter::once(document.root())
        .chain(document.root().descendants())
        .map(describe)
        .collect();
    all.dedup_by(|later, earlier| later == earlier && later.contains("targetType"));
    all
}

#[test]
#[ignore = "needs ONECARTA_SHARED, the folder with reference/captures"]
fn our_requests_equal_the_designer_s() {
    let id = |text: &str| text.parse().unwrap();
    let who = Identity {
        alias: "DefAlias".to_owned(),
        debugger: id("af67923b-ea84-48ef-ac82-1d8486d9f8b8"),
    };
    let (server, client) = (
        id("149a562e-9fa2-4454-9a41-507af9f91a64"),
        id("eb5bff5a-6b99-476f-85dc-6f807ab5abad"),
    );
    let module = ModuleId {
        extension: None,
        object: id("c39f6b2f-c005-4039-9d58-fe4565807e54"),
        property: id("a637f77f-3840-441d-a1c3-699c8c5cb7e0"),
        version: Some("6b3da79326b15c4f8b20fa3b372eed6d00000000".to_owned()),
    };
    let breakpoints = Lines::from([(module, [7].into())]);
    let of = |text: &str| Calculation {
        path: vec![PathItem::Expression(text.to_owned())],
        ..Calculation::default()
    };
    let first = Calculation {
        most_letters: Some(10240),
        ..of("а")
    };
    let second = Calculation {
        view: Some(View::Properties),
        ..of("а=0")
    };
    for (name, request) in [
        ("01-attachDebugUI", Request::Attach { password: "" }),
        (
            "02-initSettings",
            Request::Settings {
                breakpoints: &breakpoints,
                stops_on_errors: false,
            },
        ),
        ("05-clearBreakOnNextStatement", Request::Pause(false)),
        (
            "07-attachTarget",
            Request::AttachTarget {
                target: server,
                attaches: true,
            },
        ),
        (
            "09-attachTarget",
            Request::AttachTarget {
                target: client,
                attaches: true,
            },
        ),
        ("11-getCallStack", Request::Stack(client)),
        (
            "13-evalExpr",
            Request::Calculate {
                target: server,
                result: id("2874dcd9-2978-4a39-b7c6-cfd12d7f7e45"),
                calculation: &first,
            },
        ),
        (
            "15-evalExpr",
            Request::Calculate {
                target: server,
                result: id("7a6ed6a3-baf4-43be-b038-74c56f02fdc3"),
                calculation: &second,
            },
        ),
    ] {
        let file = format!("{name}.request.xml");
        assert_eq!(
            shape(&request.to_xml(&who)),
            shape(&recorded(&format!("designer/{file}"))),
            "{name}"
        );
        let command = format!("cmd={}\t", request.command());
        assert!(
            recorded("designer/exchanges.tsv")
                .lines()
                .any(|row| row.contains(&file) && row.contains(&command)),
            "{name}"
        );
    }
    let who = Identity {
        debugger: id("dbe7b1e9-9786-4a25-8da8-304684fa2ce3"),
        ..who
    };
    assert_eq!(
        shape(&Request::Detach.to_xml(&who)),
        shape(&recorded(
            "bsl-debug-server/RDBGDetachDebugUIRequestTest.xml"
        ))
    );
}

fn told(answer: Answer) -> String {
    let mut all = Vec::from_iter(
        answer
            .refusal
            .map(|text| format!("refused: {}", text.split([':', '\n']).next().unwrap())),
    );
    all.extend((!answer.word.is_empty()).then_some(answer.word));
    all.extend(
        answer
            .states
            .iter()
            .map(|(target, is_stopped)| format!("{} {} {is_stopped}", target.id, target.kind)),
    );
    for event in answer.events {
        all.push(match event {
            Event::Started(target) => {
                format!("started {:.8} {}", target.id.to_string(), target.kind)
            }
            Event::Quit(target) => format!("quit {:.8}", target.id.to_string()),
            Event::Evaluated(one) => format!(
                "{:.8} {} {} {:?} {:?}",
                one.result.to_string(),
                one.value.type_name,
                one.value.text,
                one.value.boolean,
                one.error
            ),
            Event::Halted(halt) => {
                let frames = halt.stack.iter().map(|frame| {
                    format!(
                        "{:.8}:{} {}",
                        frame.module.object.to_string(),
                        frame.line,
                        frame.presentation
                    )
                });
                format!(
                    "halted {} {}",
                    halt.is_by_breakpoint,
                    Vec::from_iter(frames).join(" < ")
                )
            }
        });
    }
    all.join("; ")
}

#[test]
#[ignore = "needs ONECARTA_SHARED, the folder with reference/captures"]
fn every_recorded_answer_is_read() {
    let module = "Справочник.Справочник55.МодульОбъекта";
    let halt = format!(
        "halted true c39f6b2f:7 {module}.Отлаживаем(а = 1) < c39f6b2f:3 {module}.ПередЗаписью(Отказ = Ложь)"
    );
    for (name, expected) in [
        ("designer/01-attachDebugUI.response.xml", "registered"),
        ("designer/04-get.response.json", "refused: HTTP"),
        // The Designer asks for targets in an opaque form.
        (
            "designer/06-targetStarted.response.xml",
            "started 00000000 ",
        ),
        (
            "designer/08-targetStarted.response.xml",
            "started 00000000 ",
        ),
        ("designer/10-callStackFormed.response.xml", &halt),
        (
            "designer/12-exprEvaluated.response.xml",
            "2874dcd9 Число 1 None None",
        ),
        ("designer/13-evalExpr.response.xml", ""),
        (
            "designer/14-exprEvaluated.response.xml",
            "7a6ed6a3 Булево Ложь Some(false) None",
        ),
        (
            "cdt41/05_setBreakpoints_response.xml",
            "refused: Ошибка преобразования данных XDTO",
        ),
        (
            "cdt41/callstack_final.xml",
            "refused: Ошибка преобразования данных XDTO",
        ),
        ("cdt41/event_1s.xml", "started 69e17e1e Client"),
        (
            "bsl-debug-server/RDBGGetDbgAllTargetStatesResponse.xml",
            "20f40ea7-76ce-4d56-b023-0163849e0260 ManagedClient false",
        ),
        (
            "bsl-debug-server/RDBGPingDebugUIResponseTest.xml",
            "started 0e215a1d ManagedClient; quit 0e215a1d; halted false c38631d8:5 ",
        ),
    ] {
        assert_eq!(
            told(Answer::read(&recorded(name)).unwrap()),
            expected,
            "{name}"
        );
    }
}
