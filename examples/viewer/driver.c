// The keyboard, the mouse and a gamepad. Every key goes by its place, whatever the layout.
#include "viewer.h"

#include <math.h>

#define DEAD_ZONE 0.12   // of a stick's travel
#define LEVER_RATE 0.7   // of full throttle a second
#define STICK_RATE 0.4   // of full deflection a second, while a key is held
#define GRAB_RADIUS 30   // pixels
#define MOUSE_TURN 0.006 // rad a pixel
#define STEEPEST 1.5     // rad
#define ZOOM_STEP 0.88

enum {
    COMMAND_KEYS = 12,
    FLAP_NOTCHES = 6,
    SPEEDS = 4,
};

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static void toggle(const vehicle *m, uint32_t key, double value) {
    set_key(m, key, 0, get_key(m, key) == value ? 0 : value);
}

static void work_switch(viewer *v, SDL_Scancode key) {
    static const struct {
        SDL_Scancode key;
        uint32_t control;
        double value;
    } SWITCHES[] = {
        {SDL_SCANCODE_E, RIGSIM_CONTROL_ENGINE, 1},
        {SDL_SCANCODE_P, RIGSIM_CONTROL_PARKING_BRAKE, 1},
        {SDL_SCANCODE_N, RIGSIM_CONTROL_LOW_BEAMS, 1},
        {SDL_SCANCODE_L, RIGSIM_CONTROL_LOCK, 1},
        {SDL_SCANCODE_COMMA, RIGSIM_CONTROL_INDICATOR, -1},
        {SDL_SCANCODE_PERIOD, RIGSIM_CONTROL_INDICATOR, 1},
    };
    const vehicle *m = &v->vehicle;
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        if (key == SWITCHES[i].key)
            toggle(m, SWITCHES[i].control, SWITCHES[i].value);
    if (key == SDL_SCANCODE_F)
        set_key(m, RIGSIM_CONTROL_FLAPS, 0, fmod(get_key(m, RIGSIM_CONTROL_FLAPS) + 1, FLAP_NOTCHES));
    if (key == SDL_SCANCODE_BACKSPACE)
        require(rigsim_actor_repair(m->world, m->actor), "repair the actor");
    if (key == SDL_SCANCODE_R)
        restart(v);
}

static void press(viewer *v, SDL_Scancode key) {
    v->quits |= key == SDL_SCANCODE_ESCAPE;
    v->hides_keys ^= key == SDL_SCANCODE_H;
    v->shows_beams ^= key == SDL_SCANCODE_B;
    v->paused ^= key == SDL_SCANCODE_RETURN;
    if (key == SDL_SCANCODE_T)
        v->slowness = (v->slowness + 1) % SPEEDS;
    if (key == SDL_SCANCODE_C)
        v->camera.mode = (camera_mode)((v->camera.mode + 1) % (CAMERA_SEAT + 1));
    if (v->vehicle.rig)
        work_switch(v, key);
}

static void grab(viewer *v, int x, int y) {
    const vehicle *m = &v->vehicle;
    const lens *through = &v->lens;
    double least = GRAB_RADIUS;
    rigsim_node node;
    for (uint32_t i = 0; i < m->info.node_count; i++) {
        require(rigsim_desc_get(m->desc, RIGSIM_TABLE_NODES, i, &node, sizeof node), "read a node");
        double depth = -m->nodes[i][2], scale = through->focal / depth;
        double miss = hypot(through->width / 2.0 + scale * m->nodes[i][0] - x,
                            through->height / 2.0 - scale * m->nodes[i][1] - y);
        if (node.flags & RIGSIM_NODE_NO_GRAB || depth <= 0 || !(miss < least))
            continue;
        least = miss;
        v->driver.grabbed = i, v->driver.grab_depth = depth;
    }
}

static void let_go(viewer *v) {
    if (v->driver.grabbed != RIGSIM_NONE)
        rigsim_actor_set_node_load(v->vehicle.world, v->vehicle.actor, v->driver.grabbed,
                                   RIGSIM_NODE_LOAD_NONE, NULL);
    v->driver.grabbed = RIGSIM_NONE;
}

// Of those that are plugged in, the latest drives.
static void choose_gamepad(driver *d) {
    SDL_GameController *chosen = NULL;
    for (int device = SDL_NumJoysticks() - 1; device >= 0 && !chosen; device--)
        chosen = SDL_IsGameController(device) ? SDL_GameControllerOpen(device) : NULL;
    if (d->pad)
        SDL_GameControllerClose(d->pad);
    d->pad = chosen;
}

void handle_event(viewer *v, const SDL_Event *event) {
    static const SDL_Scancode BUTTON_KEYS[] = {[SDL_CONTROLLER_BUTTON_B] = SDL_SCANCODE_P,
                                               [SDL_CONTROLLER_BUTTON_X] = SDL_SCANCODE_F,
                                               [SDL_CONTROLLER_BUTTON_Y] = SDL_SCANCODE_C,
                                               [SDL_CONTROLLER_BUTTON_BACK] = SDL_SCANCODE_R,
                                               [SDL_CONTROLLER_BUTTON_START] = SDL_SCANCODE_E};
    camera *c = &v->camera;
    v->quits |= event->type == SDL_QUIT;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        press(v, event->key.keysym.scancode);
    if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button < COUNT_OF(BUTTON_KEYS))
        press(v, BUTTON_KEYS[event->cbutton.button]);
    if (event->type == SDL_JOYDEVICEADDED || event->type == SDL_JOYDEVICEREMOVED)
        choose_gamepad(&v->driver);
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
        event->button.button == SDL_BUTTON_LEFT) {
        let_go(v);
        if (event->type == SDL_MOUSEBUTTONDOWN)
            grab(v, event->button.x, event->button.y);
    }
    if (event->type == SDL_MOUSEMOTION && event->motion.state && v->driver.grabbed == RIGSIM_NONE) {
        c->turn += MOUSE_TURN * event->motion.xrel;
        c->tilt = clamp(c->tilt + MOUSE_TURN * event->motion.yrel, -STEEPEST, STEEPEST);
    }
    if (event->type == SDL_MOUSEWHEEL)
        c->zoom = clamp(c->zoom * pow(ZOOM_STEP, event->wheel.y), 0.1, 20);
}

static double held(int scancode) {
    return SDL_GetKeyboardState(NULL)[scancode];
}

static double stick(const driver *d, SDL_GameControllerAxis axis) {
    double value = d->pad ? SDL_GameControllerGetAxis(d->pad, axis) / (double)SDL_JOYSTICK_AXIS_MAX : 0;
    return copysign(fmax(fabs(value) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), value);
}

static void pull(const viewer *v) {
    int x, y;
    double target[3];
    SDL_GetMouseState(&x, &y);
    ray_through(v, x, y, target);
    for (int i = 0; i < 3; i++)
        target[i] = v->camera.eye[i] + v->driver.grab_depth * target[i];
    rigsim_actor_set_node_load(v->vehicle.world, v->vehicle.actor, v->driver.grabbed, RIGSIM_NODE_LOAD_PULL,
                               target);
}

static void work_pedals(viewer *v, double seconds) {
    const vehicle *m = &v->vehicle;
    driver *d = &v->driver;
    bool flies = m->facts.kind == RIGSIM_KIND_AIRCRAFT,
         has_lever = flies || m->facts.kind == RIGSIM_KIND_BOAT;
    double more = held(SDL_SCANCODE_W) + (flies ? 0 : held(SDL_SCANCODE_UP)) +
                  stick(d, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    double less = held(SDL_SCANCODE_S) + (flies ? 0 : held(SDL_SCANCODE_DOWN)) +
                  stick(d, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    double stop = held(SDL_SCANCODE_SPACE) +
                  (d->pad ? SDL_GameControllerGetButton(d->pad, SDL_CONTROLLER_BUTTON_A) : 0);
    d->lever = stop > 0 ? 0 : clamp(d->lever + (more - less) * LEVER_RATE * seconds, flies ? 0 : -1, 1);
    set_key(m, RIGSIM_CONTROL_ARCADE, 0, stop == 0); // so that this brake never reverses
    bool hovers = m->facts.kind == RIGSIM_KIND_HOVER;
    set_key(m, RIGSIM_CONTROL_THROTTLE, 0, has_lever ? d->lever : hovers ? more - less : more);
    set_key(m, RIGSIM_CONTROL_BRAKE, 0, has_lever || hovers ? stop : stop + less);
}

// A key is all or nothing, and full elevator at once would stall most aircraft.
static double wind_on(double *position, double key, double seconds) {
    *position = key == 0 ? 0 : clamp(fmax(*position * key, 0) + STICK_RATE * seconds, 0, 1) * key;
    return *position;
}

void drive(viewer *v, double seconds) {
    const vehicle *m = &v->vehicle;
    driver *d = &v->driver;
    double letters = held(SDL_SCANCODE_D) - held(SDL_SCANCODE_A),
           arrows = held(SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_LEFT);
    double side = stick(d, SDL_CONTROLLER_AXIS_LEFTX), steer = letters + arrows + side;
    work_pedals(v, seconds);
    if (m->facts.kind == RIGSIM_KIND_AIRCRAFT) {
        steer = letters + stick(d, SDL_CONTROLLER_AXIS_RIGHTX);
        set_key(m, RIGSIM_CONTROL_RUDDER, 0, steer);
        set_key(m, RIGSIM_CONTROL_AILERON, 0, wind_on(&d->aileron, arrows, seconds) + side);
        set_key(m, RIGSIM_CONTROL_ELEVATOR, 0,
                wind_on(&d->elevator, held(SDL_SCANCODE_DOWN) - held(SDL_SCANCODE_UP), seconds) +
                    stick(d, SDL_CONTROLLER_AXIS_LEFTY));
    }
    set_key(m, RIGSIM_CONTROL_STEER, 0, steer);
    if (steer != 0)
        set_key(m, RIGSIM_CONTROL_STEERING_MODE, 0,
                letters != 0 || arrows != 0 ? RIGSIM_STEERING_KEYS : RIGSIM_STEERING_ANALOGUE);
    uint32_t first_command = SDL_GetModState() & KMOD_SHIFT ? COMMAND_KEYS + 1 : 1;
    for (uint32_t key = 1; key <= 2 * COMMAND_KEYS; key++)
        set_key(m, RIGSIM_CONTROL_COMMAND, key,
                key - first_command < COMMAND_KEYS ? held(SDL_SCANCODE_F1 + (int)(key - first_command)) : 0);
    if (d->grabbed != RIGSIM_NONE)
        pull(v);
}
