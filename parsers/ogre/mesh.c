// The chunks of a .mesh nest, but exporters wrote their lengths wrongly, so they are read as one flat
// sequence. The same walk runs twice: to check and count, and then to fill the arrays.
#include "ogre/mesh.h"

#include "base/maths.h"
#include "text/scan.h"

#include <string.h>

enum {
    FILE_HEADER = 0x1000,
    MESH = 0x3000,
    SUBMESH = 0x4000,
    OPERATION = 0x4010,
    SUBMESH_BONE_WEIGHT = 0x4100,
    TEXTURE_ALIAS = 0x4200,
    VERTEX_SET = 0x5000,
    DECLARATION = 0x5100,
    ELEMENT = 0x5110,
    BUFFER = 0x5200,
    BUFFER_DATA = 0x5210,
    SKELETON = 0x6000,
    BONE_WEIGHT = 0x7000,
};

enum {
    CHUNK_HEADER_BYTES = 6,
    BONE_WEIGHT_BYTES = 10,
    MOST_FLOATS = 4, // in an element, whose type is one less than their count
};

enum {
    TRIANGLE_LIST = 4,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
};
enum {
    POSITION,
    NORMAL,
    TEXTURE_COORDINATE,
    ATTRIBUTES
};

static const struct {
    uint32_t meaning, floats;
} ATTRIBUTE[ATTRIBUTES] = {[POSITION] = {1, 3}, [NORMAL] = {4, 3}, [TEXTURE_COORDINATE] = {7, 2}};

typedef struct vertex_set {
    uint32_t first, count;
    struct {
        uint32_t buffer, offset;
        bool is_declared, is_read;
    } attributes[ATTRIBUTES];
    uint32_t buffer, stride; // of the data that comes next
    bool is_begun;
} vertex_set;

// The latest submesh. Its vertices and its operation follow its indices, so it is finished only by the next.
typedef struct open_submesh {
    rs_slice material, indices;
    uint32_t index_bytes, operation;
    bool uses_shared;
    vertex_set own;
} open_submesh;

typedef struct reader {
    rs_slice file;
    uint32_t at;
    bool is_big_endian;
    const char *fault; // the first, after which nothing more is read
    uint32_t fault_at;
    bool has_mesh, has_submesh;
    vertex_set shared;
    open_submesh submesh;
    rs_pool *pool; // NULL while counting
    rs_ogre_mesh *mesh;
} reader;

static void fail_at(reader *in, uint32_t at, const char *fault) {
    if (in->fault)
        return;
    in->fault = fault;
    in->fault_at = at;
}

static void fail(reader *in, const char *fault) {
    fail_at(in, in->at, fault);
}

static uint32_t offset_of(const reader *in, const char *part) {
    return (uint32_t)(part - in->file.text);
}

// Empty if the file ends first.
static rs_slice take(reader *in, uint64_t size) {
    if (size > in->file.length - in->at)
        fail(in, "the file ends in the middle of a record");
    rs_slice taken = {in->file.text + in->at, in->fault ? 0 : (uint32_t)size};
    in->at += taken.length;
    return taken;
}

static uint32_t number_at(const reader *in, const char *bytes, uint32_t size) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[in->is_big_endian ? i : size - 1 - i];
    return value;
}

static uint32_t take_number(reader *in, uint32_t size) {
    rs_slice bytes = take(in, size);
    return number_at(in, bytes.text, bytes.length);
}

static rs_slice take_string(reader *in) {
    rs_slice string = take(in, rs_slice_find(rs_slice_after(in->file, in->at), '\n'));
    take(in, 1);
    return string;
}

static vertex_set *latest_set(reader *in) {
    return in->has_submesh ? &in->submesh.own : &in->shared;
}

static void finish_set(reader *in, const vertex_set *set) {
    if (set->count && !set->attributes[POSITION].is_read)
        fail(in, "the vertices before this have no positions");
    if (!in->fault)
        in->mesh->vertex_count += set->count;
}

static void begin_set(reader *in) {
    vertex_set *set = latest_set(in);
    if (set->is_begun)
        fail(in, "a second set of vertices follows the first");
    *set = (vertex_set){.first = in->mesh->vertex_count, .count = take_number(in, 4), .is_begun = true};
}

static void read_element(reader *in) {
    uint32_t buffer = take_number(in, 2), type = take_number(in, 2), meaning = take_number(in, 2);
    uint32_t offset = take_number(in, 2), index = take_number(in, 2);
    vertex_set *set = latest_set(in);
    for (uint32_t a = 0; a < ATTRIBUTES; a++) {
        if (meaning != ATTRIBUTE[a].meaning || index || type >= MOST_FLOATS || type + 1 < ATTRIBUTE[a].floats)
            continue;
        set->attributes[a].buffer = buffer;
        set->attributes[a].offset = offset;
        set->attributes[a].is_declared = true;
    }
}

// A vertex can be drawn without a normal or a texture, but not without a place.
static void read_attribute(reader *in, const vertex_set *set, uint32_t attribute, rs_slice data) {
    float *const arrays[ATTRIBUTES] = {in->mesh->positions, in->mesh->normals, in->mesh->texture_coordinates};
    size_t floats = ATTRIBUTE[attribute].floats;
    for (size_t i = 0; i < set->count * floats; i++) {
        const char *bytes = data.text + i / floats * set->stride + set->attributes[attribute].offset +
                            i % floats * sizeof(float);
        uint32_t bits = number_at(in, bytes, sizeof bits);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (rs_is_finite(value))
            arrays[attribute][set->first * floats + i] = value;
        else if (attribute == POSITION)
            fail_at(in, offset_of(in, bytes), "a position is not a finite number");
    }
}

static void read_buffer_data(reader *in) {
    vertex_set *set = latest_set(in);
    rs_slice data = take(in, (uint64_t)set->count * set->stride);
    for (uint32_t a = 0; a < ATTRIBUTES && !in->fault; a++) {
        if (!set->attributes[a].is_declared || set->attributes[a].buffer != set->buffer)
            continue;
        if (set->attributes[a].offset + ATTRIBUTE[a].floats * sizeof(float) > set->stride)
            fail_at(in, offset_of(in, data.text), "an element reaches past the end of its vertex");
        else if (in->pool)
            read_attribute(in, set, a, data);
        set->attributes[a].is_read = true;
    }
}

static uint32_t count_triangles(const open_submesh *submesh) {
    uint32_t indices = submesh->indices.length / submesh->index_bytes;
    if (submesh->operation == TRIANGLE_LIST)
        return indices / 3;
    bool is_run = submesh->operation == TRIANGLE_STRIP || submesh->operation == TRIANGLE_FAN;
    return is_run && indices > 2 ? indices - 2 : 0;
}

// Which of a submesh's indices is this corner of this triangle.
static size_t corner_of(uint32_t operation, size_t triangle, size_t corner) {
    if (operation == TRIANGLE_LIST)
        return 3 * triangle + corner;
    if (operation == TRIANGLE_FAN)
        return corner ? triangle + corner : 0;
    return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
}

static void write_submesh(reader *in, const vertex_set *set) {
    const open_submesh *submesh = &in->submesh;
    rs_ogre_submesh *written = &in->mesh->submeshes[in->mesh->submesh_count];
    *written = (rs_ogre_submesh){
        .material = rs_pool_string(in->pool, submesh->material.text, submesh->material.length),
        .first_triangle = in->mesh->triangle_count,
        .triangle_count = count_triangles(submesh),
        .first_vertex = set->first,
        .vertex_count = set->count,
        .has_normals = set->attributes[NORMAL].is_read,
        .has_texture_coordinates = set->attributes[TEXTURE_COORDINATE].is_read,
    };
    for (size_t i = 0; i < (size_t)3 * written->triangle_count; i++) {
        const char *bytes =
            submesh->indices.text + corner_of(submesh->operation, i / 3, i % 3) * submesh->index_bytes;
        uint32_t index = number_at(in, bytes, submesh->index_bytes);
        if (index >= set->count)
            fail_at(in, offset_of(in, bytes), "a triangle names a vertex that is not there");
        in->mesh->indices[(size_t)3 * written->first_triangle + i] = set->first + index;
    }
}

// Ends the shared vertices, or else the latest submesh.
static void finish_part(reader *in) {
    finish_set(in, latest_set(in));
    if (!in->has_submesh || in->fault)
        return;
    if (in->pool)
        write_submesh(in, in->submesh.uses_shared ? &in->shared : &in->submesh.own);
    in->mesh->triangle_count += count_triangles(&in->submesh);
    in->mesh->submesh_count++;
}

static void begin_submesh(reader *in) {
    finish_part(in);
    in->has_submesh = true;
    in->submesh = (open_submesh){.material = take_string(in), .operation = TRIANGLE_LIST};
    in->submesh.uses_shared = take_number(in, 1) != 0;
    uint64_t count = take_number(in, 4);
    in->submesh.index_bytes = take_number(in, 1) ? 4 : 2;
    in->submesh.indices = take(in, count * in->submesh.index_bytes);
}

// False for the chunks that follow the geometry: levels of detail, bounds, edges and animations.
static bool read_chunk(reader *in) {
    uint32_t id = take_number(in, 2);
    take(in, CHUNK_HEADER_BYTES - 2);
    switch (id) {
    case MESH:
        in->has_mesh = true;
        take(in, 1);
        return true;
    case SUBMESH:
        begin_submesh(in);
        return true;
    case OPERATION:
        in->submesh.operation = take_number(in, 2);
        return true;
    case VERTEX_SET:
        begin_set(in);
        return true;
    case DECLARATION:
        return true;
    case ELEMENT:
        read_element(in);
        return true;
    case BUFFER:
        latest_set(in)->buffer = take_number(in, 2);
        latest_set(in)->stride = take_number(in, 2);
        return true;
    case BUFFER_DATA:
        read_buffer_data(in);
        return true;
    case SUBMESH_BONE_WEIGHT:
    case BONE_WEIGHT:
        take(in, BONE_WEIGHT_BYTES);
        return true;
    case TEXTURE_ALIAS:
        take_string(in);
        take_string(in);
        return true;
    case SKELETON:
        take_string(in);
        return true;
    default:
        return false;
    }
}

static rigsim_status walk(reader in, const char *path, rs_log *log) {
    in.mesh->vertex_count = in.mesh->triangle_count = in.mesh->submesh_count = 0;
    while (!in.fault && in.file.length - in.at >= CHUNK_HEADER_BYTES && read_chunk(&in))
        continue;
    if (!in.has_mesh)
        fail(&in, "no mesh follows the header");
    finish_part(&in);
    if (!in.fault)
        return RIGSIM_OK;
    rs_log_error(log, (rs_place){path, 0, 0}, "damaged-mesh", "at byte %u, %s; export the mesh again",
                 (unsigned)in.fault_at, in.fault);
    return RIGSIM_ERROR_INPUT;
}

// The version, or nothing with an error.
static rs_slice read_header(reader *in, const char *path, rs_log *log) {
    static const char PREFIX[] = "[MeshSerializer_v";
    in->is_big_endian = rs_slice_at(in->file, 0) != 0;
    bool has_header = take_number(in, 2) == FILE_HEADER;
    rs_slice name = take_string(in);
    rs_slice version = rs_slice_left_of(rs_slice_after(name, sizeof PREFIX - 1), ']');
    if (in->fault || !has_header || !rs_slice_starts(name, PREFIX))
        rs_log_error(log, (rs_place){path, 0, 0}, "damaged-mesh", "this does not begin as an OGRE mesh does");
    else if (!rs_is_among(version, "1.30 1.40 1.41 1.8 1.100"))
        rs_log_error(log, (rs_place){path, 0, 0}, "mesh-version",
                     "meshes of version %.*s are not read; convert it to 1.100 with OGRE's tools",
                     RS_QUOTE(version));
    else
        return version;
    return (rs_slice){0};
}

rigsim_status rs_ogre_parse_mesh(rs_slice bytes, const char *path, rs_pool *pool, rs_log *log,
                                 rs_ogre_mesh *mesh) {
    *mesh = (rs_ogre_mesh){0};
    reader in = {.file = bytes.length ? bytes : rs_slice_of(""), .mesh = mesh};
    rs_slice version = read_header(&in, path, log);
    if (!version.length || walk(in, path, log) != RIGSIM_OK)
        return RIGSIM_ERROR_INPUT;
    if (mesh->submesh_count > RS_OGRE_MAX_SUBMESHES || mesh->triangle_count > RS_OGRE_MAX_TRIANGLES) {
        rs_log_error(log, (rs_place){path, 0, 0}, "mesh-too-large",
                     "a mesh may have %d submeshes and %d triangles at most", RS_OGRE_MAX_SUBMESHES,
                     RS_OGRE_MAX_TRIANGLES);
        return RIGSIM_ERROR_LIMIT;
    }
    mesh->version = rs_pool_string(pool, version.text, version.length);
    mesh->positions = RS_TAKE(pool, float, (size_t)3 * mesh->vertex_count);
    mesh->normals = RS_TAKE(pool, float, (size_t)3 * mesh->vertex_count);
    mesh->texture_coordinates = RS_TAKE(pool, float, (size_t)2 * mesh->vertex_count);
    mesh->indices = RS_TAKE(pool, uint32_t, (size_t)3 * mesh->triangle_count);
    mesh->submeshes = RS_TAKE(pool, rs_ogre_submesh, mesh->submesh_count);
    if (pool->failed)
        return RIGSIM_ERROR_MEMORY;
    in.pool = pool;
    rigsim_status status = walk(in, path, log);
    return pool->failed ? RIGSIM_ERROR_MEMORY : status;
}
