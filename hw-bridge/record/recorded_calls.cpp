#include "hw-bridge/record/recorded_calls.hpp"

#include <fstream>
#include <tuple>

#include "common/text/strings.hpp"

namespace soctwin::bridge {
namespace {

void read_record(const std::vector<std::string>& cells, const fs::path& log, RecordedCalls& recorded,
                 const std::function<void(const Span&)>& on_span) {
    const auto number = [&](std::size_t i) { return leading_number(cells[i]).value_or(0); };
    const auto beside_log = [&](const std::string& suffix) { return fs::path{log}.replace_extension(suffix); };
    const std::string process = log.stem().string() + ".";
    if (cells[0] == "call" && cells.size() == 4) {
        ++recorded.calls;
        on_span({"host", cells[1], Seconds{number(2)}, Seconds{number(3)}, 0});
    } else if (cells[0] == "kernel" && cells.size() == 6) {
        ++recorded.kernels;
        on_span({cells[2], cells[1], Seconds{number(3)}, Seconds{number(4)}, static_cast<std::uint64_t>(number(5))});
    } else if (cells[0] == "buffer" && cells.size() == 4) {
        RecordedBuffer& buffer = recorded.buffers[process + cells[1]];
        buffer.bytes = static_cast<std::uint64_t>(number(2));
        if (cells[3] == "file") buffer.file = beside_log(cells[1] + ".bin");
        if (starts_with(cells[3], "word:")) buffer.word = cells[3].substr(5);
    } else if (cells[0] == "source" && cells.size() == 4) {
        recorded.sources[beside_log(cells[1] + ".cl")] = {cells[2], cells[3]};
    } else if (cells[0] == "launch" && cells.size() >= 6) {
        RecordedLaunch launch{cells[1], beside_log(cells[2] + ".cl"),    cells[3], cells[4],
                              cells[5], {cells.begin() + 6, cells.end()}};
        for (std::string& argument : launch.arguments) {
            if (names_memory(argument)) argument.insert(argument.find(':') + 1, process);
        }
        recorded.launches.push_back(std::move(launch));
    } else if (cells[0] == "gap") {
        recorded.gaps.insert(cells.back());
    } else if (cells[0] == "problem") {
        recorded.problems.insert(cells.back());
    }
}

}  // namespace

bool names_memory(const std::string& argument) {
    return starts_with(argument, "buffer:") || starts_with(argument, "part:") || starts_with(argument, "image:");
}

bool RecordedLaunch::operator==(const RecordedLaunch& other) const {
    const auto tied = [](const RecordedLaunch& l) {
        return std::tie(l.kernel, l.source, l.offset, l.global, l.local, l.arguments);
    };
    return tied(*this) == tied(other);
}

RecordedCalls read_recorded_calls(const fs::path& folder, const std::function<void(const Span&)>& on_span) {
    RecordedCalls recorded;
    for (const fs::path& log : find_paths(folder, {"*.log"})) {
        std::ifstream stream{log};
        // A last line without its end was cut short.
        for (std::string line; std::getline(stream, line) && !stream.eof();)
            read_record(split(line, '\t'), log, recorded, on_span);
    }
    return recorded;
}

}  // namespace soctwin::bridge
