#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Keeps new captures from destroying, or mixing with, what a folder already holds.
namespace soctwin {

/// The campaign that is planned for the machine, and the files that it leaves beside its captures.
namespace auto_campaign {
inline constexpr const char* name = "auto";
inline constexpr const char* plan = "campaign.yaml";
inline constexpr const char* platform = "probed.yaml";
}  // namespace auto_campaign

/// For one capture. Throws an InputError if a file has the name of one of its parts, or if the folder holds other
/// captures, which the new one would hide from every reader.
void check_room_for_capture(const std::filesystem::path& folder);

/// For files of any name. Throws an InputError unless the folder is new or empty.
void check_vacant(const std::filesystem::path& folder);

/// For a campaign's captures, which `board` makes. Throws an InputError if anything but a capture has one of their
/// names, or if the folder holds a capture of another board.
void check_campaign_folder(const std::filesystem::path& folder, const std::vector<std::string>& names,
                           const std::string& board);

/// A capture that was cut short may show why, so it is moved to .incomplete beside it, out of the way of a fit.
void set_aside(const std::filesystem::path& capture);

}  // namespace soctwin
