//! Texts that code builds, as far as they are known before it runs.

use onecarta_indexer::model::name::fold;

/// With more alternatives, a text counts as unknown.
const MOST_ALTERNATIVES: usize = 24;
const MOST_PIECES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Folded.
    Text(String),
    /// The method's parameter at this position.
    Parameter(usize),
    Any,
}

/// The alternatives, each of them pieces in a row. An element stands for its name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texts(Vec<Vec<Piece>>);

/// `*` stands for any part. The caller folds both.
pub fn fits_wildcard(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(mut inner) = text
        .strip_prefix(first)
        .and_then(|text| text.strip_suffix(last))
    else {
        return false;
    };
    for part in middle.split('*') {
        match inner.split_once(part) {
            Some((_, after)) => inner = after,
            None => return false,
        }
    }
    true
}

impl Texts {
    pub fn of(piece: Piece) -> Texts {
        Texts(vec![vec![piece]])
    }

    pub fn any() -> Texts {
        Texts::of(Piece::Any)
    }

    pub fn literal(text: &str) -> Texts {
        Texts::of(Piece::Text(fold(text)))
    }

    pub fn or(mut self, other: &Texts) -> Texts {
        for alternative in &other.0 {
            if !self.0.contains(alternative) {
                self.0.push(alternative.clone());
            }
        }
        if self.0.len() > MOST_ALTERNATIVES {
            return Texts::any();
        }
        self
    }

    pub fn followed_by(&self, next: &Texts) -> Texts {
        let mut all = Texts::default();
        for start in &self.0 {
            for end in &next.0 {
                let mut pieces = [&start[..], end].concat();
                pieces.dedup_by(|later, earlier| *later == Piece::Any && *earlier == Piece::Any);
                if pieces.len() > MOST_PIECES {
                    return Texts::any();
                }
                all = all.or(&Texts(vec![pieces]));
            }
        }
        all
    }

    /// With a caller's texts in place of the parameters.
    pub fn given<'a>(&self, argument: impl Fn(usize) -> Option<&'a Texts>) -> Texts {
        let mut all = Texts::default();
        for pieces in &self.0 {
            let mut built = Texts(vec![Vec::new()]);
            for piece in pieces {
                let next = match piece {
                    Piece::Parameter(at) => argument(*at).cloned().unwrap_or_else(Texts::any),
                    other => Texts::of(other.clone()),
                };
                built = built.followed_by(&next);
            }
            all = all.or(&built);
        }
        all
    }

    /// Each alternative, folded, with `*` for what is not known.
    pub fn wildcards(&self) -> Vec<String> {
        let written = |pieces: &Vec<Piece>| {
            let mut text = String::new();
            for piece in pieces {
                match piece {
                    Piece::Text(part) => text += part,
                    _ if text.ends_with('*') => {}
                    _ => text.push('*'),
                }
            }
            text
        };
        self.0.iter().map(written).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_covers_the_whole_text() {
        let found = ["провести", "провести*", "*и*ть", "пров", "", "*и*и*и*и*"]
            .map(|pattern| fits_wildcard(pattern, "провести и закрыть"));
        assert_eq!(found, [false, true, true, false, false, false]);
    }

    #[test]
    fn a_parameter_takes_the_callers_texts() {
        let name = Texts::literal("Поле").followed_by(&Texts::of(Piece::Parameter(0)));
        let given = Texts::literal("Цена").or(&Texts::any());
        assert_eq!(
            name.given(|_| Some(&given)).wildcards(),
            ["полецена", "поле*"]
        );
    }
}
