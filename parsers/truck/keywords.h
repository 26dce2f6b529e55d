// Every keyword of the truck format, and how its lines are read.
#ifndef RS_TRUCK_KEYWORDS_H
#define RS_TRUCK_KEYWORDS_H

#include "text/slice.h"

// Any run of these parts two fields.
#define TRUCK_SEPARATORS " \t,:|"

enum {
    BLOCK = 1 << 0,    // alone on its line; the lines below are its data
    FLAG = 1 << 1,     // alone on its line, without data
    INLINE = 1 << 2,   // its data follows on its own line
    COMMAS = 1 << 3,   // only commas part its fields
    CLOSES = 1 << 4,   // it ends the open block
    IN_PROSE = 1 << 5, // unlike other inline keywords, it acts inside a comment or description
};

typedef enum truck_use {
    SIMULATED,
    PASSED_ON, // to the host
    IGNORED,
} truck_use;

// The columns are those of truck_syntax.
// clang-format off
#define TRUCK_KEYWORDS(X) \
    X(ADD_ANIMATION, "add_animation", INLINE | COMMAS | IN_PROSE, PASSED_ON, 4, "rrrw+") \
    X(AIRBRAKES, "airbrakes", BLOCK, SIMULATED, 14, "iiiirrrrrrrrrrr") \
    X(ANIMATORS, "animators", BLOCK | COMMAS, SIMULATED, 4, "iirw") \
    X(ANTILOCKBRAKES, "AntiLockBrakes", INLINE | COMMAS | IN_PROSE, SIMULATED, 2, "rrrw+") \
    X(ASSETPACKS, "assetpacks", BLOCK, PASSED_ON, 1, "") \
    X(AUTHOR, "author", INLINE | CLOSES, PASSED_ON, 1, "") \
    X(AXLES, "axles", BLOCK | COMMAS, SIMULATED, 1, "") \
    X(BACKMESH, "backmesh", FLAG, PASSED_ON, 0, "") \
    X(BEAMS, "beams", BLOCK, SIMULATED, 2, "iiwr") \
    X(BRAKES, "brakes", BLOCK, SIMULATED, 1, "rr") \
    X(CAB, "cab", BLOCK, SIMULATED, 3, "") \
    X(CAMERARAIL, "camerarail", BLOCK, PASSED_ON, 1, "") \
    X(CAMERAS, "cameras", BLOCK, SIMULATED, 3, "") \
    X(CINECAM, "cinecam", BLOCK, SIMULATED, 11, "rrriiiiiiiirrr") \
    X(COLLISIONBOXES, "collisionboxes", BLOCK | COMMAS, PASSED_ON, 1, "") \
    X(COMMANDS, "commands", BLOCK, SIMULATED, 7, "iirrriiw*rrwwr*+") \
    X(COMMANDS2, "commands2", BLOCK, SIMULATED, 8, "iirrrriiw*rrwwr*+") \
    X(COMMENT, "comment", BLOCK, IGNORED, 0, "") \
    X(CONTACTERS, "contacters", BLOCK, SIMULATED, 1, "") \
    X(CRUISECONTROL, "cruisecontrol", INLINE, SIMULATED, 2, "ri") \
    X(CUSTOMDASHBOARDINPUTS, "customdashboardinputs", BLOCK, PASSED_ON, 2, "") \
    X(DEFAULT_SKIN, "default_skin", INLINE, PASSED_ON, 1, "") \
    X(DESCRIPTION, "description", BLOCK, PASSED_ON, 0, "") \
    X(DETACHER_GROUP, "detacher_group", INLINE, SIMULATED, 1, "") \
    X(DISABLEDEFAULTSOUNDS, "disabledefaultsounds", FLAG, PASSED_ON, 0, "") \
    X(ENABLE_ADVANCED_DEFORMATION, "enable_advanced_deformation", FLAG, SIMULATED, 0, "") \
    X(END, "end", FLAG | CLOSES, SIMULATED, 0, "") \
    X(END_COMMENT, "end_comment", FLAG | CLOSES, SIMULATED, 0, "") \
    X(END_DESCRIPTION, "end_description", FLAG | CLOSES, SIMULATED, 0, "") \
    X(END_SECTION, "end_section", FLAG, SIMULATED, 0, "") \
    X(ENGINE, "engine", BLOCK, SIMULATED, 7, "r+") \
    X(ENGOPTION, "engoption", BLOCK, SIMULATED, 1, "rwr+") \
    X(ENGTURBO, "engturbo", BLOCK, SIMULATED, 4, "irir+") \
    X(ENVMAP, "envmap", FLAG, IGNORED, 0, "") \
    X(EXHAUSTS, "exhausts", BLOCK, PASSED_ON, 2, "") \
    X(EXTCAMERA, "extcamera", INLINE, PASSED_ON, 1, "") \
    X(FILEFORMATVERSION, "fileformatversion", INLINE | CLOSES, PASSED_ON, 1, "") \
    X(FILEINFO, "fileinfo", INLINE | CLOSES, PASSED_ON, 1, "") \
    X(FIXES, "fixes", BLOCK, SIMULATED, 1, "") \
    X(FLAREGROUPS_NO_IMPORT, "flaregroups_no_import", BLOCK, PASSED_ON, 1, "") \
    X(FLARES, "flares", BLOCK, PASSED_ON, 5, "iiirrw*irw") \
    X(FLARES2, "flares2", BLOCK, PASSED_ON, 6, "iiirrrw*irw") \
    X(FLARES3, "flares3", BLOCK, PASSED_ON, 5, "iiirrrw*irw") \
    X(FLEXBODIES, "flexbodies", BLOCK, PASSED_ON, 10, "iiirrrrrrw") \
    X(FLEXBODY_CAMERA_MODE, "flexbody_camera_mode", INLINE, PASSED_ON, 1, "") \
    X(FLEXBODYWHEELS, "flexbodywheels", BLOCK, SIMULATED, 16, "rrriiiiiiirrrrrw") \
    X(FORSET, "forset", INLINE | IN_PROSE, PASSED_ON, 0, "") \
    X(FORVERT, "forvert", INLINE, PASSED_ON, 3, "") \
    X(FORWARDCOMMANDS, "forwardcommands", FLAG, SIMULATED, 0, "") \
    X(FUSEDRAG, "fusedrag", BLOCK, SIMULATED, 3, "iirw") \
    X(GLOBALS, "globals", BLOCK, SIMULATED, 2, "rrw") \
    X(GUID, "guid", INLINE, PASSED_ON, 1, "") \
    X(GUISETTINGS, "guisettings", BLOCK, PASSED_ON, 2, "wr") \
    X(HELP, "help", BLOCK, PASSED_ON, 0, "") \
    X(HIDEINCHOOSER, "hideInChooser", FLAG, PASSED_ON, 0, "") \
    X(HOOKGROUP, "hookgroup", FLAG, IGNORED, 0, "") \
    X(HOOKS, "hooks", BLOCK, SIMULATED, 1, "iv+") \
    X(HYDROS, "hydros", BLOCK, SIMULATED, 3, "iirwrrww") \
    X(IMPORTCOMMANDS, "importcommands", FLAG, SIMULATED, 0, "") \
    X(INTERAXLES, "interaxles", BLOCK | COMMAS, SIMULATED, 2, "") \
    X(LOCKGROUP_DEFAULT_NOLOCK, "lockgroup_default_nolock", FLAG, SIMULATED, 0, "") \
    X(LOCKGROUPS, "lockgroups", BLOCK, SIMULATED, 2, "") \
    X(MANAGEDMATERIALS, "managedmaterials", BLOCK, PASSED_ON, 3, "") \
    X(MATERIALFLAREBINDINGS, "materialflarebindings", BLOCK, PASSED_ON, 2, "") \
    X(MESHWHEELS, "meshwheels", BLOCK, SIMULATED, 16, "rrriiiiiiirrrw") \
    X(MESHWHEELS2, "meshwheels2", BLOCK, SIMULATED, 16, "rrriiiiiiirrrw") \
    X(MINIMASS, "minimass", BLOCK, SIMULATED, 1, "rw") \
    X(NODECOLLISION, "nodecollision", FLAG, IGNORED, 0, "") \
    X(NODES, "nodes", BLOCK, SIMULATED, 4, "irrrwr") \
    X(NODES2, "nodes2", BLOCK, SIMULATED, 4, "wrrrwr") \
    X(PARTICLES, "particles", BLOCK, PASSED_ON, 3, "") \
    X(PISTONPROPS, "pistonprops", BLOCK, SIMULATED, 10, "iiiiiiirrw") \
    X(PROP_CAMERA_MODE, "prop_camera_mode", INLINE, PASSED_ON, 1, "") \
    X(PROPS, "props", BLOCK, PASSED_ON, 10, "iiirrrrrrwwrrrr") \
    X(RAILGROUPS, "railgroups", BLOCK | COMMAS, SIMULATED, 3, "") \
    X(RESCUER, "rescuer", FLAG, PASSED_ON, 0, "") \
    X(RIGIDIFIERS, "rigidifiers", FLAG, IGNORED, 0, "") \
    X(ROLLON, "rollon", FLAG, IGNORED, 0, "") \
    X(ROPABLES, "ropables", BLOCK, SIMULATED, 1, "") \
    X(ROPES, "ropes", BLOCK, SIMULATED, 2, "") \
    X(ROTATORS, "rotators", BLOCK, SIMULATED, 13, "iiiiiiiiiiriirrwwr*+") \
    X(ROTATORS2, "rotators2", BLOCK, SIMULATED, 16, "iiiiiiiiiiriirr*rrwwr*+") \
    X(SCREWPROPS, "screwprops", BLOCK, SIMULATED, 4, "iiir") \
    X(SCRIPTS, "scripts", BLOCK, PASSED_ON, 1, "") \
    X(SECTION, "section", INLINE, SIMULATED, 2, "") \
    X(SECTIONCONFIG, "sectionconfig", INLINE | CLOSES | IN_PROSE, IGNORED, 0, "") \
    X(SET_BEAM_DEFAULTS, "set_beam_defaults", INLINE, SIMULATED, 1, "rrrrrwr") \
    X(SET_BEAM_DEFAULTS_SCALE, "set_beam_defaults_scale", INLINE, SIMULATED, 4, "rrrr") \
    X(SET_COLLISION_RANGE, "set_collision_range", INLINE, SIMULATED, 1, "r") \
    X(SET_DEFAULT_MINIMASS, "set_default_minimass", INLINE, SIMULATED, 1, "r") \
    X(SET_INERTIA_DEFAULTS, "set_inertia_defaults", INLINE, SIMULATED, 1, "rrww") \
    X(SET_MANAGEDMATERIALS_OPTIONS, "set_managedmaterials_options", INLINE, PASSED_ON, 1, "") \
    X(SET_NODE_DEFAULTS, "set_node_defaults", INLINE, SIMULATED, 1, "rrrrw") \
    X(SET_SHADOWS, "set_shadows", FLAG | CLOSES, IGNORED, 0, "") \
    X(SET_SKELETON_SETTINGS, "set_skeleton_settings", INLINE, PASSED_ON, 1, "rr") \
    X(SHOCKS, "shocks", BLOCK, SIMULATED, 7, "iirrrrrw") \
    X(SHOCKS2, "shocks2", BLOCK, SIMULATED, 13, "iirrrrrrrrrrrw") \
    X(SHOCKS3, "shocks3", BLOCK, SIMULATED, 15, "iirrrrrrrrrrrrrw") \
    X(SLIDENODE_CONNECT_INSTANTLY, "slidenode_connect_instantly", FLAG, SIMULATED, 0, "") \
    X(SLIDENODES, "slidenodes", BLOCK, SIMULATED, 2, "") \
    X(SLOPEBRAKE, "SlopeBrake", INLINE | CLOSES | IN_PROSE, IGNORED, 0, "") \
    X(SOUNDSOURCES, "soundsources", BLOCK, PASSED_ON, 2, "") \
    X(SOUNDSOURCES2, "soundsources2", BLOCK, PASSED_ON, 3, "") \
    X(SPEEDLIMITER, "speedlimiter", INLINE, SIMULATED, 1, "r") \
    X(SUBMESH, "submesh", FLAG | CLOSES, SIMULATED, 0, "") \
    X(SUBMESH_GROUNDMODEL, "submesh_groundmodel", INLINE, SIMULATED, 1, "") \
    X(TEXCOORDS, "texcoords", BLOCK, PASSED_ON, 3, "irr") \
    X(TIES, "ties", BLOCK, SIMULATED, 5, "irrrrwri") \
    X(TORQUECURVE, "torquecurve", BLOCK | COMMAS, SIMULATED, 1, "rr") \
    X(TRACTIONCONTROL, "TractionControl", INLINE | COMMAS | IN_PROSE, SIMULATED, 2, "rrrrw+") \
    X(TRANSFERCASE, "transfercase", BLOCK, SIMULATED, 2, "iiiir+") \
    X(TRIGGERS, "triggers", BLOCK, SIMULATED, 6, "iirriiwr") \
    X(TURBOJETS, "turbojets", BLOCK, SIMULATED, 9, "iiiirrrrr") \
    X(TURBOPROPS, "turboprops", BLOCK, SIMULATED, 8, "iiiiiirw") \
    X(TURBOPROPS2, "turboprops2", BLOCK, SIMULATED, 9, "iiiiiiirw") \
    X(VIDEOCAMERA, "videocamera", BLOCK, PASSED_ON, 19, "iiiiirrrrrrriirriiw*") \
    X(WHEELDETACHERS, "wheeldetachers", BLOCK, SIMULATED, 2, "") \
    X(WHEELS, "wheels", BLOCK, SIMULATED, 14, "rriiiiiiirrrw") \
    X(WHEELS2, "wheels2", BLOCK, SIMULATED, 17, "rrriiiiiiirrrrrw") \
    X(WINGS, "wings", BLOCK, SIMULATED, 16, "iiiiiiiirrrrrrrrwrrrwr")
// clang-format on

#define TRUCK_ENUMERATE(id, name, form, use, min_fields, shape) KEY_##id,
typedef enum truck_keyword {
    TRUCK_KEYWORDS(TRUCK_ENUMERATE) KEY_NONE, // also their number
} truck_keyword;

typedef struct truck_syntax {
    rs_slice name;
    uint32_t form;
    truck_use use;
    uint32_t min_fields; // a shorter line is skipped
    // Its fields, if any is a real: r for that, i for an integer or a node, w for a word, v for a word or the
    // value after one, * for anything, and + for more of the last.
    const char *shape;
} truck_syntax;

extern const truck_syntax rs_truck_syntax[KEY_NONE];

// The keyword whose name is the first word of a line, in any case, or KEY_NONE.
truck_keyword rs_truck_leading_keyword(rs_slice line);

// Whether what follows that name lets it act as a keyword.
bool rs_truck_keyword_stands(truck_keyword keyword, rs_slice line);

#endif
