# The names that channels get when no platform file gives others. Built into soctwin-bridge, so that it needs no files.
# A board's entry applies if its model string or one of its paths matches. The first rule that matches KIND/NAME wins.
# 'probe --write-platform' starts from the first `platform` that applies.

# Hardkernel's 3.10 keeps its thermal caps in the driver, where no file shows them. This platform has them.
# Only the path tells that kernel, so the model is one that no board has.
- {model: none, paths: [sys/devices/10060000.tmu/temp], platform: odroid-xu3}

- model: "*odroid*xu[34]*"
  platform: exynos5422
  paths: [sys/devices/10060000.tmu, sys/bus/platform/devices/10060000.tmu, sys/class/devfreq/11800000.*,
          sys/devices/platform/11800000.mali, sys/bus/i2c/drivers/INA231]
  clusters: {little: 0-3, big: 4-7}
  channels:
    "*/sensor_arm": big
    "*/sensor_kfc": little
    "*/sensor_g3d": gpu
    "*/sensor_mem": dram
    "*/ina231-0040": big
    "*/ina231-0045": little
    "*/ina231-0044": gpu
    "*/ina231-0041": dram
    voltage/vdd_arm: big
    voltage/vdd_eagle: big
    voltage/vdd_kfc: little
    voltage/vdd_g3d: gpu
    voltage/vdd_mem: dram
    # Users have seen sensor 1 follow core 7 and sensor 3 follow core 5. No kernel source says so; the heat steps of
    # the calibration campaign show whether it holds for a board.
    temperature/tmu0: big0
    temperature/tmu1: big3
    temperature/tmu2: big2
    temperature/tmu3: big1
    temperature/tmu4: gpu
    temperature/cpu0-thermal: big0
    temperature/cpu1-thermal: big3
    temperature/cpu2-thermal: big2
    temperature/cpu3-thermal: big1

# Any board.
- model: "*"
  channels:
    temperature/gpu-thermal: gpu
    # A Jetson's PMIC always reads 100 C, and these zones of Qualcomm's hold limits, currents, voltages and the battery's charge.
    temperature/PMIC-Die: none
    temperature/*lmh-dcvs*: none
    temperature/soc: none
    temperature/*[iv]bat*: none
    "[fu]*/*.mali*": gpu
    "[fu]*/*.gpu*": gpu
    "[fu]*/*.g[avp]1[01]b": gpu
    frequency/*kgsl-3d0: gpu
    frequency/emc: dram
    frequency/*memory-controller*: dram
    frequency/*devfreq-mif: dram
    frequency/dmc: dram
    "*/nvidia0": gpu
    # A Jetson's input rail includes its other rails.
    power/POM_5V_IN: board
    power/VDD_IN: board
    power/battery: board
