// rigsim run --gltf: a run as a glTF animation.
#ifndef CLI_ANIMATION_H
#define CLI_ANIMATION_H

#include "stage.h"

typedef struct animation animation;

// Loads the looks of all that is on the stage, for a run of so many ticks. NULL, having said why, if that is
// too much to record.
animation *open_animation(const request *asked, const stage *set, uint64_t ticks);

// Call it at every tick, from 0.
void record_animation(animation *film, uint64_t tick);

// Call it once. False, having said why, if it cannot be written.
bool write_animation(animation *film, FILE *out);

// NULL is allowed.
void close_animation(animation *film);

#endif
