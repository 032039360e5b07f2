//! Asking the client to close. One that is killed keeps its licence, and its session on the server,
//! for minutes.

use std::time::Duration;

use super::Session;
use crate::seam::{APPLICATION, Batch, Method, Node, ObjectType, Outcome, Request, Seam, StepId};

const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(200);
const LOOKS: usize = 5;
/// Only these answer a question: any other might save what the user has left unsaved.
const EXIT_CAPTIONS: [&str; 4] = ["Завершить", "Завершить работу", "Exit", "Exit application"];

impl Session {
    /// Closes the main window, and confirms if asked to. Returns whether the client was asked.
    pub fn ask_client_to_close(&mut self) -> bool {
        let seam = &mut *self.seam;
        if !seam.peer().is_some_and(|peer| peer.is_attached) {
            return false;
        }
        let windows = found(seam, |batch| {
            batch.call(APPLICATION, Method::GetChildObjects)
        })
        .unwrap_or_default();
        let Some(main) = windows.iter().find(|window| window.main) else {
            return false;
        };
        call(seam, main, Method::Close);
        for _ in 0..LOOKS {
            let buttons = found(seam, |batch| {
                let window = batch.call(APPLICATION, Method::GetActiveWindow);
                batch.find_all(window, ObjectType::Button, None)
            });
            // No answer means that it has gone.
            let Some(buttons) = buttons else { break };
            // The platform's question calls its buttons so; a form's own `Завершить` may finish a
            // task.
            let is_exit = |button: &&Node| {
                button.name.starts_with("Button") && EXIT_CAPTIONS.contains(&button.title.as_str())
            };
            if let Some(exit) = buttons.iter().find(is_exit) {
                call(seam, exit, Method::Click);
                break;
            }
            seam.pause(PAUSE);
        }
        true
    }
}

/// The objects that the step from `find` gives.
fn found(seam: &mut dyn Seam, find: impl FnOnce(&mut Batch) -> StepId) -> Option<Vec<Node>> {
    let mut batch = Batch::default();
    let objects = find(&mut batch);
    batch.describe(objects);
    match seam
        .run(
            &Request {
                free: true,
                steps: batch.steps,
            },
            PATIENCE,
        )
        .ok()?
        .pop()?
    {
        Outcome::Nodes(nodes) => Some(nodes),
        _ => None,
    }
}

/// A client that ends at once gives no answer, so none is looked at.
fn call(seam: &mut dyn Seam, on: &Node, method: Method) {
    let mut batch = Batch::default();
    batch.call(on.object(), method);
    let _ = seam.run(
        &Request {
            free: false,
            steps: batch.steps,
        },
        PATIENCE,
    );
}
