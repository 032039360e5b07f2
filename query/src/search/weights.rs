//! Every weight of the search, with its reason. They were set by trial, so their order matters more
//! than their size.

/// How well a word of the query meets a word of a thing, in hundredths.
pub mod quality {
    pub const WORD: u8 = 100;
    /// A start is likely meant if the index lacks the word itself, or if it is a piece of a
    /// CamelCase name.
    pub const LIKELY_START: u8 = 88;
    pub const START: u8 = 75;
    /// The index has only a stem that is shorter than what was typed.
    pub const SHORTER_STEM: u8 = 80;
    /// Initials are likely meant if they are typed in capitals, or if nothing else fits.
    pub const LIKELY_INITIALS: u8 = 90;
    pub const INITIALS: u8 = 72;
    /// The thing has the initials of words that the query spells out.
    pub const ACRONYM: u8 = 80;
    /// Two words run together are likely meant if the index lacks the whole.
    pub const LIKELY_COMPOUND: u8 = 88;
    pub const COMPOUND: u8 = 80;
    /// One slip in a word that the index lacks.
    pub const LIKELY_TYPO: u8 = 82;
    pub const TYPO: u8 = 65;
    pub const CONTRACTION: u8 = 68;
    /// The thing has only the first letters of the word, which many words share.
    pub const CLIPPED: u8 = 62;
    /// A word of the same root says less the better the index knows the typed word itself.
    pub const ROOT_OF_UNKNOWN: u8 = 72;
    pub const ROOT_OF_NAMING: u8 = 60;
    pub const ROOT_OF_PROSE: u8 = 52;
    /// A match below this is loose, and covers only a part of its word.
    pub const FIRM: u8 = 65;
}

/// What a match counts for, by where it is. One in the thing's own name counts 1.
pub mod place {
    /// Nearly as good as a name, so that a name wins only a tie.
    pub const TITLE: f32 = 0.97;
    /// A member may take a word from its object's name, as in "контрагент ИНН".
    pub const OBJECT: f32 = 0.85;
    /// A word in another member only hints at the right object.
    pub const OTHER_MEMBER: f32 = 0.5;
    /// Help and comments mention much that a thing is not.
    pub const TEXT: f32 = 0.45;
}

/// How likely people look for a thing of a kind. Catalogs and documents count 1.
pub mod standing {
    /// Registers, charts and the other objects that hold data.
    pub const DATA: f32 = 0.95;
    /// Reports, processors and journals are often named after the data that they work on.
    pub const TOOL: f32 = 0.92;
    /// Enumerations, constants and common forms.
    pub const SETTING: f32 = 0.85;
    /// Modules, jobs and services.
    pub const CODE: f32 = 0.75;
    /// Roles, options, subscriptions and the rest repeat the names of what they serve.
    pub const AUXILIARY: f32 = 0.7;
    /// Pictures and styles.
    pub const LOOKS: f32 = 0.55;

    /// These multiply the standing of a member's object. An object wins over a member of its name.
    pub const MEMBER: f32 = 0.65;
    /// Many fields and values share a one-word name.
    pub const COMMON_MEMBER: f32 = 0.53;
    /// It is data more than metadata, and some catalogs repeat every object's name in it.
    pub const PREDEFINED_ITEM: f32 = 0.48;

    /// Methods far outnumber objects, so one comes first only if nothing else fits.
    pub const PUBLIC_METHOD: f32 = 0.6;
    pub const EXPORTED_METHOD: f32 = 0.44;
    pub const PRIVATE_METHOD: f32 = 0.36;
    /// Multiplies that of a method without a comment.
    pub const UNDOCUMENTED: f32 = 0.92;
}

/// A word that only frames a question must not decide between hits.
pub const MINOR_WORD: f32 = 0.15;
/// Nor may such a word gain much from being rare in names.
pub const MOST_RARITY_OF_MINOR_WORD: f32 = 4.0;

/// A word that only another member has is not fully explained.
pub const EXPLAINED_BY_OTHER_MEMBER: f32 = 0.8;
/// The tenths of a word of the name that a loose match covers.
pub const LOOSE_COVER_TENTHS: u32 = 6;
/// Added for the covered share of a name: of two names with the query's words, the shorter is
/// meant.
pub const COVERAGE: f32 = 0.65;
/// Added for a name that is covered in full, for one that is the whole query, and for each kind
/// word.
pub const EXACTNESS_STEP: f32 = 0.2;
/// No kind's name has more words that tell anything.
pub const MOST_KIND_WORDS: usize = 2;
/// It keeps what is marked for deletion behind its replacement.
pub const OBSOLETE: f32 = 0.7;
/// It keeps a catalog of attached files behind its owner, and behind what else fits.
pub const SERVICE: f32 = 0.6;
/// A word that is found less well than this may be another word altogether.
pub const FIRM_FINDING: f32 = 0.66;
/// The team's own word for a thing beats any match of names.
pub const GLOSSARY: f32 = 3.3;

/// Added for each e-fold of an object's usages, so that use breaks near ties and no more.
pub const USAGE_STEP: f32 = 0.025;
pub const MOST_USAGE_STEPS: f32 = 6.0;
/// Added for each e-fold of the modules that call an exported method.
pub const CALLER_STEP: f32 = 0.015;
/// Added for the share of its module's name that the query has.
pub const MODULE_COVERAGE: f32 = 0.4;
/// The name has the query letter for letter.
pub const QUOTED: f32 = 1.1;
/// The same for a query in CamelCase, which was most likely copied from code.
pub const QUOTED_FROM_CODE: f32 = 1.35;

/// The search by meaning.
pub mod meaning {
    /// What a word of the query counts for, by how an object accounts for it. The word itself in a
    /// name or a title counts 1.
    pub mod credit {
        /// A phrase of the thesaurus tells more than each of its words.
        pub const PHRASE: f32 = 1.5;
        pub const SYNONYM: f32 = 0.95;
        /// Multiplies those for each likelier phrase of the row that some object has.
        pub const LATER_CHOICE: f32 = 0.87;
        /// Added for each further word of the phrase that the name has.
        pub const LONGER_CHOICE: f32 = 0.08;
        /// Multiplies those if the phrase is only in a description.
        pub const CHOICE_IN_DESCRIPTION: f32 = 0.35;
        /// A word with the same root or start, as a verb's noun is.
        pub const KINDRED: f32 = 0.7;
        /// The start of its help, its explanation, or a report's variants and keywords.
        pub const DESCRIPTION: f32 = 0.45;
        /// Initials, a slip and the like, which in a question are mostly chance.
        pub const LOOSE: f32 = 0.35;
        pub const SECTION: f32 = 0.3;
        pub const HELP: f32 = 0.25;
        pub const MEMBER: f32 = 0.22;
    }

    /// Added to the number of objects with a word, so that a word which none has does not outweigh
    /// all the others.
    pub const LEAST_HOLDERS: f32 = 12.0;
    /// In place of their rarity, for words that only frame a question. "Нам должны" needs its first.
    pub const MINOR_WORD: f32 = 0.3;
    pub const MINOR_WORD_IN_PHRASE: f32 = 3.0;
    /// A word that the thesaurus lacks is more often a detail, such as a month or a town.
    pub const UNKNOWN_WORD: f32 = 0.9;
    /// Added for the covered share of a name, and for a name that is covered in full.
    pub const COVERAGE: f32 = 0.6;
    pub const WHOLE_NAME: f32 = 0.1;
    /// In place of the likelihood of a kind that the query names.
    pub const NAMED_KIND: f32 = 1.2;
    /// Added for each e-fold of the fields, subsystems and documents that use an object.
    pub const USAGE_STEP: f32 = 0.03;
}
