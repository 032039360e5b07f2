//! Finds modules that import each other.
//!
//! Each folder is judged by itself. Its members are its own file and its modules, each with all
//! that is inside it. Declaring a module, or passing its items on with `pub use`, is no import.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, Visibility};

use super::modules::{Module, Modules};

/// For each member, the members that it imports from, each with the imports that make it so.
type Graph = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

/// A line for each import that is part of a cycle.
pub fn cycles(modules: &Modules) -> Vec<String> {
    let graph = graph(modules);
    let mut lines = Vec::new();
    for (from, targets) in &graph {
        for (to, imports) in targets {
            if reaches(&graph, to, from) {
                let imports: Vec<&str> = imports.iter().map(String::as_str).collect();
                lines.push(format!("{from} -> {to}: {}", imports.join(", ")));
            }
        }
    }
    lines
}

fn graph(modules: &Modules) -> Graph {
    let mut graph = Graph::new();
    for (from, module) in &modules.0 {
        for path in named_paths(module) {
            let Some(target) = modules.resolve(from, &path) else {
                continue;
            };
            let Some(item) = target.item else { continue };
            if let Some((importer, imported)) = members(from, &target.module) {
                let file = from.rsplit("::").next().unwrap();
                graph
                    .entry(importer)
                    .or_default()
                    .entry(imported)
                    .or_default()
                    .insert(format!("{file} uses {item}"));
            }
        }
    }
    graph
}

/// The two members of one folder that hold these modules. `None` for one module, or for two crates.
fn members(left: &str, right: &str) -> Option<(String, String)> {
    let left: Vec<&str> = left.split("::").collect();
    let right: Vec<&str> = right.split("::").collect();
    let shared = left
        .iter()
        .zip(&right)
        .take_while(|(one, other)| one == other)
        .count();
    if shared == 0 || left == right {
        return None;
    }
    let member = |path: &[&str]| match path.get(..=shared) {
        Some(child) => child.join("::"),
        None => format!("{}::self", path.join("::")),
    };
    Some((member(&left), member(&right)))
}

fn reaches(graph: &Graph, start: &str, goal: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(member) = waiting.pop() {
        if seen.insert(member) {
            waiting.extend(
                graph
                    .get(member)
                    .into_iter()
                    .flat_map(BTreeMap::keys)
                    .map(String::as_str),
            );
        }
    }
    seen.contains(goal)
}

fn named_paths(module: &Module) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for import in &module.imports {
        if matches!(import.visibility, Visibility::Inherited) {
            paths.push(import.path.clone());
        }
    }
    for item in &module.items {
        if !matches!(item, Item::Use(_) | Item::Mod(_)) {
            collect_paths(item.to_token_stream(), &mut paths);
        }
    }
    paths
}

/// It goes by tokens, so that it also sees into macros.
fn collect_paths(tokens: TokenStream, paths: &mut Vec<Vec<String>>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is_mark = |at: usize, mark: char| matches!(tokens.get(at), Some(TokenTree::Punct(found)) if found.as_char() == mark);
    let mut at = 0;
    while at < tokens.len() {
        if let TokenTree::Group(group) = &tokens[at] {
            collect_paths(group.stream(), paths);
        }
        let is_method_or_field = at > 0 && is_mark(at - 1, '.');
        let mut path = Vec::new();
        while let Some(TokenTree::Ident(segment)) = tokens.get(at) {
            path.push(segment.to_string());
            if !(is_mark(at + 1, ':') && is_mark(at + 2, ':')) {
                break;
            }
            at += 3;
        }
        at += 1;
        // A lone word in lower case is a variable, unless it is called.
        let is_called = matches!(tokens.get(at), Some(TokenTree::Group(_)));
        let is_variable = path.len() == 1 && path[0].starts_with(char::is_lowercase) && !is_called;
        if !path.is_empty() && !is_method_or_field && !is_variable {
            paths.push(path);
        }
    }
}
