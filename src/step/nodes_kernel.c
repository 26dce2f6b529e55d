#include "base/simd/wide.h"
