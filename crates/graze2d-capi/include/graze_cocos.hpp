// graze2d for cocos2d-x and axmol. With this header, a call of graze.hpp takes:
//   for a vector: a Vec2 or a Size;
//   for a shape:  a Rect, a Vec2 as a point, or a node or a pointer to one, as its getBoundingBox().
// Types are known by their members and read field by field, so no header of the engine is needed. The engines count
// touching as a hit, as graze::intersects does. A node's box is in the coordinates of its parent.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_COCOS_HPP
#define GRAZE_COCOS_HPP

#include "graze.hpp"

#include <type_traits>

namespace graze {
namespace detail {

// Like std::void_t, whose uses Clang takes for the same specialisation.
template <class...> struct Valid { using Void = void; };
template <class... Types> using IfValid = typename Valid<Types...>::Void;

template <bool Condition, class Then = void> using If = typename std::enable_if<Condition, Then>::type;

// The size keeps out what merely begins like a vector, such as a Vec3 or an SDL_FRect.
template <class T, class Field>
using IfTwoFloats = If<std::is_same<Field, float>::value && sizeof(T) == 2 * sizeof(float)>;

template <class T, class = void> struct HasXAndY : std::false_type {};
template <class T> struct HasXAndY<T, IfTwoFloats<T, decltype(T::y)>> : std::true_type {};

} // namespace detail

// Vec2, which in axmol is also Size.
template <class T> struct Adapter<T, detail::If<detail::HasXAndY<T>::value && !std::is_base_of<graze_vec2, T>::value>> {
    static graze_vec2 vec2(const T &vector) { return {vector.x, vector.y}; }
    static graze_shape shape(const T &point) { return graze_shape_point(point.x, point.y); }
};

// The Size of cocos2d-x.
template <class T>
struct Adapter<T, detail::If<!detail::HasXAndY<T>::value, detail::IfTwoFloats<T, decltype(T::height)>>> {
    static graze_vec2 vec2(const T &size) { return {size.width, size.height}; }
};

// Rect.
template <class T> struct Adapter<T, detail::IfValid<decltype(T::origin.x), decltype(T::size.width)>> {
    static graze_shape shape(const T &box) {
        return graze_shape_rect(box.origin.x, box.origin.y, box.size.width, box.size.height);
    }
};

// A node.
template <class T> struct Adapter<T, detail::IfValid<decltype(std::declval<const T &>().getBoundingBox())>> {
    static graze_shape shape(const T &node) { return Shape(node.getBoundingBox()).get(); }
};

// A pointer to a node, or a RefPtr. Null is no shape.
template <class T> struct Adapter<T, detail::IfValid<decltype(std::declval<const T &>()->getBoundingBox())>> {
    static graze_shape shape(const T &node) { return node ? Shape(node->getBoundingBox()).get() : graze_shape{}; }
};

namespace cocos {

// The largest circle in the middle of a node's box or a Rect: the shape of a round sprite that is not rotated.
inline Shape circle_in(const Shape &box) {
    Rect around{};
    if (graze_bounds(box.get(), &around) != GRAZE_OK) return box;
    // Halved first, so that nothing overflows.
    const graze_vec2 low{around.min.x / 2, around.min.y / 2}, high{around.max.x / 2, around.max.y / 2};
    return circle({low.x + high.x, low.y + high.y}, std::fmin(high.x - low.x, high.y - low.y));
}

// The box of a node's content as the engine draws it: turned, scaled and skewed, in the coordinates of its parent.
template <class NodePointer> Shape turned_box(const NodePointer &node) {
    if (!node) return {};
    const auto to_parent = node->getNodeToParentAffineTransform();
    const Vec2 size = node->getContentSize();
    const auto corner = [&](float x, float y) {
        return Vec2(to_parent.a * x + to_parent.c * y + to_parent.tx, to_parent.b * x + to_parent.d * y + to_parent.ty);
    };
    const Vec2 corners[] = {corner(0, 0), corner(size.x, 0), corner(size.x, size.y), corner(0, size.y)};
    // A node without area is no mistake, so that leaves no error behind.
    const std::string earlier_error = last_error();
    auto box = Polygon::convex_hull(corners);
    if (box.code() != GRAZE_ERROR_BAD_POLYGON) return *std::move(box);
    graze_set_error(earlier_error.c_str());
    return segment(corners[0], corners[2]);
}

// A vector as the engine's Vec2 or Size.
template <class EngineVector> EngineVector to(graze_vec2 vector) { return EngineVector(vector.x, vector.y); }

// A rect as the engine's.
template <class EngineRect> EngineRect to(const Rect &box) {
    return EngineRect(box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y);
}

} // namespace cocos
} // namespace graze

#endif // GRAZE_COCOS_HPP
