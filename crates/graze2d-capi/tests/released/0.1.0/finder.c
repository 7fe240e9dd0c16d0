// The pair finder against brute force.

#include "check.h"

#include <string.h>

enum { COUNT = 120, LEFT_COUNT = 50, CAPACITY = COUNT * COUNT };

static graze_irect pixel_rects[COUNT];
static graze_rect float_rects[COUNT];
static graze_index_pair pairs[CAPACITY];

static bool spans_share_a_pixel(int64_t a, int64_t a_size, int64_t b, int64_t b_size) {
    return a_size > 0 && b_size > 0 && a < b + b_size && b < a + a_size;
}

static bool pixel_rects_meet(size_t i, size_t j) {
    const graze_irect a = pixel_rects[i], b = pixel_rects[j];
    return spans_share_a_pixel(a.x, a.w, b.x, b.w) && spans_share_a_pixel(a.y, a.h, b.y, b.h);
}

static bool float_rects_meet(size_t i, size_t j) {
    const graze_rect a = float_rects[i], b = float_rects[j];
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// The second rect of each pair is counted from `split`. With a split of 0 there is one set.
static void compare(size_t count, size_t split, bool (*meet)(size_t, size_t)) {
    static int listed[COUNT][COUNT];
    memset(listed, 0, sizeof listed);
    for (size_t i = 0; i < count; i++) listed[pairs[i].a][pairs[i].b + split]++;
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT; j++) {
            const bool is_asked = split ? i < split && j >= split : i < j;
            wrong += listed[i][j] != (is_asked && meet(i, j));
        }
    }
    CHECK(count > 20 && wrong == 0);
}

static void pixel_rects_pair_exactly_even_where_floats_round(graze_finder *finder) {
    const int32_t origins[] = {0, (1 << 24) - 20, 1 << 30, INT32_MAX - 40, INT32_MIN};
    for (size_t scene = 0; scene < sizeof origins / sizeof *origins; scene++) {
        for (size_t i = 0; i < COUNT; i++) {
            pixel_rects[i].x = origins[scene] + random_below(40);
            pixel_rects[i].y = origins[scene] + random_below(40);
            pixel_rects[i].w = random_below(14) - 2;
            pixel_rects[i].h = random_below(14) - 2;
        }
        size_t count = 0;
        OK(graze_finder_within_irects(finder, pixel_rects, COUNT, pairs, CAPACITY, &count));
        compare(count, 0, pixel_rects_meet);
        OK(graze_finder_between_irects(finder, pixel_rects, LEFT_COUNT, pixel_rects + LEFT_COUNT, COUNT - LEFT_COUNT,
                                       pairs, CAPACITY, &count));
        compare(count, LEFT_COUNT, pixel_rects_meet);
    }
}

static void float_rects_pair_when_they_touch(graze_finder *finder) {
    for (size_t i = 0; i < COUNT; i++) {
        const float x = (float)random_below(40), y = (float)random_below(40), w = (float)random_below(8);
        float_rects[i] = graze_shape_rect(x, y, w, (float)random_below(8)).as.rect;
    }
    size_t count = 0;
    OK(graze_finder_within(finder, float_rects, COUNT, pairs, CAPACITY, &count));
    compare(count, 0, float_rects_meet);
    OK(graze_finder_between(finder, float_rects, LEFT_COUNT, float_rects + LEFT_COUNT, COUNT - LEFT_COUNT, pairs,
                            CAPACITY, &count));
    compare(count, LEFT_COUNT, float_rects_meet);
}

static void a_short_buffer_is_filled_and_not_overrun(graze_finder *finder) {
    const graze_rect heap[] = {{{0, 0}, {1, 1}}, {{1, 1}, {0, 0}}, {{0, 0}, {1, 1}}};
    graze_index_pair out[3] = {{7, 7}, {7, 7}, {7, 7}};
    size_t count = 0;
    FAILS(graze_finder_within(finder, heap, 3, NULL, 0, &count), SHORT_BUFFER, "room for 0, and the answer needs 3");
    CHECK(count == 3);
    FAILS(graze_finder_within(finder, heap, 3, out, 2, &count), SHORT_BUFFER, "needs 3");
    CHECK(count == 3 && out[1].a < out[1].b && out[1].b < 3 && out[2].a == 7);
    OK(graze_finder_within(finder, heap, 3, out, 3, &count));
    OK(graze_finder_within(finder, NULL, 0, NULL, 0, &count));
    CHECK(count == 0);
}

static void the_output_may_overwrite_the_input(graze_finder *finder) {
    union {
        graze_irect rects[3];
        graze_index_pair pairs[3];
    } shared = {.rects = {{50, 50, 2, 2}, {50, 50, 2, 2}, {51, 51, 2, 2}}};
    size_t count = 0;
    OK(graze_finder_within_irects(finder, shared.rects, 3, shared.pairs, 3, &count));
    CHECK(count == 3 && shared.pairs[0].b + shared.pairs[1].b + shared.pairs[2].b == 1 + 2 + 2);
}

void test_finder(void) {
    graze_finder *finder = graze_finder_new();
    pixel_rects_pair_exactly_even_where_floats_round(finder);
    float_rects_pair_when_they_touch(finder);
    a_short_buffer_is_filled_and_not_overrun(finder);
    the_output_may_overwrite_the_input(finder);
    OK(graze_finder_free(finder));
}
