// Constants of the architecture. The build turns each `SomeName` into the macro WEFT_SOME_NAME of
// <weft/arch.h>, for C++, C and assembly, so every value here is a plain literal.
package weft_arch_pkg;
  // verilator lint_off UNUSEDPARAM
  // Some are for software alone, and a block that stands alone uses only a few.

  // Scheduling, in cycles. A latency is the number of slots after an instruction that cannot use
  // its result.
  localparam int unsigned Period          = 7;
  localparam int unsigned MaxThreads      = 8;
  localparam int unsigned BurstLimit      = 16;
  localparam int unsigned LatencyShift    = 1;
  localparam int unsigned LatencyLoad     = 2;
  localparam int unsigned LatencyMultiply = 2;
  localparam int unsigned LatencyCrc      = 3;

  // Latencies of the floating-point unit: of its arithmetic and conversions, and of its comparisons.
  localparam int unsigned LatencyFloat        = 5;
  localparam int unsigned LatencyFloatCompare = 1;

  // A timed thread's divide, from its issue to that of the next instruction: alone; what each other
  // thread that divides can add; and in fixed slots, as a count of the thread's own slots.
  localparam int unsigned DivideCycles     = 50;
  localparam int unsigned DividerOccupancy = 36;
  localparam int unsigned FixedDivideSlots = 40;

  // Paced threads share out a frame of cycles. The rest are cycles from the issue of a paced thread's
  // instruction to that of its next, at least: when the next must wait for it, when the next must be
  // fetched afresh, when a resource sends it back, and when it is a divide.
  localparam int unsigned Frame              = 8;
  localparam int unsigned PacedWaitCycles    = 4;
  localparam int unsigned PacedRefetchCycles = 8;
  localparam int unsigned PacedRetryCycles   = 12;
  localparam int unsigned PacedDivideCycles  = 320;

  // Memory map.
  localparam logic [31:0] RamBase      = 32'h0001_0000;
  localparam logic [31:0] MaxRamBytes  = 32'h0001_0000;
  localparam logic [31:0] WishboneBase = 32'h8000_0000;
  localparam logic [31:0] KcallOffset  = 32'h0000_0040;

  // Register numbers.
  localparam logic [3:0] RegR11 = 4'd11;
  localparam logic [3:0] RegCp  = 4'd12;
  localparam logic [3:0] RegDp  = 4'd13;
  localparam logic [3:0] RegSp  = 4'd14;
  localparam logic [3:0] RegLr  = 4'd15;

  // Bit positions in the status register.
  localparam int unsigned SrEeble   = 0;
  localparam int unsigned SrIeble   = 1;
  localparam int unsigned SrInenb   = 2;
  localparam int unsigned SrInint   = 3;
  localparam int unsigned SrInk     = 4;
  localparam int unsigned SrSink    = 5;
  localparam int unsigned SrWaiting = 6;
  localparam int unsigned SrFast    = 7;
  localparam int unsigned SrBurst   = 12;

  // Exception types.
  localparam logic [3:0] EtLinkError          = 4'd1;
  localparam logic [3:0] EtIllegalPc          = 4'd2;
  localparam logic [3:0] EtIllegalInstruction = 4'd3;
  localparam logic [3:0] EtIllegalResource    = 4'd4;
  localparam logic [3:0] EtLoadStore          = 4'd5;
  localparam logic [3:0] EtIllegalPs          = 4'd6;
  localparam logic [3:0] EtArithmetic         = 4'd7;
  localparam logic [3:0] EtEcall              = 4'd8;
  localparam logic [3:0] EtResourceDep        = 4'd9;
  localparam logic [3:0] EtKcall              = 4'd15;

  // Resource types: bits 7:0 of an identifier.
  localparam logic [7:0] TypePort    = 8'h00;
  localparam logic [7:0] TypeTimer   = 8'h01;
  localparam logic [7:0] TypeChanend = 8'h02;
  localparam logic [7:0] TypeSync    = 8'h03;
  localparam logic [7:0] TypeThread  = 8'h04;
  localparam logic [7:0] TypeLock    = 8'h05;
  localparam logic [7:0] TypeClock   = 8'h06;
  localparam logic [7:0] TypePs      = 8'h0B;
  localparam logic [7:0] TypeConfig  = 8'h0C;

  // Processor state registers.
  localparam logic [15:0] PsRamBase        = 16'h000B;
  localparam logic [15:0] PsVectorBase     = 16'h010B;
  localparam logic [15:0] PsXcoreCtrl0     = 16'h020B;
  localparam logic [15:0] PsBootConfig     = 16'h030B;
  localparam logic [15:0] PsBootStatus     = 16'h040B;
  localparam logic [15:0] PsSecurityConfig = 16'h050B;
  localparam logic [15:0] PsLastOscillator = 16'h0A0B;
  localparam logic [15:0] PsCtrl           = 16'hF00B;
  localparam logic [15:0] PsFlag           = 16'hF10B;
  localparam logic [15:0] PsPace           = 16'hF20B;

  // Bit positions in PsCtrl.
  localparam int unsigned CtrlPrivCheck  = 0;
  localparam int unsigned CtrlRemote     = 1;
  localparam int unsigned CtrlFixedSlots = 2;

  // Lowest bit of each field of PsPace: the first four as it is read, the last two as it is written.
  localparam int unsigned PaceClaimed      = 0;
  localparam int unsigned PaceOwn          = 8;
  localparam int unsigned PacePlainThreads = 16;
  localparam int unsigned PaceAvailable    = 24;
  localparam int unsigned PaceExpected     = 0;
  localparam int unsigned PaceRequest      = 8;

  // Clock block sources other than a port.
  localparam logic [15:0] ClockSourceRef  = 16'h0001;
  localparam logic [15:0] ClockSourceCore = 16'h0101;

  // SETC values. The three delays take a count in bits 11:3.
  localparam logic [15:0] SetcInuseOff        = 16'h0000;
  localparam logic [15:0] SetcInuseOn         = 16'h0008;
  localparam logic [15:0] SetcCondNone        = 16'h0001;
  localparam logic [15:0] SetcCondAfter       = 16'h0009;
  localparam logic [15:0] SetcCondEq          = 16'h0011;
  localparam logic [15:0] SetcCondNeq         = 16'h0019;
  localparam logic [15:0] SetcCondGr          = 16'h0021;
  localparam logic [15:0] SetcCondLs          = 16'h0029;
  localparam logic [15:0] SetcCondTransition  = 16'h0031;
  localparam logic [15:0] SetcCondOutrdy      = 16'h0039;
  localparam logic [15:0] SetcIeModeEvent     = 16'h0002;
  localparam logic [15:0] SetcIeModeInterrupt = 16'h000A;
  localparam logic [15:0] SetcDriveDrive      = 16'h0003;
  localparam logic [15:0] SetcDrivePullDown   = 16'h000B;
  localparam logic [15:0] SetcDrivePullUp     = 16'h0013;
  localparam logic [15:0] SetcDirAuto         = 16'h0004;
  localparam logic [15:0] SetcDirIn           = 16'h000C;
  localparam logic [15:0] SetcDirOut          = 16'h0014;
  localparam logic [15:0] SetcTokStrict       = 16'h0005;
  localparam logic [15:0] SetcTokRaw          = 16'h000D;
  localparam logic [15:0] SetcRunStopr        = 16'h0007;
  localparam logic [15:0] SetcRunStartr       = 16'h000F;
  localparam logic [15:0] SetcRunClrbuf       = 16'h0017;
  localparam logic [15:0] SetcMsMaster        = 16'h1007;
  localparam logic [15:0] SetcMsSlave         = 16'h100F;
  localparam logic [15:0] SetcBufNobuffers    = 16'h2007;
  localparam logic [15:0] SetcBufBuffers      = 16'h200F;
  localparam logic [15:0] SetcRdyNoready      = 16'h3007;
  localparam logic [15:0] SetcRdyStrobed      = 16'h300F;
  localparam logic [15:0] SetcRdyHandshake    = 16'h3017;
  localparam logic [15:0] SetcSdelayNosdelay  = 16'h4007;
  localparam logic [15:0] SetcSdelaySdelay    = 16'h400F;
  localparam logic [15:0] SetcPortDataport    = 16'h5007;
  localparam logic [15:0] SetcPortClockport   = 16'h500F;
  localparam logic [15:0] SetcPortReadyport   = 16'h5017;
  localparam logic [15:0] SetcInvNoinvert     = 16'h6007;
  localparam logic [15:0] SetcInvInvert       = 16'h600F;
  localparam logic [15:0] SetcPinDelay        = 16'h7007;
  localparam logic [15:0] SetcFallDelay       = 16'h8007;
  localparam logic [15:0] SetcRiseDelay       = 16'h9007;

  // Control tokens.
  localparam logic [7:0] CtStartTransaction = 8'h00;
  localparam logic [7:0] CtEnd              = 8'h01;
  localparam logic [7:0] CtPause            = 8'h02;
  localparam logic [7:0] CtAck              = 8'h03;
  localparam logic [7:0] CtNack             = 8'h04;
  localparam logic [7:0] CtReadn            = 8'h10;
  localparam logic [7:0] CtRead1            = 8'h11;
  localparam logic [7:0] CtRead2            = 8'h12;
  localparam logic [7:0] CtRead4            = 8'h13;
  localparam logic [7:0] CtRead8            = 8'h14;
  localparam logic [7:0] CtWriten           = 8'h15;
  localparam logic [7:0] CtWrite1           = 8'h16;
  localparam logic [7:0] CtWrite2           = 8'h17;
  localparam logic [7:0] CtWrite4           = 8'h18;
  localparam logic [7:0] CtWrite8           = 8'h19;
  localparam logic [7:0] CtCall             = 8'h1A;
  localparam logic [7:0] CtEop              = 8'h90;
  localparam logic [7:0] CtEod              = 8'h91;
  localparam logic [7:0] CtWritec           = 8'hC0;
  localparam logic [7:0] CtReadc            = 8'hC1;
  localparam logic [7:0] CtPsctrl           = 8'hC2;
  localparam logic [7:0] CtSsctrl           = 8'hC3;
  localparam logic [7:0] CtWriteid          = 8'hC4;
  localparam logic [7:0] CtReadid           = 8'hC5;
  localparam logic [7:0] CtReadty           = 8'hC6;
  localparam logic [7:0] CtStart            = 8'hC7;
  localparam logic [7:0] CtStop             = 8'hC8;
  localparam logic [7:0] CtQstatus          = 8'hC9;
  localparam logic [7:0] CtCredit8          = 8'hE0;
  localparam logic [7:0] CtCredit64         = 8'hE1;
  localparam logic [7:0] CtLreset           = 8'hE2;
  localparam logic [7:0] CtCredit16         = 8'hE4;
  localparam logic [7:0] CtProbe0           = 8'hE5;
  localparam logic [7:0] CtHello            = 8'hE6;
  localparam logic [7:0] CtProbe1           = 8'hE7;
  localparam logic [7:0] CtAsk              = 8'hE8;
  localparam logic [7:0] CtDrained0         = 8'hE9;
  localparam logic [7:0] CtDrained1         = 8'hEB;
  localparam logic [7:0] CtFirstCheck       = 8'hEC;
  localparam logic [7:0] CtLastCheck        = 8'hFB;
  localparam logic [7:0] CtRtz0             = 8'hFC;
  localparam logic [7:0] CtFirstPrivileged  = 8'hC0;
  localparam logic [7:0] CtFirstHardware    = 8'hE0;

  // Channel numbers with a fixed meaning.
  localparam logic [7:0] ChannelBoot   = 8'h00;
  localparam logic [7:0] ChannelMemory = 8'hFE;
  localparam logic [7:0] ChannelNull   = 8'hFF;

  // Sizes of the fabric.
  localparam int unsigned ChanendDepth   = 8;
  localparam int unsigned ProcessorLinks = 4;
  localparam int unsigned MaxLinkCredit  = 127;

  // The host's address. Nodes lie below it.
  localparam logic [15:0] HostCoreId = 16'h8000;

  // System switch registers. The last four are the first of one for each link.
  localparam logic [15:0] SwitchDeviceId0  = 16'h0000;
  localparam logic [15:0] SwitchDeviceId1  = 16'h0001;
  localparam logic [15:0] SwitchScratch    = 16'h0003;
  localparam logic [15:0] SwitchNodeConfig = 16'h0004;
  localparam logic [15:0] SwitchNodeId     = 16'h0005;
  localparam logic [15:0] SwitchPll        = 16'h0006;
  localparam logic [15:0] SwitchDivider    = 16'h0007;
  localparam logic [15:0] SwitchRefDivider = 16'h0008;
  localparam logic [15:0] SwitchDir0       = 16'h000C;
  localparam logic [15:0] SwitchDir1       = 16'h000D;
  localparam logic [15:0] SwitchSlink      = 16'h0020;
  localparam logic [15:0] SwitchPlink      = 16'h0040;
  localparam logic [15:0] SwitchXlink      = 16'h0080;
  localparam logic [15:0] SwitchXstatic    = 16'h00A0;

  // Lowest bit of each field in SLINK and PLINK.
  localparam int unsigned SlinkRouteIn      = 0;
  localparam int unsigned SlinkRouteOut     = 1;
  localparam int unsigned SlinkJunk         = 2;
  localparam int unsigned SlinkNetwork      = 4;
  localparam int unsigned SlinkDirection    = 8;
  localparam int unsigned SlinkCompat       = 12;
  localparam int unsigned SlinkTargetNumber = 16;
  localparam int unsigned SlinkTargetKind   = 24;

  // Lowest bit of each field in XLINK and XSTATIC.
  localparam int unsigned XlinkTokenGap    = 0;
  localparam int unsigned XlinkSymbolGap   = 11;
  localparam int unsigned XlinkLreset      = 22;
  localparam int unsigned XlinkReset       = 23;
  localparam int unsigned XlinkHello       = 24;
  localparam int unsigned XlinkHasCredit   = 25;
  localparam int unsigned XlinkIssued      = 26;
  localparam int unsigned XlinkError       = 27;
  localparam int unsigned XlinkOrder       = 28;
  localparam int unsigned XlinkThreeWires  = 29;
  localparam int unsigned XlinkFiveWires   = 30;
  localparam int unsigned XlinkEnable      = 31;
  localparam int unsigned XstaticChannel   = 0;
  localparam int unsigned XstaticProcessor = 8;
  localparam int unsigned XstaticEnable    = 31;

  // Boot over a link.
  localparam logic [31:0] BootCrcPolynomial = 32'hEDB8_8320;
  localparam logic [31:0] BootCrcSkip       = 32'h0D15_AB1E;
  // verilator lint_on UNUSEDPARAM
endpackage
