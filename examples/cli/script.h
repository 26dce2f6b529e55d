// Plays the settings of --at to the actors.
#ifndef CLI_SCRIPT_H
#define CLI_SCRIPT_H

#include "stage.h"

typedef struct script {
    cue *cues; // in order of time, and within a tick as written; each is for one FILE
    bool *in_force;
    uint32_t count, due;
} script;

void open_script(const request *asked, script *play);
void close_script(script *play);

// Writes every control that has been set by this tick. Ticks must come in order.
void play_script(script *play, const stage *set, uint64_t tick);

#endif
