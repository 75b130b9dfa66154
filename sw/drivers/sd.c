#include <weft/sd.h>
#include <xcore/hwtimer.h>

#include "spi_bus.h"

enum {
  GO_IDLE_STATE = 0,
  SEND_OP_COND = 1,
  SEND_IF_COND = 8,
  SET_BLOCKLEN = 16,
  READ_SINGLE_BLOCK = 17,
  WRITE_BLOCK = 24,
  SD_SEND_OP_COND = 41,
  APP_CMD = 55,
  READ_OCR = 58,
  CRC_ON_OFF = 59,
};

enum { IDLE = 0x01, ILLEGAL_COMMAND = 0x04, NOTHING = 0xFF };
enum { START_BLOCK = 0xFE, DATA_ACCEPTED = 0x05, DATA_DAMAGED = 0x0B };
enum { VOLTAGE_AND_PATTERN = 0x1AA, HIGH_CAPACITY = 1 << 30 };
enum { START_UP_HZ = 400000, MOST_MMC_HZ = 20000000, MOST_SD_HZ = 25000000 };

/* The polynomials with their bits reversed, as the CRC instructions take them. */
enum { CRC7 = 0x48, CRC16 = 0x8408 };

/* Adds a byte, top bit first, to a CRC that is kept with its bits reversed. */
static uint32_t add_to_crc(uint32_t crc, uint8_t byte, uint32_t polynomial) {
  return weft_crc_byte(crc ^ bitrev(byte) >> 24, 0, polynomial);
}

static uint16_t crc_of_block(const uint8_t* data) {
  uint32_t crc = 0;
  for (unsigned i = 0; i < SD_BLOCK_BYTES; ++i) crc = add_to_crc(crc, data[i], CRC16);
  return bitrev(crc) >> 16;
}

/* Small cards count in bytes, and the others in blocks. A card is known by its select pin. */
static bool* counts_bytes(const spi_t* spi) {
  static bool by_select_pin[16];
  return &by_select_pin[XS1_RES_ID_RESNUM(spi->cs) % 16];
}

static uint8_t receive(const spi_t* spi) { return spi_master_exchange(spi, NOTHING); }

static uint32_t receive_number(const spi_t* spi, unsigned bytes) {
  uint32_t number = 0;
  while (bytes-- > 0) number = number << 8 | receive(spi);
  return number;
}

static int has_waited_a_second(uint32_t start) {
  return get_reference_time() - start > weft_ref_hz();
}

/* Returns the first byte that is not `filler`, or else that. */
static uint8_t skip(const spi_t* spi, uint8_t filler) {
  const uint32_t start = get_reference_time();
  uint8_t byte;
  do byte = receive(spi);
  while (byte == filler && !has_waited_a_second(start));
  return byte;
}

/* Returns the card's status byte, or NOTHING. The card stays selected. */
static uint8_t begin(const spi_t* spi, unsigned command, uint32_t argument) {
  const uint8_t bytes[] = {0x40 | command, argument >> 24, argument >> 16, argument >> 8, argument};
  uint32_t crc = 0;
  spi_master_select(spi);
  for (unsigned i = 0; i < sizeof bytes; ++i) {
    spi_master_exchange(spi, bytes[i]);
    crc = add_to_crc(crc, bytes[i], CRC7);
  }
  spi_master_exchange(spi, bitrev(crc) >> 24 | 1);

  uint8_t status = NOTHING;
  for (unsigned i = 0; i < 9 && status == NOTHING; ++i) status = receive(spi);
  return status;
}

static void end(const spi_t* spi) {
  spi_master_deselect(spi);
  receive(spi); /* The card lets go of MISO only on a clock. */
}

/* `more` takes the four bytes that follow the status of some commands. */
static uint8_t run(const spi_t* spi, unsigned command, uint32_t argument, uint32_t* more) {
  const uint8_t status = begin(spi, command, argument);
  if (more) *more = receive_number(spi, 4);
  end(spi);
  return status;
}

static bool is_illegal(uint8_t status) { return status != NOTHING && (status & ILLEGAL_COMMAND); }

static uint8_t start_sd_card(const spi_t* spi, uint32_t argument) {
  run(spi, APP_CMD, 0, NULL);
  return run(spi, SD_SEND_OP_COND, argument, NULL);
}

sd_status_t sd_open(const spi_t* spi, unsigned hz) {
  spi_master_open(spi, START_UP_HZ);
  for (unsigned i = 0; i < 10; ++i) receive(spi);
  if (run(spi, GO_IDLE_STATE, 0, NULL) != IDLE) return SD_NO_ANSWER;

  /* A card is told by the commands that it does not know: this one came with version 2 of SD. */
  uint32_t more;
  uint8_t status = run(spi, SEND_IF_COND, VOLTAGE_AND_PATTERN, &more);
  const bool is_old = is_illegal(status);
  if (!is_old && (status != IDLE || (more & 0xFFF) != VOLTAGE_AND_PATTERN)) return SD_UNSUPPORTED;

  const uint32_t start = get_reference_time(), argument = is_old ? 0 : HIGH_CAPACITY;
  status = start_sd_card(spi, argument);
  const bool is_mmc = is_old && is_illegal(status);
  if (is_mmc) status = IDLE;
  while (status == IDLE && !has_waited_a_second(start)) {
    status = is_mmc ? run(spi, SEND_OP_COND, 0, NULL) : start_sd_card(spi, argument);
  }
  if (status != 0) return SD_NO_ANSWER;

  const unsigned most_hz = is_mmc ? MOST_MMC_HZ : MOST_SD_HZ;
  spi_master_open(spi, hz < most_hz ? hz : most_hz);
  if (run(spi, CRC_ON_OFF, 1, NULL) != 0 || run(spi, READ_OCR, 0, &more) != 0)
    return SD_UNSUPPORTED;
  *counts_bytes(spi) = !(more & HIGH_CAPACITY);
  if (*counts_bytes(spi) && run(spi, SET_BLOCKLEN, SD_BLOCK_BYTES, NULL) != 0)
    return SD_UNSUPPORTED;
  return SD_OK;
}

static sd_status_t status_of(uint8_t answer, uint8_t wanted) {
  return answer == wanted ? SD_OK : answer == NOTHING ? SD_NO_ANSWER : SD_REFUSED;
}

static sd_status_t begin_block(const spi_t* spi, unsigned command, uint32_t block) {
  if (!*counts_bytes(spi)) return status_of(begin(spi, command, block), 0);
  if (block > UINT32_MAX / SD_BLOCK_BYTES) return SD_REFUSED;
  return status_of(begin(spi, command, block * SD_BLOCK_BYTES), 0);
}

/* A card does not mind gaps, so it is no reason to take slots from other threads. */
static void move_block(const spi_t* spi, const uint8_t* out, uint8_t* in) {
  __weft_spi_transfer(spi, out, in, SD_BLOCK_BYTES, false);
}

sd_status_t sd_read(const spi_t* spi, uint32_t block, uint8_t data[SD_BLOCK_BYTES]) {
  sd_status_t status = begin_block(spi, READ_SINGLE_BLOCK, block);
  if (status == SD_OK) status = status_of(skip(spi, NOTHING), START_BLOCK);
  if (status == SD_OK) {
    move_block(spi, NULL, data);
    if (receive_number(spi, 2) != crc_of_block(data)) status = SD_DAMAGED;
  }
  end(spi);
  return status;
}

sd_status_t sd_write(const spi_t* spi, uint32_t block, const uint8_t data[SD_BLOCK_BYTES]) {
  const uint16_t crc = crc_of_block(data);
  sd_status_t status = begin_block(spi, WRITE_BLOCK, block);
  if (status == SD_OK) {
    receive(spi);
    spi_master_exchange(spi, START_BLOCK);
    move_block(spi, data, NULL);
    spi_master_exchange(spi, crc >> 8);
    spi_master_exchange(spi, crc);

    const uint8_t answer = receive(spi) & 0x1F;
    status = answer == DATA_DAMAGED ? SD_DAMAGED : status_of(answer, DATA_ACCEPTED);
    if (skip(spi, 0) == 0) status = SD_NO_ANSWER;
  }
  end(spi);
  return status;
}
