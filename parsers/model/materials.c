// Finds who defines a material: the description, the mod's files, or the game, for which we have stand-ins.
#include "model/materials.h"

#include "model/scripts.h"
#include "model/stages.h"
#include "model/textures.h"
#include "text/number.h"
#include "text/scan.h"

#include <string.h>

#define UNTEXTURED 0.3f     // darkens a material that lacks its texture, which would else be stark white
#define VEIL 0.35f          // the alpha of one that mixes, and lacks the texture that says how much
#define WIDEST_TEXTURE 1e6f // repeats

#define INVISIBLE (RIGSIM_NONE - 1) // a material that draws nothing, as it is remembered

typedef struct made {
    model_finish finish;
    uint32_t layers[LAYER_COUNT]; // each plus 1
} made;

typedef struct model_materials {
    rs_names named[2]; // of scripts and of scenes
    rs_names textures, described;
    rs_array made;
    uint32_t stock[STOCK_COUNT]; // each plus 1
    float paint[3];
    bool has_read_description, has_read_stages;
    model_livery livery;
    model_scripts *scripts;
    model_stages stages;
} model_materials;

static const struct {
    const char *name;
    float colour[4], roughness, metalness;
} STOCK[STOCK_COUNT] = {
    [STOCK_PLAIN] = {"plain", {0.45f, 0.45f, 0.45f, 1}, 0.6f, 0},
    [STOCK_PAINT] = {"paint", {0.72f, 0.3f, 0.03f, 1}, 0.35f, 0},
    [STOCK_BLACK] = {"black", {0.005f, 0.005f, 0.005f, 1}, 0.8f, 0},
    [STOCK_RUBBER] = {"rubber", {0.03f, 0.03f, 0.033f, 1}, 0.9f, 0},
    [STOCK_STEEL] = {"steel", {0.42f, 0.44f, 0.47f, 1}, 0.4f, 0.5f},
    [STOCK_CHROME] = {"chrome", {0.75f, 0.76f, 0.78f, 1}, 0.2f, 0.8f},
    [STOCK_RUST] = {"rust", {0.07f, 0.018f, 0.01f, 1}, 0.8f, 0},
    [STOCK_TRIM] = {"trim", {0.05f, 0.05f, 0.055f, 1}, 0.7f, 0},
    [STOCK_AMBER] = {"amber", {0.95f, 0.3f, 0, 1}, 0.2f, 0},
    [STOCK_RED] = {"red", {0.7f, 0.01f, 0.01f, 1}, 0.2f, 0},
    [STOCK_RED_GLASS] = {"red glass", {0.22f, 0, 0, 0.8f}, 0.3f, 0},
    [STOCK_BLUR] = {"blur", {0.05f, 0.05f, 0.05f, 0.2f}, 0.8f, 0},
    [STOCK_MARKING] = {"marking", {0.7f, 0.7f, 0.66f, 1}, 0.9f, 0},
    [STOCK_ASPHALT] = {"asphalt", {0.12f, 0.12f, 0.125f, 1}, 0.9f, 0},
};

// The game's own, by how their names start and by a word in them.
static const struct {
    const char *start, *word;
    model_stock stock;
} BUILT_IN[] = {
    {"tracks/transred", NULL, STOCK_RED_GLASS},
    {"tracks/black", NULL, STOCK_BLACK},
    {"tracks/", "wheelband", STOCK_RUBBER},
    {"tracks/", "wheelface", STOCK_STEEL},
    {"tracks/beam", "black", STOCK_BLACK},
    {"tracks/beam", "red", STOCK_RED},
    {"tracks/beam", "beam", STOCK_RUST},
    {"tracks/Chrome", NULL, STOCK_CHROME},
    {"road", NULL, STOCK_ASPHALT},
    {"road2", NULL, STOCK_ASPHALT},
    {"roadbf", NULL, STOCK_ASPHALT},
    {"mirror", NULL, STOCK_CHROME},
    {"renderdash", NULL, STOCK_TRIM},
    {"BaseWhite", NULL, STOCK_PLAIN},
};

void rs_model_open_materials(model_builder *b) {
    model_materials *m = b->materials = RS_TAKE(b->pool, model_materials, 1);
    if (!m)
        return;
    m->named[0].pool = m->named[1].pool = m->textures.pool = m->described.pool = m->stages.names.pool =
        b->pool;
    m->livery.materials.pool = m->livery.textures.pool = b->pool;
    m->livery.textures.any_case = m->stages.names.any_case = true;
    memcpy(m->paint, STOCK[STOCK_PAINT].colour, sizeof m->paint);
}

void rs_model_close_materials(model_builder *b) {
    model_materials *m = b->materials;
    if (!m)
        return;
    rs_array_release(&m->made, &b->pool->allocator);
    rs_array_release(&m->stages.finishes, &b->pool->allocator);
    rs_array_release(&m->livery.names, &b->pool->allocator);
    rs_model_close_scripts(m->scripts);
}

static void read_description(model_builder *b) {
    model_materials *m = b->materials;
    if (m->has_read_description || !b->desc)
        return;
    m->has_read_description = true;
    rs_place place = b->place;
    rs_slice words[3];
    double share;
    for (uint32_t i = 0, count = rs_split(rs_model_property(b, "paint"), " ", words, 3); i < count; i++)
        m->paint[i] = rs_is_real(words[i], &share) ? rs_model_linear(rs_to_float(share)) : m->paint[i];
    rs_model_read_livery(b, &m->livery);
    const rigsim_material *rows = rs_desc_rows(b->desc, RIGSIM_TABLE_MATERIALS);
    for (uint32_t i = 0; i < rs_desc_count(b->desc, RIGSIM_TABLE_MATERIALS); i++)
        rs_names_add(&m->described, rs_model_text(b, rows[i].name), i);
    b->place = place;
}

const model_finish *rs_model_finish_of(const model_builder *b, uint32_t material) {
    return &MODEL_ITEMS(made, b->materials->made)[material].finish;
}

const rigsim_model_material *rs_model_material_at(const model_builder *b, uint32_t material) {
    return MODEL_ITEMS(rigsim_model_material, b->model->lists[RIGSIM_MODEL_MATERIALS]) + material;
}

static uint32_t texture_of(model_builder *b, rs_slice name, rs_place place) {
    model_materials *m = b->materials;
    rs_place row = b->place;
    b->place = place;
    uint32_t texture =
        rs_model_texture(b, &m->textures, rs_model_replace(&m->livery, &m->livery.textures, name));
    b->place = row;
    return texture;
}

// Mods lean on their game's tyre textures more than on any others.
static bool is_tyre(rs_slice texture) {
    return rs_slice_has_word(texture, "tire") || rs_slice_has_word(texture, "tyre");
}

uint32_t rs_model_add_material(model_builder *b, rs_slice name, const model_finish *finish) {
    rigsim_model_material material = finish->material;
    material.name = rs_model_name(b, name);
    material.texture = texture_of(b, finish->texture, finish->place);
    material.opacity_texture = texture_of(b, finish->opacity_texture, finish->place);
    bool lacks_texture = finish->texture.length && material.texture == RIGSIM_NONE;
    if (lacks_texture && material.blending == RIGSIM_BLENDING_ADD)
        return RIGSIM_NONE;
    for (uint32_t i = 0; i < 3 && lacks_texture; i++)
        material.colour[i] *= is_tyre(finish->texture) ? STOCK[STOCK_RUBBER].colour[i] : UNTEXTURED;
    if (material.blending == RIGSIM_BLENDING_MIX &&
        (finish->opacity_texture.length ? material.opacity_texture == RIGSIM_NONE : lacks_texture))
        material.colour[3] *= VEIL;
    made *record = MODEL_GROW(b, &b->materials->made, made);
    rigsim_model_material *added =
        MODEL_GROW(b, &b->model->lists[RIGSIM_MODEL_MATERIALS], rigsim_model_material);
    if (!added)
        return RIGSIM_NONE;
    record->finish = *finish;
    *added = material;
    return b->materials->made.count - 1;
}

uint32_t rs_model_stock(model_builder *b, model_stock stock) {
    if (rs_model_failed(b))
        return RIGSIM_NONE;
    model_materials *m = b->materials;
    if (!m->stock[stock]) {
        read_description(b);
        model_finish finish = rs_model_plain_finish(b->place);
        rigsim_model_material *material = &finish.material;
        memcpy(material->colour, STOCK[stock].colour, sizeof material->colour);
        if (stock == STOCK_PAINT)
            memcpy(material->colour, m->paint, sizeof m->paint);
        material->roughness = STOCK[stock].roughness, material->metalness = STOCK[stock].metalness;
        material->blending = material->colour[3] < 1 ? RIGSIM_BLENDING_MIX : RIGSIM_BLENDING_OPAQUE;
        material->flags = material->blending || stock == STOCK_PAINT ? RIGSIM_SHADING_TWO_SIDED : 0;
        m->stock[stock] = rs_model_add_material(b, rs_slice_of(STOCK[stock].name), &finish) + 1;
    }
    return m->stock[stock] - 1;
}

static bool described_finish(model_builder *b, rs_slice name, model_finish *finish) {
    uint32_t index = rs_names_find(&b->materials->described, name);
    if (index == RIGSIM_NONE)
        return false;
    const rigsim_material *row = MODEL_ROWS(rigsim_material, b->desc, RIGSIM_TABLE_MATERIALS) + index;
    *finish = rs_model_plain_finish(rs_desc_place(b->desc, row->source));
    finish->texture = rs_model_text(b, row->diffuse);
    finish->material.blending = row->flags & RIGSIM_MATERIAL_TRANSPARENT ? RIGSIM_BLENDING_MIX : 0;
    finish->material.flags = row->flags & RIGSIM_MATERIAL_TWO_SIDED ? RIGSIM_SHADING_TWO_SIDED : 0;
    return true;
}

// A script stands in for a described material whose texture is missing.
static bool script_finish(model_builder *b, rs_slice name, model_finish *finish) {
    model_materials *m = b->materials;
    bool is_described = described_finish(b, name, finish);
    if (is_described && rs_model_find_texture(b, finish->texture))
        return true;
    m->scripts = m->scripts ? m->scripts : rs_model_read_scripts(b);
    return rs_model_script_finish(b, m->scripts, name, finish) || is_described;
}

static bool scene_finish(model_builder *b, rs_slice name, model_finish *finish) {
    model_materials *m = b->materials;
    if (!m->has_read_stages)
        rs_model_read_stages(b, m->paint, &m->stages);
    m->has_read_stages = true;
    uint32_t index = rs_names_find(&m->stages.names, name);
    if (index != RIGSIM_NONE)
        *finish = MODEL_ITEMS(model_finish, m->stages.finishes)[index];
    return index != RIGSIM_NONE;
}

static uint32_t find_material(model_builder *b, rs_slice name, bool is_of_scene, model_stock stand_in) {
    model_finish finish;
    if (is_of_scene ? scene_finish(b, name, &finish) : script_finish(b, name, &finish))
        return rs_model_add_material(b, name, &finish);
    if (rs_slice_is(name, "tracks/trans"))
        return RIGSIM_NONE;
    for (uint32_t i = 0; i < RS_COUNT_OF(BUILT_IN); i++)
        if (BUILT_IN[i].word
                ? rs_slice_starts(name, BUILT_IN[i].start) && rs_slice_has_word(name, BUILT_IN[i].word)
                : rs_slice_is(name, BUILT_IN[i].start))
            return rs_model_stock(b, BUILT_IN[i].stock);
    rs_model_miss(b, "missing-material", "material", name);
    return rs_model_stock(b, stand_in);
}

uint32_t rs_model_material(model_builder *b, rs_slice name, bool is_of_scene, model_stock stand_in) {
    if (!name.length || rs_model_failed(b))
        return rs_model_stock(b, stand_in);
    model_materials *m = b->materials;
    read_description(b);
    name = rs_model_replace(&m->livery, &m->livery.materials, name);
    uint32_t material = rs_names_find(&m->named[is_of_scene], name);
    if (material == RIGSIM_NONE) {
        material = find_material(b, name, is_of_scene, stand_in);
        rs_names_add(&m->named[is_of_scene], name, material == RIGSIM_NONE ? INVISIBLE : material);
    }
    return material == INVISIBLE ? RIGSIM_NONE : material;
}

// False if the material has no such layer.
static bool change_to_layer(model_finish *finish, const rigsim_model_material *plain, model_layer layer) {
    rigsim_model_material *material = &finish->material;
    switch (layer) {
    case LAYER_BACK:
        material->colour[0] = material->colour[1] = material->colour[2] = 0;
        material->roughness = 1;
        return !(plain->flags & RIGSIM_SHADING_TWO_SIDED);
    case LAYER_GLASS:
        material->blending = RIGSIM_BLENDING_MIX;
        return plain->blending == RIGSIM_BLENDING_CUT_OUT && plain->texture != RIGSIM_NONE;
    case LAYER_TWO_SIDED:
        material->flags |= RIGSIM_SHADING_TWO_SIDED;
        return true;
    default:
        finish->texture = layer == LAYER_GLOW ? finish->glow_texture : finish->lit_texture;
        *material = rs_model_plain_finish(finish->place).material;
        material->flags = plain->flags | RIGSIM_SHADING_UNLIT;
        material->blending = layer == LAYER_GLOW ? RIGSIM_BLENDING_ADD : RIGSIM_BLENDING_MIX;
        return finish->texture.length;
    }
}

uint32_t rs_model_layer(model_builder *b, uint32_t material, model_layer layer) {
    static const char *const ENDINGS[LAYER_COUNT] = {"back", "glass", "glow", "lit", "two-sided"};
    if (material == RIGSIM_NONE || rs_model_failed(b))
        return RIGSIM_NONE;
    made record = MODEL_ITEMS(made, b->materials->made)[material];
    const rigsim_model_material plain = *rs_model_material_at(b, material);
    if (record.layers[layer] || !change_to_layer(&record.finish, &plain, layer))
        return record.layers[layer] - 1;
    char name[2 * RS_QUOTE_LENGTH];
    rs_format(name, sizeof name, "%.*s, %s", RS_QUOTE(rs_slice_of(plain.name)), ENDINGS[layer]);
    uint32_t added = rs_model_add_material(b, rs_slice_of(name), &record.finish);
    MODEL_ITEMS(made, b->materials->made)[material].layers[layer] = added + 1;
    return added;
}

void rs_model_scale_textures(model_builder *b) {
    rigsim_model *model = b->model;
    bool *is_done = RS_TAKE(b->pool, bool, model->vertices.count);
    const rigsim_model_mesh *meshes = model->lists[RIGSIM_MODEL_MESHES].items;
    for (uint32_t i = 0; !rs_model_failed(b) && i < rs_model_count(b, RIGSIM_MODEL_MESHES); i++) {
        const float *scale = rs_model_finish_of(b, meshes[i].material)->texture_scale;
        float centre = rs_model_finish_of(b, meshes[i].material)->texture_centre;
        for (uint32_t k = 0; (scale[0] != 1 || scale[1] != 1) && k < meshes[i].index_count; k++) {
            uint32_t at =
                meshes[i].first_vertex + MODEL_ITEMS(uint32_t, model->indices)[meshes[i].first_index + k];
            float *texture = MODEL_ITEMS(rigsim_vertex, model->vertices)[at].texture;
            for (uint32_t axis = 0; axis < 2 && !is_done[at]; axis++)
                texture[axis] = rs_limit((texture[axis] - centre) / scale[axis] + centre, WIDEST_TEXTURE);
            is_done[at] = true;
        }
    }
}
