// Facing, families, turns, crossings, sight and the origin.

#include "level.h"

#include <math.h>

static bool has_bounds(graze_shape shape, float left, float top, float right, float bottom) {
    graze_rect box;
    return graze_bounds(shape, &box) == GRAZE_OK && is_at(box.min, left, top) && is_at(box.max, right, bottom);
}

static void shapes_are_scaled_and_poses_are_multiplied(void) {
    graze_polygon *storage = NULL, *curve;
    graze_shape shape;
    OK(graze_scaled(graze_shape_rect(8, 0, 4, 4), vec(-2, 2), NULL, &shape));
    CHECK(shape.kind == GRAZE_SHAPE_RECT && has_bounds(shape, -24, 0, -16, 8));
    OK(graze_scaled(graze_shape_circle(0, 0, 2), vec(3, 1), &storage, &shape));
    CHECK(shape.kind == GRAZE_SHAPE_POLYGON && has_bounds(shape, -6, -2, 6, 2));
    FAILS(graze_scaled(shape, vec(NAN, 1), &storage, &shape), NOT_FINITE, "factors");
    graze_polygon_free(storage);
    CHECK(graze_polygon_ellipse(vec(1, 0), vec(6, 2), &curve) == GRAZE_OK &&
          has_bounds(graze_shape_of(curve), -5, -2, 7, 2));
    graze_polygon_free(curve);
    CHECK(graze_polygon_sector(vec(0, 0), 9, vec(0, 1), 180, &curve) == GRAZE_OK &&
          has_bounds(graze_shape_of(curve), -9, 0, 9, 9));
    graze_polygon_free(curve);

    graze_mask *dot, *block;
    uint64_t area;
    OK(graze_mask_from_rgba(2, 1, (uint8_t[8]){0, 0, 0, 255}, 8, 127, &dot));
    OK(graze_mask_scaled(dot, 6, 2, &block));
    CHECK(graze_mask_overlap_area(block, block, (graze_pixel){0, 0}, &area) == GRAZE_OK && area == 6);
    graze_mask_free(dot);
    graze_mask_free(block);

    const graze_pose tank = {{100, 50}, 90};
    graze_pose pose;
    graze_vec2 point;
    OK(graze_pose_multiply(tank, (graze_pose){{4, 0}, 10}, &pose));
    CHECK(is_at(pose.position, 100, 54) && pose.degrees == 100);
    OK(graze_pose_inverse(tank, &pose));
    CHECK(graze_pose_transform(pose, vec(100, 64), &point) == GRAZE_OK && is_at(point, 14, 0));
    FAILS(graze_pose_transform(pose, vec(INFINITY, 0), &point), NOT_FINITE, "`point`");
}

static void a_knight_faces_left_and_never_hits_himself(graze_world *world) {
    const graze_body_id knight = ADD(world, graze_shape_rect(-6, 0, 12, 24), .position = {100, 0});
    const graze_body_id hurtbox = ADD(world, graze_shape_rect(-7, 0, 14, 24), .position = {100, 0}, .sensor = true);
    const graze_body_id sword = ADD(world, graze_shape_rect(0, 0, 20, 2), .sensor = true);
    const graze_body_id bullet = ADD(world, graze_shape_circle(0, 0, 1), .position = {100, 5}, GRAZE_LAYERS(0));
    OK(graze_world_attach(world, hurtbox, knight));
    OK(graze_world_attach(world, sword, knight));
    OK(graze_world_set_local_pose(world, sword, (graze_pose){{6, 12}, 0}));
    OK(graze_world_mirror(world, knight));
    graze_body body;
    graze_pose pose;
    size_t count;
    CHECK(graze_world_body(world, sword, &body) == GRAZE_OK && is_at(body.bounds.min, 74, 12));
    CHECK(graze_world_local_pose(world, sword, &pose) == GRAZE_OK && is_at(pose.position, -6, 12));
    CHECK(graze_world_pairs(world, NULL, 0, &count) == GRAZE_OK && count == 0);

    graze_hit hit;
    graze_move moved;
    OK(graze_world_raycast(world, vec(0, 13), vec(200, 13), &(graze_filter){.without = {sword}}, &hit));
    CHECK(hit.body == hurtbox);
    OK(graze_world_raycast(world, vec(0, 13), vec(200, 13), &(graze_filter){.without_family = {sword}}, &hit));
    CHECK(!hit.found);
    OK(graze_world_set_layers(world, bullet, 1));
    OK(graze_world_move_body(world, bullet, vec(50, 0), &(graze_mover){.without_family = knight}, &moved));
    CHECK(is_at(moved.position, 150, 5) && !moved.sensor.found);
    FAILS(graze_world_mirror(world, GRAZE_NO_BODY), STALE_BODY, "");
}

static void a_tank_turns_as_far_as_it_can_and_a_door_waits_for_it(graze_world *world) {
    ADD(world, graze_shape_rect(-99, -25, 198, 9), .fixed = true);
    const graze_body_id door = ADD(world, graze_shape_rect(-99, 16, 198, 9), .fixed = true);
    const graze_body_id tank = ADD(world, graze_shape_rect(-32, -8, 64, 16), .fixed = false);
    float share;
    graze_body body;
    graze_hit hits[2];
    size_t count;
    OK(graze_world_cast_turning_all(world, graze_shape_rect(-32, -8, 64, 16), (graze_pose){{0, 0}, 0},
                                    (graze_pose){{0, 0}, 90}, &(graze_filter){.without = {tank}}, hits, 2, &count));
    // The corridor is 32 wide, and 64 sin a + 16 cos a = 32 at 14.98°.
    CHECK(count == 2 && fabsf(90 * hits[1].time - 14.98F) < 0.01F);
    CHECK(graze_world_turn_body(world, tank, 90, NULL, &share) == GRAZE_OK && fabsf(90 * share - 14.98F) < 0.01F);
    OK(graze_world_turn_body(world, tank, 0, NULL, NULL));
    CHECK(graze_world_body(world, tank, &body) == GRAZE_OK && body.degrees == 0);
    FAILS(graze_world_turn_body(world, tank, NAN, NULL, NULL), NOT_FINITE, "degrees");

    OK(graze_world_move_platform(world, door, vec(0, -30), &(graze_mover){.without_crushing = true}));
    CHECK(graze_world_body(world, door, &body) == GRAZE_OK && fabsf(body.position.y + 16) < 0.01F);
}

static void a_short_buffer_loses_no_crossing_and_repeats_none(graze_world *world) {
    const graze_body_id bullet = ADD(world, graze_shape_circle(0, 0, 1), .position = {-100, 0}, .swept = true);
    const graze_body_id bat = ADD(world, graze_shape_circle(0, 0, 4), .position = {0, 0});
    graze_crossing found[2];
    size_t count;
    OK(graze_world_set_position(world, bullet, vec(0, 0)));
    FAILS(graze_world_crossings(world, NULL, 0, &count), SHORT_BUFFER, "needs 1");
    CHECK(graze_world_crossings(world, found, 2, &count) == GRAZE_OK && count == 1);
    CHECK(found[0].pair.a == bullet && found[0].hit.body == bat && is_at(found[0].hit.normal, -1, 0));
    CHECK(fabsf(found[0].hit.time - 0.95F) < 1e-6F);

    // A teleport crosses nothing, and nor does a shift.
    graze_body body;
    OK(graze_world_set_position(world, bullet, vec(50, 0)));
    OK(graze_world_set_swept(world, bullet, true));
    OK(graze_world_shift_origin(world, vec(-100, 0)));
    CHECK(graze_world_crossings(world, found, 2, &count) == GRAZE_OK && count == 0);
    CHECK(graze_world_body(world, bullet, &body) == GRAZE_OK && body.swept && is_at(body.position, 150, 0));
    FAILS(graze_world_shift_origin(world, vec(NAN, 0)), NOT_FINITE, "offset");
}

enum { WALKERS = 1, LIGHT = 2 };

static void sum_parts(void *context, graze_body_id body, uint32_t part, graze_shape shape) {
    CHECK(body != GRAZE_NO_BODY && has_bounds(shape, 10 * (float)part, 0, 10 * (float)part + 10, 10));
    *(uint32_t *)context += part;
}

static void light_passes_a_window_and_the_back_of_a_one_way_wall(graze_world *world) {
    graze_grid *grid;
    graze_polygon *storage = NULL, *wedge;
    graze_tile meaning;
    OK(graze_grid_new(6, 1, vec(10, 10), &grid));
    OK(graze_polygon_new((graze_vec2[]){{0, 0}, {10, 0}, {0, 10}}, 3, &wedge));
    OK(graze_grid_define(grid, 2, &(graze_tile){.shape = graze_shape_of(wedge), GRAZE_LAYERS(WALKERS)}));
    OK(graze_grid_define(grid, 3, &(graze_tile){.one_way = {1, 0}}));
    for (uint32_t column = 2; column < 5; column++) OK(graze_grid_set(grid, (graze_cell){column, 0}, (uint16_t)column));
    OK(graze_grid_definition(grid, 2, &storage, &meaning));
    CHECK(meaning.shape.kind == GRAZE_SHAPE_POLYGON && meaning.optional_layers.value == WALKERS && !meaning.empty);
    CHECK(graze_grid_definition(grid, 0, NULL, &meaning) == GRAZE_OK && meaning.empty);
    ADD(world, graze_shape_of(grid), .fixed = true, GRAZE_LAYERS(WALKERS | LIGHT));
    graze_polygon_free(storage);
    graze_polygon_free(wedge);
    graze_grid_free(grid);

    const graze_rect room = {{0, 0}, {60, 10}};
    uint32_t sum = 0;
    CHECK(graze_world_shapes_in(world, room, NULL, sum_parts, &sum) == GRAZE_OK && sum == 2 + 3 + 4);
    FAILS(graze_world_shapes_in(world, room, NULL, NULL, NULL), NULL, "`visit`");
    for (int heeds = 0; heeds < 2; heeds++) {
        graze_vec2 outline[16];
        size_t count;
        float reach = 0;
        const graze_filter light = {GRAZE_LAYERS(LIGHT), .heeding_one_way = heeds};
        OK(graze_world_visible_area(world, vec(5, 5), room, &light, outline, 16, &count));
        while (count > 0) {
            const float x = outline[--count].x;
            reach = x > reach ? x : reach;
        }
        CHECK(reach == (heeds ? 40 : 30));
    }
}

void test_top_down(void) {
    shapes_are_scaled_and_poses_are_multiplied();
    in_a_new_world(a_knight_faces_left_and_never_hits_himself);
    in_a_new_world(a_tank_turns_as_far_as_it_can_and_a_door_waits_for_it);
    in_a_new_world(a_short_buffer_loses_no_crossing_and_repeats_none);
    in_a_new_world(light_passes_a_window_and_the_back_of_a_one_way_wall);
}
