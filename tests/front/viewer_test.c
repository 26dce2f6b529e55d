// The viewer in a window that is never shown, with SDL's virtual gamepad.
#include "../support/harness.h"
#include "output.h"
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME 0.1 // s

static viewer v;
static SDL_Window *window;

static void run_for(double seconds) {
    for (long frames = lround(seconds / FRAME); frames > 0; frames--)
        CHECK_THAT(run_frame(&v, window, FRAME), "%s", SDL_GetError());
}

static void finish(void) {
    close_viewer(&v);
    v = (viewer){0};
    SDL_Quit();
}

static void start(const char *path) {
    finish(); // after a case that failed
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    CHECK_THAT(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) == 0, "%s", SDL_GetError());
    window = SDL_CreateWindow("", 0, 0, 320, 200, 0);
    v.path = path, v.hides_keys = true;
    CHECK(window && open_viewer(&v));
    run_for(FRAME);
}

static void press(SDL_Keycode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
    run_for(FRAME);
}

static SDL_Joystick *plug_in_gamepad(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    run_for(FRAME);
    CHECK(device >= 0 && v.driver.pad);
    SDL_Joystick *pad = SDL_GameControllerGetJoystick(v.driver.pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    return pad;
}

static double reading(uint32_t key) {
    return get_key(&v.model, key);
}

static void a_gamepad_drives_steers_and_resets(void) {
    start(source_path("examples/rigs/runabout.truck"));
    double heading = reading(RIGSIM_SIGNAL_HEADING);
    SDL_Joystick *pad = plug_in_gamepad();
    run_for(2);
    CHECK(reading(RIGSIM_SIGNAL_FORWARD_SPEED) > 3);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 2);
    run_for(1);
    CHECK(remainder(reading(RIGSIM_SIGNAL_HEADING) - heading, 2 * PI) > 0.2);
    CHECK(remainder(v.camera.heading - heading, 2 * PI) > 0.1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_BACK, 1);
    run_for(FRAME);
    CHECK(reading(RIGSIM_SIGNAL_SPEED) < 1);
    CHECK_NEAR(reading(RIGSIM_SIGNAL_HEADING), heading, 0.01);
    finish();
}

static void a_gamepad_flies(void) {
    start(source_path("examples/rigs/aeroplane.airplane"));
    SDL_Joystick *pad = plug_in_gamepad();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX); // pulled back
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MIN);
    run_for(1.5);
    CHECK_NEAR(reading(RIGSIM_CONTROL_THROTTLE), 1, 0);
    CHECK_NEAR(reading(RIGSIM_CONTROL_ELEVATOR), 1, 1e-3);
    CHECK_NEAR(reading(RIGSIM_CONTROL_RUDDER), -1, 1e-3);
    finish();
}

static uint64_t steps_in_a_frame(void) {
    uint64_t before = world_info(v.model.world).steps;
    run_for(FRAME);
    return world_info(v.model.world).steps - before;
}

static void time_slows_and_stops(void) {
    start(source_path("examples/rigs/boat.boat"));
    CHECK_EQUAL(steps_in_a_frame(), 200);
    press(SDLK_t);
    CHECK_EQUAL(steps_in_a_frame(), 50);
    press(SDLK_RETURN);
    CHECK_EQUAL(steps_in_a_frame(), 0);
    finish();
}

// The paint is the only thing in the picture that is far more red than blue.
static int painted_pixels(void) {
    int count = 0;
    for (int y = 2 * LINE_HEIGHT; y < v.canvas.height - 4 * LINE_HEIGHT; y++) { // between the texts
        for (int x = 0; x < v.canvas.width; x++) {
            colour ink = v.canvas.pixels[y * v.canvas.width + x];
            count += ink >> 16 > 3 * (ink & 0xff);
        }
    }
    return count;
}

static void panels_are_drawn_until_they_are_hidden(void) {
    start(source_path("examples/rigs/sprig"));
    int shown = painted_pixels();
    press(SDLK_b);
    CHECK(shown > 500 && painted_pixels() < shown / 10);
    finish();
}

static void the_mouse_lifts_a_node(void) {
    start(source_path("examples/rigs/crate.load"));
    double seen[3];
    CHECK(project(&v.canvas, v.model.nodes[0], seen));
    SDL_WarpMouseInWindow(window, (int)seen[0], 0);
    SDL_PushEvent(&(SDL_Event){
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)seen[0], .y = (int)seen[1]}});
    run_for(2);
    CHECK_EQUAL(v.driver.grabbed, 0);
    rigsim_node_state node;
    CHECK_OK(rigsim_actor_get_node(v.model.world, v.model.actor, 0, &node, sizeof node));
    CHECK_THAT(node.position[1] > 0.3, "it is %g m up", node.position[1]);
    finish();
}

static void save(const char *path, const char *sample) {
    size_t size = 0;
    char *bytes = sample ? read_file(source_path(sample), RIGSIM_MAX_FILE_BYTES, &size) : NULL;
    FILE *out = begin_output(path);
    CHECK(out && fwrite(bytes ? bytes : "", 1, size, out) == size && !commit_outputs());
    free(bytes);
    for (int look = 0; v.path && look < 2; look++) { // one to notice it, and one to see that it has ended
        v.watch.next_look = 0;
        run_for(FRAME);
    }
}

static void saving_reloads_and_a_bad_save_keeps_the_last_good_rig(void) {
    static char path[] = "/tmp/rigsim-view-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);
    finish();
    save(path, "examples/rigs/hauler.truck");
    start(path);
    save(path, "examples/rigs/runabout.truck");
    CHECK(!strcmp(name_of(v.model.rig), "Runabout") && !v.load_failed);
    save(path, NULL);
    remove(path);
    CHECK(!strcmp(name_of(v.model.rig), "Runabout") && v.load_failed);
    CHECK(find_diagnostic(v.loader.report, "empty-file", NULL));
    CHECK_EQUAL(steps_in_a_frame(), 200);
    finish();
}

TEST_MAIN(CASE(a_gamepad_drives_steers_and_resets), CASE(a_gamepad_flies), CASE(time_slows_and_stops),
          CASE(panels_are_drawn_until_they_are_hidden), CASE(the_mouse_lifts_a_node),
          CASE(saving_reloads_and_a_bad_save_keeps_the_last_good_rig))
