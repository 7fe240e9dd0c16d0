// graze2d for SDL2 and SDL3, in SDL's own types. Include SDL first. The conventions are at the top of graze.h.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// An SDL_Rect holds its low edges but not its high ones. One that is NULL, or has a size of 0 or less, is empty and
// meets nothing. Float rects that only touch miss in SDL2, as in graze_overlaps, and hit in SDL3, as in
// graze_intersects.

#ifndef GRAZE_SDL_H
#define GRAZE_SDL_H

#include "graze.h"

#include <math.h>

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
    if (pixels.w <= 0 || pixels.h <= 0) {
        shape.kind = GRAZE_SHAPE_NONE;
        shape.as.rect.min.x = NAN; // So that its rect alone is refused too.
    }
    return shape;
}

// A float rect as a shape. NULL or a negative size gives GRAZE_SHAPE_NONE. A size of 0 gives a segment or a point,
// as in SDL3; SDL2 calls that empty.
static inline graze_shape graze_sdl_fshape(const SDL_FRect *rect) {
    if (!rect || rect->w < 0 || rect->h < 0) return graze_sdl_shape(NULL);
    return graze_shape_rect(rect->x, rect->y, rect->w, rect->h);
}

// A rect of graze as SDL's.
static inline SDL_FRect graze_sdl_frect(graze_rect rect) {
    const SDL_FRect same = {rect.min.x, rect.min.y, rect.max.x - rect.min.x, rect.max.y - rect.min.y};
    return same;
}

// The bounds of a shape. A bad shape gives the zero rect, and sets graze_last_error().
static inline SDL_FRect graze_sdl_bounds(graze_shape shape) {
    graze_rect bounds = {{0, 0}, {0, 0}};
    graze_bounds(shape, &bounds);
    return graze_sdl_frect(bounds);
}

// Whether a line meets a float rect, its four edges included. If so, `line` is cut to the part inside. A negative size
// is a miss. So is a bad number, which sets graze_last_error().
static inline bool graze_sdl_clip_line(const SDL_FRect *rect, graze_segment *line) {
    const graze_shape shape = graze_sdl_fshape(rect);
    graze_segment inside;
    bool found = false;
    if (line && shape.kind != GRAZE_SHAPE_NONE) graze_clip_segment(shape.as.rect, *line, &found, &inside);
    if (found) *line = inside;
    return found;
}

#ifdef SDL_surface_h_
// Makes a mask of a surface in any format, set where alpha is above `threshold` and the colour key is not. It is there
// if SDL.h or SDL_surface.h was included first.
static inline graze_status graze_sdl_mask(SDL_Surface *surface, uint8_t threshold, graze_mask **out) {
// Only SDL_version.h says which SDL this is, and a game need not include it. SDL2 has this macro, and SDL3 does not.
#ifndef SDL_SWSURFACE
    SDL_Surface *rgba = surface ? SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32) : NULL;
    void (*const destroy)(SDL_Surface *) = SDL_DestroySurface;
#else
    SDL_Surface *rgba = surface ? SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    void (*const destroy)(SDL_Surface *) = SDL_FreeSurface;
#endif
    graze_status status = surface ? GRAZE_ERROR_INVALID_ARGUMENT : GRAZE_ERROR_NULL;
    if (!rgba) {
        graze_set_error(surface ? SDL_GetError() : "graze_sdl_mask: `surface` must not be NULL");
        return status;
    }
    SDL_LockSurface(rgba);
    status = graze_mask_from_rgba((uint32_t)rgba->w, (uint32_t)rgba->h, (const uint8_t *)rgba->pixels,
                                  (size_t)rgba->pitch, threshold, out);
    SDL_UnlockSurface(rgba);
    destroy(rgba);
    return status;
}
#endif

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
