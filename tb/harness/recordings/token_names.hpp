// The tokens that one sample of the RTL's traces shows, by name. Each is empty if there is none.
#pragma once

#include <string>
#include <weft/trace.hpp>

namespace weft::harness {

std::string token_name(uint32_t nine_bits);
std::string sent_token(const trace::fabric::LinkTrace& link);
std::string received_token(const trace::fabric::LinkTrace& link);  // or the error in its place
// What entered the channel end that the trace names: a token, or the four of a word.
std::string delivered_tokens(const trace::channel::ChanendTrace& chanend);

}  // namespace weft::harness
