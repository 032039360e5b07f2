//! The rules that the parsed source must keep.

use std::path::{Path, PathBuf};

use quote::ToTokens;
use syn::Item;

use super::cycles::cycles;
use super::modules::Modules;
use super::public_items::public_items;
use crate::Scratch;
use crate::surface::assert_keeps_released;

const CRATES: [(&str, &str); 9] = [
    ("onecarta_syntax", "bsl/syntax/src/lib.rs"),
    ("onecarta_indexer", "indexer/src/lib.rs"),
    ("onecarta_query", "query/src/lib.rs"),
    ("onecarta_platform", "driver/platform/src/lib.rs"),
    ("onecarta_driver", "driver/src/lib.rs"),
    ("onecarta", "mcp/src/lib.rs"),
    ("onecarta_harness", "bsl/harness/src/lib.rs"),
    (
        "onecarta_stand_in",
        "bsl/harness/src/bin/onecarta-stand-in/main.rs",
    ),
    ("onecarta_generator", "corpora/generator/src/lib.rs"),
];

/// Each has an alias under its released name, so a signature with it is the same as before.
const RENAMED_TYPES: [(&str, &str); 1] = [(",Occasion,", ",Deed,")];

fn workspace() -> Modules {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut modules = Modules::default();
    for (name, file) in CRATES {
        modules.add_crate(name, &root.join(file));
    }
    modules
}

#[test]
fn no_modules_import_each_other() {
    let cycles = cycles(&workspace());
    assert!(
        cycles.is_empty(),
        "these imports close a cycle:\n{}",
        cycles.join("\n")
    );
}

#[test]
fn a_cycle_is_found_through_a_folder_a_reexport_and_an_inline_path() {
    let scratch = Scratch::new();
    scratch.write("lib.rs", "mod low; mod high; pub use high::Top;");
    scratch.write("high.rs", "use crate::low::Bottom; pub struct Top(Bottom);");
    scratch.write("low/mod.rs", "mod inner; pub struct Bottom;");
    let found = |inner: &str| {
        scratch.write("low/inner.rs", inner);
        let mut modules = Modules::default();
        modules.add_crate("toy", &scratch.path("lib.rs"));
        cycles(&modules)
    };
    assert_eq!(found("fn f(_: super::Bottom) {}"), [""; 0]);
    assert_eq!(
        found("fn f(_: crate::Top) {}"),
        [
            "toy::high -> toy::low: high uses Bottom",
            "toy::low -> toy::high: inner uses Top"
        ]
    );
}

#[test]
fn released_public_items_keep_their_paths_and_types() {
    let modules = workspace();
    let mut items = std::collections::BTreeSet::new();
    for (name, _) in CRATES {
        items.extend(public_items(&modules, name));
    }
    for (now, released) in RENAMED_TYPES {
        let spelled_as_released: Vec<_> = items
            .iter()
            .map(|item| item.replace(now, released))
            .collect();
        items.extend(spelled_as_released);
    }
    assert_keeps_released("public-items.txt", &items);
}

/// A tool's arguments are what derives `Deserialize`. A plain path there would escape the limits.
#[test]
fn a_path_in_a_tools_arguments_has_a_type_that_applies_the_limits() {
    let mut checked = 0;
    for (name, module) in &workspace().0 {
        if !name.starts_with("onecarta::operations") {
            continue;
        }
        for item in &module.items {
            let text = item.to_token_stream().to_string();
            if matches!(item, Item::Struct(_) | Item::Enum(_)) && text.contains("Deserialize") {
                checked += 1;
                let file: &Path = &module.file;
                assert!(
                    !text.contains("PathBuf"),
                    "{}: use InputPath, OutputPath or SourcePath",
                    file.display()
                );
            }
        }
    }
    assert!(checked > 30, "{checked}");
}
