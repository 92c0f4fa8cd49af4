#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/console/outputs.hpp"
#include "common/console/program.hpp"
#include "common/text/strings.hpp"
#include "common/text/table.hpp"
#include "hw-bridge/commands/commands.hpp"
#include "hw-bridge/commands/flags.hpp"
#include "hw-bridge/system/affinity.hpp"
#include "hw-bridge/threads/thread_runner.hpp"

namespace soctwin::bridge {
namespace {

using Method = ThreadMapping::Method;

/// A thread for each of the paper's 67 million items would take an hour a run.
constexpr std::uint64_t default_items_with_own_threads = 2048;
/// At 8 bytes each, 512 MiB.
constexpr std::uint64_t most_items = std::uint64_t{1} << 26U;

struct Row {
    const ItemProgramKind* program = nullptr;
    std::uint64_t items = 0;
    ThreadMapping mapping;
    /// Why it has no runs.
    std::string problem;
    std::vector<ThreadRun> runs = {};

    const ThreadRun& median() const { return runs[runs.size() / 2]; }
};

/// Reads each of a flag's comma-separated values, or of `otherwise`.
template <typename Read>
std::vector<std::uint64_t> read_list(const Arguments& flags, const std::string& flag, const std::string& otherwise,
                                     Read read) {
    std::vector<std::uint64_t> values;
    for (const std::string& text : split(flags.value(flag).value_or(otherwise), ','))
        values.push_back(read(yaml::Value{yaml::typed_scalar(text, flag + " " + text)}));
    return values;
}

std::vector<Row> plan_rows(const Arguments& flags) {
    std::vector<std::string> names;
    for (const ItemProgramKind& kind : item_programs()) names.push_back(kind.name);
    const auto programs = read_list(flags, "--program", join(names),
                                    [&](const yaml::Value& name) { return name.one_of(names, "program"); });
    const auto methods = read_list(flags, "--method", join(thread_method_names()), [](const yaml::Value& name) {
        return name.one_of(thread_method_names(), "method");
    });
    const auto counts = read_list(flags, "--count", "1,2,4,8,16,32,64,128",
                                  [](const yaml::Value& count) { return count.whole(1, most_live_threads); });
    std::optional<std::uint64_t> given_items;
    std::optional<std::uint64_t> given_chunk;
    read_flag(flags, "--items", [&](const yaml::Value& value) { given_items = value.whole(1, most_items); });
    read_flag(flags, "--chunk", [&](const yaml::Value& value) { given_chunk = value.whole(1, most_items); });

    std::vector<Row> rows;
    for (const std::uint64_t program : programs) {
        const ItemProgramKind& kind = item_programs()[static_cast<std::size_t>(program)];
        for (const std::uint64_t method : methods) {
            ThreadMapping mapping{static_cast<Method>(method)};
            const std::uint64_t items = given_items.value_or(
                mapping.has_thread_per_item() ? std::min(kind.items, default_items_with_own_threads) : kind.items);
            if (mapping.method == Method::dynamic)
                mapping.chunk = given_chunk.value_or(std::max<std::uint64_t>(items / 4096, 1));
            for (const std::uint64_t count : mapping.method == Method::all_at_a_time ? std::vector{items} : counts) {
                mapping.threads = count;
                rows.push_back({&kind, items, mapping, refusal_of(mapping, items)});
            }
        }
    }
    if (std::all_of(rows.begin(), rows.end(), [](const Row& row) { return !row.problem.empty(); }))
        throw InputError{rows.front().problem};
    return rows;
}

/// Rows of one program and size. They take turns, so that a disturbance spoils one run of many rows, not all of one.
void measure(std::vector<Row>::iterator first, std::vector<Row>::iterator end, std::uint64_t repeats) {
    if (std::all_of(first, end, [](const Row& row) { return !row.problem.empty(); })) return;
    cli::progress(fmt::format("{} with {} items", first->program->name, first->items));
    const std::unique_ptr<ItemProgram> program = first->program->make(first->items);
    program->run(0, first->items);
    const std::uint64_t expected = program->take_checksum();
    for (std::uint64_t repeat = 0; repeat < repeats; ++repeat) {
        for (auto row = first; row != end; ++row) {
            if (!row->problem.empty()) continue;
            try {
                row->runs.push_back(run_on_threads(*program, row->items, row->mapping));
            } catch (const RunError& error) {
                row->problem = error.what();
            }
            if (program->take_checksum() != expected && row->problem.empty())
                row->problem = "its results differ from a run without threads";
        }
    }
    for (auto row = first; row != end; ++row) {
        std::sort(row->runs.begin(), row->runs.end(),
                  [](const ThreadRun& a, const ThreadRun& b) { return a.time < b.time; });
    }
}

cli::Json row_json(const Row& row) {
    cli::Json json{{"program", row.program->name},
                   {"items", row.items},
                   {"method", name_of(row.mapping.method)},
                   {"count", row.mapping.threads}};
    if (row.mapping.method == Method::dynamic) json["chunk"] = row.mapping.chunk;
    if (!row.problem.empty()) {
        json["problem"] = row.problem;
        return json;
    }
    const auto rounded = [](Seconds time) { return std::round(time.value() * 1e7) / 1e7; };
    json["time_s"] = rounded(row.median().time);
    json["least_time_s"] = rounded(row.runs.front().time);
    json["page_faults"] = row.median().page_faults;
    if (row.median().instructions)
        json[row.median().counts_kernel ? "instructions" : "user_instructions"] = *row.median().instructions;
    return json;
}

std::string rows_text(const std::vector<Row>& rows) {
    Table table{"lrlrrrrr"};
    table.add({"Program", "Items", "Method", "Threads", "Time", "Per item", "Page faults", "Instructions"});
    for (const Row& row : rows) {
        std::vector<std::string> cells{row.program->name, std::to_string(row.items), name_of(row.mapping.method),
                                       std::to_string(row.mapping.threads), "no run"};
        if (row.problem.empty()) {
            const ThreadRun& run = row.median();
            cells.back() = to_text(run.time, 3);
            cells.insert(
                cells.end(),
                {to_text(run.time / static_cast<double>(row.items), 3), std::to_string(run.page_faults),
                 run.instructions ? std::to_string(*run.instructions) + (run.counts_kernel ? "" : " (user)") : "-"});
        }
        table.add(cells);
    }
    return table.text();
}

int threads(const Arguments& flags) {
    std::vector<Row> rows = plan_rows(flags);
    std::uint64_t repeats = 5;
    read_flag(flags, "--repeat", [&](const yaml::Value& value) { repeats = value.whole(1, 1000); });
    const auto output = cli::output_path(flags, FileKind::thread_runs);
    Settings{"/", cli::warn}.recover_and_tell();
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::find_if(first, rows.end(), [&](const Row& row) {
            return row.program != first->program || row.items != first->items;
        });
        measure(std::exchange(first, end), end, repeats);
    }

    std::vector<std::string> lines;
    bool has_failed = false;
    for (const Row& row : rows) {
        lines.push_back("  " + row_json(row).dump());
        if (!row.problem.empty()) cli::warn(row.program->name + ": " + row.problem);
        has_failed = has_failed || (!row.problem.empty() && refusal_of(row.mapping, row.items).empty());
    }
    const std::string document = fmt::format("{{\"cores\": {}, \"repeats\": {}, \"runs\": [\n{}\n]}}\n",
                                             usable_cpus().size(), repeats, join(lines, ",\n"));
    if (output) cli::save_output(*output, document);
    cli::print(flags.has("--json") ? document : rows_text(rows));
    return has_failed ? 1 : 0;
}

}  // namespace

Command threads_command() {
    using Kind = Option::Kind;
    return {
        "threads",
        "Time RuCL's ways of mapping work-items to POSIX threads",
        "soctwin-bridge threads -o threads.json\n"
        "taskset -c 4-7 soctwin-bridge threads --program black-scholes --method in-the-loop --count 4,16",
        {{"--program", Kind::value, "NAMES", "monte-carlo, black-scholes, linear-search; by default all"},
         {"--method", Kind::value, "NAMES", "all-at-a-time, little-by-little, in-the-loop, dynamic; by default all"},
         {"--count", Kind::value, "L,...", "Threads alive at once, at most 4096; by default 1,2,4 ... 128"},
         {"--items", Kind::value, "N", "By default the paper's, but at most 2048 where each has a thread of its own"},
         {"--chunk", Kind::value, "N", "Work-items that a dynamic thread claims; by default 1/4096 of them"},
         {"--repeat", Kind::value, "N", "Runs of each row, of which the median is shown; by default 5"},
         {"-o,--output", Kind::value, "FILE.json", "Write the runs, for 'soctwin calibrate threads'"},
         cli::json_option()},
        threads};
}

}  // namespace soctwin::bridge
