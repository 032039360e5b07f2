//! What a rehearsal takes from the form's code without running it.

use onecarta_query::Result;
use onecarta_query::form_code::{Chance, Writing};
use onecarta_query::validate::{KnownElement, KnownForm};

use super::Client;
use super::window::Purpose;
use super::writing::Posting;

/// One of an element's states, which those inside it inherit.
struct State {
    property: [&'static str; 2],
    is_own: fn(&KnownElement) -> bool,
    flag: fn(&mut KnownElement) -> &mut bool,
}

const STATES: [State; 3] = [
    State {
        property: ["Видимость", "Visible"],
        is_own: |one| !one.visible,
        flag: |one| &mut one.element.hidden,
    },
    State {
        property: ["Доступность", "Enabled"],
        is_own: |one| one.is_set("Enabled", false),
        flag: |one| &mut one.element.disabled,
    },
    State {
        property: ["ТолькоПросмотр", "ReadOnly"],
        is_own: |one| one.is_set("ReadOnly", true) && !one.data.is_fixed,
        flag: |one| &mut one.element.read_only,
    },
];

impl Client {
    /// An element that code shows, enables or unlocks by its name can be used, and is not required.
    pub(super) fn lift_what_code_may_lift(&mut self, form: &mut KnownForm) -> Result<()> {
        let has_state = |one: &KnownElement| STATES.iter().any(|state| (state.is_own)(one));
        if !form.elements.iter().any(has_state) {
            return Ok(());
        }
        let changes = self.codes.changes(&self.snapshot, form)?;
        for state in &STATES {
            for at in 0..form.elements.len() {
                let line = std::iter::once(at).chain(form.ancestors(at));
                let causes: Vec<_> = line
                    .map(|at| &form.elements[at])
                    .filter(|one| (state.is_own)(one))
                    .collect();
                let is_lifted =
                    |one: &&KnownElement| changes.sets(&one.name, state.property) == Chance::Named;
                if !causes.is_empty() && causes.iter().all(is_lifted) {
                    let element = &mut form.elements[at];
                    *(state.flag)(element) = false;
                    element.element.read_only |= element.data.is_fixed;
                    element.element.required = false;
                }
            }
        }
        Ok(())
    }

    /// Whether the button's handler plainly writes or closes, which is then rehearsed.
    pub(super) fn run_inferred(&mut self, place: usize, button: usize) -> bool {
        let form = self.windows[place].form.clone();
        let button = &form.elements[button];
        let effects = match self.codes.effects_of_button(&self.snapshot, &form, button) {
            Ok(effects) => effects.unwrap_or_default(),
            Err(failure) => {
                self.report(Err(failure));
                return true;
            }
        };
        let holds_data = matches!(
            self.windows[place].purpose,
            Purpose::Item { .. } | Purpose::Constants
        );
        let write = effects
            .writes
            .filter(|_| holds_data)
            .map(|writing| match writing {
                Writing::AsItIs => (Posting::AsItIs, "a write"),
                Writing::Post => (Posting::Post, "a posting"),
                Writing::UndoPosting => (Posting::Undo, "an undoing of the posting"),
            });
        let inferred = match (write, effects.closes) {
            (None, false) => return false,
            (None, true) => "a close".to_owned(),
            (Some((_, what)), false) => what.to_owned(),
            (Some((_, what)), true) => format!("{what} and a close"),
        };
        let is_written = write.is_none_or(|(posting, _)| self.write(place, posting));
        if is_written && effects.closes {
            self.close(place);
        }
        let command = button.action.target.as_deref().unwrap_or(&button.name);
        self.tell(format!(
            "A rehearsal does not run {command}; from its calls, it has inferred {inferred}."
        ));
        true
    }
}
