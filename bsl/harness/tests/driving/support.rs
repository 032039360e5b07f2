use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use onecarta_driver::bridge::Bridge;
pub use onecarta_driver::named::has;
use onecarta_driver::named::perform;
use onecarta_driver::rehearsal::{Client, Counts, Manner, Seed};
use onecarta_driver::seam::Seam;
use onecarta_driver::session::{Knowledge, Session, Settings};
use onecarta_driver::tree::stored::{self, Question};
use onecarta_driver::tree::{Shelf, UiTreeDiff};
use onecarta_harness::{Manager, Mishap, SharedClient};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SALE: &str = "e1cib/data/Документ.РеализацияТоваров";
pub const LAB: &str = "e1cib/app/Обработка.ЗагрузкаЦен";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A store, made once for all tests.
pub struct Base(Store);

impl Base {
    pub fn new(name: &str, prepare: impl FnOnce(&Path) -> PathBuf) -> Base {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let store = Store::at(folder.join("store"));
        store
            .rebuild(&SourcePaths::of(prepare(&folder)), Some("base"), &Silent)
            .unwrap();
        Base(store)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.0.open(Some("base")).unwrap()
    }
}

pub static DEMO: LazyLock<Base> =
    LazyLock::new(|| Base::new("demo", |_| root().join("corpora/demo/designer")));

/// The demo, with another form for its data processor.
fn with_form(name: &str, form: &str) -> Base {
    Base::new(name, |folder| {
        let sources = folder.join("sources");
        onecarta_generator::write(
            &onecarta_generator::demo::base(),
            onecarta_generator::Format::Designer,
            &sources,
        )
        .unwrap();
        std::fs::write(
            sources.join("DataProcessors/ЗагрузкаЦен/Forms/Форма/Ext/Form.xml"),
            form,
        )
        .unwrap();
        sources
    })
}

pub static LABORATORY: LazyLock<Base> =
    LazyLock::new(|| with_form("laboratory", include_str!("lab.xml")));
pub static GALLERY: LazyLock<Base> =
    LazyLock::new(|| with_form("gallery", include_str!("gallery.xml")));

/// The demo, with fill values for two fields of a sale.
pub static PREFILLED: LazyLock<Base> = LazyLock::new(|| {
    Base::new("prefilled", |folder| {
        let sources = folder.join("sources");
        onecarta_generator::write(
            &onecarta_generator::demo::base(),
            onecarta_generator::Format::Designer,
            &sources,
        )
        .unwrap();
        let file = sources.join("Documents/РеализацияТоваров.xml");
        let mut text = std::fs::read_to_string(&file)
            .unwrap()
            .replace(r#"<FillValue xsi:nil="true"/>"#, "");
        for (field, value) in [("Склад", "Catalog.Склады.Основной"), ("Количество", "1")]
        {
            let name = format!("<Name>{field}</Name>");
            assert!(text.contains(&name), "{field}");
            text = text.replace(&name, &format!("{name}<FillValue>{value}</FillValue>"));
        }
        std::fs::write(file, text).unwrap();
        sources
    })
});

/// A bridge whose pauses take no time, since a rehearsal's delays are counted in looks.
struct Hasty(Bridge);

impl Seam for Hasty {
    fn run(
        &mut self,
        request: &onecarta_driver::seam::Request,
        deadline: Duration,
    ) -> Result<Vec<onecarta_driver::seam::Outcome>, onecarta_driver::seam::Fault> {
        self.0.run(request, deadline)
    }

    fn pause(&mut self, _: Duration) {}

    fn peer(&self) -> Option<onecarta_driver::seam::Peer> {
        self.0.peer()
    }
}

#[derive(Clone)]
pub struct Setup {
    pub base: &'static Base,
    /// The snapshot that the driver has.
    pub known: Option<&'static Base>,
    pub seed: Value,
    pub manner: Manner,
    pub is_bridged: bool,
    pub mishap: Option<Mishap>,
    pub settings: Settings,
}

impl Setup {
    pub fn on(base: &'static Base) -> Setup {
        let seed =
            serde_json::from_str(include_str!("../../../../corpora/demo-seed.json")).unwrap();
        Setup {
            base,
            known: Some(base),
            seed,
            manner: Manner::default(),
            is_bridged: false,
            mishap: None,
            settings: Settings::default(),
        }
    }

    pub fn start(self) -> Ui {
        let mut client = Client::new(
            self.base.snapshot(),
            &Seed::parse(&self.seed.to_string()).unwrap(),
        )
        .unwrap();
        client.manner = self.manner;
        let client = SharedClient::new(client);
        let folder = tempfile::tempdir().unwrap();
        let (seam, manager): (Box<dyn Seam>, _) = if self.is_bridged {
            let bridge = Bridge::listen().unwrap();
            let manager = Manager::start(bridge.url(), client.clone(), self.mishap);
            while bridge.peer().is_none() {
                assert!(manager.is_running());
                std::thread::sleep(Duration::from_millis(5));
            }
            (Box::new(Hasty(bridge)), Some(manager))
        } else {
            (Box::new(client.clone()), None)
        };
        let shelf = Shelf {
            folder: folder.path().join("trees"),
            session_id: "../test".to_owned(),
        };
        let label = format!(
            "contrary: {}, bridged: {}",
            self.manner.is_contrary, self.is_bridged
        );
        let knowledge = self
            .known
            .map(|base| Knowledge::of(base.snapshot()))
            .unwrap_or_default();
        Ui {
            session: Session::new(
                seam,
                knowledge,
                Settings {
                    shelf: Some(shelf),
                    ..self.settings
                },
            ),
            client,
            _manager: manager,
            folder,
            log: Vec::new(),
            label,
        }
    }

    /// Straight onto a rehearsal and through the bridge and the shipped BSL, with a usual and with
    /// a contrary client. The two back ends must give the same results, by the same calls on the
    /// client.
    pub fn everywhere(self, test: impl Fn(&mut Ui)) {
        for is_contrary in [false, true] {
            let [straight, bridged] = [false, true].map(|is_bridged| {
                let mut ui = Setup {
                    is_bridged,
                    manner: Manner {
                        is_contrary,
                        ..self.manner
                    },
                    ..self.clone()
                }
                .start();
                test(&mut ui);
                std::mem::take(&mut ui.log)
            });
            for (straight, bridged) in straight.iter().zip(&bridged) {
                assert_eq!(straight, bridged);
            }
        }
    }
}

pub struct Ui {
    pub session: Session,
    pub client: SharedClient,
    _manager: Option<Manager>,
    pub folder: TempDir,
    label: String,
    log: Vec<(String, Counts, Value)>,
}

fn outcome(result: onecarta_query::Result<impl serde::Serialize>) -> Value {
    result.map_or_else(|failure| json!({"error": failure}), |result| json!(result))
}

/// Less what depends on the clock or on a temporary folder.
fn stable(value: &Value) -> Value {
    let is_stable = |key: &str| {
        !key.ends_with("_ms")
            && !["elapsed_seconds", "path", "paths", "saved_at"].contains(&key)
            && !key.ends_with("resource_uri")
            && !key.ends_with("snapshot_id")
    };
    match value {
        Value::Object(map) => map
            .iter()
            .filter(|(key, _)| is_stable(key))
            .map(|(key, value)| (key.clone(), stable(value)))
            .collect::<serde_json::Map<_, _>>()
            .into(),
        other => other.clone(),
    }
}

impl Ui {
    /// A failure comes as `error`.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        fn ask<Q: Question>(session: &Session, arguments: Value) -> Value {
            outcome(
                serde_json::from_value::<Q>(arguments)
                    .unwrap()
                    .run(session.settings.shelf.as_ref().unwrap()),
            )
        }
        let result = match tool {
            stored::ResourceSearch::NAME => ask::<stored::ResourceSearch>(&self.session, arguments),
            stored::ResourceGetNode::NAME => {
                ask::<stored::ResourceGetNode>(&self.session, arguments)
            }
            stored::ResourceChildren::NAME => {
                ask::<stored::ResourceChildren>(&self.session, arguments)
            }
            UiTreeDiff::NAME => ask::<UiTreeDiff>(&self.session, arguments),
            _ => outcome(perform(&mut self.session, tool, arguments, Arc::new(()))),
        };
        self.log
            .push((tool.to_owned(), self.counts(), stable(&result)));
        result
    }

    #[track_caller]
    pub fn expect(&mut self, tool: &str, arguments: Value, expected: Value) -> Value {
        let result = self.call(tool, arguments);
        assert!(
            has(&result, &expected)
                && (result["error"].is_object() == expected["error"].is_object()),
            "{tool} gave {result}\nwithout {expected}, {}",
            self.label
        );
        result
    }

    /// It fails with this code and these words, and makes no changing call. Gives its suggestions.
    #[track_caller]
    pub fn refuses(&mut self, tool: &str, arguments: Value, code: &str, words: &str) -> Value {
        let before = self.counts().changes;
        let error = self.expect(tool, arguments, json!({"error": {"code": code}}))["error"].take();
        assert!(
            error["message"].as_str().unwrap().contains(words),
            "{error} lacks {words}"
        );
        assert_eq!(self.counts().changes, before, "{error}");
        error["suggestions"].clone()
    }

    #[track_caller]
    pub fn open(&mut self, link: &str) {
        self.expect(
            "open_navigation_link",
            json!({"navigation_link": link}),
            json!({"opened": true, "rehearsal": true}),
        );
    }

    /// It is then shown as `shown`.
    #[track_caller]
    pub fn set(&mut self, field: &str, value: &str, shown: &str) -> Value {
        self.expect(
            "set_field_value",
            json!({"field_name": field, "value": value}),
            json!({"set": true, "verified_value": shown}),
        )
    }

    #[track_caller]
    pub fn set_cell(&mut self, table: &str, field: &str, value: &str, shown: &str) -> Value {
        self.expect(
            "table_set_field",
            json!({"table": table, "field": field, "value": value}),
            json!({"set": true, "verified_value": shown}),
        )
    }

    #[track_caller]
    pub fn add_row(&mut self, table: &str) {
        self.expect(
            "table_add_row",
            json!({"name": table}),
            json!({"added": true}),
        );
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> Value {
        self.expect(
            "click_button",
            json!({"name": name}),
            json!({"pressed": true}),
        )
    }

    /// One column's cells.
    #[track_caller]
    pub fn column(&mut self, table: &str, title: &str) -> Vec<String> {
        let rows = self.expect(
            "table_rows",
            json!({"name": table, "limit": 1000}),
            json!({"found": true}),
        );
        rows["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["values"][title].as_str().unwrap().to_owned())
            .collect()
    }

    pub fn counts(&self) -> Counts {
        self.client.lock().counts
    }

    pub fn trips(&mut self, tool: &str, arguments: Value) -> usize {
        let before = self.session.round_trips;
        self.expect(tool, arguments, json!({}));
        self.session.round_trips - before
    }
}
