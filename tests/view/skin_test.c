// Meshes bound to nodes.
#include "studio.h"

#include "base/vec.h"

enum {
    VERTICES = 203, // the last block is not full
};

typedef struct mesh {
    rigsim_vertex vertices[VERTICES];
} mesh;

static mesh random_mesh(void) {
    mesh cloud = {0};
    uint64_t seed = 1;
    for (int i = 0; i < VERTICES; i++) {
        for (int axis = 0; axis < 3; axis++)
            cloud.vertices[i].position[axis] = 4 * rs_random_fraction(&seed) - 2;
        rs_vec_store(cloud.vertices[i].normal, rs_unit(rs_vec_of(cloud.vertices[i].position)));
    }
    return cloud;
}

static rigsim_status try_skin(studio at, uint32_t kind, const rigsim_vertex *vertices, uint32_t count,
                              rigsim_skin **skin) {
    rigsim_skin_options options;
    rigsim_skin_options_init(&options, sizeof options);
    options.kind = kind, options.vertex_count = count, options.stride = sizeof *vertices;
    options.positions = vertices->position, options.normals = vertices->normal;
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(at.world, at.actor, &rig));
    return rigsim_skin_create(rig, &options, skin);
}

static mesh deformed(studio at, const rigsim_skin *skin, const double *transform) {
    mesh out = {0};
    CHECK_OK(rigsim_actor_read_skin(at.world, at.actor, skin, transform, out.vertices->position,
                                    out.vertices->normal, sizeof *out.vertices, VERTICES));
    return out;
}

// Far from the origin, and brought back by the transform.
static void check_rigid_motion(studio at, const rigsim_skin *skin, const mesh *rest, uint64_t *seed) {
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    pose.flags = RIGSIM_SPAWN_EXACT;
    for (int i = 0; i < 4; i++)
        pose.rotation[i] = rs_random_fraction(seed) - 0.5f;
    pose.position[0] = 1e6 * (double)rs_random_fraction(seed);
    CHECK_OK(rigsim_actor_reset(at.world, at.actor, &pose));
    rs_basis turn;
    CHECK(rs_basis_from_quaternion(pose.rotation, &turn));
    mesh now = deformed(at, skin, (const double[12]){1, 0, 0, -pose.position[0], 0, 1, 0, 0, 0, 0, 1, 0});
    for (int i = 0; i < VERTICES; i++) {
        rs_vec position = rs_rotate(&turn, rs_vec_of(rest->vertices[i].position));
        rs_vec normal = rs_rotate(&turn, rs_vec_of(rest->vertices[i].normal));
        CHECK_VECTOR(now.vertices[i].position, position.x, position.y, position.z);
        CHECK_VECTOR(now.vertices[i].normal, normal.x, normal.y, normal.z);
    }
}

static void any_rigid_motion_reproduces_the_mesh(void) {
    studio at = open_studio(load_desc(source_path("examples/rigs/hauler.truck")));
    const mesh cloud = random_mesh();
    rigsim_skin *body, *tyre;
    CHECK_OK(try_skin(at, RIGSIM_SKIN_BODY, cloud.vertices, VERTICES, &body));
    CHECK_OK(try_skin(at, RIGSIM_SKIN_TYRE, cloud.vertices, VERTICES, &tyre));
    const mesh on_wheel = deformed(at, tyre, NULL);
    vector hub = column_of(placement_of(at, RIGSIM_PLACE_WHEELS, 0), 3);
    CHECK_NEAR(rs_distance(rs_vec_of(on_wheel.vertices->position), rs_vec_of(hub.xyz)),
               rs_length(rs_vec_of(cloud.vertices->position)), 1e-4);
    uint64_t seed = 2;
    for (int i = 0; i < 20; i++) {
        check_rigid_motion(at, body, &cloud, &seed);
        check_rigid_motion(at, tyre, &on_wheel, &seed);
    }
    rigsim_world_destroy(at.world);
    rigsim_skin_destroy(body);
    rigsim_skin_destroy(tyre);
}

// Node 4 is nearer to the vertex than 2 and 3, but nearly in line with 0 and 5.
static rigsim_desc *with_flexbody(void) {
    rigsim_desc *desc = new_frame();
    add_fixed_node(desc, 0.8, 0, 0.1);
    add_fixed_node(desc, 0.5, 0, 0);
    NEW_ROW(rigsim_flexbody, flexbody, RIGSIM_TABLE_FLEXBODIES);
    ON_FRAME(flexbody);
    flexbody.offset[2] = 0.1f, flexbody.scale[0] = 2;
    CHECK_OK(rigsim_desc_add_indices(desc, (const uint32_t[]){1, 2, 4, 5, 0}, 5, &flexbody.followed));
    ADD_ROW(desc, RIGSIM_TABLE_FLEXBODIES, flexbody);
    NEW_ROW(rigsim_vertex_binding, given, RIGSIM_TABLE_VERTEX_BINDINGS);
    given.first_vertex = 1, given.last_vertex = UINT32_MAX;
    given.nodes[0] = 3, given.nodes[1] = 1, given.nodes[2] = 2;
    ADD_ROW(desc, RIGSIM_TABLE_VERTEX_BINDINGS, given);
    return desc;
}

static void vertices_follow_their_three_nodes(void) {
    studio at = open_studio(with_flexbody());
    const rigsim_vertex vertices[2] = {{{0.05f, 0, 0.2f}, {0, 1, 0}, {0}}};
    rigsim_skin *skin;
    rigsim_skin_binding bound[2];
    CHECK_OK(try_skin(at, RIGSIM_SKIN_FLEXBODY, vertices, 2, &skin));
    CHECK_OK(rigsim_skin_read_bindings(skin, bound, sizeof *bound, 2));
    CHECK_VECTOR(bound[0].nodes, 0, 5, 2), CHECK_VECTOR(bound[1].nodes, 3, 1, 2);
    CHECK_VECTOR(bound[0].position, 0.2, 0.2, -0.1), CHECK_VECTOR(bound[0].normal, 0, 0, -1);

    float nodes[6][3];
    CHECK_OK(rigsim_actor_read_positions(at.world, at.actor, NULL, nodes, 0, 6));
    nodes[5][0] = 1.5f;
    CHECK_OK(rigsim_actor_write_positions(at.world, at.actor, NULL, nodes, 0, 6));
    CHECK_VECTOR(deformed(at, skin, NULL).vertices->position, 0.3, 0.1, 0.2);
    rigsim_skin_destroy(skin);
    rigsim_world_destroy(at.world);
}

// The vertex lies 5 cm off a large triangle, and nearer to three nodes behind it than to its corners.
static void a_vertex_follows_the_collision_triangle_that_it_lies_on(void) {
    rigsim_desc *desc = new_desc();
    static const double NODES[6][3] = {{0, -2, -2}, {0, 2, -2},    {0, 0, 2},
                                       {0.5, 0, 0}, {0.5, 0.2, 0}, {0.5, 0, 0.2}};
    for (int i = 0; i < 6; i++)
        add_fixed_node(desc, NODES[i][0], NODES[i][1], NODES[i][2]);
    NEW_ROW(rigsim_triangle, outside, RIGSIM_TABLE_TRIANGLES);
    outside.nodes[0] = 0, outside.nodes[1] = 1, outside.nodes[2] = 2;
    ADD_ROW(desc, RIGSIM_TABLE_TRIANGLES, outside);
    studio at = open_studio(desc);
    const rigsim_vertex vertices[2] = {{.position = {-0.05f, 0, 0}}, {.position = {0.4f, 0.05f, 0}}};
    rigsim_skin *skin;
    rigsim_skin_binding bound[2];
    CHECK_OK(try_skin(at, RIGSIM_SKIN_BODY, vertices, 2, &skin));
    CHECK_OK(rigsim_skin_read_bindings(skin, bound, sizeof *bound, 2));
    CHECK_VECTOR(bound[0].nodes, 0, 1, 2), CHECK_VECTOR(bound[0].position, 0.25, 0.5, -0.05);
    CHECK_VECTOR(bound[1].nodes, 3, 4, 5);
    rigsim_skin_destroy(skin);
    rigsim_world_destroy(at.world);
}

static void bad_meshes_and_rigs_are_refused(void) {
    rigsim_desc *rod = new_desc();
    add_beam(rod, add_node(rod, 0, 0, 0, 1), add_fixed_node(rod, 1, 0, 0), 1, 1);
    studio line = open_studio(rod), at = open_studio(new_frame());
    rigsim_vertex vertex = {.position = {0, NAN, 0}};
    rigsim_skin *skin = NULL;
    CHECK_EQUAL(try_skin(at, RIGSIM_SKIN_BODY, &vertex, 1, &skin), RIGSIM_ERROR_ARGUMENT);
    vertex.position[1] = 0;
    CHECK_EQUAL(try_skin(at, RIGSIM_SKIN_FLEXBODY, &vertex, 1, &skin), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(try_skin(line, RIGSIM_SKIN_BODY, &vertex, 1, &skin), RIGSIM_ERROR_UNSUPPORTED);
    CHECK(!skin);
    CHECK_OK(try_skin(at, RIGSIM_SKIN_BODY, &vertex, 1, &skin));
    CHECK_EQUAL(rigsim_actor_read_skin(line.world, line.actor, skin, NULL, &vertex, NULL, 0, 1),
                RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_read_skin(at.world, at.actor, skin, NULL, &vertex, NULL, 0, 0),
                RIGSIM_ERROR_CAPACITY);
    rigsim_skin_destroy(skin);
    rigsim_world_destroy(at.world);
    rigsim_world_destroy(line.world);
}

TEST_MAIN(CASE(any_rigid_motion_reproduces_the_mesh), CASE(vertices_follow_their_three_nodes),
          CASE(a_vertex_follows_the_collision_triangle_that_it_lies_on),
          CASE(bad_meshes_and_rigs_are_refused))
