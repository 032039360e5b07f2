//! Setting a check box or a switch, which take no typed text.

use onecarta_query::validate::{is_same_text, shown_truth, truth};
use onecarta_query::{Code, Failure, Result};

use super::entry::Way;
use super::{Editor, Entered, Session, texts_of};
use crate::seam::{Batch, Method, Value};

const MAX_RADIO_STEPS: usize = 20;

impl Session {
    /// The platform's only method flips the mark, and the caller has seen that it is the other way.
    pub(super) fn toggle(
        &mut self,
        editor: Editor<'_>,
        text: &str,
        shown: Option<&str>,
    ) -> Result<Entered> {
        let wanted = truth(text).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                format!("\"{text}\" is neither yes nor no"),
            )
        })?;
        let Some(shown) = shown else {
            let message = format!(
                "the client does not tell the state of {}, which could only be flipped",
                editor.field.node.name
            );
            return Err(Failure::new(Code::Client, message));
        };
        let before = shown_truth(shown);
        let mut flipped = self.flip(editor, before)?;
        let state = |entered: &Entered| entered.verified_value.as_deref().and_then(shown_truth);
        // With three states, the wanted one may be two flips away.
        if flipped.set && !flipped.window_opened && state(&flipped) != Some(wanted) {
            flipped = self.flip(editor, state(&flipped))?;
        }
        Ok(Entered {
            set: flipped.set && state(&flipped) == Some(wanted),
            ..flipped
        })
    }

    /// It is `set` if the state is no longer `before`.
    fn flip(&mut self, editor: Editor<'_>, before: Option<bool>) -> Result<Entered> {
        let mut batch = Batch::default();
        let field = editor.element_now(&mut batch);
        let focused = batch.call(field, Method::Activate);
        let field = editor.element_now(&mut batch);
        batch.after(focused, field, Method::SetCheck, []);
        if editor.table.is_some() {
            editor.commit(&mut batch, focused);
        }
        self.settle(editor, (batch, focused), Way::SetCheck, |shown| {
            shown_truth(shown) != before
        })
    }

    /// The client's spelling of the option's title.
    fn option_called(&mut self, editor: Editor<'_>, text: &str) -> Result<String> {
        let known = editor.element().and_then(|element| element.option(text));
        if known.is_some_and(|choice| choice.title.as_deref() == Some(text)) {
            return Ok(text.to_owned());
        }
        let mut batch = Batch::default();
        let field = editor.element_now(&mut batch);
        let listed = batch.call(field, Method::GetChoiceListPresentation);
        let replies = self.send(batch)?;
        let items = texts_of(replies.value(listed).unwrap_or(&Value::Undefined))?;
        match items.iter().find(|item| is_same_text(item, text)) {
            Some(item) => Ok(item.clone()),
            None => {
                let message = format!("{} has no option \"{text}\"", editor.field.node.name);
                Err(Failure::new(Code::NotFound, message).suggesting(items))
            }
        }
    }

    fn displays(&mut self, editor: Editor<'_>, title: &str) -> Result<bool> {
        let mut batch = Batch::default();
        let field = editor.element_now(&mut batch);
        let displayed = batch.call(field, Method::GetDisplayedText);
        let text = self.send(batch)?.text(displayed);
        Ok(text.is_some_and(|text| is_same_text(&text, title)))
    }

    /// A switch may go only one position at a call. It reads as its value and not as the option's
    /// title, and only the snapshot tells which value an option has.
    pub(super) fn select_option(&mut self, editor: Editor<'_>, text: &str) -> Result<Entered> {
        let item = self.option_called(editor, text)?;
        let is_value_known = editor
            .element()
            .is_some_and(|element| element.option(&item).is_some());
        let mut seen = vec![editor.field.node.data.clone()];
        loop {
            let (mut batch, focused) = self.open_editor(editor)?;
            editor.act(
                &mut batch,
                focused,
                Method::SelectOption,
                [item.as_str().into()],
            );
            if editor.table.is_some() {
                editor.commit(&mut batch, focused);
            }
            let moved = self.settle(editor, (batch, focused), Way::SelectOption, |shown| {
                editor.shows(&item, shown) || seen.last() != Some(&Some(shown.to_owned()))
            })?;
            let shown = moved.verified_value.as_deref();
            // A switch that is at the option stays there when it is chosen again.
            let has_stayed = shown.is_some() && seen.last() == Some(&moved.verified_value);
            let set = shown.is_some_and(|shown| editor.shows(&item, shown))
                || !is_value_known && (has_stayed || self.displays(editor, &item)?);
            if set
                || moved.window_opened
                || seen.contains(&moved.verified_value) && (is_value_known || shown.is_none())
                || seen.len() > MAX_RADIO_STEPS
            {
                return Ok(Entered {
                    set,
                    selected: set,
                    verified_value: if set {
                        Some(item.clone())
                    } else {
                        moved.verified_value
                    },
                    list_item_text: Some(item),
                    ..moved
                });
            }
            seen.push(moved.verified_value);
        }
    }
}
