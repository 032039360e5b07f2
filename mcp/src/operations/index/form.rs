//! `form`.

use std::path::PathBuf;

use clap::Args;
use onecarta_query::form::{FormOptions, FormView, form};
use onecarta_query::picture::{PictureFormat, picture};
use onecarta_query::{Answer, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, CommandCall, Effect, Group, Operation, Status};

pub fn operation() -> Operation {
    Operation::new("form", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .on_command_line(command)
}

/// List a form's elements with their types, bindings and commands, extensions merged
#[derive(Args, Deserialize, JsonSchema)]
struct Form {
    /// A form's full name, or an alias such as Документ.Продажа.ФормаОбъекта
    #[arg(value_name = "FORM")]
    name: String,

    /// Only this element and what is inside it
    #[arg(long, value_name = "NAME")]
    element: Option<String>,

    /// Also the menus and tooltips that hold nothing
    #[arg(long)]
    #[serde(default)]
    all: bool,
}

fn run(asked: Form, call: &Call) -> Result<Answer<FormView>> {
    let options = FormOptions {
        element: asked.element.as_deref(),
        all: asked.all,
    };
    call.answer(|snapshot| {
        let mut answer = form(snapshot, &asked.name, options)?;
        answer.result.memory = call.notes().on_form(snapshot, &answer.result);
        Ok(answer)
    })
}

#[derive(Args)]
struct FormCommand {
    #[command(flatten)]
    form: Form,

    /// Draw a wireframe into this .svg or .png file; with --all, hidden elements too
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

fn command(asked: FormCommand, call: &CommandCall) -> Result<Status> {
    let Some(file) = &asked.picture else {
        return Ok(call.print(&run(asked.form, call)?));
    };
    let format = PictureFormat::of_file(file)?;
    let draws_hidden = asked.form.all;
    let answer = run(asked.form, call)?;
    std::fs::write(file, picture(&answer.result, format, draws_hidden)?).map_err(|error| {
        Failure::of_file(
            &error,
            format!(
                "cannot write {}: {error}; choose another file",
                file.display()
            ),
        )
    })?;
    call.remark(&format!(
        "Drew {} into {}.",
        answer.result.name,
        file.display()
    ));
    // A person has asked for the picture instead of the list. A program gets both.
    Ok(if call.output.json {
        call.print(&answer)
    } else {
        Status::Done
    })
}
