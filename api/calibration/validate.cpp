#include "api/calibration/validate.hpp"

#include <algorithm>
#include <set>

#include "calibration/studies/refit/refit_shipped.hpp"
#include "calibration/studies/shipped_suite.hpp"
#include "common/files/output_file.hpp"
#include "common/files/used_files.hpp"
#include "common/text/strings.hpp"

namespace soctwin::api {
namespace {

using Status = Check::Status;

/// The recorded checks that the suite does not have, among those that `only` selects.
std::vector<Check> vanished_from(const Suite& suite, const std::vector<std::string>& only) {
    std::set<std::string> names;
    for (const CheckGroup& group : suite.groups) {
        for (const Check& check : group.checks) names.insert(check.name);
    }
    std::vector<Check> checks = stale_checks(suite.baseline_file, names);
    const auto is_unwanted = [&](const Check& check) { return !is_selected(check, only); };
    checks.erase(std::remove_if(checks.begin(), checks.end(), is_unwanted), checks.end());
    return checks;
}

/// Refuses a file that is an input, or that holds anything but figures.
void reserve_baseline(const Suite& suite) {
    note_output(suite.baseline_file, InPlace::yes);
    check_baseline_file(suite.baseline_file);
    const OutputFile trial{suite.baseline_file};
}

void update_baseline(const Suite& suite, const std::vector<std::string>& only, const std::vector<Check>& checks,
                     Listener& listener) {
    // A campaign's checks vanish with its folder, and a missing folder is a failure and not a change to accept.
    const std::vector<Check> dropped =
        count_of(checks, Status::fail) == 0 ? vanished_from(suite, only) : std::vector<Check>{};
    const std::optional<std::string> text = updated_baseline(suite.baseline_file, checks, dropped);
    if (!text || !listener.attempt_output([&] { write_file(suite.baseline_file, *text); })) return;
    for (const Check& check : dropped)
        listener.warn(quote(check.name) + " is not in the suite, so its figure was dropped");
}

}  // namespace

ValidateResponse validate(const ValidateRequest& request, Listener& listener) {
    if (request.updates_baseline && !request.overrides.list().empty()) {
        throw InputError{
            "--update-baseline would record figures that hold only with --set; put the change in the file"};
    }
    const Suite suite = request.suite ? load_suite(*request.suite) : shipped_suite();
    if (request.updates_baseline) reserve_baseline(suite);
    const Subject subject{request.data, request.overrides, request.is_rehearsal};
    std::vector<Check> checks = run_checks(suite.groups, subject, request.only,
                                           [&](const std::string& name) { listener.begin_step("checking " + name); });
    if (request.updates_baseline) update_baseline(suite, request.only, checks, listener);
    judge(suite.baseline_file, suite.margin, checks);
    for (Check& check : vanished_from(suite, request.only)) checks.push_back(std::move(check));
    for (Check& check : checks) {
        if (request.requires_all && check.status == Status::skipped) check.status = Status::fail;
    }
    return {std::move(checks), suite.margin};
}

void calibrate_shipped(const std::filesystem::path& data, Listener& listener) {
    refit_shipped(data, [&](const std::string& step) { listener.begin_step("fitting " + step); });
}

}  // namespace soctwin::api
