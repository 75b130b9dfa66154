// `weft link encode` and `decode`: tokens and wire states as text. Words are separated by white
// space, and '#' starts a comment. Bad input throws support::Error, naming `file` and the line.
#pragma once

#include <string>
#include <string_view>

#include "tools/link/code.hpp"

namespace weft::capture {

link::Code code_named(const std::string& name);

// A line of wire states for each token, and for each cleaning token after it.
std::string encode_text(link::Code code, std::string_view tokens, const std::string& file);

// A line for each token, but for the cleaning ones.
std::string decode_text(link::Code code, std::string_view states, const std::string& file);

}  // namespace weft::capture
