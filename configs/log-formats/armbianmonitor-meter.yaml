description: The same rows from sbc-bench with a power meter
extends: armbianmonitor
recognise: ['... load %cpu %sys %usr', ['... Temp mW', '... DC(V) mW']]
columns:
  meter: {kind: power, name: board, unit: mW}
