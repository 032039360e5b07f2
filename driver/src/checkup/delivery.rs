//! The whole loop of delivery on a scratch base, for `doctor --live`.

use std::path::Path;

use onecarta_deploy::artifacts::{Against, build, create_base, dump};
use onecarta_deploy::deploy::{DeployOptions, deploy};
use onecarta_deploy::pull::{PullOptions, pull};
use onecarta_deploy::repository::{Action, RepositoryOptions, repository};
use onecarta_deploy::{Context, Workplace, platform_check, status, support};
use onecarta_editor::{Addition, Options, Sources, apply, new_addition, read_batch, undo};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Store;
use onecarta_platform::{Observer, Target, unwritable};
use onecarta_query::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::check::Check;
use super::debugging;
use crate::named::has;

const CATALOG: &str = "Catalog.Склады";
const MODULE: &str = "CommonModules/Ценообразование/Ext/Module.bsl";

#[derive(Default, Serialize, Deserialize)]
pub struct Delivery {
    pub checks: Vec<Check>,
    /// Every command line, and what the platform answered.
    pub log: Vec<String>,
}

/// A failure does not end the run, since each later check still tells something.
struct Round<'a> {
    folder: &'a Path,
    store: &'a Store,
    workplace: Workplace<'a>,
    checks: Vec<Check>,
}

/// `folder` has the demo's sources in `base`, and gets all that is made.
pub fn run_checks(folder: &Path, observer: &dyn Observer) -> Delivery {
    let store = Store::at(folder.join("store"));
    let workplace = Workplace {
        observer,
        credentials: None,
        may_touch: &|_| Ok(()),
    };
    let mut round = Round {
        folder,
        store: &store,
        workplace,
        checks: Vec::new(),
    };
    round.check(
        "base create",
        json!({"bases": [{"name": "scratch"}]}),
        |_| {
            Ok(create_base(
                &store,
                "scratch",
                &folder.join("infobase"),
                None,
                true,
                workplace,
            )?
            .listing())
        },
    );
    round.exchanges();
    round.additions();
    round.platform_checks();
    round.debugger();
    round.repository();
    let mut log = Vec::new();
    for ledger in store
        .folder()
        .join("deploys")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
    {
        let mut files: Vec<_> = ledger
            .path()
            .join("logs")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path())
            .collect();
        files.sort();
        for file in files {
            log.extend(
                std::fs::read_to_string(file)
                    .unwrap_or_default()
                    .lines()
                    .map(str::to_owned),
            );
        }
    }
    Delivery {
        checks: round.checks,
        log,
    }
}

fn edit(context: Context<'_>, batch: &str) -> Result<()> {
    apply(context.sources, &read_batch(batch)?, &Options::default()).map(drop)
}

impl Round<'_> {
    fn check<T: Serialize>(
        &mut self,
        name: &str,
        expected: Value,
        work: impl FnOnce(Context<'_>) -> Result<T>,
    ) {
        if self.workplace.observer.is_cancelled() {
            return;
        }
        self.workplace.observer.waiting(name);
        let main = self.folder.join("base");
        let paths = self
            .store
            .paths_of(&main, None)
            .unwrap_or(SourcePaths::of(main));
        let sources = Sources {
            store: self.store,
            paths,
            snapshot: None,
            check_root: &|_| Ok(()),
            progress: &Silent,
        };
        let result = match work(Context {
            sources: &sources,
            workplace: self.workplace,
        }) {
            Ok(result) => json!(result),
            Err(failure) => json!({"error": failure}),
        };
        self.checks.push(Check {
            tool: name.to_owned(),
            arguments: Value::Null,
            passed: has(&result, &expected),
            expected,
            result,
        });
    }

    /// Makes the edits, and expects their deploy to be applied.
    fn deploys(&mut self, what: &str, batch: &str, options: DeployOptions, is_whole: bool) {
        let expected =
            json!({"bases": [{"loaded": true, "applied": true, "layers": [{"whole": is_whole}]}]});
        self.check(&format!("deploy of {what}"), expected, |context| {
            if !batch.is_empty() {
                edit(context, batch)?;
            }
            let mut deployed = deploy(context, &options)?;
            deployed.files.truncate(10);
            Ok(deployed)
        });
    }

    fn exchanges(&mut self) {
        self.deploys("everything", "", DeployOptions::default(), true);
        self.check(
            "status",
            json!({"layers": [{"in_base": [], "in_sources": []}]}),
            |context| status::status(context, None),
        );
        self.deploys(
            "a field",
            "- add: Catalog.Склады.Attribute.Проба",
            DeployOptions::default(),
            false,
        );
        let field = json!({"changes": [{"name": "Справочник.Склады.Реквизит.Проба"}]});
        self.check("pull", field, |context| {
            undo(context.sources, &Options::default())?;
            pull(
                context,
                &PullOptions {
                    names: vec![CATALOG.to_owned()],
                    overwrite: true,
                    ..PullOptions::default()
                },
            )
        });
        let catalog = "- add: Catalog.Пробы\n- {add: Catalog.Пробы.Form.ФормаСписка, properties: [Purpose=List]}";
        self.deploys("a new object", catalog, DeployOptions::default(), false);
        let removals = "- remove: Catalog.Пробы\n- remove: Catalog.Склады.Attribute.Проба";
        self.deploys(
            "removals",
            removals,
            DeployOptions {
                allow_data_loss: true,
                ..DeployOptions::default()
            },
            false,
        );
        self.check("support verify", json!({"matches": true}), |context| {
            support::verify(context, None, false)
        });
    }

    fn additions(&mut self) {
        let (folder, store, workplace) = (self.folder, self.store, self.workplace);
        for (what, name) in [
            (Addition::Extension, "extension"),
            (Addition::Processor, "processor"),
        ] {
            self.check(&format!("edit new {name}"), json!(true), |context| {
                let made = new_addition(
                    context.sources,
                    what,
                    &folder.join(name),
                    &[format!("Name={name}")],
                    &Options::default(),
                )?;
                Ok(made.result.applied)
            });
        }
        self.deploys("a new extension", "", DeployOptions::default(), true);
        let field = "- {add: Catalog.Склады.Attribute.extension_Проба, in: extension}";
        self.deploys(
            "an extension's field",
            field,
            DeployOptions::default(),
            false,
        );
        for (name, ending) in [("base", "cf"), ("extension", "cfe"), ("processor", "epf")] {
            self.check(
                &format!("build and dump of a .{ending}"),
                json!({"notes": []}),
                |_| {
                    let (file, against) = (
                        folder.join(name).with_extension(ending),
                        Against::Base(store, "scratch"),
                    );
                    build(&folder.join(name), &file, against, workplace)?;
                    dump(
                        &file,
                        &folder.join(format!("dump-{ending}")),
                        against,
                        workplace,
                    )
                },
            );
        }
    }

    fn platform_checks(&mut self) {
        let file = self.folder.join("base").join(MODULE);
        let sound = std::fs::read_to_string(&file).unwrap_or_default();
        let finding = json!({"findings": [{"file": MODULE, "line": 2}]});
        self.check("check --platform", finding, |context| {
            std::fs::write(&file, "Процедура Проба()\n\tА = ) 1;\nКонецПроцедуры\n")
                .map_err(unwritable)?;
            let found = deploy(
                context,
                &DeployOptions {
                    force: true,
                    no_apply: true,
                    ..DeployOptions::default()
                },
            );
            let found = found.and_then(|_| platform_check::check(context, None, &[]));
            std::fs::write(&file, &sound).map_err(unwritable)?;
            found
        });
        self.deploys("a module", "", DeployOptions::default(), false);
    }

    fn debugger(&mut self) {
        let folder = self.folder;
        self.check("a breakpoint", debugging::expected(), |context| {
            let modules = folder.join("base/Ext");
            std::fs::create_dir_all(&modules).map_err(unwritable)?;
            std::fs::write(
                modules.join("ManagedApplicationModule.bsl"),
                debugging::APPLICATION_MODULE,
            )
            .map_err(unwritable)?;
            deploy(context, &DeployOptions::default())?;
            debugging::round_trip(context, Target::File(folder.join("infobase")))
        });
    }

    fn repository(&mut self) {
        let options = RepositoryOptions {
            names: vec![CATALOG.to_owned()],
            ..RepositoryOptions::default()
        };
        let with_state =
            |state: &str| json!({"error": null, "objects": [{"name": CATALOG, "state": state}]});
        let place = self.folder.join("repository");
        self.check("repository create", json!({"error": null}), |context| {
            let action = Action::Create {
                address: onecarta_indexer::display_path(&place),
                user: "onecarta".to_owned(),
            };
            repository(context, &action, &RepositoryOptions::default())
        });
        self.check("repository lock", with_state("locked"), |context| {
            repository(context, &Action::Lock, &options)
        });
        // A base in a repository is loaded by the Designer, and the others were by ibcmd.
        self.deploys(
            "a locked object",
            "- {set: Catalog.Склады, properties: [Comment=Проба]}",
            DeployOptions::default(),
            false,
        );
        let commit = Action::Commit {
            comment: "Проба".to_owned(),
            keeps_locks: false,
        };
        self.check("repository commit", with_state("committed"), |context| {
            repository(context, &commit, &options)
        });
        let version = json!({"versions": [{"number": 2, "user": "onecarta", "comment": "Проба", "changed": [CATALOG]}]});
        self.check("repository history", version, |context| {
            repository(context, &Action::History { from: None }, &options)
        });
        for (name, action) in [
            ("repository update", Action::Update),
            ("repository disconnect", Action::Disconnect),
        ] {
            self.check(name, json!({"error": null}), |context| {
                repository(context, &action, &RepositoryOptions::default())
            });
        }
    }
}
