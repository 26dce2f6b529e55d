#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_TIME (1.0 / 60) // s
#define LONGEST_FRAME 0.1     // s: after a stall, time is dropped instead of caught up with

enum {
    WINDOW_WIDTH = 1100,
    WINDOW_HEIGHT = 680,
    EXIT_USAGE = 2,
};

static const char USAGE[] =
    "usage: rigsim-view FILE [--config NAME]\n"
    "Drives, flies or sails a vehicle, and reloads it when it is saved. The window lists the keys.\n";

static bool read_arguments(viewer *v, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--config") == 0 && i + 1 < argc)
            v->config = argv[++i];
        else if (argv[i][0] != '-' && !v->path)
            v->path = argv[i];
        else
            return false;
    }
    return v->path != NULL;
}

static bool show_frame(viewer *v, SDL_Window *window, double seconds) {
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    if (!screen)
        return false;
    canvas *c = &v->canvas;
    size_canvas(c, screen->w, screen->h);
    if (v->model.rig) {
        drive(v, seconds);
        require(rigsim_world_advance(v->model.world, v->paused ? 0 : ldexp(seconds, -2 * (int)v->slowness)),
                "step");
        aim_camera(v, seconds);
        draw_scene(v);
    }
    draw_dashboard(v);
    return SDL_ConvertPixels(c->width, c->height, SDL_PIXELFORMAT_RGB888, c->pixels,
                             c->width * (int)sizeof *c->pixels, screen->format->format, screen->pixels,
                             screen->pitch) == 0 &&
           SDL_UpdateWindowSurface(window) == 0;
}

static bool run(viewer *v, SDL_Window *window) {
    for (double last = wall_seconds(); !v->quits;) {
        double now = wall_seconds();
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle_event(v, &event);
        if (was_saved(&v->watch, v->path))
            load_model(v);
        if (!show_frame(v, window, fmin(now - last, LONGEST_FRAME)))
            return false;
        last = now;
        SDL_Delay((uint32_t)(1000 * fmax(now + FRAME_TIME - wall_seconds(), 0)));
    }
    return true;
}

static bool open_and_run(viewer *v) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("rigsim-view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WINDOW_WIDTH,
                                  WINDOW_HEIGHT, SDL_WINDOW_RESIZABLE);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // the keyboard serves if this fails
    bool succeeded = window && run(v, window);
    if (!succeeded)
        fprintf(stderr, "rigsim-view: cannot show a window: %s\n", SDL_GetError());
    SDL_Quit();
    return succeeded;
}

int main(int argc, char **argv) {
    viewer v = {.camera = {.turn = 0.5, .tilt = 0.3, .zoom = 1}, .driver.grabbed = RIGSIM_NONE};
    if (!read_arguments(&v, argc, argv)) {
        bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(USAGE, asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : EXIT_USAGE;
    }
    v.watch.loaded = v.watch.seen = stamp_of(v.path);
    load_model(&v);
    // A file that is there but broken can be mended while the window waits. A wrong path cannot.
    bool is_mendable = v.watch.loaded && !v.loader.fault.code;
    bool succeeded = (v.model.rig || is_mendable) && open_and_run(&v);
    close_model(&v.model);
    close_loader(&v.loader);
    free_canvas(&v.canvas);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
