// --timeline: Chrome's trace format, which Perfetto opens. A core is a process and a thread a track
// of the functions it ran and its waits. A packet is an arrow from its first output to its first
// input.
#include <fmt/core.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <utility>

#include "tb/harness/recordings/packet_log.hpp"
#include "tb/harness/recordings/recorder.hpp"
#include "tb/harness/recordings/token_names.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tools/support/output_file.hpp"

namespace weft::harness {
namespace {

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string microseconds(Picoseconds time) {
  return fmt::format("{}.{:06}", time / 1'000'000, time % 1'000'000);
}

// Viewers treat process and thread 0 specially, so both count from 1.
std::string event(char phase, unsigned core, unsigned thread, const std::string& name,
                  const std::string& members) {
  return fmt::format(R"(,{}{{"ph":"{}","pid":{},"tid":{},"name":{},{}}})", '\n', phase, core + 1,
                     core * model::kMaxThreads + thread + 1, json_string(name), members);
}

std::string name_event(unsigned core, unsigned thread, const char* what, const std::string& name) {
  return event('M', core, thread, what, fmt::format(R"("args":{{"name":{}}})", json_string(name)));
}

class CoreTracks final : public model::Observer {
 public:
  CoreTracks(const Simulation& simulation, unsigned core) : simulation_(simulation), core_(core) {
    events_ = name_event(core, 0, "process_name", fmt::format("core {}", core));
  }

  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    const unsigned number = retirement.thread;
    Slice& slice = slices_[number];
    if (!std::exchange(named_[number], true)) {
      events_ += name_event(core_, number, "thread_name", fmt::format("thread {}", number));
    }
    const toolchain::Symbol* function = simulation_.image(core_).function_at(retirement.pc);
    if (slice.name.empty() || slice.is_wait || slice.function != function) {
      close(number, cycle);
      slice = {function_name(simulation_.image(core_), retirement.pc), function, cycle, false};
    }
    if (leaves_thread_idle(simulation_, core_, retirement)) {
      close(number, cycle + 1);
    } else if (retirement.kind == model::RetireKind::Paused) {
      close(number, cycle + 1);
      slice = {describe_state(simulation_, core_, number), nullptr, cycle + 1, true};
    }
    return true;
  }

  void close_all() {
    const uint64_t end = simulation_.engine().counts(core_).cycles;
    for (unsigned number = 0; number < slices_.size(); ++number) close(number, end);
  }

  std::string take_events() { return std::exchange(events_, {}); }

 private:
  struct Slice {
    std::string name;  // empty for none
    const toolchain::Symbol* function = nullptr;
    uint64_t begin = 0;
    bool is_wait = false;
  };

  void close(unsigned number, uint64_t cycle) {
    const Slice slice = std::exchange(slices_[number], {});
    if (slice.name.empty() || cycle <= slice.begin) return;
    const system::Node& node = simulation_.node_of(core_);
    events_ += event('X', core_, number, slice.name,
                     fmt::format(R"("cat":"{}","ts":{},"dur":{})", slice.is_wait ? "wait" : "run",
                                 microseconds(time_of(node, slice.begin)),
                                 microseconds((cycle - slice.begin) * node.period)));
  }

  const Simulation& simulation_;
  unsigned core_;
  std::array<Slice, model::kMaxThreads> slices_;
  std::array<bool, model::kMaxThreads> named_{};
  std::string events_;
};

class Timeline final : public Recorder {
 public:
  explicit Timeline(Simulation& simulation) : file_(simulation.options().timeline_file) {
    file_.write(R"({"otherData":{"weft_timeline_version":1},"displayTimeUnit":"ns",)"
                R"("traceEvents":[)");
    for (unsigned core = 0; core < simulation.cores().size(); ++core) {
      simulation.observe(core, tracks_.emplace_back(simulation, core));
      simulation.observe(core, packets_.emplace_back(simulation, core));
    }
    file_.write(tracks_[0].take_events().substr(1));  // No comma comes before the first event.
  }

  void flush() override {
    for (CoreTracks& tracks : tracks_) file_.write(tracks.take_events());
  }

  void finish() override {
    for (CoreTracks& tracks : tracks_) tracks.close_all();
    flush();
    std::vector<const PacketLog*> logs;
    logs.reserve(packets_.size());
    for (const PacketLog& log : packets_) logs.push_back(&log);
    size_t id = 0;
    for (const Delivery& delivery : match_packets(logs)) write_arrow(delivery, ++id);
    file_.write("\n]}\n");
    file_.commit();
  }

 private:
  void write_arrow(const Delivery& delivery, size_t id) {
    const Packet& sent = *delivery.sent;
    const Packet& received = *delivery.received;
    std::string tokens;
    for (const protocol::Token token : sent.first_tokens) tokens += token_name(token.bits()) + ' ';
    tokens.pop_back();
    const auto members = [&](Picoseconds time) {
      return fmt::format(R"("cat":"packet","id":{},"ts":{},"bp":"e")", id, microseconds(time));
    };
    const std::string arguments =
        fmt::format(R"(,"args":{{"from":"{:#010x}","to":"{:#010x}","size":{},"tokens":"{}"}})",
                    sent.source, sent.destination, sent.size, tokens);
    file_.write(event('s', sent.core, sent.thread, "packet", members(sent.time) + arguments));
    file_.write(event('f', received.core, received.thread, "packet", members(received.time)));
  }

  support::OutputFile file_;
  std::deque<CoreTracks> tracks_;
  std::deque<PacketLog> packets_;
};

}  // namespace

std::unique_ptr<Recorder> record_timeline(Simulation& simulation) {
  return std::make_unique<Timeline>(simulation);
}

}  // namespace weft::harness
