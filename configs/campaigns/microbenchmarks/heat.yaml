description: A steady load, for the temperatures' response to it
extends: arithmetic.yaml
measure: {experiment: heat}
