#include "yard.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char HEADING[] = "Test\nglobals\n0,0\n";

enum {
    HEADING_LINES = 3,
    ROOM = 4096,
};

static void write_file(char text[ROOM], const char *sections) {
    CHECK(snprintf(text, ROOM, "%s%s\nend\n", HEADING, sections) < ROOM);
}

rigsim_desc *rig_of(const char *pattern, ...) {
    char sections[ROOM], text[ROOM];
    va_list arguments;
    va_start(arguments, pattern);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the analyser loses track of va_start
    int length = vsnprintf(sections, ROOM, pattern, arguments);
    va_end(arguments);
    CHECK(length < ROOM);
    write_file(text, sections);
    rigsim_desc *desc = parse_desc(text);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    return desc;
}

yard yard_of(rigsim_desc *desc, double gravity) {
    return beside((yard){new_world(gravity, RIGSIM_WORLD_NO_GROUND), 0}, desc, 0, 0, 0);
}

yard beside(yard first, rigsim_desc *desc, double x, double y, double z) {
    return (yard){first.world, place(first.world, desc, x, y, z)};
}

void close_yard(yard at) {
    rigsim_world_destroy(at.world);
}

void set(yard at, uint32_t key, double value) {
    set_control(at.world, at.actor, key, 0, value);
}

void flip(yard at, uint32_t key, double value) {
    set(at, key, value);
    run_for(at.world, TICK);
}

void hold_key(yard at, uint32_t key, double value, double seconds) {
    set_control(at.world, at.actor, RIGSIM_CONTROL_COMMAND, key, value);
    run_for(at.world, seconds);
    set_control(at.world, at.actor, RIGSIM_CONTROL_COMMAND, key, 0);
}

double get(yard at, uint32_t key, uint32_t index) {
    return signal_of(at.world, at.actor, key, index);
}

double rest_length(yard at, uint32_t beam) {
    return beam_of(at.world, at.actor, beam).rest_length;
}

void pin(yard at, uint32_t node, double x, double y, double z) {
    CHECK_OK(rigsim_actor_set_node_load(at.world, at.actor, node, RIGSIM_NODE_LOAD_PIN, (double[]){x, y, z}));
}

void push(yard at, uint32_t node, double x, double y, double z) {
    CHECK_OK(
        rigsim_actor_set_node_load(at.world, at.actor, node, RIGSIM_NODE_LOAD_FORCE, (double[]){x, y, z}));
}

uint32_t links_of(yard at, rigsim_link *first) {
    uint32_t count;
    CHECK_OK(rigsim_actor_list_links(at.world, at.actor, first, sizeof *first, first ? 1 : 0, &count));
    return count;
}

static uint32_t take_line(rigsim_report *report, const char *code) {
    rigsim_diagnostic found;
    uint32_t line = find_diagnostic(report, code, &found) ? found.line : 0;
    rigsim_report_destroy(report);
    return line;
}

uint32_t compile_warning_line(const char *code, rigsim_desc *desc) {
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_rig_create(desc, NULL, &rig, &report));
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
    return take_line(report, code);
}

uint32_t warning_line(const char *code, const char *sections) {
    char text[ROOM];
    write_file(text, sections);
    rigsim_desc *desc = NULL;
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_load_memory("test.truck", text, strlen(text), NULL, &desc, &report));
    uint32_t loading = take_line(report, code), compiling = compile_warning_line(code, desc);
    uint32_t line = loading ? loading : compiling;
    return line ? line - HEADING_LINES : 0;
}
