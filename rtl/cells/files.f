weft_sync.sv
weft_skid_buffer.sv
weft_arbiter.sv
weft_age_arbiter.sv
weft_staged_mux.sv
weft_countdown.sv
weft_clock_gate.sv
