"""Sorts, scans and sums with pyopencl, and prints the scan's bytes."""
import sys

import numpy
import pyopencl
from pyopencl import algorithm, array, scan

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
numbers = array.to_device(pyopencl.CommandQueue(context), (numpy.arange(20000) * 7919 % 61).astype(numpy.int32))
(ordered,), _ = algorithm.RadixSort(context, "int *a", key_expr="a[i]", sort_arg_names=["a"])(numbers, key_bits=6)
scan.InclusiveScanKernel(context, numpy.int32, "a+b", neutral="0")(ordered)
assert array.sum(numbers).get() == ordered.get()[-1]
sys.stdout.buffer.write(ordered.get().tobytes())
