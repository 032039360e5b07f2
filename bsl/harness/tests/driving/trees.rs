//! `ui_tree`, and the trees that it stores.

use onecarta_driver::session::Settings;
use serde_json::{Value, json};

use crate::support::*;

fn nodes(node: &Value) -> Vec<&Value> {
    std::iter::once(node)
        .chain(
            node["children"]
                .as_array()
                .into_iter()
                .flatten()
                .flat_map(nodes),
        )
        .collect()
}

fn named<'t>(tree: &'t Value, name: &str) -> &'t Value {
    nodes(tree)
        .into_iter()
        .find(|node| node["name"] == name)
        .unwrap_or(&Value::Null)
}

#[test]
fn a_node_has_what_the_snapshot_knows_of_it() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        let tree = ui.call("ui_tree", json!({"include_rag_types": true}));
        let facts = json!({"type": ["СправочникСсылка.Контрагенты"], "binding": "Документ.РеализацияТоваров.Реквизит.Контрагент", "path": "Объект.Контрагент", "required": true, "origin": "Торговля"});
        let expected = json!({"type": "Тестируемое поле формы", "name": "Контрагент", "title": "Покупатель", "kind": "InputField", "rag_type": "СправочникСсылка.Контрагенты", "metadata": facts});
        assert_eq!(named(&tree, "Контрагент"), &expected);
        assert_eq!(named(&tree, "Лояльность_Карта")["metadata"]["origin"], "Лояльность");
        assert!(!tree.to_string().contains("added_by_code"));
        ui.open("e1cib/data/Справочник.Номенклатура");
        let outline = ui.call("ui_tree", json!({"profile": "diagnostic", "format": "outline"}))["text"].take();
        let line = "    - Тестируемое поле формы ВидНоменклатуры — Вид [required] type=ПеречислениеСсылка.ВидыНоменклатуры choices=Товар | Услуга\n";
        assert!(outline.as_str().unwrap().contains(line), "{outline}");
    });
}

#[test]
fn each_profile_filter_and_field_set_gives_its_part() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.set("Имя", "Анна", "Анна");
        let mut tree = |arguments| ui.expect("ui_tree", arguments, json!({}));
        let has_each = |tree: &Value| ["СтрокиДобавить", "Скрытое", "Дальнее"].map(|name| !named(tree, name).is_null());
        let plain = tree(json!({}));
        assert_eq!(has_each(&plain), [false; 3]);
        assert!(
            has(named(&plain, "Первая"), &json!({"current": true}))
                && has(named(&plain, "Закрытая"), &json!({"available": false, "current": null}))
        );
        assert!(
            has(&plain["tree_summary"], &json!({"hidden_children_count": 4, "types_count": {"by_family": {"tables": 2}}})),
            "{plain}"
        );
        assert_eq!(has_each(&tree(json!({"profile": "diagnostic"}))), [true, false, false]);
        assert_eq!(
            has_each(&tree(json!({"profile": "diagnostic", "include_command_panels": true, "command_panels": "off"}))),
            [false; 3]
        );
        let hidden = tree(json!({"include_hidden": true}));
        assert_eq!((has_each(&hidden), &named(&hidden, "Дальнее")["visible"]), ([false, true, true], &json!(false)));
        assert!(has(
            named(&tree(json!({"profile": "data"})), "Имя"),
            &json!({"data": "Анна", "rag_type": "Строка(5)", "rag": {"data_path": "Имя"}, "visible": null})
        ));
        assert!(has(
            named(&tree(json!({"profile": "full"})), "Имя"),
            &json!({"data": "Анна", "visible": true, "read_only": false})
        ));
        assert_eq!(named(&tree(json!({"fields": "name,value"})), "Имя"), &json!({"name": "Имя", "data": "Анна"}));
        assert_eq!(named(&tree(json!({"fields": "minimal"})), "Автор").as_object().unwrap().len(), 3);
        assert!(has(
            &tree(json!({"profile": "command_panels"})),
            &json!({"flat": true, "objects": [{"name": "ТегиДобавить"}, {"name": "ФормаКоманднаяПанель"}]})
        ));
        assert!(has(
            &tree(json!({"type": "таблицаформы"})),
            &json!({"count": 2, "objects": [{"name": "Теги", "children": null}]})
        ));
        assert!(has(
            &tree(json!({"parent_name": "строкигруппа"})),
            &json!({"name": "СтрокиГруппа", "tree_summary": {"nodes_count": 3}})
        ));
        assert!(has(
            &tree(json!({"parent_name": "Страницв"})),
            &json!({"reason": "parent_not_found", "suggestions": ["Страницы"]})
        ));
        assert!(tree(json!({"format": "yml", "name": "Имя"}))["yaml"].as_str().unwrap().contains("name: Имя"));
        for (mode, expected) in [
            ("include", [true, true, true, true]),
            ("flatten", [false, false, true, true]),
            ("flatten_layout", [false, true, true, true]),
            ("pages_only", [false, true, true, true]),
            ("exclude", [false, false, false, false]),
            ("exclude_empty", [true, true, true, true]),
        ] {
            let shaped = tree(json!({"group_mode": mode}));
            assert_eq!(
                ["СтрокиГруппа", "Вторая", "Теги", "СтрокиОт"].map(|name| !named(&shaped, name).is_null()),
                expected,
                "{mode}"
            );
        }
        ui.refuses("ui_tree", json!({"fields": "nmae,title"}), "invalid_argument", "there is no nmae");
    });
}

#[test]
fn a_tree_takes_two_round_trips_and_asks_nothing_that_the_snapshot_knows() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        let kinds = ui.counts().kinds;
        assert_eq!(
            ui.trips(
                "ui_tree",
                json!({"profile": "full", "include_hidden": true})
            ),
            2
        );
        assert_eq!(ui.counts().kinds, kinds);
        ui.set("Комментарий", "а", "а");
        ui.call("close_form", json!({}));
        assert_eq!(ui.trips("ui_tree", json!({})), 2);
    });
    let calls = |known| {
        let mut ui = Setup {
            known,
            ..Setup::on(&DEMO)
        }
        .start();
        ui.open("e1cib/list/Справочник.Контрагенты");
        let before = ui.counts().calls;
        assert_eq!(
            named(&ui.call("ui_tree", json!({})), "Наименование")["read_only"],
            true
        );
        ui.counts().calls - before
    };
    assert_eq!(
        calls(None) - calls(Some(&DEMO)),
        4 + 2 * 3,
        "one for each column, which is a label, and three for each addition that is left out"
    );
}

#[test]
fn stored_trees_are_searched_compared_and_acted_on() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        let store = json!({"delivery": "resource", "profile": "data", "command_panels": "exclude", "preview_max_nodes": 3});
        let before = ui.expect(
            "ui_tree",
            store.clone(),
            json!({"delivery_reason": "explicit_resource", "preview": {"nodes_count": 3, "truncated": true}}),
        );
        let uri = &before["resource_uri"];
        let id = &before["snapshot_id"];
        let found = ui.expect(
            "ui_tree_resource_search",
            json!({"resource_uri": uri, "text": "действует"}),
            json!({"count": 1, "rehearsal": true}),
        );
        let path = &found["objects"][0]["path"];
        let index_path = &found["objects"][0]["index_path"];
        assert_eq!(index_path, "/0/2");
        ui.expect(
            "ui_tree_resource_get_node",
            json!({"snapshot_id": id, "path": path}),
            json!({"node": {"rag_type": "Дата"}, "index_path": "/0/2"}),
        );
        ui.expect("ui_tree_resource_get_node", json!({"snapshot_id": id, "index_path": "/9"}), json!({"found": false}));
        ui.expect(
            "ui_tree_resource_children",
            json!({"snapshot_id": id}),
            json!({"node": {"children": [{"children_omitted_count": 18, "children": null}]}}),
        );
        ui.refuses(
            "ui_tree_resource_children",
            json!({"snapshot_id": "../../store/catalog"}),
            "invalid_argument",
            "resource_uri",
        );

        ui.set("Имя", "Анна", "Анна");
        ui.expect(
            "ui_tree_resource_action",
            json!({"snapshot_id": id, "index_path": "/0/0", "action": "field_value_text"}),
            json!({"value_text": "Анна"}),
        );
        let page =
            ui.call("ui_tree_resource_search", json!({"snapshot_id": id, "name": "Вторая"}))["objects"][0]["index_path"].take();
        ui.expect("ui_tree_resource_action", json!({"snapshot_id": id, "index_path": page}), json!({"activated": true}));
        let after = ui.call("ui_tree", store);
        let changed = json!([{"after": {"name": "Имя", "data": "Анна"}}, {"after": {"name": "Вторая", "current": true}}]);
        ui.expect(
            "ui_tree_diff",
            json!({"before_snapshot_id": id, "after_resource_uri": after["resource_uri"], "fields": "name,data,current"}),
            json!({"counts": {"added": 3, "removed": 2, "changed": 3}, "changed": changed}),
        );
        // A node that comes before the others moves none of them.
        let hidden = ui.call("ui_tree", json!({"delivery": "resource", "command_panels": "include"}));
        let bars = ui.call(
            "ui_tree_diff",
            json!({"before_snapshot_id": after["snapshot_id"], "after_snapshot_id": hidden["snapshot_id"]}),
        );
        assert!(
            has(&bars, &json!({"counts": {"removed": 0, "changed": 0}, "added": [{"name": "ФормаКоманднаяПанель"}]})),
            "{bars}"
        );
        ui.open(SALE);
        ui.refuses(
            "ui_tree_resource_action",
            json!({"snapshot_id": id, "index_path": "/0/0"}),
            "invalid_argument",
            "no longer the active form",
        );
    });
    let mut ui = Setup {
        settings: Settings {
            most_tree_tokens: 100,
            ..Settings::default()
        },
        ..Setup::on(&DEMO)
    }
    .start();
    ui.open(SALE);
    ui.expect(
        "ui_tree",
        json!({}),
        json!({"delivery_reason": "auto_threshold_exceeded"}),
    );
    ui.expect(
        "ui_tree",
        json!({"delivery": "inline"}),
        json!({"delivery": null}),
    );
}
