#include "hw-bridge/interposer/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

std::string field(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\t' || letter == '\n' || letter == '\r'; }, ' ');
    return '\t' + text;
}

/// In whole nanoseconds with an exponent, since the program may have set a locale with decimal commas.
std::string field(double seconds) { return '\t' + std::to_string(static_cast<long long>(seconds * 1e9)) + "e-9"; }

}  // namespace

Recorder* Recorder::open(const std::string& folder) {
    const std::string stem = folder + "/" + std::to_string(getpid());
    std::FILE* log = std::fopen((stem + ".log").c_str(), "ae");
    return log != nullptr ? new Recorder{stem, log} : nullptr;
}

Recorder::Recorder(std::string stem, std::FILE* log)
    : stem_{std::move(stem)},
      log_{log},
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
    const std::lock_guard lock{mutex()};
    write("call" + field(name) + field(start_s) + field(end_s));
    collect();
    flush();
}

void Recorder::note_gap(const std::string& text) {
    const std::lock_guard lock{mutex()};
    write("gap" + field(text));
    flush();
}

void Recorder::add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) {
    if (!save(number + ".cl", source.text.data(), source.text.size())) return;
    write("source" + field(number) + field(source.options) +
          field(info_text(SOCTWIN_REAL(clGetDeviceInfo), device_of(call.queue), cl_device_info{CL_DEVICE_NAME})));
}

cl_int Recorder::launch(const Enqueue& call, cl_event* event) {
    const std::string record = prepare(call);
    cl_event own = nullptr;
    const double start_s = now().value();
    const cl_int status = call.pass_on(&own);
    const double end_s = now().value();
    if (status != CL_SUCCESS) return status;
    enqueued(record, call, own, start_s);
    called("clEnqueueNDRangeKernel", start_s, end_s);
    if (event == nullptr) return SOCTWIN_REAL(clReleaseEvent)(own);
    *event = own;
    return status;
}

unsigned Recorder::content_of(Allocation& memory, const Enqueue& call) {
    if (memory.id != 0) return memory.id;
    memory.id = ++contents_;
    Pending read{nullptr, "buffer" + field(std::to_string(memory.id)) + field(std::to_string(memory.bytes)), memory.id};
    if (static_cast<double>(memory.bytes) <= bytes_left_) {
        bytes_left_ -= static_cast<double>(memory.bytes);
        read.content.resize(memory.bytes);
        // The read waits for what the kernel waits for. The barrier keeps an out-of-order queue from running both at
        // once.
        read.event = enqueue_read(call.queue, memory, read.content.data(), call.wait_count, call.waits);
        SOCTWIN_REAL(clEnqueueBarrier)(call.queue);
    }
    read.event != nullptr ? pending_.push_back(std::move(read)) : finish_buffer(read, false);
    return memory.id;
}

std::string Recorder::text_of(const Argument& argument, const Enqueue& call) {
    const std::optional<MemoryPart> part = argument.memory != nullptr    ? memories().find(argument.memory)
                                           : argument.address != nullptr ? memories().find_shared(argument.address)
                                                                         : std::nullopt;
    if (!part) return argument.text;
    const auto more = [](std::size_t number) { return ":" + std::to_string(number); };
    const Allocation& whole = *part->whole;
    const std::string id = more(content_of(*part->whole, call));
    if (whole.kind != Allocation::Kind::image)
        return part->bytes > 0 ? "part" + id + more(part->offset) + more(part->bytes) : "buffer" + id;
    return "image" + id + more(whole.format.image_channel_order) + more(whole.format.image_channel_data_type) + ":" +
           sizes_text(whole.pixels.data(), whole.pixels[2] > 1 ? 3 : 2);
}

std::string Recorder::prepare(const Enqueue& call) {
    const std::lock_guard lock{mutex()};
    const Kernel& known = kernel_of(call);
    if (++launches_ > most_recorded_launches) return "";
    std::string record = "launch" + field(known.name) + field(known.source);
    for (const std::size_t* values : {call.offset, call.global, call.local})
        record += field(sizes_text(values, call.dimensions));
    for (const Argument& argument : known.arguments) {
        if (const auto part = memories().find_shared(argument.address); part && part->whole->is_fine_grained)
            part->whole->id = 0;
    }
    for (const Argument& argument : known.arguments) record += field(text_of(argument, call));
    return record;
}

void Recorder::enqueued(const std::string& record, const Enqueue& call, cl_event event, double time_s) {
    const std::lock_guard lock{mutex()};
    if (!record.empty()) write(record);
    const auto type = info_value<cl_device_type>(SOCTWIN_REAL(clGetDeviceInfo), device_of(call.queue),
                                                 cl_device_info{CL_DEVICE_TYPE});
    Pending run{event,
                "kernel" + field(kernel_of(call).name) + field((type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "gpu")};
    run.enqueued_s = time_s;
    // Where the runtime chooses the work-group size, their number is unknown.
    run.work_groups = call.local != nullptr ? 1 : 0;
    for (cl_uint d = 0; call.local != nullptr && d < call.dimensions; ++d)
        run.work_groups *= call.global[d] / std::max<std::size_t>(call.local[d], 1);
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
