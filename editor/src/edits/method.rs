//! Adding, replacing and removing one method.

use std::ops::Range;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Interception, Kind, ModuleKind};
use onecarta_query::code_name::CodeName;
use onecarta_query::{Code, Failure, Result};
use onecarta_syntax::tree::{self, Damage};
use onecarta_syntax::{Lines, parse, plain_lines};

use super::extension::{in_target, mark_extended};
use super::placing::refuse_parent;
use crate::editing::{Editing, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::files::{SourceFile, text_of};
use crate::mentions::{Sought, search};
use crate::request::Position;
use crate::splices::Splices;
use crate::subject::{Declared, Method};

const BOM: char = '\u{feff}';

pub struct ModuleFile {
    pub file: SourceFile,
    pub text: String,
}

/// The module in each layer that has it, the owner's own first.
pub fn module_files(
    editing: &mut Editing<'_>,
    owner: &Declared<'_>,
    module: ModuleKind,
) -> Result<Vec<ModuleFile>> {
    let mut files = Vec::new();
    for (layer, address) in owner.addresses_by_layer() {
        let path = address
            .place(editing.draft.format(layer))
            .module(owner.node.kind, module);
        if let Some(file) = editing.draft.find(layer, &path) {
            let text = text_of(&file, &editing.draft.bytes(&file)?)?.to_owned();
            files.push(ModuleFile { file, text });
        }
    }
    Ok(files)
}

pub fn put(editing: &mut Editing<'_>, name: &str, text: &str, position: &Position) -> Result<()> {
    refuse_parent(position)?;
    let text = plain_lines(text);
    let text = text.trim();
    let new = only_method(text)?;
    let (owner, module) = module_named(editing, name, new.name.text)?;
    let base_files = module_files(editing, &owner, module)?;
    let owner = in_target(editing, &owner)?;
    let is_of_base = |one: &ModuleFile| {
        one.file.layer < owner.layer() && method_called(&parse(&one.text), new.name.text).is_some()
    };
    if owner.is_stub() && base_files.iter().any(is_of_base) {
        return Err(refused(format!(
            "the base has a method {}; use `onecarta edit intercept`, or another name",
            new.name.text
        )));
    }
    let files = module_files(editing, &owner, module)?;
    let has_it = |one: &&ModuleFile| method_called(&parse(&one.text), new.name.text).is_some();
    let own = || files.iter().find(|one| one.file.layer == owner.layer());
    let Some(ModuleFile {
        file,
        text: old_text,
    }) = files.iter().find(has_it).or_else(own)
    else {
        return create(editing, &owner, module, text, position);
    };

    let tree = parse(old_text);
    let mut splices = Splices::default();
    let style = Style::of(
        old_text,
        editing
            .dialect(&editing.descriptor(owner.layer(), &owner.address)?)?
            .line_end,
    );
    let mut whole = text.to_owned();
    if let Some(old) = method_called(&tree, new.name.text) {
        let mut range = extent(old_text, old)?;
        let mut new_text = text.to_owned();
        // What the new text does not have of the heading stays as it is.
        if new.annotations.is_empty() && !old.annotations.is_empty() {
            let annotations =
                plain_lines(&old_text[old.span.start as usize..old.span.keyword as usize]);
            new_text.insert_str(new.span.start as usize, &annotations);
        }
        if new.span.start == 0 {
            let comment = plain_lines(&old_text[range.start..old.span.start as usize]);
            whole = [comment, new_text.clone()].concat();
            range.start = if position.is_empty() {
                old.span.start as usize
            } else {
                range.start
            };
        } else {
            whole.clone_from(&new_text);
        }
        if position.is_empty() {
            splices.replace(range, style.apply(&new_text));
            return editing.draft.write(file, &splices.apply(old_text));
        }
        splices.replace(with_blank_line(old_text, range), "");
    }
    let (at, text) = insertion(old_text, &tree, &new, position, &whole)?;
    splices.insert(at, style.apply(&text));
    editing.draft.write(file, &splices.apply(old_text))
}

/// `text` has the method `name`, perhaps with preprocessor lines around it.
pub fn add_if_absent(
    editing: &mut Editing<'_>,
    owner: &Declared<'_>,
    module: ModuleKind,
    name: &str,
    text: &str,
) -> Result<()> {
    let files = module_files(editing, owner, module)?;
    let Some(ModuleFile {
        file,
        text: old_text,
    }) = files.iter().find(|one| one.file.layer == owner.layer())
    else {
        return create(editing, owner, module, text, &Position::default());
    };
    let tree = parse(old_text);
    if method_called(&tree, name).is_some() {
        return Ok(());
    }
    let new = parse(text).methods.pop();
    let (at, text) = match new {
        // Its own conditions must not end up inside others.
        Some(new) if !text.starts_with('#') || !tree.body.is_empty() => {
            insertion(old_text, &tree, &new, &Position::default(), text)?
        }
        _ => first_insertion(old_text, &tree, text),
    };
    let dialect = editing.dialect(&editing.descriptor(owner.layer(), &owner.address)?)?;
    let mut splices = Splices::default();
    splices.insert(at, Style::of(old_text, dialect.line_end).apply(&text));
    editing.draft.write(file, &splices.apply(old_text))
}

fn only_method(text: &str) -> Result<tree::Method<'_>> {
    let mut module = parse(text);
    if let Some(mistake) = module.mistakes.iter().find(|mistake| mistake.is_certain) {
        let line = Lines::of(text).line_at(mistake.at);
        return Err(invalid(format!(
            "line {line} of the method does not compile: {}",
            mistake.message
        )));
    }
    let is_alone = module.variables.is_empty() && module.body.is_empty();
    match (module.methods.pop(), module.methods.len()) {
        (Some(method), 0)
            if is_alone
                && method.doc_start(text) == 0
                && is_comment(&text[method.span.end as usize..]) =>
        {
            Ok(method)
        }
        _ => Err(invalid(
            "the text must be one procedure or function, with nothing around it but its comment and its directive",
        )),
    }
}

fn is_comment(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t', ';']);
    rest.is_empty() || rest.starts_with("//") && !rest.contains('\n')
}

/// `name` is a module's, with or without the method's after it.
fn module_named<'s>(
    editing: &Editing<'s>,
    name: &str,
    method: &str,
) -> Result<(Declared<'s>, ModuleKind)> {
    let snapshot = editing.snapshot;
    let without_method = name
        .trim()
        .rsplit_once('.')
        .filter(|(_, last)| same(last, method));
    let found = match (CodeName::find(snapshot, name), without_method) {
        (Ok(found), _)
            if found.module.is_some() || !ModuleKind::of(found.owner.node.kind).is_empty() =>
        {
            found
        }
        (_, Some((module, _))) => CodeName::find(snapshot, module)?,
        (found, None) => found?,
    };
    if let Some(named) = found.method.as_ref().filter(|named| !same(named, method)) {
        return Err(invalid(format!(
            "the text has the method {method}, not {named}; `onecarta edit rename` gives a method another name"
        )));
    }
    let owner = Declared::of(snapshot, &found.owner)?;
    owner.ensure_whole()?;
    Ok((owner, found.one_module(snapshot)?))
}

fn create(
    editing: &mut Editing<'_>,
    owner: &Declared<'_>,
    module: ModuleKind,
    text: &str,
    position: &Position,
) -> Result<()> {
    use onecarta_indexer::model::Property;
    ensure_unlocked(editing.snapshot, owner)?;
    if !position.is_empty() {
        return Err(invalid(
            "the module has no methods yet; leave out --after and --before",
        ));
    }
    let dialect = editing.dialect(&editing.descriptor(owner.layer(), &owner.address)?)?;
    let place = owner.address.place(dialect.format);
    let is_binary = owner.node.kind == Kind::CommonModule
        && editing
            .draft
            .find(owner.layer(), &place.beside("Module.bin"))
            .is_some();
    if is_binary || owner.node.word(Property::FormType) == "Ordinary" {
        return Err(refused(format!(
            "the module of {} is in a binary file; change it in the Configurator",
            owner.node.full_name
        )));
    }
    let text = Style {
        line_end: "\n",
        indent: "\t",
    }
    .apply(text);
    mark_extended(
        editing,
        owner,
        if owner.node.kind.is_form() {
            "Form"
        } else {
            module.tag()
        },
    )?;
    editing.draft.create(
        owner.layer(),
        dialect.module(place.module(owner.node.kind, module), &format!("{text}\n")),
    )
}

pub fn method_called<'t, 's>(
    module: &'t tree::Module<'s>,
    name: &str,
) -> Option<&'t tree::Method<'s>> {
    module
        .methods
        .iter()
        .find(|method| same(method.name.text, name))
}

/// From its comment to the end of its last line, if only a comment follows on that.
fn extent(text: &str, method: &tree::Method<'_>) -> Result<Range<usize>> {
    if method.damage == Some(Damage::NoEnd) {
        return Err(refused(format!(
            "the method {} has no end in its file; mend that first",
            method.name.text
        )));
    }
    let first = text.len() - text.trim_start_matches(BOM).len();
    let end = method.span.end as usize;
    let rest = text[end..].lines().next().unwrap_or_default();
    Ok((method.doc_start(text) as usize).max(first)
        ..end + if is_comment(rest) { rest.len() } else { 0 })
}

/// With its line's end, and one blank line beside it.
fn with_blank_line(text: &str, range: Range<usize>) -> Range<usize> {
    let blank = |at: usize| {
        text[at..]
            .split_inclusive('\n')
            .next()
            .filter(|line| line.trim().is_empty())
            .map_or(0, str::len)
    };
    let end = range.end + blank(range.end);
    let before = &text[..range.start];
    let blank_before = ["\n\r\n", "\n\n"]
        .iter()
        .find(|ending| before.ends_with(**ending));
    match blank_before {
        Some(ending) if text[..end].ends_with('\n') => range.start + 1 - ending.len()..end,
        // The file ends with the method, and with no line end.
        Some(_) => before.trim_end_matches(['\r', '\n']).len()..end,
        None => range.start..end + blank(end),
    }
}

/// Without a sibling, it follows the last method of its sort, and so is in their region.
fn insertion(
    text: &str,
    module: &tree::Module<'_>,
    new: &tree::Method<'_>,
    position: &Position,
    new_text: &str,
) -> Result<(usize, String)> {
    let others: Vec<_> = module
        .methods
        .iter()
        .filter(|one| !same(one.name.text, new.name.text))
        .collect();
    let sibling = |name: &String| {
        let found = others.iter().find(|one| same(one.name.text, name.trim()));
        let names = others
            .iter()
            .map(|one| (one.name.text, one.name.text.to_owned()));
        let missing = || {
            Failure::new(
                Code::NotFound,
                format!("the module has no other method {name}"),
            )
            .suggesting(nearest(name, names))
        };
        extent(text, found.ok_or_else(missing)?)
    };
    let last = others
        .iter()
        .rfind(|one| one.is_export == new.is_export)
        .or(others.last());
    let end = match (&position.after, &position.before, last) {
        (Some(_), Some(_), _) => return Err(invalid("give --after or --before, not both")),
        (None, Some(name), _) => return Ok((sibling(name)?.start, format!("{new_text}\n\n"))),
        (Some(name), None, _) => sibling(name)?.end,
        (None, None, Some(last)) => extent(text, last)?.end,
        (None, None, None) => return Ok(first_insertion(text, module, new_text)),
    };
    Ok((end, format!("\n\n{new_text}")))
}

/// Methods come after a module's variables, and before its statements.
fn first_insertion(text: &str, module: &tree::Module<'_>, new_text: &str) -> (usize, String) {
    let content = text.trim_start_matches(BOM);
    if content.trim().is_empty() {
        return (text.len(), format!("{new_text}\n"));
    }
    match module.variables.last() {
        _ if module.body.is_empty() => (text.trim_end().len(), format!("\n\n{new_text}")),
        Some(last) => {
            let at = last.name.at as usize;
            (
                at + text[at..].lines().next().unwrap_or_default().len(),
                format!("\n\n{new_text}"),
            )
        }
        None => (text.len() - content.len(), format!("{new_text}\n\n")),
    }
}

/// A module's line ends and indent.
struct Style<'t> {
    line_end: &'t str,
    indent: &'t str,
}

impl<'t> Style<'t> {
    fn of(text: &'t str, usual_line_end: &'t str) -> Style<'t> {
        let line_end = match text.split_once('\n') {
            Some((first, _)) if first.ends_with('\r') => "\r\n",
            Some(_) => "\n",
            None => usual_line_end,
        };
        Style {
            line_end,
            indent: indent_of(text),
        }
    }

    /// `text` has `\n` ending each line.
    fn apply(&self, text: &str) -> String {
        let own = indent_of(text);
        let mut lines = Vec::new();
        for line in text.split('\n') {
            let rest = line.trim_start_matches(own);
            let depth = (line.len() - rest.len()) / own.len();
            lines.push(self.indent.repeat(depth) + rest);
        }
        lines.join(self.line_end)
    }
}

/// A tab, unless more lines start with spaces. Then it is the shortest such start.
fn indent_of(text: &str) -> &str {
    let with_tabs = text.lines().filter(|line| line.starts_with('\t')).count();
    let with_spaces: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with("  ") && !line.trim().is_empty())
        .collect();
    let margins = with_spaces
        .iter()
        .map(|line| &line[..line.len() - line.trim_start_matches(' ').len()]);
    margins
        .min()
        .filter(|_| with_spaces.len() > with_tabs)
        .unwrap_or("\t")
}

pub fn remove(editing: &mut Editing<'_>, method: &Method<'_>) -> Result<()> {
    let name = format!("the method {}", method.name);
    let owner = method
        .owner
        .in_layer(editing.target.unwrap_or(method.owner.layer()));
    let files = module_files(editing, &owner, method.module)?;
    let declaring = files.iter().find_map(|one| {
        let range = extent(&one.text, method_called(&parse(&one.text), &method.name)?);
        Some((one, range))
    });
    let Some((ModuleFile { file, text }, range)) = declaring else {
        return Err(refused(format!(
            "{name} is not in a file that onecarta can change"
        )));
    };
    let range = range?;
    for found in search(
        editing,
        &Sought::method(
            method,
            onecarta_indexer::resolve::Metadata::script(editing.snapshot),
        )?,
    )? {
        let starts = found.mentions.certain.iter().map(|one| one.range.start);
        let uses = starts
            .filter(|at| found.file != *file || !range.contains(at))
            .collect();
        editing.note_uses(&name, found.places(editing.snapshot, uses));
    }
    let mut splices = Splices::default();
    splices.replace(with_blank_line(text, range), "");
    editing.draft.write(file, &splices.apply(text))
}

/// How an extension's method takes part in a base's one, and that one's name.
pub fn intercepted_by<'s>(method: &tree::Method<'s>) -> Option<(Interception, &'s str)> {
    method.annotations.iter().find_map(|annotation| {
        let target = annotation.argument.as_ref()?.as_name()?;
        Some((Interception::named(annotation.name.text)?, target.text))
    })
}

/// What is between the parentheses of its heading.
pub fn parameter_list<'t>(text: &'t str, method: &tree::Method<'_>) -> &'t str {
    let heading = &text[method.name.at as usize..method.span.body_start as usize];
    let inside = heading
        .split_once('(')
        .and_then(|(_, rest)| rest.rsplit_once(')'));
    inside.map_or("", |(inside, _)| inside)
}
