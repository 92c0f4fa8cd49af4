#include "hw-bridge/interposer/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {
namespace {

std::string field(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\t' || letter == '\n' || letter == '\r'; }, ' ');
    return '\t' + text;
}

/// In whole nanoseconds with an exponent, since the program may have set a locale with decimal commas.
std::string field(double seconds) { return '\t' + std::to_string(static_cast<long long>(seconds * 1e9)) + "e-9"; }

std::string sizes(const std::size_t* values, cl_uint count) {
    std::string text = "\t";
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

std::string name_of(cl_kernel kernel) {
    return info_text(SOCTWIN_REAL(clGetKernelInfo), kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
}

cl_device_id device_of(cl_command_queue queue) {
    return info_value<cl_device_id>(SOCTWIN_REAL(clGetCommandQueueInfo), queue, cl_command_queue_info{CL_QUEUE_DEVICE});
}

}  // namespace

Recorder* Recorder::get() {
    // Never freed, since the program may call OpenCL while it exits.
    static Recorder* const recorder =
        std::getenv(record_folder_variable) != nullptr ? new Recorder{std::getenv(record_folder_variable)} : nullptr;
    return recorder != nullptr && recorder->log_ != nullptr ? recorder : nullptr;
}

Recorder::Recorder(const std::string& folder)
    : stem_{folder + "/" + std::to_string(getpid())},
      log_{std::fopen((stem_ + ".log").c_str(), "ae")},
      bytes_left_{std::getenv(record_budget_variable) != nullptr ? std::atof(std::getenv(record_budget_variable)) : 0} {
}

void Recorder::write(const std::string& record) { unwritten_.append(record).push_back('\n'); }

/// Within each call, since the program may crash or fork.
void Recorder::flush() {
    std::fwrite(unwritten_.data(), 1, unwritten_.size(), log_);
    std::fflush(log_);
    unwritten_.clear();
}

bool Recorder::save(const std::string& suffix, const char* bytes, std::size_t count) const {
    std::FILE* file = std::fopen((stem_ + "." + suffix).c_str(), "we");
    if (file == nullptr) return false;
    const bool is_written = std::fwrite(bytes, 1, count, file) == count;
    return std::fclose(file) == 0 && is_written;
}

void Recorder::called(const char* name, double start_s, double end_s) {
    const std::lock_guard lock{mutex_};
    write("call" + field(name) + field(start_s) + field(end_s));
    collect();
    flush();
}

void Recorder::created(cl_mem memory) {
    const std::lock_guard lock{mutex_};
    samplers_.erase(reinterpret_cast<cl_sampler>(memory));
    memories_.created(memory);
}

void Recorder::created_sampler(cl_sampler sampler) {
    const auto ask = [&](cl_sampler_info which) {
        return ":" + std::to_string(info_value<cl_uint>(SOCTWIN_REAL(clGetSamplerInfo), sampler, which));
    };
    const std::lock_guard lock{mutex_};
    samplers_[sampler] =
        "sampler" + ask(CL_SAMPLER_NORMALIZED_COORDS) + ask(CL_SAMPLER_ADDRESSING_MODE) + ask(CL_SAMPLER_FILTER_MODE);
}

void Recorder::allocated(void* address, std::size_t bytes, bool is_fine_grained) {
    const std::lock_guard lock{mutex_};
    memories_.allocated(address, bytes, is_fine_grained);
}

void Recorder::freed(void* address) {
    const std::lock_guard lock{mutex_};
    memories_.freed(address);
}

void Recorder::changed(cl_mem memory) {
    const std::lock_guard lock{mutex_};
    if (const auto part = memories_.find(memory)) part->whole->id = 0;
}

void Recorder::changed_shared(const void* address) {
    const std::lock_guard lock{mutex_};
    if (const auto part = memories_.find_shared(address)) part->whole->id = 0;
}

void Recorder::note_gap(const std::string& text) {
    const std::lock_guard lock{mutex_};
    write("gap" + field(text));
    flush();
}

void Recorder::created_kernel(cl_kernel kernel, cl_kernel original) {
    const std::lock_guard lock{mutex_};
    kernels_[kernel] = original != nullptr ? kernels_[original] : Kernel{};
}

Recorder::Argument& Recorder::argument_of(cl_kernel kernel, cl_uint index) {
    std::vector<Argument>& arguments = kernels_[kernel].arguments;
    if (arguments.size() <= index) arguments.resize(index + 1);
    return arguments[index];
}

void Recorder::argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value) {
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

void Recorder::pointer_set(cl_kernel kernel, cl_uint index, const void* address) {
    if (address == nullptr) return argument_set(kernel, index, sizeof address, &address);
    const std::lock_guard lock{mutex_};
    argument_of(kernel, index) = {nullptr, address};
}

std::string Recorder::source_of(cl_kernel kernel, cl_command_queue queue) {
    const ProgramSources::Source source = ProgramSources::get().source_of(
        info_value<cl_program>(SOCTWIN_REAL(clGetKernelInfo), kernel, cl_kernel_info{CL_KERNEL_PROGRAM}));
    if (!source) return "binary";
    const auto [entry, is_new] =
        sources_.try_emplace({source->text, source->options}, static_cast<unsigned>(sources_.size()));
    std::string number = std::to_string(entry->second);
    if (is_new && save(number + ".cl", source->text.data(), source->text.size())) {
        write("source" + field(number) + field(source->options) +
              field(info_text(SOCTWIN_REAL(clGetDeviceInfo), device_of(queue), cl_device_info{CL_DEVICE_NAME})));
    }
    return number;
}

unsigned Recorder::content_of(cl_command_queue queue, Allocation& memory, WaitList waits) {
    if (memory.id != 0) return memory.id;
    memory.id = ++contents_;
    Pending read{nullptr, "buffer" + field(std::to_string(memory.id)) + field(std::to_string(memory.bytes)), memory.id};
    if (static_cast<double>(memory.bytes) <= bytes_left_) {
        bytes_left_ -= static_cast<double>(memory.bytes);
        read.content.resize(memory.bytes);
        // The read waits for what the kernel waits for. The barrier keeps an out-of-order queue from running both at
        // once.
        read.event = enqueue_read(queue, memory, read.content.data(), waits.count, waits.events);
        SOCTWIN_REAL(clEnqueueBarrier)(queue);
    }
    read.event != nullptr ? pending_.push_back(std::move(read)) : finish_buffer(read, false);
    return memory.id;
}

std::string Recorder::text_of(const Argument& argument, cl_command_queue queue, WaitList waits) {
    const std::optional<MemoryPart> part = argument.memory != nullptr    ? memories_.find(argument.memory)
                                           : argument.address != nullptr ? memories_.find_shared(argument.address)
                                                                         : std::nullopt;
    if (!part) return argument.text;
    const auto more = [](std::size_t number) { return ":" + std::to_string(number); };
    const Allocation& whole = *part->whole;
    const std::string id = more(content_of(queue, *part->whole, waits));
    if (whole.kind != Allocation::Kind::image)
        return part->bytes > 0 ? "part" + id + more(part->offset) + more(part->bytes) : "buffer" + id;
    return "image" + id + more(whole.format.image_channel_order) + more(whole.format.image_channel_data_type) + ":" +
           sizes(whole.pixels.data(), whole.pixels[2] > 1 ? 3 : 2).substr(1);
}

std::string Recorder::prepare(cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range, WaitList waits) {
    const std::lock_guard lock{mutex_};
    Kernel& known = kernels_[kernel];
    if (known.name.empty()) {
        known.name = field(name_of(kernel));
        known.source = field(source_of(kernel, queue));
    }
    if (++launches_ > most_recorded_launches) return "";
    std::string record = "launch" + known.name + known.source;
    for (const std::size_t* values : {range.offset, range.global, range.local})
        record += sizes(values, range.dimensions);
    for (const Argument& argument : known.arguments) {
        if (const auto part = memories_.find_shared(argument.address); part && part->whole->is_fine_grained)
            part->whole->id = 0;
    }
    for (const Argument& argument : known.arguments) record += field(text_of(argument, queue, waits));
    return record;
}

void Recorder::enqueued(const std::string& record, cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range,
                        cl_event event, double time_s) {
    const std::lock_guard lock{mutex_};
    if (!record.empty()) write(record);
    const auto type =
        info_value<cl_device_type>(SOCTWIN_REAL(clGetDeviceInfo), device_of(queue), cl_device_info{CL_DEVICE_TYPE});
    Pending run{event, "kernel" + kernels_[kernel].name + field((type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "gpu")};
    run.enqueued_s = time_s;
    // Where the runtime chooses the work-group size, their number is unknown.
    run.work_groups = range.local != nullptr ? 1 : 0;
    for (cl_uint d = 0; range.local != nullptr && d < range.dimensions; ++d)
        run.work_groups *= range.global[d] / std::max<std::size_t>(range.local[d], 1);
    SOCTWIN_REAL(clRetainEvent)(event);
    pending_.push_back(std::move(run));
}

void Recorder::finish_buffer(const Pending& read, bool is_read) {
    const std::vector<char>& bytes = read.content;
    const bool repeats = is_read && bytes.size() % 4 == 0 && std::equal(bytes.begin() + 4, bytes.end(), bytes.begin());
    const bool is_saved = is_read && !repeats && save(std::to_string(read.id) + ".bin", bytes.data(), bytes.size());
    if (!is_saved) bytes_left_ += static_cast<double>(bytes.size());
    write(read.start_of_record + field(repeats    ? "word:" + hexadecimal(bytes.data(), 4)
                                       : is_saved ? "file"
                                                  : "unsaved"));
}

void Recorder::finish_kernel(const Pending& kernel) {
    const auto stamp = [&](cl_profiling_info which) {
        return info_value<cl_ulong>(SOCTWIN_REAL(clGetEventProfilingInfo), kernel.event, which);
    };
    const cl_ulong queued = stamp(CL_PROFILING_COMMAND_QUEUED);
    const cl_ulong start = stamp(CL_PROFILING_COMMAND_START);
    const cl_ulong end = stamp(CL_PROFILING_COMMAND_END);
    if (queued == 0 || start < queued || end < start)
        return write("problem\tthe driver gave no times for some kernels, so they have no spans");
    // The device's clock meets ours at the enqueue.
    const auto on_our_clock = [&](cl_ulong time) {
        return field(kernel.enqueued_s + static_cast<double>(time - queued) * 1e-9);
    };
    write(kernel.start_of_record + on_our_clock(start) + on_our_clock(end) + field(std::to_string(kernel.work_groups)));
}

void Recorder::collect() {
    // A long queue ends in order, so looking far down it would only slow the program.
    int unfinished = 0;
    for (auto entry = pending_.begin(); entry != pending_.end() && unfinished < 16;) {
        const auto status = info_value<cl_int>(SOCTWIN_REAL(clGetEventInfo), entry->event,
                                               cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
        if (status > CL_COMPLETE) {
            ++unfinished;
            ++entry;
            continue;
        }
        entry->id != 0 ? finish_buffer(*entry, status == CL_COMPLETE) : finish_kernel(*entry);
        SOCTWIN_REAL(clReleaseEvent)(entry->event);
        entry = pending_.erase(entry);
    }
}

}  // namespace soctwin::bridge
