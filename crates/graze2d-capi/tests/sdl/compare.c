// graze_sdl.h against the real SDL, of whichever version the include path holds.

#include "../c/check.h"

#if __has_include(<SDL.h>)
#include <SDL.h>
#define SDL_HasRectIntersection SDL_HasIntersection
#define SDL_GetRectIntersection SDL_IntersectRect
#define SDL_GetRectUnion SDL_UnionRect
#define SDL_HasRectIntersectionFloat SDL_HasIntersectionF
#define SDL_CreateSurface(w, h, format) SDL_CreateRGBSurfaceWithFormat(0, w, h, 0, format)
#define SDL_SetSurfaceColorKey SDL_SetColorKey
#define SDL_DestroySurface SDL_FreeSurface
#else
#include <SDL3/SDL.h>
#endif

#include <graze_sdl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Every rect with x and y from -3 to 3, and w and h from -2 to 4.
enum { VALUES = 7, COUNT = VALUES * VALUES * VALUES * VALUES };
static SDL_Rect rects[COUNT];

static bool are_equal(SDL_Rect a, SDL_Rect b) { return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h; }

static void integer_answers_agree(const SDL_Rect *a, const SDL_Rect *b) {
    const SDL_Rect zero = {0, 0, 0, 0};
    SDL_Rect ours = *a, theirs = zero;
    CHECK(graze_sdl_overlaps(a, b) == (bool)SDL_HasRectIntersection(a, b));

    // After a miss, SDL leaves some empty rect, and ours is the zero rect.
    const bool meet = SDL_GetRectIntersection(a, b, &theirs);
    CHECK(graze_sdl_intersection(&ours, b, &ours) == meet && are_equal(ours, meet ? theirs : zero));

    // Of two empty rects, SDL writes no union.
    graze_irect both;
    theirs = zero;
    SDL_GetRectUnion(a, b, &theirs);
    OK(graze_irect_union(graze_sdl_irect(a), graze_sdl_irect(b), &both));
    CHECK(are_equal((SDL_Rect){both.x, both.y, both.w, both.h}, theirs));

    if (!SDL_RectEmpty(a) && !SDL_RectEmpty(b)) {
        bool overlaps = false;
        OK(graze_overlaps(graze_sdl_shape(a), graze_sdl_shape(b), &overlaps));
        CHECK(overlaps == meet);
    }
}

static SDL_FRect quartered(const SDL_Rect *rect) {
    return (SDL_FRect){(float)rect->x / 4, (float)rect->y / 4, (float)rect->w / 4, (float)rect->h / 4};
}

// The edge rules that the manual states.
static void float_answers_agree(SDL_FRect a, SDL_FRect b) {
    const graze_shape first = graze_sdl_fshape(&a), second = graze_sdl_fshape(&b);
    bool ours = false;
    if (first.kind != GRAZE_SHAPE_NONE && second.kind != GRAZE_SHAPE_NONE) {
        OK((SDL_MAJOR_VERSION == 2 ? graze_overlaps : graze_intersects)(first, second, &ours));
    }
    if (SDL_MAJOR_VERSION == 2 && a.w * a.h * b.w * b.h == 0) ours = false;
    CHECK(ours == (bool)SDL_HasRectIntersectionFloat(&a, &b));
}

static int gap(int value, int first, int size) { return SDL_max(0, SDL_max(first - value, value - first - size)); }

static void points_and_circles_agree(const SDL_Rect *rect) {
    for (int x = -5; x <= 8; x++) {
        for (int y = -5; y <= 8; y++) {
            const SDL_Point point = {x, y};
            CHECK(graze_sdl_contains(rect, &point) == (bool)SDL_PointInRect(&point, rect));
            // SDL has no circles, so whole numbers decide. A radius of 5 also touches corners, at gaps of 3 and 4.
            const int across = gap(x, rect->x, rect->w), down = gap(y, rect->y, rect->h);
            const bool overlaps = !SDL_RectEmpty(rect) && across * across + down * down < 5 * 5;
            CHECK(graze_sdl_overlaps_circle(rect, (float)x, (float)y, 5) == overlaps);
        }
    }
}

static void all_pairs_agree(size_t expected) {
    graze_finder *finder = graze_finder_new();
    graze_index_pair *pairs = calloc(expected + 1, sizeof *pairs);
    static bool is_listed[COUNT][COUNT];
    size_t count = 0;
    OK(graze_sdl_pairs(finder, rects, COUNT, pairs, expected, &count));
    CHECK(count == expected);
    for (size_t i = 0; i < expected; i++) {
        const uint32_t a = pairs[i].a, b = pairs[i].b;
        CHECK(a < b && !is_listed[a][b] && SDL_HasRectIntersection(&rects[a], &rects[b]));
        is_listed[a][b] = true;
    }

    const SDL_Rect bullets[] = {{0, 0, 2, 2}, {9, 9, 2, 2}}, enemies[] = {{8, 8, 2, 2}, {2, 0, 2, 2}};
    OK(graze_sdl_pairs_between(finder, bullets, 2, enemies, 2, pairs, 1, &count));
    CHECK(count == 1 && pairs[0].a == 1 && pairs[0].b == 0);
    free(pairs);
    graze_finder_free(finder);
}

static void null_is_empty(void) {
    const SDL_Rect tile = {0, 0, 4, 4};
    SDL_Rect out = tile;
    CHECK(!graze_sdl_overlaps(&tile, NULL) && !graze_sdl_intersection(NULL, &tile, &out) && SDL_RectEmpty(&out));
    CHECK(!graze_sdl_contains(&tile, NULL) && !graze_sdl_contains(NULL, &(SDL_Point){0, 0}));
    CHECK(graze_sdl_intersection(&tile, &tile, NULL) && !graze_sdl_overlaps_circle(NULL, 0, 0, 1));
    CHECK(*graze_last_error() == '\0' && !graze_sdl_overlaps_circle(&tile, 1, 1, NAN) && *graze_last_error() != '\0');
    FAILS(graze_check(graze_sdl_shape(NULL)), INVALID_ARGUMENT, "empty rect");
    FAILS(graze_check(graze_sdl_fshape(NULL)), INVALID_ARGUMENT, "empty rect");
    OK(graze_check(graze_sdl_shape(&(SDL_Rect){INT32_MAX, 0, INT32_MAX, 1})));
}

static void a_negative_size_clips_nothing(void) {
    const SDL_FRect backwards = {100, 100, -5, 10}, square = {0, 0, 9, 9};
    graze_segment line = {{-1, -1}, {1, 1}};
    bool found;
    FAILS(graze_clip_segment(graze_sdl_fshape(&backwards).as.rect, line, &found, &line), NOT_FINITE, "rect");
    CHECK(!graze_sdl_clip_line(&backwards, &line) && graze_sdl_clip_line(&square, &line) && is_at(line.a, 0, 0));
    const SDL_FRect bounds = graze_sdl_bounds(graze_shape_circle(5, 6, 2));
    CHECK(bounds.x == 3 && bounds.y == 4 && bounds.w == 4 && bounds.h == 4);
}

// The second of three pixels is the only one that is opaque, or that is off the colour key.
static void masks_heed_alpha_and_colour_keys(void) {
    for (int has_key = 0; has_key < 2; has_key++) {
        SDL_Surface *surface = SDL_CreateSurface(3, 1, has_key ? SDL_PIXELFORMAT_RGB24 : SDL_PIXELFORMAT_ARGB32);
        ((Uint8 *)surface->pixels)[4] = 200;
        if (has_key) SDL_SetSurfaceColorKey(surface, true, 0);
        graze_mask *mask = NULL;
        OK(graze_sdl_mask(surface, 127, &mask));
        for (int x = 0; x < 3; x++) {
            bool is_set;
            CHECK(graze_mask_get(mask, (graze_pixel){x, 0}, &is_set) == GRAZE_OK && is_set == (x == 1));
        }
        FAILS(graze_sdl_mask(NULL, 0, &mask), NULL, "surface");
        graze_mask_free(mask);
        SDL_DestroySurface(surface);
    }
    SDL_Quit();
}

int main(void) {
    for (int i = 0; i < COUNT; i++) {
        const int place = i % (VALUES * VALUES), size = i / (VALUES * VALUES);
        rects[i] = (SDL_Rect){place % VALUES - 3, place / VALUES - 3, size % VALUES - 2, size / VALUES - 2};
    }
    size_t meeting = 0;
    for (int i = 0; i < COUNT; i++) {
        points_and_circles_agree(&rects[i]);
        for (int j = 0; j < COUNT; j++) {
            integer_answers_agree(&rects[i], &rects[j]);
            float_answers_agree(quartered(&rects[i]), quartered(&rects[j]));
            meeting += i < j && SDL_HasRectIntersection(&rects[i], &rects[j]);
        }
    }
    all_pairs_agree(meeting);
    null_is_empty();
    a_negative_size_clips_nothing();
    masks_heed_alpha_and_colour_keys();
    printf("SDL %d.%d, %d pairs of rects: ", SDL_MAJOR_VERSION, SDL_MINOR_VERSION, COUNT * COUNT);
    return check_summary();
}
