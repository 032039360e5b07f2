//! Calls of the platform's methods and constructors, and of the few library methods that take
//! names in strings.

use onecarta_syntax::tree::{Call, Expression, Name};

use super::reporting::Grounds;
use super::state::Binder;
use super::value::{Known, Value};
use crate::code::outcome::{Target, Use};
use crate::code::platform::{self, Member};
use crate::model::name::is_either;
use crate::model::{Facet, Kind, ModuleKind};

/// The methods that change the object, the rows or the records that they are called on.
const CHANGING: [&str; 12] = [
    "Write",
    "Delete",
    "Set",
    "Add",
    "AddReceipt",
    "AddExpense",
    "AddDebit",
    "AddCredit",
    "Insert",
    "Load",
    "Clear",
    "SetDeletionMark",
];

fn argument<'a>(call: &'a Call<'a>, position: usize) -> Option<&'a Expression<'a>> {
    call.arguments.get(position)?.as_ref()
}

fn quoted<'a>(call: &'a Call<'a>, position: usize) -> Option<Name<'a>> {
    argument(call, position)?.as_quoted_name()
}

impl<'a> Binder<'a> {
    /// `owner` is unknown for a global function.
    pub fn call_platform(
        &mut self,
        owner: &Known<'a>,
        method: Member,
        call: &'a Call<'a>,
    ) -> Known<'a> {
        if !owner.is_guess {
            self.check_count(
                call,
                method.least_arguments,
                method.most_arguments,
                Grounds::Likely,
            );
        }
        self.note_use_of_owner(&owner.value, method, call.name);
        if let Some(result) = self.call_with_names(owner, method, call) {
            return result;
        }
        match (method.english, &owner.value) {
            // These give a value through their last argument.
            ("Property" | "Read" | "ReadJSON", _) => self.lend(&call.arguments),
            _ if method.result == "Boolean" && method.english.starts_with("Input") => {
                self.lend(&call.arguments)
            }
            _ => self.escaping(call.arguments.iter().flatten()),
        }
        match self.query_method(&owner.value, method, call) {
            Some(value) => owner.then(value),
            None => owner.then(self.result_of(method.result, &owner.value)),
        }
    }

    fn note_use_of_owner(&mut self, owner: &Value<'a>, method: Member, name: Name<'a>) {
        let node = match owner {
            Value::Applied(node, _) => *node,
            Value::FormData(data) => match data.node {
                Some(node) => node,
                None => return,
            },
            _ => return,
        };
        if CHANGING.contains(&method.english) {
            self.refer_to_node(node, Use::Write, name.at);
        } else if matches!(owner, Value::Applied(_, Facet::Manager)) {
            let target = Target::Method {
                owner: node,
                module: ModuleKind::ManagerModule,
                name: name.text,
            };
            self.refer(target, Use::Call, name.at);
        }
    }

    /// The methods whose arguments name something. `None` leaves the arguments unbound.
    fn call_with_names(
        &mut self,
        owner: &Known<'a>,
        method: Member,
        call: &'a Call<'a>,
    ) -> Option<Known<'a>> {
        let is_global = matches!(owner.value, Value::Unknown);
        let value = match method.english {
            "StrReplace" | "StrTemplate" if is_global => return Some(self.replacement(call)),
            "FillPropertyValues" if is_global => return self.fill(call),
            "TypeOf" if is_global => return self.type_test(call),
            "ProceedWithCall" => {
                let target = self.own_module().target(self.intercepted?);
                self.refer(target, Use::Proceed, call.name.at);
                return None;
            }
            "Type" if is_global => self.named_type(quoted(call, 0)?, Grounds::Sources),
            "PredefinedValue" => self.named_value(quoted(call, 0)?),
            "OpenForm" | "OpenFormModal" | "GetForm" if is_global => {
                self.named_form(quoted(call, 0)?)
            }
            "GetCommonTemplate" => {
                self.named_object(Kind::CommonTemplate, quoted(call, 0)?, Grounds::Sources)
            }
            "GetCommonForm" => {
                self.named_object(Kind::CommonForm, quoted(call, 0)?, Grounds::Sources)
            }
            "GetFunctionalOption" | "GetFormFunctionalOption" | "GetInterfaceFunctionalOption" => {
                self.named_object(Kind::FunctionalOption, quoted(call, 0)?, Grounds::Sources)
            }
            "IsInRole" => self.named_object(Kind::Role, quoted(call, 0)?, Grounds::Likely),
            "GetTemplate" => self.named_template(owner, quoted(call, 0)?),
            "AttachIdleHandler" => self.named_handler(quoted(call, 0)?, !is_global),
            "FormAttributeToValue" => self.object_behind(quoted(call, 0)?.text),
            _ => return None,
        };
        self.escaping(call.arguments[1..].iter().flatten());
        Some(owner.then(value))
    }

    /// Code that asks for a variable's type expects more types than its doc comment gives.
    fn type_test(&mut self, call: &'a Call<'a>) -> Option<Known<'a>> {
        let slot = self.variables.slot(argument(call, 0)?.as_name()?.text)?;
        if self.variables.get(slot).is_guess {
            self.variables.forget(slot);
        }
        self.has_probed |= !matches!(self.variables.get(slot).value, Value::Unknown);
        Some(Known::default())
    }

    /// `ЗаполнитьЗначенияСвойств(Приемник, Источник, "А, Б")`.
    fn fill(&mut self, call: &'a Call<'a>) -> Option<Known<'a>> {
        let [Some(receiver), Some(source), rest @ ..] = &call.arguments[..] else {
            return None;
        };
        let receiver = self.expression(receiver);
        let source = self.expression(source);
        if let Some(Expression::Text(listed)) = argument(call, 2) {
            self.listed_members(&receiver, listed, Use::Write);
            self.listed_members(&source, listed, Use::Read);
        }
        self.escaping(rest.iter().flatten());
        Some(Known::default())
    }

    /// The methods of collections that have no table, and of a form's elements.
    pub fn call_on_other(&mut self, owner: &Known<'a>, call: &'a Call<'a>) -> Option<Known<'a>> {
        let is = |russian, english| is_either(call.name.text, russian, english);
        match &owner.value {
            Value::Descriptions(..) | Value::Registers(_) | Value::Elements | Value::Filter(_)
                if is("Найти", "Find") =>
            {
                self.has_probed = true;
                let found = self.quoted_member(owner, quoted(call, 0)?, Use::Named);
                return Some(found);
            }
            Value::Metadata if is("НайтиПоПолномуИмени", "FindByFullName") => {
                self.has_probed = true
            }
            Value::Element(table) if is("ДанныеСтроки", "RowData") => {
                self.escaping(call.arguments.iter().flatten());
                return Some(owner.then(self.row_of_table(table)));
            }
            _ => {}
        }
        None
    }

    /// The Standard Subsystems Library is in most configurations, and takes names in strings.
    /// `None` leaves the arguments unbound.
    pub fn call_library_helper(&mut self, call: &'a Call<'a>) -> Option<Known<'a>> {
        let is = |russian, english| is_either(call.name.text, russian, english);
        if is("УстановитьДействие", "SetAction") {
            let name = quoted(call, 1)?;
            self.possible_handler(name);
            return None;
        }
        if is("ЗначениеРеквизитаОбъекта", "ObjectAttributeValue")
            || is("ЗначенияРеквизитовОбъекта", "ObjectAttributesValues")
        {
            let (Some(reference), Some(Expression::Text(listed))) =
                (argument(call, 0), argument(call, 1))
            else {
                return None;
            };
            let reference = self.expression(reference);
            self.listed_members(&reference, listed, Use::Read);
            self.escaping(call.arguments[2..].iter().flatten());
            return Some(Known::default());
        }
        let name = quoted(call, 0)?;
        let value = if is("ОбщийМодуль", "CommonModule") {
            self.named_module(name)
        } else if is("ПодсистемаСуществует", "SubsystemExists") {
            self.named_subsystem(name)
        } else if is("РолиДоступны", "RolesAvailable") {
            self.named_roles(name)
        } else {
            return None;
        };
        self.escaping(call.arguments[1..].iter().flatten());
        Some(Known::guessed(value))
    }

    /// `Новый Тип(…)`.
    pub fn construct(&mut self, call: &'a Call<'a>) -> Known<'a> {
        let is = |russian, english| is_either(call.name.text, russian, english);
        if is("Запрос", "Query") {
            return self.new_query(call);
        }
        let mut unbound = &call.arguments[..];
        let is_callback = is("ОписаниеОповещения", "NotifyDescription")
            || is("ОписаниеОповещения", "CallbackDescription");
        if is_callback && let (Some(name), Some(module)) = (quoted(call, 0), argument(call, 1)) {
            let module = self.expression(module);
            self.named_callback(&module, name);
            unbound = &unbound[2..];
        } else if is("ОписаниеТипов", "TypeDescription")
            && let Some(Expression::Text(listed)) = argument(call, 0)
        {
            self.listed_types(listed);
            unbound = &unbound[1..];
        }
        self.escaping(unbound.iter().flatten());
        Known::certain(platform::named(call.name.text).map_or(Value::Unknown, Value::Platform))
    }
}
