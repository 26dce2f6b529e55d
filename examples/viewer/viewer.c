// The life of a viewer, frame by frame.
#include "viewer.h"

#include <math.h>

#define FIELD_OF_VIEW 0.9 // rad, from top to bottom

enum {
    DEPTH_BITS = 24,
    SAMPLES = 4, // to a pixel, where the driver has them
};

// With no display, SDL falls back on drivers that show nothing. A user may still ask for one of those.
static bool has_display(void) {
    const char *name = SDL_GetCurrentVideoDriver();
    bool is_unseen =
        !SDL_strcmp(name, "offscreen") || !SDL_strcmp(name, "dummy") || !SDL_strcmp(name, "evdev");
    if (!is_unseen || SDL_GetHint("SDL_VIDEODRIVER"))
        return true;
    SDL_SetError("there is no display; `rigsim run --html` or `--gltf` records a run without one");
    return false;
}

static bool open_context(viewer *v, int width, int height, int samples) {
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, DEPTH_BITS);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    if (v->window)
        SDL_DestroyWindow(v->window);
    v->window = SDL_CreateWindow("rigsim-view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    v->context = v->window ? SDL_GL_CreateContext(v->window) : NULL;
    return v->context;
}

bool open_window(viewer *v, int width, int height) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display() ||
        !(open_context(v, width, height, SAMPLES) || open_context(v, width, height, 0)))
        return false;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // the keyboard serves if this fails
    SDL_GL_SetSwapInterval(1);
    v->tiles = make_tiles();
    v->font = open_font();
    return v->font;
}

bool open_viewer(viewer *v) {
    v->camera = (camera){.turn = 0.5, .tilt = 0.3, .zoom = 1};
    v->driver.grabbed = RIGSIM_NONE;
    if (v->terrain_path && !load_map(v))
        return false;
    v->watch.loaded = v->watch.seen = stamp_of(v->path);
    load_vehicle(v);
    bool is_mendable = v->watch.loaded && !v->loader.fault.code;
    return v->vehicle.rig || is_mendable;
}

void close_viewer(viewer *v) {
    close_vehicle(&v->vehicle);
    close_painting(&v->map);
    rigsim_terrain_destroy(v->terrain);
    close_loader(&v->loader);
    close_loader(&v->looks_loader);
    if (v->font)
        TTF_CloseFont(v->font);
    if (v->context)
        SDL_GL_DeleteContext(v->context);
    TTF_Quit();
    SDL_Quit();
}

void run_frame(viewer *v, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        handle_event(v, &event);
    if (was_saved(&v->watch, v->path))
        load_vehicle(v);
    SDL_GL_GetDrawableSize(v->window, &v->lens.width, &v->lens.height);
    v->lens.focal = fmax(v->lens.height, 1) / (2 * tan(FIELD_OF_VIEW / 2));
    clear_window(v);
    if (v->vehicle.rig) {
        drive(v, seconds);
        require(rigsim_world_advance(v->vehicle.world, v->paused ? 0 : ldexp(seconds, -2 * (int)v->slowness)),
                "step");
        aim_camera(v, seconds);
        draw_scene(v);
    }
    draw_dashboard(v);
}
