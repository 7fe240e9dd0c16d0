//! Plays the views without a window.

use graze2d::{Filter, Relation, Vec2};
use graze2d_demo::platformer::{Game, Input, Level, built_in_map};
use graze2d_demo::shapes::{Table, first_hit};
use graze2d_demo::swarm::{Member, Swarm};
use graze2d_tiled::Loader;

const REST: Input = Input { run: 0.0, jump: false, down: false };
const RIGHT: Input = Input { run: 1.0, ..REST };
const DOWN: Input = Input { down: true, ..REST };

/// Someone at the keys. Every tick checks that the player is inside no wall.
struct Script(Game);

impl Script {
    fn built_in() -> Self {
        Self(Game::new(Level::new(&built_in_map(&Loader::new()).unwrap()).unwrap()).unwrap())
    }

    fn tick(&mut self, input: Input) {
        self.0.tick(input).unwrap();
        let world = &self.0.level.world;
        let shape = world.body(self.0.player.body).unwrap().placed_shape();
        let mut solids = world.overlapping(&shape, Filter::ALL.without(self.0.player.body).without_sensors());
        assert!(solids.all(|id| world.body(id).unwrap().one_way().is_some()), "in a wall: {:?}", self.0.player);
    }

    #[track_caller]
    fn hold(&mut self, input: Input, until: impl Fn(&Game) -> bool) -> &mut Self {
        for _ in 0..1200 {
            self.tick(input);
            if until(&self.0) {
                return self;
            }
        }
        panic!("ten seconds passed: {:?}", self.0.player);
    }

    #[track_caller]
    fn walk_to(&mut self, x: f32) -> &mut Self {
        let run = (x - self.0.player.position.x).signum();
        self.hold(Input { run, ..REST }, |game| (game.player.position.x - x) * run >= 0.0)
    }

    #[track_caller]
    fn stop(&mut self) -> &mut Self {
        self.hold(REST, |game| game.player.floor.is_some() && game.player.velocity.x == 0.0)
    }

    /// A full jump, up to its landing.
    #[track_caller]
    fn jump(&mut self, run: f32) -> &mut Self {
        self.tick(Input { run, ..REST });
        self.hold(Input { run, jump: true, down: false }, |game| game.player.floor.is_some())
    }

    /// Waits until a platform has made a share of its way.
    #[track_caller]
    fn await_platform(&mut self, index: usize, share: f32) -> &mut Self {
        let platform = self.0.level.platforms[index];
        self.hold(REST, |game| {
            (game.level.world.position(platform.body).unwrap() - platform.travel * share).length() < 1.0
        })
    }

    #[track_caller]
    fn stands_at(&mut self, y: f32) -> &mut Self {
        let player = &self.0.player;
        assert!(player.floor.is_some() && player.position.y == y, "not standing at {y}: {player:?}");
        self
    }
}

#[test]
fn the_level_can_be_finished_with_every_coin() {
    let mut script = Script::built_in();
    // Up the hill, over a ledge and the seesaw to the island, and back.
    script.walk_to(450.0).stop().stands_at(464.0).jump(0.0).stands_at(376.0).jump(1.0).walk_to(590.0).stop();
    script.walk_to(615.0).jump(1.0).stands_at(288.0).walk_to(825.0).stop().walk_to(670.0).stop();
    script.hold(DOWN, |game| game.player.position.y > 400.0).stop().stands_at(560.0);
    // The ferry, then three ledges up the cliff.
    script.await_platform(1, 0.0).hold(RIGHT, |game| game.player.position.x > 725.0).stop().await_platform(1, 1.0);
    script.walk_to(1170.0).stop().stands_at(560.0);
    script.jump(0.0).stands_at(476.0).jump(0.0).stands_at(392.0).jump(0.0).stands_at(308.0);
    // Down the slope, over the bridge, the spikes and the boulder, and up with the lift.
    script.walk_to(1985.0).stands_at(432.0).jump(1.0).walk_to(2270.0).stop().stands_at(432.0);
    script.await_platform(2, 0.0).walk_to(2355.0).stop().await_platform(2, 1.0).walk_to(2595.0).stop().stands_at(240.0);
    // Down the shaft, and onto the spring.
    script.hold(DOWN, |game| game.player.position.y > 260.0).stop().walk_to(2700.0).stands_at(560.0);
    script.hold(RIGHT, |game| game.finished_at.is_some()).stands_at(336.0);
    assert_eq!((script.0.coins, script.0.level.coins, script.0.deaths), (27, 27, 0));
}

#[test]
fn running_never_slows_or_leaves_the_ground_on_slopes_and_seams() {
    for (start, end) in [([96.0, 576.0], 660.0), ([1300.0, 304.0], 2000.0)] {
        let mut script = Script::built_in();
        script.0.place_player(start.into()).unwrap();
        script.walk_to(start[0] + 30.0).hold(RIGHT, |game| {
            let player = &game.player;
            let speed = (player.position.x - player.previous.x) * 120.0;
            assert!(player.floor.is_some() && (speed - 260.0).abs() < 0.1, "speed {speed}: {player:?}");
            player.position.x > end
        });
    }
}

#[test]
fn the_player_and_a_crate_ride_the_seesaw_and_come_back() {
    let mut script = Script::built_in();
    script.0.place_player(Vec2::new(545.0, 312.0)).unwrap();
    let seesaw = script.0.level.platforms[0].body;
    let (load, _) = script.0.level.crates[0];
    script.hold(REST, |game| game.ticks == 360);
    let places = |game: &Game| [game.player.body, load].map(|id| game.level.world.position(id).unwrap());
    let start = places(&script.0);
    let mut lowest = 0f32;
    for _ in 0..3600 {
        script.tick(REST);
        assert_eq!(script.0.player.floor, Some(seesaw));
        lowest = lowest.max(script.0.player.position.y);
    }
    assert!(lowest > 322.0 && places(&script.0).iter().zip(start).all(|(&now, then)| (now - then).length() < 0.05));
}

#[test]
fn two_crates_are_pushed_flush_to_the_cliff() {
    let mut script = Script::built_in();
    script.0.place_player(Vec2::new(1020.0, 560.0)).unwrap();
    script.hold(RIGHT, |game| game.ticks == 240);
    let level = &script.0.level;
    let lefts = [1, 2].map(|index| level.world.body(level.crates[index].0).unwrap().bounds().min().x);
    assert_eq!((script.0.player.position.x, lefts), (1181.0, [1192.0, 1220.0]));
}

#[test]
fn spikes_and_pits_send_the_player_back() {
    let mut script = Script::built_in();
    script.0.place_player(Vec2::new(830.0, 700.0)).unwrap();
    script.hold(REST, |game| game.deaths == 1);
    assert_eq!(script.0.player.position, Vec2::new(96.0, 576.0));
    script.0.place_player(Vec2::new(1900.0, 432.0)).unwrap();
    script.hold(RIGHT, |game| game.deaths == 2);
    assert_eq!(script.0.player.position, Vec2::new(1960.0, 432.0));
}

#[test]
fn mashing_keys_anywhere_never_ends_in_a_wall() {
    let mut script = Script::built_in();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..40 {
        script.0.place_player(Vec2::new(3200.0 * random.f32(), 600.0 * random.f32())).unwrap();
        for _ in 0..12 {
            let input = Input { run: random.i8(-1..=1).into(), jump: random.bool(), down: random.u8(..5) == 0 };
            (0..random.u8(1..50)).for_each(|_| script.tick(input));
        }
    }
}

fn level_of(objects: &str) -> Result<Level, String> {
    let text = format!(
        r#"<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#
    );
    Level::new(&Loader::new().load_bytes("test.tmx", text.into()).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_map_without_a_spawn_starts_on_its_widest_solid() {
    let level = level_of(r#"<object width="8" height="8"/><object x="20" y="50" width="60" height="8"/>"#).unwrap();
    assert_eq!((level.start, level.scale), (Vec2::new(50.0, 50.0), 0.5));
}

#[test]
fn an_ldtk_project_starts_at_its_player_and_leaves_out_other_entities() {
    let level = Level::new(&graze2d_ldtk::load("../crates/graze2d-ldtk/tests/fixtures/cave.ldtk").unwrap()).unwrap();
    assert_eq!((level.start, level.scale, level.world.len()), (Vec2::new(124.0, -18.0), 0.75, 3));
}

#[test]
fn a_player_wedged_between_steep_slopes_can_jump() {
    let level = level_of(r#"<object><polygon points="-50,-100 0,0 50,-100 50,20 -50,20"/></object>"#).unwrap();
    let mut script = Script(Game::new(level).unwrap());
    script.hold(REST, |game| game.player.position == game.player.previous);
    let bottom = script.0.player.position.y;
    script.hold(Input { jump: true, ..REST }, |game| game.player.position.y < bottom - 40.0);
}

#[test]
fn an_unplayable_map_is_refused_with_the_cause() {
    let platform = |name: &str, kind: &str, value: &str| {
        format!(
            r#"<object id="3" width="8" height="8"><properties><property name="travel_x" type="int" value="5"/>
            <property name="{name}" type="{kind}" value="{value}"/></properties></object>"#
        )
    };
    for (objects, cause) in [
        (r#"<object type="coin" width="8" height="8"/>"#.into(), "no solid shapes"),
        (platform("period", "float", "0"), "\"object 3\": period must be at least"),
        (platform("travel_y", "string", "far"), "travel_y must be a finite number"),
    ] {
        let error = level_of(&objects).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_dragged_player_sinks_into_the_box_and_is_pushed_out_to_touch_it() {
    let mut table = Table::new().unwrap();
    table.grab(Vec2::new(330.0, 350.0));
    // The player's feet are 60 below its center, and the top of the box is at 545.
    table.drag(Vec2::new(480.2, 495.3));
    let meeting = &table.meetings()[0];
    assert_eq!((table.pieces[meeting.other].name, meeting.contact.unwrap().depth), ("box", 10.0));
    table.push_out();
    assert_eq!(table.meetings()[0].relation, Relation::Touching);

    table.drag(Vec2::new(480.0, 385.0));
    table.grab(table.arrow_tip());
    table.drag(Vec2::new(480.0, 585.0));
    assert_eq!(first_hit(&table.meetings()).unwrap().1.time, 0.5);
}

#[test]
fn the_swarm_marks_the_bodies_that_brute_force_finds() {
    // Each body is a square core, empty for a circle, grown by a radius, zero for a square.
    let meet = |a: &Member, b: &Member| {
        let sum = |round| [a, b].iter().filter(|body| body.is_round == round).map(|body| body.radius).sum::<f32>();
        let gap = (a.position - b.position).to_array().map(|along| (along.abs() - sum(false)).max(0.0));
        gap[0].hypot(gap[1]) <= sum(true)
    };
    let mut swarm = Swarm::new(500).unwrap();
    for _ in 0..5 {
        swarm.step(0.5).unwrap();
        assert!(swarm.pairs.len() > 50);
        for member in &swarm.members {
            let meetings_with_itself_and_others = swarm.members.iter().filter(|other| meet(member, other)).count();
            assert_eq!(member.is_colliding, meetings_with_itself_and_others > 1);
        }
    }
}

#[test]
fn the_player_stays_out_of_the_ground_while_it_is_blasted() {
    use graze2d::{Collide, Filter, Vec2};
    use graze2d_demo::terrain::{BEDROCK, Quarry, tile_at};

    let mut quarry = Quarry::new().unwrap();
    let mut furthest = 0f32;
    for tick in 0..1500 {
        let shape = quarry.player_shape().unwrap();
        let middle = shape.bounds().center();
        assert_eq!(quarry.world.overlapping(&shape, Filter::ALL.without(quarry.player)).count(), 0, "tick {tick}");
        furthest = furthest.max(middle.x);
        if tick % 30 == 0 {
            quarry.throw(middle, Vec2::new(3.0, -5.0));
        }
        if quarry.is_against_a_wall {
            quarry.dig(middle + Vec2::new(12.0, -9.0), 22.0).unwrap();
        }
        quarry.tick(1.0, false).unwrap();
    }
    assert!(furthest > 1200.0 && quarry.gold > 0, "got to {furthest}, with {} gold", quarry.gold);
    assert!(quarry.dug.iter().all(|&cell| tile_at(cell) != BEDROCK));
}
