#pragma once

#include <barrier>
#include <functional>
#include <thread>
#include <vector>

namespace weft::harness {

// Threads that run one task side by side, again and again. The caller is one of them.
class WorkerPool {
 public:
  // `task` gets the worker's number, and must not throw.
  WorkerPool(unsigned workers, std::function<void(unsigned)> task)
      : task_(std::move(task)), barrier_(workers) {
    for (unsigned number = 1; number < workers; ++number) {
      threads_.emplace_back([this, number] {
        for (barrier_.arrive_and_wait(); !closing_; barrier_.arrive_and_wait()) {
          task_(number);
          barrier_.arrive_and_wait();
        }
      });
    }
  }
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  ~WorkerPool() {
    closing_ = true;
    barrier_.arrive_and_wait();
  }

  unsigned size() const { return threads_.size() + 1; }

  void run() {
    barrier_.arrive_and_wait();
    task_(0);
    barrier_.arrive_and_wait();
  }

 private:
  std::function<void(unsigned)> task_;
  std::barrier<> barrier_;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace weft::harness
