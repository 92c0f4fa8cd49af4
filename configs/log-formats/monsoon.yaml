description: PyMonsoon's CSV file, from a Monsoon power monitor
recognise: [Time(ms), [Main(mA), USB(mA), Aux(mA)]]
# It heads its time "ms" but writes seconds. The meter takes 5000 samples a second, so far slower ones are in ms after all.
time: {column: Time(ms), unit: s, if_slower: {period: 150 ms, unit: ms}}
columns:
  Main(mA): {kind: power, name: board, unit: mA}
  Main Voltage(V): {kind: voltage, name: board, unit: V}
  USB(mA): {kind: power, name: usb, unit: mA}
  USB Voltage(V): {kind: voltage, name: usb, unit: V}
  Aux(mA): {kind: power, name: aux, unit: mA}
drop_outs: false
