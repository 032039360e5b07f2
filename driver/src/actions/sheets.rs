//! Spreadsheet documents: reading their cells, and saving them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::same;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Found, duration, number};
use crate::platform;
use crate::seam::member::SPREADSHEET;
use crate::seam::{APPLICATION, Batch, Method, Node, Value};
use crate::session::{Action, Screen, Session, Target, is_titled, seconds};

/// Each cell is a call of its own, and many thousands block the client.
const MAX_CELLS: usize = 10_000;
const LAST_FILTER: usize = 30;
const FILE_DELAY: Duration = Duration::from_secs(2);

pub(super) fn sheets(
    session: &mut Session,
    name: &str,
    title: &str,
) -> Result<(Screen, Vec<Target>)> {
    let screen = session.look()?;
    let root = session.survey(&screen)?;
    let is_sheet = |node: &Node| node.kind == SPREADSHEET;
    let fits = |node: &Node| {
        is_sheet(node)
            && (name.is_empty() || same(&node.name, name))
            && (title.is_empty() || is_titled(&node.title, title))
    };
    let mut found = session.trace_matches(&screen, &root, fits)?;
    found.sort_by_key(|sheet| (sheet.obstacle().is_some(), sheet.is_on_other_page()));
    if found.is_empty() && name.len() + title.len() > 0 {
        let names = root
            .descendants()
            .filter(|node| is_sheet(node))
            .map(|node| node.name.clone())
            .collect();
        return Err(Failure::new(
            Code::NotFound,
            format!("the window has no spreadsheet \"{name}{title}\""),
        )
        .suggesting(names));
    }
    Ok((screen, found))
}

/// List the window's spreadsheet documents, or read a range of the named one
///
/// Use it to read a report's result. Example: `{"name": "Результат", "max_rows": 30, "offset": 0}`
#[derive(Deserialize, JsonSchema)]
pub struct TabularDocuments {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    /// In the list, give their cells too
    #[serde(default)]
    pub include_text: bool,
    #[serde(default = "number::<1>")]
    pub row_start: usize,
    /// 0 is the last
    #[serde(default)]
    pub row_end: usize,
    #[serde(default = "number::<1>")]
    pub column_start: usize,
    #[serde(default)]
    pub column_end: usize,
    #[serde(default = "number::<50>")]
    pub max_rows: usize,
    #[serde(default = "number::<20>")]
    pub max_columns: usize,
    pub compact: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Sheets {
    List { count: usize, items: Vec<Sheet> },
    One(Box<Sheet>),
}

#[derive(Serialize, JsonSchema)]
pub struct Sheet {
    pub name: String,
    pub title: String,
    #[serde(rename = "type")]
    pub of: &'static str,
    /// Of the whole document.
    pub rows: usize,
    pub columns: usize,
    #[serde(flatten)]
    pub range: Option<Range>,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Range {
    pub address: String,
    pub row_start: usize,
    pub row_end: usize,
    pub column_start: usize,
    pub column_end: usize,
    pub rows_count: usize,
    pub cells: Option<Vec<Vec<String>>>,
    /// With tabs between cells.
    pub text: Option<String>,
    pub format: Option<&'static str>,
}

impl TabularDocuments {
    fn read(
        &self,
        session: &mut Session,
        node: Node,
        with_cells: bool,
        is_compact: bool,
    ) -> Result<Sheet> {
        let mut batch = Batch::default();
        let sizes = [
            Method::GetDocumentDataAreaVerticalSize,
            Method::GetDocumentDataAreaHorizontalSize,
        ]
        .map(|method| batch.call(&node, method));
        let replies = session.send(batch)?;
        crate::session::check(&replies, sizes[0], "measure the spreadsheet")?;
        let [rows, columns] = sizes.map(|step| replies.number(step).unwrap_or(0));
        let span = |start: usize, end: usize, size: usize, most: usize| {
            start.max(1)
                ..=(if end == 0 { size } else { end.min(size) })
                    .min((start.max(1) - 1).saturating_add(most))
        };
        let down = span(self.row_start, self.row_end, rows, self.max_rows);
        let across = span(
            self.column_start,
            self.column_end,
            columns,
            self.max_columns,
        );
        let mut sheet = Sheet {
            of: node.of.shown(),
            rows,
            columns,
            range: None,
            name: node.name.clone(),
            title: node.title.clone(),
        };
        if !with_cells {
            return Ok(sheet);
        }
        if down.clone().count().saturating_mul(across.clone().count()) > MAX_CELLS {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("that is over {MAX_CELLS} cells; read less, or use tabular_document_save"),
            ));
        }
        let mut batch = Batch::default();
        let mut ask = |row, column| {
            batch.call_with(
                &node,
                Method::GetAreaText,
                [Value::Text(format!("R{row}C{column}:R{row}C{column}"))],
            )
        };
        let steps: Vec<Vec<_>> = down
            .clone()
            .map(|row| across.clone().map(|column| ask(row, column)).collect())
            .collect();
        let replies = session.send(batch)?;
        let cells: Vec<Vec<String>> = steps
            .iter()
            .map(|row| {
                row.iter()
                    .map(|&step| replies.text(step).unwrap_or_default())
                    .collect()
            })
            .collect();
        let line = |row: &Vec<String>| {
            row.iter()
                .map(|cell| cell.replace(['\t', '\r', '\n'], " "))
                .collect::<Vec<_>>()
                .join("\t")
        };
        let (row_start, row_end) = down.into_inner();
        let (column_start, column_end) = across.into_inner();
        sheet.range = Some(Range {
            address: format!("R{row_start}C{column_start}:R{row_end}C{column_end}"),
            row_start,
            row_end,
            column_start,
            column_end,
            rows_count: cells.len(),
            text: is_compact.then(|| cells.iter().map(line).collect::<Vec<_>>().join("\n")),
            format: is_compact.then_some("tsv"),
            cells: (!is_compact).then_some(cells),
        });
        Ok(sheet)
    }
}

impl Action for TabularDocuments {
    const NAME: &str = "tabular_documents";
    type Output = Found<Sheets>;

    fn run(self, session: &mut Session) -> Result<Found<Sheets>> {
        Found::of("tabular_document_not_found", || {
            let mut found = sheets(session, &self.name, &self.title)?.1;
            if self.name.len() + self.title.len() > 0 {
                let is_compact = self.compact.unwrap_or(session.settings.is_compact);
                return Ok(Sheets::One(Box::new(self.read(
                    session,
                    found.swap_remove(0).node,
                    true,
                    is_compact,
                )?)));
            }
            found.retain(|sheet| sheet.obstacle().is_none());
            let items = found
                .into_iter()
                .map(|sheet| self.read(session, sheet.node, self.include_text, false))
                .collect::<Result<Vec<_>>>()?;
            Ok(Sheets::List {
                count: items.len(),
                items,
            })
        })
    }
}

/// Read the notice over a spreadsheet whose report is out of date or still running
#[derive(Deserialize, JsonSchema)]
pub struct TabularDocumentStateDisplay {
    #[serde(flatten)]
    pub element: super::objects::ElementName,
}

#[derive(Serialize, JsonSchema)]
pub struct Overlay {
    pub name: String,
    pub state_display: StateDisplay,
}

#[derive(Serialize, JsonSchema)]
pub struct StateDisplay {
    pub visible: bool,
    pub text: String,
    pub additional_show_mode: String,
}

impl Action for TabularDocumentStateDisplay {
    const NAME: &str = "tabular_document_state_display";
    const GROUP: &str = "tables";
    type Output = Found<Overlay>;

    fn run(self, session: &mut Session) -> Result<Found<Overlay>> {
        Found::of("tabular_document_not_found", || {
            let sheet = sheets(session, &self.element.name, &self.element.title)?
                .1
                .into_iter()
                .next();
            let sheet = sheet
                .ok_or_else(|| Failure::new(Code::NotFound, "the window has no spreadsheet"))?
                .node;
            let state = session.ask(&sheet, Method::GetStatePresentation, [])?;
            let state = state.map_err(|cause| {
                Failure::new(
                    Code::Client,
                    format!("the client refused to give the state: {cause}"),
                )
            })?;
            let text = |key: &str| {
                state
                    .pairs()
                    .iter()
                    .find(|(own, _)| own == key)
                    .and_then(|(_, value)| value.text())
                    .unwrap_or_default()
                    .to_owned()
            };
            // A client that tells only the text shows it if there is any.
            let visible = match text("visible").as_str() {
                "" => !text("text").is_empty(),
                told => onecarta_query::validate::truth(told) == Some(true),
            };
            Ok(Overlay {
                name: sheet.name,
                state_display: StateDisplay {
                    visible,
                    text: text("text"),
                    additional_show_mode: text("mode"),
                },
            })
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    #[default]
    Pdf,
    Xlsx,
    Xls,
    #[serde(alias = "htm")]
    Html,
    Txt,
    Mxl,
    Docx,
}

impl FileFormat {
    /// With the filter that it has on 8.5. The filters' order differs among clients.
    const ALL: [(FileFormat, &str, usize); 7] = {
        use FileFormat::*;
        [
            (Pdf, "pdf", 2),
            (Xlsx, "xlsx", 7),
            (Xls, "xls", 6),
            (Html, "html", 1),
            (Txt, "txt", 11),
            (Mxl, "mxl", 12),
            (Docx, "docx", 13),
        ]
    };

    fn extension(self) -> &'static str {
        FileFormat::ALL[self as usize].1
    }

    /// By the content, since the extension proves nothing.
    fn of(bytes: &[u8]) -> Option<FileFormat> {
        let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        let start: Vec<u8> = bytes
            .iter()
            .take(1024)
            .filter(|&&byte| byte != 0 && byte < 0xef)
            .copied()
            .collect();
        let text = String::from_utf8_lossy(start.strip_prefix(b"\xbb\xbf").unwrap_or(&start))
            .trim_start()
            .to_lowercase();
        Some(match bytes {
            [b'%', b'P', b'D', b'F', ..] => FileFormat::Pdf,
            [b'P', b'K', ..] if has(b"xl/workbook.xml") => FileFormat::Xlsx,
            [b'P', b'K', ..] => has(b"word/document.xml").then_some(FileFormat::Docx)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => FileFormat::Xls,
            _ if text.starts_with("moxcel") || text.starts_with("{8,") => FileFormat::Mxl,
            _ if text.starts_with("<!doctype html") || text.starts_with("<html") => {
                FileFormat::Html
            }
            _ => FileFormat::Txt,
        })
    }
}

/// Save a spreadsheet document to a file on the server's machine
///
/// Use it for a report that is too large to read. Example: `{"path": "report.xlsx"}`
#[derive(Deserialize, JsonSchema)]
pub struct TabularDocumentSave {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    /// build/exports/NAME.FORMAT if left out
    #[serde(default)]
    pub path: PathBuf,
    /// By the path's extension if left out, else pdf
    #[schemars(with = "FileFormat", default)]
    pub format: Option<FileFormat>,
    /// Try only the filter that the format usually has
    #[serde(default)]
    pub exact_filter_only: bool,
    #[serde(default = "duration::<120>")]
    pub watchdog_timeout: u64,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct SheetSaved {
    pub saved: bool,
    pub path: String,
    pub format: FileFormat,
    pub attempts: usize,
    pub attempted_filter_indexes: Vec<usize>,
    pub fallback_used: bool,
    pub error: Option<String>,
}

/// Writes with one filter. Gives the file, or why there is none.
fn export(
    session: &mut Session,
    (screen, sheet): (&Screen, &Target),
    file: &Path,
    filter: usize,
) -> Result<std::result::Result<PathBuf, String>> {
    let mut batch = Batch::default();
    batch.call(APPLICATION, Method::ClearFileDialogResult);
    let queued = batch.call_with(
        APPLICATION,
        Method::SetFileDialogResult,
        [
            Value::Flag(true),
            Value::Text(display_path(file)),
            filter.into(),
        ],
    );
    let written = batch.after(
        queued,
        &sheet.node,
        Method::WriteContentToFile,
        [Value::Flag(true)],
    );
    batch.call(APPLICATION, Method::ClearFileDialogResult);
    let (replies, now) = session.observe(batch)?;
    // An error window that a wrong filter leaves would break the next attempt.
    if now.is_other_than(screen) && now.is_dialog() {
        let text = session.dialog(&now)?.map(|dialog| dialog.modal_text);
        let mut batch = Batch::default();
        batch.call(&now.window, Method::Close);
        return session
            .observe(batch)
            .map(|_| Err(text.unwrap_or_default()));
    }
    if let Some(error) = replies.error(queued).or(replies.error(written)) {
        return Ok(Err(platform::cause(error)));
    }
    // The client may put the filter's own extension on it.
    let is_it = |path: &PathBuf| {
        path.is_file()
            && path
                .file_stem()
                .zip(file.file_stem())
                .is_some_and(|(own, wanted)| {
                    own.as_encoded_bytes()
                        .starts_with(wanted.as_encoded_bytes())
                })
    };
    let look = |_: &mut Session| {
        Ok(file.parent().and_then(|folder| {
            folder
                .read_dir()
                .ok()?
                .flatten()
                .map(|entry| entry.path())
                .find(is_it)
        }))
    };
    Ok(session
        .wait(FILE_DELAY, look)?
        .ok_or_else(|| "the client wrote no file".to_owned()))
}

impl Action for TabularDocumentSave {
    const NAME: &str = "tabular_document_save";
    const ACTS: bool = true;
    type Output = Found<SheetSaved>;

    fn run(self, session: &mut Session) -> Result<Found<SheetSaved>> {
        Found::of("tabular_document_not_found", || {
            let (screen, found) = sheets(session, &self.name, &self.title)?;
            let sheet = found
                .first()
                .ok_or_else(|| Failure::new(Code::NotFound, "the window has no spreadsheet"))?;
            sheet.check_reachable()?;
            let by_path = FileFormat::ALL.iter().find(|(_, extension, _)| {
                self.path
                    .extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(extension))
            });
            let format = self
                .format
                .or(by_path.map(|(format, ..)| *format))
                .unwrap_or_default();
            let name: String = sheet
                .node
                .name
                .chars()
                .filter(|letter| letter.is_alphanumeric())
                .collect();
            let path = if self.path.as_os_str().is_empty() {
                format!("build/exports/{name}.{}", format.extension()).into()
            } else {
                self.path.clone()
            };
            let (path, unwritable) = super::screenshot::prepare(session, &path)?;
            // Trials go to a folder of their own, so that none replaces the user's file.
            let trials = tempfile::Builder::new()
                .prefix(".onecarta")
                .tempdir_in(path.parent().unwrap_or(&path))
                .map_err(&unwritable)?;

            let first = session
                .memory
                .filters
                .get(format.extension())
                .copied()
                .unwrap_or(FileFormat::ALL[format as usize].2);
            let others =
                (1..=LAST_FILTER).filter(|&filter| filter != first && !self.exact_filter_only);
            let mut tried = Vec::new();
            let mut error = None;
            session.turn.timeout =
                (self.watchdog_timeout > 0).then(|| seconds(self.watchdog_timeout));
            for filter in std::iter::once(first).chain(others) {
                tried.push(filter);
                match export(
                    session,
                    (&screen, sheet),
                    &trials
                        .path()
                        .join(format!("trial{filter:02}.{}", format.extension())),
                    filter,
                )? {
                    Ok(file)
                        if FileFormat::of(&std::fs::read(&file).map_err(&unwritable)?)
                            == Some(format) =>
                    {
                        std::fs::rename(file, &path).map_err(&unwritable)?;
                        session.memory.filters.insert(format.extension(), filter);
                        error = None;
                        break;
                    }
                    Ok(_) => {
                        _ = error.get_or_insert_with(|| {
                            format!("no filter gives {}", format.extension())
                        })
                    }
                    Err(cause) => _ = error.get_or_insert(cause),
                }
            }
            let attempts = tried.len();
            let fallback_used = tried.len() > 1;
            Ok(SheetSaved {
                saved: error.is_none(),
                path: display_path(&path),
                format,
                attempts,
                attempted_filter_indexes: tried,
                fallback_used,
                error,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::FileFormat::{self, *};

    #[test]
    fn a_format_is_known_by_its_content() {
        let samples: [&[u8]; 8] = [
            b"%PDF-1.7",
            b"PK..xl/workbook.xml",
            b"PK..word/document.xml",
            b"PK..content.xml",
            b"\xd0\xcf\x11\xe0",
            b"\xef\xbb\xbf{8,1",
            b"\xff\xfe<\0H\0T\0M\0L\0>\0",
            "Итого".as_bytes(),
        ];
        assert_eq!(
            samples.map(FileFormat::of),
            [
                Some(Pdf),
                Some(Xlsx),
                Some(Docx),
                None,
                Some(Xls),
                Some(Mxl),
                Some(Html),
                Some(Txt)
            ]
        );
    }
}
