# Other people's measurements, which the studies use but which are not ours to pass on. Each set lies in a folder of its
# name, below the one that --data names. `location` says where the files are in the repository, and `files` gives the
# SHA-256 of each file that the recorded figures came from. scripts/fetch-data.sh reads this file line by line.

# Fits the die, odroid-xu3 and the CPUs' power.
xu3-blanco-rails:
  citation: M. Blanco, Carnegie Mellon University
  repository: github.com/MaiaBlanco/userland_dvfs_gov
  commit: d26e1e2e24163370d5815fa0bb23e30636b806aa
  location: xu3_src/
  files:
    xu3_dataset_V2.csv: e302fecf1bf080c16521a8c0487b146d023d75bd9239f39d84da711c29b88a89
    xu3_power_log.csv: bca64537a3a6c0c1824a70199133e99a8cfb6b53474873714e33c92b61c42b58
    xu3_power_blackscholes_log.csv: c5ee22c84b4d0ed41c292fc9dbab0f6cbb436609aee0a2568f2198b50c19b392

# Fits odroid-xu4. Its logs show no fan at work.
xu4-blanco-throttle:
  citation: M. Blanco, Carnegie Mellon University
  repository: github.com/MaiaBlanco/userland_dvfs_gov
  commit: d26e1e2e24163370d5815fa0bb23e30636b806aa
  location: data/
  files:
    blackscholes2.csv: 165ce4506762a1e406fbc40057da2ec7118e94af4fe6cecca441b33d601416c6
    blackscholes_log.csv: 1fd758814892d19f8355a306e3dc33846e7d8af7d22cf51c5f907ccdb433c493
    blackscholes_benchmarking/2GHz_run.csv: 5955d6e6cfda31ab1bc6a4de56fbd94f37d50036421d33b219f89e503e4157de
    blackscholes_benchmarking/userspace_ondemand_blackscholes.csv: 562bd552bbcae7292dd685fc6f0e06b6b3c05f1c25685556782937ee4057735b

# Fits the fans. The table has a row for each run: started, fan (off or full), cluster, mhz, the median board_w, and
# last_c, the CPU sensors' mean over the last third.
xu4-fan-idle:
  citation: V. Sudheesh
  repository: github.com/vaisakh-sudheesh/E0240_ModSim-PowerMon
  commit: 76eec2a6800ab187a7b619a0659bbbbd421ea254
  location: results/01-Simple-Idling/; the file is our table of it
  files:
    derived_idle.csv: 1f8d5e9a9e834f564e2ea3e1c879f0a6937917ea07d8ba54627c70c7bd802fed

# Fits the A15's power and the counter model.
xu3-powmon:
  citation: M. Walker et al., University of Southampton
  repository: github.com/mattw200/gemstone-applypower
  commit: 9a64fc663988a7cc7f69bfca8f5bd97566199ec3
  location: sample-input-data/; only the rows of the 45 workloads in powmon-workloads.txt
  files:
    asrtpm-A15-powmon-data.csv: 35675f2217ef2d5648056e171fbbbda0986fd3fc5308624aeeb1af4bb1928674

# Fits the devices' timing, the power of the Mali, the DRAM and a stalled A7, and three programs' traffic. The table
# has a row for each run: sweep (gpu or host), app, device, host, host_mhz, gpu_mhz, real_s, and the rails' joules
# a15_acc, a7_acc, gpu_acc and mem_acc.
xu3-polybench-opencl:
  citation: D. Wahast da Costa, UFPel
  repository: github.com/dwahast/Analise-Polybench
  commit: 6cbd7339f6f94f59cabc93751887d6112ea31a41
  location: >-
    CIC/Logs Energia GPU and CIC/Logs Idle de Energia, as raw logs; the first file is our table of them.
    The others are Polybench_SIM2019Paper_Experimental_Data in dwahast/polybench-evaluation, 81026ec
  files:
    derived_energy_runs.csv: 22d68e3eb5b8c008ae08992cd1ee9c00bc8918375e35f51b8089c73294bbdcf9
    sim2019_tables/3.csv: 06ea36db25eecf9c2d371ab318f8556b15cee837e02f2c63b2e8664886b3c14e
    sim2019_tables/4.csv: 9302d442bd8312e9cd26bdb79115708467c8ac415dd52bf7d323b4e325d0e97c
    sim2019_tables/7.csv: 30aa0d1a59deaf424c7233ac24dfcc87ce882087c3ecd71df00b4750937661e4
    sim2019_tables/11.csv: ac08f8523c4e441d3bcfd46c0e1145f6a9d61bc476ad885bd798c88f756a7a7a
    sim2019_tables/12.csv: c331f1a6265e0b679fd4b9f720a5b783e4863e631c8e4505bcbfd4132ba799dd
    sim2019_tables/13.csv: 5af9b418bd762b1c24d95fb220605323c931ddd5c1d3a8a735379adf022361b9
    sim2019_tables/14.csv: 7b1d540dc8b925696e0bb5b65c9a3a63b5bad715ae3588d235876c17803fe3dd

# Fits the GPU's part of the die.
xu3-parboil-gpu:
  citation: S. Karandikar
  repository: github.com/sagark/odroid-xu3-bench
  commit: 73ead6fbbbf5fae6e678f7f0d2e29e460912fcf4
  location: results/
  files:
    all_bench.csv: 865edfe01453ea7aa7c7fff64058b4e92f0981586d9ea8c788d5d7a698e886a1
    parboil_stencil_opencl_run.csv: 127a051705ffe1b0793933e4f2daad2228575027a64605abf0b92ba58c050997
    parboil_working_bench_data.csv: d044011e133b90001c6c011fc47d8242b16a60d68662468d691d4b679eda127c

# Fits the A7's power.
xu3-sumner-web:
  citation: W. Sumner
  repository: github.com/WilliamASumner/data-biglittle
  commit: fcbfe29bc7bda85f5a6026dd25fb723d19b34eaa
  location: powmon-data/
  files:
    biggest-0l-4b-ii-KbmQYyUu: 421128b829f9f278d7ac6b975f7675c7b91c4ad374e573f10a937cb55c845e49
    biggest-4l-0b-ii-8eV5dIiW: 1e2c55f6eba97a76dfd6ccdc3158d22db6bd6fe9267e8553c4bc9a103b03f588
    biggest-4l-2b-ii-zDKq7xTt: 4dff2d4131421d910c641f71456ec68fa60ae2ca6a46a04f673c9c244a933eac
    sim-data-2l-0b-ii-nTL4e9u1: 5882a391c1ea574864689ff6061f1403022b628ea914687b2747370654a4ca8a

# Fits the Pi's heat.
rpi-stressberry:
  citation: N. Schlömer and contributors
  repository: github.com/nschloe/stressberry
  commit: 2d7a90995cb2d56f1653646dab1f867d6da7e465
  location: ./; on the gh-pages branch
  files:
    rpi3b+-flirc.dat: be1fd6bd9bba585986b0ded88dcaacd312b1b65f346bac1ad3f596b8044afff4
    rpi3b-acrylic.dat: 23b4e5e312d7c2a7a93f20721ff36d26b15c9674a938479c868740955535b9bf
    rpi3b-fasttech.dat: b419e7fd889b225c0b7bbb49b8c6b4e61bc664ffd34afc391497eafbde37073d
    rpi3b-naked.dat: 22dbdd3d3aa1ae5da15d688bfbfae20df178bc423671cbd98998403857cf2400

# Fits nothing. The table's columns are task, cluster, mhz and relative_time, which is 1 / speed.
xu3-partsim-dvfs:
  citation: G. Ara et al.
  repository: github.com/gabrieleara/PARTSim
  commit: 37a9a4cdfea368889531a01e34cd7bdd7a30a5e8
  location: simconf/models/tb/odroid-xu3-single-single.csv; the file is our table of it
  files:
    derived_runs.csv: 80d9b0a7ea0fb65b97e0de6259aa0566fae081ead41542506cf5bdbaccaf93fa

# Fits the Orin's bandwidth and the cost of a write. The table has a row for each cell: campaign, workload, emc_mhz,
# gpu_mhz, p50_ms and writers_gbps.
orin-nano-emc-corun:
  citation: D. Kang
  repository: github.com/dankang21/jetson-latency-lab
  commit: 0970a90e53e0e70977fa7115f6a095bad4a81bdf
  location: results/; the file is our table of it
  files:
    derived_cells.csv: d44bcd3a3c0f80001298816d6a652216258da615128cbc1cbf1d7f1937fdfa6b

# Fits the Xavier's power. The table has a row for each setting: board, workload, cpu_mhz, gpu_mhz, emc_mhz, and one
# step's time_s and energy_j.
jetson-bofl-dvfs:
  citation: H. Guo et al., BoFL, Middleware 2022
  repository: github.com/hongpeng-guo/BoFL
  commit: c89944d5e3b920b23e7d0ba89b0e01efe6b6ab5e
  location: AGX/; the file is our table of it
  files:
    derived_grid.csv: 4ac79fb31f7dd6198d7c37a772380c2532b90fe12a95fcd1e1313348975ab58b

# Fits rock-pi-4's layers and power. The first table has a row for each block, device and clock: network, device, mhz,
# host_a72_mhz, layer, phase (task), time_ms and board_w. The second has a row for each run: network, order (L, B or G
# for each block), mhz (one for each) and task_ms. The times fit ResNet-50 as first published; the model zoo's does 6
# % more work.
rk3399-cnn-dvfs:
  citation: E. Aghapour, University of Amsterdam
  repository: github.com/Ehsan-aghapour/LW-GA
  commit: c67700aef4e29b6891a3373448c6e151b0990c3a
  location: Profiling/; the files are our tables of it
  files:
    derived_layers.csv: c55b681bce43dcc4c4aa74812d3a806783cf3b444a47244034610b4d0f967889
    derived_mixed_runs.csv: 87b0e5e847dbee45965a8bf10303813f66de1e18e1478115505d4449debc747f
