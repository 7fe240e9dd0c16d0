//! Everyday moves among tiles, against Box2D's mover and a hand-written one, and on grids against bodies.

use crate::harness::{Bench, Contender, Race, contender};
use crate::peers::box2d_mover::Box2dMover;
use crate::tile_games::ours::Ours;
use crate::tile_games::plain::AxisByAxis;
use crate::tile_games::{FULL, GAMES, Game, Hills, Play, TileMover, running_box, running_capsule};
use graze2d::Collide;

pub fn run(bench: &mut Bench) {
    against_peers(bench);
    against_bodies(bench);
}

fn against_peers(bench: &mut Bench) {
    for (name, make) in GAMES {
        let title = format!("tiles/{name}/move");
        let Some(game) = bench.start(&title).map(make) else { continue };
        let mut field = vec![
            entrant(bench, &title, &game, "graze2d", Ours::on_a_grid(&game)),
            entrant(bench, &title, &game, "graze2d-bodies", Ours::on_bodies(&game)),
        ];
        let suits_box2d = !matches!(game.play, Play::Run { step_height: 1.0.., .. });
        if suits_box2d {
            field.push(entrant(bench, &title, &game, "box2d", Box2dMover::new(&game)));
        }
        if game.tiles().all(|(_, tile)| tile == FULL) {
            field.push(entrant(bench, &title, &game, "plain-axis by axis", AxisByAxis::new(&game)));
        }
        bench.race(
            Race { title: &title, units: game.move_count(), rounds: 9, target: suits_box2d.then_some(1.0) },
            field,
        );
    }
}

/// A platformer on a grid of tiles and on one of pixels, against itself on tiles as bodies.
fn against_bodies(bench: &mut Bench) {
    for (name, shape) in [("box", running_box()), ("capsule", running_capsule())] {
        let title = format!("terrain/{name}-runs-over-hills/move");
        let game = |hills| bench.start(&title).map(|rng| Game::run(rng, shape.clone(), hills));
        let Some((tiles, pixels)) = game(Hills::Steps).zip(game(Hills::Pixels)) else { continue };
        let field = vec![
            entrant(bench, &title, &tiles, "graze2d", Ours::on_a_grid(&tiles)),
            entrant(bench, &title, &pixels, "graze2d-pixels", Ours::on_a_grid(&pixels)).aiming_at(0.33),
            entrant(bench, &title, &tiles, "own-tiles as bodies", Ours::on_bodies(&tiles)),
        ];
        bench.race(Race { title: &title, units: tiles.move_count(), rounds: 9, target: Some(1.0) }, field);
    }
}

/// Judges a mover by one game, before it is timed. graze2d must never be in a tile.
fn entrant<'a>(
    bench: &mut Bench,
    title: &str,
    game: &'a Game,
    name: &str,
    mut mover: impl TileMover + 'a,
) -> Contender<'a, u32> {
    let mut positions = game.starts.clone();
    let mut travel = 0.0;
    let mut deepest = 0.0_f32;
    game.play(&mut mover, |mover, actor| {
        let position = mover.position(actor);
        travel += f64::from((position - std::mem::replace(&mut positions[actor], position)).length());
        deepest = game.shape.translated(position).contact(&game.level).map_or(deepest, |it| deepest.max(it.depth));
    });
    eprintln!(
        "{title}: {name} went {:.2} px a move, and {deepest:.2} px into tiles",
        travel / game.move_count() as f64
    );
    if name.starts_with("graze2d") && deepest > 0.0 {
        bench.mismatches.push(format!("{title}, seed {}: {name} went into a tile", bench.seed));
    }
    contender(name, move |_| game.play(&mut mover, |_, _| ()))
}
