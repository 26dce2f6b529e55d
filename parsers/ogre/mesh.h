// OGRE's binary .mesh files, versions 1.30 to 1.100, in either byte order.
#ifndef RS_OGRE_MESH_H
#define RS_OGRE_MESH_H

#include "base/log.h"
#include "text/slice.h"

#define RS_OGRE_MAX_SUBMESHES 65536
#define RS_OGRE_MAX_TRIANGLES 0x400000

typedef struct rs_ogre_submesh {
    const char *material;                    // the file's bytes, which need not be UTF-8
    uint32_t first_triangle, triangle_count; // points and lines have none
    uint32_t first_vertex, vertex_count;     // the set that it draws on, which others may share
    bool has_normals, has_texture_coordinates;
} rs_ogre_submesh;

// Vertices keep the file's numbering, on which flexbodies rely: the shared ones, and then each submesh's own.
// Every number is finite.
typedef struct rs_ogre_mesh {
    const char *version;        // such as "1.40"
    float *positions;           // m, three to a vertex
    float *normals;             // three to a vertex, of any length; 0 in a set without them
    float *texture_coordinates; // two to a vertex, with v running down; 0 in a set without them
    uint32_t *indices; // of the whole mesh's vertices, three to a triangle, anticlockwise from the front
    rs_ogre_submesh *submeshes;
    uint32_t vertex_count, triangle_count, submesh_count; // triangles of no area are kept
} rs_ogre_mesh;

// The result lives in `pool`, and keeps nothing of `bytes`. Fails with MEMORY, or with INPUT or LIMIT and an
// error that names `path` and the byte at fault.
rigsim_status rs_ogre_parse_mesh(rs_slice bytes, const char *path, rs_pool *pool, rs_log *log,
                                 rs_ogre_mesh *mesh);

#endif
