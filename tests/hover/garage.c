#include "garage.h"

#include <string.h>

rigsim_desc *parse_script(const char *text, const rigsim_load_options *options, rigsim_report **report) {
    rigsim_desc *desc = NULL;
    CHECK_OK(rigsim_load_memory("craft.cs", text, strlen(text), options, &desc, report));
    return desc;
}

rigsim_cushion cushion_of(const rigsim_desc *desc) {
    rigsim_cushion cushion;
    GET_ROW(desc, RIGSIM_TABLE_CUSHION, 0, cushion);
    return cushion;
}
