description: The same rows from sbc-bench with a power meter, on a Raspberry Pi
extends: armbianmonitor-pi
recognise: ['... load %cpu %sys %usr', '... fake/real', ['... Temp mW', '... VCore mW', '... DC(V) mW']]
columns:
  meter: {kind: power, name: board, unit: mW}
  pmic_power: {name: pmic}
