// Plays the SDL example, unchanged, from inside: as an LD_PRELOAD library it takes the place of SDL_RenderPresent,
// presses the keys of a script, and checks the pixels after each part. SCREENSHOT names a BMP file for the last frame.

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 480, SOLID = 0x3d9bff, GHOST = 0xd8ecff, LIT = 0xffc940, WALL_COUNT = 5 };

// A pixel of each wall that the box never covers.
static const SDL_Point WALL_PIXELS[WALL_COUNT] = {{170, 65}, {300, 415}, {555, 105}, {555, 345}, {65, 405}};

// The box is 32 wide, starts at (40, 200), and makes 5 pixels a frame.
static const struct {
    SDL_Scancode keys[2];
    int frames;
    Uint32 color;
    SDL_Point box;
    // A bit for each wall.
    unsigned lit;
} SCRIPT[] = {
    // It stops flush against the wall at x = 163, and then slides along it.
    {{SDL_SCANCODE_RIGHT}, 40, SOLID, {163 - 32, 200}, 0},
    {{SDL_SCANCODE_RIGHT, SDL_SCANCODE_DOWN}, 4, SOLID, {163 - 32, 220}, 0},
    // As a ghost it enters that wall. Turned solid 10 pixels deep, it is pushed back out.
    {{SDL_SCANCODE_SPACE, SDL_SCANCODE_RIGHT}, 2, GHOST, {141, 220}, 1},
    {{SDL_SCANCODE_SPACE}, 1, SOLID, {163 - 32, 220}, 0},
    // A ghost crosses two walls, one thinner than a step, and a third on its way up to the border.
    {{SDL_SCANCODE_SPACE, SDL_SCANCODE_RIGHT}, 60, GHOST, {431, 220}, 1 | 2},
    {{SDL_SCANCODE_UP}, 60, GHOST, {431, 0}, 1 | 2 | 4},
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
    unsigned lit = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if ((pixels[y][x] & 0xffffff) == SCRIPT[part].color) SDL_UnionRect(&box, &(SDL_Rect){x, y, 1, 1}, &box);
        }
    }
    for (unsigned i = 0; i < WALL_COUNT; i++) {
        if ((pixels[WALL_PIXELS[i].y][WALL_PIXELS[i].x] & 0xffffff) == LIT) lit |= 1u << i;
    }
    if (!SDL_RectEquals(&box, &(SDL_Rect){SCRIPT[part].box.x, SCRIPT[part].box.y, 32, 32}) || lit != SCRIPT[part].lit) {
        fprintf(stderr, "after part %zu the box is %d by %d at (%d, %d), and the lit walls are %#x\n", part, box.w,
                box.h, box.x, box.y, lit);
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
    puts("the box followed the script");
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
