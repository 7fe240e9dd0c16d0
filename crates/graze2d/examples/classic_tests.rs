//! The three collision tests that tutorials teach, and where they differ from the exact answer.
//! Run with `cargo run --example classic_tests`; `docs/classic-tests.md` explains the results.

use graze2d::{Circle, Collide, Rect, Relation, Vec2};

fn corners(rect: &Rect) -> [Vec2; 4] {
    let (min, max) = (rect.min(), rect.max());
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

/// (a) Two rects collide if a corner of one is strictly inside the other.
fn corner_test(a: &Rect, b: &Rect) -> bool {
    let inside = |p: &Vec2, r: &Rect| r.min().x < p.x && p.x < r.max().x && r.min().y < p.y && p.y < r.max().y;
    corners(a).iter().any(|corner| inside(corner, b)) || corners(b).iter().any(|corner| inside(corner, a))
}

/// (b) Two rects collide if, on both axes, one starts within the other's interval.
/// As in its common form, one upper comparison is `<` and the other `<=`.
fn interval_test(a: &Rect, b: &Rect) -> bool {
    let on_axis = |a_start: f32, a_end: f32, b_start: f32, b_end: f32| {
        (b_start <= a_start && a_start < b_end) || (a_start <= b_start && b_start <= a_end)
    };
    on_axis(a.min().x, a.max().x, b.min().x, b.max().x) && on_axis(a.min().y, a.max().y, b.min().y, b.max().y)
}

/// (c) With the centre as origin, a rect in one quadrant has its corners tested against the radius.
/// Any other is tested against the circle's bounding square, by one of the two tests above.
fn quadrant_test(circle: &Circle, rect: &Rect, rect_test: fn(&Rect, &Rect) -> bool) -> bool {
    let rect = rect.translated(-circle.center());
    let radius = circle.radius();
    let (min, max) = (rect.min(), rect.max());
    if (min.x > 0.0 || max.x < 0.0) && (min.y > 0.0 || max.y < 0.0) {
        corners(&rect).iter().any(|corner| corner.x * corner.x + corner.y * corner.y <= radius * radius)
    } else {
        rect_test(&Rect::from_corners([-radius, -radius], [radius, radius]), &rect)
    }
}

/// Every rect with whole corners from -6 to 6.
fn grid() -> Vec<Rect> {
    let spans = || (-6..=6i8).flat_map(|start| (start + 1..=6).map(move |end| (f32::from(start), f32::from(end))));
    spans()
        .flat_map(|(left, right)| spans().map(move |(low, high)| Rect::from_corners([left, low], [right, high])))
        .collect()
}

fn describe(rect: &Rect) -> String {
    format!("({}, {}, {}, {})", rect.min().x, rect.min().y, rect.width(), rect.height())
}

/// Prints what a test says about the rects that are truly apart from, touching and overlapping `fixed`.
fn compare(title: &str, fixed: &impl Collide, test: impl Fn(&Rect) -> bool) {
    println!("{title}");
    for relation in [Relation::Apart, Relation::Touching, Relation::Overlapping] {
        let (yes, no): (Vec<Rect>, Vec<Rect>) =
            grid().into_iter().filter(|rect| fixed.relation(rect) == relation).partition(&test);
        let remark = match (relation, yes.first(), no.first()) {
            (Relation::Apart, Some(rect), _) => format!("WRONG: says yes to {}", describe(rect)),
            (Relation::Overlapping, _, Some(rect)) => format!("WRONG: says no to {}", describe(rect)),
            (_, Some(yes), Some(no)) => format!("UNEVEN: yes to {}, no to {}", describe(yes), describe(no)),
            _ => "agrees".to_owned(),
        };
        println!("  {:<12}{:>5} yes{:>6} no   {remark}", format!("{relation:?}"), yes.len(), no.len());
    }
    println!();
}

fn main() {
    let square = Rect::new(-2.0, -2.0, 4.0, 4.0);
    let circle = Circle::new([0.0, 0.0], 5.0);
    println!("{} rects (x, y, w, h) against the rect {} and the circle (0, 0, 5)\n", grid().len(), describe(&square));
    compare("(a) A corner inside", &square, |rect| corner_test(&square, rect));
    compare("(b) Intervals", &square, |rect| interval_test(&square, rect));
    compare("(c) Quadrants, with (b) for the square", &circle, |rect| quadrant_test(&circle, rect, interval_test));
    compare("(c) Quadrants, with (a) for the square", &circle, |rect| quadrant_test(&circle, rect, corner_test));

    let uneven = grid().iter().filter(|rect| interval_test(&square, rect) != interval_test(rect, &square)).count();
    println!("(b) changes its answer for {uneven} rects when its arguments are swapped.");

    let large = Circle::new([0.0, 0.0], 4096.0);
    let rect = Rect::new(4096.0, 1.0, 8.0, 8.0);
    let classic = quadrant_test(&large, &rect, interval_test);
    let exact = large.relation(&rect);
    println!("(c) rounds: it says {classic} for the circle (0, 0, 4096) and {}, which are {exact:?}.", describe(&rect));
}
