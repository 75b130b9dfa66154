// Loops Weft's serial line back to itself. Prints the CPU's console, and then what the line carried.
module bench;
  localparam CyclesPerBit = 200;

  reg        clk = 0;
  wire       line, has_character;
  wire [7:0] character;
  string     carried = "";

  always #10 clk = !clk;

  sim u_soc (
    .sys_clk(clk), .line_tx(line), .line_rx(line),
    .serial_source_valid(has_character), .serial_source_ready(1'b1), .serial_source_data(character),
    .serial_sink_valid(1'b0), .serial_sink_ready(), .serial_sink_data(8'd0)
  );

  always @(posedge clk) begin
    if (has_character && character != 0) $write("%c", character);
    if (has_character && character == 0) begin
      $write("On the line: %s", carried);
      $finish;
    end
  end

  always @(negedge line) begin : decode
    reg [7:0] value;
    repeat (CyclesPerBit / 2) @(posedge clk);
    repeat (8) begin
      repeat (CyclesPerBit) @(posedge clk);
      value = {line, value[7:1]};
    end
    carried = {carried, string'(value)};
  end

  initial begin
    repeat (5_000_000) @(posedge clk);
    $fatal(1, "the firmware never finished");
  end
endmodule
