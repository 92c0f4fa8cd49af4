description: A table of the files in /sys/class/power_supply/*/, under their own names, beside any time column
# Linux's units hold unless the values rule them out. Where nothing decides, the error asks for the unit.
recognise: [[current_now, '*current_now', power_now, '*power_now']]
columns:
  # Linux specifies the first unit of each list, but some drivers use another.
  power_now: &power {kind: power, name: board, unit: [uW, mW], battery: true}
  '*power_now': *power
  current_now: &current {kind: power, name: board, unit: [uA, mA], battery: true}
  '*current_now': *current
  voltage_now: &voltage {kind: voltage, name: board, unit: [uV, mV]}
  '*voltage_now': *voltage
  temp: &temperature {kind: temperature, name: battery, unit: [deci-C, mC, C]}
  batt_temp: *temperature
  battery_temp: *temperature
ignore: [capacity, charge_*, energy_*, current_avg, voltage_avg, health]
