#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace soctwin::api {

/// How to reach a board's bridge. With neither `ssh` nor `adb`, the board is this machine.
struct BoardLink {
    /// [USER@]HOST, or a serial.
    std::optional<std::string> ssh;
    std::optional<std::string> adb;
    std::optional<std::string> ssh_config;
    /// Where soctwin-bridge is on the board.
    std::optional<std::string> bridge;
    /// Whether to start it with sudo, which must need no password.
    bool as_root = false;
};

struct CaptureRequest {
    /// A bundled name, a file, or "auto".
    std::string campaign;
    BoardLink board;
    /// In place of the campaign's.
    std::optional<std::string> platform;
    /// For `soctwin-bridge campaign`.
    std::vector<std::string> bridge_flags;
    std::filesystem::path folder;
};

struct CaptureResponse {
    struct Capture {
        std::filesystem::path folder;
        /// The bridge's word for it, or "incomplete".
        std::string status;
        bool is_check = false;
    };

    std::vector<Capture> captures;
    bool is_complete = false;
};

/// Runs a campaign on a board, and leaves its captures in the folder. The same request resumes it. The bridge's
/// progress goes to standard error.
CaptureResponse capture(const CaptureRequest& request);
std::vector<CaptureResponse::Capture> list_captures(const std::filesystem::path& folder);

}  // namespace soctwin::api
