// Part of graze.hpp: grids, compounds, outlines and pixel masks.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef GRAZE_TERRAIN_HPP
#define GRAZE_TERRAIN_HPP

#include "shapes.hpp"

namespace graze {

using Cell = graze_cell;
using Pixel = graze_pixel;

// The `part` of a hit on it is the index of one of these shapes.
inline Result<Shape> compound(const std::vector<Shape> &parts) {
    std::vector<graze_shape> raw;
    raw.reserve(parts.size());
    for (const Shape &part : parts) raw.push_back(part.get());
    return detail::Shapes::make(graze_compound_new, raw.data(), raw.size());
}

// A chain of segments, from a braced list, or any array or container of vectors.
template <class Points = std::initializer_list<Vec2>> Result<Shape> polyline(const Points &points) {
    const std::vector<graze_vec2> raw = detail::vectors(points);
    return detail::Shapes::make(graze_compound_polyline, raw.data(), raw.size());
}

// Islands and holes, from simple rings that do not meet.
inline Result<Shape> outline(const std::vector<std::vector<Vec2>> &rings) {
    std::vector<graze_vec2> points;
    std::vector<size_t> lengths;
    for (const std::vector<Vec2> &ring : rings) {
        points.insert(points.end(), ring.begin(), ring.end());
        lengths.push_back(ring.size());
    }
    return detail::Shapes::make(graze_outline_new, points.data(), lengths.data(), lengths.size());
}

// The opaque pixels of a sprite. Copies share them.
class PixelMask {
public:
    // Takes over a handle, such as one from graze_sdl_mask.
    explicit PixelMask(graze_mask *owned = nullptr) : handle_(owned, graze_mask_free) {}

    // Set where alpha is above the threshold. The rows follow each other without a gap.
    static Result<PixelMask> from_rgba(uint32_t width, uint32_t height, const uint8_t *bytes, uint8_t threshold = 127) {
        return make(graze_mask_from_rgba, width, height, bytes, size_t{4} * width, threshold);
    }

    Pixel size() const { return detail::ask(Pixel{}, graze_mask_size, get()); }
    bool is_set(Pixel pixel) const { return detail::ask(false, graze_mask_get, get(), pixel); }

    // `offset` is the other's corner less this one's.
    bool overlaps(const PixelMask &other, Pixel offset) const {
        return detail::ask(false, graze_mask_overlaps, get(), other.get(), offset);
    }
    uint64_t overlap_area(const PixelMask &other, Pixel offset) const {
        return detail::ask<uint64_t>(0, graze_mask_overlap_area, get(), other.get(), offset);
    }
    Optional<Pixel> first_overlap(const PixelMask &other, Pixel offset) const {
        return detail::maybe<Pixel>(graze_mask_first_overlap, get(), other.get(), offset);
    }

    Result<PixelMask> flipped(bool x, bool y) const { return make(graze_mask_flipped, get(), x, y); }
    Result<PixelMask> rotated(float degrees) const { return make(graze_mask_rotated, get(), degrees); }
    Result<PixelMask> scaled(uint32_t width, uint32_t height) const {
        return make(graze_mask_scaled, get(), width, height);
    }
    Result<Shape> outline(float tolerance) const { return detail::Shapes::make(graze_mask_outline, get(), tolerance); }

    const graze_mask *get() const noexcept { return handle_.get(); }

private:
    template <class Function, class... Arguments>
    static Result<PixelMask> make(Function function, Arguments... arguments) {
        const auto made = detail::attempt<graze_mask *>(function, arguments...);
        return {made.code(), PixelMask(*made)};
    }

    std::shared_ptr<graze_mask> handle_;
};

// What a tile number stands for.
class Tile {
public:
    static Tile full() { return {}; }
    static Tile empty() {
        Tile tile;
        tile.options_.empty = true;
        return tile;
    }
    // In the cell's own coordinates.
    static Tile shape(Shape filling) {
        Tile tile;
        tile.shape_ = std::move(filling);
        return tile;
    }

    Tile &one_way(Vec2 normal) {
        options_.one_way = normal;
        return *this;
    }
    Tile &sensor() {
        options_.sensor = true;
        return *this;
    }
    // The tile is on only those of its body's layers that are among these.
    Tile &layers(uint32_t bits) {
        options_.optional_layers = {bits, true};
        return *this;
    }

    // For graze.h, or to read the fields. It is valid while this tile is.
    graze_tile get() const noexcept {
        graze_tile tile = options_;
        tile.shape = shape_.get();
        return tile;
    }

private:
    friend class Grid;

    graze_tile options_{};
    Shape shape_;
};

namespace detail {

// A graze_choose_fn for a context that is a `uint16_t(Cell, uint16_t)`. If that throws, the program ends.
template <class Choose> uint16_t choose_tile(void *context, Cell cell, uint16_t tile) noexcept {
    return static_cast<uint16_t>((*static_cast<Choose *>(context))(cell, tile));
}

} // namespace detail

// Cells with tile numbers. A copy, and a shape or a body that is made of it, do not see later edits.
class Grid {
public:
    static Result<Grid> create(uint32_t columns, uint32_t rows, Vec2 cell_size) {
        return of(detail::Shapes::make(graze_grid_new, columns, rows, cell_size));
    }
    static Result<Grid> from_pixels(const PixelMask &pixels, Vec2 cell_size) {
        return of(detail::Shapes::make(graze_grid_from_pixels, pixels.get(), cell_size));
    }

    // Of a shape that is a grid, such as a body's. Of any other, every call fails.
    explicit Grid(Shape shape) : shape_(std::move(shape)) {}
    operator Shape() const { return shape_; }

    graze_grid_size size() const { return detail::ask(graze_grid_size{}, graze_grid_get_size, get()); }
    Result<uint16_t> tile(Cell cell) const { return detail::attempt<uint16_t>(graze_grid_get, get(), cell); }
    Result<Tile> definition(uint16_t number) const {
        graze_polygon *storage = nullptr;
        const auto read = detail::attempt<graze_tile>(graze_grid_definition, get(), number, &storage);
        Tile meaning = Tile::shape(detail::Shapes::keep(read->shape));
        meaning.options_ = *read;
        graze_polygon_free(storage);
        return {read.code(), meaning};
    }
    Optional<Cell> cell_at(Vec2 point) const { return detail::maybe<Cell>(graze_grid_cell_at, get(), point); }
    Result<Cell> cell_of(uint32_t part) const { return detail::attempt<Cell>(graze_grid_cell_of, get(), part); }
    Result<Rect> cell_bounds(Cell cell) const { return detail::attempt<Rect>(graze_grid_cell_bounds, get(), cell); }
    // Zero where there is no surface.
    Vec2 slope_normal(Vec2 point, float radius) const {
        return detail::ask(graze_vec2{}, graze_grid_slope_normal, get(), point, radius);
    }

    Status set(Cell cell, uint16_t number) { return Status(graze_grid_set(unshared(), cell, number)); }
    Status define(uint16_t number, const Tile &meaning) {
        const graze_tile options = meaning.get();
        return Status(graze_grid_define(unshared(), number, &options));
    }
    Status fill(const Shape &brush, uint16_t number) {
        return Status(graze_grid_fill(unshared(), brush.get(), number));
    }
    // `choose(Cell, uint16_t)` returns the tile for a cell.
    template <class Choose> Status fill_with(const Shape &brush, Choose choose) {
        return Status(graze_grid_fill_with(unshared(), brush.get(), detail::choose_tile<Choose>, &choose));
    }

    const graze_grid *get() const noexcept {
        const graze_shape raw = shape_.get();
        return raw.kind >= GRAZE_SHAPE_POLYGON ? raw.as.grid : nullptr;
    }

private:
    static Result<Grid> of(const Result<Shape> &made) { return {made.code(), Grid(*made)}; }

    graze_grid *unshared() {
        if (!detail::Shapes::is_sole_owner(shape_)) shape_ = detail::Shapes::keep(shape_.get());
        return const_cast<graze_grid *>(get());
    }

    Shape shape_;
};

} // namespace graze

#endif // GRAZE_TERRAIN_HPP
