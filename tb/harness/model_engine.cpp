#include "tb/harness/engine.hpp"

namespace weft::harness {
namespace {

class ModelEngine final : public Engine {
 public:
  explicit ModelEngine(const system::System& system) : network_(system), cores_(system.cores()) {}

  void load(unsigned core, const toolchain::Image& image) override {
    at(core).write(WEFT_RAM_BASE, image.bytes);
  }
  void attach(unsigned core, devices::Board& board) override {
    at(core).attach(static_cast<model::PinDevices*>(&board));
    at(core).attach(static_cast<model::BusDevices*>(&board));
  }
  void attach(unsigned core, model::Observer& observer) override { at(core).attach(&observer); }
  void attach(unsigned, Probe&) override {}  // The model has no signals.
  void attach(model::PacketObserver& observer) override {
    for (const system::CoreLocation& core : cores_) {
      network_.node(core.node).attached(core.core).attach(
          &traffic_.emplace_back(traffic_.size(), observer));
    }
  }

  Stop run(uint64_t until_cycle) override { return network_.run(until_cycle); }
  void finish() override {}
  uint64_t cycle() const override { return network_.cycle(); }

  void host_send(protocol::Token token) override { network_.host_send(token); }
  std::optional<protocol::Token> host_receive() override { return network_.host_receive(); }

  fabric::Node* golden(unsigned node) override { return &network_.node(node); }
  model::Thread thread(unsigned core, unsigned number) override { return at(core).thread(number); }
  bool read(unsigned core, uint32_t address, std::span<uint8_t> bytes) override {
    return at(core).read(address, bytes);
  }
  bool write(unsigned core, uint32_t address, std::span<const uint8_t> bytes) override {
    return at(core).write(address, bytes);
  }

  CoreCounts counts(unsigned core) override {
    const model::Core& model = at(core);
    CoreCounts counts{.cycles = model.cycle(), .tokens = model.tokens()};
    for (unsigned number = 0; number < model.config().threads; ++number) {
      counts.instructions[number] = model.thread(number).instructions;
    }
    return counts;
  }
  LinkCounts counts(system::Port port) override { return {.tokens = network_.tokens_sent(port)}; }
  uint64_t evaluated_cycles() const override { return 0; }

 private:
  model::Core& at(unsigned core) {
    return network_.node(cores_[core].node).core(cores_[core].core);
  }

  fabric::Network network_;
  std::vector<system::CoreLocation> cores_;
  std::deque<model::Traffic> traffic_;
};

}  // namespace

std::unique_ptr<Engine> make_model_engine(const system::System& system) {
  return std::make_unique<ModelEngine>(system);
}

}  // namespace weft::harness
