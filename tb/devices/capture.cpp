#include "tb/devices/capture.hpp"

#include <pcap/pcap.h>

#include <array>
#include <memory>

#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::devices {
namespace {

using Pcap = std::unique_ptr<pcap_t, decltype(&pcap_close)>;

constexpr int64_t kNsPerSecond = 1'000'000'000;
constexpr int kLongestFrame = 65535;

}  // namespace

std::vector<CapturedFrame> read_capture(const std::filesystem::path& path) {
  support::note_input(path);
  std::array<char, PCAP_ERRBUF_SIZE> error{};
  // To libpcap, the relative name "-" would be the standard input.
  const Pcap file(pcap_open_offline_with_tstamp_precision(std::filesystem::absolute(path).c_str(),
                                                          PCAP_TSTAMP_PRECISION_NANO, error.data()),
                  pcap_close);
  if (!file) support::fail("{}: {}", path.string(), error.data());
  if (const int link = pcap_datalink(file.get()); link != DLT_EN10MB) {
    support::fail("{}: its link type is {}, and not Ethernet", path.string(),
                  pcap_datalink_val_to_description_or_dlt(link));
  }

  std::vector<CapturedFrame> frames;
  for (;;) {
    pcap_pkthdr* header = nullptr;
    const u_char* bytes = nullptr;
    const int status = pcap_next_ex(file.get(), &header, &bytes);
    if (status == PCAP_ERROR_BREAK) return frames;
    if (status != 1) support::fail("{}: {}", path.string(), pcap_geterr(file.get()));
    if (header->caplen < header->len) {
      support::fail("{}: only {} of the {} bytes of frame {} were captured", path.string(),
                    header->caplen, header->len, frames.size() + 1);
    }
    frames.push_back({header->ts.tv_sec * kNsPerSecond + header->ts.tv_usec,
                      std::string(bytes, bytes + header->caplen)});
  }
}

void write_capture(support::OutputFile& file, const std::vector<CapturedFrame>& frames) {
  // libpcap writes only to a name or a FILE, and would leave half a file on a failure.
  const support::TemporaryDirectory directory;
  const std::filesystem::path draft = directory.path() / "frames.pcap";
  const Pcap format(
      pcap_open_dead_with_tstamp_precision(DLT_EN10MB, kLongestFrame, PCAP_TSTAMP_PRECISION_NANO),
      pcap_close);
  const std::unique_ptr<pcap_dumper_t, decltype(&pcap_dump_close)> dumper(
      pcap_dump_open(format.get(), draft.c_str()), pcap_dump_close);
  if (!dumper) support::fail("{}: {}", file.name().string(), pcap_geterr(format.get()));
  for (const CapturedFrame& frame : frames) {
    pcap_pkthdr header{};
    header.ts.tv_sec = frame.time_ns / kNsPerSecond;
    header.ts.tv_usec = frame.time_ns % kNsPerSecond;
    header.caplen = header.len = frame.bytes.size();
    pcap_dump(reinterpret_cast<u_char*>(dumper.get()), &header,
              reinterpret_cast<const u_char*>(frame.bytes.data()));
  }
  if (pcap_dump_flush(dumper.get()) != 0 || ferror(pcap_dump_file(dumper.get())) != 0) {
    support::fail("{}: cannot write its draft, {}", file.name().string(), draft.string());
  }
  file.write(support::read_file(draft, SIZE_MAX));
  file.commit();
}

}  // namespace weft::devices
