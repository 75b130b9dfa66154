// What all resources have in common: how an instruction is put to one, and how one raises events.
#pragma once

#include <weft/arch.h>

#include <cstdint>
#include <optional>
#include <string>

#include "sim/model/thread.hpp"
#include "tools/isa/isa.hpp"

namespace weft::model {

class Resources;
using isa::Opcode;

// Immediate forms go by the opcode of their register form, and all four enables by Eet.
struct Request {
  Opcode op{};
  uint8_t thread = 0;
  uint32_t id = 0;
  uint32_t data = 0;
  uint32_t bit_count = 0;  // of INPW and OUTPW
  bool unprivileged = false;

  bool is_setc(uint32_t value) const { return op == Opcode::Setc && data == value; }
  bool sets_in_use() const;
  bool configures_events() const {
    return op == Opcode::Setv || op == Opcode::Setev || op == Opcode::Eet ||
           is_setc(WEFT_SETC_IE_MODE_EVENT) || is_setc(WEFT_SETC_IE_MODE_INTERRUPT);
  }
  bool is_input() const {
    using enum Opcode;
    return op == In || op == Int || op == Inct || op == Chkct || op == Testct || op == Testwct ||
           op == Inshr || op == Inpw;
  }
};

// The SETC values that set a delay hold a count.
constexpr uint32_t kSetcCountMask = 0xFF8;
constexpr uint32_t setc_count(uint32_t value) { return (value & kSetcCountMask) >> 3; }
constexpr uint32_t setc_without_count(uint32_t value) { return value & ~kSetcCountMask; }

enum class Fault : uint8_t { None, IllegalResource, LinkError };

constexpr Fault legal_if(bool condition) {
  return condition ? Fault::None : Fault::IllegalResource;
}

// An instruction is first checked. If it is legal, the resource either pauses or performs it.
class Resource {
 public:
  Resource(Resources& owner, uint32_t identifier) : core_(owner), id_(identifier) {}
  virtual ~Resource() = default;

  virtual uint32_t id() const { return id_; }
  uint32_t type() const { return id_ & 0xFF; }
  unsigned number() const { return id_ >> 8 & 0xFF; }
  virtual bool in_use() const { return in_use_; }
  virtual void allocate(unsigned /*thread*/) { in_use_ = true; }

  virtual Fault check(const Request& request) const = 0;
  virtual bool blocks(const Request& /*request*/) const { return false; }
  // Whether a pause may also be due to buffers beyond the core.
  virtual bool may_block(const Request& /*request*/) const { return false; }
  // Whether two threads that pause with these requests get in each other's way.
  virtual bool excludes(const Request& /*one*/, const Request& /*other*/) const { return true; }
  virtual WaitKind pause(const Request& request);
  virtual uint32_t perform(const Request& request) = 0;

  // The thread that holds it, or that last used it.
  virtual std::optional<unsigned> user() const { return std::nullopt; }
  virtual std::string name() const = 0;
  virtual std::string status() const = 0;

 protected:
  Resources& core_;
  uint32_t id_;
  bool in_use_ = false;
};

// A port, timer or channel end.
class EventSource : public Resource {
 public:
  using Resource::Resource;

  virtual bool ready() const = 0;
  // Whether readiness also depends on those buffers.
  virtual bool readiness_unknown() const { return false; }
  // For how many cycles the event logic may overlook that it is ready.
  virtual unsigned notice_cycles() const { return 16; }
  virtual void fired() {}

  void allocate(unsigned thread) override;
  std::optional<unsigned> user() const override { return owner_; }
  void set_enabled(bool enabled);
  bool enabled() const { return enabled_; }
  bool armed() const;
  bool interrupts() const { return interrupts_; }
  unsigned owner() const { return owner_; }
  // The cycle in which it was last allocated, freed or given an owner.
  uint64_t taken_in() const { return taken_in_; }
  unsigned earlier_owner() const { return earlier_owner_; }  // before that
  uint32_t handler() const;
  uint32_t event_data() const;
  // Among sources of one mode, the lowest rank fires first.
  uint32_t rank() const { return type() << 16 | (id_ >> 16) << 8 | number(); }

 protected:
  void configure_events(const Request& request);
  void set_owner(unsigned thread);
  void free();
  std::string event_status() const;

 private:
  uint8_t owner_ = 0;
  uint8_t earlier_owner_ = 0;
  uint64_t taken_in_ = 0;
  uint16_t vector_ = 0;
  std::optional<uint16_t> environment_;
  bool enabled_ = false;
  bool interrupts_ = false;
};

}  // namespace weft::model
