// Ctrl-C as a request to stop, and the reads and writes that it must be able to cut short.
#pragma once

#include <string_view>

namespace weft::support {

// From this call on, SIGINT, SIGTERM and SIGHUP only ask for a stop, so that a run can still report
// and finish its files. Another, when the request has stood for a second, ends the process.
void catch_interrupts();
bool interrupted();
// As interrupted(), and withdraws the request.
bool take_interrupt();

// Waits until a descriptor can be read. Returns false if a stop is asked for first.
bool wait_for_input(int descriptor);

// Writes all of `bytes`, or throws support::Error with `name`. Once a stop has been asked for, a
// reader that has gone or has stalled gets nothing more, and that is no error.
void write_all(int descriptor, std::string_view bytes, std::string_view name);
void write_to_standard_error(std::string_view text);

}  // namespace weft::support
