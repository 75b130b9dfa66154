// The library around a Verilated weft_node. `weft` compiles it, beside what Verilator writes.
#include <verilated.h>

#if VM_COVERAGE
#include <unistd.h>
#include <verilated_cov.h>

#include "toggles.hpp"
#endif

#include <cstdlib>
#include <string>

#include "Vnode.h"
#include "node_api.hpp"
#include "public_signals.hpp"

namespace {

struct Context : VerilatedContext {
  explicit Context(int seed) {
    threads(1);
    randReset(2);
    randSeed(seed);
    assertOn(false);
    Verilated::threadContextp(this);
  }
};

struct Node {
  explicit Node(int seed) : context(seed), model(&context) {}

  Context context;
  Vnode model;
  int ticks = 0;
#if VM_COVERAGE
  Toggles toggles;
#endif
};

void* create(int seed) { return new Node(seed); }

void destroy(void* handle) {
  auto* node = static_cast<Node*>(handle);
  Verilated::threadContextp(&node->context);
  node->model.final();
#if VM_COVERAGE
  if (const char* directory = std::getenv("WEFT_COVERAGE")) {
    static int count = 0;
    const std::string name =
        directory + ('/' + std::to_string(getpid())) + '-' + std::to_string(count++);
    node->context.coveragep()->write((name + ".dat").c_str());
    node->toggles.write(name + ".toggles");
  }
#endif
  delete node;
}

void tick(void* handle) {
  Vnode& model = static_cast<Node*>(handle)->model;
  model.clk_i = 0;
  model.eval();
  model.clk_i = 1;
  model.eval();

  // What random power-up state does before reset has cleared it is neither a fault nor coverage.
  constexpr int kTicksOfPowerUp = 3;
  auto* node = static_cast<Node*>(handle);
  if (node->ticks < kTicksOfPowerUp && ++node->ticks == kTicksOfPowerUp) {
    node->context.assertOn(true);
#if VM_COVERAGE
    node->context.coveragep()->zero();
    const auto add = [](void* toggles, const WeftSignal* signal) {
      static_cast<Toggles*>(toggles)->add(*signal);
    };
    list_public_signals(node->context, "TOP.", add, &node->toggles);
#endif
  }
#if VM_COVERAGE
  node->toggles.sample();
#endif
}

void list_signals(void* handle, void (*visit)(void*, const WeftSignal*), void* context) {
  Node& node = *static_cast<Node*>(handle);
  const auto port = [&](const char* name, auto& storage) {
    const WeftSignal signal{"", name, &storage, sizeof storage, 0};
    visit(context, &signal);
  };
#define PORT(member, type, name) port(#name, node.model.name);
#include "ports.def"
#undef PORT

  list_public_signals(node.context, "TOP.weft_node.", visit, context);
}

}  // namespace

const WeftNodeApi* weft_node_api() {
  static const WeftNodeApi api{create, destroy, tick, list_signals};
  return &api;
}
