// For Yosys's techmap. The solver only breaks assertions, so each cover becomes its opposite.
module \$cover (input A, EN);
  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
