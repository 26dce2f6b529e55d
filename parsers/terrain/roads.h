// Roads: lists of cross-sections, joined by triangles.
#ifndef RS_TERRAIN_ROADS_H
#define RS_TERRAIN_ROADS_H

#include "terrain/reader.h"

typedef enum rs_road_kind {
    RS_ROAD_AUTOMATIC, // one of the next five, by its height above the ground
    RS_ROAD_FLAT,
    RS_ROAD_LEFT, // these three name the sides that have kerbs
    RS_ROAD_RIGHT,
    RS_ROAD_BOTH,
    RS_ROAD_BRIDGE,
    RS_ROAD_MONORAIL,
} rs_road_kind;

// The road runs along its +x.
typedef struct rs_road_section {
    rs_map_pose pose;
    double width, border_width, border_height; // m
    rs_road_kind kind;
    bool has_no_pillar;
} rs_road_section;

typedef struct rs_road {
    rs_array sections; // of rs_road_section
    rs_place place;    // of the first
    uint32_t splits;   // sections to add between each two
    bool is_ghost;
} rs_road;

// Adds the road to the map, unless it has no sections, and leaves it empty for the next.
void rs_finish_road(rs_map_reader *reader, rs_road *road);

#endif
