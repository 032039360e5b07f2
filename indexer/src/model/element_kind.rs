//! The table of the kinds of form elements.

use serde::{Deserialize, Serialize};

macro_rules! element_kinds {
    ($($kind:ident)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum ElementKind {
            /// The root of the tree.
            #[default]
            Form,
            $($kind,)*
            /// A kind that needs no special handling, or that is newer than this table.
            Other(String),
        }

        impl ElementKind {
            pub fn from_tag(tag: &str) -> ElementKind {
                match tag {
                    $(stringify!($kind) => ElementKind::$kind,)*
                    _ => ElementKind::Other(tag.to_owned()),
                }
            }

            /// The Configurator's tag.
            pub fn tag(&self) -> &str {
                match self {
                    ElementKind::Form => "Form",
                    $(ElementKind::$kind => stringify!($kind),)*
                    ElementKind::Other(tag) => tag,
                }
            }
        }
    };
}

element_kinds! {
    InputField LabelField CheckBoxField RadioButtonField PictureField
    Table Button LabelDecoration PictureDecoration
    UsualGroup Pages Page ColumnGroup CommandBar Popup ButtonGroup
    ContextMenu AutoCommandBar ExtendedTooltip SearchStringAddition ViewStatusAddition SearchControlAddition
}

impl ElementKind {
    pub fn is_field(&self) -> bool {
        self.tag().ends_with("Field")
    }
}
