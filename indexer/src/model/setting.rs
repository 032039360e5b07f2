//! The table of the form-element settings that a snapshot keeps, with their defaults.

use serde::{Deserialize, Serialize};

use super::{ElementKind, Value};

macro_rules! settings {
    ($($setting:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Setting {
            $($setting,)*
        }

        impl Setting {
            pub fn name(self) -> &'static str {
                [$(stringify!($setting),)*][self as usize]
            }
        }
    };
}

settings! {
    Visible Enabled ReadOnly UserVisible ToolTip InputHint TitleLocation ShowTitle AutoTitle Width Height
    Group Representation Behavior Collapsed PagesRepresentation
    Autofill CommandSource CommandBarLocation ExcludedCommands ButtonType DefaultButton LocationInCommandBar
    MultiLine PasswordMode TextEdit EditMode ListChoiceMode ChoiceList QuickChoice AutoMarkIncomplete Hyperlink
    ChangeRowSet ChangeRowOrder Header ChoiceMode FooterDataPath TitleDataPath RowPictureDataPath
    WindowOpeningMode
}

impl Setting {
    /// What absence means on an element of this kind, as the Configurator spells it.
    /// An empty word is "nothing" or "decided by the platform"; `None` is a setting that is not
    /// kept there.
    pub fn default_for(self, kind: &ElementKind) -> Option<&'static str> {
        use ElementKind as K;
        use Setting::*;
        Some(match (self, kind) {
            (Visible | Enabled, _) => "true",
            (ReadOnly | Collapsed | DefaultButton | ListChoiceMode | Hyperlink, _) => "false",
            (
                UserVisible | ToolTip | InputHint | ChoiceList | ExcludedCommands | CommandSource,
                _,
            ) => "",
            // EDT writes out the default size of the special fields, and the Configurator does not.
            (Width | Height, _) if !matches!(kind, K::Other(_)) => "",
            (FooterDataPath | TitleDataPath | RowPictureDataPath, _) => "",
            (MultiLine | PasswordMode | QuickChoice | AutoMarkIncomplete, K::InputField) => "",
            (TextEdit, K::InputField) => "true",
            (EditMode, _) if kind.is_field() => "Enter",
            (TitleLocation, K::Table) => "None",
            (TitleLocation, _) if kind.is_field() => "Auto",
            (ShowTitle, K::UsualGroup | K::Page | K::ColumnGroup) | (AutoTitle, K::Form) => "true",
            (Group, K::Form | K::Page | K::ColumnGroup) => "Vertical",
            (Group, K::UsualGroup) => "HorizontalIfPossible",
            (Representation, K::UsualGroup) => "WeakSeparation",
            (Representation, K::Table) => "HierarchicalList",
            (Representation, K::Button | K::Popup)
            | (Behavior, K::UsualGroup)
            | (PagesRepresentation, K::Pages) => "Auto",
            (Autofill, K::AutoCommandBar | K::ContextMenu) => "true",
            (CommandBarLocation, K::Form | K::Table) | (LocationInCommandBar, K::Button) => "Auto",
            (ButtonType, K::Button) => "CommandBarButton",
            (ChangeRowSet | ChangeRowOrder | Header, K::Table) => "true",
            (ChoiceMode, K::Table) => "false",
            (WindowOpeningMode, K::Form) => "Independent",
            _ => return None,
        })
    }

    /// Adoption strips such a setting, as it does a data path.
    pub fn names_data_or_commands(self) -> bool {
        matches!(
            self,
            Setting::FooterDataPath
                | Setting::TitleDataPath
                | Setting::RowPictureDataPath
                | Setting::ExcludedCommands
        )
    }

    /// Whether `value` says anything on an element of this kind.
    pub fn is_notable(self, kind: &ElementKind, value: &Value) -> bool {
        self.default_for(kind).is_some_and(|default| match value {
            Value::Flag(flag) => default != if *flag { "true" } else { "false" },
            Value::Word(word) => !word.is_empty() && word != default,
            other => !other.is_blank(),
        })
    }
}
