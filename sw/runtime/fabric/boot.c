#include <weft/boot.h>

#include "fabric/address.h"

static uint32_t send_word(chanend_t c, uint32_t word, uint32_t crc) {
  chanend_out_word(c, word);
  return weft_crc_word(crc, word, WEFT_BOOT_CRC_POLYNOMIAL);
}

void weft_boot(chanend_t c, unsigned core_id, const uint32_t* words, size_t count) {
  chanend_set_dest(c, chanend_at(core_id, WEFT_CHANNEL_BOOT));
  chanend_out_word(c, c);
  uint32_t crc = send_word(c, count, ~0u);
  for (size_t i = 0; i < count; i++) crc = send_word(c, words[i], crc);
  chanend_out_word(c, ~weft_crc_word(crc, 0, WEFT_BOOT_CRC_POLYNOMIAL));
  chanend_out_end_token(c);
  chanend_check_end_token(c);
}
