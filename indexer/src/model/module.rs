//! The outline of a module: its methods, without their code.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::letters::{is_either, same};
use super::{Kind, Node, Script};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ModuleKind {
    /// The only module of a form, a common module or a service.
    #[default]
    Module,
    ObjectModule,
    RecordSetModule,
    ValueManagerModule,
    ManagerModule,
    CommandModule,
    ManagedApplicationModule,
    OrdinaryApplicationModule,
    SessionModule,
    ExternalConnectionModule,
}

impl ModuleKind {
    /// The Configurator's tag, which is also the file's name in both formats.
    pub fn tag(self) -> &'static str {
        self.word(Script::English)
    }

    pub fn word(self, script: Script) -> &'static str {
        let (russian, english) = match self {
            ModuleKind::Module => ("Модуль", "Module"),
            ModuleKind::ObjectModule => ("МодульОбъекта", "ObjectModule"),
            ModuleKind::RecordSetModule => ("МодульНабораЗаписей", "RecordSetModule"),
            ModuleKind::ValueManagerModule => ("МодульМенеджераЗначения", "ValueManagerModule"),
            ModuleKind::ManagerModule => ("МодульМенеджера", "ManagerModule"),
            ModuleKind::CommandModule => ("МодульКоманды", "CommandModule"),
            ModuleKind::ManagedApplicationModule => {
                ("МодульПриложения", "ManagedApplicationModule")
            }
            ModuleKind::OrdinaryApplicationModule => {
                ("МодульОбычногоПриложения", "OrdinaryApplicationModule")
            }
            ModuleKind::SessionModule => ("МодульСеанса", "SessionModule"),
            ModuleKind::ExternalConnectionModule => {
                ("МодульВнешнегоСоединения", "ExternalConnectionModule")
            }
        };
        script.pick(russian, english)
    }

    pub fn is_called(self, word: &str) -> bool {
        is_either(word, self.word(Script::Russian), self.tag())
    }

    /// The modules that a thing of this kind may have.
    pub fn of(kind: Kind) -> &'static [ModuleKind] {
        use ModuleKind::*;
        match kind {
            Kind::Configuration => &[
                ManagedApplicationModule,
                OrdinaryApplicationModule,
                SessionModule,
                ExternalConnectionModule,
            ],
            Kind::Form
            | Kind::CommonForm
            | Kind::CommonModule
            | Kind::WebService
            | Kind::HTTPService => &[Module],
            Kind::IntegrationService | Kind::Bot | Kind::WebSocketClient => &[Module],
            Kind::Command | Kind::CommonCommand => &[CommandModule],
            Kind::Enum | Kind::DocumentJournal | Kind::FilterCriterion | Kind::SettingsStorage => {
                &[ManagerModule]
            }
            Kind::Constant => &[ValueManagerModule, ManagerModule],
            Kind::Sequence | Kind::Recalculation => &[RecordSetModule],
            Kind::ExternalDataProcessor | Kind::ExternalReport => &[ObjectModule],
            Kind::Table => &[ObjectModule, RecordSetModule, ManagerModule],
            Kind::Report | Kind::DataProcessor | Kind::DimensionTable => {
                &[ObjectModule, ManagerModule]
            }
            _ if kind.has_ref() => &[ObjectModule, ManagerModule],
            _ if kind.is_register() || kind == Kind::Cube => &[RecordSetModule, ManagerModule],
            _ => &[],
        }
    }

    /// What a method's name follows. Code calls a common module's methods by the module's name
    /// alone.
    pub fn full_name(self, owner: &Node, script: Script) -> String {
        if owner.kind == Kind::CommonModule {
            owner.full_name.clone()
        } else {
            format!("{}.{}", owner.full_name, self.word(script))
        }
    }
}

/// The modules of one object or member, in one layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    pub modules: Vec<Module>,
}

impl Code {
    /// The methods that the text index has.
    pub fn indexed(&self) -> impl Iterator<Item = (&Module, &Method)> {
        self.modules
            .iter()
            .filter(|module| !module.is_excerpt)
            .flat_map(|module| module.methods.iter().map(move |method| (module, method)))
    }

    pub fn module(&self, kind: ModuleKind) -> Option<&Module> {
        self.modules.iter().find(|module| module.kind == kind)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Module {
    pub kind: ModuleKind,
    pub file: String,
    pub methods: Vec<Method>,
    /// Sorted. Empty in a snapshot whose code is bound, which has its usages instead.
    pub mentions: Vec<Mention>,
    /// Read only for the sake of an extension: it holds just the methods that are intercepted.
    pub is_excerpt: bool,
}

impl Module {
    pub fn method(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| same(&method.name, name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Directive {
    AtClient,
    AtServer,
    AtServerNoContext,
    AtClientAtServerNoContext,
    AtClientAtServer,
}

impl Directive {
    pub const ALL: [Directive; 5] = {
        use Directive::*;
        [
            AtClient,
            AtServer,
            AtServerNoContext,
            AtClientAtServerNoContext,
            AtClientAtServer,
        ]
    };

    pub fn named(word: &str) -> Option<Directive> {
        let is_it = |known: &Directive| {
            is_either(
                word,
                known.word(Script::Russian),
                known.word(Script::English),
            )
        };
        Directive::ALL.into_iter().find(is_it)
    }

    pub fn word(self, script: Script) -> &'static str {
        match self {
            Directive::AtClient => script.pick("НаКлиенте", "AtClient"),
            Directive::AtServer => script.pick("НаСервере", "AtServer"),
            Directive::AtServerNoContext => {
                script.pick("НаСервереБезКонтекста", "AtServerNoContext")
            }
            Directive::AtClientAtServerNoContext => script.pick(
                "НаКлиентеНаСервереБезКонтекста",
                "AtClientAtServerNoContext",
            ),
            Directive::AtClientAtServer => script.pick("НаКлиентеНаСервере", "AtClientAtServer"),
        }
    }
}

/// How an extension's method takes part in a base method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Interception {
    Before,
    After,
    Around,
    ChangeAndValidate,
}

impl Interception {
    pub const ALL: [Interception; 4] = [
        Interception::Before,
        Interception::After,
        Interception::Around,
        Interception::ChangeAndValidate,
    ];

    pub fn named(word: &str) -> Option<Interception> {
        let is_it = |known: &Interception| {
            is_either(
                word,
                known.word(Script::Russian),
                known.word(Script::English),
            )
        };
        Interception::ALL.into_iter().find(is_it)
    }

    pub fn word(self, script: Script) -> &'static str {
        match self {
            Interception::Before => script.pick("Перед", "Before"),
            Interception::After => script.pick("После", "After"),
            Interception::Around => script.pick("Вместо", "Around"),
            Interception::ChangeAndValidate => {
                script.pick("ИзменениеИКонтроль", "ChangeAndValidate")
            }
        }
    }

    pub fn replaces(self) -> bool {
        matches!(self, Interception::Around | Interception::ChangeAndValidate)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Method {
    pub name: String,
    pub is_function: bool,
    pub is_async: bool,
    pub is_export: bool,
    pub parameters: Vec<MethodParameter>,
    pub directive: Option<Directive>,
    /// With the name of its target, in the same module of the base.
    pub intercepts: Option<(Interception, String)>,
    pub doc: String,
    /// The outermost region that it is in.
    pub region: String,
    pub line: u32,
    pub end_line: u32,
    /// Of the body's lines, trimmed and without the blank ones.
    pub hash: u64,
    /// Kept only for a method that controls another, as it expects that one to read, and for the
    /// one controlled.
    pub lines: Option<Vec<(u32, String)>>,
    /// Only for the method in which a report describes itself: the texts that it gives.
    pub keywords: String,
}

impl Method {
    /// As it is declared, on one line.
    pub fn signature(&self, script: Script) -> String {
        let word = |holds: bool, russian, english| {
            if holds {
                script.pick(russian, english)
            } else {
                ""
            }
        };
        let parameters = self.parameters.iter().map(|parameter| {
            let default = parameter
                .default
                .as_ref()
                .map(|default| format!(" = {default}"))
                .unwrap_or_default();
            format!(
                "{}{}{default}",
                word(parameter.is_by_value, "Знач ", "Val "),
                parameter.name
            )
        });
        format!(
            "{}{}{}{}({}){}",
            word(self.is_async, "Асинх ", "Async "),
            word(self.is_function, "Функция ", "Function "),
            word(!self.is_function, "Процедура ", "Procedure "),
            self.name,
            parameters.collect::<Vec<_>>().join(", "),
            word(self.is_export, " Экспорт", " Export")
        )
    }

    /// Whether its module offers it to other subsystems, by the standard's regions.
    pub fn is_public(&self) -> bool {
        self.is_export && is_either(&self.region, "ПрограммныйИнтерфейс", "Public")
    }

    /// The doc comment's first paragraph, on one line.
    pub fn summary(&self) -> String {
        let is_prose = |line: &&str| {
            !line.is_empty()
                && (line.contains(' ') || !line.ends_with(':'))
                && !line.ends_with("значение:")
        };
        self.doc
            .lines()
            .map(str::trim)
            .take_while(is_prose)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MethodParameter {
    pub name: String,
    pub is_by_value: bool,
    pub default: Option<String>,
}

/// Text that looks like the name of a metadata object. Whether there is one is decided when it is
/// resolved.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Mention {
    /// `None` for a register of any kind.
    pub kind: Option<Kind>,
    /// The object's name and what follows it. It ends with `()` if it is called.
    pub path: String,
    /// The positions of the methods that have it; none for the module's own statements.
    pub methods: Vec<u32>,
}
