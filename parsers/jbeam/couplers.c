// Latches that hold doors shut, and couplers that catch other vehicles.
#include "jbeam/build.h"

static const float USUAL_RANGE = 0.2f;    // m
static const float USUAL_SPEED = 0.3f;    // m/s
static const float USUAL_STRENGTH = 1e6f; // N
// A coupling is as stiff as its node's mass bears.
static const float SPRING_PER_KG = 2e5f; // N/m
static const float DAMPING_PER_KG = 200; // N s/m

// The same tag must give the same group in every vehicle, and none that another format's numbers use.
static int32_t lock_group_of(rs_slice tag) {
    const uint32_t fnv_basis = 2166136261u, fnv_prime = 16777619u, first_group = 1u << 30;
    uint32_t hash = fnv_basis;
    for (uint32_t i = 0; i < tag.length; i++)
        hash = (hash ^ (unsigned char)tag.text[i]) * fnv_prime;
    return (int32_t)(hash >> 2 | first_group);
}

static void add_hook(jbeam *j, uint32_t node, const jbeam_value *row, rs_slice tag) {
    double mass = rs_jbeam_node_row(j, node)->mass;
    jbeam_rates rates = {.spring = rs_to_float(SPRING_PER_KG * mass),
                         .damping = rs_to_float(DAMPING_PER_KG * mass),
                         .yield_force = RIGSIM_UNLIMITED,
                         .strength = rs_jbeam_amount(j, row, "couplerStrength", USUAL_STRENGTH),
                         .precompression = 1};
    uint32_t beam = rs_jbeam_generate_beam(j, row, node, (node + 1) % j->nodes.count, &rates);
    rs_jbeam_latest_beam(j)->flags = RIGSIM_BEAM_IDLE | RIGSIM_BEAM_HIDDEN;
    rs_jbeam_enrol(j, row, JBEAM_BEAM, beam);

    rigsim_hook *hook = rs_jbeam_add(j, RIGSIM_TABLE_HOOKS, row);
    hook->beam = beam;
    hook->lock_group = lock_group_of(tag);
    hook->range = rs_jbeam_amount(j, row, "couplerRadius", USUAL_RANGE);
    hook->speed = rs_jbeam_amount(j, row, "couplerLatchSpeed", USUAL_SPEED);
    hook->max_force = rates.strength;
}

static rigsim_latch *add_latch(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b, rs_slice name) {
    rs_jbeam_enrol(j, row, JBEAM_LATCH, rs_desc_count(j->desc, RIGSIM_TABLE_LATCHES));
    rigsim_latch *latch = rs_jbeam_add(j, RIGSIM_TABLE_LATCHES, row);
    latch->a = a;
    latch->b = b;
    latch->name = rs_jbeam_add_text(j, name);
    return latch;
}

// The nearest other node with this tag within `range`, or RIGSIM_NONE.
static uint32_t own_partner(jbeam *j, const jbeam_index *tagged, uint32_t node, const jbeam_value *tag,
                            float range) {
    uint32_t partner = RIGSIM_NONE;
    rs_array found = {0};
    rs_jbeam_look_in(j, tagged, range > 0 ? tag : NULL, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t other = (uint32_t)((const uint64_t *)found.items)[i];
        float distance = rs_jbeam_distance(j, other, node);
        if (other != node && distance <= range) {
            partner = other;
            range = distance;
        }
    }
    rs_array_release(&found, &j->pool->allocator);
    return partner;
}

// A coupler that starts on one of its own vehicle's nodes is a latch.
static void add_coupler(jbeam *j, const jbeam_index *tagged, uint32_t node, const jbeam_value *row) {
    rs_slice tag = rs_jbeam_text(j, row, "couplerTag");
    if (!tag.length)
        return;
    float start_range = rs_jbeam_amount(j, row, "couplerStartRadius", 0);
    uint32_t partner = own_partner(j, tagged, node, rs_jbeam_get(row, "couplerTag"), start_range);
    if (partner == RIGSIM_NONE) {
        add_hook(j, node, row, tag);
        return;
    }
    rigsim_latch *latch = add_latch(j, row, node, partner, tag);
    latch->start_range = start_range;
    latch->range = rs_jbeam_amount(j, row, "couplerRadius", USUAL_RANGE);
    latch->speed = rs_jbeam_amount(j, row, "couplerLatchSpeed", USUAL_SPEED);
    latch->strength = rs_jbeam_amount(j, row, "couplerStrength", USUAL_STRENGTH);
}

static void add_door_latches(jbeam *j, rs_slice name) {
    static const char *const KEYS[] = {"cid1", "cid2"};
    jbeam_table table = rs_jbeam_rows(j, rs_jbeam_get(rs_jbeam_dictionary(j, name), "couplerNodes"));
    for (uint32_t i = 0; i < table.count; i++) {
        const jbeam_value *row = &table.rows[i];
        uint32_t nodes[2];
        if (!rs_jbeam_read_nodes(j, row, KEYS, 2, nodes))
            continue;
        rigsim_latch *latch = add_latch(j, row, nodes[0], nodes[1], name);
        latch->start_range = rs_jbeam_amount(j, row, "couplingStartRadius", 0);
        latch->range = rs_jbeam_amount(j, row, "autoCouplingRadius", latch->range);
        latch->speed = rs_jbeam_amount(j, row, "autoCouplingSpeed", USUAL_SPEED);
        latch->strength = rs_jbeam_amount(j, row, "autoCouplingStrength", USUAL_STRENGTH);
    }
}

void rs_jbeam_build_couplers(jbeam *j) {
    const jbeam_node *nodes = j->nodes.items;
    jbeam_index tagged = {0};
    for (uint32_t i = 0; i < j->node_names.count; i++) {
        rs_slice tag = rs_jbeam_text(j, nodes[i].row, "tag");
        if (!tag.length)
            continue;
        rs_jbeam_node_row(j, i)->lock_group = lock_group_of(tag);
        rs_jbeam_file_under(j, &tagged, rs_jbeam_get(nodes[i].row, "tag"), i);
    }
    for (uint32_t i = 0; i < j->node_names.count && !rs_jbeam_failed(j); i++)
        add_coupler(j, &tagged, i, nodes[i].row);
    rs_jbeam_release_index(j, &tagged);
    jbeam_table controllers = rs_jbeam_table(j, "controller");
    for (uint32_t i = 0; i < controllers.count; i++)
        if (rs_slice_is(rs_jbeam_text(j, &controllers.rows[i], "fileName"), "advancedCouplerControl"))
            add_door_latches(j, rs_jbeam_text(j, &controllers.rows[i], "name"));
}
