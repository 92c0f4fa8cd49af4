#include "hw-bridge/interposer/recorder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/opencl/info.hpp"
#include "hw-bridge/system/clock.hpp"

namespace soctwin::bridge {
namespace {

/// A loop that allocates in each round gets zeros after this many, in place of whatever the memory held.
constexpr unsigned most_undefined_contents = 4;

std::string field(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\t' || letter == '\n' || letter == '\r'; }, ' ');
    return '\t' + text;
}

template <typename... Numbers>
std::string fields(Numbers... numbers) {
    return (... + ('\t' + std::to_string(numbers)));
}

/// In whole nanoseconds with an exponent, since the program may have set a locale with decimal commas.
std::string field(double seconds) { return fields(static_cast<long long>(seconds * 1e9)) + "e-9"; }

std::string move_record(std::size_t queue, HostCommand::Kind kind, std::size_t bytes) {
    return "move" + fields(queue) + field(host_command_names.at(static_cast<std::size_t>(kind))) + fields(bytes);
}

std::string argument_text(const MemoryPart& part) {
    const auto more = [](std::size_t number) { return ":" + std::to_string(number); };
    const Allocation& whole = *part.whole;
    if (whole.kind != Allocation::Kind::image)
        return part.bytes > 0 ? "part" + more(whole.id) + more(part.offset) + more(part.bytes)
                              : "buffer" + more(whole.id);
    return "image" + more(whole.id) + more(whole.format.image_channel_order) +
           more(whole.format.image_channel_data_type) + ":" +
           sizes_text(whole.pixels.data(), whole.pixels[2] > 1 ? 3 : 2);
}

double budget_bytes() {
    const char* text = std::getenv(record_budget_variable);
    return text != nullptr ? std::atof(text) : 0;
}

}  // namespace

Recorder* Recorder::open(const std::string& folder) {
    // A process that replaces its program keeps its number.
    std::string stem = folder + "/" + std::to_string(getpid());
    while (access((stem + ".log").c_str(), F_OK) == 0) stem += "x";
    Descriptor log = create_file(stem + ".log", O_APPEND);
    if (!log.is_open()) return nullptr;
    // A forked child inherits the handler.
    static Recorder* latest = nullptr;
    if (latest == nullptr) std::atexit([] { latest->at_exit(); });
    return latest = new Recorder{stem, std::move(log)};
}

Recorder::Recorder(const std::string& stem, Descriptor log)
    : stem_{stem}, log_{std::move(log)}, process_{getpid()}, contents_{stem, budget_bytes()} {}

/// OpenCL may be gone by now, and a forked child may hold a lock that was another thread's.
void Recorder::at_exit() {
    if (getpid() != process_ || !mutex().try_lock()) return;
    stop_host();
    flush();
    mutex().unlock();
}

void Recorder::write(const std::string& record) { unwritten_.append(record).push_back('\n'); }

/// Within each call, since the program may crash or fork.
void Recorder::flush() {
    append_to(log_, unwritten_);
    unwritten_.clear();
}

void Recorder::stop_host() {
    const HostTimer::Gap gap = host_.stop(now().value());
    write("host" + field(gap.start_s) + field(gap.end_s) + field(gap.running_s));
}

void Recorder::resume_host(const char* name, double start_s, double end_s) {
    called(name, start_s, end_s);
    host_.resume(now().value());
}

void Recorder::wait(QueueMark mark, std::size_t waiter) {
    if (const auto except = order_.wait(mark, waiter)) write("wait" + fields(waiter, mark.queue, *except));
}

void Recorder::wait(cl_uint count, const cl_event* events, std::size_t waiter) {
    // The latest first, which most often covers the others.
    for (cl_uint i = events != nullptr ? count : 0; i-- > 0;) {
        const QueueMark mark = order_.mark_of(events[i]);
        if (mark.queue == HostCommand::host && state_of(events[i]) > CL_COMPLETE) held_queue_ = waiter;
        wait(mark, waiter);
    }
}

void Recorder::set_user_event() {
    const std::lock_guard lock{mutex()};
    held_queue_ = HostCommand::host;
}

/// A replay runs the commands in the order in which they were given.
void Recorder::check_order(std::size_t queue) {
    if (held_queue_ == HostCommand::host || held_queue_ == queue) return;
    write("gap\tone queue was given work while a user event held another, so a replay may have another order");
    held_queue_ = HostCommand::host;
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

void Recorder::made_user_event(cl_event event) {
    const std::lock_guard lock{mutex()};
    order_.name(event, {});
}

void Recorder::seen_complete(cl_event event) {
    const std::lock_guard lock{mutex()};
    if (order_.has_passed(order_.mark_of(event), HostCommand::host)) return;
    stop_host();
    wait(1, &event, HostCommand::host);
    const double time_s = now().value();
    resume_host("clGetEventInfo", time_s, time_s);
}

/// The call has copied them within the host's memory, in the host's own time. A card has yet to get them.
void Recorder::initialised(std::size_t bytes) {
    const std::lock_guard lock{mutex()};
    stop_host();
    write(move_record(1, HostCommand::Kind::unmap, bytes));
    order_.add_command(1);
    host_.resume(now().value());
}

void Recorder::add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) {
    if (!write_at(create_file(stem_ + "." + number + ".cl"), source.text, 0)) return;
    write("source" + field(number) + field(source.options) +
          field(info_text(SOCTWIN_REAL(clGetDeviceInfo), device_of(call.queue), cl_device_info{CL_DEVICE_NAME})));
}

void Recorder::retire(Allocation& allocation) {
    if (allocation.id != 0) free_buffers_.emplace(buffers_[allocation.id - 1].role, allocation.id);
    allocation.id = 0;
    allocation.change({0, allocation.bytes});
}

void Recorder::bring_up_to_date(Allocation& memory, const ReadPoint& point, const std::function<std::string()>& role) {
    if (memory.is_fine_grained || (memory.kind == Allocation::Kind::image && memory.changed.size() > 0))
        memory.changed = {0, memory.bytes};
    if (memory.changed.size() == 0) return;
    const std::size_t earlier_buffers = buffers_.size();
    if (memory.id == 0) {
        const std::string own = role() + fields(memory.bytes);
        const auto free = free_buffers_.lower_bound({own, 0});
        if (free == free_buffers_.end() || free->first != own) buffers_.push_back({own});
        memory.id = buffers_.size() > earlier_buffers ? static_cast<unsigned>(buffers_.size())
                                                      : free_buffers_.extract(free).value().second;
    }
    if (buffers_.size() > earlier_buffers) {
        write("buffer" + fields(memory.id, memory.bytes));
        contents_.save_first(memory, point);
    } else {
        write("set" + fields(memory.id, memory.changed.first, memory.changed.size()));
        const bool is_zeroed =
            memory.is_undefined && ++buffers_[memory.id - 1].undefined_contents > most_undefined_contents;
        memory.is_comparable = memory.is_comparable && !is_zeroed;
        is_zeroed ? contents_.save_zeros() : contents_.save_input(memory, memory.changed, point);
    }
    memory.is_undefined = false;
    // A write on another queue that this one has not waited for may still be to come.
    if (order_.has_passed(memory.writer, order_.number_of(point.queue))) memory.changed = {};
}

std::string Recorder::prepare(const Enqueue& call) {
    const Kernel& known = kernel_of(call);
    std::string record = "launch" + fields(order_.number_of(call.queue)) + field(known.name) + field(known.source);
    for (const std::size_t* values : {call.offset, call.global, call.local})
        record += field(sizes_text(values, call.dimensions));
    for (std::size_t place = 0; place < known.arguments.size(); ++place) {
        const Argument& argument = known.arguments[place];
        const std::optional<MemoryPart> part = memories().find({argument.memory, 0, 0, argument.address});
        if (part) {
            bring_up_to_date(*part->whole, {call.queue, call.wait_count, call.waits},
                             [&] { return known.name + fields(place); });
            part->whole->holds_results = true;
        }
        record += field(part ? argument_text(*part) : argument.text);
    }
    return record;
}

cl_int Recorder::launch(const Enqueue& call, cl_event* event) {
    std::unique_lock lock{mutex()};
    stop_host();
    const std::size_t queue = order_.number_of(call.queue);
    wait(call.wait_count, call.waits, queue);
    check_order(queue);
    const std::string record = prepare(call);
    lock.unlock();
    cl_event own = nullptr;
    const double start_s = now().value();
    const cl_int status = call.pass_on(&own);
    const double end_s = now().value();
    lock.lock();
    if (status == CL_SUCCESS) {
        write(record);
        order_.add_command(queue);
        if (event != nullptr) {
            SOCTWIN_REAL(clRetainEvent)(*event = own);
            order_.name(own, order_.last_of(queue));
        }
        note_running(call, own, start_s);
    }
    resume_host("clEnqueueNDRangeKernel", start_s, end_s);
    return status;
}

std::string Recorder::prepare(const QueueCall& call, std::size_t queue) {
    std::string record = call.kind ? move_record(queue, *call.kind, call.bytes) : "";
    const std::optional<MemoryPart> from = memories().find(call.from);
    const std::optional<MemoryPart> to = memories().find(call.to);
    if (!from || !from->whole->holds_results) return record;
    const ReadPoint point{call.queue, call.wait_count, call.waits};
    const auto role = [] { return std::string{"copy"}; };
    bring_up_to_date(*from->whole, point, role);
    if (call.kind == HostCommand::Kind::copy && to) {
        bring_up_to_date(*to->whole, point, role);
        to->whole->holds_results = true;
        to->whole->is_comparable = to->whole->is_comparable && from->whole->is_comparable;
        return record + fields(from->whole->id, from->offset, to->whole->id, to->offset);
    }
    if (call.kind != HostCommand::Kind::copy && from->whole->is_comparable) {
        write("expect" + fields(from->whole->id, from->offset, from->range().size()));
        contents_.save_output(*from->whole, from->range(), point);
    }
    return record;
}

cl_int Recorder::enqueue(const char* name, const QueueCall& call, const std::function<cl_int()>& real) {
    std::unique_lock lock{mutex()};
    stop_host();
    const std::size_t queue = call.queue != nullptr ? order_.number_of(call.queue) : HostCommand::host;
    wait(call.wait_count, call.waits, queue);
    const std::optional<MemoryPart> from = memories().find(call.from);
    if (call.kind) check_order(queue);
    const bool is_replayed = call.kind == HostCommand::Kind::copy && from && from->whole->holds_results;
    const std::string record = prepare(call, queue);
    if (!record.empty()) {
        write(record);
        order_.add_command(queue);
    }
    const QueueMark mark = order_.last_of(queue);
    if (const std::optional<MemoryPart> to = memories().find(call.to); to && !is_replayed) {
        to->whole->change(to->range());
        to->whole->writer = mark;
    }
    lock.unlock();
    const double start_s = now().value();
    const cl_int status = real();
    const double end_s = now().value();
    lock.lock();
    if (status == CL_SUCCESS && call.event != nullptr) order_.name(*call.event, mark);
    if (status == CL_SUCCESS && call.blocks) wait(mark, HostCommand::host);
    resume_host(name, start_s, end_s);
    return status;
}

void Recorder::note_running(const Enqueue& call, cl_event event, double time_s) {
    const auto type = info_value<cl_device_type>(SOCTWIN_REAL(clGetDeviceInfo), device_of(call.queue),
                                                 cl_device_info{CL_DEVICE_TYPE});
    // Where the runtime chooses the work-group size, their number is unknown.
    std::size_t work_groups = call.local != nullptr ? 1 : 0;
    for (cl_uint d = 0; call.local != nullptr && d < call.dimensions; ++d)
        work_groups *= call.global[d] / std::max<std::size_t>(call.local[d], 1);
    running_.push_back(
        {event, "kernel" + field(kernel_of(call).name) + field((type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "gpu"),
         time_s, work_groups});
}

void Recorder::finish_kernel(const Running& kernel) {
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
    write(kernel.start_of_record + on_our_clock(start) + on_our_clock(end) + fields(kernel.work_groups));
}

void Recorder::collect() {
    contents_.collect();
    // A long queue ends in order, so looking far down it would only slow the program.
    int unfinished = 0;
    for (auto kernel = running_.begin(); kernel != running_.end() && unfinished < 16;) {
        if (state_of(kernel->event) > CL_COMPLETE) {
            ++unfinished;
            ++kernel;
            continue;
        }
        finish_kernel(*kernel);
        SOCTWIN_REAL(clReleaseEvent)(kernel->event);
        kernel = running_.erase(kernel);
    }
}

}  // namespace soctwin::bridge
