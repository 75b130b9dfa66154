// Notes which bits of a node's public signals rise and fall. Verilator's own toggle coverage tests
// each bit by itself, and so takes many minutes to build and to run.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "node_api.hpp"

class Toggles {
 public:
  void add(const WeftSignal& signal) {
    if (signal.width == 0 || signal.bytes > kMostBytes) return;
    signals_.push_back(signal);
    const auto* const first = static_cast<const uint8_t*>(signal.data);
    for (const uint8_t* byte = first; byte < first + signal.bytes; ++byte) {
      const uint8_t* const word = word_of(byte);
      if (places_.emplace(word, words_.size()).second) words_.push_back({word, read(word)});
    }
  }

  void sample() {
    for (Word& word : words_) {
      const uint64_t now = read(word.address);
      word.rose |= now & ~word.before;
      word.fell |= word.before & ~now;
      word.before = now;
    }
  }

  // A line for each signal: its path, an element's width, and its bytes' rises and falls in hex.
  void write(const std::string& path) const {
    FILE* const file = std::fopen(path.c_str(), "w");
    if (file == nullptr) return std::perror(path.c_str());
    for (const WeftSignal& signal : signals_) {
      std::string line = std::string(signal.scope) + '.' + signal.name;
      line += ' ' + std::to_string(signal.width);
      line += ' ' + hex(signal, &Word::rose) + ' ' + hex(signal, &Word::fell) + '\n';
      std::fputs(line.c_str(), file);
    }
    std::fclose(file);
  }

 private:
  static constexpr size_t kMostBytes = 256;  // Larger ones are memories.

  struct Word {
    const uint8_t* address;
    uint64_t before;
    uint64_t rose = 0;
    uint64_t fell = 0;
  };

  static const uint8_t* word_of(const uint8_t* byte) {
    return byte - reinterpret_cast<uintptr_t>(byte) % sizeof(uint64_t);
  }

  static uint64_t read(const uint8_t* address) {
    uint64_t value;
    std::memcpy(&value, address, sizeof value);
    return value;
  }

  std::string hex(const WeftSignal& signal, uint64_t Word::* changes) const {
    constexpr char kDigits[] = "0123456789abcdef";
    std::string text;
    const auto* const first = static_cast<const uint8_t*>(signal.data);
    for (const uint8_t* byte = first; byte < first + signal.bytes; ++byte) {
      const Word& word = words_[places_.at(word_of(byte))];
      const uint8_t bits = word.*changes >> 8 * (byte - word.address);
      text += {kDigits[bits >> 4], kDigits[bits & 15]};
    }
    return text;
  }

  std::vector<WeftSignal> signals_;
  std::vector<Word> words_;
  std::map<const uint8_t*, size_t> places_;  // in words_
};
