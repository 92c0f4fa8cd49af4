#include "hw-bridge/record/replay_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/record/log_forms.hpp"
#include "hw-bridge/record/loop_folder.hpp"
#include "hw-bridge/record/recorded_launches.hpp"
#include "workloads/description/host_program.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// With these, workload.yaml stays within the limits of the YAML reader. More commands get a file of their own.
constexpr std::size_t most_buffers = 2000;
constexpr std::uintmax_t most_inline_bytes = 30'000;
/// One long pause in a loop is spread over its rounds only if it is under this part of the program's time.
constexpr double least_notable_pause = 0.01;

void require_written(std::ofstream& stream, const fs::path& path) {
    if (!stream.flush()) throw RunError{"cannot write " + quote(path.string()) + "; make room on the disk"};
}

/// One of the files that hold all the processes' inputs or outputs.
class JoinedFile {
public:
    JoinedFile(fs::path logs, std::string name) : logs_{std::move(logs)}, name_{std::move(name)} {}

    /// Of a command whose content is "at:N".
    std::uint64_t place_of(const RecordedCommand& command) {
        const auto [entry, is_new] = starts_.try_emplace(command.process, size_);
        if (is_new) append(command.process + name_);
        return entry->second + std::stoull(command.content.substr(3));
    }

    fs::path path() const { return logs_ / (name_ + ".dat"); }

private:
    void append(const fs::path& part) {
        if (!is_present(part)) refuse_damaged(part, "the log refers to this file, which is missing");
        size_ += fs::file_size(part);
        if (starts_.size() == 1) return fs::rename(part, path());
        std::ofstream stream{path(), std::ios::binary | std::ios::app};
        stream << std::ifstream{part, std::ios::binary}.rdbuf();
        require_written(stream, path());
    }

    fs::path logs_;
    std::string name_;
    std::map<std::string, std::uint64_t> starts_;
    std::uint64_t size_ = 0;
};

/// It goes through the logs twice: to learn the launches and how their arguments vary, and to write the commands.
class ReplayWriter {
public:
    ReplayWriter(const RecordedProgram& program, RecordedCalls& recorded, const fs::path& folder)
        : program_{program},
          recorded_{recorded},
          folder_{folder},
          buffers_{folder, recorded.gaps},
          launches_{recorded, buffers_, folder},
          inputs_{program.logs, "inputs"},
          outputs_{program.logs, "outputs"},
          commands_{program.logs / "commands.yaml"},
          values_{program.logs / "values.dat", std::ios::binary},
          loops_{commands_, program.clock, milliseconds(1) + least_notable_pause * (program.end - program.start)},
          seen_to_{program.start} {}

    bool write() {
        for_each_command(program_.logs, [&](const RecordedCommand& command) { return survey(command); });
        launches_seen_ = 0;
        // A read that was left out may have replaced an earlier one's bytes.
        if (!recorded_.gaps.empty()) last_reads_.clear();
        for_each_command(program_.logs,
                         [&](const RecordedCommand& command) { return ++position_ <= surveyed_ && add(command); });
        const Node launches = launches_.node();
        if (launches.children.empty()) return false;
        // What follows the last call is the end of the process.
        if (recorded_.gaps.empty()) before_.sleeping += std::max(program_.end - seen_to_, Seconds{});
        loops_.add("", before_);
        loops_.finish();
        require_written(commands_, program_.logs / "commands.yaml");
        require_written(values_, program_.logs / "values.dat");
        write_workload(launches);
        return true;
    }

private:
    bool cut_short(const char* reason) {
        recorded_.gaps.insert(
            fmt::format("it holds only the program's first {} launches, since {}", launches_seen_, reason));
        return false;
    }

    bool survey(const RecordedCommand& command) {
        const std::string& kind = command.cells[0];
        if ((kind == "buffer" || kind == "set") && command.content.empty())
            return cut_short("the program ended before the next one ran");
        if (kind == "buffer" && buffers_.count() == most_buffers)
            return cut_short("a workload has no room for more buffers");
        if (kind == "launch" && !launches_.add(command))
            return cut_short("a workload has no room for more kinds of launch");
        if (kind == "buffer") buffers_.add(command);
        if (kind == "expect" && starts_with(command.content, "at:"))
            last_reads_[command.process + command.content] = surveyed_ + 1;
        launches_seen_ += kind == "launch" ? 1U : 0U;
        ++surveyed_;
        return true;
    }

    void add_host_time(const RecordedCommand& command) {
        const auto seconds = [&](std::size_t cell) { return Seconds{logged_number(command.cells.at(cell))}; };
        const Seconds length = std::max(seconds(2) - (seconds(1) > Seconds{} ? seconds(1) : seen_to_), Seconds{});
        const Seconds running = std::min(seconds(3), length);
        before_ = {before_.running + running, before_.sleeping + length - running};
        seen_to_ = std::max(seen_to_, seconds(2));
    }

    /// The keys for the buffer and the offset in that cell and the next.
    std::string buffer_keys(const RecordedCommand& command, std::size_t cell, const char* key, const char* offset_key) {
        const std::string name =
            yaml::emit_line(Node::scalar(buffers_.name_of(command.process + command.cells.at(cell))));
        return fmt::format("{}: {}", key, name) +
               (command.number(cell + 1) > 0 ? fmt::format(", {}: {}", offset_key, command.number(cell + 1)) : "");
    }

    void add_data(const RecordedCommand& command) {
        const bool is_input = command.cells[0] == "set";
        if (!is_input && last_reads_[command.process + command.content] != position_) return;
        if (command.content == "unsaved")
            return buffers_.note_unsaved(buffers_.name_of(command.process + command.cells[1]));
        std::string keys =
            fmt::format("{}, size: {}", buffer_keys(command, 1, command.cells[0].c_str(), "offset"), command.number(3));
        if (starts_with(command.content, "word:"))
            return loops_.add(fmt::format("{}, pattern: \"{}\"", keys, command.content.substr(5)));
        const std::uint64_t place = (is_input ? inputs_ : outputs_).place_of(command);
        if (!is_input || place != inputs_taken_) keys += fmt::format(", at: {}", place);
        if (is_input) inputs_taken_ = std::max(inputs_taken_, place + command.number(3));
        loops_.add(keys);
    }

    /// Empty for one that cannot be replayed.
    std::string keys_of(const RecordedCommand& command) {
        const std::vector<std::string>& cells = command.cells;
        if (cells[0] == "launch") return launches_.command_of(command, values_);
        if (cells[0] == "wait") return "wait: " + cells.at(2) + (command.number(3) > 0 ? ", except: " + cells[3] : "");
        const std::string keys = cells.at(2) + ": " + cells.at(3);
        if (cells.size() == 4) return keys;
        return fmt::format("{}, {}, {}", keys, buffer_keys(command, 4, "from", "from_offset"),
                           buffer_keys(command, 6, "to", "to_offset"));
    }

    bool add(const RecordedCommand& command) {
        const std::string& kind = command.cells[0];
        if (loops_.lines() + 2 >= most_listed_commands || static_cast<double>(commands_run_) + 2 >= most_commands_run)
            return cut_short("a workload has no room for more commands");
        commands_run_ += kind != "host" ? 1U : 0U;
        launches_seen_ += kind == "launch" ? 1U : 0U;
        if (kind == "host") {
            add_host_time(command);
        } else if (kind == "set" || kind == "expect") {
            add_data(command);
        } else if (const std::string keys = kind != "buffer" ? keys_of(command) : ""; !keys.empty()) {
            const std::uint64_t usual_queue = kind == "wait" ? HostCommand::host : 1;
            loops_.add(keys + (command.number(1) != usual_queue ? ", queue: " + command.cells[1] : ""),
                       std::exchange(before_, {}));
        }
        return true;
    }

    void write_workload(const Node& launches) {
        const auto keep = [&](const std::string& file) {
            fs::rename(program_.logs / file, folder_ / file);
            return map_of({{"file", file}});
        };
        Node workload = map_of({{"description", "Recorded from an OpenCL program"}});
        workload.put("recorded_from", list_of_texts(program_.words));
        if (!recorded_.gaps.empty()) workload.put("incomplete", list_of_texts(recorded_.gaps));
        workload.put("buffers", buffers_.node());
        workload.put("launches", launches);
        for (const std::string key : {"inputs", "values", "outputs"}) {
            const fs::path path = program_.logs / (key + ".dat");
            if (is_present(path) && !fs::is_empty(path)) yaml::set_path(workload, "data." + key, keep(key + ".dat"));
        }
        const fs::path commands = program_.logs / "commands.yaml";
        const bool is_short = fs::file_size(commands) <= most_inline_bytes;
        if (!is_short) workload.put("commands", keep("commands.yaml"));
        write_file(folder_ / "workload.yaml",
                   yaml::emit(workload) + (is_short ? "commands:\n" + read_file(commands, most_inline_bytes) : ""));
    }

    const RecordedProgram& program_;
    RecordedCalls& recorded_;
    fs::path folder_;
    RecordedBuffers buffers_;
    RecordedLaunches launches_;
    JoinedFile inputs_;
    JoinedFile outputs_;
    std::ofstream commands_;
    std::ofstream values_;
    LoopFolder loops_;
    /// How many records the first pass took, and the second so far.
    std::uint64_t surveyed_ = 0;
    std::uint64_t position_ = 0;
    std::uint64_t launches_seen_ = 0;
    std::uint64_t commands_run_ = 0;
    /// By its place in the file, the record whose output is there.
    std::map<std::string, std::uint64_t> last_reads_;
    std::uint64_t inputs_taken_ = 0;
    HostTime before_;
    Seconds seen_to_;
};

}  // namespace

bool write_replay(const RecordedProgram& program, RecordedCalls& recorded, const fs::path& folder) {
    return ReplayWriter{program, recorded, folder}.write();
}

}  // namespace soctwin::bridge
