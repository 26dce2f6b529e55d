// The vehicle and its surroundings. The library is asked for everything in the camera's axes.
#include "viewer.h"

#include <math.h>

#define TILE 4.0          // m
#define FARTHEST 6000.0   // m that the camera sees
#define HAZE 0.0006f      // of the contrast, lost in each m
#define SHADOW_DEPTH 0.35 // of the light that it takes
#define SHADOW_LIFT 0.02  // m over the ground
#define FULL_STRESS 0.25f // of the force that would harm a beam, at which its colour is full

enum {
    STEEL = 0xb4bac0,
    COMPRESSED = 0xff2010,
    STRETCHED = 0x1060ff,
    GRABBED = 0xffff00,
    HORIZON = 0xc4d6e6,
    ZENITH = 0x5088d0,
    GRASS = 0x6a7f5c,
    WATER = 0x28608c,
    SKY_SIDES = 12,
    TILE_PIXELS = 32,
};

static const float SUN[4] = {-0.35f, 0.87f, 0.35f, 0}; // towards it

static void to_floats(colour ink, float rgba[4]) {
    for (int i = 0; i < 3; i++)
        rgba[i] = (float)(ink >> (16 - 8 * i) & UINT8_MAX) / UINT8_MAX;
    rgba[3] = 1;
}

GLuint make_tiles(void) {
    static uint8_t pixels[4 * TILE_PIXELS * TILE_PIXELS][4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        bool is_dark = (i / TILE_PIXELS + i / ((size_t)2 * TILE_PIXELS * TILE_PIXELS)) % 2;
        pixels[i][0] = pixels[i][1] = pixels[i][2] = is_dark ? 232 : UINT8_MAX;
        pixels[i][3] = UINT8_MAX;
    }
    return upload_image(&(image){(size_t)2 * TILE_PIXELS, (size_t)2 * TILE_PIXELS, pixels}, true);
}

// What is drawn next is in the world's axes, about the eye.
static void face_the_world(const viewer *v) {
    const double *m = v->camera.transform;
    glLoadIdentity();
    multiply_matrix((const double[12]){m[0], m[1], m[2], 0, m[4], m[5], m[6], 0, m[8], m[9], m[10], 0});
}

static void draw_sky(void) {
    glBegin(GL_TRIANGLE_FAN);
    set_colour(ZENITH, 1);
    glVertex3d(0, FARTHEST / 10, 0);
    set_colour(HORIZON, 1);
    for (int i = 0; i <= SKY_SIDES; i++)
        glVertex3d(FARTHEST / 4 * cos(2 * PI * i / SKY_SIDES), 0, FARTHEST / 4 * sin(2 * PI * i / SKY_SIDES));
    glEnd();
}

static void set_lights(void) {
    static const float SUNLIGHT[4] = {0.62f, 0.6f, 0.55f, 1}, SKYLIGHT[4] = {0.2f, 0.22f, 0.26f, 1};
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (const float[4]){0.47f, 0.47f, 0.47f, 1});
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    glLightfv(GL_LIGHT0, GL_POSITION, SUN);
    glLightfv(GL_LIGHT0, GL_DIFFUSE, SUNLIGHT);
    glLightfv(GL_LIGHT1, GL_POSITION, (const float[4]){-2 * SUN[0], 0, -SUN[2], 0});
    glLightfv(GL_LIGHT1, GL_DIFFUSE, SKYLIGHT);
    glEnable(GL_LIGHT0);
    glEnable(GL_LIGHT1);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
}

static void begin_scene(const viewer *v) {
    float horizon[4];
    to_floats(HORIZON, horizon);
    double nearest = v->camera.nearest, x = nearest * v->lens.width / (2 * v->lens.focal);
    double y = nearest * v->lens.height / (2 * v->lens.focal);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-x, x, -y, y, nearest, FARTHEST);
    glMatrixMode(GL_MODELVIEW);
    face_the_world(v);
    glDisable(GL_BLEND);
    draw_sky();
    set_lights();
    glFogfv(GL_FOG_COLOR, horizon);
    glFogf(GL_FOG_DENSITY, HAZE);
    glEnable(GL_FOG);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glLoadIdentity();
}

// Rings that grow outwards, so that the depth is exact near the eye.
static void draw_plane(const viewer *v, colour ink, double opacity) {
    const double *eye = v->camera.eye;
    face_the_world(v);
    glPushAttrib(GL_ENABLE_BIT);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBindTexture(GL_TEXTURE_2D, v->tiles);
    set_colour(ink, opacity);
    for (int ring = 0; ring < 4; ring++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int i = 0; i < 10; i++) {
            int corner = i / 2 % 4, step = ring + i % 2;
            double reach = step ? FARTHEST * pow(6, step - 4) : 0;
            double x = corner % 3 ? reach : -reach, z = corner / 2 ? reach : -reach;
            glTexCoord2d((fmod(eye[0], 2 * TILE) + x) / (2 * TILE),
                         (fmod(eye[2], 2 * TILE) + z) / (2 * TILE));
            glVertex3d(x, v->vehicle.level - eye[1], z);
        }
        glEnd();
    }
    glPopAttrib();
    glLoadIdentity();
}

static float mixed(const float *from, const float *to, float share, int channel) {
    return from[channel] + (to[channel] - from[channel]) * share;
}

// By the root of its share of the force that would harm it, so that everyday loads show too.
static void draw_beams(const vehicle *m, bool is_coloured) {
    rigsim_beam beam;
    float steel[4], stressed[4];
    to_floats(STEEL, steel);
    glBegin(GL_LINES);
    for (uint32_t i = 0; rigsim_desc_get(m->desc, RIGSIM_TABLE_BEAMS, i, &beam, sizeof beam) == RIGSIM_OK;
         i++) {
        const rigsim_beam_state *state = &m->beams[i];
        if (state->flags & (RIGSIM_BEAM_STATE_BROKEN | RIGSIM_BEAM_STATE_IDLE))
            continue;
        float share =
            fminf(sqrtf(fabsf(state->stress) / fminf(beam.yield_force, state->strength) / FULL_STRESS), 1);
        to_floats(state->stress > 0 ? COMPRESSED : STRETCHED, stressed);
        if (is_coloured)
            glColor3f(mixed(steel, stressed, share, 0), mixed(steel, stressed, share, 1),
                      mixed(steel, stressed, share, 2));
        glVertex3fv(m->nodes[beam.a]);
        glVertex3fv(m->nodes[beam.b]);
    }
    glEnd();
}

static void draw_vehicle(viewer *v, paint_pass pass) {
    if (!v->shows_beams && v->vehicle.painting.looks.model)
        paint(&v->vehicle.painting, &v->lens, NULL, pass);
    else if (pass != PASS_CLEAR)
        draw_beams(&v->vehicle, pass == PASS_SOLID);
}

// The vehicle, flattened along the sunlight on to the ground under it. The stencil darkens each pixel once.
static void draw_shadow(viewer *v) {
    rigsim_ray_hit ground;
    if (!find_ground(&v->vehicle, actor_state(v->vehicle.world, v->vehicle.actor).position, &ground))
        return;
    const double *m = v->camera.transform;
    double normal[3], sun[3], height = SHADOW_LIFT, slant = 0, flatten[12];
    for (size_t i = 0; i < 3; i++) {
        const double *row = m + 4 * i, *n = ground.normal;
        normal[i] = row[0] * n[0] + row[1] * n[1] + row[2] * n[2];
        sun[i] = row[0] * SUN[0] + row[1] * SUN[1] + row[2] * SUN[2];
        height += n[i] * (ground.position[i] - v->camera.eye[i]);
        slant += n[i] * SUN[i];
    }
    for (size_t i = 0; i < 12; i++)
        flatten[i] = (i % 5 == 0) + sun[i / 4] * (i % 4 < 3 ? -normal[i % 4] : height) / fmax(slant, 0.1);
    glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    glDepthMask(GL_FALSE);
    set_colour(0, SHADOW_DEPTH);
    multiply_matrix(flatten);
    draw_vehicle(v, PASS_SHAPES);
    glLoadIdentity();
    glPopAttrib();
}

static void mark_grabbed_node(const viewer *v) {
    glDisable(GL_DEPTH_TEST);
    glPointSize(8);
    set_colour(GRABBED, 1);
    glBegin(GL_POINTS);
    glVertex3fv(v->vehicle.nodes[v->driver.grabbed]);
    glEnd();
}

void clear_window(const viewer *v) {
    float horizon[4];
    to_floats(HORIZON, horizon);
    glViewport(0, 0, v->lens.width, v->lens.height);
    glClearColor(horizon[0], horizon[1], horizon[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void draw_scene(viewer *v) {
    vehicle *m = &v->vehicle;
    const double *view = v->camera.transform;
    require(rigsim_actor_read_smooth_positions(m->world, m->actor, view, m->nodes, 0, m->info.node_count),
            "read the nodes");
    require(rigsim_actor_read_beams(m->world, m->actor, m->beams, sizeof *m->beams, m->info.beam_count),
            "read the beams");
    pose_looks(&m->painting.looks, m->world, m->actor, view);
    bool is_afloat = !v->terrain && m->facts.kind == RIGSIM_KIND_BOAT;
    begin_scene(v);
    if (!v->terrain && !is_afloat)
        draw_plane(v, GRASS, 1);
    paint(&v->map, &v->lens, view, PASS_SOLID);
    if (!is_afloat)
        draw_shadow(v);
    draw_vehicle(v, PASS_SOLID);
    if (is_afloat)
        draw_plane(v, WATER, 0.85);
    paint(&v->map, &v->lens, view, PASS_CLEAR);
    draw_vehicle(v, PASS_CLEAR);
    if (v->driver.grabbed != RIGSIM_NONE)
        mark_grabbed_node(v);
}
