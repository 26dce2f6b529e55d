// Collada scenes, whose nodes are the meshes that JBeam files name.
#ifndef RS_MODEL_COLLADA_H
#define RS_MODEL_COLLADA_H

#include "model/shape.h"
#include "model/xml.h"
#include "text/names.h"

enum {
    COLLADA_MAX_PARTS = 4096, // lists of triangles in a node
    COLLADA_MAX_TRIANGLES = 1 << 22,
};

typedef struct collada_scene collada_scene;

// Each of these logs an error if it fails, unless the pool has.
collada_scene *rs_collada_parse(rs_slice text, const char *file, rs_pool *pool, rs_log *log);

// The node with a geometry that has this name, or else this id; or NULL, which is no failure.
const xml_element *rs_collada_find(const collada_scene *scene, rs_slice name);

bool rs_collada_read_shape(collada_scene *scene, const xml_element *node, model_shape *shape);

#endif
