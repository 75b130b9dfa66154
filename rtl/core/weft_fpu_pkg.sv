// The operations of the floating-point unit, and what its two halves hand over.
// docs/floating-point.md gives the results.
package weft_fpu_pkg;
  // The values follow the encodings, so that the decoder only has to pick bits. With two sources
  // they are {0, second[4], second[1:0]}, and with one {2'b10, second[11], first[4]}, where `first`
  // and `second` are the instruction's halfwords.
  typedef enum logic [3:0] {
    FpuAdd          = 4'b0000,
    FpuSubtract     = 4'b0001,
    FpuMultiply     = 4'b0010,
    FpuEqual        = 4'b0100,
    FpuLess         = 4'b0101,
    FpuLessOrEqual  = 4'b0110,
    FpuUnordered    = 4'b0111,
    FpuFromSigned   = 4'b1000,
    FpuFromUnsigned = 4'b1001,
    FpuToSigned     = 4'b1010,
    FpuToUnsigned   = 4'b1011
  } fpu_operation_e;

  // Where the 31 bits of a result that follow its top bit come from.
  typedef enum logic [2:0] {
    GivesRounded,  // the magnitude, as a float
    GivesInteger,  // bits 46:15 of the magnitude, which include the top bit
    GivesZeros,
    GivesOnes,
    GivesInfinity,
    GivesNan
  } fpu_gives_e;

  // A result before it is normalised and rounded.
  typedef struct packed {
    fpu_gives_e        gives;
    logic              top_bit;    // of the result: a float's sign
    logic signed [9:0] exponent;   // biased, and that of bit 47 of the magnitude
    logic [47:0]       magnitude;  // exact, but that a sum's lowest bit also stands for all below it
  } fpu_exact_t;
endpackage
