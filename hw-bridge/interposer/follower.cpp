#include "hw-bridge/interposer/follower.hpp"

#include <pthread.h>

#include <cstring>
#include <utility>

#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/interposer/recorder.hpp"
#include "hw-bridge/interposer/split_client.hpp"
#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {

std::string sizes_text(const std::size_t* values, cl_uint count) {
    std::string text;
    for (cl_uint i = 0; values != nullptr && i < count; ++i) text += (i > 0 ? "," : "") + std::to_string(values[i]);
    return text;
}

std::string hexadecimal(const void* bytes, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        const unsigned byte = static_cast<const unsigned char*>(bytes)[i];
        text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
    return text;
}

cl_device_id device_of(cl_command_queue queue) {
    return info_value<cl_device_id>(SOCTWIN_REAL(clGetCommandQueueInfo), queue, cl_command_queue_info{CL_QUEUE_DEVICE});
}

cl_program program_of(cl_kernel kernel) {
    return info_value<cl_program>(SOCTWIN_REAL(clGetKernelInfo), kernel, cl_kernel_info{CL_KERNEL_PROGRAM});
}

cl_int state_of(cl_event event) {
    return info_value<cl_int>(SOCTWIN_REAL(clGetEventInfo), event, cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
}

cl_int Enqueue::pass_on(cl_event* event) const {
    return SOCTWIN_REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, wait_count, waits,
                                                event);
}

Follower* Follower::get() {
    struct Own {
        /// Its parent's, until its own is made.
        Follower* follower = nullptr;
        std::once_flag made = {};
    };
    // Never freed, since the program may call OpenCL while it exits. A forked child needs a log or a link of its own.
    static Own* own = [] {
        pthread_atfork(nullptr, nullptr, [] { own = new Own{own->follower}; });
        return new Own;
    }();
    std::call_once(own->made, [] {
        Follower* parents = std::exchange(own->follower, nullptr);
        if (const char* socket = std::getenv(split_socket_variable)) {
            own->follower = new SplitClient{socket};
        } else if (const char* folder = std::getenv(record_folder_variable)) {
            own->follower = Recorder::open(folder);
        }
        if (own->follower != nullptr && parents != nullptr) own->follower->inherit(*parents);
    });
    return own->follower;
}

void Follower::inherit(Follower& parents) {
    // If it was locked at the fork, it may be half changed.
    if (!parents.mutex_.try_lock()) return;
    memories_ = std::move(parents.memories_);
    memories_.forget_contents();
    mappings_ = std::move(parents.mappings_);
    samplers_ = std::move(parents.samplers_);
    for (auto& [handle, kernel] : parents.kernels_) kernels_[handle].arguments = std::move(kernel.arguments);
}

void Follower::created(cl_mem memory) {
    const std::lock_guard lock{mutex_};
    samplers_.erase(reinterpret_cast<cl_sampler>(memory));
    memories_.created(memory);
}

void Follower::created_sampler(cl_sampler sampler) {
    const auto ask = [&](cl_sampler_info which) {
        return ":" + std::to_string(info_value<cl_uint>(SOCTWIN_REAL(clGetSamplerInfo), sampler, which));
    };
    const std::lock_guard lock{mutex_};
    samplers_[sampler] =
        "sampler" + ask(CL_SAMPLER_NORMALIZED_COORDS) + ask(CL_SAMPLER_ADDRESSING_MODE) + ask(CL_SAMPLER_FILTER_MODE);
}

void Follower::allocated(void* address, std::size_t bytes, bool is_fine_grained) {
    const std::lock_guard lock{mutex_};
    memories_.allocated(address, bytes, is_fine_grained);
}

void Follower::freed(void* address) {
    const std::lock_guard lock{mutex_};
    if (const auto part = memories_.find_shared(address)) retire(*part->whole);
    memories_.freed(address);
}

void Follower::count_reference(cl_mem memory, int step) {
    const std::lock_guard lock{mutex_};
    if (Allocation* gone = memories_.count_reference(memory, step)) retire(*gone);
}

void Follower::changed(Region region) {
    const std::lock_guard lock{mutex_};
    if (const auto part = memories_.find(region)) part->whole->change(part->range());
}

void Follower::mapped(const void* pointer, Mapping mapping) {
    const std::lock_guard lock{mutex_};
    mappings_.emplace(pointer, mapping);
}

bool Follower::is_shared(const void* address) {
    const std::lock_guard lock{mutex_};
    return memories_.find_shared(address).has_value();
}

std::optional<Mapping> Follower::unmapped(const void* pointer) {
    const std::lock_guard lock{mutex_};
    const auto mapping = mappings_.extract(pointer);
    return mapping ? std::optional{mapping.mapped()} : std::nullopt;
}

void Follower::created_kernel(cl_kernel kernel, cl_kernel original) {
    const std::lock_guard lock{mutex_};
    kernels_[kernel] = original != nullptr ? kernels_[original] : Kernel{};
}

Follower::Argument& Follower::argument_of(cl_kernel kernel, cl_uint index) {
    std::vector<Argument>& arguments = kernels_[kernel].arguments;
    if (arguments.size() <= index) arguments.resize(index + 1);
    return arguments[index];
}

void Follower::argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value) {
    cl_mem handle = nullptr;
    if (value != nullptr && bytes == sizeof(cl_mem)) std::memcpy(&handle, value, bytes);
    const std::lock_guard lock{mutex_};
    Argument& argument = argument_of(kernel, index);
    if (const auto sampler = samplers_.find(reinterpret_cast<cl_sampler>(handle)); sampler != samplers_.end()) {
        argument = {nullptr, nullptr, sampler->second};
    } else if (memories_.find(handle)) {
        argument = {handle};
    } else {
        argument = {nullptr, nullptr,
                    value == nullptr ? "local:" + std::to_string(bytes) : "value:" + hexadecimal(value, bytes)};
    }
}

void Follower::pointer_set(cl_kernel kernel, cl_uint index, const void* address) {
    if (address == nullptr) return argument_set(kernel, index, sizeof address, &address);
    const std::lock_guard lock{mutex_};
    argument_of(kernel, index) = {nullptr, address};
}

Follower::Kernel& Follower::kernel_of(const Enqueue& call) {
    Kernel& kernel = kernels_[call.kernel];
    if (!kernel.name.empty()) return kernel;
    kernel.name = info_text(SOCTWIN_REAL(clGetKernelInfo), call.kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
    kernel.source = "binary";
    if (const ProgramSources::Source source = ProgramSources::get().source_of(program_of(call.kernel))) {
        const auto [entry, is_new] =
            sources_.try_emplace({source->text, source->options}, static_cast<unsigned>(sources_.size()));
        kernel.source = std::to_string(entry->second);
        if (is_new) add_source(kernel.source, *source, call);
    }
    return kernel;
}

}  // namespace soctwin::bridge
