/* Channel ends, token by token. The first output opens a route, and END or PAUSE closes it. */
#pragma once

#include <xs1.h>

typedef resource_t chanend_t;

/* Takes the lowest free channel end, or returns 0. */
__WEFT_INLINE chanend_t chanend_alloc(void) { return __WEFT_ALLOCATE(XS1_RES_TYPE_CHANEND); }

/* Traps if a route to or from the end is open, or it holds tokens. */
__WEFT_INLINE void chanend_free(chanend_t __c) { __WEFT_ACT("freer", __c); }

__WEFT_INLINE void chanend_set_dest(chanend_t __c, chanend_t __dest) {
  __WEFT_PUT("setd", __c, __dest);
}
__WEFT_INLINE chanend_t chanend_get_dest(chanend_t __c) { return __WEFT_GET("getd", __c); }
__WEFT_INLINE int chanend_test_dest_local(chanend_t __c) { return __WEFT_GET("testlcl", __c); }
__WEFT_INLINE void chanend_set_network(chanend_t __c, uint32_t __network) {
  __WEFT_PUT("setn", __c, __network);
}
__WEFT_INLINE unsigned chanend_get_network(chanend_t __c) { return __WEFT_GET("getn", __c); }

__WEFT_INLINE void chanend_out_byte(chanend_t __c, char __byte) { __WEFT_PUT("outt", __c, __byte); }
__WEFT_INLINE void chanend_out_word(chanend_t __c, uint32_t __word) {
  __WEFT_PUT("out", __c, __word);
}
__WEFT_INLINE void chanend_out_control_token(chanend_t __c, char __token) {
  __WEFT_PUT("outct", __c, __token);
}

__WEFT_INLINE void chanend_out_end_token(chanend_t __c) {
  __WEFT_PUT_CONSTANT("outct", __c, XS1_CT_END);
}

/* Each input waits, and traps on a token of another kind or value than it asks for. */
__WEFT_INLINE char chanend_in_byte(chanend_t __c) { return (char)__WEFT_GET("int", __c); }
__WEFT_INLINE uint32_t chanend_in_word(chanend_t __c) { return __WEFT_GET("in", __c); }
__WEFT_INLINE char chanend_in_control_token(chanend_t __c) { return (char)__WEFT_GET("inct", __c); }
__WEFT_INLINE void chanend_check_control_token(chanend_t __c, char __token) {
  __WEFT_PUT("chkct", __c, __token);
}
__WEFT_INLINE void chanend_check_end_token(chanend_t __c) {
  __WEFT_PUT_CONSTANT("chkct", __c, XS1_CT_END);
}

/* Waits for a token, and says whether it is a control token. */
__WEFT_INLINE int chanend_test_control_token_next_byte(chanend_t __c) {
  return __WEFT_GET("testct", __c);
}

/* Waits for a word, and returns 0; or for a control token within it, and returns its place, 1 to 4.
 */
__WEFT_INLINE int chanend_test_control_token_next_word(chanend_t __c) {
  return __WEFT_GET("testwct", __c);
}
