// One work-item visits every 64-byte line of `zeros` in a scrambled order. Each address waits for the load before it.
// The number of lines is a power of two, so this generator has a full period.

__kernel void chase(__global const uint* zeros, __global uint* position, uint lines, int steps) {
    uint line = *position;
    for (int step = 0; step < steps; ++step) line = (line * 1664525u + 1013904223u + zeros[line * 16]) & (lines - 1);
    *position = line;
}
