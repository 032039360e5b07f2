//! Every platform member that we name, against the reference of the testing API.

use onecarta_driver::seam::member::KINDS;
use onecarta_driver::seam::{Method, ObjectType, Property};
use onecarta_harness::{CORE_MEMBERS, Expression, modules};
use serde_json::Value;

fn list<'v>(value: &'v Value, key: &str) -> impl Iterator<Item = &'v Value> + Clone {
    value[key].as_array().into_iter().flatten()
}

fn counts(member: &Value) -> std::ops::RangeInclusive<usize> {
    list(member, "params")
        .filter(|one| one["optional"] != true)
        .count()..=list(member, "params").count()
}

#[test]
#[ignore = "needs ONECARTA_SHARED, the folder with reference/test-client-api.json"]
fn the_reference_has_every_member_that_we_name() {
    let file = std::path::Path::new(&std::env::var_os("ONECARTA_SHARED").expect("ONECARTA_SHARED"))
        .join("reference/test-client-api.json");
    let api: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let of_type = |of: ObjectType| {
        list(&api, "types")
            .find(|one| one["ru"] == of.russian() && one["en"] == of.english())
            .unwrap_or_else(|| panic!("{of:?}"))
    };
    let kind = |tag: &str| KINDS.iter().find(|(_, known)| *known == tag).unwrap().0;

    for method in Method::ALL {
        let signature = method.signature();
        for &of in signature.types {
            let kinds: Vec<Value> = if signature.kinds.is_empty() || of != ObjectType::Field {
                vec![Value::Null]
            } else {
                signature.kinds.iter().map(|tag| kind(tag).into()).collect()
            };
            for kind in kinds {
                let is_it = |one: &&Value| {
                    one["ru"] == signature.russian
                        && one["en"] == format!("{method:?}")
                        && one["only_for_kind"] == kind
                };
                let member = list(of_type(of), "methods")
                    .find(is_it)
                    .unwrap_or_else(|| panic!("{of:?} {kind} has no {method:?}"));
                assert!(
                    signature
                        .arguments
                        .clone()
                        .all(|count| counts(member).contains(&count)),
                    "{of:?}.{method:?}"
                );
            }
        }
    }
    for (&of, property) in ObjectType::ALL
        .iter()
        .flat_map(|of| Property::ALL.map(|property| (of, property)))
    {
        assert_eq!(
            list(of_type(of), "properties").any(|one| one["ru"] == property.russian()),
            property.exists_on(of),
            "{of:?}.{property:?}"
        );
    }

    let all = |key: &'static str| list(&api, "types").flat_map(move |one| list(one, key));
    let mut checked = 0;
    for module in modules().unwrap() {
        for expression in module.expressions() {
            let is_known = match expression {
                Expression::Member(on, name) => match &**on {
                    Expression::Name(kinds) if kinds.starts_with("Вид") => list(&api, "enums")
                        .any(|one| {
                            one["ru"] == *kinds && list(one, "values").any(|value| value == name)
                        }),
                    _ => {
                        CORE_MEMBERS.contains(&name.as_str())
                            || all("properties").any(|one| one["ru"] == *name)
                    }
                },
                Expression::Method(_, name, arguments) => {
                    CORE_MEMBERS.contains(&name.as_str())
                        || all("methods")
                            .any(|one| one["ru"] == *name && counts(one).contains(&arguments.len()))
                }
                Expression::New(name, arguments)
                    if name.contains("Тестируем") || name.contains("WebSocket") =>
                {
                    list(&api, "types")
                        .filter(|one| one["ru"] == *name)
                        .flat_map(|one| list(one, "constructors"))
                        .any(|one| counts(one).contains(&arguments.len()))
                }
                Expression::Text(name) if name.starts_with("Тестируем") => {
                    list(&api, "types").any(|one| one["ru"] == *name)
                }
                _ => continue,
            };
            assert!(is_known, "{expression:?}");
            checked += 1;
        }
    }
    assert!(checked > 150, "{checked}");
}
