// What a description carries for the host to draw and play. None of it affects the motion. Meshes,
// materials, sounds and effects are only names, which the library never opens.
#ifndef RIGSIM_VISUALS_H
#define RIGSIM_VISUALS_H

#include "keys.h"

enum {
    RIGSIM_TABLE_CONFIGS = 0xc0,         // rigsim_config
    RIGSIM_TABLE_PROPERTIES = 0xc1,      // rigsim_property
    RIGSIM_TABLE_PROPS = 0xc2,           // rigsim_prop
    RIGSIM_TABLE_PROP_ANIMATIONS = 0xc3, // rigsim_prop_animation
    RIGSIM_TABLE_FLEXBODIES = 0xc4,      // rigsim_flexbody
    RIGSIM_TABLE_VERTEX_BINDINGS = 0xc5, // rigsim_vertex_binding
    RIGSIM_TABLE_PANELS = 0xc6,          // rigsim_panel
    RIGSIM_TABLE_WHEEL_LOOKS = 0xc7,     // rigsim_wheel_look
    RIGSIM_TABLE_FLARES = 0xc8,          // rigsim_flare
    RIGSIM_TABLE_FLARE_MATERIALS = 0xc9, // rigsim_flare_material
    RIGSIM_TABLE_MATERIALS = 0xca,       // rigsim_material
    RIGSIM_TABLE_CAMERAS = 0xcb,         // rigsim_camera
    RIGSIM_TABLE_VIDEO_CAMERAS = 0xcc,   // rigsim_video_camera
    RIGSIM_TABLE_SOUNDS = 0xcd,          // rigsim_sound
    RIGSIM_TABLE_EMITTERS = 0xce,        // rigsim_emitter
    RIGSIM_TABLE_PARTS = 0xcf,           // rigsim_part
    RIGSIM_TABLE_SLOTS = 0xd0,           // rigsim_slot
    RIGSIM_TABLE_VARIABLES = 0xd1,       // rigsim_variable
    RIGSIM_TABLE_NODE_GROUPS = 0xd2,     // rigsim_node_group
    RIGSIM_TABLE_PROP_TERMS = 0xd3,      // rigsim_term, of machinery.h
};

enum {
    RIGSIM_CONFIG_CHOSEN = 1 << 0, // the one that this description was built from
};

// A configuration that the file offers: a value for `config` in rigsim_load_options.
typedef struct rigsim_config {
    rigsim_source source;
    rigsim_text name;
    uint32_t flags; // RIGSIM_CONFIG_*
} rigsim_config;

// A part that fills one of the vehicle's slots, or could.
typedef struct rigsim_part {
    rigsim_source source;
    rigsim_text name; // for rigsim_part_choice
    rigsim_text title, authors;
} rigsim_part;

enum {
    RIGSIM_SLOT_ESSENTIAL = 1 << 0, // a menu should not offer to leave it empty
};

// A place for a part. The first row holds the main part, and each row comes after its parent.
typedef struct rigsim_slot {
    rigsim_source source;
    rigsim_text name, path; // either serves for rigsim_part_choice; the path is "/outer/inner/"
    rigsim_text title;
    uint32_t flags;        // RIGSIM_SLOT_*
    uint32_t parent;       // the slot whose part has this one; RIGSIM_NONE for the first row
    uint32_t part;         // the row of RIGSIM_TABLE_PARTS that fills it, or RIGSIM_NONE
    uint32_t default_part; // likewise, where nothing is chosen
    rigsim_list choices;   // the parts that fit
} rigsim_slot;

// A number by which the vehicle can be tuned as it is loaded.
typedef struct rigsim_variable {
    rigsim_source source;
    rigsim_text name; // for rigsim_variable_value
    rigsim_text title, category, unit;
    float value;                   // that this description was built with
    float default_value, min, max; // in `unit`
} rigsim_variable;

// Nodes that the file names together, such as a door's.
typedef struct rigsim_node_group {
    rigsim_source source;
    rigsim_text name;
    rigsim_list nodes;
} rigsim_node_group;

// A fact or setting, such as an author. A key may repeat. The manual of each format lists its keys.
typedef struct rigsim_property {
    rigsim_source source;
    rigsim_text key, value;
} rigsim_property;

// When something is seen or heard. From 0 up, it is only from that seat camera.
#define RIGSIM_VIEW_ALWAYS (-2)
#define RIGSIM_VIEW_OUTSIDE (-1)

// Props and flexbodies stand in a frame of three nodes. With X and Y running from the first to the second
// and third, and N = unit(Y x X), the origin is the first node + offset[0] X + offset[1] Y + offset[2] N, and
// the mesh's axes are unit(X), N and their cross product. The mesh is first turned about its x, y and z by
// `rotation` (rad), in that order.

enum {
    RIGSIM_PROP_PLAIN = 0,
    RIGSIM_PROP_LEFT_MIRROR = 1,
    RIGSIM_PROP_RIGHT_MIRROR = 2,
    RIGSIM_PROP_DASHBOARD = 3,      // it carries a steering wheel
    RIGSIM_PROP_SEAT = 4,           // the first is the driver's
    RIGSIM_PROP_BEACON = 5,         // a turning light
    RIGSIM_PROP_FLASHER = 6,        // a flashing light
    RIGSIM_PROP_LIGHT_BAR = 7,      // of an emergency vehicle
    RIGSIM_PROP_BLADE = 8,          // of the propeller whose hub is its first node, seen at low speed
    RIGSIM_PROP_PROPELLER_DISC = 9, // the same, seen at high speed
};

// A rigid mesh.
typedef struct rigsim_prop {
    rigsim_source source;
    rigsim_text mesh;
    uint32_t role; // RIGSIM_PROP_*
    int32_t view;  // RIGSIM_VIEW_ALWAYS
    uint32_t nodes[3];
    float offset[3], rotation[3]; // in the frame of its nodes, as above
    // A dashboard's steering wheel is turned about its y by the steering times `wheel_turn`, then about its
    // x by `wheel_tilt` (both rad), and stands at `wheel_offset` (m) in the prop's own axes.
    rigsim_text wheel_mesh; // empty for the host's own
    float wheel_offset[3], wheel_tilt, wheel_turn;
    rigsim_text light_material; // of a beacon; empty for the host's own
    float light_colour[3];      // red, green and blue, 0 to 1
    // Unless these are all 0, the prop pivots where its mesh has its origin in the mesh's scene, and `offset`
    // counts from there. They are that scene's x, y and z, in the description's axes. Only a model (model.h)
    // opens the scene, so the placements of view.h leave that pivot out.
    float scene_axes[9];
} rigsim_prop;

enum {
    // The amount is a rate, per second, and the value runs between the limits, passing from one to the other.
    RIGSIM_ANIMATION_CONTINUOUS = 1 << 0,
    RIGSIM_ANIMATION_STOPS = 1 << 1,      // it stops at a limit instead
    RIGSIM_ANIMATION_BOUNCES = 1 << 2,    // and turns back there
    RIGSIM_ANIMATION_TOGGLES = 1 << 3,    // each press of `input` switches it on or off
    RIGSIM_ANIMATION_INDICATORS = 1 << 4, // the sum gains 1 while indicating left, and -1 right
    RIGSIM_ANIMATION_LIMITED = 1 << 5,    // gain times the sum is held between `min` and `max`
};

// Moves a prop in one way, by `gain` times a sum: of its terms, as an animator's but not divided by their
// number, and of the host's input and gauge.
typedef struct rigsim_prop_animation {
    rigsim_source source;
    uint32_t prop;
    // What the amount is added to: 0 to 2 for `rotation`, 3 to 5 for `offset`, and 6 to 8 for turns (rad)
    // about the mesh's own x, y and z, which start from 0 and come before `rotation`. 9 is a turn about y
    // that comes between those and `rotation`.
    uint32_t channel;
    uint32_t flags;    // RIGSIM_ANIMATION_*
    rigsim_list terms; // rows of RIGSIM_TABLE_PROP_TERMS
    rigsim_text input; // the name of a button of the host's, which counts 1 while it is held; or empty
    rigsim_text gauge; // the name of a dashboard value; or empty
    float gain;        // in the unit of its channel
    float min, max;    // of the channel's whole value, for a continuous one
    float travel_time; // s in which it moves to each new sum; 0 for at once
    float bias;        // is added after the limits
} rigsim_prop_animation;

// A mesh that is placed like a prop at spawn, and then bends with the nearest of some nodes.
typedef struct rigsim_flexbody {
    rigsim_source source;
    rigsim_text mesh;
    int32_t view; // RIGSIM_VIEW_ALWAYS
    uint32_t nodes[3];
    float offset[3], rotation[3]; // in the frame of its nodes, as above
    rigsim_list followed;         // nodes
    float scale[3];               // along the mesh's own axes, before it is turned; 1
    rigsim_text material_swaps;   // a line each: a material of the mesh, the one to draw instead, and so on
} rigsim_flexbody;

// Binds a run of a flexbody's vertices to three chosen nodes, instead of the nearest.
typedef struct rigsim_vertex_binding {
    rigsim_source source;
    uint32_t flexbody;
    uint32_t first_vertex, last_vertex; // of the host's mesh, both included
    uint32_t nodes[3];
} rigsim_vertex_binding;

enum {
    RIGSIM_PANEL_BACKED = 1 << 0, // its back is drawn dark, instead of not at all
};

// A textured triangle that is drawn straight between nodes.
typedef struct rigsim_panel {
    rigsim_source source;
    rigsim_text material;
    uint32_t flags;    // RIGSIM_PANEL_*
    uint32_t group;    // those of one group are shaded as one smooth surface
    uint32_t nodes[3]; // anticlockwise, seen from the front
    float texture[6];  // u, v at each
} rigsim_panel;

enum {
    RIGSIM_WHEEL_LOOK_RIGHT = 1 << 0, // its meshes face to the vehicle's right
};

// How to draw a wheel. What it lacks is empty.
typedef struct rigsim_wheel_look {
    rigsim_source source;
    uint32_t wheel;
    uint32_t flags;   // RIGSIM_WHEEL_LOOK_*
    float rim_radius; // m; 0 for no rim
    rigsim_text rim_mesh;
    rigsim_text tyre_mesh; // bends with the wheel's nodes
    rigsim_text face_material, tread_material;
} rigsim_wheel_look;

// What lights a flare.
enum {
    RIGSIM_LAMP_LOW_BEAM = 0,
    RIGSIM_LAMP_HIGH_BEAM = 1,
    RIGSIM_LAMP_FOG = 2,
    RIGSIM_LAMP_SIDE = 3,
    RIGSIM_LAMP_TAIL = 4, // lit with the low beams
    RIGSIM_LAMP_BRAKE = 5,
    RIGSIM_LAMP_REVERSE = 6,
    RIGSIM_LAMP_LEFT_INDICATOR = 7,
    RIGSIM_LAMP_RIGHT_INDICATOR = 8,
    RIGSIM_LAMP_PARKING_BRAKE = 9,
    RIGSIM_LAMP_SWITCH = 10, // the driver's switch `number`, from 1
    RIGSIM_LAMP_GAUGE = 11,  // the dashboard value `gauge`
};

enum {
    RIGSIM_FLARE_ALL_ROUND = 1 << 0,    // seen at full size from every side
    RIGSIM_FLARE_NOT_IMPORTED = 1 << 1, // it does not follow the lights of a vehicle that tows this one
};

// A lamp. It lies in the plane of its nodes, placed as a prop is, and shines along -N.
typedef struct rigsim_flare {
    rigsim_source source;
    uint32_t lamp;     // RIGSIM_LAMP_*
    uint32_t number;   // for RIGSIM_LAMP_SWITCH
    rigsim_text gauge; // for RIGSIM_LAMP_GAUGE
    uint32_t flags;    // RIGSIM_FLARE_*
    uint32_t nodes[3];
    float offset[2];      // fractions of the way to its second and third nodes
    float stand_off;      // m along -N at which its sprite is drawn when seen head on; 0.1
    float size;           // m; 0.5
    float blink_time;     // s on, and then as long off; 0 for steady
    rigsim_text material; // empty for the host's own
    // It takes these seconds to come on and go off, and its brightness follows the evenly spaced points of
    // these splines. With an empty one it switches at once.
    float rise_time, fall_time;
    rigsim_list rise_curve, fall_curve;
    float height, rotation[3]; // as a prop's offset[2] and rotation; it shines along its -y once it is turned
    // The light that it casts. Each is 0 where the host is to choose.
    float colour[3];                // red, green and blue, 0 to 1
    float range;                    // m
    float brightness;               // 1 for a headlight
    float inner_angle, outer_angle; // rad, across the cones between which it fades
} rigsim_flare;

// A material that shows its lit state while a flare is on.
typedef struct rigsim_flare_material {
    rigsim_source source;
    uint32_t flare;
    rigsim_text material;
} rigsim_flare_material;

enum {
    RIGSIM_MATERIAL_TRANSPARENT = 1 << 0,
    RIGSIM_MATERIAL_TWO_SIDED = 1 << 1,
};

// A material that the file itself defines, by the names of its textures.
typedef struct rigsim_material {
    rigsim_source source;
    rigsim_text name;
    uint32_t flags; // RIGSIM_MATERIAL_*
    rigsim_text diffuse, damaged, specular;
} rigsim_material;

enum {
    RIGSIM_CAMERA_SEAT = 0,  // at its one node, looking the way of its frame
    RIGSIM_CAMERA_ORBIT = 1, // circles its one node
    RIGSIM_CAMERA_RAIL = 2,  // moves along a spline through its nodes
};

enum {
    RIGSIM_CAMERA_FLIPPED = 1 << 0, // its left node is really on the right
};

// A point of view. Seat cameras are the first rows, so that a `view` is a row.
typedef struct rigsim_camera {
    rigsim_source source;
    uint32_t kind;  // RIGSIM_CAMERA_SEAT and so on
    uint32_t flags; // RIGSIM_CAMERA_FLIPPED
    rigsim_list nodes;
    uint32_t centre_node, back_node, left_node; // as the vehicle's, which RIGSIM_NONE (the default) means
    rigsim_text name;
    float offset[3];     // m from its node, in the description's axes; it turns with the vehicle
    float field_of_view; // rad; 0 for the host's own
    float distance;      // m at which it circles; 0 for the host's own
} rigsim_camera;

enum {
    RIGSIM_VIDEO_FIXED = 0,
    RIGSIM_VIDEO_TRACKING = 1, // it looks at `target_node`
    RIGSIM_VIDEO_MIRROR = 2,
    RIGSIM_VIDEO_UNFLIPPED_MIRROR = 3,
};

// A camera or mirror whose picture is shown on a material.
typedef struct rigsim_video_camera {
    rigsim_source source;
    rigsim_text name, material;
    uint32_t role;                       // RIGSIM_VIDEO_*
    uint32_t nodes[3];                   // its frame: a reference node, one beside it and one below
    uint32_t position_node, target_node; // RIGSIM_NONE; the first stands in for the reference node
    float offset[3], rotation[3];        // as a prop's
    float field_of_view;                 // rad
    float near_clip, far_clip;           // m
    uint32_t width, height;              // pixels
} rigsim_video_camera;

typedef struct rigsim_sound {
    rigsim_source source;
    rigsim_text name;
    uint32_t node;
    int32_t view; // RIGSIM_VIEW_ALWAYS
} rigsim_sound;

enum {
    RIGSIM_EMITTER_EXHAUST = 0,  // follows RIGSIM_SIGNAL_EXHAUST_SMOKE
    RIGSIM_EMITTER_SWITCHED = 1, // the driver turns it on, like a water cannon
};

// Particles leave its node, away from its back node.
typedef struct rigsim_emitter {
    rigsim_source source;
    uint32_t kind;      // RIGSIM_EMITTER_*
    rigsim_text effect; // empty for the host's own
    uint32_t node, back_node;
} rigsim_emitter;

#endif
