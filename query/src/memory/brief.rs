//! What an agent should know at the start of a conversation, within a number of tokens.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::Notes;
use super::find::Finder;
use super::markdown::{Entry, Parsed};
use crate::note::{Label, Note, NoteKind, NoteProblem};
use crate::view::bytes;
use crate::{Code, Failure, Result};

pub const DEFAULT_TOKENS: usize = 1500;
const LEAST_TOKENS: usize = 50;
/// Of JSON, in Russian or English, with room to spare.
const BYTES_IN_A_TOKEN: f32 = 2.6;
/// The latest entries that tell what is being worked on.
const RECENT: usize = 3;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Brief {
    pub plan: Vec<Note>,
    /// The journal's entries that have an `open` and are not closed.
    pub open_ends: Vec<Note>,
    pub dead_ends: Vec<Note>,
    /// The journal's, and then the other kinds'.
    pub latest: Vec<Note>,
    /// How many notes are left out.
    pub more: usize,
    /// The first fault in the files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<NoteProblem>,
}

fn section_of(entry: &Entry<'_>) -> usize {
    match entry.kind {
        NoteKind::Plan => 0,
        _ if entry.first(Label::Open).is_some() && entry.first(Label::Closed).is_none() => 1,
        NoteKind::DeadEnd => 2,
        _ => 3,
    }
}

/// By the words of `about`; else by the objects, and then the words, of the plan and the latest
/// entries.
fn sort_dead_ends<'t>(
    dead_ends: &mut Vec<&Entry<'t>>,
    at_hand: &[&Entry<'t>],
    about: Option<&str>,
) {
    fn objects<'t>(entry: &Entry<'t>) -> impl Iterator<Item = Option<&'t str>> {
        entry
            .anchors()
            .map(|(anchor, _)| anchor.name.split('.').nth(1))
    }
    let in_work: Vec<_> = match about {
        None => at_hand.iter().flat_map(|entry| objects(entry)).collect(),
        Some(_) => Vec::new(),
    };
    let words = at_hand
        .iter()
        .map(|entry| entry.title)
        .collect::<Vec<_>>()
        .join(" ");
    let mut scored: Vec<_> = Finder::new(about.unwrap_or(&words))
        .scores(dead_ends)
        .into_iter()
        .zip(dead_ends.drain(..))
        .collect();
    scored.sort_by_cached_key(|(score, entry)| {
        (
            !objects(entry).any(|object| in_work.contains(&object)),
            score.order(),
            Reverse(entry.recency()),
        )
    });
    dead_ends.extend(scored.into_iter().map(|(_, entry)| entry));
}

impl Notes {
    pub fn brief(&self, tokens: usize, about: Option<&str>) -> Result<Brief> {
        if tokens < LEAST_TOKENS {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("a brief needs at least {LEAST_TOKENS} tokens"),
            ));
        }
        let Parsed {
            entries, problems, ..
        } = self.parse();
        let mut sections: [Vec<&Entry<'_>>; 4] = Default::default();
        for entry in entries.iter().filter(|entry| !entry.is_past()) {
            sections[section_of(entry)].push(entry);
        }
        let [plan, open_ends, dead_ends, latest] = &mut sections;
        latest.sort_by_cached_key(|entry| {
            (entry.kind != NoteKind::Journal, Reverse(entry.recency()))
        });
        let at_hand: Vec<_> = [&*plan, open_ends, latest]
            .into_iter()
            .flat_map(|all| all.iter().take(RECENT))
            .copied()
            .collect();
        sort_dead_ends(dead_ends, &at_hand, about);

        // The sections take turns, so that a long plan does not crowd out the rest.
        let longest = sections.iter().map(Vec::len).max().unwrap_or(0);
        let turns = (0..longest).flat_map(|at| {
            sections
                .iter()
                .enumerate()
                .filter_map(move |(of, all)| Some((of, *all.get(at)?)))
        });
        let total = sections.iter().map(Vec::len).sum();
        let mut brief = Brief {
            problems: problems.into_iter().take(1).collect(),
            more: total,
            ..Brief::default()
        };
        let mut room = ((tokens as f32 * BYTES_IN_A_TOKEN) as usize).saturating_sub(bytes(&brief));
        for (turn, (section, entry)) in turns.enumerate() {
            let whole = Note {
                source: None,
                ..entry.note()
            };
            let mut short = whole.shortened();
            short.parts.extend(
                whole
                    .parts
                    .get(&Label::Open)
                    .map(|open| (Label::Open, open.clone())),
            );
            // Whole notes leave half of what remains for titles, unless none are to come.
            let share = if turn + 1 == total { room } else { room / 2 };
            let fitting = [(whole, share), (short, room)]
                .into_iter()
                .find(|(note, room)| bytes(note) <= *room);
            let Some((note, _)) = fitting else {
                if turn >= sections.len() {
                    break;
                }
                continue;
            };
            room -= bytes(&note);
            brief.more -= 1;
            [
                &mut brief.plan,
                &mut brief.open_ends,
                &mut brief.dead_ends,
                &mut brief.latest,
            ][section]
                .push(note);
        }
        Ok(brief)
    }
}
