// rigsim-view: one vehicle in a window. It uses only the public API.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "loader.h"
#include "painter.h"
#include "text.h"

#include <SDL.h>

#define PI 3.14159265358979323846
#define MOST_COMMON_FOLDERS 64

// A rig alive in a world of its own, with room for what is drawn of it.
typedef struct vehicle {
    rigsim_rig *rig;
    const rigsim_desc *desc;
    rigsim_rig_info info;
    rigsim_vehicle facts;
    rigsim_world *world;
    rigsim_actor actor;
    double level;      // m: the height of the ground plane, or of the water
    float (*nodes)[3]; // as last drawn, in the camera's axes
    rigsim_beam_state *beams;
    rigsim_placement *cameras;
    painting painting;
} vehicle;

typedef enum camera_mode {
    CAMERA_CHASE,
    CAMERA_ORBIT,
    CAMERA_SEAT,
} camera_mode;

typedef struct camera {
    camera_mode mode;
    double heading;       // rad: the vehicle's, followed with a lag
    double turn, tilt;    // rad from behind it, and above it
    double zoom;          // multiplies the distance
    double nearest;       // m from which it sees
    double eye[3];        // m
    double transform[12]; // from the world to the camera's axes
} camera;

typedef struct driver {
    SDL_GameController *pad;
    double lever;             // the throttle of a boat or an aircraft, which stays where it is put
    double aileron, elevator; // as far as the keys have wound them on
    uint32_t grabbed;         // the node that the mouse holds, or RIGSIM_NONE
    double grab_depth;        // m from the eye
} driver;

typedef struct watch {
    uint64_t loaded, seen; // stamps of the files
    double next_look;      // s on the wall clock
} watch;

typedef struct viewer {
    const char *path, *config, *terrain_path;
    const char *common_folders[MOST_COMMON_FOLDERS];
    uint32_t common_folder_count;
    SDL_Window *window;
    SDL_GLContext context;
    TTF_Font *font;
    GLuint tiles;            // the texture of the plane
    rigsim_terrain *terrain; // or NULL
    painting map;
    vehicle vehicle;             // without a rig until a load succeeds
    loader loader, looks_loader; // with the diagnostics of the latest load
    bool load_failed;
    double loaded_at; // s on the wall clock
    watch watch;
    camera camera;
    driver driver;
    lens lens;
    uint32_t slowness; // time runs at 4 to the power of minus this
    bool paused, shows_beams, hides_keys, quits;
} viewer;

// Start from all zero but the paths and their options, call these two, and close it whatever they give. The
// first leaves its reason with SDL. A file that is there but broken can be mended while the window waits; for
// a wrong path or archive the second is false.
bool open_window(viewer *v, int width, int height);
bool open_viewer(viewer *v);
void close_viewer(viewer *v);
// Takes input, lets time pass and draws.
void run_frame(viewer *v, double seconds);

// False, having said why, if it cannot be used.
bool load_map(viewer *v);
// Reads the file. If it cannot be used, the rig that there was lives on.
void load_vehicle(viewer *v);
void close_vehicle(vehicle *m);
// Back to the start, with the engine lit.
void restart(viewer *v);
// What is straight below a point, other than vehicles. False if there is nothing.
bool find_ground(const vehicle *m, const double from[3], rigsim_ray_hit *hit);
// These two allow keys that the rig lacks, which read 0.
void set_key(const vehicle *m, uint32_t key, uint32_t index, double value);
double get_key(const vehicle *m, uint32_t key);

// Changes whenever a file that the vehicle is made of does.
uint64_t stamp_of(const char *path);
// True once a change has stopped, so that a file is not read half written.
bool was_saved(watch *w, const char *path);

void aim_camera(viewer *v, double seconds);
// The world's direction through a point of the picture, with a depth of 1.
void ray_through(const viewer *v, double x, double y, double direction[3]);

void handle_event(viewer *v, const SDL_Event *event);
// Passes on what is held down.
void drive(viewer *v, double seconds);

GLuint make_tiles(void);
void clear_window(const viewer *v);
void draw_scene(viewer *v);
void draw_dashboard(viewer *v);

#endif
