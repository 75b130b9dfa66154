#include <weft/remote.h>
#include <xcore/channel_streaming.h>

#include "fabric/control.h"
#include "fabric/turns.h"
#include "start/state.h"

static bool begin_turn(turn_t* turn, unsigned core) {
  return __weft_begin_turn(turn, weft_chanend_id(core, WEFT_CHANNEL_MEMORY), FAR_SERVER);
}

static void begin_request(chanend_t c, unsigned command, uintptr_t address) {
  chanend_out_control_token(c, command);
  chanend_out_word(c, address);
  __weft_send_return_address(c, c);
}

/* Ends the request and takes the reply, whose data is `size` bytes. */
static bool finish_request(chanend_t c, void* data, size_t size) {
  chanend_out_end_token(c);
  if (!__weft_reply_is_ack(c)) return false;
  s_chan_in_buf_byte(c, data, size);
  chanend_check_end_token(c);
  return true;
}

bool weft_remote_read_word(unsigned core, const volatile void* address, uint32_t* value) {
  turn_t turn;
  uint32_t high_byte_first;
  if (!begin_turn(&turn, core)) return false;
  begin_request(turn.end, XS1_CT_READ4, (uintptr_t)address);
  const bool done = finish_request(turn.end, &high_byte_first, sizeof high_byte_first);
  if (done) *value = __builtin_bswap32(high_byte_first);
  return __weft_end_turn(&turn, done);
}

bool weft_remote_write_word(unsigned core, volatile void* address, uint32_t value) {
  turn_t turn;
  if (!begin_turn(&turn, core)) return false;
  begin_request(turn.end, XS1_CT_WRITE4, (uintptr_t)address);
  chanend_out_word(turn.end, value);
  return __weft_end_turn(&turn, finish_request(turn.end, NULL, 0));
}

static bool move_piece(chanend_t c, unsigned command, uintptr_t address, uint8_t* data,
                       size_t size) {
  begin_request(c, command, address);
  chanend_out_word(c, size);
  if (command == XS1_CT_READN) return finish_request(c, data, size);
  s_chan_out_buf_byte(c, data, size);
  return finish_request(c, NULL, 0);
}

/* A block that is refused must change nothing, so its far end is tried before its first piece. */
static bool move_pieces(chanend_t c, unsigned command, uintptr_t address, uint8_t* data,
                        size_t size) {
  const size_t most = STATE[WEFT_BLOCK_REQUEST_BYTES];
  if (most && size > most) {
    const uintptr_t last = address + size - 1;
    uint8_t unused;
    if (last < address || !move_piece(c, XS1_CT_READN, last, &unused, 1)) return false;
    do {
      const size_t piece = most - address % sizeof(uint32_t); /* no word is split */
      if (!move_piece(c, command, address, data, piece)) return false;
      address += piece, data += piece, size -= piece;
    } while (size > most);
  }
  return move_piece(c, command, address, data, size);
}

static bool move_block(unsigned core, unsigned command, uintptr_t address, void* data,
                       size_t size) {
  turn_t turn;
  return begin_turn(&turn, core) &&
         __weft_end_turn(&turn, move_pieces(turn.end, command, address, data, size));
}

bool weft_remote_read(unsigned core, const volatile void* address, void* data, size_t size) {
  return move_block(core, XS1_CT_READN, (uintptr_t)address, data, size);
}

bool weft_remote_write(unsigned core, volatile void* address, const void* data, size_t size) {
  return move_block(core, XS1_CT_WRITEN, (uintptr_t)address, (void*)data, size);
}
