description: armbianmonitor -m, and the same rows cut out of an sbc-bench report
# To cut them out: grep -E '%cpu %sys|MHz.*°C' REPORT
layout: cells
recognise: [['... load %cpu %sys %usr', '... {}% {}% {}% {}% {}% {}% {}°C']]
patterns:
  - '{load}% {}% {}% {}% {}% {}%'
  - '{temperature}°C {pmic}°C'
  # sbc-bench adds a Raspberry Pi 5's PMIC and input, and a meter's reading, whose unit only the header shows.
  - '{temperature}°C {supply}V {pmic_power}W {input}V {meter}'
  - '{temperature}°C {supply}V {pmic_power}W {input}V'
  - '{temperature}°C {supply}V {pmic_power}W'
  - '{temperature}°C {supply}V {input}V'
  - '{temperature}°C {supply}V {meter}'
  - '{temperature}°C {supply}V'
  - '{temperature}°C {meter}'
  - '{temperature}°C'
  # Newer versions write a space before the unit, and the clusters in the order of their cores.
  - '{cluster0}/{cluster1}/{cluster2}MHz'
  - '{cluster0}/{cluster1} MHz'
  - '{big}/{little}MHz'
  - '{clock}MHz'
  - '{supply}V'
columns:
  temperature: {kind: temperature, name: soc, unit: C}
  pmic: {kind: temperature, name: pmic, unit: C}
  clock: {kind: frequency, name: cpu, unit: MHz}
  big: {kind: frequency, name: big, unit: MHz}
  little: {kind: frequency, name: little, unit: MHz}
  cluster0: {kind: frequency, name: little, unit: MHz}
  cluster1: {kind: frequency, name: big, unit: MHz}
  cluster2: {kind: frequency, name: cluster2, unit: MHz}
  load: {kind: utilization, name: cpu, unit: percent}
  supply: {kind: voltage, name: board, unit: V}
  input: {kind: voltage, name: board, unit: V}
  # The sum of the PMIC's rails.
  pmic_power: {kind: power, name: board, unit: W}
