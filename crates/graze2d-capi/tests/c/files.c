// Saving, drawing and loading levels.

#include "level.h"

#include <stdio.h>
#include <string.h>

// A ball of radius 2 at (3, 4), turned by 30 degrees, with the user data 7. It must load for ever: never edit it.
static const uint8_t VERSION_2[] = {
#include "saved-world.inc"
};

static const char *name_of(void *context, graze_body_id body) {
    return body == *(graze_body_id *)context ? "a <ball>" : NULL;
}

static void a_world_is_saved_restored_and_drawn(graze_world *world) {
    graze_body_id ball =
        ADD(world, graze_shape_circle(0, 0, 2), .position = {3, 4}, .degrees = 30, .user_data = (void *)7);
    uint8_t bytes[256];
    size_t count;
    graze_world *copy = NULL;
    OK(graze_world_save(world, bytes, sizeof bytes, &count));
    for (size_t i = 0; i < count; i++) {
        FAILS(graze_world_load(bytes, i, &copy), BAD_DATA, "checksum");
        bytes[i] ^= 4;
        FAILS(graze_world_load(bytes, count, &copy), BAD_DATA, "damaged");
        bytes[i] ^= 4;
    }
    CHECK(copy == NULL);
    for (int is_old = 0; is_old < 2; is_old++) {
        graze_body body;
        OK(graze_world_load(is_old ? VERSION_2 : bytes, is_old ? sizeof VERSION_2 : count, &copy));
        OK(graze_world_remove(world, ball));
        OK(graze_world_restore(world, copy));
        OK(graze_world_body(world, ball, &body));
        CHECK(is_at(body.bounds.max, 5, 6) && body.degrees == 30 && body.user_data == (void *)7);
        OK(graze_world_free(copy));
    }
    OK(graze_world_restore(world, world));
    FAILS(graze_world_restore(world, NULL), NULL, "snapshot");

    char text[8192];
    OK(graze_world_svg(world, name_of, &ball, text, sizeof text, &count));
    CHECK(strlen(text) + 1 == count && strstr(text, "<title>a &lt;ball&gt;</title>"));
    OK(graze_world_scene(world, NULL, NULL, text, sizeof text, &count));
    CHECK(strstr(text, "{\"circle\": {\"x\": 3, \"y\": 4, \"r\": 2}}"));
    FAILS(graze_world_svg(world, NULL, NULL, text, 5, &count), SHORT_BUFFER, "room for 5");
    CHECK(strcmp(text, "<svg") == 0);
}

static bool read_asset(void *context, const char *path, const uint8_t **bytes, size_t *count) {
    static const char *const FILES[][2] = {
        {"maps/a.tmx",
         "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
         "<properties><property name='music' value='calm'/></properties><tileset firstgid='1' source='../t.tsx'/>"
         "<group name='G'><layer name='L'><data encoding='csv'>1,2,3</data></layer></group></map>"},
        {"t.tsx", "<tileset tilewidth='8'><tile id='1' type='ice'><properties><property name='grip' type='list'>"
                  "<item type='float' value='0.5'/></property></properties></tile></tileset>"},
        {"p", "{\"defs\": {\"layers\": []}, \"levels\": [{\"identifier\": \"Cave\", \"worldX\": 5, \"worldY\": 0,"
              "\"pxWid\": 8, \"pxHei\": 8, \"layerInstances\": []}]}"},
    };
    (void)context;
    for (size_t i = 0; i < 3; i++) {
        if (strcmp(path, FILES[i][0]) != 0) continue;
        *bytes = (const uint8_t *)FILES[i][1];
        *count = strlen(FILES[i][1]);
        return true;
    }
    return false;
}

static void a_hit_leads_back_to_its_tile(graze_world *world, const graze_map *map) {
    graze_hit hit;
    graze_source *source;
    graze_source_info about;
    graze_property property;
    char text[16];
    size_t count;
    OK(graze_world_raycast(world, vec(-5, 4), vec(50, 4), NULL, &hit));
    OK(graze_map_source_of_hit(map, world, &hit, &source));
    OK(graze_source_get_info(source, &about));
    CHECK(strcmp(about.kind, "ice") == 0 && strcmp(about.layer, "G/L") == 0 && about.column == 1 && about.id == -1);
    CHECK(graze_source_property(source, "grip/0", &property) == GRAZE_OK && property.number == 0.5);
    CHECK(graze_source_property(source, "grip/1", &property) == GRAZE_OK && !property.found);
    CHECK(graze_source_text(source, "music", text, sizeof text, &count) == GRAZE_OK && strcmp(text, "calm") == 0);
    graze_source_free(source);
}

static void levels_are_loaded_by_rules(graze_world *world) {
    const graze_rule rules[] = {{.kind = GRAZE_RULE_KEEP, .text = "class=ice"},
                                {.kind = GRAZE_RULE_ONE_WAY, .text = "tile=2", .normal = {0, -1}},
                                {.kind = GRAZE_RULE_GRIDS}};
    graze_map *map = NULL;
    if (graze_map_load("maps/a.tmx", rules, 2, read_asset, NULL, &map) == GRAZE_ERROR_UNSUPPORTED) {
        CHECK(map == NULL && strstr(graze_last_error(), "GRAZE_LEVELS"));
        puts("SKIPPED: levels, which this library was built without");
        return;
    }
    graze_map_info info;
    graze_shape shape;
    graze_body_options options;
    graze_body_id ids[2];
    CHECK(graze_map_get_info(map, &info) == GRAZE_OK && info.body_count == 2 && is_at(info.size, 24, 8));
    OK(graze_map_body(map, 1, NULL, &shape, &options));
    CHECK(is_at(shape.as.rect.min, 16, 0) && is_at(options.one_way, 0, -1) && options.user_data == (void *)1);
    FAILS(graze_map_body(map, 2, NULL, &shape, NULL), INVALID_ARGUMENT, "2 bodies");
    for (int as_grid = 0; as_grid < 2; as_grid++) {
        if (as_grid) OK(graze_map_load("maps/a.tmx", rules, 3, read_asset, NULL, &map));
        OK(graze_map_insert(map, world, ids));
        a_hit_leads_back_to_its_tile(world, map);
        OK(graze_world_remove(world, ids[0]));
        graze_map_free(map);
    }

    char text[200];
    size_t count;
    graze_rect bounds;
    OK(graze_map_load("p", &(graze_rule){.kind = GRAZE_RULE_LEVEL, .text = "Cave"}, 1, read_asset, NULL, &map));
    CHECK(graze_map_level_name(map, 0, text, sizeof text, &count) == GRAZE_OK && strcmp(text, "Cave") == 0);
    CHECK(graze_map_level_bounds(map, 0, &bounds) == GRAZE_OK && is_at(bounds.max, 13, 8));
    CHECK(graze_map_warning(map, 0, text, sizeof text, &count) == GRAZE_OK && strstr(text, "gives no body"));
    graze_map_free(map);
    const graze_rule metres[] = {{.kind = GRAZE_RULE_PIXELS_PER_UNIT, .number = 8}, {.kind = GRAZE_RULE_Y_UP}};
    OK(graze_map_load("p", metres, 2, read_asset, NULL, &map));
    CHECK(graze_map_level_bounds(map, 0, &bounds) == GRAZE_OK && bounds.max.x == 1.625f && bounds.min.y == -1);
    FAILS(graze_map_load("no such.tmx", NULL, 0, NULL, NULL, &map), BAD_DATA, "no such.tmx: cannot read");
    FAILS(graze_map_load("t.tsx", NULL, 0, read_asset, NULL, &map), BAD_DATA, "expected a Tiled map");
    FAILS(graze_map_load("p", &(graze_rule){.kind = GRAZE_RULE_KEEP}, 1, read_asset, NULL, &map), NULL, "rules[0]");
    graze_map_free(map);
}

void test_files(void) {
    in_a_new_world(a_world_is_saved_restored_and_drawn);
    in_a_new_world(levels_are_loaded_by_rules);
}
