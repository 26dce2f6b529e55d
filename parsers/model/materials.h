// From the names of materials to the model's. Each call gives RIGSIM_NONE for one that draws nothing.
#ifndef RS_MODEL_MATERIALS_H
#define RS_MODEL_MATERIALS_H

#include "model/finish.h"

// Those of generated parts and stand-ins.
typedef enum model_stock {
    STOCK_PLAIN,
    STOCK_PAINT,
    STOCK_BLACK,
    STOCK_RUBBER,
    STOCK_STEEL,
    STOCK_CHROME,
    STOCK_RUST,
    STOCK_TRIM,
    STOCK_AMBER,
    STOCK_RED,
    STOCK_RED_GLASS,
    STOCK_BLUR,
    STOCK_ASPHALT,
    STOCK_MARKING,
    STOCK_COUNT,
} model_stock;

// Further looks of a material, for the same triangles.
typedef enum model_layer {
    LAYER_BACK,  // black, with the same holes
    LAYER_GLASS, // what shows in those holes from the front
    LAYER_GLOW,
    LAYER_LIT,
    LAYER_TWO_SIDED,
    LAYER_COUNT,
} model_layer;

void rs_model_open_materials(model_builder *b);
void rs_model_close_materials(model_builder *b);

// A scene's meshes take their materials from other files than the rest do. One that nobody defines gets a
// warning and `stand_in`.
uint32_t rs_model_material(model_builder *b, rs_slice name, bool is_of_scene, model_stock stand_in);

uint32_t rs_model_stock(model_builder *b, model_stock stock);
uint32_t rs_model_add_material(model_builder *b, rs_slice name, const model_finish *finish);
uint32_t rs_model_layer(model_builder *b, uint32_t material, model_layer layer);

const model_finish *rs_model_finish_of(const model_builder *b, uint32_t material);
const rigsim_model_material *rs_model_material_at(const model_builder *b, uint32_t material);

// Works each material's scale into its meshes' texture coordinates, once the vertices are joined.
void rs_model_scale_textures(model_builder *b);

// ---- liveries.c

// What the vehicle's chosen .skin puts in place of others. Start from {.materials.pool, .textures.pool}, and
// release `names`.
typedef struct model_livery {
    rs_names materials, textures; // to `names`
    rs_array names;               // of rs_slice
} model_livery;

// The value of the description's last property with this key, whose row becomes the present one; or empty.
rs_slice rs_model_property(model_builder *b, const char *key);

void rs_model_read_livery(model_builder *b, model_livery *livery);
rs_slice rs_model_replace(const model_livery *livery, const rs_names *replaced, rs_slice name);

#endif
