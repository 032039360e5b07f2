//! Two users of one repository, each with a base and a checkout.

use serde_json::{Value, json};

use super::super::{Machine, PASSWORD, expect};
use super::{INSTALLS, WAREHOUSES};
use crate::credentials::add;

fn with_state(name: &str, state: &str) -> Value {
    json!({"objects": [{"name": name, "state": state}]})
}

/// Анна's base `dev` has made the repository `shared`.
fn with_repository() -> Machine {
    let machine = Machine::deployed(INSTALLS[0]);
    machine.done("repository connect shared --user Анна --create");
    machine
}

#[test]
#[ignore = "needs Xvfb"]
fn a_partial_lock_is_reported_and_a_lock_pulls_what_it_fetches() {
    let machine = with_repository();
    machine.done("base create second second");
    let colleague = machine.colleague("second");
    colleague("repository connect shared --user Борис");
    colleague("pull");
    colleague("repository lock Catalog.Склады Catalog.Контрагенты");
    colleague("edit set Catalog.Склады Comment=Их");
    machine.fails(
        "repository commit -m Рано --store their-store",
        "deploy --no-apply",
    );
    colleague("deploy");
    expect(
        colleague("repository commit Catalog.Склады -m -Первая\nВторая"),
        with_state("Catalog.Склады", "committed"),
    );

    let report = machine.fails(
        "repository lock Справочник.Контрагенты Справочник.Склады.Реквизит.Код Catalog.Нет",
        "not done for",
    );
    expect(
        report.clone(),
        json!({"objects": [{"name": "Catalog.Контрагенты", "state": "locked_by_other", "user": "Борис"}]}),
    );
    for (name, state) in [
        ("Catalog.Склады", "locked"),
        ("Catalog.Склады", "fetched"),
        ("Catalog.Нет", "unknown"),
    ] {
        expect(report.clone(), with_state(name, state));
    }
    assert!(
        machine
            .read(&format!("src/base/{WAREHOUSES}"))
            .contains("Их")
    );
    assert_eq!(
        machine.done("repository status")["objects"],
        json!([{"name": "Catalog.Склады", "state": "locked"}])
    );
    expect(
        machine.done("repository lock Catalog.Склады"),
        with_state("Catalog.Склады", "locked"),
    );
    expect(
        machine.fails("repository unlock Catalog.Контрагенты", "not done for"),
        with_state("Catalog.Контрагенты", "not_reported"),
    );

    let version = json!({"number": 2, "user": "Борис", "comment": "-Первая\nВторая", "changed": ["Catalog.Склады"]});
    expect(
        machine.done("repository history Catalog.Склады --from 2"),
        json!({"versions": [version]}),
    );

    colleague("repository lock Configuration");
    colleague("edit add Catalog.Новый");
    colleague("deploy");
    colleague("repository commit -m Новый");
    machine.done("repository unlock");
    expect(
        machine.done("repository update"),
        with_state("Catalog.Новый", "fetched"),
    );
    machine.done("deploy");
    assert_eq!(machine.differences("theirs/base", "src/base"), [""; 0]);
    machine.assert_delivered();
}

#[test]
#[ignore = "needs Xvfb"]
fn nothing_that_is_not_committed_is_lost_without_its_flag() {
    let machine = with_repository();
    machine.done("edit set Catalog.Склады Comment=Наш");
    machine.fails("deploy", "repository lock");
    machine.fails("deploy --all", "takes no whole load");
    machine.fails("repository lock", "name the objects");
    machine.done("repository lock Catalog.Склады");
    machine.done("deploy");
    machine.fails("repository update", "--discard-changes");
    expect(
        machine.fails("repository unlock", "--discard-changes"),
        with_state("Catalog.Склады", "changed"),
    );
    machine.fails("repository disconnect", "locked objects");
    machine.assert_delivered();

    machine.write("shared/users.txt", &format!("Анна:{PASSWORD}"));
    machine.fails("repository history", "the repository refused the login");
    add(
        &machine,
        PASSWORD,
        &["--url", "shared", "--username", "Анна"],
    );
    let report = machine.done("repository unlock --discard-changes");
    assert!(
        !machine
            .read(report["log"].as_str().unwrap())
            .contains(PASSWORD)
    );
    assert!(
        !machine
            .read(&format!("src/base/{WAREHOUSES}"))
            .contains("Наш")
    );

    // Someone disconnects the base behind our back, and an update would then replace it.
    let bases = machine.read("onecarta-bases.json");
    machine.done("repository disconnect");
    machine.done("edit set Catalog.Склады Comment=Свой");
    machine.done("deploy");
    machine.write("onecarta-bases.json", &bases);
    machine.fails("repository update", "would then replace its configuration");
    machine.fails("repository connect shared --user Анна", "--replace");
    assert_eq!(
        machine.differences("src/base", "dev/configuration"),
        [""; 0]
    );
}
