// A small test harness that speaks TAP. A failed check ends its case, and the next case runs.
//
//   static void falls_freely(void) { CHECK_NEAR(drop(1), 4.905, 0.01); }
//   TEST_MAIN(CASE(falls_freely))
//
// An argument runs only the cases whose names contain it.
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <rigsim/rigsim.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct test_case {
    const char *name;
    void (*run)(void);
} test_case;

int test_run(const test_case *cases, size_t count, const char *filter);
_Noreturn void test_fail(const char *file, int line, const char *pattern, ...)
    __attribute__((format(__printf__, 3, 4)));
_Noreturn void test_skip(const char *reason);
void test_check_near(const char *file, int line, const char *text, double got, double want, double tolerance);
void test_check_equal(const char *file, int line, const char *text, long long got, long long want);

// A path in the source tree, or in the folder of reference data ($RIGSIM_SHARED, or `shared` beside the
// tree), which skips the case if that folder is absent. The last eight results stay valid.
const char *source_path(const char *relative);
const char *shared_path(const char *relative);

// The first diagnostic with this code; false if there is none. `found` may be NULL.
bool find_diagnostic(const rigsim_report *report, const char *code, rigsim_diagnostic *found);

#define CHECK(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", #condition))
#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK_NEAR(got, want, tolerance) test_check_near(__FILE__, __LINE__, #got, (got), (want), (tolerance))
#define CHECK_EQUAL(got, want) test_check_equal(__FILE__, __LINE__, #got, (long long)(got), (long long)(want))
#define CHECK_OK(call) CHECK_THAT((call) == RIGSIM_OK, "%s failed", #call)

// clang-format off
#define CASE(function) {#function, function}
// clang-format on
#define TEST_MAIN(...)                                                                                       \
    int main(int argc, char **argv) {                                                                        \
        static const test_case cases[] = {__VA_ARGS__};                                                      \
        return test_run(cases, sizeof cases / sizeof *cases, argc > 1 ? argv[1] : "");                       \
    }

#endif
