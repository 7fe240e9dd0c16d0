#include "check.h"

#include <stdio.h>
#include <string.h>

void test_shapes(void);
void test_finder(void);
void test_world(void);
void test_moving(void);
void test_errors(void);
void test_terrain(void);
void test_play(void);
void test_top_down(void);
void test_files(void);

static void the_library_has_the_version_of_the_header(void) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", GRAZE_VERSION_MAJOR, GRAZE_VERSION_MINOR, GRAZE_VERSION_PATCH);
    CHECK(strncmp(graze_version(), version, strlen(version)) == 0);
}

int main(void) {
    the_library_has_the_version_of_the_header();
    test_shapes();
    test_finder();
    test_world();
    test_moving();
    test_errors();
    test_terrain();
    test_play();
    test_top_down();
    test_files();
    return check_summary();
}
