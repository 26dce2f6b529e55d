// What the library says of itself.
#include "base/memory.h"

// Raise this with any change to the bits that a step gives.
static const uint32_t SIMULATION_REVISION = 2;

const char *rigsim_status_text(rigsim_status status) {
    static const char *const texts[] = {
        [RIGSIM_OK] = "success",
        [RIGSIM_ERROR_ARGUMENT] = "an argument is null, out of range or not finite",
        [RIGSIM_ERROR_MEMORY] = "out of memory",
        [RIGSIM_ERROR_STALE_HANDLE] = "the handle names nothing in this world",
        [RIGSIM_ERROR_NOT_FOUND] = "not found",
        [RIGSIM_ERROR_INPUT] = "the input cannot be used",
        [RIGSIM_ERROR_LIMIT] = "a limit was passed",
        [RIGSIM_ERROR_UNSUPPORTED] = "not supported by this rig, build or processor",
        [RIGSIM_ERROR_CAPACITY] = "the buffer is too small",
    };
    return (uint32_t)status < RS_COUNT_OF(texts) ? texts[status] : "unknown status";
}

const char *rigsim_version(void) {
    return RS_VERSION;
}

uint32_t rigsim_simulation_revision(void) {
    return SIMULATION_REVISION;
}
