//! Lists what other crates can name in a library, with its types.

use std::collections::BTreeSet;

use quote::ToTokens;
use syn::{Fields, FnArg, ImplItem, Item, Signature, TraitItem, Visibility};

use super::modules::{Modules, Target, defined_name};

/// A line for each item, field, variant and method, under each path that reaches it.
pub fn public_items(modules: &Modules, library: &str) -> BTreeSet<String> {
    let mut lister = Lister {
        modules,
        lines: BTreeSet::new(),
    };
    lister.module(library, library);
    lister.lines
}

struct Lister<'m> {
    modules: &'m Modules,
    lines: BTreeSet<String>,
}

impl Lister<'_> {
    /// Users reach `module` as `path`.
    fn module(&mut self, path: &str, module: &str) {
        let own = &self.modules.0[module];
        for item in &own.items {
            match item {
                Item::Mod(child) if is_public(&child.vis) => {
                    self.module(
                        &format!("{path}::{}", child.ident),
                        &format!("{module}::{}", child.ident),
                    );
                }
                _ if is_public_item(item) => {
                    let name = defined_name(item).unwrap();
                    self.item(&format!("{path}::{name}"), module, item);
                }
                _ => {}
            }
        }
        for import in own
            .imports
            .iter()
            .filter(|import| is_public(&import.visibility))
        {
            let imported = format!("{path}::{}", import.name);
            match self.modules.resolve(module, &import.path) {
                Some(Target { module, item: None }) if import.name == "*" => {
                    self.module(path, &module)
                }
                Some(Target { module, item: None }) => self.module(&imported, &module),
                Some(target) => self.target(&imported, &target),
                None => self.add(imported),
            }
        }
    }

    fn target(&mut self, path: &str, target: &Target) {
        for item in &self.modules.0[&target.module].items {
            if defined_name(item) == target.item {
                self.item(path, &target.module, item);
            }
        }
    }

    fn item(&mut self, path: &str, module: &str, item: &Item) {
        self.add(path.to_owned());
        match item {
            Item::Fn(function) => self.add(format!("{path}{}", signature(&function.sig))),
            Item::Const(constant) => self.add(format!("{path}: {}", type_text(&constant.ty))),
            Item::Struct(structure) => {
                self.add(format!("{path}{}", fields(&structure.fields, false)))
            }
            Item::Enum(enumeration) => {
                for variant in &enumeration.variants {
                    self.add(format!(
                        "{path}::{}{}",
                        variant.ident,
                        fields(&variant.fields, true)
                    ));
                }
            }
            Item::Trait(interface) => {
                for member in &interface.items {
                    match member {
                        TraitItem::Fn(method) => self.add(format!(
                            "{path}::{}{}",
                            method.sig.ident,
                            signature(&method.sig)
                        )),
                        TraitItem::Const(constant) => {
                            self.add(format!("{path}::{}", constant.ident))
                        }
                        TraitItem::Type(associated) => {
                            self.add(format!("{path}::{}", associated.ident))
                        }
                        _ => {}
                    }
                }
            }
            Item::Type(alias) => {
                let syn::Type::Path(aliased) = &*alias.ty else {
                    return;
                };
                if let Some(target) = self.modules.resolve(module, &segments(&aliased.path)) {
                    self.target(path, &target);
                }
            }
            _ => {}
        }
        self.methods(
            path,
            &Target {
                module: module.to_owned(),
                item: defined_name(item),
            },
        );
    }

    /// Those of every `impl` of the type, in whichever module.
    fn methods(&mut self, path: &str, owner: &Target) {
        for (name, module) in &self.modules.0 {
            for item in &module.items {
                let Item::Impl(block) = item else { continue };
                let syn::Type::Path(of) = &*block.self_ty else {
                    continue;
                };
                let of = segments(&of.path);
                let is_named = of.last() == owner.item.as_ref();
                if !is_named
                    || block.trait_.is_some()
                    || self.modules.resolve(name, &of).as_ref() != Some(owner)
                {
                    continue;
                }
                for member in &block.items {
                    match member {
                        ImplItem::Fn(method) if is_public(&method.vis) => {
                            self.add(format!(
                                "{path}::{}{}",
                                method.sig.ident,
                                signature(&method.sig)
                            ));
                        }
                        ImplItem::Const(constant) if is_public(&constant.vis) => {
                            self.add(format!("{path}::{}", constant.ident))
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// A line that lists fields becomes one line for each, so that a new field changes none.
    fn add(&mut self, lines: String) {
        let mut parts = lines.split('\n');
        let start = parts.next().unwrap();
        self.lines.insert(start.to_owned());
        self.lines
            .extend(parts.map(|field| format!("{start}{field}")));
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn is_public_item(item: &Item) -> bool {
    match item {
        Item::Const(item) => is_public(&item.vis),
        Item::Enum(item) => is_public(&item.vis),
        Item::Fn(item) => is_public(&item.vis),
        Item::Static(item) => is_public(&item.vis),
        Item::Struct(item) => is_public(&item.vis),
        Item::Trait(item) => is_public(&item.vis),
        Item::Type(item) => is_public(&item.vis),
        Item::Macro(_) => defined_name(item).is_some(),
        _ => false,
    }
}

fn segments(path: &syn::Path) -> Vec<String> {
    path.segments
        .iter()
        .map(|segment| segment.ident.to_string())
        .collect()
}

/// Each on a line of its own.
fn fields(fields: &Fields, are_all_public: bool) -> String {
    let mut lines = String::new();
    for (position, field) in fields.iter().enumerate() {
        if are_all_public || is_public(&field.vis) {
            let name = field
                .ident
                .as_ref()
                .map_or(position.to_string(), ToString::to_string);
            lines += &format!("\n.{name}: {}", type_text(&field.ty));
        }
    }
    lines
}

/// Without the names of parameters, which callers do not write.
fn signature(signature: &Signature) -> String {
    let mut parameters = Vec::new();
    for parameter in &signature.inputs {
        parameters.push(match parameter {
            FnArg::Receiver(receiver) => type_text(&receiver.ty),
            FnArg::Typed(typed) => type_text(&typed.ty),
        });
    }
    format!("({}){}", parameters.join(","), type_text(&signature.output))
}

/// Without spaces, trailing commas and the modules before a name, which all change when code is
/// moved or formatted.
fn type_text(written: &impl ToTokens) -> String {
    let mut text = String::new();
    for part in written.to_token_stream().to_string().split(" :: ") {
        let module = text
            .trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
            .len();
        if text[module..].starts_with(char::is_lowercase) {
            text.truncate(module);
        } else if !text.is_empty() {
            text += "::";
        }
        text += part;
    }
    text.replace(' ', "").replace(",)", ")").replace(",>", ">")
}
