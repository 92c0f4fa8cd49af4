#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/error.hpp"

// What the fuzz targets share. Each `feed_` function is one target, and says how it cuts its input into files.
namespace soctwin::test {

void require(bool holds, const std::string& promise);
/// Prints it if FUZZ_SHOW_REFUSALS is set, which tells how far a new seed gets.
void show_refusal(const std::exception& refusal);

template <typename Refusal = InputError, typename Action>
void allowing_refusal(Action action) {
    try {
        action();
    } catch (const Refusal& refusal) {
        // Refusing is as good as reading.
        show_refusal(refusal);
    }
}

/// Always `count` parts. A form feed ends each but the last, which may hold any bytes.
std::vector<std::string> parts_of(const std::string& bytes, std::size_t count);
/// One part to a file.
void write_files(const std::string& bytes, const std::filesystem::path& folder, const std::vector<std::string>& names);

/// A formula or a quantity.
void feed_quantities(const std::string& text);
/// A text log.
void feed_log(const std::string& bytes, const std::filesystem::path& scratch);
/// A format file and a log.
void feed_log_format(const std::string& bytes, const std::filesystem::path& scratch);
/// A capture's header, samples, spans and results.
void feed_capture(const std::string& bytes, const std::filesystem::path& scratch);
/// One file, which is read as a table of runs, of frames and of a sweep's points, and as a sweep's journal.
void feed_tables(const std::string& bytes, const std::filesystem::path& scratch);

/// HotSpot's floorplan, power trace and configuration.
void feed_floorplan(const std::string& bytes, const std::filesystem::path& scratch);
/// A blob.
void feed_device_tree(const std::string& bytes, const std::filesystem::path& scratch);
/// A scenario, its overrides and its axes with one to a line, and a file other.yaml that it may name.
void feed_scenario(const std::string& bytes, const std::filesystem::path& scratch);
/// An ONNX model.
void feed_network(const std::string& bytes, const std::filesystem::path& scratch);
/// A source, the compiler's options, a header k.h, and a workload that launches the source as k.cl.
void feed_kernel(const std::string& bytes, const std::filesystem::path& scratch);

/// A process's log, contents, source and frames, a launch for `split` with a field to a line, and counts of calls.
void feed_recording(const std::string& bytes, const std::filesystem::path& scratch);
/// A campaign, a list of cores, and a file other.yaml that the campaign may name.
void feed_campaign(const std::string& bytes, const std::filesystem::path& scratch);

}  // namespace soctwin::test
