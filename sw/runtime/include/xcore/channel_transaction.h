/* Transactions: many transfers, either way, with an END only where the direction changes. */
#pragma once

#include <xcore/channel.h>

typedef struct {
  chanend_t __end;
  unsigned __sending; /* only the side that has the turn may send, or pass it on with END */
} transacting_chanend_t;

__WEFT_INLINE chanend_t __weft_turn_to_send(transacting_chanend_t* __t) {
  if (!__t->__sending) chanend_check_end_token(__t->__end);
  __t->__sending = 1;
  return __t->__end;
}

__WEFT_INLINE chanend_t __weft_turn_to_receive(transacting_chanend_t* __t) {
  if (__t->__sending) chanend_out_end_token(__t->__end);
  __t->__sending = 0;
  return __t->__end;
}

__WEFT_INLINE transacting_chanend_t chan_init_transaction_master(chanend_t __c) {
  transacting_chanend_t __t = {__c, 1};
  __weft_turn_to_receive(&__t);
  return __t;
}

__WEFT_INLINE transacting_chanend_t chan_init_transaction_slave(chanend_t __c) {
  transacting_chanend_t __t = {__c, 0};
  __weft_turn_to_send(&__t);
  return __t;
}

/* Both sides must call this. It returns the channel end, ready for other uses. */
__WEFT_INLINE chanend_t chan_complete_transaction(transacting_chanend_t __t) {
  if (__t.__sending) {
    __weft_chan_offer(__t.__end);
  } else {
    __weft_chan_accept(__t.__end);
  }
  return __t.__end;
}

__WEFT_INLINE void t_chan_out_word(transacting_chanend_t* __t, uint32_t __data) {
  s_chan_out_word(__weft_turn_to_send(__t), __data);
}

__WEFT_INLINE void t_chan_out_byte(transacting_chanend_t* __t, uint8_t __data) {
  s_chan_out_byte(__weft_turn_to_send(__t), __data);
}

__WEFT_INLINE void t_chan_out_buf_word(transacting_chanend_t* __t, const uint32_t __buffer[],
                                       size_t __n) {
  s_chan_out_buf_word(__weft_turn_to_send(__t), __buffer, __n);
}

__WEFT_INLINE void t_chan_out_buf_byte(transacting_chanend_t* __t, const uint8_t __buffer[],
                                       size_t __n) {
  s_chan_out_buf_byte(__weft_turn_to_send(__t), __buffer, __n);
}

__WEFT_INLINE uint32_t t_chan_in_word(transacting_chanend_t* __t) {
  return s_chan_in_word(__weft_turn_to_receive(__t));
}

__WEFT_INLINE uint8_t t_chan_in_byte(transacting_chanend_t* __t) {
  return s_chan_in_byte(__weft_turn_to_receive(__t));
}

__WEFT_INLINE void t_chan_in_buf_word(transacting_chanend_t* __t, uint32_t __buffer[], size_t __n) {
  s_chan_in_buf_word(__weft_turn_to_receive(__t), __buffer, __n);
}

__WEFT_INLINE void t_chan_in_buf_byte(transacting_chanend_t* __t, uint8_t __buffer[], size_t __n) {
  s_chan_in_buf_byte(__weft_turn_to_receive(__t), __buffer, __n);
}
