//! Released items that have moved or been renamed, under their old paths. New code names them where
//! they are now.

pub mod launch {
    #[deprecated(note = "these are in onecarta_platform")]
    pub use onecarta_platform::{
        Access, Connection, Label, Target, decode, digest, display, install, listed_bases,
        number_in,
    };
}

#[deprecated(note = "these are in onecarta_platform")]
pub use onecarta_platform::{credentials, secret};

#[deprecated(note = "it is in onecarta_platform")]
pub use onecarta_platform::Desktop;

impl From<crate::actions::Typed> for secret::Secret {
    fn from(typed: crate::actions::Typed) -> secret::Secret {
        secret::Secret::new(typed.0)
    }
}

#[deprecated(note = "it is onecarta_driver::evidence::RecordingStart")]
pub use crate::evidence::RecordingStart;
#[deprecated(note = "it is onecarta_driver::named")]
pub use crate::named;
