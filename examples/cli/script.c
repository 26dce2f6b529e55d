#include "script.h"

#include <stdlib.h>

static void insert_cue(script *play, cue next) {
    uint32_t at = play->count++;
    for (; at > 0 && play->cues[at - 1].tick > next.tick; at--)
        play->cues[at] = play->cues[at - 1];
    play->cues[at] = next;
}

void open_script(const request *asked, script *play) {
    size_t most = (size_t)asked->cue_count * asked->file_count;
    *play = (script){.cues = new_array(most, sizeof(cue)), .in_force = new_array(most, sizeof(bool))};
    for (uint32_t i = 0; i < asked->cue_count; i++) {
        cue next = asked->cues[i];
        for (next.control.file = 0; next.control.file < asked->file_count; next.control.file++) {
            uint32_t wanted = asked->cues[i].control.file;
            if (wanted == ALL_FILES || wanted == next.control.file)
                insert_cue(play, next);
        }
    }
}

void close_script(script *play) {
    free(play->cues);
    free(play->in_force);
}

static bool is_same_control(const channel *a, const channel *b) {
    return a->file == b->file && a->info.key == b->info.key && a->index == b->index;
}

void play_script(script *play, const stage *set, uint64_t tick) {
    // A cue replaces the earlier ones of its control: writing those too would keep waking the actor.
    for (; play->due < play->count && play->cues[play->due].tick <= tick; play->due++) {
        for (uint32_t i = 0; i < play->due; i++)
            play->in_force[i] &= !is_same_control(&play->cues[i].control, &play->cues[play->due].control);
        play->in_force[play->due] = true;
    }
    for (uint32_t i = 0; i < play->due; i++) {
        if (!play->in_force[i])
            continue;
        const channel *control = &play->cues[i].control;
        const vehicle *group = &set->vehicles[control->file];
        // A control that the rig has no use for fails, and is meant to be ignored.
        for (uint32_t copy = 0; copy < group->file->copies; copy++)
            rigsim_actor_set(set->world, group->actors[copy], control->info.key, control->index,
                             play->cues[i].value);
    }
}
