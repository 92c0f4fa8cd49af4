// whole_app WAY ROUNDS: drives small kernels as real programs do, and prints the bytes of its result.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { count = 1024, bytes = count * sizeof(cl_uint) };

static const char* source =
    "kernel void advance(global const uint* from, global uint* to, int t, float x) {\n"
    "    int i = get_global_id(0); to[i] = 3 * from[(i + 1) % 1024] + t + (uint)x; }\n"
    "kernel void add(global const uint* from, global uint* to) { int i = get_global_id(0); to[i] += from[i]; }\n"
    "kernel void tail(global float* a, int t) {\n"
    "    int i = get_global_id(0); float x = a[i]; for (int j = 0; j < t; ++j) x = x * 0.5f + 1; a[i] = x; }\n";

static cl_context context;
static cl_command_queue queues[2];
static cl_program program;
static cl_mem buffers[2];
static cl_uint numbers[count];

static cl_kernel kernel_of(const char* name, cl_mem first, cl_mem second) {
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &first);
    if (second != NULL) clSetKernelArg(kernel, 1, sizeof(cl_mem), &second);
    return kernel;
}

static void launch(cl_kernel kernel, size_t items, const cl_event* after, cl_event* done) {
    const size_t local = 16;
    if (clEnqueueNDRangeKernel(queues[0], kernel, 1, NULL, &items, &local, after != NULL, after, done) != CL_SUCCESS)
        exit(4);
    clReleaseKernel(kernel);
}

static void step(cl_mem from, cl_mem to, int t, float x) {
    cl_kernel kernel = kernel_of("advance", from, to);
    clSetKernelArg(kernel, 2, sizeof t, &t);
    clSetKernelArg(kernel, 3, sizeof x, &x);
    launch(kernel, count, NULL, NULL);
}

/// A counter, a value that follows no rule, and buffers that change places.
static void loop(int t) {
    step(buffers[t % 2], buffers[1 - t % 2], 5 + 2 * t, (float)(t * 7919 % 101));
    if (t % 100 == 99) clFinish(queues[0]);
}

/// The host reads a result, works for 20 ms, sleeps for 10, and writes something back.
static void host(int t) {
    step(buffers[0], buffers[1], t, 0);
    clEnqueueReadBuffer(queues[0], buffers[1], CL_TRUE, 0, bytes, numbers, 0, NULL, NULL);
    struct timespec start;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while ((now.tv_sec - start.tv_sec) * 1000000000L + now.tv_nsec - start.tv_nsec < 20000000L);
    usleep(10000);
    clEnqueueWriteBuffer(queues[0], buffers[0], CL_FALSE, 64, 128, numbers + t, 0, NULL, NULL);
}

/// A second queue feeds the first, by a write, a fill, a copy and a mapping.
static void feed(int t) {
    static cl_event added;
    cl_event fed = NULL;
    const cl_uint word = (cl_uint)t;
    clEnqueueWriteBuffer(queues[1], buffers[1], CL_FALSE, 0, bytes / 2, numbers + t, t > 0, t > 0 ? &added : NULL,
                         NULL);
    clEnqueueFillBuffer(queues[1], buffers[1], &word, sizeof word, 512, 256, 0, NULL, NULL);
    clEnqueueCopyBuffer(queues[1], buffers[0], buffers[1], 4, bytes / 2, 1024, 0, NULL, NULL);
    cl_uint* mapped =
        clEnqueueMapBuffer(queues[1], buffers[1], CL_TRUE, CL_MAP_WRITE, bytes - 8, 8, 0, NULL, NULL, NULL);
    mapped[1] += 11;
    clEnqueueUnmapMemObject(queues[1], buffers[1], mapped, 0, NULL, &fed);
    clFlush(queues[1]);
    launch(kernel_of("add", buffers[1], buffers[0]), count, &fed, &added);
    clFlush(queues[0]);
}

static void allocate(int t) {
    cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers, NULL);
    cl_mem scratch = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    step(input, scratch, t, 0);
    launch(kernel_of("add", scratch, buffers[0]), count, NULL, NULL);
    clReleaseMemObject(input);
    clReleaseMemObject(scratch);
}

/// No stretch of these ranges repeats.
static void wander(int t) {
    static cl_uint state = 1;
    state = state * 1664525U + 1013904223U;
    launch(kernel_of("add", buffers[1 - t % 2], buffers[t % 2]), 512 + 16 * (state >> 27U), NULL, NULL);
}

static void grow(int t) {
    cl_kernel kernel = kernel_of("tail", buffers[0], NULL);
    clSetKernelArg(kernel, 1, sizeof t, &t);
    launch(kernel, count, NULL, NULL);
}

int main(int argc, char** argv) {
    const char* names[] = {"loop", "host", "feed", "allocate", "wander", "grow"};
    void (*const ways[])(int) = {loop, host, feed, allocate, wander, grow};
    size_t way = 0;
    while (argc == 3 && way < 6 && strcmp(argv[1], names[way]) != 0) ++way;
    if (argc != 3 || way == 6) return 2;
    for (cl_uint i = 0; i < count; ++i) numbers[i] = i * i;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "", NULL, NULL) != CL_SUCCESS) return 3;
    for (int i = 0; i < 2; ++i) {
        queues[i] = clCreateCommandQueue(context, device, 0, NULL);
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers, NULL);
    }
    const long rounds = strtol(argv[2], NULL, 10);
    for (int t = 0; t < rounds; ++t) ways[way](t);
    clEnqueueReadBuffer(queues[0], buffers[0], CL_TRUE, 0, bytes, numbers, 0, NULL, NULL);
    fwrite(numbers, 1, bytes, stdout);
    return 0;
}
