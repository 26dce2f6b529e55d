// A model's materials, meshes and pieces, in glTF's terms.
#include "gltf.h"

#include "paths.h"

#include <math.h>
#include <stdlib.h>

#define VERTEX_FLOATS (sizeof(rigsim_vertex) / sizeof(float))
#define NO_IMAGE RIGSIM_NONE

typedef struct gltf_mesh {
    bool is_stored;
    uint32_t positions, normals, coordinates, indices; // accessors
    uint32_t unchanging;                               // the document's mesh without targets, plus 1
} gltf_mesh;

gltf_model open_gltf_model(looks *l) {
    return (gltf_model){.looks = l,
                        .materials = new_array((size_t)l->info.material_count + 1, sizeof(uint32_t)),
                        .images = new_array((size_t)l->info.material_count + 1, sizeof(uint32_t)),
                        .meshes = new_array((size_t)l->info.mesh_count + 1, sizeof(gltf_mesh))};
}

void close_gltf_model(gltf_model *model) {
    free(model->materials);
    free(model->images);
    free(model->meshes);
}

bool is_exported(const looks *l, const rigsim_model_piece *piece) {
    const rigsim_model_material *material = &l->materials[l->meshes[piece->mesh].material];
    return piece->view < 0 && (material->blending != RIGSIM_BLENDING_ADD || material->texture == RIGSIM_NONE);
}

static uint32_t add_image(gltf *doc, const char *path, const void *bytes, size_t size, bool is_jpeg) {
    uint32_t view = gltf_bytes(doc, bytes, size), index = gltf_item(doc, GLTF_IMAGES);
    gltf_name(doc, GLTF_IMAGES, path + folder_length(path));
    gltf_print(doc, GLTF_IMAGES, ",\"bufferView\":%u,\"mimeType\":\"image/%s\"}", (unsigned)view,
               is_jpeg ? "jpeg" : "png");
    return index + 1;
}

// Plus 1, or NO_IMAGE. A PNG or a JPEG goes in as it is, and anything else becomes a PNG.
static uint32_t store_image(gltf *doc, looks *l, const rigsim_model_material *material) {
    bool has_mask = material->opacity_texture != RIGSIM_NONE;
    if (material->texture == RIGSIM_NONE && !has_mask)
        return NO_IMAGE;
    const rigsim_model_texture *file = &l->textures[has_mask ? material->opacity_texture : material->texture];
    bool is_jpeg = file->format == RIGSIM_IMAGE_JPEG,
         fits = !has_mask && (is_jpeg || file->format == RIGSIM_IMAGE_PNG);
    image picture = fits && !HAS_IMAGE_LIBRARY ? (image){0} : material_image(l, material);
    uint32_t index = NO_IMAGE;
    if (fits && (picture.pixels || !HAS_IMAGE_LIBRARY)) {
        index = add_image(doc, file->name, file->bytes, file->size, is_jpeg);
    } else if (picture.pixels) {
        size_t size;
        void *png = encode_png(&picture, &size);
        index = add_image(doc, file->name, png, size, false);
        free(png);
    }
    free(picture.pixels);
    return index;
}

static uint32_t image_of(gltf *doc, gltf_model *model, uint32_t material) {
    uint32_t *known = &model->images[first_with_textures(model->looks, material)];
    *known = *known ? *known : store_image(doc, model->looks, &model->looks->materials[material]);
    return *known;
}

static uint32_t store_material(gltf *doc, const rigsim_model_material *material, uint32_t picture) {
    static const char *const MODES[] = {"OPAQUE", "MASK", "BLEND", "BLEND"};
    const float *c = material->colour;
    uint32_t index = gltf_item(doc, GLTF_MATERIALS);
    gltf_name(doc, GLTF_MATERIALS, material->name);
    gltf_print(doc, GLTF_MATERIALS,
               ",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%g,%g,%g,%g],\"metallicFactor\":%g,"
               "\"roughnessFactor\":%g",
               c[0], c[1], c[2], c[3], material->metalness, material->roughness);
    if (picture != NO_IMAGE) {
        gltf_print(doc, GLTF_MATERIALS, ",\"baseColorTexture\":{\"index\":%u}",
                   (unsigned)gltf_item(doc, GLTF_TEXTURES));
        gltf_print(doc, GLTF_TEXTURES, "{\"source\":%u,\"sampler\":%d}", (unsigned)picture - 1,
                   (material->flags & RIGSIM_SHADING_CLAMPED) != 0);
    }
    gltf_print(doc, GLTF_MATERIALS, "},\"alphaMode\":\"%s\"", MODES[material->blending % COUNT_OF(MODES)]);
    if (material->blending == RIGSIM_BLENDING_CUT_OUT)
        gltf_print(doc, GLTF_MATERIALS, ",\"alphaCutoff\":%g", material->cutoff);
    doc->has_unlit |= (material->flags & RIGSIM_SHADING_UNLIT) != 0;
    gltf_print(doc, GLTF_MATERIALS, "%s%s}",
               material->flags & RIGSIM_SHADING_TWO_SIDED ? ",\"doubleSided\":true" : "",
               material->flags & RIGSIM_SHADING_UNLIT ? ",\"extensions\":{\"KHR_materials_unlit\":{}}" : "");
    return index;
}

// The format wants every normal to be of unit length, even where there is no area.
static uint32_t store_normals(gltf *doc, const rigsim_vertex *vertices, uint32_t count) {
    float(*normals)[3] = new_array(count, sizeof *normals);
    for (uint32_t i = 0; i < count; i++) {
        const float *n = vertices[i].normal;
        float length = sqrtf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        for (int axis = 0; axis < 3; axis++)
            normals[i][axis] = length > 0.5f && length < 2 ? n[axis] / length : (float)(axis == 1);
    }
    uint32_t accessor = gltf_floats(doc, *normals, count, 3, 3, true);
    free(normals);
    return accessor;
}

static void store_mesh(gltf *doc, gltf_model *model, uint32_t index) {
    const looks *l = model->looks;
    const rigsim_model_mesh *mesh = &l->meshes[index];
    const rigsim_vertex *vertices = l->info.vertices + mesh->first_vertex;
    uint32_t picture = image_of(doc, model, mesh->material), count = mesh->vertex_count;
    if (!model->materials[mesh->material])
        model->materials[mesh->material] = store_material(doc, &l->materials[mesh->material], picture) + 1;
    gltf_mesh *stored = &model->meshes[index];
    stored->is_stored = true;
    stored->positions = gltf_floats(doc, vertices->position, count, 3, VERTEX_FLOATS, true);
    stored->normals = store_normals(doc, vertices, count);
    stored->coordinates = picture == NO_IMAGE
                              ? RIGSIM_NONE
                              : gltf_floats(doc, vertices->texture, count, 2, VERTEX_FLOATS, true);
    stored->indices = gltf_indices(doc, l->info.indices + mesh->first_index, mesh->index_count, count);
}

static uint32_t add_mesh(gltf *doc, gltf_model *model, uint32_t index, const gltf_morphs *morphs) {
    const rigsim_model_mesh *mesh = &model->looks->meshes[index];
    const gltf_mesh *stored = &model->meshes[index];
    if (!stored->is_stored)
        store_mesh(doc, model, index);
    uint32_t added = gltf_item(doc, GLTF_MESHES);
    gltf_name(doc, GLTF_MESHES, mesh->name);
    gltf_print(
        doc, GLTF_MESHES,
        ",\"primitives\":[{\"material\":%u,\"indices\":%u,\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u",
        (unsigned)model->materials[mesh->material] - 1, (unsigned)stored->indices,
        (unsigned)stored->positions, (unsigned)stored->normals);
    gltf_print(doc, GLTF_MESHES, stored->coordinates == RIGSIM_NONE ? "}" : ",\"TEXCOORD_0\":%u}",
               (unsigned)stored->coordinates);
    for (uint32_t i = 0; morphs && i < morphs->count; i++) {
        uint32_t positions = gltf_floats(doc, morphs->targets[i], mesh->vertex_count, 3, MORPH_FLOATS, true);
        uint32_t normals =
            gltf_floats(doc, morphs->targets[i] + 3, mesh->vertex_count, 3, MORPH_FLOATS, true);
        gltf_print(doc, GLTF_MESHES, "%s{\"POSITION\":%u,\"NORMAL\":%u}", i ? "," : ",\"targets\":[",
                   (unsigned)positions, (unsigned)normals);
    }
    gltf_print(doc, GLTF_MESHES, morphs ? "]}]}" : "}]}");
    return added;
}

// By the largest of the quaternion's four parts, which is the one that can be found best.
static void find_rotation(double m[3][3], float rotation[4]) {
    const double products[4][4] = {
        {1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
        {m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
        {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2]}};
    const double *q = products[3];
    for (int i = 0, best = 3; i < 3; i++)
        if (products[i][i] > products[best][best])
            q = products[best = i];
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        rotation[i] = (float)(q[i] / length);
}

void decompose(const float matrix[12], float level, float pose[POSE_FLOATS]) {
    double m[3][3], determinant = 0;
    for (int i = 0, j = 1, k = 2; i < 3; i++, j = k, k = i - 1)
        determinant +=
            matrix[i] * ((double)matrix[4 + j] * matrix[8 + k] - (double)matrix[4 + k] * matrix[8 + j]);
    for (int column = 0; column < 3; column++) {
        double scale = copysign(hypot(hypot((double)matrix[column], matrix[4 + column]), matrix[8 + column]),
                                determinant);
        for (int row = 0; row < 3; row++)
            m[row][column] = scale != 0 ? matrix[4 * row + column] / scale : row == column;
        pose[column] = matrix[4 * column + 3];
        pose[POSE_SCALE + column] = level > 0 ? (float)scale : 0;
    }
    find_rotation(m, pose + POSE_ROTATION);
}

uint32_t add_piece(gltf *doc, gltf_model *model, const rigsim_model_piece *piece,
                   const float pose[POSE_FLOATS], const gltf_morphs *morphs, const float *weights) {
    gltf_mesh *stored = &model->meshes[piece->mesh];
    if (!morphs && !stored->unchanging)
        stored->unchanging = add_mesh(doc, model, piece->mesh, NULL) + 1;
    uint32_t mesh = morphs ? add_mesh(doc, model, piece->mesh, morphs) : stored->unchanging - 1;
    uint32_t node = gltf_item(doc, GLTF_NODES);
    const float *r = pose + POSE_ROTATION, *s = pose + POSE_SCALE;
    gltf_name(doc, GLTF_NODES, model->looks->meshes[piece->mesh].name);
    gltf_print(doc, GLTF_NODES,
               ",\"mesh\":%u,\"translation\":[%.9g,%.9g,%.9g],\"rotation\":[%.7g,%.7g,%.7g,%.7g],\"scale\":[%"
               "g,%g,%g]",
               (unsigned)mesh, pose[0], pose[1], pose[2], r[0], r[1], r[2], r[3], s[0], s[1], s[2]);
    for (uint32_t i = 0; morphs && i < morphs->count; i++)
        gltf_print(doc, GLTF_NODES, "%s%g", i ? "," : ",\"weights\":[", weights[i]);
    gltf_print(doc, GLTF_NODES, morphs ? "]}" : "}");
    return node;
}

void add_root(gltf *doc, const char *name, uint32_t first) {
    uint32_t root = gltf_item(doc, GLTF_NODES);
    gltf_name(doc, GLTF_NODES, name);
    for (uint32_t node = first; node < root; node++)
        gltf_print(doc, GLTF_NODES, "%s%u", node > first ? "," : ",\"children\":[", (unsigned)node);
    gltf_print(doc, GLTF_NODES, first < root ? "]}" : "}");
    gltf_item(doc, GLTF_ROOTS);
    gltf_print(doc, GLTF_ROOTS, "%u", (unsigned)root);
}

void add_still_model(gltf *doc, looks *l, const char *name) {
    gltf_model model = open_gltf_model(l);
    uint32_t first = doc->lists[GLTF_NODES].count;
    for (const rigsim_model_piece *piece = l->pieces; piece < l->pieces + l->info.piece_count; piece++) {
        float pose[POSE_FLOATS];
        decompose(piece->matrix, piece->level, pose);
        if (piece->level > 0 && is_exported(l, piece))
            add_piece(doc, &model, piece, pose, NULL, NULL);
    }
    add_root(doc, name, first);
    close_gltf_model(&model);
}

void add_plane(gltf *doc, const char *name, const float colour[4], const float corners[4][3]) {
    const rigsim_model_material material = {.blending =
                                                colour[3] < 1 ? RIGSIM_BLENDING_MIX : RIGSIM_BLENDING_OPAQUE,
                                            .colour = {colour[0], colour[1], colour[2], colour[3]},
                                            .roughness = 1,
                                            .name = name};
    uint32_t finish = store_material(doc, &material, NO_IMAGE),
             positions = gltf_floats(doc, *corners, 4, 3, 3, true);
    uint32_t indices = gltf_indices(doc, (const uint32_t[6]){0, 2, 1, 1, 2, 3}, 6, 4);
    uint32_t mesh = gltf_item(doc, GLTF_MESHES), node = gltf_item(doc, GLTF_NODES);
    gltf_print(doc, GLTF_MESHES,
               "{\"primitives\":[{\"material\":%u,\"indices\":%u,\"attributes\":{\"POSITION\":%u}}]}",
               (unsigned)finish, (unsigned)indices, (unsigned)positions);
    gltf_name(doc, GLTF_NODES, name);
    gltf_print(doc, GLTF_NODES, ",\"mesh\":%u}", (unsigned)mesh);
    gltf_item(doc, GLTF_ROOTS);
    gltf_print(doc, GLTF_ROOTS, "%u", (unsigned)node);
}
