//! The syntax help of an installed platform. Its text is the vendor's, so it is only ever read from
//! the user's own copy.

mod book;
mod container;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::same;
use onecarta_query::syntax::{HelpPage, SyntaxName};

use self::book::{Book, Topic};
use crate::install::Install;

/// Types with their members, and the language.
const BOOKS: [&str; 2] = ["shcntx", "shlang"];
/// Hundreds of types have a member called `Имя`.
const MOST_PAGES: usize = 10;
/// The folders that a type's members are in.
const MEMBER_FOLDERS: [&str; 4] = ["/methods/", "/properties/", "/events/", "/ctors/"];
const GLOBAL_FOLDER: &str = "/Global context/";

#[derive(Debug, Default)]
pub struct Help {
    pub pages: Vec<HelpPage>,
    /// Why there may be more.
    pub notes: Vec<String>,
}

/// From the newest installed platform that has the books.
pub fn installed_help(name: SyntaxName<'_>) -> Help {
    let all = Install::all();
    let has_books = |install: &&Install| book_file(&install.folder, BOOKS[0], name).is_some();
    match all.iter().find(has_books) {
        Some(install) => help_in(&install.folder, name),
        None => Help {
            pages: Vec::new(),
            notes: vec![
                "the full text comes from an installed platform's help, and none was found; ONEC_PLATFORM_DIR names its folder".to_owned(),
            ],
        },
    }
}

/// `folder` has the platform's programs.
pub fn help_in(folder: &Path, name: SyntaxName<'_>) -> Help {
    let mut help = Help::default();
    for file in BOOKS
        .iter()
        .filter_map(|book| book_file(folder, book, name))
    {
        if let Err(error) = add_pages(&file, name, &mut help) {
            let file = display_path(&file);
            help.notes.push(format!(
                "{file} cannot be read: {error}; repair the platform's installation"
            ));
        }
    }
    help
}

/// In the name's own language, if that one is installed.
fn book_file(folder: &Path, book: &str, name: SyntaxName<'_>) -> Option<std::path::PathBuf> {
    let languages = if name.last.is_ascii() {
        ["root", "ru"]
    } else {
        ["ru", "root"]
    };
    let files = languages.map(|language| folder.join(format!("{book}_{language}.hbk")));
    files.into_iter().find(|file| file.is_file())
}

fn add_pages(file: &Path, name: SyntaxName<'_>, help: &mut Help) -> io::Result<()> {
    let mut book = Book::open(file)?;
    let mut topics = std::mem::take(&mut book.topics);
    topics.retain(|topic| topic.titles.iter().any(|title| is_called(title, name.last)));
    if name.owner.is_none() && !topics.iter().all(is_member) {
        topics.retain(|topic| !is_member(topic));
    }
    let mut found = 0;
    for topic in topics {
        let text = book.page_text(&topic.page)?;
        // A member's page starts with its type's name.
        let is_of_owner = |owner| text.lines().take(2).any(|line| is_called(line, owner));
        if name.owner.is_none_or(is_of_owner) {
            found += 1;
            if found <= MOST_PAGES {
                let title = text.lines().next().unwrap_or_default().to_owned();
                help.pages.push(HelpPage { title, text });
            }
        }
    }
    if found > MOST_PAGES {
        help.notes.push(format!(
            "the help has {found} pages with this name; put a type's name before it"
        ));
    }
    Ok(())
}

fn is_member(topic: &Topic) -> bool {
    MEMBER_FOLDERS
        .iter()
        .any(|folder| topic.page.contains(folder))
        && !topic.page.contains(GLOBAL_FOLDER)
}

/// A title is `Массив`, `Массив (Array)` or `СправочникМенеджер.<Имя справочника>`.
fn is_called(title: &str, name: &str) -> bool {
    let mut languages = title.split(['(', ')']);
    languages.any(|language| same(language.split('.').next().unwrap_or_default().trim(), name))
}
