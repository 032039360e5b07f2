//! One window of the client, and where it is.

use schemars::JsonSchema;
use serde::Serialize;

/// A smaller one is a splash screen, a tooltip or a menu, which is drawn only beside a real window.
const LEAST_WINDOW: (u32, u32) = (300, 150);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Geometry {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// One window.
pub struct Layer {
    pub place: Geometry,
    /// Blue, green, red and a spare byte for each pixel, from the top.
    pub pixels: Vec<u8>,
}

impl Geometry {
    pub(super) fn is_window(self) -> bool {
        self.width >= LEAST_WINDOW.0 && self.height >= LEAST_WINDOW.1
    }
}
