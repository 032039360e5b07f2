//! Notes: their files, their anchors, and the answers that carry them.

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Snapshot;
use onecarta_query::check::check_with_notes;
use onecarta_query::form::{FormOptions, form};
use onecarta_query::memory::{
    Change, Draft, Label, Note, NoteKind, Notebook, Occasion, Outcome, Recalled, Saved, Selection,
};
use onecarta_query::paging::PAGE_BYTES;
use onecarta_query::search::SearchOptions;
use onecarta_query::show::show;
use onecarta_query::{Code, Result};
use proptest::prelude::*;

use crate::support::{Project, seeded};

const SALE: &str = "Документ.РеализацияТоваров";
const SALE_FORM: &str = "Документ.РеализацияТоваров.Форма.ФормаДокумента";

struct Team {
    project: Project,
    snapshot: Snapshot,
    notebook: Notebook,
}

fn build(project: &Project) -> Snapshot {
    project
        .store()
        .index(&SourcePaths::of(project.path("")), None, &Silent)
        .unwrap()
}

fn draft(kind: NoteKind, text: &str) -> Draft<'_> {
    Draft {
        kind,
        text,
        anchors: &[],
        parts: Vec::new(),
        supersedes: None,
        force: false,
    }
}

fn titles(notes: &[Note]) -> Vec<&str> {
    notes.iter().map(|note| note.title.as_str()).collect()
}

impl Team {
    fn new() -> Team {
        let project = Project::demo(Format::Designer);
        Team {
            snapshot: build(&project),
            notebook: Notebook::at(project.path("../notes")),
            project,
        }
    }

    fn save(&self, draft: Draft<'_>, anchors: &[&str]) -> Result<Saved> {
        let anchors: Vec<_> = anchors.iter().map(|name| name.to_string()).collect();
        self.notebook.add(
            Some(&self.snapshot),
            &Draft {
                anchors: &anchors,
                ..draft
            },
        )
    }

    fn add(&self, kind: NoteKind, text: &str, anchors: &[&str]) -> String {
        let saved = self.save(draft(kind, text), anchors).unwrap();
        assert_eq!(saved.outcome, Outcome::Added, "{text}");
        saved.note.id
    }

    fn update(&self, id: &str, change: Change) -> Result<Saved> {
        self.notebook.update(Some(&self.snapshot), id, change, &[])
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.notebook.folder().join(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        self.project.write(&format!("../notes/{name}"), content);
    }

    fn edit(&mut self, file: &str, from: &str, to: &str) {
        self.project.edit(file, from, to);
        self.snapshot = build(&self.project);
    }

    fn all(&self) -> Vec<Note> {
        self.notebook
            .read()
            .list(None, Selection::default())
            .unwrap()
            .result
            .notes
    }

    fn shown(&self, name: &str) -> Recalled {
        self.notebook
            .read()
            .on_thing(&self.snapshot, &show(&self.snapshot, name).unwrap().result)
    }

    fn findings(&self) -> Vec<String> {
        let findings = check_with_notes(&self.snapshot, &self.notebook.read(), &[], &Silent)
            .unwrap()
            .result
            .findings;
        let of_notes = findings.iter().filter(|finding| finding.origin == "memory");
        of_notes
            .map(|one| {
                format!(
                    "{}:{} {} {}",
                    one.file,
                    one.line,
                    one.rule.id(),
                    one.details.join(" ")
                )
                .trim()
                .to_owned()
            })
            .collect()
    }
}

#[test]
fn a_note_comes_with_its_object_and_with_the_forms_that_show_its_field() {
    let team = Team::new();
    team.add(
        NoteKind::Fact,
        "Об объекте",
        &["document.реализациятоваров"],
    );
    team.add(NoteKind::Fact, "О расширении", &["Лояльность"]);
    team.add(
        NoteKind::Fact,
        "Об элементе",
        &[&format!("{SALE}.ФормаОбъекта.склад")],
    );
    team.add(
        NoteKind::DeadEnd,
        "О цене",
        &[&format!("{SALE}.Товары.Цена")],
    );
    team.add(NoteKind::DeadEnd, "О другом", &["Справочник.Склады"]);
    assert_eq!(
        titles(&team.shown(SALE).notes),
        ["О цене", "Об элементе", "Об объекте", "О расширении"]
    );
    assert_eq!(
        titles(&team.shown(&format!("{SALE}.Товары.Цена")).notes),
        ["О цене"]
    );
    assert!(team.shown("Справочник.Договоры").is_empty());
    let view = form(&team.snapshot, SALE_FORM, FormOptions::default())
        .unwrap()
        .result;
    assert_eq!(
        titles(&team.notebook.read().on_form(&team.snapshot, &view).notes),
        ["О цене", "Об элементе", "Об объекте", "О расширении"]
    );
    for (wrong, meant) in [
        ("Справочник.Склад", "Справочник.Склады"),
        ("Расширение.Нет", "Расширение.Лояльность"),
    ] {
        assert_eq!(
            team.save(draft(NoteKind::Fact, "Мимо"), &[wrong])
                .unwrap_err()
                .suggestions[0],
            meant
        );
    }
    assert_eq!(team.findings(), [""; 0]);
}

#[test]
fn many_notes_stay_within_a_page() {
    let team = Team::new();
    let note = |number| {
        format!(
            "## Заметка {number}\n- Anchor: {SALE}\n{}\n",
            "слово ".repeat(60)
        )
    };
    team.write("facts.md", (0..300).map(note).collect::<String>());
    team.add(NoteKind::DeadEnd, "Тупик", &[SALE]);
    let mut answer = show(&team.snapshot, SALE).unwrap();
    answer.result.memory = team.shown(SALE);
    let memory = answer.result.memory.clone();
    assert_eq!(
        (
            memory.notes[0].title.as_str(),
            memory.notes.len() + memory.more
        ),
        ("Тупик", 301)
    );
    let first = answer.clone().page(0).unwrap();
    assert!(serde_json::to_string(&first).unwrap().len() < PAGE_BYTES + 2500);
    assert!(
        answer
            .page(first.page.unwrap().next_offset.unwrap())
            .unwrap()
            .answer
            .result
            .memory
            .is_empty()
    );
}

#[test]
fn check_tells_a_rename_a_change_and_a_loss_apart_and_confirm_follows() {
    let mut team = Team::new();
    let file = "base/Catalogs/Номенклатура.xml";
    let id = team.add(
        NoteKind::DeadEnd,
        "Артикул не уникален",
        &["Номенклатура.Артикул"],
    );
    team.add(
        NoteKind::Journal,
        "Чинили артикул",
        &["Справочник.Номенклатура"],
    );
    team.edit(file, "<Name>Артикул</Name>", "<Name>Шифр</Name>");
    assert_eq!(
        team.findings(),
        ["dead-ends.md:9 note-anchor-renamed Справочник.Номенклатура.Реквизит.Шифр"]
    );
    assert!(
        team.shown("Номенклатура.Шифр").notes[0].stale[0]
            .ends_with("is now Справочник.Номенклатура.Реквизит.Шифр")
    );
    assert_eq!(
        team.update(&id, Change::Confirm).unwrap().note.anchors,
        ["Справочник.Номенклатура.Реквизит.Шифр"]
    );
    assert_eq!(team.findings(), [""; 0]);

    team.edit(
        file,
        "<v8:Length>25</v8:Length>",
        "<v8:Length>26</v8:Length>",
    );
    assert_eq!(team.findings(), ["dead-ends.md:9 note-anchor-changed"]);
    // A name that was edited by hand outranks the stamp beside it.
    team.write(
        "dead-ends.md",
        team.file("dead-ends.md").replace("Реквизит.Шифр", "Код"),
    );
    assert_eq!(team.findings(), [""; 0]);
    team.write(
        "dead-ends.md",
        team.file("dead-ends.md").replace(".Код", ".Шифры"),
    );
    assert_eq!(
        team.findings(),
        ["dead-ends.md:9 note-anchor-gone Справочник.Номенклатура.Реквизит.Шифр"]
    );
    assert_eq!(
        team.update(&id, Change::Confirm).unwrap_err().code,
        Code::NotFound
    );
}

#[test]
fn a_stamp_is_the_same_in_both_source_formats() {
    let team = Team::new();
    let anchors = [
        SALE,
        SALE_FORM,
        "Справочник.Контрагенты",
        "Номенклатура.Код",
        "РегистрНакопления.Продажи",
        "Лояльность",
    ];
    team.add(NoteKind::Fact, "Обо всем", &anchors);
    let edt = Project::demo(Format::Edt);
    assert_eq!(
        Team {
            snapshot: build(&edt),
            ..team
        }
        .findings(),
        [""; 0]
    );
}

#[test]
fn the_spellings_of_a_term_extend_the_thesaurus() {
    let team = Team::new();
    let first = || {
        let notes = team.notebook.read();
        let answer = notes.search(&team.snapshot, "лабазы", SearchOptions::default());
        answer
            .unwrap()
            .result
            .hits
            .first()
            .map(|hit| hit.name.clone())
    };
    assert_eq!(first(), None);
    team.add(NoteKind::Term, "лабаз, склад — где лежит товар", &[]);
    assert_eq!(first().unwrap(), "Справочник.Склады");
}

#[test]
fn search_finds_a_symptom_and_a_term_finds_its_object() {
    let team = Team::new();
    let parts = vec![(Label::Symptom, "Кассир жалуется, что пропадают скидки")];
    team.save(
        Draft {
            parts,
            ..draft(NoteKind::Journal, "Исправлен пересчет")
        },
        &[],
    )
    .unwrap();
    team.add(
        NoteKind::Term,
        "РН, накладная — то, что отдают покупателю",
        &[SALE],
    );
    let search = |text| {
        team.notebook
            .read()
            .search(&team.snapshot, text, SearchOptions::default())
            .unwrap()
            .result
    };
    assert_eq!(
        titles(&search("у кассира пропадает скидка").memory.notes),
        ["Исправлен пересчет"]
    );
    assert!(search("единицы измерения").memory.is_empty());
    assert_eq!(
        [
            &search("рн").hits[0].name,
            &search("накладные").hits[0].name
        ],
        [SALE; 2]
    );
    assert_eq!(search("yfrkflyfz").hits[0].name, SALE);
    assert_eq!(
        search("склад накладной").hits[0].name,
        format!("{SALE}.Реквизит.Склад")
    );
}

#[test]
fn anchors_may_be_typed_as_a_list_and_an_old_journal_entry_is_no_duplicate() {
    let team = Team::new();
    team.write(
        "journal.md",
        "## Обмен упал\n\n- Date: 2020-01-31\n\
         - Anchor:\n  - Справочник.Склады\n  - `Справочник.Договоры`.\n",
    );
    let found = team
        .notebook
        .read()
        .search(&team.snapshot, "обмен упал", Default::default())
        .unwrap();
    assert_eq!(
        found.result.memory.notes[0].anchors,
        ["Справочник.Склады", "Справочник.Договоры"]
    );
    team.add(NoteKind::Journal, "Обмен упал", &[]);
    assert_eq!(
        team.save(draft(NoteKind::Journal, "Обмен упал"), &[])
            .unwrap()
            .outcome,
        Outcome::Duplicate
    );
}

#[test]
fn a_runbook_comes_with_the_deed_that_it_names() {
    let team = Team::new();
    team.add(NoteKind::Runbook, "Всегда", &[SALE]);
    team.add(NoteKind::Fact, "Не регламент", &[SALE]);
    team.save(
        Draft {
            parts: vec![(Label::Before, "delete")],
            ..draft(NoteKind::Runbook, "При удалении")
        },
        &[SALE],
    )
    .unwrap();
    let before = |occasion, form| {
        team.notebook
            .read()
            .before(&team.snapshot, occasion, form)
            .notes
    };
    assert_eq!(titles(&before(Occasion::Post, SALE_FORM)), ["Всегда"]);
    assert_eq!(
        titles(&before(
            Occasion::Delete,
            "Документ.РеализацияТоваров.ФормаСписка"
        )),
        ["При удалении", "Всегда"]
    );
    assert!(before(Occasion::Delete, "Справочник.Склады.ФормаСписка").is_empty());
}

#[test]
fn a_repeat_is_not_added_a_secret_is_refused_and_a_decision_is_only_superseded() {
    let team = Team::new();
    let old = team.add(
        NoteKind::Decision,
        "Цены храним в регистре сведений",
        &[SALE],
    );
    let again = team
        .save(
            draft(NoteKind::Decision, "цены ХРАНИМ в регистрах сведений!"),
            &[],
        )
        .unwrap();
    assert_eq!((again.outcome, &again.note.id), (Outcome::Duplicate, &old));
    let with_secret = Draft {
        parts: vec![(Label::Why, "пароль: Qwerty123")],
        ..draft(NoteKind::Decision, "Вход")
    };
    let refusal = team.save(with_secret, &[]).unwrap_err();
    assert!(refusal.code == Code::Refused && !refusal.message.contains("Qwerty"));
    assert_eq!(
        team.update(&old, Change::Remove).unwrap_err().code,
        Code::Refused
    );
    let new = team
        .save(
            Draft {
                supersedes: Some(&old),
                ..draft(NoteKind::Decision, "Цены в справочнике")
            },
            &[SALE],
        )
        .unwrap();
    assert_eq!(titles(&team.shown(SALE).notes), ["Цены в справочнике"]);
    assert!(
        team.file("decisions.md")
            .contains(&format!("- Superseded by: {}\n", new.note.id))
    );
}

const BY_HAND: &str = "# Наш журнал\n\nВступление.\n\n## Вторая\n* **Дата:** 02.03.2026\n\
                       * **Anchor**: `Склады`, Договоры\n- Open: проверить\n  остатки\n\nТекст.\n\
                       ```bsl\n## не заголовок\n```\n\n##Первая\nТолько текст";

#[test]
fn a_file_written_by_hand_is_read_and_keeps_its_bytes() {
    let team = Team::new();
    for text in [
        BY_HAND.to_owned(),
        format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n")),
    ] {
        team.write("journal.md", &text);
        let notes = team.all();
        assert_eq!(titles(&notes), ["Вторая", "Первая"]);
        assert_eq!(
            (notes[0].date.as_deref(), &notes[0].anchors[..]),
            (
                Some("2026-03-02"),
                &["Склады", "Договоры"].map(String::from)[..]
            )
        );
        assert_eq!(
            notes[0].parts.values().collect::<Vec<_>>(),
            ["Текст.\n```bsl\n## не заголовок\n```", "проверить\nостатки"]
        );
        assert_eq!(titles(&team.shown("Справочник.Договоры").notes), ["Вторая"]);
        let id = team.add(
            NoteKind::Journal,
            "Третья\nс подробностями\n\nв два абзаца",
            &[SALE],
        );
        assert_eq!(titles(&team.all()), ["Третья", "Вторая", "Первая"]);
        let written = team.file("journal.md");
        assert_eq!(
            written.matches("\r\n").count(),
            if text.contains('\r') {
                written.matches('\n').count()
            } else {
                0
            }
        );
        team.update(&id, Change::Remove).unwrap();
        assert_eq!(team.file("journal.md"), text);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_the_file_is_left_alone() {
    let team = Team::new();
    let conflict = "<<<<<<< HEAD\n## Наша\n=======\n## Их\n>>>>>>> other\n";
    let faulty = "- Anchor: Склады\n##\n## Годная\n- Date: вчера\n```\n";
    team.write("plan.md", conflict);
    team.write("facts.md", faulty);
    team.write("runbooks.md", b"\n## \xcf\xf0\xe8");
    assert_eq!(titles(&team.all()), ["Годная", "Наша", "Их"]);
    let places = [
        "facts.md:1",
        "facts.md:2",
        "facts.md:4",
        "facts.md:5",
        "plan.md:1",
        "runbooks.md:2",
    ];
    assert_eq!(
        team.findings(),
        places.map(|place| format!("{place} note-problem"))
    );
    assert!(!team.shown(SALE).problems.is_empty());
    for kind in [NoteKind::Plan, NoteKind::Runbook] {
        assert_eq!(
            team.save(draft(kind, "Новая"), &[]).unwrap_err().code,
            Code::Refused
        );
    }
    team.add(NoteKind::Fact, "Новая\n```\nкод\n```", &[]);
    assert!(team.file("facts.md").starts_with(faulty) && team.file("plan.md") == conflict);
    assert_eq!(titles(&team.all())[..2], ["Годная", "Новая"]);
}

#[test]
fn a_git_lfs_pointer_is_no_empty_notebook_and_is_not_written_to() {
    let team = Team::new();
    team.write("facts.md", "version https://git-lfs.github.com/spec/v1\n");
    assert_eq!(team.findings(), ["facts.md:1 note-problem"]);
    assert!(
        team.save(draft(NoteKind::Fact, "Новая"), &[])
            .unwrap_err()
            .message
            .contains("git lfs pull")
    );
}

#[test]
fn any_text_stays_text() {
    let team = Team::new();
    let pieces = [
        "## ",
        "# ",
        "\n",
        "\n",
        "- Anchor: X",
        "- Id: 1",
        "```",
        "<<<<<<< ",
        "=======",
        "<!--",
        "  ",
        "**",
        "слово",
    ];
    let text = || {
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..8)
            .prop_map(|pieces| pieces.concat())
    };
    proptest!(seeded(150), |(title in text(), why in text())| {
            team.write("facts.md", "## До\n");
            let title = title.replace('\n', " ") + ".";
    let why = why + ".";
            team.save(Draft { parts: vec![(Label::Why, &why)], force: true, ..draft(NoteKind::Fact, &title) }, &[]).unwrap();
            let listed = team.notebook.read().list(None, Selection::default()).unwrap().result;
            prop_assert_eq!((titles(&listed.notes), listed.problems), (vec!["До", title.trim()], vec![]));
            prop_assert!(listed.notes[1].parts[&Label::Why].lines().eq(why.trim().lines().map(str::trim_end)));
        });
}

#[test]
fn a_brief_keeps_to_its_tokens_and_gives_each_section_a_turn() {
    let team = Team::new();
    team.write(
        "plan.md",
        (0..200)
            .map(|step| format!("## Шаг {step}\n- Anchor: {SALE}\n"))
            .collect::<String>(),
    );
    team.add(NoteKind::DeadEnd, "Про реализацию", &[SALE]);
    team.add(NoteKind::DeadEnd, "Про обмен с банком", &[]);
    let open = team
        .save(
            Draft {
                parts: vec![(Label::Open, "сверить")],
                ..draft(NoteKind::Journal, "Вчера")
            },
            &[],
        )
        .unwrap();
    team.add(NoteKind::Journal, "Сегодня", &[]);
    team.update(&team.all()[2].id, Change::Close).unwrap();
    let brief = |tokens, about| team.notebook.read().brief(tokens, about).unwrap();
    for tokens in [50, 120, 400, 3000] {
        assert!(serde_json::to_string(&brief(tokens, None)).unwrap().len() <= tokens * 26 / 10);
    }
    let whole = brief(500, None);
    let firsts = [
        &whole.plan,
        &whole.open_ends,
        &whole.dead_ends,
        &whole.latest,
    ]
    .map(|section| titles(section)[0]);
    assert_eq!(firsts, ["Шаг 1", "Вчера", "Про реализацию", "Сегодня"]);
    assert_eq!(
        brief(500, Some("выгрузка в банк")).dead_ends[0].title,
        "Про обмен с банком"
    );
    team.update(&open.note.id, Change::Close).unwrap();
    assert!(brief(500, None).open_ends.is_empty());
}

#[test]
fn a_note_on_a_method_goes_stale_with_its_body_and_is_lost_with_it() {
    let module = "base/CommonModules/Ценообразование/Ext/Module.bsl";
    let mut team = Team::new();
    let with_code = |team: &Team| {
        let paths = SourcePaths {
            code: true,
            ..SourcePaths::of(team.project.path(""))
        };
        team.project.store().index(&paths, None, &Silent).unwrap()
    };
    team.snapshot = with_code(&team);
    let method = "ОбщийМодуль.Ценообразование.СуммаСтроки";
    let handler = format!("{SALE_FORM}.ПриСозданииНаСервере");
    team.add(
        NoteKind::DeadEnd,
        "Округляет до копеек",
        &[method, &handler],
    );
    assert_eq!(titles(&team.shown(method).notes), ["Округляет до копеек"]);
    let rules = |team: &Team| -> Vec<String> {
        let findings = team.findings();
        findings
            .iter()
            .map(|finding| finding.split(' ').nth(1).unwrap().to_owned())
            .collect()
    };
    assert_eq!(rules(&team), [""; 0]);

    // Without the base's code, nothing is known of it.
    team.edit(module, "Окр(Сумма, 2)", "Окр(Сумма, 0)");
    assert_eq!(rules(&team), [""; 0]);
    team.snapshot = with_code(&team);
    assert_eq!(rules(&team), ["note-anchor-changed"]);
    team.project
        .edit(module, "Функция СуммаСтроки", "Функция Итог");
    team.snapshot = with_code(&team);
    assert_eq!(rules(&team), ["note-anchor-gone"]);
}
