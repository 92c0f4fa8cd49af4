description: Odroid-XU4 under Hardkernel's 4.x kernel, with a fan and step_wise from 85 C
validation: {level: heat and throttling, note: "Fitted to whole-board logs, and checked on logs left out of the fit"}
extends: [exynos5422, os/hardkernel-4.x]
devices:
  big:
    operating_points:
      published: [[200 MHz, 0.9 V], [300 MHz, 0.9 V], [400 MHz, 0.9 V], [500 MHz, 0.9 V], [600 MHz, 0.9 V],
                  [700 MHz, 0.9 V], [800 MHz, 0.925 V], [900 MHz, 0.95 V], [1000 MHz, 0.975 V], [1100 MHz, 1 V],
                  [1200 MHz, 1.025 V], [1300 MHz, 1.05 V], [1400 MHz, 1.0625 V], [1500 MHz, 1.0875 V],
                  [1600 MHz, 1.125 V], [1700 MHz, 1.1625 V], [1800 MHz, 1.2 V], [1900 MHz, 1.25 V],
                  [2000 MHz, 1.3125 V]]
      source: one chip's regulator in xu4-blanco-throttle
    power:
      idle_capacitance: {fitted: 14.55 pF, error: 12 pF, source: xu4-blanco-throttle}
      leakage:
        power: {fitted: 35.46 mW, error: 14 mW, source: xu4-blanco-throttle}
thermal:
  nodes:
    package:
      capacitance: {fitted: 53.36 J/K, error: 9.6 J/K, source: xu4-blanco-throttle}
    board:
      capacitance: {fitted: 19.22 J/K, error: 9.6 J/K, source: xu4-blanco-throttle}
      background: {fitted: 2.512 W, error: 57 mW, source: xu4-blanco-throttle}
  links:
    big0-die:
      resistance: {fitted: 12.31 K/W, error: 0.88 K/W, source: xu4-blanco-throttle}
    big1-die:
      resistance: {fitted: 15.1 K/W, error: 0.39 K/W, source: xu4-blanco-throttle}
    big2-die:
      resistance: {fitted: 10.64 K/W, error: 0.4 K/W, source: xu4-blanco-throttle}
    package-board:
      resistance: {assumed: 0.5 K/W, source: the heat sink and the board warm as one}
    board-air:
      resistance:  # One for each fan level.
        - {fitted: 7.078 K/W, error: 0.31 K/W, source: xu4-blanco-throttle}
        - {fitted: 3.5 K/W, error: 0.74 K/W, source: xu4-fan-idle}
        - {fitted: 3.12 K/W, error: 0.73 K/W, source: xu4-fan-idle}
        - {fitted: 2.71 K/W, error: 0.7 K/W, source: xu4-fan-idle}
  fan_duty: {published: [0, 0.51, 0.667, 0.902], source: Linux device tree}
  sensors:
    big0:
      offset: {fitted: -0.7997 K, error: 1.3 K, source: xu4-blanco-throttle}
    big1:
      offset: {fitted: 1.842 K, error: 1.3 K, source: xu4-blanco-throttle}
    big2:
      offset: {fitted: 2.305 K, error: 1.3 K, source: xu4-blanco-throttle}
    big3:
      offset: {fitted: -0.1602 K, error: 1.3 K, source: xu4-blanco-throttle}
    gpu:
      offset: {fitted: -1.598 K, error: 1.3 K, source: xu4-blanco-throttle}
environment:
  ambient: {assumed: 25 C, source: the logs state none}
calibration:
  load_activity:
    big: {fitted: 0.7944, error: 0.13, source: xu4-blanco-throttle}
  data:
    - log: xu3_dataset_V2.csv
      sha256: e302fecf1bf080c16521a8c0487b146d023d75bd9239f39d84da711c29b88a89
      values_sha256: 4fc5777d87f352d7fd2d419a789e12d54e25c16b69ccde782af8305b0829ce02
    - log: xu3_power_log.csv
      sha256: bca64537a3a6c0c1824a70199133e99a8cfb6b53474873714e33c92b61c42b58
      values_sha256: 6c3cdfd7b88a3365b3bce95a976fbe3ea36c6ebb8780ff02ce29b74c04a80311
    - log: xu3_power_blackscholes_log.csv
      sha256: c5ee22c84b4d0ed41c292fc9dbab0f6cbb436609aee0a2568f2198b50c19b392
      values_sha256: 7eae9f1ad2be71d9eeb3eb07fb42a6911d6e32e57b9f709133bdbf97b3feab4d
    - log: all_bench.csv
      sha256: 865edfe01453ea7aa7c7fff64058b4e92f0981586d9ea8c788d5d7a698e886a1
      values_sha256: 1e41829e60d4d7fb6ca0ce96cbe559e020e7a5e387ed4d359ed53206e80a75b4
    - log: parboil_stencil_opencl_run.csv
      sha256: 127a051705ffe1b0793933e4f2daad2228575027a64605abf0b92ba58c050997
      values_sha256: f6d291969ce434cb5f306d10d0d7dc30644e3966ab9234d826643536f7791ece
    - log: parboil_working_bench_data.csv
      sha256: d044011e133b90001c6c011fc47d8242b16a60d68662468d691d4b679eda127c
      values_sha256: ad59c708d663aa7288516cfeeef1352d6bd6a0a72562dc7610f0a308867ed1e3
    - log: biggest-0l-4b-ii-KbmQYyUu
      sha256: 421128b829f9f278d7ac6b975f7675c7b91c4ad374e573f10a937cb55c845e49
      values_sha256: 5bdd7b0bfc97389aa7c8a7ce62a08111f34e1400cddfa2b0651840217916b106
    - log: biggest-4l-0b-ii-8eV5dIiW
      sha256: 1e2c55f6eba97a76dfd6ccdc3158d22db6bd6fe9267e8553c4bc9a103b03f588
      values_sha256: 3ce0b61ae1a86ceff8377cb6fed7f19df93c8cbc6822db7c2df4547ac0101a6a
    - log: biggest-4l-2b-ii-zDKq7xTt
      sha256: 4dff2d4131421d910c641f71456ec68fa60ae2ca6a46a04f673c9c244a933eac
      values_sha256: a1fe630eff2fd8310c9a894c8592e59a1730f165445488c39ae0933df5b2132e
    - log: sim-data-2l-0b-ii-nTL4e9u1
      sha256: 5882a391c1ea574864689ff6061f1403022b628ea914687b2747370654a4ca8a
      values_sha256: 24afd5befce3c2437a7967c728580d9e6edf0405a8012cdd8a635962c50d12cb
    - log: asrtpm-A15-powmon-data.csv
      sha256: 35675f2217ef2d5648056e171fbbbda0986fd3fc5308624aeeb1af4bb1928674
    - log: derived_energy_runs.csv
      sha256: 22d68e3eb5b8c008ae08992cd1ee9c00bc8918375e35f51b8089c73294bbdcf9
    - log: 3.csv
      sha256: 06ea36db25eecf9c2d371ab318f8556b15cee837e02f2c63b2e8664886b3c14e
    - log: 4.csv
      sha256: 9302d442bd8312e9cd26bdb79115708467c8ac415dd52bf7d323b4e325d0e97c
    - log: 7.csv
      sha256: 30aa0d1a59deaf424c7233ac24dfcc87ce882087c3ecd71df00b4750937661e4
    - log: 11.csv
      sha256: ac08f8523c4e441d3bcfd46c0e1145f6a9d61bc476ad885bd798c88f756a7a7a
    - log: 12.csv
      sha256: c331f1a6265e0b679fd4b9f720a5b783e4863e631c8e4505bcbfd4132ba799dd
    - log: 13.csv
      sha256: 5af9b418bd762b1c24d95fb220605323c931ddd5c1d3a8a735379adf022361b9
    - log: 14.csv
      sha256: 7b1d540dc8b925696e0bb5b65c9a3a63b5bad715ae3588d235876c17803fe3dd
    - log: blackscholes2.csv
      sha256: 165ce4506762a1e406fbc40057da2ec7118e94af4fe6cecca441b33d601416c6
      values_sha256: b81431d67dbe5ecc179ab099a85608295152241c23eddbee36200afa21faa054
    - log: blackscholes_log.csv
      sha256: 1fd758814892d19f8355a306e3dc33846e7d8af7d22cf51c5f907ccdb433c493
      values_sha256: 52e9feac70ba733aae387782bc1cdcf246eb54df3f7e6a47b524b6bd043f7665
    - log: 2GHz_run.csv
      sha256: 5955d6e6cfda31ab1bc6a4de56fbd94f37d50036421d33b219f89e503e4157de
      values_sha256: 6d3a707a064dc12c70e3fe387bd76e42135d0a9f985732addb94cbefc86da877
    - log: userspace_ondemand_blackscholes.csv
      sha256: 562bd552bbcae7292dd685fc6f0e06b6b3c05f1c25685556782937ee4057735b
      values_sha256: d3ae331b2671ed4c16b32dfdefef2db6a641e721e13675258b7ae68565809900
