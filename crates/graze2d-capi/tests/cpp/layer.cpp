// graze.hpp: each wrapper reaches the right call, and owns what it should.

#include "../c/check.h"

#include <array>
#include <cstring>
#include <graze.hpp>
#include <thread>

using namespace graze;

static bool error_mentions(const char *cause) {
    const bool mentions = std::strstr(last_error(), cause) != nullptr;
    clear_error();
    return mentions;
}

static void any_shape_meets_any_other() {
    const Rect wall = rect(4, -1, 2, 2);
    const Circle ball = circle({0, 0}, 1);
    CHECK(relation(wall, Vec2(4, 0)) == Relation::Touching && relation(wall, ball) == Relation::Apart);
    CHECK(intersects(segment({0, 1}, {9, 1}), wall) && !overlaps(segment({0, 1}, {9, 1}), wall));
    CHECK(overlaps(capsule({0, 2}, {9, 2}, 1.5f), wall) && contains_point(ball, {1, 0}));
    CHECK(overlaps(IRect{0, 0, 2, 2}, IRect{1, 1, 2, 2}) && !overlaps(IRect{0, 0, 2, 2}, IRect{2, 0, 2, 2}));
    CHECK(distance(ball, wall) == 3 && !contact(ball, wall) && contact(circle({3.5f, 0}, 1), wall)->depth == 0.5f);
    CHECK(is_at(nearest_points(ball, wall)->b, 4, 0) && !nearest_points(ball, ball));
    CHECK(is_at(clip_segment(wall, segment({0, 0}, {9, 0}))->b, 6, 0) && !clip_segment(wall, segment({}, {})));
    CHECK(raycast(wall, {0, 0}, {8, 0})->time == 0.5f && !raycast(wall, {0, 0}, {3, 0}));
    CHECK(cast(ball, {12, 0}, wall)->time == 0.25f && cast(ball, {16, 0}, wall, {-8, 0})->time == 0.125f);
    CHECK(is_at(bounds(ball).min, -1, -1) && *last_error() == '\0');
}

static void a_bad_shape_finds_nothing_and_says_why() {
    const Circle bad = circle({0, 0}, -1), ball = circle({0, 0}, 1);
    CHECK(!overlaps(bad, ball) && error_mentions("negative"));
    CHECK(!contact(bad, ball) && std::isinf(distance(bad, ball)) && relation(bad, ball) == Relation::Apart);
    CHECK(check(ball) && check(bad).code() == GRAZE_ERROR_INVALID_ARGUMENT && !check(Shape()));
    const auto bow_tie = Polygon::create({{0, 0}, {2, 2}, {2, 0}, {0, 2}});
    CHECK(bow_tie.code() == GRAZE_ERROR_BAD_POLYGON && error_mentions("crosses itself"));
    CHECK(!intersects(*bow_tie, ball) && error_mentions("`polygon`"));
}

static void a_shape_keeps_its_polygon_alive() {
    Shape shape = *Polygon::create({{0, 0}, {4, 0}, {0, 4}});
    shape = *shape.placed({10, 0}, 90);
    const Shape copy = shape;
    shape = circle({0, 0}, 1);
    CHECK(is_at(bounds(copy).min, 6, 0) && copy.get().kind == GRAZE_SHAPE_POLYGON);
    CHECK(shape.placed({1, 2})->get().as.circle.center.y == 2 && !shape.placed({NAN, 0}) && error_mentions("position"));

    const std::array<Vec2, 4> points{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}};
    std::vector<graze_vec2> vertices;
    CHECK(Polygon::convex_hull(points)->vertices(vertices) && vertices.size() == 3);
    CHECK(Polygon::create(points)->vertices(vertices) && vertices.size() == 4);
}

static void a_vector_grows_to_fit_and_leaves_the_last_error_alone() {
    PairFinder finder;
    std::vector<IndexPair> pairs;
    const std::vector<Rect> heap(10, rect(0, 0, 1, 1)), beside(2, rect(1, 0, 1, 1));
    const std::vector<IRect> tiles(30, IRect{0, 0, 1, 1}), next(2, IRect{1, 0, 1, 1});
    CHECK(finder.within(heap, pairs) && pairs.size() == 45 && *last_error() == '\0');
    CHECK(finder.between(heap, beside, pairs) && pairs.size() == 20);
    CHECK(!check(Shape()) && finder.within(tiles, pairs) && pairs.size() == 435 && error_mentions("no shape"));
    CHECK(!finder.within({rect(0, 0, NAN, 1)}, pairs) && pairs.empty() && error_mentions("rects[0]"));
    CHECK(finder.between(tiles, next, pairs) && pairs.empty());
}

static void bodies_are_built_and_changed() {
    World world;
    int tag = 0;
    const Rect plank = rect(0, 0, 8, 2);
    const BodyId id = *world.insert(
        Body::fixed(plank).at({1, 2}).rotated(90).layers(2).mask(4).sensor().one_way({1, 0}).user_data(&tag));
    graze_body body = *world.body(id);
    CHECK(body.fixed && body.sensor && body.layers == 2 && body.mask == 4 && body.user_data == &tag);
    CHECK(is_at(body.one_way, 0, 1) && is_at(bounds(*world.placed_shape(id)).min, -1, 2));

    CHECK(world.set_layers(id, 8) && world.set_mask(id, 16) && world.set_sensor(id, false));
    CHECK(world.set_user_data(id, nullptr) && world.set_pose(id, {3, 4}, 5) && world.body(id)->degrees == 5);
    CHECK(world.set_rotation(id, 6) && world.set_shape(id, *Polygon::create({{0, 0}, {4, 0}, {0, 3}})));
    body = *world.body(id);
    CHECK(!body.sensor && body.layers == 8 && body.mask == 16 && !body.user_data && body.degrees == 6);
    CHECK(is_at(*world.position(id), 3, 4) && is_at(bounds(*world.local_shape(id)).max, 4, 3));

    body = *world.body(*world.insert(Body::moving(plank).layers(0).mask(0)));
    CHECK(body.layers == 0 && body.mask == 0 && !body.fixed);
    CHECK(world.remove(id) && world.position(id).code() == GRAZE_ERROR_STALE_BODY && error_mentions("stale"));
}

static void worlds_copy_and_move() {
    World world;
    const BodyId id = *world.insert(Body::moving(circle({0, 0}, 1)));
    World copy = world, assigned;
    std::vector<BodyId> ids;
    CHECK(world.remove(id) && copy.contains(id) && !world.contains(id) && world.size() == 0);
    assigned = copy;
    world = std::move(copy);
    CHECK(assigned.size() == 1 && world.bodies(ids) && ids == std::vector<BodyId>{id});
}

static void queries_take_filters() {
    World world;
    const BodyId coin = *world.insert(Body::fixed(rect(2, -1, 1, 2)).sensor());
    const BodyId wall = *world.insert(Body::fixed(rect(4, -1, 1, 2)).layers(2));
    const Circle ball = circle({0, 0}, 1);
    const auto is_solid = [&](BodyId id) { return !world.body(id)->sensor; };
    std::vector<BodyId> ids;
    std::vector<Hit> hits;
    CHECK(world.raycast({0, 0}, {8, 0})->body == coin && !world.raycast({0, 0}, {8, 0}, Filter::layers(0)));
    for (const Filter &filter :
         {Filter::layers(2), Filter::all().without(coin), Filter().without(coin).without(coin + 99),
          Filter().without_sensors(), Filter().where(is_solid)}) {
        CHECK(world.raycast({0, 0}, {8, 0}, filter)->body == wall && world.cast(ball, {8, 0}, filter)->time == 0.375f);
        CHECK(world.intersecting(rect(0, 0, 4, 1), filter, ids) && ids == std::vector<BodyId>{wall});
        CHECK(world.overlapping(rect(0, 0, 4, 1), filter, ids) && ids.empty());
        CHECK(world.raycast_all({0, 0}, {8, 0}, filter, hits) && hits.size() == 1 && hits[0].time == 0.5f);
        CHECK(world.cast_all(ball, {8, 0}, filter, hits) && hits.size() == 1 && hits[0].time == 0.375f);
        CHECK(world.nearest(ball, 3, filter)->distance == 3 && !world.nearest(ball, 2, filter));
    }

    std::vector<Pair> pairs;
    std::vector<Event> events;
    world.insert(Body::moving(rect(0, 0, 4, 1)));
    CHECK(world.pairs(pairs) && pairs.size() == 2 && world.events(events) && events.size() == 1);
    CHECK(events[0].a == coin && world.events(events) && events.empty() && *last_error() == '\0');
}

static void movers_move() {
    World world;
    const BodyId wall = *world.insert(Body::fixed(rect(6, 0, 1, 5)));
    const BodyId lift = *world.insert(Body::fixed(rect(-4, -1, 8, 1)).one_way({0, 1}));
    const BodyId player = *world.insert(Body::moving(rect(0, 0, 2, 2)));
    const auto end = [&](Vec2 motion, const Mover &mover) {
        return world.preview_move(player, motion, mover)->position;
    };
    const Mover walker = Mover::platformer({0, 1});
    CHECK(is_at(end({8, 2}, Mover::slide()), 4, 2) && is_at(end({8, 2}, Mover::stop()), 4, 1));
    CHECK(is_at(end({8, 2}, Mover::bounce()), 0, 2) && is_at(end({8, 2}, Mover::pass_through()), 8, 2));
    CHECK(is_at(end({0, -3}, walker), 0, 0) && is_at(end({0, -3}, walker.drop_through()), 0, -3));
    CHECK(!world.move_body(player, {}, walker.step_height(-1)) && error_mentions("step_height"));
    const graze_optional_float flat = walker.max_slope_degrees(0).get().optional_max_slope_degrees;
    CHECK(flat.is_set && flat.value == 0);
    CHECK(world.preview_move(player, {0, -3}, walker.max_slope_degrees(0))->on_floor);

    std::vector<BodyId> seen;
    const auto bounce = [&](const Hit &hit) {
        seen.push_back(hit.body);
        CHECK(world.remove(hit.body).code() == GRAZE_ERROR_BUSY && error_mentions("in use"));
        return Response::Bounce;
    };
    const auto ignore = [](const Hit &) { return Response::Ignore; };
    CHECK(is_at(world.preview_move(player, {8, 0}, Mover::stop(), ignore)->position, 8, 0));
    const auto moved = world.move_body(player, {8, 0}, Mover::stop(), bounce);
    CHECK(moved && seen == std::vector<BodyId>{wall} && is_at(velocity(*moved, {8, 0}), -8, 0));

    std::vector<Move> riders;
    CHECK(world.move_platform(lift, {1, 1}, walker, riders) && riders.size() == 1 && is_at(riders[0].position, 1, 1));
    CHECK(!world.move_platform(lift, {NAN, 1}, walker, riders) && riders.empty() && error_mentions("motion"));
    CHECK(world.set_position(player, {0, 9}) && is_at(world.move_body(player, {1, 0})->position, 1, 9));
}

static void threads_share_questions_but_not_changes() {
    World world;
    const BodyId wall = *world.insert(Body::fixed(rect(4, -1, 1, 2)));
    bool saw_wall = false, was_refused = false;
    // The other thread runs while this one is in the middle of a query.
    const auto let_another_thread_in = [&](BodyId) {
        std::thread([&] {
            saw_wall = world.raycast({9, 0}, {0, 0}).has_value();
            was_refused = world.remove(wall).code() == GRAZE_ERROR_BUSY;
        }).join();
        return true;
    };
    CHECK(world.raycast({0, 0}, {9, 0}, Filter().where(let_another_thread_in)));
    CHECK(saw_wall && was_refused && *last_error() == '\0' && world.remove(wall));
}

void test_cocos();
void test_games();

int main() {
    any_shape_meets_any_other();
    a_bad_shape_finds_nothing_and_says_why();
    a_shape_keeps_its_polygon_alive();
    a_vector_grows_to_fit_and_leaves_the_last_error_alone();
    bodies_are_built_and_changed();
    worlds_copy_and_move();
    queries_take_filters();
    movers_move();
    threads_share_questions_but_not_changes();
    test_cocos();
    test_games();
    return check_summary();
}
