// Gauges, the list of keys, and what was wrong with the file.
#include "viewer.h"

#include <math.h>
#include <string.h>

#define WARNING_TIME 10 // s for which those of a usable file are shown

enum {
    MARGIN = 10, // pixels
    GAUGE_WIDTH = 100,
    GAUGE_HEIGHT = 44,
    BAR_HEIGHT = 6,
    KEY_COLUMNS = 12,
    ACTION_COLUMNS = 15,
    MOST_DIAGNOSTICS = 5,
    LONGEST_LINE = 400,
    WHITE = 0xffffff,
    AMBER = 0xffc040,
    RED = 0xff9080,
};

// Each is shown if the rig has its key.
static const struct {
    const char *label;
    uint32_t key;
    bool aircraft_only;
    double scale, full; // to the unit shown, and in it
} GAUGES[] = {
    {"km/h", RIGSIM_SIGNAL_SPEED, false, 3.6, 200},
    {"% throttle", RIGSIM_CONTROL_THROTTLE, false, 100, 100},
    {"rpm", RIGSIM_SIGNAL_ENGINE_RPM, false, 1, 7000},
    {"gear", RIGSIM_SIGNAL_GEAR, false, 1, 8},
    {"% engine", RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, false, 1, 110},
    {"m high", RIGSIM_SIGNAL_ALTITUDE, true, 1, 500},
    {"% stalled", RIGSIM_SIGNAL_STALL, true, 100, 100},
    {"flaps", RIGSIM_CONTROL_FLAPS, true, 1, 5},
    {"broken", RIGSIM_SIGNAL_BROKEN_BEAMS, false, 1, 100},
};

typedef struct key_help {
    SDL_Scancode keys[4]; // named as the user's layout has them
    const char *words;    // for other keys
    const char *action;
} key_help;

#define KEYS(a, b) {SDL_SCANCODE_##a, SDL_SCANCODE_##b}, ""
#define WORDS(text) {SDL_SCANCODE_UNKNOWN}, text

static const key_help DRIVING[] = {{KEYS(W, S), "throttle, brake"},
                                   {KEYS(A, D), "steer"},
                                   {WORDS("Arrows"), "the same"},
                                   {KEYS(SPACE, UNKNOWN), "brake"},
                                   {WORDS(NULL), NULL}};
static const key_help SAILING[] = {{KEYS(W, S), "throttle lever"},
                                   {KEYS(A, D), "steer"},
                                   {KEYS(SPACE, UNKNOWN), "cut throttle"},
                                   {WORDS(NULL), NULL}};
static const key_help FLYING[] = {{KEYS(W, S), "throttle lever"}, {WORDS("Arrows"), "stick"},
                                  {KEYS(A, D), "rudder"},         {KEYS(SPACE, UNKNOWN), "brake"},
                                  {KEYS(F, UNKNOWN), "flaps"},    {WORDS(NULL), NULL}};
static const key_help COMMON[] = {{KEYS(E, P), "engine, park"},
                                  {{SDL_SCANCODE_N, SDL_SCANCODE_COMMA, SDL_SCANCODE_PERIOD}, "", "lights"},
                                  {KEYS(L, UNKNOWN), "hooks"},
                                  {WORDS("F1-F12"), "commands"},
                                  {KEYS(C, B), "camera, beams"},
                                  {KEYS(T, RETURN), "slow, pause"},
                                  {KEYS(R, BACKSPACE), "reset, repair"},
                                  {WORDS("Mouse"), "drag, look"},
                                  {KEYS(H, ESCAPE), "keys, quit"},
                                  {WORDS(NULL), NULL}};

// Wraps at the window's edge, and gives the next line's y.
static int put_line(const viewer *v, int y, const char *text, colour ink) {
    return draw_text(v->font, MARGIN, y, v->lens.width - 2 * MARGIN, text, ink);
}

static int put_keys(const viewer *v, int y, const key_help *lines) {
    for (; lines->action; lines++) {
        char names[LONGEST_LINE], line[LONGEST_LINE];
        SDL_strlcpy(names, lines->words, sizeof names);
        for (const SDL_Scancode *key = lines->keys; *key; key++) {
            SDL_strlcat(names, SDL_GetKeyName(SDL_GetKeyFromScancode(*key)), sizeof names);
            SDL_strlcat(names, " ", sizeof names);
        }
        SDL_snprintf(line, sizeof line, "%-*s %-*s", KEY_COLUMNS, names, ACTION_COLUMNS, lines->action);
        y = put_line(v, y, line, WHITE);
    }
    return y;
}

static void draw_gauges(const viewer *v) {
    const vehicle *m = &v->vehicle;
    int x = MARGIN, y = v->lens.height - GAUGE_HEIGHT - MARGIN;
    for (size_t i = 0; i < COUNT_OF(GAUGES); i++) {
        if (!rigsim_rig_key_count(m->rig, GAUGES[i].key) ||
            (GAUGES[i].aircraft_only && m->facts.kind != RIGSIM_KIND_AIRCRAFT))
            continue;
        char text[LONGEST_LINE];
        double value = get_key(m, GAUGES[i].key) * GAUGES[i].scale;
        snprintf(text, sizeof text, "%.0f\n%-10s", value, GAUGES[i].label);
        int below = draw_text(v->font, x, y, GAUGE_WIDTH - MARGIN, text, WHITE);
        draw_box(x, below, (int)((GAUGE_WIDTH - 2 * MARGIN) * fmin(fabs(value) / GAUGES[i].full, 1)),
                 BAR_HEIGHT, value < 0 ? RED : AMBER, 1);
        x += GAUGE_WIDTH;
    }
}

static int put_status(viewer *v, int y) {
    static const char *const CAMERAS[] = {"chase", "orbit", "seat"};
    const vehicle *m = &v->vehicle;
    char line[LONGEST_LINE], pace[32] = "";
    if (v->slowness)
        snprintf(pace, sizeof pace, " - 1/%d speed", 1 << 2 * v->slowness);
    snprintf(line, sizeof line, "%.40s - %s camera%s%s%s", name_of(m->rig), CAMERAS[v->camera.mode],
             v->paused ? " - paused" : pace, get_key(m, RIGSIM_CONTROL_ENGINE) == 0 ? " - engine off" : "",
             get_key(m, RIGSIM_CONTROL_PARKING_BRAKE) != 0 ? " - parked" : "");
    y = put_line(v, y, line, AMBER);
    if (actor_state(m->world, m->actor).flags & RIGSIM_ACTOR_BLOWN_UP)
        y = put_line(v, y, "It blew up. Reset it; 'rigsim check' says why.", RED);
    return y;
}

static int put_findings(viewer *v, const loader *from, int y, uint32_t severity, colour ink) {
    uint32_t shown = 0;
    rigsim_diagnostic one;
    for (uint32_t i = 0; get_diagnostic(from, i, &one); i++) {
        if (one.severity != severity)
            continue;
        if (shown++ == MOST_DIAGNOSTICS)
            return put_line(v, y, "The terminal has the rest.", ink);
        char line[LONGEST_LINE];
        const char *slash = strrchr(one.file, '/');
        snprintf(line, sizeof line, "%.60s:%u: %.300s", slash ? slash + 1 : one.file, (unsigned)one.line,
                 one.message);
        y = put_line(v, y, line, ink);
    }
    return y;
}

void draw_dashboard(viewer *v) {
    begin_overlay(v->lens.width, v->lens.height);
    int y = v->vehicle.rig ? put_status(v, MARGIN) : MARGIN;
    if (v->load_failed)
        y = put_line(v, y,
                     v->vehicle.rig ? "The file cannot be used, so this is the last good rig."
                                    : "The file cannot be used. Mend it, and save.",
                     RED);
    y = put_findings(v, &v->loader, y, RIGSIM_SEVERITY_ERROR, RED);
    if (v->load_failed || wall_seconds() < v->loaded_at + WARNING_TIME)
        y = put_findings(v, &v->loader, y, RIGSIM_SEVERITY_WARNING, AMBER);
    if (!v->load_failed && wall_seconds() < v->loaded_at + WARNING_TIME)
        y = put_findings(v, &v->looks_loader, y, RIGSIM_SEVERITY_WARNING, AMBER);
    if (!v->vehicle.rig)
        return;
    draw_gauges(v);
    if (v->hides_keys)
        return;
    uint32_t kind = v->vehicle.facts.kind;
    const key_help *own = kind == RIGSIM_KIND_AIRCRAFT ? FLYING
                          : kind == RIGSIM_KIND_BOAT   ? SAILING
                                                       : DRIVING;
    put_keys(v, put_keys(v, y + MARGIN, own), COMMON);
}
