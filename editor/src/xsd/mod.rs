//! From an XML Schema to an XDTO package, and back. Each side reports what the other cannot say.

mod export;
mod import;
mod words;

pub use self::export::{Exported, export, schema_of};
pub use self::import::{Imported, import};
pub use self::words::is_xml_name;
