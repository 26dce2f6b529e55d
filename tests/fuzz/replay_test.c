// Replays the fuzzer's seeds and past findings. Each lies in a folder that is named after its target.
#include "../support/harness.h"
#include "targets.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

static void replay(char *path) {
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    CHECK(size < sizeof bytes);
    printf("# %s\n", path); // a broken promise aborts
    fflush(stdout);
    *strrchr(path, '/') = 0;
    fuzz_target target = fuzz_find(strrchr(path, '/') + 1);
    CHECK(target);
    fuzz_run(target, (fuzz_input){bytes, size});
}

static void no_kept_input_breaks_a_promise(void) {
    glob_t found;
    CHECK(glob(source_path("tests/fuzz/inputs/*/*"), 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    globfree(&found);
}

TEST_MAIN(CASE(no_kept_input_breaks_a_promise))
