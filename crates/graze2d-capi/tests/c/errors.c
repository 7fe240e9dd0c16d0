// Bad input to every call: the right code, a message that names the cause, and nothing changed.

#include "level.h"

#include <math.h>
#include <string.h>

// Outputs that no failed call may touch.
static struct {
    bool flag;
    float number;
    size_t count;
    graze_relation relation;
    graze_vec2 vector;
    graze_segment segment;
    graze_rect rect;
    graze_shape shape;
    graze_contact contact;
    graze_hit hit;
    graze_body_id id;
    graze_body body;
    graze_move moved;
    graze_index_pair pair;
    graze_polygon *polygon;
    graze_world *world;
} out;

enum { UNTOUCHED = 0xab };

static const graze_vec2 STEP = {1, 0};

// Like FAILS, with the `status` and `cause` that are in scope.
#define REFUSED(call) check_failure(call, status, cause, #call, __FILE__, __LINE__)

static void every_call_refuses_the_shape(graze_world *world, graze_shape bad, graze_status status, const char *cause) {
    const graze_shape good = graze_shape_circle(0, 0, 1);
    const graze_body_id id = add_body(world, good, NULL);
    for (int side = 0; side < 2; side++) {
        const graze_shape a = side ? good : bad, b = side ? bad : good;
        REFUSED(graze_get_relation(a, b, &out.relation));
        REFUSED(graze_overlaps(a, b, &out.flag));
        REFUSED(graze_intersects(a, b, &out.flag));
        REFUSED(graze_get_contact(a, b, &out.contact));
        REFUSED(graze_distance(a, b, &out.number));
        REFUSED(graze_nearest_points(a, b, &out.flag, &out.segment));
        REFUSED(graze_cast(a, STEP, b, &out.hit));
        REFUSED(graze_cast_moving(a, STEP, b, STEP, &out.hit));
    }
    REFUSED(graze_check(bad));
    REFUSED(graze_bounds(bad, &out.rect));
    REFUSED(graze_placed(bad, (graze_pose){STEP, 0}, NULL, &out.shape));
    REFUSED(graze_raycast(bad, STEP, STEP, &out.hit));
    REFUSED(graze_world_insert(world, bad, NULL, &out.id));
    REFUSED(graze_world_set_shape(world, id, bad));
    REFUSED(graze_world_intersecting(world, bad, NULL, &out.id, 1, &out.count));
    REFUSED(graze_world_overlapping(world, bad, NULL, &out.id, 1, &out.count));
    REFUSED(graze_world_cast(world, bad, STEP, NULL, &out.hit));
    REFUSED(graze_world_cast_all(world, bad, STEP, NULL, &out.hit, 1, &out.count));
    REFUSED(graze_world_nearest(world, bad, 1, NULL, &out.id, &out.number));
}

static void bad_shapes_are_refused(graze_world *world) {
    const graze_status not_finite = GRAZE_ERROR_NOT_FINITE, invalid = GRAZE_ERROR_INVALID_ARGUMENT;
    every_call_refuses_the_shape(world, (graze_shape){0}, invalid, "no shape");
    every_call_refuses_the_shape(world, (graze_shape){.kind = 99}, invalid, "`kind` is 99");
    every_call_refuses_the_shape(world, graze_shape_polygon(NULL), GRAZE_ERROR_NULL, "`polygon`");
    every_call_refuses_the_shape(world, graze_shape_point(0, NAN), not_finite, "`point`");
    every_call_refuses_the_shape(world, graze_shape_segment(STEP, vec(NAN, 0)), not_finite, "`b`");
    every_call_refuses_the_shape(world, graze_shape_rect(0, 0, INFINITY, 1), not_finite, "`rect`");
    every_call_refuses_the_shape(world, graze_shape_rect(0, 0, 1, NAN), not_finite, "`rect`");
    every_call_refuses_the_shape(world, graze_shape_circle(0, 0, -1), invalid, "`radius` must not be negative");
    every_call_refuses_the_shape(world, graze_shape_capsule(STEP, STEP, NAN), not_finite, "`radius`");
}

static void every_call_refuses_the_body(graze_world *world, graze_body_id id, graze_status status, const char *cause) {
    REFUSED(graze_world_remove(world, id));
    REFUSED(graze_world_body(world, id, &out.body));
    REFUSED(graze_world_position(world, id, &out.vector));
    REFUSED(graze_world_local_shape(world, id, NULL, &out.shape));
    REFUSED(graze_world_placed_shape(world, id, NULL, &out.shape));
    REFUSED(graze_world_set_position(world, id, STEP));
    REFUSED(graze_world_set_rotation(world, id, 1));
    REFUSED(graze_world_set_pose(world, id, (graze_pose){STEP, 1}));
    REFUSED(graze_world_set_shape(world, id, graze_shape_point(0, 0)));
    REFUSED(graze_world_set_layers(world, id, 1));
    REFUSED(graze_world_set_mask(world, id, 1));
    REFUSED(graze_world_set_sensor(world, id, true));
    REFUSED(graze_world_set_user_data(world, id, NULL));
    REFUSED(graze_world_move_body(world, id, STEP, NULL, &out.moved));
    REFUSED(graze_world_preview_move(world, id, STEP, NULL, &out.moved));
    REFUSED(graze_world_move_platform(world, id, STEP, NULL));
}

static void stale_ids_are_refused(graze_world *world) {
    const graze_body_id removed = add_body(world, graze_shape_circle(0, 0, 1), NULL);
    OK(graze_world_remove(world, removed));
    const graze_body_id heir = add_body(world, graze_shape_circle(0, 0, 1), NULL);
    const graze_body_id ids[] = {removed, GRAZE_NO_BODY, UINT64_MAX};
    for (int i = 0; i < 3; i++) every_call_refuses_the_body(world, ids[i], GRAZE_ERROR_STALE_BODY, "stale");
    CHECK(graze_body_index(heir) == graze_body_index(removed) && body_is_at(world, heir, 0, 0));
}

static void null_handles_are_refused(void) {
    const graze_status status = GRAZE_ERROR_NULL;
    const graze_shape point = graze_shape_point(0, 0);
    const char *cause = "`world` must not be NULL";
    every_call_refuses_the_body(NULL, 1, status, cause);
    REFUSED(graze_world_clone(NULL, &out.world));
    REFUSED(graze_world_count(NULL, &out.count));
    REFUSED(graze_world_contains(NULL, 1, &out.flag));
    REFUSED(graze_world_bodies(NULL, NULL, 0, &out.count));
    REFUSED(graze_world_insert(NULL, point, NULL, &out.id));
    REFUSED(graze_world_pairs(NULL, NULL, 0, &out.count));
    REFUSED(graze_world_events(NULL, NULL, 0, &out.count));
    REFUSED(graze_world_intersecting(NULL, point, NULL, NULL, 0, &out.count));
    REFUSED(graze_world_overlapping(NULL, point, NULL, NULL, 0, &out.count));
    REFUSED(graze_world_raycast(NULL, STEP, STEP, NULL, &out.hit));
    REFUSED(graze_world_raycast_all(NULL, STEP, STEP, NULL, NULL, 0, &out.count));
    REFUSED(graze_world_cast(NULL, point, STEP, NULL, &out.hit));
    REFUSED(graze_world_cast_all(NULL, point, STEP, NULL, NULL, 0, &out.count));
    REFUSED(graze_world_nearest(NULL, point, 1, NULL, &out.id, &out.number));
    REFUSED(graze_world_platform_moves(NULL, NULL, 0, &out.count));
    cause = "`finder` must not be NULL";
    REFUSED(graze_finder_within(NULL, NULL, 0, NULL, 0, &out.count));
    REFUSED(graze_finder_between(NULL, NULL, 0, NULL, 0, NULL, 0, &out.count));
    REFUSED(graze_finder_within_irects(NULL, NULL, 0, NULL, 0, &out.count));
    REFUSED(graze_finder_between_irects(NULL, NULL, 0, NULL, 0, NULL, 0, &out.count));
    FAILS(graze_polygon_vertices(NULL, NULL, 0, &out.count), NULL, "`polygon`");
    FAILS(graze_move_velocity(NULL, STEP, &out.vector), NULL, "`moved`");
    OK(graze_world_free(NULL));
    OK(graze_finder_free(NULL));
    graze_polygon_free(NULL);
}

static void null_outputs_are_refused(graze_world *world) {
    const graze_shape square = graze_shape_rect(0, 0, 1, 1);
    FAILS(graze_overlaps(square, square, NULL), NULL, "`out`");
    FAILS(graze_nearest_points(square, square, NULL, &out.segment), NULL, "`found`");
    FAILS(graze_nearest_points(square, square, &out.flag, NULL), NULL, "`out`");
    FAILS(graze_placed(square, (graze_pose){STEP, 30}, NULL, &out.shape), NULL, "`storage`");
    FAILS(graze_polygon_new((graze_vec2[]){{0, 0}, {1, 0}, {0, 1}}, 3, NULL), NULL, "`out`");
    FAILS(graze_world_clone(world, NULL), NULL, "`out`");
    FAILS(graze_world_bodies(world, NULL, 1, &out.count), NULL, "`out`");
    FAILS(graze_world_bodies(world, &out.id, 1, NULL), NULL, "`count`");
    FAILS(graze_world_nearest(world, square, 1, NULL, NULL, &out.number), NULL, "`out`");
}

static void bad_numbers_are_refused(graze_world *world) {
    const graze_shape ball = graze_shape_circle(0, 0, 1);
    const graze_body_id id = add_body(world, ball, NULL);
    const graze_vec2 bad = {0, NAN};
    const graze_move moved = {0};
    FAILS(graze_raycast(ball, bad, STEP, &out.hit), NOT_FINITE, "`from`");
    FAILS(graze_raycast(ball, STEP, bad, &out.hit), NOT_FINITE, "`to`");
    FAILS(graze_cast(ball, bad, ball, &out.hit), NOT_FINITE, "`motion`");
    FAILS(graze_cast_moving(ball, bad, ball, STEP, &out.hit), NOT_FINITE, "`a_motion`");
    FAILS(graze_cast_moving(ball, STEP, ball, bad, &out.hit), NOT_FINITE, "`b_motion`");
    FAILS(graze_clip_segment((graze_rect){bad, STEP}, (graze_segment){STEP, STEP}, &out.flag, &out.segment), NOT_FINITE,
          "`rect`");
    FAILS(graze_placed(ball, (graze_pose){bad, 0}, NULL, &out.shape), NOT_FINITE, "`position`");
    FAILS(graze_world_insert(world, ball, &(graze_body_options){.degrees = NAN}, &out.id), NOT_FINITE, "`degrees`");
    FAILS(graze_world_insert(world, ball, &(graze_body_options){.one_way = bad}, &out.id), NOT_FINITE, "`one_way`");
    FAILS(graze_world_set_position(world, id, bad), NOT_FINITE, "`position`");
    FAILS(graze_world_set_rotation(world, id, INFINITY), NOT_FINITE, "`degrees`");
    FAILS(graze_world_set_pose(world, id, (graze_pose){STEP, NAN}), NOT_FINITE, "`degrees`");
    FAILS(graze_world_raycast(world, bad, STEP, NULL, &out.hit), NOT_FINITE, "`from`");
    FAILS(graze_world_raycast_all(world, STEP, bad, NULL, NULL, 0, &out.count), NOT_FINITE, "`to`");
    FAILS(graze_world_cast(world, ball, bad, NULL, &out.hit), NOT_FINITE, "`motion`");
    FAILS(graze_world_cast_all(world, ball, bad, NULL, NULL, 0, &out.count), NOT_FINITE, "`motion`");
    FAILS(graze_world_nearest(world, ball, NAN, NULL, &out.id, &out.number), NOT_FINITE, "`within`");
    FAILS(graze_world_nearest(world, ball, -1, NULL, &out.id, &out.number), INVALID_ARGUMENT, "`within`");
    FAILS(graze_world_move_body(world, id, bad, NULL, &out.moved), NOT_FINITE, "`motion`");
    FAILS(graze_world_move_platform(world, id, bad, NULL), NOT_FINITE, "`motion`");
    FAILS(graze_move_velocity(&moved, bad, &out.vector), NOT_FINITE, "`before`");
    size_t count = 0;
    OK(graze_world_count(world, &count));
    CHECK(count == 1 && body_is_at(world, id, 0, 0));
}

static void bad_options_are_refused(graze_world *world) {
    const graze_shape ball = graze_shape_circle(0, 0, 1);
    const graze_body_id id = add_body(world, ball, NULL);
    const graze_status status = GRAZE_ERROR_INVALID_ARGUMENT;
    const struct {
        graze_mover mover;
        const char *cause;
    } cases[] = {
        {{.response = GRAZE_IGNORE}, "only a callback"},
        {{.response = GRAZE_REDIRECT}, "`response` is 5"},
        {{.response = GRAZE_BOUNCE, .up = {0, 1}}, "`response` must be to slide"},
        {{GRAZE_MAX_SLOPE_DEGREES(90)}, "`max_slope_degrees`"},
        {{.step_height = -1}, "`step_height`"},
        {{.optional_restitution.value = 0.5f}, "write GRAZE_RESTITUTION(value)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *cause = cases[i].cause;
        REFUSED(graze_world_move_body(world, id, STEP, &cases[i].mover, &out.moved));
        REFUSED(graze_world_preview_move(world, id, STEP, &cases[i].mover, &out.moved));
        REFUSED(graze_world_move_platform(world, id, STEP, &cases[i].mover));
    }
    const char *cause = "`optional_layers` has a value but not `is_set`";
    REFUSED(graze_world_insert(world, ball, &(graze_body_options){.optional_layers.value = 2}, &out.id));
    REFUSED(graze_world_raycast(world, STEP, STEP, &(graze_filter){.optional_layers.value = 2}, &out.hit));
    CHECK(body_is_at(world, id, 0, 0));
}

static void bad_arrays_are_refused(void) {
    const graze_vec2 bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 2}, {NAN, 0}};
    const graze_rect rects[] = {{{0, 0}, {1, 1}}, {{0, 0}, {1, NAN}}};
    graze_finder *finder = graze_finder_new();
    FAILS(graze_polygon_new(bow_tie, 4, &out.polygon), BAD_POLYGON, "edges 0 and 2");
    FAILS(graze_polygon_new(bow_tie, 5, &out.polygon), NOT_FINITE, "vertex 4");
    FAILS(graze_polygon_new(NULL, 0, &out.polygon), BAD_POLYGON, "no area");
    FAILS(graze_polygon_new(NULL, 3, &out.polygon), NULL, "`points`");
    FAILS(graze_polygon_convex_hull(bow_tie, 2, &out.polygon), BAD_POLYGON, "no area");
    FAILS(graze_polygon_convex_hull(bow_tie, (size_t)-1, &out.polygon), TOO_LARGE, "`points`");
    FAILS(graze_finder_within(finder, rects, 2, &out.pair, 1, &out.count), NOT_FINITE, "`rects[1]`");
    FAILS(graze_finder_within(finder, rects, (size_t)-1, &out.pair, 1, &out.count), TOO_LARGE, "`rects`");
    FAILS(graze_finder_between(finder, rects, 1, rects, 2, &out.pair, 1, &out.count), NOT_FINITE, "`right[1]`");
    FAILS(graze_finder_within_irects(finder, NULL, 1, &out.pair, 1, &out.count), NULL, "`rects`");
    OK(graze_finder_free(finder));
}

static void the_last_error_stays_until_it_is_cleared(void) {
    CHECK(graze_check(graze_shape_circle(0, 0, -1)) != GRAZE_OK);
    OK(graze_check(graze_shape_circle(0, 0, 1)));
    CHECK(strcmp(graze_last_error(), "graze_check: in `shape`, `radius` must not be negative") == 0);
    graze_set_error(strchr(graze_last_error(), ','));
    CHECK(strcmp(graze_last_error(), ", `radius` must not be negative") == 0);
    graze_clear_error();
    CHECK(*graze_last_error() == '\0');
    graze_set_error(NULL);
    CHECK(*graze_last_error() == '\0');
}

void test_errors(void) {
    memset(&out, UNTOUCHED, sizeof out);
    in_a_new_world(bad_shapes_are_refused);
    in_a_new_world(stale_ids_are_refused);
    null_handles_are_refused();
    in_a_new_world(null_outputs_are_refused);
    in_a_new_world(bad_numbers_are_refused);
    in_a_new_world(bad_options_are_refused);
    bad_arrays_are_refused();
    the_last_error_stays_until_it_is_cleared();

    size_t touched = 0;
    for (size_t i = 0; i < sizeof out; i++) touched += ((const unsigned char *)&out)[i] != UNTOUCHED;
    CHECK(touched == 0);
}
