// Grids, compounds, outlines and masks.

#include "level.h"

#include <math.h>

static uint16_t spare_bedrock(void *context, graze_cell cell, uint16_t tile) {
    *(uint32_t *)context += cell.column;
    return tile == 9 ? tile : 0;
}

static void a_grid_is_edited_and_names_its_cells(graze_world *world) {
    graze_grid *grid;
    graze_hit hit;
    graze_cell cell;
    graze_rect bounds;
    graze_grid_size size;
    graze_vec2 normal;
    uint16_t tile;
    bool found;
    OK(graze_grid_new(8, 4, vec(10, 10), &grid));
    OK(graze_grid_fill(grid, graze_shape_rect(0, 30, 80, 10), 1));
    OK(graze_grid_define(grid, 2, &(graze_tile){.shape = graze_shape_rect(0, 6, 10, 4), .one_way = {0, -1}}));
    OK(graze_grid_define(grid, 3, &(graze_tile){.sensor = true}));
    OK(graze_grid_define(grid, 4, &(graze_tile){.empty = true}));
    for (uint16_t row = 0; row < 3; row++) OK(graze_grid_set(grid, (graze_cell){2, row}, (uint16_t)(4 - row)));
    CHECK(graze_grid_get_size(grid, &size) == GRAZE_OK && size.columns == 8 && size.rows == 4);
    CHECK(graze_grid_cell_at(grid, vec(25, 15), &found, &cell) == GRAZE_OK && found && cell.column == 2 &&
          cell.row == 1);
    CHECK(graze_grid_cell_bounds(grid, cell, &bounds) == GRAZE_OK && is_at(bounds.max, 30, 20));
    CHECK(graze_grid_slope_normal(grid, vec(60, 30), 12, &normal) == GRAZE_OK && is_at(normal, 0, -1));

    const graze_body_id level = ADD(world, graze_shape_of(grid), .fixed = true, .position = {100, 0});
    OK(graze_world_raycast(world, vec(125, 0), vec(125, 40), &(graze_filter){.without_sensors = true}, &hit));
    CHECK(hit.point.y == 26 && graze_grid_cell_of(grid, hit.part, &cell) == GRAZE_OK && cell.row == 2);
    uint32_t parts[4], columns = 0;
    size_t count;
    OK(graze_world_parts(world, level, graze_shape_point(125, 15), parts, 4, &count));
    CHECK(count == 1 && parts[0] == 10);
    CHECK(graze_world_slope_normal(world, level, vec(160, 30), 12, &normal) == GRAZE_OK && is_at(normal, 0, -1));

    OK(graze_world_set_tile(world, level, (graze_cell){6, 3}, 9));
    OK(graze_world_fill_tiles_with(world, level, graze_shape_rect(155, 31, 10, 2), spare_bedrock, &columns));
    CHECK(columns == 5 + 6 && graze_world_tile(world, level, (graze_cell){6, 3}, &tile) == GRAZE_OK && tile == 9);
    CHECK(graze_world_tile(world, level, (graze_cell){5, 3}, &tile) == GRAZE_OK && tile == 0);
    CHECK(graze_grid_get(grid, (graze_cell){5, 3}, &tile) == GRAZE_OK && tile == 1);
    OK(graze_grid_fill_with(grid, graze_shape_point(55, 35), spare_bedrock, &columns));
    CHECK(graze_grid_get(grid, (graze_cell){5, 3}, &tile) == GRAZE_OK && tile == 0);

    graze_shape shape;
    OK(graze_world_fill_tiles(world, level, graze_shape_point(105, 5), 7));
    OK(graze_world_local_shape(world, level, &grid, &shape));
    CHECK(shape.kind == GRAZE_SHAPE_GRID && graze_grid_get(grid, (graze_cell){0, 0}, &tile) == GRAZE_OK && tile == 7);

    FAILS(graze_grid_set(grid, (graze_cell){8, 0}, 1), INVALID_ARGUMENT, "8");
    FAILS(graze_grid_set(NULL, cell, 1), NULL, "`grid`");
    FAILS(graze_grid_new(9000, 9000, vec(1, 1), &grid), TOO_LARGE, "9000");
    FAILS(graze_grid_new(1, 1, vec(NAN, 1), &grid), NOT_FINITE, "cell_size");
    FAILS(graze_grid_define(grid, 5, &(graze_tile){.shape = shape}), INVALID_ARGUMENT, "grid");
    FAILS(graze_grid_fill_with(grid, shape, NULL, NULL), NULL, "`choose`");
    FAILS(graze_grid_slope_normal(grid, vec(0, 0), NAN, &normal), NOT_FINITE, "radius");
    FAILS(graze_polygon_vertices(grid, NULL, 0, &count), INVALID_ARGUMENT, "another kind");
    FAILS(graze_world_parts(world, level + 1, shape, parts, 4, &count), STALE_BODY, "");
    graze_grid_free(grid);
}

static void compounds_and_outlines_are_shapes(void) {
    const graze_vec2 rings[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {3, 3}, {6, 3}, {3, 6}};
    graze_outline *frame;
    graze_compound *both, *line;
    graze_shape parts[2];
    graze_hit hit;
    size_t count;
    bool yes;
    OK(graze_outline_new(rings, (size_t[]){4, 3}, 2, &frame));
    CHECK(graze_intersects(graze_shape_of(frame), graze_shape_point(4, 4), &yes) == GRAZE_OK && !yes);
    FAILS(graze_outline_ring(frame, 1, NULL, 0, &count), SHORT_BUFFER, "needs 3");
    FAILS(graze_outline_new(rings, (size_t[]){4, 2}, 2, &frame), BAD_POLYGON, "ring 1");
    FAILS(graze_outline_new(rings, (size_t[]){SIZE_MAX, 2}, 2, &frame), TOO_LARGE, "points");

    OK(graze_compound_new((graze_shape[]){graze_shape_circle(20, 1, 1), graze_shape_of(frame)}, 2, &both));
    graze_outline_free(frame);
    CHECK(graze_raycast(graze_shape_of(both), vec(-5, 1), vec(30, 1), &hit) == GRAZE_OK && hit.part == 1);
    FAILS(graze_compound_shapes(both, parts, 1, &count), SHORT_BUFFER, "needs 2");
    OK(graze_compound_shapes(both, parts, 2, &count));
    CHECK(parts[0].kind == GRAZE_SHAPE_CIRCLE && parts[1].kind == GRAZE_SHAPE_OUTLINE);
    graze_outline_free((graze_outline *)parts[1].as.outline);
    FAILS(graze_compound_new((graze_shape[]){parts[0], graze_shape_point(NAN, 0)}, 2, &line), NOT_FINITE, "shapes[1]");
    OK(graze_compound_polyline(rings, 3, &line));
    CHECK(graze_raycast(graze_shape_of(line), vec(20, 4), vec(0, 4), &hit) == GRAZE_OK && hit.part == 1);
    graze_compound_free(line);
    graze_compound_free(both);
}

static void masks_meet_pixel_by_pixel(void) {
    // An L of three pixels, with 4 bytes of padding between its rows and none after them.
    const uint8_t bytes[20] = {[3] = 255, [7] = 100, [11] = 255, [15] = 101, [19] = 255};
    graze_mask *mask, *mirrored, *turned;
    graze_pixel pixel;
    uint64_t area;
    bool yes;
    OK(graze_mask_from_rgba(2, 2, bytes, 12, 100, &mask));
    OK(graze_mask_flipped(mask, true, false, &mirrored));
    OK(graze_mask_rotated(mask, 180, &turned));
    CHECK(graze_mask_size(mask, &pixel) == GRAZE_OK && pixel.x == 2 && pixel.y == 2);
    CHECK(graze_mask_get(turned, (graze_pixel){0, 1}, &yes) == GRAZE_OK && !yes);
    CHECK(graze_mask_overlaps(mask, mask, (graze_pixel){1, -1}, &yes) == GRAZE_OK && !yes);
    CHECK(graze_mask_overlap_area(mask, mirrored, (graze_pixel){0, 0}, &area) == GRAZE_OK && area == 2);
    OK(graze_mask_first_overlap(mask, mirrored, (graze_pixel){0, 0}, &yes, &pixel));
    CHECK(yes && pixel.x == 0 && pixel.y == 1);

    graze_outline *outline;
    graze_grid *grid;
    float distances[2];
    OK(graze_mask_outline(mask, 0, &outline));
    OK(graze_grid_from_pixels(mask, vec(1, 1), &grid));
    OK(graze_distance(graze_shape_of(outline), graze_shape_point(2, 0), &distances[0]));
    OK(graze_distance(graze_shape_of(grid), graze_shape_point(2, 0), &distances[1]));
    CHECK(distances[0] == 1 && distances[1] == 1);
    FAILS(graze_mask_from_rgba(2, 2, bytes, 7, 0, &mask), INVALID_ARGUMENT, "pitch");
    FAILS(graze_mask_from_rgba(2, 2, NULL, 8, 0, &mask), NULL, "bytes");
    FAILS(graze_mask_overlaps(mask, NULL, pixel, &yes), NULL, "`b`");
    FAILS(graze_mask_rotated(mask, NAN, &turned), NOT_FINITE, "degrees");
    graze_outline_free(outline);
    graze_grid_free(grid);
    graze_mask_free(mask);
    graze_mask_free(mirrored);
    graze_mask_free(turned);
}

void test_terrain(void) {
    in_a_new_world(a_grid_is_edited_and_names_its_cells);
    compounds_and_outlines_are_shapes();
    masks_meet_pixel_by_pixel();
}
