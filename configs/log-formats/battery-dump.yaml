description: A power supply's uevent file, or Android's dumpsys battery, printed in a loop after a time stamp
layout: cells
recognise: [['... POWER_SUPPLY_{}={}', '... Current Battery Service state:']]
patterns:
  - 'POWER_SUPPLY_STATUS={status}'
  - 'POWER_SUPPLY_POWER_NOW={power}'
  - 'POWER_SUPPLY_CURRENT_NOW={current}'
  - 'POWER_SUPPLY_VOLTAGE_NOW={voltage}'
  - 'POWER_SUPPLY_TEMP={temperature}'
  - 'POWER_SUPPLY_{}='
  - 'Current Battery Service state:'
  - 'Max charging voltage: {}'
  - 'status: {status}'
  - 'current now: {current}'
  - 'voltage: {voltage}'
  - 'temperature: {android_temperature}'
columns:
  # Linux specifies the first unit of each list, but Android and some drivers use another.
  power: {kind: power, name: board, unit: [uW, mW], battery: true}
  current: {kind: power, name: board, unit: [uA, mA], battery: true}
  voltage: {kind: voltage, name: board, unit: [uV, mV]}
  temperature: {kind: temperature, name: battery, unit: [deci-C, C]}
  android_temperature: {kind: temperature, name: battery, unit: deci-C}
