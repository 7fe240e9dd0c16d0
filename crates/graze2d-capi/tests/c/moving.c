// Movers, their callbacks, and platforms.

#include "level.h"

#include <string.h>

static graze_body_id add_player(graze_world *world) { return add_body(world, graze_shape_rect(0, 0, 2, 2), NULL); }

static graze_body_id add_wall(graze_world *world, float x) {
    return ADD(world, graze_shape_rect(x, -50, 1, 100), .fixed = true);
}

static graze_response answer_as_told(void *context, const graze_hit *hit) {
    CHECK(hit->found && is_at(hit->normal, -1, 0));
    return *(const graze_response *)context;
}

static void each_response_works_as_a_setting_and_as_an_answer(graze_world *world) {
    const graze_body_id player = add_player(world), wall = add_wall(world, 6);
    struct {
        graze_response response;
        graze_vec2 position, velocity;
    } cases[] = {
        {GRAZE_SLIDE, {4, 4}, {0, 4}},          {GRAZE_STOP, {4, 1}, {0, 0}},     {GRAZE_BOUNCE, {-8, 4}, {-16, 4}},
        {GRAZE_PASS_THROUGH, {16, 4}, {16, 4}}, {GRAZE_IGNORE, {16, 4}, {16, 4}},
    };
    for (size_t i = 0; i < 5; i++) {
        const graze_mover movers[] = {{.respond = answer_as_told, .context = &cases[i].response},
                                      {.response = cases[i].response}};
        const bool ignores = cases[i].response == GRAZE_IGNORE;
        for (size_t j = 0; j < (ignores ? 1 : 2); j++) {
            const graze_vec2 end = cases[i].position;
            graze_move moved;
            OK(graze_world_set_position(world, player, vec(0, 0)));
            OK(graze_world_preview_move(world, player, vec(16, 4), &movers[j], &moved));
            CHECK(is_at(moved.position, end.x, end.y) && body_is_at(world, player, 0, 0));
            OK(graze_world_move_body(world, player, vec(16, 4), &movers[j], &moved));
            CHECK(is_at(moved.position, end.x, end.y) && body_is_at(world, player, end.x, end.y));
            CHECK(moved.body == player && moved.hit.body == (ignores ? GRAZE_NO_BODY : wall));
            // The output is part of the input.
            OK(graze_move_velocity(&moved, vec(16, 4), (graze_vec2 *)(void *)moved.correction));
            graze_vec2 after;
            memcpy(&after, moved.correction, sizeof after);
            CHECK(is_at(after, cases[i].velocity.x, cases[i].velocity.y));
        }
    }
}

static void no_mover_slides_and_reports_a_sensor(graze_world *world) {
    const graze_body_id player = add_player(world);
    const graze_body_id coin = ADD(world, graze_shape_circle(4, 1, 1), .sensor = true);
    graze_move moved;
    add_wall(world, 10);
    OK(graze_world_move_body(world, player, vec(16, 1), NULL, &moved));
    CHECK(is_at(moved.position, 8, 1) && moved.on_wall && !moved.on_floor && !moved.floor.found);
    CHECK(moved.sensor.body == coin && !moved.crushed);
    OK(graze_world_move_body(world, player, vec(16, 1), NULL, NULL));
    CHECK(body_is_at(world, player, 8, 2));
}

static void a_platformer_steps_bumps_and_drops(graze_world *world) {
    const graze_body_id player = add_player(world);
    const graze_body_id ledge = ADD(world, graze_shape_rect(-20, -1, 40, 1), .fixed = true, .one_way = {0, 1});
    const graze_body_id step = ADD(world, graze_shape_rect(3, 0, 9, 1), .fixed = true);
    graze_mover walker = {.up = {0, 1}};
    graze_move moved;
    ADD(world, graze_shape_rect(-20, 8, 40, 1), .fixed = true);
    OK(graze_world_preview_move(world, player, vec(4, -1), &walker, &moved));
    CHECK(is_at(moved.position, 1, 0) && moved.on_floor && moved.on_wall && moved.floor.body == ledge);
    walker.step_height = 1;
    OK(graze_world_preview_move(world, player, vec(4, -1), &walker, &moved));
    CHECK(is_at(moved.position, 4, 1) && moved.floor.body == step);
    OK(graze_world_preview_move(world, player, vec(0, 20), &walker, &moved));
    CHECK(is_at(moved.position, 0, 6) && moved.on_ceiling && !moved.on_floor);
    walker.drop_through = true;
    OK(graze_world_preview_move(world, player, vec(0, -5), &walker, &moved));
    CHECK(is_at(moved.position, 0, -5));
}

static void a_slope_is_a_floor_up_to_the_limit(graze_world *world) {
    const graze_body_id player = ADD(world, graze_shape_rect(0, 0, 2, 2), .position = {0, 5});
    const float limits[] = {46, 50, 40, 0};
    ADD(world, graze_shape_segment(vec(-50, -50), vec(50, 50)), .fixed = true);
    for (size_t i = 0; i < 4; i++) {
        const graze_mover walker = {.up = {0, 1}, GRAZE_MAX_SLOPE_DEGREES(limits[i])};
        graze_move moved;
        OK(graze_world_preview_move(world, player, vec(0, -8), &walker, &moved));
        CHECK(moved.on_floor == (i < 2));
    }
}

static void a_platform_carries_and_crushes(graze_world *world) {
    const graze_body_id player = add_player(world), lift = ADD(world, graze_shape_rect(-4, -1, 8, 1), .fixed = true);
    graze_move moved;
    size_t count = 0;
    OK(graze_world_move_platform(world, lift, vec(3, 2), &(graze_mover){.up = {0, 1}}));
    FAILS(graze_world_platform_moves(world, NULL, 0, &count), SHORT_BUFFER, "needs 1");
    OK(graze_world_platform_moves(world, &moved, 1, &count));
    CHECK(moved.body == player && is_at(moved.position, 3, 2) && body_is_at(world, lift, 3, 2) && !moved.crushed);
    ADD(world, graze_shape_rect(-50, 5, 100, 9), .fixed = true);
    OK(graze_world_move_platform(world, lift, vec(0, 2), NULL));
    OK(graze_world_platform_moves(world, &moved, 1, &count));
    CHECK(count == 1 && moved.crushed);
}

typedef struct Meddler {
    graze_world *world;
    graze_body_id player;
    graze_mover mover;
    graze_polygon *polygon;
    int calls;
} Meddler;

// Asks questions, which works, and tries changes, which does not.
static bool meddle(void *context, graze_body_id body) {
    Meddler *meddler = context;
    graze_world *world = meddler->world;
    graze_hit seen;
    graze_move moved;
    size_t count;
    meddler->calls++;
    CHECK(body_is_at(world, meddler->player, 0, 0));
    OK(graze_world_raycast(world, vec(3, 0), vec(9, 0), NULL, &seen));
    OK(graze_world_preview_move(world, meddler->player, vec(9, 0), NULL, &moved));
    CHECK(seen.found && is_at(moved.position, 4, 0));
    FAILS(graze_world_remove(world, body), BUSY, "callback");
    FAILS(graze_world_insert(world, graze_shape_point(0, 0), NULL, NULL), BUSY, "in use");
    FAILS(graze_world_move_body(world, meddler->player, vec(9, 0), &meddler->mover, NULL), BUSY, "in use");
    FAILS(graze_world_move_platform(world, body, vec(9, 0), NULL), BUSY, "in use");
    FAILS(graze_world_pairs(world, NULL, 0, &count), BUSY, "in use");
    FAILS(graze_world_events(world, NULL, 0, &count), BUSY, "in use");
    FAILS(graze_world_free(world), BUSY, "in use");
    meddler->mover.respond = NULL;
    graze_polygon_free(meddler->polygon);
    meddler->polygon = NULL;
    return true;
}

static graze_response meddle_and_pass(void *context, const graze_hit *hit) {
    meddle(context, hit->body);
    return GRAZE_PASS_THROUGH;
}

static void a_callback_may_ask_but_not_change(graze_world *world) {
    Meddler meddler = {.world = world, .player = add_player(world)};
    const graze_filter filter = {.without = {meddler.player}, .accept = meddle, .context = &meddler};
    graze_body_id found[2];
    size_t count = 0;
    add_wall(world, 6);
    add_wall(world, 9);

    // The first call frees the polygon that is being asked about.
    OK(graze_polygon_new((graze_vec2[]){{0, 0}, {20, 0}, {0, 20}}, 3, &meddler.polygon));
    OK(graze_world_overlapping(world, graze_shape_polygon(meddler.polygon), &filter, found, 2, &count));
    CHECK(count == 2 && meddler.calls == 2);

    // The first call takes the callback out of the mover that is in use.
    meddler.mover = (graze_mover){.respond = meddle_and_pass, .context = &meddler};
    OK(graze_world_move_body(world, meddler.player, vec(16, 0), &meddler.mover, NULL));
    CHECK(meddler.calls == 4 && body_is_at(world, meddler.player, 16, 0));
}

static void an_unknown_answer_moves_nothing(graze_world *world) {
    const graze_body_id player = add_player(world);
    graze_response unknown = 77;
    const graze_mover mover = {.respond = answer_as_told, .context = &unknown};
    add_wall(world, 6);
    FAILS(graze_world_move_body(world, player, vec(16, 0), &mover, NULL), INVALID_ARGUMENT, "`respond` gave 77");
    FAILS(graze_world_move_platform(world, player, vec(16, 0), &mover), INVALID_ARGUMENT, "`respond` must be NULL");
    CHECK(body_is_at(world, player, 0, 0));
}

void test_moving(void) {
    in_a_new_world(each_response_works_as_a_setting_and_as_an_answer);
    in_a_new_world(no_mover_slides_and_reports_a_sensor);
    in_a_new_world(a_platformer_steps_bumps_and_drops);
    in_a_new_world(a_slope_is_a_floor_up_to_the_limit);
    in_a_new_world(a_platform_carries_and_crushes);
    in_a_new_world(a_callback_may_ask_but_not_change);
    in_a_new_world(an_unknown_answer_moves_nothing);
}
