#include "trace.h"

static bool is_for_file(const channel *signal, uint32_t file) {
    return signal->file == ALL_FILES || signal->file == file;
}

// The columns of the second FILE end in _2, and so on.
static void put_suffix(FILE *out, uint32_t file) {
    if (file > 0)
        fprintf(out, "_%u", (unsigned)file + 1);
}

static void put_names(FILE *out, const char *const *names, uint32_t file) {
    for (; *names; names++) {
        fprintf(out, ",%s", *names);
        put_suffix(out, file);
    }
}

void put_trace_header(FILE *out, const request *asked) {
    static const char *const gauge_names[] = {"x", "y", "z", "speed", "rpm", "gear", "broken", NULL};
    static const char *const node_names[] = {"node_x", "node_y", "node_z", NULL};
    fputc('t', out);
    for (uint32_t file = 0; file < asked->file_count; file++) {
        put_names(out, gauge_names, file);
        if (asked->files[file].node)
            put_names(out, node_names, file);
        for (uint32_t i = 0; i < asked->signal_count; i++) {
            const channel *signal = &asked->signals[i];
            if (!is_for_file(signal, file))
                continue;
            fprintf(out, ",%s", signal->info.name);
            if (signal->indexed)
                fprintf(out, ".%u", (unsigned)signal->index);
            put_suffix(out, file);
        }
    }
    fputc('\n', out);
}

static void put_position(FILE *out, const double position[3]) {
    fprintf(out, ",%.5f,%.5f,%.5f", position[0], position[1], position[2]);
}

void put_trace_row(FILE *out, const request *asked, const stage *set, double seconds) {
    fprintf(out, "%.1f", seconds);
    for (uint32_t file = 0; file < asked->file_count; file++) {
        rigsim_actor actor = set->vehicles[file].actors[0];
        gauges now = read_gauges(set, actor);
        put_position(out, now.position);
        fprintf(out, ",%.5f,%.1f,%.0f,%.0f", now.speed, now.rpm, now.gear, now.broken);
        if (asked->files[file].node) {
            rigsim_node_state node;
            require(rigsim_actor_get_node(set->world, actor, set->vehicles[file].node, &node, sizeof node),
                    "read a node");
            put_position(out, node.position);
        }
        for (uint32_t i = 0; i < asked->signal_count; i++) {
            const channel *signal = &asked->signals[i];
            if (is_for_file(signal, file))
                fprintf(out, ",%.7g", read_signal(set, actor, signal->info.key, signal->index));
        }
    }
    fputc('\n', out);
}
