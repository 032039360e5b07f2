//! What a snapshot keeps of bound code, besides its text and its findings.

use onecarta_syntax::Lines;
use serde::{Deserialize, Serialize};

use super::outcome::{Reference, Target, Use};
use super::site::ParsedModule;
use crate::model::{Kind, LayerId, ModuleKind, Node, Script};

/// One layer's module, with just enough to say where a place is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModuleHeading {
    /// Its position among the modules of its top-level object.
    pub number: u32,
    /// The full name of the object, form or command that has it.
    pub owner: String,
    /// What the names of its methods follow.
    pub name: String,
    pub kind: ModuleKind,
    pub layer: LayerId,
    pub file: String,
    pub methods: Vec<MethodLines>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MethodLines {
    pub name: String,
    /// Of its doc comment or its annotations, if it has any.
    pub first: u32,
    pub last: u32,
}

impl ModuleHeading {
    pub fn of(
        module: &ParsedModule<'_>,
        owner: &Node,
        number: u32,
        script: Script,
    ) -> ModuleHeading {
        let lines: &Lines<'_> = &module.lines;
        let mut methods = Vec::with_capacity(module.tree.methods.len());
        for method in &module.tree.methods {
            methods.push(MethodLines {
                name: method.name.text.to_owned(),
                first: lines.line_at(method.doc_start(module.text)),
                last: lines.line_at(method.span.body_end),
            });
        }
        ModuleHeading {
            number,
            owner: owner.full_name.clone(),
            name: module.kind.full_name(owner, script),
            kind: module.kind,
            layer: module.layer,
            file: module.file.clone(),
            methods,
        }
    }

    pub fn method_at(&self, line: u32) -> Option<&MethodLines> {
        let started = self.methods.partition_point(|method| method.first <= line);
        self.methods[..started]
            .last()
            .filter(|method| line <= method.last)
    }

    /// `Метод`, or `МодульОбъекта.Метод` where the owner may have several modules.
    pub fn name_in_owner(&self, method: Option<u32>) -> Option<String> {
        let method = &self.methods.get(method? as usize)?.name;
        let is_only_module = matches!(self.kind, ModuleKind::Module | ModuleKind::CommandModule);
        match self.name.rsplit_once('.') {
            Some((_, word)) if !is_only_module => Some(format!("{word}.{method}")),
            _ => Some(method.clone()),
        }
    }

    /// The full name of the method at this position or, without one, of the module.
    pub fn name_of(&self, method: Option<u32>) -> String {
        match method.and_then(|position| self.methods.get(position as usize)) {
            Some(method) => format!("{}.{}", self.name, method.name),
            None => self.name.clone(),
        }
    }
}

/// All the places in one module that name one thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MemberUses {
    /// The id of the module's top-level object.
    pub user: u32,
    /// The module's number there.
    pub module: u32,
    /// What is used, below its object; empty for the object itself. See also `method_member`.
    pub member: String,
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub line: u32,
    pub column: u32,
    /// The position of the method that it is in.
    pub method: Option<u32>,
    pub how: Use,
    /// Only for a call through a value of unknown type.
    pub arguments: Option<u16>,
}

impl Place {
    pub fn of(reference: &Reference<'_>) -> Place {
        let arguments = match reference.target {
            Target::AnyMethod { arguments, .. } => arguments,
            _ => None,
        };
        Place {
            line: reference.position.line,
            column: reference.position.column,
            method: reference.method,
            how: reference.how,
            arguments,
        }
    }
}

/// A method's name below its top-level object: `Рубль()`, `МодульОбъекта.Заполнить()`.
pub fn method_member(owner: &Node, module: ModuleKind, name: &str, script: Script) -> String {
    let is_called_on_object =
        owner.kind == Kind::CommonModule || module == ModuleKind::ManagerModule;
    let module_word = if is_called_on_object {
        ""
    } else {
        module.word(script)
    };
    let mut member = String::new();
    for part in [owner.name_below_object(), module_word] {
        if !part.is_empty() {
            member.extend([part, "."]);
        }
    }
    member.extend([name, "()"]);
    member
}
