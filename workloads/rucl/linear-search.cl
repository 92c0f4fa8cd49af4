// The position of a key among distinct values. Each work-item looks at one.

__kernel void linear_search(__global const int* values, __global int* position, int key) {
    const int i = get_global_id(0);
    if (values[i] == key) position[0] = i;
}
