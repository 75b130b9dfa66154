/* Synchronised channels. The two sides exchange END before and after each transfer, so neither
 * holds a link while it waits for the other, and a transfer of the wrong size traps. */
#pragma once

#include <xcore/channel_streaming.h>

typedef streaming_channel_t channel_t;

__WEFT_INLINE channel_t chan_alloc(void) { return s_chan_alloc(); }

__WEFT_INLINE void chan_free(channel_t __c) {
  chanend_free(__c.end_a);
  chanend_free(__c.end_b);
}

/* The two halves of one exchange of END. */
__WEFT_INLINE void __weft_chan_offer(chanend_t __c) {
  chanend_out_end_token(__c);
  chanend_check_end_token(__c);
}

__WEFT_INLINE void __weft_chan_accept(chanend_t __c) {
  chanend_check_end_token(__c);
  chanend_out_end_token(__c);
}

__WEFT_INLINE void chan_out_buf_word(chanend_t __c, const uint32_t __buffer[], size_t __n) {
  __weft_chan_offer(__c);
  s_chan_out_buf_word(__c, __buffer, __n);
  __weft_chan_offer(__c);
}

__WEFT_INLINE void chan_out_buf_byte(chanend_t __c, const uint8_t __buffer[], size_t __n) {
  __weft_chan_offer(__c);
  s_chan_out_buf_byte(__c, __buffer, __n);
  __weft_chan_offer(__c);
}

__WEFT_INLINE void chan_in_buf_word(chanend_t __c, uint32_t __buffer[], size_t __n) {
  __weft_chan_accept(__c);
  s_chan_in_buf_word(__c, __buffer, __n);
  __weft_chan_accept(__c);
}

__WEFT_INLINE void chan_in_buf_byte(chanend_t __c, uint8_t __buffer[], size_t __n) {
  __weft_chan_accept(__c);
  s_chan_in_buf_byte(__c, __buffer, __n);
  __weft_chan_accept(__c);
}

__WEFT_INLINE void chan_out_word(chanend_t __c, uint32_t __data) {
  chan_out_buf_word(__c, &__data, 1);
}
__WEFT_INLINE void chan_out_byte(chanend_t __c, uint8_t __data) {
  chan_out_buf_byte(__c, &__data, 1);
}

__WEFT_INLINE uint32_t chan_in_word(chanend_t __c) {
  uint32_t __data;
  chan_in_buf_word(__c, &__data, 1);
  return __data;
}

__WEFT_INLINE uint8_t chan_in_byte(chanend_t __c) {
  uint8_t __data;
  chan_in_buf_byte(__c, &__data, 1);
  return __data;
}
