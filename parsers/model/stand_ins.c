// Simple shapes of our own, the size of the meshes that vehicles expect Rigs of Rods to have.
#include "model/materials.h"
#include "model/shapes.h"

typedef enum form {
    BOX,
    DRUM, // about z
    HOOP, // about y
} form;

// The solids of one name make one stand-in. Each fills its bounds, in m.
static const struct solid {
    const char *name;
    form form;
    model_stock stock;
    rs_vec min, max;
} SOLIDS[] = {
    {"dashboard", BOX, STOCK_TRIM, {-1.2f, -0.4f, -0.37f}, {1.2f, 0, 0.2f}},
    {"dashboard-rh", BOX, STOCK_TRIM, {-1.2f, -0.4f, -0.37f}, {1.2f, 0, 0.2f}},
    {"dashboard-small", BOX, STOCK_TRIM, {-1.1f, -0.4f, -0.37f}, {0.3f, 0, 0.2f}},
    {"dirwheel", HOOP, STOCK_TRIM, {-0.27f, -0.01f, -0.27f}, {0.27f, 0.03f, 0.27f}},
    {"dirwheel", BOX, STOCK_TRIM, {-0.24f, -0.03f, -0.04f}, {0.24f, 0.02f, 0.04f}},
    {"seat", BOX, STOCK_TRIM, {-0.2f, 0, -0.2f}, {0.2f, 0.3f, 0.2f}},
    {"seat", BOX, STOCK_TRIM, {-0.3f, 0.3f, -0.25f}, {0.25f, 0.45f, 0.25f}},
    {"seat", BOX, STOCK_TRIM, {-0.34f, 0.45f, -0.25f}, {-0.2f, 1.05f, 0.25f}},
    {"seat", BOX, STOCK_TRIM, {-0.33f, 1.05f, -0.12f}, {-0.23f, 1.25f, 0.12f}},
    {"seat2", BOX, STOCK_TRIM, {-0.3f, 0, -0.25f}, {0.25f, 0.45f, 0.25f}},
    {"seat2", BOX, STOCK_TRIM, {-0.34f, 0.45f, -0.25f}, {-0.2f, 1.25f, 0.25f}},
    {"leftmirror", BOX, STOCK_TRIM, {0, -0.33f, -0.2f}, {0.06f, -0.14f, 0.2f}},
    {"leftmirror", BOX, STOCK_TRIM, {0.01f, -0.14f, -0.02f}, {0.04f, 0, 0.02f}},
    {"rightmirror", BOX, STOCK_TRIM, {0, 0.14f, -0.2f}, {0.06f, 0.33f, 0.2f}},
    {"rightmirror", BOX, STOCK_TRIM, {0.01f, 0, -0.02f}, {0.04f, 0.14f, 0.02f}},
    {"beacon", DRUM, STOCK_AMBER, {-0.08f, -0.08f, 0}, {0.08f, 0.08f, 0.19f}},
    {"redbeacon", DRUM, STOCK_RED, {-0.06f, -0.06f, 0}, {0.06f, 0.06f, 0.08f}},
    {"lightbar", BOX, STOCK_TRIM, {-0.7f, -0.08f, 0}, {0.7f, 0.08f, 0.08f}},
    {"lightbar", BOX, STOCK_RED, {-0.83f, -0.1f, 0.08f}, {0.83f, 0.1f, 0.21f}},
    {"pale", BOX, STOCK_TRIM, {-0.1f, -0.1f, -0.5f}, {0.1f, 0.1f, 0}},
    {"pale", BOX, STOCK_TRIM, {-0.14f, -0.03f, -2.27f}, {0.14f, 0.03f, -0.5f}},
    {"spinprop", DRUM, STOCK_BLUR, {-2.27f, -2.27f, -0.005f}, {2.27f, 2.27f, 0.005f}},
    {"airintake", DRUM, STOCK_TRIM, {-0.21f, -0.21f, 0}, {0.21f, 0.21f, 0.32f}},
};

static void add_solid(model_builder *b, const struct solid *solid) {
    rs_vec low = solid->min, high = solid->max, half = rs_scale(rs_sub(high, low), 0.5f);
    float inner = half.x - 2 * half.y;
    const model_outline drum[] = {{low.z, 0}, {low.z, half.x}, {high.z, half.x}, {high.z, 0}};
    const model_outline hoop[] = {
        {low.y, inner}, {low.y, half.x}, {high.y, half.x}, {high.y, inner}, {low.y, inner}};
    if (solid->form == BOX)
        rs_model_add_box(b, rs_midpoint(low, high),
                         &(rs_basis){{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}});
    else if (solid->form == DRUM)
        rs_model_add_turned(b, 2, drum, RS_COUNT_OF(drum));
    else
        rs_model_add_turned(b, 1, hoop, RS_COUNT_OF(hoop));
}

bool rs_model_add_built_in(model_builder *b, rs_slice name) {
    bool is_known = false;
    rs_slice stem = rs_path_stem(name, ".mesh");
    rs_model_open_mesh(b, false);
    for (const struct solid *solid = SOLIDS; solid < SOLIDS + RS_COUNT_OF(SOLIDS); solid++) {
        if (!rs_slice_is_any_case(stem, solid->name) || stem.length == name.length)
            continue;
        is_known = true;
        add_solid(b, solid);
        rs_model_finish_mesh(b, solid->name, rs_model_stock(b, solid->stock));
    }
    return is_known;
}
