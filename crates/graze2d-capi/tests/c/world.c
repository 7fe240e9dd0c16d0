// Bodies, queries, pairs and events.

#include "level.h"

#include <math.h>

static void zeroed_options_are_the_defaults(graze_world *world) {
    const graze_body_options zeroed = {0};
    const graze_body_options *const choices[] = {NULL, &zeroed};
    for (int i = 0; i < 2; i++) {
        graze_body body;
        OK(graze_world_body(world, add_body(world, graze_shape_circle(0, 0, 1), choices[i]), &body));
        CHECK(body.layers == 1 && body.mask == UINT32_MAX && !body.fixed && !body.sensor && !body.user_data);
        CHECK(is_at(body.position, 0, 0) && body.degrees == 0 && is_at(body.one_way, 0, 0));
    }
}

static void every_option_and_change_reads_back(graze_world *world) {
    int first, second;
    graze_body body;
    graze_shape shape;
    const graze_body_id id =
        ADD(world, graze_shape_rect(0, 0, 8, 2), .position = {10, 20}, .degrees = 90, GRAZE_LAYERS(6), GRAZE_MASK(9),
            .fixed = true, .sensor = true, .one_way = {3, 0}, .user_data = &first);
    OK(graze_world_body(world, id, &body));
    CHECK(body.layers == 6 && body.mask == 9 && body.fixed && body.sensor && body.user_data == &first);
    CHECK(is_at(body.position, 10, 20) && body.degrees == 90 && is_at(body.one_way, 0, 1));
    CHECK(is_at(body.bounds.min, 8, 20) && is_at(body.bounds.max, 10, 28));

    OK(graze_world_set_layers(world, id, 0));
    OK(graze_world_set_mask(world, id, 4));
    OK(graze_world_set_sensor(world, id, false));
    OK(graze_world_set_user_data(world, id, &second));
    OK(graze_world_set_position(world, id, vec(1, 2)));
    OK(graze_world_set_rotation(world, id, 540));
    OK(graze_world_body(world, id, &body));
    CHECK(body.layers == 0 && body.mask == 4 && body.fixed && !body.sensor && body.user_data == &second);
    CHECK(body.degrees == 540 && is_at(body.bounds.min, -7, 0));

    OK(graze_world_set_shape(world, id, graze_shape_point(1, 0)));
    OK(graze_world_set_pose(world, id, (graze_pose){{5, 5}, -90}));
    OK(graze_world_body(world, id, &body));
    OK(graze_world_local_shape(world, id, NULL, &shape));
    CHECK(body.degrees == -90 && shape.kind == GRAZE_SHAPE_POINT && is_at(shape.as.point, 1, 0));
    OK(graze_world_placed_shape(world, id, NULL, &shape));
    CHECK(is_at(shape.as.point, 5, 4));
}

static void a_world_keeps_its_own_polygon(graze_world *world) {
    graze_polygon *polygon = NULL, *storage = NULL;
    graze_shape shape;
    graze_rect bounds;
    OK(graze_polygon_new((graze_vec2[]){{0, 0}, {4, 0}, {0, 3}}, 3, &polygon));
    const graze_body_id id = ADD(world, graze_shape_polygon(polygon), .position = {10, 0});
    graze_polygon_free(polygon);
    OK(graze_world_placed_shape(world, id, &storage, &shape));
    OK(graze_world_remove(world, id));
    OK(graze_bounds(shape, &bounds));
    CHECK(is_at(bounds.max, 14, 3));
    graze_polygon_free(storage);
}

static void a_clone_goes_its_own_way(graze_world *world) {
    const graze_body_id a = ADD(world, graze_shape_point(0, 0), .fixed = true);
    const graze_body_id b = ADD(world, graze_shape_point(0, 0), .fixed = true);
    graze_world *copy = NULL;
    graze_body_id ids[2];
    size_t count = 0;
    bool contains = true;
    OK(graze_world_clone(world, &copy));
    OK(graze_world_remove(world, a));
    OK(graze_world_count(world, &count));
    OK(graze_world_contains(world, a, &contains));
    CHECK(count == 1 && !contains);
    OK(graze_world_bodies(copy, ids, 2, &count));
    OK(graze_world_contains(copy, a, &contains));
    CHECK(count == 2 && ids[0] == a && ids[1] == b && contains);
    CHECK(graze_body_index(a) == 0 && graze_body_index(b) == 1);
    OK(graze_world_free(copy));
}

static bool is_only(void *context, graze_body_id body) { return body == *(const graze_body_id *)context; }

static void every_query_obeys_every_part_of_a_filter(graze_world *world) {
    graze_body_id row[3] = {
        ADD(world, graze_shape_rect(2, -1, 1, 2), .sensor = true),
        ADD(world, graze_shape_rect(4, -1, 1, 2), GRAZE_LAYERS(1)),
        ADD(world, graze_shape_rect(6, -1, 1, 2), GRAZE_LAYERS(2)),
    };
    const graze_filter zeroed = {0}, solid = {.without_sensors = true}, others = {.without = {row[0]}};
    const graze_filter second_layer = {GRAZE_LAYERS(2)}, chosen = {.accept = is_only, .context = &row[2]};
    const graze_filter *const filters[] = {NULL, &zeroed, &solid, &others, &second_layer, &chosen};
    for (size_t i = 0; i < 6; i++) {
        const size_t first = i / 2;
        const float x = 2 + 2 * (float)first;
        const graze_shape ball = graze_shape_circle(0, 0, 1), up_to_the_last = graze_shape_rect(0, 0, 6, 1);
        graze_body_id ids[3];
        graze_hit hits[3];
        size_t count = 9;
        float distance = 0;
        OK(graze_world_intersecting(world, up_to_the_last, filters[i], ids, 3, &count));
        CHECK(count == 3 - first && (first < 2 || ids[0] == row[2]));
        OK(graze_world_overlapping(world, up_to_the_last, filters[i], ids, 3, &count));
        CHECK(count == 2 - first);
        OK(graze_world_raycast(world, vec(0, 0), vec(8, 0), filters[i], hits));
        CHECK(hits[0].found && hits[0].body == row[first] && hits[0].time == x / 8);
        OK(graze_world_cast(world, ball, vec(8, 0), filters[i], hits));
        CHECK(hits[0].body == row[first] && hits[0].time == (x - 1) / 8);
        OK(graze_world_raycast_all(world, vec(0, 0), vec(8, 0), filters[i], hits, 3, &count));
        CHECK(count == 3 - first && hits[2 - first].body == row[2] && hits[0].time == x / 8);
        OK(graze_world_cast_all(world, ball, vec(8, 0), filters[i], hits, 3, &count));
        CHECK(count == 3 - first && hits[2 - first].body == row[2] && hits[0].time == (x - 1) / 8);
        OK(graze_world_nearest(world, ball, INFINITY, filters[i], ids, &distance));
        CHECK(ids[0] == row[first] && distance == x - 1);
        OK(graze_world_nearest(world, ball, 0.5f, filters[i], ids, NULL));
        CHECK(ids[0] == GRAZE_NO_BODY);
    }
}

static void a_short_buffer_loses_no_event(graze_world *world) {
    const graze_body_id player = add_body(world, graze_shape_circle(0, 0, 1), NULL);
    const graze_body_id coin = ADD(world, graze_shape_circle(2, 0, 1), .fixed = true, .sensor = true);
    graze_pair pair;
    graze_event events[2];
    size_t count = 0;
    OK(graze_world_pairs(world, &pair, 1, &count));
    CHECK(count == 1 && pair.a == player && pair.b == coin && pair.relation == GRAZE_TOUCHING);

    OK(graze_world_set_position(world, player, vec(1, 0)));
    FAILS(graze_world_events(world, NULL, 0, &count), SHORT_BUFFER, "needs 1");
    OK(graze_world_remove(world, coin));
    FAILS(graze_world_events(world, events, 1, &count), SHORT_BUFFER, "needs 2");
    FAILS(graze_world_events(world, events, 2, NULL), NULL, "`count`");
    OK(graze_world_events(world, events, 2, &count));
    CHECK(count == 2 && events[0].kind == GRAZE_BEGAN && events[1].kind == GRAZE_ENDED);
    CHECK(events[1].a == player && events[1].b == coin);
    OK(graze_world_events(world, NULL, 0, &count));
    CHECK(count == 0);
}

void test_world(void) {
    in_a_new_world(zeroed_options_are_the_defaults);
    in_a_new_world(every_option_and_change_reads_back);
    in_a_new_world(a_world_keeps_its_own_polygon);
    in_a_new_world(a_clone_goes_its_own_way);
    in_a_new_world(every_query_obeys_every_part_of_a_filter);
    in_a_new_world(a_short_buffer_loses_no_event);
}
