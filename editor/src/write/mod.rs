//! New things as 1C itself writes them, in either format.
//!
//! Nothing here reads a file or checks a value. A description goes in, and elements or whole files
//! come out.

pub mod bodies;
mod descriptor;
mod dialect;
mod element;
mod form;
mod form_parts;
pub mod predefined;
mod properties;
pub mod rights;
pub mod standard;
mod thing;
mod types;
mod value;

pub use self::descriptor::{CONTAINED_CLASSES, Writer, contained_object, list_entry};
pub use self::dialect::{Dialect, NewFile, Version};
pub use self::element::ElementWriter;
pub use self::form::{form_attribute, form_files};
pub use self::form_parts::{Form, FormAttribute, FormCommand, FormElement, Handler, List, Role};
pub use self::properties::{default_value, item_tag, property_tags};
pub use self::thing::{Adoption, Ids, Thing};
pub use self::types::{can_spell, type_order, type_tags};
pub use self::value::{Item, Literal, Value, Values};
