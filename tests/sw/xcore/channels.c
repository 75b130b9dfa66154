// chanend.h, channel.h, channel_streaming.h and channel_transaction.h.
// cc: -O0
// cc: -O2
// stdout: done
#include <string.h>
#include <xcore/channel.h>
#include <xcore/channel_streaming.h>
#include <xcore/channel_transaction.h>
#include <xcore/parallel.h>

#include "../runtime/check.h"

static const uint32_t words[3] = {0x01020304, 0xFFFFFFFF, 7};
static const uint8_t bytes[5] = {1, 2, 3, 250, 0};

DECLARE_JOB(sender, (chanend_t, chanend_t));
void sender(chanend_t c, chanend_t stream) {
  chan_out_word(c, 0xCAFE);
  chan_out_byte(c, 200);
  chan_out_buf_word(c, words, 3);
  chan_out_buf_byte(c, bytes, 5);

  s_chan_out_word(stream, 0xCAFE);
  s_chan_out_byte(stream, 200);
  s_chan_out_buf_word(stream, words, 3);
  s_chan_out_buf_byte(stream, bytes, 5);

  transacting_chanend_t t = chan_init_transaction_master(c);
  t_chan_out_word(&t, 0xCAFE);
  t_chan_out_byte(&t, t_chan_in_byte(&t) + 1);
  t_chan_out_buf_word(&t, words, 3);
  t_chan_out_buf_byte(&t, bytes, 5);
  CHECK(chan_complete_transaction(t) == c);
}

static uint32_t got_words[3];
static uint8_t got_bytes[5];

static int buffers_match(void) {
  const int match =
      !memcmp(got_words, words, sizeof words) && !memcmp(got_bytes, bytes, sizeof bytes);
  got_words[0] = got_bytes[0] = 0;
  return match;
}

DECLARE_JOB(receiver, (chanend_t, chanend_t));
void receiver(chanend_t c, chanend_t stream) {
  CHECK(chan_in_word(c) == 0xCAFE && chan_in_byte(c) == 200);
  chan_in_buf_word(c, got_words, 3);
  chan_in_buf_byte(c, got_bytes, 5);
  CHECK(buffers_match());

  CHECK(s_chan_in_word(stream) == 0xCAFE && s_chan_in_byte(stream) == 200);
  s_chan_in_buf_word(stream, got_words, 3);
  s_chan_in_buf_byte(stream, got_bytes, 5);
  CHECK(buffers_match());

  transacting_chanend_t t = chan_init_transaction_slave(c);
  CHECK(t_chan_in_word(&t) == 0xCAFE);
  t_chan_out_byte(&t, 199);
  CHECK(t_chan_in_byte(&t) == 200);
  t_chan_in_buf_word(&t, got_words, 3);
  t_chan_in_buf_byte(&t, got_bytes, 5);
  chan_complete_transaction(t);
  CHECK(buffers_match());
}

static void tokens(void) {
  const chanend_t c = chanend_alloc();
  chanend_set_dest(c, c);
  chanend_set_network(c, 2);
  CHECK(chanend_get_dest(c) == c && chanend_test_dest_local(c) && chanend_get_network(c) == 2);
  chanend_out_word(c, 0x11223344);
  chanend_out_control_token(c, XS1_CT_ACK);
  chanend_out_control_token(c, 0x55);
  chanend_out_end_token(c);
  CHECK(chanend_test_control_token_next_word(c) == 0 && chanend_in_byte(c) == 0x11);
  CHECK(chanend_test_control_token_next_word(c) == 4 && !chanend_test_control_token_next_byte(c));
  s_chan_in_buf_byte(c, got_bytes, 3);
  CHECK(chanend_test_control_token_next_byte(c) && chanend_in_control_token(c) == XS1_CT_ACK);
  chanend_check_control_token(c, 0x55);
  chanend_check_end_token(c);
  chanend_free(c);
}

static void exhaustion(void) {
  const chanend_t first = chanend_alloc();
  while (chan_alloc().end_a) continue;
  const channel_t none = chan_alloc();
  CHECK(XS1_CHAN_ID_CHANNUM(first) == 0 && !none.end_a && !none.end_b);
  CHECK(chanend_alloc() && !chanend_alloc());  // the odd one was given back
}

int main(void) {
  const channel_t c = chan_alloc();
  const streaming_channel_t s = s_chan_alloc();
  PAR_JOBS(PJOB(sender, (c.end_a, s.end_a)), PJOB(receiver, (c.end_b, s.end_b)));
  chan_free(c);
  s_chan_free(s);
  tokens();
  exhaustion();
  puts("done");
}
