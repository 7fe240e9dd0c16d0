//! Levels from the editors. They are public data, and kept outside the repository.

use super::caves::roam;
use super::*;
use graze2d_tiled::Rules;

/// A bot in levels from the editors, as grids or as bodies.
fn real_maps(rng: &mut Rng, stage: &mut Stage) -> Verdict {
    let folder = std::env::var("GRAZE_LEVELS").unwrap();
    // Each with the size of a tile, which is scaled to 16 px.
    let (file, tile, rules) = match rng.below(6) {
        0 => ("ldtk/Typical_2D_platformer_example.ldtk", 16.0, Rules::new().layer("Collisions").skip("class=ladder")),
        1 => ("maps/bevy_ecs_tiled/demo_platformer/demo.tmx", 128.0, Rules::new().layer("Terrain")),
        2 => ("maps/arcade/map_with_ladders.json", 128.0, Rules::new().layer("Platforms").solid("Platforms")),
        3 => ("maps/tmxlite/maps/platform.tmx", 64.0, Rules::new().layer("Objects")),
        4 => ("maps/sti/tmx/objects.tmx", 32.0, Rules::new().layer("Object Layer 1")),
        _ => ("maps/tiled/sticker-knight/map/sandbox.tmx", 64.0, Rules::new().layer("ground").layer("castle")),
    };
    let game = stage.game;
    let rules = rules.pixels_per_unit(tile / 16.0 / game.unit);
    let rules = if game.y_sign() > 0.0 { rules.y_up() } else { rules };
    // The stage takes high tile numbers for one-way, so only this map can be a grid.
    let rules = if game.is_grid() && file.ends_with("ldtk") { rules.grids() } else { rules };
    let path = format!("{folder}/{file}");
    let map = match file.ends_with("ldtk") {
        true => graze2d_ldtk::Loader::with_rules(rules).load(&path),
        false => graze2d_tiled::Loader::with_rules(rules).load(&path),
    };
    let shapes: Vec<_> =
        map.map_err(|error| format!("no map: {error}"))?.bodies.into_iter().map(|it| it.shape).collect();
    let ids: Vec<_> = shapes.into_iter().map(|shape| stage.add_fixed(shape, [0.0; 2], false)).collect();
    let (step, correction) = rng.pick(&[(0.0, 0.0), (4.0, 0.0), (4.0, 3.0)]);
    let mut player = stage.add_player([0.0; 2], Gait { step, correction, ..Gait::default() });
    for _ in 0..4 {
        // Start somewhere in the open, near a solid.
        loop {
            let bounds = stage.shape(rng.pick(&ids)).bounds();
            let spot = bounds.min() + Vec2::new(rng.range(0.0, bounds.width()), rng.range(0.0, bounds.height()));
            stage.world.set_position(player.id, spot + game.vector([0.0, 32.0])).unwrap();
            if stage.is_free(player.id, u32::MAX) {
                break;
            }
        }
        player = Actor { rise: 0.0, on_floor: false, ..player };
        let everywhere = Rect::from_center([0.0; 2], [1e6; 2]);
        roam(rng, stage, &mut player, everywhere)
            .map_err(|it| format!("{it}, step {step}, correction {correction}, in {file}"))?;
    }
    Ok(())
}

#[test]
#[ignore = "needs a folder that holds `maps` and `ldtk`, named by GRAZE_LEVELS"]
fn a_bot_roams_real_maps() {
    run_medley("real_maps", 100, real_maps);
}
