//! A platformer on a Tiled level, with slopes, ledges, a lift, a crate, and a hero who flips.
//!
//! The arrow keys walk and drop through a ledge, space jumps, X holds out the sword, and G shows the colliders.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

const TILE: f32 = 16.0;
const GRAVITY: f32 = 900.0;
const RUN: f32 = 130.0;
const JUMP: f32 = 310.0;

const GROUND: u32 = 1 << 0;
const HERO: u32 = 1 << 1;
const CRATES: u32 = 1 << 2;
const SWORD: u32 = 1 << 3;

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Sword;

/// It rises from a height by so much, and sinks again.
#[derive(Component)]
struct Lift {
    bottom: f32,
    rise: f32,
}

#[derive(Resource)]
struct Tileset(Handle<Image>);

fn main() {
    let rules = Rules::new().keep("class=rock").keep("layer=Things").one_way("class=ledge", Vec2::Y);
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((GrazePlugin::default(), GrazeGizmosPlugin, LevelPlugin::new(rules)))
        .insert_resource(ClearColor(Color::srgb(0.11, 0.14, 0.22)))
        .add_systems(Startup, load)
        .add_systems(FixedUpdate, (fall, steer, run_lifts).chain())
        .add_systems(Update, (draw_sword, toggle_gizmos))
        .add_observer(dress)
        .run();
}

fn load(mut commands: Commands, assets: Res<AssetServer>, mut gizmos: ResMut<GizmoConfigStore>) {
    commands
        .spawn((Camera2d, Transform::from_xyz(24.0 * TILE, -13.5 * TILE, 0.0).with_scale(Vec3::new(0.6, 0.6, 1.0))));
    commands.spawn((LevelRoot(assets.load("hills.tmx")), Visibility::default()));
    commands.insert_resource(Tileset(assets.load("tiles.png")));
    gizmos.config_mut::<ColliderGizmos>().0.enabled = false;
}

/// Gives each of the level's colliders its looks and its part in the game, by its class in the editor.
fn dress(
    added: On<Add, LevelSource>,
    things: Query<(&LevelSource, &Transform)>,
    query: SpatialQuery,
    tileset: Res<Tileset>,
    mut commands: Commands,
) -> Result {
    let (source, transform) = things.get(added.entity)?;
    let size = query.bounds(added.entity).unwrap_or_default().size();
    let block = |red, green, blue| Sprite::from_color(Color::srgb(red, green, blue), size);
    let mut thing = commands.entity(added.entity);
    match source.class() {
        "coin" => thing.insert((block(1.0, 0.8, 0.2), Sensor, CollisionLayers::new(GROUND, HERO))).observe(vanish),
        "pot" => thing.insert((block(0.8, 0.4, 0.3), Sensor, CollisionLayers::new(GROUND, SWORD))).observe(vanish),
        "crate" => {
            let character = Character::new(Mover::platformer(Vec2::Y));
            thing.insert((
                block(0.7, 0.55, 0.3),
                character,
                CollisionLayers::new(CRATES, !SWORD),
                TransformInterpolation,
            ))
        }
        "lift" => {
            let rise = source.property("rise").and_then(|rise| rise.as_f64()).ok_or("a lift needs a `rise`")? as f32;
            let lift = Lift { bottom: transform.translation.y, rise };
            thing.insert((block(0.6, 0.6, 0.75), lift, Platform::default(), OneWay::default(), TransformInterpolation))
        }
        "spawn" => thing.insert(hero()).with_child(eye()).with_child(sword()),
        _ => thing.insert(Visibility::default()).with_child(tile(source, &tileset).ok_or("only tiles are left")?),
    };
    Ok(())
}

fn tile(source: &LevelSource, tileset: &Tileset) -> Option<impl Bundle> {
    let ([column, row], left) = (source.cell()?, source.tile()? as f32 * TILE);
    // The sliver that is left out keeps the next tile of the image from showing.
    let rect = Rect::new(left, 0.0, left + TILE, TILE).inflate(-0.3);
    let sprite = Sprite { rect: Some(rect), custom_size: Some(Vec2::splat(TILE)), ..tileset.0.clone().into() };
    Some((sprite, Transform::from_xyz((column as f32 + 0.5) * TILE, -(row as f32 + 0.5) * TILE, -1.0)))
}

fn hero() -> impl Bundle {
    let size = Vec2::new(10.0, 20.0);
    let mover = Mover { pushes: CRATES, corner_correction: 3.0, ..Mover::platformer(Vec2::Y) };
    let sprite = Sprite::from_color(Color::srgb(0.35, 0.7, 1.0), size);
    let collider = (Collider::from(Rectangle::from_size(size)), CollisionLayers::new(HERO, !0));
    (Hero, sprite, collider, Character::new(mover), TransformInterpolation)
}

fn eye() -> impl Bundle {
    (Sprite::from_color(Color::BLACK, Vec2::splat(3.0)), Transform::from_xyz(2.5, 5.0, 1.0))
}

fn sword() -> impl Bundle {
    let size = Vec2::new(16.0, 2.0);
    let collider = (Collider::from(Rectangle::from_size(size)), Sensor, CollisionLayers::new(SWORD, GROUND));
    (
        Sword,
        Sprite::from_color(Color::WHITE, size),
        collider,
        ColliderDisabled,
        Visibility::Hidden,
        Transform::from_xyz(13.0, -2.0, 1.0),
    )
}

fn vanish(touch: On<CollisionStart>, mut commands: Commands) {
    commands.entity(touch.collider1).despawn();
}

fn fall(mut characters: Query<&mut Character>, time: Res<Time>) {
    for mut character in &mut characters {
        character.velocity.y -= GRAVITY * time.delta_secs();
    }
}

fn steer(hero: Single<(&mut Character, &mut Transform), With<Hero>>, keys: Res<ButtonInput<KeyCode>>) {
    let (mut hero, mut transform) = hero.into_inner();
    let way = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    hero.velocity.x = RUN * way;
    hero.mover.drop_through = keys.pressed(KeyCode::ArrowDown);
    if hero.last_move.on_floor && keys.pressed(KeyCode::Space) {
        hero.velocity.y = JUMP;
    }
    // That flips the sword's collider too.
    if way != 0.0 {
        transform.scale.x = way;
    }
}

fn run_lifts(mut lifts: Query<(&Lift, &mut Transform)>, time: Res<Time>) {
    for (lift, mut transform) in &mut lifts {
        transform.translation.y = lift.bottom + lift.rise * (0.5 - 0.5 * time.elapsed_secs().cos());
    }
}

fn draw_sword(sword: Single<Entity, With<Sword>>, keys: Res<ButtonInput<KeyCode>>, mut commands: Commands) {
    if keys.just_pressed(KeyCode::KeyX) {
        commands.entity(*sword).remove::<ColliderDisabled>().insert(Visibility::Inherited);
    } else if keys.just_released(KeyCode::KeyX) {
        commands.entity(*sword).insert((ColliderDisabled, Visibility::Hidden));
    }
}

fn toggle_gizmos(mut gizmos: ResMut<GizmoConfigStore>, keys: Res<ButtonInput<KeyCode>>) {
    gizmos.config_mut::<ColliderGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyG);
}
