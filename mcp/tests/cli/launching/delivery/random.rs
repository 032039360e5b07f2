//! After any edits and partial deploys, the base equals the sources. The seeds are fixed.

use fastrand::Rng;

use super::super::Machine;

const STEPS: usize = 30;

/// The stems of a folder's descriptors.
fn any_of(machine: &Machine, rng: &mut Rng, folder: &str) -> String {
    let files = machine.files(&format!("src/base/{folder}")).into_keys();
    let names: Vec<String> = files
        .filter_map(|path| {
            path.strip_suffix(".xml")
                .filter(|name| !name.contains('/'))
                .map(str::to_owned)
        })
        .collect();
    rng.choice(names).unwrap_or_default()
}

/// It may well be one that is refused. `made` has the names of what earlier ones have added.
fn random_edit(machine: &Machine, rng: &mut Rng, new: &str, made: &mut Vec<String>) -> String {
    let [own, other] = [(); 2].map(|()| any_of(machine, rng, "Catalogs"));
    let earlier = rng
        .choice(made.iter().cloned())
        .unwrap_or(format!("Catalog.{own}"));
    let (name, properties) = match rng.u8(..12) {
        0 | 1 => (format!("Catalog.{new}"), String::new()),
        2 | 3 => (
            format!("Catalog.{own}.Attribute.{new}"),
            format!(" Type=CatalogRef.{other}"),
        ),
        4 => (
            format!("Catalog.{own}.Form.{new}"),
            " Purpose=List".to_owned(),
        ),
        5 => (format!("Catalog.{own}.Command.{new}"), String::new()),
        6 => (
            format!("Subsystem.Продажи.Subsystem.{new}"),
            format!(" Content=Catalog.{own}"),
        ),
        7 => (
            format!("Catalog.{own}.Attribute.{new}"),
            " --in Лояльность".to_owned(),
        ),
        8 => return format!("rename Catalog.{own} {new}"),
        9 => return format!("rename {earlier} {new}"),
        _ => return format!("remove {earlier}"),
    };
    made.push(name.clone());
    format!("add {name}{properties}")
}

fn holds_for(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let machine = Machine::deployed(&["ibcmd"]);
    let mut made = Vec::new();
    let mut partial_loads = 0;
    for step in 1..=STEPS {
        let edit = random_edit(&machine, &mut rng, &format!("Новое{step}"), &mut made);
        machine.attempt(&format!("edit {edit}"));
        let line = match rng.u8(..6) {
            0 => format!("deploy Catalog.{}", any_of(&machine, &mut rng, "Catalogs")),
            1 => "deploy --no-apply".to_owned(),
            _ if step % 5 == 0 => "deploy".to_owned(),
            _ => continue,
        };
        let run = machine.attempt(&format!("{line} --allow-data-loss"));
        assert_eq!(
            run.status, 0,
            "seed {seed}, step {step}, {line}: {}",
            run.stdout
        );
        partial_loads += run.stdout.matches(r#""whole":false"#).count();
        if line == "deploy" {
            machine.assert_delivered();
        }
    }
    machine.done("deploy --allow-data-loss");
    machine.assert_delivered();
    assert!(partial_loads >= 3, "seed {seed}");
}

/// `ONECARTA_DEPLOY_SEEDS=50` tries more.
#[test]
#[ignore = "needs the stand-in"]
fn after_random_edits_and_partial_deploys_the_base_equals_the_sources() {
    let count = std::env::var("ONECARTA_DEPLOY_SEEDS").map_or(2, |count| count.parse().unwrap());
    (0..count).for_each(holds_for);
}
