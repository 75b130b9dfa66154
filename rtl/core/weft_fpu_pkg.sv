// The operations of the floating-point unit. docs/floating-point.md gives their results.
package weft_fpu_pkg;
  // The values follow the encodings. With two sources they are 0 and bits 4, 1 and 0 of the second
  // halfword. With one they are 10, bit 11 of the second halfword and bit 4 of the first.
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
endpackage
