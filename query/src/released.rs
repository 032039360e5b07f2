//! Released items that have moved or been renamed, under their old paths. New code names them where
//! they are now.

#[deprecated(note = "it is called Occasion")]
pub type Deed = crate::note::Occasion;
