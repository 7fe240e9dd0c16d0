// graze2d for SDL2 and SDL3, in SDL's own types. Include SDL first. The conventions are at the top of graze.h.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// An SDL_Rect holds its low edges but not its high ones. One that is NULL, or has a size of 0 or less, is empty and
// meets nothing. Float rects that only touch miss in SDL2, as in graze_overlaps, and hit in SDL3, as in
// graze_intersects.

#ifndef GRAZE_SDL_H
#define GRAZE_SDL_H

#include "graze.h"

#if !defined(SDL_rect_h_) && !defined(_SDL_rect_h)
#if !defined(__has_include)
#include <SDL_rect.h>
#elif __has_include(<SDL_rect.h>)
#include <SDL_rect.h>
#elif __has_include(<SDL3/SDL_rect.h>)
#include <SDL3/SDL_rect.h>
#else
#include <SDL2/SDL_rect.h>
#endif
#endif

// Arrays of SDL_Rect are handed over as they are.
typedef char graze_sdl_rect_has_the_layout_of_graze_irect[sizeof(SDL_Rect) == sizeof(graze_irect) ? 1 : -1];

// The same rect for the graze_irect_ calls. NULL gives the zero rect.
static inline graze_irect graze_sdl_irect(const SDL_Rect *rect) {
    graze_irect same = {0, 0, 0, 0};
    if (rect) {
        same.x = rect->x;
        same.y = rect->y;
        same.w = rect->w;
        same.h = rect->h;
    }
    return same;
}

// Whether two rects share a pixel.
static inline bool graze_sdl_overlaps(const SDL_Rect *a, const SDL_Rect *b) {
    return graze_irect_overlaps(graze_sdl_irect(a), graze_sdl_irect(b));
}

// Whether a rect holds a pixel.
static inline bool graze_sdl_contains(const SDL_Rect *rect, const SDL_Point *point) {
    return point && graze_irect_contains(graze_sdl_irect(rect), point->x, point->y);
}

// Whether two rects share a pixel. `out` gets all that they share, or the zero rect. It may be `a`, `b` or NULL.
static inline bool graze_sdl_intersection(const SDL_Rect *a, const SDL_Rect *b, SDL_Rect *out) {
    const graze_irect shared = graze_irect_intersection(graze_sdl_irect(a), graze_sdl_irect(b));
    if (out) {
        out->x = shared.x;
        out->y = shared.y;
        out->w = shared.w;
        out->h = shared.h;
    }
    return shared.w > 0;
}

// The area that a rect covers, as a shape. Corners beyond 2^24 are rounded. An empty rect gives GRAZE_SHAPE_NONE,
// which every call refuses.
static inline graze_shape graze_sdl_shape(const SDL_Rect *rect) {
    const graze_irect pixels = graze_sdl_irect(rect);
    const graze_vec2 min = {(float)pixels.x, (float)pixels.y};
    const graze_vec2 max = {(float)((int64_t)pixels.x + pixels.w), (float)((int64_t)pixels.y + pixels.h)};
    graze_shape shape = graze_shape_corners(min, max);
    if (pixels.w <= 0 || pixels.h <= 0) shape.kind = GRAZE_SHAPE_NONE;
    return shape;
}

// A float rect as a shape. NULL or a negative size gives GRAZE_SHAPE_NONE. A size of 0 gives a segment or a point,
// as in SDL3; SDL2 calls that empty.
static inline graze_shape graze_sdl_fshape(const SDL_FRect *rect) {
    if (!rect || rect->w < 0 || rect->h < 0) return graze_sdl_shape(NULL);
    return graze_shape_rect(rect->x, rect->y, rect->w, rect->h);
}

// Whether the circle around (x, y) overlaps the area of a rect. Touching does not count. A bad number gives false,
// and sets graze_last_error().
static inline bool graze_sdl_overlaps_circle(const SDL_Rect *rect, float x, float y, float radius) {
    const graze_shape shape = graze_sdl_shape(rect);
    bool overlaps = false;
    if (shape.kind != GRAZE_SHAPE_NONE) graze_overlaps(shape, graze_shape_circle(x, y, radius), &overlaps);
    return overlaps;
}

// Lists each two rects that share a pixel: once, the lower index first.
static inline graze_status graze_sdl_pairs(graze_finder *finder, const SDL_Rect *rects, size_t rect_count,
                                           graze_index_pair *out, size_t capacity, size_t *count) {
    return graze_finder_within_irects(finder, (const graze_irect *)rects, rect_count, out, capacity, count);
}

// Lists each rect of `left` (as `a`) and rect of `right` (as `b`) that share a pixel.
static inline graze_status graze_sdl_pairs_between(graze_finder *finder, const SDL_Rect *left, size_t left_count,
                                                   const SDL_Rect *right, size_t right_count, graze_index_pair *out,
                                                   size_t capacity, size_t *count) {
    return graze_finder_between_irects(finder, (const graze_irect *)left, left_count, (const graze_irect *)right,
                                       right_count, out, capacity, count);
}

#endif // GRAZE_SDL_H
