#include "workloads/description/replay.hpp"

#include <fmt/core.h>

#include "common/text/strings.hpp"

namespace soctwin {

std::uint64_t Replay::File::take(std::optional<std::uint64_t> at, std::uint64_t bytes) {
    const std::uint64_t first = at.value_or(furthest_);
    furthest_ = std::max(furthest_, first + bytes);
    return first;
}

void Replay::File::read(std::uint64_t at, std::uint64_t bytes, std::byte* into) {
    if (!stream_) stream_.emplace(file_.path, std::ios::binary);
    // Seeking would empty the stream's buffer.
    if (at != read_to_) stream_->seekg(static_cast<std::streamoff>(at));
    read_to_ = at + bytes;
    if (stream_->read(reinterpret_cast<char*>(into), static_cast<std::streamsize>(bytes))) return;
    throw InputError{
        file_.place,
        fmt::format(
            "cannot read {} bytes from byte {} of {}; restore the file, or the commands that it was recorded with",
            bytes, at, quote(file_.path.string()))};
}

Replay::Replay(const KernelProgram& program)
    : program_{program}, inputs_{program.inputs}, recorded_{program.values}, outputs_{program.outputs} {
    if (!program.workload.host_program) return;
    cursor_.emplace(program.workload.host_program->commands);
    runs_.resize(program.workload.listed_launches);
}

void Replay::find_values(std::size_t launch) {
    const double earlier_runs = runs_[program_.workload.listed_index(launch)]++;
    const std::vector<KernelArgument>& arguments = program_.calls[launch].arguments;
    values_.clear();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const KernelArgument& argument = arguments[i];
        if (!argument.varies()) continue;
        std::vector<std::byte>& value = values_.emplace_back(i, argument.value).second;
        if (argument.is_recorded) {
            recorded_.read(recorded_.take({}, value.size()), value.size(), value.data());
            continue;
        }
        const ElementType& type = *argument.stepped_type;
        const double number = type.load(value.data()) + earlier_runs * argument.step;
        if (number < type.least || number > type.most) {
            throw InputError{
                argument.place,
                fmt::format("its steps lead to {}, which is no {}; lower the step or the repeats", number, type.name)};
        }
        type.store(value.data(), number);
    }
}

const HostCommand* Replay::next() {
    if (!cursor_) {
        plain_.launch = static_cast<std::size_t>(position_++);
        return plain_.launch < program_.calls.size() ? &plain_ : nullptr;
    }
    do {
        present_ = cursor_->next();
    } while (present_ != nullptr && present_->kind != HostCommand::Kind::launch && !present_->to && !present_->from);
    if (present_ == nullptr) return nullptr;
    if (present_->kind == HostCommand::Kind::launch) {
        find_values(present_->launch);
    } else if (!present_->moves_bytes() && present_->pattern.empty()) {
        position_ = file_of(*present_).take(present_->at, present_->bytes);
    }
    return present_;
}

void Replay::read(std::byte* into) {
    const std::vector<std::byte>& pattern = present_->pattern;
    if (pattern.empty()) return file_of(*present_).read(position_, present_->bytes, into);
    for (std::uint64_t at = 0; at < present_->bytes; at += pattern.size())
        std::copy_n(pattern.begin(), std::min<std::uint64_t>(pattern.size(), present_->bytes - at), into + at);
}

}  // namespace soctwin
