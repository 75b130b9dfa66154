// Functions of a word's bits that several units need.
package weft_bits_pkg;
  // By halving, which keeps the logic shallow. Each step counts within groups twice as wide.
  function automatic logic [5:0] leading_zeros(logic [31:0] word);
    logic [4:0] counts[32];
    counts = '{default: '0};
    for (int step = 0; step < 5; step++) begin
      for (int i = 0; i < 16 >> step; i++) begin
        counts[i] = word[2*i+1] ? counts[2*i+1] : counts[2*i] | 5'(1 << step);
        word[i]   = word[2*i+1] || word[2*i];
      end
    end
    return word[0] ? 6'(counts[0]) : 6'd32;
  endfunction
endpackage
