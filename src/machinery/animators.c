// Rams that follow the vehicle's own signals.
//
// Signals are read once a tick. Each ram then glides to its new input over that tick, since a jump in the
// length of a stiff beam would be a hammer blow.
#include "machinery/actuators.h"

static bool has_curve(const rigsim_term *row) {
    return row->curve.count >= 2;
}

void rs_animators_check(const rigsim_rig *rig, rs_log *log) {
    const rigsim_term *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_ANIMATOR_TERMS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_ANIMATOR_TERMS); i++) {
        if (rows[i].response == RIGSIM_RESPONSE_CURVE && !has_curve(&rows[i]))
            rs_log_warning(log, rs_desc_place(rig->desc, rows[i].source), "empty-curve",
                           "this animator term reads 0: give its curve at least one pair of numbers");
    }
}

static float mean_of_terms(const rs_actor *actor, rigsim_list list) {
    const rigsim_term *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ANIMATOR_TERMS);
    const uint32_t *indices = rs_desc_indices(actor->rig->desc, list);
    float sum = 0, count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const rigsim_term *row = &rows[indices[i]];
        const rs_term *term = &actor->machinery->animators.terms[indices[i]];
        if (!term->applies)
            continue;
        sum = rs_term_add(sum, term, row);
        count++;
    }
    return count > 0 ? rs_snap(rs_bounded(sum / count)) : 0;
}

void rs_animators_tick(rs_actor *actor) {
    const rs_machinery_model *model = actor->rig->machinery;
    rs_animators *animators = &actor->machinery->animators;
    const rigsim_term *terms = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ANIMATOR_TERMS);
    for (uint32_t i = 0; i < model->term_count; i++)
        rs_term_read(&animators->terms[i], &terms[i], actor, animators->primed);
    animators->primed = true;

    const rigsim_animator *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ANIMATORS);
    for (uint32_t i = 0; i < model->animator_count; i++) {
        rs_animator *animator = &animators->items[i];
        animator->input = animator->target;
        animator->target = mean_of_terms(actor, rows[i].terms);
        animator->slew = fabsf(animator->target - animator->input) / RIGSIM_STEPS_PER_TICK;
    }
}

void rs_animators_step(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_animator *row = rs_desc_rows(rig->desc, RIGSIM_TABLE_ANIMATORS);
    for (uint32_t i = 0; i < rig->machinery->animator_count; i++, row++) {
        rs_animator *animator = &actor->machinery->animators.items[i];
        animator->input = rs_towards(animator->input, animator->target, animator->slew);
        float input =
            rs_inertia_step(&animator->filter, rig, rs_inertia_of(rig, row->inertia), animator->input);
        rs_ram ram = rs_ram_of(rig, row->beam);
        rs_ram_set_length(actor, ram,
                          ram.length * rs_clamp(1 - input * row->factor, row->min_ratio, row->max_ratio));
    }
}

// Each takes the input that gives its ram the length that it has.
void rs_animators_resume(rs_actor *actor) {
    const rigsim_animator *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ANIMATORS);
    for (uint32_t i = 0; i < actor->rig->machinery->animator_count; i++) {
        rs_animator *animator = &actor->machinery->animators.items[i];
        rs_ram ram = rs_ram_of(actor->rig, rows[i].beam);
        float stroke = ram.length * rows[i].factor;
        if (stroke != 0)
            animator->input = animator->target = animator->filter.output =
                rs_bounded((ram.length - rs_ram_length(actor, ram)) / stroke);
    }
}

void rs_animators_transfer(rs_actor *actor, rs_archive *archive) {
    const rs_machinery_model *model = actor->rig->machinery;
    rs_animators *animators = &actor->machinery->animators;
    if (!model->animator_count)
        return;
    RS_ROWS(archive, "animators", 1, RIGSIM_TABLE_ANIMATORS, model->animator_count, i) {
        rs_animator *animator = &animators->items[i];
        rs_archive_floats(archive, &animator->input, 1);
        rs_archive_floats(archive, &animator->target, 1);
        rs_archive_floats(archive, &animator->slew, 1);
        rs_inertia_transfer(&animator->filter, archive);
    }
    RS_CACHE(archive, "terms") {
        for (uint32_t i = 0; i < model->term_count; i++) {
            rs_archive_floats(archive, &animators->terms[i].last, 1);
            rs_archive_floats(archive, &animators->terms[i].kick, 1);
        }
        rs_archive_bool(archive, &animators->primed);
    }
}
