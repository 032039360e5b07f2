//! Looking terms up in a text index.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use tantivy::columnar::ColumnValues;
use tantivy::schema::IndexRecordOption;
use tantivy::{
    Directory, DocSet, Index, InvertedIndexReader, SegmentReader, TERMINATED, TantivyError,
};

use super::writer::{ENTRY_FIELDS, TERM_FIELDS};
use super::{Entry, Field};

const BLOCK: u32 = 64;

pub struct TextIndex {
    segments: Vec<Segment>,
    documents: u32,
    /// The documents of the objects that a patch replaces.
    hidden: FxHashSet<u32>,
}

struct Segment {
    first_document: u32,
    fields: Vec<Arc<InvertedIndexReader>>,
    entry: Vec<Arc<dyn ColumnValues<u64>>>,
    /// The entries, unpacked a block at a time as searches reach them.
    blocks: Vec<OnceCell<Vec<Entry>>>,
    documents: u32,
}

impl TextIndex {
    /// Opens segments directly: tantivy's own reader takes a lock file, and a store may be
    /// read-only.
    pub(crate) fn open(directory: impl Directory, generation: &str) -> tantivy::Result<TextIndex> {
        let index = Index::open(directory)?;
        let metas = index.load_metas()?;
        if metas.payload != Some(super::stamp(generation)) {
            return Err(TantivyError::SchemaError(
                "the text index belongs to another generation".into(),
            ));
        }
        let mut opened = TextIndex {
            segments: Vec::new(),
            documents: 0,
            hidden: FxHashSet::default(),
        };
        for meta in metas.segments {
            let reader = SegmentReader::open(&index.segment(meta))?;
            let fields = TERM_FIELDS
                .iter()
                .map(|name| reader.inverted_index(metas.schema.get_field(name)?));
            let entry = ENTRY_FIELDS.iter().map(|name| {
                // Every document has one value, so they need no index.
                let values = reader.fast_fields().u64(name)?.values;
                let lacking = || TantivyError::SchemaError("a document lacks its entry".into());
                (values.num_vals() == reader.max_doc())
                    .then_some(values)
                    .ok_or_else(lacking)
            });
            opened.segments.push(Segment {
                first_document: opened.documents,
                fields: fields.collect::<tantivy::Result<_>>()?,
                entry: entry.collect::<tantivy::Result<_>>()?,
                blocks: vec![OnceCell::new(); reader.max_doc().div_ceil(BLOCK) as usize],
                documents: reader.max_doc(),
            });
            opened.documents += reader.max_doc();
        }
        Ok(opened)
    }

    /// This index without the objects `replaced`, which is sorted, and with the documents of
    /// `patch`.
    pub(crate) fn patched(mut self, patch: TextIndex, replaced: &[u32]) -> TextIndex {
        for segment in &self.segments {
            let mut places = vec![0; segment.documents as usize];
            segment.entry[0].get_range(0, &mut places);
            let mut first = segment.first_document;
            for run in places.chunk_by(|left, right| *left as u32 == *right as u32) {
                let documents = first..first + run.len() as u32;
                first = documents.end;
                if replaced.binary_search(&(run[0] as u32)).is_ok() {
                    self.hidden.extend(documents);
                }
            }
        }
        let moved = patch.segments.into_iter().map(|segment| Segment {
            first_document: segment.first_document + self.documents,
            ..segment
        });
        self.segments.extend(moved);
        self.documents += patch.documents;
        self
    }

    pub fn count(&self) -> u32 {
        self.documents - self.hidden.len() as u32
    }

    pub fn documents(&self) -> impl Iterator<Item = u32> {
        (0..self.documents).filter(|document| !self.hidden.contains(document))
    }

    pub fn entry(&self, document: u32) -> Option<Entry> {
        if document >= self.documents {
            return None;
        }
        let segment = self
            .segments
            .iter()
            .rfind(|segment| segment.first_document <= document)?;
        let at = document - segment.first_document;
        let first = at - at % BLOCK;
        let unpack = |at| Entry::unpack([0, 1, 2].map(|column| segment.entry[column].get_val(at)));
        let block = segment.blocks[(at / BLOCK) as usize].get_or_init(|| {
            (first..segment.documents.min(first + BLOCK))
                .map(unpack)
                .collect()
        });
        Some(block[(at % BLOCK) as usize])
    }

    /// One more than the highest document.
    pub fn end(&self) -> u32 {
        self.documents
    }

    /// Calls `visit` with every document that has `term` in `field`.
    pub fn find(
        &self,
        field: Field,
        term: &str,
        mut visit: impl FnMut(u32),
    ) -> std::io::Result<()> {
        self.find_while(field, term, |document| {
            visit(document);
            true
        })
    }

    fn find_while(
        &self,
        field: Field,
        term: &str,
        mut visit: impl FnMut(u32) -> bool,
    ) -> std::io::Result<()> {
        for segment in &self.segments {
            let inverted = &segment.fields[field as usize];
            let Some(info) = inverted.terms().get(term)? else {
                continue;
            };
            let mut postings =
                inverted.read_postings_from_terminfo(&info, IndexRecordOption::Basic)?;
            while postings.doc() != TERMINATED {
                let document = segment.first_document + postings.doc();
                if !self.hidden.contains(&document) && !visit(document) {
                    return Ok(());
                }
                postings.advance();
            }
        }
        Ok(())
    }

    /// Whether a document has `term` in `field`.
    pub fn has(&self, field: Field, term: &str) -> std::io::Result<bool> {
        let mut is_found = false;
        self.find_while(field, term, |_| !std::mem::replace(&mut is_found, true))?;
        Ok(is_found)
    }

    /// The terms of `field` that start with one of `starts`, or anything between them, and that
    /// `keep` accepts.
    pub fn terms(
        &self,
        field: Field,
        starts: RangeInclusive<&str>,
        mut keep: impl FnMut(&str) -> bool,
    ) -> std::io::Result<Vec<String>> {
        let mut terms = Vec::new();
        let end = format!("{}{}", starts.end(), char::MAX);
        for segment in &self.segments {
            let mut stream = segment.fields[field as usize]
                .terms()
                .range()
                .ge(starts.start())
                .lt(&end)
                .into_stream()?;
            while stream.advance() {
                terms.extend(
                    std::str::from_utf8(stream.key())
                        .ok()
                        .filter(|term| keep(term))
                        .map(str::to_owned),
                );
            }
        }
        terms.sort_unstable();
        terms.dedup();
        Ok(terms)
    }
}
