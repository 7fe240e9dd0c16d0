//! The lines that the renderer would be given.

use crate::game::*;
use bevy::gizmos::GizmoAsset;
use bevy::prelude::*;
use bevy_graze2d::graze2d;
use bevy_graze2d::prelude::*;

/// A game whose camera sees 100 units to each side of the origin.
fn game_with_camera() -> Game {
    let bevy = (AssetPlugin::default(), bevy::mesh::MeshPlugin, bevy::gizmos::GizmoPlugin);
    let mut game = Game::with((bevy, GrazePlugin::default(), GrazeGizmosPlugin));
    let mut camera = Camera::default();
    camera.computed.clip_from_view = Mat4::orthographic_rh(-100.0, 100.0, -100.0, 100.0, 1000.0, -1000.0);
    game.spawn(camera);
    game
}

/// The points of the last frame's lines in a colour.
fn points(game: &Game, color: impl Fn(&ColliderGizmos) -> Color) -> Vec<Vec2> {
    let color = color(&ColliderGizmos::default()).to_linear();
    let buffers = game.world().resource::<Assets<GizmoAsset>>().iter().map(|(_, asset)| asset.buffer());
    let points = buffers.flat_map(|buffer| buffer.strip_positions.iter().zip(&buffer.strip_colors));
    points.filter(|(point, it)| point.is_finite() && **it == color).map(|(point, _)| point.xy()).collect()
}

#[test]
fn the_tiles_in_view_are_drawn_with_their_shapes_and_roles() {
    let mut game = game_with_camera();
    let mut grid = Grid::new(100, 1, [16.0; 2]).unwrap();
    grid.define(2, Tile::shape(graze2d::Polygon::new([[0.0, 0.0], [16.0, 0.0], [16.0, 16.0]]).unwrap())).unwrap();
    grid.define(3, Tile::full().one_way(Vec2::Y)).unwrap();
    [([1, 0], 2), ([3, 0], 3), ([90, 0], 1)].into_iter().for_each(|(cell, tile)| grid.set(cell, tile).unwrap());
    game.spawn(Collider::from(grid));
    game.steps(1);

    let slope = points(&game, |colors| colors.solid);
    assert!(
        slope.len() == 4 && [(16.0, 0.0), (32.0, 0.0), (32.0, 16.0)].iter().all(|&it| slope.contains(&it.into())),
        "{slope:?}"
    );
    assert_eq!(points(&game, |colors| colors.one_way)[5..], [Vec2::new(56.0, 16.0), Vec2::new(56.0, 18.0)]);
}

#[test]
fn an_eased_character_is_outlined_where_it_is_drawn() {
    let mut game = game_with_camera();
    game.spawn((Collider::capsule(5.0, 10.0), going(Mover::slide(), 8.0, 0.0), TransformInterpolation));
    game.frame(1.5);
    let outline = points(&game, |colors| colors.character);
    let is_on_the_capsule =
        |point: &Vec2| (point.distance(Vec2::new(4.0, point.y.clamp(-5.0, 5.0))) - 5.0).abs() < 1e-3;
    assert!(outline.len() > 30 && outline.iter().all(is_on_the_capsule), "{outline:?}");
}
