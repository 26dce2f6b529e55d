// Leads from a blow-up back to the lines of the file that caused it.
#include "stage.h"

// By the file's own name for it, if it has one.
static rigsim_node put_node(const rigsim_desc *desc, uint32_t index) {
    rigsim_node node;
    require(rigsim_desc_get(desc, RIGSIM_TABLE_NODES, index, &node, sizeof node), "read a node");
    if (*rigsim_desc_text(desc, node.name)) {
        fputc('\'', stderr);
        put_plain(stderr, rigsim_desc_text(desc, node.name));
        fputc('\'', stderr);
    } else {
        fprintf(stderr, "%u", (unsigned)index);
    }
    return node;
}

void put_blow_up(const stage *set, rigsim_actor actor, const rigsim_event *event) {
    const vehicle *group = &set->vehicles[actor_state(set->world, actor).user];
    const rigsim_desc *desc = rigsim_rig_desc(group->rig);
    rigsim_beam beam = {0};
    bool has_beam =
        event && !rigsim_desc_get(desc, RIGSIM_TABLE_BEAMS, event->other_index, &beam, sizeof beam);
    const char *file = rigsim_desc_text(desc, beam.source.file);
    put_plain(stderr, *file ? file : group->file->path);
    fprintf(stderr, ":%u:%u: error: the rig blew up", (unsigned)beam.source.line, has_beam ? 1u : 0u);
    if (event) {
        fprintf(stderr, " at %.4f s: node ", (double)event->step / RIGSIM_STEPS_PER_SECOND);
        rigsim_node node = put_node(desc, event->index);
        fprintf(stderr, " (line %u, %.4g kg) ran away", (unsigned)node.source.line, node.mass);
    }
    if (has_beam) {
        fprintf(stderr, ", driven by beam %u (nodes ", (unsigned)event->other_index);
        put_node(desc, beam.a);
        fputs(" and ", stderr);
        put_node(desc, beam.b);
        fprintf(stderr, ", spring %.4g, damping %.4g)", beam.spring, beam.damping);
    }
    fputs("; `rigsim check` suggests values that are stable [blow-up]\n", stderr);
}
