#include "harness.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum outcome {
    PASSED,
    FAILED,
    SKIPPED,
};

enum {
    PATHS = 8,
    PATH_BYTES = 1024,
};

static jmp_buf end_of_case;
static const char *skip_reason;

static enum outcome run_case(const test_case *one) {
    switch (setjmp(end_of_case)) {
    case PASSED:
        one->run();
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

int test_run(const test_case *cases, size_t count, const char *filter) {
    int ran = 0, failed = 0;
    for (const test_case *one = cases; one < cases + count; one++) {
        if (!strstr(one->name, filter))
            continue;
        enum outcome outcome = run_case(one);
        failed += outcome == FAILED;
        printf("%s %d - %s%s%s\n", outcome == FAILED ? "not ok" : "ok", ++ran, one->name,
               outcome == SKIPPED ? " # SKIP " : "", outcome == SKIPPED ? skip_reason : "");
        fflush(stdout);
    }
    printf("1..%d\n", ran);
    return failed != 0;
}

void test_fail(const char *file, int line, const char *pattern, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    printf("# %s:%d: %s\n", file, line, message);
    longjmp(end_of_case, FAILED);
}

void test_skip(const char *reason) {
    skip_reason = reason;
    longjmp(end_of_case, SKIPPED);
}

void test_check_near(const char *file, int line, const char *text, double got, double want,
                     double tolerance) {
    if (!(fabs(got - want) <= tolerance))
        test_fail(file, line, "%s is %.9g, not %.9g +- %.3g", text, got, want, tolerance);
}

void test_check_equal(const char *file, int line, const char *text, long long got, long long want) {
    if (got != want)
        test_fail(file, line, "%s is %lld, not %lld", text, got, want);
}

static const char *join(const char *folder, const char *relative) {
    static char paths[PATHS][PATH_BYTES];
    static unsigned next;
    char *path = paths[next++ % PATHS];
    CHECK(snprintf(path, PATH_BYTES, "%s/%s", folder, relative) < PATH_BYTES);
    return path;
}

const char *source_path(const char *relative) {
    return join(SOURCE_FOLDER, relative);
}

const char *shared_path(const char *relative) {
    const char *folder = getenv("RIGSIM_SHARED");
    folder = folder ? folder : SOURCE_FOLDER "/../shared";
    char landmark[PATH_BYTES];
    snprintf(landmark, sizeof landmark, "%s/reference/truck/summary.csv", folder);
    FILE *file = fopen(landmark, "rb");
    if (!file)
        test_skip("no reference data");
    fclose(file);
    return join(folder, relative);
}

bool find_diagnostic(const rigsim_report *report, const char *code, rigsim_diagnostic *found) {
    rigsim_diagnostic one;
    for (uint32_t i = 0; rigsim_report_get(report, i, &one, sizeof one) == RIGSIM_OK; i++) {
        if (strcmp(one.code, code) != 0)
            continue;
        if (found)
            *found = one;
        return true;
    }
    return false;
}
