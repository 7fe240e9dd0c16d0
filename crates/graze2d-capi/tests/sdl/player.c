// Plays the SDL example, unchanged, from inside: as an LD_PRELOAD library it takes the place of SDL_RenderPresent,
// presses the keys of a script, and checks the pixels after each part. SCREENSHOT names a BMP file for the last frame.

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 384, HERO = 0x3d9bff, GEM = 0xffc940, SPRITE = 24 };

// The top corners of the gems.
static const SDL_Point GEMS[] = {{175, 282}, {559, 154}, {303, 90}, {111, 58}};

// The player's sprite starts at (48, 200), and makes 4 pixels a frame.
static const struct {
    SDL_Scancode keys[2];
    int frames;
    SDL_Point hero;
    // A bit for each gem that is left.
    unsigned gems;
} SCRIPT[] = {
    // It lands. Then its sprite's box is 4 pixels into the first gem's, but no pixels meet until it goes on.
    {{0}, 30, {48, 296}, 15},
    {{SDL_SCANCODE_RIGHT}, 24, {144, 296}, 15},
    {{SDL_SCANCODE_RIGHT}, 3, {156, 296}, 14},
    // Up two slopes at full pace, and a jump through a ledge.
    {{SDL_SCANCODE_RIGHT}, 76, {460, 232}, 14},
    {{SDL_SCANCODE_SPACE}, 1, {460, 222}, 14},
    {{0}, 40, {460, 168}, 14},
    // It drops through again, and jumps at the next gem.
    {{SDL_SCANCODE_DOWN}, 1, {460, 169}, 14},
    {{0}, 30, {460, 232}, 14},
    {{SDL_SCANCODE_SPACE, SDL_SCANCODE_RIGHT}, 10, {500, 155}, 14},
};

static Uint32 pixels[HEIGHT][WIDTH];

static void send_keys(size_t part, Uint32 type) {
    for (int i = 0; i < 2 && SCRIPT[part].keys[i]; i++) {
        SDL_Event event = {.key = {.type = type, .keysym = {.scancode = SCRIPT[part].keys[i]}}};
        SDL_PushEvent(&event);
    }
}

static void check_screen(size_t part) {
    SDL_Rect box = {0, 0, 0, 0};
    unsigned gems = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if ((pixels[y][x] & 0xffffff) == HERO) SDL_UnionRect(&box, &(SDL_Rect){x, y, 1, 1}, &box);
        }
    }
    for (unsigned i = 0; i < SDL_arraysize(GEMS); i++) {
        if ((pixels[GEMS[i].y][GEMS[i].x] & 0xffffff) == GEM) gems |= 1u << i;
    }
    const SDL_Rect expected = {SCRIPT[part].hero.x, SCRIPT[part].hero.y, SPRITE, SPRITE};
    if (!SDL_RectEquals(&box, &expected) || gems != SCRIPT[part].gems) {
        fprintf(stderr, "after part %zu the player is %d by %d at (%d, %d), and the gems are %#x\n", part, box.w, box.h,
                box.x, box.y, gems);
        exit(1);
    }
}

static void finish(void) {
    const char *path = getenv("SCREENSHOT");
    if (path) {
        SDL_Surface *image =
            SDL_CreateRGBSurfaceWithFormatFrom(pixels, WIDTH, HEIGHT, 32, sizeof *pixels, SDL_PIXELFORMAT_RGB888);
        SDL_SaveBMP(image, path);
        SDL_FreeSurface(image);
    }
    puts("the player followed the script");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    static size_t started;
    static int frames_left = 1;
    if (--frames_left > 0) return;
    if (started > 0) {
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB888, pixels, sizeof *pixels);
        check_screen(started - 1);
        send_keys(started - 1, SDL_KEYUP);
    }
    if (started == SDL_arraysize(SCRIPT)) {
        finish();
        return;
    }
    send_keys(started, SDL_KEYDOWN);
    frames_left = SCRIPT[started++].frames;
}

void SDL_Delay(Uint32 ms) { (void)ms; }
