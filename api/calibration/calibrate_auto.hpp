#pragma once

#include "api/calibration/calibrate_board.hpp"
#include "api/calibration/capture.hpp"
#include "api/calibration/compare_campaign.hpp"

namespace soctwin::api {

struct CalibrateAutoRequest {
    BoardLink board;
    /// The platform to start from, in place of the one that the bridge would write.
    std::optional<std::string> platform;
    /// For `soctwin-bridge campaign auto`, such as "--budget=10min".
    std::vector<std::string> bridge_flags;
    /// Accepts captures from a stand-in board, and marks the results as no measurement.
    bool is_rehearsal = false;
    std::filesystem::path folder;
    /// As for `calibrate_board`.
    std::size_t kept_traces = 0;
    /// The folder of a `campaign auto` that has run already. With one, nothing is measured.
    std::optional<std::filesystem::path> captured = {};

    std::filesystem::path captures() const { return captured.value_or(folder / "captures"); }
    std::filesystem::path fitted_platform() const { return folder / "platform.yaml"; }
    std::filesystem::path suite() const { return folder / "suite.yaml"; }
    /// For the caller to write.
    std::filesystem::path report() const { return folder / "report.html"; }
};

struct CalibrateAutoResponse {
    /// What the campaign could not do, and why.
    std::vector<std::string> left_out;
    CalibrateBoardResponse board;
    /// The fitted workloads' files.
    std::vector<std::string> workloads;
    /// Absent, like the suite, if the machine can measure nothing that was kept out of the fit.
    std::optional<CompareCampaignResponse> check;
};

/// Describes a machine, runs a campaign that is planned for it, fits a platform and the campaign's programs, and
/// compares them with the runs that were kept back. The same request resumes the campaign, and fits again.
CalibrateAutoResponse calibrate_auto(const CalibrateAutoRequest& request, Listener& listener,
                                     const FirstRunVisitor& visit_first_run = {});

Json to_json(const CalibrateAutoResponse& response);

}  // namespace soctwin::api
