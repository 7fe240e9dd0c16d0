// graze2d for C: exact collision detection and movement for 2D games.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Errors.    A call that can fail returns a graze_status, and graze_last_error() says why. A failed call changes
//            nothing, its outputs included.
// Pointers.  NULL is an error unless a call says otherwise. Any other pointer must be valid for its type and count.
//            An output may share memory with an input.
// Lists.     A call with `out, capacity, count` sets *count to the length of the whole answer. If that exceeds
//            `capacity`, it fills `out` with what fits and returns GRAZE_ERROR_SHORT_BUFFER. With a capacity of 0,
//            `out` may be NULL.
// Text.      It is UTF-8. As an output it is a list of chars that counts its final 0, and has that even if it is cut.
// Options.   Start an option struct as `= {0}` or with designated initialisers, or pass NULL: what you leave out has its
//            default. Where that is not zero, the field begins with `optional_` and is set by a macro, so that a 0
//            means 0: {.response = GRAZE_BOUNCE, GRAZE_RESTITUTION(0)}.
// Callbacks. One may ask its world anything that takes a const world. A change gets GRAZE_ERROR_BUSY. It must
//            return: no longjmp and no C++ exception may leave it.
// Threads.   Any number may share a const handle. A change needs the handle to itself.

#ifndef GRAZE_H
#define GRAZE_H

// Generated from the Rust source. To update: GRAZE_UPDATE=1 cargo test -p graze2d-capi

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header.
#define GRAZE_VERSION_MAJOR 0
#define GRAZE_VERSION_MINOR 2
#define GRAZE_VERSION_PATCH 0

// These set the optional fields, among the designated initialisers of a graze_body_options, a graze_tile, a
// graze_filter or a graze_mover.
#define GRAZE_LAYERS(bits) .optional_layers = {(bits), true}
#define GRAZE_MASK(bits) .optional_mask = {(bits), true}
#define GRAZE_MAX_SLOPE_DEGREES(degrees) .optional_max_slope_degrees = {(degrees), true}
#define GRAZE_MAX_PUSH_OUT(distance) .optional_max_push_out = {(distance), true}
#define GRAZE_RESTITUTION(share) .optional_restitution = {(share), true}

// Finds the pairs among many rects. It keeps only buffers between calls, and allocates nothing once they are warm.
typedef struct graze_finder graze_finder;

// The bodies of a Tiled map or an LDtk project, in the editor's pixels with y pointing down, unless
// rules say otherwise. It never changes.
typedef struct graze_map graze_map;

// The opaque pixels of a sprite. It lives on whole pixels, is no shape, and never changes.
typedef struct graze_mask graze_mask;

// A convex or concave polygon. A world keeps its own copy, so the handle may be freed once it is inserted.
typedef struct graze_polygon graze_polygon;

// What a body was in the editor. It does not need its map to stay alive.
typedef struct graze_source graze_source;

// Bodies that can be changed and asked about in any order. There is no step to call.
typedef struct graze_world graze_world;

// GRAZE_OK or a GRAZE_ERROR_ code. More codes may be added.
typedef int32_t graze_status;

// A point or a vector. Nothing assumes that y is up or down.
typedef struct graze_vec2 {
    float x;
    float y;
} graze_vec2;

// Where a shape goes: it is turned about the origin, then moved by the position.
typedef struct graze_pose {
    graze_vec2 position;
    // A positive angle turns the x axis towards the y axis. Quarter turns are exact.
    float degrees;
} graze_pose;

// One of the GRAZE_SHAPE_ constants. More kinds may be added.
typedef uint32_t graze_shape_kind;

// A line segment, ends included.
typedef struct graze_segment {
    graze_vec2 a;
    graze_vec2 b;
} graze_segment;

// An axis-aligned rectangle, edges included, as two opposite corners. As an input, they may be in any order.
typedef struct graze_rect {
    graze_vec2 min;
    graze_vec2 max;
} graze_rect;

// A disc.
typedef struct graze_circle {
    graze_vec2 center;
    float radius;
} graze_circle;

// A segment with a radius.
typedef struct graze_capsule {
    graze_vec2 a;
    graze_vec2 b;
    float radius;
} graze_capsule;

// Cells in columns and rows, each with a tile number. Tile 0 is empty, and the rest are full until they are defined.
// A world keeps its own copy: edit that with graze_world_set_tile.
//
// This and the next two are the same type of handle as a polygon, so any `storage` can hold any of them, and
// graze_shape_of makes a shape of each. A call that is given the wrong kind refuses it.
typedef struct graze_polygon graze_grid;

// Several shapes as one.
typedef struct graze_polygon graze_compound;

// Islands and holes.
typedef struct graze_polygon graze_outline;

// The numbers of a shape.
typedef union graze_shape_data {
    graze_vec2 point;
    graze_segment segment;
    graze_rect rect;
    graze_circle circle;
    graze_capsule capsule;
    // This and the rest are borrowed: the handle must be alive whenever the shape is passed to a call.
    const graze_polygon *polygon;
    const graze_grid *grid;
    const graze_compound *compound;
    const graze_outline *outline;
} graze_shape_data;

// Any shape. It owns nothing, so copy and drop it freely. The graze_shape_ functions that make one check nothing;
// the call that uses it does.
typedef struct graze_shape {
    graze_shape_kind kind;
    graze_shape_data as;
} graze_shape;

// The size of a grid.
typedef struct graze_grid_size {
    uint32_t columns;
    uint32_t rows;
    graze_vec2 cell_size;
} graze_grid_size;

// A cell of a grid.
typedef struct graze_cell {
    uint32_t column;
    uint32_t row;
} graze_cell;

// The same for the bits of some layers.
typedef struct graze_optional_bits {
    uint32_t value;
    bool is_set;
} graze_optional_bits;

// What a tile number stands for. All zero, or NULL, is a solid that fills its cell.
typedef struct graze_tile {
    // Unless zeroed, any shape but a grid, in the cell's own coordinates. It may overhang.
    graze_shape shape;
    // Unless zero, the tile is solid only to a mover that arrives from the side that this normal points to.
    graze_vec2 one_way;
    // Found and reported, but never in a mover's way.
    bool sensor;
    // Nothing at all, as for a decoration.
    bool empty;
    // The tile is on only those of its body's layers that are among these: GRAZE_LAYERS(bits). The default is all.
    graze_optional_bits optional_layers;
} graze_tile;

// Sees a cell and its tile, and returns the tile to put there. It cannot ask the grid or its world anything.
typedef uint16_t (*graze_choose_fn)(void *context, graze_cell cell, uint16_t tile);

// A pixel of a mask, its size, or an offset in pixels.
typedef struct graze_pixel {
    int32_t x;
    int32_t y;
} graze_pixel;

// GRAZE_APART, GRAZE_TOUCHING or GRAZE_OVERLAPPING.
typedef uint32_t graze_relation;

// How two shapes meet. All zero if they are apart.
typedef struct graze_contact {
    // Whether the shapes touch or overlap.
    bool found;
    // A unit vector out of the second shape, towards the first.
    graze_vec2 normal;
    // How far the first shape must move along the normal to end the overlap. Zero only when they just touch.
    float depth;
    // 1, or 2 where a face lies on a face.
    uint32_t point_count;
    // Where the first shape, once pushed out, touches the second.
    graze_vec2 points[2];
} graze_contact;

// The name of a body in one world and its clones. Once the body is removed it is stale, and never names another.
typedef uint64_t graze_body_id;

// Where a ray or a moving shape first meets a shape. All zero for a miss.
typedef struct graze_hit {
    // Whether anything was hit.
    bool found;
    // Whether they overlapped from the start. Then `time` is 0, and `normal` is that of their contact.
    bool started_inside;
    // The share of the way that was made, from 0 to 1, rounded towards the start.
    float time;
    // Where they meet.
    graze_vec2 point;
    // A unit vector out of the shape that was hit.
    graze_vec2 normal;
    // In a world, the body that was hit.
    graze_body_id body;
    // The index of the part in a compound, `row * columns + column` in a grid, and otherwise 0.
    uint32_t part;
    // These two are for graze_hit_outside.
    float clearance;
    int8_t retreat[2];
} graze_hit;

// A rect of whole pixels, with the layout and the rules of SDL_Rect: it holds its low edges but not its high ones,
// and is empty when `w` or `h` is 0 or less. Answers are right even when x + w overflows.
typedef struct graze_irect {
    int32_t x;
    int32_t y;
    int32_t w;
    int32_t h;
} graze_irect;

// Two indices into the arrays that were given.
typedef struct graze_index_pair {
    uint32_t a;
    uint32_t b;
} graze_index_pair;

// Options for a new body. All zero gives a solid, moving body at the origin.
typedef struct graze_body_options {
    // The offset that is added to the shape.
    graze_vec2 position;
    // How the shape is turned about its origin, as in graze_pose.
    float degrees;
    // The layers that the body is on, one to a bit: GRAZE_LAYERS(bits). The default is 1.
    graze_optional_bits optional_layers;
    // The layers that it meets: GRAZE_MASK(bits). The default is all. Two bodies meet when each one's mask holds a
    // layer of the other.
    graze_optional_bits optional_mask;
    // Scenery. Two fixed bodies never make a pair, and they cost a frame nothing. One can still be moved.
    bool fixed;
    // Found and reported like any other body, but never blocks a mover.
    bool sensor;
    // graze_world_crossings finds all that the body has met on its way, however fast both were.
    bool swept;
    // Unless zero, the body is solid only to a mover that arrives from the side that this normal points to.
    graze_vec2 one_way;
    // Yours. The library never follows it.
    void *user_data;
} graze_body_options;

// A body as it is now. The fields are those of graze_body_options.
typedef struct graze_body {
    graze_vec2 position;
    float degrees;
    uint32_t layers;
    uint32_t mask;
    bool fixed;
    bool sensor;
    bool swept;
    // Zero, or of unit length and turned with the body.
    graze_vec2 one_way;
    void *user_data;
    // The bounds of the placed shape.
    graze_rect bounds;
} graze_body;

// Two bodies that meet. `a` has the lower index.
typedef struct graze_pair {
    graze_body_id a;
    graze_body_id b;
    // GRAZE_OVERLAPPING or GRAZE_TOUCHING.
    graze_relation relation;
} graze_pair;

// Two bodies that meet, and how. The normal points out of `b`, towards `a`.
typedef struct graze_pair_contact {
    graze_pair pair;
    graze_contact contact;
} graze_pair_contact;

// GRAZE_BEGAN or GRAZE_ENDED.
typedef uint32_t graze_event_kind;

// Two bodies began or ended overlapping. `a` has the lower index.
typedef struct graze_event {
    graze_body_id a;
    graze_body_id b;
    graze_event_kind kind;
} graze_event;

// Two bodies that have run into each other. The hit is that of graze_cast_moving, for `a` against `b`.
typedef struct graze_crossing {
    graze_pair pair;
    graze_hit hit;
} graze_crossing;

// Says whether a query considers a body. It may be asked about bodies that are not in the answer.
typedef bool (*graze_accept_fn)(void *context, graze_body_id body);

// Which bodies a query considers. All zero, or NULL, takes every body that is on a layer.
typedef struct graze_filter {
    // Only bodies on one of these layers: GRAZE_LAYERS(bits). The default is all.
    graze_optional_bits optional_layers;
    // Leaves out sensors.
    bool without_sensors;
    // Up to four bodies to leave out, such as both ends of a line of sight. The rest is GRAZE_NO_BODY.
    graze_body_id without[4];
    // Unless NULL, decides about the bodies that pass the rest.
    graze_accept_fn accept;
    // Handed to `accept`.
    void *context;
    // Up to four bodies whose whole families are left out, such as a fighter with its hurtbox and sword.
    graze_body_id without_family[4];
    // Rays, casts and sight meet a one-way solid as a mover does: only from the side that its normal points to.
    bool heeding_one_way;
} graze_filter;

// Sees one part of a body, where it is in the world. The shape is valid until this returns.
typedef void (*graze_visit_fn)(void *context, graze_body_id body, uint32_t part, graze_shape shape);

// What a moving body does when it meets a solid: GRAZE_SLIDE, GRAZE_STOP and so on.
typedef uint32_t graze_response;

// A number that may be left out. Set it by its macro, such as GRAZE_RESTITUTION(0), or as `{0, true}`.
typedef struct graze_optional_float {
    float value;
    bool is_set;
} graze_optional_float;

// Sees every hit of a move, in order, and picks the response. A sensor never blocks, whatever the answer.
// Until the move ends, the world shows the moving body where it started.
typedef graze_response (*graze_respond_fn)(void *context, const graze_hit *hit);

// How a body moves. All zero, or NULL, slides. There is no skin or tolerance to choose.
typedef struct graze_mover {
    // The response to every solid.
    graze_response response;
    // Unless zero, the mover is a platformer: it slides, and tells floors from walls and ceilings.
    graze_vec2 up;
    // A platformer's steepest floor, below 90: GRAZE_MAX_SLOPE_DEGREES(degrees). The default is 46.
    graze_optional_float optional_max_slope_degrees;
    // The highest step that a platformer walks up, or stays on the ground walking down.
    float step_height;
    // Whether this move ignores one-way bodies. One such move is enough to drop through the one underfoot.
    bool drop_through;
    // Only bodies on these layers block the move: GRAZE_MASK(bits). The default is all.
    graze_optional_bits optional_mask;
    // The layers of the moving bodies that it pushes, such as crates.
    uint32_t pushes;
    // With no room so near, a body that starts inside solids stays, and is crushed: GRAZE_MAX_PUSH_OUT(distance).
    // There is no limit by default.
    graze_optional_float optional_max_push_out;
    // A body that clips a corner by no more than this is shifted past it.
    float corner_correction;
    // The share of its speed into a surface that a bounce gives back: GRAZE_RESTITUTION(share). The default is 1.
    graze_optional_float optional_restitution;
    // Coulomb's coefficient: a hit takes this share of its impulse off the speed along the surface.
    float friction;
    // Unless NULL, picks each response in place of `response`.
    graze_respond_fn respond;
    // Handed to `respond`.
    void *context;
    // Unless GRAZE_NO_BODY, the family that this body is in is not there for the move: a bullet passes its shooter.
    graze_body_id without_family;
    // For the riders of a platform: it goes only as far as it can without crushing one, as a door does.
    bool without_crushing;
} graze_mover;

// What came of a move. In its hits, `time` is the share of the move that had been used.
typedef struct graze_move {
    // The body that moved.
    graze_body_id body;
    // Its position afterwards.
    graze_vec2 position;
    // Whether a platformer ended on a floor.
    bool on_floor;
    // Whether the body ran into a wall. To any mover but a platformer, every solid is a wall.
    bool on_wall;
    // Whether a platformer ran into a ceiling.
    bool on_ceiling;
    // Whether the body had nowhere to go, and was left in a solid or behind the platform that pushed it.
    bool crushed;
    // The floor that a platformer ended on.
    graze_hit floor;
    // The last wall that the body ran into. Its normal is the way to jump off it.
    graze_hit wall;
    // The last ceiling that a platformer ran into.
    graze_hit ceiling;
    // The first solid that the body met and did not ignore.
    graze_hit hit;
    // The first sensor that the body entered, even if it left it again.
    graze_hit sensor;
    // The first body that it pushed, or tried to.
    graze_hit pushed;
    // How far its floor or its parent has moved it since its own last move. Add it to the velocity of a jump.
    graze_vec2 carried;
    // For graze_move_velocity: what became of a unit velocity along x, and of one along y.
    double correction[4];
} graze_move;

// What came of one move of many.
typedef struct graze_crowd_move {
    graze_vec2 position;
    // The motion to go on with, as by graze_move_velocity.
    graze_vec2 motion;
    // These four are as in graze_move.
    bool on_floor;
    bool on_wall;
    bool on_ceiling;
    bool crushed;
} graze_crowd_move;

// Gives the name of a body in UTF-8, or NULL for none. The text is copied at once.
typedef const char *(*graze_name_fn)(void *context, graze_body_id body);

// One of the GRAZE_RULE_ constants. docs/levels.md explains them, and their selectors.
typedef uint32_t graze_rule_kind;

// Says what collides.
typedef struct graze_rule {
    graze_rule_kind kind;
    // A name or a selector.
    const char *text;
    graze_vec2 normal;
    float number;
    graze_shape shape;
} graze_rule;

// Sets `*bytes` and `*count` to the contents of a file, or returns false. They are copied at once.
typedef bool (*graze_read_fn)(void *context, const char *path, const uint8_t **bytes, size_t *count);

// What a map holds.
typedef struct graze_map_info {
    size_t body_count;
    size_t warning_count;
    // The levels of an LDtk project that were loaded.
    size_t level_count;
    graze_vec2 size;
    graze_vec2 tile_size;
} graze_map_info;

// The texts belong to the source, and are "" if there are none.
typedef struct graze_source_info {
    const char *name;
    // Its class.
    const char *kind;
    // Its layer after that one's groups, as in "Cave/Walls".
    const char *layer;
    // The id of its object, or -1 for a cell.
    int64_t id;
    // The id of its tile or the value of its IntGrid, or -1.
    int64_t tile;
    // Of a cell.
    int32_t column;
    int32_t row;
    // Whether the editor shows its layer.
    bool visible;
} graze_source_info;

// A custom property, or a field of LDtk. All zero if there is none.
typedef struct graze_property {
    bool found;
    // A number, an object's id, or a bool as 0 or 1.
    double number;
    // The items of a list.
    size_t count;
} graze_property;

// The call succeeded.
#define GRAZE_OK 0

// A pointer that is needed is NULL.
#define GRAZE_ERROR_NULL 1

// A number is NaN or infinite.
#define GRAZE_ERROR_NOT_FINITE 2

// An argument is out of its range: a negative radius or an unknown kind, say.
#define GRAZE_ERROR_INVALID_ARGUMENT 3

// An outline has no area, or crosses itself.
#define GRAZE_ERROR_BAD_POLYGON 4

// The id names no body of this world.
#define GRAZE_ERROR_STALE_BODY 5

// The answer does not fit the buffer. The count holds the length needed.
#define GRAZE_ERROR_SHORT_BUFFER 6

// The handle is in use, by the call that runs this callback or by another thread.
#define GRAZE_ERROR_BUSY 7

// A count or a result exceeds what the library can hold.
#define GRAZE_ERROR_TOO_LARGE 8

// A bug in the library. A handle that was being changed can only be freed.
#define GRAZE_ERROR_INTERNAL 9

// A file or saved bytes cannot be read, or are damaged.
#define GRAZE_ERROR_BAD_DATA 10

// The library was built without this part.
#define GRAZE_ERROR_UNSUPPORTED 11

// No shape, as in a zeroed graze_shape. Every call refuses it.
#define GRAZE_SHAPE_NONE 0

// The shape is `as.point`.
#define GRAZE_SHAPE_POINT 1

// The shape is `as.segment`.
#define GRAZE_SHAPE_SEGMENT 2

// The shape is `as.rect`.
#define GRAZE_SHAPE_RECT 3

// The shape is `as.circle`.
#define GRAZE_SHAPE_CIRCLE 4

// The shape is `as.capsule`.
#define GRAZE_SHAPE_CAPSULE 5

// The shape is `as.polygon`.
#define GRAZE_SHAPE_POLYGON 6

// The shape is `as.grid`.
#define GRAZE_SHAPE_GRID 7

// The shape is `as.compound`.
#define GRAZE_SHAPE_COMPOUND 8

// The shape is `as.outline`.
#define GRAZE_SHAPE_OUTLINE 9

// The shapes share no point.
#define GRAZE_APART 0

// The shapes share a point, but do not overlap.
#define GRAZE_TOUCHING 1

// A point of one shape lies strictly inside the other, or two segments cross at a point that ends neither.
#define GRAZE_OVERLAPPING 2

// The id of no body.
#define GRAZE_NO_BODY 0

// The bodies overlap, and did not before.
#define GRAZE_BEGAN 1

// The bodies overlapped, and now they do not, or one has been removed and its id is stale.
#define GRAZE_ENDED 2

// The rest of the move goes along the surface.
#define GRAZE_SLIDE 0

// The move ends there.
#define GRAZE_STOP 1

// The rest of the move is reflected, and loses speed only by the mover's restitution and friction.
#define GRAZE_BOUNCE 2

// The body goes on through, and the meeting counts as a hit.
#define GRAZE_PASS_THROUGH 3

// The body goes on as if the solid were not there. Only a callback can choose this.
#define GRAZE_IGNORE 4

// The body bounces off in another direction. A callback chooses this by returning graze_redirect(direction).
#define GRAZE_REDIRECT 5

// Reads only the layers that rules name, and the solid ones.
#define GRAZE_RULE_LAYER 1

// Keeps every tile of the layer that is named.
#define GRAZE_RULE_SOLID 2

// Keeps what the selector picks, such as "collides" or "class=wall", and leaves out all that no rule picks.
#define GRAZE_RULE_KEEP 3

// Leaves out what the selector picks.
#define GRAZE_RULE_SKIP 4

// Keeps it as a sensor.
#define GRAZE_RULE_SENSOR 5

// Keeps it as one-way, with the rule's `normal`.
#define GRAZE_RULE_ONE_WAY 6

// Keeps these tiles, with the rule's `shape`.
#define GRAZE_RULE_SHAPE 7

// Reads a polyline that ends where it starts as a solid polygon. It needs no text.
#define GRAZE_RULE_FILL_CLOSED_POLYLINES 8

// Makes each layer of cells one grid. It needs no text.
#define GRAZE_RULE_GRIDS 9

// Reads only the levels or worlds of an LDtk project that rules name.
#define GRAZE_RULE_LEVEL 10

// Gives the map in units of the rule's `number` of pixels. It needs no text.
#define GRAZE_RULE_PIXELS_PER_UNIT 11

// Negates every y. It needs no text.
#define GRAZE_RULE_Y_UP 12

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library that is running, such as "0.2.0".
const char *graze_version(void);

// Why this thread's last failed call failed, in UTF-8, or "" if none has. A call that succeeds leaves it alone.
// The text belongs to the thread, and its next failure overwrites it.
const char *graze_last_error(void);

// Sets this thread's last error back to "".
void graze_clear_error(void);

// Sets this thread's last error to a copy of `message`, for layers over this API. NULL counts as "".
void graze_set_error(const char *message);

// The pose on the way between two, at a `time` from 0 to 1. It turns the shorter way round.
graze_status graze_pose_lerp(graze_pose from, graze_pose to, float time, graze_pose *out);

// Where a `child` is in the world, given its pose in the coordinates of its `parent`.
graze_status graze_pose_multiply(graze_pose parent, graze_pose child, graze_pose *out);

// The pose that undoes another, up to rounding. It takes a point of the world into a body's own coordinates.
graze_status graze_pose_inverse(graze_pose pose, graze_pose *out);

// Places a point, as graze_placed does a shape.
graze_status graze_pose_transform(graze_pose pose, graze_vec2 point, graze_vec2 *out);

// A single point.
graze_shape graze_shape_point(float x, float y);

// The segment from `a` to `b`.
graze_shape graze_shape_segment(graze_vec2 a, graze_vec2 b);

// The rect from (x, y) to (x + w, y + h), each sum rounded once. A negative size spans the other way.
graze_shape graze_shape_rect(float x, float y, float w, float h);

// The rect with these two opposite corners.
graze_shape graze_shape_corners(graze_vec2 min, graze_vec2 max);

// The disc around (x, y).
graze_shape graze_shape_circle(float x, float y, float radius);

// All points within `radius` of the segment from `a` to `b`.
graze_shape graze_shape_capsule(graze_vec2 a, graze_vec2 b, float radius);

// A shape that borrows a polygon.
graze_shape graze_shape_polygon(const graze_polygon *polygon);

// A shape that borrows a polygon, a grid, a compound or an outline.
graze_shape graze_shape_of(const graze_polygon *handle);

// Checks a shape, as every call that takes one does.
graze_status graze_check(graze_shape shape);

// The smallest rect that holds a shape, rounded outwards.
graze_status graze_bounds(graze_shape shape, graze_rect *out);

// A shape turned and moved, each coordinate rounded once. A rect becomes a polygon, except by quarter turns.
//
// A result that needs a handle, as a polygon does, is kept in `*storage`, which `out` then borrows. Start with
// `*storage` as NULL: the call makes a handle there, or overwrites the one that it finds. Free it with
// graze_polygon_free. `storage` itself may be NULL if no such shape can result.
graze_status graze_placed(graze_shape shape,
                          graze_pose pose,
                          graze_polygon **storage,
                          graze_shape *out);

// A shape scaled about the origin. A negative factor mirrors it. A round shape that is scaled unevenly becomes a polygon
// within 0.5% of it. `storage` is as for graze_placed.
graze_status graze_scaled(graze_shape shape,
                          graze_vec2 factors,
                          graze_polygon **storage,
                          graze_shape *out);

// Makes the polygon with this outline, in either winding. Repeated and collinear vertices are dropped.
graze_status graze_polygon_new(const graze_vec2 *points, size_t point_count, graze_polygon **out);

// Makes the smallest convex polygon that holds all the points.
graze_status graze_polygon_convex_hull(const graze_vec2 *points, size_t point_count, graze_polygon **out);

// Makes an ellipse with these radii along x and y, as a convex polygon that is within 0.5% of it.
graze_status graze_polygon_ellipse(graze_vec2 center, graze_vec2 radii, graze_polygon **out);

// Makes a slice of a disc, such as a cone of vision. It opens by `degrees` in all, half to each side of `direction`.
graze_status graze_polygon_sector(graze_vec2 center,
                                  float radius,
                                  graze_vec2 direction,
                                  float degrees,
                                  graze_polygon **out);

// Frees a polygon. NULL is allowed.
void graze_polygon_free(graze_polygon *polygon);

// Lists the corners, wound so that the signed area is positive: anticlockwise if y is up.
graze_status graze_polygon_vertices(const graze_polygon *polygon,
                                    graze_vec2 *out,
                                    size_t capacity,
                                    size_t *count);

// Whether a polygon has no dent.
graze_status graze_polygon_is_convex(const graze_polygon *polygon, bool *out);

// Makes an empty grid of up to 8,192² cells, whose first cell starts at the origin.
graze_status graze_grid_new(uint32_t columns, uint32_t rows, graze_vec2 cell_size, graze_grid **out);

// Frees a grid. NULL is allowed.
void graze_grid_free(graze_grid *grid);

// The columns, the rows and the size of a cell.
graze_status graze_grid_get_size(const graze_grid *grid, graze_grid_size *out);

// The tile in a cell.
graze_status graze_grid_get(const graze_grid *grid, graze_cell cell, uint16_t *out);

// Puts a tile in a cell.
graze_status graze_grid_set(graze_grid *grid, graze_cell cell, uint16_t tile);

// Says what a tile number stands for, also in the cells that already have it.
graze_status graze_grid_define(graze_grid *grid, uint16_t tile, const graze_tile *meaning);

// What a tile number stands for. `storage` is as for graze_placed.
graze_status graze_grid_definition(const graze_grid *grid,
                                   uint16_t tile,
                                   graze_polygon **storage,
                                   graze_tile *out);

// Puts a tile in every cell that a shape overlaps.
graze_status graze_grid_fill(graze_grid *grid, graze_shape shape, uint16_t tile);

// Like graze_grid_fill, with the tile that `choose` picks for each cell.
graze_status graze_grid_fill_with(graze_grid *grid, graze_shape shape, graze_choose_fn choose, void *context);

// The cell that holds a point. `found` is false outside the grid.
graze_status graze_grid_cell_at(const graze_grid *grid, graze_vec2 point, bool *found, graze_cell *out);

// The cell that the `part` of a hit is.
graze_status graze_grid_cell_of(const graze_grid *grid, uint32_t part, graze_cell *out);

// The smallest rect that holds a cell.
graze_status graze_grid_cell_bounds(const graze_grid *grid, graze_cell cell, graze_rect *out);

// The normal of the ground within `radius` of a point, smoothed over its pixels. Zero where there is no surface.
graze_status graze_grid_slope_normal(const graze_grid *grid,
                                     graze_vec2 point,
                                     float radius,
                                     graze_vec2 *out);

// Makes a compound of these parts. The `part` of a hit on it is the index of one.
graze_status graze_compound_new(const graze_shape *shapes, size_t shape_count, graze_compound **out);

// Makes a chain of segments. Part `i` runs from point `i` to the next.
graze_status graze_compound_polyline(const graze_vec2 *points, size_t point_count, graze_compound **out);

// Frees a compound. NULL is allowed.
void graze_compound_free(graze_compound *compound);

// Lists the parts. Each that is no plain value borrows a new handle, which is yours to free. That is
// so only if all fit: a short buffer gets nothing but the count.
graze_status graze_compound_shapes(const graze_compound *compound,
                                   graze_shape *out,
                                   size_t capacity,
                                   size_t *count);

// Makes islands and holes from simple rings that do not meet. A point is inside if an odd number of them hold it.
// `points` has the rings one after the other, and `lengths` the number of points in each.
graze_status graze_outline_new(const graze_vec2 *points,
                               const size_t *lengths,
                               size_t ring_count,
                               graze_outline **out);

// Frees an outline. NULL is allowed.
void graze_outline_free(graze_outline *outline);

// Lists the corners of one ring. Past the last ring there are none.
graze_status graze_outline_ring(const graze_outline *outline,
                                size_t ring,
                                graze_vec2 *out,
                                size_t capacity,
                                size_t *count);

// Makes a mask of up to 8,192² pixels, set where alpha is above `threshold`. A pixel is 4 bytes with alpha last, and
// `pitch` is the number of bytes from one row to the next.
graze_status graze_mask_from_rgba(uint32_t width,
                                  uint32_t height,
                                  const uint8_t *bytes,
                                  size_t pitch,
                                  uint8_t threshold,
                                  graze_mask **out);

// Frees a mask. NULL is allowed.
void graze_mask_free(graze_mask *mask);

// The width and the height.
graze_status graze_mask_size(const graze_mask *mask, graze_pixel *out);

// Whether a pixel is set. None outside the mask is.
graze_status graze_mask_get(const graze_mask *mask, graze_pixel pixel, bool *out);

// Whether two masks share a set pixel. `offset` is the corner of `b` less that of `a`.
graze_status graze_mask_overlaps(const graze_mask *a,
                                 const graze_mask *b,
                                 graze_pixel offset,
                                 bool *out);

// How many set pixels they share.
graze_status graze_mask_overlap_area(const graze_mask *a,
                                     const graze_mask *b,
                                     graze_pixel offset,
                                     uint64_t *out);

// The first that they share, in reading order and in the pixels of `a`.
graze_status graze_mask_first_overlap(const graze_mask *a,
                                      const graze_mask *b,
                                      graze_pixel offset,
                                      bool *found,
                                      graze_pixel *out);

// Makes a mirrored copy.
graze_status graze_mask_flipped(const graze_mask *mask, bool x, bool y, graze_mask **out);

// Makes a copy that is turned about its middle, and large enough to hold the result.
graze_status graze_mask_rotated(const graze_mask *mask, float degrees, graze_mask **out);

// Makes a copy of another size. Each pixel is the one that its centre came from.
graze_status graze_mask_scaled(const graze_mask *mask, uint32_t width, uint32_t height, graze_mask **out);

// Makes a shape of the set pixels, whose edges stray from theirs by at most `tolerance` pixels.
graze_status graze_mask_outline(const graze_mask *mask, float tolerance, graze_outline **out);

// Makes a grid with a cell for each pixel: tile 1 where that is set.
graze_status graze_grid_from_pixels(const graze_mask *mask, graze_vec2 cell_size, graze_grid **out);

// Whether two shapes are apart, touching or overlapping. Like every yes/no answer, it is exact.
graze_status graze_get_relation(graze_shape a, graze_shape b, graze_relation *out);

// Whether two shapes overlap. Touching does not count.
graze_status graze_overlaps(graze_shape a, graze_shape b, bool *out);

// Whether two shapes share a point. Touching counts, so with a point shape this asks whether the other holds it.
graze_status graze_intersects(graze_shape a, graze_shape b, bool *out);

// How deep `a` is in `b`, and which way is out.
graze_status graze_get_contact(graze_shape a, graze_shape b, graze_contact *out);

// The gap between two shapes. Zero exactly when they intersect.
graze_status graze_distance(graze_shape a, graze_shape b, float *out);

// The shortest segment from a point of `a` to a point of `b`. None is found if they overlap.
graze_status graze_nearest_points(graze_shape a, graze_shape b, bool *found, graze_segment *out);

// Where the segment from `from` to `to` first meets a shape. Touching counts.
graze_status graze_raycast(graze_shape shape,
                           graze_vec2 from,
                           graze_vec2 to,
                           graze_hit *out);

// When `a`, moving by `motion`, first runs into `b`. Sliding along a surface, or leaving one, is no hit.
graze_status graze_cast(graze_shape a, graze_vec2 motion, graze_shape b, graze_hit *out);

// Like graze_cast, while `b` moves too.
graze_status graze_cast_moving(graze_shape a,
                               graze_vec2 a_motion,
                               graze_shape b,
                               graze_vec2 b_motion,
                               graze_hit *out);

// A point beside that of a hit, and apart from the face that was hit: where the next ray starts, when light bounces.
graze_status graze_hit_outside(const graze_hit *hit, graze_vec2 *out);

// The part of a segment that lies in a rect or on its edge, in the same direction.
graze_status graze_clip_segment(graze_rect rect,
                                graze_segment segment,
                                bool *found,
                                graze_segment *out);

// Whether two rects share a pixel.
bool graze_irect_overlaps(graze_irect a, graze_irect b);

// Whether a rect holds the pixel (x, y).
bool graze_irect_contains(graze_irect rect, int32_t x, int32_t y);

// The pixels that both rects hold, or the zero rect.
graze_irect graze_irect_intersection(graze_irect a, graze_irect b);

// The smallest rect that holds the pixels of both. GRAZE_ERROR_TOO_LARGE if its size does not fit.
graze_status graze_irect_union(graze_irect a, graze_irect b, graze_irect *out);

// Makes a finder. Never NULL.
graze_finder *graze_finder_new(void);

// Frees a finder. NULL is allowed.
graze_status graze_finder_free(graze_finder *finder);

// Lists each two rects that overlap or touch: once, the lower index first. An empty array may be NULL.
graze_status graze_finder_within(graze_finder *finder,
                                 const graze_rect *rects,
                                 size_t rect_count,
                                 graze_index_pair *out,
                                 size_t capacity,
                                 size_t *count);

// Lists each rect of `left` (as `a`) and rect of `right` (as `b`) that overlap or touch.
graze_status graze_finder_between(graze_finder *finder,
                                  const graze_rect *left,
                                  size_t left_count,
                                  const graze_rect *right,
                                  size_t right_count,
                                  graze_index_pair *out,
                                  size_t capacity,
                                  size_t *count);

// Like graze_finder_within, for pixel rects that share a pixel. Exact for all 32-bit values.
graze_status graze_finder_within_irects(graze_finder *finder,
                                        const graze_irect *rects,
                                        size_t rect_count,
                                        graze_index_pair *out,
                                        size_t capacity,
                                        size_t *count);

// Like graze_finder_between, for pixel rects that share a pixel. Exact for all 32-bit values.
graze_status graze_finder_between_irects(graze_finder *finder,
                                         const graze_irect *left,
                                         size_t left_count,
                                         const graze_irect *right,
                                         size_t right_count,
                                         graze_index_pair *out,
                                         size_t capacity,
                                         size_t *count);

// Makes an empty world. Never NULL.
graze_world *graze_world_new(void);

// Makes a copy that has the same ids, and goes on exactly as the original would.
graze_status graze_world_clone(const graze_world *world, graze_world **out);

// Frees a world. NULL is allowed. It fails only from one of the world's own callbacks.
graze_status graze_world_free(graze_world *world);

// Makes the point `offset` the origin, so that a world without end keeps its precision. No event, floor or bond is lost.
graze_status graze_world_shift_origin(graze_world *world,
                                      graze_vec2 offset);

// The number of bodies.
graze_status graze_world_count(const graze_world *world, size_t *out);

// Whether an id names a body of the world.
graze_status graze_world_contains(const graze_world *world, graze_body_id id, bool *out);

// Lists all bodies, by rising index.
graze_status graze_world_bodies(const graze_world *world, graze_body_id *out, size_t capacity, size_t *count);

// A small number that no other living body of the world has, for side tables. It is reused after a removal.
size_t graze_body_index(graze_body_id id);

// Adds a body. `options` and `id` may be NULL.
graze_status graze_world_insert(graze_world *world,
                                graze_shape shape,
                                const graze_body_options *options,
                                graze_body_id *id);

// Adds many bodies, far faster than one by one. If one is bad, none is added. `options` and `ids` may each be NULL, or
// else have `count` items too.
graze_status graze_world_insert_all(graze_world *world,
                                    const graze_shape *shapes,
                                    const graze_body_options *options,
                                    size_t count,
                                    graze_body_id *ids);

// Removes a body. The next graze_world_events ends its overlaps.
graze_status graze_world_remove(graze_world *world, graze_body_id id);

// Everything about a body but its shape.
graze_status graze_world_body(const graze_world *world, graze_body_id id, graze_body *out);

// A body's position.
graze_status graze_world_position(const graze_world *world, graze_body_id id, graze_vec2 *out);

// A body's shape as it was given. `storage` is as for graze_placed.
graze_status graze_world_local_shape(const graze_world *world,
                                     graze_body_id id,
                                     graze_polygon **storage,
                                     graze_shape *out);

// A body's shape where it is in the world. `storage` is as for graze_placed.
graze_status graze_world_placed_shape(const graze_world *world,
                                      graze_body_id id,
                                      graze_polygon **storage,
                                      graze_shape *out);

// Puts a body at a position, whatever is there or on the way.
graze_status graze_world_set_position(graze_world *world, graze_body_id id, graze_vec2 position);

// Sets how a body's shape is turned about its origin.
graze_status graze_world_set_rotation(graze_world *world, graze_body_id id, float degrees);

// Sets a body's position and rotation at once.
graze_status graze_world_set_pose(graze_world *world, graze_body_id id, graze_pose pose);

// Gives a body another shape, in the same pose.
graze_status graze_world_set_shape(graze_world *world, graze_body_id id, graze_shape shape);

// Turns a body to face the other way: negates x in its own coordinates, with all that is attached to it. Doing so twice
// gives the same bits back.
graze_status graze_world_mirror(graze_world *world, graze_body_id id);

// Sets the layers that a body is on. On none, it meets nothing and no query finds it.
graze_status graze_world_set_layers(graze_world *world, graze_body_id id, uint32_t layers);

// Sets the layers that a body meets.
graze_status graze_world_set_mask(graze_world *world, graze_body_id id, uint32_t mask);

// Makes a body a sensor, or solid.
graze_status graze_world_set_sensor(graze_world *world, graze_body_id id, bool sensor);

// Makes a body swept, or not. Its way starts anew where it stands, so call this after a teleport.
graze_status graze_world_set_swept(graze_world *world, graze_body_id id, bool swept);

// Makes a body solid only from the side that a normal points to, or with a zero vector from all sides.
graze_status graze_world_set_one_way(graze_world *world, graze_body_id id, graze_vec2 normal);

// Sets a body's user data.
graze_status graze_world_set_user_data(graze_world *world, graze_body_id id, void *user_data);

// Lists each two bodies that meet and that overlap or touch, once. Sensors count; two fixed bodies do not.
graze_status graze_world_pairs(graze_world *world, graze_pair *out, size_t capacity, size_t *count);

// Lists the same pairs, each with its contact.
graze_status graze_world_contacts(graze_world *world,
                                  graze_pair_contact *out,
                                  size_t capacity,
                                  size_t *count);

// Lists the pairs that ended, and then those that began, overlapping since the last call.
//
// A short buffer loses nothing: the next call lists all the same events again, followed by any newer ones.
graze_status graze_world_events(graze_world *world, graze_event *out, size_t capacity, size_t *count);

// Lists each two bodies that have run into each other since the last call, earliest first. At least one is swept, and
// has gone straight from where it stood then. Any other has stood where it is.
//
// A short buffer loses nothing: the next call lists the same again, and leaves newer ones to the call after it.
graze_status graze_world_crossings(graze_world *world,
                                   graze_crossing *out,
                                   size_t capacity,
                                   size_t *count);

// Lists the bodies that a shape overlaps or touches. With a point shape, those that hold the point.
graze_status graze_world_intersecting(const graze_world *world,
                                      graze_shape shape,
                                      const graze_filter *filter,
                                      graze_body_id *out,
                                      size_t capacity,
                                      size_t *count);

// Lists the bodies that a shape overlaps. Touching is not enough.
graze_status graze_world_overlapping(const graze_world *world,
                                     graze_shape shape,
                                     const graze_filter *filter,
                                     graze_body_id *out,
                                     size_t capacity,
                                     size_t *count);

// The first body on the way from `from` to `to`. Touching counts.
graze_status graze_world_raycast(const graze_world *world,
                                 graze_vec2 from,
                                 graze_vec2 to,
                                 const graze_filter *filter,
                                 graze_hit *out);

// Lists every body on the way from `from` to `to`, earliest first.
graze_status graze_world_raycast_all(const graze_world *world,
                                     graze_vec2 from,
                                     graze_vec2 to,
                                     const graze_filter *filter,
                                     graze_hit *out,
                                     size_t capacity,
                                     size_t *count);

// The first body that a moving shape runs into. Sliding along one is no hit.
graze_status graze_world_cast(const graze_world *world,
                              graze_shape shape,
                              graze_vec2 motion,
                              const graze_filter *filter,
                              graze_hit *out);

// Lists every body that a moving shape runs into, earliest first.
graze_status graze_world_cast_all(const graze_world *world,
                                  graze_shape shape,
                                  graze_vec2 motion,
                                  const graze_filter *filter,
                                  graze_hit *out,
                                  size_t capacity,
                                  size_t *count);

// The first body that a shape runs into as it goes from one pose to another, as graze_pose_lerp does: a sword's swing.
// It stops on the free side, within 16 float steps of the surface. The filter must have no callback, and leave out
// at most four bodies and families in all.
graze_status graze_world_cast_turning(const graze_world *world,
                                      graze_shape shape,
                                      graze_pose from,
                                      graze_pose to,
                                      const graze_filter *filter,
                                      graze_hit *out);

// Lists every body that it runs into, earliest first. Any filter will do.
graze_status graze_world_cast_turning_all(const graze_world *world,
                                          graze_shape shape,
                                          graze_pose from,
                                          graze_pose to,
                                          const graze_filter *filter,
                                          graze_hit *out,
                                          size_t capacity,
                                          size_t *count);

// The body nearest to a shape, at most `within` away, which may be INFINITY. If there is none, it is GRAZE_NO_BODY
// at an infinite distance. `distance` may be NULL.
graze_status graze_world_nearest(const graze_world *world,
                                 graze_shape shape,
                                 float within,
                                 const graze_filter *filter,
                                 graze_body_id *out,
                                 float *distance);

// Shows `visit` each part that a region overlaps or touches, so one for each tile of a grid. They serve for drawing what
// collides, or for building a navigation mesh.
graze_status graze_world_shapes_in(const graze_world *world,
                                   graze_rect region,
                                   const graze_filter *filter,
                                   graze_visit_fn visit,
                                   void *context);

// Lists the outline of what an eye sees of a region: for a light and its shadows, or for fog of war. Triangles from the
// eye to each two neighbours fill the area. There are no points if the eye is inside a body, or outside the region.
// The filter is as for graze_world_cast_turning.
graze_status graze_world_visible_area(const graze_world *world,
                                      graze_vec2 eye,
                                      graze_rect region,
                                      const graze_filter *filter,
                                      graze_vec2 *out,
                                      size_t capacity,
                                      size_t *count);

// For a callback to return: the body goes off in this direction at its own speed, as from a paddle.
graze_response graze_redirect(graze_vec2 direction);

// Moves a body by `motion`, as far as the solids that it meets allow. At any speed it passes through none, and if
// it starts free it ends free. One that starts inside solids is pushed out first. `mover` and `out` may be NULL.
graze_status graze_world_move_body(graze_world *world,
                                   graze_body_id id,
                                   graze_vec2 motion,
                                   const graze_mover *mover,
                                   graze_move *out);

// What graze_world_move_body would give. Nothing moves.
graze_status graze_world_preview_move(const graze_world *world,
                                      graze_body_id id,
                                      graze_vec2 motion,
                                      const graze_mover *mover,
                                      graze_move *out);

// Turns a body about its origin to an angle, the shorter way round. It slides off what it meets, by no more than its
// corners travel, and stops turning where there is no room. `share` gets how much of the turn was made, from 0 to 1.
// `mover` and `share` may be NULL, and the mover must have no callback.
graze_status graze_world_turn_body(graze_world *world,
                                   graze_body_id id,
                                   float degrees,
                                   const graze_mover *mover,
                                   float *share);

// The velocity to go on with, given the one that led to a move: reflected by bounces, and without the parts that
// solids stopped.
graze_status graze_move_velocity(const graze_move *moved, graze_vec2 before, graze_vec2 *out);

// Moves a platform by `motion`, whatever is in its way, unless it goes `without_crushing`. It pushes the moving bodies
// that it runs into and, if `riders` has an `up`, carries those that stand on it. `riders` may be NULL, and must have no
// callback.
graze_status graze_world_move_platform(graze_world *world,
                                       graze_body_id id,
                                       graze_vec2 motion,
                                       const graze_mover *riders);

// The same, to a pose. The platform also turns about its origin, the shorter way round, and passes through nobody.
graze_status graze_world_move_platform_to(graze_world *world,
                                          graze_body_id id,
                                          graze_pose pose,
                                          const graze_mover *riders);

// Lists the bodies that the last move of a platform carried or pushed, by rising index.
graze_status graze_world_platform_moves(const graze_world *world,
                                        graze_move *out,
                                        size_t capacity,
                                        size_t *count);

// Makes a body keep the place that it now has on another, through every kind of move. The two never block each other
// or make a pair. A sensor follows exactly, a fixed body as part of one platform, and any other as a rider does.
//
// A family is a body with the sensors that are attached to it, directly or through other sensors. Its members make no
// pair with each other, so a sword does not hit its owner's hurtbox.
graze_status graze_world_attach(graze_world *world, graze_body_id child, graze_body_id parent);

// Frees a body from its parent, if it has one.
graze_status graze_world_detach(graze_world *world, graze_body_id child);

// The body that this one is attached to, or GRAZE_NO_BODY.
graze_status graze_world_parent(const graze_world *world, graze_body_id child, graze_body_id *out);

// A body's pose in its parent's own coordinates, or without a parent in the world's.
graze_status graze_world_local_pose(const graze_world *world, graze_body_id child, graze_pose *out);

// Puts a body at such a pose: a turret as it aims, or a hitbox in each frame of an animation.
graze_status graze_world_set_local_pose(graze_world *world, graze_body_id child, graze_pose pose);

// Spreads out a crowd: moves each two overlapping moving bodies on these layers apart by `share` of their depth, from 0
// to 1. They move by `mover`, so walls hold. It may be NULL, and must have no callback.
graze_status graze_world_separate(graze_world *world,
                                  uint32_t layers,
                                  float share,
                                  const graze_mover *mover);

// Lists the bodies that the last move, turn or separation has pushed or carried: crates and their riders, passengers, or
// the crowd. A platform's move has a list of its own, and leaves this one as it is.
graze_status graze_world_pushed(const graze_world *world,
                                graze_body_id *out,
                                size_t capacity,
                                size_t *count);

// Whether a body would be free with this shape at this position: ask before it stands up or teleports. `mover` is as
// for graze_world_separate.
graze_status graze_world_fits(const graze_world *world,
                              graze_body_id id,
                              graze_shape shape,
                              graze_vec2 position,
                              const graze_mover *mover,
                              bool *out);

// The position nearest to `around` at which a body fits, if there is one `within` that distance, which may be INFINITY.
graze_status graze_world_free_spot(const graze_world *world,
                                   graze_body_id id,
                                   graze_vec2 around,
                                   float within,
                                   const graze_mover *mover,
                                   bool *found,
                                   graze_vec2 *out);

// Adds a body of one shape at each of `positions`, which take the place of the one in `options`. `options` and `ids`
// may be NULL. In this call and the next four, every array has `count` items, and if one is bad nothing changes.
graze_status graze_world_insert_many(graze_world *world,
                                     graze_shape shape,
                                     const graze_body_options *options,
                                     const graze_vec2 *positions,
                                     size_t count,
                                     graze_body_id *ids);

// Removes bodies. An id may be repeated, as in a list of the bodies that were hit.
graze_status graze_world_remove_many(graze_world *world, const graze_body_id *ids, size_t count);

// The position of each body.
graze_status graze_world_positions(const graze_world *world,
                                   const graze_body_id *ids,
                                   size_t count,
                                   graze_vec2 *out);

// Puts each body at its position, whatever is there. Unless `degrees` is NULL, it also turns them.
graze_status graze_world_set_positions(graze_world *world,
                                       const graze_body_id *ids,
                                       const graze_vec2 *positions,
                                       const float *degrees,
                                       size_t count);

// Moves each body in turn by its motion, as graze_world_move_body does. `mover` and `out` may be NULL, and `mover` must
// have no callback.
graze_status graze_world_move_many(graze_world *world,
                                   const graze_body_id *ids,
                                   const graze_vec2 *motions,
                                   size_t count,
                                   const graze_mover *mover,
                                   graze_crowd_move *out);

// Puts a tile in a cell of a body that is a grid.
graze_status graze_world_set_tile(graze_world *world, graze_body_id id, graze_cell cell, uint16_t tile);

// The tile in a cell of a body that is a grid.
graze_status graze_world_tile(const graze_world *world, graze_body_id id, graze_cell cell, uint16_t *out);

// Puts a tile in every cell of a grid that a shape overlaps. The shape is in the world's coordinates.
graze_status graze_world_fill_tiles(graze_world *world,
                                    graze_body_id id,
                                    graze_shape shape,
                                    uint16_t tile);

// The same with the tile that `choose` picks for each cell, to spare bedrock or to drop loot.
graze_status graze_world_fill_tiles_with(graze_world *world,
                                         graze_body_id id,
                                         graze_shape shape,
                                         graze_choose_fn choose,
                                         void *context);

// Lists the parts of a body that a shape overlaps, sensor tiles too, by rising number.
graze_status graze_world_parts(const graze_world *world,
                               graze_body_id id,
                               graze_shape shape,
                               uint32_t *out,
                               size_t capacity,
                               size_t *count);

// Like graze_grid_slope_normal, for a body and a point in the world.
graze_status graze_world_slope_normal(const graze_world *world,
                                      graze_body_id id,
                                      graze_vec2 point,
                                      float radius,
                                      graze_vec2 *out);

// Makes a world what `snapshot` is, which came from graze_world_clone. It reuses the world's memory, and takes time
// only for the moving bodies, so a rollback can do it every frame.
graze_status graze_world_restore(graze_world *world, const graze_world *snapshot);

// Lists the bytes of a world, which this and every later version loads on any machine. User data is saved as a
// number, so keep an index in it and not a pointer. Events and crossings that wait for a longer buffer are not saved.
graze_status graze_world_save(const graze_world *world, uint8_t *out, size_t capacity, size_t *count);

// Makes the world that was saved, with the same ids. Damaged bytes give GRAZE_ERROR_BAD_DATA.
graze_status graze_world_load(const uint8_t *bytes, size_t byte_count, graze_world **out);

// The text of an SVG picture of the world and its contacts, with y pointing down. `name` may be NULL.
graze_status graze_world_svg(const graze_world *world,
                             graze_name_fn name,
                             void *context,
                             char *out,
                             size_t capacity,
                             size_t *count);

// The text of a scene file with the world's shapes, for the `graze` command or a bug report. `name` may be NULL.
graze_status graze_world_scene(const graze_world *world,
                               graze_name_fn name,
                               void *context,
                               char *out,
                               size_t capacity,
                               size_t *count);

// Loads a map or a project, whichever the file is. `rules` may be NULL if there are none. Files come through `read`,
// or from disk if that is NULL. Paths are UTF-8. A library built without GRAZE_LEVELS gives GRAZE_ERROR_UNSUPPORTED.
graze_status graze_map_load(const char *path,
                            const graze_rule *rules,
                            size_t rule_count,
                            graze_read_fn read,
                            void *context,
                            graze_map **out);

// Frees a map. NULL is allowed.
void graze_map_free(graze_map *map);

// The counts and the sizes.
graze_status graze_map_get_info(const graze_map *map, graze_map_info *out);

// The text of a warning, such as why the map gives no body.
graze_status graze_map_warning(const graze_map *map, size_t index, char *out, size_t capacity, size_t *count);

// The text of a level's name.
graze_status graze_map_level_name(const graze_map *map, size_t index, char *out, size_t capacity, size_t *count);

// Where a level lies among the bodies.
graze_status graze_map_level_bounds(const graze_map *map, size_t index, graze_rect *out);

// A body's shape, and the options that graze_map_insert would give it. `storage` is as for graze_placed, and
// `options` may be NULL.
graze_status graze_map_body(const graze_map *map,
                            size_t index,
                            graze_polygon **storage,
                            graze_shape *out,
                            graze_body_options *options);

// Adds all of a map's bodies to a world, as fixed ones. The user data of each is its index in the map, as a
// `uintptr_t`. `ids` may be NULL, or else has room for them all.
graze_status graze_map_insert(const graze_map *map, graze_world *world, graze_body_id *ids);

// Makes the source of one of a map's bodies.
graze_status graze_map_source(const graze_map *map, size_t index, graze_source **out);

// Makes the source of what was hit, which must be a body that graze_map_insert added. In a grid, that is the tile
// which the cell now holds.
graze_status graze_map_source_of_hit(const graze_map *map,
                                     const graze_world *world,
                                     const graze_hit *hit,
                                     graze_source **out);

// Frees a source. NULL is allowed.
void graze_source_free(graze_source *source);

// The name, the class, the layer and the ids.
graze_status graze_source_get_info(const graze_source *source, graze_source_info *out);

// A property of the body, or else of its layer, its groups, its level or its map. Members and items follow after
// slashes, as in "path/0/x".
graze_status graze_source_property(const graze_source *source, const char *name, graze_property *out);

// The text of such a property, which is empty unless that is a string, a colour or a file.
graze_status graze_source_text(const graze_source *source,
                               const char *name,
                               char *out,
                               size_t capacity,
                               size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRAZE_H */
