// Building small worlds.

#ifndef LEVEL_H
#define LEVEL_H

#include "check.h"

// The trailing arguments are the fields of a graze_body_options.
#define ADD(world, shape, ...) add_body(world, shape, &(graze_body_options){__VA_ARGS__})

static inline graze_body_id add_body(graze_world *world, graze_shape shape, const graze_body_options *options) {
    graze_body_id id = GRAZE_NO_BODY;
    OK(graze_world_insert(world, shape, options, &id));
    return id;
}

static inline bool body_is_at(const graze_world *world, graze_body_id id, float x, float y) {
    graze_vec2 position;
    return graze_world_position(world, id, &position) == GRAZE_OK && is_at(position, x, y);
}

static inline void in_a_new_world(void (*test)(graze_world *)) {
    graze_world *world = graze_world_new();
    test(world);
    OK(graze_world_free(world));
}

#endif // LEVEL_H
