// Each Section is an ELF section. Expressions become relocations that work a stack: one for each
// term, then one that takes the result and has the source line as its addend.
#include "tools/toolchain/object/object_file.hpp"

#include <algorithm>
#include <utility>

#include "tools/support/error.hpp"

namespace weft::toolchain {
namespace {

enum RelocationType : uint8_t {
  kFirstFixup = 1,  // plus a FixupKind
  kFirstTerm = 64,  // plus an Operation
  kHighHalf = 128,  // of the constant before
  kSourceFile,      // for what follows; the addend counts the STT_FILE symbols
  kSymbolValue,     // These five belong to the null section.
  kSymbolMaximum,
  kSymbolSize,
  kSymbolStackBound,
  kSymbolMaxDepth
};

// The two pools have the flags that LLVM gives them.
constexpr uint32_t kUnitFlag = 0x0010'0000;
constexpr uint32_t kZeroedFlag = 0x0040'0000;
constexpr uint32_t kInformationFlag = 0x0080'0000;
constexpr uint32_t kDataPoolFlag = 0x1000'0000;
constexpr uint32_t kConstantPoolFlag = 0x2000'0000;
constexpr uint32_t kWritable = SHF_ALLOC | SHF_WRITE;

// ELF's type and flags for each Area.
constexpr std::array<std::pair<uint32_t, uint32_t>, kLoadedAreas + 1> kSectionKinds{{
    {SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR},
    {SHT_PROGBITS, SHF_ALLOC | kConstantPoolFlag},
    {SHT_PREINIT_ARRAY, kWritable},
    {SHT_INIT_ARRAY, kWritable},
    {SHT_FINI_ARRAY, kWritable},
    {SHT_PROGBITS, kWritable | kDataPoolFlag},
    {SHT_PROGBITS, kWritable | kDataPoolFlag | kZeroedFlag},
    {SHT_PROGBITS, kInformationFlag},
}};

class ObjectWriter {
 public:
  explicit ObjectWriter(const Object& object) : object_(object), indices_(object.symbols.size()) {}

  std::string write() {
    for (const std::string& name : object_.files) {
      file_.symbols.push_back({name, 0, 0, STB_LOCAL, STT_FILE, ElfSymbol::kAbsolute});
    }
    add_symbols(true);
    add_symbols(false);
    for (const Section& section : object_.sections) {
      const auto [type, flags] = kSectionKinds[static_cast<size_t>(section.area)];
      file_.sections.push_back({section.name, type, flags | (section.is_unit ? kUnitFlag : 0), 0,
                                section.alignment, 0, pack_records(section.bytes)});
    }
    for (uint32_t i = 0; i < object_.sections.size(); ++i) {
      for (const Fixup& fixup : object_.sections[i].fixups) {
        add(fixup.offset, fixup.value, kFirstFixup + static_cast<int>(fixup.kind), 0, fixup.where);
      }
      finish_relocations(".rela" + object_.sections[i].name, i + 1);
    }
    for (SymbolIndex i = 0; i < object_.symbols.size(); ++i) add_properties(i);
    finish_relocations(".rela.symbols", 0);
    return write_elf(std::move(file_));
  }

 private:
  void add_symbols(bool locals) {
    for (SymbolIndex i = 0; i < object_.symbols.size(); ++i) {
      const ObjectSymbol& symbol = object_.symbols[i];
      if ((symbol.binding == Binding::Local) != locals) continue;
      indices_[i] = file_.symbols.size();
      ElfSymbol& added = file_.symbols.emplace_back();
      added.name = symbol.name;
      added.value = constant_value(symbol.value).value_or(symbol.offset);
      if (!locals) added.binding = symbol.binding == Binding::Weak ? STB_WEAK : STB_GLOBAL;
      added.type = elf_symbol_type(symbol.kind);
      if (symbol.section != kNone) added.section = symbol.section + 1;
      if (!symbol.value.empty()) added.section = ElfSymbol::kAbsolute;
    }
  }

  void add_properties(SymbolIndex index) {
    const ObjectSymbol& symbol = object_.symbols[index];
    const auto add_property = [&](const Expression& value, unsigned type) {
      if (!value.empty()) add(0, value, type, indices_[index], symbol.where);
    };
    add_property(symbol.value, symbol.binding == Binding::Maximum ? kSymbolMaximum : kSymbolValue);
    add_property(symbol.size, kSymbolSize);
    add_property(symbol.stack_bound, kSymbolStackBound);
    add_property(symbol.max_depth, kSymbolMaxDepth);
  }

  void add(uint32_t offset, const Expression& value, unsigned type, uint32_t symbol,
           Location where) {
    const auto push = [&](unsigned pushed_type, uint32_t pushed_symbol, int64_t addend) {
      relocations_.push_back(
          {offset, ELF32_R_INFO(pushed_symbol, pushed_type), static_cast<int32_t>(addend)});
    };
    for (const Term& term : value) {
      const unsigned term_type = kFirstTerm + static_cast<int>(term.operation);
      if (term.names_symbol()) {
        push(term_type, indices_[term.operand], 0);
      } else {
        push(term_type, 0, term.operand);
        if (term.operand != static_cast<int32_t>(term.operand)) {
          push(kHighHalf, 0, term.operand >> 32);
        }
      }
    }
    if (std::exchange(source_file_, where.file) != where.file) push(kSourceFile, 0, where.file);
    push(type, symbol, where.line);
  }

  void finish_relocations(const std::string& name, uint32_t section) {
    if (relocations_.empty()) return;
    file_.sections.push_back({name, SHT_RELA, 0, 0, 4, section, pack_records(relocations_)});
    relocations_.clear();
  }

  const Object& object_;
  std::vector<uint32_t> indices_;
  ElfFile file_;
  std::vector<Elf32_Rela> relocations_;
  uint32_t source_file_ = 0;
};

class ObjectReader {
 public:
  ObjectReader(const ElfFile& file, const std::string& name) : file_(file), object_{name} {}

  Object read() {
    for (size_t i = 1; i < file_.sections.size() && file_.sections[i].flags != 0; ++i) {
      read_section(file_.sections[i]);
    }
    for (size_t i = 1; i < file_.symbols.size(); ++i) read_symbol(file_.symbols[i]);
    require(!object_.files.empty());
    for (const ElfSection& section : file_.sections) {
      if (section.type != SHT_RELA) continue;
      require(section.info <= object_.sections.size());
      for (const auto& entry : unpack_records<Elf32_Rela>(section.data)) {
        read_relocation(entry, section.info);
      }
    }
    return std::move(object_);
  }

 private:
  void require(bool condition) const {
    if (!condition) support::fail("{}: the object file is damaged", object_.name);
  }

  void read_section(const ElfSection& section) {
    const auto* kind = std::find(kSectionKinds.begin(), kSectionKinds.end(),
                                 std::pair{section.type, section.flags & ~kUnitFlag});
    require(kind != kSectionKinds.end() && std::has_single_bit(section.alignment) &&
            section.alignment <= kMaxAlignment);
    object_.sections.push_back({section.name, static_cast<Area>(kind - kSectionKinds.begin()),
                                (section.flags & kUnitFlag) != 0, section.alignment,
                                unpack_records<uint8_t>(section.data)});
  }

  void read_symbol(const ElfSymbol& symbol) {
    if (symbol.type == STT_FILE) {
      require(object_.symbols.empty());
      object_.files.push_back(symbol.name);
      return;
    }
    ObjectSymbol& added = object_.symbols.emplace_back();
    added.name = symbol.name;
    if (symbol.binding != STB_LOCAL) {
      added.binding = symbol.binding == STB_WEAK ? Binding::Weak : Binding::Global;
    }
    added.kind = symbol_kind(symbol.type);
    if (symbol.section == SHN_UNDEF || symbol.section == ElfSymbol::kAbsolute) return;
    added.section = symbol.section - 1;
    added.offset = symbol.value;
    require(added.section < object_.sections.size() &&
            added.offset <= object_.sections[added.section].bytes.size());
  }

  SymbolIndex symbol_of(const Elf32_Rela& entry) const {
    const SymbolIndex index = ELF32_R_SYM(entry.r_info) - 1 - object_.files.size();
    require(index < object_.symbols.size());
    return index;
  }

  void read_relocation(const Elf32_Rela& entry, uint32_t section) {
    const unsigned type = ELF32_R_TYPE(entry.r_info);
    const Location where{source_file_, static_cast<uint32_t>(entry.r_addend)};
    if (type < kFirstTerm) {
      require(section != 0 && type - kFirstFixup <= static_cast<unsigned>(kLastFixupKind));
      add_fixup(object_.sections[section - 1], static_cast<FixupKind>(type - kFirstFixup),
                entry.r_offset, where);
    } else if (type < kHighHalf) {
      require(type - kFirstTerm <= static_cast<unsigned>(Operation::Select));
      Term term{static_cast<Operation>(type - kFirstTerm), entry.r_addend};
      if (term.names_symbol()) term.operand = symbol_of(entry);
      require(depth_ >= operand_count(term.operation));
      depth_ = depth_ + 1 - operand_count(term.operation);
      terms_.push_back(term);
    } else if (type == kHighHalf) {
      require(!terms_.empty() && terms_.back().operation == Operation::Constant);
      terms_.back().operand = int64_t{entry.r_addend} << 32 | (terms_.back().operand & UINT32_MAX);
    } else if (type == kSourceFile) {
      source_file_ = entry.r_addend;
      require(source_file_ < object_.files.size());
    } else {
      require(type <= kSymbolMaxDepth);
      add_property(object_.symbols[symbol_of(entry)], type, where);
    }
  }

  Expression take_expression(size_t values) {
    require(std::exchange(depth_, 0) == values);
    return std::exchange(terms_, {});
  }

  void add_fixup(Section& section, FixupKind kind, uint32_t offset, Location where) {
    const Fixup* last = section.fixups.empty() ? nullptr : &section.fixups.back();
    require(size_t{offset} + placeholder_size(kind) <= section.bytes.size() &&
            (last == nullptr || last->offset + placeholder_size(last->kind) <= offset));
    if (is_operand(kind)) {
      const auto instruction = isa::decode(std::span(section.bytes).subspan(offset));
      require(instruction && instruction->size == placeholder_size(kind));
    }
    size_t values = kind <= FixupKind::StackExtra || is_data(kind) ? 1 : 0;
    if (kind == FixupKind::JumpTable || kind == FixupKind::Line || kind == FixupKind::ThreadEntry) {
      values = depth_;
    }
    section.fixups.push_back({kind, offset, take_expression(values), where});
  }

  void add_property(ObjectSymbol& symbol, unsigned type, Location where) {
    symbol.where = where;
    if (type == kSymbolSize) {
      symbol.size = take_expression(1);
    } else if (type == kSymbolStackBound) {
      symbol.stack_bound = take_expression(1);
    } else if (type == kSymbolMaxDepth) {
      symbol.max_depth = take_expression(1);
    } else {
      require(symbol.section == kNone);
      symbol.value = take_expression(1);
      if (type == kSymbolMaximum) symbol.binding = Binding::Maximum;
    }
  }

  const ElfFile& file_;
  Object object_;
  Expression terms_;
  size_t depth_ = 0;
  uint32_t source_file_ = 0;
};

}  // namespace

std::string serialize_object(const Object& object) { return ObjectWriter(object).write(); }

Object parse_object(const ElfFile& file, const std::string& name) {
  return ObjectReader(file, name).read();
}

}  // namespace weft::toolchain
