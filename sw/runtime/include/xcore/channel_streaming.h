/* Streaming channels: no handshake, and the route stays open, holding a link at every hop. */
#pragma once

#include <xcore/chanend.h>

typedef struct streaming_channel_t {
  chanend_t end_a;
  chanend_t end_b;
} streaming_channel_t;

/* Two ends of this core that send to each other. Both are 0 if there are not two free. */
__WEFT_INLINE streaming_channel_t s_chan_alloc(void) {
  streaming_channel_t __c;
  __c.end_a = chanend_alloc();
  __c.end_b = chanend_alloc();
  if (__c.end_a && __c.end_b) {
    chanend_set_dest(__c.end_a, __c.end_b);
    chanend_set_dest(__c.end_b, __c.end_a);
    return __c;
  }
  if (__c.end_a) chanend_free(__c.end_a);
  if (__c.end_b) chanend_free(__c.end_b);
  __c.end_a = __c.end_b = 0;
  return __c;
}

/* Closes both routes and frees the ends. Traps if data is still unread. */
__WEFT_INLINE void s_chan_free(streaming_channel_t __c) {
  chanend_out_end_token(__c.end_a);
  chanend_check_end_token(__c.end_b);
  chanend_out_end_token(__c.end_b);
  chanend_check_end_token(__c.end_a);
  chanend_free(__c.end_a);
  chanend_free(__c.end_b);
}

__WEFT_INLINE void s_chan_out_word(chanend_t __c, uint32_t __data) {
  chanend_out_word(__c, __data);
}
__WEFT_INLINE void s_chan_out_byte(chanend_t __c, uint8_t __data) { chanend_out_byte(__c, __data); }
__WEFT_INLINE uint32_t s_chan_in_word(chanend_t __c) { return chanend_in_word(__c); }
__WEFT_INLINE uint8_t s_chan_in_byte(chanend_t __c) { return chanend_in_byte(__c); }

__WEFT_INLINE void s_chan_out_buf_word(chanend_t __c, const uint32_t __buffer[], size_t __n) {
  for (size_t __i = 0; __i < __n; __i++) chanend_out_word(__c, __buffer[__i]);
}

__WEFT_INLINE void s_chan_out_buf_byte(chanend_t __c, const uint8_t __buffer[], size_t __n) {
  for (size_t __i = 0; __i < __n; __i++) chanend_out_byte(__c, __buffer[__i]);
}

__WEFT_INLINE void s_chan_in_buf_word(chanend_t __c, uint32_t __buffer[], size_t __n) {
  for (size_t __i = 0; __i < __n; __i++) __buffer[__i] = chanend_in_word(__c);
}

__WEFT_INLINE void s_chan_in_buf_byte(chanend_t __c, uint8_t __buffer[], size_t __n) {
  for (size_t __i = 0; __i < __n; __i++) __buffer[__i] = chanend_in_byte(__c);
}
