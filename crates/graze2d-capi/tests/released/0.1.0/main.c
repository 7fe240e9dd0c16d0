#include "check.h"

void test_shapes(void);
void test_finder(void);
void test_world(void);
void test_moving(void);
void test_errors(void);

int main(void) {
    test_shapes();
    test_finder();
    test_world();
    test_moving();
    test_errors();
    return check_summary();
}
