//! The leads as an SVG chart: a line for each kind of race, a dot for each race, on a logarithmic axis.

use crate::report::{Row, ratio};
use std::fmt::Write;

const WIDTH: f64 = 860.0;
const PLOT_LEFT: f64 = 330.0;
const PLOT_RIGHT: f64 = WIDTH - 90.0;
const PLOT_TOP: f64 = 84.0;
const LINE_HEIGHT: f64 = 19.0;
/// The ends of the axis are the first and the last. Leads beyond them are drawn at the end.
const TICKS: [f64; 8] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
const AHEAD: &str = "#0969da";
const BEHIND: &str = "#cf222e";

fn x_of(lead: f64) -> f64 {
    let least = TICKS[0];
    let most = TICKS[TICKS.len() - 1];
    PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (lead.clamp(least, most) / least).ln() / (most / least).ln()
}

/// The title without its unit and its size, so that the sizes of one scene share a line.
fn label(title: &str) -> String {
    let (parts, _unit) = title.rsplit_once('/').unwrap_or((title, ""));
    let parts: Vec<_> = parts.split('/').filter(|part| part.parse::<u64>().is_err()).collect();
    parts.join(" / ").replace('&', "&amp;").replace('<', "&lt;")
}

/// Shows the races against crates on one thread, each by its least lead over the seeds.
pub fn draw(rows: &[Row]) -> String {
    let mut lines: Vec<(String, Vec<f64>)> = Vec::new();
    for row in rows.iter().filter(|row| !row.is_threaded()) {
        let Some(lead) = row.best_crate.as_ref().map(|rival| rival.leads[0]) else { continue };
        let label = label(&row.title);
        match lines.iter_mut().find(|(other, _)| *other == label) {
            Some((_, leads)) => leads.push(lead),
            None => lines.push((label, vec![lead])),
        }
    }
    let bottom = PLOT_TOP + LINE_HEIGHT * lines.len() as f64;
    let height = bottom + 16.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#1f2328">
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="16" y="26" font-size="16" font-weight="bold">How many times faster than the best other crate</text>
<text x="16" y="46" fill="#59636e">One thread, worst seed, a dot for each size of a scene. <tspan fill="{AHEAD}">● ahead</tspan> <tspan fill="{BEHIND}">○ behind</tspan></text>
"##
    );
    for tick in TICKS {
        let x = x_of(tick);
        let colour = if tick == 1.0 { "#1f2328" } else { "#d1d9e0" };
        let top = PLOT_TOP - 6.0;
        let _ = writeln!(svg, r#"<path d="M{x:.1} {top}V{bottom}" stroke="{colour}"/>"#);
        let _ = writeln!(svg, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{tick}×</text>"#, top - 6.0);
    }
    for ((label, leads), line) in lines.iter().zip(0..) {
        draw_line(&mut svg, label, leads, PLOT_TOP + LINE_HEIGHT * (f64::from(line) + 0.5));
    }
    svg + "</svg>\n"
}

fn draw_line(svg: &mut String, label: &str, leads: &[f64], y: f64) {
    let least = leads.iter().copied().fold(f64::MAX, f64::min);
    let most = leads.iter().copied().fold(0.0, f64::max);
    let range = if leads.len() == 1 { ratio(least) } else { format!("{}–{}", ratio(least), ratio(most)) };
    let baseline = y + 4.0;
    let even = x_of(1.0);
    let end = x_of(most);
    let _ = writeln!(svg, r#"<text x="{}" y="{baseline}" text-anchor="end">{label}</text>"#, PLOT_LEFT - 12.0);
    let _ = writeln!(svg, r#"<text x="{}" y="{baseline}">{range}×</text>"#, PLOT_RIGHT + 12.0);
    let _ = writeln!(svg, r##"<path d="M{even:.1} {y}H{end:.1}" stroke="#b6d4f5" stroke-width="3"/>"##);
    for &lead in leads {
        let (fill, stroke) = if lead < 1.0 { ("#fff", BEHIND) } else { (AHEAD, "#fff") };
        let _ = writeln!(svg, r#"<circle cx="{:.1}" cy="{y}" r="4.5" fill="{fill}" stroke="{stroke}"/>"#, x_of(lead));
    }
}
