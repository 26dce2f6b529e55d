#include "looks.h"

#include <stdlib.h>
#include <string.h>

static void *copy_list(const rigsim_model *model, uint32_t list, uint32_t count, uint32_t size) {
    char *items = new_array((size_t)count + 1, size);
    for (uint32_t i = 0; i < count; i++)
        require(rigsim_model_get(model, list, i, items + (size_t)i * size, size), "read the model");
    return items;
}

looks open_looks(rigsim_model *model) {
    looks l = {.model = model};
    rigsim_model_get_info(model, &l.info, sizeof l.info);
    l.textures = copy_list(model, RIGSIM_MODEL_TEXTURES, l.info.texture_count, sizeof *l.textures);
    l.materials = copy_list(model, RIGSIM_MODEL_MATERIALS, l.info.material_count, sizeof *l.materials);
    l.meshes = copy_list(model, RIGSIM_MODEL_MESHES, l.info.mesh_count, sizeof *l.meshes);
    l.pieces = copy_list(model, RIGSIM_MODEL_PIECES, l.info.piece_count, sizeof *l.pieces);
    l.is_damaged = new_array((size_t)l.info.texture_count + 1, sizeof *l.is_damaged);
    l.placements = new_array((size_t)l.info.placement_count + 1, sizeof *l.placements);
    l.vertices = new_array((size_t)l.info.bending_count + 1, sizeof *l.vertices);
    return l;
}

void close_looks(looks *l) {
    rigsim_model_destroy(l->model);
    free(l->textures);
    free(l->materials);
    free(l->meshes);
    free(l->pieces);
    free(l->is_damaged);
    free(l->placements);
    free(l->vertices);
    *l = (looks){0};
}

void pose_looks(looks *l, const rigsim_world *world, rigsim_actor actor, const double *transform) {
    if (l->model)
        require(rigsim_actor_read_model(world, actor, l->model, transform, l->placements,
                                        sizeof *l->placements, l->info.placement_count, l->vertices,
                                        l->info.bending_count),
                "pose the model");
}

image texture_image(looks *l, uint32_t texture) {
    if (texture == RIGSIM_NONE || l->is_damaged[texture])
        return (image){0};
    image picture = decode_image(&l->textures[texture]);
    l->is_damaged[texture] = !picture.pixels;
    const rigsim_diagnostic warning = {
        .severity = RIGSIM_SEVERITY_WARNING,
        .code = "bad-texture",
        .file = l->textures[texture].name,
        .message = HAS_IMAGE_LIBRARY
                       ? "this image is damaged, too large, or of a kind that this ImageMagick lacks "
                         "(BC7 needs version 7), so a plain colour is drawn"
                       : "this build has no ImageMagick to decode it, so a plain colour is drawn"};
    if (!picture.pixels)
        put_diagnostic(stderr, &warning);
    return picture;
}

image material_image(looks *l, const rigsim_model_material *material) {
    image picture = texture_image(l, material->texture), mask = texture_image(l, material->opacity_texture);
    if (!mask.pixels)
        return picture;
    if (!picture.pixels) {
        picture = (image){mask.width, mask.height, new_array(mask.width * mask.height, sizeof *mask.pixels)};
        memset(picture.pixels, UINT8_MAX, mask.width * mask.height * sizeof *mask.pixels);
    }
    for (size_t y = 0; y < picture.height; y++)
        for (size_t x = 0; x < picture.width; x++)
            picture.pixels[y * picture.width + x][3] =
                mask.pixels[y * mask.height / picture.height * mask.width + x * mask.width / picture.width]
                           [0];
    free(mask.pixels);
    return picture;
}

uint32_t first_with_textures(const looks *l, uint32_t material) {
    const rigsim_model_material *wanted = &l->materials[material], *first = l->materials;
    while (first->texture != wanted->texture || first->opacity_texture != wanted->opacity_texture)
        first++;
    return (uint32_t)(first - l->materials);
}
