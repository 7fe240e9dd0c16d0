// Part of graze.hpp: the world, and movement.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_WORLD_HPP
#define GRAZE_WORLD_HPP

#include "options.hpp"
#include "terrain.hpp"

namespace graze {

using Pair = graze_pair;
using Event = graze_event;
using Move = graze_move;
using CrowdMove = graze_crowd_move;
using PairContact = graze_pair_contact;
using Crossing = graze_crossing;

// The velocity to go on with after a move.
inline Vec2 velocity(const Move &moved, Vec2 before) {
    return detail::ask<graze_vec2>(before, graze_move_velocity, &moved, before);
}

struct Nearest {
    BodyId body;
    float distance;
};

// A part of a body, where it is in the world.
struct PlacedPart {
    BodyId body;
    uint32_t part;
    Shape shape;
};

// A copy is a whole new world with the same ids. One that was moved from refuses every call.
class World {
public:
    World() : World(graze_world_new()) {}
    World(const World &other) : World(detail::ask<graze_world *>(nullptr, graze_world_clone, other.get())) {}
    World(World &&) noexcept = default;
    // It reuses this world's memory, so a rollback can do it every frame.
    World &operator=(const World &other) {
        if (this == &other) return *this;
        if (!get() || !other.get()) return *this = World(other);
        graze_world_restore(get(), other.get());
        return *this;
    }
    World &operator=(World &&) noexcept = default;
    ~World() = default;

    graze_world *get() noexcept { return handle_.get(); }
    const graze_world *get() const noexcept { return handle_.get(); }

    Result<BodyId> insert(const Body &plan) {
        return detail::attempt<BodyId>(graze_world_insert, get(), plan.shape_.get(), &plan.options_);
    }

    // Refills `ids`. If one body is bad, none is added.
    Status insert_all(const std::vector<Body> &plans, std::vector<BodyId> &ids) {
        std::vector<graze_shape> shapes;
        std::vector<graze_body_options> options;
        for (const Body &plan : plans) {
            shapes.push_back(plan.shape_.get());
            options.push_back(plan.options_);
        }
        return detail::fill(ids, plans.size(), graze_world_insert_all, get(), shapes.data(), options.data(),
                            plans.size());
    }

    // The calls on arrays. Their vectors must be equally long, and if one item is bad nothing changes.
    Status insert_many(const Body &plan, const std::vector<graze_vec2> &positions, std::vector<BodyId> &ids) {
        return detail::fill(ids, positions.size(), graze_world_insert_many, get(), plan.shape_.get(), &plan.options_,
                            positions.data(), positions.size());
    }
    Status remove_many(const std::vector<BodyId> &ids) {
        return Status(graze_world_remove_many(get(), ids.data(), ids.size()));
    }
    Status positions(const std::vector<BodyId> &ids, std::vector<graze_vec2> &out) const {
        return detail::fill(out, ids.size(), graze_world_positions, get(), ids.data(), ids.size());
    }
    // With no `degrees`, the bodies stay turned as they are.
    Status set_positions(const std::vector<BodyId> &ids, const std::vector<graze_vec2> &to,
                         const std::vector<float> &degrees = {}) {
        if (to.size() != ids.size() || (!degrees.empty() && degrees.size() != ids.size()))
            return detail::refuse("set_positions: `ids`, `to` and `degrees` must be equally long");
        const float *angles = degrees.empty() ? nullptr : degrees.data();
        return Status(graze_world_set_positions(get(), ids.data(), to.data(), angles, ids.size()));
    }
    Status move_many(const std::vector<BodyId> &ids, const std::vector<graze_vec2> &motions, const Mover &mover,
                     std::vector<CrowdMove> &out) {
        if (motions.size() != ids.size()) return detail::refuse("move_many: `ids` and `motions` must be equally long");
        return detail::fill(out, ids.size(), graze_world_move_many, get(), ids.data(), motions.data(), ids.size(),
                            &mover.get());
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
    Status set_swept(BodyId id, bool swept) { return Status(graze_world_set_swept(get(), id, swept)); }
    Status set_one_way(BodyId id, Vec2 normal) { return Status(graze_world_set_one_way(get(), id, normal)); }
    Status set_user_data(BodyId id, void *data) { return Status(graze_world_set_user_data(get(), id, data)); }
    Status mirror(BodyId id) { return Status(graze_world_mirror(get(), id)); }
    Status shift_origin(Vec2 offset) { return Status(graze_world_shift_origin(get(), offset)); }

    size_t size() const { return detail::ask<size_t>(0, graze_world_count, get()); }
    bool contains(BodyId id) const { return detail::ask(false, graze_world_contains, get(), id); }
    Status bodies(std::vector<BodyId> &out) const { return detail::refill(out, graze_world_bodies, get()); }
    Result<graze_body> body(BodyId id) const { return detail::attempt<graze_body>(graze_world_body, get(), id); }
    Result<Vec2> position(BodyId id) const { return detail::attempt<Vec2>(graze_world_position, get(), id); }
    Result<Shape> local_shape(BodyId id) const { return detail::Shapes::receive(graze_world_local_shape, get(), id); }
    Result<Shape> placed_shape(BodyId id) const { return detail::Shapes::receive(graze_world_placed_shape, get(), id); }

    Status pairs(std::vector<Pair> &out) { return detail::refill(out, graze_world_pairs, get()); }
    Status contacts(std::vector<PairContact> &out) { return detail::refill(out, graze_world_contacts, get()); }
    Status events(std::vector<Event> &out) { return detail::refill(out, graze_world_events, get()); }
    Status crossings(std::vector<Crossing> &out) { return detail::refill(out, graze_world_crossings, get()); }

    Status intersecting(const Shape &region, const Filter &filter, std::vector<BodyId> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_intersecting, get(), region.get(), &rules);
    }

    Status overlapping(const Shape &region, const Filter &filter, std::vector<BodyId> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_overlapping, get(), region.get(), &rules);
    }

    Optional<Hit> raycast(Vec2 from, Vec2 to, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        return detail::find<Hit>(graze_world_raycast, get(), from, to, &rules);
    }

    Status raycast_all(Vec2 from, Vec2 to, const Filter &filter, std::vector<Hit> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_raycast_all, get(), from, to, &rules);
    }

    Optional<Hit> cast(const Shape &moving, Vec2 motion, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        return detail::find<Hit>(graze_world_cast, get(), moving.get(), motion, &rules);
    }

    Status cast_all(const Shape &moving, Vec2 motion, const Filter &filter, std::vector<Hit> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_cast_all, get(), moving.get(), motion, &rules);
    }

    // The filter can leave out four bodies, and takes no `where`.
    Optional<Hit> cast_turning(const Shape &moving, Pose from, Pose to, const Filter &filter = {}) const {
        if (!leaves_out_few(filter)) return {};
        const graze_filter rules = filter.get();
        return detail::find<Hit>(graze_world_cast_turning, get(), moving.get(), from, to, &rules);
    }

    Status cast_turning_all(const Shape &moving, Pose from, Pose to, const Filter &filter,
                            std::vector<Hit> &out) const {
        const graze_filter rules = filter.get();
        return detail::refill(out, graze_world_cast_turning_all, get(), moving.get(), from, to, &rules);
    }

    Status shapes_in(const Rect &region, const Filter &filter, std::vector<PlacedPart> &out) const {
        const graze_filter rules = filter.get();
        const auto collect = [](void *parts, BodyId id, uint32_t part, graze_shape shape) noexcept {
            static_cast<std::vector<PlacedPart> *>(parts)->push_back({id, part, detail::Shapes::keep(shape)});
        };
        out.clear();
        return Status(graze_world_shapes_in(get(), region, &rules, collect, &out));
    }

    // The filter is as for `cast_turning`.
    Status visible_area(Vec2 eye, const Rect &region, const Filter &filter, std::vector<graze_vec2> &out) const {
        out.clear();
        const Status few = leaves_out_few(filter);
        const graze_filter rules = filter.get();
        return few ? detail::refill(out, graze_world_visible_area, get(), eye, region, &rules) : few;
    }

    Optional<Nearest> nearest(const Shape &from, float within = HUGE_VALF, const Filter &filter = {}) const {
        const graze_filter rules = filter.get();
        Nearest found{GRAZE_NO_BODY, 0};
        graze_world_nearest(get(), from.get(), within, &rules, &found.body, &found.distance);
        return found.body != GRAZE_NO_BODY ? Optional<Nearest>(found) : Optional<Nearest>();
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

    // Gives the share of the turn that was made.
    Result<float> turn_body(BodyId id, float degrees, const Mover &mover = Mover::slide()) {
        return detail::attempt<float>(graze_world_turn_body, get(), id, degrees, &mover.get());
    }

    // These refill `moved` with the bodies that were carried or pushed.
    Status move_platform(BodyId id, Vec2 motion, const Mover &riders, std::vector<Move> &moved) {
        return list_followers(graze_world_move_platform(get(), id, motion, &riders.get()), moved);
    }
    Status move_platform_to(BodyId id, Pose to, const Mover &riders, std::vector<Move> &moved) {
        return list_followers(graze_world_move_platform_to(get(), id, to, &riders.get()), moved);
    }

    Status attach(BodyId child, BodyId to) { return Status(graze_world_attach(get(), child, to)); }
    Status detach(BodyId child) { return Status(graze_world_detach(get(), child)); }
    BodyId parent(BodyId child) const { return detail::ask<BodyId>(GRAZE_NO_BODY, graze_world_parent, get(), child); }
    Result<Pose> local_pose(BodyId child) const { return detail::attempt<Pose>(graze_world_local_pose, get(), child); }
    Status set_local_pose(BodyId child, Pose to) { return Status(graze_world_set_local_pose(get(), child, to)); }
    Status separate(uint32_t layers, float share, const Mover &mover = Mover::slide()) {
        return Status(graze_world_separate(get(), layers, share, &mover.get()));
    }
    Status pushed(std::vector<BodyId> &out) const { return detail::refill(out, graze_world_pushed, get()); }
    bool fits(BodyId id, const Shape &as, Vec2 at, const Mover &mover = Mover::slide()) const {
        return detail::ask(false, graze_world_fits, get(), id, as.get(), at, &mover.get());
    }
    Optional<graze_vec2> free_spot(BodyId id, Vec2 around, float within, const Mover &mover = Mover::slide()) const {
        return detail::maybe<graze_vec2>(graze_world_free_spot, get(), id, around, within, &mover.get());
    }

    Result<uint16_t> tile(BodyId id, Cell cell) const {
        return detail::attempt<uint16_t>(graze_world_tile, get(), id, cell);
    }
    Status set_tile(BodyId id, Cell cell, uint16_t number) {
        return Status(graze_world_set_tile(get(), id, cell, number));
    }
    Status fill_tiles(BodyId id, const Shape &brush, uint16_t number) {
        return Status(graze_world_fill_tiles(get(), id, brush.get(), number));
    }
    // `choose(Cell, uint16_t)` returns the tile for a cell.
    template <class Choose> Status fill_tiles_with(BodyId id, const Shape &brush, Choose choose) {
        return Status(graze_world_fill_tiles_with(get(), id, brush.get(), detail::choose_tile<Choose>, &choose));
    }
    Status parts(BodyId id, const Shape &region, std::vector<uint32_t> &out) const {
        return detail::refill(out, graze_world_parts, get(), id, region.get());
    }
    // Zero where there is no surface.
    Vec2 slope_normal(BodyId id, Vec2 point, float radius) const {
        return detail::ask(graze_vec2{}, graze_world_slope_normal, get(), id, point, radius);
    }

    Status save(std::vector<uint8_t> &out) const { return detail::refill(out, graze_world_save, get()); }
    static Result<World> load(const uint8_t *bytes, size_t count) {
        const auto made = detail::attempt<graze_world *>(graze_world_load, bytes, count);
        return {made.code(), World(*made)};
    }

    using Namer = std::function<std::string(BodyId)>;
    Result<std::string> svg(Namer name = {}) const { return write(graze_world_svg, std::move(name)); }
    Result<std::string> scene(Namer name = {}) const { return write(graze_world_scene, std::move(name)); }

private:
    struct Naming {
        Namer name;
        std::string last;

        static const char *call(void *context, BodyId id) noexcept {
            Naming &naming = *static_cast<Naming *>(context);
            if (naming.name) naming.last = naming.name(id);
            return naming.last.c_str();
        }
    };

    explicit World(graze_world *owned) : handle_(owned, graze_world_free) {}

    static Status leaves_out_few(const Filter &filter) {
        if (filter.also_without_.empty()) return Status(GRAZE_OK);
        return detail::refuse("`without` holds at most four bodies for this query: leave out more by their layers");
    }

    Status list_followers(graze_status code, std::vector<Move> &moved) const {
        moved.clear();
        return code == GRAZE_OK ? detail::refill(moved, graze_world_platform_moves, get()) : Status(code);
    }

    template <class Function> Result<std::string> write(Function function, Namer name) const {
        Naming naming{std::move(name), {}};
        return detail::text(function, get(), Naming::call, &naming);
    }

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
