#include "collision/wrecks.h"

static const float CLEAR_GAP = 0.5f; // m between their boxes

static bool includes(const rs_company *company, const rs_actor *actor) {
    for (uint32_t i = 0; i < company->count; i++)
        if (company->actors[i] == actor->handle)
            return true;
    return false;
}

// Either may remember it, so a pile-up has room for twice as many.
static void introduce(const rs_actor *a, rs_company *of_a, const rs_actor *b, rs_company *of_b) {
    rs_company *smaller = of_a->count <= of_b->count ? of_a : of_b;
    if (smaller->count < RS_COMPANY_SIZE && !includes(of_a, b) && !includes(of_b, a))
        smaller->actors[smaller->count++] = smaller == of_a ? b->handle : a->handle;
}

void rs_entangle(rs_actor *a, rs_actor *b) {
    introduce(a, &a->collision->entangled, b, &b->collision->entangled);
}

void rs_note_parting(rs_actor *a, rs_actor *b) {
    introduce(a, &a->collision->parting, b, &b->collision->parting);
}

bool rs_are_parting(const rs_actor *a, const rs_actor *b) {
    return includes(&a->collision->parting, b) || includes(&b->collision->parting, a);
}

bool rs_are_entangled(const rs_actor *a, const rs_actor *b) {
    return !rs_actors_linked(a, b) &&
           (includes(&a->collision->entangled, b) || includes(&b->collision->entangled, a));
}

void rs_disentangle(rs_actor *actor) {
    rs_company *company = &actor->collision->entangled;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < company->count; i++) {
        const rs_actor *other = rs_scene_actor(actor->scene, company->actors[i]);
        if (other &&
            rs_boxes_overlap(rs_box_grown(actor->body_bounds, CLEAR_GAP),
                             rs_box_moved(other->body_bounds, rs_point_sub(other->origin, actor->origin))))
            company->actors[kept++] = company->actors[i];
    }
    company->count = kept;
}

void rs_transfer_company(rs_company *company, rs_archive *archive) {
    rs_archive_below(archive, &company->count, RS_COMPANY_SIZE + 1);
    for (uint32_t i = 0; i < company->count; i++)
        rs_archive_u64(archive, &company->actors[i]);
}
