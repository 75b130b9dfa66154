// Writes to an I2C memory that stretches the clock, reads the bytes back, and tries an address
// where nothing answers.
#include <stdio.h>
#include <weft/i2c.h>

enum { MEMORY = 0x50, PLACE = 0x10 };

int main(void) {
  static const uint8_t message[] = {PLACE, 0xCA, 0xFE};
  uint8_t back[2];

  i2c_t bus;
  i2c_open(&bus, XS1_PORT_1A, XS1_PORT_1B, 400000);
  i2c_status_t status = i2c_transfer(&bus, MEMORY, message, sizeof message, NULL, 0);
  if (status == I2C_OK) status = i2c_transfer(&bus, MEMORY, message, 1, back, sizeof back);
  if (status != I2C_OK) {
    printf("the transfer failed with status %d\n", status);
    return 1;
  }
  printf("read %02x %02x\n", back[0], back[1]);
  status = i2c_transfer(&bus, MEMORY + 1, NULL, 0, NULL, 0);
  printf("0x%02x is %s\n", MEMORY + 1, status == I2C_NO_DEVICE ? "absent" : "there");
  return 0;
}
