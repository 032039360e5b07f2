//! The Configurator's XML vocabulary, which hierarchical and flat dumps share.

pub mod form;
pub mod object;
pub mod predefined;
