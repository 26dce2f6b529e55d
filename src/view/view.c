#include "view/view.h"

const rs_family rs_view_family = {.keys = NULL};

void rs_view_tick(rs_actor *actor) {
    (void)actor;
}
