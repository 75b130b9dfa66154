/* A camera with an 8-bit parallel bus, whose bytes are good as PCLK rises while HREF is high, and
 * whose VSYNC is high between frames. camera_capture() keeps up with a PCLK of an eighth of the
 * core's clock in a timed thread, a fifth at pace 4, and a quarter at pace 2. */
#pragma once

#include <xcore/port.h>

typedef struct {
  port_t data;              /* 8 bits wide */
  port_t pclk, href, vsync; /* 1 bit wide */
  xclock_t clock;
} camera_t;

__WEFT_EXTERN void camera_open(const camera_t* camera);

/* Returns as the next frame begins. */
__WEFT_EXTERN void camera_wait_for_frame(const camera_t* camera);

/* The next four bytes, the first lowest. Read each word before the next is complete. */
__WEFT_INLINE uint32_t camera_read_word(const camera_t* camera) { return port_in(camera->data); }

/* The first `count` words of the next frame. */
__WEFT_EXTERN void camera_capture(const camera_t* camera, uint32_t* words, size_t count);
