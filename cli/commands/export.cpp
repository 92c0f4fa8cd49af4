#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command_text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/sweep_table_part.hpp"
#include "cli/measurement_options.hpp"
#include "common/console/outputs.hpp"
#include "common/store/csv_export.hpp"
#include "common/store/viewer_exports.hpp"

namespace soctwin::cli {
namespace {

/// False if the file is no sweep's table.
bool export_sweep(const std::string& path, const std::string& output, const Arguments& arguments) {
    if (!std::filesystem::is_regular_file(path)) return false;
    const std::vector<ReadColumn> columns = read_sweep_columns(path);
    if (columns.empty()) return false;
    reserve_output(output, FileKind::sweep_table);
    std::vector<TableColumn> header(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) header[i] = {columns[i].name, false, columns[i].unit};
    const std::unique_ptr<TableFile> table = create_table_file(output, header, {});
    const std::size_t rows = columns.front().cells.size();
    std::vector<TableCell> cells(columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i) cells[i] = columns[i].cells[row];
        // An axis shows its unit in each cell, as in a sweep's own CSV file.
        for (std::size_t i = 0; columns[i].name != "status"; ++i) {
            if (cells[i].text.empty() && !columns[i].unit.empty())
                cells[i].text = fmt::format("{} {}", cells[i].number, columns[i].unit);
        }
        table->add_row(cells);
    }
    table->commit();
    print_result(arguments.has("--json"), {{"points", rows}}, fmt::format("Wrote {}\n", printable(output)));
    return true;
}

int run_export(const Arguments& arguments) {
    const std::string path = *arguments.value("TRACE");
    const std::string output = *arguments.value("--output");
    const std::string format = lower_case(std::filesystem::path{output}.extension().string());
    const std::vector<std::string> formats{".csv", ".json", ".vcd", ".ptrace"};
    if (format == ".svg" || format == ".png")
        throw InputError{Place{"-o " + printable(output)},
                         "a page saves pictures; make one with 'soctwin report', and press Save SVG or Save PNG in it"};
    if (std::count(formats.begin(), formats.end(), format) == 0) {
        throw InputError{Place{"-o " + printable(output)},
                         "the name's ending chooses the format; " + suggest(format, formats)};
    }
    if (format == ".csv" && export_sweep(path, output, arguments)) return 0;
    reserve_output(output, FileKind::exported_trace);
    if (format == ".ptrace") reserve_output(interval_file_of(output), FileKind::trace_interval);
    const Log log = open_log(path, log_options(arguments));
    show_warnings(log.notes);
    // Of these formats only CSV reads back as a log, and it has no place for the mark.
    if (const Quality quality = quality_of(log.trace); format == ".csv" && quality.has(Caveat::stand_in)) {
        const std::string loss = quality.caveats.at(Caveat::stand_in) + ", and a CSV file does not say so";
        if (!arguments.has("--rehearsal")) {
            throw InputError{Place{printable(path)},
                             loss + "; keep the mark with 'soctwin import -o FILE.h5', or pass --rehearsal"};
        }
        warn(printable(path) + ": " + loss);
    }
    Json json{{"channels", log.trace.channels.size()}};
    std::string remark;
    if (format == ".csv") {
        json["rows"] = write_csv_trace(output, log.trace);
    } else if (format == ".json") {
        write_perfetto_trace(output, log.trace);
    } else if (format == ".vcd") {
        write_vcd_trace(output, log.trace);
    } else {
        const Seconds interval = write_ptrace(output, log.trace);
        json["interval_s"] = interval.value();
        remark = fmt::format(" and {}; give HotSpot -sampling_intvl {}", printable(interval_file_of(output).string()),
                             interval.value());
    }
    print_result(arguments.has("--json"), json, fmt::format("Wrote {}{}\n", printable(output), remark));
    return 0;
}

}  // namespace

Command export_command() {
    return {"export",
            "Write a trace as CSV, or for Perfetto, GTKWave or HotSpot",
            "soctwin export run.h5 -o run.csv",
            {{"TRACE", Option::Kind::value, "", "An HDF5 trace, a capture folder, a text log or a sweep's table", true},
             {"-o,--output", Option::Kind::value, "FILE", "A .csv, .json (Perfetto), .vcd or .ptrace file", true},
             {"--rehearsal", Option::Kind::flag, "", "Write a stand-in board's capture as CSV, which loses that mark"},
             format_option(),
             json_option()},
            run_export};
}

}  // namespace soctwin::cli
