// The command line, the window and the pace of the frames.
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_FRAME 0.004 // s, for a driver that does not wait for the screen
#define LONGEST_FRAME 0.1    // s: after a stall, time is dropped instead of caught up with

enum {
    WINDOW_WIDTH = 1100,
    WINDOW_HEIGHT = 680,
    EXIT_USAGE = 2,
};

static const char USAGE[] =
    "Drives, flies or sails a vehicle, and reloads it when it is saved. The window lists the keys.\n\n"
    "Usage: rigsim-view FILE [OPTION...]\n\n"
    "FILE may be a mod's .zip, or a path into one: mod.zip/cars/van.truck.\n\n"
    "Options:\n"
    "  --config NAME    use this configuration (`rigsim info` lists them)\n"
    "  --common FOLDER  a folder or .zip of more parts, meshes and textures; may repeat\n"
    "  --terrain FILE   drive on this map (.terrn2, .terrn, folder or .zip) instead of the plane\n";

// The value of the option at argv[*at], as `--name value` or `--name=value`; NULL if it is another option.
static const char *value_of(const char *name, char **argv, int *at) {
    size_t length = strlen(name);
    if (strncmp(argv[*at], name, length) != 0)
        return NULL;
    if (argv[*at][length] == '=')
        return argv[*at] + length + 1;
    return !argv[*at][length] && argv[*at + 1] ? argv[++*at] : NULL;
}

static bool read_arguments(viewer *v, int argc, char **argv) {
    for (int at = 1; at < argc; at++) {
        const char *value;
        if ((value = value_of("--config", argv, &at)))
            v->config = value;
        else if ((value = value_of("--terrain", argv, &at)))
            v->terrain_path = value;
        else if ((value = value_of("--common", argv, &at)) &&
                 v->common_folder_count < COUNT_OF(v->common_folders))
            v->common_folders[v->common_folder_count++] = value;
        else if (!value && argv[at][0] != '-' && !v->path)
            v->path = argv[at];
        else
            return false;
    }
    return v->path != NULL;
}

static void run(viewer *v) {
    for (double last = wall_seconds(); !v->quits;) {
        double now = wall_seconds();
        run_frame(v, fmin(now - last, LONGEST_FRAME));
        SDL_GL_SwapWindow(v->window);
        last = now;
        SDL_Delay((uint32_t)(1000 * fmax(now + SHORTEST_FRAME - wall_seconds(), 0)));
    }
}

int main(int argc, char **argv) {
    viewer v = {0};
    if (!read_arguments(&v, argc, argv)) {
        bool asked = argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"));
        fputs(USAGE, asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : EXIT_USAGE;
    }
    bool has_window = open_window(&v, WINDOW_WIDTH, WINDOW_HEIGHT), succeeded = has_window && open_viewer(&v);
    if (!has_window)
        fprintf(stderr, "rigsim-view: cannot show a window: %s\n", SDL_GetError());
    if (succeeded)
        run(&v);
    close_viewer(&v);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
