//! The command interface, and vendor support.

use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::Metadata;

use crate::support::*;

#[test]
fn a_sections_commands_are_hidden_placed_and_ordered() {
    for format in BOTH {
        let project = Project::base(format);
        let outcome = project.edit(
            "set Subsystem.Склад CommandsVisibility.Catalog.Склады=false,Role.Менеджер=true \
             CommandsPlacement.Catalog.Склады=NavigationPanelSeeAlso CommandsOrder.NavigationPanelSeeAlso=Report.ОстаткиТоваров,Catalog.Склады",
        );
        let details = serde_json::json!(outcome.changes[0].details).to_string();
        assert!(
            details.contains("Менеджер") && details.contains("NavigationPanelSeeAlso"),
            "{details}"
        );
        let file = project.read(&project.file(
            "Subsystems/Склад/Ext/CommandInterface.xml",
            "Subsystems/Склад/CommandInterface.cmi",
        ));
        let order = file.split("ommandsOrder>").nth(1).unwrap();
        assert!(
            [
                "ОстаткиТоваров.StandardCommand.Open",
                "Склады.StandardCommand.OpenList"
            ]
            .map(|one| order.find(one).unwrap())
            .is_sorted()
        );
        assert_eq!(
            file.contains("<Group>NavigationPanelSeeAlso<"),
            format == BOTH[0]
        );
        project.refuses(
            "set Subsystem.Склад CommandsVisibility.Catalog.Нет=false",
            "does not exist",
        );
        project.refuses(
            "set Subsystem.Склад CommandsOrder=Catalog.Склады",
            "CommandsOrder.NavigationPanelOrdinary=",
        );
    }
}

#[test]
fn the_order_of_subsystems_follows_a_move() {
    for format in BOTH {
        let project = Project::base(format);
        let is_first = |name: &str| {
            let file = project.read(&project.file(
                "Ext/CommandInterface.xml",
                "Configuration/CommandInterface.cmi",
            ));
            file.split("Subsystem.").nth(1).unwrap().starts_with(name)
        };
        project.edit("set Configuration SubsystemsOrder=Склад,Продажи");
        assert!(is_first("Склад"));
        project.edit("move Subsystem.Продажи --before Склад");
        assert!(is_first("Продажи"));
    }
}

#[test]
fn support_rules_change_digit_by_digit() {
    for format in BOTH {
        let project = Project::base(format);
        let snapshot = project.full_build();
        let root = snapshot.root().unwrap().unwrap().1.uuid.unwrap();
        let partners = snapshot.object(Kind::Catalog, "Контрагенты").unwrap();
        let things = [
            partners,
            partners.data_member("ИНН").unwrap(),
            snapshot.object(Kind::Catalog, "Склады").unwrap(),
        ];
        let [catalog, field, other] = things.map(|node| node.uuid.unwrap());
        let nil = "00000000-0000-0000-0000-000000000001";
        let list = |sealed: u8, rules: [u8; 4]| {
            let records = rules
                .iter()
                .zip([root, catalog, field, other])
                .map(|(rule, id)| format!("{rule},0,{id},{id},"));
            let records: String = records.collect();
            format!(
                "\u{feff}{{6,{sealed},1,{nil},{sealed},{nil},\"1,0\",\"Фирма \"\"А\"\"\",\"Поставка\",4,{records}0,0,0,1,0,0,0,1,0,1,0,1,1,1,1}}"
            )
        };
        let file = project.file(
            "Ext/ParentConfigurations.bin",
            "Configuration/ParentConfigurations.bin",
        );
        project.write(&file, &list(1, [1; 4]));

        project.refuses(
            "set Catalog.Контрагенты Support=editable",
            "SupportChanges=true",
        );
        project.edit("set Configuration SupportChanges=true");
        assert_eq!(project.read(&file), list(0, [0; 4]));
        project.edit("set Catalog.Контрагенты Support=editable; set Catalog.Контрагенты.ИНН Comment=Наш; set Catalog.Склады Support=removed");
        assert_eq!(project.read(&file), list(0, [0, 1, 1, 2]));
        project.refuses("add Catalog.Новый", "locked");
        project.refuses("set Catalog.Договоры Support=locked", "no vendor's support");
    }
}
