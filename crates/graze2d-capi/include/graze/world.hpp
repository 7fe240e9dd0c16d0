// Part of graze.hpp: the world, and movement.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_WORLD_HPP
#define GRAZE_WORLD_HPP

#include "queries.hpp"

#include <algorithm>
#include <cfloat>
#include <functional>

namespace graze {

using BodyId = graze_body_id;
using Pair = graze_pair;
using Event = graze_event;
using Move = graze_move;

enum class Response : graze_response {
    Slide = GRAZE_SLIDE,
    Stop = GRAZE_STOP,
    Bounce = GRAZE_BOUNCE,
    PassThrough = GRAZE_PASS_THROUGH,
    Ignore = GRAZE_IGNORE,
};

// In the builders below, unlike in the option structs of graze.h, a 0 for layers, a mask or a slope means 0.
// As there, a zero vector for `one_way` or `up` means that there is none.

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
    [[nodiscard]] static Filter all() { return {}; }

    [[nodiscard]] static Filter layers(uint32_t bits) {
        Filter filter;
        filter.layers_ = bits;
        return filter;
    }

    [[nodiscard]] Filter without(BodyId body) const {
        Filter filter = *this;
        if (without_ != GRAZE_NO_BODY) filter.also_without_.push_back(without_);
        filter.without_ = body;
        return filter;
    }

    [[nodiscard]] Filter without_sensors() const {
        Filter filter = *this;
        filter.without_sensors_ = true;
        return filter;
    }

    // `accept` may ask the world questions, but cannot change it. If it throws, the program ends.
    [[nodiscard]] Filter where(std::function<bool(BodyId)> accept) const {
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
        if (accept_ || layers_ == 0 || !also_without_.empty()) filter.accept = accepts;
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

    [[nodiscard]] Mover max_slope_degrees(float degrees) const {
        return with(&graze_mover::max_slope_degrees, degrees == 0 ? FLT_MIN : degrees);
    }
    [[nodiscard]] Mover step_height(float height) const { return with(&graze_mover::step_height, height); }
    [[nodiscard]] Mover drop_through(bool drops = true) const { return with(&graze_mover::drop_through, drops); }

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

// The velocity to go on with after a move.
inline Vec2 velocity(const Move &moved, Vec2 before) {
    return detail::ask<graze_vec2>(before, graze_move_velocity, &moved, before);
}

struct Nearest {
    BodyId body;
    float distance;
};

// A copy is a whole new world with the same ids. One that was moved from refuses every call.
class World {
public:
    World() : World(graze_world_new()) {}
    World(const World &other) : World(detail::ask<graze_world *>(nullptr, graze_world_clone, other.get())) {}
    World(World &&) noexcept = default;
    World &operator=(const World &other) { return *this = World(other); }
    World &operator=(World &&) noexcept = default;
    ~World() = default;

    graze_world *get() noexcept { return handle_.get(); }
    const graze_world *get() const noexcept { return handle_.get(); }

    Result<BodyId> insert(const Body &plan) {
        const auto id = detail::attempt<BodyId>(graze_world_insert, get(), plan.shape_.get(), &plan.options_);
        if (id && plan.options_.layers == 0) set_layers(*id, 0);
        if (id && plan.options_.mask == 0) set_mask(*id, 0);
        return id;
    }

    Status remove(BodyId id) { return Status(graze_world_remove(get(), id)); }
    Status set_position(BodyId id, Vec2 to) { return Status(graze_world_set_position(get(), id, to)); }
    Status set_rotation(BodyId id, float degrees) { return Status(graze_world_set_rotation(get(), id, degrees)); }
    Status set_pose(BodyId id, Vec2 to, float degrees) {
        return Status(graze_world_set_pose(get(), id, {to, degrees}));
    }
    Status set_shape(BodyId id, const Shape &to) { return Status(graze_world_set_shape(get(), id, to.get())); }
    Status set_layers(BodyId id, uint32_t bits) { return Status(graze_world_set_layers(get(), id, bits)); }
    Status set_mask(BodyId id, uint32_t bits) { return Status(graze_world_set_mask(get(), id, bits)); }
    Status set_sensor(BodyId id, bool sensor) { return Status(graze_world_set_sensor(get(), id, sensor)); }
    Status set_user_data(BodyId id, void *data) { return Status(graze_world_set_user_data(get(), id, data)); }

    size_t size() const { return detail::ask<size_t>(0, graze_world_count, get()); }
    bool contains(BodyId id) const { return detail::ask(false, graze_world_contains, get(), id); }
    Status bodies(std::vector<BodyId> &out) const { return detail::refill(out, graze_world_bodies, get()); }
    Result<graze_body> body(BodyId id) const { return detail::attempt<graze_body>(graze_world_body, get(), id); }
    Result<Vec2> position(BodyId id) const { return detail::attempt<Vec2>(graze_world_position, get(), id); }
    Result<Shape> local_shape(BodyId id) const { return Shape::receive(graze_world_local_shape, get(), id); }
    Result<Shape> placed_shape(BodyId id) const { return Shape::receive(graze_world_placed_shape, get(), id); }

    Status pairs(std::vector<Pair> &out) { return detail::refill(out, graze_world_pairs, get()); }
    Status events(std::vector<Event> &out) { return detail::refill(out, graze_world_events, get()); }

    Status intersecting(const Shape &region, const Filter &filter, std::vector<BodyId> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_intersecting, get(), region.get(), &rules);
    }

    Status overlapping(const Shape &region, const Filter &filter, std::vector<BodyId> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_overlapping, get(), region.get(), &rules);
    }

    std::optional<Hit> raycast(Vec2 from, Vec2 to, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        return detail::find<Hit>(graze_world_raycast, get(), from, to, &rules);
    }

    Status raycast_all(Vec2 from, Vec2 to, const Filter &filter, std::vector<Hit> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_raycast_all, get(), from, to, &rules);
    }

    std::optional<Hit> cast(const Shape &moving, Vec2 motion, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        return detail::find<Hit>(graze_world_cast, get(), moving.get(), motion, &rules);
    }

    Status cast_all(const Shape &moving, Vec2 motion, const Filter &filter, std::vector<Hit> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_cast_all, get(), moving.get(), motion, &rules);
    }

    std::optional<Nearest> nearest(const Shape &from, float within = HUGE_VALF, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        Nearest found{GRAZE_NO_BODY, 0};
        graze_world_nearest(get(), from.get(), within, &rules, &found.body, &found.distance);
        return found.body != GRAZE_NO_BODY ? std::optional(found) : std::nullopt;
    }

    Result<Move> move_body(BodyId id, Vec2 motion, const Mover &mover = Mover::slide()) {
        return detail::attempt<Move>(graze_world_move_body, get(), id, motion, &mover.get());
    }

    // `respond(const Hit &)` returns a Response. It may ask the world questions, but cannot change it. If it throws,
    // the program ends.
    template <class Respond> Result<Move> move_body(BodyId id, Vec2 motion, const Mover &mover, Respond respond) {
        const graze_mover options = responding(mover, respond);
        return detail::attempt<Move>(graze_world_move_body, get(), id, motion, &options);
    }

    Result<Move> preview_move(BodyId id, Vec2 motion, const Mover &mover = Mover::slide()) const {
        return detail::attempt<Move>(graze_world_preview_move, get(), id, motion, &mover.get());
    }

    template <class Respond>
    Result<Move> preview_move(BodyId id, Vec2 motion, const Mover &mover, Respond respond) const {
        const graze_mover options = responding(mover, respond);
        return detail::attempt<Move>(graze_world_preview_move, get(), id, motion, &options);
    }

    // Refills `moved` with the bodies that were carried or pushed.
    Status move_platform(BodyId id, Vec2 motion, const Mover &riders, std::vector<Move> &moved) {
        const Status status(graze_world_move_platform(get(), id, motion, &riders.get()));
        moved.clear();
        return status ? detail::refill(moved, graze_world_platform_moves, get()) : status;
    }

private:
    explicit World(graze_world *owned) : handle_(owned, graze_world_free) {}

    template <class Respond> static graze_mover responding(const Mover &mover, Respond &respond) {
        graze_mover options = mover.get();
        options.context = &respond;
        options.respond = [](void *context, const Hit *hit) noexcept {
            const Response response = (*static_cast<Respond *>(context))(*hit);
            return static_cast<graze_response>(response);
        };
        return options;
    }

    std::unique_ptr<graze_world, decltype(&graze_world_free)> handle_;
};

} // namespace graze

#endif // GRAZE_WORLD_HPP
