// A small platformer on a tile grid. The arrow keys run and drop through ledges, space jumps, and escape quits. A gem
// is taken only when a pixel of the player meets one of its own.

#include <SDL.h>
#include <graze_sdl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 20, ROWS = 12, TILE = 32, SPRITE = 24, MAX_GEMS = 16, MILLISECONDS_PER_FRAME = 16 };
enum { EMPTY, BLOCK, SLOPE_UP, SLOPE_DOWN, LEDGE };

// In pixels a frame.
static const float RUN = 4, JUMP = 10, GRAVITY = 0.5f;

// The signs of the tiles, by their numbers. A * is a gem.
static const char SIGNS[] = " #/\\-";
// clang-format off
static const char *const LEVEL[ROWS] = {
    "#                  #",
    "#                  #",
    "#  *               #",
    "# ####   *         #",
    "#       ----       #",
    "#                * #",
    "#             ---- #",
    "#                  #",
    "#         /#####\\  #",
    "#    *   /#######  #",
    "####################",
    "####################",
};
// clang-format on

typedef struct Sprite {
    SDL_Texture *texture;
    graze_mask *mask;
} Sprite;

typedef struct Game {
    graze_world *world;
    graze_body_id level, player;
    graze_vec2 position, velocity;
    Sprite hero, gem;
    SDL_Point gems[MAX_GEMS];
    int gem_count;
    bool is_on_floor, is_over;
    bool is_held[SDL_NUM_SCANCODES];
} Game;

static void require(graze_status status) {
    if (status == GRAZE_OK) return;
    fprintf(stderr, "%s\n", graze_last_error());
    exit(1);
}

// Paints a disc or a diamond. A real game would load a picture here.
static Sprite make_sprite(SDL_Renderer *renderer, Uint32 rgb, bool is_round) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, SPRITE, SPRITE, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; y < SPRITE; y++) {
        for (int x = 0; x < SPRITE; x++) {
            const int across = abs(2 * x + 1 - SPRITE), down = abs(2 * y + 1 - SPRITE);
            const bool is_set = is_round ? across * across + down * down <= SPRITE * SPRITE : across + down <= SPRITE;
            if (is_set) SDL_FillRect(surface, &(SDL_Rect){x, y, 1, 1}, 0xff000000 | rgb);
        }
    }
    Sprite sprite = {SDL_CreateTextureFromSurface(renderer, surface), NULL};
    require(graze_sdl_mask(surface, 127, &sprite.mask));
    SDL_FreeSurface(surface);
    return sprite;
}

static void define_slope(graze_grid *grid, uint16_t tile, float peak) {
    const graze_vec2 corners[] = {{0, TILE}, {peak, 0}, {TILE, TILE}};
    graze_polygon *slope;
    require(graze_polygon_new(corners, 3, &slope));
    require(graze_grid_define(grid, tile, &(graze_tile){.shape = graze_shape_of(slope)}));
    graze_polygon_free(slope);
}

static void build_level(Game *game) {
    graze_grid *grid;
    require(graze_grid_new(COLUMNS, ROWS, (graze_vec2){TILE, TILE}, &grid));
    define_slope(grid, SLOPE_UP, TILE);
    define_slope(grid, SLOPE_DOWN, 0);
    require(
        graze_grid_define(grid, LEDGE, &(graze_tile){.shape = graze_shape_rect(0, 0, TILE, 6), .one_way = {0, -1}}));
    for (uint32_t row = 0; row < ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            const char *sign = strchr(SIGNS, LEVEL[row][column]);
            if (sign) {
                require(graze_grid_set(grid, (graze_cell){column, row}, (uint16_t)(sign - SIGNS)));
            } else {
                game->gems[game->gem_count++] = (SDL_Point){(int)column * TILE + 4, (int)row * TILE - 6};
            }
        }
    }
    game->world = graze_world_new();
    require(graze_world_insert(game->world, graze_shape_of(grid), &(graze_body_options){.fixed = true}, &game->level));
    graze_grid_free(grid);

    // The position is the corner of the player's sprite.
    const float radius = SPRITE / 2.0f;
    const graze_body_options start = {.position = {48, 200}};
    require(graze_world_insert(game->world, graze_shape_circle(radius, radius, radius), &start, &game->player));
}

static void read_keys(Game *game) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            game->is_held[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        }
        game->is_over |= event.type == SDL_QUIT || game->is_held[SDL_SCANCODE_ESCAPE];
    }
}

static void move_player(Game *game) {
    const bool *held = game->is_held;
    game->velocity.x = RUN * (float)(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]);
    game->velocity.y = held[SDL_SCANCODE_SPACE] && game->is_on_floor ? -JUMP : game->velocity.y + GRAVITY;

    const graze_mover walker = {.up = {0, -1}, .drop_through = held[SDL_SCANCODE_DOWN], .corner_correction = 4};
    graze_move moved;
    require(graze_world_move_body(game->world, game->player, game->velocity, &walker, &moved));
    require(graze_move_velocity(&moved, game->velocity, &game->velocity));
    game->position = moved.position;
    game->is_on_floor = moved.on_floor;
}

static SDL_Point drawn_at(const Game *game) {
    return (SDL_Point){(int)SDL_floorf(game->position.x + 0.5f), (int)SDL_floorf(game->position.y + 0.5f)};
}

static void take_gems(Game *game) {
    const SDL_Point hero = drawn_at(game);
    for (int i = game->gem_count - 1; i >= 0; i--) {
        const graze_pixel offset = {game->gems[i].x - hero.x, game->gems[i].y - hero.y};
        bool is_taken;
        require(graze_mask_overlaps(game->hero.mask, game->gem.mask, offset, &is_taken));
        if (is_taken) game->gems[i] = game->gems[--game->gem_count];
    }
}

static void set_color(SDL_Renderer *renderer, Uint32 rgb) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, SDL_ALPHA_OPAQUE);
}

static void draw_tile(SDL_Renderer *renderer, uint16_t tile, int left, int top) {
    set_color(renderer, tile == LEDGE ? 0xe0a568 : 0x66708a);
    for (int y = 0; y < (tile == LEDGE ? 6 : TILE); y++) {
        const int width = tile == SLOPE_UP || tile == SLOPE_DOWN ? y + 1 : TILE;
        SDL_RenderFillRect(renderer, &(SDL_Rect){tile == SLOPE_UP ? left + TILE - width : left, top + y, width, 1});
    }
}

static void draw_sprite(SDL_Renderer *renderer, Sprite sprite, SDL_Point at) {
    SDL_RenderCopy(renderer, sprite.texture, NULL, &(SDL_Rect){at.x, at.y, SPRITE, SPRITE});
}

static void draw(const Game *game, SDL_Renderer *renderer) {
    set_color(renderer, 0x1b1f2a);
    SDL_RenderClear(renderer);
    for (uint32_t row = 0; row < ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            uint16_t tile;
            require(graze_world_tile(game->world, game->level, (graze_cell){column, row}, &tile));
            if (tile != EMPTY) draw_tile(renderer, tile, (int)column * TILE, (int)row * TILE);
        }
    }
    for (int i = 0; i < game->gem_count; i++) draw_sprite(renderer, game->gem, game->gems[i]);
    draw_sprite(renderer, game->hero, drawn_at(game));
    SDL_RenderPresent(renderer);
}

int main(int argc, char *argv[]) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(COLUMNS * TILE, ROWS * TILE, 0, &window, &renderer) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Arrows run and drop, space jumps");

    Game game = {.hero = make_sprite(renderer, 0x3d9bff, true), .gem = make_sprite(renderer, 0xffc940, false)};
    build_level(&game);
    for (read_keys(&game); !game.is_over; read_keys(&game)) {
        move_player(&game);
        take_gems(&game);
        draw(&game, renderer);
        SDL_Delay(MILLISECONDS_PER_FRAME);
    }

    graze_mask_free(game.hero.mask);
    graze_mask_free(game.gem.mask);
    graze_world_free(game.world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
