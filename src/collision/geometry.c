// What meshes and heightfields share.
#include "collision/geometry.h"

#include <stdatomic.h>

rigsim_geometry *rs_geometry_create(const rigsim_allocator *allocator) {
    rs_pool pool = {.allocator = allocator ? *allocator : (rigsim_allocator){0}};
    rigsim_geometry *geometry = RS_TAKE(&pool, rigsim_geometry, 1);
    if (geometry) {
        atomic_init(&geometry->references, 1);
        geometry->pool = pool;
    }
    return geometry;
}

void rigsim_geometry_retain(rigsim_geometry *geometry) {
    if (geometry)
        atomic_fetch_add(&geometry->references, 1);
}

void rigsim_geometry_release(rigsim_geometry *geometry) {
    if (geometry && atomic_fetch_sub(&geometry->references, 1) == 1)
        rs_pool_release(&geometry->pool);
}

rigsim_status rs_geometry_finish(rigsim_geometry *made, rigsim_geometry **geometry) {
    if (!made || made->pool.failed) {
        rigsim_geometry_release(made);
        return RIGSIM_ERROR_MEMORY;
    }
    *geometry = made;
    return RIGSIM_OK;
}
