// The interposed functions that make programs and kernels, and set arguments.

#include <vector>

#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/interposer/traced.hpp"
#include "hw-bridge/opencl/info.hpp"

using namespace soctwin::bridge;

namespace {

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

cl_program noted(cl_program program) {
    ProgramSources::get().created(program);
    return program;
}

std::string_view as_view(const unsigned char* bytes, size_t count) {
    return {reinterpret_cast<const char*>(bytes), count};
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status) {
    return noted(SOCTWIN_REAL(clCreateProgramWithSource)(context, count, texts, lengths, status));
}

cl_program clCreateProgramWithIL(cl_context context, const void* code, size_t bytes, cl_int* status) {
    return noted(TRACED(clCreateProgramWithIL, context, code, bytes, status));
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id* devices,
                                             const char* names, cl_int* status) {
    return noted(TRACED(clCreateProgramWithBuiltInKernels, context, count, devices, names, status));
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* status) {
    const bool is_given = count > 0 && lengths != nullptr && binaries != nullptr && binaries[0] != nullptr;
    const std::string_view first = is_given ? as_view(binaries[0], lengths[0]) : "";
    if (std::getenv(refuse_binaries_variable) != nullptr && !ProgramSources::get().knows_binary(first)) {
        if (statuses != nullptr) std::fill_n(statuses, count, CL_INVALID_BINARY);
        if (status != nullptr) *status = CL_INVALID_BINARY;
        return nullptr;
    }
    cl_program program =
        TRACED(clCreateProgramWithBinary, context, count, devices, lengths, binaries, statuses, status);
    if (program != nullptr) ProgramSources::get().loaded_binary(program, first);
    return program;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info which, size_t room, void* value, size_t* size) {
    const auto real = SOCTWIN_REAL(clGetProgramInfo);
    const cl_int status = real(program, which, room, value, size);
    if (status != CL_SUCCESS || which != CL_PROGRAM_BINARIES || value == nullptr) return status;
    std::vector<size_t> lengths(info_value<cl_uint>(real, program, cl_program_info{CL_PROGRAM_NUM_DEVICES}));
    real(program, CL_PROGRAM_BINARY_SIZES, lengths.size() * sizeof(size_t), lengths.data(), nullptr);
    for (size_t i = 0; i < lengths.size(); ++i) {
        if (const unsigned char* binary = static_cast<unsigned char**>(value)[i])
            ProgramSources::get().gave_binary(program, as_view(binary, lengths[i]));
    }
    return status;
}

// Each source is noted before it is built, since a callback may already launch its kernels.
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      BuildCallback notify, void* data) {
    ProgramSources::get().built(program, options);
    return TRACED(clBuildProgram, program, count, devices, options, notify, data);
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                        cl_uint header_count, const cl_program* headers, const char** names, BuildCallback notify,
                        void* data) {
    std::map<std::string, std::string> given;
    for (cl_uint i = 0; headers != nullptr && names != nullptr && i < header_count; ++i)
        given.emplace(names[i], text_of(headers[i]));
    ProgramSources::get().built(program, options, std::move(given));
    return TRACED(clCompileProgram, program, count, devices, options, header_count, headers, names, notify, data);
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                         cl_uint input_count, const cl_program* inputs, BuildCallback notify, void* data,
                         cl_int* status) {
    cl_program program =
        TRACED(clLinkProgram, context, count, devices, options, input_count, inputs, notify, data, status);
    if (program != nullptr) ProgramSources::get().linked(program, {inputs, inputs + input_count});
    return program;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
    cl_kernel kernel = TRACED(clCreateKernel, program, name, status);
    tell(&Follower::created_kernel, kernel, nullptr);
    return kernel;
}

cl_kernel clCloneKernel(cl_kernel original, cl_int* status) {
    cl_kernel kernel = TRACED(clCloneKernel, original, status);
    tell(&Follower::created_kernel, kernel, original);
    return kernel;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    cl_uint made = 0;
    const cl_int status = TRACED(clCreateKernelsInProgram, program, room, kernels, &made);
    for (cl_uint i = 0; status == CL_SUCCESS && kernels != nullptr && i < made; ++i)
        tell(&Follower::created_kernel, kernels[i], nullptr);
    if (count != nullptr) *count = made;
    return status;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
    const cl_int status = SOCTWIN_REAL(clSetKernelArg)(kernel, index, bytes, value);
    if (status == CL_SUCCESS) tell(&Follower::argument_set, kernel, index, bytes, value);
    return status;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* address) {
    const cl_int status = SOCTWIN_REAL(clSetKernelArgSVMPointer)(kernel, index, address);
    if (status == CL_SUCCESS) tell(&Follower::pointer_set, kernel, index, address);
    return status;
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info which, size_t bytes, const void* value) {
    if (which == CL_KERNEL_EXEC_INFO_SVM_PTRS)
        tell(&Follower::note_gap, "a kernel follows pointers that are stored in shared memory, which a replay cannot");
    return SOCTWIN_REAL(clSetKernelExecInfo)(kernel, which, bytes, value);
}

}  // extern "C"
#pragma GCC visibility pop
