description: A game on the hypothetical phone, under Linux's energy-aware scheduler
platform: phone
workload: apps/game
governor: {little: schedutil, mid: schedutil, big: schedutil}
