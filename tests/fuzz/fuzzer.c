// libFuzzer's way in. RIGSIM_FUZZ_TARGET names the target.
#include "targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("RIGSIM_FUZZ_TARGET");
    fuzz_target target = name ? fuzz_find(name) : NULL;
    fuzz_require(target, "RIGSIM_FUZZ_TARGET must name a target");
    fuzz_run(target, (fuzz_input){bytes, size});
    return 0;
}
