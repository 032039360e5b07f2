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
pub mod interface;
mod items;
pub mod looks;
pub mod package;
pub mod predefined;
mod properties;
pub mod rights;
pub mod standard;
mod stub;
mod thing;
mod types;
mod value;

pub use self::descriptor::{CONTAINED_CLASSES, Writer, contained_object, list_entry};
pub use self::dialect::{Dialect, NewFile, Version};
pub use self::element::{ElementWriter, action_tag, companion_endings, handler_tag};
pub use self::form::{
    FIRST_ID_IN_EXTENSION, attribute_called, extra_columns, form_command, form_files,
    form_parameter, list_settings_file,
};
pub use self::form_parts::{Form, FormAttribute, FormCommand, FormElement, Handler, Role, Rows};
pub use self::items::item_tag;
pub use self::properties::{default_value, property_tags};
pub use self::stub::{edt_tag_of, property_state, widened_type};
pub use self::thing::{Adoption, Ids, Thing};
pub use self::types::{can_spell, type_order, type_tags};
pub use self::value::{Item, Literal, Value, Values};
