#include "tools/toolchain/assembler/macros.hpp"

#include <algorithm>

#include "tools/support/error.hpp"
#include "tools/toolchain/assembler/expression_parser.hpp"

namespace weft::toolchain {
namespace {

constexpr size_t kMaxParameters = 100;
// So that the limit also stops what expands to many short statements, or to none.
constexpr size_t kLeastCharge = 8;

bool opens_block(std::string_view name) {
  return name == ".macro" || name == ".rept" || name == ".irp";
}

bool closes_block(std::string_view name) { return name == ".endm" || name == ".endr"; }

// The directive of a statement, after any labels.
std::string leading_directive(Cursor& cursor) {
  std::string_view word = cursor.word();
  while (cursor.accept(":")) word = cursor.word();
  return lower_case(word);
}

}  // namespace

bool MacroExpander::swallows(const Statement& statement) {
  if (!recording_ && !is_skipping()) return false;
  Cursor cursor(statement.text);
  const std::string name = leading_directive(cursor);
  if (!recording_) {
    follow_condition(name, cursor);
    return true;
  }
  open_blocks_ += opens_block(name) - closes_block(name);
  if (open_blocks_ != 0) {
    recording_->body.push_back(statement);
    return true;
  }
  // Labels before the closing directive are part of the body.
  const size_t labels = statement.text.size() - cursor.rest().size();
  recording_->body.push_back(
      {statement.text.substr(0, statement.text.rfind(':', labels) + 1), statement.where});
  close_block();
  return true;
}

bool MacroExpander::handles(const std::string& name, Cursor& operands) {
  if (opens_block(name)) {
    open_block(name, operands);
  } else if (closes_block(name)) {
    support::fail("{} closes nothing", name);
  } else if (const auto macro = macros_.find(name); macro != macros_.end()) {
    call(macro->second, operands);
  } else {
    return follow_condition(name, operands);
  }
  return true;
}

void MacroExpander::open_block(const std::string& directive, Cursor& operands) {
  Block block{directive, builder_.where};
  if (directive == ".rept") {
    block.count = parse_constant(operands, builder_);
  } else if (directive == ".irp") {
    block.name = operands.name();
    while (operands.accept(",")) block.values.emplace_back(operands.argument());
  } else {
    block.name = lower_case(operands.name());
    if (macros_.contains(block.name)) support::fail("macro '{}' is already defined", block.name);
    while (operands.accept(",") || !operands.at_end()) {
      std::string name = operands.name();
      block.parameters.push_back(
          {std::move(name), std::string(operands.accept("=") ? operands.argument() : "")});
    }
    if (block.parameters.size() > kMaxParameters) {
      support::fail("a macro has at most {} parameters", kMaxParameters);
    }
  }
  operands.expect_end();
  recording_ = std::move(block);
  open_blocks_ = 1;
}

void MacroExpander::close_block() {
  Block block = std::move(*recording_);
  recording_.reset();
  builder_.where = block.where;
  for (int64_t i = 0; i < block.count; ++i) replay(block, {}, std::nullopt);
  for (const std::string& value : block.values) replay(block, {{block.name, value}}, std::nullopt);
  if (block.directive == ".macro") macros_[block.name] = block;
}

void MacroExpander::call(const Block& macro, Cursor& operands) {
  std::vector<Parameter> arguments = macro.parameters;
  for (size_t i = 0; !operands.at_end(); ++i) {
    if (i == arguments.size()) support::fail("too many arguments for macro '{}'", macro.name);
    if (const std::string_view value = operands.argument(); !value.empty()) {
      arguments[i].value = value;
    }
    operands.accept(",");
  }
  arguments.push_back({"@", std::to_string(expansions_++)});
  replay(macro, arguments, builder_.where);
}

// \name is an argument, \@ counts macro calls, and \() only ends a name.
void MacroExpander::replay(const Block& block, const std::vector<Parameter>& arguments,
                           std::optional<Location> where) {
  const auto substitute = [&](std::string_view text) {
    std::string result;
    for (size_t slash; (slash = text.find('\\')) != std::string_view::npos;) {
      result += text.substr(0, slash);
      text.remove_prefix(slash + 1);
      const auto* end = std::find_if(text.begin(), text.end(), [](char character) {
        return !is_name_character(character) || character == '.';
      });
      const std::string_view name = text.substr(0, text.starts_with('@') ? 1 : end - text.begin());
      const auto argument = std::find_if(arguments.begin(), arguments.end(),
                                         [&](const Parameter& each) { return each.name == name; });
      if (argument != arguments.end()) {
        charge(argument->value.size());
        result += argument->value;
        text.remove_prefix(name.size());
      } else if (text.starts_with("()")) {
        text.remove_prefix(2);
      } else {
        result += '\\';
      }
    }
    return result += text;
  };
  nest(kLeastCharge, [&] {
    for (const Statement& statement : block.body) {
      charge(std::max(statement.text.size(), kLeastCharge));
      run_({substitute(statement.text), where.value_or(statement.where)});
    }
  });
}

bool MacroExpander::follow_condition(const std::string& name, Cursor& operands) {
  const auto holds = [&] {
    const bool result = name.ends_with("def")
                            ? builder_.is_defined(operands.name()) == (name == ".ifdef")
                            : parse_constant(operands, builder_) != 0;
    operands.expect_end();
    return result;
  };
  if (name == ".if" || name == ".ifdef" || name == ".ifndef") {
    const bool skipped = is_skipping();
    const bool active = !skipped && holds();
    conditions_.push_back({builder_.where, active, skipped || active});
    return true;
  }
  if (name != ".else" && name != ".elseif" && name != ".endif") return false;
  if (conditions_.empty()) support::fail("{} without .if", name);
  if (name == ".endif") {
    conditions_.pop_back();
    return true;
  }
  Condition& condition = conditions_.back();
  condition.active = !condition.decided && (name == ".else" || holds());
  condition.decided |= condition.active;
  return true;
}

void MacroExpander::charge(size_t bytes) {
  expanded_bytes_ += bytes;
  if (expanded_bytes_ > kMaxExpandedBytes) {
    support::fail("macros and includes expand to more than the limit of {} MiB",
                  kMaxExpandedBytes >> 20);
  }
}

void MacroExpander::nest(size_t bytes, const std::function<void()>& expand) {
  if (++depth_ > kMaxNesting) {
    support::fail("macros and includes nest deeper than the limit of {}", kMaxNesting);
  }
  charge(bytes);
  expand();
  --depth_;
}

void MacroExpander::finish() {
  if (recording_) {
    builder_.where = recording_->where;
    support::fail("this {} is never closed", recording_->directive);
  }
  if (!conditions_.empty()) {
    builder_.where = conditions_.back().where;
    support::fail("this .if is never closed");
  }
}

}  // namespace weft::toolchain
