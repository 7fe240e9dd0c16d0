// What the C and C++ tests share. A failed check is printed and counted, and the test goes on.

#ifndef CHECK_H
#define CHECK_H

#include <graze.h>

#ifdef __cplusplus
extern "C" {
#endif

void check_that(bool holds, const char *text, const char *file, int line);
void check_failure(graze_status got, graze_status wanted, const char *cause, const char *call, const char *file,
                   int line);
// Prints the totals, and returns the exit status.
int check_summary(void);

bool is_at(graze_vec2 vector, float x, float y);
graze_vec2 vec(float x, float y);
// From a fixed sequence, 0 to limit - 1.
int random_below(int limit);

#ifdef __cplusplus
}
#endif

#define CHECK(...) check_that((__VA_ARGS__) ? true : false, #__VA_ARGS__, __FILE__, __LINE__)
#define OK(call) CHECK((call) == GRAZE_OK)
// The call returns GRAZE_ERROR_<status>, and the message names the function and holds `cause`.
#define FAILS(call, status, cause) check_failure(call, GRAZE_ERROR_##status, cause, #call, __FILE__, __LINE__)

#endif // CHECK_H
