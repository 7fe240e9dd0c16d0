//! Do two sprites collide? Run with `cargo run --example sprites`.

use graze2d::{Circle, Collide, Rect, Relation, Vec2};

fn in_words(relation: Relation) -> &'static str {
    match relation {
        Relation::Overlapping => "collide",
        Relation::Touching => "just touch",
        Relation::Apart => "do not collide",
    }
}

fn main() {
    let screen = Rect::new(0.0, 0.0, 480.0, 320.0);
    let player_size = [64.0, 96.0];
    let icon_width = 57.0;

    // A sprite's anchor is the point of it that sits at its position: here, its middle.
    let player = Rect::from_anchor(screen.center(), player_size, [0.5, 0.5]);
    let icon = Circle::new(player.center() - Vec2::new(100.0, 0.0), icon_width / 2.0);
    println!("The player and the icon {}.", in_words(icon.relation(&player)));
    println!("  The gap between them is {} px.", icon.distance(&player));

    let circle = Circle::new([0.0, 100.0], 100.0);
    let rect = Rect::new(0.0, 100.0, 60.0, 60.0);
    println!("The circle (0, 100, 100) and the rect (0, 100, 60, 60) {}.", in_words(circle.relation(&rect)));
    if let Some(contact) = circle.contact(&rect) {
        let push = contact.normal * contact.depth;
        println!("  Moving the circle by ({}, {}) parts them.", push.x, push.y);
    }
}
