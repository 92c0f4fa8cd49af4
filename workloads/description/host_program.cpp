#include "workloads/description/host_program.hpp"

#include <algorithm>

namespace soctwin {
namespace {

using Kind = HostCommand::Kind;

void add_kernels(const HostCommand* first, const HostCommand* end, std::vector<HostCommand>& kept) {
    for (const HostCommand* command = first; command != end; command += 1 + command->length) {
        if (command->kind == Kind::launch) {
            kept.push_back({Kind::launch, {}, 0, 1, command->launch});
            kept.emplace_back(HostCommand{Kind::wait}).awaited = 1;
        }
        if (command->kind != Kind::repeat) continue;
        const std::size_t loop = kept.size();
        kept.push_back(*command);
        add_kernels(command + 1, command + 1 + command->length, kept);
        kept[loop].length = kept.size() - loop - 1;
        if (kept[loop].length == 0) kept.pop_back();
    }
}

}  // namespace

HostProgram::HostProgram(std::vector<HostCommand> listed, std::size_t launches)
    : commands{std::move(listed)}, runs(launches) {
    // Where each loop around a command ends, and how often its body runs.
    std::vector<std::pair<std::size_t, double>> loops{{commands.size(), 1}};
    for (std::size_t i = 0; i < commands.size(); ++i) {
        while (loops.back().first == i) loops.pop_back();
        const HostCommand& command = commands[i];
        const double times = loops.back().second;
        if (command.kind == Kind::repeat) {
            loops.emplace_back(i + 1 + command.length, times * static_cast<double>(command.rounds));
            continue;
        }
        queues = std::max({queues, command.queue, command.awaited});
        commands_run += times;
        host_cycles += times * command.host_cycles;
        sleep += times * command.sleep;
        if (command.kind == Kind::launch) {
            runs[command.launch] += times;
            launches_run += times;
        } else if (command.moves_bytes()) {
            Moves& own = moves.at(static_cast<std::size_t>(command.kind));
            own = {own.count + times, own.bytes + times * static_cast<double>(command.bytes)};
        }
    }
}

HostProgram HostProgram::kernels_alone() const {
    std::vector<HostCommand> kept;
    add_kernels(commands.data(), commands.data() + commands.size(), kept);
    return {std::move(kept), runs.size()};
}

const HostCommand* CommandCursor::next() {
    while (true) {
        while (!loops_.empty() && next_ == loops_.back().end) {
            if (--loops_.back().rounds_left > 0) {
                next_ = loops_.back().first;
            } else {
                loops_.pop_back();
            }
        }
        if (next_ == commands_->size()) return nullptr;
        const HostCommand& command = (*commands_)[next_++];
        if (command.kind != Kind::repeat) return &command;
        loops_.push_back({next_, next_ + command.length, command.rounds});
    }
}

}  // namespace soctwin
