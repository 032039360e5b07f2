//! `usages`.

use clap::Args;
use onecarta_driver::ui_tests::UiTests;
use onecarta_query::usages::{Usages, usages_by};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, InputPath, Operation, one_or_many};

pub fn operation() -> Operation {
    Operation::new("usages", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List what uses an object, a field or a method
///
/// Use it before you change or remove a thing, to see what depends on it. Example: `{"name":
/// "Справочник.Товары", "how": ["subscription"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct UsagesOf {
    /// Such as Справочник.Товары.Артикул
    name: String,

    /// Only in these ways: type, owner, based_on, register_records, subscription, subsystem, role,
    /// option, form_element, list, schema, code and others
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "one_or_many")]
    how: Vec<String>,

    /// Also search this folder of feature files and scenarios
    #[arg(long, value_name = "DIR")]
    #[serde(default, deserialize_with = "one_or_many")]
    tests: Vec<InputPath>,
}

fn run(asked: UsagesOf, call: &Call) -> Result<Answer<Usages>> {
    let folders = InputPath::all_allowed(&asked.tests, call)?;
    let is_of_tests = |how: &String| how.trim() == "test" && !folders.is_empty();
    let (of_tests, hows): (Vec<String>, Vec<String>) = asked.how.into_iter().partition(is_of_tests);
    call.answer(|snapshot| {
        let mut answer = usages_by(snapshot, &asked.name, &hows)?;
        if hows.is_empty() && !of_tests.is_empty() {
            answer.result.usages.clear();
        }
        if !folders.is_empty() {
            UiTests::read(snapshot, &folders, &*call.progress())?.add_to(&mut answer.result);
        }
        Ok(answer)
    })
}
