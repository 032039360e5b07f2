//! An update equals a full build, and does only the work that the change calls for.

use std::path::PathBuf;

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Store, Work};
use onecarta_query::stale::stale;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::*;

#[derive(Clone, Debug)]
enum Edit {
    /// In one file, a name of the configuration becomes another: a type, a path, a reference, a
    /// listing or a declaration.
    Swap(Index, Index, Index),
    /// A name changes in every file and file name of the base, or of the extension too.
    Rename(Index, bool),
    Toggle(Index, Index),
    DropLine(Index, Index),
    Truncate(Index),
    Delete(Index),
    /// Takes an object off a root file, or moves it to the top.
    Relist(bool, Index, bool),
    /// Back to how the file was at first, as `git checkout` does.
    Restore(Index),
    RestoreAll,
}

fn edits() -> impl Strategy<Value = Vec<Vec<Edit>>> {
    let at = any::<Index>;
    let edit = prop_oneof![
        6 => (at(), at(), at()).prop_map(|(file, from, to)| Edit::Swap(file, from, to)),
        3 => (at(), any::<bool>()).prop_map(|(name, everywhere)| Edit::Rename(name, everywhere)),
        2 => (at(), at()).prop_map(|(file, flag)| Edit::Toggle(file, flag)),
        2 => (at(), at()).prop_map(|(file, line)| Edit::DropLine(file, line)),
        1 => at().prop_map(Edit::Truncate),
        2 => at().prop_map(Edit::Delete),
        4 => (any::<bool>(), at(), any::<bool>()).prop_map(|(is_base, entry, is_kept)| Edit::Relist(is_base, entry, is_kept)),
        1 => at().prop_map(Edit::Restore),
        2 => Just(Edit::RestoreAll),
    ];
    prop::collection::vec(prop::collection::vec(edit, 1..4), 4)
}

const NAMES: &[&str] = &[
    "Номенклатура",
    "Склады",
    "Контрагенты",
    "Договоры",
    "РеализацияТоваров",
    "ПоступлениеТоваров",
    "ТоварыНаСкладах",
    "Продажи",
    "Артикул",
    "Комментарий",
    "Количество",
    "Плательщик",
    "ДенежнаяСумма",
    "Лояльность_Карты",
    "Ценообразование",
    "СуммаСтроки",
    "ФормаДокумента",
];

struct Sources {
    project: Project,
    original: Vec<(PathBuf, String)>,
}

impl Sources {
    fn files(project: &Project) -> Vec<(PathBuf, String)> {
        let files = walkdir::WalkDir::new(project.path(""))
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files
            .map(|file| {
                (
                    file.path().to_owned(),
                    std::fs::read_to_string(file.path()).unwrap(),
                )
            })
            .collect()
    }

    fn put(path: &PathBuf, text: &str) {
        if std::fs::read_to_string(path).is_ok_and(|known| known == text) {
            return;
        }
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn apply(&self, edit: &Edit) {
        let is_root = |path: &PathBuf| path.file_stem().unwrap() == "Configuration";
        let (roots, files): (Vec<_>, Vec<_>) = Sources::files(&self.project)
            .into_iter()
            .partition(|(path, _)| is_root(path));
        let replace = |(path, text): &(PathBuf, String), which: &Index, from: &str, to: &str| {
            let places: Vec<_> = text.match_indices(from).map(|(at, _)| at).collect();
            places
                .get(which.index(places.len().max(1)))
                .inspect(|&&at| {
                    Sources::put(path, &[&text[..at], to, &text[at + from.len()..]].concat())
                });
        };
        match edit {
            Edit::Swap(file, from, to) => {
                let holders: Vec<_> = files
                    .iter()
                    .filter(|(_, text)| text.contains(*from.get(NAMES)))
                    .collect();
                holders
                    .get(file.index(holders.len().max(1)))
                    .inspect(|holder| {
                        replace(
                            holder,
                            to,
                            NAMES[from.index(NAMES.len())],
                            NAMES[to.index(NAMES.len())],
                        )
                    });
            }
            Edit::Rename(name, everywhere) => {
                let old = *name.get(NAMES);
                let new = format!("{}Новый", name.get(NAMES));
                for (path, text) in files
                    .iter()
                    .chain(&roots)
                    .filter(|(path, _)| *everywhere || path.starts_with(self.project.path("base")))
                {
                    let renamed = PathBuf::from(path.to_str().unwrap().replace(old, &new));
                    Sources::put(&renamed, &text.replace(old, &new));
                    if renamed != *path {
                        std::fs::remove_file(path).unwrap();
                    }
                }
            }
            Edit::Toggle(file, flag) => replace(file.get(&files), flag, "true", "false"),
            Edit::DropLine(file, line) => {
                let (path, text) = file.get(&files);
                let mut lines: Vec<_> = text.split_inclusive('\n').collect();
                let whole: Vec<_> = (0..lines.len())
                    .filter(|&at| lines[at].matches('<').count() != 1)
                    .collect();
                whole
                    .get(line.index(whole.len().max(1)))
                    .inspect(|&&at| _ = lines.remove(at));
                Sources::put(path, &lines.concat());
            }
            Edit::Truncate(file) => Sources::put(
                &file.get(&files).0,
                &file.get(&files).1.chars().take(200).collect::<String>(),
            ),
            Edit::Delete(file) => std::fs::remove_file(&file.get(&files).0).unwrap(),
            Edit::Relist(is_base, entry, is_kept) => {
                let (path, text) = &roots[usize::from(!is_base)];
                let mut lines: Vec<_> = text.split_inclusive('\n').collect();
                let is_entry = |line: &str| {
                    [
                        "<catalog",
                        "<document",
                        "<accumulationreg",
                        "<commonattr",
                        "<definedtype",
                        "<commonmod",
                        "<role",
                    ]
                    .iter()
                    .any(|tag| line.trim().to_lowercase().starts_with(tag))
                };
                let entries: Vec<_> = (0..lines.len()).filter(|&at| is_entry(lines[at])).collect();
                if let Some(&at) = entries.get(entry.index(entries.len().max(1))) {
                    let line = lines.remove(at);
                    lines.splice(entries[0]..entries[0], is_kept.then_some(line));
                }
                Sources::put(path, &lines.concat());
            }
            Edit::Restore(file) => {
                Sources::put(&file.get(&self.original).0, &file.get(&self.original).1)
            }
            Edit::RestoreAll => {
                for (path, text) in &self.original {
                    Sources::put(path, text);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(16, |cases| cases.parse().unwrap())))]

    #[test]
    fn any_sequence_of_edits_updated_in_steps_equals_a_full_build(steps in edits(), is_edt: bool, code: bool) {
        let project = Project::demo(if is_edt { Format::Edt } else { Format::Designer });
        let paths = SourcePaths { code, ..SourcePaths::of(project.path("")) };
        let store = project.store();
let apart = Store::at(store.folder().with_file_name("full"));
        let sources = Sources { original: Sources::files(&project), project };
        store.index(&paths, None, &Silent).unwrap();
        for step in &steps {
for edit in step { sources.apply(edit); }
            let (updated, work) = store.update(&paths, None, &Silent).unwrap();
            let [mut updated, mut full] = [updated, apart.rebuild(&paths, None, &Silent).unwrap()].map(|snapshot| Indexed { snapshot, project: Project::new() });
            // Only a change of languages calls for a full build here.
            prop_assert!(work != Work::Full || step.iter().any(|edit| !matches!(edit, Edit::Swap(..) | Edit::Rename(..) | Edit::Relist(..))));
            prop_assert_eq!(updated.stats(), full.stats());
            prop_assert_eq!(updated.export_with_sources(), full.export_with_sources());
            prop_assert_eq!(updated.answers(), full.answers());
            prop_assert_eq!(updated.snapshot.content_hash().unwrap(), full.snapshot.content_hash().unwrap());
        }
    }
}

#[test]
fn an_update_writes_only_the_objects_that_a_change_reaches() {
    let project = Indexed::demo().project;
    let update = || {
        project
            .store()
            .update(&SourcePaths::of(project.path("")), None, &Silent)
            .unwrap()
            .1
    };
    assert_eq!(update(), Work::None);
    project.edit("base/Catalogs/Номенклатура.xml", "Products", "Produce!");
    assert_eq!(
        update(),
        Work::Update {
            files: 1,
            objects: 1
        }
    );
    // Its own object, and the document and the processor whose forms show it.
    project.edit(
        "base/Catalogs/Номенклатура.xml",
        "<Name>Артикул<",
        "<Name>Номер<",
    );
    assert_eq!(
        update(),
        Work::Update {
            files: 1,
            objects: 3
        }
    );
    assert_eq!(update(), Work::None);
}

#[test]
fn links_that_come_through_other_objects_follow_an_update() {
    let journal = member(
        "Column",
        "Г",
        &references("References", "Document.Д.Attribute.Р"),
        "",
    );
    let project = Project::new()
        .object("Language.Р", "<LanguageCode>ru</LanguageCode>", "")
        .object(
            "Document.Д",
            &references("RegisterRecords", "AccumulationRegister.Позже"),
            &field("Attribute", "Р", "xs:boolean"),
        )
        .object(
            "DocumentJournal.Ж",
            &references("RegisteredDocuments", "Document.Д"),
            &journal,
        )
        .object(
            "ChartOfAccounts.П",
            "<ExtDimensionTypes>ChartOfCharacteristicTypes.В</\
             ExtDimensionTypes><MaxExtDimensionCount>1</MaxExtDimensionCount>",
            "",
        )
        .object(
            "AccountingRegister.Б",
            "<ChartOfAccounts>ChartOfAccounts.П</ChartOfAccounts>",
            "",
        )
        .index()
        .project;
    project.edit("base/Documents/Д.xml", "xs:boolean", "xs:dateTime");
    project.edit("base/ChartsOfAccounts/П.xml", ">1<", ">2<");
    let base = project.object("AccumulationRegister.Позже", "", "").index();
    assert!(
        base.project
            .store()
            .folder()
            .join("generations")
            .read_dir()
            .unwrap()
            .any(|folder| folder.unwrap().path().join("patch.sqlite").exists())
    );
    assert_eq!(base.show("ЖурналДокументов.Ж.Г")["type"], json!(["Дата"]));
    assert_eq!(
        base.show("РегистрБухгалтерии.Б.Субконто2")["kind"],
        "StandardAttribute"
    );
    assert_eq!(
        base.show("РегистрНакопления.Позже.Регистратор")["type"],
        json!(["ДокументСсылка.Д"])
    );
}

#[test]
fn a_lost_ledger_patch_or_text_costs_work_and_no_answer() {
    for lost in [
        "ledger.bin",
        "sources.bin",
        "patch.sqlite",
        "text/meta.json",
        "text-patch/meta.json",
    ] {
        let project = Indexed::demo().project;
        project.edit("base/Catalogs/Склады.xml", "Warehouses", "Depots");
        let demo = project.index();
        std::fs::write(demo.generation().join(lost), "damaged").unwrap();
        demo.project
            .edit("base/Catalogs/Договоры.xml", "Contracts", "Deals");
        let updated = demo.project.index();
        let full = updated
            .project
            .store()
            .rebuild(&SourcePaths::of(updated.project.path("")), None, &Silent)
            .unwrap();
        assert_eq!(
            updated.answers(),
            Indexed {
                snapshot: full,
                project: Project::new()
            }
            .answers(),
            "{lost}"
        );
    }
}

#[test]
fn a_snapshot_can_tell_that_its_sources_have_moved_on() {
    let demo = Indexed::demo();
    assert!(stale(&demo.snapshot).is_none());
    demo.project
        .edit("base/Catalogs/Склады.xml", "Warehouses", "Warehauses");
    assert_eq!(
        stale(&demo.snapshot).unwrap().files,
        ["Catalogs/Склады.xml"]
    );
    std::fs::remove_dir_all(demo.project.path("")).unwrap();
    assert!(stale(&demo.snapshot).unwrap().message.contains("are gone"));
}

#[test]
fn a_new_file_is_seen_in_any_letter_case_however_long_its_folder_has_rested() {
    let project = Project::demo(Format::Designer);
    std::fs::create_dir_all(project.path("base/Catalogs/Склады/Ext")).unwrap();
    // Folders are trusted only once their times are two seconds old.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    let demo = project.index_with_code();
    assert!(stale(&demo.snapshot).is_none());
    for file in [
        "Склады/Ext/objectmodule.bsl",
        "Договоры/ext/ManagerModule.bsl",
    ] {
        demo.project.write(&format!("base/Catalogs/{file}"), "");
    }
    assert_eq!(stale(&demo.snapshot).unwrap().changed, 2);
}

#[test]
fn an_update_for_a_saved_file_leaves_other_changes_to_the_next() {
    let project = Indexed::demo().project;
    let root = project.path("").canonicalize().unwrap();
    let files_read = |saved: &str| {
        let saved = [root.join(saved)];
        let store = project.store();
        let updated = store.update_saved(&SourcePaths::of(&root), None, Some(&saved), &Silent);
        match updated.unwrap().1 {
            Work::Update { files, .. } => files,
            other => panic!("{other:?}"),
        }
    };
    project.edit("base/Catalogs/Номенклатура.xml", "Products", "Produce!");
    project.edit("base/Catalogs/Склады.xml", "Warehouses", "Warehauses");
    assert_eq!(files_read("base/Catalogs/Номенклатура.xml"), 1);
    assert_eq!(
        stale(&project.store().open(None).unwrap()).unwrap().files,
        ["Catalogs/Склады.xml"]
    );
    // A path that explains nothing makes it look everywhere.
    assert_eq!(files_read("base/notes.txt"), 1);
    assert!(stale(&project.store().open(None).unwrap()).is_none());
}
