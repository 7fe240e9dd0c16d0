//! A small game in metres, which the Python and JavaScript tests play too. All three must get the CRC-32 in `replay.crc`.

use graze2d::{
    Body, Capsule, Circle, Error, Filter, Grid, Mover, Polygon, Pose, Rect, Rotation, Shape, Tile, Vec2, World,
};

/// Multiples of 1/256 from -0.5 to 0.5, which every language has exactly.
fn random(state: &mut u32) -> f32 {
    *state = *state * 75 % 65_537;
    (*state % 256) as f32 / 256.0 - 0.5
}

#[test]
fn the_game_gives_the_bits_that_the_other_languages_expect() -> Result<(), Error> {
    let mut ground = Grid::new(40, 4, [0.7, 0.7])?;
    ground.define(2, Tile::shape(Polygon::new([[0.0, 0.7], [0.7, 0.0], [0.7, 0.7]])?))?;
    ground.fill(&Rect::new(0.0, 0.8, 28.0, 2.0), 1);
    ground.set([20, 0], 2)?;
    let mut world = World::new();
    let ground = world.insert(Body::fixed(ground).at([-14.0, 3.0]))?;
    world.insert(Body::fixed(Rect::new(-6.0, 1.1, 4.0, 0.1)).one_way([0.0, -1.0]))?;
    let seesaw = world.insert(Body::fixed(Rect::new(-2.0, -0.1, 4.0, 0.2)).at([4.0, 2.0]))?;
    let shapes: [Shape; 3] = [
        Rect::new(-0.3, -0.4, 0.6, 0.8).into(),
        Circle::new([0.0, 0.0], 0.35).into(),
        Capsule::new([0.0, -0.2], [0.0, 0.2], 0.3).into(),
    ];
    let walkers = (0..12).map(|index| Body::moving(shapes[index % 3].clone()).at([index as f32 - 6.0, 0.0]));
    let walkers = walkers.map(|walker| world.insert(walker)).collect::<Result<Vec<_>, _>>()?;
    let mover = Mover::platformer([0.0, -1.0]).step_height(0.2);

    let mut state = 1;
    let mut numbers = Vec::new();
    let mut contacts = Vec::new();
    for frame in 0..200 {
        let tilt = Pose::new([4.0, 2.0], Rotation::from_degrees(30.0 * random(&mut state)));
        world.move_platform_to(seesaw, tilt, &mover, &mut Vec::new())?;
        if frame % 50 == 0 {
            world.fill_tiles(ground, &Circle::new([16.0 * random(&mut state), 3.5], 0.6), 0)?;
        }
        for &walker in &walkers {
            let motion = Vec2::new(random(&mut state), random(&mut state) + 0.25);
            let moved = world.move_body(walker, motion, &mover)?;
            numbers.extend(moved.position.to_array());
            numbers.extend(moved.velocity(motion).to_array());
            numbers.push(f32::from(moved.on_floor));
            if let Some((id, hit)) = world.raycast(moved.position, [0.0, 9.0], Filter::ALL.without(walker)) {
                numbers.extend([id.index() as f32, hit.time, hit.normal.x, hit.outside().y, hit.part as f32]);
            }
        }
        world.contacts(&mut contacts);
        for (pair, contact) in &contacts {
            numbers.extend([pair.a.index() as f32, pair.b.index() as f32, contact.normal.x, contact.depth]);
        }
    }
    let bytes: Vec<u8> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes);
    assert_eq!(format!("{checksum:08x}"), include_str!("replay.crc").trim());
    Ok(())
}
