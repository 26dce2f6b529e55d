// What any model promises to a host that draws it.
#include "targets.h"

#include <math.h>
#include <stdlib.h>

static void check_vertices(const rigsim_model *model, const rigsim_model_info *info,
                           const rigsim_vertex *vertices, uint32_t count) {
    rigsim_model_mesh mesh;
    for (uint32_t i = 0; !rigsim_model_get(model, RIGSIM_MODEL_MESHES, i, &mesh, sizeof mesh); i++) {
        fuzz_require(mesh.material < info->material_count && mesh.index_count % 3 == 0 &&
                         mesh.first_vertex + mesh.vertex_count <= info->vertex_count &&
                         mesh.first_index + mesh.index_count <= info->index_count,
                     "a mesh is out of range");
        for (uint32_t k = 0; k < mesh.index_count; k++) {
            uint32_t index = info->indices[mesh.first_index + k];
            fuzz_require(index < mesh.vertex_count, "an index is out of range");
            const rigsim_vertex *v = mesh.first_vertex < count ? &vertices[mesh.first_vertex + index] : NULL;
            for (int axis = 0; v && axis < 3; axis++)
                fuzz_require(isfinite(v->position[axis]) && isfinite(v->normal[axis]) &&
                                 isfinite(v->texture[axis % 2]),
                             "a vertex is not finite");
        }
    }
}

void fuzz_inspect(const rigsim_model *model) {
    rigsim_model_info info;
    fuzz_require(!rigsim_model_get_info(model, &info, sizeof info), "a model has no info");
    check_vertices(model, &info, info.vertices, info.vertex_count);
    rigsim_model_material material;
    for (uint32_t i = 0; !rigsim_model_get(model, RIGSIM_MODEL_MATERIALS, i, &material, sizeof material);
         i++) {
        fuzz_require(material.texture + 1 <= info.texture_count &&
                         material.opacity_texture + 1 <= info.texture_count,
                     "a texture is out of range");
        for (int k = 0; k < 4; k++)
            fuzz_require(material.colour[k] >= 0 && material.colour[k] <= 1, "a colour is out of range");
    }
    rigsim_model_piece piece;
    for (uint32_t i = 0; !rigsim_model_get(model, RIGSIM_MODEL_PIECES, i, &piece, sizeof piece); i++) {
        fuzz_require(piece.mesh < info.mesh_count && piece.placement + 1 <= info.placement_count,
                     "a piece is out of range");
        for (int k = 0; k < 12; k++)
            fuzz_require(isfinite(piece.matrix[k]), "a matrix is not finite");
    }
}

void fuzz_pose(rigsim_rig *rig, const rigsim_model *model, ledger *book) {
    rigsim_model_info info;
    rigsim_model_get_info(model, &info, sizeof info);
    rigsim_world *world = fuzz_world(book);
    rigsim_placement *placements = calloc(info.placement_count, sizeof *placements);
    rigsim_vertex *vertices = calloc(info.bending_count, sizeof *vertices);
    rigsim_actor actor;
    if (world && placements && vertices && !rigsim_actor_spawn(world, rig, NULL, &actor)) {
        fuzz_require(!rigsim_world_step(world, RIGSIM_STEPS_PER_TICK) &&
                         !rigsim_actor_read_model(world, actor, model, NULL, placements, sizeof *placements,
                                                  info.placement_count, vertices, info.bending_count),
                     "posing fails");
        check_vertices(model, &info, vertices, info.bending_count);
    }
    free(placements);
    free(vertices);
    rigsim_world_destroy(world);
}
