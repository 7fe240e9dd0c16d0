// Part of graze.hpp: vectors and shapes.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_SHAPES_HPP
#define GRAZE_SHAPES_HPP

#include "result.hpp"

#include <memory>

namespace graze {

// Specialise this to pass your own types as they are. Give it `static graze_vec2 vec2(const T &)`,
// `static graze_shape shape(const T &)` or both.
template <class T, class = void> struct Adapter {};

struct Vec2 : graze_vec2 {
    constexpr Vec2() noexcept : graze_vec2{0, 0} {}
    constexpr Vec2(float along_x, float along_y) noexcept : graze_vec2{along_x, along_y} {}
    constexpr Vec2(graze_vec2 vector) noexcept : graze_vec2(vector) {}
    template <class T, class = decltype(&Adapter<T>::vec2)>
    Vec2(const T &vector) : graze_vec2(Adapter<T>::vec2(vector)) {}
};

using Segment = graze_segment;
using Rect = graze_rect;
using Circle = graze_circle;
using Capsule = graze_capsule;
using IRect = graze_irect;

// These check nothing; the call that uses the shape does.
inline Segment segment(Vec2 a, Vec2 b) noexcept { return {a, b}; }
inline Rect rect(float x, float y, float w, float h) noexcept { return graze_shape_rect(x, y, w, h).as.rect; }
inline Rect rect(Vec2 origin, Vec2 size) noexcept { return rect(origin.x, origin.y, size.x, size.y); }
inline Circle circle(Vec2 center, float radius) noexcept { return {center, radius}; }
inline Capsule capsule(Vec2 a, Vec2 b, float radius) noexcept { return {a, b, radius}; }

using Pose = graze_pose;

inline Pose pose(Vec2 position, float degrees = 0) noexcept { return {position, degrees}; }
inline Pose lerp(Pose from, Pose to, float time) { return detail::ask(from, graze_pose_lerp, from, to, time); }
inline Pose inverse(Pose of) { return detail::ask(Pose{}, graze_pose_inverse, of); }
inline Vec2 transform(Pose by, Vec2 point) { return detail::ask<graze_vec2>(point, graze_pose_transform, by, point); }

class Shape;

namespace detail {

struct Shapes;

template <class Points> std::vector<graze_vec2> vectors(const Points &points) {
    std::vector<graze_vec2> raw;
    for (const auto &point : points) raw.push_back(Vec2(point)); // NOLINT(performance-inefficient-vector-operation)
    return raw;
}

} // namespace detail

// A convex or concave polygon. Copies share their vertices.
class Polygon {
public:
    // From an outline: a braced list, or any array or container of vectors.
    template <class Points = std::initializer_list<Vec2>>
    GRAZE_NODISCARD static Result<Polygon> create(const Points &points) {
        return build(graze_polygon_new, points);
    }

    template <class Points = std::initializer_list<Vec2>>
    GRAZE_NODISCARD static Result<Polygon> convex_hull(const Points &points) {
        return build(graze_polygon_convex_hull, points);
    }

    // These two are within 0.5% of their curves.
    GRAZE_NODISCARD static Result<Polygon> ellipse(Vec2 center, Vec2 radii) {
        return make(graze_polygon_ellipse, center, radii);
    }
    // `degrees` is the whole opening.
    GRAZE_NODISCARD static Result<Polygon> sector(Vec2 center, float radius, Vec2 direction, float degrees) {
        return make(graze_polygon_sector, center, radius, direction, degrees);
    }

    Status vertices(std::vector<graze_vec2> &out) const { return detail::refill(out, graze_polygon_vertices, get()); }

    bool is_convex() const { return detail::ask(false, graze_polygon_is_convex, get()); }

    const graze_polygon *get() const noexcept { return handle_.get(); }

private:
    friend class Shape;
    friend struct detail::Shapes;

    explicit Polygon(graze_polygon *owned = nullptr) {
        if (owned) handle_.reset(owned, graze_polygon_free);
    }

    template <class Function, class Points> static Result<Polygon> build(Function function, const Points &points) {
        const std::vector<graze_vec2> outline = detail::vectors(points);
        return make(function, outline.data(), outline.size());
    }

    template <class Function, class... Arguments>
    static Result<Polygon> make(Function function, Arguments... arguments) {
        const auto made = detail::attempt<graze_polygon *>(function, arguments...);
        return {made.code(), Polygon(*made)};
    }

    std::shared_ptr<const graze_polygon> handle_;
};

// Any shape. Unlike a graze_shape, it keeps its polygon, grid, compound or outline alive.
class Shape {
public:
    // No shape: every call refuses it.
    Shape() : raw_{} {}
    Shape(graze_vec2 point) : raw_(graze_shape_point(point.x, point.y)) {}
    Shape(const Segment &line) : raw_(graze_shape_segment(line.a, line.b)) {}
    Shape(const Rect &box) : raw_(graze_shape_corners(box.min, box.max)) {}
    Shape(const Circle &disc) : raw_(graze_shape_circle(disc.center.x, disc.center.y, disc.radius)) {}
    Shape(const Capsule &pill) : raw_(graze_shape_capsule(pill.a, pill.b, pill.radius)) {}
    Shape(Polygon polygon) : raw_(graze_shape_polygon(nullptr)), polygon_(std::move(polygon)) {}
    // A polygon in `borrowed` stays yours to keep alive.
    Shape(const graze_shape &borrowed) : raw_(borrowed) {}
    template <class T, class = decltype(&Adapter<T>::shape)> Shape(const T &shape) : raw_(Adapter<T>::shape(shape)) {}

    // For graze.h, or to read the kind and the numbers. It is valid while this shape is.
    graze_shape get() const noexcept { return polygon_.get() ? graze_shape_of(polygon_.get()) : raw_; }

    // Turned about the origin, then moved.
    Result<Shape> placed(Vec2 position, float degrees = 0) const;
    // About the origin. A negative factor mirrors.
    Result<Shape> scaled(Vec2 factors) const;

private:
    friend struct detail::Shapes;

    // Never points into polygon_, so a shape that was moved from holds nothing stale.
    graze_shape raw_;
    Polygon polygon_;
};

namespace detail {

// Takes over the handles that graze.h makes.
struct Shapes {
    // Calls a function that ends in `storage, out`.
    template <class Function, class... Arguments>
    static Result<Shape> receive(Function function, Arguments... arguments) {
        graze_polygon *storage = nullptr;
        const auto made = detail::attempt<graze_shape>(function, arguments..., &storage);
        return {made.code(), storage ? Shape(Polygon(storage)) : Shape(*made)};
    }

    // Calls one whose output is a handle.
    template <class Function, class... Arguments> static Result<Shape> make(Function function, Arguments... arguments) {
        const auto made = detail::attempt<graze_polygon *>(function, arguments...);
        return {made.code(), Shape(Polygon(*made))};
    }

    // A shape that outlives the handle which `borrowed` may point to. It takes constant time.
    static Shape keep(const graze_shape &borrowed) {
        return borrowed.kind >= GRAZE_SHAPE_POLYGON ? *Shape(borrowed).placed({0, 0}) : Shape(borrowed);
    }

    static bool is_sole_owner(const Shape &shape) noexcept { return shape.polygon_.handle_.use_count() == 1; }
};

} // namespace detail

inline Result<Shape> Shape::placed(Vec2 position, float degrees) const {
    return detail::Shapes::receive(graze_placed, get(), pose(position, degrees));
}

inline Result<Shape> Shape::scaled(Vec2 factors) const { return detail::Shapes::receive(graze_scaled, get(), factors); }

// Whether a shape is valid.
inline Status check(const Shape &shape) { return Status(graze_check(shape.get())); }

} // namespace graze

// Where a child is in the world, given its pose on its parent. It is outside the namespace, as graze_pose is.
inline graze_pose operator*(graze_pose parent, graze_pose child) {
    return graze::detail::ask(parent, graze_pose_multiply, parent, child);
}

#endif // GRAZE_SHAPES_HPP
