//! What one text has of the thing that is sought, by byte offset.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Mention {
    /// The name, which may be only a part of a word: `КоличествоОстаток`.
    pub range: Range<usize>,
    /// False where nothing breaks without the thing, as in a comment.
    pub is_use: bool,
}

#[derive(Default)]
pub struct Mentions {
    pub certain: Vec<Mention>,
    /// What a rename inserts, so that a query's columns keep their names.
    pub aliases: Vec<(usize, String)>,
    /// What may mean the thing, or something else of its name.
    pub doubtful: Vec<usize>,
}

impl Mentions {
    pub fn add_use(&mut self, range: Range<usize>) {
        self.add(range, true);
    }

    pub fn add(&mut self, range: Range<usize>, is_use: bool) {
        if !self.has(range.start) {
            self.certain.push(Mention { range, is_use });
        }
    }

    pub fn has(&self, offset: usize) -> bool {
        self.certain.iter().any(|one| one.range.start == offset)
    }

    pub fn is_empty(&self) -> bool {
        self.certain.is_empty() && self.doubtful.is_empty()
    }

    /// Takes in those of a part of the text. `place` gives the offset in the whole.
    pub fn absorb(&mut self, part: Mentions, place: impl Fn(usize) -> usize) {
        for Mention { range, is_use } in part.certain {
            let range = place(range.start)..place(range.end);
            self.certain.push(Mention { range, is_use });
        }
        for (at, alias) in part.aliases {
            self.aliases.push((place(at), alias));
        }
        self.doubtful.extend(part.doubtful.into_iter().map(place));
    }
}
