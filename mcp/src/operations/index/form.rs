//! `form`.

use std::path::PathBuf;

use clap::Args;
use onecarta_query::form::{FormOptions, FormView, form, outline};
use onecarta_query::picture::{PictureFormat, picture};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::picture::write_picture;
use crate::operation::{Call, CommandCall, Effect, Group, Operation, Status};

pub fn operation() -> Operation {
    Operation::new("form", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .on_command_line(command)
}

/// List a form's elements with their types, bindings and commands, extensions merged
///
/// Use it before you change or drive a form. For a large one, take the outline and then one
/// element. Example: `{"name": "Документ.Продажа.ФормаОбъекта", "outline": true}`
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

    /// Only its pages, tables and large groups, with their sizes
    #[arg(long)]
    #[serde(default)]
    outline: bool,
}

fn run(asked: Form, call: &Call) -> Result<Answer<FormView>> {
    let options = FormOptions {
        element: asked.element.as_deref(),
        all: asked.all,
    };
    call.answer(|snapshot| {
        let mut answer = form(snapshot, &asked.name, options)?;
        answer.result.memory = call.notes().on_form(snapshot, &answer.result);
        if asked.outline {
            outline(&mut answer.result);
        }
        Ok(answer)
    })
}

#[derive(Args)]
struct FormCommand {
    #[command(flatten)]
    form: Form,

    /// Draw a wireframe into this .svg or .png file; with --all, hidden elements too
    #[arg(long, value_name = "FILE", conflicts_with = "outline")]
    picture: Option<PathBuf>,
}

fn command(asked: FormCommand, call: &CommandCall) -> Result<Status> {
    let Some(file) = &asked.picture else {
        return Ok(call.print(&run(asked.form, call)?));
    };
    let format = PictureFormat::of_file(file)?;
    let draws_hidden = asked.form.all;
    let answer = run(asked.form, call)?;
    let drawn = picture(&answer.result, format, draws_hidden)?;
    write_picture(file, &drawn, &answer.result.name, &answer, call)
}
