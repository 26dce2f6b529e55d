// Shares the dry mass and the cargo among the nodes. Nothing is scaled back afterwards, so the total is
// rarely what `globals` says.
#include "desc/labels.h"
#include "text/number.h"
#include "truck/truck.h"

static const float TOKEN_MASS = 0.1f; // kg, for a node that would have none

static bool is_tyre(const truck *t, uint32_t node) {
    return rs_truck_node_row(t, node)->flags & RIGSIM_NODE_TYRE;
}

// Each node's half of the beams that end at it. Returns the sum over all but tyre nodes.
static double share_lengths(const truck *t, double *lengths) {
    const rigsim_beam *beams = rs_desc_rows(t->desc, RIGSIM_TABLE_BEAMS);
    const truck_beam *notes = t->beams.items;
    for (uint32_t i = 0; i < t->beams.count; i++) {
        double half = notes[i].is_massless ? 0 : rs_to_float(beams[i].rest_length) / 2.0;
        lengths[beams[i].a] += half;
        lengths[beams[i].b] += half;
    }
    double total = 0;
    for (uint32_t node = 0; node < t->node_limit; node++)
        total += is_tyre(t, node) ? 0 : lengths[node];
    return total;
}

static float cargo_share(const truck *t) {
    uint32_t sharers = 0;
    for (uint32_t node = 0; node < t->node_limit; node++)
        sharers += t->nodes[node].shares_cargo;
    return sharers ? t->cargo_mass / (float)sharers : 0;
}

static void weigh(const truck *t, uint32_t index, float cargo, double dry) {
    rigsim_node *node = rs_truck_node_row(t, index);
    const truck_node *notes = &t->nodes[index];
    node->payload = notes->shares_cargo ? cargo : node->payload;
    if (notes->has_set_mass) {
        node->mass = notes->set_mass;
        node->payload = 0;
    } else if (!is_tyre(t, index)) {
        node->mass = rs_to_float(node->payload + dry);
    }
    bool is_exempt = is_tyre(t, index) || (t->loads_are_exempt && node->flags & RIGSIM_NODE_LOADED);
    node->mass = is_exempt ? node->mass : rs_max(node->mass, notes->min_mass);
    node->payload = rs_clamp(node->payload, 0, rs_max(node->mass, 0));
}

static void fill_weightless(truck *t) {
    uint32_t count = 0, first = 0;
    for (uint32_t index = 0; index < t->node_limit; index++) {
        rigsim_node *node = rs_truck_node_row(t, index);
        if (node->mass >= FLT_MIN)
            continue;
        node->mass = TOKEN_MASS;
        first = count++ ? first : index;
    }
    if (count)
        rs_log_warning(&t->loader->log, (rs_place){t->path, t->nodes[first].line->number, 1},
                       "weightless-node",
                       "node %s would weigh nothing (%u in all), and is given %g kg; raise minimass, or the "
                       "mass of its load or wheel",
                       rs_node_label(t->desc, first).text, (unsigned)count, TOKEN_MASS);
}

void rs_truck_settle_masses(truck *t) {
    double *lengths = RS_TAKE(&t->loader->pool, double, t->node_limit);
    if (!lengths)
        return;
    double total = share_lengths(t, lengths), kilograms_per_metre = total > 0 ? t->dry_mass / total : 0;
    float cargo = cargo_share(t);
    for (uint32_t node = 0; node < t->node_limit; node++)
        weigh(t, node, cargo, lengths[node] * kilograms_per_metre);
    fill_weightless(t);
}
