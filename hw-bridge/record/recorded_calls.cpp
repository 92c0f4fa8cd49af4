#include "hw-bridge/record/recorded_calls.hpp"

#include <fmt/core.h>

#include <fstream>

#include "common/text/strings.hpp"
#include "hw-bridge/record/log_forms.hpp"
#include "hw-bridge/record/whole_line.hpp"

namespace soctwin::bridge {
namespace {

void read_record(const std::vector<std::string>& cells, const fs::path& log, RecordedCalls& recorded,
                 const std::function<void(const Span&)>& on_span) {
    const auto number = [&](std::size_t i) { return logged_number(cells[i]); };
    if (cells[0] == "call" && cells.size() == 4) {
        ++recorded.calls;
        on_span({"host", cells[1], Seconds{number(2)}, Seconds{number(3)}, 0});
    } else if (cells[0] == "kernel" && cells.size() == 6) {
        ++recorded.kernels;
        on_span({cells[2], cells[1], Seconds{number(3)}, Seconds{number(4)}, static_cast<std::uint64_t>(number(5))});
    } else if (cells[0] == "source" && cells.size() == 4 && has_form(cells[1], {"#"})) {
        recorded.sources[fs::path{log}.replace_extension(cells[1] + ".cl")] = {cells[2], cells[3]};
    } else if (cells[0] == "gap") {
        recorded.gaps.insert(cells.back());
    } else if (cells[0] == "problem") {
        recorded.problems.insert(cells.back());
    }
}

}  // namespace

RecordedCalls read_recorded_calls(const fs::path& folder, const std::function<void(const Span&)>& on_span) {
    RecordedCalls recorded;
    for (const fs::path& log : find_paths(folder, {"*.log"})) {
        std::ifstream stream{log};
        for (std::string line; read_whole_line(stream, line);) read_record(split(line, '\t'), log, recorded, on_span);
    }
    return recorded;
}

void for_each_command(const fs::path& folder, const std::function<bool(const RecordedCommand&)>& visit) {
    for (const fs::path& log : find_paths(folder, {"*.log"})) {
        const std::string process = fs::path{log}.replace_extension().string() + ".";
        std::ifstream records{log};
        std::ifstream contents{process + "contents"};
        std::uint64_t line_number = 0;
        std::uint64_t content_number = 0;
        for (std::string line; read_whole_line(records, line);) {
            ++line_number;
            const std::string_view kind = std::string_view{line}.substr(0, line.find('\t'));
            const bool has_content = kind == "buffer" || kind == "set" || kind == "expect";
            if (!has_content && kind != "host" && kind != "launch" && kind != "move" && kind != "wait") continue;
            if (!is_sound_command(line))
                refuse_damaged(fmt::format("{}:{}", log.string(), line_number),
                               quote(replace_all(line, "\t", " ")) + " is no whole record");
            const std::vector<std::string> cells = split(line, '\t');
            RecordedCommand command{process, cells, {}};
            if (has_content && !read_whole_line(contents, command.content)) command.content.clear();
            content_number += has_content ? 1U : 0U;
            if (has_content && !is_sound_content(kind, command.content)) {
                refuse_damaged(fmt::format("{}contents:{}", process, content_number),
                               fmt::format("{} is no content of a '{}' record", quote(command.content), kind));
            }
            if (!visit(command)) return;
        }
    }
}

}  // namespace soctwin::bridge
