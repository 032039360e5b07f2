//! What the names in module code refer to, and what is wrong with them.
//!
//! Binding is a pure function of a parsed module and a [`Library`]. A build runs it over every
//! module and stores the outcome. An answer runs it again for a draft, or for one method's callees.

mod binder;
mod declared;
mod doc_types;
mod exports;
mod library;
mod outcome;
pub mod platform;
mod sides;
mod silence;
mod site;
mod stored;

pub use self::binder::bind;
pub use self::exports::{Exports, Signature, Sort};
pub use self::library::{CodeFacts, Library};
pub use self::outcome::{Bound, CodeFinding, CodeRule, Reference, Target, Use};
pub use self::site::{ParsedModule, Site};
pub use self::stored::{MemberUses, MethodLines, ModuleHeading, Place, method_member};
