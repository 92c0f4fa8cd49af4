#include "common/files/file_kind.hpp"

#include <fmt/core.h>
#include <regex.h>

#include <algorithm>
#include <fstream>

#include "common/error.hpp"
#include "common/files/used_files.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/frame_table.hpp"
#include "common/yaml/load.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t inspected_bytes = std::size_t{1} << 16U;

/// Endings that say what a file is. Others, such as .txt, .dat and .out, are given to anything.
constexpr std::string_view telling_endings =
    ".yaml .yml .json .jsonl .xml .toml .ini .cfg .conf .config .csv .tsv .log .journal .h5 .hdf5 .hdf .html .htm .vcd "
    ".flp .lcf .ptrace .ttrace .steady .bin .raw .npy .npz .mat .onnx .db .dtb .dts .dtsi .cl .c .h .cc .cpp .hpp .py "
    ".ipynb .sh .js .so .o .a .md .tex .pdf .png .jpg .svg .doc .docx .odt .xls .xlsx .ods .zip .tar .gz .xz";

constexpr std::string_view yaml_endings = ".yaml .yml";
/// Scenarios, suites and campaigns have these keys, and may have a platform's or a workload's beside them.
constexpr std::string_view foreign_keys = "platform workload split sweep checks experiments";

struct Description {
    std::string_view noun;
    std::string_view example;
    std::string_view endings;
    /// An extended regular expression for the start of such a file. Null for YAML, and for raw bytes, which are
    /// anything but text.
    const char* start;
    /// For YAML: the top-level keys that show this kind. Those joined by '+' show it only together.
    std::string_view keys = {};
};

Description describe(FileKind kind) {
    switch (kind) {
        case FileKind::trace: return {"an HDF5 trace", "run.h5", ".h5 .hdf5 .hdf", "^.HDF\r\n"};
        case FileKind::exported_trace:
            return {"an exported trace", "run.csv, run.json, run.vcd or run.ptrace", ".csv .json .vcd .ptrace",
                    "^time \\(s\\)(,(power|temperature|frequency|voltage|utilization|bandwidth|counter) "
                    "[^,]+ \\([^,]+\\))*\n"};
        case FileKind::trace_interval:
            return {"a power trace's interval", "run.ptrace.interval", "", "^-sampling_intvl "};
        case FileKind::sweep_table:
            return {"a sweep's table", "out.csv or out.h5", ".csv .h5 .hdf5 .hdf", "^[^\n]*status,[^\n]*pareto"};
        case FileKind::page: return {"a web page", "run.html", ".html .htm", "^<!DOCTYPE html>"};
        case FileKind::platform:
            return {"a platform file", "board.yaml", yaml_endings, nullptr,
                    "devices thermal environment runtime linux lineage"};
        case FileKind::workload:
            return {"a workload file", "workload.yaml", yaml_endings, nullptr,
                    "launches corrections buffers source applications+calibration"};
        case FileKind::counter_model: return {"a counter model", "model.yaml", yaml_endings, nullptr, "counters"};
        case FileKind::thread_runs: return {"a JSON file", "threads.json", ".json", R"(^\{"cores":)"};
        case FileKind::temperature_trace:
            return {"a temperature trace", "run.ttrace", ".ttrace", "^[^\n]+\n([0-9]{3,}\\.[0-9]{2}\t?)+\n"};
        case FileKind::steady_temperatures:
            return {"a list of temperatures", "run.steady", ".steady .init", "^[^\t\n]+\t[0-9]{3,}\\.[0-9]{2}\n"};
        case FileKind::buffer: break;
    }
    return {"a buffer's raw bytes", "y.bin", ".bin .raw", nullptr};
}

std::string ending_of(const fs::path& path) { return lower_case(path.extension().string()); }

bool is_among(const std::string& word, std::string_view words) {
    const std::vector<std::string> each = split(words, ' ');
    return std::count(each.begin(), each.end(), word) > 0;
}

std::string start_of(const fs::path& path, std::size_t bytes) {
    std::string start(bytes, '\0');
    std::ifstream file{path, std::ios::binary};
    file.read(start.data(), static_cast<std::streamsize>(start.size()));
    start.resize(static_cast<std::size_t>(file.gcount()));
    return start;
}

/// Whether it is UTF-16 or mostly ASCII, which leaves room for signs such as "°" and "µ".
bool is_text(const std::string& start) {
    constexpr double least_ascii_share = 0.9;
    const auto is_ascii = [](char c) { return (c >= ' ' && c <= '~') || c == '\t' || c == '\n' || c == '\r'; };
    return starts_with(start, "\xFF\xFE") || static_cast<double>(std::count_if(start.begin(), start.end(), is_ascii)) >
                                                 least_ascii_share * static_cast<double>(start.size());
}

bool has_keys_of(const fs::path& path, const Description& kind) {
    try {
        const std::vector<yaml::Node> top = yaml::parse(start_of(path, yaml::largest_file_bytes), "").children;
        const auto has = [&](const std::string& key) {
            return std::any_of(top.begin(), top.end(), [&](const yaml::Node& node) { return node.key == key; });
        };
        const auto has_all = [&](const std::string& joined) {
            const std::vector<std::string> keys = split(joined, '+');
            return std::all_of(keys.begin(), keys.end(), has);
        };
        const auto has_any = [&](std::string_view listed) {
            const std::vector<std::string> choices = split(listed, ' ');
            return std::any_of(choices.begin(), choices.end(), has_all);
        };
        return has_any(kind.keys) && !has_any(foreign_keys);
    } catch (const InputError&) {
        return false;
    }
}

bool fits(const fs::path& path, const Description& kind) {
    if (!kind.keys.empty()) return has_keys_of(path, kind);
    const std::string start = start_of(path, inspected_bytes);
    if (start.empty()) return false;
    if (kind.start == nullptr) return !is_text(start);
    regex_t pattern;
    if (regcomp(&pattern, kind.start, REG_EXTENDED | REG_NOSUB) != 0) return false;
    const bool matches = regexec(&pattern, start.c_str(), 0, nullptr, 0) == 0;
    regfree(&pattern);
    return matches;
}

bool is_part_of_capture(const fs::path& path) {
    const fs::path name = path.filename();
    return (name == capture_file::header || name == capture_file::samples || name == capture_file::spans ||
            name == capture_file::results || name == frame_table_file) &&
           is_capture(path.parent_path());
}

/// Files of many kinds are CSV or YAML.
bool name_tells_kind(const fs::path& path, const Description& kind) {
    const std::string ending = ending_of(path);
    return is_among(ending, kind.endings) && ending != ".csv" && !is_among(ending, yaml_endings);
}

}  // namespace

void check_name(const fs::path& path, FileKind kind) {
    const Description wanted = describe(kind);
    const Place place{printable(path.string())};
    const fs::path real = resolve_links(path);
    for (const fs::path& name : {path, real}) {
        const std::string ending = ending_of(name);
        if (!is_among(ending, telling_endings) || is_among(ending, wanted.endings)) continue;
        throw InputError{
            place, fmt::format("{} a {} file, and the output is {}; name it like {}",
                               name == path ? "this names" : "this is a link to", ending, wanted.noun, wanted.example)};
    }
    if (is_part_of_capture(real)) throw InputError{place, "this is part of a capture; give the output another name"};
}

void check_content(const fs::path& path, FileKind kind) {
    const Description wanted = describe(kind);
    const fs::path real = resolve_links(path);
    if (std::error_code absent; !fs::is_regular_file(real, absent) || fs::file_size(real, absent) == 0) return;
    if (name_tells_kind(real, wanted) || fits(real, wanted)) return;
    throw InputError{Place{printable(path.string())},
                     fmt::format("this file {} {}; delete it, or choose another name, like {}",
                                 wanted.keys.empty() ? "holds something other than" : "does not have the keys of",
                                 wanted.noun, wanted.example)};
}

}  // namespace soctwin
