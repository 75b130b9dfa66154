"""Prints a declaration of the ECP5's block RAM that tells ABC how slow it is.

Yosys's own has no timing, so ABC takes a RAM's output to be as early as a register's, and puts
logic after it that cannot fit in the cycle.
"""

CLOCK_TO_OUTPUT_PS = 5700  # more than a register takes, with the long wire from the RAM
SETUP_PS = 1600  # mostly the long wire to it


def numbered(name: str, count: int) -> list[str]:
    return [f"{name}{index}" for index in range(count)]


def main() -> None:
    ports: list[str] = []
    arcs: list[str] = []
    parameters = ["RESETMODE", "ASYNC_RESET_RELEASE", "GSR"]
    parameters += [f"INITVAL_{index:02X}" for index in range(64)]
    for side in "AB":
        inputs = [f"{name}{side}" for name in ("CE", "OCE", "WE", "RST")]
        inputs += numbered(f"DI{side}", 18) + numbered(f"AD{side}", 14) + numbered(f"CS{side}", 3)
        outputs = numbered(f"DO{side}", 18)
        ports += [f"input CLK{side}, {', '.join(inputs)}", f"output {', '.join(outputs)}"]
        parameters += [f"{name}_{side}" for name in ("DATA_WIDTH", "REGMODE", "CSDECODE", "WRITEMODE")]
        parameters.append(f"CLK{side}MUX")
        arcs += [f"$setup({name}, posedge CLK{side}, {SETUP_PS});" for name in inputs]
        arcs += [f"(posedge CLK{side} => ({name} : WE{side})) = {CLOCK_TO_OUTPUT_PS};" for name in outputs]

    print(f"module DP16KD({', '.join(ports)});")
    print(*(f"parameter {name} = 0;" for name in parameters), sep="\n")
    print("specify", *arcs, "endspecify", "endmodule", sep="\n")


if __name__ == "__main__":
    main()
