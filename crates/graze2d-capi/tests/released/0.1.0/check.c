#include "check.h"

#include <stdio.h>
#include <string.h>

static long checks, failures;

void check_that(bool holds, const char *text, const char *file, int line) {
    checks++;
    if (!holds && ++failures <= 20) {
        fprintf(stderr, "%s:%d: failed: %s (last error: %s)\n", file, line, text, graze_last_error());
    }
}

void check_failure(graze_status got, graze_status wanted, const char *cause, const char *call, const char *file,
                   int line) {
    const char *message = graze_last_error();
    const size_t name_length = strcspn(call, "(");
    const bool is_named = strncmp(message, call, name_length) == 0 && message[name_length] == ':';
    check_that(got == wanted && is_named && strstr(message, cause), call, file, line);
    graze_clear_error();
}

int check_summary(void) {
    printf("%ld checks, %ld failed\n", checks, failures);
    return failures != 0 || checks == 0;
}

bool is_at(graze_vec2 vector, float x, float y) { return vector.x == x && vector.y == y; }

graze_vec2 vec(float x, float y) { return (graze_vec2){x, y}; }

int random_below(int limit) {
    // Knuth's 64-bit linear congruential generator.
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % (uint64_t)limit);
}
