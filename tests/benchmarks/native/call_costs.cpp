// Prints what some OpenCL calls cost their caller, in microseconds. Run it bare and under `soctwin-bridge record`.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace {

/// The median of 20,000.
template <typename Call>
double microseconds_of(const Call& call) {
    std::vector<double> times(20'000);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        call();
        time = std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

}  // namespace

int main() {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
        return 1;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char* source = "kernel void k(global int* a, int n) { a[0] = n; }";
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 1, &device, "", nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "k", nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_int), nullptr, nullptr);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    const cl_int number = 1;
    const std::size_t one = 1;
    std::printf("clSetKernelArg %.2f\n", microseconds_of([&] { clSetKernelArg(kernel, 1, sizeof number, &number); }));
    std::printf("clFinish %.2f\n", microseconds_of([&] { clFinish(queue); }));
    std::printf("clEnqueueNDRangeKernel %.2f\n", microseconds_of([&] {
                    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr);
                }));
    return clFinish(queue) == CL_SUCCESS ? 0 : 1;
}
