#include "sim/runtime/host_run.hpp"

#include <algorithm>
#include <utility>

namespace soctwin {
namespace {

using HostKind = HostCommand::Kind;

/// The host waits once a queue holds this many, as it does when a driver's queue is full.
constexpr std::size_t most_pending = 1U << 16U;

}  // namespace

void HostRun::start(TaskRun& task, std::size_t first_launch) {
    const HostProgram& commands = *program_.scenario().workload_of(first_launch).host_program;
    task_ = &task;
    first_launch_ = first_launch;
    lanes_.resize(std::max(lanes_.size(), commands.queues + 1));
    for (Lane& lane : lanes_) {
        lane.given = lane.done = 0;
        lane.run.frame = task.frame;
        lane.run.task = task.task;
        lane.run.plan = task.plan;
        lane.run.priority = task.priority;
        lane.run.host_run = this;
    }
    command_ = cursor_.emplace(commands.commands).next();
    stage_ = Stage::sleep;
    advance();
}

void HostRun::resume(TaskRun& of_lane) {
    Lane& lane = *std::find_if(lanes_.begin(), lanes_.end(), [&](const Lane& each) { return &each.run == &of_lane; });
    lane.is_busy = false;
    ++lane.done;
    advance();
}

void HostRun::add_placements_in_use(std::set<const Placement*>& placements) const {
    for (const Lane& lane : lanes_) {
        if (lane.is_busy) placements.insert(lane.run.placement);
    }
}

void HostRun::advance() {
    for (bool has_moved = true; has_moved;) {
        has_moved = advance_host();
        for (auto queue = lanes_.begin() + 1; queue != lanes_.end(); ++queue)
            has_moved = advance_queue(*queue) || has_moved;
    }
    const auto is_busy = [](const Lane& lane) { return lane.is_busy; };
    if (command_ == nullptr && std::none_of(lanes_.begin(), lanes_.end(), is_busy))
        hooks_.finish(*std::exchange(task_, nullptr));
}

void HostRun::begin(Lane& lane, const Placement& commands, std::size_t first, std::size_t end) {
    lane.is_busy = true;
    lane.run.placement = &commands;
    lane.run.command = first;
    lane.run.end_command = end;
    hooks_.queue_commands(lane.run);
}

std::size_t HostRun::devices() const {
    const std::vector<Part>& parts = placement().commands[placement().end_of(command_->launch) - 1].parts;
    return static_cast<std::size_t>(
        std::count_if(parts.begin(), parts.end(), [](const Part& part) { return !part.is_feed; }));
}

void HostRun::begin_host_work() {
    double cycles = command_->host_cycles;
    if (command_->kind == HostKind::launch) cycles += program_.host_cycles(first_launch_ + command_->launch, devices());
    if (cycles == 0) return;
    Lane& host = lanes_.front();
    host.own.commands.resize(1);
    host.own.commands[0].kind = DeviceCommand::Kind::enqueue;
    host.own.commands[0].parts = {Part{*program_.scenario().platform.runtime.host, program_.on_host(cycles), 0, {}}};
    // A copy that waits for the host's core must not hold back the commands behind it.
    host.run.turn = 0;
    begin(host, host.own, 0, 1);
}

bool HostRun::advance_host() {
    Lane& host = lanes_.front();
    if (host.is_busy || command_ == nullptr) return false;
    if (stage_ == Stage::sleep) {
        stage_ = Stage::work;
        host.is_busy = command_->sleep > Seconds{};
        if (host.is_busy) hooks_.sleep(host.run, command_->sleep);
        return true;
    }
    if (stage_ == Stage::work) {
        stage_ = Stage::give;
        begin_host_work();
        return true;
    }
    const Lane& awaited = lanes_[command_->awaited];
    const std::uint64_t awaited_count = awaited.given - std::min(awaited.given, command_->except);
    Lane& queue = lanes_[command_->queue];
    if (stage_ == Stage::give && &queue != &host) {
        if (queue.pending.size() == most_pending) return false;
        queue.pending.push_back({command_, awaited_count, ++turns_});
        ++queue.given;
        stage_ = Stage::wait;
        return true;
    }
    const bool is_handed_over =
        command_->kind == HostKind::launch && program_.transfers().is_handed_over(first_launch_, devices());
    if (is_handed_over && queue.done < queue.given) return false;
    if (&queue == &host && command_->kind == HostKind::wait && awaited.done < awaited_count) return false;
    command_ = cursor_->next();
    stage_ = Stage::sleep;
    return true;
}

bool HostRun::advance_queue(Lane& lane) {
    if (lane.is_busy || lane.pending.empty()) return false;
    const Given given = lane.pending.front();
    const HostCommand& command = *given.command;
    if (command.kind == HostKind::wait && lanes_[command.awaited].done < given.awaited_count) return false;
    lane.pending.pop_front();
    lane.run.turn = given.turn;
    if (command.kind == HostKind::launch) {
        begin(lane, placement(), placement().launch_starts[command.launch], placement().end_of(command.launch));
        return true;
    }
    lane.own.commands.clear();
    if (command.moves_bytes()) {
        for (const TransferJob& moved : program_.transfers().of_command(
                 first_launch_, command.kind, static_cast<double>(command.bytes), placement().shares))
            lane.own.commands.push_back(transfer_command(program_, moved));
    }
    if (lane.own.commands.empty()) {
        ++lane.done;
    } else {
        begin(lane, lane.own, 0, lane.own.commands.size());
    }
    return true;
}

}  // namespace soctwin
