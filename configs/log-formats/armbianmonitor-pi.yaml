description: The same rows on a Raspberry Pi, with the clock that Linux asks for and the one that the firmware gives
extends: armbianmonitor
recognise: ['... load %cpu %sys %usr', '... fake/real']
columns:
  big: {name: cpu.requested}
  little: {name: cpu}
  supply: {name: core}
