#include "hw-bridge/interposer/split_client.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "hw-bridge/opencl/info.hpp"

namespace soctwin::bridge {
namespace {

double items_of(const Enqueue& call) {
    double items = 1;
    for (cl_uint d = 0; d < call.dimensions; ++d) items *= static_cast<double>(call.global[d]);
    return items;
}

/// The program may have changed such memory without a call.
bool is_the_hosts(cl_mem memory) {
    return (info_value<cl_mem_flags>(SOCTWIN_REAL(clGetMemObjectInfo), memory, cl_mem_info{CL_MEM_FLAGS}) &
            CL_MEM_USE_HOST_PTR) != 0;
}

}  // namespace

const SplitLink& SplitClient::link() {
    if (link_) return *link_;
    Descriptor own{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const sockaddr_un address = SplitLink::address_of(socket_);
    if (connect(own.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        throw RunError{"the program cannot reach soctwin-bridge"};
    return link_.emplace(std::move(own));
}

void SplitClient::send(const SplitLink::Message& message) {
    std::unique_lock lock{mutex()};
    const std::vector<SplitLink::Message> earlier = std::exchange(unsent_, {});
    lock.unlock();
    for (const SplitLink::Message& each : earlier) link().send(each);
    link().send(message);
}

void SplitClient::note_writer(cl_command_queue queue) {
    std::unique_lock lock{mutex()};
    if (!writers_.insert(queue).second) return;
    SOCTWIN_REAL(clRetainCommandQueue)(queue);
    const bool has_too_many = writers_.size() > most_queues && open_user_events_ == 0;
    lock.unlock();
    if (has_too_many) finish_writers();
}

bool SplitClient::finish_writers() {
    std::unique_lock lock{mutex()};
    const std::set<cl_command_queue> queues = std::exchange(writers_, {});
    lock.unlock();
    bool is_done = true;
    for (cl_command_queue queue : queues) {
        is_done = SOCTWIN_REAL(clFinish)(queue) == CL_SUCCESS && is_done;
        SOCTWIN_REAL(clReleaseCommandQueue)(queue);
    }
    return is_done;
}

cl_int SplitClient::enqueue(const char* /*name*/, const QueueCall& call, const std::function<cl_int()>& real) {
    const cl_int status = real();
    if (status != CL_SUCCESS || call.to.memory == nullptr) return status;
    note_writer(call.queue);
    changed(call.to);
    return status;
}

void SplitClient::add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) {
    unsent_.push_back(
        {"source", number, source.options, source.text,
         info_text(SOCTWIN_REAL(clGetDeviceInfo), device_of(call.queue), cl_device_info{CL_DEVICE_NAME})});
    if (info_value<std::size_t>(SOCTWIN_REAL(clGetProgramBuildInfo), program_of(call.kernel), device_of(call.queue),
                                cl_program_build_info{CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE}) > 0)
        stateful_.insert(number);
}

const char* SplitClient::obstacle(const Kernel& kernel, const Enqueue& call) {
    if (kernel.source == "binary") return "its program came from a binary; turn its cache off, or add --from-source";
    if (stateful_.count(kernel.source) > 0) return "its program has variables of its own";
    if (open_user_events_ > 0) return "a user event was open, which it may have had to wait for";
    for (cl_uint d = 0; call.local != nullptr && d < call.dimensions; ++d) {
        if (call.local[d] == 0 || call.global[d] % call.local[d] != 0) return "its work-groups are not all of one size";
    }
    for (const Argument& argument : kernel.arguments) {
        const std::optional<MemoryPart> part = memories().find(argument.memory);
        if (part ? part->whole->kind != Allocation::Kind::buffer
                 : !starts_with(argument.text, "value:") && !starts_with(argument.text, "local:"))
            return "it takes an image, a sampler or shared virtual memory";
    }
    return nullptr;
}

SplitLink::Message SplitClient::describe(const char* verb, const Enqueue& call) {
    const Kernel& kernel = kernel_of(call);
    SplitLink::Message message{verb, kernel.name, kernel.source};
    for (const std::size_t* values : {call.offset, call.global, call.local})
        message.push_back(sizes_text(values, call.dimensions));
    for (const Argument& argument : kernel.arguments) {
        const std::optional<MemoryPart> part = memories().find(argument.memory);
        std::string& text = message.emplace_back(part ? "buffer" : argument.text);
        if (!part) continue;
        const bool is_unchanged = part->whole->changed.size() == 0 && !part->whole->is_fine_grained &&
                                  !has_unseen_writes_ && !is_the_hosts(static_cast<cl_mem>(part->whole->handle));
        for (const std::uint64_t number : std::array<std::uint64_t, 5>{
                 part->whole->serial, part->whole->bytes, is_unchanged ? 1U : 0U, part->offset, part->bytes})
            text += ":" + std::to_string(number);
    }
    return message;
}

void SplitClient::note_refusal(const SplitLink::Message& answer, const Enqueue& call) {
    const std::lock_guard lock{mutex()};
    const Kernel& kernel = kernel_of(call);
    unwanted_[{kernel.source, kernel.name}] = static_cast<double>(std::stoull(answer.at(1)));
}

bool SplitClient::is_wanted(const Enqueue& call) {
    std::unique_lock lock{mutex()};
    const Kernel& kernel = kernel_of(call);
    if (items_of(call) <= unwanted_[{kernel.source, kernel.name}]) return false;
    const char* reason = obstacle(kernel, call);
    if (reason != nullptr && !told_.emplace(kernel.name, reason).second) return false;
    const auto message = reason != nullptr ? SplitLink::Message{"whole", kernel.name, reason} : describe("ask", call);
    lock.unlock();
    send(message);
    if (reason != nullptr) return false;
    const SplitLink::Message answer = link().receive();
    if (answer[0] == "no") note_refusal(answer, call);
    return answer[0] == "yes";
}

void SplitClient::move_bytes(const SplitLink::Message& request, const Enqueue& call) {
    std::unique_lock lock{mutex()};
    std::optional<Allocation> buffer;
    for (const Argument& argument : kernel_of(call).arguments) {
        const std::optional<MemoryPart> part = memories().find(argument.memory);
        if (part && std::to_string(part->whole->serial) == request.at(1)) buffer = *part->whole;
    }
    lock.unlock();
    if (!buffer) throw RunError{"a kernel's arguments changed while it was enqueued"};
    const bool is_result = request[0] == "take";
    const auto offset = static_cast<std::size_t>(is_result ? std::stoull(request.at(2)) : 0);
    const auto bytes = static_cast<std::size_t>(is_result ? std::stoull(request.at(3)) : buffer->bytes);
    auto* memory = static_cast<cl_mem>(buffer->handle);
    cl_int status = CL_SUCCESS;
    void* mapped = SOCTWIN_REAL(clEnqueueMapBuffer)(call.queue, memory, CL_TRUE, is_result ? CL_MAP_WRITE : CL_MAP_READ,
                                                    offset, bytes, 0, nullptr, nullptr, &status);
    if (status != CL_SUCCESS)
        throw RunError{"cannot map one of the program's buffers: OpenCL error " + std::to_string(status)};
    is_result ? link().receive_bytes(mapped, bytes) : link().send_bytes(mapped, bytes);
    SOCTWIN_REAL(clEnqueueUnmapMemObject)(call.queue, memory, mapped, 0, nullptr, nullptr);
    SOCTWIN_REAL(clFinish)(call.queue);
}

bool SplitClient::hand_over(const Enqueue& call) {
    if (call.wait_count > 0 && SOCTWIN_REAL(clWaitForEvents)(call.wait_count, call.waits) != CL_SUCCESS) return false;
    if (SOCTWIN_REAL(clFinish)(call.queue) != CL_SUCCESS) return false;
    std::unique_lock lock{mutex()};
    const SplitLink::Message message = describe("run", call);
    for (const Argument& argument : kernel_of(call).arguments) {
        if (const std::optional<MemoryPart> part = memories().find(argument.memory)) part->whole->changed = {};
    }
    lock.unlock();
    // The bridge takes whole buffers, of which another queue may be writing another part.
    if (!finish_writers()) return false;
    send(message);
    SplitLink::Message answer;
    while ((answer = link().receive())[0] == "send" || answer[0] == "take") move_bytes(answer, call);
    if (answer[0] == "no") note_refusal(answer, call);
    return answer[0] == "done";
}

cl_int SplitClient::launch(const Enqueue& call, cl_event* event) {
    try {
        // A launch from a callback must not wait for an exchange that waits for the driver.
        const std::unique_lock exchange{link_mutex_, std::try_to_lock};
        if (exchange && is_wanted(call) && hand_over(call))
            return event != nullptr ? SOCTWIN_REAL(clEnqueueMarker)(call.queue, event) : CL_SUCCESS;
    } catch (const std::exception& error) {
        // Its buffers may be half written, and few programs look at a launch's status.
        std::fprintf(stderr, "error: %s\n", error.what());
        std::_Exit(1);
    }
    const cl_int status = call.pass_on(event);
    if (status == CL_SUCCESS) note_writer(call.queue);
    const std::lock_guard lock{mutex()};
    for (const Argument& argument : kernel_of(call).arguments) changed({argument.memory});
    return status;
}

}  // namespace soctwin::bridge
