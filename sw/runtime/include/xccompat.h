/* The names that C shares with XMOS's language XC, for resources and parameters. */
#pragma once

#include <weft/base.h>

typedef resource_t chanend, streaming_chanend_t, port, timer, xcore_clock_t;
typedef resource_t in_buffered_port_1_t, in_buffered_port_4_t, in_buffered_port_8_t,
    in_buffered_port_16_t, in_buffered_port_32_t;
typedef resource_t out_buffered_port_1_t, out_buffered_port_4_t, out_buffered_port_8_t,
    out_buffered_port_16_t, out_buffered_port_32_t;

#define REFERENCE_PARAM(type, name) type* name
#define NULLABLE_REFERENCE_PARAM(type, name) type* name
#define NULLABLE_RESOURCE(type, name) type name
#define NULLABLE_ARRAY_OF(type, name) type* name
#define ARRAY_OF_SIZE(type, name, size) type* name
#define NULLABLE_ARRAY_OF_SIZE(type, name, size) type* name
#define CLIENT_INTERFACE(type, name) unsigned name
#define SERVER_INTERFACE(type, name) unsigned name
