//! Requests as XML. An element is in the namespace of the type that declares it, and their order is
//! fixed.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use onecarta_editor::xml::{Style, Tag, Tool};
use uuid::Uuid;

use super::types::{Action, Calculation, ModuleId, PathItem, View};

const NAMESPACES: [(&str, &str); 7] = [
    ("xmlns", "debugBaseData"),
    ("xmlns:r", "debugRDBGRequestResponse"),
    ("xmlns:a", "debugAutoAttach"),
    ("xmlns:b", "debugBreakpoints"),
    ("xmlns:c", "debugCalculations"),
    ("xmlns:d", "debugArea"),
    ("xmlns:f", "debugRTEFilter"),
];
const TARGET_TYPES: [&str; 11] = [
    "Client",
    "Server",
    "COMConnector",
    "WEBService",
    "JOB",
    "ManagedClient",
    "ServerEmulation",
    "WEBClient",
    "JobFileMode",
    "HTTPService",
    "OData",
];
/// As the Designer gives it. A result that takes longer comes as an event.
const CALCULATION_WAIT: &str = "100";

/// Who asks, and about which base.
#[derive(Clone, Debug)]
pub struct Identity {
    pub alias: String,
    pub debugger: Uuid,
}

pub type Lines = BTreeMap<ModuleId, BTreeSet<u32>>;

pub enum Request<'a> {
    Attach {
        password: &'a str,
    },
    Settings {
        breakpoints: &'a Lines,
        stops_on_errors: bool,
    },
    /// It replaces all of them.
    Breakpoints(&'a Lines),
    StopOnErrors(bool),
    /// Every target stops at its next statement.
    Pause(bool),
    States,
    AttachTarget {
        target: Uuid,
        attaches: bool,
    },
    Step {
        target: Uuid,
        action: Action,
    },
    Stack(Uuid),
    Calculate {
        target: Uuid,
        result: Uuid,
        calculation: &'a Calculation,
    },
    Detach,
}

fn leaf(name: &str, value: impl ToString) -> Tag {
    Tag::leaf(name, &value.to_string())
}

fn short_id(name: &str, target: Uuid) -> Tag {
    Tag::holding(name, [leaf("id", target)])
}

impl Request<'_> {
    pub fn command(&self) -> &'static str {
        match self {
            Request::Attach { .. } => "attachDebugUI",
            Request::Settings { .. } => "initSettings",
            Request::Breakpoints(_) => "setBreakpoints",
            Request::StopOnErrors(_) => "setBreakOnRTE",
            Request::Pause(true) => "setBreakOnNextStatement",
            Request::Pause(false) => "clearBreakOnNextStatement",
            Request::States => "getDbgAllTargetStates",
            Request::AttachTarget { .. } => "attachDetachDbgTargets",
            Request::Step { .. } => "step",
            Request::Stack(_) => "getCallStack",
            Request::Calculate { calculation, .. } if calculation.path.is_empty() => {
                "evalLocalVariables"
            }
            Request::Calculate { .. } => "evalExpr",
            Request::Detach => "detachDebugUI",
        }
    }

    pub fn to_xml(&self, who: &Identity) -> String {
        let debugger = leaf("r:idOfDebuggerUI", who.debugger);
        let mut root = Tag::holding(
            "request",
            [leaf("r:infoBaseAlias", &who.alias), debugger.clone()],
        );
        for (key, name) in NAMESPACES {
            root.set_attribute(key, format!("http://v8.1c.ru/8.3/debugger/{name}"));
        }
        // The type of this one request declares the id again, and the Designer gives both.
        let again = (self.command() == "evalExpr").then_some(debugger);
        let document =
            Style::of(Tool::Platform, "\n").document(&root.with(again).with(self.content()));
        document.trim_start_matches('\u{feff}').to_owned()
    }

    fn content(&self) -> Vec<Tag> {
        match *self {
            Request::Attach { password } => {
                let credentials = (!password.is_empty())
                    .then(|| leaf("r:credentials", BASE64_STANDARD.encode(password)));
                credentials
                    .into_iter()
                    .chain([Tag::holding(
                        "r:options",
                        [leaf("r:foregroundAbility", true)],
                    )])
                    .collect()
            }
            Request::Settings {
                breakpoints,
                stops_on_errors,
            } => {
                let types = |name: &'static str| TARGET_TYPES.map(|kind| leaf(name, kind));
                let area = Tag::holding(
                    "r:debugAreaInfo",
                    [
                        leaf("d:name", "onecarta"),
                        leaf("d:useMaskOfDSArea", false),
                        leaf("d:useMaskOfTargetTypes", false),
                    ],
                );
                let area = area
                    .with(types("d:targetType"))
                    .with([leaf("d:useMaskOfUsers", false)]);
                let automatic = Tag::holding("r:autoAttachSettings", types("a:targetType"));
                vec![Tag::holding(
                    "r:data",
                    [
                        workspace(breakpoints),
                        error_filter("r:rteProcessing", stops_on_errors),
                        area,
                        automatic,
                    ],
                )]
            }
            Request::Breakpoints(breakpoints) => vec![workspace(breakpoints)],
            Request::StopOnErrors(stops) => vec![error_filter("r:state", stops)],
            Request::AttachTarget { target, attaches } => {
                vec![leaf("r:attach", attaches), short_id("r:id", target)]
            }
            Request::Step { target, action } => vec![
                short_id("r:targetID", target),
                leaf("r:action", format!("{action:?}")),
            ],
            Request::Stack(target) => vec![short_id("r:id", target)],
            Request::Calculate {
                target,
                result,
                calculation,
            } => {
                vec![
                    leaf("r:calcWaitingTime", CALCULATION_WAIT),
                    short_id("r:targetID", target),
                    expression(result, calculation),
                ]
            }
            Request::Pause(_) | Request::States | Request::Detach => Vec::new(),
        }
    }
}

fn error_filter(name: &str, stops: bool) -> Tag {
    Tag::holding(
        name,
        [
            leaf("f:stopOnErrors", stops),
            leaf("f:analyzeErrorStr", false),
        ],
    )
}

fn workspace(breakpoints: &Lines) -> Tag {
    let mut all = Vec::new();
    for (module, lines) in breakpoints {
        let mut id = Tag::new("b:id");
        if let Some(name) = &module.extension {
            id = id.with([leaf("type", "ExtensionModule"), leaf("extensionName", name)]);
        }
        id = id.with([
            leaf("objectID", module.object),
            leaf("propertyID", module.property),
        ]);
        id = id.with(
            module
                .version
                .as_ref()
                .map(|version| leaf("version", version)),
        );
        let points = lines
            .iter()
            .map(|line| Tag::holding("b:bpInfo", [leaf("b:line", line), leaf("b:hitCount", 1)]));
        all.push(Tag::holding("b:moduleBPInfo", [id]).with(points));
    }
    Tag::holding("r:bpWorkspace", all)
}

/// It always has `srcCalcInfo`: the server dies of an `expr` without that.
fn expression(result: Uuid, calculation: &Calculation) -> Tag {
    let mut source = vec![
        leaf("c:expressionID", Uuid::new_v4()),
        leaf("c:expressionResultID", result),
    ];
    for item in &calculation.path {
        let (kind, value) = match item {
            PathItem::Expression(text) => ("expression", text.clone()),
            PathItem::Property(name) => ("property", name.clone()),
            PathItem::Index(index) => ("index", index.to_string()),
        };
        source.push(Tag::holding(
            "c:calcItem",
            [leaf("c:itemType", kind), leaf(&format!("c:{kind}"), value)],
        ));
    }
    source.extend(calculation.view.map(|view| match view {
        View::Properties => leaf("c:interfaces", "context"),
        View::Collection => leaf("c:interfaces", "collection"),
        View::Enumeration => leaf("c:interfaces", "enum"),
    }));
    if let Some((first, count)) = calculation.page {
        source.extend([leaf("c:startIndex", first), leaf("c:pageSize", count)]);
    }
    let level = (calculation.level > 0).then(|| leaf("c:stackLevel", calculation.level));
    let options = calculation
        .most_letters
        .map(|most| Tag::holding("c:presOptions", [leaf("c:maxTextSize", most)]));
    Tag::holding("r:expr", level)
        .with([Tag::holding("c:srcCalcInfo", source)])
        .with(options)
}
