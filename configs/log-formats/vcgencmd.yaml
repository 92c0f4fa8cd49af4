description: What a Raspberry Pi's vcgencmd prints in a loop, after a time stamp on the same line or the line before
# On a Pi 5, ask for the ARM's clock first.
layout: cells
recognise: [["... temp={}'C", '... frequency({})={}', '... volt={}V', '... volt({})={}V', '... current({})={}A']]
patterns:
  - 'temp={temperature}'
  - 'frequency({clock})={frequency}'
  - 'volt={voltage}'
  - 'throttled={}'
  # pmic_read_adc, on a Pi 5
  - '{rail} current({})={current}'
  - '{rail} volt({})={rail_voltage}'
  - '{@unknown}={}'
columns:
  temperature: {kind: temperature, name: soc, unit: C}
  frequency: {kind: frequency, name: 'clock{clock}', unit: Hz}
  voltage: {kind: voltage, name: cpu, unit: V}
  current: {kind: power, name: '{rail}', unit: A}
  rail_voltage: {kind: voltage, name: '{rail}', unit: V}
rename:
  # The ARM's clock is 45 up to the Pi 3 and 48 on the Pi 4. A Pi 5 calls every clock 0, and its first is taken.
  frequency: {clock45: cpu, clock48: cpu, clock0: cpu, clock1: core, clock43: gpu, clock46: gpu}
  power: {vdd_core_a: cpu, ddr_vdd2_a: ddr_vdd2, ddr_vddq_a: ddr_vddq, 3v7_wl_sw_a: wl_sw_3v7, 3v3_sys_a: sys_3v3,
          1v8_sys_a: sys_1v8, 1v1_sys_a: sys_1v1, 0v8_sw_a: sw_0v8, 3v3_dac_a: dac_3v3, 3v3_adc_a: adc_3v3,
          0v8_aon_a: aon_0v8, hdmi_a: hdmi}
  voltage: {vdd_core_v: cpu, ddr_vdd2_v: ddr_vdd2, ddr_vddq_v: ddr_vddq, 3v7_wl_sw_v: wl_sw_3v7, 3v3_sys_v: sys_3v3,
            1v8_sys_v: sys_1v8, 1v1_sys_v: sys_1v1, 0v8_sw_v: sw_0v8, 3v3_dac_v: dac_3v3, 3v3_adc_v: adc_3v3,
            0v8_aon_v: aon_0v8, hdmi_v: hdmi, ext5v_v: board, batt_v: rtc_battery}
# The clocks of peripherals.
ignore: [clock4, clock9, clock10, clock22, clock25, clock28, clock29, clock42, clock47, clock50]
drop_outs: false
