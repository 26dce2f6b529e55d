// rigsim measure: puts each vehicle through the standard tests, and sets their figures side by side.
#include "info.h"
#include "options.h"
#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PERCENT 0.01
#define LABEL_COLUMNS 42
#define VALUE_COLUMNS 10

// Each has the figures from its first up to the next one's.
static const struct {
    const char *name;
    standard_test *run;
    figure first;
} tests[] = {
    {"mass", test_mass, FIGURE_MASS},
    {"acceleration", test_acceleration, FIGURE_TO_100_KMH},
    {"braking", test_braking, FIGURE_STOPPING},
    {"skid_pad", test_skid_pad, FIGURE_GRIP},
    {"step_steer", test_step_steer, FIGURE_STEP_ACCELERATION},
    {"tilt", test_tilt, FIGURE_TIPPING_LEFT},
    {"wall", test_wall, FIGURE_CRUSH},
};

static const struct {
    const char *name, *label;
    double unit; // of the table, in SI units
    int decimals;
} figures[FIGURE_COUNT] = {
    [FIGURE_MASS] = {"mass", "Mass, kg", 1, 1},
    [FIGURE_CENTRE_HEIGHT] = {"centre_height", "  height of its centre, m", 1, 3},
    [FIGURE_FRONT_SHARE] = {"front_share", "  on the front wheels, %", PERCENT, 1},
    [FIGURE_LEFT_SHARE] = {"left_share", "  on the left wheels, %", PERCENT, 1},
    [FIGURE_TO_100_KMH] = {"to_100_kmh", "0 to 100 km/h, s", 1, 2},
    [FIGURE_TO_100_MPH] = {"to_100_mph", "0 to 100 mph, s", 1, 2},
    [FIGURE_TOP_SPEED] = {"top_speed", "Top speed, km/h", KMH, 1},
    [FIGURE_STOPPING] = {"stopping", "100 km/h to 0, m", 1, 1},
    [FIGURE_STOPPING_ANTI_LOCK] = {"stopping_anti_lock", "  with anti-lock forced on, m", 1, 1},
    [FIGURE_GRIP] = {"grip", "Skid pad, g", GRAVITY, 2},
    [FIGURE_STEP_ACCELERATION] = {"step_acceleration", "Step of steering at 80 km/h, to m/s^2", 1, 1},
    [FIGURE_STEP_STEER] = {"step_steer", "  steering that it takes, %", PERCENT, 1},
    [FIGURE_RESPONSE_TIME] = {"response_time", "  time to 90% of the yaw rate, s", 1, 2},
    [FIGURE_OVERSHOOT] = {"overshoot", "  overshoot, %", PERCENT, 0},
    [FIGURE_TIPPING_LEFT] = {"tipping_left", "Tips to the left at, degrees", DEGREE, 1},
    [FIGURE_TIPPING_RIGHT] = {"tipping_right", "Tips to the right at, degrees", DEGREE, 1},
    [FIGURE_CRUSH] = {"crush", "Crush against a wall at 56 km/h, m", 1, 3},
    [FIGURE_PEAK_DECELERATION] = {"peak_deceleration", "  peak deceleration, g", GRAVITY, 1},
};

typedef struct column {
    trial vehicle;
    const char *reasons[COUNT_OF(tests)]; // for figures that are missing
} column;

bool read_test(const option *self, const char *text, request *asked, void *target) {
    (void)self, (void)asked;
    char choices[128] = "; there are";
    for (size_t test = 0; test < COUNT_OF(tests); test++) {
        if (!strcmp(text, tests[test].name)) {
            *(uint32_t *)target |= 1u << test;
            return true;
        }
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, " %s", tests[test].name);
    }
    return complain("there is no test", text, choices);
}

static bool is_wanted(const request *asked, size_t test) {
    return !asked->tests || asked->tests >> test & 1;
}

static bool is_shown(const request *asked, figure one) {
    size_t test = COUNT_OF(tests) - 1;
    while (tests[test].first > one)
        test--;
    return is_wanted(asked, test);
}

static void run_tests(const request *asked, column *one, uint32_t number) {
    for (size_t test = 0; test < COUNT_OF(tests); test++) {
        if (!is_wanted(asked, test))
            continue;
        // The carriage return lets whatever comes next write over it.
        int width =
            is_terminal(stderr) ? fprintf(stderr, "%u: %s...\r", (unsigned)number, tests[test].name) : 0;
        fflush(stderr);
        const char *why = tests[test].run(&one->vehicle);
        one->reasons[test] = is_blown_up(&one->vehicle) ? "it blew up" : why;
        one->vehicle.state.flags = 0;
        if (width > 0)
            fprintf(stderr, "%*s\r", width, "");
    }
    fflush(stderr);
}

static void put_column_json(const request *asked, const column *one) {
    const file_request *file = one->vehicle.set.vehicles->file;
    fputs("{\"file\": ", stdout);
    put_json(stdout, file->path);
    fputs(", \"name\": ", stdout);
    put_json(stdout, name_of(one->vehicle.rig));
    fputs(", \"configuration\": ", stdout);
    put_configuration_json(one->vehicle.rig);
    for (figure i = 0; i < FIGURE_COUNT; i++) {
        double value = one->vehicle.figures[i];
        if (is_shown(asked, i) && isfinite(value))
            printf(", \"%s\": %.6g", figures[i].name, value);
        else if (is_shown(asked, i))
            printf(", \"%s\": null", figures[i].name);
    }
    fputs(", \"reasons\": {", stdout);
    for (size_t test = 0, count = 0; test < COUNT_OF(tests); test++) {
        if (one->reasons[test])
            printf("%s\"%s\": \"%s\"", count++ ? ", " : "", tests[test].name, one->reasons[test]);
    }
    fputs("}}", stdout);
}

static void put_setting(const char *name, const char *value) {
    printf(" %s ", name);
    put_plain(stdout, value);
}

static void put_heading(const column *one, uint32_t number) {
    const file_request *file = one->vehicle.set.vehicles->file;
    printf("%u: ", (unsigned)number);
    put_plain(stdout, file->path);
    if (file->config)
        put_setting("--config", file->config);
    for (uint32_t i = 0; i < file->parts.count; i++)
        put_setting("--part", file->parts.words[i]);
    for (uint32_t i = 0; i < file->variables.count; i++)
        put_setting("--var", file->variables.words[i]);
    putchar('\n');
}

static void put_value(figure row, double value, bool is_change) {
    if (isfinite(value))
        printf(is_change ? " %+*.*f" : " %*.*f", VALUE_COLUMNS, figures[row].decimals,
               value / figures[row].unit);
    else
        printf(" %*s", VALUE_COLUMNS, "-");
}

static void put_table(const request *asked, const column *columns, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_heading(&columns[i], i + 1);
    printf("\n%*s", LABEL_COLUMNS, "");
    for (uint32_t i = 0; i < count; i++)
        printf(" %*u", VALUE_COLUMNS, (unsigned)i + 1);
    printf("%*s\n", count == 2 ? 1 + VALUE_COLUMNS : 0, count == 2 ? "change" : "");
    for (figure row = 0; row < FIGURE_COUNT; row++) {
        if (!is_shown(asked, row))
            continue;
        printf("%-*s", LABEL_COLUMNS, figures[row].label);
        for (uint32_t i = 0; i < count; i++)
            put_value(row, columns[i].vehicle.figures[row], false);
        if (count == 2)
            put_value(row, columns[1].vehicle.figures[row] - columns[0].vehicle.figures[row], true);
        putchar('\n');
    }
    for (uint32_t i = 0, notes = 0; i < count; i++) {
        for (size_t test = 0; test < COUNT_OF(tests); test++) {
            if (columns[i].reasons[test])
                printf("%s%u, %s: %s\n", notes++ ? "" : "\n", (unsigned)i + 1, tests[test].name,
                       columns[i].reasons[test]);
        }
    }
}

static int measure_all(const request *asked, column *columns) {
    int status = EXIT_SUCCESS;
    for (uint32_t i = 0; i < asked->file_count; i++) {
        run_tests(asked, &columns[i], i + 1);
        status = columns[i].vehicle.has_blown_up ? EXIT_UNUSABLE : status;
    }
    if (!asked->json) {
        put_table(asked, columns, asked->file_count);
        return status;
    }
    for (uint32_t i = 0; i < asked->file_count; i++) {
        fputs(i ? ",\n " : "[", stdout);
        put_column_json(asked, &columns[i]);
    }
    puts("]");
    return status;
}

int verb_measure(const request *asked) {
    column *columns = new_array(asked->file_count, sizeof *columns);
    int status = EXIT_SUCCESS;
    uint32_t opened = 0;
    for (; opened < asked->file_count && status == EXIT_SUCCESS; opened++)
        status = open_trial(asked, &asked->files[opened], &columns[opened].vehicle);
    if (status == EXIT_SUCCESS)
        status = measure_all(asked, columns);
    while (opened)
        close_stage(&columns[--opened].vehicle.set);
    free(columns);
    return status;
}
