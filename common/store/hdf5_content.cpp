#include "common/store/hdf5_content.hpp"

#include <fmt/core.h>

#include "common/error.hpp"
#include "common/store/hdf5_child.hpp"
#include "common/store/hdf5_input.hpp"
#include "common/store/hdf5_trace.hpp"
#include "common/text/strings.hpp"

namespace soctwin {
namespace {

using namespace hdf5;

Hdf5Content content_of(const Handle& file) {
    if (has_link(file, "points")) return Hdf5Content::sweep_table;
    if (!has_link(file, "channels")) return Hdf5Content::other;
    return text_attribute(file, "origin") == "simulated" ? Hdf5Content::simulated_trace : Hdf5Content::measured_trace;
}

Hdf5Content read_content(const std::filesystem::path& path) {
    Hdf5Content content = Hdf5Content::other;
    try {
        read_in_child(
            path,
            [](const Handle& file, Sender& sender) { sender.number(static_cast<std::uint64_t>(content_of(file))); },
            [&](Receiver& receiver) { content = static_cast<Hdf5Content>(receiver.number()); });
    } catch (const InputError&) {
        // The reader's remedy is for an input, and this file is an output.
        return Hdf5Content::other;
    }
    return content;
}

std::string_view noun_of(Hdf5Content content) {
    switch (content) {
        case Hdf5Content::simulated_trace: return "a simulated trace";
        case Hdf5Content::measured_trace: return "a measured trace";
        case Hdf5Content::sweep_table: return "a sweep's table";
        case Hdf5Content::other: break;
    }
    return "another program's data, or data that cannot be read";
}

}  // namespace

void check_hdf5_content(const std::filesystem::path& path, Hdf5Content output) {
    if (!has_hdf5_signature(path)) return;
    const Hdf5Content held = read_content(path);
    if (held == output || (held == Hdf5Content::simulated_trace && output == Hdf5Content::measured_trace)) return;
    throw InputError{Place{printable(path.string())},
                     fmt::format("this file holds {}, and the output is {}; delete it, or choose another name",
                                 noun_of(held), noun_of(output))};
}

}  // namespace soctwin
