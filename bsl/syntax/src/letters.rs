//! Comparing names as 1C does, in any letter case.

use std::hash::{Hash, Hasher};

#[inline]
pub fn fold_char(letter: char) -> char {
    match letter {
        'ё' | 'Ё' => 'е',
        'а'..='я' => letter,
        'А'..='Я' => char::from_u32(letter as u32 + 0x20).unwrap_or(letter),
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// Whether two names differ at most in letter case and `ё`.
#[inline]
pub fn same(left: &str, right: &str) -> bool {
    left.len() == right.len()
        && (left == right || left.chars().map(fold_char).eq(right.chars().map(fold_char)))
}

/// Whether `word` is either of the two spellings.
#[inline]
pub fn is_either(word: &str, russian: &str, english: &str) -> bool {
    same(word, russian) || same(word, english)
}

/// A name as the key of a hash table: equal to whatever is the `same`.
#[derive(Clone, Copy, Debug)]
pub struct Caseless<'a>(pub &'a str);

impl PartialEq for Caseless<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        same(self.0, other.0)
    }
}

impl Eq for Caseless<'_> {}

impl Hash for Caseless<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(caseless_hash(self.0));
    }
}

/// Equal for names that are the `same`, and much faster than folding them.
///
/// It looks only at the bits of UTF-8 in which the two cases of a Latin or a Cyrillic letter agree,
/// and `ё` with `е`. So different names share a hash more often than usual.
#[inline]
pub fn caseless_hash(name: &str) -> u64 {
    const BITS_WITHOUT_CASE: u64 = 0xcaca_caca_caca_caca;
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, eight: u64| {
        let mixed = (hash ^ (eight & BITS_WITHOUT_CASE)).wrapping_mul(MULTIPLIER);
        mixed ^ (mixed >> 29)
    };
    let (chunks, rest) = name.as_bytes().as_chunks::<8>();
    let mut hash = (name.len() as u64).wrapping_mul(MULTIPLIER);
    for chunk in chunks {
        hash = mix(hash, u64::from_le_bytes(*chunk));
    }
    let mut last = 0;
    for &byte in rest {
        last = last << 8 | u64::from(byte);
    }
    mix(hash, last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_cases_of_a_letter_hash_alike() {
        for upper in ('A'..='Z')
            .chain("ЁЄІЇЎҐӘҒҚҢӨҰҮҺÉÖĂȘ".chars())
            .chain('А'..='Я')
        {
            let upper_name = format!("Имя{upper}");
            let lower_name = format!("имя{}", fold_char(upper));
            assert!(same(&upper_name, &lower_name), "{upper}");
            assert_eq!(
                caseless_hash(&upper_name),
                caseless_hash(&lower_name),
                "{upper}"
            );
        }
        assert_eq!(caseless_hash("счёт"), caseless_hash("СЧЕТ"));
        assert_ne!(caseless_hash("Товары"), caseless_hash("Услуги"));
    }
}
