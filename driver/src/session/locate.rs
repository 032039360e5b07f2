//! From what a user calls an element to the one live element that is meant.

use std::sync::Arc;

use onecarta_indexer::model::name::{fold, nearest, same, translate_path};
use onecarta_indexer::non_empty;
use onecarta_query::form::Element;
use onecarta_query::form_code::Chance;
use onecarta_query::validate::{KnownElement, KnownForm, ValueType, is_same_text};
use onecarta_query::{Code, Failure, Result};

use super::{Screen, Session, check};
use crate::seam::{Batch, Node, ObjectType, Replies, StepId, Value, Walk};

/// Deeper than any real form.
const DEPTH: u32 = 64;
const MAX_LISTED: usize = 20;

#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// `Other` for any element.
    pub of: ObjectType,
    /// A name, a data path or a title, tried in that order.
    pub text: &'a str,
    pub by_title: bool,
}

#[derive(Clone)]
pub struct Target {
    /// With its state, its data and its parents.
    pub node: Node,
    pub window: Value,
    /// Its place among those that a search by its name finds, if one does.
    pub item: Option<usize>,
    pub known: Option<(Arc<KnownForm>, usize)>,
}

/// Structure only, since each reading of state is a round trip inside the platform.
pub fn survey() -> Walk {
    Walk {
        depth: DEPTH,
        bars: true,
        hidden: true,
        skip: vec!["ContextMenu".to_owned()],
        ..Walk::default()
    }
}

/// For an action that changes things, a name that is not there is a wrong argument.
pub fn as_refusal(failure: Failure) -> Failure {
    if failure.code == Code::NotFound {
        Failure {
            code: Code::InvalidArgument,
            ..failure
        }
    } else {
        failure
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(fold)
        .collect()
}

/// Quotes, dots and line breaks in a title are easy to get wrong, and tell nothing apart.
pub fn is_titled(title: &str, text: &str) -> bool {
    is_same_text(title, text) || !words(text).is_empty() && words(title) == words(text)
}

fn has_words(title: &str, text: &str) -> bool {
    let wanted = words(text);
    !wanted.is_empty()
        && words(title)
            .windows(wanted.len())
            .any(|part| part == wanted)
}

/// By its whole data path or by the end of it, in either language.
pub fn is_bound_to(element: &KnownElement, text: &str) -> bool {
    let wanted = fold(&translate_path(text.trim()));
    let path = element
        .path
        .as_deref()
        .map(|path| fold(&translate_path(path)));
    path.is_some_and(|path| {
        path.strip_suffix(&wanted)
            .is_some_and(|start| start.is_empty() || start.ends_with('.'))
    })
}

impl Target {
    pub fn element(&self) -> Option<&KnownElement> {
        self.known.as_ref().map(|(form, at)| &form.elements[*at])
    }

    /// For a field in a dialog of the platform's, whose types the caller knows.
    pub fn taking(self, types: Vec<ValueType>) -> Target {
        let element = Element {
            name: self.node.name.clone(),
            kind: self.node.kind.clone(),
            ..Element::default()
        };
        let form = KnownForm {
            elements: vec![KnownElement {
                element,
                parent: None,
                types,
            }],
            ..KnownForm::default()
        };
        Target {
            known: Some((Arc::new(form), 0)),
            ..self
        }
    }

    pub fn table(&self) -> Option<&Node> {
        self.node
            .parents
            .iter()
            .find(|parent| parent.of == ObjectType::Table)
    }

    pub fn form_name(&self) -> &str {
        self.node.parents.last().map_or("", |form| &form.form_name)
    }

    pub fn is_read_only(&self) -> bool {
        std::iter::once(&self.node)
            .chain(&self.node.parents)
            .any(|node| node.read_only == Some(true))
    }

    /// Why a user could not get at it now.
    pub fn obstacle(&self) -> Option<String> {
        let line = || std::iter::once(&self.node).chain(&self.node.parents);
        let label = |node: &Node| {
            if node.title.is_empty() {
                node.name.clone()
            } else {
                format!("{} \"{}\"", node.name, node.title)
            }
        };
        let state = |node: &Node, word: &str| match &*node.kind {
            _ if std::ptr::eq(node, &self.node) => format!("it is {word}"),
            "Page" => format!("it is on the page {}, which is {word}", label(node)),
            _ => format!("it is in {}, which is {word}", label(node)),
        };
        // The outermost is the cause.
        let hidden = line()
            .rfind(|node| node.visible == Some(false))
            .map(|node| state(node, "hidden"));
        let disabled = || {
            line()
                .rfind(|node| node.enabled == Some(false))
                .map(|node| state(node, "disabled"))
        };
        hidden.or_else(disabled)
    }

    /// That is no obstacle: the client works an element there too.
    pub fn is_on_other_page(&self) -> bool {
        self.node.parents.windows(2).any(|pair| {
            let current = pair[1].page.as_ref();
            pair[0].kind == "Page" && current.is_some_and(|page| *page != pair[0].name)
        })
    }

    pub fn check_reachable(&self) -> Result<()> {
        let refusal = |why| {
            Failure::new(
                Code::InvalidArgument,
                format!(
                    "the {} {} cannot be used: {why}",
                    self.node.of.noun(),
                    self.node.name
                ),
            )
        };
        match self.obstacle() {
            Some(why) => Err(refusal(why)),
            None => Ok(()),
        }
    }

    fn label(&self) -> String {
        let parent = self
            .node
            .parents
            .first()
            .filter(|parent| !parent.name.is_empty());
        match parent {
            Some(parent) => format!("{} (in {})", self.node.name, parent.name),
            None => self.node.name.clone(),
        }
    }

    /// Its data path or its command. A list form's own standard commands are those of its list.
    fn meaning(&self) -> Option<String> {
        let form = &self.known.as_ref()?.0;
        let element = self.element()?;
        let main = form
            .view
            .attributes
            .iter()
            .find(|attribute| attribute.main && attribute.main_table.is_some());
        let list = main.and_then(|main| {
            form.elements
                .iter()
                .find(|table| table.kind == "Table" && table.path.as_ref() == Some(&main.name))
        });
        let of_list = |command: &String| {
            list.map_or(command.clone(), |list| {
                command.replace(&format!("Form.Item.{}.", list.name), "Form.")
            })
        };
        element
            .command
            .as_ref()
            .map(of_list)
            .or(element.path.clone())
    }

    fn is_like(&self, other: &Target) -> bool {
        self.node.name == other.node.name
            || self.meaning().is_some() && self.meaning() == other.meaning()
    }
}

/// The one that a user could use; of none such, the first, which can say what is in the way.
pub fn choose(mut found: Vec<Target>, wanted: &str) -> Result<Option<Target>> {
    let preferences: [fn(&Target) -> bool; 3] = [
        |one| one.obstacle().is_none(),
        |one| one.table().is_none() || one.node.of != ObjectType::Field,
        |one| !one.is_on_other_page(),
    ];
    let is_any_usable = found.iter().any(preferences[0]);
    for is_preferred in preferences {
        if found.iter().any(is_preferred) {
            found.retain(is_preferred);
        }
    }
    if is_any_usable && found.iter().any(|one| !one.is_like(&found[0])) {
        let message = format!(
            "{} elements are called \"{wanted}\"; give one's name",
            found.len()
        );
        return Err(Failure::new(Code::Ambiguous, message)
            .suggesting(found.iter().take(MAX_LISTED).map(Target::label).collect()));
    }
    Ok(found
        .iter()
        .find(|one| !one.is_read_only())
        .or(found.first())
        .cloned())
}

impl Session {
    /// A miss is `not_found`.
    pub(crate) fn locate(&mut self, screen: &Screen, wanted: Wanted<'_>) -> Result<Target> {
        self.seek(screen, wanted)
            .inspect(|target| self.note_target(wanted.text, target))
    }

    fn seek(&mut self, screen: &Screen, wanted: Wanted<'_>) -> Result<Target> {
        if wanted.text.trim().is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!(
                    "name the {}; ui_tree lists the form's elements",
                    wanted.of.noun()
                ),
            ));
        }
        let known = self.knowledge.form(screen.form_name())?;
        let mut batch = Batch::default();
        let names = likely_names(known.as_deref(), wanted);
        let steps: Vec<_> = names
            .iter()
            .map(|name| {
                Session::ask_by_name(&mut batch, screen.window.object(), wanted.of, Some(name))
            })
            .collect();
        if !steps.is_empty() {
            let replies = self.send(batch)?;
            for (name, step) in names
                .iter()
                .zip(&steps)
                .filter(|(name, _)| !wanted.by_title && same(name, wanted.text))
            {
                if let Some(target) = choose(
                    self.targets(screen, &replies, *step, Some(name))?,
                    wanted.text,
                )? {
                    return Ok(target);
                }
            }
            let mut found = Vec::new();
            for (name, step) in names.iter().zip(steps) {
                found.extend(self.targets(screen, &replies, step, Some(name))?);
            }
            // Code may have changed a title.
            found.retain(|one| {
                is_titled(&one.node.title, wanted.text)
                    || !wanted.by_title
                        && one
                            .element()
                            .is_some_and(|one| is_bound_to(one, wanted.text))
            });
            if let Some(target) = choose(self.likeliest(found), wanted.text)? {
                return Ok(target);
            }
        }
        self.locate_by_survey(screen, wanted)
    }

    /// A rehearsal shows all that code may show. Of namesakes, those that start out shown are meant.
    fn likeliest(&self, mut found: Vec<Target>) -> Vec<Target> {
        let starts_shown = |one: &Target| one.element().is_none_or(|element| !element.hidden);
        if self.is_rehearsal() && found.iter().any(starts_shown) {
            found.retain(starts_shown);
        }
        found
    }

    /// The step whose result `targets` takes.
    pub(crate) fn ask_by_name(
        batch: &mut Batch,
        window: Value,
        of: ObjectType,
        name: Option<&str>,
    ) -> StepId {
        let found = batch.find_all(window, of, name);
        batch.trace(found)
    }

    pub(crate) fn targets(
        &mut self,
        screen: &Screen,
        replies: &Replies,
        step: StepId,
        name: Option<&str>,
    ) -> Result<Vec<Target>> {
        // The platform takes a `*` in a name for a wildcard.
        let named = replies.nodes(step).iter().enumerate().filter(|(_, node)| {
            node.of.is_element() && name.is_none_or(|name| same(name, &node.name))
        });
        named
            .map(|(item, node)| self.target(screen, node.clone(), name.map(|_| item)))
            .collect()
    }

    fn target(&mut self, screen: &Screen, node: Node, item: Option<usize>) -> Result<Target> {
        let form_name = node
            .parents
            .iter()
            .find(|parent| parent.of == ObjectType::Form)
            .map_or(screen.form_name(), |form| &form.form_name);
        let known = self.knowledge.form(form_name)?.and_then(|form| {
            let is_it = |one: &KnownElement| {
                same(&one.name, &node.name) && ObjectType::of_kind(&one.kind) == node.of
            };
            form.elements.iter().position(is_it).map(|at| (form, at))
        });
        Ok(Target {
            node,
            window: screen.window.object(),
            item,
            known,
        })
    }

    /// Goes over the whole live form, which finds what code has added or renamed, and what the
    /// platform's search overlooks.
    pub(crate) fn locate_by_survey(
        &mut self,
        screen: &Screen,
        wanted: Wanted<'_>,
    ) -> Result<Target> {
        let root = self.survey(screen)?;
        let known = self.knowledge.form(screen.form_name())?;
        let is_bound = |node: &Node| {
            known.as_ref().and_then(|form| {
                Some(is_bound_to(
                    &form.elements[form.position(&node.name)?],
                    wanted.text,
                ))
            }) == Some(true)
        };
        let tiers: [&dyn Fn(&Node) -> bool; 4] = [
            &|node| !wanted.by_title && same(&node.name, wanted.text),
            &|node| !wanted.by_title && is_bound(node),
            &|node| is_titled(&node.title, wanted.text),
            &|node| node.of == ObjectType::Button && has_words(&node.title, wanted.text),
        ];
        for fits in tiers {
            let found = self.trace_matches(screen, &root, |node| {
                (wanted.of == ObjectType::Other || node.of == wanted.of) && fits(node)
            })?;
            if let Some(target) = choose(self.likeliest(found), wanted.text)? {
                return Ok(target);
            }
        }
        let mut failure = missing(screen, &root, known.as_deref(), wanted);
        if let Some(form) = known.filter(|_| self.is_rehearsal())
            && self.knowledge.changes_by_code(&form)?.adds("", wanted.text) == Chance::Named
        {
            failure.message += "; the form's code adds it, and a rehearsal runs no code";
        }
        Err(failure)
    }

    pub(crate) fn survey(&mut self, screen: &Screen) -> Result<Node> {
        let mut batch = Batch::default();
        let step = batch.walk(&screen.window, survey());
        let replies = self.send(batch)?;
        check(&replies, step, "list the form's elements")?;
        Ok(replies.nodes(step).first().cloned().unwrap_or_default())
    }

    /// The elements of a survey that fit, in document order, with their state. A button's parents
    /// are the survey's.
    pub(crate) fn trace_matches(
        &mut self,
        screen: &Screen,
        root: &Node,
        fits: impl Fn(&Node) -> bool,
    ) -> Result<Vec<Target>> {
        let pairs = root
            .descendants()
            .flat_map(|parent| parent.children.iter().map(move |child| (parent, child)));
        let mut matches: Vec<_> = pairs
            .filter(|(_, node)| node.of.is_element() && fits(node))
            .collect();
        matches.sort_by_cached_key(|(_, node)| {
            root.descendants()
                .position(|known| std::ptr::eq(known, *node))
        });
        let mut batch = Batch::default();
        let ask = |(parent, node): &(&Node, &Node)| {
            (
                batch.trace(*node),
                (node.of == ObjectType::Button).then(|| batch.trace(*parent)),
            )
        };
        let steps: Vec<_> = matches.iter().map(ask).collect();
        if steps.is_empty() {
            return Ok(Vec::new());
        }
        let replies = self.send(batch)?;
        let traced = steps.into_iter().filter_map(|(own, parent)| {
            let mut node = replies.nodes(own).first()?.clone();
            if let Some(mut parent) =
                parent.and_then(|parent| replies.nodes(parent).first().cloned())
            {
                node.parents = std::mem::take(&mut parent.parents);
                node.parents.insert(0, parent);
            }
            Some(node)
        });
        traced.map(|node| self.target(screen, node, None)).collect()
    }
}

/// The names worth asking the client for. Buttons that share a title are many, and the snapshot
/// does not know them all.
fn likely_names(known: Option<&KnownForm>, wanted: Wanted<'_>) -> Vec<String> {
    let of_type = || {
        known
            .into_iter()
            .flat_map(|form| &form.elements)
            .filter(|one| {
                wanted.of == ObjectType::Other || ObjectType::of_kind(&one.kind) == wanted.of
            })
    };
    let all = |fits: &dyn Fn(&KnownElement) -> bool| {
        non_empty(
            of_type()
                .filter(|one| fits(one))
                .map(|one| one.name.clone())
                .collect::<Vec<_>>(),
        )
    };
    let by_title = || {
        all(&|one| {
            wanted.of != ObjectType::Button
                && one
                    .title
                    .as_deref()
                    .is_some_and(|title| is_titled(title, wanted.text))
        })
    };
    let mut names = match all(&|one| same(&one.name, wanted.text)) {
        _ if wanted.by_title => by_title().unwrap_or_default(),
        Some(names) => names,
        None => [
            vec![wanted.text.to_owned()],
            all(&|one| is_bound_to(one, wanted.text))
                .or_else(by_title)
                .unwrap_or_default(),
        ]
        .concat(),
    };
    names.dedup();
    names
}

fn missing(screen: &Screen, root: &Node, known: Option<&KnownForm>, wanted: Wanted<'_>) -> Failure {
    let noun = wanted.of.noun();
    let text = wanted.text;
    let place = if screen.form.is_some() {
        screen.form_name()
    } else {
        "the active window"
    };
    let in_snapshot = known
        .and_then(|form| Some(&form.elements[form.position(text)?]))
        .filter(|one| ObjectType::of_kind(&one.kind) == wanted.of);
    let message = match (
        root.descendants().find(|node| same(&node.name, text)),
        in_snapshot,
    ) {
        (Some(other), _) if other.of != wanted.of => {
            format!("{text} is a {}, not a {noun}", other.of.noun())
        }
        (None, Some(_)) => {
            format!(
                "{place} does not show the {noun} {text}; a functional option, a right or code \
                 has taken it away"
            )
        }
        _ => format!("{place} has no {noun} \"{text}\"; ui_tree lists what it has"),
    };
    let candidates = || {
        root.descendants().filter(|node| {
            node.of.is_element() && (wanted.of == ObjectType::Other || node.of == wanted.of)
        })
    };
    let mut suggestions = nearest(
        text,
        candidates().flat_map(|node| {
            [
                (&node.name, node.name.clone()),
                (&node.title, node.name.clone()),
            ]
        }),
    );
    if suggestions.is_empty() {
        suggestions = candidates()
            .take(MAX_LISTED)
            .map(|node| node.name.clone())
            .collect();
    }
    let mut seen = rustc_hash::FxHashSet::default();
    suggestions.retain(|name| seen.insert(name.clone()));
    Failure::new(Code::NotFound, message).suggesting(suggestions)
}

impl Session {
    pub(crate) fn note_target(&mut self, given: &str, target: &Target) {
        let is_form_known = self
            .knowledge
            .form(&self.memory.trail.form)
            .is_ok_and(|form| form.is_some());
        self.memory.trail.has_password |= target
            .element()
            .is_some_and(|element| element.is_set("PasswordMode", true));
        match target.element() {
            Some(element) => self.memory.trail.elements.push((
                given.to_owned(),
                element.name.clone(),
                element.binding.clone(),
            )),
            None => self.memory.trail.has_unknown |= is_form_known,
        }
    }
}
