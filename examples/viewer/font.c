// Letters of 5 by 7 dots, since SDL has none.
#include "canvas.h"

enum {
    COLUMNS = 5,
    ROWS = 7,
    DOT = 2, // pixels
};

// From ' ' to '_'. Each byte is a row, from the top.
static const uint64_t GLYPHS[] = {
    0x00000000000000, 0x04040404040004, 0x0a0a0000000000, 0x0a0a1f0a1f0a0a, 0x040f140e051e04,
    0x19190204081313, 0x0c12140815120d, 0x04040000000000, 0x02040808080402, 0x08040202020408,
    0x0004150e150400, 0x0004041f040400, 0x00000000040408, 0x0000000e000000, 0x00000000000004,
    0x01010204081010, 0x0e11131519110e, 0x040c040404040e, 0x0e11010608101f, 0x1e01010e01011e,
    0x02060a121f0202, 0x1f101e0101110e, 0x0e10101e11110e, 0x1f010204040404, 0x0e11110e11110e,
    0x0e11110f01010e, 0x00000400000400, 0x00000400040408, 0x02040810080402, 0x00001f001f0000,
    0x08040201020408, 0x0e110102040004, 0x0e11171517100e, 0x0e11111f111111, 0x1e11111e11111e,
    0x0e11101010110e, 0x1e11111111111e, 0x1f10101e10101f, 0x1f10101e101010, 0x0e11101711110f,
    0x1111111f111111, 0x0e04040404040e, 0x0101010101110e, 0x11121418141211, 0x1010101010101f,
    0x111b1515111111, 0x11191513111111, 0x0e11111111110e, 0x1e11111e101010, 0x0e11111115120d,
    0x1e11111e141211, 0x0f10100e01011e, 0x1f040404040404, 0x1111111111110e, 0x11111111110a04,
    0x11111115151b11, 0x11110a040a1111, 0x11110a04040404, 0x1f01020408101f, 0x0e08080808080e,
    0x10100804020101, 0x0e02020202020e, 0x040a1100000000, 0x0000000000001f,
};

void draw_text(canvas *c, int x, int y, const char *text, colour ink) {
    for (; *text && x < c->width; text++, x += LETTER_WIDTH) {
        int letter = (unsigned char)*text;
        letter += letter >= 'a' && letter <= 'z' ? 'A' - 'a' : 0;
        uint64_t glyph = GLYPHS[(letter >= ' ' && letter <= '_' ? letter : '?') - ' '];
        for (int row = 0; row < ROWS; row++)
            for (int column = 0; column < COLUMNS; column++)
                if (glyph >> (8 * (ROWS - 1 - row) + COLUMNS - 1 - column) & 1)
                    draw_box(c, x + DOT * column, y + DOT * row, DOT, DOT, ink, 1);
    }
}
