#include <weft.h>
#include <weft/sd.h>
#include <xclib.h>
#include <xcore/hwtimer.h>

enum {
  GO_IDLE_STATE = 0,
  SEND_IF_COND = 8,
  READ_SINGLE_BLOCK = 17,
  WRITE_BLOCK = 24,
  SD_SEND_OP_COND = 41,
  APP_CMD = 55,
  READ_OCR = 58,
  CRC_ON_OFF = 59,
};

enum { NOTHING = 0xFF, IDLE = 0x01, START_BLOCK = 0xFE, DATA_ACCEPTED = 0x05, DATA_DAMAGED = 0x0B };
enum { VOLTAGE_AND_PATTERN = 0x1AA, HIGH_CAPACITY = 1 << 30 };

/* The polynomials with their bits reversed, as the CRC instructions take them. */
enum { CRC7 = 0x48, CRC16 = 0x8408 };

/* Adds a byte, top bit first, to a CRC that is kept with its bits reversed. */
static uint32_t add_to_crc(uint32_t crc, uint8_t byte, uint32_t polynomial) {
  return weft_crc_byte(crc ^ bitrev(byte) >> 24, 0, polynomial);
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

sd_status_t sd_open(const spi_t* spi, unsigned hz) {
  spi_master_open(spi, 400000);
  for (unsigned i = 0; i < 10; ++i) receive(spi);
  if (run(spi, GO_IDLE_STATE, 0, NULL) != IDLE) return SD_NO_ANSWER;

  uint32_t more;
  if (run(spi, SEND_IF_COND, VOLTAGE_AND_PATTERN, &more) != IDLE ||
      (more & 0xFFF) != VOLTAGE_AND_PATTERN || run(spi, CRC_ON_OFF, 1, NULL) != IDLE) {
    return SD_UNSUPPORTED;
  }

  const uint32_t start = get_reference_time();
  uint8_t status;
  do {
    run(spi, APP_CMD, 0, NULL);
    status = run(spi, SD_SEND_OP_COND, HIGH_CAPACITY, NULL);
  } while (status == IDLE && !has_waited_a_second(start));
  if (status != 0) return SD_NO_ANSWER;

  spi_master_open(spi, hz);
  return run(spi, READ_OCR, 0, &more) == 0 && (more & HIGH_CAPACITY) ? SD_OK : SD_UNSUPPORTED;
}

static sd_status_t status_of(uint8_t answer, uint8_t wanted) {
  return answer == wanted ? SD_OK : answer == NOTHING ? SD_NO_ANSWER : SD_REFUSED;
}

sd_status_t sd_read(const spi_t* spi, uint32_t block, uint8_t data[SD_BLOCK_BYTES]) {
  sd_status_t status = status_of(begin(spi, READ_SINGLE_BLOCK, block), 0);
  if (status == SD_OK) status = status_of(skip(spi, NOTHING), START_BLOCK);
  if (status == SD_OK) {
    uint32_t crc = 0;
    for (unsigned i = 0; i < SD_BLOCK_BYTES; ++i) {
      data[i] = receive(spi);
      crc = add_to_crc(crc, data[i], CRC16);
    }
    if (receive_number(spi, 2) != bitrev(crc) >> 16) status = SD_DAMAGED;
  }
  end(spi);
  return status;
}

sd_status_t sd_write(const spi_t* spi, uint32_t block, const uint8_t data[SD_BLOCK_BYTES]) {
  sd_status_t status = status_of(begin(spi, WRITE_BLOCK, block), 0);
  if (status == SD_OK) {
    uint32_t crc = 0;
    receive(spi);
    spi_master_exchange(spi, START_BLOCK);
    for (unsigned i = 0; i < SD_BLOCK_BYTES; ++i) {
      spi_master_exchange(spi, data[i]);
      crc = add_to_crc(crc, data[i], CRC16);
    }
    spi_master_exchange(spi, bitrev(crc) >> 24);
    spi_master_exchange(spi, bitrev(crc) >> 16);

    const uint8_t answer = receive(spi) & 0x1F;
    status = answer == DATA_DAMAGED ? SD_DAMAGED : status_of(answer, DATA_ACCEPTED);
    if (skip(spi, 0) == 0) status = SD_NO_ANSWER;
  }
  end(spi);
  return status;
}
