description: Linux's turbostat, with --Summary or with a row for each CPU
# Log with --enable Time_Of_Day_Seconds, or the time between rows is assumed. A package's power holds that of its
# cores and its GPU, so it is named board.
recognise:
  - &own [Time_Of_Day_Seconds, Bzy_MHz, Avg_MHz, TSC_MHz, Busy%, PkgWatt, CorWatt, GFXWatt, RAMWatt, PkgTmp, CoreTmp,
          Pkg_J, Cor_J]
  - *own
time:
  column: Time_Of_Day_Seconds
  unit: s
  period: {assumed: 5 s, source: the default of --interval}
device: {column: CPU, summary: true}
# Only a core's or a package's first CPU has its columns.
short_rows: true
columns:
  # Avg_MHz counts idle time as 0 Hz, and TSC_MHz is a constant.
  Bzy_MHz: {kind: frequency, name: 'cpu{device}', unit: MHz}
  Busy%: {kind: utilization, name: 'cpu{device}', unit: percent}
  '%Busy': {kind: utilization, name: 'cpu{device}', unit: percent}
  CoreTmp: {kind: temperature, name: 'cpu{device}', unit: C}
  PkgTmp: {kind: temperature, name: soc, unit: C}
  GFXMHz: {kind: frequency, name: gpu, unit: MHz}
  # The package holds the cores' rail and the GPU's, as a board holds its rails.
  PkgWatt: {kind: power, name: board, unit: W}
  CorWatt: {kind: power, name: cpu, unit: W}
  GFXWatt: {kind: power, name: gpu, unit: W}
  RAMWatt: {kind: power, name: dram, unit: W}
  SysWatt: {kind: power, name: psys, unit: W}
  Pkg_J: {kind: power, name: board, unit: J-per-row}
  Cor_J: {kind: power, name: cpu, unit: J-per-row}
  GFX_J: {kind: power, name: gpu, unit: J-per-row}
  RAM_J: {kind: power, name: dram, unit: J-per-row}
  Sys_J: {kind: power, name: psys, unit: J-per-row}
ignore: [usec, Package, Die, Node, L3, Core, CPU, APIC, X2APIC, Avg_MHz, TSC_MHz, IPC, IRQ, NMI, SMI, LLC*, CoreThr,
         UncMHz, UMHz*, GFXAMHz, SAMMHz, SAMAMHz, PKG_%, RAM_%,
         # Idle states.
         POLL, POLL*, C1, C1*, C2, C2*, C3, C3*, C6, C6*, C7*, C8, C8*, C9, C9*, CPU%*, Mod%*, Die%*, Pkg%*, Pk%*, SYS%*,
         GFX%*, SAM%*, Totl%*, Any%*, CPUGFX%]
drop_outs: false
