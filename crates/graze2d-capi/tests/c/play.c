// Crates, attachments, turning, crowds, and the bits of a move.

#include "level.h"

#include <math.h>

static graze_response just_slide(void *context, const graze_hit *hit) {
    graze_body body;
    OK(graze_world_body(context, hit->body, &body));
    return GRAZE_SLIDE;
}

static void a_move_with_a_callback_pushes_crates_and_leads_children(graze_world *world) {
    const graze_shape square = graze_shape_rect(0, 0, 16, 16);
    const graze_shape shapes[] = {square, square, graze_shape_rect(-99, -9, 999, 9), graze_shape_rect(100, 0, 9, 99),
                                  square};
    const graze_body_options options[] = {{.fixed = false},
                                          {.position = {30, 0}, GRAZE_LAYERS(2)},
                                          {.fixed = true},
                                          {.fixed = true},
                                          {.position = {0, 16}}};
    graze_body_id ids[5], parent;
    OK(graze_world_insert_all(world, shapes, options, 5, ids));
    OK(graze_world_attach(world, ids[4], ids[0]));
    FAILS(graze_world_attach(world, ids[0], ids[4]), INVALID_ARGUMENT, "");

    const graze_mover pusher = {.up = {0, 1}, .pushes = 2, .respond = just_slide, .context = world};
    graze_move preview, moved;
    OK(graze_world_preview_move(world, ids[0], vec(500, -1), &pusher, &preview));
    OK(graze_world_move_body(world, ids[0], vec(500, -1), &pusher, &moved));
    CHECK(is_at(preview.position, 68, 0) && body_is_at(world, ids[1], 84, 0) && body_is_at(world, ids[4], 68, 16));
    CHECK(moved.pushed.body == ids[1] && is_at(moved.wall.normal, -1, 0) && !moved.ceiling.found);
    graze_body_id pushed[5];
    size_t pushed_count;
    OK(graze_world_pushed(world, pushed, 5, &pushed_count));
    CHECK(pushed_count == 2 && pushed[0] == ids[1] && pushed[1] == ids[4]);
    CHECK(graze_world_parent(world, ids[4], &parent) == GRAZE_OK && parent == ids[0]);
    OK(graze_world_detach(world, ids[4]));
    CHECK(graze_world_parent(world, ids[4], &parent) == GRAZE_OK && parent == GRAZE_NO_BODY);

    graze_vec2 spot;
    bool yes;
    CHECK(graze_world_fits(world, ids[0], square, vec(70, 0), NULL, &yes) == GRAZE_OK && !yes);
    CHECK(graze_world_fits(world, ids[0], square, vec(70, 0), &(graze_mover){GRAZE_MASK(1)}, &yes) == GRAZE_OK && yes);
    CHECK(graze_world_free_spot(world, ids[0], vec(0, -2), 5, NULL, &yes, &spot) == GRAZE_OK && yes &&
          is_at(spot, 0, 0));
    FAILS(graze_world_fits(world, ids[0], square, vec(0, 0), &pusher, &yes), INVALID_ARGUMENT, "`respond`");

    size_t count;
    FAILS(graze_world_insert_all(world, shapes, (graze_body_options[]){{.fixed = false}, {.degrees = NAN}}, 2, ids),
          NOT_FINITE, "options[1]");
    CHECK(graze_world_count(world, &count) == GRAZE_OK && count == 5);
}

static void a_drop_goes_on_after_a_move_with_a_callback(graze_world *world) {
    const graze_body_id plank = ADD(world, graze_shape_rect(-9, -4, 18, 4), .fixed = true);
    const graze_body_id ball = ADD(world, graze_shape_circle(0, 1, 1), .position = {0, 0});
    OK(graze_world_set_one_way(world, plank, vec(0, 1)));
    graze_mover mover = {.up = {0, 1}, .drop_through = true, .respond = just_slide, .context = world};
    OK(graze_world_move_body(world, ball, vec(0, 0), &mover, NULL));
    mover.drop_through = false;
    OK(graze_world_move_body(world, ball, vec(0, -9), &mover, NULL));
    CHECK(body_is_at(world, ball, 0, -9));
    FAILS(graze_world_set_one_way(world, plank, vec(NAN, 1)), NOT_FINITE, "normal");
}

static graze_response send_off(void *context, const graze_hit *hit) {
    (void)hit;
    return graze_redirect(*(graze_vec2 *)context);
}

static void bounces_have_the_bits_of_rust(graze_world *world) {
    graze_polygon *ramp;
    OK(graze_polygon_new((graze_vec2[]){{-40, -20}, {40, -20}, {40, 20}}, 3, &ramp));
    ADD(world, graze_shape_of(ramp), .fixed = true);
    const graze_body_id ball = ADD(world, graze_shape_circle(0, 0, 1), .position = {0, 10});
    graze_move moved;
    graze_vec2 after, direction = {0, 3};
    OK(graze_world_preview_move(world, ball, vec(1, -20), &(graze_mover){.response = GRAZE_BOUNCE}, &moved));
    CHECK(graze_move_velocity(&moved, vec(1, -20), &after) == GRAZE_OK && is_at(after, -15.4f, 12.8f));
    graze_mover mover = {.response = GRAZE_BOUNCE, .friction = 9, GRAZE_RESTITUTION(0)};
    OK(graze_world_preview_move(world, ball, vec(1, -20), &mover, &moved));
    CHECK(graze_move_velocity(&moved, vec(1, -20), &after) == GRAZE_OK && is_at(after, 0, 0));
    mover = (graze_mover){.respond = send_off, .context = &direction};
    OK(graze_world_preview_move(world, ball, vec(0, -20), &mover, &moved));
    CHECK(graze_move_velocity(&moved, vec(0, -20), &after) == GRAZE_OK && is_at(after, 0, 20));
    direction.x = NAN;
    FAILS(graze_world_move_body(world, ball, vec(0, -20), &mover, &moved), NOT_FINITE, "direction");
    CHECK(body_is_at(world, ball, 0, 10));

    for (int i = 0; i < 50; i++) {
        graze_hit hit;
        bool is_inside;
        OK(graze_raycast(graze_shape_of(ramp), vec(0.37f * (float)i, 30), vec(1, -19), &hit));
        OK(graze_hit_outside(&hit, &after));
        CHECK(graze_intersects(graze_shape_of(ramp), graze_shape_point(after.x, after.y), &is_inside) == GRAZE_OK &&
              !is_inside);
    }
    graze_polygon_free(ramp);
}

static void platforms_and_swords_turn(graze_world *world) {
    const graze_shape blade = graze_shape_rect(0, -1, 100, 1);
    const graze_body_id fan = ADD(world, blade, .fixed = true),
                        tip = ADD(world, graze_shape_point(99, 0), .sensor = true);
    const graze_body_id ball = ADD(world, graze_shape_circle(0, 0, 2), .position = {30, 30});
    const graze_pose level = {{0, 0}, 0}, upright = {{0, 0}, 90};
    graze_hit hit;
    graze_pose pose = level;
    OK(graze_world_cast_turning(world, blade, level, upright, &(graze_filter){.without = {fan, tip}}, &hit));
    CHECK(hit.body == ball && graze_pose_lerp(level, upright, hit.time, &pose) == GRAZE_OK);
    CHECK(pose.degrees > 42.29f && pose.degrees < 42.31f);

    graze_move moves[2];
    graze_body body;
    size_t count;
    OK(graze_world_attach(world, tip, fan));
    OK(graze_world_move_platform_to(world, fan, upright, NULL));
    OK(graze_world_platform_moves(world, moves, 2, &count));
    CHECK(count == 1 && moves[0].body == ball && moves[0].position.x <= -2);
    CHECK(graze_world_body(world, tip, &body) == GRAZE_OK && body.degrees == 90);
}

static void a_crowd_parts(graze_world *world) {
    const graze_body_id left = ADD(world, graze_shape_rect(0, 0, 8, 8), .position = {0, 0});
    ADD(world, graze_shape_rect(0, 0, 8, 8), .position = {4, 0});
    graze_pair_contact found[2];
    size_t count;
    OK(graze_world_separate(world, 1, 0.5f, NULL));
    OK(graze_world_contacts(world, found, 2, &count));
    CHECK(count == 1 && found[0].pair.a == left && found[0].contact.depth == 2 &&
          is_at(found[0].contact.normal, -1, 0));
    FAILS(graze_world_separate(world, 1, NAN, NULL), INVALID_ARGUMENT, "share");
    CHECK(body_is_at(world, left, -1, 0));
}

static void a_zero_means_zero(graze_world *world) {
    const graze_shape square = graze_shape_rect(0, 0, 8, 8);
    ADD(world, graze_shape_rect(-99, -9, 999, 9), .fixed = true);
    const graze_body_id box = ADD(world, square, .position = {0, 4});
    graze_move moved;
    OK(graze_world_preview_move(world, box, vec(0, -10), &(graze_mover){.response = GRAZE_BOUNCE}, &moved));
    CHECK(is_at(moved.position, 0, 6));
    const graze_mover dead = {.response = GRAZE_BOUNCE, GRAZE_RESTITUTION(0)};
    CHECK(graze_world_preview_move(world, box, vec(0, -10), &dead, &moved) == GRAZE_OK && is_at(moved.position, 0, 0));
    OK(graze_world_preview_move(world, box, vec(0, -10), &(graze_mover){GRAZE_MASK(0)}, &moved));
    CHECK(is_at(moved.position, 0, -6));
    OK(graze_world_set_position(world, box, vec(0, -1)));
    OK(graze_world_preview_move(world, box, vec(0, 0), &(graze_mover){GRAZE_MAX_PUSH_OUT(0)}, &moved));
    CHECK(moved.crushed && is_at(moved.position, 0, -1));

    graze_hit hit;
    graze_body body;
    OK(graze_world_raycast(world, vec(1, 20), vec(1, -20), &(graze_filter){GRAZE_LAYERS(0)}, &hit));
    CHECK(!hit.found);
    OK(graze_world_body(world, ADD(world, square, GRAZE_LAYERS(0), GRAZE_MASK(0)), &body));
    CHECK(body.layers == 0 && body.mask == 0);
}

static void a_crowd_is_handled_in_arrays(graze_world *world) {
    ADD(world, graze_shape_rect(20, -50, 1, 100), .fixed = true);
    graze_vec2 places[5] = {{0, 0}, {0, 10}, {0, 20}, {0, 30}, {0, 70}};
    graze_body_id ids[5];
    OK(graze_world_insert_many(world, graze_shape_circle(0, 0, 2), &(graze_body_options){GRAZE_LAYERS(2)}, places, 5,
                               ids));
    graze_hit hit;
    const graze_filter last = {.without = {ids[0], ids[1], ids[2], ids[3]}};
    CHECK(graze_world_raycast(world, vec(0, -9), vec(0, 99), &last, &hit) == GRAZE_OK && hit.body == ids[4]);

    graze_vec2 motions[5] = {{99, 0}, {99, 1}, {9, 0}, {99, 0}, {NAN, 0}};
    graze_crowd_move moves[5];
    FAILS(graze_world_move_many(world, ids, motions, 5, NULL, moves), NOT_FINITE, "`motions[4]`");
    CHECK(body_is_at(world, ids[0], 0, 0));
    motions[4].x = 99;
    OK(graze_world_move_many(world, ids, motions, 5, NULL, moves));
    CHECK(moves[1].on_wall && is_at(moves[1].position, 18, 11) && is_at(moves[1].motion, 0, 1) && !moves[2].on_wall);
    OK(graze_world_positions(world, ids, 5, places));
    CHECK(is_at(places[0], 18, 0) && is_at(places[2], 9, 20) && is_at(places[4], 99, 70));

    graze_body body;
    FAILS(graze_world_set_positions(world, ids, motions, (float[]){30, NAN}, 2), NOT_FINITE, "`degrees[1]`");
    CHECK(body_is_at(world, ids[0], 18, 0));
    OK(graze_world_set_positions(world, ids, motions, (float[]){30, 370}, 2));
    CHECK(graze_world_body(world, ids[1], &body) == GRAZE_OK && is_at(body.position, 99, 1) && body.degrees == 370);

    size_t count;
    OK(graze_world_remove_many(world, (graze_body_id[]){ids[3], ids[2], ids[3]}, 3));
    FAILS(graze_world_remove_many(world, ids, 5), STALE_BODY, "`ids[2]`");
    FAILS(graze_world_set_positions(world, ids, places, NULL, 5), STALE_BODY, "`ids[2]`");
    FAILS(graze_world_positions(world, ids, 2, NULL), NULL, "`out`");
    OK(graze_world_positions(world, NULL, 0, NULL));
    CHECK(graze_world_count(world, &count) == GRAZE_OK && count == 4 && body_is_at(world, ids[0], 99, 0));
}

void test_play(void) {
    in_a_new_world(a_zero_means_zero);
    in_a_new_world(a_crowd_is_handled_in_arrays);
    in_a_new_world(a_move_with_a_callback_pushes_crates_and_leads_children);
    in_a_new_world(a_drop_goes_on_after_a_move_with_a_callback);
    in_a_new_world(bounces_have_the_bits_of_rust);
    in_a_new_world(platforms_and_swords_turn);
    in_a_new_world(a_crowd_parts);
}
