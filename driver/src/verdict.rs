//! Whether a step has done what it was to do.

use onecarta_query::Failure;
use serde_json::Value;

use crate::step::Arguments;

/// The keys by which results say whether they did what was asked.
const VERDICTS: &[&str] = &[
    "found",
    "set",
    "saved",
    "opened",
    "activated",
    "added",
    "copied",
    "deleted",
    "toggled",
    "closed",
    "selected",
    "moved",
    "applied",
    "executed",
    "verified",
    "action_confirmed",
    "idle",
];

pub(crate) fn shortfall(arguments: &Arguments, result: &Value) -> Option<String> {
    let said = &result["client_diagnostics"];
    if said["modal_is_error_window"] == true {
        let mut text = format!(
            "the client shows an error: {}",
            said["modal_text"].as_str().unwrap_or_default()
        );
        for (level, frame) in said["error_stack"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .enumerate()
        {
            text += if level == 0 {
                "; raised in "
            } else {
                ", called from "
            };
            text += frame;
        }
        return Some(text);
    }
    // The action is under way, and the next step goes on with it.
    let is_asked = result["confirmation_required"] == true
        && arguments.get("discard").is_none_or(|flag| flag == false);
    let goes_on = is_asked
        || result["entered_group"] == true
        || arguments.get("close").is_some_and(|flag| flag == false)
        || [
            "confirmation_required",
            "row_form_opened",
            "creation_form_opened",
            "type_selection_required",
        ]
        .iter()
        .any(|reason| result["reason"] == *reason);
    let key = VERDICTS
        .iter()
        .find(|key| result[**key] == false && !goes_on)?;
    let messages = said["user_messages"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|message| &message["text"]);
    let failed = result["failed"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|field| &field["error"]["message"]);
    let causes = [
        &result["reason"],
        &result["message"],
        &result["warning"],
        &said["modal_text"],
    ]
    .into_iter()
    .chain(messages)
    .chain(failed);
    Some(
        causes
            .filter_map(Value::as_str)
            .fold(format!("`{key}` is false"), |text, cause| {
                format!("{text}; {cause}")
            }),
    )
}

/// Why a step counts as failed, if it does. One that must fail may do so only once it has reached
/// the client.
pub(crate) fn fault(
    arguments: &Arguments,
    outcome: Result<&Value, &Failure>,
    must_fail: bool,
    has_acted: bool,
) -> Option<String> {
    use onecarta_query::Code;
    let described = |failure: &Failure| match &failure.suggestions[..] {
        [] => failure.message.clone(),
        all => format!("{} (there are: {})", failure.message, all.join("; ")),
    };
    match outcome {
        Err(failure)
            if must_fail
                && (failure.code == Code::Client
                    || has_acted && crate::seam::is_answering(failure)) =>
        {
            None
        }
        Err(failure) => Some(described(failure)),
        Ok(result) if must_fail => shortfall(arguments, result)
            .is_none()
            .then(|| "it succeeded, and was to fail".to_owned()),
        Ok(result) => shortfall(arguments, result),
    }
}
