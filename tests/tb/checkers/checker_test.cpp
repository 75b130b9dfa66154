// The checker must refuse each kind of wrong trace. The traces are made from a free run.
#include "tb/checkers/core/core_checker.hpp"

#include <functional>

#include "tests/sim/model/loaded_core.hpp"
#include "tests/support/catch.hpp"

namespace weft::test {
namespace {

using trace::core::Retire;
using trace::core::RetireKind;

constexpr model::PinWords kLow{};

struct Sample {
  uint64_t cycle = 0;
  Retire retire;
  trace::resource::ResourceTrace resources;
  trace::channel::ChanendTrace chanends;
};

using Samples = std::vector<Sample>;

struct Recorder final : model::Observer {
  bool retired(uint64_t cycle, const model::Retirement& retired) override {
    Sample& sample = samples.emplace_back();
    sample.cycle = cycle;
    sample.resources.set_now(cycle / 2);
    sample.resources.set_reference_ticked(true);
    sample.resources.set_fired(retired.ed);
    Retire& retire = sample.retire;
    retire.set_kind(static_cast<RetireKind>(retired.kind));
    retire.set_pc(retired.pc);
    retire.set_sr(retired.sr);
    retire.set_trap_type(retired.trap_type);
    retire.set_ed(retired.ed);
    trace::core::RegisterWrite write;
    write.set_valid(retired.first.valid);
    write.set_number(retired.first.number);
    write.set_value(retired.first.value);
    retire.set_first(write);
    trace::core::Store store;
    store.set_bytes(retired.store.bytes);
    store.set_address(retired.store.address);
    store.set_data(retired.store.data);
    retire.set_store(store);
    return true;
  }

  Samples samples;
};

// Lets `spoil` change the program's trace, and gives what the checker then says.
std::string verdict(std::string_view assembly, const std::function<void(Samples&)>& spoil) {
  Recorder recorder;
  model::Core source = loaded_core(assembly);
  source.attach(&recorder);
  source.run(1500);
  spoil(recorder.samples);

  model::Core core = loaded_core(assembly);
  checkers::CoreChecker checker(core);
  try {
    for (const Sample& sample : recorder.samples) {
      trace::core::CoreTrace core_trace;
      core_trace.set_retire(sample.retire);
      checker.step(sample.cycle, core_trace, sample.resources, sample.chanends, {kLow, kLow, kLow});
    }
    checker.check_at_rest();
  } catch (const checkers::Mismatch& mismatch) {
    return mismatch.what();
  }
  return "agrees";
}

void leave(Samples& /*samples*/) {}

}  // namespace

TEST_CASE("the checker names both values of a wrong instruction") {
  const auto on = [](const std::function<void(Samples&)>& spoil) {
    return verdict("ldc r1, 5; ldap r11, word; stw r1, r11[0]; waiteu; .align 4; word: .long 0",
                   spoil);
  };
  const auto with_write = [&](unsigned number, uint32_t value) {
    return on([&](Samples& s) {
      auto write = s[0].retire.first();
      write.set_number(number);
      write.set_value(value);
      s[0].retire.set_first(write);
    });
  };
  CHECK(on(leave) == "agrees");
  CHECK(with_write(1, 4) == "write to r1: RTL 0x00000004, model 0x00000005, in `ldc r1, 5`");
  CHECK(with_write(2, 5).starts_with("write to r2: RTL 0x00000005, model 0x00000000"));
  CHECK(with_write(2, 0).starts_with("write to r1: RTL none, model 0x00000005"));
  CHECK(on([](Samples& s) {
          s.erase(s.begin());
        }).starts_with("pc: RTL 0x00010002, model 0x00010000"));
  CHECK(on([](Samples& s) {
          s[2].retire.set_store({});
        }).starts_with("store: RTL none, model 0x00000005"));
  CHECK(on([](Samples& s) {
          s[3].retire.set_sr(0);
        }).starts_with("sr: RTL 0x00000000, model 0x00000001"));
  CHECK(on([](Samples& s) { s[1].retire.set_thread(1); }).find("has it free") != std::string::npos);
  CHECK(on([](Samples& s) {
          s[2].resources.set_now(100);
        }).starts_with("timer: RTL 100 and a step, model 270"));
  CHECK(on([](Samples& s) { s.pop_back(); }).starts_with("thread: RTL leaves it asleep"));
}

TEST_CASE("the checker refuses a pause with no reason, and an input that should have paused") {
  constexpr std::string_view kProgram = "getr r0, 5; in r1, res[r0]; in r1, res[r0]";
  CHECK(verdict(kProgram, leave) == "agrees");
  CHECK(verdict(kProgram, [](Samples& s) {
          s[1].retire.set_kind(RetireKind::RetirePaused);
        }).starts_with("outcome: RTL paused, model completed"));
  CHECK(verdict(kProgram, [](Samples& s) {
          s[2].retire.set_kind(RetireKind::RetireDone);
        }).starts_with("outcome: RTL completed, model paused"));
}

TEST_CASE("the checker refuses an event that is missed, unarmed or out of turn") {
  constexpr std::string_view kProgram = R"(
    getr r0, 1; getr r1, 1; ldap r11, event; setv res[r0], r11; setv res[r1], r11
    eeu res[r0]; eeu res[r1]; ldc r2, 0; ldc r2, 0; setsr 1; clrsr 1
    event: clre; waiteu)";
  constexpr size_t kEvent = 10;
  CHECK(verdict(kProgram, leave) == "agrees");
  CHECK(verdict(kProgram, [](Samples& s) {
          s[kEvent].retire.set_kind(RetireKind::RetireDone);
        }).starts_with("event: RTL took none, model fires timer 0"));
  CHECK(verdict(kProgram, [](Samples& s) {
          s[kEvent].resources.set_fired(0x101);
        }).starts_with("event: RTL fired timer 1, model gives priority to timer 0"));
  CHECK(verdict(kProgram, [](Samples& s) {
          s.erase(s.begin() + kEvent - 1);
        }).starts_with("event: RTL fired timer 0, model has not armed it"));
}

TEST_CASE("the checker compares the tokens that an output moves") {
  const auto moving = [](unsigned channel, uint32_t token) {
    return verdict("getr r0, 2; setd res[r0], r0; outct res[r0], 1; waiteu", [&](Samples& s) {
      s[2].chanends.set_route(trace::channel::Route::RouteLocal);
      s[2].chanends.set_opened(true);
      s[2].chanends.set_moved(true);
      s[2].chanends.set_channel(channel);
      s[2].chanends.set_data(token);
    });
  };
  CHECK(moving(0, 0x101) == "agrees");
  CHECK(moving(0, 0x001).starts_with("tokens: RTL D01 to channel end 0 on a new route, model C01"));
  CHECK(moving(1, 0x101).starts_with("tokens: RTL C01 to channel end 1"));
}

}  // namespace weft::test
