// The life of a viewer, frame by frame.
#include "viewer.h"

#include <math.h>

bool open_viewer(viewer *v) {
    v->camera = (camera){.turn = 0.5, .tilt = 0.3, .zoom = 1};
    v->driver.grabbed = RIGSIM_NONE;
    v->watch.loaded = v->watch.seen = stamp_of(v->path);
    load_model(v);
    bool is_mendable = v->watch.loaded && !v->loader.fault.code;
    return v->model.rig || is_mendable;
}

void close_viewer(viewer *v) {
    close_model(&v->model);
    close_loader(&v->loader);
    free_canvas(&v->canvas);
}

bool run_frame(viewer *v, SDL_Window *window, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        handle_event(v, &event);
    if (was_saved(&v->watch, v->path))
        load_model(v);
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
