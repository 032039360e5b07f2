//! The books here are made from the format's description. The vendor's may not be shipped.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const NO_BLOCK: usize = 0x7fff_ffff;
/// Small, so that every document is a chain.
const BLOCK_BYTES: usize = 64;

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        write!(writer, "\u{feff}{text}").unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Gives the offset of the chain's first block.
fn append_chain(file: &mut Vec<u8>, content: &[u8]) -> usize {
    let first = file.len();
    let count = content.len().div_ceil(BLOCK_BYTES);
    for (position, block) in content.chunks(BLOCK_BYTES).enumerate() {
        let size = if position == 0 { content.len() } else { 0 };
        let end = file.len() + 31 + BLOCK_BYTES;
        let next = if position + 1 == count { NO_BLOCK } else { end };
        write!(file, "\r\n{size:08x} {BLOCK_BYTES:08x} {next:08x} \r\n").unwrap();
        file.extend(block);
        file.resize(end, 0);
    }
    first
}

fn container(documents: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 16];
    let directory = append_chain(&mut file, &vec![0; 12 * documents.len()]) + 31;
    for (position, (name, body)) in documents.iter().enumerate() {
        let mut heading = vec![0; 20];
        heading.extend(name.encode_utf16().flat_map(u16::to_le_bytes));
        heading.extend([0; 4]);
        let offsets = [
            append_chain(&mut file, &heading),
            append_chain(&mut file, body),
            NO_BLOCK,
        ];
        let entry = offsets.map(|offset| (offset as u32).to_le_bytes()).concat();
        file[directory + 12 * position..][..12].copy_from_slice(&entry);
    }
    file
}

fn book() -> Vec<u8> {
    let contents = r#"{4,
        {1,0,1,2,{1,1,{1,2,{"ru","Массив"},{"en","Array"}},"/objects/Array.html"}},
        {2,1,0,{1,1,{1,2,{"ru","Добавить"},{"en","Add"}},"/objects/Array/methods/Add.html"}},
        {3,0,1,4,{1,1,{1,1,{"ru","Раздел ""Списки"""}},""}},
        {4,3,0,{1,1,{1,2,{"ru","Добавить"},{"en","Add"}},"/objects/List/methods/Add.html"}}}"#;
    let member = |owner: &str, text: &str| {
        format!(
            r#"<p class="V8SH_title">{owner}</p><p class="V8SH_heading">Добавить (Add)</p>
            <p class="V8SH_chapter">Описание:</p><p>{text} &lt;Значение&gt;<br>"#
        )
    };
    let pages = archive(&[
        (
            "objects/Array.html",
            "<h1>Массив (Array)</h1><p>Значения по порядку",
        ),
        (
            "objects/Array/methods/Add.html",
            &member("Массив (Array)", "В конец массива"),
        ),
        (
            "objects/List/methods/Add.html",
            &member("СписокЗначений (ValueList)", "В конец списка"),
        ),
    ]);
    container(&[
        ("PackBlock", archive(&[("0", contents)])),
        ("FileStorage", pages),
    ])
}

fn help_from(book: &[u8], name: &str) -> Help {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shcntx_ru.hbk"), book).unwrap();
    help_in(folder.path(), SyntaxName::parse(name).unwrap())
}

#[test]
fn a_page_is_found_by_its_name_and_its_type_in_either_language() {
    let book = book();
    for (name, texts) in [
        ("массив", &["Значения по порядку"][..]),
        ("Массив.Добавить", &["В конец массива <Значение>"]),
        ("ValueList.Add", &["В конец списка"]),
        ("Добавить", &["В конец массива", "В конец списка"]),
        ("Массив.Нет", &[]),
    ] {
        let help = help_from(&book, name);
        assert_eq!(
            (help.pages.len(), help.notes.len()),
            (texts.len(), 0),
            "{name}"
        );
        for (page, text) in help.pages.iter().zip(texts) {
            assert!(page.text.contains(text), "{name}: {}", page.text);
        }
    }
}

#[test]
fn a_damaged_book_gives_a_note_or_the_right_page() {
    let book = book();
    let cut = help_from(&book[..book.len() / 2], "Массив");
    assert!(cut.notes[0].contains("shcntx_ru.hbk cannot be read"));
    for position in (0..book.len()).step_by(7) {
        let mut damaged = book.clone();
        damaged[position] = b'f';
        for page in help_from(&damaged, "Массив").pages {
            assert_eq!(page.title, "Массив (Array)");
        }
    }
}
