// Part of graze.hpp: questions about two shapes, and all pairs among many rects.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_QUERIES_HPP
#define GRAZE_QUERIES_HPP

#include "shapes.hpp"

#include <cmath>

namespace graze {

using Contact = graze_contact;
using Hit = graze_hit;
using IndexPair = graze_index_pair;

enum class Relation : graze_relation {
    Apart = GRAZE_APART,
    Touching = GRAZE_TOUCHING,
    Overlapping = GRAZE_OVERLAPPING,
};

inline Relation relation(const Shape &a, const Shape &b) {
    return static_cast<Relation>(detail::ask<graze_relation>(GRAZE_APART, graze_get_relation, a.get(), b.get()));
}

// Touching does not count.
inline bool overlaps(const Shape &a, const Shape &b) { return detail::ask(false, graze_overlaps, a.get(), b.get()); }
inline bool overlaps(const IRect &a, const IRect &b) { return graze_irect_overlaps(a, b); }

// Touching counts.
inline bool intersects(const Shape &a, const Shape &b) {
    return detail::ask(false, graze_intersects, a.get(), b.get());
}

inline bool contains_point(const Shape &shape, Vec2 point) { return intersects(shape, point); }

inline Optional<Contact> contact(const Shape &a, const Shape &b) {
    return detail::find<Contact>(graze_get_contact, a.get(), b.get());
}

inline float distance(const Shape &a, const Shape &b) {
    return detail::ask(HUGE_VALF, graze_distance, a.get(), b.get());
}

inline Optional<Segment> nearest_points(const Shape &a, const Shape &b) {
    return detail::maybe<Segment>(graze_nearest_points, a.get(), b.get());
}

inline Optional<Segment> clip_segment(const Rect &box, const Segment &line) {
    return detail::maybe<Segment>(graze_clip_segment, box, line);
}

inline Optional<Hit> raycast(const Shape &shape, Vec2 from, Vec2 to) {
    return detail::find<Hit>(graze_raycast, shape.get(), from, to);
}

inline Optional<Hit> cast(const Shape &a, Vec2 motion, const Shape &b) {
    return detail::find<Hit>(graze_cast, a.get(), motion, b.get());
}

inline Optional<Hit> cast(const Shape &a, Vec2 a_motion, const Shape &b, Vec2 b_motion) {
    return detail::find<Hit>(graze_cast_moving, a.get(), a_motion, b.get(), b_motion);
}

// Where the next ray starts, when light bounces.
inline Vec2 outside(const Hit &hit) { return detail::ask(hit.point, graze_hit_outside, &hit); }

inline Rect bounds(const Shape &shape) { return detail::ask(Rect{}, graze_bounds, shape.get()); }

// Each call refills `out`. Keep the finder and the vector from frame to frame, and nothing is allocated.
class PairFinder {
public:
    Status within(const std::vector<Rect> &rects, std::vector<IndexPair> &out) {
        return detail::refill(out, graze_finder_within, get(), rects.data(), rects.size());
    }

    Status within(const std::vector<IRect> &rects, std::vector<IndexPair> &out) {
        return detail::refill(out, graze_finder_within_irects, get(), rects.data(), rects.size());
    }

    Status between(const std::vector<Rect> &left, const std::vector<Rect> &right, std::vector<IndexPair> &out) {
        return detail::refill(out, graze_finder_between, get(), left.data(), left.size(), right.data(), right.size());
    }

    Status between(const std::vector<IRect> &left, const std::vector<IRect> &right, std::vector<IndexPair> &out) {
        return detail::refill(out, graze_finder_between_irects, get(), left.data(), left.size(), right.data(),
                              right.size());
    }

    graze_finder *get() noexcept { return handle_.get(); }

private:
    std::unique_ptr<graze_finder, decltype(&graze_finder_free)> handle_{graze_finder_new(), graze_finder_free};
};

} // namespace graze

#endif // GRAZE_QUERIES_HPP
