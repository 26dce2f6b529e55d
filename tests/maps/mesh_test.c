// The reader of OGRE meshes, on meshes written here and on real ones.
#include "../support/harness.h"
#include "expected.h"
#include "ogre/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    char bytes[1024];
    uint32_t size;
    bool is_big_endian;
    uint32_t first_index, first_position, normal_offset; // where those fields are
} writer;

static void put(writer *out, uint32_t value, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        out->bytes[out->size++] = (char)(value >> 8 * (out->is_big_endian ? size - 1 - i : i));
}

static void put_float(writer *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put(out, bits, 4);
}

static void put_string(writer *out, const char *text) {
    while (*text)
        put(out, (unsigned char)*text++, 1);
    put(out, '\n', 1);
}

// With a wrong length, as in real files.
static void put_chunk(writer *out, uint32_t id) {
    put(out, id, 2);
    put(out, 7, 4);
}

static void put_element(writer *out, uint32_t buffer, uint32_t type, uint32_t meaning, uint32_t offset) {
    put_chunk(out, 0x5110);
    const uint32_t fields[] = {buffer, type, meaning, offset, 0};
    for (int i = 0; i < 5; i++)
        put(out, fields[i], 2);
}

static void put_buffer(writer *out, uint32_t buffer, uint32_t stride) {
    put_chunk(out, 0x5200);
    put(out, buffer, 2);
    put(out, stride, 2);
    put_chunk(out, 0x5210);
}

// Four vertices. Number i is at (x + i, 2, 3), and if they are drawn has the normal (0, i, 0) and the texture
// coordinates (i, 0.5).
static void put_set(writer *out, float x, bool is_drawn) {
    put_chunk(out, 0x5000);
    put(out, 4, 4);
    put_chunk(out, 0x5100);
    put_element(out, 0, 2, 1, 0);
    if (is_drawn) {
        put_element(out, 1, 1, 7, 0);
        put_element(out, 1, 2, 4, 8);
        out->normal_offset = out->size - 4;
    }
    put_buffer(out, 0, 12);
    out->first_position = out->size;
    for (int i = 0; i < 4; i++)
        put_float(out, x + (float)i), put_float(out, 2), put_float(out, 3);
    if (!is_drawn)
        return;
    put_buffer(out, 1, 20);
    for (int i = 0; i < 4; i++) {
        put_float(out, (float)i), put_float(out, 0.5f);
        put_float(out, 0), put_float(out, (float)i), put_float(out, 0);
    }
}

// Of the indices 0, 1, 2 and 3.
static void put_submesh(writer *out, const char *material, bool is_shared, uint32_t width,
                        uint32_t operation) {
    put_chunk(out, 0x4000);
    put_string(out, material);
    put(out, is_shared, 1);
    put(out, 4, 4);
    put(out, width == 4, 1);
    out->first_index = out->size;
    for (uint32_t i = 0; i < 4; i++)
        put(out, i, width);
    if (!is_shared)
        put_set(out, 10, true);
    put_chunk(out, 0x4010);
    put(out, operation, 2);
}

static writer sample(const char *header, bool is_big_endian) {
    writer out = {.is_big_endian = is_big_endian};
    put(&out, 0x1000, 2);
    put_string(&out, header);
    put_chunk(&out, 0x3000);
    put(&out, 0, 1);
    put_set(&out, 0, false);
    put_submesh(&out, "list", true, 2, 4);
    put_submesh(&out, "paint/strip", false, 4, 5);
    put_submesh(&out, "lines", true, 2, 2);
    put_submesh(&out, "fan", true, 2, 6);
    put_chunk(&out, 0x9000);
    return out;
}

static void reads_every_kind_of_submesh(void) {
    static const uint32_t INDICES[] = {0, 1, 2, 4, 5, 6, 6, 5, 7, 0, 1, 2, 0, 2, 3};
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        writer file = sample("[MeshSerializer_v1.8]", is_big_endian);
        rs_pool pool = {0};
        rs_ogre_mesh mesh;
        CHECK_OK(rs_ogre_parse_mesh((rs_slice){file.bytes, file.size}, "a.mesh", &pool, &(rs_log){0}, &mesh));
        CHECK(mesh.vertex_count == 8 && mesh.triangle_count == 5 && mesh.submesh_count == 4);
        CHECK(memcmp(mesh.indices, INDICES, sizeof INDICES) == 0);
        const rs_ogre_submesh *strip = &mesh.submeshes[1];
        CHECK(strcmp(strip->material, "paint/strip") == 0 && strip->first_triangle == 1);
        CHECK(strip->first_vertex == 4 && strip->has_normals && strip->has_texture_coordinates);
        CHECK(!mesh.submeshes[0].has_normals && !mesh.submeshes[2].triangle_count);
        CHECK(mesh.positions[3] == 1 && mesh.positions[21] == 13 && mesh.positions[23] == 3);
        CHECK(mesh.normals[22] == 3 && mesh.texture_coordinates[14] == 3 &&
              mesh.texture_coordinates[15] == 0.5f);
        rs_pool_release(&pool);
    }
}

// "" if it is read.
static const char *refusal(const writer *file, uint32_t size) {
    rs_pool pool = {0};
    rigsim_report *report = NULL;
    rs_ogre_mesh mesh;
    rigsim_diagnostic said = {.code = ""};
    rigsim_status status = rs_ogre_parse_mesh((rs_slice){file->bytes, size}, "a.mesh", &pool,
                                              &(rs_log){.report = &report}, &mesh);
    if (status)
        CHECK(!rigsim_report_get(report, 0, &said, sizeof said) && strcmp(said.file, "a.mesh") == 0);
    for (uint32_t i = 0; !status && i < 3 * mesh.triangle_count; i++)
        CHECK(mesh.indices[i] < mesh.vertex_count);
    rigsim_report_destroy(report);
    rs_pool_release(&pool);
    return said.code;
}

static void refuses_damage(void) {
    const writer sound = sample("[MeshSerializer_v1.100]", false);
    writer file = sound;
    file.bytes[file.first_index] = 4;
    CHECK(strcmp(refusal(&file, file.size), "damaged-mesh") == 0);
    file = sound;
    file.bytes[file.normal_offset] = 9;
    CHECK(strcmp(refusal(&file, file.size), "damaged-mesh") == 0);
    file = sound;
    memset(file.bytes + file.first_position, 0xff, 4);
    CHECK(strcmp(refusal(&file, file.size), "damaged-mesh") == 0);
    file = sample("[MeshSerializer_v1.10]", false);
    CHECK(strcmp(refusal(&file, file.size), "mesh-version") == 0);
    // A cut between two chunks cannot be seen, but any other is.
    uint32_t refused = 0;
    for (uint32_t size = 0; size < sound.size; size++)
        refused += *refusal(&sound, size) != 0;
    CHECK(refused > sound.size * 3 / 4);
}

static void check_mesh(const char *corpus, char **cells) {
    size_t size;
    char *bytes = read_whole(corpus_path(corpus, cells[1]), &size);
    rs_pool pool = {0};
    rs_ogre_mesh mesh;
    CHECK_THAT(!rs_ogre_parse_mesh((rs_slice){bytes, (uint32_t)size}, "", &pool, &(rs_log){0}, &mesh), "%s",
               cells[1]);
    CHECK(strcmp(mesh.version, cells[2]) == 0);
    CHECK_EQUAL(mesh.submesh_count, strtol(cells[3], NULL, 10));
    CHECK_EQUAL(mesh.vertex_count, strtol(cells[4], NULL, 10));
    CHECK_EQUAL(mesh.triangle_count, strtol(cells[5], NULL, 10));
    for (size_t axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            low = fminf(low, mesh.positions[3 * i + axis]);
            high = fmaxf(high, mesh.positions[3 * i + axis]);
        }
        CHECK_NEAR(low, strtod(cells[6 + axis], NULL), 1e-4);
        CHECK_NEAR(high, strtod(cells[9 + axis], NULL), 1e-4);
    }
    rs_pool_release(&pool);
    free(bytes);
}

static void matches_real_meshes(void) {
    CHECK(each_expected("maps", "mesh", check_mesh) > 0);
    CHECK(each_expected("mods", "mesh", check_mesh) > 0);
}

TEST_MAIN(CASE(reads_every_kind_of_submesh), CASE(refuses_damage), CASE(matches_real_meshes))
