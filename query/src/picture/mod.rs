//! Pictures as SVG or PNG: a graph of links, or a wireframe of a form. A wireframe shows structure
//! and titles; it is not how 1C draws the form.

mod canvas;
mod diagram;
mod layout;
mod png;
mod svg;
mod widget;

use crate::form::FormView;
use crate::graph::Graph;
use crate::{Code, Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Svg,
    Png,
}

impl PictureFormat {
    pub fn of_file(file: &std::path::Path) -> Result<PictureFormat> {
        match file
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("svg") => Ok(PictureFormat::Svg),
            Some("png") => Ok(PictureFormat::Png),
            _ => Err(Failure::new(
                Code::InvalidArgument,
                format!(
                    "cannot tell what to draw into {}; end its name with .svg or .png",
                    file.display()
                ),
            )),
        }
    }
}

/// The file's bytes. With `show_hidden`, elements that are hidden when the form opens are drawn
/// too.
pub fn picture(form: &FormView, format: PictureFormat, show_hidden: bool) -> Result<Vec<u8>> {
    draw(
        form,
        format,
        show_hidden,
        if form.generated {
            "Wireframe, generated"
        } else {
            "Wireframe"
        },
    )
}

/// With `label` before the form's name, under its title.
pub fn labelled_picture(form: &FormView, format: PictureFormat, label: &str) -> Result<Vec<u8>> {
    draw(form, format, false, label)
}

/// The file's bytes.
pub fn graph_picture(graph: &Graph, format: PictureFormat) -> Result<Vec<u8>> {
    let canvas = diagram::draw(graph);
    match format {
        PictureFormat::Svg => Ok(svg::write(&canvas).into_bytes()),
        PictureFormat::Png => png::write(&canvas).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                "the graph is too large for a PNG; draw it as .svg",
            )
        }),
    }
}

fn draw(form: &FormView, format: PictureFormat, show_hidden: bool, label: &str) -> Result<Vec<u8>> {
    let Some(elements) = &form.elements else {
        return Err(Failure::new(
            Code::NotFound,
            format!("{} cannot be drawn: {}", form.name, form.notes.join("; ")),
        ));
    };
    let canvas = layout::draw(form, elements, show_hidden, label);
    match format {
        PictureFormat::Svg => Ok(svg::write(&canvas).into_bytes()),
        PictureFormat::Png => png::write(&canvas).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                format!(
                    "{} is too tall for a PNG; draw it as .svg, or draw one part with --element",
                    form.name
                ),
            )
        }),
    }
}
