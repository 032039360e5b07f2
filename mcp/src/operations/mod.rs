//! Everything that onecarta can do. Each operation is defined in its own file, and listed here.

mod abridging;
mod credentials;
mod debug;
mod delivery;
mod doctor;
mod edit;
mod features;
mod index;
mod live;
mod memory;
mod rag;
mod reporting;
mod scenarios;
mod setup;
mod tasks;
mod ui;

pub(crate) use self::ui::adopt;
use crate::operation::Operation;

/// In the order in which help lists them.
pub fn all() -> Vec<Operation> {
    let mut all = index::operations();
    all.extend(edit::operations());
    all.extend(delivery::operations());
    all.extend(debug::operations());
    all.extend(tasks::operations());
    all.extend(memory::operations());
    all.extend(ui::operations());
    all.extend(live::operations());
    all.push(setup::operation());
    all.extend(credentials::operations());
    all.push(doctor::operation());
    all.extend(scenarios::operations());
    all.extend(features::operations());
    all.extend(rag::operations());
    all
}
