//! The command interface, command bars and context menus.

use std::time::Instant;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::non_empty;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lists::Timings;
use super::objects::Selector;
use super::{Found, contains, number, windows};
use crate::platform::SECTIONS_PANELS;
use crate::seam::{Method, Node, ObjectType, Walk};
use crate::session::{Action, LIST_OPENING, Screen, Session, is_titled, survey};
use crate::shown::node::Shown;

/// A window's command interface, as it is now.
struct Interface {
    window: Screen,
    active: Screen,
    root: Option<Node>,
}

#[derive(Serialize, JsonSchema)]
pub struct Command {
    pub title: String,
    pub navigation_url: String,
    /// The titles from its section down.
    pub path: Vec<String>,
}

fn commands_in(node: &Node, path: &[String], found: &mut Vec<Command>) {
    let path: Vec<_> = path
        .iter()
        .cloned()
        .chain(non_empty(node.title.clone()))
        .collect();
    for child in &node.children {
        commands_in(child, &path, found);
    }
    if node.of == ObjectType::Command {
        found.push(Command {
            title: node.title.clone(),
            navigation_url: node.url.clone(),
            path,
        });
    }
}

impl Interface {
    fn of(session: &mut Session, title: &str) -> Result<Interface> {
        let (screens, active) = windows::all(session)?;
        let window = screens.iter().find(|screen| {
            if title.is_empty() {
                screen.window.main
            } else {
                contains(&screen.window.title, title)
            }
        });
        let titles = || {
            screens
                .iter()
                .map(|screen| screen.window.title.clone())
                .collect()
        };
        let window = window
            .ok_or_else(|| {
                Failure::new(
                    Code::InvalidArgument,
                    format!("there is no window \"{title}\""),
                )
                .suggesting(titles())
            })?
            .clone();
        Ok(Interface {
            root: session.follow(&window.window, Method::GetCommandInterface, survey())?,
            window,
            active,
        })
    }

    fn sections(&self) -> impl Iterator<Item = &Node> {
        let panels = self
            .root
            .iter()
            .flat_map(Node::descendants)
            .filter(|node| SECTIONS_PANELS.contains(&&*node.title));
        panels
            .flat_map(Node::descendants)
            .filter(|node| node.of == ObjectType::Command)
    }

    /// The panels that opening a section has added.
    fn added(&self, session: &mut Session) -> Result<Vec<Node>> {
        let now = session
            .follow(&self.window.window, Method::GetCommandInterface, survey())?
            .unwrap_or_default();
        Ok(now
            .children
            .into_iter()
            .filter(|panel| {
                self.root
                    .iter()
                    .flat_map(|root| &root.children)
                    .all(|was| was.title != panel.title)
            })
            .collect())
    }

    /// A section lists them only while it is open, and then it covers the forms; so each is closed
    /// again.
    fn commands(&self, session: &mut Session, wanted: &str) -> Result<Vec<Command>> {
        let has_exact = self
            .sections()
            .any(|section| is_titled(&section.title, wanted));
        let fits = |section: &&Node| {
            if has_exact {
                is_titled(&section.title, wanted)
            } else {
                contains(&section.title, wanted)
            }
        };
        let sections: Vec<_> = self.sections().filter(fits).collect();
        let mut found = Vec::new();
        if sections.is_empty() && !wanted.is_empty() {
            let titles = self
                .sections()
                .map(|section| section.title.clone())
                .collect();
            return Err(
                Failure::new(Code::NotFound, format!("there is no section \"{wanted}\""))
                    .suggesting(titles),
            );
        }
        // A form's own navigation, or that of a configuration without sections, is always there.
        if sections.is_empty()
            && let Some(root) = &self.root
        {
            commands_in(root, &[], &mut found);
        }
        for section in &sections {
            session.turn.caller.waiting(&section.title);
            session.act(
                *section,
                Method::Click,
                [],
                "open the section, which a modal window may be blocking",
            )?;
            let panels =
                session.wait(LIST_OPENING, |session| Ok(non_empty(self.added(session)?)))?;
            for node in panels.iter().flatten().flat_map(|panel| &panel.children) {
                commands_in(node, std::slice::from_ref(&section.title), &mut found);
            }
            panels
                .map(|_| session.act(*section, Method::Click, [], "close the section"))
                .transpose()?;
        }
        if !sections.is_empty() {
            let _ = session.ask(&self.active.window, Method::Activate, [])?;
        }
        Ok(found)
    }
}

/// Give a window's command interface as it is now
#[derive(Deserialize, JsonSchema)]
pub struct WindowCommandInterface {
    /// A part of the window's title; the main one if left out
    #[serde(default)]
    pub window_title: String,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct RawInterface {
    pub available: bool,
    pub window: Shown,
    pub interface: Option<Shown>,
    pub sections: Option<Vec<Shown>>,
    pub reason: Option<&'static str>,
}

impl RawInterface {
    fn of(interface: &Interface) -> RawInterface {
        let available = interface.root.is_some();
        let window = Shown::window(&interface.window);
        RawInterface {
            available,
            window,
            interface: None,
            sections: None,
            reason: (!available).then_some("no_command_interface"),
        }
    }
}

impl Action for WindowCommandInterface {
    const NAME: &str = "window_command_interface";
    const GROUP: &str = "commands";
    type Output = RawInterface;

    fn run(self, session: &mut Session) -> Result<RawInterface> {
        let interface = Interface::of(session, &self.window_title)?;
        Ok(RawInterface {
            interface: interface.root.as_ref().map(Shown::of_tree),
            ..RawInterface::of(&interface)
        })
    }
}

/// List the sections that the user has
#[derive(Deserialize, JsonSchema)]
pub struct CommandInterfaceSections {
    /// A part of the window's title; the main one if left out
    #[serde(default)]
    pub window_title: String,
}

impl Action for CommandInterfaceSections {
    const NAME: &str = "command_interface_sections";
    const GROUP: &str = "commands";
    type Output = RawInterface;

    fn run(self, session: &mut Session) -> Result<RawInterface> {
        let interface = Interface::of(session, &self.window_title)?;
        Ok(RawInterface {
            sections: Some(interface.sections().map(Shown::of_tree).collect()),
            ..RawInterface::of(&interface)
        })
    }
}

/// List the commands of one section or of all, with their links; each section is opened and closed
/// again
#[derive(Deserialize, JsonSchema)]
pub struct CommandInterfaceCommands {
    #[serde(default)]
    pub section: String,
    /// A part of the window's title; the main one if left out
    #[serde(default)]
    pub window_title: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Commands {
    pub available: bool,
    pub window: Shown,
    pub section: String,
    pub commands: Vec<Command>,
}

impl Action for CommandInterfaceCommands {
    const NAME: &str = "command_interface_commands";
    const GROUP: &str = "commands";
    type Output = Found<Commands>;

    fn run(self, session: &mut Session) -> Result<Found<Commands>> {
        Found::of("section_not_found", || {
            let interface = Interface::of(session, &self.window_title)?;
            let commands = interface.commands(session, &self.section)?;
            Ok(Commands {
                available: interface.root.is_some(),
                window: Shown::window(&interface.window),
                section: self.section,
                commands,
            })
        })
    }
}

/// Find commands in the user's sections by words; metadata_search and metadata_link need no client
#[derive(Deserialize, JsonSchema)]
pub struct CommandInterfaceSearch {
    pub query: String,
    #[serde(default)]
    pub section: String,
    #[serde(default = "number::<20>")]
    pub max_results: usize,
    /// A part of the window's title; the main one if left out
    #[serde(default)]
    pub window_title: String,
    #[serde(default)]
    pub include_timings: bool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Matches {
    pub available: bool,
    pub found: bool,
    pub query: String,
    pub section: String,
    pub count: usize,
    pub matches: Vec<Match>,
    pub timings: Option<Timings>,
}

#[derive(Serialize, JsonSchema)]
pub struct Match {
    #[serde(flatten)]
    pub command: Command,
    pub path_text: String,
    pub score: usize,
}

/// Each word must be somewhere, less its ending; in the title it counts most.
fn scored(command: Command, query: &str) -> Option<Match> {
    let path_text = command.path.join(" > ");
    let weight = |word: &str| {
        let stem: String = word
            .chars()
            .take(word.chars().count().saturating_sub(2).max(4))
            .collect();
        [
            (&command.title, 10),
            (&path_text, 3),
            (&command.navigation_url, 2),
        ]
        .into_iter()
        .find(|(text, _)| contains(text, &stem))
        .map(|(_, weight)| weight)
    };
    let whole = if is_titled(&command.title, query) {
        100
    } else {
        20 * usize::from(contains(&command.title, query))
    };
    let score = whole
        + fold(query)
            .split_whitespace()
            .map(weight)
            .sum::<Option<usize>>()?;
    Some(Match {
        command,
        path_text,
        score,
    })
}

impl Action for CommandInterfaceSearch {
    const NAME: &str = "command_interface_search";
    const GROUP: &str = "commands";
    type Output = Matches;

    fn run(self, session: &mut Session) -> Result<Matches> {
        if self.query.trim().is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "argument `query`: give some words; command_interface_commands lists everything",
            ));
        }
        let started = Instant::now();
        let interface = Interface::of(session, &self.window_title)?;
        let mut matches: Vec<_> = interface
            .commands(session, &self.section)?
            .into_iter()
            .filter_map(|command| scored(command, &self.query))
            .collect();
        matches.sort_by_key(|one| (std::cmp::Reverse(one.score), one.command.title.len()));
        matches.truncate(self.max_results);
        let available = interface.root.is_some();
        let timings = Timings::since(started, self.include_timings);
        Ok(Matches {
            available,
            found: !matches.is_empty(),
            query: self.query,
            section: self.section,
            count: matches.len(),
            matches,
            timings,
        })
    }
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Buttons {
    pub found: bool,
    pub panel: Option<Shown>,
    pub menu: Option<Shown>,
    pub reason: Option<&'static str>,
    pub timings: Option<Timings>,
}

fn buttons(session: &mut Session, selector: &Selector, method: Method) -> Result<Buttons> {
    let screen = session.look()?;
    let is_bar = method == Method::GetCommandBar;
    let has_it = |node: &Node| method.signature().types.contains(&node.of);
    let owner = if selector.is_empty() && is_bar {
        screen.form.clone()
    } else {
        selector
            .choose(session, &screen, has_it)?
            .map(|found| found.node)
    };
    let how = Walk {
        state: true,
        skip: Vec::new(),
        bars: false,
        hidden: false,
        ..survey()
    };
    let tree = owner
        .as_ref()
        .map(|owner| session.follow(owner, method, how))
        .transpose()?
        .flatten()
        .as_ref()
        .map(Shown::of_tree);
    let found = tree.is_some();
    let reason = tree.is_none().then_some(if owner.is_some() {
        "not_supported"
    } else {
        "object_not_found"
    });
    let (panel, menu) = if is_bar { (tree, None) } else { (None, tree) };
    Ok(Buttons {
        found,
        panel,
        menu,
        reason,
        timings: None,
    })
}

/// Give an element's command bar; with no name, title or type, the form's
#[derive(Deserialize, JsonSchema)]
pub struct ObjectCommandPanel {
    #[serde(flatten)]
    pub selector: Selector,
    #[serde(default)]
    pub include_timings: bool,
}

impl Action for ObjectCommandPanel {
    const NAME: &str = "object_command_panel";
    const GROUP: &str = "commands";
    type Output = Buttons;

    fn run(self, session: &mut Session) -> Result<Buttons> {
        let started = Instant::now();
        buttons(session, &self.selector, Method::GetCommandBar).map(|bar| Buttons {
            timings: Timings::since(started, self.include_timings),
            ..bar
        })
    }
}

/// Give an element's context menu; click_button presses its items by name
#[derive(Deserialize, JsonSchema)]
pub struct ObjectContextMenu {
    #[serde(flatten)]
    pub selector: Selector,
}

impl Action for ObjectContextMenu {
    const NAME: &str = "object_context_menu";
    const GROUP: &str = "commands";
    type Output = Buttons;

    fn run(self, session: &mut Session) -> Result<Buttons> {
        buttons(session, &self.selector, Method::GetContextMenu)
    }
}
