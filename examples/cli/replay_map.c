// The solids of a map that are near a run, as flat faces for the replay to draw.
#include "replay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIGHT 50.0      // m from the trail within which faces are drawn
#define TRAIL_STEP 20.0 // m between its marks
#define MOST_MARKS 1000
#define MOST_FACES 20000 // which take about 1.5 MB
#define LEAST_SIGHT 5.0  // m

typedef struct face_writer {
    const replay *film;
    FILE *out; // NULL while counting
    double sight;
    rigsim_map_solid solid;
    unsigned count;
} face_writer;

static bool is_near_trail(const replay *film, const double at[3], double reach) {
    if (at[0] < film->low[0] - reach || at[0] > film->high[0] + reach || at[2] < film->low[2] - reach ||
        at[2] > film->high[2] + reach)
        return false;
    for (size_t i = film->mark_count; i--;)
        if (hypot(at[0] - film->marks[i][0], at[2] - film->marks[i][1]) < reach)
            return true;
    return false;
}

void mark_trail(replay *film, const double position[3]) {
    if (film->mark_count == MOST_MARKS || is_near_trail(film, position, TRAIL_STEP))
        return;
    film->marks = resize_array(film->marks, film->mark_count + 1, sizeof *film->marks);
    film->marks[film->mark_count][0] = position[0];
    film->marks[film->mark_count++][1] = position[2];
}

static void into_world(const rigsim_map_solid *solid, const double own[3], double place[3]) {
    const double *q = solid->rotation;
    double twice[3];
    for (int i = 0; i < 3; i++)
        twice[i] = 2 * (q[(i + 1) % 3] * own[(i + 2) % 3] - q[(i + 2) % 3] * own[(i + 1) % 3]);
    for (int i = 0; i < 3; i++)
        place[i] = solid->position[i] + own[i] + q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] -
                   q[(i + 2) % 3] * twice[(i + 1) % 3];
}

// The page draws solids over the ground, so what is buried is raised to it, or left out.
static void put_face(face_writer *writer, double own[][3], int count, uint32_t surface) {
    double corners[4][3] = {{0}}, size = 0;
    for (int i = 0; i < count; i++) {
        into_world(&writer->solid, own[i], corners[i]);
        size = fmax(size, hypot(corners[i][0] - corners[0][0], corners[i][2] - corners[0][2]));
    }
    if (!is_near_trail(writer->film, corners[0], writer->sight + size))
        return;
    bool shows = false;
    for (int i = 0; i < count; i++) {
        double ground = corners[i][1];
        ground_height(writer->film->set, corners[i][0], corners[i][2], &ground);
        shows |= corners[i][1] >= ground;
        corners[i][1] = fmax(corners[i][1], ground);
    }
    writer->count += shows;
    if (!shows || !writer->out)
        return;
    rigsim_map_surface named;
    require(rigsim_map_get(writer->film->set->terrain, RIGSIM_MAP_SURFACES, surface, &named, sizeof named),
            "read the map");
    fprintf(writer->out, "%s[%d", writer->count > 1 ? "," : "", !strcmp(named.name, "asphalt"));
    for (int i = 0; i < count; i++)
        fprintf(writer->out, ",[%.2f,%.2f,%.2f]", corners[i][0], corners[i][1], corners[i][2]);
    fputc(']', writer->out);
}

static void put_box(face_writer *writer) {
    static const int ROUND[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const double *half = writer->solid.half_extents;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, sign = face % 2 ? 1 : -1, u = (axis + 1) % 3, v = (axis + 2) % 3;
        double corners[4][3];
        for (int i = 0; i < 4; i++) {
            corners[i][axis] = sign * half[axis];
            corners[i][u] = sign * ROUND[i][0] * half[u];
            corners[i][v] = ROUND[i][1] * half[v];
        }
        put_face(writer, corners, 4, writer->solid.surface);
    }
}

static void put_mesh(face_writer *writer, const rigsim_map_mesh *mesh) {
    for (size_t t = 0; t < mesh->triangle_count && writer->count <= MOST_FACES; t++) {
        double corners[3][3];
        for (size_t i = 0; i < 9; i++)
            corners[i / 3][i % 3] = mesh->vertices[(size_t)3 * mesh->indices[3 * t + i / 3] + i % 3];
        put_face(writer, corners, 3, mesh->surfaces ? mesh->surfaces[t] : writer->solid.surface);
    }
}

// How far each mesh reaches from its origin. The caller frees them.
static double *measure_meshes(const rigsim_terrain *terrain) {
    double *radii = new_array(rigsim_map_count(terrain, RIGSIM_MAP_MESHES), sizeof *radii);
    rigsim_map_mesh mesh;
    for (uint32_t i = 0; !rigsim_map_get(terrain, RIGSIM_MAP_MESHES, i, &mesh, sizeof mesh); i++)
        for (const float *v = mesh.vertices; v < mesh.vertices + (size_t)3 * mesh.vertex_count; v += 3)
            radii[i] = fmax(radii[i], hypotf(hypotf(v[0], v[1]), v[2]));
    return radii;
}

static unsigned put_faces(face_writer writer, const double *radii) {
    const rigsim_terrain *terrain = writer.film->set->terrain;
    rigsim_map_solid *solid = &writer.solid;
    for (uint32_t i = 0;
         writer.count <= MOST_FACES && !rigsim_map_get(terrain, RIGSIM_MAP_SOLIDS, i, solid, sizeof *solid);
         i++) {
        rigsim_map_mesh mesh;
        if (rigsim_map_get(terrain, RIGSIM_MAP_MESHES, solid->mesh, &mesh, sizeof mesh) != RIGSIM_OK)
            put_box(&writer);
        else if (is_near_trail(writer.film, solid->position, writer.sight + radii[solid->mesh]))
            put_mesh(&writer, &mesh);
    }
    return writer.count;
}

// Each face is 1 for asphalt or else 0, and then its corners, anticlockwise from outside.
void put_replay_solids(const replay *film) {
    double *radii = measure_meshes(film->set->terrain);
    face_writer writer = {film, NULL, .sight = SIGHT};
    while (writer.sight > LEAST_SIGHT && put_faces(writer, radii) > MOST_FACES)
        writer.sight /= 2;
    writer.out = film->out;
    fputs(",\"solids\":[", film->out);
    put_faces(writer, radii);
    fputc(']', film->out);
    free(radii);
}
