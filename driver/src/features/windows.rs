//! The windows that may be open at a step. Where a step may go several ways, all are kept until a
//! later one tells them apart.

use std::rc::Rc;

use super::forms::Form;

const MOST_STACKS: usize = 16;
const DEEPEST: usize = 8;

/// `None` is one or more windows that are not known.
pub type Window = Option<Rc<Form>>;

/// The active window last. An empty one is the start page, which is not known either.
type Stack = Vec<Window>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// An unknown window was possible, and one step has fitted a known one.
    Guess,
    /// More steps have fitted since, or code has run that may have opened a window.
    Likely,
    Certain,
}

#[derive(Clone)]
pub struct Windows {
    stacks: Vec<Stack>,
    pub certainty: Certainty,
}

fn is_same(left: &Window, right: &Window) -> bool {
    left.as_ref().map(Rc::as_ptr) == right.as_ref().map(Rc::as_ptr)
}

fn top(stack: &Stack) -> Window {
    stack.last().cloned().flatten()
}

fn with(stack: &Stack, window: &Window) -> Stack {
    let mut stack = stack[stack.len().saturating_sub(DEEPEST)..].to_vec();
    if window.is_some() || top(&stack).is_some() {
        stack.push(window.clone());
    }
    stack
}

impl Windows {
    pub fn unknown() -> Windows {
        Windows {
            stacks: vec![Vec::new()],
            certainty: Certainty::Certain,
        }
    }

    fn set(&mut self, stacks: Vec<Stack>) {
        self.stacks.clear();
        for stack in stacks {
            let is_equal = |other: &Stack| {
                other.len() == stack.len()
                    && other
                        .iter()
                        .zip(&stack)
                        .all(|(left, right)| is_same(left, right))
            };
            if !self.stacks.iter().any(is_equal) {
                self.stacks.push(stack);
            }
        }
        if self.stacks.len() > MOST_STACKS || self.stacks.is_empty() {
            self.stacks.truncate(MOST_STACKS - 1);
            self.stacks.push(Vec::new());
        }
    }

    /// The known forms that may be active.
    pub fn active(&self) -> Vec<Rc<Form>> {
        let mut forms: Vec<Rc<Form>> = Vec::new();
        for form in self.stacks.iter().filter_map(top) {
            if !forms.iter().any(|known| Rc::ptr_eq(known, &form)) {
                forms.push(form);
            }
        }
        forms
    }

    pub fn may_be_unknown(&self) -> bool {
        self.stacks.iter().any(|stack| top(stack).is_none())
    }

    pub fn doubt(&mut self) {
        self.certainty = self.certainty.min(Certainty::Likely);
    }

    /// One of these opens, whatever was active.
    pub fn open(&mut self, windows: &[Window]) {
        let opened = windows
            .iter()
            .flat_map(|window| self.stacks.iter().map(|stack| with(stack, window)));
        self.set(opened.collect());
    }

    /// For a link, which says all by itself.
    pub fn open_surely(&mut self, window: Window) {
        // What is below matters only once this one closes, and then one way is enough to try.
        self.stacks.truncate(1);
        self.open(&[window]);
        self.certainty = Certainty::Certain;
    }

    pub fn may_open(&mut self, windows: &[Window]) {
        if !windows.is_empty() {
            let before = self.clone();
            self.open(windows);
            self.or(before);
        }
    }

    /// Which window comes up then is the client's choice, unless the closed one was a choice form.
    pub fn close(&mut self) {
        let mut stacks = Vec::new();
        for stack in &self.stacks {
            if top(stack).is_none() {
                stacks.push(stack.clone());
            }
            stacks.push(stack[..stack.len().saturating_sub(1)].to_vec());
        }
        self.set(stacks);
    }

    pub fn may_close(&mut self) {
        let before = self.clone();
        self.close();
        self.or(before);
    }

    /// After a step whose effect is not known.
    pub fn lose(&mut self) {
        self.may_close();
        self.may_open(&[None]);
    }

    pub fn or(&mut self, other: Windows) {
        self.certainty = self.certainty.min(other.certainty);
        self.set([other.stacks, self.stacks.clone()].concat());
    }

    /// Keeps the ways in which the active window is one that fits.
    pub fn keep(&mut self, fits: impl Fn(&Window) -> bool) {
        let kept = self.stacks.iter().filter(|stack| fits(&top(stack)));
        self.set(kept.cloned().collect());
    }

    /// Goes back to the nearest windows that fit, active or not. False if none does.
    pub fn return_to(&mut self, fits: impl Fn(&Form) -> bool) -> bool {
        let mut stacks = Vec::new();
        for stack in &self.stacks {
            let place = stack
                .iter()
                .rposition(|window| window.as_deref().is_some_and(&fits));
            stacks.extend(place.map(|place| stack[..=place].to_vec()));
        }
        let is_found = !stacks.is_empty();
        if is_found {
            self.set(stacks);
        }
        is_found
    }
}
