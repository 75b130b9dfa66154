/* The names that C shares with XMOS's language XC, for resources and parameters. */
#pragma once

#include <weft/base.h>

typedef resource_t chanend, streaming_chanend_t, port, timer;

#define REFERENCE_PARAM(type, name) type* name
#define NULLABLE_REFERENCE_PARAM(type, name) type* name
#define NULLABLE_RESOURCE(type, name) type name
#define NULLABLE_ARRAY_OF(type, name) type* name
#define ARRAY_OF_SIZE(type, name, size) type* name
