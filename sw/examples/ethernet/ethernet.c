// A host at 192.168.7.2 that answers ARP and ping. It ends when the line has been quiet for 1 ms.
#include <stdio.h>
#include <weft.h>
#include <weft/ethernet.h>
#include <xcore/hwtimer.h>

static const mii_t mii = {.rxd = XS1_PORT_4A,
                          .txd = XS1_PORT_4B,
                          .rx_clk = XS1_PORT_1A,
                          .rx_dv = XS1_PORT_1B,
                          .tx_clk = XS1_PORT_1C,
                          .tx_en = XS1_PORT_1D,
                          .rx_clock = XS1_CLKBLK_1,
                          .tx_clock = XS1_CLKBLK_2};

// A flood leaves under 1,000 cycles for each ping, so headers are read as whole words. A word's
// first byte is its lowest.
#define BYTES(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

static const uint32_t own_ip = BYTES(192, 168, 7, 2);
static const uint32_t own_mac_start = BYTES(2, 0, 0, 0), own_mac_end = BYTES(7, 2, 0, 0);

// The words of a frame. Where a name has two parts, each is for one half of the word.
enum { DESTINATION, DESTINATION_SOURCE, SOURCE, TYPE };
enum { PROTOCOL_SIZES = 4, OPERATION_SENDER, SENDER, SENDER_IP, TARGET, TARGET_IP, ARP_END };
enum { LENGTH_ID = 4, FRAGMENT_PROTOCOL, SUM_FROM, FROM_TO, TO_ICMP, ICMP_SUM };
enum { HEADER_BYTES = 14, ARP_BYTES = 42 };

static uint32_t low(uint32_t word) { return word & 0xFFFF; }
static uint32_t high(uint32_t word) { return word >> 16; }
static uint32_t join(uint32_t low_half, uint32_t high_half) { return low_half | high_half << 16; }

// The Internet's checksums add halfwords, with the carry brought round.
static uint32_t folded(uint32_t sum) { return low(sum) + high(sum); }

// Each turns a request into its reply and gives the size of that, or gives 0.
static int answer_arp(uint32_t* frame) {
  enum { REQUEST = BYTES(0, 1, 0, 0), REPLY = BYTES(0, 2, 0, 0) };
  if (frame[TYPE] != BYTES(8, 6, 0, 1) || frame[PROTOCOL_SIZES] != BYTES(8, 0, 6, 4) ||
      low(frame[OPERATION_SENDER]) != REQUEST ||
      join(high(frame[TARGET_IP]), frame[ARP_END]) != own_ip) {
    return 0;
  }
  frame[TARGET] = join(high(frame[OPERATION_SENDER]), frame[SENDER]);
  frame[TARGET_IP] = join(high(frame[SENDER]), frame[SENDER_IP]);
  frame[ARP_END] = high(frame[SENDER_IP]);
  frame[OPERATION_SENDER] = join(REPLY, own_mac_start);
  frame[SENDER] = join(high(own_mac_start), own_mac_end);
  frame[SENDER_IP] = own_ip;
  return ARP_BYTES;
}

// It takes IPv4 with no options and no fragments. Both checksums are only brought up to date, so a
// wrong one stays wrong, and the sender will see that.
static int answer_ping(uint32_t* frame, int size) {
  enum { ECHO_REQUEST = BYTES(8, 0, 0, 0), ICMP = 1 };
  const uint32_t sum_from = frame[SUM_FROM], from_to = frame[FROM_TO];
  const int reply_size = HEADER_BYTES + __builtin_bswap16(frame[LENGTH_ID]);
  if (frame[TYPE] << 8 != BYTES(0, 8, 0, 0x45) || reply_size > size ||
      (frame[FRAGMENT_PROTOCOL] & BYTES(0x3F, 0xFF, 0, 0xFF)) != BYTES(0, 0, 0, ICMP) ||
      high(from_to) != low(own_ip) || frame[TO_ICMP] != join(high(own_ip), ECHO_REQUEST)) {
    return 0;
  }
  // The addresses change places, which leaves the header's sum as it is. The ICMP type becomes 0.
  frame[SUM_FROM] = join(low(sum_from), own_ip);
  frame[FROM_TO] = join(high(own_ip), high(sum_from));
  frame[TO_ICMP] = low(from_to);
  frame[ICMP_SUM] = join(folded(low(frame[ICMP_SUM]) + ECHO_REQUEST), high(frame[ICMP_SUM]));
  return reply_size;
}

static void address_reply(uint32_t* frame) {
  frame[DESTINATION] = join(high(frame[DESTINATION_SOURCE]), frame[SOURCE]);
  frame[DESTINATION_SOURCE] = join(high(frame[SOURCE]), own_mac_start);
  frame[SOURCE] = join(high(own_mac_start), own_mac_end);
}

static int stays_quiet(const ethernet_t* ethernet) {
  const uint32_t start = get_reference_time();
  while (!ethernet_has_frame(ethernet)) {
    if (get_reference_time() - start > weft_ref_hz() / 1000) return 1;
  }
  return 0;
}

int main(void) {
  ethernet_t* const ethernet = ethernet_open(&mii);
  unsigned answered = 0, ignored = 0, dropped = 0;
  while (!stays_quiet(ethernet)) {
    uint8_t* bytes;
    const int size = ethernet_receive(ethernet, &bytes);
    if (size < 0) {
      ++dropped;
      continue;
    }
    uint32_t* const frame = (uint32_t*)bytes;
    int reply_size = answer_ping(frame, size);
    if (reply_size == 0) reply_size = answer_arp(frame);
    if (reply_size == 0) {
      ++ignored;
      continue;
    }
    address_reply(frame);
    ethernet_send(ethernet, frame, reply_size);
    ++answered;
  }
  ethernet_flush(ethernet);
  printf("answered %u, ignored %u, dropped %u\n", answered, ignored, dropped);
  return 0;
}
