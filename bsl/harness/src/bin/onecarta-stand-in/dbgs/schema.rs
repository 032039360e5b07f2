//! The elements that a request may have, with their namespaces and in their order.

use onecarta_editor::xml::Element;

const NAMESPACE: &str = "http://v8.1c.ru/8.3/debugger/";
const PREFIXES: [(&str, &str); 7] = [
    ("", "debugBaseData"),
    ("r", "debugRDBGRequestResponse"),
    ("a", "debugAutoAttach"),
    ("b", "debugBreakpoints"),
    ("c", "debugCalculations"),
    ("d", "debugArea"),
    ("f", "debugRTEFilter"),
];

/// For each command, and then each element: its children. `*` repeats, and `!` must be there.
#[rustfmt::skip]
const TYPES: &[(&str, &str)] = &[
    ("attachDebugUI", "r:credentials r:options"),
    ("initSettings", "r:data!"),
    ("setBreakpoints", "r:bpWorkspace!"),
    ("setBreakOnRTE", "r:state!"),
    ("setBreakOnNextStatement", ""),
    ("clearBreakOnNextStatement", ""),
    ("getDbgAllTargetStates", ""),
    ("attachDetachDbgTargets", "r:attach! r:id*"),
    ("step", "r:targetID! r:action!"),
    ("getCallStack", "r:id!"),
    ("evalExpr", "r:idOfDebuggerUI r:calcWaitingTime! r:targetID! r:expr*"),
    ("evalLocalVariables", "r:calcWaitingTime! r:targetID! r:expr*"),
    ("detachDebugUI", ""),
    ("r:options", "r:foregroundAbility"),
    ("r:data", "r:breakOnNextLine r:bpWorkspace r:rteProcessing r:debugAreaInfo r:autoAttachSettings"),
    ("r:debugAreaInfo", "d:name d:useMaskOfDSArea d:useMaskOfTargetTypes d:targetType* d:useMaskOfUsers"),
    ("r:autoAttachSettings", "a:targetType*"),
    ("r:bpWorkspace", "b:moduleBPInfo*"),
    ("b:moduleBPInfo", "b:id! b:bpInfo*"),
    ("b:id", ":type :URL :extensionName :objectID! :propertyID! :extId :version"),
    ("b:bpInfo", "b:line! b:isActive b:hitCount"),
    ("r:rteProcessing", "f:stopOnErrors f:analyzeErrorStr"),
    ("r:state", "f:stopOnErrors f:analyzeErrorStr"),
    ("r:id", ":id!"),
    ("r:targetID", ":id!"),
    ("r:expr", "c:stackLevel c:srcCalcInfo c:presOptions"),
    ("c:srcCalcInfo", "c:expressionID c:expressionResultID! c:calcItem* c:interfaces* c:startIndex c:pageSize"),
    ("c:calcItem", "c:itemType! c:expression c:property c:index"),
    ("c:presOptions", "c:maxTextSize"),
];

/// With our own prefix for its namespace, whatever the request has used.
fn qualified(element: Element<'_>) -> String {
    let key = element
        .full_name()
        .split_once(':')
        .map_or("xmlns".to_owned(), |(prefix, _)| format!("xmlns:{prefix}"));
    let declared = std::iter::once(element)
        .chain(element.ancestors())
        .find_map(|above| above.attribute(&key));
    let namespace = declared.and_then(|uri| uri.raw.strip_prefix(NAMESPACE));
    let prefix = PREFIXES
        .iter()
        .find(|(_, name)| Some(*name) == namespace)
        .map_or("?", |(prefix, _)| prefix);
    format!("{prefix}:{}", element.name())
}

fn children_of(name: &str) -> Option<&'static str> {
    TYPES
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, children)| *children)
}

/// The error names the element that is out of place, or missing.
pub fn check(command: &str, root: Element<'_>) -> Result<(), String> {
    let own = children_of(command).ok_or("an unknown command")?;
    if qualified(root) != ":request" {
        return Err(qualified(root));
    }
    check_children(root, &format!("r:infoBaseAlias! r:idOfDebuggerUI! {own}"))
}

fn check_children(parent: Element<'_>, allowed: &str) -> Result<(), String> {
    let mut children = parent.children().peekable();
    for rule in allowed.split_whitespace() {
        let name = rule.trim_end_matches(['*', '!']);
        let mut count = 0;
        while let Some(child) = children
            .next_if(|child| qualified(*child) == name && (count == 0 || rule.ends_with('*')))
        {
            check_children(child, children_of(name).unwrap_or_default())?;
            count += 1;
        }
        if count == 0 && rule.ends_with('!') {
            return Err(name.to_owned());
        }
    }
    children
        .next()
        .map_or(Ok(()), |stray| Err(qualified(stray)))
}
