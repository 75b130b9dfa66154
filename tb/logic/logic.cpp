// The library around a user's Verilated module. `weft` compiles it, beside what Verilator writes.
#include <verilated.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <string>

#include "Vnode.h"
#include "logic/logic_api.hpp"
#include "node/public_signals.hpp"

namespace {

struct Context : VerilatedContext {
  Context() {
    threads(1);
    Verilated::threadContextp(this);
  }
};

struct Logic {
  Context context;
  Vnode model{&context};
  std::string failure;
};

[[noreturn]] void end_run(const char* file, int line, const std::string& cause) {
  const bool has_place = file != nullptr && *file != '\0';
  throw std::runtime_error((has_place ? file + (':' + std::to_string(line)) + ": " : "") + cause);
}

void* create() { return new Logic; }

// Final blocks may print, and may fail when it is too late to say so.
void destroy(void* handle) {
  auto* logic = static_cast<Logic*>(handle);
  Verilated::threadContextp(&logic->context);
  try {
    logic->model.final();
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  delete logic;
}

const char* evaluate(void* handle, WeftLogicPorts* ports) {
  Logic& logic = *static_cast<Logic*>(handle);
  Vnode& model = logic.model;
  Verilated::threadContextp(&logic.context);
  logic.context.time(ports->picoseconds);
  model.clk_i = ports->clock;
  model.rst_ni = ports->reset_n;
  std::copy(std::begin(ports->levels_in), std::end(ports->levels_in), model.levels_i.data());
  model.wb_cyc_i = model.wb_stb_i = ports->strobe;
  model.wb_we_i = ports->write;
  model.wb_sel_i = ports->select;
  model.wb_adr_i = ports->address;
  model.wb_dat_i = ports->data_in;
  try {
    model.eval();
  } catch (const std::runtime_error& error) {
    logic.failure = error.what();
    return logic.failure.c_str();
  }
  std::copy_n(model.levels_o.data(), std::size(ports->levels_out), ports->levels_out);
  ports->ack = model.wb_ack_o;
  ports->error = model.wb_err_o;
  ports->data_out = model.wb_dat_o;
  return nullptr;
}

void list_signals(void* handle, void (*visit)(void*, const WeftSignal*), void* context) {
  list_public_signals(static_cast<Logic*>(handle)->context, "TOP.weft_logic.", visit, context);
}

}  // namespace

// Verilator's own versions of these would end the whole process, with no recordings.
void vl_finish(const char* file, int line, const char*) { end_run(file, line, "$finish"); }
void vl_stop(const char* file, int line, const char*) {
  end_run(file, line, "an assertion failed, or $error, $fatal or $stop was called");
}
void vl_fatal(const char* file, int line, const char*, const char* cause) {
  end_run(file, line, cause);
}
void vl_warn(const char* file, int line, const char*, const char* cause) {
  end_run(file, line, cause);
}

const WeftLogicApi* weft_logic_api() {
  static const WeftLogicApi api{create, destroy, evaluate, list_signals};
  return &api;
}
