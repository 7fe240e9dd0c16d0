// Part of graze.hpp: the builders of bodies, filters and movers.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_OPTIONS_HPP
#define GRAZE_OPTIONS_HPP

#include "queries.hpp"

#include <algorithm>
#include <cfloat>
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

// In the builders below, unlike in the option structs of graze.h, a 0 for layers, a mask, a slope or any other number
// means 0. As there, a zero vector for `one_way` or `up` means that there is none.

// A body to insert. Nothing is checked until then.
class Body {
public:
    static Body moving(Shape shape) { return {std::move(shape), false}; }
    static Body fixed(Shape shape) { return {std::move(shape), true}; }

    Body &at(Vec2 position) { return set(options_.position, position); }
    Body &rotated(float degrees) { return set(options_.degrees, degrees); }
    Body &layers(uint32_t bits) { return set(options_.layers, bits); }
    Body &mask(uint32_t bits) { return set(options_.mask, bits); }
    Body &sensor() { return set(options_.sensor, true); }
    Body &one_way(Vec2 normal) { return set(options_.one_way, normal); }
    Body &user_data(void *data) { return set(options_.user_data, data); }

private:
    friend class World;

    Body(Shape shape, bool is_fixed) : shape_(std::move(shape)) {
        options_.fixed = is_fixed;
        layers(1).mask(UINT32_MAX);
    }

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
        filter.layers_ = bits;
        return filter;
    }

    GRAZE_NODISCARD Filter without(BodyId body) const {
        Filter filter = *this;
        if (without_ != GRAZE_NO_BODY) filter.also_without_.push_back(without_);
        filter.without_ = body;
        return filter;
    }

    GRAZE_NODISCARD Filter without_sensors() const {
        Filter filter = *this;
        filter.without_sensors_ = true;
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
        graze_filter filter{};
        filter.layers = layers_;
        filter.without = without_;
        filter.without_sensors = without_sensors_;
        filter.context = const_cast<Filter *>(this);
        if (!also_without_.empty()) filter.also_without = also_without_.back();
        if (accept_ || layers_ == 0 || also_without_.size() > 1) filter.accept = accepts;
        return filter;
    }

private:
    static bool accepts(void *context, BodyId body) noexcept {
        const Filter &filter = *static_cast<const Filter *>(context);
        const std::vector<BodyId> &left_out = filter.also_without_;
        if (filter.layers_ == 0 || std::find(left_out.begin(), left_out.end(), body) != left_out.end()) return false;
        return !filter.accept_ || filter.accept_(body);
    }

    uint32_t layers_ = UINT32_MAX;
    BodyId without_ = GRAZE_NO_BODY;
    std::vector<BodyId> also_without_;
    bool without_sensors_ = false;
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
        return with(&graze_mover::max_slope_degrees, degrees == 0 ? FLT_MIN : degrees);
    }
    GRAZE_NODISCARD Mover step_height(float height) const { return with(&graze_mover::step_height, height); }
    GRAZE_NODISCARD Mover drop_through(bool drops = true) const { return with(&graze_mover::drop_through, drops); }
    GRAZE_NODISCARD Mover mask(uint32_t bits) const { return with(&graze_mover::mask, bits); }
    GRAZE_NODISCARD Mover pushes(uint32_t bits) const { return with(&graze_mover::pushes, bits); }
    GRAZE_NODISCARD Mover max_push_out(float length) const { return with(&graze_mover::max_push_out, length); }
    GRAZE_NODISCARD Mover corner_correction(float length) const {
        return with(&graze_mover::corner_correction, length);
    }
    GRAZE_NODISCARD Mover restitution(float share) const { return with(&graze_mover::restitution, share); }
    GRAZE_NODISCARD Mover friction(float coefficient) const { return with(&graze_mover::friction, coefficient); }

    const graze_mover &get() const noexcept { return options_; }

private:
    explicit Mover(graze_response response) {
        options_.response = response;
        options_.flags = GRAZE_ZERO_MEANS_ZERO;
        options_.mask = UINT32_MAX;
        options_.max_push_out = HUGE_VALF;
        options_.restitution = 1;
    }

    template <class Field> Mover with(Field graze_mover::*field, Field value) const {
        Mover mover = *this;
        mover.options_.*field = value;
        return mover;
    }

    graze_mover options_{};
};

} // namespace graze

#endif // GRAZE_OPTIONS_HPP
