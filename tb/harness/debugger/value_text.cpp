#include "tb/harness/debugger/value_text.hpp"

#include <dwarf.h>

#include <algorithm>

#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

constexpr unsigned kDeepestValue = 50;

std::string escaped_character(uint8_t byte, char quote) {
  constexpr std::string_view kSpecial = "\n\t\r\\";
  if (const size_t at = kSpecial.find(static_cast<char>(byte)); at != std::string_view::npos) {
    return {'\\', "ntr\\"[at]};
  }
  if (static_cast<char>(byte) == quote) return {'\\', quote};
  return byte >= ' ' && byte <= '~' ? std::string(1, byte) : fmt::format("\\{:03o}", byte);
}

class ValueWriter {
 public:
  ValueWriter(const SourceFrame& frame, ValueStyle style)
      : frame_(frame), style_(style), elements_left_(style.most_elements) {}

  // Shows a failure in place of the value.
  std::string guarded(const std::function<Value()>& find) {
    if (depth_ == kDeepestValue) return "...";
    ++depth_;
    std::string result;
    try {
      result = text(find());
    } catch (const OptimisedOut&) {
      result = kOptimisedOut;
    } catch (const support::Error& error) {
      result = fmt::format("<{}>", error.what());
    }
    --depth_;
    return result;
  }

 private:
  std::string text(const Value& value) {
    const Type& type = *value.type;
    const auto is_missing = [](const auto& byte) { return !byte; };
    if (!value.address && std::ranges::all_of(value.bytes, is_missing)) throw OptimisedOut{};
    // One complaint does for all the members or elements.
    if (value.address && type.size != 0 && type.kind != Type::Kind::kFunction) {
      frame_.bits_of(frame_.part_of(value, integer_type(1, false), 0));
    }
    switch (type.kind) {
      case Type::Kind::kFloat:
        if (type.size != sizeof(float)) return fmt::format("{}", frame_.float_of(value));
        return fmt::format("{}", static_cast<float>(frame_.float_of(value)));
      case Type::Kind::kPointer:
        return pointer_text(frame_.bits_of(value), *type.target);
      case Type::Kind::kReference:
        return guarded(
            [&] { return frame_.part_of({nullptr, frame_.bits_of(value)}, type.target, 0); });
      case Type::Kind::kFunction:
        return pointer_text(value.address.value_or(0), type);
      case Type::Kind::kArray:
        return array_text(value);
      case Type::Kind::kStructure:
        return structure_text(value);
      case Type::Kind::kOther:
        if (type.size == 0) support::fail("its type is not known; give one with a cast");
        return array_text(frame_.part_of(value, array_of(integer_type(1, false), type.size), 0));
      default:
        return integer_text(frame_.bits_of(value), type);
    }
  }

  std::string integer_text(uint64_t bits, const Type& type) const {
    if (style_.is_hexadecimal) return fmt::format("{:#x}", extend_bits(bits, 8 * type.size, false));
    if (type.kind == Type::Kind::kBoolean && bits <= 1) return bits != 0 ? "true" : "false";
    if (type.kind == Type::Kind::kEnumeration) {
      for (const Dwarf_Die& enumerator : children_of(*type.entry)) {
        const auto number = number_attribute(enumerator, DW_AT_const_value);
        if (number && extend_bits(*number, 8 * type.size, type.is_signed) == bits) {
          return name_of(enumerator);
        }
      }
    }
    std::string number =
        type.is_signed ? std::to_string(static_cast<int64_t>(bits)) : std::to_string(bits);
    if (type.kind != Type::Kind::kCharacter) return number;
    return fmt::format("{} '{}'", number, escaped_character(bits, '\''));
  }

  std::string pointer_text(uint32_t address, const Type& target) {
    if (address == 0) return "0x0";
    if (target.kind == Type::Kind::kCharacter) {
      std::string characters;
      try {
        characters = string_text({nullptr, address}, std::nullopt);
      } catch (const support::Error& error) {
        characters = fmt::format("<{}>", error.what());
      }
      return fmt::format("{:#010x} {}", address, characters);
    }
    for (const toolchain::Symbol& symbol : frame_.info.image().symbols) {
      if (symbol.kind == toolchain::SymbolKind::Constant || address - symbol.value >= symbol.size) {
        continue;
      }
      return fmt::format("{:#010x} <{}{}>", address, toolchain::demangle(symbol.name),
                         address == symbol.value ? "" : fmt::format("+{}", address - symbol.value));
    }
    return fmt::format("{:#010x}", address);
  }

  // Without a count it ends at a zero. With one, only the zeros at its end are left out.
  std::string string_text(const Value& start, std::optional<uint32_t> count) const {
    const TypePointer byte_type = integer_type(1, false);
    std::string text;
    size_t zeros = 0;
    for (uint32_t i = 0; i != count; ++i) {
      const uint8_t byte = frame_.bits_of(frame_.part_of(start, byte_type, i));
      if (byte == 0 && !count) break;
      if (byte != 0 && i >= style_.most_elements) return '"' + text + "\"...";
      for (; byte != 0 && zeros != 0; --zeros) text += escaped_character(0, '"');
      if (byte != 0) text += escaped_character(byte, '"');
      zeros += byte == 0 ? 1 : 0;
    }
    return '"' + text + '"';
  }

  std::string array_text(const Value& array) {
    const TypePointer element = frame_.info.complete(array.type->target);
    if (!array.type->count) return pointer_text(array.address.value_or(0), *element);
    if (element->kind == Type::Kind::kCharacter && !style_.is_hexadecimal) {
      return string_text(array, array.type->count);
    }
    return list_text(*array.type->count, [&](size_t index) {
      return guarded([&] { return frame_.part_of(array, element, index * element->size); });
    });
  }

  std::string structure_text(const Value& structure) {
    if (has_attribute(*structure.type->entry, DW_AT_declaration)) {
      support::fail("no file that was built with -g defines {}", structure.type->name);
    }
    std::vector<Member> members = members_of(*structure.type);
    std::erase_if(members, [](const Member& member) { return member.name.starts_with("_vptr"); });
    return list_text(members.size(), [&](size_t index) {
      const Member& member = members[index];
      const std::string name = member.name.empty() ? member.type->name : member.name;
      return (name.empty() ? "" : name + " = ") +
             guarded([&] { return frame_.member_of(structure, member); });
    });
  }

  std::string list_text(size_t count, const std::function<std::string(size_t)>& item) {
    std::string text = "{";
    for (size_t index = 0; index < count; ++index) {
      if (index != 0) text += ", ";
      if (elements_left_ == 0) return text + "...}";
      --elements_left_;
      text += item(index);
    }
    return text + '}';
  }

  const SourceFrame& frame_;
  ValueStyle style_;
  unsigned elements_left_;
  unsigned depth_ = 0;
};

}  // namespace

std::string value_text(const SourceFrame& frame, const Value& value, ValueStyle style) {
  return ValueWriter(frame, style).guarded([&] { return value; });
}

std::string variable_text(const SourceFrame& frame, Dwarf_Die variable, ValueStyle style) {
  return name_of(variable) + " = " +
         ValueWriter(frame, style).guarded([&] { return frame.value_of(variable); });
}

}  // namespace weft::harness
