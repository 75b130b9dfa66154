#pragma once

/* XS1 has no atomic instructions, so every atomic operation is a call. That is no news. */
#pragma clang diagnostic ignored "-Watomic-alignment"

#include_next <stdatomic.h>
