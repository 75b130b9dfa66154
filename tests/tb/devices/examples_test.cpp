// Runs each driver's example in lock step against its devices. Where sigrok has a decoder for the
// protocol, that reads the pins too.
#include "tb/devices/capture.hpp"
#include "tests/tb/devices/example.hpp"

namespace weft::test {
namespace {

std::string annotations(std::string_view decoder, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("{}-1: {}\n", decoder, line);
  return text;
}

// Puts both ends in that mode, and returns sigrok's decoder for it.
std::string use_spi_mode(const Example& example, const std::string& source, unsigned mode) {
  example.edit(source, "MODE = 0", fmt::format("MODE = {}", mode));
  example.edit("system.toml", "mode = 0", fmt::format("mode = {}", mode));
  return fmt::format("spi:clk=sclk:mosi=mosi:miso=miso:cs=cs:cpol={}:cpha={}", mode / 2, mode % 2);
}

}  // namespace

TEST_CASE("the uart and i2c examples run on the minimal board as they are") {
  const std::string name = GENERATE("uart", "i2c");
  const Example example(name);
  example.edit("system.toml", "mhz = 100", "board = 'ulx3s-25f-minimal'");
  CHECK(example.run("model") ==
        (name == "uart" ? "HELLO, WEFT!\n" : "read ca fe\n0x51 is absent\n"));
}

TEST_CASE("uart") {
  const Example example("uart");
  const std::string baud = GENERATE("230400", "3000000");
  example.edit("uart.c", "230400", baud);
  example.edit("system.toml", "230400", baud);
  CHECK(example.run() == "HELLO, WEFT!\n");
  CHECK(example.read("out.txt") == "HELLO, WEFT!\n");
  const std::string decoder = "uart:tx=tx:rx=rx:baudrate=" + baud;
  CHECK(example.sigrok(decoder, "-B", "uart=rx") == "Hello, Weft!\n");
  CHECK(example.sigrok(decoder, "-B", "uart=tx") == "HELLO, WEFT!\n");
}

TEST_CASE("spi master, in every mode") {
  const Example example("spi-master");
  const std::string decoder = use_spi_mode(example, "spi-master.c", GENERATE(0, 1, 2, 3));
  example.edit("spi-master.c", "\"ping\"", "\"\\x81\\xFF\\x7E\\xA5\"");
  CHECK(example.run() == "pong back\n");
  CHECK(example.read("out.txt") == "\x81\xFF\x7E\xA5weft!\n");
  CHECK(example.sigrok(decoder, "-B", "spi=mosi") == "\x81\xFF\x7E\xA5weft!\n");
  CHECK(example.sigrok(decoder, "-B", "spi=miso") == "pong back\n");
}

TEST_CASE("spi slave starts clean after its master gives up, in every mode") {
  const Example example("spi-slave");
  const std::string decoder = use_spi_mode(example, "spi-slave.c", GENERATE(0, 1, 2, 3));
  CHECK(example.run() == "frame 0: 12 34 56\nframe 1: 9a\nframe 2: de ad be ef\n");
  CHECK(example.read("out.bin") == "\x81\x7E\xC3\xA5\x0F\xF0\x55\xAA");
  CHECK(example.sigrok(decoder, "-B", "spi=miso") == example.read("out.bin"));
}

TEST_CASE("i2c, with a stretched clock") {
  const Example example("i2c");
  CHECK(example.run() == "read ca fe\n0x51 is absent\n");
  CHECK(example.read("out.bin").substr(0x0F, 4) == "\xFF\xCA\xFE\xFF");
  CHECK(example.sigrok("i2c:scl=scl:sda=sda", "-A", "i2c=address-read:data-read:data-write:stop") ==
        annotations(
            "i2c", {"Data write: 10", "Data write: CA", "Data write: FE", "Stop", "Data write: 10",
                    "Read", "Address read: 50", "Data read: CA", "Data read: FE", "Stop", "Stop"}));
}

TEST_CASE("i2c gives up on a clock that stays low") {
  const Example example("i2c");
  example.edit("i2c.c", "  i2c_status_t status", "  bus.patience = 100;\n  i2c_status_t status");
  CHECK(example.try_run("model").output == "the transfer failed with status 3\n");
}

TEST_CASE("i2s") {
  const Example example("i2s");
  example.run();
  devices::Sound swapped = example.chord();
  swapped.frames.resize(32);
  std::vector<std::string> words;
  for (devices::Sound::Frame& frame : swapped.frames) {
    std::swap(frame[0], frame[1]);
    words.push_back(fmt::format("Left channel: {:08x}", static_cast<uint32_t>(frame[0])));
    words.push_back(fmt::format("Right channel: {:08x}", static_cast<uint32_t>(frame[1])));
  }
  CHECK(devices::read_wav(example.path("out.wav")) == swapped);
  CHECK(
      example.sigrok("i2s:sck=bclk:ws=lrclk:sd=dac", "-A", "i2s").find(annotations("i2s", words)) !=
      std::string::npos);
}

TEST_CASE("ws2812") {
  const Example example("ws2812");
  example.run();
  CHECK(example.read("out.txt") == "ff8000 12c034 0155fe\n12c034 0155fe ff8000\n");
  CHECK(example.sigrok("rgb_led_ws281x:din=data", "-A", "rgb_led_ws281x=rgb") ==
        annotations("rgb_led_ws281x",
                    {"#ff8000", "#12c034", "#0155fe", "#12c034", "#0155fe", "#ff8000"}));
}

TEST_CASE("keypad") { CHECK(Example("keypad").run() == "177#\n"); }

TEST_CASE("lcd") {
  const Example example("lcd");
  example.run();
  const std::array<devices::Picture::Pixel, 4> bars{
      {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}}};
  devices::Picture wanted{32, 24, {}};
  for (unsigned i = 0; i < 32 * 24; ++i) wanted.pixels.push_back(bars[i % 32 / 8]);
  CHECK(devices::read_png(example.path("out.png")) == wanted);
}

TEST_CASE("camera") {
  const Example example("camera");
  std::string wanted = "P6\n32 24\n255\n";
  for (const auto& pixel : example.sunset().pixels) wanted.append(pixel.begin(), pixel.end());
  CHECK(example.run() == wanted);
}

TEST_CASE("sd card, of every type") {
  const Example example("sd-card");
  const auto [type, engine, start_command, address] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"sdhc", "check", "ACMD41 (SD_SEND_OP_COND)", "0x0001"},
          {"sd2", "model", "ACMD41 (SD_SEND_OP_COND)", "0x0200"},
          {"sd1", "model", "ACMD41 (SD_SEND_OP_COND)", "0x0200"},
          {"mmc", "check", "CMD1 (SEND_OP_COND)", "0x0200"},
      }));
  example.edit("system.toml", "\"sdhc\"", '"' + type + '"');
  CHECK(example.run(engine) == "This text is on the card.\nblock 2 is past the end\n");
  std::string block = example.read("card.txt");
  block.resize(512);
  CHECK(example.read("out.img") == block + block);
  if (engine == "model") return;

  const std::string decoded =
      example.sigrok("spi:clk=sclk:mosi=mosi:miso=miso:cs=cs,sdcard_spi", "-A", "sdcard_spi");
  check_contains(decoded,
                 {start_command, "Block data: [84, 104, 105, 115, 32, 116, 101, 120, 116, ",
                  "Write a block to address " + address, "Data accepted"});
}

TEST_CASE("ethernet") {
  const Example example("ethernet");
  CHECK(example.run() == "answered 6, ignored 1, dropped 0\n");

  // With -v, tcpdump checks the sums of IP and ICMP.
  const auto dump = support::run_process(
      {"tcpdump", "-envt", "-r", "-"}, {.input = example.read("out.pcap"), .capture_output = true});
  const std::string link = "02:00:00:00:07:02 > 02:00:00:00:07:01, ethertype";
  std::string wanted = link +
                       " ARP (0x0806), length 60: Ethernet (len 6), IPv4 (len 4), Reply "
                       "192.168.7.2 is-at 02:00:00:00:07:02, length 46\n";
  unsigned number = 0;
  for (const unsigned size : {84, 1500, 46, 47, 28}) {
    wanted += fmt::format(
        "{0} IPv4 (0x0800), length {1}: (tos 0x0, ttl 64, id {2}, offset 0, flags [DF], "
        "proto ICMP (1), length {3})\n    192.168.7.2 > 192.168.7.1: ICMP echo reply, "
        "id 7, seq {2}, length {4}\n",
        link, std::max(60U, size + 14), ++number, size, size - 20);
  }
  CHECK(dump.output == wanted);
}

TEST_CASE("ethernet answers a ping whose reply is all zeros with the sum 0xFFFF") {
  constexpr size_t kSum = 36;
  const Example example("ethernet");
  devices::CapturedFrame ping = devices::read_capture(example.path("requests.pcap")).back();
  ping.bytes.replace(kSum, 6, std::string("\xF7\xFF\0\0\0\0", 6));
  support::OutputFile input(example.path("requests.pcap"));
  devices::write_capture(input, {ping});
  example.run("model");
  CHECK(devices::read_capture(example.path("out.pcap")).at(0).bytes.substr(kSum, 2) == "\xFF\xFF");
}

// The least that USB allows for starting a device is two million cycles, so this is on the model.
TEST_CASE("usb keyboard") {
  const Example example("usb-keyboard");
  CHECK(example.run("model") == "Hi, USB!\ntyped on keyboard 12090001\n");
  const std::string decoded =
      example.sigrok("usb_signalling:dp=dp:dm=dm:signalling=low-speed,usb_packet,usb_request", "-A",
                     "usb_request,usb_packet=crc5-err:crc16-err:sync-err,usb_signalling=error", 50);
  check_contains(decoded, {"SETUP out: [ 00 05 01 00 00 00 00 00 ][ ] : ACK",
                           "SETUP in: [ 80 06 00 01 00 00 12 00 ][ 12 01 10 01 00 00 00 08 09 12 ",
                           "SETUP out: [ 00 09 01 00 00 00 00 00 ][ ] : ACK",
                           "SETUP out: [ 21 0B 00 00 00 00 00 00 ][ ] : ACK",
                           "in: [ 02 00 0B 00 00 00 00 00 ] : ACK"});
  CHECK(decoded.find("usb_packet") == std::string::npos);
  CHECK(decoded.find("usb_signalling") == std::string::npos);
}

TEST_CASE("every driver meets the deadlines that it states") {
  const std::string name = GENERATE("uart", "spi-master", "spi-slave", "i2s", "ws2812", "camera",
                                    "ethernet", "usb-keyboard");
  const auto result = Example(name).prove_deadlines();
  INFO(name + ": " + result.output + result.errors);
  CHECK(result.status == 0);
  check_contains(result.output, {"drivers/"});
}

TEST_CASE("phone") {
  const Example example("phone");
  CHECK(example.run(GENERATE("check", "model")) == "the modem says CONNECT\n");
  CHECK(devices::read_png(example.path("out.png")) == example.sunset());
  CHECK(example.read("out.wav") == example.read("../media/chord.wav"));
  CHECK(example.read("out.txt") == "ATD42;\r");
}

TEST_CASE("audio bridge") {
  const Example example("audio-bridge");
  CHECK(example.run() ==
        "28 frames, peak 22697\n56 frames, peak 22698\n84 frames, peak 22698\n"
        "112 frames, peak 22698\n");

  // The recording starts three frames after the playing, so equality also fixes the latency.
  const devices::Sound input = example.chord();
  devices::Sound wanted = input;
  constexpr std::array<int, 4> kTaps{1, 3, 3, 1};
  for (size_t i = 0; i < input.frames.size(); ++i) {
    for (const unsigned channel : {0, 1}) {
      int sum = 0;
      for (size_t tap = 0; tap < kTaps.size() && tap <= i; ++tap) {
        sum += kTaps[tap] * (input.frames[i - tap][channel] >> 16);
      }
      wanted.frames[i][channel] = sum >> 3 << 16;
    }
  }
  CHECK(devices::read_wav(example.path("out.wav")) == wanted);
}

TEST_CASE("a broken protocol fails the run, on either engine") {
  const Example example("spi-master");
  example.edit("system.toml", "max_mhz = 25", "max_mhz = 20");
  const auto result = example.try_run(GENERATE("check", "model"));
  CHECK(result.status == 123);
  CHECK(result.errors.find("half a period of sclk is 20 ns, but must be at least 25 ns") !=
        std::string::npos);
}

}  // namespace weft::test
