// Finds the shared library of a Verilated design, or builds it. A library is named after all that
// went into it, so any checkout or installation with the same sources shares one cache.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace weft::verilated {

// All that decides what a library holds. Among the files are node.mk, and node.cpp for it to build.
struct Recipe {
  std::string kind;                          // "node" or "device"
  std::map<std::string, std::string> files;  // contents, by relative path
  std::vector<std::string> command;          // Verilator's
  std::string optimisation;
};

// `what` names it to the user, if it has to be built.
std::filesystem::path library_for(const Recipe& recipe, const std::string& what);

}  // namespace weft::verilated
