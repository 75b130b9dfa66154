// A host at 192.168.7.2 that answers ARP and ping. It ends when the line has been quiet for a
// while.
#include <stdio.h>
#include <weft.h>
#include <weft/ethernet.h>
#include <xcore/hwtimer.h>

enum { QUIET_MS = 1 };

static const mii_t mii = {.rxd = XS1_PORT_4A,
                          .txd = XS1_PORT_4B,
                          .rx_clk = XS1_PORT_1A,
                          .rx_dv = XS1_PORT_1B,
                          .tx_clk = XS1_PORT_1C,
                          .tx_en = XS1_PORT_1D,
                          .rx_clock = XS1_CLKBLK_1,
                          .tx_clock = XS1_CLKBLK_2};

// Every field of these headers starts on a halfword, so they are read as halfwords. On the wire the
// high byte comes first.
#define PAIR(first, second) ((first) | (second) << 8)

typedef struct {
  uint16_t parts[3];
} mac_t;

typedef struct {
  uint16_t parts[2];
} ip_t;

typedef struct {
  uint16_t hardware, protocol, sizes, operation;
  mac_t sender_mac;
  ip_t sender_ip;
  mac_t target_mac;
  ip_t target_ip;
} arp_t;

// An IPv4 header with no options, and the start of an ICMP message.
typedef struct {
  uint16_t version, length, id, fragment;
  uint8_t time_to_live, protocol;
  uint16_t header_sum;
  ip_t source, destination;
  uint16_t type, sum;
} ping_t;

typedef struct {
  mac_t destination, source;
  uint16_t type;
  union {
    arp_t arp;
    ping_t ping;
    uint16_t ip_header[10];
  };
} frame_t;

enum { ARP = PAIR(8, 6), IPV4 = PAIR(8, 0), ICMP = 1, ECHO_REQUEST = PAIR(8, 0), ECHO_REPLY = 0 };
enum { ARP_REQUEST = PAIR(0, 1), ARP_REPLY = PAIR(0, 2), PLAIN_IPV4 = 0x45 };
enum { IS_FRAGMENT = PAIR(0x3F, 0xFF), HEADER_BYTES = 14 };

static const mac_t own_mac = {{PAIR(2, 0), PAIR(0, 0), PAIR(7, 2)}};
static const ip_t own_ip = {{PAIR(192, 168), PAIR(7, 2)}};

// An assignment would call memcpy, for which a flood of short frames leaves no time.
static void copy_mac(mac_t* to, const mac_t* from) {
  const uint16_t first = from->parts[0], second = from->parts[1], third = from->parts[2];
  to->parts[0] = first, to->parts[1] = second, to->parts[2] = third;
}

static int is_own(const ip_t* ip) {
  return ip->parts[0] == own_ip.parts[0] && ip->parts[1] == own_ip.parts[1];
}

// The Internet's checksums add with the carry brought round.
static uint16_t folded(uint32_t sum) {
  sum = (sum & 0xFFFF) + (sum >> 16);
  return sum + (sum >> 16);
}

// Each turns a request into its reply and gives the size of that, or gives 0.
static int answer_arp(arp_t* arp) {
  if (arp->protocol != IPV4 || arp->operation != ARP_REQUEST || !is_own(&arp->target_ip)) return 0;
  arp->operation = ARP_REPLY;
  copy_mac(&arp->target_mac, &arp->sender_mac);
  arp->target_ip = arp->sender_ip;
  copy_mac(&arp->sender_mac, &own_mac);
  arp->sender_ip = own_ip;
  return HEADER_BYTES + sizeof *arp;
}

static int answer_ping(frame_t* frame, int size) {
  ping_t* const ping = &frame->ping;
  const int reply_size = HEADER_BYTES + __builtin_bswap16(ping->length);
  if ((uint8_t)ping->version != PLAIN_IPV4 || (ping->fragment & IS_FRAGMENT) ||
      ping->protocol != ICMP || ping->type != ECHO_REQUEST || !is_own(&ping->destination) ||
      reply_size > size) {
    return 0;
  }
  uint32_t header_sum = 0;
#pragma unroll
  for (unsigned i = 0; i < 10; ++i) header_sum += frame->ip_header[i];
  if (folded(header_sum) != 0xFFFF) return 0;

  // Changing places leaves the header's sum as it is.
  ping->destination = ping->source;
  ping->source = own_ip;
  ping->type = ECHO_REPLY;
  ping->sum = ~folded((uint16_t)~ping->sum + (uint16_t)~ECHO_REQUEST);
  return reply_size;
}

static int stays_quiet(const ethernet_t* ethernet) {
  const uint32_t start = get_reference_time();
  while (!ethernet_has_frame(ethernet)) {
    if (get_reference_time() - start > QUIET_MS * (weft_ref_hz() / 1000)) return 1;
  }
  return 0;
}

int main(void) {
  ethernet_t* const ethernet = ethernet_open(&mii);
  unsigned arps = 0, pings = 0, others = 0, dropped = 0;
  while (!stays_quiet(ethernet)) {
    uint8_t* bytes;
    const int size = ethernet_receive(ethernet, &bytes);
    if (size < 0) {
      ++dropped;
      continue;
    }
    frame_t* const frame = (frame_t*)bytes;
    const int reply_size = frame->type == IPV4  ? answer_ping(frame, size)
                           : frame->type == ARP ? answer_arp(&frame->arp)
                                                : 0;
    if (reply_size == 0) {
      ++others;
      continue;
    }
    copy_mac(&frame->destination, &frame->source);
    copy_mac(&frame->source, &own_mac);
    ethernet_send(ethernet, frame, reply_size);
    frame->type == ARP ? ++arps : ++pings;
  }
  ethernet_flush(ethernet);
  printf("answered %u ARP and %u ping, ignored %u, dropped %u\n", arps, pings, others, dropped);
  return 0;
}
