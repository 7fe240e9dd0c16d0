// Part of graze.hpp: the builders of bodies, filters and movers.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_OPTIONS_HPP
#define GRAZE_OPTIONS_HPP

#include "queries.hpp"

#include <algorithm>
#include <functional>

namespace graze {

using BodyId = graze_body_id;

enum class Response : graze_response {
    Slide = GRAZE_SLIDE,
    Stop = GRAZE_STOP,
    Bounce = GRAZE_BOUNCE,
    PassThrough = GRAZE_PASS_THROUGH,
    Ignore = GRAZE_IGNORE,
};

// For a callback to return: the body bounces off in this direction.
inline Response redirect(Vec2 direction) { return static_cast<Response>(graze_redirect(direction)); }

// In the builders below, a zero vector for `one_way` or `up` means that there is none.

// A body to insert. Nothing is checked until then.
class Body {
public:
    static Body moving(Shape shape) { return {std::move(shape), false}; }
    static Body fixed(Shape shape) { return {std::move(shape), true}; }

    Body &at(Vec2 position) { return set(options_.position, position); }
    Body &rotated(float degrees) { return set(options_.degrees, degrees); }
    Body &layers(uint32_t bits) { return set(options_.optional_layers, graze_optional_bits{bits, true}); }
    Body &mask(uint32_t bits) { return set(options_.optional_mask, graze_optional_bits{bits, true}); }
    Body &sensor() { return set(options_.sensor, true); }
    Body &swept() { return set(options_.swept, true); }
    Body &one_way(Vec2 normal) { return set(options_.one_way, normal); }
    Body &user_data(void *data) { return set(options_.user_data, data); }

private:
    friend class World;

    Body(Shape shape, bool is_fixed) : shape_(std::move(shape)) { options_.fixed = is_fixed; }

    template <class Field, class Value> Body &set(Field &field, Value value) {
        field = value;
        return *this;
    }

    Shape shape_;
    graze_body_options options_{};
};

// Which bodies a query considers: by default, all.
class Filter {
public:
    Filter() = default;
    GRAZE_NODISCARD static Filter all() { return {}; }

    GRAZE_NODISCARD static Filter layers(uint32_t bits) {
        Filter filter;
        filter.options_.optional_layers = {bits, true};
        return filter;
    }

    // It holds any number of bodies, but `cast_turning` and `visible_area` refuse more than four, families included.
    GRAZE_NODISCARD Filter without(BodyId body) const {
        Filter filter = *this;
        if (!hold(filter.options_.without, body)) filter.also_without_.push_back(body);
        return filter;
    }

    // A fifth family is bad input: the filter then takes no body.
    GRAZE_NODISCARD Filter without_family(BodyId body) const {
        Filter filter = *this;
        if (hold(filter.options_.without_family, body)) return filter;
        detail::refuse("without_family: a filter leaves out at most four families");
        return layers(0);
    }

    GRAZE_NODISCARD Filter heeding_one_way() const {
        Filter filter = *this;
        filter.options_.heeding_one_way = true;
        return filter;
    }

    GRAZE_NODISCARD Filter without_sensors() const {
        Filter filter = *this;
        filter.options_.without_sensors = true;
        return filter;
    }

    // `accept` may ask the world questions, but cannot change it. If it throws, the program ends.
    GRAZE_NODISCARD Filter where(std::function<bool(BodyId)> accept) const {
        Filter filter = *this;
        filter.accept_ = std::move(accept);
        return filter;
    }

    // For graze.h. It is valid while this filter is.
    graze_filter get() const noexcept {
        graze_filter filter = options_;
        filter.context = const_cast<Filter *>(this);
        if (accept_ || !also_without_.empty()) filter.accept = accepts;
        return filter;
    }

private:
    friend class World;

    // False if there is no room.
    static bool hold(BodyId (&places)[4], BodyId body) noexcept {
        for (BodyId &held : places) {
            if (held == GRAZE_NO_BODY) held = body;
            if (held == body) return true;
        }
        return false;
    }

    static bool accepts(void *context, BodyId body) noexcept {
        const Filter &filter = *static_cast<const Filter *>(context);
        const std::vector<BodyId> &left_out = filter.also_without_;
        if (std::find(left_out.begin(), left_out.end(), body) != left_out.end()) return false;
        return !filter.accept_ || filter.accept_(body);
    }

    graze_filter options_{};
    // The bodies to leave out for which `options_` has no room.
    std::vector<BodyId> also_without_;
    std::function<bool(BodyId)> accept_;
};

// How a body moves.
class Mover {
public:
    static Mover slide() { return Mover(GRAZE_SLIDE); }
    static Mover stop() { return Mover(GRAZE_STOP); }
    static Mover bounce() { return Mover(GRAZE_BOUNCE); }
    static Mover pass_through() { return Mover(GRAZE_PASS_THROUGH); }
    static Mover platformer(Vec2 up) { return slide().with<graze_vec2>(&graze_mover::up, up); }

    GRAZE_NODISCARD Mover max_slope_degrees(float degrees) const {
        return with(&graze_mover::optional_max_slope_degrees, {degrees, true});
    }
    GRAZE_NODISCARD Mover step_height(float height) const { return with(&graze_mover::step_height, height); }
    GRAZE_NODISCARD Mover drop_through(bool drops = true) const { return with(&graze_mover::drop_through, drops); }
    GRAZE_NODISCARD Mover mask(uint32_t bits) const { return with(&graze_mover::optional_mask, {bits, true}); }
    GRAZE_NODISCARD Mover pushes(uint32_t bits) const { return with(&graze_mover::pushes, bits); }
    GRAZE_NODISCARD Mover without_family(BodyId body) const { return with(&graze_mover::without_family, body); }
    GRAZE_NODISCARD Mover crushes(bool does) const { return with(&graze_mover::without_crushing, !does); }
    GRAZE_NODISCARD Mover max_push_out(float length) const {
        return with(&graze_mover::optional_max_push_out, {length, true});
    }
    GRAZE_NODISCARD Mover corner_correction(float length) const {
        return with(&graze_mover::corner_correction, length);
    }
    GRAZE_NODISCARD Mover restitution(float share) const {
        return with(&graze_mover::optional_restitution, {share, true});
    }
    GRAZE_NODISCARD Mover friction(float coefficient) const { return with(&graze_mover::friction, coefficient); }

    const graze_mover &get() const noexcept { return options_; }

private:
    explicit Mover(graze_response response) { options_.response = response; }

    template <class Field> Mover with(Field graze_mover::*field, Field value) const {
        Mover mover = *this;
        mover.options_.*field = value;
        return mover;
    }

    graze_mover options_{};
};

} // namespace graze

#endif // GRAZE_OPTIONS_HPP
