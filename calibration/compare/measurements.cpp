#include "calibration/compare/measurements.hpp"

#include <algorithm>

#include "calibration/compare/attributes.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"

namespace soctwin {
namespace {

namespace fs = std::filesystem;

Measurement admit(const std::string& path, Log log, const Admission& admission) {
    for (const std::string& warning : log.notes.warnings) admission.warn(warning);
    return {record_of(printable(path), log), std::move(log.trace)};
}

}  // namespace

Measurement open_measurement(const std::string& path, const Admission& admission) {
    Log log = open_log(path, admission.reading);
    if (const auto objection = quality_of(log.trace).objection(admission.need, admission.is_rehearsal)) {
        throw InputError{Place{printable(path)}, *objection};
    }
    return admit(path, std::move(log), admission);
}

bool is_campaign(const fs::path& path) {
    std::error_code absent;
    return fs::is_directory(path, absent) && !is_capture(path);
}

std::vector<fs::path> headless_captures_in(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, absent}) {
        const auto has = [&](const char* file) { return fs::exists(entry.path() / file, absent); };
        if (!is_capture(entry.path()) &&
            (has(capture_file::samples) || has(capture_file::spans) || has(capture_file::results)))
            found.push_back(entry.path());
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<std::string> visit_captures(const std::vector<fs::path>& captures, const Admission& admission,
                                        const std::function<void(Measurement)>& visit) {
    std::vector<std::string> left_out;
    for (const fs::path& capture : captures) {
        if (!is_capture(capture)) {
            left_out.push_back(printable(capture.string()) + " is left out: it has no " + capture_file::header +
                               " to say what ran. Restore that file, or record it again");
            continue;
        }
        // An interrupted capture may have lost the lines that give its role, and the campaign will take it again.
        const TraceHeader header = read_capture_header(capture);
        const Need need = header.attributes.count("status") > 0 ? admission.need : Need::results;
        Log log = open_log(capture, admission.reading);
        if (const auto objection = quality_of(log.trace).objection(need, admission.is_rehearsal)) {
            left_out.push_back(printable(capture.string()) + " is left out: " + *objection);
        } else {
            visit(admit(capture.string(), std::move(log), admission));
        }
    }
    return left_out;
}

void visit_logs_to_fit(const std::vector<std::string>& paths, const std::string& experiment, const Admission& admission,
                       const std::function<void(Measurement)>& visit) {
    for (const std::string& path : paths) {
        if (!is_campaign(path)) {
            Measurement named = open_measurement(path, admission);
            if (text_attribute(named.trace, "role") == "check") {
                admission.warn(named.record.name + ": this capture was kept back as a check; once fitted it is none");
            }
            visit(std::move(named));
            continue;
        }
        std::vector<fs::path> captures;
        for (const fs::path& capture : captures_in(path)) {
            auto attributes = read_capture_header(capture).attributes;
            if (attributes["role"] != "check" && (experiment.empty() || attributes["experiment"] == experiment))
                captures.push_back(capture);
        }
        for (const fs::path& capture : headless_captures_in(path)) captures.push_back(capture);
        const std::vector<std::string> left_out = visit_captures(captures, admission, visit);
        if (left_out.size() == captures.size()) {
            throw InputError{Place{printable(path)},
                             "the folder holds no capture " + (experiment.empty() ? "" : "of a " + experiment + " ") +
                                 "to fit; " + (left_out.empty() ? "name the logs in it" : left_out.front())};
        }
        for (const std::string& reason : left_out) admission.warn(reason);
    }
}

}  // namespace soctwin
