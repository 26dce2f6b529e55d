// Gauges, the list of keys, and what was wrong with the file.
#include "viewer.h"

#include <math.h>
#include <string.h>

#define WARNING_TIME 10 // s for which those of a usable file are shown
#define SHADE 0.75      // of the boxes behind text

enum {
    MARGIN = 10, // pixels
    GAUGE_WIDTH = 11 * LETTER_WIDTH,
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

static const char *const DRIVING[] = {"W S     throttle, brake", "A D     steer", "arrows  the same",
                                      "space   brake", NULL};
static const char *const SAILING[] = {"W S     throttle lever", "A D     steer", "space   cut throttle",
                                      NULL};
static const char *const FLYING[] = {"W S     throttle lever", "arrows  stick", "A D     rudder",
                                     "space   brake",          "F       flaps", NULL};
static const char *const COMMON[] = {"E P     engine, park",   "N , .   lights",
                                     "L       hooks",          "F1-F12  commands",
                                     "C B     camera, panels", "T enter slow, pause",
                                     "R bksp  reset, repair",  "mouse   drag, look",
                                     "H esc   keys, quit",     NULL};

// Wraps at the window's edge, and gives the next line's y.
static int put_line(canvas *c, int y, const char *text, colour ink, int least_letters) {
    int room = (int)fmax(1, fmin((double)(c->width - 2 * MARGIN) / LETTER_WIDTH, LONGEST_LINE - 1));
    for (size_t at = 0, length = strlen(text); at < length && y < c->height;
         at += (size_t)room, y += LINE_HEIGHT) {
        char line[LONGEST_LINE];
        int letters = snprintf(line, sizeof line, "%-*.*s", least_letters, room, text + at);
        draw_box(c, MARGIN - 4, y - 2, letters * LETTER_WIDTH + 6, LINE_HEIGHT, 0, SHADE);
        draw_text(c, MARGIN, y, line, ink);
    }
    return y;
}

static int put_keys(canvas *c, int y, const char *const *lines) {
    for (; *lines; lines++)
        y = put_line(c, y, *lines, WHITE, (int)strlen(DRIVING[0]));
    return y;
}

static void draw_gauges(canvas *c, const model *m) {
    int x = MARGIN, y = c->height - 3 * LINE_HEIGHT - MARGIN;
    for (size_t i = 0; i < COUNT_OF(GAUGES); i++) {
        if (!rigsim_rig_key_count(m->rig, GAUGES[i].key) ||
            (GAUGES[i].aircraft_only && m->vehicle.kind != RIGSIM_KIND_AIRCRAFT))
            continue;
        char figure[32];
        double value = get_key(m, GAUGES[i].key) * GAUGES[i].scale;
        snprintf(figure, sizeof figure, "%.0f", value);
        draw_box(c, x - 4, y - 4, GAUGE_WIDTH, 3 * LINE_HEIGHT, 0, SHADE);
        draw_text(c, x, y, figure, AMBER);
        draw_text(c, x, y + LINE_HEIGHT, GAUGES[i].label, WHITE);
        draw_box(c, x, y + 2 * LINE_HEIGHT + 2,
                 (int)((GAUGE_WIDTH - 8) * fmin(fabs(value) / GAUGES[i].full, 1)), 6, value < 0 ? RED : AMBER,
                 1);
        x += GAUGE_WIDTH + 4;
    }
}

static int put_status(viewer *v, int y) {
    static const char *const CAMERAS[] = {"chase", "orbit", "seat"};
    const model *m = &v->model;
    char line[LONGEST_LINE], pace[32] = "";
    if (v->slowness)
        snprintf(pace, sizeof pace, " - 1/%d speed", 1 << 2 * v->slowness);
    snprintf(line, sizeof line, "%.40s - %s camera%s%s%s", name_of(m->rig), CAMERAS[v->camera.mode],
             v->paused ? " - paused" : pace, get_key(m, RIGSIM_CONTROL_ENGINE) == 0 ? " - engine off" : "",
             get_key(m, RIGSIM_CONTROL_PARKING_BRAKE) != 0 ? " - parked" : "");
    y = put_line(&v->canvas, y, line, AMBER, 0);
    if (actor_state(m->world, m->actor).flags & RIGSIM_ACTOR_BLOWN_UP)
        y = put_line(&v->canvas, y, "It blew up. R resets it, and 'rigsim check' says why.", RED, 0);
    return y;
}

static int put_findings(viewer *v, int y, uint32_t severity, colour ink) {
    uint32_t shown = 0;
    rigsim_diagnostic one;
    for (uint32_t i = 0; get_diagnostic(&v->loader, i, &one); i++) {
        if (one.severity != severity)
            continue;
        if (shown++ == MOST_DIAGNOSTICS)
            return put_line(&v->canvas, y, "The terminal has the rest.", ink, 0);
        char line[LONGEST_LINE];
        const char *slash = strrchr(one.file, '/');
        snprintf(line, sizeof line, "%.60s:%u: %.300s", slash ? slash + 1 : one.file, (unsigned)one.line,
                 one.message);
        y = put_line(&v->canvas, y, line, ink, 0);
    }
    return y;
}

void draw_dashboard(viewer *v) {
    int y = v->model.rig ? put_status(v, MARGIN) : MARGIN;
    if (v->load_failed)
        y = put_line(&v->canvas, y,
                     v->model.rig ? "The file cannot be used, so this is the last good rig."
                                  : "The file cannot be used. Mend it, and save.",
                     RED, 0);
    y = put_findings(v, y, RIGSIM_SEVERITY_ERROR, RED);
    if (v->load_failed || wall_seconds() < v->loaded_at + WARNING_TIME)
        y = put_findings(v, y, RIGSIM_SEVERITY_WARNING, AMBER);
    if (!v->model.rig)
        return;
    draw_gauges(&v->canvas, &v->model);
    uint32_t kind = v->model.vehicle.kind;
    const char *const *own = kind == RIGSIM_KIND_AIRCRAFT ? FLYING
                             : kind == RIGSIM_KIND_BOAT   ? SAILING
                                                          : DRIVING;
    if (!v->hides_keys)
        put_keys(&v->canvas, put_keys(&v->canvas, y + MARGIN, own), COMMON);
}
