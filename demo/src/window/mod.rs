//! Everything that needs a window: keys, pointer and drawing.

mod paint;
mod panel;
mod platformer;
mod shapes;
mod swarm;
mod tank;
mod terrain;

use std::path::Path;

use graze2d_demo::platformer::Level;
use macroquad::prelude::{KeyCode, get_frame_time, get_screen_data, is_key_down, is_key_pressed, next_frame};
use macroquad::{miniquad, text};

use crate::Result;
use crate::options::Options;

/// After a stall the views lose time, in place of leaping ahead.
const LONGEST_FRAME: f32 = 0.1;

trait View {
    /// Reads the input and lets time pass.
    fn update(&mut self, seconds: f32) -> Result;

    fn draw(&self);

    /// Pairs of a key and what it does.
    fn keys(&self) -> &'static [(&'static str, &'static str)];
}

/// -1, 0 or 1, by which of these keys are held.
fn axis(negative: [KeyCode; 2], positive: [KeyCode; 2]) -> f32 {
    let is_held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    is_held(positive) - is_held(negative)
}

/// Runs until the window is closed.
pub fn open(options: Options, level: Level) -> Result {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err("DISPLAY is not set; the demo needs X11, XWayland or xvfb-run".into());
    }
    let window = miniquad::conf::Conf {
        window_title: "graze2d".into(),
        window_width: paint::CANVAS.x as i32,
        window_height: paint::CANVAS.y as i32,
        high_dpi: true,
        sample_count: 4,
        ..Default::default()
    };
    macroquad::Window::from_config(window, async move {
        // Some platforms never return from the event loop.
        if let Err(error) = run(options, level).await {
            std::process::exit(crate::report(&*error).into());
        }
    });
    Ok(())
}

async fn run(options: Options, level: Level) -> Result {
    text::set_default_font(text::load_ttf_font_from_bytes(epaint_default_fonts::HACK_REGULAR)?);
    let mut views: [Box<dyn View>; 5] = [
        Box::new(shapes::ShapesView::new()?),
        Box::new(platformer::PlatformerView::new(level)?),
        Box::new(swarm::SwarmView::new(options.bodies)?),
        Box::new(terrain::TerrainView::new()?),
        Box::new(tank::TankView::new()?),
    ];
    let mut shown = options.view;
    let mut frames = 0_u64;
    loop {
        shown = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4, KeyCode::Key5]
            .into_iter()
            .position(is_key_pressed)
            .unwrap_or(shown);
        let view = &mut views[shown];
        view.update(get_frame_time().min(LONGEST_FRAME))?;
        view.draw();
        panel::draw_bars(shown, view.keys());
        frames += 1;
        if is_key_pressed(KeyCode::Escape) || options.frames.is_some_and(|last| frames == u64::from(last.get())) {
            let Some(path) = &options.screenshot else { return Ok(()) };
            return save_screen(path).map_err(|error| format!("cannot write {path:?}: {error}").into());
        }
        next_frame().await;
    }
}

/// macroquad's own export panics on a file that cannot be written.
fn save_screen(path: &Path) -> Result {
    let screen = get_screen_data();
    let rows_from_top = screen.bytes.chunks(4 * usize::from(screen.width)).rev();
    let pixels: Vec<u8> = rows_from_top.flat_map(|row| row.chunks(4)).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, screen.width.into(), screen.height.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(std::fs::write(path, file)?)
}
