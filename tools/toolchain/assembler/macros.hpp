#pragma once

#include <functional>

#include "tools/toolchain/assembler/cursor.hpp"
#include "tools/toolchain/assembler/statements.hpp"

namespace weft::toolchain {

inline constexpr unsigned kMaxNesting = 100;
// Of all the text that macros, repetitions and .include add to one source.
inline constexpr size_t kMaxExpandedBytes = size_t{16} << 20;

// Carries out .macro, .rept, .irp and .if.
class MacroExpander {
 public:
  // `run` assembles a statement that comes out of an expansion.
  MacroExpander(ObjectBuilder& builder, std::function<void(const Statement&)> run)
      : builder_(builder), run_(std::move(run)) {}

  // Whether the statement belongs to a body being recorded or to a branch that is not taken.
  bool swallows(const Statement& statement);
  // Whether `name` is one of its directives or a macro, which it has then carried out.
  bool handles(const std::string& name, Cursor& operands);
  // Calls `expand` one level deeper, within the limits.
  void nest(size_t bytes, const std::function<void()>& expand);
  // Fails if a block is still open.
  void finish();

 private:
  struct Parameter {
    std::string name;
    std::string value;
  };

  struct Block {
    std::string directive;
    Location where;
    std::string name{};
    std::vector<Parameter> parameters{};
    std::vector<std::string> values{};  // of .irp
    int64_t count = 0;                  // of .rept
    std::vector<Statement> body{};
  };

  struct Condition {
    Location where;
    bool active;
    bool decided;  // a branch was taken, or the whole is being skipped
  };

  void open_block(const std::string& directive, Cursor& operands);
  void close_block();
  void call(const Block& macro, Cursor& operands);
  void replay(const Block& block, const std::vector<Parameter>& arguments,
              std::optional<Location> where);
  bool follow_condition(const std::string& name, Cursor& operands);
  bool is_skipping() const { return !conditions_.empty() && !conditions_.back().active; }
  void charge(size_t bytes);

  ObjectBuilder& builder_;
  std::function<void(const Statement&)> run_;
  std::unordered_map<std::string, Block> macros_;
  std::vector<Condition> conditions_;
  std::optional<Block> recording_;
  unsigned open_blocks_ = 0;
  unsigned depth_ = 0;
  size_t expansions_ = 0;
  size_t expanded_bytes_ = 0;
};

}  // namespace weft::toolchain
