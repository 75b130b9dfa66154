#include "tools/toolchain/optimizer/optimizer.hpp"

#include "tools/toolchain/ir/notes.hpp"
#include "tools/toolchain/optimizer/steps.hpp"
#include "tools/toolchain/optimizer/variables.hpp"

namespace weft::toolchain {
namespace {

void remove_waste(AsmFunction& function) {
  reuse_values(function);
  remove_unused_results(function);
  combine_pairs(function);
  coalesce_moves(function);
}

void optimize_function(AsmFunction& function) {
  remove_waste(function);
  shorten_loop_ends(function);
  hoist_invariants(function);
  remove_waste(function);
  schedule_blocks(function);
}

}  // namespace

std::string optimize_assembly(const std::string& text) {
  if (!text.starts_with(kResultNote)) return text;
  AsmListing listing = read_listing(text);
  const bool has_variables = text.find("# DW_AT_location") != std::string::npos;
  // Only DWARF 5's lists of places are kept up to date.
  if (text.find("\n\t.section\t.debug_loc,") != std::string::npos) listing.functions.clear();
  const auto originals = has_variables ? listing.functions : std::vector<AsmListing::Function>{};
  for (AsmListing::Function& function : listing.functions) optimize_function(function.code);
  if (has_variables) relocate_variables(listing, originals);
  return print_listing(listing);
}

}  // namespace weft::toolchain
