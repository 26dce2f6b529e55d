// The couplings' share of an actor's life, and of the tick and the step.
#include "machinery/links.h"

#include "desc/labels.h"
#include "machinery/actuators.h"
#include "machinery/machinery.h"

static const uint32_t table_of_kind[RS_LINK_KINDS] = {RIGSIM_TABLE_HOOKS, RIGSIM_TABLE_TIES,
                                                      RIGSIM_TABLE_ROPES, RIGSIM_TABLE_SLIDE_NODES};

static uint32_t tether_root(const rigsim_rig *rig, uint32_t beam, rigsim_source source, rs_log *log) {
    if (!(rig->beams[beam].flags & RIGSIM_BEAM_IDLE))
        rs_log_warning(log, rs_desc_place(rig->desc, source), "busy-beam",
                       "node %s cannot catch anything: a hook or a tie needs an idle beam of its own",
                       rs_node_label(rig->desc, rig->beams[beam].a).text);
    return rig->beams[beam].a;
}

static uint32_t holding_node(const rigsim_rig *rig, uint32_t kind, uint32_t index, rs_log *log) {
    const void *rows = rs_desc_rows(rig->desc, table_of_kind[kind]);
    if (kind == RIGSIM_LINK_HOOK) {
        const rigsim_hook *hook = (const rigsim_hook *)rows + index;
        return tether_root(rig, hook->beam, hook->source, log);
    }
    if (kind == RIGSIM_LINK_TIE) {
        const rigsim_tie *tie = (const rigsim_tie *)rows + index;
        return tether_root(rig, tie->beam, tie->source, log);
    }
    if (kind == RIGSIM_LINK_ROPE)
        return rig->beams[((const rigsim_rope *)rows)[index].beam].b;
    return ((const rigsim_slide_node *)rows)[index].node;
}

static bool has_couplings(const rs_links_model *model, const rigsim_rig *rig) {
    return model->first_grip[RS_LINK_KINDS] || rs_desc_count(rig->desc, RIGSIM_TABLE_RAILS);
}

void rs_links_compile(rigsim_rig *rig, rs_log *log) {
    rs_links_model plan = {.first_grip = {0}};
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++)
        plan.first_grip[kind + 1] = plan.first_grip[kind] + rs_desc_count(rig->desc, table_of_kind[kind]);
    if (!has_couplings(&plan, rig) && !rs_desc_count(rig->desc, RIGSIM_TABLE_ANCHORS))
        return;
    rs_links_model *model = RS_TAKE(&rig->pool, rs_links_model, 1);
    uint32_t *nodes = RS_TAKE(&rig->pool, uint32_t, plan.first_grip[RS_LINK_KINDS]);
    if (rig->pool.failed)
        return;
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        for (uint32_t i = plan.first_grip[kind]; i < plan.first_grip[kind + 1]; i++)
            nodes[i] = holding_node(rig, kind, i - plan.first_grip[kind], log);
    }
    plan.node_of_grip = nodes;
    rs_rails_compile(&plan, rig, log);
    rs_anchors_compile(&plan, rig);
    *model = plan;
    rig->links = model;
}

void rs_links_lay_out(rs_actor *actor, rs_carver *carver) {
    rs_links state = {.grips = RS_CARVE(carver, rs_grip, actor->rig->links->first_grip[RS_LINK_KINDS])};
    uint32_t leaves = actor->rig->links->anchor_leaves;
    state.anchor_boxes = RS_CARVE(carver, rs_box, 2 * (size_t)leaves);
    state.is_taken = RS_CARVE(carver, bool, leaves ? actor->rig->node_count : 0);
    actor->links = rs_carve_copy(carver, &state, sizeof state);
}

void rs_links_reset(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->links->first_grip[RS_LINK_KINDS]; i++)
        actor->links->grips[i].target = RIGSIM_NONE;
    rs_slides_reset(actor);
    rs_grips_count(actor);
    actor->links->attach_pending = rs_machine_flags(actor->rig) & RIGSIM_MACHINE_ATTACH_AT_SPAWN;
}

static void end_link(rs_actor *holder, uint32_t kind, uint32_t row, rs_actor *held) {
    if (kind == RIGSIM_LINK_HOOK && held != holder)
        held->bus.towed_brake = held->bus.towed_parking_brake = (rs_override){false, 0};
    rs_grip_drop(holder, kind, row);
}

void rs_let_go(rs_actor *holder, uint32_t kind, uint32_t row) {
    rs_actor *held = rs_grip_actor(holder, kind, rs_grip_at(holder, kind, row));
    if (!held)
        return;
    rs_actor_wake(holder);
    rs_actor_wake(held);
    end_link(holder, kind, row, held);
}

// Drops the grips by which `holder` is linked to `leaver`, or all those on others if it is the leaver itself.
static void part_from(rs_actor *holder, const rs_actor *leaver) {
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        for (uint32_t row = 0; row < rs_grip_count(holder->rig, kind); row++) {
            rs_actor *held = rs_grip_actor(holder, kind, rs_grip_at(holder, kind, row));
            if (held && held != holder && (held == leaver || holder == leaver))
                end_link(holder, kind, row, held);
        }
    }
}

void rs_links_release(rs_actor *actor) {
    rs_scene *scene = actor->scene;
    if (!actor->bus.link_group)
        return;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *other = scene->actors[slot];
        if (!other || other->bus.link_group != actor->bus.link_group)
            continue;
        // What hung from it must fall.
        if (other != actor)
            rs_actor_wake(other);
        part_from(other, actor);
    }
    rs_links_group(scene);
    scene->regroup = true;
}

// What it holds may have another number now, or be gone.
static void refit_grip(rs_actor *actor, uint32_t kind, rs_grip *grip, const rs_archive *archive) {
    rs_fit fit = grip->other ? rs_fit_of_actor(archive, grip->other) : archive->reading->fit;
    if (!rs_grip_holds(grip) || !fit.maps)
        return;
    if (kind == RIGSIM_LINK_SLIDE_NODE)
        actor->links->reseat_pending = true;
    else
        grip->target = rs_present_row(fit, RIGSIM_TABLE_NODES, grip->target);
    if (!rs_grip_holds(grip))
        *grip = (rs_grip){.target = RIGSIM_NONE};
}

void rs_links_transfer(rs_actor *actor, rs_archive *archive) {
    static const rs_record_id ids[RS_LINK_KINDS] = {
        {"hooks", 1}, {"ties", 1}, {"ropes", 1}, {"slide nodes", 1}};
    if (!has_couplings(actor->rig->links, actor->rig)) // anchors alone have no state
        return;
    for (uint32_t kind = 0; kind < RS_LINK_KINDS; kind++) {
        uint32_t count = rs_grip_count(actor->rig, kind);
        RS_WALK_ROWS(archive, rs_record_open_rows(archive, &ids[kind], table_of_kind[kind], count), row) {
            rs_grip *grip = rs_grip_at(actor, kind, row);
            rs_archive_u64(archive, &grip->other);
            rs_archive_words(archive, &grip->target, 1); // checked at each use
            rs_archive_bool(archive, &grip->tightening);
            rs_archive_bool(archive, &grip->lost);
            rs_archive_floats(archive, &grip->slack, 1);
            rs_archive_floats(archive, &grip->delay, 1);
            if (rs_archive_restoring(archive))
                refit_grip(actor, kind, grip, archive);
        }
    }
    RS_RECORD(archive, "links", 1)
        rs_archive_bool(archive, &actor->links->attach_pending);
    if (rs_archive_restoring(archive))
        rs_grips_count(actor);
}

static bool asks(const rs_actor *actor, uint32_t kind, uint32_t control) {
    return rs_grip_count(actor->rig, kind) && rs_control_changed(actor, control, 0);
}

static void carry_out_requests(rs_actor *actor) {
    rs_hooks_tick(actor);
    if (asks(actor, RIGSIM_LINK_TIE, RIGSIM_CONTROL_TIE))
        rs_ties_set(actor, rs_control_on(actor, RIGSIM_CONTROL_TIE));
    if (asks(actor, RIGSIM_LINK_ROPE, RIGSIM_CONTROL_ROPE))
        rs_ropes_set(actor, rs_control_on(actor, RIGSIM_CONTROL_ROPE));
    if (asks(actor, RIGSIM_LINK_SLIDE_NODE, RIGSIM_CONTROL_LOCK))
        rs_slides_set(actor, rs_control_on(actor, RIGSIM_CONTROL_LOCK));
    else if (actor->links->attach_pending)
        rs_slides_set(actor, true);
    actor->links->attach_pending = false;
}

void rs_links_tick(rs_scene *scene) {
    bool any_linked = false;
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rs_actor *actor = scene->actors[slot];
        if (!actor)
            continue;
        any_linked |= actor->bus.link_group != 0;
        if (!rs_actor_is_live(actor))
            continue;
        if (actor->links) {
            carry_out_requests(actor);
            any_linked |= actor->links->busy;
        }
        if (rs_is_forwarding(actor)) {
            rs_forward_commands(actor);
            any_linked = true;
        }
    }
    if (any_linked) {
        rs_links_group(scene);
        rs_forward_brakes(scene);
    }
}

void rs_links_reel(rs_actor *actor) {
    const rs_links *links = actor->links;
    if (!links->busy)
        return;
    if (links->holding[RIGSIM_LINK_HOOK])
        rs_hooks_reel(actor);
    if (links->holding[RIGSIM_LINK_ROPE])
        rs_ropes_carry(actor);
}

void rs_links_pull(rs_actor *actor) {
    const rs_links *links = actor->links;
    if (!links->busy)
        return;
    if (links->holding[RIGSIM_LINK_SLIDE_NODE])
        rs_slides_pull(actor);
    if (links->holding[RIGSIM_LINK_HOOK])
        rs_hooks_pull(actor);
    if (links->holding[RIGSIM_LINK_TIE])
        rs_ties_pull(actor);
}
