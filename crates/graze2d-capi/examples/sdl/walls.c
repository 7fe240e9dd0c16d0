// Steer a box with the arrow keys. It stops at walls and slides along them. Space turns it into a ghost, which
// passes through walls and lights them up, and back again. Escape quits.

#include <SDL.h>
#include <graze_sdl.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 480, BOX_SIZE = 32, PIXELS_PER_FRAME = 5, MILLISECONDS_PER_FRAME = 16 };
enum { WALLS = 1 << 0, BORDER = 1 << 1 };
enum { WALL_COUNT = 5 };

static const SDL_Rect WALL_RECTS[WALL_COUNT] = {
    {163, 60, 24, 260}, {300, 160, 2, 260}, {400, 100, 160, 24}, {400, 340, 160, 24}, {60, 400, 160, 24},
};

typedef struct Game {
    graze_world *world;
    graze_body_id box;
    graze_vec2 position;
    bool is_ghost, is_over;
    bool is_held[SDL_NUM_SCANCODES];
    bool is_lit[WALL_COUNT];
} Game;

static void require(graze_status status) {
    if (status == GRAZE_OK) return;
    fprintf(stderr, "%s\n", graze_last_error());
    exit(1);
}

static void build_level(Game *game) {
    game->world = graze_world_new();
    for (int i = 0; i < WALL_COUNT; i++) {
        const graze_body_options wall = {.fixed = true, .layers = WALLS, .user_data = &game->is_lit[i]};
        require(graze_world_insert(game->world, graze_sdl_shape(&WALL_RECTS[i]), &wall, NULL));
    }

    const graze_vec2 corners[] = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}};
    const graze_body_options border = {.fixed = true, .layers = BORDER};
    for (int i = 0; i < 4; i++) {
        require(graze_world_insert(game->world, graze_shape_segment(corners[i], corners[(i + 1) % 4]), &border, NULL));
    }

    game->position = (graze_vec2){40, 200};
    const graze_body_options box = {.position = game->position};
    require(graze_world_insert(game->world, graze_shape_rect(0, 0, BOX_SIZE, BOX_SIZE), &box, &game->box));
}

static void read_keys(Game *game) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) game->is_over = true;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
        const SDL_Scancode key = event.key.keysym.scancode;
        game->is_held[key] = event.type == SDL_KEYDOWN;
        if (game->is_held[key] && key == SDL_SCANCODE_SPACE) game->is_ghost = !game->is_ghost;
        if (key == SDL_SCANCODE_ESCAPE) game->is_over = true;
    }
}

// Hears of every body that the ghost meets, however thin. Only the border stops it.
static graze_response haunt(void *context, const graze_hit *hit) {
    const Game *game = context;
    graze_body body;
    require(graze_world_body(game->world, hit->body, &body));
    if (body.layers == BORDER) return GRAZE_SLIDE;
    *(bool *)body.user_data = true;
    return GRAZE_PASS_THROUGH;
}

static void move_box(Game *game) {
    const bool *held = game->is_held;
    const graze_vec2 motion = {(float)(PIXELS_PER_FRAME * (held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT])),
                               (float)(PIXELS_PER_FRAME * (held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]))};
    const graze_mover mover = {.response = GRAZE_SLIDE, .respond = game->is_ghost ? haunt : NULL, .context = game};
    if (!game->is_ghost) SDL_zeroa(game->is_lit);

    graze_move moved;
    require(graze_world_move_body(game->world, game->box, motion, &mover, &moved));
    game->position = moved.position;
}

static void set_color(SDL_Renderer *renderer, Uint32 rgb) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, SDL_ALPHA_OPAQUE);
}

static void draw(const Game *game, SDL_Renderer *renderer) {
    set_color(renderer, 0x1b1f2a);
    SDL_RenderClear(renderer);
    for (int i = 0; i < WALL_COUNT; i++) {
        set_color(renderer, game->is_lit[i] ? 0xffc940 : 0x66708a);
        SDL_RenderFillRect(renderer, &WALL_RECTS[i]);
    }
    set_color(renderer, game->is_ghost ? 0xd8ecff : 0x3d9bff);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){game->position.x, game->position.y, BOX_SIZE, BOX_SIZE});
    SDL_RenderPresent(renderer);
}

int main(int argc, char *argv[]) {
    (void)argc, (void)argv;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Arrows move, space passes through walls");

    Game game = {0};
    build_level(&game);
    for (read_keys(&game); !game.is_over; read_keys(&game)) {
        move_box(&game);
        draw(&game, renderer);
        SDL_Delay(MILLISECONDS_PER_FRAME);
    }

    graze_world_free(game.world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
