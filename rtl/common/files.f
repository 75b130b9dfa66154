weft_arch_pkg.sv
weft_token_pkg.sv
weft_request_pkg.sv
