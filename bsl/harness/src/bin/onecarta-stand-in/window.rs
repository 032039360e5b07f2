//! A real X11 window, with a labelled wireframe of the rehearsal's active form.

use std::time::Duration;

use onecarta_harness::SharedClient;
use onecarta_query::picture::{PictureFormat, labelled_picture};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateGCAux, CreateWindowAux, ImageFormat, PropMode, Rectangle,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::script::Done;

const FIRST_SIZE: (u16, u16) = (800, 600);
const DEPTH: u8 = 24;
const TICK: Duration = Duration::from_millis(200);

pub struct Window {
    link: RustConnection,
    id: u32,
    /// The window's background, so that the server repaints it unasked.
    canvas: u32,
    whole: Rectangle,
    pen: u32,
}

impl Window {
    pub fn open() -> Done<Window> {
        let (link, screen) = x11rb::connect(None)?;
        let screen = &link.setup().roots[screen];
        let id = link.generate_id()?;
        let canvas = link.generate_id()?;
        let pen = link.generate_id()?;
        let whole = Rectangle {
            x: 0,
            y: 0,
            width: screen.width_in_pixels,
            height: screen.height_in_pixels,
        };
        link.create_pixmap(DEPTH, canvas, screen.root, whole.width, whole.height)?;
        link.create_gc(
            pen,
            canvas,
            &CreateGCAux::new().foreground(screen.white_pixel),
        )?;
        link.poly_fill_rectangle(canvas, pen, &[whole])?;
        let look = CreateWindowAux::new().background_pixmap(canvas);
        link.create_window(
            DEPTH,
            id,
            screen.root,
            20,
            20,
            FIRST_SIZE.0,
            FIRST_SIZE.1,
            0,
            WindowClass::INPUT_OUTPUT,
            0,
            &look,
        )?;
        let owner = link.intern_atom(false, b"_NET_WM_PID")?.reply()?.atom;
        link.change_property32(
            PropMode::REPLACE,
            id,
            owner,
            AtomEnum::CARDINAL,
            &[std::process::id()],
        )?;
        link.map_window(id)?.check()?;
        Ok(Window {
            link,
            id,
            canvas,
            whole,
            pen,
        })
    }

    pub fn follow(&self, client: &SharedClient) -> Done {
        let mut drawn = String::new();
        loop {
            std::thread::sleep(TICK);
            let Some(form) = client.lock().sketch() else {
                continue;
            };
            let now = format!("{form:?}");
            if now != drawn {
                self.paint(&labelled_picture(
                    &form,
                    PictureFormat::Png,
                    "A stand-in's window, not 1C",
                )?)?;
                drawn = now;
            }
        }
    }

    fn paint(&self, picture: &[u8]) -> Done {
        let mut reader = png::Decoder::new(std::io::Cursor::new(picture)).read_info()?;
        let mut pixels = vec![
            0;
            reader
                .output_buffer_size()
                .ok_or("the picture is too large")?
        ];
        let frame = reader.next_frame(&mut pixels)?;
        self.link
            .poly_fill_rectangle(self.canvas, self.pen, &[self.whole])?;
        for (y, row) in (0..).zip(
            pixels
                .chunks_exact(frame.line_size)
                .take(self.whole.height.into()),
        ) {
            let row: Vec<u8> = row
                .chunks_exact(frame.color_type.samples())
                .flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 0])
                .collect();
            self.link.put_image(
                ImageFormat::Z_PIXMAP,
                self.canvas,
                self.pen,
                frame.width.try_into()?,
                1,
                0,
                y,
                0,
                DEPTH,
                &row,
            )?;
        }
        Ok(self.link.clear_area(false, self.id, 0, 0, 0, 0)?.check()?)
    }
}
