//! Sources and the platform both write "no value" as an empty text or list.

use std::borrow::Cow;

use crate::model::{Text, TypeSet};

/// `None` for an empty value.
pub fn non_empty<T: MayBeEmpty>(value: T) -> Option<T> {
    if value.has_nothing() {
        None
    } else {
        Some(value)
    }
}

pub trait MayBeEmpty {
    fn has_nothing(&self) -> bool;
}

impl<T: MayBeEmpty + ?Sized> MayBeEmpty for &T {
    fn has_nothing(&self) -> bool {
        T::has_nothing(self)
    }
}

macro_rules! by_is_empty {
    ($(impl$(<$item:ident>)? for $type:ty;)*) => {$(
        impl$(<$item>)? MayBeEmpty for $type {
            fn has_nothing(&self) -> bool {
                self.is_empty()
            }
        }
    )*};
}

by_is_empty! {
    impl for str;
    impl for String;
    impl for Cow<'_, str>;
    impl for Text;
    impl for TypeSet;
    impl<T> for [T];
    impl<T> for Vec<T>;
}
