//! Reading answers and events. Defaults are left out of them, and true may be `1`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use onecarta_editor::xml::{Document, Element};
use uuid::Uuid;

use super::types::ModuleId;

/// All that an answer of any command may hold.
#[derive(Debug, Default)]
pub struct Answer {
    /// A result that is one word, such as `registered`.
    pub word: String,
    pub events: Vec<Event>,
    /// Each with whether it is stopped.
    pub states: Vec<(Target, bool)>,
    pub stack: Vec<RawFrame>,
    pub evaluated: Vec<Evaluated>,
    /// Why the request was refused.
    pub refusal: Option<String>,
}

/// One side of a session: a thin client is two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// Nil if the server gave only its opaque form, which it does for the Designer.
    pub id: Uuid,
    pub kind: String,
    pub session: String,
    pub user: String,
}

#[derive(Debug)]
pub enum Event {
    Started(Target),
    Quit(Target),
    Halted(Halt),
    Evaluated(Evaluated),
}

#[derive(Debug, Default)]
pub struct Halt {
    pub target: Target,
    pub is_by_breakpoint: bool,
    /// The error's text, if one has stopped it.
    pub error: Option<String>,
    /// The text of a log point of the server's own, which is to be continued from.
    pub message: Option<String>,
    pub stack: Vec<RawFrame>,
}

/// In a list of them the innermost is first, unlike in the protocol.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawFrame {
    pub module: ModuleId,
    pub line: u32,
    /// The module and the method, with the arguments.
    pub presentation: String,
}

#[derive(Clone, Debug, Default)]
pub struct Evaluated {
    pub result: Uuid,
    pub error: Option<String>,
    pub value: RawValue,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Default)]
pub struct Member {
    /// An item has none.
    pub name: Option<String>,
    pub value: RawValue,
    pub error: Option<String>,
    /// Of an item, such as a row's columns.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawValue {
    pub type_name: String,
    pub text: String,
    pub boolean: Option<bool>,
    pub is_expandable: bool,
    pub is_indexed: bool,
    pub is_enumerable: bool,
    pub size: Option<usize>,
}

impl Answer {
    /// An empty body is a good answer.
    pub fn read(body: &str) -> Result<Answer, String> {
        let body = body.trim_start_matches('\u{feff}').trim();
        let mut answer = Answer::default();
        if body.is_empty() {
            return Ok(answer);
        }
        if let Ok(json) = serde_json::from_str::<serde_json::Value>(body) {
            answer.refusal = Some(
                json["exception"]["descr"]
                    .as_str()
                    .ok_or("it is JSON")?
                    .to_owned(),
            );
            return Ok(answer);
        }
        let document =
            Document::parse(body).map_err(|fault| format!("it is not XML: {}", fault.cause))?;
        let root = document.root();
        if root.is("exception") {
            answer.refusal = Some(description(root));
            return Ok(answer);
        }
        if !root.is("response") {
            return Err(format!("its root is {}", root.name()));
        }
        answer.stack = stack(root);
        for item in root.children_called("item") {
            answer
                .states
                .push((target(item), item.text_of("state") == "StopOnNextLine"));
        }
        for result in root.children_called("result") {
            if result.child("cmdID").is_some() {
                answer.events.extend(event(result));
            } else if result.has_children() {
                answer.evaluated.push(evaluated(result));
            } else {
                answer.word = result.text().trim().to_owned();
            }
        }
        Ok(answer)
    }
}

fn is_true(parent: Element<'_>, name: &str) -> bool {
    matches!(parent.text_of(name).trim(), "true" | "1")
}

fn uuid_in(parent: Element<'_>, name: &str) -> Uuid {
    parent.text_of(name).trim().parse().unwrap_or_default()
}

fn unless_empty(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// Base64 of UTF-8, broken into lines.
fn decoded(parent: Element<'_>, name: &str) -> String {
    let text = parent.text_of(name);
    let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    bytes.map_or(text, |bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// With those of its causes.
fn description(exception: Element<'_>) -> String {
    let all = std::iter::successors(Some(exception), |outer| outer.child("inner"));
    Vec::from_iter(all.filter_map(|one| unless_empty(one.text_of("descr")))).join(": ")
}

fn target(parent: Element<'_>) -> Target {
    let read = |id: Element<'_>| Target {
        id: uuid_in(id, "id"),
        kind: id.text_of("targetType"),
        session: id.text_of("seanceNo"),
        user: id.text_of("userName"),
    };
    parent.child("targetID").map(read).unwrap_or_default()
}

fn stack(parent: Element<'_>) -> Vec<RawFrame> {
    let mut frames = Vec::new();
    for frame in parent.children_called("callStack") {
        let module = frame.child("moduleID").map(|id| ModuleId {
            extension: unless_empty(id.text_of("extensionName")),
            object: uuid_in(id, "objectID"),
            property: uuid_in(id, "propertyID"),
            version: unless_empty(id.text_of("version")),
        });
        let line = frame.text_of("lineNo").trim().parse().unwrap_or_default();
        frames.push(RawFrame {
            module: module.unwrap_or_default(),
            line,
            presentation: decoded(frame, "presentation"),
        });
    }
    frames.reverse();
    frames
}

fn event(result: Element<'_>) -> Option<Event> {
    let halt = || Halt {
        target: target(result),
        is_by_breakpoint: is_true(result, "stopByBP"),
        stack: stack(result),
        ..Halt::default()
    };
    Some(match result.text_of("cmdID").trim() {
        "targetStarted" => Event::Started(target(result)),
        "targetQuit" => Event::Quit(target(result)),
        "callStackFormed" => Event::Halted(Halt {
            message: is_true(result, "sendMessageOnly").then(|| result.text_of("message")),
            ..halt()
        }),
        "rteProcessing" => Event::Halted(Halt {
            error: Some(
                result
                    .child("exception")
                    .map(description)
                    .unwrap_or_default(),
            ),
            ..halt()
        }),
        "exprEvaluated" => Event::Evaluated(evaluated(result.child("evalExprResBaseData")?)),
        _ => return None,
    })
}

fn evaluated(result: Element<'_>) -> Evaluated {
    let has_failed =
        is_true(result, "errorOccurred") || result.text_of("evalResultState") == "withErrors";
    Evaluated {
        result: uuid_in(result, "expressionResultID"),
        error: has_failed.then(|| decoded(result, "exceptionStr")),
        value: result
            .child("resultValueInfo")
            .map(value)
            .unwrap_or_default(),
        members: result
            .child("calculationResult")
            .map(members)
            .unwrap_or_default(),
    }
}

fn members(parent: Element<'_>) -> Vec<Member> {
    let mut all = Vec::new();
    for entry in parent
        .children()
        .filter(|entry| entry.name().starts_with("valueOf"))
    {
        let property = entry.child("propInfo");
        all.push(Member {
            name: property.map(|property| property.text_of("propName")),
            value: entry.child("valueInfo").map(value).unwrap_or_default(),
            error: property.and_then(|property| unless_empty(decoded(property, "errorStr"))),
            members: members(entry),
        });
    }
    all
}

fn value(info: Element<'_>) -> RawValue {
    let spellings = [
        decoded(info, "pres"),
        decoded(info, "valueString"),
        info.text_of("valueDecimal"),
        info.text_of("valueDateTime"),
        info.text_of("valueBoolean"),
    ];
    RawValue {
        type_name: info.text_of("typeName"),
        text: spellings
            .into_iter()
            .find_map(unless_empty)
            .unwrap_or_default(),
        boolean: (info.text_of("typeCode") == "2" || info.child("valueBoolean").is_some())
            .then(|| is_true(info, "valueBoolean")),
        is_expandable: is_true(info, "isExpandable"),
        is_indexed: is_true(info, "isIIndexedCollectionRO"),
        is_enumerable: is_true(info, "isSupportIEnumValue"),
        size: info.text_of("collectionSize").trim().parse().ok(),
    }
}
