// Finds the actors near a place, without looking at the others.
#ifndef RS_COLLISION_ACTOR_INDEX_H
#define RS_COLLISION_ACTOR_INDEX_H

#include "collision/colliders.h"

// Makes room for actors in slots below `capacity`. False if out of memory.
bool rs_reserve_actor_index(rs_scene *scene, uint32_t capacity);

// Follows a change of an actor's bounds or layers, if it is in its slot. Not while islands are being stepped.
void rs_index_actor(const rs_actor *actor);

// After a run of steps: follows the actors that took them, and forgets those that have gone.
void rs_index_actors(rs_scene *scene);

// How many of colliders->actors a search with this filter must look in.
uint32_t rs_actor_trees_for(const rs_colliders *colliders, rs_filter filter);

// The actor of a slot that one of those trees gave; NULL if it has gone, or the filter passes through it.
rs_actor *rs_indexed_actor(const rs_scene *scene, uint32_t slot, rs_filter filter);

// A search for all actors that a filter meets and that may have a node in a box, in no lasting order.
typedef struct rs_actor_search {
    const rs_scene *scene;
    rs_filter filter;
    uint32_t tree;
    rs_broad_search within;
} rs_actor_search;

rs_actor_search rs_actors_within(const rs_scene *scene, rs_box box, rs_filter filter);

// NULL at the end.
rs_actor *rs_next_actor(rs_actor_search *search);

#endif
