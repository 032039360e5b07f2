//! The workspace's modules as parsed source, and what a path in one of them names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use quote::ToTokens;
use syn::{Attribute, Item, UseTree, Visibility};

/// Imports of imports are followed this far, which also ends a loop of glob imports.
const MAX_HOPS: usize = 12;

pub struct Module {
    pub file: PathBuf,
    /// Without those that exist only in tests.
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
}

pub struct Import {
    /// The name that it has in the importing module, or `*`.
    pub name: String,
    pub path: Vec<String>,
    pub visibility: Visibility,
}

/// A module, or an item in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub module: String,
    pub item: Option<String>,
}

/// By full path, such as `onecarta_query::form::element`.
#[derive(Default)]
pub struct Modules(pub BTreeMap<String, Module>);

impl Modules {
    pub fn add_crate(&mut self, name: &str, root_file: &Path) {
        self.add_file(name, root_file, root_file.parent().unwrap());
    }

    fn add_file(&mut self, path: &str, file: &Path, folder: &Path) {
        let text = std::fs::read_to_string(file).unwrap();
        let parsed =
            syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.add_items(path, file, folder, parsed.items);
    }

    /// `folder` holds the files of the module's own modules.
    fn add_items(&mut self, path: &str, file: &Path, folder: &Path, mut items: Vec<Item>) {
        items.retain(|item| !is_for_tests(item));
        let mut imports = Vec::new();
        for item in &items {
            if let Item::Use(import) = item {
                flatten(&import.tree, Vec::new(), &import.vis, &mut imports);
            }
            let Item::Mod(child) = item else { continue };
            let child_path = format!("{path}::{}", child.ident);
            let child_folder = folder.join(child.ident.to_string());
            if let Some((_, inline)) = &child.content {
                self.add_items(&child_path, file, &child_folder, inline.clone());
            } else if child_folder.join("mod.rs").exists() {
                self.add_file(&child_path, &child_folder.join("mod.rs"), &child_folder);
            } else {
                self.add_file(
                    &child_path,
                    &child_folder.with_extension("rs"),
                    &child_folder,
                );
            }
        }
        self.0.insert(
            path.to_owned(),
            Module {
                file: file.to_owned(),
                items,
                imports,
            },
        );
    }

    /// Where `path`, as written in the module `from`, is defined. `None` for local names and
    /// outside crates.
    pub fn resolve(&self, from: &str, path: &[String]) -> Option<Target> {
        self.resolve_within(from, path, false, MAX_HOPS)
    }

    fn resolve_within(
        &self,
        from: &str,
        path: &[String],
        wants_module: bool,
        hops: usize,
    ) -> Option<Target> {
        let mut target = Target {
            module: from.to_owned(),
            item: None,
        };
        for (position, segment) in path.iter().enumerate() {
            match segment.as_str() {
                _ if target.item.is_some() => break,
                "self" => {}
                "crate" => target.module = from.split("::").next()?.to_owned(),
                "super" => target.module = target.module.rsplit_once("::")?.0.to_owned(),
                name if position == 0 && path.len() > 1 && self.0.contains_key(name) => {
                    target.module = name.to_owned()
                }
                name => {
                    target = self.look_up(
                        &target.module,
                        name,
                        wants_module || position + 1 < path.len(),
                        hops,
                    )?
                }
            }
        }
        Some(target)
    }

    /// A function may have the name of a module, so `wants_module` says which comes first.
    fn look_up(&self, module: &str, name: &str, wants_module: bool, hops: usize) -> Option<Target> {
        let own = self.0.get(module)?;
        let child = Target {
            module: format!("{module}::{name}"),
            item: None,
        };
        let has_child = self.0.contains_key(&child.module);
        if has_child && wants_module {
            return Some(child);
        }
        if own
            .items
            .iter()
            .any(|item| defined_name(item).is_some_and(|defined| defined == name))
        {
            return Some(Target {
                module: module.to_owned(),
                item: Some(name.to_owned()),
            });
        }
        let hops = hops.checked_sub(1)?;
        if let Some(import) = own.imports.iter().find(|import| import.name == name) {
            return self.resolve_within(module, &import.path, wants_module, hops);
        }
        if has_child {
            return Some(child);
        }
        for glob in own
            .imports
            .iter()
            .filter(|import| import.name == "*" && import.path[0] != name)
        {
            let source = self
                .resolve_within(module, &glob.path, true, hops)
                .filter(|source| source.item.is_none());
            if let Some(found) =
                source.and_then(|source| self.look_up(&source.module, name, wants_module, hops))
            {
                return Some(found);
            }
        }
        None
    }
}

/// A macro that defines a type counts under the first name in it, as in
/// `kinds! { pub enum Kind … }`.
pub fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Macro(item) => return name_defined_by_macro(item),
        _ => return None,
    };
    Some(name.to_string())
}

fn name_defined_by_macro(item: &syn::ItemMacro) -> Option<String> {
    let text = item.mac.tokens.to_string();
    let (_, after) = text
        .split_once("pub enum ")
        .or_else(|| text.split_once("pub struct "))?;
    let name: String = after
        .chars()
        .take_while(char::is_ascii_alphanumeric)
        .collect();
    (!name.is_empty()).then_some(name)
}

fn is_for_tests(item: &Item) -> bool {
    let attributes: &[Attribute] = match item {
        Item::Mod(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    };
    attributes
        .iter()
        .any(|attribute| attribute.meta.to_token_stream().to_string() == "cfg (test)")
}

fn flatten(
    tree: &UseTree,
    mut path: Vec<String>,
    visibility: &Visibility,
    imports: &mut Vec<Import>,
) {
    let name = match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, visibility, imports);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, path.clone(), visibility, imports);
            }
            return;
        }
        UseTree::Name(last) if last.ident == "self" => path.last().unwrap().clone(),
        UseTree::Name(last) => path.push_mut(last.ident.to_string()).clone(),
        UseTree::Rename(last) => {
            path.push(last.ident.to_string());
            last.rename.to_string()
        }
        UseTree::Glob(_) => "*".to_owned(),
    };
    imports.push(Import {
        name,
        path,
        visibility: visibility.clone(),
    });
}
