// Nodes: written ones, cinecams and those of wheels, and then the beams that come with them.
#include "text/number.h"
#include "truck/defaults.h"
#include "truck/parts.h"
#include "truck/references.h"
#include "truck/wheels.h"

#include <rigsim/machinery.h>
#include <string.h>

static const float DEFAULT_MIN_MASS = 50;       // kg
static const float USUAL_CINECAM_MASS = 20;     // kg
static const float USUAL_CINECAM_SPRING = 8000; // N/m
static const float USUAL_CINECAM_DAMPING = 800; // N s/m
static const float HOOK_LENGTH = 0.4f;          // m
static const float HOOK_DAMPING = 0.1f;         // of the default
static const float HOOK_STRENGTH = 100;         // times the default

enum {
    CINECAM_BEAMS = 8,
};

static void read_globals(truck_fields *in) {
    in->truck->dry_mass = rs_truck_real(in, GLOBALS_DRY_MASS);
    in->truck->cargo_mass = rs_truck_real(in, GLOBALS_CARGO_MASS);
    in->truck->skin_material = rs_truck_field_text(in, GLOBALS_MATERIAL);
}

static void read_min_mass(truck_fields *in) {
    in->truck->min_mass = rs_truck_real(in, MINIMASS_MASS);
    in->truck->loads_are_exempt = rs_truck_options(in, MINIMASS_OPTIONS, "l", "n") != 0;
}

static rs_vec position_at(truck_fields *in, uint32_t first) {
    float xyz[3];
    rs_truck_reals(in, first, 3, xyz);
    return rs_vec_of(xyz);
}

// Records which node the line's name or rank leads to. False if the name is taken.
static bool claim_identity(truck_fields *in, uint32_t index) {
    truck *t = in->truck;
    if (in->line->keyword == KEY_NODES) {
        t->numbered_nodes[t->numbered_count++] = index;
        return true;
    }
    rs_slice name = rs_truck_field(in, NODE_ID);
    uint32_t *node = &t->named_nodes[rs_names_find(&t->node_names, name)];
    if (*node != RIGSIM_NONE) {
        rs_truck_warn(in, name, "duplicate-node", "line %u already has a node '%.*s', so this one is skipped",
                      (unsigned)t->nodes[*node].line->number, RS_QUOTE(name));
        return false;
    }
    *node = index;
    return true;
}

static void set_load(truck_fields *in, truck_letters own, rigsim_node *node, truck_node *notes) {
    if (rs_truck_has(own, 'l') && in->count > NODE_LOAD)
        node->payload = rs_truck_real_or(in, NODE_LOAD, -1);
    else if (in->defaults->load >= 0)
        node->payload = in->defaults->load;
    else if (rs_truck_has(notes->options, 'l'))
        notes->shares_cargo = true;
    else
        return;
    node->flags |= RIGSIM_NODE_LOADED;
}

static void add_written_node(truck_fields *in) {
    truck *t = in->truck;
    uint32_t index = rs_truck_count(t, RIGSIM_TABLE_NODES);
    if (!claim_identity(in, index))
        return;
    rigsim_node *node = rs_truck_add_node(in, position_at(in, NODE_POSITION));
    truck_node *notes = &t->nodes[index];
    truck_letters own = rs_truck_options(in, NODE_OPTIONS, TRUCK_NODE_OPTIONS, TRUCK_IDLE_NODE_OPTIONS);
    truck_letters options = notes->options = own | in->defaults->node_options;
    node->name = in->line->keyword == KEY_NODES2 ? rs_truck_field_text(in, NODE_ID) : 0;
    node->flags = (rs_truck_has(options, 'c') ? 0 : RIGSIM_NODE_TOUCHES_GROUND) |
                  rs_truck_flag(options, 'm', RIGSIM_NODE_NO_GRAB) |
                  rs_truck_flag(options, 'f', RIGSIM_NODE_NO_SPARKS) |
                  rs_truck_flag(options, 'p', RIGSIM_NODE_NO_PARTICLES);
    node->buoyancy = rs_truck_has(options, 'b') ? TRUCK_BUOYANT_FORCE : node->buoyancy;
    node->lock_group = t->has_flag[KEY_LOCKGROUP_DEFAULT_NOLOCK] ? RIGSIM_LOCK_GROUP_NEVER : -1;
    notes->min_mass = in->defaults->has_min_mass ? in->defaults->min_mass : t->min_mass;
    set_load(in, own, node, notes);
}

static void add_cinecam_node(truck_fields *in) {
    in->line->row = rs_truck_count(in->truck, RIGSIM_TABLE_NODES);
    rigsim_node *node = rs_truck_add_node(in, position_at(in, CINECAM_POSITION));
    node->flags = RIGSIM_NODE_CAMERA;
    node->friction = 1;
    truck_node *notes = &in->truck->nodes[in->line->row];
    float mass = rs_truck_real(in, CINECAM_MASS);
    notes->has_set_mass = true;
    notes->set_mass = mass > 0 ? mass : USUAL_CINECAM_MASS;
}

static void add_cinecam_beams(truck_fields *in) {
    float spring = rs_truck_real_or(in, CINECAM_SPRING, USUAL_CINECAM_SPRING);
    float damping = rs_truck_real_or(in, CINECAM_DAMPING, USUAL_CINECAM_DAMPING);
    for (uint32_t i = 0, node = 0; i < CINECAM_BEAMS; i++) {
        if (!rs_truck_nodes(in, CINECAM_NODES + i, 1, &node))
            continue;
        rigsim_beam *beam = rs_truck_add_bare_beam(in->truck, in->line, in->line->row, node);
        beam->spring = spring;
        beam->damping = damping;
    }
}

static void add_hooks(truck *t) {
    for (uint32_t node = 0; node < t->node_limit && !rs_truck_failed(t); node++) {
        truck_node *notes = &t->nodes[node];
        if (!rs_truck_has(notes->options, 'h'))
            continue;
        rigsim_beam *beam = rs_truck_add_idle_beam(t, notes->line, node, HOOK_LENGTH);
        beam->flags |= RIGSIM_BEAM_HIDDEN;
        beam->damping *= HOOK_DAMPING;
        beam->strength = rs_to_float(beam->strength * HOOK_STRENGTH);
        notes->hook = rs_truck_count(t, RIGSIM_TABLE_HOOKS);
        rigsim_hook *hook = rs_truck_add(t, RIGSIM_TABLE_HOOKS, notes->line);
        hook->beam = rs_truck_latest_beam(t);
    }
}

// Nodes that no line of this section makes only leave some room unused.
static bool make_room(truck *t) {
    rs_pool *pool = &t->loader->pool;
    uint32_t written = rs_truck_count_lines(t, KEY_NODES), names = t->origin_counts[ORIGIN_NAMED];
    t->nodes = RS_TAKE(pool, truck_node, written + t->references.count - t->origin_counts[ORIGIN_NUMBERED]);
    t->numbered_nodes = RS_TAKE(pool, uint32_t, written);
    t->named_nodes = RS_TAKE(pool, uint32_t, names);
    if (t->named_nodes)
        memset(t->named_nodes, 0xff, names * sizeof *t->named_nodes);
    return !pool->failed;
}

static void refuse_add_on(truck *t) {
    rs_log_error(
        &t->loader->log, (rs_place){t->path, 0, 0}, "add-on-part",
        "this is an add-on part or a tune-up, which alters another vehicle and is not read; load that "
        "vehicle, and make the changes in its own file");
    t->is_refused = true;
}

static const char *why_no_nodes(const truck *t) {
    if (t->has_flag[KEY_NODES] || t->has_flag[KEY_NODES2])
        return "the vehicle has no nodes: each needs a line with its number and x, y and z";
    if (rs_path_ends(t->path, ".afl"))
        return "this is an airfoil and no vehicle; it is read with the aircraft that names it";
    if (rs_path_ends(t->path, ".cfg"))
        return "this is no vehicle; if it holds ground models, load it as those, or with the map that names "
               "it";
    return "there is no 'nodes' block, so this is not a truck file, or not all of one";
}

static void refuse_without_nodes(truck *t) {
    const truck_line *cinecam = t->lists[KEY_CINECAM].first;
    rs_log_error(&t->loader->log, (rs_place){t->path, cinecam ? cinecam->number : 0, cinecam != NULL},
                 "no-nodes", "%s", why_no_nodes(t));
    t->is_refused = true;
}

void rs_truck_build_structure(truck *t) {
    t->min_mass = DEFAULT_MIN_MASS;
    rs_truck_last(t, KEY_GLOBALS, read_globals, NULL);
    rs_truck_last(t, KEY_MINIMASS, read_min_mass, NULL);
    if (!t->lists[KEY_NODES].first && rs_truck_is_add_on(t))
        refuse_add_on(t);
    else if (!t->lists[KEY_NODES].first)
        refuse_without_nodes(t);
    if (!make_room(t))
        return;
    rs_truck_each(t, KEY_NODES, add_written_node, NULL);
    rs_truck_each(t, KEY_CINECAM, add_cinecam_node, NULL);
    truck_wheel *wheels = rs_truck_add_wheel_nodes(t);
    add_hooks(t);
    rs_truck_each(t, KEY_CINECAM, add_cinecam_beams, NULL);
    rs_truck_add_wheel_beams(t, wheels);
}
