// Part of graze.hpp: Tiled maps and LDtk projects. They need a library that was built with GRAZE_LEVELS.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_LEVELS_HPP
#define GRAZE_LEVELS_HPP

#include "world.hpp"

namespace graze {

// Says what collides. docs/levels.md explains the rules and their selectors.
class Rules {
public:
    Rules &layer(std::string name) { return add(GRAZE_RULE_LAYER, std::move(name)); }
    Rules &solid(std::string name) { return add(GRAZE_RULE_SOLID, std::move(name)); }
    Rules &level(std::string name) { return add(GRAZE_RULE_LEVEL, std::move(name)); }
    Rules &keep(std::string selector) { return add(GRAZE_RULE_KEEP, std::move(selector)); }
    Rules &skip(std::string selector) { return add(GRAZE_RULE_SKIP, std::move(selector)); }
    Rules &sensor(std::string selector) { return add(GRAZE_RULE_SENSOR, std::move(selector)); }
    Rules &one_way(std::string selector, Vec2 normal) { return add(GRAZE_RULE_ONE_WAY, std::move(selector), normal); }
    Rules &shape(std::string selector, Shape filling) {
        return add(GRAZE_RULE_SHAPE, std::move(selector), {}, std::move(filling));
    }
    Rules &fill_closed_polylines() { return add(GRAZE_RULE_FILL_CLOSED_POLYLINES, {}); }
    Rules &grids() { return add(GRAZE_RULE_GRIDS, {}); }
    Rules &pixels_per_unit(float pixels) { return add(GRAZE_RULE_PIXELS_PER_UNIT, {}, {}, {}, pixels); }
    Rules &y_up() { return add(GRAZE_RULE_Y_UP, {}); }

    // For graze.h. They are valid until these rules change.
    std::vector<graze_rule> get() const {
        std::vector<graze_rule> raw;
        raw.reserve(rules_.size());
        for (const Rule &rule : rules_)
            raw.push_back({rule.kind, rule.text.c_str(), rule.normal, rule.number, rule.filling.get()});
        return raw;
    }

private:
    struct Rule {
        graze_rule_kind kind;
        std::string text;
        Vec2 normal;
        float number;
        Shape filling;
    };

    Rules &add(graze_rule_kind kind, std::string text, Vec2 normal = {}, Shape filling = {}, float number = 0) {
        rules_.push_back({kind, std::move(text), normal, number, std::move(filling)});
        return *this;
    }

    std::vector<Rule> rules_;
};

// What a body was in the editor. Copies share it.
class Source {
public:
    explicit Source(graze_source *owned = nullptr) : handle_(owned, graze_source_free) {}

    // Its texts are valid while this source is.
    graze_source_info info() const {
        return detail::ask(graze_source_info{"", "", "", -1, -1, 0, 0, false}, graze_source_get_info, get());
    }
    Optional<graze_property> property(const std::string &name) const {
        return detail::find<graze_property>(graze_source_property, get(), name.c_str());
    }
    std::string text(const std::string &name) const { return *detail::text(graze_source_text, get(), name.c_str()); }

    const graze_source *get() const noexcept { return handle_.get(); }

private:
    std::shared_ptr<graze_source> handle_;
};

// The bodies of a level. Copies share them.
class Map {
public:
    static Result<Map> load(const std::string &path, const Rules &rules = {}) {
        return load_through(path, rules, nullptr, nullptr);
    }

    // `read(const std::string &path)` returns the contents of a file from your asset store as a std::string, or "" if
    // there is none. If it throws, the program ends.
    static Result<Map> load(const std::string &path, const Rules &rules,
                            std::function<std::string(const std::string &)> read) {
        Reader reader{std::move(read), {}};
        return load_through(path, rules, Reader::call, &reader);
    }

    graze_map_info info() const { return detail::ask(graze_map_info{}, graze_map_get_info, get()); }
    std::string warning(size_t index) const { return *detail::text(graze_map_warning, get(), index); }
    std::string level_name(size_t index) const { return *detail::text(graze_map_level_name, get(), index); }
    Result<Rect> level_bounds(size_t index) const {
        return detail::attempt<Rect>(graze_map_level_bounds, get(), index);
    }

    Result<Shape> shape(size_t index) const {
        const auto read = [&](graze_polygon **storage, graze_shape *out) {
            return graze_map_body(get(), index, storage, out, nullptr);
        };
        return detail::Shapes::receive(read);
    }

    // Refills `ids`, in the order of the map. The user data of each body is its index there.
    Status insert_into(World &world, std::vector<BodyId> &ids) const {
        return detail::fill(ids, info().body_count, graze_map_insert, get(), world.get());
    }
    Status insert_into(World &world) const { return Status(graze_map_insert(get(), world.get(), nullptr)); }

    Result<Source> source(size_t index) const {
        return own(detail::attempt<graze_source *>(graze_map_source, get(), index));
    }
    // In a grid, of the tile that was hit.
    Result<Source> source(const World &world, const Hit &hit) const {
        return own(detail::attempt<graze_source *>(graze_map_source_of_hit, get(), world.get(), &hit));
    }

    const graze_map *get() const noexcept { return handle_.get(); }

private:
    struct Reader {
        std::function<std::string(const std::string &)> read;
        std::string contents;

        static bool call(void *context, const char *path, const uint8_t **bytes, size_t *count) noexcept {
            Reader &reader = *static_cast<Reader *>(context);
            reader.contents = reader.read(path);
            *bytes = reinterpret_cast<const uint8_t *>(reader.contents.data());
            *count = reader.contents.size();
            return *count > 0;
        }
    };

    explicit Map(graze_map *owned) : handle_(owned, graze_map_free) {}

    static Result<Source> own(const Result<graze_source *> &made) { return {made.code(), Source(*made)}; }

    static Result<Map> load_through(const std::string &path, const Rules &rules, graze_read_fn read, void *context) {
        const std::vector<graze_rule> raw = rules.get();
        const auto made =
            detail::attempt<graze_map *>(graze_map_load, path.c_str(), raw.data(), raw.size(), read, context);
        return {made.code(), Map(*made)};
    }

    std::shared_ptr<graze_map> handle_;
};

} // namespace graze

#endif // GRAZE_LEVELS_HPP
