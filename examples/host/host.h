// What a program needs of its operating system to use rigsim, and the library leaves to it: a clock,
// threads, and safe ways to print what a file says. The command, the viewer and the benchmarks share these.
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include <rigsim/rigsim.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Seconds since some fixed moment. It never runs backwards.
double wall_seconds(void);

bool is_terminal(FILE *stream);

// As calloc and realloc, but these end the program when memory runs out.
void *new_array(size_t count, size_t size);
void *resize_array(void *array, size_t count, size_t size);

// Ends the program if a call that can only fail for want of memory, or by our mistake, has failed.
void require(rigsim_status status, const char *action);

// Ends it only for want of memory. Other failures of a load are in its report.
void require_memory(rigsim_status status, const char *action);

rigsim_vehicle vehicle_of(const rigsim_rig *rig);
rigsim_rig_info info_of(const rigsim_rig *rig);
const char *name_of(const rigsim_rig *rig);
rigsim_terrain_info map_info(const rigsim_terrain *terrain);
rigsim_world_info world_info(const rigsim_world *world);
rigsim_actor_state actor_state(const rigsim_world *world, rigsim_actor actor);
// A signal or a control, or 0 if the actor has none such.
double signal_or_zero(const rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index);

// Writes text with control characters and broken UTF-8 as \xNN, so that it cannot steer a terminal.
void put_plain(FILE *out, const char *text);

// Writes a quoted JSON string that is also safe inside an HTML script element.
void put_json(FILE *out, const char *text);
char *json_string(const char *text); // the same, for the caller to free

// Writes "file:line:column: severity: text [code]".
void put_diagnostic(FILE *out, const rigsim_diagnostic *one);

// Writes each diagnostic that is at least this severe.
void put_report(FILE *out, const rigsim_report *report, uint32_t least_severity);

typedef struct thread_pool thread_pool;

// `threads` includes the caller's own. Gives NULL if the system will not start that many.
thread_pool *thread_pool_create(uint32_t threads);
void thread_pool_destroy(thread_pool *pool);

// A rigsim_task_runner, whose `user` is the pool.
void thread_pool_run(void *user, rigsim_task task, void *context, uint32_t count);

#endif
