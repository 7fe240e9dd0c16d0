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

// The size keeps out what merely begins like a vector, such as a Vec3 or an SDL_FRect.
template <class T, class Field>
using IfTwoFloats = std::enable_if_t<std::is_same_v<Field, float> && sizeof(T) == 2 * sizeof(float)>;

template <class T, class = void> inline constexpr bool has_x_and_y = false;
template <class T> inline constexpr bool has_x_and_y<T, IfTwoFloats<T, decltype(T::y)>> = true;

} // namespace detail

// Vec2, which in axmol is also Size.
template <class T> struct Adapter<T, std::enable_if_t<detail::has_x_and_y<T> && !std::is_base_of_v<graze_vec2, T>>> {
    static graze_vec2 vec2(const T &vector) { return {vector.x, vector.y}; }
    static graze_shape shape(const T &point) { return graze_shape_point(point.x, point.y); }
};

// The Size of cocos2d-x.
template <class T>
struct Adapter<T, std::enable_if_t<!detail::has_x_and_y<T>, detail::IfTwoFloats<T, decltype(T::height)>>> {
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

// A vector as the engine's Vec2 or Size.
template <class EngineVector> EngineVector to(graze_vec2 vector) { return EngineVector(vector.x, vector.y); }

// A rect as the engine's.
template <class EngineRect> EngineRect to(const Rect &box) {
    return EngineRect(box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y);
}

} // namespace cocos
} // namespace graze

#endif // GRAZE_COCOS_HPP
