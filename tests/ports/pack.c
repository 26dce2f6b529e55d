// Packs a rig for the firmware, so that the check of platforms need not build the command: pack FROM TO
#include <rigsim/rigsim.h>
#include <stdio.h>

int main(int argc, char **argv) {
    static unsigned char bytes[1 << 20];
    rigsim_desc *desc = NULL;
    uint64_t size;
    if (argc != 3 || rigsim_load_file(argv[1], NULL, &desc, NULL) ||
        rigsim_desc_pack(desc, bytes, sizeof bytes, &size))
        return 1;
    rigsim_desc_destroy(desc);
    FILE *file = fopen(argv[2], "wb");
    if (!file)
        return 1;
    size_t written = fwrite(bytes, 1, (size_t)size, file);
    return fclose(file) || written != size;
}
