__kernel void nothing(__global int* unused) {}
