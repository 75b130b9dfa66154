// What XMOS's debug adapter does for the programs of an .xe file: it loads each stage, serves calls
// of _DoSyscall, and sees a thread reach _DoException.
//
// It writes to RAM only when a thread has just retired an instruction, and before that thread's
// next one reads it. So the RTL and the model see the same, and it works on every engine.
#pragma once

#include <memory>

#include "tb/harness/engine.hpp"
#include "tools/host/ending.hpp"
#include "tools/xe/monitor.hpp"
#include "tools/xe/system_calls.hpp"

namespace weft::harness {

class DebugAdapter {
 public:
  // Loads the first stage. `system` and `engine` must outlive it.
  DebugAdapter(std::vector<xe::Stage> stages, const system::System& system, Engine& engine,
               xe::SystemCalls calls);
  ~DebugAdapter();

  // In place of Engine::attach. The observer hears only of the last stage's own instructions.
  void attach(unsigned core, model::Observer& observer);

  // Call it whenever the engine has stopped. Returns the end of the program, once that has come.
  std::optional<host::Farewell> serve();

  // Of the stage that the core is in; before the run, of the last.
  const toolchain::Image& image(unsigned core) const;

 private:
  class Core;

  void serve_call(Core& core, const model::Thread& thread);
  void take_done(Core& core);

  std::vector<xe::Stage> stages_;
  const system::System& system_;
  Engine& engine_;
  xe::SystemCalls calls_;
  std::vector<std::unique_ptr<Core>> cores_;
  size_t stage_ = 0;
  size_t cores_not_done_;
  std::optional<host::Farewell> farewell_;
};

}  // namespace weft::harness
