#pragma once

namespace weft::harness {

// From this call on, SIGINT and SIGTERM ask for a stop, so that a run can still report and finish
// its files. A second one before take_interrupt() ends the process.
void catch_interrupts();
bool take_interrupt();

}  // namespace weft::harness
