//! The first half of a build: every descriptor read, merged and completed.

use rayon::prelude::*;

use super::{Progress, Stage};
use crate::merge::{group, merge_object};
use crate::model::name::{owner, same};
use crate::model::{Kind, Layer, LayerId, LayerRole, Node, Problem, Property, Script};
use crate::read::{Log, Place, Stack};
use crate::resolve::{Linker, Links, World, complete};
use crate::store::encode;

/// What is stored of an object as it was read, and where its other files are.
pub struct Declared {
    pub id: u32,
    pub places: Vec<(LayerId, Place)>,
    pub blobs: Vec<(LayerId, Vec<u8>)>,
    pub links: Option<Vec<u8>>,
}

pub struct Objects {
    pub world: World,
    /// In the order of `world.objects`.
    pub declared: Vec<Declared>,
    /// Language codes, the default one first.
    pub languages: Vec<String>,
    pub log: Log,
}

struct Declaration {
    node: Node,
    place: Place,
    blob: Vec<u8>,
}

impl Declaration {
    fn new(node: Node, place: Place) -> Declaration {
        Declaration { blob: encode(&node), node, place }
    }
}

impl Objects {
    pub fn read(stack: &mut Stack, progress: &dyn Progress) -> Objects {
        let mut log = Log::default();
        let layers: Vec<Layer> = stack.sources.iter().map(|source| source.layer.clone()).collect();
        let declarations = read_declarations(stack, &mut log, progress);
        let groups =
            group(&declarations.iter().map(|declaration| &declaration.node).collect::<Vec<_>>(), &layers, &mut log.problems);

        let mut declarations: Vec<_> = declarations.into_iter().map(Some).collect();
        let (mut objects, mut declared) = (Vec::with_capacity(groups.len()), Vec::with_capacity(groups.len()));
        for members in groups {
            let mut stored = Declared { id: objects.len() as u32, places: Vec::new(), blobs: Vec::new(), links: None };
            let nodes = members.into_iter().filter_map(|at| declarations[at].take()).map(|Declaration { node, place, blob }| {
                stored.places.push((node.origin, place));
                stored.blobs.push((node.origin, blob));
                node
            });
            if let Some(object) = merge_object(nodes.collect(), &layers, &mut log.problems) {
                objects.push(object);
                declared.push(stored);
            }
        }

        let root = objects.iter().find(|object| object.kind == Kind::Configuration);
        log.problems.extend(root.and_then(|root| missing_base(root, &layers)));
        let (script, languages) = (script(root, &objects), languages(root, &objects));
        let mut world = World::new(objects, script, languages.first().cloned().unwrap_or_default());
        let linker = Linker::new(&world);
        let links: Vec<Links> = declared.par_iter().map(|declared| linker.links(declared.id)).collect();
        world.objects.par_iter_mut().zip(links).zip(&mut declared).for_each(|((object, links), declared)| {
            complete(object, &links, script);
            declared.links = (links != Links::default()).then(|| encode(&links));
        });
        Objects { world, declared, languages, log }
    }
}

/// In layer order, each layer's root first.
fn read_declarations(stack: &mut Stack, log: &mut Log, progress: &dyn Progress) -> Vec<Declaration> {
    progress.start(Stage::Descriptors, stack.sources.iter().map(|source| source.entries.len()).sum());
    let mut declarations = Vec::new();
    for source in &mut stack.sources {
        log.append(std::mem::take(&mut source.log));
        declarations.extend(source.root.clone().map(|root| Declaration::new(root, source.root_place())));
        let read = source.entries.par_iter().with_max_len(16).map(|entry| {
            let mut log = Log::default();
            let (node, place) = source.object(entry, &mut log);
            progress.advance(1);
            (Declaration::new(node, place), log)
        });
        for (declaration, object_log) in read.collect::<Vec<_>>() {
            declarations.push(declaration);
            log.append(object_log);
        }
    }
    declarations
}

fn missing_base(root: &Node, layers: &[Layer]) -> Option<Problem> {
    matches!(layers.first()?.role, LayerRole::Extension(_)).then(|| Problem {
        layer: 0,
        file: root.file.clone().unwrap_or_default(),
        line: root.line,
        message: "this is an extension and its base was not given, so what it adopts is known only in part; \
                  run `onecarta index BASE --extension PATH`"
            .to_owned(),
        subject: format!("{}.{}", Kind::Configuration.tag(), root.name),
    })
}

/// External files and old extensions do not say; then the names do.
fn script(root: Option<&Node>, objects: &[Node]) -> Script {
    match root.map(|root| (root.properties.word(Property::ScriptVariant), root.is_whole())) {
        Some((Some("Russian"), _)) => Script::Russian,
        Some((Some("English"), _) | (None, true)) => Script::English,
        _ if objects.iter().all(|object| object.name.is_ascii()) => Script::English,
        _ => Script::Russian,
    }
}

fn languages(root: Option<&Node>, objects: &[Node]) -> Vec<String> {
    let default = root.and_then(|root| owner(root.word(Property::DefaultLanguage))).map_or("", |(_, name)| name);
    let mut declared: Vec<&Node> = objects.iter().filter(|object| object.kind == Kind::Language).collect();
    declared.sort_by_key(|language| !same(&language.name, default));
    let mut codes: Vec<String> = Vec::new();
    let in_synonyms = objects.iter().flat_map(|object| object.synonym.iter()).map(|(code, _)| code);
    let named: Vec<&str> =
        declared.iter().map(|language| language.word(Property::LanguageCode)).filter(|code| !code.is_empty()).collect();
    for code in if named.is_empty() { in_synonyms.collect() } else { named } {
        if codes.iter().all(|known| known != code) {
            codes.push(code.to_owned());
        }
    }
    codes
}
