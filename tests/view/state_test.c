// What the rest of the library promises holds here too: snapshots, the same bits, no NaN, and failed
// allocations.
#include "studio.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    ROWS = 8,
    VERTICES = 13,
};

static float any_number(uint64_t *seed, bool absurd) {
    const float extremes[] = {0, 1e-30f, 1e30f, -1e30f, 1e9f, -3};
    return absurd && rs_random(seed) % 2 ? extremes[rs_random(seed) % 6] : 2 * rs_random_fraction(seed) - 1;
}

static void add_animation(rigsim_desc *desc, uint64_t *seed, bool absurd) {
    NEW_ROW(rigsim_term, term, RIGSIM_TABLE_PROP_TERMS);
    term.key = RIGSIM_SIGNAL_SPEED, term.response = rs_random(seed) % (RIGSIM_RESPONSE_KICK + 1);
    term.scale = any_number(seed, absurd), term.gain = any_number(seed, absurd);
    uint32_t index = ADD_ROW(desc, RIGSIM_TABLE_PROP_TERMS, term);
    NEW_ROW(rigsim_prop_animation, animation, RIGSIM_TABLE_PROP_ANIMATIONS);
    animation.prop = rs_random(seed) % ROWS, animation.channel = rs_random(seed) % 6,
    animation.flags = rs_random(seed) % 32;
    animation.gain = any_number(seed, absurd), animation.travel_time = fabsf(any_number(seed, absurd));
    animation.min = any_number(seed, absurd), animation.max = any_number(seed, absurd);
    CHECK_OK(rigsim_desc_add_indices(desc, &index, 1, &animation.terms));
    ADD_ROW(desc, RIGSIM_TABLE_PROP_ANIMATIONS, animation);
}

// A block with fittings on any of its nodes.
static rigsim_desc *random_fittings(uint64_t seed, bool absurd) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 1, 400);
    for (int row = 0; row < ROWS; row++) {
        NEW_ROW(rigsim_prop, prop, RIGSIM_TABLE_PROPS);
        NEW_ROW(rigsim_flare, flare, RIGSIM_TABLE_FLARES);
        NEW_ROW(rigsim_panel, panel, RIGSIM_TABLE_PANELS);
        float curve[3];
        for (int i = 0; i < 3; i++) {
            prop.nodes[i] = flare.nodes[i] = panel.nodes[i] = rs_random(&seed) % 8;
            prop.offset[i] = any_number(&seed, absurd), prop.rotation[i] = any_number(&seed, absurd);
            curve[i] = any_number(&seed, absurd);
        }
        flare.blink_time = fabsf(any_number(&seed, absurd)),
        flare.rise_time = fabsf(any_number(&seed, absurd));
        CHECK_OK(rigsim_desc_add_numbers(desc, curve, 3, &flare.rise_curve));
        ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
        ADD_ROW(desc, RIGSIM_TABLE_FLARES, flare);
        ADD_ROW(desc, RIGSIM_TABLE_PANELS, panel);
        add_animation(desc, &seed, absurd);
    }
    return desc;
}

// All that is drawn, as floats.
typedef struct picture {
    rigsim_placement props[ROWS], flares[ROWS];
    rigsim_vertex panels[3 * ROWS], skin[VERTICES];
} picture;

static rigsim_skin_options some_mesh(void) {
    static const float numbers[VERTICES + 2] = {0.3f, 1, -0.7f, 2, 0.1f, 0.9f, -1, 0.4f, 0.2f};
    static float vertices[VERTICES][3];
    for (int i = 0; i < VERTICES; i++)
        memcpy(vertices[i], numbers + i, sizeof *vertices);
    rigsim_skin_options mesh;
    rigsim_skin_options_init(&mesh, sizeof mesh);
    mesh.vertex_count = VERTICES, mesh.positions = mesh.normals = vertices;
    return mesh;
}

static picture picture_of(studio at) {
    picture p = {0};
    rigsim_rig *rig;
    rigsim_skin *skin;
    rigsim_skin_options mesh = some_mesh();
    CHECK_OK(rigsim_actor_get_rig(at.world, at.actor, &rig));
    CHECK_OK(rigsim_skin_create(rig, &mesh, &skin));
    CHECK_OK(rigsim_actor_read_skin(at.world, at.actor, skin, NULL, p.skin->position, p.skin->normal,
                                    sizeof *p.skin, VERTICES));
    CHECK_OK(rigsim_actor_read_panels(at.world, at.actor, NULL, p.panels, 0, 3 * ROWS));
    CHECK_OK(rigsim_actor_read_placements(at.world, at.actor, RIGSIM_PLACE_PROPS, NULL, p.props,
                                          sizeof *p.props, ROWS));
    CHECK_OK(rigsim_actor_read_placements(at.world, at.actor, RIGSIM_PLACE_FLARES, NULL, p.flares,
                                          sizeof *p.flares, ROWS));
    rigsim_skin_destroy(skin);
    return p;
}

static void check_same(picture a, picture b) {
    uint32_t first[sizeof a / 4], second[sizeof b / 4];
    memcpy(first, &a, sizeof a);
    memcpy(second, &b, sizeof b);
    CHECK(memcmp(first, second, sizeof first) == 0);
}

static studio drop(rigsim_desc *desc, uint32_t backend) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = backend;
    studio at;
    CHECK_OK(rigsim_world_create(&options, &at.world));
    at.actor = place(at.world, desc, 0, 5, 0);
    hold(at, RIGSIM_CONTROL_LOW_BEAMS, 0, 1, 0.2);
    return at;
}

static void a_snapshot_keeps_fades_and_animations(void) {
    static char bytes[1 << 15];
    for (uint64_t seed = 0, size; seed < 10; seed++) {
        studio at = drop(random_fittings(seed, false), RIGSIM_BACKEND_BEST);
        CHECK_OK(rigsim_world_save(at.world, bytes, sizeof bytes, &size));
        run_for(at.world, 0.1);
        picture expected = picture_of(at);
        rigsim_rig *rig;
        CHECK_OK(rigsim_actor_get_rig(at.world, at.actor, &rig));
        CHECK_OK(rigsim_world_restore(at.world, bytes, size, &rig, 1, NULL));
        run_for(at.world, 0.1);
        check_same(picture_of(at), expected);
        rigsim_world_destroy(at.world);
    }
}

static void every_back_end_draws_the_same_bits(void) {
    studio plain = drop(random_fittings(1, false), RIGSIM_BACKEND_PLAIN);
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++) {
        if (!rigsim_backend_available(backend))
            continue;
        studio at = drop(random_fittings(1, false), backend);
        check_same(picture_of(at), picture_of(plain));
        rigsim_world_destroy(at.world);
    }
    rigsim_world_destroy(plain.world);
}

static void absurd_numbers_give_finite_pictures(void) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        studio at = drop(random_fittings(seed, true), RIGSIM_BACKEND_BEST);
        picture p = picture_of(at);
        float numbers[sizeof p / sizeof(float)];
        memcpy(numbers, &p, sizeof p);
        for (size_t i = 0; i < sizeof p / sizeof(float); i++)
            CHECK_THAT(isfinite(numbers[i]), "seed %d, number %d", (int)seed, (int)i);
        rigsim_world_destroy(at.world);
    }
}

typedef struct budget {
    int left, held; // blocks
} budget;

static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    budget *b = user;
    if (b->left-- <= 0)
        return NULL;
    b->held++;
    return aligned_alloc(alignment, (size_t)((size + alignment - 1) / alignment * alignment));
}

static void release(void *user, void *block, uint64_t size) {
    (void)size;
    ((budget *)user)->held--;
    free(block);
}

static void a_skin_without_memory_leaks_nothing(void) {
    rigsim_rig *rig = compile(random_fittings(1, false));
    rigsim_skin *skin = NULL;
    for (int blocks = 0; !skin; blocks++) {
        budget b = {blocks, 0};
        rigsim_skin_options mesh = some_mesh();
        mesh.allocator = (rigsim_allocator){allocate, release, &b};
        rigsim_status status = rigsim_skin_create(rig, &mesh, &skin);
        CHECK_EQUAL(status, b.left < 0 ? RIGSIM_ERROR_MEMORY : RIGSIM_OK);
        rigsim_skin_destroy(skin);
        CHECK_EQUAL(b.held, 0);
    }
    rigsim_rig_release(rig);
}

static void a_snapshot_outlives_changes_to_what_is_only_drawn(void) {
    static char bytes[1 << 15];
    uint64_t size;
    studio at = drop(random_fittings(1, false), RIGSIM_BACKEND_BEST);
    CHECK_OK(rigsim_actor_save(at.world, at.actor, bytes, sizeof bytes, &size));
    rigsim_desc *dressed = random_fittings(2, false);
    for (uint64_t seed = 0, i = 0; i < ROWS; i++)
        add_animation(dressed, &seed, false);
    rigsim_actor other = place(at.world, dressed, 9, 9, 9);
    CHECK_OK(rigsim_actor_restore(at.world, other, bytes, size, NULL));
    CHECK(distance_between(state_of(at.world, other).position, state_of(at.world, at.actor).position) == 0);
    rigsim_world_destroy(at.world);
}

TEST_MAIN(CASE(a_snapshot_outlives_changes_to_what_is_only_drawn),
          CASE(a_snapshot_keeps_fades_and_animations), CASE(every_back_end_draws_the_same_bits),
          CASE(absurd_numbers_give_finite_pictures), CASE(a_skin_without_memory_leaks_nothing))
