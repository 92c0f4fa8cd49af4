description: thermobench, of CTU in Prague. Its other columns are read by their headers' words
recognise: [time/ms, ['*/m°C', '*_temp/°C', ambient/°C, '*freq/Hz', '*_load/%', '*work_done']]
time: {column: time/ms, unit: ms}
# A slow sensor gets a row of its own, which stops after its cell.
short_rows: true
columns:
  # Its sensor files label cpufreq's kHz as Hz.
  freq/Hz: {kind: frequency, name: cpu, unit: [Hz, kHz]}
  '*_freq/Hz': {kind: frequency, name: '{*}', unit: [Hz, kHz]}
  energy/J: {kind: power, name: board, unit: J, fallback: true}
  energy/mJ: {kind: power, name: board, unit: mJ, fallback: true}
rename:
  frequency: {a15: big, a7: little, mali: gpu, mem: dram}
ignore: ['*work_done', work_done, stdout]
