#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands/commands.hpp"
#include "cli/log_options.hpp"
#include "common/store/csv_export.hpp"

namespace soctwin::cli {
namespace {

int run_export(const Arguments& arguments) {
    const std::string path = *arguments.value("TRACE");
    const std::string output = *arguments.value("--output");
    if (!ends_with(lower_case(output), ".csv")) {
        throw InputError{Place{"-o " + printable(output)}, "only CSV can be exported; end the name in .csv"};
    }
    refuse_to_overwrite(output, {path});
    const Log log = open_log(path, log_options(arguments));
    show_warnings(log.notes);
    const std::size_t rows = write_csv_trace(output, log.trace);
    if (arguments.has("--json")) {
        print_json({{"rows", rows}, {"channels", log.trace.channels.size()}});
    } else {
        print(fmt::format("Wrote {} rows of {} channels to {}\n", rows, log.trace.channels.size(), printable(output)));
    }
    return 0;
}

}  // namespace

Command export_command() {
    return {"export",
            "Write a trace's channels as CSV",
            "soctwin export run.h5 -o run.csv",
            {{"TRACE", Option::Kind::value, "", "An HDF5 trace, a capture folder or a text log", true},
             {"-o,--output", Option::Kind::value, "FILE", "The .csv file to write", true},
             format_option(),
             json_option()},
            run_export};
}

}  // namespace soctwin::cli
