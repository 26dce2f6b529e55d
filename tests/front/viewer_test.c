// The viewer in a window that is never shown, with SDL's virtual gamepad.
#include "../support/harness.h"
#include "output.h"
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME 0.1 // s

enum {
    WIDTH = 160,
    HEIGHT = 200,
};

static viewer v;

static void run_for(double seconds) {
    for (long frames = lround(seconds / FRAME); frames > 0; frames--)
        run_frame(&v, FRAME);
}

static void finish(void) {
    close_viewer(&v);
    v = (viewer){0};
}

// Drawing in software is slow, so all but the test of the picture draw into no pixels.
static void start(const char *path) {
    finish(); // after a case that failed
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (!open_window(&v, WIDTH, HEIGHT))
        test_skip(SDL_GetError());
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    v.path = path, v.hides_keys = true;
    CHECK(open_viewer(&v));
    run_for(FRAME);
}

static void press_as(SDL_Scancode place, SDL_Keycode letter) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = place, .sym = letter}}});
    run_for(FRAME);
}

static void press(SDL_Scancode place) {
    press_as(place, SDL_GetKeyFromScancode(place));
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
    return get_key(&v.vehicle, key);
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

static void the_first_gamepad_drives_again_when_a_second_is_unplugged(void) {
    start(source_path("examples/rigs/runabout.truck"));
    SDL_JoystickID first = SDL_JoystickInstanceID(plug_in_gamepad());
    CHECK(SDL_JoystickInstanceID(plug_in_gamepad()) != first);
    CHECK_EQUAL(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    run_for(FRAME);
    CHECK(v.driver.pad && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(v.driver.pad)) == first);
    finish();
}

static void keys_go_by_their_places_on_dvorak(void) {
    start(source_path("examples/rigs/runabout.truck"));
    press_as(SDL_SCANCODE_D, SDLK_e);
    CHECK_NEAR(reading(RIGSIM_CONTROL_ENGINE), 1, 0);
    press_as(SDL_SCANCODE_E, SDLK_PERIOD);
    CHECK_NEAR(reading(RIGSIM_CONTROL_ENGINE), 0, 0);
    finish();
}

static void it_does_not_run_unseen(void) {
    finish();
    unsetenv("SDL_VIDEODRIVER");
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    bool has_window = open_window(&v, WIDTH, HEIGHT);
    const char *name = SDL_GetCurrentVideoDriver();
    CHECK(!has_window || (strcmp(name, "offscreen") != 0 && strcmp(name, "dummy") != 0));
    finish();
}

static uint64_t steps_in_a_frame(void) {
    uint64_t before = world_info(v.vehicle.world).steps;
    run_for(FRAME);
    return world_info(v.vehicle.world).steps - before;
}

static void time_slows_and_stops(void) {
    start(source_path("examples/rigs/boat.boat"));
    CHECK_EQUAL(steps_in_a_frame(), 200);
    press(SDL_SCANCODE_T);
    CHECK_EQUAL(steps_in_a_frame(), 50);
    press(SDL_SCANCODE_RETURN);
    CHECK_EQUAL(steps_in_a_frame(), 0);
    finish();
}

// The paint is the only thing in the picture that is far more red than green.
static int painted_pixels(void) {
    static uint8_t pixels[WIDTH * HEIGHT][4];
    glDisable(GL_SCISSOR_TEST);
    run_for(FRAME);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        count += pixels[i][0] > 4 * pixels[i][1] && pixels[i][0] > 60;
    return count;
}

static void the_model_is_drawn_until_the_beams_are_asked_for(void) {
    start(source_path("examples/rigs/runabout.truck"));
    int shown = painted_pixels();
    press(SDL_SCANCODE_B);
    CHECK_THAT(shown > 500 && painted_pixels() < shown / 10, "%d pixels were painted", shown);
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
    finish();
}

static void a_car_stands_on_a_map(void) {
    start(source_path("examples/rigs/runabout.truck"));
    v.terrain_path = source_path("examples/rigs/proving-ground");
    CHECK(load_map(&v) && v.map.looks.info.piece_count);
    load_vehicle(&v);
    run_for(FRAME);
    rigsim_terrain_info map;
    CHECK_OK(rigsim_terrain_get_info(v.terrain, &map, sizeof map));
    CHECK_NEAR(actor_state(v.vehicle.world, v.vehicle.actor).bounds_min[1], map.start[1], 0.1);
    CHECK(v.camera.eye[1] > map.start[1] && glGetError() == GL_NO_ERROR);
    finish();
}

static void the_mouse_lifts_a_node(void) {
    start(source_path("examples/rigs/crate.load"));
    const float *at = v.vehicle.nodes[0];
    const double seen[2] = {WIDTH / 2.0 - v.lens.focal * at[0] / at[2],
                            HEIGHT / 2.0 + v.lens.focal * at[1] / at[2]};
    SDL_WarpMouseInWindow(v.window, (int)seen[0], 0);
    SDL_PushEvent(&(SDL_Event){
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)seen[0], .y = (int)seen[1]}});
    run_for(2);
    CHECK_EQUAL(v.driver.grabbed, 0);
    rigsim_node_state node;
    CHECK_OK(rigsim_actor_get_node(v.vehicle.world, v.vehicle.actor, 0, &node, sizeof node));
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
    CHECK(!strcmp(name_of(v.vehicle.rig), "Runabout") && !v.load_failed);
    save(path, NULL);
    remove(path);
    CHECK(!strcmp(name_of(v.vehicle.rig), "Runabout") && v.load_failed);
    CHECK(find_diagnostic(v.loader.report, "empty-file", NULL));
    CHECK_EQUAL(steps_in_a_frame(), 200);
    finish();
}

TEST_MAIN(CASE(a_gamepad_drives_steers_and_resets), CASE(a_gamepad_flies), CASE(a_car_stands_on_a_map),
          CASE(time_slows_and_stops), CASE(the_model_is_drawn_until_the_beams_are_asked_for),
          CASE(the_first_gamepad_drives_again_when_a_second_is_unplugged),
          CASE(keys_go_by_their_places_on_dvorak), CASE(it_does_not_run_unseen), CASE(the_mouse_lifts_a_node),
          CASE(saving_reloads_and_a_bad_save_keeps_the_last_good_rig))
