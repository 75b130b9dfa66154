#include "host/files.h"

#include <errno.h>
#include <xcore/channel_streaming.h>

#include "host/host.h"
#include "threads/mutex.h"

static void send_call(const file_call_t* call, chanend_t reply_end) {
  const uint32_t words[WEFT_FILE_WORDS] = {reply_end, call->operation, call->operands[0],
                                           call->operands[1], call->operands[2]};
  __weft_host_begin_text(WEFT_MESSAGE_FILE_TEXT);
  for (size_t i = 0; i < call->text_bytes; i++) __weft_host_put(call->text[i], NULL);
  for (const char* c = call->more_text; c && *c; c++) __weft_host_put(*c, NULL);
  __weft_host_end_text();
  __weft_host_send(WEFT_MESSAGE_FILE, words, sizeof words);
  __weft_host_release();
}

static int exchange(const file_call_t* call) {
  if (!STATE[WEFT_BLOCK_HOST_ANSWERS]) return -ENOSYS;
  const chanend_t c = chanend_alloc();
  if (!c) return -EAGAIN;
  const bool were_on = suspend_interrupts(); /* a reply holds its links until it has been read */
  send_call(call, c);
  const int result = chanend_in_word(c);
  if (call->reply && result > 0) s_chan_in_buf_byte(c, (uint8_t*)call->reply, result);
  chanend_check_end_token(c);
  chanend_free(c);
  resume_interrupts(were_on);
  return result;
}

int __weft_call_host(const file_call_t* call) {
  const int result = exchange(call);
  if (result >= 0) return result;
  errno = -result;
  return -1;
}
