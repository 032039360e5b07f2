//! The third step of a build: merged objects get what others say of them, and their standard
//! members.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::objects::Objects;
use super::previous::Stored;
use crate::codec::encode;
use crate::model::name::{owner, same};
use crate::model::{Completeness, Kind, Node, Property, Script};
use crate::resolve::{Directory, Linker, Links, Need, World, complete};

pub struct Linked {
    /// Completed. Those that are absent are as the build before stored them.
    pub objects: Vec<OnceLock<Node>>,
    /// For each object that was completed here, its links as they are stored; they are empty if
    /// there are none.
    pub links: Vec<Option<Vec<u8>>>,
    pub script: Script,
    /// Language codes, the default one first.
    pub languages: Vec<String>,
}

pub fn link(objects: &mut Objects, directory: &Directory, stored: Option<&Stored>) -> Linked {
    let drafts = std::mem::take(&mut objects.drafts)
        .into_iter()
        .map(|draft| draft.map(OnceLock::from).unwrap_or_default())
        .collect();
    let load = |position: u32| {
        let id = objects.records[position as usize].id;
        stored
            .map(|stored| {
                stored.or_note_fault(stored.read(|snapshot| snapshot.merged(id, u16::MAX)))
            })
            .unwrap_or_default()
    };
    let world = World {
        directory,
        objects: drafts,
        load: &load,
        script: Script::default(),
        language: String::new(),
    };
    let root = world.of_kind(Kind::Configuration).next();
    let script = script(root, objects);
    let languages = languages(root, &world);

    let claims = objects
        .records
        .iter()
        .enumerate()
        .map(|(at, record)| (objects.heading(at).name.as_str(), &record.claims[..]));
    let linker = Linker::new(&world, claims);
    let link = |position: usize| {
        let heading = objects.heading(position);
        let record = &objects.records[position];
        let digest = linker.digest(
            position as u32,
            heading.kind,
            heading.completeness == Completeness::Whole,
        );
        let is_moved =
            |need: &Need| objects.redeclared.contains(need) || objects.changed.contains(need);
        let follows_a_change = Links::follow_references(heading.kind)
            && (objects.fresh[position].is_some() || record.outcome.needs.iter().any(is_moved));
        let is_relinked = digest != record.links_digest || follows_a_change;
        (
            digest,
            is_relinked,
            (is_relinked || objects.fresh[position].is_some())
                .then(|| linker.links(position as u32)),
        )
    };
    let results: Vec<_> = (0..objects.records.len())
        .into_par_iter()
        .with_min_len(256)
        .map(link)
        .collect();

    let mut linked = Linked {
        objects: world.objects,
        links: Vec::new(),
        script,
        languages,
    };
    let finish = |(object, (_, _, links)): (&mut OnceLock<Node>, &(u64, bool, Option<Links>))| {
        let Some((object, links)) = object.get_mut().zip(links.as_ref()) else {
            object.take();
            return None;
        };
        complete(object, links, script);
        Some(if *links == Links::default() {
            Vec::new()
        } else {
            encode(links)
        })
    };
    linked.links = linked
        .objects
        .par_iter_mut()
        .zip(&results)
        .map(finish)
        .collect();
    for (position, (digest, is_relinked, _)) in results.into_iter().enumerate() {
        objects.records[position].links_digest = digest;
        if is_relinked && stored.is_some() {
            let kind = objects.heading(position).kind;
            let needs: Vec<_> = objects
                .spellings(position)
                .map(|name| Need::content(kind, name))
                .collect();
            objects.changed.extend(needs);
        }
    }
    linked
}

/// External files and old extensions do not say; then the names do.
fn script(root: Option<&Node>, objects: &Objects) -> Script {
    match root.map(|root| {
        (
            root.properties.word(Property::ScriptVariant),
            root.is_whole(),
        )
    }) {
        Some((Some("Russian"), _)) => Script::Russian,
        Some((Some("English"), _) | (None, true)) => Script::English,
        _ if objects
            .entries
            .iter()
            .all(|entry| entry.heading.name.is_ascii()) =>
        {
            Script::English
        }
        _ => Script::Russian,
    }
}

fn languages(root: Option<&Node>, world: &World<'_>) -> Vec<String> {
    let default = root
        .and_then(|root| owner(root.word(Property::DefaultLanguage)))
        .map_or("", |(_, name)| name);
    let mut declared: Vec<&Node> = world.of_kind(Kind::Language).collect();
    declared.sort_by_key(|language| !same(&language.name, default));
    let mut codes: Vec<String> = Vec::new();
    let in_synonyms = (0..world.objects.len() as u32)
        .flat_map(|position| world.at(position).synonym.iter())
        .map(|(code, _)| code);
    let named: Vec<&str> = declared
        .iter()
        .map(|language| language.word(Property::LanguageCode))
        .filter(|code| !code.is_empty())
        .collect();
    for code in if named.is_empty() {
        in_synonyms.collect()
    } else {
        named
    } {
        if codes.iter().all(|known| known != code) {
            codes.push(code.to_owned());
        }
    }
    codes
}
