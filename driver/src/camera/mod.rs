//! Pictures of the client's own windows, from the system. No other program's window is ever in one.

mod layer;
#[cfg(windows)]
mod windows;
#[cfg(unix)]
mod x11;

use onecarta_platform::display::Display;
use onecarta_query::{Code, Failure, Result};

pub use self::layer::Geometry;
use self::layer::Layer;
#[cfg(windows)]
use self::windows as system;
#[cfg(windows)]
pub use self::windows::wide;
#[cfg(unix)]
use self::x11 as system;
#[doc(hidden)]
pub use crate::released::Desktop;

pub struct Camera {
    display: Display,
    pid: u32,
}

impl Camera {
    /// `None` on macOS, whose windows we cannot capture.
    pub fn of(display: Display, pid: u32) -> Option<Camera> {
        (!cfg!(target_os = "macos")).then_some(Camera { display, pid })
    }

    pub fn display(&self) -> String {
        self.display.name()
    }

    /// The testing API cannot do it. The user's own screen is left as they arranged it.
    pub fn enlarge(&self) {
        if self.display != Display::Shared {
            // A small window still works.
            let _ = system::enlarge(&self.display, self.pid);
        }
    }

    /// A PNG of all of the client's windows, one over another, and where they are.
    pub fn capture(&self) -> Result<(Vec<u8>, Geometry)> {
        let failed = |cause: String| {
            Failure::new(
                Code::Unavailable,
                format!("cannot capture the client's window: {cause}"),
            )
        };
        let layers =
            system::layers(&self.display, self.pid).map_err(|error| failed(error.to_string()))?;
        if !layers.iter().any(|layer| layer.place.is_window()) {
            return Err(failed(
                "it shows none; it may be minimised, or have ended".to_owned(),
            ));
        }
        let (whole, pixels) = compose(&layers);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, whole.width, whole.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut writer| {
                writer
                    .write_image_data(&pixels)
                    .and_then(|()| writer.finish())
            })
            .map_err(|error| failed(error.to_string()))?;
        Ok((bytes, whole))
    }
}

/// From the bottom up, on white.
fn compose(layers: &[Layer]) -> (Geometry, Vec<u8>) {
    let places = || layers.iter().map(|layer| layer.place);
    let x = places().map(|place| place.x).min().unwrap_or(0);
    let y = places().map(|place| place.y).min().unwrap_or(0);
    let width = places()
        .map(|place| place.x.abs_diff(x) + place.width)
        .max()
        .unwrap_or(0);
    let height = places()
        .map(|place| place.y.abs_diff(y) + place.height)
        .max()
        .unwrap_or(0);
    let mut pixels = vec![0xff; width as usize * height as usize * 3];
    for Layer { place, pixels: own } in layers.iter().filter(|layer| layer.place.width > 0) {
        for (row, line) in own
            .chunks_exact(place.width as usize * 4)
            .take(place.height as usize)
            .enumerate()
        {
            let start = ((place.y.abs_diff(y) as usize + row) * width as usize
                + place.x.abs_diff(x) as usize)
                * 3;
            for (to, from) in pixels[start..]
                .chunks_exact_mut(3)
                .zip(line.chunks_exact(4))
            {
                to.copy_from_slice(&[from[2], from[1], from[0]]);
            }
        }
    }
    (
        Geometry {
            x,
            y,
            width,
            height,
        },
        pixels,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_window_covers_an_earlier_one() {
        let layer = |x, y, width, pixel: [u8; 4]| Layer {
            place: Geometry {
                x,
                y,
                width,
                height: 1,
            },
            pixels: pixel.repeat(width as usize),
        };
        let (whole, pixels) = compose(&[
            layer(-1, 5, 2, [1, 2, 3, 0]),
            layer(0, 5, 1, [7, 8, 9, 0]),
            layer(0, 6, 1, [0; 4]),
        ]);
        assert_eq!(
            (whole, pixels),
            (
                Geometry {
                    x: -1,
                    y: 5,
                    width: 2,
                    height: 2
                },
                vec![3, 2, 1, 9, 8, 7, 255, 255, 255, 0, 0, 0]
            )
        );
    }
}
