// Terrain, play and levels through graze.hpp. This file is also built as C++11, and after Xlib.h and windows.h.

#include "../c/check.h"

#include <graze.hpp>

using graze::Body;
using graze::BodyId;
using graze::Mover;

static void a_grid_is_a_value() {
    graze::Grid grid = *graze::Grid::create(4, 2, {10, 10});
    CHECK(grid.define(2, graze::Tile::shape(graze::rect(0, 5, 10, 5)).one_way({0, -1})) && grid.set({1, 0}, 2));
    const graze::Grid before = grid;
    CHECK(grid.fill_with(graze::rect(0, 10, 40, 10), [](graze::Cell cell, uint16_t) { return cell.column % 2; }));
    CHECK(*grid.tile({3, 1}) == 1 && *before.tile({3, 1}) == 0 && *before.tile({1, 0}) == 2 && !grid.cell_at({-1, 0}));
    CHECK(grid.cell_of(graze::raycast(grid, {15, 0}, {15, 20})->part)->column == 1);

    graze::World world;
    const BodyId level = *world.insert(Body::fixed(grid));
    std::vector<uint32_t> parts;
    CHECK(world.set_tile(level, {0, 0}, 1) && world.fill_tiles(level, graze::Vec2(15, 5), 0));
    CHECK(world.parts(level, graze::rect(0, 0, 40, 10), parts) && parts == std::vector<uint32_t>{0});
    CHECK(*world.tile(level, {1, 0}) == 0 && *graze::Grid(*world.local_shape(level)).tile({0, 0}) == 1);
    CHECK(!graze::Grid(graze::Vec2(1, 1)).set({0, 0}, 1));
}

static void compounds_outlines_and_masks_are_made() {
    const graze::Shape frame = *graze::outline({{{0, 0}, {9, 0}, {0, 9}}, {{1, 1}, {5, 1}, {1, 5}}});
    const graze::Shape both = *graze::compound({frame, *graze::polyline({{20, 0}, {20, 9}})});
    const auto hit = graze::raycast(both, {30, 2}, {0, 2});
    CHECK(both.get().kind == GRAZE_SHAPE_COMPOUND && hit->part == 1 && graze::outside(*hit).x > 20);
    CHECK(!graze::contains_point(both, {2, 2}));
    const uint8_t bytes[8] = {0, 0, 0, 255};
    const graze::PixelMask dot = *graze::PixelMask::from_rgba(2, 1, bytes), mirrored = *dot.flipped(true, false);
    CHECK(!dot.overlaps(mirrored, {0, 0}) && mirrored.first_overlap(dot, {1, 0})->x == 1);
    CHECK(is_at(graze::bounds(*dot.outline(0)).max, 1, 1));
}

static void crates_are_pushed_and_worlds_are_saved() {
    graze::World world;
    std::vector<BodyId> ids;
    const graze::Rect square = graze::rect(0, 0, 8, 8);
    CHECK(world.insert_all(
        {Body::moving(square), Body::moving(square).at({10, 0}).layers(2), Body::moving(square).layers(0)}, ids));
    const graze::World snapshot = world;
    const graze_world *handle = world.get();
    CHECK(world.preview_move(ids[0], {20, 0}, Mover::slide().mask(0))->position.x == 20);
    CHECK(world.move_body(ids[0], {20, 0}, Mover::slide().pushes(2))->pushed.body == ids[1]);
    std::vector<graze::BodyId> pushed;
    CHECK(world.pushed(pushed) && pushed.size() == 1 && pushed[0] == ids[1]);
    CHECK(world.attach(ids[2], ids[1]) && world.parent(ids[2]) == ids[1] && !world.fits(ids[0], square, {25, 0}));
    std::vector<uint8_t> bytes;
    CHECK(world.save(bytes) && graze::World::load(bytes.data(), bytes.size())->position(ids[1])->x == 28);
    CHECK(!graze::World::load(bytes.data(), 9) &&
          world.svg([](BodyId) { return "crate"; })->find("crate") != std::string::npos);
    world = snapshot;
    CHECK(world.get() == handle && world.position(ids[1])->x == 10);
    const auto moved = world.move_body(ids[0], {4, 0}, Mover::bounce(), [](const graze::Hit &) {
        return graze::redirect({0, 1});
    });
    CHECK(is_at(moved->position, 2, 2));
}

static void a_crowd_is_handled_in_vectors() {
    graze::World world;
    std::vector<graze_vec2> places(3000);
    for (size_t i = 0; i < places.size(); i++) places[i].y = 10 * static_cast<float>(i);
    std::vector<BodyId> ids, found;
    CHECK(world.insert_many(Body::moving(graze::circle({0, 0}, 2)), places, ids) && ids.size() == 3000);

    // One vector, for lists that fit the stack and lists that do not. Once it is warm, each query runs once.
    size_t asked = 0;
    const graze::Filter counting = graze::Filter().where([&](BodyId) { return ++asked; });
    for (const size_t count : {3U, 3000U, 1U, 900U, 0U, 3000U}) {
        const bool is_warm = found.capacity() >= count;
        asked = 0;
        CHECK(world.overlapping(graze::rect(-1, -5, 2, 10 * static_cast<float>(count)), counting, found));
        std::sort(found.begin(), found.end());
        CHECK(found.size() == count && std::equal(found.begin(), found.end(), ids.begin()) &&
              (asked == count || !is_warm));
    }

    graze::Filter filter;
    const graze::Pose level = {{0, 0}, 0}, upright = {{0, 0}, 90};
    for (size_t count = 1; count <= 6; count++) {
        filter = filter.without(ids[count - 1]).without(ids[0]);
        CHECK(world.raycast({0, -9}, {0, 99}, filter)->body == ids[count]);
        const auto swing = world.cast_turning(graze::segment({0, 0}, {42, 0}), level, upright, filter);
        CHECK(count <= 4 ? swing.has_value() : std::string(graze::last_error()).find("four") != std::string::npos);
    }

    std::vector<graze::CrowdMove> moves;
    const std::vector<BodyId> two = {ids[0], ids[1]};
    CHECK(!world.move_many(two, places, Mover::slide(), moves) && !world.set_positions(two, {{0, 0}, {0, 0}}, {1}));
    CHECK(world.move_many(two, {{0, 9}, {5, 0}}, Mover::slide(), moves) && moves[0].on_wall && !moves[1].on_wall);
    CHECK(world.positions(two, places) && places.size() == 2 && is_at(places[0], 0, 6) && is_at(places[1], 5, 10));
    CHECK(world.set_positions(two, {{7, 7}, {8, 8}}, {30, 60}) && world.body(ids[1])->degrees == 60);
    CHECK(world.remove_many(two) && world.size() == 2998 && !world.positions(two, places) && places.empty());
}

static void a_map_comes_from_an_asset_store() {
    const auto read = [](const std::string &) {
        return "<map orientation='orthogonal' tilewidth='8' tileheight='8'><objectgroup><object id='4' name='a' "
               "type='coin'/>"
               "<object/></objectgroup></map>";
    };
    const auto map = graze::Map::load("a.tmx", graze::Rules().keep("name=a").sensor("class=coin"), read);
    if (map.code() == GRAZE_ERROR_UNSUPPORTED) return;
    graze::World world;
    std::vector<BodyId> ids;
    CHECK(map->insert_into(world, ids) && ids.size() == 1 && world.body(ids[0])->sensor);
    CHECK(map->source(0)->info().id == 4 && map->shape(0)->get().kind == GRAZE_SHAPE_POINT && !map->source(1));
}

static void a_tank_faces_turns_and_shoots() {
    graze::World world;
    const graze::Pose pose = graze::pose({100, 50}, 90);
    CHECK(is_at(graze::transform(graze::inverse(pose * graze::pose({4, 0})), {100, 64}), 10, 0));
    const BodyId tank = *world.insert(Body::moving(*graze::Polygon::ellipse({0, 0}, {8, 4})));
    const BodyId gun = *world.insert(Body::moving(*graze::Shape(graze::rect(0, 0, 1, 1)).scaled({9, 2})).sensor());
    const BodyId wall = *world.insert(Body::fixed(graze::rect(-50, -9, 1, 18)));
    CHECK(world.attach(gun, tank) && world.set_local_pose(gun, graze::pose({3, 0})) && world.mirror(tank));
    CHECK(is_at(world.local_pose(gun)->position, -3, 0) && world.body(gun)->bounds.min.x == -12);
    CHECK(world.raycast({0, 1}, {-99, 1}, graze::Filter().without_family(gun))->body == wall);
    CHECK(*world.turn_body(tank, 45) == 1 && world.shift_origin({0, 1}) && is_at(*world.position(tank), 0, -1));

    std::vector<graze::Crossing> crossings;
    const BodyId shot = *world.insert(Body::moving(graze::Vec2(-30, 0)).swept());
    CHECK(world.set_position(shot, {-99, 0}) && world.crossings(crossings));
    CHECK(crossings.size() == 1 && crossings[0].pair.a == wall);

    const graze::Filter three = graze::Filter().without_family(tank).without_family(gun).without_family(shot);
    CHECK(world.raycast({0, 1}, {-99, 1}, three.without_family(99)));
    CHECK(!world.raycast({0, 1}, {-99, 1}, three.without_family(99).without_family(98)));
    CHECK(std::string(graze::last_error()).find("four families") != std::string::npos);
}

static void shapes_outlive_the_call_that_lists_them() {
    graze::Grid grid = *graze::Grid::create(3, 1, {10, 10});
    CHECK(grid.define(2, graze::Tile::shape(*graze::Polygon::create({{0, 0}, {10, 0}, {0, 10}})).layers(1)));
    const graze::Tile wedge = *grid.definition(2);
    CHECK(grid.define(3, wedge) && grid.set({1, 0}, 2) && grid.set({2, 0}, 3));
    graze::World world;
    CHECK(world.insert(Body::fixed(grid).layers(3)));

    const graze::Rect room = graze::rect(0, 0, 30, 10);
    std::vector<graze::PlacedPart> parts;
    std::vector<graze_vec2> outline;
    CHECK(world.shapes_in(room, {}, parts) && parts.size() == 2);
    CHECK(graze::bounds(parts[0].shape).min.x == 10 && !graze::contains_point(parts[1].shape, {29, 9}));
    CHECK(world.visible_area({5, 5}, room, graze::Filter::layers(2), outline) && outline.size() == 4);
}

void test_games() {
    a_tank_faces_turns_and_shoots();
    shapes_outlive_the_call_that_lists_them();
    a_grid_is_a_value();
    compounds_outlines_and_masks_are_made();
    crates_are_pushed_and_worlds_are_saved();
    a_crowd_is_handled_in_vectors();
    a_map_comes_from_an_asset_store();
}
