// Sends a line of text to the far station, and prints the answer.
#include <Vweft_axis_example.h>

#include <cstdio>
#include <deque>
#include <string>

namespace {

constexpr unsigned kControl = 0x100;
constexpr unsigned kEnd = kControl | 0x01;
constexpr unsigned kNearPeriod = 10;
constexpr unsigned kFarPeriod = 14;
constexpr unsigned kResetTime = 10 * kFarPeriod;
constexpr unsigned kTimeLimit = 100'000;

}  // namespace

int main() {
  std::deque<unsigned> packet = {0x00, 0x01, 0x07};  // station 1, channel 7
  for (const char letter : std::string("hello over five wires")) packet.push_back(letter);
  packet.push_back(kEnd);

  Vweft_axis_example example;
  example.m_axis_tready = 1;
  std::string answer;
  for (unsigned time = 0; time < kTimeLimit; ++time) {
    if (time % kNearPeriod == 0) {
      example.rst_ni = time > kResetTime;
      example.s_axis_tvalid = example.rst_ni && !packet.empty();
      if (example.s_axis_tvalid) {
        example.s_axis_tdata = packet.front();
        example.s_axis_tuser = (packet.front() & kControl) != 0;
        if (example.s_axis_tready) packet.pop_front();
      }
      if (example.rst_ni && example.m_axis_tvalid) {
        if (example.m_axis_tlast) {
          std::printf("channel %d: %s\n", answer[0], answer.c_str() + 1);
          return 0;
        }
        answer += static_cast<char>(example.m_axis_tdata);
      }
    }
    example.near_clk_i = time % kNearPeriod >= kNearPeriod / 2;
    example.far_clk_i = time % kFarPeriod >= kFarPeriod / 2;
    example.eval();
  }
  std::fputs("No answer came.\n", stderr);
  return 1;
}
