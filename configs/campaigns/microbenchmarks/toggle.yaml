description: The same arithmetic on operands that flip few bits (random_bits 0) or many (23)
extends: arithmetic.yaml
# Half of the random bits differ from one operand to the next.
measure: {experiment: toggle, attributes: {toggle_rate: random_bits/2/32}}
