#pragma once

#include "sim/model/resources/resource.hpp"

namespace weft::model {

class Timer final : public EventSource {
 public:
  using EventSource::EventSource;

  void allocate(unsigned thread) override;
  Fault check(const Request& request) const override;
  bool blocks(const Request& request) const override;
  WaitKind pause(const Request& request) override;
  uint32_t perform(const Request& request) override;
  bool ready() const override;
  std::string name() const override;
  std::string status() const override;

  // For a timer that is not ready.
  uint32_t ticks_until_ready() const;

 private:
  bool after_ = false;
  uint32_t data_ = 0;
};

}  // namespace weft::model
