// What the two programs agree on.
#pragma once

enum { GREETING_CHANNEL = 2, RECEIVED_CHANNEL = 3, BAUD = 250000 };
