//! Where a module and each of its methods are compiled.

use onecarta_syntax::Contexts;
use onecarta_syntax::tree::Annotation;

use crate::model::{Directive, Kind, ModuleKind, Node, Property};

/// Where managers, queries and the rest of the database are at hand.
pub const WITH_DATABASE: Contexts = Contexts::SERVERS
    .with(Contexts::THICK_CLIENTS)
    .with(Contexts::EXTERNAL_CONNECTION);

/// Where a method runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub contexts: Contexts,
    /// False in a form's method that runs without its context.
    pub has_form: bool,
}

/// The modules whose methods each choose their side with a directive.
pub fn has_directives(owner: &Node, kind: ModuleKind) -> bool {
    owner.kind.is_form() || kind == ModuleKind::CommandModule
}

/// `None` for a common module whose flags are not known.
pub fn module_contexts(owner: &Node, kind: ModuleKind) -> Option<Contexts> {
    Some(match kind {
        _ if has_directives(owner, kind) => Contexts::MANAGED_CLIENTS | Contexts::SERVERS,
        ModuleKind::Module if owner.kind == Kind::CommonModule => common_module_contexts(owner)?,
        ModuleKind::Module if owner.kind == Kind::WebSocketClient => return None,
        ModuleKind::Module | ModuleKind::SessionModule => Contexts::SERVERS,
        ModuleKind::ManagedApplicationModule => Contexts::MANAGED_CLIENTS,
        ModuleKind::OrdinaryApplicationModule => Contexts::THICK_ORDINARY_CLIENT,
        ModuleKind::ExternalConnectionModule => Contexts::EXTERNAL_CONNECTION,
        _ => WITH_DATABASE,
    })
}

fn common_module_contexts(module: &Node) -> Option<Contexts> {
    if !module.is_whole() {
        return None;
    }
    let flags = [
        (Property::Server, Contexts::SERVERS),
        (
            Property::ClientManagedApplication,
            Contexts::MANAGED_CLIENTS,
        ),
        (
            Property::ClientOrdinaryApplication,
            Contexts::THICK_ORDINARY_CLIENT,
        ),
        (Property::ExternalConnection, Contexts::EXTERNAL_CONNECTION),
    ];
    let mut contexts = Contexts::NONE;
    for (flag, allowed) in flags {
        if module.flag(flag) {
            contexts = contexts | allowed;
        }
    }
    Some(contexts)
}

/// Where a common module's code, compiled in `contexts`, may be called from.
pub fn callers_of_common(module: &Node, contexts: Contexts) -> Contexts {
    if !module.is_whole() {
        return Contexts::ALL;
    }
    if module.flag(Property::ServerCall) && contexts.overlaps(Contexts::SERVERS) {
        return Contexts::ALL;
    }
    if !contexts.overlaps(Contexts::SERVER) {
        return contexts;
    }
    // A thick client has the server's modules in a file base, and so has an external connection.
    contexts | Contexts::THICK_CLIENTS | Contexts::EXTERNAL_CONNECTION
}

/// What the annotations of a method or a variable allow; `None` if none is a directive.
pub fn directed(annotations: &[Annotation<'_>]) -> Option<Side> {
    let mut side: Option<Side> = None;
    for annotation in annotations {
        let Some(directive) = Directive::named(annotation.name.text) else {
            continue;
        };
        let (contexts, has_form) = match directive {
            Directive::AtClient => (Contexts::CLIENTS, true),
            Directive::AtServer => (!Contexts::CLIENTS, true),
            Directive::AtServerNoContext => (!Contexts::CLIENTS, false),
            Directive::AtClientAtServer => (Contexts::ALL, true),
            Directive::AtClientAtServerNoContext => (Contexts::ALL, false),
        };
        let earlier = side.get_or_insert(Side {
            contexts: Contexts::NONE,
            has_form: false,
        });
        earlier.contexts = earlier.contexts | (contexts & annotation.name.contexts);
        earlier.has_form |= has_form;
    }
    side
}

/// Where a method with these annotations runs. Its contexts are none if the module's are not known.
pub fn side_of(owner: &Node, kind: ModuleKind, annotations: &[Annotation<'_>]) -> Side {
    let undirected = Side {
        contexts: if has_directives(owner, kind) {
            Contexts::SERVERS
        } else {
            Contexts::ALL
        },
        has_form: true,
    };
    let side = directed(annotations).unwrap_or(undirected);
    Side {
        contexts: side.contexts & module_contexts(owner, kind).unwrap_or_default(),
        ..side
    }
}

/// For a message: "on the server", "in the web client".
pub fn describe(contexts: Contexts) -> &'static str {
    if contexts.overlaps(Contexts::SERVER) {
        "on the server"
    } else if contexts.overlaps(Contexts::THIN_CLIENT) {
        "in the thin client"
    } else if contexts.overlaps(Contexts::WEB_CLIENT) {
        "in the web client"
    } else if contexts.overlaps(Contexts::THICK_CLIENTS) {
        "in the thick client"
    } else {
        "in an external connection"
    }
}
