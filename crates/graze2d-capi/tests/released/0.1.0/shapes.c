// Two shapes at a time. The expected values are worked out by hand.

#include "check.h"

#include <float.h>

static const graze_vec2 L_SHAPE[] = {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};

static void every_kind_is_apart_then_touches_then_overlaps(void) {
    graze_polygon *polygon = NULL;
    OK(graze_polygon_new(L_SHAPE, 6, &polygon));
    // Each reaches x = 4 at y = 1, and no further.
    const graze_shape shapes[] = {
        graze_shape_point(4, 1),       graze_shape_segment(vec(0, 3), vec(4, 1)),
        graze_shape_rect(4, 0, -3, 2), graze_shape_corners(vec(4, 2), vec(0, 0)),
        graze_shape_circle(2, 1, 2),   graze_shape_capsule(vec(0, 5), vec(3, 1), 1),
        graze_shape_polygon(polygon),
    };
    const graze_relation relations[] = {GRAZE_APART, GRAZE_TOUCHING, GRAZE_OVERLAPPING};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        for (int step = 0; step < 3; step++) {
            const graze_shape wall = graze_shape_rect(4.5f - 0.5f * (float)step, -10, 5, 20);
            graze_relation relation = 9;
            bool overlaps = false, intersects = false;
            float distance = -1;
            OK(graze_get_relation(shapes[i], wall, &relation));
            OK(graze_overlaps(shapes[i], wall, &overlaps));
            OK(graze_intersects(wall, shapes[i], &intersects));
            OK(graze_distance(shapes[i], wall, &distance));
            CHECK(relation == relations[step] && overlaps == (step == 2) && intersects == (step >= 1));
            CHECK(distance == (step == 0 ? 0.5f : 0));
        }
    }
    graze_polygon_free(polygon);
}

static void a_contact_gives_the_way_out(void) {
    const graze_shape ground = graze_shape_rect(0, -16, 64, 16);
    graze_contact contact;
    OK(graze_get_contact(graze_shape_rect(2, -1, 4, 8), ground, &contact));
    CHECK(contact.found && is_at(contact.normal, 0, 1) && contact.depth == 1 && contact.point_count == 2);
    CHECK(contact.points[0].x * contact.points[1].x == 2 * 6 && contact.points[0].x + contact.points[1].x == 2 + 6);
    OK(graze_get_contact(graze_shape_circle(8, 3, 3), ground, &contact));
    CHECK(contact.found && contact.depth == 0 && contact.point_count == 1 && is_at(contact.points[0], 8, 0));
    OK(graze_get_contact(graze_shape_circle(8, 4, 3), ground, &contact));
    CHECK(!contact.found && contact.point_count == 0);
}

static void rays_and_casts_find_the_first_meeting(void) {
    const graze_shape wall = graze_shape_rect(4, -1, 2, 2), ball = graze_shape_circle(0, 0, 1);
    graze_hit hit;
    OK(graze_raycast(wall, vec(0, 0), vec(8, 0), &hit));
    CHECK(hit.found && !hit.started_inside && hit.time == 0.5f && hit.body == GRAZE_NO_BODY);
    CHECK(is_at(hit.point, 4, 0) && is_at(hit.normal, -1, 0));
    OK(graze_raycast(wall, vec(5, 0), vec(8, 0), &hit));
    CHECK(hit.found && hit.started_inside && hit.time == 0);
    OK(graze_raycast(wall, vec(0, 2), vec(8, 2), &hit));
    CHECK(!hit.found);
    OK(graze_cast(ball, vec(12, 0), wall, &hit));
    CHECK(hit.found && hit.time == 0.25f);
    OK(graze_cast_moving(ball, vec(16, 0), wall, vec(-8, 0), &hit));
    CHECK(hit.found && hit.time == 0.125f);
}

static void segments_are_found_or_not(void) {
    const graze_rect square = {{0, 0}, {4, 4}};
    graze_segment line;
    bool found = false;
    OK(graze_nearest_points(graze_shape_point(7, 8), graze_shape_rect(0, 0, 4, 4), &found, &line));
    CHECK(found && is_at(line.a, 7, 8) && is_at(line.b, 4, 4));
    OK(graze_nearest_points(graze_shape_point(1, 1), graze_shape_rect(0, 0, 4, 4), &found, &line));
    CHECK(!found);
    OK(graze_clip_segment(square, (graze_segment){{-2, 0}, {2, 2}}, &found, &line));
    CHECK(found && is_at(line.a, 0, 1) && is_at(line.b, 2, 2));
    OK(graze_clip_segment(square, (graze_segment){{-2, 0}, {-1, 2}}, &found, &line));
    CHECK(!found);
}

static void a_rect_that_would_overflow_saturates(void) {
    graze_rect bounds;
    OK(graze_bounds(graze_shape_rect(FLT_MAX / 2, 1, FLT_MAX, 2), &bounds));
    CHECK(is_at(bounds.min, FLT_MAX / 2, 1) && is_at(bounds.max, FLT_MAX, 3));
}

static void a_hull_fills_the_dent(void) {
    graze_polygon *hull = NULL;
    graze_vec2 vertices[6];
    size_t count = 0;
    float twice_the_area = 0;
    OK(graze_polygon_convex_hull(L_SHAPE, 6, &hull));
    OK(graze_polygon_vertices(hull, vertices, 6, &count));
    for (size_t i = 0; i < count; i++) {
        const graze_vec2 from = vertices[i], to = vertices[(i + 1) % count];
        twice_the_area += from.x * to.y - from.y * to.x;
    }
    CHECK(count == 5 && twice_the_area == 2 * 14);
    graze_polygon_free(hull);
}

static void simple_shapes_are_placed_without_storage(void) {
    const graze_pose pose = {{10, 20}, 90};
    graze_shape out;
    OK(graze_placed(graze_shape_point(1, 2), pose, NULL, &out));
    CHECK(out.kind == GRAZE_SHAPE_POINT && is_at(out.as.point, 8, 21));
    OK(graze_placed(graze_shape_segment(vec(1, 2), vec(3, 4)), pose, NULL, &out));
    CHECK(out.kind == GRAZE_SHAPE_SEGMENT && is_at(out.as.segment.a, 8, 21) && is_at(out.as.segment.b, 6, 23));
    OK(graze_placed(graze_shape_rect(0, 0, 8, 2), pose, NULL, &out));
    CHECK(out.kind == GRAZE_SHAPE_RECT && is_at(out.as.rect.min, 8, 20) && is_at(out.as.rect.max, 10, 28));
    OK(graze_placed(graze_shape_circle(1, 2, 3), pose, NULL, &out));
    CHECK(out.kind == GRAZE_SHAPE_CIRCLE && is_at(out.as.circle.center, 8, 21) && out.as.circle.radius == 3);
    OK(graze_placed(graze_shape_capsule(vec(1, 2), vec(3, 4), 5), pose, NULL, &out));
    CHECK(out.kind == GRAZE_SHAPE_CAPSULE && is_at(out.as.capsule.b, 6, 23) && out.as.capsule.radius == 5);
}

static void a_placed_polygon_can_replace_itself(void) {
    graze_polygon *storage = NULL;
    graze_shape shape = graze_shape_rect(-1, -1, 2, 2);
    graze_rect bounds;
    OK(graze_placed(shape, (graze_pose){.degrees = 45}, &storage, &shape));
    const graze_polygon *first = storage;
    OK(graze_placed(shape, (graze_pose){.position = {10, 0}}, &storage, &shape));
    CHECK(shape.kind == GRAZE_SHAPE_POLYGON && shape.as.polygon == first && storage == first);
    OK(graze_bounds(shape, &bounds));
    CHECK(bounds.max.x > 11.414f && bounds.max.x < 11.415f);
    graze_polygon_free(storage);
}

static void pixel_rects_do_not_overflow(void) {
    const graze_irect last = {INT32_MAX - 1, 0, 100, 1}, first = {INT32_MIN, 0, 100, 1}, tile = {2, 3, 4, 5};
    graze_irect both;
    CHECK(graze_irect_contains(last, INT32_MAX, 0) && !graze_irect_overlaps(last, first));
    CHECK(graze_irect_intersection(last, last).w == 100 && graze_irect_intersection(last, first).w == 0);
    OK(graze_irect_union(tile, (graze_irect){0, 0, 1, 1}, &both));
    CHECK(both.x == 0 && both.y == 0 && both.w == 6 && both.h == 8);
    FAILS(graze_irect_union(last, first, &both), TOO_LARGE, "does not fit");
}

void test_shapes(void) {
    every_kind_is_apart_then_touches_then_overlaps();
    a_contact_gives_the_way_out();
    rays_and_casts_find_the_first_meeting();
    segments_are_found_or_not();
    a_rect_that_would_overflow_saturates();
    a_hull_fills_the_dent();
    simple_shapes_are_placed_without_storage();
    a_placed_polygon_can_replace_itself();
    pixel_rects_do_not_overflow();
}
