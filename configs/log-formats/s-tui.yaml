description: s-tui --csv
recognise: [Time, ['Frequency:Avg', 'Util:Avg', 'Temp:PackageId*', 'Temp:Tctl*', 'Power:package*']]
time: {column: Time, unit: clock, format: '%Y-%m-%d_%T'}
columns:
  'Frequency:Avg': {kind: frequency, name: cpu, unit: MHz}
  'Frequency:Core *': {kind: frequency, name: cpu*, unit: MHz}
  'Util:Avg': {kind: utilization, name: cpu, unit: percent}
  'Util:Core *': {kind: utilization, name: cpu*, unit: percent}
  'Temp:*': {kind: temperature, name: '{*}', unit: C}
  'Power:*': {kind: power, name: '{*}', unit: W}
rename:
  temperature: {packageid0_0: soc, tctl_0: soc, cpu_thermal_0: soc}
  # The package holds the cores' rail and the GPU's, as a board holds its rails.
  power: {package-0_0: board, package_0_0: board, core_0: cpu, uncore_0: gpu, dram_0: dram, psys_0: psys}
ignore: ['Fan:*', Throttle]
drop_outs: false
