#include "api/calibration/calibrate_auto.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "api/calibration/calibrate_workload.hpp"
#include "api/calibration/output_files.hpp"
#include "api/calibration/validate.hpp"
#include "calibration/validate/suite.hpp"
#include "common/text/strings.hpp"
#include "common/trace/capture.hpp"
#include "common/trace/capture_folders.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"

namespace soctwin::api {
namespace {

namespace fs = std::filesystem;
using yaml::Node;
using Captures = std::vector<CaptureResponse::Capture>;

/// A suite's limits start at this many times the errors that were found, for its user to tighten.
constexpr double room_in_limits = 1.5;
constexpr double least_error_limit = 0.05;
constexpr double least_rmse_limit_k = 1;

/// A hundred captures of one machine give the same warnings, which are passed on once.
class OnceListener final : public Listener {
public:
    explicit OnceListener(Listener& outer) : outer_{outer} {}

    void warn(const std::string& message) override {
        const std::size_t place_end = message.find(": ");
        const std::string cause = place_end == message.npos ? message : message.substr(place_end);
        // Each capture that the fit loses is named.
        if (seen_.insert(cause).second || cause.find("left out") != cause.npos) outer_.warn(message);
    }

private:
    Listener& outer_;
    std::set<std::string> seen_;
};

fs::path captures_from_folder(const CalibrateAutoRequest& request) {
    return fs::proximate(fs::absolute(request.captures()), fs::absolute(request.folder));
}

bool checks_those_captures(const CalibrateAutoRequest& request) {
    return fs::exists(request.suite()) &&
           yaml::text_at(yaml::load(request.suite()), "checks.held-out.log") == captures_from_folder(request);
}

void check_folder(const CalibrateAutoRequest& request) {
    std::error_code absent;
    if (fs::exists(request.folder, absent) && !fs::is_directory(request.folder, absent))
        throw InputError{Place{printable(request.folder.string())}, "this is a file; give a folder"};
    const bool has_plan = fs::exists(request.captures() / auto_campaign::plan, absent);
    if (request.captured && !has_plan) {
        throw InputError{Place{printable(request.captured->string())},
                         fmt::format("{}; give one that 'soctwin-bridge campaign auto -o DIR' has filled",
                                     fs::exists(*request.captured, absent) ? "this is no campaign's folder"
                                                                           : "there is no such folder")};
    }
    if (request.captured ? checks_those_captures(request) : has_plan) return;
    for (const fs::path& own :
         {request.fitted_platform(), request.suite(), request.report(), request.folder / "workloads"}) {
        if (fs::exists(own, absent))
            throw InputError{Place{printable(own.string())}, "this would be replaced; choose another folder"};
    }
}

void measure(const CalibrateAutoRequest& request) {
    const std::vector<std::string>& flags = request.bridge_flags;
    if (std::count(flags.begin(), flags.end(), "--dry-run") > 0)
        throw InputError{"a dry run leaves nothing to fit; 'soctwin-bridge campaign auto --dry-run' shows the plan"};
    const CaptureResponse captured =
        capture({auto_campaign::name, request.board, request.platform, flags, request.captures()});
    if (captured.is_complete) return;
    throw RunError{fmt::format(
        "the campaign did not complete, for the reason above. Once that is mended, the same command resumes it{}",
        captured.captures.empty()
            ? ""
            : fmt::format(". --captures {} fits what there is", printable(request.captures().string())))};
}

std::vector<std::string> fit_workloads(const CalibrateAutoRequest& request, const Captures& captured,
                                       Listener& listener) {
    std::set<std::string> names;
    for (const auto& capture : captured) {
        if (capture.is_check) continue;
        const std::string scenario = read_capture_header(capture.folder).scenario;
        if (!scenario.empty()) names.insert(yaml::text_at(yaml::parse(scenario, "scenario"), "workload.name"));
    }
    // It measures the links, and is no program of its own.
    names.erase("micro/exchange");
    std::vector<std::string> files;
    for (const std::string& name : names) {
        const fs::path file = request.folder / "workloads" / (fs::path{name}.filename().string() + ".yaml");
        fs::create_directories(file.parent_path());
        CalibrateWorkloadRequest fit;
        fit.captures = {request.captures()};
        fit.access.is_rehearsal = request.is_rehearsal;
        fit.workload = name;
        fit.platform = request.fitted_platform();
        fit.output = file;
        calibrate_workload(fit, listener);
        files.push_back(file);
    }
    return files;
}

Node limits_for(const CompareCampaignResponse& check) {
    std::map<std::string, double> worst;
    const auto note = [&](const char* name, double error) { worst[name] = std::max(worst[name], std::abs(error)); };
    for (const ComparedExperiment& each : check.experiments) {
        if (each.median.time) note("time_error", each.median.time->error());
        for (const SensorScore& sensor : each.median.scores.sensors) note("temperature_rmse", sensor.rmse.value());
        for (const RailScore& rail : each.median.scores.rails) note("energy_error", rail.energy_error);
    }
    Node limits = Node::map();
    for (const auto& [name, error] : worst) {
        const double limit = room_in_limits * error;
        limits.put(name, Node::scalar(name == "temperature_rmse"
                                          ? fmt::format("{:.1f} K", std::max(limit, least_rmse_limit_k))
                                          : fmt::format("{:.0f}%", 100 * std::max(limit, least_error_limit))));
    }
    return limits;
}

/// An earlier suite and its baseline stay, since they are the user's to change.
void write_suite(const CalibrateAutoRequest& request, const CalibrateAutoResponse& response, Listener& listener) {
    Node suite = Node::map();
    suite.put("platform", Node::scalar(request.fitted_platform().filename()));
    Node check = Node::map();
    check.put("log", Node::scalar(captures_from_folder(request)));
    Node workloads = Node::list();
    for (const fs::path file : response.workloads)
        workloads.children.push_back(Node::scalar(file.lexically_relative(request.folder)));
    if (!workloads.children.empty()) check.put("workload", workloads);
    check.put("limits", limits_for(*response.check));
    yaml::set_path(suite, "checks.held-out", check);
    if (!fs::exists(request.suite())) {
        save(listener, request.suite(),
             fmt::format(
                 "# The limits are {:g} times the errors that the first fit had, and no promise of accuracy.\n{}",
                 room_in_limits, yaml::emit(suite)));
    }
    ValidateRequest recording;
    recording.suite = request.suite();
    recording.updates_baseline = !fs::exists(load_suite(request.suite()).baseline_file);
    recording.is_rehearsal = request.is_rehearsal;
    if (validate(recording, listener).has_failed())
        listener.warn(fmt::format("the twin fails its suite; 'soctwin validate --suite {}' shows which",
                                  printable(request.suite().string())));
}

}  // namespace

CalibrateAutoResponse calibrate_auto(const CalibrateAutoRequest& request, Listener& listener,
                                     const FirstRunVisitor& visit_first_run) {
    check_folder(request);
    if (!request.captured) measure(request);
    CalibrateAutoResponse response;
    const Node plan = yaml::load(request.captures() / auto_campaign::plan);
    if (const Node* lines = plan.find("left_out")) {
        for (const Node& line : lines->children) response.left_out.push_back(line.text);
    }
    Captures captured = list_captures(request.captures());
    const auto is_cut_short = [](const auto& each) { return each.status != "complete"; };
    captured.erase(std::remove_if(captured.begin(), captured.end(), is_cut_short), captured.end());
    const bool has_checks =
        std::any_of(captured.begin(), captured.end(), [](const auto& each) { return each.is_check; });
    const std::uint64_t planned = yaml::Fields{yaml::Value{plan}}.required("captures").whole(1, UINT32_MAX);
    if (captured.size() < planned) {
        const std::string gap =
            fmt::format("{} of the {} planned experiments: they did not complete", planned - captured.size(), planned);
        if (!has_checks)
            throw InputError{Place{printable(request.captures().string())},
                             gap + ", and no check did; resume the campaign first"};
        listener.warn("the fit goes without " + gap);
        response.left_out.push_back(gap);
    }
    fs::create_directories(request.folder);
    const LogAccess access{{}, request.is_rehearsal};
    OnceListener once{listener};
    listener.inform("fitting the board");
    const fs::path probed = request.captures() / auto_campaign::platform;
    if (!request.platform && !fs::exists(probed))
        throw InputError{Place{printable(request.folder.string())},
                         "this campaign was planned with --platform; give it again"};
    response.board = calibrate_board({{request.captures()},
                                      access,
                                      request.platform.value_or(probed),
                                      {},
                                      request.fitted_platform(),
                                      request.kept_traces},
                                     once);
    listener.inform("fitting its programs, and checking the twin");
    response.workloads = fit_workloads(request, captured, once);
    if (!has_checks) return response;

    CompareCampaignRequest comparison{request.captures(), access, {}, response.workloads, true};
    comparison.twin.platform = request.fitted_platform();
    response.check = compare_campaign(comparison, once, visit_first_run);
    write_suite(request, response, once);
    return response;
}

Json to_json(const CalibrateAutoResponse& response) {
    return {{"left_out", response.left_out},
            {"fit", to_json(response.board)},
            {"workloads", response.workloads},
            {"check", response.check ? to_json(*response.check) : Json()}};
}

}  // namespace soctwin::api
