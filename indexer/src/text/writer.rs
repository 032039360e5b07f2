//! Building a text index in memory, and saving it.

use std::path::Path;

use tantivy::directory::{MmapDirectory, RamDirectory};
use tantivy::indexer::{NoMergePolicy, UserOperation};
use tantivy::schema::{FAST, Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::store::Compressor;
use tantivy::{Index, IndexSettings, IndexWriter, TantivyDocument};

use super::Document;

pub(super) const TERM_FIELDS: [&str; 3] = ["name", "title", "text"];
pub(super) const ENTRY_FIELDS: [&str; 3] = ["place", "traits", "copy"];

/// Takes documents from any thread, and inverts them on a thread of its own.
pub struct TextWriter {
    directory: RamDirectory,
    writer: IndexWriter,
    terms: [Field; 3],
    entry: [Field; 3],
}

impl TextWriter {
    pub fn new(objects: usize) -> tantivy::Result<TextWriter> {
        // Terms arrive analyzed, and ranking is ours: no frequencies, positions or norms.
        let indexing = TextFieldIndexing::default()
            .set_tokenizer("whitespace")
            .set_index_option(IndexRecordOption::Basic)
            .set_fieldnorms(false);
        let mut schema = Schema::builder();
        let terms = TERM_FIELDS.map(|name| {
            schema.add_text_field(
                name,
                TextOptions::default().set_indexing_options(indexing.clone()),
            )
        });
        let entry = ENTRY_FIELDS.map(|name| schema.add_u64_field(name, FAST));
        let settings = IndexSettings {
            docstore_compression: Compressor::None,
            docstore_compress_dedicated_thread: false,
            ..IndexSettings::default()
        };
        let directory = RamDirectory::create();
        let index = Index::create(directory.clone(), schema.build(), settings)?;
        // Room to spare, so that the index is one segment.
        let writer =
            index.writer_with_num_threads(1, (20_000_000 + objects * 10_000).min(1 << 30))?;
        writer.set_merge_policy(Box::new(NoMergePolicy));
        Ok(TextWriter {
            directory,
            writer,
            terms,
            entry,
        })
    }

    pub fn add(&self, documents: Vec<Document>) -> tantivy::Result<()> {
        let operations = documents.into_iter().map(|document| {
            let mut stored = TantivyDocument::with_capacity(
                document.terms.iter().map(String::len).sum::<usize>() + 32,
            );
            for (field, terms) in self
                .terms
                .into_iter()
                .zip(&document.terms)
                .filter(|(_, terms)| !terms.is_empty())
            {
                stored.add_text(field, terms);
            }
            for (field, value) in self.entry.into_iter().zip(document.entry.pack()) {
                stored.add_u64(field, value);
            }
            UserOperation::Add(stored)
        });
        self.writer.run(operations).map(drop)
    }

    pub fn finish(mut self, generation: &str) -> tantivy::Result<RamDirectory> {
        let mut commit = self.writer.prepare_commit()?;
        commit.set_payload(&super::stamp(generation));
        commit.commit()?;
        self.writer.wait_merging_threads()?;
        Ok(self.directory)
    }

    pub fn save(directory: &RamDirectory, folder: &Path) -> tantivy::Result<()> {
        std::fs::create_dir_all(folder)?;
        directory.persist(&MmapDirectory::open(folder)?)
    }
}
